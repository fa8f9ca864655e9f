// Leiden, Louvain and the modularity, against their definitions, and the devices against each other.
#include "api/both_devices.h"
#include "api/refusal.h"
#include "graph/plain.h"
#include "graph/verify.h"
#include "support/settings.h"

typedef struct {
    const Network *network;
    gn_community_options options;
    int32_t *labels;
} Partition;

static Partition partition_of(const Network *network, gn_community_options options) {
    Partition p = {network, options, zeroed(network->size, sizeof(int32_t))};
    GrB_Vector community = NULL;
    GrB_Index count = network->size;
    OK(gn_communities(&community, network->matrix, &options));
    OK(GrB_Vector_extractTuples_INT32(NULL, p.labels, &count, community));
    cr_assert_eq(count, network->size);
    GrB_free(&community);
    return p;
}

// This takes the community `absorbed` for a part of `absorber`.
static double plain_modularity(const Partition *p, int32_t absorber, int32_t absorbed) {
    const Network *network = p->network;
    double *out = plain_filled(network->size, 0), *in = plain_filled(network->size, 0);
    double total = 0, inside = 0, expected = 0;
    for (const Link *link = network->links; link < network->links + network->link_count; link++) {
        int32_t from = p->labels[link->from] == absorbed ? absorber : p->labels[link->from];
        int32_t to = p->labels[link->to] == absorbed ? absorber : p->labels[link->to];
        bool counts_twice = link->from == link->to && network->blueprint.direction == DECLARED_SYMMETRIC;
        double weight = (p->options.weighted ? link->weight : 1) * (1 + counts_twice);
        total += weight;
        inside += from == to ? weight : 0;
        out[from] += weight;
        in[to] += weight;
    }
    for (size_t c = 0; c < network->size; c++)
        expected += out[c] * in[c];
    free(out);
    free(in);
    return total > 0 ? (inside - p->options.resolution * expected / total) / total : 0;
}

static void expect_modularity(const Partition *p) {
    GrB_Vector community = NULL;
    double modularity = NAN;
    OK(GrB_Vector_new(&community, GrB_UINT64, p->network->size));
    for (size_t v = 0; v < p->network->size; v++)
        OK(GrB_Vector_setElement_UINT64(community, (uint64_t)p->labels[v] << 40, v));
    OK(gn_modularity(&modularity, p->network->matrix, community, p->options.resolution, p->options.weighted));
    cr_expect_float_eq(modularity, plain_modularity(p, 0, 0), 1e-12, "on %s", p->network->name);
    GrB_free(&community);
}

// Each vertex must be reached from its label, along edges inside the community.
static void expect_connected(const Partition *p) {
    const Network *network = p->network;
    bool *is_reached = zeroed(network->size, sizeof(bool));
    size_t reached = 0;
    for (size_t v = 0; v < network->size; v++)
        reached += is_reached[v] = (size_t)p->labels[v] == v;
    for (size_t before = 0; before < reached;) {
        before = reached;
        for (const Link *link = network->links; link < network->links + network->link_count; link++)
            if (p->labels[link->from] == p->labels[link->to] &&
                is_reached[link->from] != is_reached[link->to]) {
                is_reached[link->from] = is_reached[link->to] = true;
                reached++;
            }
    }
    cr_expect_eq(reached, network->size, "a community is not connected on %s", network->name);
    free(is_reached);
}

static void expect_no_gain_from_a_merger(const Partition *p) {
    enum { TRIED_LINKS = 40 };
    const Network *network = p->network;
    double modularity = plain_modularity(p, 0, 0);
    for (size_t k = 0; k < network->link_count; k += network->link_count / TRIED_LINKS + 1) {
        int32_t from = p->labels[network->links[k].from], to = p->labels[network->links[k].to];
        if (plain_modularity(p, from, to) > modularity + 1e-6)
            cr_expect_fail("merging %d and %d would gain on %s", from, to, network->name);
    }
}

