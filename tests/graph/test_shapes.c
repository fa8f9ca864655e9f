// Every algorithm against its plain verifier, on every shape of graph and on both devices.
#include "api/both_devices.h"
#include "api/refusal.h"
#include "graph/plain.h"
#include "graph/verify.h"
#include "support/settings.h"

typedef void (*Check)(const Network *network);

static void check_one(Check check, Blueprint blueprint) {
    Network network = network_new(blueprint);
    check(&network);
    network_free(&network);
}

// Every shape in every direction, with weights of zero. The sizes span several shrunken groups.
static void check_shapes(Check check) {
    static const size_t sizes[SHAPES] = {[SKEWED] = 150, [SCATTERED] = 120, [CLUSTERS] = 70, [STAR] = 140,
                                         [PATH] = 20,    [GRID] = 50,       [CLIQUE] = 35,   [NO_EDGES] = 40};
    for (Shape shape = 0; shape < SHAPES; shape++)
        for (Direction direction = 0; direction < DIRECTIONS; direction++)
            check_one(check, (Blueprint){shape, sizes[shape] * (testing_full_size() ? 8 : 1), direction,
                                         .format = GN_FORMAT_CSR});
    check_one(check, (Blueprint){NO_EDGES, .size = 1});
    check_one(check, (Blueprint){CLIQUE, .size = 1});
}

static void search(const Network *network) {
    verify_bfs(network, 0, LEVELS);
    verify_bfs(network, network->size / 2, LEVELS | PARENTS);
    verify_bfs(network, 0, PARENTS);
    verify_bfs(network, network->size - 1, LEVELS | PARENTS);
}

TEST_ON(cpu, graph, bfs) {
    check_shapes(search);
}

static void rank(const Network *network) {
    verify_pagerank(network, GrB_FP64);
    verify_pagerank(network, GrB_FP32);
}

TEST_ON(cpu, graph, pagerank) {
    check_shapes(rank);
}

// One favourite, then weights with gaps and zeros, some of them on isolated vertices.
static void rank_personally(const Network *network) {
    double *weights = plain_filled(network->size, NAN);
    weights[1] = 5;
    verify_personalised(network, weights, GrB_INT32, GrB_FP64);
    for (size_t v = 0; v < network->size; v++)
        weights[v] = v % 3 == 0 ? NAN : (double)(v % 5) / 4;
    verify_personalised(network, weights, GrB_FP64, GrB_FP64);
    verify_personalised(network, weights, GrB_FP64, GrB_FP32);
    free(weights);
}

TEST_ON(cpu, graph, personalised_pagerank) {
    check_one(rank_personally, (Blueprint){SKEWED, .size = 100});
    check_one(rank_personally, (Blueprint){SCATTERED, .size = 50, .direction = DECLARED_SYMMETRIC});
    check_one(rank_personally, (Blueprint){NO_EDGES, .size = 5});
}

TEST_ON(cpu, graph, components) {
    check_shapes(verify_components);
}

TEST_ON(cpu, graph, triangle_count) {
    check_shapes(verify_triangles);
}

TEST_ON(cpu, graph, clustering) {
    check_shapes(verify_clustering);
}

static void propagate(const Network *network) {
    verify_labels(network, 0);
    verify_labels(network, 1);
    verify_labels(network, 7);
}

TEST_ON(cpu, graph, label_propagation) {
    check_shapes(propagate);
}

static void measure_from_batches(const Network *network) {
    size_t n = network->size;
    verify_betweenness(network, NULL, 0);
    verify_betweenness(network, LIST(n / 3), 1);
    verify_betweenness(network, LIST(n / 2, 0, n - 1, n / 2, 0, 0), 6);
}

static void measure_from_all(const Network *network) {
    verify_betweenness(network, GrB_ALL, 0);
}

TEST_ON(cpu, graph, betweenness) {
    check_shapes(measure_from_batches);
    if (rig_is_on_opencl())
        check_one(measure_from_all, (Blueprint){SKEWED, .size = 70});
    else
        check_shapes(measure_from_all);
}

TEST_ON(cpu, graph, kcore) {
    check_shapes(verify_kcore);
}

// A clique is a truss for k up to its size.
static void find_trusses(const Network *network) {
    verify_ktruss(network, 3);
    verify_ktruss(network, 5);
    if (network->blueprint.shape != CLIQUE || network->size < 3)
        return;
    verify_ktruss(network, network->size);
    verify_ktruss(network, network->size + 1);
    verify_ktruss(network, ((uint64_t)1 << 32) + 3);
    verify_ktruss(network, UINT64_MAX);
}

TEST_ON(cpu, graph, ktruss) {
    check_shapes(find_trusses);
}

TEST_ON(cpu, graph, dense_and_packed_matrices) {
    for (Direction direction = 0; direction < DIRECTIONS; direction++)
        check_one(verify_all,
                  (Blueprint){CLUSTERS, 40, direction, WEIGHTS_WHOLE, .format = GN_FORMAT_DENSE_BY_ROW});
    check_one(verify_all, (Blueprint){CLIQUE, 9, MIRRORED, WEIGHTS_WHOLE, .format = GN_FORMAT_DENSE_BY_ROW});
    if (rig_is_on_opencl())
        return;
    check_one(verify_all,
              (Blueprint){SKEWED, 40, DIRECTED, WEIGHTS_WHOLE, .format = GN_FORMAT_DENSE_BY_COLUMN});
    check_one(verify_all, (Blueprint){CLIQUE, 9, DIRECTED, WEIGHTS_WHOLE, .format = GN_FORMAT_PACKED_LOWER});
    check_one(verify_all,
              (Blueprint){SKEWED, 40, DIRECTED, WEIGHTS_ISO, GrB_BOOL, .format = GN_FORMAT_DENSE_BY_ROW});
}

