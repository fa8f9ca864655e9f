// Searches from several sources, with targets and limits, and the trees and routes that they give.
#include "api/both_devices.h"
#include "api/refusal.h"
#include "graph/plain.h"
#include "graph/verify.h"
#include "support/settings.h"

enum { SOURCES = 3 };

// Vertices are the network's own numbers.
typedef struct {
    const Network *network;
    bool is_weighted;
    size_t sources[SOURCES];
    gn_path_options options;
} Trip;

// ---- The plain answer

static double *from_nearest_source(const Trip *trip, const Network *network, bool is_weighted) {
    double *least = plain_filled(network->size, NAN);
    for (size_t k = 0; k < SOURCES; k++) {
        double *own = is_weighted
                          ? plain_distances(network, trip->sources[k], network->blueprint.type == GrB_FP32)
                          : plain_levels(network, trip->sources[k]);
        cr_assert(own, "%s has a negative cycle", network->name);
        for (size_t v = 0; v < network->size; v++)
            least[v] = fmin(least[v], own[v]);
        free(own);
    }
    return least;
}

// Returns the edges that the search may follow, the way that it follows them.
static Network edges_within_depth(const Trip *trip) {
    const Network *all = trip->network;
    Link *links = zeroed(all->link_count, sizeof(Link));
    size_t count = 0;
    for (const Link *link = all->links; link < all->links + all->link_count; link++)
        if (!trip->is_weighted || link->weight < INFINITY)
            links[count++] = trip->options.reverse ? (Link){link->to, link->from, link->weight} : *link;
    Blueprint blueprint = {.size = all->size, .type = all->blueprint.type};
    Network followed = network_of(blueprint, links, count);
    double *level = from_nearest_source(trip, &followed, false);
    size_t kept = 0;
    for (size_t k = 0; k < count; k++)
        if (level[links[k].from] <= (double)trip->options.depth &&
            level[links[k].to] <= (double)trip->options.depth)
            links[kept++] = links[k];
    Network near = network_of(blueprint, links, kept);
    network_free(&followed);
    free(level);
    free(links);
    return near;
}

static bool has_negative_weights(const Trip *trip) {
    for (size_t k = 0; trip->is_weighted && k < trip->network->link_count; k++)
        if (trip->network->links[k].weight < 0)
            return true;
    return false;
}

static double *plain_answer(const Trip *trip, const Network *followed) {
    double *distance = from_nearest_source(trip, followed, trip->is_weighted), limit = trip->options.cutoff;
    if (trip->options.target != GN_NO_TARGET && !has_negative_weights(trip))
        limit = fmin(limit, distance[trip->options.target]);
    for (size_t v = 0; v < followed->size; v++)
        distance[v] = distance[v] <= limit ? distance[v] : NAN;
    return distance;
}

// ---- Comparing

static double value_at(GrB_Vector vector, GrB_Index index) {
    double value = NAN;
    cr_assert_geq(GrB_Vector_extractElement(&value, vector, index), GrB_SUCCESS);
    return value;
}

static bool is_source(const Trip *trip, size_t vertex) {
    return vertex == trip->sources[0] || vertex == trip->sources[1] || vertex == trip->sources[2];
}

// The route must lead from a source along edges that add up to the distance.
static bool route_is_right(const Trip *trip, const Network *followed, GrB_Vector route, size_t end,
                           double distance) {
    GrB_Index stops = 0, spacing = trip->network->spacing;
    OK(GrB_Vector_size(&stops, route));
    size_t at = (GrB_Index)value_at(route, 0) / spacing;
    bool is_right = is_source(trip, at);
    double length = 0;
    for (GrB_Index k = 1; is_right && k < stops; k++) {
        const Link *link = network_find(followed, at, (GrB_Index)value_at(route, k) / spacing);
        if (!link)
            return false;
        length += trip->is_weighted ? link->weight : 1;
        length = followed->blueprint.type == GrB_FP32 ? (float)length : length;
        at = link->to;
    }
    return is_right && at == end && length == distance;
}