static void verify_partition(const Partition *p) {
    for (size_t v = 0; v < p->network->size; v++)
        if (p->labels[v] < 0 || (size_t)p->labels[v] > v || p->labels[p->labels[v]] != p->labels[v])
            cr_assert_fail("%d is not the least vertex of its community on %s", p->labels[v],
                           p->network->name);
    expect_connected(p);
    expect_no_gain_from_a_merger(p);
    expect_modularity(p);
}

// The number chooses the method, the resolution and the seed.
static gn_community_options assorted_options(unsigned number) {
    static const double resolutions[] = {1, 0.5, 1, 3, 0};
    gn_community_options options = GN_COMMUNITY_DEFAULTS;
    options.method = number % 4 == 3 ? GN_LOUVAIN : GN_LEIDEN;
    options.resolution = resolutions[number % LENGTH_OF(resolutions)];
    options.seed = number;
    options.weighted = number % 7 != 0;
    return options;
}

TEST_ON(cpu, communities, every_shape) {
    static const Weights weights[] = {WEIGHTS_WHOLE, WEIGHTS_BITS, WEIGHTS_SPREAD, WEIGHTS_ISO, WEIGHTS_ZERO};
    unsigned number = 0;
    for (Shape shape = 0; shape < SHAPES; shape++)
        for (Direction direction = 0; direction < DIRECTIONS; direction++, number++) {
            Network network =
                network_new((Blueprint){shape, shape == CLIQUE ? 30 : 120, direction,
                                        .weights = weights[(number + shape) % LENGTH_OF(weights)]});
            Partition p = partition_of(&network, assorted_options(number));
            verify_partition(&p);
            free(p.labels);
            network_free(&network);
        }
}

TEST_ON(cpu, communities, a_ring_of_cliques_is_found_and_a_star_is_not_split) {
    enum { CLIQUES = 8, SIDE = 6, HUB = CLIQUES * SIDE, SIZE = HUB + 200 };
    Link links[SIZE * SIDE];
    size_t count = 0;
    for (size_t v = 0; v < HUB; v++) {
        for (size_t u = v / SIDE * SIDE; u < v; u++)
            links[count++] = (Link){u, v, 1};
        if (v % SIDE == SIDE - 1)
            links[count++] = (Link){v, (v + 1) % HUB, 1};
    }
    for (size_t leaf = HUB + 1; leaf < SIZE; leaf++)
        links[count++] = (Link){HUB, leaf, 0.01};
    Network network = network_of((Blueprint){.size = SIZE, .direction = DECLARED_SYMMETRIC}, links, count);
    for (unsigned seed = 0; seed < 8; seed++) {
        Partition p =
            partition_of(&network, (gn_community_options){sizeof p.options, seed % 2, 1, seed, 1, true});
        for (size_t v = 0; v < SIZE; v++)
            if ((size_t)p.labels[v] != (v < HUB ? v / SIDE * SIDE : HUB))
                cr_expect_fail("vertex %zu is with %d for seed %u", v, p.labels[v], seed);
        free(p.labels);
    }
    network_free(&network);
}

static bool have_equal_labels(Partition p, Partition q) {
    bool are_equal = memcmp(p.labels, q.labels, p.network->size * sizeof(int32_t)) == 0;
    free(q.labels);
    return are_equal;
}

TEST_ON(cpu, communities, only_the_seed_changes_the_answer) {
    library_use_several_threads();
    Network network = network_new((Blueprint){SKEWED, 300, DIRECTED, .weights = WEIGHTS_SPREAD});
    Partition p = partition_of(&network, assorted_options(2));
    set_tuning("grain", UINT32_MAX);
    cr_expect(have_equal_labels(p, partition_of(&network, p.options)));
    p.options.seed++;
    cr_expect(!have_equal_labels(p, partition_of(&network, p.options)));
    free(p.labels);
    network_free(&network);
}

static bool allow_some_steps(uint64_t done, uint64_t total, void *steps) {
    cr_expect_lt(done, total);
    return --*(int *)steps > 0;
}

