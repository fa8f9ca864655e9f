#include "cli/sources.h"

static bool find_vertex(GrB_Index *vertex, const graph_job *job, const char *id) {
    if (gn_graph_find_vertex(vertex, job->graph, id) == GrB_SUCCESS)
        return true;
    if (job->request->source_file)
        return complain("there is no vertex '%s', which %s names", id, job->request->source_file);
    return complain("there is no vertex '%s' to be the source", id);
}

// ---- One source

// degree = A * 1 over plus-pair. In a graph without edges, the first vertex is as good as any.
static bool find_highest_degree(GrB_Index *vertex, GrB_Matrix A, GrB_Index n) {
    GrB_Vector ones = NULL, degree = NULL;
    vector_entries degrees = {0};
    bool done = succeeds(GrB_Vector_new(&ones, GrB_INT64, n)) &&
                succeeds(GrB_Vector_new(&degree, GrB_INT64, n)) &&
                succeeds(GrB_Vector_assign_INT64(ones, NULL, NULL, 1, GrB_ALL, n, NULL)) &&
                succeeds(GrB_mxv(degree, NULL, NULL, GxB_PLUS_PAIR_INT64, A, ones, NULL)) &&
                entries_fetch(&degrees, degree);
    size_t best = 0;
    for (size_t k = 0; done && k < degrees.count; k++)
        best = degrees.integers[k] > degrees.integers[best] ? k : best;
    *vertex = done && degrees.count > 0 ? degrees.vertices[best] : 0;
    entries_free(&degrees);
    GrB_Vector_free(&degree);
    GrB_Vector_free(&ones);
    return done;
}

bool choose_source(GrB_Index *source, graph_job *job) {
    source_list given = job->request->sources;
    if (given.count == 0 && job->vertices == 0)
        return complain("the graph has no vertex to start from");
    if (given.count > 0 ? !find_vertex(source, job, given.ids[0])
                        : !find_highest_degree(source, job->matrix, job->vertices))
        return false;
    const char *name = job_name_of(job, *source);
    report_member(job->report, "source", json_string(name));
    report_line(job->report, "source", "%s", name);
    return true;
}
