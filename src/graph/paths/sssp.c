// Shortest paths are the fixed point of  distance = min(distance, distance min.plus A).  This file surveys
// the weights and chooses a method: breadth-first search if they are equal, the operation of
// algo/traverse if none is negative, and otherwise Bellman and Ford's rounds.
//
// Without negative weights, rounding cannot lower a distance, so the sums may be rounded. With them it can
// make a negative cycle or hide one, so the sums must be exact: they are taken in GrB_INT64 where the weights
// are whole, and else by sssp_exact.c. That also takes any weights whose sums could overflow.
#include "graph/paths/paths.h"

#include <float.h>
#include <math.h>

// These are the operators for one type of distance.
typedef struct {
    GrB_Type type;
    GrB_Semiring min_plus, any_equal;
    GrB_BinaryOp min, times, less, at_least, equal;
    GrB_IndexUnaryOp is_less, is_at_most;
    // No sum may reach this. It leaves a margin for rounding in the survey and along a path.
    double limit;
} Algebra;

#define ALGEBRA(T, limit)                                                                           \
    (Algebra) {                                                                                     \
        GrB_##T, GrB_MIN_PLUS_SEMIRING_##T, GxB_ANY_EQ_##T, GrB_MIN_##T, GrB_TIMES_##T, GrB_LT_##T, \
            GrB_GE_##T, GrB_EQ_##T, GrB_VALUELT_##T, GrB_VALUELE_##T, limit                         \
    }

typedef struct {
    PathQuery query;
    WeightSurvey weights;
    bool wants_parents;
    GrB_Vector distance, parent;
} Search;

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

// ---- Stopping early

// Drops the entries of v that exceed the cutoff or the target's distance.
static GrB_Info keep_within_reach(Graph *g, GrB_Vector v, const Search *s) {
    Algebra in = algebra_for(g);
    if (s->query.cutoff < INFINITY)
        TRY(GrB_select(v, NULL, NULL, in.is_at_most, v, s->query.cutoff, NULL));
    bool has_target = false;
    TRY(paths_has_target(&has_target, s->distance, &s->query));
    if (!has_target)
        return GrB_SUCCESS;
    size_t kept = g->owned_count;
    GrB_Scalar limit = NULL;
    TRY(graph_scalar(g, &limit, in.type, 0));
    TRY(GrB_Vector_extractElement_Scalar(limit, s->distance, s->query.target));
    TRY(GrB_select(v, NULL, NULL, in.is_at_most, v, limit, NULL));
    graph_release(g, kept);
    return GrB_SUCCESS;
}

// Leaves the same result whether or not the method could stop early.
static GrB_Info trim(Graph *g, const Search *s) {
    if (s->query.cutoff == INFINITY && s->query.target == GN_NO_TARGET)
        return GrB_SUCCESS;
    TRY(keep_within_reach(g, s->distance, s));
    return s->parent ? GrB_assign(s->parent, s->distance, NULL, s->parent, GrB_ALL, g->n, GrB_DESC_RS)
                     : GrB_SUCCESS;
}

// Leaves in g->A only the edges between vertices that are within that many edges of a source.
static GrB_Info keep_within_depth(Graph *g, Search *s, uint64_t depth) {
    PathQuery around = {s->query.sources, s->query.source_count, GN_NO_TARGET, (double)depth};
    GrB_Vector level = NULL;
    GrB_Matrix near = NULL, kept = NULL, induced = NULL;
    TRY(paths_search(g, &level, NULL, g->A, around));
    TRY(graph_diagonal(g, &near, level));
    TRY(graph_matrix(g, &kept, GrB_BOOL, g->n));
    TRY(graph_matrix(g, &induced, g->weight_type, g->n));
    TRY(GrB_mxm(kept, NULL, NULL, GxB_ANY_PAIR_BOOL, near, g->A, NULL));
    TRY(GrB_mxm(kept, NULL, NULL, GxB_ANY_PAIR_BOOL, kept, near, NULL));
    TRY(GrB_assign(induced, kept, NULL, g->A, GrB_ALL, g->n, GrB_ALL, g->n, GrB_DESC_S));
    TRY(graph_open(g, induced));
    return check_weights(g, &s->weights);
}

// ---- Parents