static void check(Trip trip) {
    const Network *network = trip.network;
    Network followed = edges_within_depth(&trip);
    double *expected = plain_answer(&trip, &followed);
    GrB_Index sources[SOURCES];
    for (size_t k = 0; k < SOURCES; k++)
        sources[k] = trip.sources[k] * network->spacing;
    gn_path_options options = trip.options;
    options.target *= options.target == GN_NO_TARGET ? 1 : network->spacing;
    GrB_Vector distance = NULL, parent = NULL, route = NULL;
    OK((trip.is_weighted ? gn_sssp_from : gn_bfs_from)(&distance, &parent, network->matrix, sources, SOURCES,
                                                       &options));
    size_t wrong = 0, wrong_routes = 0;
    for (size_t v = 0; v < network->size; v++) {
        GrB_Index row = v * network->spacing;
        double actual = value_at(distance, row);
        wrong += isnan(expected[v]) ? !isnan(actual) || !isnan(value_at(parent, row)) : actual != expected[v];
        if (isnan(expected[v]) || v % (network->size / 20 + 1) != 0)
            continue;
        OK(gn_route(&route, parent, row));
        wrong_routes += !route_is_right(&trip, &followed, route, v, expected[v]);
        GrB_free(&route);
    }
    cr_expect(wrong + wrong_routes == 0,
              "%s has %zu wrong distances and %zu wrong routes on %s, with target %" PRId64 ", depth %" PRId64
              " and cutoff %g",
              trip.is_weighted ? "sssp" : "bfs", wrong, wrong_routes, network->name, (int64_t)options.target,
              (int64_t)options.depth, options.cutoff);
    GrB_free(&distance);
    GrB_free(&parent);
    free(expected);
    network_free(&followed);
}

enum { NO_LIMIT = 1, TARGET = 2, CUTOFF = 4, DEPTH_IN_REVERSE = 8, ALL_LIMITS = 15 };

// The target and the cutoff are those of a vertex that is reached, where there is one.
static void check_limits(const Network *network, bool is_weighted, unsigned limits) {
    Trip plain = {network, is_weighted, {network->size / 3, 0, network->size / 3}, GN_PATH_DEFAULTS};
    Trip to_target = plain, to_cutoff = plain, to_depth = plain;
    double *distance = from_nearest_source(&plain, network, is_weighted);
    size_t target = network->size * 2 / 3;
    while (isnan(distance[target]))
        target--;
    to_target.options.target = target;
    to_cutoff.options.cutoff = distance[target];
    to_cutoff.options.target = network->size - 1;
    to_cutoff.sources[1] = plain.sources[0];
    to_depth.options.depth = network->size / 40 + 1;
    to_depth.options.reverse = true;
    free(distance);
    if (limits & NO_LIMIT)
        check(plain);
    if (limits & TARGET)
        check(to_target);
    if ((limits & CUTOFF) && !has_negative_weights(&plain))
        check(to_cutoff);
    if (limits & DEPTH_IN_REVERSE)
        check(to_depth);
}

static void check_blueprint(Blueprint blueprint, bool is_weighted, unsigned limits) {
    blueprint.format = GN_FORMAT_CSR;
    Network network = network_new(blueprint);
    check_limits(&network, is_weighted, limits);
    network_free(&network);
}

// ---- Tests

static void search_shapes(void) {
    for (Shape shape = 0; shape < SHAPES; shape++) {
        check_blueprint((Blueprint){shape, .size = shape == CLIQUE ? 30 : 100}, false, ALL_LIMITS);
        check_blueprint((Blueprint){shape, shape == CLIQUE ? 30 : 100, .direction = DECLARED_SYMMETRIC},
                        false, ALL_LIMITS);
    }
}

TEST_ON(cpu, graph_paths, searches) {
    search_shapes();
    check_blueprint((Blueprint){SKEWED, .size = 30, .is_huge = true}, false, ALL_LIMITS);
}

