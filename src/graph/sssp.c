// Shortest paths:  repeat  distance = min(distance, distance min.plus A).
#include "graph/graph.h"

#include <float.h>

// The algebra in one type of distance.
typedef struct {
    GrB_Type type;
    GrB_Semiring min_plus;
    GrB_BinaryOp min, times, less, at_least;
    GrB_IndexUnaryOp is_less;
    double limit; // that no sum may reach
} Algebra;

#define ALGEBRA(T, limit)                                                                       \
    (Algebra) {                                                                                 \
        GrB_##T, GrB_MIN_PLUS_SEMIRING_##T, GrB_MIN_##T, GrB_TIMES_##T, GrB_LT_##T, GrB_GE_##T, \
            GrB_VALUELT_##T, limit                                                              \
    }

typedef struct {
    double least, greatest, sum;
} Weights;

static bool is_integer(GrB_Type type) {
    const GrB_Type integers[] = {GrB_BOOL,  GrB_INT8,   GrB_INT16,  GrB_INT32, GrB_INT64,
                                 GrB_UINT8, GrB_UINT16, GrB_UINT32, GrB_UINT64};
    for (size_t k = 0; k < sizeof integers / sizeof(GrB_Type); k++)
        if (type == integers[k])
            return true;
    return false;
}

static GrB_Info choose_algebra(Algebra *in, GrB_Matrix A) {
    GrB_Type type = NULL;
    TRY(GxB_Matrix_type(&type, A));
    if (type == GrB_FP64)
        *in = ALGEBRA(FP64, DBL_MAX);
    else if (type == GrB_FP32 || type == gn_FP16)
        *in = ALGEBRA(FP32, FLT_MAX);
    else if (is_integer(type))
        *in = ALGEBRA(INT64, 0x1p63 * (1 - 1e-6)); // with room for the rounding of the survey
    else
        return FAIL(GrB_DOMAIN_MISMATCH, "the weights are not real numbers");
    return GrB_SUCCESS;
}

// Not in the type of the distances, which an integer's sum could overflow.
static GrB_Info survey(Weights *weights, GrB_Matrix A, const Algebra *in) {
    bool is_single = in->type == GrB_FP32;
    TRY(GrB_reduce(&weights->least, NULL, is_single ? GrB_MIN_MONOID_FP32 : GrB_MIN_MONOID_FP64, A, NULL));
    TRY(GrB_reduce(&weights->greatest, NULL, is_single ? GrB_MAX_MONOID_FP32 : GrB_MAX_MONOID_FP64, A, NULL));
    return GrB_reduce(&weights->sum, NULL, is_single ? GrB_PLUS_MONOID_FP32 : GrB_PLUS_MONOID_FP64, A, NULL);
}

// The most edges that a path can have.
static GrB_Index hop_limit(const Graph *g) {
    return g->edges < g->n - 1 ? g->edges : g->n - 1;
}

// Leaves g->A without infinite weights.
static GrB_Info check_weights(Graph *g, Weights *weights, const Algebra *in) {
    TRY(survey(weights, g->A, in));
    if (weights->least == -INFINITY)
        return FAIL(GrB_INVALID_VALUE, "an edge's weight is minus infinity");
    if (isnan(weights->sum))
        return FAIL(GrB_INVALID_VALUE, "an edge's weight is NaN");
    if (weights->greatest == INFINITY) {
        GrB_Matrix finite = NULL;
        TRY(graph_matrix(g, &finite, in->type, g->n));
        TRY(GrB_select(finite, NULL, NULL, in->is_less, g->A, INFINITY, NULL));
        TRY(graph_open(g, finite));
        TRY(survey(weights, finite, in));
    }
    // A walk may repeat edges only where there are negative ones.
    double heaviest = fmax(weights->greatest, -weights->least),
           longest = heaviest * (double)(hop_limit(g) + 1);
    if (g->edges > 0 && (weights->least < 0 ? longest : fmin(longest, weights->sum)) >= in->limit)
        return FAIL(GrB_INVALID_VALUE, "with weights as large as %g, a path's sum could overflow", heaviest);
    return GrB_SUCCESS;
}

// Every later distance is that of a walk from the earlier frontier. So if all of that frontier has been
// lowered since, each of its vertices was lowered by way of another, and those walks close a negative cycle.
static GrB_Info all_are_lowered(bool *answer, GrB_Vector flags, GrB_Vector distance, GrB_Vector earlier,
                                const Algebra *in) {
    TRY(GrB_eWiseMult(flags, NULL, NULL, in->less, distance, earlier, NULL));
    return GrB_reduce(answer, NULL, GrB_LAND_MONOID_BOOL, flags, NULL);
}

// Bellman and Ford's rounds, from only the vertices that the last one lowered.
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
            return FAIL(GrB_INVALID_VALUE, "the source reaches a negative cycle, so no path is shortest");
        if (is_power_of_two)
            TRY(GrB_assign(earlier, NULL, NULL, frontier, GrB_ALL, g->n, NULL));

        TRY(GrB_vxm(frontier, NULL, NULL, in->min_plus, frontier, g->A, NULL));
        TRY(GrB_eWiseMult(flags, NULL, NULL, in->at_least, frontier, distance, NULL));
        TRY(GrB_assign(frontier, flags, NULL, frontier, GrB_ALL, g->n, GrB_DESC_RC));
        TRY(GrB_Vector_nvals(&size, frontier));
    }
    return GrB_SUCCESS;
}

// distance = weight * level
static GrB_Info relax_equal_weights(Graph *g, GrB_Vector distance, GrB_Index source, double weight,
                                    const Algebra *in) {
    GrB_Vector level = NULL;
    TRY(graph_vector(g, &level, GrB_INT32));
    TRY(submit_search(level, g->A, source));
    return GrB_apply(distance, NULL, NULL, in->times, level, weight, NULL);
}

static GrB_Info sssp(Graph *g, GrB_Vector *result, GrB_Matrix A, GrB_Index source) {
    Algebra in;
    Weights weights = {0};
    GrB_Vector distance = NULL;
    TRY(graph_expect(result));
    TRY(graph_open(g, A));
    TRY(graph_check_source(g, source));
    TRY(choose_algebra(&in, A));
    TRY(check_weights(g, &weights, &in));
    TRY(graph_vector(g, &distance, in.type));
    // Larger integers could differ, and yet be equal as doubles.
    bool is_exact = in.type != GrB_INT64 || weights.greatest < 0x1p53;
    if (g->edges == 0 || weights.least < 0 || !is_exact || !graph_is_compact(g))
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
