// PageRank by power iteration (Brin and Page, 1998). A vertex's strength is the sum of the weights of its
// out-edges, each of which weighs 1 in a graph without weights. A sink has strength 0. Each iteration is
//
//     next = preference * (1 - passed_on) + (score * damping / strength) * A
//
// where passed_on is damping times the score of all but the sinks. So the jumps and the sinks' score are
// shared out by preference, and the scores sum to 1. Since passed_on is known before the product, the
// product's kernel can take the vector steps on both its sides.
//
// If no edge leads to a sink, as in an undirected graph, the sinks have only their share of the jumps. Their
// score then follows from their preference, and needs no sum over the vertices.
#include "graph/graph.h"

#include <float.h>

#include "api/struct_size.h"

// These are the operators of one precision.
typedef struct {
    GrB_Type type;
    GrB_Semiring plus_first, plus_pair, plus_times;
    GrB_Monoid sum;
    GrB_BinaryOp plus, minus, times, divide, max, equals, differs;
    GrB_UnaryOp abs, identity;
    GrB_IndexUnaryOp is_greater;
} Algebra;

#define ALGEBRA(T)                                                                                        \
    (Algebra) {                                                                                           \
        GrB_##T, GxB_PLUS_FIRST_##T, GxB_PLUS_PAIR_##T, GrB_PLUS_TIMES_SEMIRING_##T, GrB_PLUS_MONOID_##T, \
            GrB_PLUS_##T, GrB_MINUS_##T, GrB_TIMES_##T, GrB_DIV_##T, GrB_MAX_##T, GrB_EQ_##T, GrB_NE_##T, \
            GrB_ABS_##T, GrB_IDENTITY_##T, GrB_VALUEGT_##T                                                \
    }

