// Strong components, spanning forests, degrees, triangles and peeling, against their definitions.
#include "api/both_devices.h"
#include "graph/plain.h"
#include "graph/verify.h"
#include "support/settings.h"

static void expect_vector(const Network *network, const char *what, GrB_Vector vector, double *expected) {
    GrB_Index count = network->size;
    double *actual = plain_filled(count, NAN);
    OK(GrB_Vector_extractTuples(NULL, actual, &count, vector));
    size_t wrong = 0;
    for (size_t v = 0; v < network->size; v++)
        wrong += actual[v] != expected[v];
    cr_expect_eq(wrong, 0, "%zu of the %s are wrong on %s", wrong, what, network->name);
    free(actual);
    free(expected);
    GrB_free(&vector);
}

static void verify_strong_components(const Network *network) {
    Network reversed = network_reversed(network);
    double *expected = plain_filled(network->size, NAN);
    for (size_t least = 0; least < network->size; least++) {
        if (!isnan(expected[least]))
            continue;
        double *after = plain_levels(network, least), *before = plain_levels(&reversed, least);
        for (size_t v = least; v < network->size; v++)
            expected[v] = isnan(after[v] + before[v]) ? expected[v] : (double)least;
        free(after);
        free(before);
    }
    network_free(&reversed);
    GrB_Vector component = NULL;
    OK(gn_strong_components(&component, network->matrix));
    expect_vector(network, "strong components", component, expected);
}

// Returns the best link between two trees, the first of those that tie, or NULL.
static const Link *best_link(const Network *network, const size_t *tree, bool is_greatest) {
    const Link *best = NULL;
    for (const Link *link = network->links; link < network->links + network->link_count; link++)
        if (tree[link->from] != tree[link->to] &&
            (!best || (is_greatest ? link->weight > best->weight : link->weight < best->weight)))
            best = link;
    return best;
}

static bool has_link(const Network *network, GrB_Matrix forest, size_t from, size_t to, double weight) {
    double found = NAN;
    GrB_Matrix_extractElement(&found, forest, from * network->spacing, to * network->spacing);
    return found == weight;
}

static void verify_forest(const Network *network, bool is_greatest) {
    GrB_Matrix forest = NULL;
    GrB_Index entries = 0, expected = 0, found = 0;
    OK(gn_spanning_forest(&forest, network->matrix, is_greatest));
    OK(GrB_Matrix_nvals(&entries, forest));
    size_t *tree = zeroed(network->size, sizeof(size_t));
    for (size_t v = 0; v < network->size; v++)
        tree[v] = v;
    for (const Link *link; (link = best_link(network, tree, is_greatest)); expected += 2) {
        found += has_link(network, forest, link->from, link->to, link->weight);
        found += has_link(network, forest, link->to, link->from, link->weight);
        for (size_t v = 0, joined = tree[link->from]; v < network->size; v++)
            tree[v] = tree[v] == joined ? tree[link->to] : tree[v];
    }
    cr_expect(entries == expected && found == expected, "the forest is wrong on %s", network->name);
    free(tree);
    GrB_free(&forest);
}

static void verify_degrees(const Network *network, bool is_weighted) {
    size_t size = network->size;
    double *total = plain_filled(size, 0), *in = plain_filled(size, 0), *out = plain_filled(size, 0);
    for (const Link *link = network->links; link < network->links + network->link_count; link++) {
        double amount = is_weighted ? link->weight : 1;
        out[link->from] += amount;
        in[link->to] += amount;
        if (network->blueprint.direction != DECLARED_SYMMETRIC || link->from <= link->to) {
            total[link->from] += amount;
            total[link->to] += amount;
        }
    }
    GrB_Vector results[3] = {0};
    OK(gn_degrees(&results[0], NULL, NULL, network->matrix, is_weighted));
    OK(gn_degrees(NULL, &results[1], &results[2], network->matrix, is_weighted));
    expect_vector(network, "degrees", results[0], total);
    expect_vector(network, "in-degrees", results[1], in);
    expect_vector(network, "out-degrees", results[2], out);
}

static void verify_triangles_at_vertices(const Network *network) {
    Network simple = network_simple(network);
    double *expected = plain_filled(network->size, 0), closed = 0, paths = 0, transitivity = NAN;
    for (size_t v = 0; v < network->size; v++) {
        FOR_EACH_LINK (first, &simple, v)
            for (const Link *second = simple.links + simple.starts[v]; second < first; second++) {
                expected[v] += network_find(&simple, first->to, second->to) != NULL;
                paths++;
            }
        closed += expected[v];
    }
    network_free(&simple);
    GrB_Vector triangles = NULL;
    uint64_t count = 0;
    OK(gn_triangles(&triangles, &count, &transitivity, network->matrix));
    expect_vector(network, "triangles", triangles, expected);
    cr_expect_eq(3 * (double)count, closed);
    cr_expect_float_eq(transitivity, closed / fmax(paths, 1), 1e-14);
}

static void verify_structure(Blueprint blueprint) {
    Network network = network_new(blueprint);
    verify_strong_components(&network);
    verify_forest(&network, false);
    verify_forest(&network, true);
    verify_degrees(&network, false);
    verify_degrees(&network, true);
    verify_triangles_at_vertices(&network);
    verify_kcore(&network);
    verify_ktruss(&network, 5);
    network_free(&network);
}

