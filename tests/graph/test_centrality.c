// Closeness and betweenness against their definitions, which use the distances between all pairs.
#include "api/both_devices.h"
#include "api/refusal.h"
#include "graph/plain.h"

enum { MOST_VERTICES = 80 };

typedef struct {
    const Network *network;
    bool by_length;
    double distance[MOST_VERTICES][MOST_VERTICES]; // NaN where there is no path
    double paths[MOST_VERTICES][MOST_VERTICES];
    const GrB_Index *sources;
    size_t source_count;
} AllPairs;

static size_t source_at(const AllPairs *all, size_t k) {
    return all->sources == GrB_ALL ? k : all->sources[k];
}

static double length_of(const AllPairs *all, const Link *link) {
    return all->by_length ? link->weight : 1;
}

// The lengths are positive, so each round settles the counts of one more edge along every path.
static void count_paths(AllPairs *all, size_t source) {
    const Network *network = all->network;
    const double *distance = all->distance[source];
    for (bool has_changed = true; has_changed;) {
        double paths[MOST_VERTICES] = {0};
        paths[source] = 1;
        for (const Link *link = network->links; link < network->links + network->link_count; link++)
            if (distance[link->from] + length_of(all, link) == distance[link->to])
                paths[link->to] += all->paths[source][link->from];
        has_changed = false;
        for (size_t v = 0; v < network->size; v++) {
            has_changed |= paths[v] != all->paths[source][v];
            all->paths[source][v] = paths[v];
        }
    }
}

// Returns the shares of all the pairs' paths that pass from one vertex to another, `length` further on.
static double share_through(const AllPairs *all, size_t from, size_t to, double length, bool with_ends) {
    double sum = 0;
    for (size_t k = 0; k < all->source_count; k++)
        for (size_t s = source_at(all, k), t = 0; t < all->network->size; t++)
            if (s != t && (with_ends || (s != from && t != to)) &&
                all->distance[s][from] + length + all->distance[to][t] == all->distance[s][t])
                sum += all->paths[s][from] * all->paths[to][t] / all->paths[s][t];
    return sum;
}

static void expect_near(const AllPairs *all, const char *what, size_t place, double actual, double expected) {
    if (!(fabs(actual - expected) <= 1e-12 * expected))
        cr_assert_fail("%s(%zu) is %.17g, not %.17g, on %s%s", what, place, actual, expected,
                       all->network->name, all->by_length ? " by length" : "");
}

static double score_of(GrB_Vector scores, size_t vertex) {
    double score = NAN;
    OK(GrB_Vector_extractElement(&score, scores, vertex));
    return score;
}

static double other_sources(const AllPairs *all, size_t vertex) {
    double others = 0;
    for (size_t k = 0; k < all->source_count; k++)
        others += source_at(all, k) != vertex;
    return others;
}

static void check_vertices(const AllPairs *all, gn_betweenness_scale scale, bool with_ends) {
    gn_betweenness_options options = {sizeof options, scale, all->by_length, with_ends};
    GrB_Vector scores = NULL;
    OK(gn_vertex_betweenness(&scores, all->network->matrix, all->sources, all->source_count, &options));
    for (size_t n = all->network->size, v = 0; v < n; v++) {
        double pairs =
            with_ends ? (double)(all->source_count * (n - 1)) : other_sources(all, v) * (double)(n - 2);
        expect_near(all, "betweenness", v, score_of(scores, v),
                    share_through(all, v, v, 0, with_ends) / (scale == GN_SCALE_NONE ? 1 : fmax(pairs, 1)));
    }
    GrB_free(&scores);
}

static void check_edges(const AllPairs *all) {
    const Network *network = all->network;
    bool is_undirected = network->blueprint.direction == DECLARED_SYMMETRIC;
    gn_betweenness_options options = {sizeof options, GN_SCALE_PAIRS, all->by_length, false};
    GrB_Matrix scores = NULL;
    GrB_Index count = 0;
    OK(gn_edge_betweenness(&scores, network->matrix, all->sources, all->source_count, &options));
    OK(GrB_Matrix_nvals(&count, scores));
    cr_expect_eq(count, network->link_count);
    for (size_t k = 0; k < network->link_count; k++) {
        const Link *link = &network->links[k];
        double score = NAN, expected = share_through(all, link->from, link->to, length_of(all, link), true);
        if (is_undirected)
            expected = (expected + share_through(all, link->to, link->from, length_of(all, link), true)) / 2;
        OK(GrB_Matrix_extractElement(&score, scores, link->from, link->to));
        expect_near(all, "edge", k, score, expected * (double)network->size / (double)all->source_count);
    }
    GrB_free(&scores);
}

