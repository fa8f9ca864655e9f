// What the algorithms promise beyond their formulas, and answers worked out from the definitions.
#include "api/both_devices.h"
#include "api/refusal.h"
#include "graph/verify.h"

// The algorithms that give one vector, with their other arguments fixed.
typedef GrB_Info (*VectorAlgorithm)(GrB_Vector *result, GrB_Matrix A);

static GrB_Info scores(GrB_Vector *result, GrB_Matrix A) {
    return gn_pagerank(result, NULL, A, NULL);
}

static GrB_Info labels(GrB_Vector *result, GrB_Matrix A) {
    return gn_label_propagation(result, NULL, A, 1);
}

static GrB_Info centralities(GrB_Vector *result, GrB_Matrix A) {
    return gn_betweenness(result, A, GrB_ALL, 0);
}

static const VectorAlgorithm sourceless[] = {scores, gn_components, gn_clustering_coefficient,
                                             labels, centralities,  gn_kcore};

// A failure must overwrite whatever its output held.
static GrB_Vector output;

static GrB_Vector *stale_output(void) {
    output = integers("_");
    return &output;
}

#define GIVES_NOTHING(code, words, call) (REFUSES(code, words, call), expect_no_output(__LINE__))

static void expect_no_output(int line) {
    cr_expect_null(output, "line %d leaves its output set", line);
}

static void expect_result(VectorAlgorithm algorithm, GrB_Matrix A, const char *text) {
    GrB_Vector result = NULL;
    OK(algorithm(&result, A));
    HOLDS(result, text);
    GrB_free(&result);
}

// 0 and 1 are joined both ways, 0 -> 2, 1 -> 2, 2 -> 3, 3 has a self-loop, and 4 is isolated.
TEST_ON(cpu, graph_edges, a_worked_example) {
    GrB_Matrix A = sparse("_ 1 1 _ _; 1 _ 1 _ _; _ _ _ 1 _; _ _ _ 1 _; _ _ _ _ _"), truss = NULL;
    expect_result(gn_components, A, "0 0 0 0 4");
    expect_result(gn_clustering_coefficient, A, "0.5 0.5 0.3333333333 0 0");
    expect_result(labels, A, "1 0 0 3 4");
    expect_result(centralities, A, "0 0 2 0 0");
    expect_result(gn_kcore, A, "2 2 2 1 0");
    OK(gn_ktruss(&truss, A, 3));
    HOLDS(truss, "_ 1 1 _ _; 1 _ 1 _ _; 1 1 _ _ _; _ _ _ _ _; _ _ _ _ _");
    GrB_free(&truss);
}

TEST_ON_BOTH(graph_edges, the_graph_without_vertices_has_empty_results_and_no_source) {
    GrB_Matrix empty = NULL, truss = NULL;
    OK(GrB_Matrix_new(&empty, GrB_FP32, 0, 0));
    for (size_t k = 0; k < LENGTH_OF(sourceless); k++)
        expect_result(sourceless[k], empty, "");
    uint64_t triangles = 1, rows = 1;
    OK(gn_triangle_count(&triangles, empty));
    OK(gn_ktruss(&truss, empty, 3));
    OK(GrB_Matrix_nrows(&rows, truss));
    cr_expect(triangles == 0 && rows == 0);
    GIVES_NOTHING(GrB_INVALID_INDEX, "source", gn_bfs(stale_output(), NULL, empty, 0));
    GIVES_NOTHING(GrB_INVALID_INDEX, "source", gn_sssp(stale_output(), empty, 0));
    GrB_free(&truss);
    GrB_free(&empty);
}

TEST_ON(cpu, graph_edges, only_shortest_paths_read_the_values) {
    GrB_Type opaque = NULL;
    OK(GrB_Type_new(&opaque, 3));
    Network network = network_new((Blueprint){CLUSTERS, .size = 30, .type = GxB_FC64});
    verify_all_but_sssp(&network);
    GrB_free(&network.matrix);
    OK(GrB_Matrix_new(&network.matrix, opaque, network.size, network.size));
    for (const Link *link = network.links; link < network.links + network.link_count; link++)
        OK(GrB_Matrix_setElement_UDT(network.matrix, (char[3]){0}, link->from, link->to));
    verify_all_but_sssp(&network);
    GIVES_NOTHING(GrB_DOMAIN_MISMATCH, "weights", gn_sssp(stale_output(), network.matrix, 0));
    network_free(&network);
    GrB_free(&opaque);
}