TEST_ON(cpu, graph_paths, shortest_paths) {
    const GrB_Type types[] = {GrB_FP32, GrB_FP64, GrB_INT32};
    const Shape shapes[] = {SKEWED, GRID, PATH, NO_EDGES};
    for (Weights weights = WEIGHTS_ZERO; weights <= WEIGHTS_SIGNED; weights++) {
        bool is_real = weights == WEIGHTS_SPREAD || weights == WEIGHTS_INFINITE;
        for (size_t k = 0; k < LENGTH_OF(shapes); k++)
            check_blueprint((Blueprint){shapes[k], 60,
                                        k == 1 && weights != WEIGHTS_SIGNED ? DECLARED_SYMMETRIC : DIRECTED,
                                        weights, .type = types[(k + weights) % (is_real ? 2 : 3)]},
                            true, ALL_LIMITS);
        check_blueprint((Blueprint){SKEWED, .size = 20, .weights = weights, .is_huge = true}, true,
                        ALL_LIMITS);
    }
}

TEST_ON(cpu, graph_paths, negative_fractions) {
    Network whole = network_new((Blueprint){SKEWED, .size = 60, .weights = WEIGHTS_SIGNED});
    for (size_t k = 0; k < whole.link_count; k++)
        whole.links[k].weight /= 8;
    Network network = network_of(whole.blueprint, whole.links, whole.link_count);
    check_limits(&network, true, ALL_LIMITS);
    network_free(&network);
    network_free(&whole);
}

// A heavy path leads to a light grid. So buckets widen, and then one has to start again.
static void change_scale(GrB_Type type) {
    enum { PATH_LENGTH = 40, SIDE = 40, SIZE = PATH_LENGTH + SIDE * SIDE };
    Dice dice = {1};
    Link *links = zeroed(SIZE, 2 * sizeof(Link));
    size_t count = 0;
    for (size_t v = 0; v + 1 < SIZE; v++) {
        links[count++] = (Link){v, v + 1, v < PATH_LENGTH ? 1e5 : (double)dice_below(&dice, 9)};
        if (v >= PATH_LENGTH && v + SIDE < SIZE)
            links[count++] = (Link){v, v + SIDE, (double)dice_below(&dice, 9)};
    }
    Network network =
        network_of((Blueprint){.size = SIZE, .direction = DECLARED_SYMMETRIC, .type = type}, links, count);
    Trip trip = {&network, true, {0, 0, 1}, GN_PATH_DEFAULTS};
    check(trip);
    trip.options.target = SIZE / 2;
    check(trip);
    network_free(&network);
    free(links);
}

TEST_ON(cpu, graph_paths, weights_change_their_scale) {
    change_scale(GrB_FP64);
}

// The list of frontiers is rewound several times.
TEST_ON(cpu, graph_paths, a_large_grid) {
    Network network = network_new((Blueprint){GRID, .size = 40000});
    verify_bfs(&network, 0, LEVELS | PARENTS);
    network_free(&network);
}

// The matrix keeps the survey of its weights, and must drop it with each kind of change.
TEST_ON(cpu, graph_paths, a_changed_weight_is_seen) {
    GrB_Matrix A = sparse("_ 1 1; _ _ 1; _ _ _");
    GrB_Vector distance = NULL;
    for (int change = 0; change < 3; change++) {
        if (change == 1)
            OK(GrB_Matrix_setElement(A, -4, 1, 2));
        if (change == 2)
            OK(GrB_apply(A, NULL, NULL, GrB_SECOND_INT32, A, 7, NULL));
        OK(gn_sssp(&distance, A, 0));
        cr_expect_eq(value_at(distance, 2), ((double[]){1, -3, 7})[change]);
        GrB_free(&distance);
    }
}

