// These commands score the vertices or the edges by their place in the graph.
#include "cli/analyses.h"

#include "cli/analyses/summaries.h"
#include "cli/sources.h"

// ---- grapnel eigenvector, katz and hits

static gn_spectral_options start_iterating(GraphJob *job) {
    gn_spectral_options options = job->request->spectral;
    options.weighted = job_uses_weights(job);
    enter_stage(&job->clock, COMPUTING);
    return options;
}

// The warning reaches those who see only the table.
static bool takes_iterated(GraphJob *job, GrB_Info status, const gn_convergence *outcome) {
    if (!job_takes_result(job, status))
        return false;
    report_iterations(job->report, outcome->iterations, outcome->iterations + outcome->converged);
    if (!outcome->converged)
        complain("warning: the scores have not converged in %" PRIu64 " iterations, so they may be far off",
                 outcome->iterations);
    return true;
}

bool analyse_eigenvector(GraphJob *job) {
    gn_spectral_options options = start_iterating(job);
    gn_convergence outcome = {0};
    if (!takes_iterated(job, gn_eigenvector(&job->result, &outcome, job->matrix, &options), &outcome))
        return false;
    report_real(job->report, "eigenvalue", outcome.eigenvalue);
    return report_scores(job);
}

bool analyse_katz(GraphJob *job) {
    gn_spectral_options options = start_iterating(job);
    gn_convergence outcome = {0};
    return takes_iterated(job, gn_katz(&job->result, &outcome, job->matrix, &options), &outcome) &&
           report_scores(job);
}

bool analyse_hits(GraphJob *job) {
    gn_spectral_options options = start_iterating(job);
    gn_convergence outcome = {0};
    GrB_Vector hub = NULL;
    VectorEntries hubs = {0};
    bool done = takes_iterated(job, gn_hits(&job->result, &hub, &outcome, job->matrix, &options), &outcome) &&
                report_top(job) && entries_fetch(&hubs, hub) &&
                job_write_table(job, &(ResultTable){hubs.count,
                                                    {{"vertex", CELL_VERTEX, hubs.vertices},
                                                     entries_column(&job->entries, "authority"),
                                                     entries_column(&hubs, "hub")}});
    entries_free(&hubs);
    GrB_Vector_free(&hub);
    return done;
}

// ---- grapnel closeness and betweenness

typedef bool from_sources(GraphJob *job, const GrB_Index *sources, GrB_Index count);

static bool search_from_sources(GraphJob *job, from_sources *analyse) {
    GrB_Vector chosen = NULL;
    VectorEntries sources = {.count = job->vertices};
    bool done = choose_sources(&chosen, job) && (!chosen || entries_fetch(&sources, chosen));
    if (done) {
        report_integer(job->report, "sources", sources.count);
        enter_stage(&job->clock, COMPUTING);
        done = analyse(job, chosen ? sources.vertices : GrB_ALL, sources.count);
    }
    entries_free(&sources);
    GrB_Vector_free(&chosen);
    return done;
}

static bool find_closeness(GraphJob *job, const GrB_Index *sources, GrB_Index count) {
    gn_closeness_options options = job->request->closeness;
    options.weighted = job_uses_weights(job);
    options.is_sample = job->request->sample > 0;
    return job_takes_result(job, gn_closeness(&job->result, job->matrix, sources, count, &options)) &&
           report_scores(job);
}

bool analyse_closeness(GraphJob *job) {
    return search_from_sources(job, find_closeness);
}

static bool report_top_edges(GraphJob *job, const MatrixEntries *edges, const char *word) {
    size_t wanted = job->request->top < edges->count ? job->request->top : edges->count;
    RankedItem *ranked = rank_highest(wanted, NULL, edges->values, edges->count);
    if (!ranked)
        return false;
    json_t *top = json_array();
    for (size_t k = 0; k < wanted; k++)
        report_top_pair(job, top, edges->rows[ranked[k].item], word, edges->columns[ranked[k].item],
                        ranked[k].value);
    report_member(job->report, "top", top);
    free(ranked);
    return true;
}

// An undirected edge is listed once, from the upper triangle.
static bool report_edges(GraphJob *job, GrB_Matrix scores) {
    if (!succeeds(GrB_Matrix_wait(scores, GrB_MATERIALIZE)))
        return false;
    enter_stage(&job->clock, SUMMING_UP);
    bool is_undirected = gn_graph_get_info(job->graph)->is_undirected;
    MatrixEntries edges = {0};
    bool done = (!is_undirected ||
                 succeeds(GrB_Matrix_select_INT64(scores, NULL, NULL, GrB_TRIU, scores, 0, NULL))) &&
                matrix_entries_fetch(&edges, scores, CELL_DOUBLE) &&
                report_top_edges(job, &edges, is_undirected ? "and" : "to") &&
                job_write_edges(job, &edges, "score", CELL_DOUBLE);
    matrix_entries_free(&edges);
    return done;
}

static bool find_betweenness(GraphJob *job, const GrB_Index *sources, GrB_Index count) {
    const CliRequest *request = job->request;
    gn_betweenness_options options = request->betweenness;
    options.weighted = job_uses_weights(job);
    options.scale = request->is_normalized ? GN_SCALE_NORMALIZED : GN_SCALE_NONE;
    if (!request->of_edges)
        return job_takes_result(job,
                                gn_vertex_betweenness(&job->result, job->matrix, sources, count, &options)) &&
               report_scores(job);
    GrB_Matrix scores = NULL;
    bool done = job_succeeds(job, gn_edge_betweenness(&scores, job->matrix, sources, count, &options)) &&
                report_edges(job, scores);
    GrB_Matrix_free(&scores);
    return done;
}

bool analyse_betweenness(GraphJob *job) {
    return search_from_sources(job, find_betweenness);
}
