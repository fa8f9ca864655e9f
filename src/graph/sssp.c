// Shortest paths are the fixed point of  distance = min(distance, distance min.plus A).  This file surveys
// the weights and chooses a method: breadth-first search if they are equal, the near-far method of
// algo/traverse if none is negative, and otherwise Bellman and Ford's rounds.
//
// Without negative weights, rounding cannot lower a distance, so the sums may be rounded. With them it can
// make a negative cycle or hide one, so the sums must be exact: they are taken in GrB_INT64 where the weights
// are whole, and else by sssp_exact.c. That also takes any weights whose sums could overflow.
#include "graph/graph.h"

#include <float.h>

#include "graph/sssp_exact.h"

// These are the operators for one type of distance.
typedef struct {
    GrB_Type type;
    GrB_Semiring min_plus;
    GrB_BinaryOp min, times, less, at_least, equal;
    GrB_IndexUnaryOp is_less;
    // No sum may reach this. It leaves a margin for rounding in the survey and along a path.
    double limit;
} Algebra;

#define ALGEBRA(T, limit)                                                                                   \
    (Algebra) {                                                                                             \
        GrB_##T, GrB_MIN_PLUS_SEMIRING_##T, GrB_MIN_##T, GrB_TIMES_##T, GrB_LT_##T, GrB_GE_##T, GrB_EQ_##T, \
            GrB_VALUELT_##T, limit                                                                          \
    }

static const double integer_limit = 0x1p63 * (1 - 1e-6);

static Algebra algebra_for(const Graph *g) {
    if (graph_has_integer_weights(g))
        return ALGEBRA(INT64, integer_limit);
    return g->weight_type == GrB_FP64 ? ALGEBRA(FP64, DBL_MAX / 4) : ALGEBRA(FP32, FLT_MAX / 4);
}

// Returns the most edges that a path can have.
static GrB_Index hop_limit(const Graph *g) {
    return g->edges < g->n - 1 ? g->edges : g->n - 1;
}

// Leaves g->A without infinite weights.
static GrB_Info check_weights(Graph *g, WeightSurvey *weights) {
    TRY(graph_check_weights(g, weights, signed_lengths));
    if (weights->greatest < INFINITY)
        return GrB_SUCCESS;
    GrB_Matrix finite = NULL;
    TRY(graph_matrix(g, &finite, g->weight_type, g->n));
    TRY(GrB_select(finite, NULL, NULL, algebra_for(g).is_less, g->A, INFINITY, NULL));
    TRY(graph_open(g, finite));
    return graph_check_weights(g, weights, signed_lengths);
}

static double heaviest(const WeightSurvey *weights) {
    return fmax(weights->greatest, -weights->least);
}

// Returns a bound on the size of any sum. A walk may repeat edges only where there are negative ones.
static double longest_walk(const Graph *g, const WeightSurvey *weights) {
    double longest = heaviest(weights) * (double)(hop_limit(g) + 1);
    return weights->least < 0 ? longest : fmin(longest, weights->sum);
}

// Every later distance is that of a walk from the earlier frontier. So if all of that frontier has been
// lowered since, each of its vertices was lowered by way of another, and those walks close a negative cycle.
static GrB_Info all_are_lowered(bool *answer, GrB_Vector flags, GrB_Vector distance, GrB_Vector earlier,
                                const Algebra *in) {
    TRY(GrB_eWiseMult(flags, NULL, NULL, in->less, distance, earlier, NULL));
    return GrB_reduce(answer, NULL, GrB_LAND_MONOID_BOOL, flags, NULL);
}

// Runs Bellman and Ford's rounds, from only the vertices that the last one lowered.
static GrB_Info relax_by_products(Graph *g, GrB_Vector distance, GrB_Index source, const Algebra *in) {
    GrB_Vector frontier = NULL, earlier = NULL, flags = NULL;
    TRY(graph_vector(g, &frontier, in->type));
    TRY(graph_vector(g, &earlier, in->type));
    TRY(graph_vector(g, &flags, GrB_BOOL));
    TRY(GrB_Vector_setElement(frontier, 0, source));
    for (GrB_Index hops = 0, size = 1; size > 0; hops++) {
        TRY(GrB_assign(distance, NULL, in->min, frontier, GrB_ALL, g->n, NULL));
        bool is_power_of_two = (hops & (hops - 1)) == 0, has_cycle = hops > hop_limit(g);
        if (is_power_of_two && hops > 0 && !has_cycle)
            TRY(all_are_lowered(&has_cycle, flags, distance, earlier, in));
        if (has_cycle)
            return graph_refuse_negative_cycle();
        if (is_power_of_two)
            TRY(GrB_assign(earlier, NULL, NULL, frontier, GrB_ALL, g->n, NULL));

        TRY(GrB_vxm(frontier, NULL, NULL, in->min_plus, frontier, g->A, NULL));
        TRY(GrB_eWiseMult(flags, NULL, NULL, in->at_least, frontier, distance, NULL));
        TRY(GrB_assign(frontier, flags, NULL, frontier, GrB_ALL, g->n, GrB_DESC_RC));
        TRY(GrB_Vector_nvals(&size, frontier));
    }
    return GrB_SUCCESS;
}

