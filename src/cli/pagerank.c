// grapnel pagerank: the vertices of highest score.
#include "cli/commands.h"
#include "cli/ranking.h"

static void report_top(const graph_job *job, const vertex_ranking *ranking) {
    json_t *top = json_array();
    for (size_t k = 0; k < ranking->count; k++) {
        json_t *name = vertex_name(job, ranking->places[k].vertex);
        double score = ranking->places[k].value;
        if (name)
            report_line(job->report, k == 0 ? "top" : "", "%.6e  vertex %s", score, json_string_value(name));
        report_append(job->report, top, json_pack("{sosf}", "vertex", name, "score", score));
    }
    report_member(job->report, "top", top);
}

bool analyse_pagerank(graph_job *job) {
    GrB_Vector score = NULL;
    uint64_t iterations = 0;
    double start = seconds_now();
    bool done = succeeds(gn_pagerank(&score, &iterations, job->matrix, &job->request->pagerank)) &&
                succeeds(GrB_Vector_wait(score, GrB_MATERIALIZE));
    job->compute_seconds = seconds_now() - start;

    vertex_ranking ranking = {0};
    done = done && rank_vertices(&ranking, score, job->request->top);
    if (done) {
        report_integer(job->report, "iterations", iterations);
        report_top(job, &ranking);
    }
    free(ranking.places);
    GrB_Vector_free(&score);
    return done;
}