// While it iterates, all the vectors are full, which keeps every product on its fastest path.
typedef struct {
    Algebra in;
    bool is_weighted;
    double damping;
    GrB_Vector preference, score, next, share, work, difference;
    GrB_Scalar following; // the score of all but the sinks, for which the host never waits
    bool sinks_are_unreached;
    double sink_preference, jumping; // which then stand in for `following`; jumping is 1 - passed_on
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

// Finds the greatest weight of each row that has a positive one.
static GrB_Info row_maxima(Graph *g, GrB_Vector *maxima) {
    bool is_double = g->weight_type == GrB_FP64;
    TRY(graph_vector(g, maxima, is_double ? GrB_FP64 : GrB_FP32));
    TRY(GrB_reduce(*maxima, NULL, NULL, is_double ? GrB_MAX_MONOID_FP64 : GrB_MAX_MONOID_FP32, g->A, NULL));
    return GrB_select(*maxima, NULL, NULL, is_double ? GrB_VALUEGT_FP64 : GrB_VALUEGT_FP32, *maxima, 0, NULL);
}

// Tells whether every strength but 0 is so near 1 that neither it nor score / strength can leave the type's
// range.
static GrB_Info strengths_are_moderate(Graph *g, bool *answer, const WeightSurvey *weights, GrB_Type type) {
    double bound = type == GrB_FP32 ? 0x1p32 : 0x1p256;
    double least_strength = graph_has_integer_weights(g) ? 1 : weights->least;
    if (weights->greatest <= bound && least_strength < 1 / bound) {
        GrB_Vector maxima = NULL;
        TRY(row_maxima(g, &maxima));
        TRY(GrB_reduce(&least_strength, NULL, GrB_MIN_MONOID_FP64, maxima, NULL));
    }
    *answer = weights->greatest <= bound && least_strength >= 1 / bound;
    return GrB_SUCCESS;
}

// A(i, :) /= max A(i, :), which keeps each edge's share and puts every strength within 1 to n.
static GrB_Info scale_rows(Graph *g, GrB_Type type) {
    GrB_Vector maxima = NULL;
    GrB_Matrix divisors = NULL, transposed = NULL, scaled = NULL;
    GrB_Semiring divide =
        g->weight_type == GrB_FP64 || type == GrB_FP64 ? GxB_ANY_DIV_FP64 : GxB_ANY_DIV_FP32;
    TRY(graph_matrix(g, &scaled, type, g->n));
    size_t kept = g->owned_count;
    TRY(row_maxima(g, &maxima));
    TRY(graph_diagonal(g, &divisors, maxima));
    TRY(graph_matrix(g, &transposed, type, g->n));
    TRY(GrB_mxm(transposed, NULL, NULL, divide, g->A, divisors, GrB_DESC_T0));
    TRY(GrB_transpose(scaled, NULL, NULL, transposed, NULL));
    graph_release(g, kept);
    return graph_open(g, scaled);
}

// A product in double precision reads these types as they are stored. It would cast others in each iteration.
static bool is_read_in_place(GrB_Type weights, GrB_Type type) {
    return weights == type ||
           (type == GrB_FP64 && (weights == GrB_FP32 || weights == GrB_INT32 || weights == GrB_INT64));
}

static GrB_Info cast_weights(Graph *g, const Algebra *in) {
    GrB_Matrix cast = NULL;
    TRY(graph_matrix(g, &cast, in->type, g->n));
    TRY(GrB_apply(cast, NULL, NULL, in->identity, g->A, NULL));
    if (matrix_is_declared_symmetric(g->A))
        matrix_mark_symmetric(cast);
    return graph_open(g, cast);
}

// Leaves in g->A weights that give the same shares, and that the iteration can use as they are.
static GrB_Info prepare_weights(Graph *g, Iteration *it) {
    WeightSurvey weights = {0};
    TRY(graph_check_weights(g, &weights, strengths));
    it->is_weighted = weights.least < weights.greatest || weights.greatest == 0;
    if (!it->is_weighted)
        return GrB_SUCCESS;
    bool are_moderate = false;
    TRY(strengths_are_moderate(g, &are_moderate, &weights, it->in.type));
    if (!are_moderate)
        return scale_rows(g, it->in.type);
    return is_read_in_place(g->weight_type, it->in.type) ? GrB_SUCCESS : cast_weights(g, &it->in);
}

// share = damping / strength, and 0 for a sink.
static GrB_Info start(Graph *g, Iteration *it) {
    TRY(graph_scalar(g, &it->following, it->in.type, 0));
    TRY(graph_vector(g, &it->score, it->in.type));
    TRY(graph_vector(g, &it->next, it->in.type));
    TRY(graph_vector(g, &it->work, it->in.type));
    TRY(graph_vector(g, &it->difference, it->in.type));
    TRY(graph_full_vector(g, &it->share, it->in.type, 0));
    TRY(GrB_assign(it->score, NULL, NULL, it->preference, GrB_ALL, g->n, NULL));
    if (it->is_weighted) {
        TRY(GrB_assign(it->next, NULL, NULL, 1, GrB_ALL, g->n, NULL));
        TRY(GrB_mxv(it->work, NULL, NULL, it->in.plus_times, g->A, it->next, NULL));
        TRY(GrB_select(it->work, NULL, NULL, it->in.is_greater, it->work, 0, NULL));
    } else {
        TRY(GrB_mxv(it->work, NULL, NULL, it->in.plus_pair, g->A, it->score, NULL));
    }
    TRY(GrB_apply(it->work, NULL, NULL, it->in.divide, it->damping, it->work, NULL));
    return GrB_eWiseAdd(it->share, NULL, NULL, it->in.plus, it->share, it->work, NULL);
}

// Sums the vector over the sinks, or over all other vertices.
static GrB_Info sum_over(GrB_Scalar sum, Iteration *it, GrB_Vector v, bool of_sinks) {
    TRY(GrB_apply(it->work, NULL, NULL, of_sinks ? it->in.equals : it->in.differs, it->share, 0.0, NULL));
    TRY(GrB_eWiseMult(it->work, NULL, NULL, it->in.times, v, it->work, NULL));
    return GrB_reduce(sum, NULL, it->in.sum, it->work, NULL);
}

// The scores start as the preference, as if all had jumped.
static GrB_Info weigh_sinks(Iteration *it, bool is_undirected) {
    it->jumping = 1;
    it->sinks_are_unreached = is_undirected;
    if (!is_undirected)
        return GrB_SUCCESS;
    TRY(sum_over(it->following, it, it->preference, true));
    return GrB_Scalar_extractElement(&it->sink_preference, it->following);
}

// Sets next = max(1 - passed_on, 0) at every vertex.
static GrB_Info fill_with_jumping(const Graph *g, Iteration *it) {
    if (it->sinks_are_unreached) {
        it->jumping = 1 - it->damping * (1 - it->jumping * it->sink_preference);
        return GrB_assign(it->next, NULL, NULL, it->jumping, GrB_ALL, g->n, NULL);
    }
    TRY(sum_over(it->following, it, it->score, false));
    TRY(GrB_assign(it->next, NULL, NULL, it->following, GrB_ALL, g->n, NULL));
    TRY(GrB_apply(it->next, NULL, NULL, it->in.times, it->damping, it->next, NULL));
    TRY(GrB_apply(it->next, NULL, NULL, it->in.minus, 1.0, it->next, NULL));
    return GrB_apply(it->next, NULL, NULL, it->in.max, it->next, 0.0, NULL);
}

// Sets next = preference * (1 - passed_on), and work = score * share.
static GrB_Info prepare_product(const Graph *g, Iteration *it) {
    TRY(fill_with_jumping(g, it));
    TRY(GrB_eWiseMult(it->next, NULL, NULL, it->in.times, it->next, it->preference, NULL));
    return GrB_eWiseMult(it->work, NULL, NULL, it->in.times, it->score, it->share, NULL);
}

// The host prepares the next product before it waits for the change, so that it does so while the device
// multiplies.
static GrB_Info advance(const Graph *g, Iteration *it, double *change) {
    TRY(GrB_vxm(it->next, NULL, it->in.plus, it->is_weighted ? it->in.plus_times : it->in.plus_first,
                it->work, g->A, NULL));
    GrB_Vector previous = it->score;
    it->score = it->next;
    it->next = it->difference;
    it->difference = previous;
    TRY(prepare_product(g, it));
    TRY(GrB_eWiseMult(previous, NULL, NULL, it->in.minus, it->score, previous, NULL));
    TRY(GrB_apply(previous, NULL, NULL, it->in.abs, previous, NULL));
    return GrB_reduce(change, NULL, it->in.sum, previous, NULL);
}

static GrB_Info pagerank(Graph *g, GrB_Vector *result, uint64_t *iterations, GrB_Matrix A,
                         const gn_pagerank_options *options) {
    TRY(graph_expect(result));
    TRY(check_options(options));
    TRY(graph_open(g, A));
    TRY(graph_check_size(g));
    Iteration it = {.in = options->type == GrB_FP32 ? ALGEBRA(FP32) : ALGEBRA(FP64),
                    .damping = options->damping};
    TRY(set_preference(g, &it, options->preference));
    if (options->weighted)
        TRY(prepare_weights(g, &it));
    TRY(start(g, &it));
    if (g->n > 0) {
        TRY(weigh_sinks(&it, matrix_is_declared_symmetric(A)));
        TRY(prepare_product(g, &it));
    }

    // In exact arithmetic the change shrinks at every step. Once it does not, only rounding is left.
    double rounding = 1024 * (options->type == GrB_FP32 ? FLT_EPSILON : DBL_EPSILON), change = INFINITY;
    while (g->n > 0 && *iterations < options->max_iterations) {
        TRY(report_progress(*iterations, 0));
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