static double plain_closeness(const AllPairs *all, size_t v, gn_closeness_options options) {
    double reach = 0, farness = 0, inverses = 0, others = fmax(other_sources(all, v), 1);
    for (size_t k = 0; k < all->source_count; k++) {
        size_t s = source_at(all, k);
        double distance = options.outward ? all->distance[v][s] : all->distance[s][v];
        reach += s != v && !isnan(distance);
        farness += distance > 0 ? distance : 0;
        inverses += distance > 0 ? 1 / distance : 0;
    }
    if (options.harmonic)
        return inverses * (options.is_sample ? (double)(all->network->size - 1) / others : 1);
    return farness == 0 ? 0 : reach / farness * (options.within_reach ? 1 : reach / others);
}

static void check_closeness(const AllPairs *all, gn_closeness_options options) {
    options.struct_size = sizeof options;
    options.weighted = all->by_length;
    GrB_Vector scores = NULL;
    OK(gn_closeness(&scores, all->network->matrix, all->sources, all->source_count, &options));
    for (size_t v = 0; v < all->network->size; v++)
        expect_near(all, "closeness", v, score_of(scores, v), plain_closeness(all, v, options));
    GrB_free(&scores);
}

static void check_network(const Network *network, bool by_length) {
    AllPairs all = {network, by_length, .sources = GrB_ALL, .source_count = network->size};
    bool has_zeros = by_length && (network->blueprint.weights == WEIGHTS_BITS ||
                                   network->blueprint.weights == WEIGHTS_ZERO);
    for (size_t s = 0; s < network->size; s++) {
        double *distances = by_length ? plain_distances(network, s, false) : plain_levels(network, s);
        memcpy(all.distance[s], distances, network->size * sizeof(double));
        free(distances);
        if (!has_zeros)
            count_paths(&all, s);
    }
    check_closeness(&all, (gn_closeness_options){.harmonic = false});
    check_closeness(&all, (gn_closeness_options){.harmonic = true, .outward = true});
    if (!has_zeros)
        check_vertices(&all, GN_SCALE_NONE, false);
    size_t last = network->size - 1;
    all.sources = LIST(last / 2, 0, last, last / 2, last / 3);
    all.source_count = 5;
    check_closeness(&all, (gn_closeness_options){.within_reach = true});
    check_closeness(&all, (gn_closeness_options){.harmonic = true, .is_sample = true});
    if (!has_zeros) {
        check_vertices(&all, GN_SCALE_NORMALIZED, false);
        check_vertices(&all, GN_SCALE_NORMALIZED, true);
        check_edges(&all);
    }
}

// Few different lengths make many paths tie.
static Network with_ties(Blueprint blueprint) {
    Network network = network_new(blueprint);
    for (size_t k = 0; blueprint.weights == WEIGHTS_WHOLE && k < network.link_count; k++)
        network.links[k].weight = 1 + fmod(network.links[k].weight, 3);
    Network tied = network_of(blueprint, network.links, network.link_count);
    network_free(&network);
    return tied;
}

static void check_blueprints(const Blueprint *blueprints, size_t count) {
    for (size_t k = 0; k < count; k++) {
        Network network = with_ties(blueprints[k]);
        check_network(&network, false);
        check_network(&network, true);
        network_free(&network);
    }
}

static const Blueprint assorted[] = {{SKEWED, 40, DIRECTED, .weights = WEIGHTS_WHOLE},
                                     {GRID, 80, DECLARED_SYMMETRIC, .weights = WEIGHTS_WHOLE},
                                     {SKEWED, 30, DECLARED_SYMMETRIC, .weights = WEIGHTS_WHOLE},
                                     {SCATTERED, 40, DIRECTED, .weights = WEIGHTS_BITS},
                                     {STAR, 30, DIRECTED, .weights = WEIGHTS_ISO},
                                     {PATH, 30, MIRRORED, .weights = WEIGHTS_WHOLE},
                                     {CLUSTERS, 20, MIRRORED, .weights = WEIGHTS_ZERO},
                                     {CLIQUE, 12, .weights = WEIGHTS_WHOLE, .format = GN_FORMAT_PACKED_LOWER},
                                     {NO_EDGES, .size = 3}};

TEST_ON(cpu, graph_centrality, closeness_and_betweenness) {
    check_blueprints(assorted, LENGTH_OF(assorted));
}

// Beside 2^60, rounding would lose the length 1 between vertices 1 and 2, both ways.
static void check_a_length_that_rounding_loses(void) {
    const Link links[] = {{0, 1, 0x1p60}, {1, 2, 1}, {2, 1, 1}, {2, 3, 1}};
    Network network = network_of((Blueprint){.size = 4, .type = GrB_FP64}, links, LENGTH_OF(links));
    GrB_Vector scores = NULL;
    OK(gn_vertex_betweenness(&scores, network.matrix, LIST(0), 1,
                             &(gn_betweenness_options){sizeof(gn_betweenness_options), .weighted = true}));
    cr_expect(score_of(scores, 1) == 2 && score_of(scores, 2) == 1);
    GrB_free(&scores);
    network_free(&network);
}

