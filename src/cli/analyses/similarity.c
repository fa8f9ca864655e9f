// This command scores pairs of vertices by the neighbours that they share.
#include "cli/analyses.h"

#include <sys/stat.h>

#include "cli/analyses/summaries.h"
#include "cli/sources.h"

// ---- The pairs of a file

static bool can_read_again(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode);
}

// A first line that may be a header or a pair is taken for a pair, since its ids are then looked up.
static bool load_pairs(gn_graph **listed, const char *path) {
    gn_load_options options = GN_LOAD_DEFAULTS;
    options.ignore_weights = true;
    options.repeats = GN_REPEATS_FIRST;
    GrB_Info status = gn_graph_load(listed, path, &options);
    if (status != GrB_INVALID_VALUE || !strstr(gn_io_last_error(), "give --header no"))
        return io_succeeds(status);
    if (!can_read_again(path))
        return complain_plainly(
            "%s: the first line may be a pair or a header; start with the headings source and target", path);
    options.header = GN_HEADER_NO;
    return io_succeeds(gn_graph_load(listed, path, &options));
}

// Replaces each vertex of the list by the graph's vertex with the same id.
static bool renumber(GrB_Index *vertices, GrB_Index count, const gn_graph *listed, GraphJob *job) {
    for (GrB_Index k = 0; k < count; k++) {
        const char *id = name_of(&job->name, listed, vertices[k]);
        if (!id)
            return complain("out of memory");
        if (gn_graph_find_vertex(&vertices[k], job->graph, id) != GrB_SUCCESS)
            return complain("there is no vertex '%s', which %s names", id, job->request->similarity.pairs);
    }
    return true;
}

static bool read_pairs(GrB_Matrix *pairs, GraphJob *job) {
    gn_graph *listed = NULL;
    MatrixEntries ends = {0};
    bool done =
        load_pairs(&listed, job->request->similarity.pairs) &&
        matrix_entries_fetch(&ends, gn_graph_get_matrix(listed), CELL_DOUBLE) &&
        renumber(ends.rows, ends.count, listed, job) && renumber(ends.columns, ends.count, listed, job) &&
        succeeds(GrB_Matrix_new(pairs, GrB_BOOL, job->vertices, job->vertices)) &&
        succeeds(GrB_Matrix_build_FP64(*pairs, ends.rows, ends.columns, ends.values, ends.count, NULL));
    matrix_entries_free(&ends);
    gn_graph_free(&listed);
    return done;
}

// ---- The scores

static bool score_pairs(GrB_Matrix *score, GraphJob *job) {
    const SimilarityRequest *wanted = &job->request->similarity;
    GrB_Matrix pairs = NULL;
    bool done = !wanted->pairs || read_pairs(&pairs, job);
    enter_stage(&job->clock, COMPUTING);
    done = done && job_succeeds(job, gn_similarity(score, job->matrix, pairs, &wanted->options));
    GrB_Matrix_free(&pairs);
    // An undirected edge is listed once.
    if (done && !wanted->pairs && gn_graph_get_info(job->graph)->is_undirected)
        return succeeds(GrB_Matrix_select_INT64(*score, NULL, NULL, GrB_TRIU, *score, 1, NULL));
    return done;
}

static bool score_candidates(GrB_Matrix *score, GraphJob *job) {
    const SimilarityRequest *wanted = &job->request->similarity;
    const GrB_Index *sources = NULL;
    GrB_Index count = 0;
    if (!list_sources(&sources, &count, job))
        return false;
    enter_stage(&job->clock, COMPUTING);
    return job_succeeds(
        job, gn_most_similar(score, job->matrix, wanted->candidates, sources, count, &wanted->options));
}

// ---- The report

// Puts each source's candidates in order, best first.
static bool order_candidates(MatrixEntries *pairs, size_t most) {
    RankedItem *ranked = allocate(most < pairs->count ? most : pairs->count, sizeof *ranked);
    double *scores = pairs->values;
    for (size_t begin = 0, end = 0; ranked && begin < pairs->count; begin = end) {
        for (; end < pairs->count && pairs->rows[end] == pairs->rows[begin]; end++)
            ranked[end - begin] = (RankedItem){pairs->columns[end], scores[end]};
        sort_highest_first(ranked, end - begin);
        for (size_t k = begin; k < end; k++) {
            pairs->columns[k] = ranked[k - begin].item;
            scores[k] = ranked[k - begin].value;
        }
    }
    bool done = ranked != NULL;
    free(ranked);
    return done;
}

// A pair and its mirror have the same score, and only the first of them is worth a place among the top.
static bool repeats_its_mirror(GrB_Matrix score, GrB_Index source, GrB_Index target) {
    return target < source && GxB_Matrix_isStoredElement(score, target, source) == GrB_SUCCESS;
}

static bool report_top_pairs(GraphJob *job, GrB_Matrix score, const MatrixEntries *pairs) {
    size_t wanted = job->request->top, count = wanted < pairs->count / 2 ? 2 * wanted : pairs->count;
    RankedItem *ranked = rank_highest(count, NULL, pairs->values, pairs->count);
    if (!ranked)
        return false;
    json_t *top = json_array();
    for (size_t k = 0, listed = 0; k < count && listed < wanted; k++) {
        GrB_Index source = pairs->rows[ranked[k].item], target = pairs->columns[ranked[k].item];
        if (repeats_its_mirror(score, source, target))
            continue;
        report_top_pair(job, top, source, "and", target, ranked[k].value);
        listed++;
    }
    report_member(job->report, "top", top);
    free(ranked);
    return true;
}

static bool report_pairs(GraphJob *job, GrB_Matrix score, MatrixEntries *pairs) {
    const SimilarityRequest *wanted = &job->request->similarity;
    const char *measure = measure_names[wanted->options.measure];
    report_member(job->report, "measure", json_string(measure));
    report_line(job->report, "measure", "%s", measure);
    report_integer(job->report, "pairs", pairs->count);
    if (!report_top_pairs(job, score, pairs))
        return false;
    if (wanted->candidates > 0 && job->request->output && !order_candidates(pairs, wanted->candidates))
        return false;
    return job_write_edges(job, pairs, "score", CELL_DOUBLE);
}

bool analyse_similarity(GraphJob *job) {
    GrB_Matrix score = NULL;
    MatrixEntries pairs = {0};
    bool done = (job->request->similarity.candidates > 0 ? score_candidates : score_pairs)(&score, job) &&
                succeeds(GrB_Matrix_wait(score, GrB_MATERIALIZE));
    enter_stage(&job->clock, SUMMING_UP);
    done = done && matrix_entries_fetch(&pairs, score, CELL_DOUBLE) && report_pairs(job, score, &pairs);
    matrix_entries_free(&pairs);
    GrB_Matrix_free(&score);
    return done;
}