// Equal weights need only a search, since distance = weight * level.
static GrB_Info relax_equal_weights(Graph *g, GrB_Vector distance, GrB_Index source, double weight,
                                    const Algebra *in) {
    GrB_Vector level = NULL;
    TRY(graph_vector(g, &level, GrB_INT32));
    TRY(submit_search(level, g->A, source));
    return GrB_apply(distance, NULL, NULL, in->times, level, weight, NULL);
}

// Gives g->A the type GrB_INT64 if its real weights are all whole, and so small that they cannot be rounded.
static GrB_Info cast_if_whole(Graph *g, const WeightSurvey *weights) {
    if (heaviest(weights) > ldexp(1, graph_weight_precision(g).digits) ||
        longest_walk(g, weights) >= integer_limit)
        return GrB_SUCCESS;
    size_t kept = g->owned_count;
    GrB_Matrix truncated = NULL, is_same = NULL;
    bool are_whole = false;
    TRY(graph_matrix(g, &truncated, GrB_INT64, g->n));
    TRY(graph_matrix(g, &is_same, GrB_BOOL, g->n));
    TRY(GrB_apply(truncated, NULL, NULL, GrB_IDENTITY_INT64, g->A, NULL));
    TRY(GrB_eWiseMult(is_same, NULL, NULL, algebra_for(g).equal, truncated, g->A, NULL));
    TRY(GrB_reduce(&are_whole, NULL, GrB_LAND_MONOID_BOOL, is_same, NULL));
    graph_release(g, kept + are_whole);
    return are_whole ? graph_open(g, truncated) : GrB_SUCCESS;
}

static GrB_Info relax_negative_reals(Graph *g, GrB_Vector distance, GrB_Index source,
                                     const WeightSurvey *weights) {
    TRY(cast_if_whole(g, weights));
    if (!graph_has_integer_weights(g))
        return graph_exact_distances(g, distance, source);
    Algebra in = algebra_for(g);
    GrB_Vector whole = NULL;
    TRY(graph_vector(g, &whole, in.type));
    TRY(relax_by_products(g, whole, source, &in));
    return GrB_assign(distance, NULL, NULL, whole, GrB_ALL, g->n, NULL);
}

static GrB_Info sssp(Graph *g, GrB_Vector *result, GrB_Matrix A, GrB_Index source) {
    WeightSurvey weights = {0};
    GrB_Vector distance = NULL;
    TRY(graph_expect(result));
    TRY(graph_open(g, A));
    TRY(graph_check_source(g, source));
    TRY(check_weights(g, &weights));
    Algebra in = algebra_for(g);
    TRY(graph_vector(g, &distance, in.type));
    // Larger integers could differ, and yet be equal as doubles.
    bool is_survey_exact = in.type != GrB_INT64 || weights.greatest < 0x1p53;
    if (g->edges == 0)
        TRY(GrB_Vector_setElement(distance, 0, source));
    else if (longest_walk(g, &weights) >= in.limit)
        TRY(graph_exact_distances(g, distance, source));
    else if (weights.least < 0 && in.type != GrB_INT64)
        TRY(relax_negative_reals(g, distance, source, &weights));
    else if (weights.least < 0 || !is_survey_exact || !graph_is_compact(g))
        TRY(relax_by_products(g, distance, source, &in));
    else if (weights.least == weights.greatest)
        TRY(relax_equal_weights(g, distance, source, weights.least, &in));
    else
        TRY(submit_relax(distance, g->A, source, fmin(weights.sum / (double)g->edges, weights.greatest)));
    return graph_hand_over(g, result, distance);
}

GrB_Info gn_sssp(GrB_Vector *distance, GrB_Matrix A, GrB_Index source) {
    Graph graph = {0};
    return graph_close(&graph, __func__, sssp(&graph, distance, A, source));
}
