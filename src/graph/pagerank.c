// PageRank by power iteration:  next = (score * damping / degree) * A,  and then every vertex gets an equal
// part of what is missing from a sum of 1. That remainder is the teleports and the score of the sinks.
#include "graph/graph.h"

#include <float.h>

// The algebra in one precision.
typedef struct {
    GrB_Type type;
    GrB_Semiring plus_first, plus_pair;
    GrB_Monoid sum;
    GrB_BinaryOp plus, minus, times, divide;
    GrB_UnaryOp abs;
} Algebra;

#define ALGEBRA(T)                                                                                        \
    (Algebra) {                                                                                           \
        GrB_##T, GxB_PLUS_FIRST_##T, GxB_PLUS_PAIR_##T, GrB_PLUS_MONOID_##T, GrB_PLUS_##T, GrB_MINUS_##T, \
            GrB_TIMES_##T, GrB_DIV_##T, GrB_ABS_##T                                                       \
    }

typedef struct {
    Algebra in;
    GrB_Index n;
    GrB_Vector score, next, share, work;
    uint64_t iterations;
} Iteration;

// share = damping / degree, and 0 for a sink: a full vector keeps every product on its fastest path.
static GrB_Info start(Iteration *it, GrB_Matrix A, double damping) {
    GrB_Vector *vectors[] = {&it->score, &it->next, &it->share, &it->work};
    for (size_t k = 0; k < sizeof vectors / sizeof vectors[0]; k++)
        TRY(GrB_Vector_new(vectors[k], it->in.type, it->n));
    TRY(GrB_assign(it->score, NULL, NULL, 1 / (double)it->n, GrB_ALL, it->n, NULL));
    TRY(GrB_mxv(it->work, NULL, NULL, it->in.plus_pair, A, it->score, NULL));
    TRY(GrB_apply(it->work, NULL, NULL, it->in.divide, damping, it->work, NULL));
    TRY(GrB_assign(it->share, NULL, NULL, 0, GrB_ALL, it->n, NULL));
    return GrB_eWiseAdd(it->share, NULL, NULL, it->in.plus, it->share, it->work, NULL);
}

static GrB_Info advance(Iteration *it, GrB_Matrix A, double *change) {
    double passed_on = 0;
    TRY(GrB_eWiseMult(it->work, NULL, NULL, it->in.times, it->score, it->share, NULL));
    TRY(GrB_vxm(it->work, NULL, NULL, it->in.plus_first, it->work, A, NULL));
    TRY(GrB_reduce(&passed_on, NULL, it->in.sum, it->work, NULL));
    TRY(GrB_assign(it->next, NULL, NULL, fmax(1 - passed_on, 0) / (double)it->n, GrB_ALL, it->n, NULL));
    TRY(GrB_eWiseAdd(it->next, NULL, NULL, it->in.plus, it->next, it->work, NULL));

    TRY(GrB_eWiseMult(it->work, NULL, NULL, it->in.minus, it->next, it->score, NULL));
    TRY(GrB_apply(it->work, NULL, NULL, it->in.abs, it->work, NULL));
    TRY(GrB_reduce(change, NULL, it->in.sum, it->work, NULL));
    GrB_Vector previous = it->score;
    it->score = it->next;
    it->next = previous;
    return GrB_SUCCESS;
}

static GrB_Info check_options(const gn_pagerank_options *options) {
    if (!(options->damping >= 0 && options->damping <= 1))
        return FAIL(GrB_INVALID_VALUE, "a damping of %g is not within 0 to 1", options->damping);
    if (!(options->tolerance >= 0))
        return FAIL(GrB_INVALID_VALUE, "a tolerance of %g is not 0 or more", options->tolerance);
    if (options->type && options->type != GrB_FP32 && options->type != GrB_FP64)
        return FAIL(GrB_INVALID_VALUE, "the type is neither GrB_FP32 nor GrB_FP64");
    return GrB_SUCCESS;
}

static GrB_Info iterate(Iteration *it, GrB_Matrix A, const gn_pagerank_options *given) {
    gn_pagerank_options options = GN_PAGERANK_DEFAULTS;
    if (given && given->struct_size < offsetof(gn_pagerank_options, type) + sizeof(GrB_Type))
        return FAIL(GrB_INVALID_VALUE, "the options' struct_size is %zu: start from GN_PAGERANK_DEFAULTS",
                    given->struct_size);
    if (given)
        memcpy(&options, given, given->struct_size < sizeof options ? given->struct_size : sizeof options);
    TRY(check_options(&options));
    TRY(graph_size(&it->n, A));
    it->in = options.type == GrB_FP32 ? ALGEBRA(FP32) : ALGEBRA(FP64);
    TRY(start(it, A, options.damping));

    // In exact arithmetic the change shrinks by the damping at every step. If it does not, only rounding is
    // left.
    double rounding = 1024 * (options.type == GrB_FP32 ? FLT_EPSILON : DBL_EPSILON), change = INFINITY;
    while (it->n > 0 && it->iterations < options.max_iterations) {
        double previous = change;
        TRY(advance(it, A, &change));
        it->iterations++;
        if (change < options.tolerance || (options.tolerance > 0 && change < rounding && change >= previous))
            break;
    }
    return GrB_SUCCESS;
}

GrB_Info gn_pagerank(GrB_Vector *score, uint64_t *iterations, GrB_Matrix A,
                     const gn_pagerank_options *options) {
    Iteration it = {0};
    GrB_Info status =
        score ? iterate(&it, A, options) : FAIL(GrB_NULL_POINTER, "the place for the scores is NULL");
    if (iterations)
        *iterations = it.iterations;
    graph_hand_over(score, &it.score, status);
    GrB_free(&it.next);
    GrB_free(&it.share);
    GrB_free(&it.work);
    return status_in(__func__, status);
}
