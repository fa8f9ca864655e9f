// Eigenvector centrality, Katz's and HITS, against many steps of the plain iteration.
#include "api/both_devices.h"
#include "api/refusal.h"
#include "graph/plain.h"

typedef enum { EIGENVECTOR, KATZ, HITS } Measure;

enum { MOST_VERTICES = 40, PLAIN_STEPS = 1500 };

// Adds factor * x * A, or factor * A * x.
static void add_product(double *y, const double *x, const Network *network, double factor, bool is_weighted,
                        bool from_the_left) {
    for (const Link *link = network->links; link < network->links + network->link_count; link++)
        y[from_the_left ? link->to : link->from] +=
            factor * (is_weighted ? link->weight : 1) * x[from_the_left ? link->from : link->to];
}

// Gives the vector the sum 1 or the length 1.
static void normalise(double *x, size_t size, bool by_sum) {
    double total = 0;
    for (size_t v = 0; v < size; v++)
        total += by_sum ? x[v] : x[v] * x[v];
    for (size_t v = 0; v < size; v++)
        x[v] /= by_sum ? total : sqrt(total);
}

static double *plain_scores(const Network *network, Measure measure, const gn_spectral_options *options) {
    double *x = plain_filled(network->size, 1);
    for (size_t step = 0; step < PLAIN_STEPS; step++) {
        double hubs[MOST_VERTICES] = {0}, next[MOST_VERTICES];
        for (size_t v = 0; v < network->size; v++)
            next[v] = measure == KATZ ? options->beta : x[v];
        if (measure == HITS)
            add_product(hubs, x, network, 1, options->weighted, false);
        add_product(next, measure == HITS ? hubs : x, network, measure == KATZ ? options->alpha : 1,
                    options->weighted, true);
        if (measure != KATZ)
            normalise(next, network->size, measure == HITS);
        memcpy(x, next, network->size * sizeof *x);
    }
    return x;
}

static void expect_scores(GrB_Vector *scores, const double *expected, const Network *network,
                          Measure measure) {
    for (size_t v = 0; v < network->size; v++) {
        double score = NAN;
        OK(GrB_Vector_extractElement(&score, *scores, v));
        if (!(score >= 0 && fabs(score - expected[v]) < 1e-7))
            cr_assert_fail("measure %d gives vertex %zu %.17g, not %.17g, on %s", measure, v, score,
                           expected[v], network->name);
    }
    GrB_free(scores);
}

static void check_measure(const Network *network, Measure measure, bool is_weighted) {
    gn_spectral_options options = GN_SPECTRAL_DEFAULTS;
    options.weighted = is_weighted;
    options.alpha = is_weighted ? 1e-4 : 0.02;
    options.beta = 2;
    options.normalized = measure != KATZ;
    GrB_Vector scores = NULL, hubs = NULL;
    OK(measure == HITS
           ? gn_hits(&scores, &hubs, NULL, network->matrix, &options)
           : (measure == KATZ ? gn_katz : gn_eigenvector)(&scores, NULL, network->matrix, &options));
    double *expected = plain_scores(network, measure, &options), expected_hubs[MOST_VERTICES] = {0};
    expect_scores(&scores, expected, network, measure);
    if (measure == HITS) {
        add_product(expected_hubs, expected, network, 1, is_weighted, false);
        normalise(expected_hubs, network->size, true);
        expect_scores(&hubs, expected_hubs, network, measure);
    }
    free(expected);
}

static const Blueprint assorted[] = {{SKEWED, 40, DIRECTED, .weights = WEIGHTS_WHOLE},
                                     {SKEWED, 30, DECLARED_SYMMETRIC, .weights = WEIGHTS_WHOLE},
                                     {GRID, 30, DECLARED_SYMMETRIC, .weights = WEIGHTS_ISO},
                                     {STAR, 20, MIRRORED, .weights = WEIGHTS_ISO}};

static void check_blueprints(size_t count) {
    for (size_t k = 0; k < count; k++) {
        Blueprint blueprint = assorted[k];
        blueprint.type = k == 1 ? GrB_UINT8 : GrB_FP32;
        Network network = network_new(blueprint);
        for (Measure measure = EIGENVECTOR; measure <= HITS; measure++) {
            check_measure(&network, measure, false);
            check_measure(&network, measure, true);
        }
        network_free(&network);
    }
}

TEST_ON(cpu, graph_spectral, the_three_measures) {
    check_blueprints(LENGTH_OF(assorted));
}

Test(analyses_opencl, spectral) {
    rig_start("opencl");
    check_blueprints(2);
    cr_expect(tasks_on("opencl") > 0 && tasks_on("cpu") == 0);
    rig_stop();
}

// Without momentum this path would take over 20,000 iterations. Its weights would overflow when squared.
TEST_ON(cpu, graph_spectral, momentum_solves_a_path) {
    enum { SIZE = 300 };
    Link links[SIZE - 1];
    for (size_t v = 0; v < SIZE - 1; v++)
        links[v] = (Link){v, v + 1, 1e200};
    Network path = network_of((Blueprint){.size = SIZE, .direction = DECLARED_SYMMETRIC, .type = GrB_FP64},
                              links, SIZE - 1);
    gn_spectral_options options = GN_SPECTRAL_DEFAULTS;
    options.weighted = true;
    gn_convergence outcome = {0};
    GrB_Vector scores = NULL;
    OK(gn_eigenvector(&scores, &outcome, path.matrix, &options));
    cr_expect(outcome.converged && outcome.iterations < 1000, "%" PRIu64 " iterations", outcome.iterations);
    cr_expect_float_eq(outcome.eigenvalue / 1e200, 2 * cos(acos(-1) / (SIZE + 1)), 1e-6);
    GrB_free(&scores);
    network_free(&path);
}

