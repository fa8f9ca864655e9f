// Random walks and samples must follow edges, with the right chances, and alike on every device.
#include "graph/network.h"

typedef struct {
    GrB_Index count, *rows, *columns;
    int64_t *values;
} Listed;

// Frees the matrix.
static Listed take_entries(GrB_Matrix M) {
    Listed listed = {0};
    OK(GrB_Matrix_nvals(&listed.count, M));
    listed.rows = zeroed(3 * listed.count, sizeof(GrB_Index));
    listed.columns = listed.rows + listed.count;
    listed.values = (int64_t *)listed.columns + listed.count;
    OK(GrB_Matrix_extractTuples(listed.rows, listed.columns, listed.values, &listed.count, M));
    GrB_free(&M);
    return listed;
}

static Listed walks_of(const Network *network, const GrB_Index *starts, size_t count,
                       gn_walk_options options) {
    GrB_Matrix walks = NULL;
    OK(gn_random_walks(&walks, network->matrix, starts, count, &options));
    return take_entries(walks);
}

static Listed sample_of(const Network *network, const GrB_Index *starts, size_t count,
                        const uint64_t fanouts[3], uint64_t seed) {
    GrB_Matrix sample = NULL;
    OK(gn_sample_neighbours(&sample, network->matrix, starts, count, fanouts, 3, seed));
    return take_entries(sample);
}

#define WALKING(...) ((gn_walk_options){.struct_size = sizeof(gn_walk_options), __VA_ARGS__})

static const Blueprint assorted[] = {
    {SKEWED, 120, DIRECTED, WEIGHTS_BITS, .format = GN_FORMAT_CSR},
    {SKEWED, 120, DECLARED_SYMMETRIC, WEIGHTS_SPREAD, .format = GN_FORMAT_CSR},
    {STAR, 120, DIRECTED, WEIGHTS_WHOLE, .format = GN_FORMAT_CSR},
    {CLIQUE, 12, DIRECTED, WEIGHTS_ISO, .format = GN_FORMAT_DENSE_BY_COLUMN},
    {GRID, 30, MIRRORED, WEIGHTS_ZERO, .format = GN_FORMAT_CSR},
    {NO_EDGES, 12, DIRECTED, WEIGHTS_WHOLE, .format = GN_FORMAT_CSR}};

// The kinds are uniform, weighted, node2vec's, and node2vec's with weights and with biases that defeat
// rejection.
enum { KINDS = 4 };

static gn_walk_options walks_of_kind(size_t kind) {
    return WALKING(.steps = 6, .walks_per_start = 2, .seed = 7, .weighted = kind % 2,
                   .p = (double[]){1, 1, 4, 1e-6}[kind], .q = (double[]){1, 1, 0.25, 1e6}[kind]);
}

// ---- Walks

static bool can_leave(const Network *network, size_t vertex, bool weighted) {
    FOR_EACH_LINK (link, network, vertex)
        if (!weighted || link->weight > 0)
            return true;
    return false;
}

static void verify_walks(const Network *network, gn_walk_options options) {
    Listed visits = walks_of(network, GrB_ALL, 0, options);
    size_t walks = 0, wrong = 0;
    for (size_t k = 0; k < visits.count; k++) {
        size_t vertex = (size_t)visits.values[k], step = visits.columns[k];
        if (step == 0) {
            wrong += visits.rows[k] != walks || vertex != walks % network->size;
            walks++;
        } else {
            const Link *link = network_find(network, (size_t)visits.values[k - 1], vertex);
            wrong += visits.columns[k - 1] != step - 1 || !link || (options.weighted && link->weight == 0);
        }
        bool is_last = k + 1 == visits.count || visits.columns[k + 1] == 0;
        wrong += is_last && step < options.steps && can_leave(network, vertex, options.weighted);
    }
    cr_expect(wrong == 0 && walks == 2 * network->size, "%zu visits are wrong on %s", wrong, network->name);
    free(visits.rows);
}

Test(sampling, walks_follow_edges_to_their_end) {
    library_start("cpu");
    for (size_t b = 0; b < LENGTH_OF(assorted); b++) {
        Network network = network_new(assorted[b]);
        for (size_t kind = 0; kind < KINDS; kind++)
            verify_walks(&network, walks_of_kind(kind));
        network_free(&network);
    }
    library_stop();
}

