// PageRank with every kind of weight.
#include <float.h>

#include "api/both_devices.h"
#include "api/refusal.h"
#include "graph/verify.h"

static void check_in_both_precisions(Network network) {
    verify_weighted_pagerank(&network, GrB_FP64);
    verify_weighted_pagerank(&network, GrB_FP32);
    network_free(&network);
}

static void check_weights(GrB_Type type, Weights weights) {
    const Blueprint blueprints[] = {{SKEWED, .size = 150},
                                    {SKEWED, 100, .direction = DECLARED_SYMMETRIC},
                                    {STAR, .size = 80},
                                    {CLIQUE, 20, .format = GN_FORMAT_PACKED_LOWER},
                                    {SKEWED, 40, .format = GN_FORMAT_DENSE_BY_COLUMN},
                                    {NO_EDGES, .size = 3}};
    for (size_t k = 0; k < (rig_is_on_opencl() ? 2 : LENGTH_OF(blueprints)); k++) {
        Blueprint blueprint = blueprints[k];
        blueprint.type = type;
        blueprint.weights = weights;
        check_in_both_precisions(network_new(blueprint));
    }
}

TEST_ON(cpu, graph_weighted_pagerank, common_types) {
    for (Weights weights = WEIGHTS_ZERO; weights <= WEIGHTS_SPREAD; weights++) {
        check_weights(GrB_FP32, weights);
        check_weights(GrB_FP64, weights);
    }
    check_weights(GrB_INT64, WEIGHTS_WHOLE);
    check_weights(GrB_BOOL, WEIGHTS_BITS);
}

TEST_ON(cpu, graph_weighted_pagerank, other_types) {
    const GrB_Type types[] = {GrB_UINT8, GrB_UINT16, GrB_UINT32, GrB_UINT64, GrB_INT16, GrB_INT32, gn_FP16};
    for (size_t k = 0; k < LENGTH_OF(types); k++)
        check_weights(types[k], WEIGHTS_WHOLE);
    check_weights(GrB_INT8, WEIGHTS_BITS);
}

// Vertex 0 has large weights, vertex 1 small ones, vertex 2 both, and vertex 3 only zeros.
static void check_scales(GrB_Type type, double small, double large) {
    const Link links[] = {{0, 1, large}, {0, 2, large}, {0, 3, large / 4}, {1, 0, small}, {1, 2, 2 * small},
                          {1, 3, 0},     {2, 0, small}, {2, 4, large},     {3, 0, 0},     {4, 1, 1}};
    check_in_both_precisions(network_of((Blueprint){.size = 6, .type = type}, links, LENGTH_OF(links)));
}

TEST_ON(cpu, graph_weighted_pagerank, weights_of_extreme_size) {
    check_scales(GrB_FP64, 1, DBL_MAX);
    check_scales(GrB_FP64, 1e-320, 4);
    check_scales(GrB_FP64, DBL_TRUE_MIN, 1e308);
    check_scales(GrB_FP64, 1e-60, 4);
    check_scales(GrB_FP64, 1, 1e60);
    check_scales(GrB_FP32, FLT_MIN, FLT_MAX);
    check_scales(GrB_INT64, 1, 0x1p63 - 1024);
    if (!rig_is_on_opencl()) { // A device may flush subnormal floats to 0.
        check_scales(GrB_FP32, FLT_TRUE_MIN, 4);
        check_scales(GrB_UINT64, 1, 0x1p64 - 2048);
    }
}

static GrB_Info rank_by_weight(GrB_Vector *score, GrB_Matrix A) {
    gn_pagerank_options options = GN_PAGERANK_DEFAULTS;
    options.weighted = true;
    options.tolerance = 1e-14;
    return gn_pagerank(score, NULL, A, &options);
}

// These are the scores of networkx.pagerank.
TEST_ON(cpu, graph_weighted_pagerank, scores_agree_with_networkx) {
    GrB_Vector score = NULL;
    OK(rank_by_weight(&score, literal_matrix(GrB_FP64, "_ 3 1 _; _ 0.5 2 7; 4 _ _ 0; 0 _ _ _")));
    HOLDS(score, "0.262672586 0.2735399957 0.1986160934 0.2651713249");
    GrB_free(&score);
}

static void expect_no_scores(GrB_Matrix A, GrB_Info code, const char *cause) {
    GrB_Vector score = NULL;
    REFUSES(code, cause, rank_by_weight(&score, A));
    cr_expect_null(score);
    OK(gn_pagerank(&score, NULL, A, NULL));
    GrB_free(&score);
}

TEST_ON(cpu, graph_weighted_pagerank, weights_that_give_no_shares_are_refused) {
    expect_no_scores(literal_matrix(GrB_FP64, "_ 1; -1e-320 _"), GrB_INVALID_VALUE, "negative");
    expect_no_scores(literal_matrix(GrB_INT64, "_ -1; -1 _"), GrB_INVALID_VALUE, "negative");
    expect_no_scores(literal_matrix(GrB_FP32, "_ inf; -inf _"), GrB_INVALID_VALUE, "negative");
    expect_no_scores(literal_matrix(GrB_FP32, "_ inf; inf _"), GrB_INVALID_VALUE,
                     "from 0 to 1 has the weight inf");
    expect_no_scores(literal_matrix(GrB_FP32, "_ 1; nan _"), GrB_INVALID_VALUE, "NaN");
    expect_no_scores(literal_matrix(GrB_FP64, "nan"), GrB_INVALID_VALUE, "NaN");
}

TEST_ON(cpu, graph_weighted_pagerank, types_that_are_not_real_are_refused) {
    expect_no_scores(literal_matrix(GxB_FC64, "_ 1; 1 _"), GrB_DOMAIN_MISMATCH, "complex");
    GrB_Type type = NULL;
    GrB_Matrix A = NULL;
    OK(GrB_Type_new(&type, 3));
    OK(GrB_Matrix_new(&A, type, 2, 2));
    expect_no_scores(A, GrB_DOMAIN_MISMATCH, "user-defined");
    GrB_free(&A);
    GrB_free(&type);
}

// In one process, since loading the kernels takes longer than running them.
Test(graph_weighted_pagerank, the_same_on_opencl) {
    rig_start("opencl");
    common_types();
    weights_of_extreme_size();
    scores_agree_with_networkx();
    weights_that_give_no_shares_are_refused();
    cr_expect_gt(tasks_on("opencl"), 0);
    rig_stop();
}
