// grapnel pagerank and grapnel betweenness: the vertices that matter most.
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/ranking.h"
#include "cli/sources.h"

static bool report_scores(graph_job *job) {
    return report_top(job) && job_write_result(job, "score", job->entries.kind);
}

bool analyse_pagerank(graph_job *job) {
    gn_pagerank_options options = job->request->pagerank;
    uint64_t iterations = 0;
    enter_stage(&job->clock, COMPUTING);
    bool done = job_takes_result(job, gn_pagerank(&job->result, &iterations, job->matrix, &options));
    report_integer(job->report, "iterations", iterations);
    return done && report_scores(job);
}