// The count may be off by five standard deviations.
static void expect_share(size_t count, size_t trials, double chance) {
    double mean = chance * (double)trials;
    cr_expect_leq(fabs((double)count - mean), 5 * sqrt(mean * (1 - chance)), "%zu of %zu, with the chance %g",
                  count, trials, chance);
}

// From 0 a walk goes to 1, or else ends at 2. From 1 it may go back, to 2, which is near 0, or to 3 or 4.
Test(sampling, steps_have_their_chances) {
    enum { WALKS = 8000 };
    static const Link links[] = {{0, 1, 3}, {0, 2, 1}, {1, 0, 1}, {1, 2, 2}, {1, 3, 3}, {1, 4, 6}};
    static const double biases[][2] = {{1, 1}, {0.25, 2}, {3, 0.5}, {1, 20}, {0.02, 1}};
    library_start("cpu");
    Network network = network_of((Blueprint){.size = 5}, links, LENGTH_OF(links));
    for (size_t trial = 0; trial < 2 * LENGTH_OF(biases); trial++) {
        double p = biases[trial / 2][0], q = biases[trial / 2][1], weighted = (double)(trial % 2);
        Listed visits = walks_of(&network, (GrB_Index[]){0}, 1,
                                 WALKING(.steps = 2, .walks_per_start = WALKS, .seed = trial,
                                         .weighted = trial % 2, .p = p, .q = q));
        size_t counts[3][5] = {{0}};
        for (size_t k = 0; k < visits.count; k++)
            counts[visits.columns[k]][visits.values[k]]++;
        double shares[] = {1 / p, 0, pow(2, weighted), pow(3, weighted) / q, pow(6, weighted) / q};
        expect_share(counts[1][1], WALKS, trial % 2 ? 0.75 : 0.5);
        for (size_t v = 0; v < 5; v++)
            expect_share(counts[2][v], counts[1][1],
                         shares[v] / (shares[0] + shares[2] + shares[3] + shares[4]));
        free(visits.rows);
    }
    network_free(&network);
    library_stop();
}

Test(sampling, refusals) {
    library_start("cpu");
    Network network = network_of((Blueprint){.size = 3}, (Link[]){{0, 1, 1}, {2, 1, -1}}, 2);
    GrB_Matrix result = NULL, A = network.matrix;
    GIVES(GrB_INVALID_VALUE,
          gn_random_walks(&result, A, GrB_ALL, 0, &WALKING(.weighted = true, .p = 1, .q = 1)));
    cr_expect(gn_last_refused_edge() && gn_last_refused_edge()->source == 2);
    GIVES(GrB_INVALID_VALUE, gn_random_walks(&result, A, GrB_ALL, 0, &WALKING(.p = 0, .q = 1)));
    GIVES(GrB_INVALID_VALUE, gn_random_walks(&result, A, GrB_ALL, 0, &WALKING(.p = 1, .q = NAN)));
    GIVES(GrB_INVALID_VALUE,
          gn_random_walks(&result, A, GrB_ALL, 0, &WALKING(.steps = UINT64_MAX, .p = 1, .q = 1)));
    GIVES(GrB_INVALID_INDEX, gn_random_walks(&result, A, (GrB_Index[]){3}, 1, NULL));
    GIVES(GrB_NULL_POINTER, gn_sample_neighbours(&result, A, GrB_ALL, 0, NULL, 1, 1));
    cr_expect_null(result);
    network_free(&network);
    library_stop();
}

// ---- Samples

static const GrB_Index starts[] = {11, 0, 5, 0};
static const uint64_t fanouts[] = {4, 2, UINT64_MAX};

