// The scores of pairs and the best candidates, against counting common neighbours one by one.
#include "graph/network.h"

typedef struct {
    Network neighbours, holders; // They may have self-loops, which do not count.
    gn_similarity_measure measure;
} Model;

static Model model_of(const Network *network, gn_similarity_options options) {
    Network reversed = network_reversed(network);
    Model model = {.measure = options.measure};
    model.holders = options.neighbours == GN_NEIGHBOURS_ALL
                        ? network_simple(network)
                        : network_reversed(options.neighbours == GN_NEIGHBOURS_OUT ? network : &reversed);
    model.neighbours = network_reversed(&model.holders);
    network_free(&reversed);
    return model;
}

static void model_free(Model *model) {
    network_free(&model->neighbours);
    network_free(&model->holders);
}

static double degree_of(const Network *network, size_t v) {
    return (double)(network_degree(network, v) - (network_find(network, v, v) != NULL));
}

static double plain_score(const Model *model, size_t u, size_t v) {
    double common = 0, logarithmic = 0;
    FOR_EACH_LINK (link, &model->neighbours, v) {
        if (link->to == u || link->to == v || !network_find(&model->neighbours, u, link->to))
            continue;
        double holders = degree_of(&model->holders, link->to);
        common++;
        logarithmic += holders > 1 ? 1 / log(holders) : 0;
    }
    if (common == 0)
        return 0;
    double x = degree_of(&model->neighbours, u), y = degree_of(&model->neighbours, v);
    return (double[]){common / (x + y - common), common / fmin(x, y), common / sqrt(x * y),
                      logarithmic}[model->measure];
}

static const double TOLERANCE = 1e-10;

// The result is NaN where there is no entry.
static double score_at(GrB_Matrix score, size_t u, size_t v) {
    double value = NAN;
    GrB_Matrix_extractElement(&value, score, u, v);
    return value;
}

static size_t entries_in(GrB_Matrix M) {
    GrB_Index count = 0;
    OK(GrB_Matrix_nvals(&count, M));
    return count;
}

// ---- Pairs

static void verify_pairs(const Network *network, const Network *pairs, gn_similarity_options options) {
    GrB_Matrix score = NULL;
    OK(gn_similarity(&score, network->matrix, pairs ? pairs->matrix : NULL, &options));
    Model model = model_of(network, options);
    const Network *listed = pairs ? pairs : network;
    size_t count = 0, wrong = 0;
    for (const Link *link = listed->links; link < listed->links + listed->link_count; link++) {
        if (!pairs && link->from == link->to)
            continue;
        count++;
        wrong += !(fabs(score_at(score, link->from, link->to) - plain_score(&model, link->from, link->to)) <
                   TOLERANCE);
    }
    cr_expect(wrong == 0 && entries_in(score) == count, "%zu scores by measure %d are wrong on %s", wrong,
              options.measure, network->name);
    model_free(&model);
    GrB_free(&score);
}

// ---- Candidates

// Different sums of logarithms may tie, so only the other measures are held to the rule for ties.
static bool may_precede(const Model *model, size_t u, size_t kept, size_t dropped) {
    double lead = plain_score(model, u, kept) - plain_score(model, u, dropped);
    if (fabs(lead) > TOLERANCE || model->measure == GN_ADAMIC_ADAR)
        return lead > -TOLERANCE;
    double x = degree_of(&model->neighbours, kept), y = degree_of(&model->neighbours, dropped);
    return x < y || (x == y && kept < dropped);
}

// Returns the number of candidates that the row should have, or SIZE_MAX if the row is wrong.
static size_t check_row(const Model *model, GrB_Matrix score, size_t u, size_t k) {
    size_t kept = 0, dropped = 0, worst_kept = 0, best_dropped = 0;
    for (size_t v = 0; v < model->neighbours.size; v++) {
        double expected = v == u || network_find(&model->neighbours, u, v) ? 0 : plain_score(model, u, v);
        if (expected == 0)
            continue;
        double actual = score_at(score, u, v);
        if (isnan(actual))
            best_dropped = dropped++ == 0 || may_precede(model, u, v, best_dropped) ? v : best_dropped;
        else if (fabs(actual - expected) < TOLERANCE)
            worst_kept = kept++ == 0 || may_precede(model, u, worst_kept, v) ? v : worst_kept;
        else
            return SIZE_MAX;
    }
    bool is_right = dropped == 0 ? kept <= k : kept == k && may_precede(model, u, worst_kept, best_dropped);
    return is_right ? kept : SIZE_MAX;
}

static void verify_candidates(const Network *network, size_t k, const GrB_Index *sources, size_t source_count,
                              gn_similarity_options options) {
    GrB_Matrix score = NULL;
    OK(gn_most_similar(&score, network->matrix, k, sources, source_count, &options));
    Model model = model_of(network, options);
    size_t total = 0;
    for (size_t s = 0; s < source_count; s++) {
        size_t u = sources == GrB_ALL ? s : sources[s], count = check_row(&model, score, u, k);
        if (count == SIZE_MAX)
            cr_assert_fail("row %zu by measure %d is wrong on %s", u, options.measure, network->name);
        total += count;
    }
    cr_expect_eq(entries_in(score), total, "%s", network->name);
    model_free(&model);
    GrB_free(&score);
}

// ---- The cases

static gn_similarity_options options_for(size_t measure, size_t neighbours) {
    return (gn_similarity_options){sizeof(gn_similarity_options), (gn_similarity_measure)(measure % 4),
                                   (gn_neighbours)(neighbours % 3)};
}