TEST_ON(cpu, graph_edges, single_precision_stops_when_only_rounding_is_left) {
    Network network = network_new((Blueprint){SKEWED, .size = 700});
    gn_pagerank_options options = GN_PAGERANK_DEFAULTS;
    options.type = GrB_FP32;
    options.tolerance = 1e-30;
    GrB_Vector score = NULL;
    uint64_t iterations = 0;
    OK(gn_pagerank(&score, &iterations, network.matrix, &options));
    cr_expect(iterations > 5 && iterations < 200, "%d iterations", (int)iterations);
    GrB_free(&score);
    network_free(&network);
}

static void expect_all_to_refuse(GrB_Matrix A, GrB_Info code, const char *cause) {
    for (size_t k = 0; k < LENGTH_OF(sourceless); k++)
        GIVES_NOTHING(code, cause, sourceless[k](stale_output(), A));
    GIVES_NOTHING(code, cause, gn_bfs(stale_output(), NULL, A, 0));
    GIVES_NOTHING(code, cause, gn_bfs(NULL, stale_output(), A, 0));
    GIVES_NOTHING(code, cause, gn_sssp(stale_output(), A, 0));
    REFUSES(code, cause, gn_triangle_count(&(uint64_t){0}, A));
    GrB_Matrix truss = sparse("1");
    REFUSES(code, cause, gn_ktruss(&truss, A, 3));
    cr_expect_null(truss);
}

TEST_ON(cpu, graph_edges, the_matrix_must_be_there_and_square) {
    expect_all_to_refuse(sparse("1 1 1; 1 1 1"), GrB_DIMENSION_MISMATCH, "2 x 3");
    expect_all_to_refuse(NULL, GrB_NULL_POINTER, "NULL");
}

TEST_ON(cpu, graph_edges, a_value_for_each_of_too_many_vertices_is_refused) {
    GrB_Matrix A = sparse("1 1; 1 1");
    OK(GrB_Matrix_resize(A, (GrB_Index)1 << 40, (GrB_Index)1 << 40));
    for (size_t k = 0; k < LENGTH_OF(sourceless); k++)
        GIVES_NOTHING(GrB_INVALID_VALUE, "vertices", sourceless[k](stale_output(), A));
}

TEST_ON(cpu, graph_edges, a_result_needs_a_place) {
    GrB_Matrix A = sparse("1 1; 1 1");
    for (size_t k = 0; k < LENGTH_OF(sourceless); k++)
        GIVES(GrB_NULL_POINTER, sourceless[k](NULL, A));
    GIVES(GrB_NULL_POINTER, gn_sssp(NULL, A, 0));
    GIVES(GrB_NULL_POINTER, gn_triangle_count(NULL, A));
    GIVES(GrB_NULL_POINTER, gn_ktruss(NULL, A, 3));
}

TEST_ON(cpu, graph_edges, sources_must_be_vertices_and_k_at_least_three) {
    GrB_Matrix A = sparse("1 1; 1 1");
    const GrB_Index strangers[] = {2, (GrB_Index)1 << 32, UINT64_MAX};
    for (size_t k = 0; k < LENGTH_OF(strangers); k++) {
        GIVES_NOTHING(GrB_INVALID_INDEX, "source", gn_bfs(NULL, stale_output(), A, strangers[k]));
        GIVES_NOTHING(GrB_INVALID_INDEX, "source", gn_sssp(stale_output(), A, strangers[k]));
        GIVES_NOTHING(GrB_INVALID_INDEX, "source",
                      gn_betweenness(stale_output(), A, LIST(0, strangers[k]), 2));
    }
    GIVES_NOTHING(GrB_NULL_POINTER, "GrB_ALL", gn_betweenness(stale_output(), A, NULL, 2));
    for (uint64_t k = 0; k < 3; k++) {
        GrB_Matrix truss = A;
        REFUSES(GrB_INVALID_VALUE, "3", gn_ktruss(&truss, A, k));
        cr_expect_null(truss);
    }
}

static GrB_Info rank_with(double damping, double tolerance, GrB_Vector preference) {
    gn_pagerank_options options = GN_PAGERANK_DEFAULTS;
    options.damping = damping;
    options.tolerance = tolerance;
    options.preference = preference;
    return gn_pagerank(stale_output(), NULL, sparse("_ 1 _; _ _ 1; _ _ _"), &options);
}