// A source that another reaches at a negative distance is no root.
static GrB_Info drop_lowered_sources(Graph *g, PathQuery *query, GrB_Vector distance) {
    GrB_Index *roots = NULL, count = 0;
    TRY(graph_array(g, &roots, query->source_count, sizeof *roots));
    for (GrB_Index k = 0; k < query->source_count; k++) {
        double own = 0;
        TRY(GrB_Vector_extractElement(&own, distance, query->sources[k]));
        roots[count] = query->sources[k];
        count += own == 0;
    }
    query->sources = roots;
    query->source_count = count;
    return GrB_SUCCESS;
}

// An edge is *tight* if  distance(i) + A(i, j) = distance(j). Tight edges may close cycles of length 0, so
// the parents are those of a breadth-first search along them.
static GrB_Info find_parents(Graph *g, Search *s) {
    if (!s->wants_parents)
        return GrB_SUCCESS;
    Algebra in = algebra_for(g);
    GrB_Matrix D = NULL, tight = NULL, offers = NULL;
    TRY(graph_diagonal(g, &D, s->distance));
    TRY(graph_matrix(g, &tight, GrB_BOOL, g->n));
    size_t kept = g->owned_count;
    TRY(graph_matrix(g, &offers, in.type, g->n));
    TRY(GrB_mxm(offers, NULL, NULL, in.min_plus, D, g->A, NULL));
    TRY(GrB_mxm(tight, NULL, NULL, in.any_equal, offers, D, NULL));
    graph_release(g, kept);
    TRY(GrB_select(tight, NULL, NULL, GrB_VALUEEQ_BOOL, tight, true, NULL));
    GrB_Vector level = NULL;
    PathQuery everywhere = {s->query.sources, s->query.source_count, GN_NO_TARGET, INFINITY};
    if (s->weights.least < 0)
        TRY(drop_lowered_sources(g, &everywhere, s->distance));
    return paths_search(g, &level, &s->parent, tight, everywhere);
}

// ---- The methods

// Every later distance is that of a walk from the earlier frontier. So if all of that frontier has been
// lowered since, each of its vertices was lowered by way of another, and those walks close a negative cycle.
static GrB_Info all_are_lowered(bool *answer, GrB_Vector flags, GrB_Vector distance, GrB_Vector earlier,
                                const Algebra *in) {
    TRY(GrB_eWiseMult(flags, NULL, NULL, in->less, distance, earlier, NULL));
    return GrB_reduce(answer, NULL, GrB_LAND_MONOID_BOOL, flags, NULL);
}

// Runs Bellman and Ford's rounds, from only the vertices that the last one lowered.
static GrB_Info relax_by_products(Graph *g, Search *s, const Algebra *in) {
    GrB_Vector distance = s->distance, frontier = NULL, earlier = NULL, flags = NULL;
    TRY(paths_start(g, &frontier, in->type, &s->query));
    TRY(graph_vector(g, &earlier, in->type));
    TRY(graph_vector(g, &flags, GrB_BOOL));
    for (GrB_Index hops = 0, size = 1; size > 0; hops++) {
        TRY(report_progress(hops, 0));
        TRY(GrB_assign(distance, NULL, in->min, frontier, GrB_ALL, g->n, NULL));
        bool is_power_of_two = (hops & (hops - 1)) == 0, has_cycle = hops > hop_limit(g);
        if (is_power_of_two && hops > 0 && !has_cycle)
            TRY(all_are_lowered(&has_cycle, flags, distance, earlier, in));
        if (has_cycle)
            return paths_refuse_negative_cycle();
        if (is_power_of_two)
            TRY(GrB_assign(earlier, NULL, NULL, frontier, GrB_ALL, g->n, NULL));

        TRY(GrB_vxm(frontier, NULL, NULL, in->min_plus, frontier, g->A, NULL));
        TRY(GrB_eWiseMult(flags, NULL, NULL, in->at_least, frontier, distance, NULL));
        TRY(GrB_assign(frontier, flags, NULL, frontier, GrB_ALL, g->n, GrB_DESC_RC));
        TRY(keep_within_reach(g, frontier, s));
        TRY(GrB_Vector_nvals(&size, frontier));
    }
    TRY(trim(g, s));
    return find_parents(g, s);
}

// Equal weights need only a search, since distance = weight * level. It goes a little too far, lest rounding
// should hide a vertex.
static GrB_Info relax_equal_weights(Graph *g, Search *s, const Algebra *in) {
    double weight = s->weights.least;
    PathQuery query = s->query;
    query.cutoff = weight > 0 ? query.cutoff / weight * (1 + FLT_EPSILON) + 1 : INFINITY;
    query.target = weight > 0 ? query.target : GN_NO_TARGET;
    GrB_Vector level = NULL;
    TRY(paths_search(g, &level, s->wants_parents ? &s->parent : NULL, g->A, query));
    TRY(GrB_apply(s->distance, NULL, NULL, in->times, level, weight, NULL));
    return s->query.cutoff < INFINITY ? trim(g, s) : GrB_SUCCESS;
}