static void check_shapes(void) {
    static const Blueprint blueprints[] = {{SKEWED, 90, DECLARED_SYMMETRIC, .format = GN_FORMAT_CSR},
                                           {SKEWED, 70, DIRECTED, .format = GN_FORMAT_CSR},
                                           {CLUSTERS, 40, MIRRORED, .format = GN_FORMAT_CSR},
                                           {STAR, 80, DIRECTED, .format = GN_FORMAT_CSR},
                                           {GRID, 40, DECLARED_SYMMETRIC, .format = GN_FORMAT_CSR},
                                           {CLIQUE, 12, DIRECTED, .format = GN_FORMAT_DENSE_BY_COLUMN},
                                           {NO_EDGES, 5, DIRECTED, .format = GN_FORMAT_CSR},
                                           {CLIQUE, 1, DIRECTED, .format = GN_FORMAT_CSR}};
    for (size_t b = 0; b < LENGTH_OF(blueprints); b++) {
        Network network = network_new(blueprints[b]);
        Network pairs =
            network_new((Blueprint){b % 2 ? CLIQUE : SKEWED, network.size,
                                    b % 2 ? DIRECTED : DECLARED_SYMMETRIC, .format = GN_FORMAT_CSR});
        for (size_t measure = 0; measure < 4; measure++) {
            gn_similarity_options options = options_for(measure, b + measure);
            verify_pairs(&network, NULL, options);
            verify_pairs(&network, &pairs, options);
            verify_candidates(&network, (size_t[]){3, 1, 16, 5}[(b + measure) % 4], GrB_ALL, network.size,
                              options);
        }
        network_free(&pairs);
        network_free(&network);
    }
}

// Each leaf has some of three hubs, and a few have other leaves too. So attempts are cut, and some fail.
static void check_hubs(void) {
    enum { SIZE = 4000, HUBS = 3 };
    Link *links = zeroed((size_t)SIZE * (HUBS + 1), sizeof *links);
    size_t count = 0;
    Dice dice = {1};
    for (size_t leaf = HUBS; leaf < SIZE; leaf++) {
        for (size_t hub = 0; hub < HUBS; hub++)
            if (dice_percent(&dice, 85 - 20 * (unsigned)hub))
                links[count++] = (Link){leaf, hub, 1};
        if (leaf % 4 == 0)
            links[count++] = (Link){leaf, SIZE - 1 - dice_below(&dice, SIZE / 10), 1};
    }
    Network network = network_of((Blueprint){.size = SIZE, .direction = DECLARED_SYMMETRIC}, links, count);
    static const GrB_Index sources[] = {2, 3, 4, 5, 6, 7, 8, 9, 10, 12, SIZE - 3, SIZE - 1};
    for (size_t measure = 0; measure < 4; measure++)
        verify_candidates(&network, 4, sources, LENGTH_OF(sources), options_for(measure, GN_NEIGHBOURS_ALL));
    network_free(&network);
    free(links);
}

Test(similarity, on_the_cpu) {
    library_start("cpu");
    library_use_several_threads();
    check_shapes();
    check_hubs();
    cr_expect(tasks_of("score_pairs_cpu") > 0 && tasks_of("candidates_cpu") > 0);
    library_stop();
}

// Other operations stay on the CPU, which spares their kernels.
Test(analyses_opencl, similarity) {
    library_start("cpu");
    OK(gn_implementation_pin("score_pairs_opencl"));
    OK(gn_implementation_pin("candidates_opencl"));
    check_shapes();
    check_hubs();
    cr_expect(tasks_of("score_pairs_opencl") > 0 && tasks_of("candidates_opencl") > 0);
    cr_expect(tasks_of("score_pairs_cpu") == 0 && tasks_of("candidates_cpu") == 0);
    library_stop();
}

static bool stop_once_begun(uint64_t done, uint64_t total, void *data) {
    (void)total;
    (void)data;
    return done == 0;
}

Test(similarity, refusals_and_interruption) {
    library_start("cpu");
    OK(GxB_Global_Option_set(GxB_NTHREADS, 1));
    Network network = network_new((Blueprint){GRID, 40, .direction = MIRRORED});
    GrB_Matrix score = NULL, small = NULL;
    OK(GrB_Matrix_new(&small, GrB_BOOL, 3, 3));
    gn_similarity_options unknown = GN_SIMILARITY_DEFAULTS;
    unknown.measure = (gn_similarity_measure)4;
    GIVES(GrB_DIMENSION_MISMATCH, gn_similarity(&score, network.matrix, small, NULL));
    GIVES(GrB_INVALID_VALUE, gn_similarity(&score, network.matrix, NULL, &unknown));
    GIVES(GrB_NULL_POINTER, gn_similarity(NULL, network.matrix, NULL, NULL));
    GIVES(GrB_NULL_POINTER, gn_most_similar(&score, network.matrix, 1, NULL, 1, NULL));
    GIVES(GrB_INVALID_INDEX, gn_most_similar(&score, network.matrix, 1, (GrB_Index[]){40}, 1, NULL));
    gn_watch_analyses(stop_once_begun, NULL);
    GIVES(GN_INTERRUPTED, gn_similarity(&score, network.matrix, NULL, NULL));
    GIVES(GN_INTERRUPTED, gn_most_similar(&score, network.matrix, 2, GrB_ALL, 0, NULL));
    cr_expect_null(score);
    GrB_free(&small);
    network_free(&network);
    library_stop();
}
