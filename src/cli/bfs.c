// grapnel bfs: how far a search gets.
#include "cli/commands.h"
#include "cli/ranking.h"

// degree = A * 1 over plus-pair. In a graph without edges, the first vertex is as good as any.
static bool find_highest_degree(GrB_Index *vertex, GrB_Matrix A, GrB_Index n) {
    GrB_Vector ones = NULL;
    GrB_Vector degree = NULL;
    vertex_ranking ranking = {0};
    bool done = succeeds(GrB_Vector_new(&ones, GrB_INT64, n)) &&
                succeeds(GrB_Vector_new(&degree, GrB_INT64, n)) &&
                succeeds(GrB_Vector_assign_INT64(ones, NULL, NULL, 1, GrB_ALL, n, NULL)) &&
                succeeds(GrB_mxv(degree, NULL, NULL, GxB_PLUS_PAIR_INT64, A, ones, NULL)) &&
                rank_vertices(&ranking, degree, 1);
    *vertex = ranking.count > 0 ? ranking.places[0].vertex : 0;
    free(ranking.places);
    GrB_Vector_free(&degree);
    GrB_Vector_free(&ones);
    return done;
}

static bool choose_source(GrB_Index *source, const graph_job *job) {
    if (job->request->source)
        return gn_graph_find_vertex(source, job->graph, job->request->source) == GrB_SUCCESS ||
               complain("--source %s", gn_io_last_error());
    if (job->vertices == 0)
        return complain("the graph has no vertex to start from");
    return find_highest_degree(source, job->matrix, job->vertices);
}

static bool report_search(const graph_job *job, GrB_Index source, GrB_Vector level) {
    GrB_Index reached = 0;
    int64_t depth = 0;
    int64_t level_sum = 0;
    if (!succeeds(GrB_Vector_nvals(&reached, level)) ||
        !succeeds(GrB_Vector_reduce_INT64(&depth, NULL, GrB_MAX_MONOID_INT64, level, NULL)) ||
        !succeeds(GrB_Vector_reduce_INT64(&level_sum, NULL, GrB_PLUS_MONOID_INT64, level, NULL)))
        return false;
    json_t *name = vertex_name(job, source);
    if (!name)
        return complain("out of memory");
    report_line(job->report, "source", "%s", json_string_value(name));
    json_decref(name);
    report_integer(job->report, "reached", reached);
    report_integer(job->report, "depth", depth);
    report_integer(job->report, "level_sum", level_sum);
    return true;
}

bool analyse_bfs(graph_job *job) {
    GrB_Index source = 0;
    if (!choose_source(&source, job))
        return false;
    GrB_Vector level = NULL;
    double start = seconds_now();
    bool done = succeeds(gn_bfs(&level, NULL, job->matrix, source)) &&
                succeeds(GrB_Vector_wait(level, GrB_MATERIALIZE));
    job->compute_seconds = seconds_now() - start;
    done = done && report_search(job, source, level);
    GrB_Vector_free(&level);
    return done;
}