static GrB_Info relax_at_once(Graph *g, Search *s) {
    if (!s->wants_parents)
        return submit_relax(s->distance, NULL, g->A, &s->query);
    GrB_Index found = 0;
    TRY(graph_vector(g, &s->parent, g->index_type));
    TRY(submit_relax(s->distance, s->parent, g->A, &s->query));
    TRY(GrB_Vector_nvals(&found, s->parent));
    return found > 0 ? GrB_SUCCESS : find_parents(g, s);
}

static GrB_Info relax_exactly(Graph *g, Search *s) {
    if (s->wants_parents)
        TRY(graph_vector(g, &s->parent, g->index_type));
    TRY(paths_find_exactly(g, s->distance, s->parent, &s->query));
    return trim(g, s);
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

static GrB_Info relax_negative_reals(Graph *g, Search *s) {
    TRY(cast_if_whole(g, &s->weights));
    if (!graph_has_integer_weights(g))
        return relax_exactly(g, s);
    Algebra in = algebra_for(g);
    GrB_Vector real = s->distance;
    TRY(graph_vector(g, &s->distance, in.type));
    TRY(relax_by_products(g, s, &in));
    TRY(GrB_assign(real, NULL, NULL, s->distance, GrB_ALL, g->n, NULL));
    s->distance = real;
    return GrB_SUCCESS;
}

static GrB_Info relax(Graph *g, Search *s) {
    const WeightSurvey *weights = &s->weights;
    Algebra in = algebra_for(g);
    // Larger integers could differ, and yet be equal as doubles.
    bool is_survey_exact = in.type != GrB_INT64 || weights->greatest < 0x1p53;
    TRY(graph_vector(g, &s->distance, in.type));
    if (g->edges == 0)
        return relax_by_products(g, s, &in);
    if (longest_walk(g, weights) >= in.limit)
        return relax_exactly(g, s);
    if (weights->least < 0 && in.type != GrB_INT64)
        return relax_negative_reals(g, s);
    if (weights->least < 0 || !is_survey_exact || !graph_is_compact(g))
        return relax_by_products(g, s, &in);
    if (weights->least == weights->greatest)
        return relax_equal_weights(g, s, &in);
    return relax_at_once(g, s);
}

static GrB_Info sssp(Graph *g, GrB_Vector *distances, GrB_Vector *parents, GrB_Matrix A,
                     const GrB_Index *sources, GrB_Index count, const gn_path_options *options) {
    Search s = {.wants_parents = parents != NULL};
    if (parents)
        *parents = NULL;
    TRY(graph_expect(distances));
    TRY(paths_open(g, &s.query, A, sources, count, &options));
    TRY(check_weights(g, &s.weights));
    // A path may become short again after it has passed any limit.
    if (s.weights.least < 0 && s.query.cutoff < INFINITY)
        return FAIL(GrB_INVALID_VALUE, "a cutoff needs weights that are not negative, and one is %g",
                    s.weights.least);
    if (s.weights.least < 0)
        s.query.target = GN_NO_TARGET;
    if (options->reverse)
        TRY(paths_reverse(g));
    if (options->depth < g->n)
        TRY(keep_within_depth(g, &s, options->depth));
    Numbering numbering = {0};
    if (!graph_is_compact(g))
        TRY(paths_renumber(g, &numbering, &s.query));
    TRY(relax(g, &s));
    if (numbering.ids)
        TRY(paths_restore_ids(g, &s.distance, &s.parent, &numbering));
    graph_hand_over(g, parents, s.parent);
    return graph_hand_over(g, distances, s.distance);
}

GrB_Info gn_sssp(GrB_Vector *distance, GrB_Matrix A, GrB_Index source) {
    Graph graph = {0};
    return graph_close(&graph, __func__, sssp(&graph, distance, NULL, A, &source, 1, NULL));
}

GrB_Info gn_sssp_from(GrB_Vector *distance, GrB_Vector *parent, GrB_Matrix A, const GrB_Index *sources,
                      GrB_Index source_count, const gn_path_options *options) {
    Graph graph = {0};
    return graph_close(&graph, __func__, sssp(&graph, distance, parent, A, sources, source_count, options));
}