static void go_far(const Network *network) {
    verify_bfs(network, 0, LEVELS | PARENTS);
    verify_sssp(network, 0);
    verify_components(network);
}

TEST_ON(cpu, graph, thousands_of_levels) {
    check_one(rig_is_on_opencl() ? go_far : verify_all,
              (Blueprint){PATH, 2500, DIRECTED, .weights = WEIGHTS_WHOLE});
    check_one(go_far, (Blueprint){PATH, 2500, DECLARED_SYMMETRIC, .weights = WEIGHTS_WHOLE});
    check_one(go_far, (Blueprint){GRID, 2500, DECLARED_SYMMETRIC, .weights = WEIGHTS_WHOLE});
}

// Hubs with more neighbours than any shrunken table or group holds.
TEST_ON(cpu, graph, long_rows) {
    check_one(verify_all, (Blueprint){SKEWED, 1200, DECLARED_SYMMETRIC, .weights = WEIGHTS_WHOLE});
    check_one(verify_triangles, (Blueprint){CLIQUE, .size = 150});
}

static void use_few_vertices(const Network *network) {
    verify_bfs(network, 1, LEVELS | PARENTS);
    verify_bfs(network, network->size - 1, LEVELS);
    verify_sssp(network, 1);
    verify_triangles(network);
    verify_ktruss(network, 4);
}

TEST_ON(cpu, graph, a_matrix_of_side_two_to_the_fortieth) {
    for (Direction direction = 0; direction < DIRECTIONS; direction++)
        check_one(use_few_vertices, (Blueprint){CLUSTERS, 30, direction, WEIGHTS_WHOLE, .is_huge = true});
    check_one(use_few_vertices, (Blueprint){CLUSTERS, 30, DIRECTED, WEIGHTS_SIGNED, .is_huge = true});
}

// The edits also end the promise of symmetry, and are still pending when the next algorithm starts.
TEST_ON(cpu, graph, nothing_that_was_derived_outlives_an_edit) {
    Network before = network_new((Blueprint){CLUSTERS, 40, DECLARED_SYMMETRIC, .weights = WEIGHTS_WHOLE});
    verify_all(&before);
    for (size_t k = 0; k < before.link_count; k += 3) {
        Link *link = &before.links[k];
        OK(GrB_Matrix_removeElement(before.matrix, link->from, link->to));
        *link = (Link){link->from, before.size - 1, -7};
        OK(GrB_Matrix_setElement(before.matrix, link->weight, link->from, link->to));
    }
    Network after = network_of((Blueprint){.size = before.size}, before.links, before.link_count);
    GrB_free(&after.matrix);
    after.matrix = before.matrix;
    before.matrix = NULL;
    verify_all(&after);
    network_free(&before);
    network_free(&after);
}

TEST_ON(cpu, graph, indices_of_64_bits) {
    set_tuning("narrow_limit", 8);
    for (Direction direction = 0; direction < DIRECTIONS; direction++)
        check_one(verify_all, (Blueprint){SKEWED, 80, direction, .weights = WEIGHTS_WHOLE});
}

// In layers of two, each joined fully to the next, the paths double at every level. Beside the layers runs a
// single path, so the least and the greatest counts share a level.
static Network doubling_paths(size_t layers) {
    enum { WIDTH = 3 };
    size_t size = 1 + WIDTH * layers, count = 0;
    Link *links = zeroed(size, 2 * sizeof(Link));
    for (size_t v = 1; v < size; v++) {
        size_t layer_before = v - (v - 1) % WIDTH - WIDTH;
        links[count++] = (Link){v <= WIDTH ? 0 : v % WIDTH == 0 ? v - WIDTH : layer_before, v, 0};
        if (v > WIDTH && v % WIDTH != 0)
            links[count++] = (Link){layer_before + 1, v, 0};
    }
    Network network = network_of((Blueprint){.size = size}, links, count);
    free(links);
    return network;
}

TEST_ON(cpu, graph, more_shortest_paths_than_a_double_holds) {
    Network many = doubling_paths(2100);
    verify_betweenness(&many, LIST(0, many.size / 2), 2);
    network_free(&many);
}

// In one process, since loading the kernels takes longer than running them. Compiling them can outlast
// the time limit of the rig's tests.
Test(graph, the_same_on_opencl) {
    rig_start("opencl");
    bfs();
    pagerank();
    personalised_pagerank();
    components();
    triangle_count();
    clustering();
    label_propagation();
    betweenness();
    kcore();
    ktruss();
    dense_and_packed_matrices();
    thousands_of_levels();
    more_shortest_paths_than_a_double_holds();
    long_rows();
    a_matrix_of_side_two_to_the_fortieth();
    nothing_that_was_derived_outlives_an_edit();
    cr_expect_gt(tasks_on("opencl"), 0);
    rig_stop();
}