TEST_ON(cpu, communities, refusals_and_interruption) {
    GrB_Matrix A = sparse("_ 1 _; 1 _ -2; _ 1 _");
    GrB_Vector community = NULL;
    double modularity = 0;
    REFUSES(GrB_INVALID_VALUE, "from 1 to 2", gn_modularity(&modularity, A, integers("0 0 1"), 1, true));
    REFUSES(GrB_INVALID_VALUE, "no community", gn_modularity(&modularity, A, integers("0 _ 1"), 1, false));
    REFUSES(GrB_INVALID_VALUE, "from 0", gn_modularity(&modularity, A, integers("0 -1 1"), 1, false));
    REFUSES(GrB_INVALID_VALUE, "resolution", gn_modularity(&modularity, A, integers("0 0 1"), NAN, false));
    REFUSES(GrB_DIMENSION_MISMATCH, "positions", gn_modularity(&modularity, A, integers("0 0"), 1, false));
    gn_community_options options = GN_COMMUNITY_DEFAULTS;
    options.weighted = true;
    REFUSES(GrB_INVALID_VALUE, "from 1 to 2", gn_communities(&community, A, &options));
    options.resolution = -1;
    REFUSES(GrB_INVALID_VALUE, "resolution", gn_communities(&community, A, &options));
    int steps = 2;
    gn_watch_analyses(allow_some_steps, &steps);
    REFUSES(GN_INTERRUPTED, "interrupted", gn_communities(&community, A, NULL));
    cr_expect(steps == 0 && !community);
    steps = 1;
    REFUSES(GN_INTERRUPTED, "interrupted", gn_label_propagation(&community, NULL, A, UINT64_MAX));
}

static void expect_the_same_on_both_devices(Blueprint blueprint, unsigned number) {
    Network network = network_new(blueprint);
    OK(gn_device_select("cpu"));
    Partition on_host = partition_of(&network, assorted_options(number));
    OK(gn_implementation_pin("communities_opencl"));
    uint64_t before = tasks_on("opencl");
    cr_expect(have_equal_labels(on_host, partition_of(&network, on_host.options)), "on %s", network.name);
    cr_expect_gt(tasks_on("opencl"), before);
    verify_labels(&network, 3);
    OK(gn_implementation_pin(NULL));
    free(on_host.labels);
    network_free(&network);
}

// The star and the hubs have rows of several pieces.
Test(analyses_opencl, communities) {
    library_start("cpu");
    expect_the_same_on_both_devices((Blueprint){SKEWED, 900, DECLARED_SYMMETRIC, .weights = WEIGHTS_WHOLE},
                                    2);
    expect_the_same_on_both_devices((Blueprint){SKEWED, 600, DIRECTED, .weights = WEIGHTS_SPREAD}, 1);
    expect_the_same_on_both_devices((Blueprint){STAR, 700, DIRECTED, .weights = WEIGHTS_BITS}, 5);
    expect_the_same_on_both_devices((Blueprint){GRID, 400, DECLARED_SYMMETRIC, .weights = WEIGHTS_ISO}, 7);
    expect_the_same_on_both_devices((Blueprint){NO_EDGES, .size = 5}, 0);
    set_tuning("narrow_limit", 10);
    expect_the_same_on_both_devices((Blueprint){CLUSTERS, 200, MIRRORED, .weights = WEIGHTS_WHOLE}, 8);
    library_stop();
}

Test(analyses_opencl, modularity) {
    library_start("opencl");
    Network network = network_new((Blueprint){CLUSTERS, 70, DECLARED_SYMMETRIC, .weights = WEIGHTS_WHOLE});
    Partition p = partition_of(&network, assorted_options(2));
    verify_partition(&p);
    cr_expect(tasks_on("opencl") > 0 && tasks_on("cpu") == 0);
    free(p.labels);
    network_free(&network);
    library_stop();
}

Test(small, communities) {
    library_suit_oclgrind();
    library_start("cpu");
    expect_the_same_on_both_devices((Blueprint){STAR, 150, DIRECTED, .weights = WEIGHTS_WHOLE}, 5);
    library_stop();
}
