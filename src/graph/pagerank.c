// PageRank by power iteration:  next = (score * damping / degree) * A,  and then the vertices share what is
// missing from a sum of 1, by their preference. That remainder is the jumps and the score of the sinks.
#include "graph/graph.h"

#include <float.h>

#include "api/struct_size.h"

// The algebra in one precision.
typedef struct {
    GrB_Type type;
    GrB_Semiring plus_first, plus_pair;
    GrB_Monoid sum;
    GrB_BinaryOp plus, minus, times, divide, max;
    GrB_UnaryOp abs;
} Algebra;

#define ALGEBRA(T)                                                                                        \
    (Algebra) {                                                                                           \
        GrB_##T, GxB_PLUS_FIRST_##T, GxB_PLUS_PAIR_##T, GrB_PLUS_MONOID_##T, GrB_PLUS_##T, GrB_MINUS_##T, \
            GrB_TIMES_##T, GrB_DIV_##T, GrB_MAX_##T, GrB_ABS_##T                                          \
    }

// All but `work` are full, which keeps every product on its fastest path.
typedef struct {
    Algebra in;
    GrB_Vector preference, score, next, share, work;
    GrB_Scalar passed_on; // the host never waits for it
} Iteration;

static GrB_Info check_options(const gn_pagerank_options *options) {
    TRY(check_struct_size(options->struct_size, sizeof *options, "GN_PAGERANK_DEFAULTS"));
    if (!(options->damping >= 0 && options->damping <= 1))
        return FAIL(GrB_INVALID_VALUE, "a damping of %g is not within 0 to 1", options->damping);
    if (!(options->tolerance >= 0))
        return FAIL(GrB_INVALID_VALUE, "a tolerance of %g is not 0 or more", options->tolerance);
    if (options->type && options->type != GrB_FP32 && options->type != GrB_FP64)
        return FAIL(GrB_INVALID_VALUE, "the type is neither GrB_FP32 nor GrB_FP64");
    return GrB_SUCCESS;
}

// preference = weights / their sum
static GrB_Info set_preference(Graph *g, Iteration *it, GrB_Vector weights) {
    TRY(graph_full_vector(g, &it->preference, it->in.type, weights ? 0 : 1 / fmax((double)g->n, 1)));
    if (!weights)
        return GrB_SUCCESS;
    GrB_Index size = 0;
    double least = 0, sum = 0;
    TRY(GrB_Vector_size(&size, weights));
    if (size != g->n)
        return FAIL(GrB_DIMENSION_MISMATCH, "the preference has size %" PRIu64 ", for %" PRIu64 " vertices",
                    size, g->n);
    TRY(GrB_reduce(&least, NULL, GrB_MIN_MONOID_FP64, weights, NULL));
    TRY(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, weights, NULL));
    if (least < 0)
        return FAIL(GrB_INVALID_VALUE, "a preference of %g is negative", least);
    if (g->n > 0 && !(sum > 0 && isfinite(sum)))
        return FAIL(GrB_INVALID_VALUE, "the preferences sum to %g, which is not a positive number", sum);
    return GrB_apply(it->preference, NULL, it->in.plus, GrB_DIV_FP64, weights, sum, NULL);
}

// share = damping / degree, and 0 for a sink.
static GrB_Info start(Graph *g, Iteration *it, double damping) {
    TRY(graph_scalar(g, &it->passed_on, it->in.type, 0));
    TRY(graph_vector(g, &it->score, it->in.type));
    TRY(graph_vector(g, &it->next, it->in.type));
    TRY(graph_vector(g, &it->work, it->in.type));
    TRY(graph_full_vector(g, &it->share, it->in.type, 0));
    TRY(GrB_assign(it->score, NULL, NULL, it->preference, GrB_ALL, g->n, NULL));
    TRY(GrB_mxv(it->work, NULL, NULL, it->in.plus_pair, g->A, it->score, NULL));
    TRY(GrB_apply(it->work, NULL, NULL, it->in.divide, damping, it->work, NULL));
    return GrB_eWiseAdd(it->share, NULL, NULL, it->in.plus, it->share, it->work, NULL);
}

static GrB_Info advance(const Graph *g, Iteration *it, double *change) {
    TRY(GrB_eWiseMult(it->work, NULL, NULL, it->in.times, it->score, it->share, NULL));
    TRY(GrB_vxm(it->work, NULL, NULL, it->in.plus_first, it->work, g->A, NULL));
    if (g->edges > 0)
        TRY(GrB_reduce(it->passed_on, NULL, it->in.sum, it->work, NULL));
    // next = preference * max(1 - passed_on, 0) + work
    TRY(GrB_assign(it->next, NULL, NULL, it->passed_on, GrB_ALL, g->n, NULL));
    TRY(GrB_apply(it->next, NULL, NULL, it->in.minus, 1.0, it->next, NULL));
    TRY(GrB_apply(it->next, NULL, NULL, it->in.max, it->next, 0.0, NULL));
    TRY(GrB_eWiseMult(it->next, NULL, NULL, it->in.times, it->next, it->preference, NULL));
    TRY(GrB_eWiseAdd(it->next, NULL, NULL, it->in.plus, it->next, it->work, NULL));

    GrB_Vector previous = it->score;
    it->score = it->next;
    it->next = previous;
    TRY(GrB_eWiseMult(it->work, NULL, NULL, it->in.minus, it->score, previous, NULL));
    TRY(GrB_apply(it->work, NULL, NULL, it->in.abs, it->work, NULL));
    return GrB_reduce(change, NULL, it->in.sum, it->work, NULL);
}

static GrB_Info pagerank(Graph *g, GrB_Vector *result, uint64_t *iterations, GrB_Matrix A,
                         const gn_pagerank_options *options) {
    TRY(graph_expect(result));
    TRY(check_options(options));
    TRY(graph_open(g, A));
    TRY(graph_check_size(g));
    Iteration it = {.in = options->type == GrB_FP32 ? ALGEBRA(FP32) : ALGEBRA(FP64)};
    TRY(set_preference(g, &it, options->preference));
    TRY(start(g, &it, options->damping));

    // In exact arithmetic the change shrinks at every step. Once it does not, only rounding is left.
    double rounding = 1024 * (options->type == GrB_FP32 ? FLT_EPSILON : DBL_EPSILON), change = INFINITY;
    while (g->n > 0 && *iterations < options->max_iterations) {
        double previous = change;
        TRY(advance(g, &it, &change));
        ++*iterations;
        bool has_stalled = options->tolerance > 0 && change < rounding && change >= previous;
        if (change < options->tolerance || has_stalled)
            break;
    }
    return graph_hand_over(g, result, it.score);
}

GrB_Info gn_pagerank(GrB_Vector *score, uint64_t *iterations, GrB_Matrix A,
                     const gn_pagerank_options *options) {
    static const gn_pagerank_options defaults = GN_PAGERANK_DEFAULTS;
    Graph graph = {0};
    uint64_t count = 0;
    GrB_Info status = pagerank(&graph, score, &count, A, options ? options : &defaults);
    if (iterations)
        *iterations = count;
    return graph_close(&graph, __func__, status);
}
