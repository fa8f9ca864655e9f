// These analyses follow edges at random. algo/walks makes the choices.
#include "api/operations/sampling_operations.h"
#include "api/struct_size.h"
#include "graph/vertices.h"

#include <float.h>

// ---- Walks
//
// A walk is a Markov chain on the vertices, in which an edge's chance is in proportion to its weight. With
// node2vec's biases (Grover and Leskovec, 2016) the chance also depends on the vertex before.

static GrB_Info check_walk_options(const gn_walk_options *options) {
    const double least = 1e-12, greatest = 1e12;
    TRY(check_struct_size(options->struct_size, sizeof *options, "GN_WALK_DEFAULTS"));
    if (!(options->p >= least && options->p <= greatest && options->q >= least && options->q <= greatest))
        return FAIL(GrB_INVALID_VALUE, "p and q must be from %g to %g, and are %g and %g", least, greatest,
                    options->p, options->q);
    return GrB_SUCCESS;
}

// W = 2^31 diag(heaviest)^-1 A,  rounded down. Sums of those whole numbers are the same on every device.
static GrB_Info whole_weights(Graph *g, GrB_Matrix *W) {
    GrB_Vector heaviest = NULL;
    GrB_Matrix D = NULL, scaled = NULL;
    TRY(graph_matrix(g, W, GrB_UINT32, g->n));
    size_t kept = g->owned_count;
    TRY(graph_full_vector(g, &heaviest, GrB_FP64, DBL_TRUE_MIN));
    TRY(GrB_reduce(heaviest, NULL, GrB_MAX_FP64, GrB_MAX_MONOID_FP64, g->A, NULL));
    TRY(graph_diagonal(g, &D, heaviest));
    TRY(graph_matrix(g, &scaled, GrB_FP64, g->n));
    TRY(GrB_mxm(scaled, NULL, NULL, GxB_PLUS_RDIV_FP64, D, g->A, NULL));
    TRY(GrB_apply(*W, NULL, NULL, GrB_TIMES_FP64, scaled, 0x1p31, NULL));
    graph_release(g, kept);
    return GrB_SUCCESS;
}

static GrB_Info list_starts(Graph *g, GrB_Vector *list, const GrB_Index *starts, GrB_Index count) {
    TRY(graph_vector(g, list, GrB_UINT32));
    TRY(GrB_Vector_resize(*list, count));
    return gn_vector_upload(*list, starts, count, GN_LAYOUT(.type = GrB_UINT64), NULL);
}

static GrB_Info new_walks(Graph *g, GrB_Matrix *walks, GrB_Index starts, const gn_walk_options *options) {
    GrB_Index count = 0;
    if (__builtin_mul_overflow(starts, options->walks_per_start, &count) || options->steps >= GrB_INDEX_MAX ||
        count > GrB_INDEX_MAX / (options->steps + 1))
        return FAIL(GrB_INVALID_VALUE, "the walks would have more than 2^60 steps in all");
    TRY(graph_matrix(g, walks, GrB_INT32, count));
    return GrB_Matrix_resize(*walks, count, options->steps + 1);
}

static GrB_Info random_walks(Graph *g, GrB_Matrix *result, GrB_Matrix A, const GrB_Index *starts,
                             GrB_Index start_count, const gn_walk_options *options) {
    GrB_Matrix walks = NULL, W = A;
    GrB_Vector list = NULL;
    WeightSurvey survey = {.least = 1, .greatest = 1};
    TRY(graph_expect_matrix(result));
    TRY(check_walk_options(options));
    TRY(graph_open(g, A));
    TRY(graph_check_size(g));
    TRY(graph_check_sources(g, starts, start_count));
    TRY(options->weighted ? graph_check_weights(g, &survey, strengths) : GrB_SUCCESS);
    TRY(report_progress(0, 0));
    start_count = starts == GrB_ALL ? g->n : start_count;
    TRY(new_walks(g, &walks, start_count, options));
    if (start_count == 0 || options->walks_per_start == 0)
        return graph_hand_over_matrix(g, result, walks);

    bool is_weighted = survey.least < survey.greatest || survey.greatest == 0;
    TRY(is_weighted ? whole_weights(g, &W) : GrB_SUCCESS);
    TRY(starts == GrB_ALL ? GrB_SUCCESS : list_starts(g, &list, starts, start_count));
    double least = fmin(1, fmin(options->p, options->q));
    TRY(submit_walk(walks, W, list,
                    (WalkParameters){.seed = options->seed,
                                     .is_weighted = is_weighted,
                                     .back = (float)(least / options->p),
                                     .near = (float)least,
                                     .far = (float)(least / options->q)}));
    return graph_hand_over_matrix(g, result, walks);
}