TEST_ON(cpu, graph_edges, pagerank_options_must_be_in_range) {
    GIVES_NOTHING(GrB_INVALID_VALUE, "damping", rank_with(NAN, 0, NULL));
    GIVES_NOTHING(GrB_INVALID_VALUE, "damping", rank_with(-0.1, 0, NULL));
    GIVES_NOTHING(GrB_INVALID_VALUE, "damping", rank_with(1.1, 0, NULL));
    GIVES_NOTHING(GrB_INVALID_VALUE, "tolerance", rank_with(0.5, NAN, NULL));
    GIVES_NOTHING(GrB_INVALID_VALUE, "tolerance", rank_with(0.5, -1, NULL));
    GIVES_NOTHING(GrB_INVALID_VALUE, "",
                  gn_pagerank(stale_output(), NULL, sparse("1"), &(gn_pagerank_options){0}));
}

TEST_ON(cpu, graph_edges, a_preference_must_be_a_distribution_but_for_its_scale) {
    const char *faulty[] = {"1 -0.5 1", "1 nan 1", "1 inf 1", "0 0 0", "0 _ _", "_ _ _"};
    for (size_t k = 0; k < LENGTH_OF(faulty); k++)
        GIVES_NOTHING(GrB_INVALID_VALUE, "preference",
                      rank_with(0.5, 1e-6, literal_vector(GrB_FP64, faulty[k])));
    GIVES_NOTHING(GrB_DIMENSION_MISMATCH, "preference", rank_with(0.5, 1e-6, integers("1 1")));
    OK(rank_with(0, 1e-6, literal_vector(GrB_FP64, "1e-300 _ 3e-300")));
    HOLDS(output, "0.25 0 0.75");
    GrB_free(&output);
}

static bool stop_at_third_step(uint64_t done, uint64_t total, void *calls) {
    (void)total;
    ++*(int *)calls;
    return done < 2;
}

static GrB_Info triangles_of_vertices(GrB_Vector *result, GrB_Matrix A) {
    return gn_triangles(result, NULL, NULL, A);
}

static GrB_Info levels_from_first(GrB_Vector *result, GrB_Matrix A) {
    return gn_bfs(result, NULL, A, 0);
}

static GrB_Info distances_from_first(GrB_Vector *result, GrB_Matrix A) {
    return gn_sssp(result, A, 0);
}

static bool allow_only_the_start(uint64_t done, uint64_t total, void *calls) {
    (void)done;
    (void)total;
    return ++*(int *)calls == 1;
}

TEST_ON(cpu, graph_contracts, an_analysis_that_is_one_task_can_be_interrupted_inside_it) {
    const VectorAlgorithm algorithms[] = {triangles_of_vertices, gn_clustering_coefficient, gn_kcore,
                                          levels_from_first, distances_from_first};
    GrB_Matrix A = sparse("_ 1 2 _; 1 _ 3 _; 2 3 _ 4; _ _ 4 _"), edges = NULL;
    int calls = 0;
    OK(gn_matrix_declare_symmetric(A));
    gn_watch_analyses(allow_only_the_start, &calls);
    for (size_t k = 0; k < sizeof algorithms / sizeof *algorithms; k++, calls = 0)
        GIVES_NOTHING(GN_INTERRUPTED, "interrupted", algorithms[k](stale_output(), A));
    cr_expect_eq(gn_ktruss(&edges, A, 3), GN_INTERRUPTED);
    calls = 0;
    cr_expect_eq(gn_spanning_forest(&edges, A, false), GN_INTERRUPTED);
    cr_expect_null(edges);
    gn_watch_analyses(NULL, NULL);
}

TEST_ON(cpu, graph_contracts, a_callback_interrupts_until_it_is_removed) {
    GrB_Matrix A = literal_matrix(GrB_FP64, "_ 1 1; _ _ 1; 1 _ _");
    GrB_Vector score = NULL;
    int calls = 0;
    gn_watch_analyses(stop_at_third_step, &calls);
    cr_expect_eq(gn_pagerank(&score, NULL, A, NULL), GN_INTERRUPTED);
    cr_expect_null(score);
    gn_watch_analyses(NULL, NULL);
    cr_expect_eq(gn_pagerank(&score, NULL, A, NULL), GrB_SUCCESS);
    cr_expect_eq(calls, 3);
    GrB_free(&score);
}
