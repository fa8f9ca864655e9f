// gn_bfs and standard_bfs, from several sources in the giant component.
// The levels are right exactly if the source has 0 and every other vertex has one more than the least of
// those that lead to it, an unreached vertex counting as infinite. One pass over the edges checks that.
#include "catalog.h"
#include "grapnel.h"
#include "sources.h"
#include "standard_programs.h"

static const uint32_t UNREACHED = UINT32_MAX;

// Levels or parents: both lie from 0 to size - 1.
static uint32_t *read_result(const Trial *trial, GrB_Vector v) {
    uint32_t size = trial->graph->size, invalid = 0;
    double *values = array_from_vector(trial->grb, v, size);
    uint32_t *result = allocate(size, sizeof(uint32_t));
#pragma omp parallel for reduction(+ : invalid)
    for (uint32_t i = 0; i < size; i++) {
        bool valid = values[i] >= 0 && values[i] < size;
        result[i] = valid ? (uint32_t)values[i] : UNREACHED;
        invalid += !valid && !isnan(values[i]);
    }
    expect(invalid == 0, "%u values are out of range", invalid);
    free(values);
    return result;
}

static bool level_is_right(const Csr *A, const uint32_t *level, uint32_t vertex) {
    uint32_t least = UNREACHED;
    for (uint32_t k = A->offsets[vertex]; k < A->offsets[vertex + 1]; k++)
        least = level[A->columns[k]] < least ? level[A->columns[k]] : least;
    return level[vertex] == (least == UNREACHED ? UNREACHED : least + 1);
}

static bool parent_is_right(const Csr *A, const uint32_t *level, uint32_t vertex, uint32_t parent) {
    if (level[vertex] == UNREACHED)
        return parent == UNREACHED;
    for (uint32_t k = A->offsets[vertex]; k < A->offsets[vertex + 1]; k++)
        if (A->columns[k] == parent)
            return level[parent] == level[vertex] - 1;
    return false;
}

typedef struct {
    const Trial *trial;
    uint32_t source;
    bool with_parents;
    const StandardGraph *standard; // NULL for gn_bfs
    GrB_Vector level, parent;
} Call;

static void expect_search(const Call *call) {
    const Csr *A = call->trial->incoming;
    uint32_t *level = read_result(call->trial, call->level);
    uint32_t *parent = call->with_parents ? read_result(call->trial, call->parent) : NULL;
    uint32_t source = call->source, wrong_levels = 0, wrong_parents = 0;
#pragma omp parallel for schedule(dynamic, ROW_CHUNK) reduction(+ : wrong_levels, wrong_parents)
    for (uint32_t v = 0; v < A->size; v++) {
        wrong_levels += v == source ? level[v] != 0 : !level_is_right(A, level, v);
        if (parent)
            wrong_parents += v == source ? parent[v] != v : !parent_is_right(A, level, v, parent[v]);
    }
    expect(wrong_levels == 0 && wrong_parents == 0, "from source %u, %u levels and %u parents are wrong",
           source, wrong_levels, wrong_parents);
    free(level);
    free(parent);
}

static void reset(void *state) {
    Call *call = state;
    call->trial->grb->Vector_free(&call->level);
    call->trial->grb->Vector_free(&call->parent);
}

static void search(void *state) {
    Call *call = state;
    if (call->standard)
        call->level = standard_bfs(call->standard, call->source);
    else
        CHECK(gn_bfs(&call->level, call->with_parents ? &call->parent : NULL, call->trial->A, call->source));
    CHECK(call->trial->grb->Vector_wait(call->level, GrB_MATERIALIZE));
    if (call->with_parents)
        CHECK(call->trial->grb->Vector_wait(call->parent, GrB_MATERIALIZE));
}

static Timing time_call(Call call) {
    Timing timing = measure(call.trial->budget, reset, search, &call);
    expect_search(&call);
    reset(&call);
    return timing;
}

static Timing time_levels(const Trial *trial, uint32_t source, const void *standard) {
    return time_call((Call){.trial = trial, .source = source, .standard = standard});
}

static Timing time_parents(const Trial *trial, uint32_t source, const void *data) {
    (void)data;
    return time_call((Call){.trial = trial, .source = source, .with_parents = true});
}

void bench_bfs(const Arena *arena) {
    compare_searches(arena, time_levels);
}

void bench_bfs_parents(const Arena *arena) {
    compare_searches(arena, time_parents);
}

static Timing time_standard(const Trial *trial, const void *sources) {
    StandardGraph graph = standard_graph_new(trial->grb, trial->A, trial->is_symmetric);
    Timing timing = time_searches(trial, sources, time_levels, &graph);
    standard_graph_free(&graph);
    if (trial->grb->hint_storage)
        timing_note(&timing, "with LAGraph's storage hints");
    return timing;
}

void bench_standard_bfs(const Arena *arena) {
    Sources sources = sources_choose(arena);
    compare(arena, &sources, (Contestants){.grapnel = time_standard, .suitesparse = time_standard});
}