TEST_ON(cpu, graph_spectral, starts_and_betas) {
    Network pairs =
        network_of((Blueprint){.size = 4, .direction = MIRRORED}, (Link[]){{0, 1, 1}, {2, 3, 1}}, 2);
    gn_spectral_options options = GN_SPECTRAL_DEFAULTS;
    options.start = options.betas = integers("3 _ _ _");
    options.alpha = 0.5;
    options.normalized = false;
    GrB_Vector scores = NULL;
    OK(gn_eigenvector(&scores, NULL, pairs.matrix, &options));
    expect_scores(&scores, (double[]){sqrt(0.5), sqrt(0.5), 0, 0}, &pairs, EIGENVECTOR);
    OK(gn_katz(&scores, NULL, pairs.matrix, &options));
    expect_scores(&scores, (double[]){4, 2, 0, 0}, &pairs, KATZ);
    network_free(&pairs);
}

TEST_ON(cpu, graph_spectral, what_does_not_converge_says_so) {
    GrB_Matrix A = sparse("1 1 _; 1 1 1; _ 1 _");
    gn_spectral_options options = GN_SPECTRAL_DEFAULTS;
    options.max_iterations = 2;
    gn_convergence outcome = {0};
    GrB_Vector scores = NULL, hubs = NULL;
    REFUSES(GrB_INVALID_VALUE, "not converged in 2", gn_hits(&scores, &hubs, NULL, A, &options));
    cr_expect(!scores && !hubs);
    OK(gn_eigenvector(&scores, &outcome, A, &options));
    cr_expect(scores && !outcome.converged && outcome.iterations == 2 && outcome.change > options.tolerance);
    GrB_free(&scores);
    options = (gn_spectral_options)GN_SPECTRAL_DEFAULTS;
    options.alpha = 0.446;
    options.tolerance = 0.01;
    options.max_iterations = 1000;
    REFUSES(GrB_INVALID_VALUE, "not converged", gn_katz(&scores, NULL, A, &options));
    options.alpha = 2;
    REFUSES(GrB_INVALID_VALUE, "1 / 2.247", gn_katz(&scores, &outcome, A, &options));
    cr_expect_null(scores);
}

// The greatest eigenvalue of this star is 2.
TEST_ON(cpu, graph_spectral, katz_near_its_bound_on_a_symmetric_graph) {
    GrB_Matrix A = sparse("_ 1 1 1 1; 1 _ _ _ _; 1 _ _ _ _; 1 _ _ _ _; 1 _ _ _ _");
    OK(gn_matrix_declare_symmetric(A));
    gn_spectral_options options = GN_SPECTRAL_DEFAULTS;
    options.normalized = false;
    options.alpha = 0.499;
    gn_convergence outcome = {0};
    GrB_Vector scores = NULL;
    double centre = 0;
    OK(gn_katz(&scores, &outcome, A, &options));
    OK(GrB_Vector_extractElement(&centre, scores, 0));
    cr_expect(outcome.converged && outcome.iterations < 6, "%" PRIu64 " iterations", outcome.iterations);
    cr_expect(fabs(centre - (1 + 4 * 0.499) / (1 - 4 * 0.499 * 0.499)) < 1e-6);
    GrB_free(&scores);
    options.max_iterations = 2;
    REFUSES(GrB_INVALID_VALUE, "not converged in 2", gn_katz(&scores, NULL, A, &options));
    options.max_iterations = 1000;
    options.alpha = 0.5;
    REFUSES(GrB_INVALID_VALUE, "not converged", gn_katz(&scores, NULL, A, &options));
    options.alpha = 2;
    REFUSES(GrB_INVALID_VALUE, "1 / 2 =", gn_katz(&scores, NULL, A, &options));
}

TEST_ON(cpu, graph_spectral, refusals) {
    GrB_Matrix A = sparse("_ 1; -1 _");
    GrB_Vector scores = NULL;
    const size_t size = sizeof(gn_spectral_options);
    REFUSES(GrB_INVALID_VALUE, "from 1 to 0",
            gn_eigenvector(&scores, NULL, A, &(gn_spectral_options){size, .weighted = true}));
    REFUSES(GrB_INVALID_VALUE, "tolerance",
            gn_hits(&scores, NULL, NULL, A, &(gn_spectral_options){size, .tolerance = NAN}));
    REFUSES(GrB_INVALID_VALUE, "alpha", gn_katz(&scores, NULL, A, &(gn_spectral_options){size, .alpha = -1}));
    REFUSES(GrB_INVALID_VALUE, "start",
            gn_eigenvector(&scores, NULL, A,
                           &(gn_spectral_options){size, .max_iterations = 1, .start = integers("0 _")}));
    REFUSES(GrB_DIMENSION_MISMATCH, "betas",
            gn_katz(&scores, NULL, A, &(gn_spectral_options){size, .betas = integers("1")}));
    cr_expect_null(scores);
}