static void verify_sample(const Network *network) {
    Listed edges = sample_of(network, starts, LENGTH_OF(starts), fanouts, 3);
    size_t *hop_of = zeroed(network->size, sizeof(size_t)), *drawn = zeroed(network->size, sizeof(size_t)),
           wrong = 0;
    for (size_t k = 0; k < LENGTH_OF(starts); k++)
        hop_of[starts[k]] = 1;
    for (int64_t hop = 1; hop < 3; hop++)
        for (size_t k = 0; k < edges.count; k++)
            if (edges.values[k] == hop && hop_of[edges.columns[k]] == 0)
                hop_of[edges.columns[k]] = (size_t)hop + 1;
    for (size_t k = 0; k < edges.count; k++) {
        drawn[edges.rows[k]]++;
        wrong += !network_find(network, edges.rows[k], edges.columns[k]) ||
                 (size_t)edges.values[k] != hop_of[edges.rows[k]];
    }
    for (size_t v = 0; v < network->size; v++) {
        size_t most = hop_of[v] ? fanouts[hop_of[v] - 1] : 0, degree = network_degree(network, v);
        wrong += drawn[v] != (degree < most ? degree : most);
    }
    cr_expect_eq(wrong, 0, "%zu edges or vertices are wrong on %s", wrong, network->name);
    free(drawn);
    free(hop_of);
    free(edges.rows);
}

Test(sampling, each_vertex_draws_its_fanout_once) {
    library_start("cpu");
    for (size_t b = 0; b < LENGTH_OF(assorted); b++) {
        Network network = network_new(assorted[b]);
        verify_sample(&network);
        network_free(&network);
    }
    library_stop();
}

// Three of ten neighbours are drawn by insertion, and seven by selection.
Test(sampling, neighbours_have_equal_chances) {
    enum { DEGREE = 10, SIZE = 2000 };
    library_start("cpu");
    Link *links = zeroed((size_t)SIZE * DEGREE, sizeof *links);
    for (size_t k = 0; k < (size_t)SIZE * DEGREE; k++)
        links[k] = (Link){k / DEGREE, k % DEGREE, 1};
    Network network = network_of((Blueprint){.size = SIZE}, links, (size_t)SIZE * DEGREE);
    for (uint64_t fanout = 3; fanout <= 7; fanout += 4) {
        Listed edges = sample_of(&network, GrB_ALL, 0, (uint64_t[]){fanout, 0, 0}, 1);
        size_t counts[DEGREE] = {0};
        for (size_t k = 0; k < edges.count; k++)
            counts[edges.columns[k]]++;
        for (size_t v = 0; v < DEGREE; v++)
            expect_share(counts[v], SIZE, (double)fanout / DEGREE);
        free(edges.rows);
    }
    network_free(&network);
    free(links);
    library_stop();
}

// ---- The same choices everywhere

static Listed choices_of_kind(const Network *network, size_t kind) {
    return kind == KINDS
               ? sample_of(network, starts, LENGTH_OF(starts), fanouts, 3)
               : walks_of(network, kind == 1 ? starts : GrB_ALL, LENGTH_OF(starts), walks_of_kind(kind));
}

static void compare_with_one_thread(void (*change_setting)(void)) {
    for (size_t b = 0; b < LENGTH_OF(assorted); b++) {
        Network network = network_new(assorted[b]);
        for (size_t kind = 0; kind <= KINDS; kind++) {
            OK(gn_implementation_pin(NULL));
            OK(GxB_Global_Option_set(GxB_NTHREADS, 1));
            Listed expected = choices_of_kind(&network, kind);
            change_setting();
            Listed actual = choices_of_kind(&network, kind);
            cr_expect(actual.count == expected.count &&
                          memcmp(actual.rows, expected.rows, 3 * actual.count * sizeof(GrB_Index)) == 0,
                      "choices of kind %zu differ on %s", kind, network.name);
            free(actual.rows);
            free(expected.rows);
        }
        network_free(&network);
    }
}

static void use_three_threads(void) {
    OK(GxB_Global_Option_set(GxB_NTHREADS, 3));
}

Test(sampling, threads_change_nothing) {
    library_start("cpu");
    compare_with_one_thread(use_three_threads);
    library_stop();
}

static void pin_to_opencl(void) {
    OK(gn_implementation_pin("walk_opencl"));
    OK(gn_implementation_pin("sample_opencl"));
}

Test(analyses_opencl, sampling) {
    library_start("cpu");
    compare_with_one_thread(pin_to_opencl);
    cr_expect(tasks_of("walk_opencl") > 0 && tasks_of("walk_opencl") == tasks_of("walk_cpu"));
    cr_expect(tasks_of("sample_opencl") > 0 && tasks_of("sample_opencl") == tasks_of("sample_cpu"));
    library_stop();
}