// Its ends have edges in one triangle, and each ring that goes bares the next. A clique hangs from its
// middle.
static void peel_a_tube(size_t ring, size_t length, bool is_huge) {
    enum { CLIQUE_SIZE = 5 };
    size_t count = 0;
    Link *links = zeroed(length, 4 * sizeof(Link));
    for (size_t v = 0; v + ring < length; v++) {
        size_t beside = v - v % ring + (v + 1) % ring;
        links[count++] = (Link){v, beside, 1};
        links[count++] = (Link){v, v + ring, 1};
        links[count++] = (Link){v, beside + ring, 1};
    }
    for (size_t v = length; v < length + CLIQUE_SIZE; v++)
        for (size_t u = length - 1; u < v; u++)
            links[count++] = (Link){u < length ? length / 2 : u, v, 1};
    Blueprint blueprint = {.size = length + CLIQUE_SIZE, .direction = DECLARED_SYMMETRIC, .is_huge = is_huge};
    Network network = network_of(blueprint, links, count);
    verify_ktruss(&network, 4);
    verify_forest(&network, false);
    network_free(&network);
    free(links);
}

static void verify_shapes(void) {
    static const size_t sizes[SHAPES] = {[SKEWED] = 200, [SCATTERED] = 120, [CLUSTERS] = 150, [STAR] = 140,
                                         [PATH] = 20,    [GRID] = 50,       [CLIQUE] = 40,    [NO_EDGES] = 9};
    for (Shape shape = 0; shape < SHAPES; shape++) {
        verify_structure((Blueprint){shape, sizes[shape], DIRECTED, WEIGHTS_SIGNED, .format = GN_FORMAT_CSR});
        verify_structure(
            (Blueprint){shape, sizes[shape], DECLARED_SYMMETRIC, WEIGHTS_BITS, .format = GN_FORMAT_CSR});
    }
    verify_structure((Blueprint){SKEWED, 100, MIRRORED, WEIGHTS_ISO, .format = GN_FORMAT_CSR});
    peel_a_tube(6, 300, false);
}

// Rings of three lead one to the next. With shortcuts the graph has enough edges to be taken for shallow.
static void follow_a_chain(size_t shortcuts) {
    enum { SIZE = 600 };
    Link *links = zeroed(SIZE, (2 + shortcuts) * sizeof(Link));
    size_t count = 0;
    for (size_t v = 0; v < SIZE; v++) {
        for (size_t step = 1; step <= 1 + shortcuts && v + step < SIZE; step++)
            links[count++] = (Link){v, v + step, 1};
        if (v % 3 == 2)
            links[count++] = (Link){v, v - 2, 1};
    }
    Network network = network_of((Blueprint){.size = SIZE}, links, count);
    verify_strong_components(&network);
    network_free(&network);
    free(links);
}

TEST_ON(cpu, structure, every_shape) {
    verify_shapes();
    // Fewer threads leave the peeling of vertices to one of them.
    OK(GxB_set(GxB_NTHREADS, 4));
    verify_structure((Blueprint){SKEWED, 200, DIRECTED, .weights = WEIGHTS_WHOLE});
    peel_a_tube(4, 24, true);
    follow_a_chain(0);
    follow_a_chain(4);
    verify_structure((Blueprint){CLIQUE, .size = 1});
    verify_structure(
        (Blueprint){CLIQUE, 12, MIRRORED, WEIGHTS_WHOLE, GrB_UINT8, .format = GN_FORMAT_DENSE_BY_COLUMN});
    verify_structure((Blueprint){SKEWED, 80, DIRECTED, WEIGHTS_SIGNED, .type = GrB_INT64});
    verify_structure((Blueprint){SKEWED, 80, DIRECTED, WEIGHTS_SIGNED, .type = GrB_FP64});
}

TEST_ON(cpu, structure, a_weight_that_is_no_number_is_refused) {
    GrB_Matrix A = literal_matrix(GrB_FP32, "_ inf; nan _"), forest = A;
    GrB_Vector strength = NULL;
    cr_expect_eq(gn_spanning_forest(&forest, A, false), GrB_INVALID_VALUE);
    MESSAGE_HAS("from 1 to 0", "NaN");
    cr_expect_eq(gn_degrees(NULL, NULL, &strength, A, true), GrB_INVALID_VALUE);
    MESSAGE_HAS("from 0 to 1", "finite");
    cr_expect(!forest && !strength);
    cr_expect_eq(gn_spanning_forest(NULL, A, false), GrB_NULL_POINTER);
}

// Only the host's search may run on the CPU, and it takes few of the graphs.
Test(analyses_opencl, structure) {
    library_start("opencl");
    verify_shapes();
    cr_expect_eq(tasks_on("cpu"), tasks_of("strong_cpu"));
    cr_expect_lt(tasks_of("strong_cpu"), tasks_of("strong_opencl") / 2);
    cr_expect(tasks_of("spanning_opencl") > 0 && tasks_of("peel_opencl") > 0);
    uint64_t before = tasks_of("strong_cpu");
    follow_a_chain(0);
    cr_expect_eq(tasks_of("strong_cpu"), before + 1);
    library_stop();
}

Test(small, structure_on_opencl) {
    library_suit_oclgrind();
    library_start("opencl");
    Network network =
        network_new((Blueprint){CLUSTERS, 20, DIRECTED, WEIGHTS_WHOLE, .format = GN_FORMAT_CSR});
    verify_strong_components(&network);
    network_free(&network);
    peel_a_tube(4, 40, false);
    cr_expect_eq(tasks_of("peel_opencl"), 1);
    cr_expect_eq(tasks_on("cpu"), 0);
    library_stop();
}
