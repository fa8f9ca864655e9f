#include "graph_job.h"

typedef struct {
    const GraphJob *job;
    GrB_Matrix original;
    GraphCall call;
} Run;

static void free_results(GraphCall *call) {
    GrB_Vector_free(&call->vector);
    GrB_Matrix_free(&call->matrix);
    call->count = 0;
}

static void reset(void *state) {
    Run *run = state;
    free_results(&run->call);
    if (run->job->starts_afresh)
        GrB_Matrix_free(&run->call.graph);
    if (!run->call.graph)
        CHECK(GrB_Matrix_dup(&run->call.graph, run->original));
}

static void complete(void *state) {
    Run *run = state;
    run->job->run(&run->call);
    if (run->job->vector)
        CHECK(GrB_Vector_wait(run->call.vector, GrB_MATERIALIZE));
    if (run->job->matrix)
        CHECK(GrB_Matrix_wait(run->call.matrix, GrB_MATERIALIZE));
}

static void expect_values(const Trial *trial, const GraphJob *job, GrB_Vector result) {
    uint32_t size = trial->graph->size, wrong = 0, first = size;
    double *values = array_from_vector(trial->grb, result, size);
#pragma omp parallel for reduction(+ : wrong) reduction(min : first)
    for (uint32_t v = 0; v < size; v++)
        if (!(fabs(values[v] - job->vector[v]) <= job->tolerance * fmax(job->vector[v], 1))) {
            wrong++;
            first = v < first ? v : first;
        }
    if (wrong > 0)
        expect(false, "%u values are missing or wrong: vertex %u has %.17g, not %.17g", wrong, first,
               values[first], job->vector[first]);
    free(values);
}

static Timing time_grapnel(const Trial *trial, const void *data) {
    const GraphJob *job = data;
    Run run = {job, trial->A, {.data = job->data}};
    Timing timing = measure(trial->budget, reset, complete, &run);
    expect(run.call.count == job->count, "counted %" PRIu64 ", not %" PRIu64, run.call.count, job->count);
    if (job->vector)
        expect_values(trial, job, run.call.vector);
    if (job->matrix)
        expect_matrix(trial->grb, run.call.matrix, job->matrix);
    free_results(&run.call);
    GrB_Matrix_free(&run.call.graph);
    return job->is_per_iteration ? timing_per_iteration(timing, job->count) : timing;
}

void compare_on_graph(const Arena *arena, GraphJob job) {
    compare(arena, &job, (Contestants){.grapnel = time_grapnel});
    free(job.vector);
}