GrB_Info gn_random_walks(GrB_Matrix *walks, GrB_Matrix A, const GrB_Index *starts, GrB_Index start_count,
                         const gn_walk_options *options) {
    static const gn_walk_options defaults = GN_WALK_DEFAULTS;
    Graph graph = {0};
    return graph_close(&graph, __func__,
                       random_walks(&graph, walks, A, starts, start_count, options ? options : &defaults));
}

// ---- Neighbour sampling
//
// This is a breadth-first search in which each vertex of the frontier follows only a few of its edges, as in
// GraphSAGE (Hamilton, Ying and Leskovec, 2017).

static GrB_Info sample_neighbours(Graph *g, GrB_Matrix *result, GrB_Matrix A, const GrB_Index *starts,
                                  GrB_Index start_count, const uint64_t *fanouts, size_t hops,
                                  uint64_t seed) {
    GrB_Matrix sample = NULL, drawn = NULL, numbered = NULL;
    GrB_Vector frontier = NULL, seen = NULL, all = NULL, size = NULL;
    TRY(graph_expect_matrix(result));
    if (!fanouts && hops > 0)
        return FAIL(GrB_NULL_POINTER, "the list of fanouts is NULL");
    TRY(graph_open(g, A));
    TRY(graph_check_size(g));
    TRY(graph_vertex_set(g, &frontier, starts, start_count));
    TRY(graph_full_vector(g, &all, GrB_BOOL, true));
    TRY(graph_vector(g, &seen, GrB_BOOL));
    TRY(graph_vector(g, &size, GrB_UINT32));
    TRY(graph_matrix(g, &sample, GrB_INT32, g->n));
    TRY(graph_matrix(g, &numbered, GrB_INT32, g->n));
    TRY(graph_matrix(g, &drawn, GrB_BOOL, g->n));
    for (size_t hop = 0; hop < hops && fanouts[hop] > 0; hop++) {
        GrB_Index rows = 0;
        TRY(report_progress(hop, hops));
        if (hop > 0)
            TRY(GrB_vxm(frontier, seen, NULL, GxB_ANY_PAIR_BOOL, all, drawn, GrB_DESC_RSC));
        TRY(GrB_assign(seen, frontier, NULL, true, GrB_ALL, g->n, GrB_DESC_S));
        TRY(GrB_mxv(size, frontier, NULL, GxB_PLUS_PAIR_UINT32, A, all, GrB_DESC_RS));
        TRY(GrB_apply(size, NULL, NULL, GrB_MIN_UINT32, size, fanouts[hop] < g->n ? fanouts[hop] : g->n,
                      NULL));
        TRY(GrB_Vector_nvals(&rows, size));
        if (rows == 0)
            break;
        TRY(submit_sample(drawn, A, size, seed));
        TRY(GrB_apply(numbered, NULL, NULL, GrB_SECOND_INT32, drawn, hop + 1, NULL));
        TRY(GrB_eWiseAdd(sample, NULL, NULL, GrB_FIRST_INT32, sample, numbered, NULL));
    }
    return graph_hand_over_matrix(g, result, sample);
}

GrB_Info gn_sample_neighbours(GrB_Matrix *sample, GrB_Matrix A, const GrB_Index *starts,
                              GrB_Index start_count, const uint64_t *fanouts, size_t hops, uint64_t seed) {
    Graph graph = {0};
    return graph_close(&graph, __func__,
                       sample_neighbours(&graph, sample, A, starts, start_count, fanouts, hops, seed));
}
