// What all commands on a graph share: loading, the sizes, the times, and where the tasks ran.
#include "cli/commands.h"

#include <time.h>

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

json_t *vertex_name(const graph_job *job, GrB_Index vertex) {
    size_t size = gn_graph_vertex_id(NULL, 0, job->graph, vertex) + 1;
    char *id = malloc(size);
    if (id)
        gn_graph_vertex_id(id, size, job->graph, vertex);
    json_t *name = json_string(id);
    free(id);
    return name;
}

static bool load_graph(graph_job *job) {
    if (gn_graph_load(&job->graph, job->request->graph, &job->request->load) != GrB_SUCCESS) {
        // With no prefix, editors can jump to FILE:LINE.
        fprintf(stderr, "%s\n", gn_io_last_error());
        return false;
    }
    job->matrix = gn_graph_matrix(job->graph);
    GrB_Index entries = 0;
    if (!succeeds(GrB_Matrix_wait(job->matrix, GrB_MATERIALIZE)) ||
        !succeeds(GrB_Matrix_nrows(&job->vertices, job->matrix)) ||
        !succeeds(GrB_Matrix_nvals(&entries, job->matrix)))
        return false;
    report_integer(job->report, "vertices", job->vertices);
    report_integer(job->report, "entries", entries);
    return true;
}

static json_int_t tasks_run_on(const char *device) {
    uint64_t count = 0;
    for (size_t k = 0; k < gn_implementation_count(); k++)
        if (strcmp(gn_implementation_get(k)->device, device) == 0)
            count += gn_implementation_task_count(k);
    return (json_int_t)count;
}

static void report_placement(cli_report *report) {
    json_int_t cpu = tasks_run_on("cpu");
    json_int_t opencl = tasks_run_on("opencl");
    const gn_device_info *opened = gn_device_in_use();
    const char *device = opencl > 0 && opened ? opened->name : "cpu";
    report_member(report, "device", json_string(device));
    report_member(report, "tasks", json_pack("{sIsI}", "cpu", cpu, "opencl", opencl));
    report_line(report, "device", "%s", device);
    report_line(report, "tasks", "%lld on the CPU, %lld through OpenCL", cpu, opencl);
}

bool run_on_graph(graph_analysis *analyse, const cli_request *request, cli_report *report) {
    graph_job job = {.request = request, .report = report};
    double start = seconds_now();
    bool done = load_graph(&job);
    double load_seconds = seconds_now() - start;
    done = done && analyse(&job);
    if (done) {
        report_placement(report);
        report_member(report, "seconds", json_real(job.compute_seconds));
        report_line(report, "load", "%.4f s", load_seconds);
        report_line(report, "compute", "%.4f s", job.compute_seconds);
    }
    gn_graph_free(&job.graph);
    return done;
}
