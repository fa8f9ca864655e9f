// These commands take parts of a graph: subgraphs, random walks and samples of neighbours.
#include "cli/analyses.h"

#include "cli/convert.h"
#include "cli/progress.h"
#include "cli/sources.h"

// ---- Subgraphs

static bool choose_members(GraphJob *job) {
    const SubgraphRequest *wanted = &job->request->subgraph;
    if (wanted->members)
        return io_succeeds(gn_graph_load_members(&job->result, job->graph, wanted->members));
    enter_stage(&job->clock, COMPUTING);
    if (wanted->is_largest_component)
        return job_succeeds(job, gn_largest_component(&job->result, job->matrix));
    GrB_Index centre = 0;
    return job_find_vertex(job, &centre, wanted->ego, "ego") &&
           job_succeeds(job, gn_ego_network(&job->result, job->matrix, centre, &wanted->options));
}

// The subgraph takes the place of the job's graph, and is then written as convert writes any graph.
bool analyse_subgraph(GraphJob *job) {
    gn_graph *part = NULL;
    GrB_Index entries = 0;
    if (!choose_members(job))
        return false;
    enter_stage(&job->clock, COMPUTING);
    if (!io_succeeds(gn_graph_subgraph(&part, job->graph, job->result)))
        return false;
    gn_graph_free(&job->graph);
    job->graph = part;
    job->matrix = gn_graph_get_matrix(part);
    if (!succeeds(GrB_Matrix_nrows(&job->vertices, job->matrix)) ||
        !succeeds(GrB_Matrix_nvals(&entries, job->matrix)))
        return false;
    job->columns = job->vertices;
    enter_stage(&job->clock, SUMMING_UP);
    report_integer(job->report, "subgraph_vertices", job->vertices);
    report_integer(job->report, "subgraph_entries", entries);
    return convert_graph(job);
}

// ---- Walks

static bool fetch_walks(MatrixEntries *visits, GrB_Matrix walks, GrB_Index first, GrB_Index count,
                        GrB_Index length) {
    GrB_Matrix block = NULL;
    bool done = succeeds(gn_matrix_view_block(&block, walks, first, 0, count, length)) &&
                matrix_entries_fetch(visits, block, CELL_INTEGER);
    for (size_t k = 0; done && k < visits->count; k++)
        visits->rows[k] += first;
    GrB_Matrix_free(&block);
    return done;
}

// A table takes six times the memory of the walks, so it is made and written a block at a time.
static bool write_walks(GraphJob *job, GrB_Matrix walks, GrB_Index count) {
    enum { VISITS_PER_BLOCK = 1 << 20 };
    GrB_Index length = job->request->walks.options.steps + 1, per_block = VISITS_PER_BLOCK / length + 1;
    enter_stage(&job->clock, WRITING);
    for (GrB_Index first = 0; first == 0 || first < count; first += per_block) {
        MatrixEntries visits = {0};
        bool done = count == 0 || fetch_walks(&visits, walks, first,
                                              count - first < per_block ? count - first : per_block, length);
        ResultTable table = {visits.count,
                             {{"walk", CELL_INTEGER, visits.rows},
                              {"step", CELL_INTEGER, visits.columns},
                              {"vertex", CELL_VERTEX, visits.values}}};
        done = done && ((first == 0 ? table_write : table_append)(
                            job->output.stream, job->request->table_format, &table, job->graph) ||
                        job_finish_output(job, false));
        matrix_entries_free(&visits);
        if (!done)
            return false;
        progress_report(first, count);
    }
    return job_finish_output(job, true);
}

static bool walk(GraphJob *job, GrB_Matrix *walks, const GrB_Index *starts, GrB_Index start_count) {
    gn_walk_options options = job->request->walks.options;
    options.seed = job->request->load.seed;
    options.weighted = job_uses_weights(job);
    GrB_Index count = 0, visits = 0;
    if (!job_succeeds(job, gn_random_walks(walks, job->matrix, starts, start_count, &options)) ||
        !succeeds(GrB_Matrix_nrows(&count, *walks)) || !succeeds(GrB_Matrix_nvals(&visits, *walks)))
        return false;
    enter_stage(&job->clock, SUMMING_UP);
    report_integer(job->report, "walks", count);
    report_integer(job->report, "steps", visits - count);
    return !job->request->output || write_walks(job, *walks, count);
}

static bool sample(GraphJob *job, GrB_Matrix *edges, const GrB_Index *starts, GrB_Index start_count) {
    const FanoutList *fanouts = &job->request->walks.fanouts;
    if (!job_succeeds(job, gn_sample_neighbours(edges, job->matrix, starts, start_count, fanouts->sizes,
                                                fanouts->count, job->request->load.seed)) ||
        !succeeds(GrB_Matrix_wait(*edges, GrB_MATERIALIZE)))
        return false;
    enter_stage(&job->clock, SUMMING_UP);
    MatrixEntries drawn = {0};
    bool done = matrix_entries_fetch(&drawn, *edges, CELL_INTEGER);
    report_integer(job->report, "sampled_edges", drawn.count);
    done = done && job_write_edges(job, &drawn, "hop", CELL_INTEGER);
    matrix_entries_free(&drawn);
    return done;
}

bool analyse_walks(GraphJob *job) {
    const GrB_Index *starts = NULL;
    GrB_Index count = 0;
    GrB_Matrix result = NULL;
    if (!list_sources(&starts, &count, job))
        return false;
    enter_stage(&job->clock, COMPUTING);
    bool done = (job->request->walks.fanouts.count > 0 ? sample : walk)(job, &result, starts, count);
    GrB_Matrix_free(&result);
    return done;
}