TEST_ON(cpu, graph_paths, bad_queries_are_refused) {
    GrB_Matrix A = sparse("_ -1; _ _");
    GrB_Vector result = NULL;
    const GrB_Index sources[] = {0, 2};
    gn_path_options target = GN_PATH_DEFAULTS, cutoff = target, size = target;
    target.target = 2;
    cutoff.cutoff = NAN;
    size.struct_size = 8;
    REFUSES(GrB_NULL_POINTER, "sources", gn_bfs_from(&result, NULL, A, NULL, 1, NULL));
    REFUSES(GrB_INVALID_VALUE, "one source", gn_bfs_from(&result, NULL, A, sources, 0, NULL));
    REFUSES(GrB_INVALID_INDEX, "source 2", gn_sssp_from(&result, NULL, A, sources, 2, NULL));
    REFUSES(GrB_INVALID_INDEX, "target 2", gn_sssp_from(&result, NULL, A, sources, 1, &target));
    REFUSES(GrB_INVALID_VALUE, "cutoff", gn_bfs_from(&result, NULL, A, sources, 1, &cutoff));
    REFUSES(GrB_INVALID_VALUE, "struct_size", gn_bfs_from(&result, NULL, A, sources, 1, &size));
    cutoff.cutoff = 1;
    REFUSES(GrB_INVALID_VALUE, "not negative", gn_sssp_from(&result, NULL, A, sources, 1, &cutoff));
    REFUSES(GrB_INVALID_VALUE, "cycle", gn_route(&result, integers("1 2 1"), 0));
    REFUSES(GrB_INVALID_VALUE, "1 has none", gn_route(&result, integers("1 _"), 0));
    REFUSES(GrB_INVALID_VALUE, "7 has none", gn_route(&result, integers("7 _"), 0));
    GIVES(GrB_NO_VALUE, gn_route(&result, integers("0 _"), 1));
    cr_expect_null(result);
}

// The degree is too high to run ahead, so a search that has found the graph deep goes on by pushes alone.
static void search_thick_path(void) {
    enum { SIZE = 2000, REACH = 10 };
    Link *links = zeroed(SIZE, REACH * sizeof(Link));
    size_t count = 0;
    for (size_t v = 0; v + REACH < SIZE; v++)
        for (size_t k = 1; k <= REACH; k++)
            links[count++] = (Link){v, v + k, 1};
    Network network = network_of((Blueprint){.size = SIZE, .direction = DECLARED_SYMMETRIC}, links, count);
    check_limits(&network, false, NO_LIMIT | TARGET);
    network_free(&network);
    free(links);
}

static void pin_traversals_to_opencl(void) {
    library_start("cpu");
    OK(gn_implementation_pin("search_opencl"));
    OK(gn_implementation_pin("relax_opencl"));
}

static void expect_no_traversal_on_cpu(void) {
    cr_expect(tasks_on("opencl") > 0 && tasks_of("search_cpu") + tasks_of("relax_cpu") == 0);
    library_stop();
}

// The clique is dense enough to have a horizon. The steps around the traversals stay on the CPU, which spares
// their kernels.
Test(analyses_opencl, paths_with_limits) {
    pin_traversals_to_opencl();
    search_shapes();
    check_blueprint((Blueprint){GRID, 400, .weights = WEIGHTS_SPREAD}, true, ALL_LIMITS);
    check_blueprint((Blueprint){SKEWED, 200, DECLARED_SYMMETRIC, .weights = WEIGHTS_BITS}, true, ALL_LIMITS);
    check_blueprint((Blueprint){CLIQUE, 60, DECLARED_SYMMETRIC, .weights = WEIGHTS_WHOLE}, true, ALL_LIMITS);
    change_scale(GrB_FP32);
    change_scale(GrB_FP64);
    // A single group would finish the search before the host finds it deep.
    set_tuning("thin_edges", 0);
    check_blueprint((Blueprint){PATH, .size = 900}, false, ALL_LIMITS);
    search_thick_path();
    expect_no_traversal_on_cpu();
}

Test(small, searches_from_several_sources) {
    library_suit_oclgrind();
    pin_traversals_to_opencl();
    check_blueprint((Blueprint){SKEWED, 70, DECLARED_SYMMETRIC, .weights = WEIGHTS_WHOLE}, false, NO_LIMIT);
    check_blueprint((Blueprint){SKEWED, 30, DECLARED_SYMMETRIC, .weights = WEIGHTS_WHOLE}, true, TARGET);
    expect_no_traversal_on_cpu();
}