TEST_ON(cpu, graph_centrality, a_length_that_rounding_loses) {
    check_a_length_that_rounding_loses();
}

static bool stop_at_once(uint64_t done, uint64_t total, void *data) {
    *(uint64_t *)data = total - done;
    return false;
}

static void check_interruption(void) {
    GrB_Matrix A = sparse("_ 1 _; _ _ 2; 1 _ _");
    GrB_Vector scores = NULL;
    uint64_t left = 0;
    gn_watch_analyses(stop_at_once, &left);
    GIVES(GN_INTERRUPTED, gn_betweenness(&scores, A, GrB_ALL, 0));
    cr_expect(!scores && left == 3);
    GIVES(GN_INTERRUPTED, gn_closeness(&scores, A, LIST(0, 1), 2, NULL));
    cr_expect(!scores && left == 2);
    gn_watch_analyses(NULL, NULL);
}

TEST_ON(cpu, graph_centrality, refusals) {
    check_interruption();
    GrB_Vector scores = NULL;
    GrB_Matrix edges = NULL, zero = sparse("_ 1; 0 _"), negative = sparse("_ -1; 1 _");
    gn_betweenness_options between = {sizeof between, .weighted = true};
    gn_closeness_options close = {sizeof close, .weighted = true};
    REFUSES(GrB_INVALID_VALUE, "from 1 to 0", gn_vertex_betweenness(&scores, zero, GrB_ALL, 0, &between));
    REFUSES(GrB_INVALID_VALUE, "from 0 to 1", gn_edge_betweenness(&edges, negative, GrB_ALL, 0, &between));
    REFUSES(GrB_INVALID_VALUE, "from 0 to 1", gn_closeness(&scores, negative, GrB_ALL, 0, &close));
    REFUSES(GrB_INVALID_INDEX, "source", gn_closeness(&scores, zero, LIST(2), 1, NULL));
    REFUSES(GrB_NULL_POINTER, "result", gn_edge_betweenness(NULL, zero, GrB_ALL, 0, NULL));
    between.scale = GN_SCALE_NORMALIZED + 1;
    REFUSES(GrB_INVALID_VALUE, "scale", gn_vertex_betweenness(&scores, zero, GrB_ALL, 0, &between));
    close.struct_size--;
    REFUSES(GrB_INVALID_VALUE, "GN_CLOSENESS_DEFAULTS", gn_closeness(&scores, zero, GrB_ALL, 0, &close));
    cr_expect(!scores && !edges);
}

// The searches alone run on the device, which leaves few programs to compile.
static void search_on_opencl(void) {
    library_start("cpu");
    OK(gn_implementation_pin("farness_opencl"));
    OK(gn_implementation_pin("dependency_opencl"));
}

static void stop_searching_on_opencl(void) {
    for (size_t index = 0; index < gn_implementation_count(); index++) {
        const gn_implementation_info *entry = gn_implementation_get(index);
        if (strcmp(entry->operation, "farness") == 0 || strcmp(entry->operation, "dependency") == 0)
            cr_expect_eq(gn_implementation_run_count(index) > 0, strcmp(entry->device, "opencl") == 0, "%s",
                         entry->name);
    }
    literals_stop();
}

// Seven sources are listed often enough to fill more than one batch.
static void check_several_batches(void) {
    enum { SIZE = 600, COUNT = 700 };
    Network network = network_new((Blueprint){SKEWED, SIZE, DIRECTED, .weights = WEIGHTS_WHOLE});
    GrB_Index sources[COUNT];
    for (size_t k = 0; k < COUNT; k++)
        sources[k] = k % 7;
    GrB_Vector scores = NULL;
    double *expected = plain_betweenness(&network, sources, 7);
    OK(gn_betweenness(&scores, network.matrix, sources, COUNT));
    for (size_t v = 0; v < SIZE; v++)
        expect_near(&(AllPairs){.network = &network}, "betweenness", v, score_of(scores, v),
                    expected[v] * COUNT / 7);
    free(expected);
    GrB_free(&scores);
    network_free(&network);
}

Test(analyses_opencl, closeness_and_betweenness) {
    search_on_opencl();
    check_blueprints(assorted, LENGTH_OF(assorted));
    check_a_length_that_rounding_loses();
    check_several_batches();
    check_interruption();
    stop_searching_on_opencl();
}

Test(small, closeness_and_betweenness) {
    library_suit_oclgrind();
    search_on_opencl();
    check_blueprints(&(Blueprint){SKEWED, 8, DIRECTED, .weights = WEIGHTS_WHOLE, .format = GN_FORMAT_CSR}, 1);
    stop_searching_on_opencl();
}
