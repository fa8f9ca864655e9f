// The weight of an edge that is given more than once.
#include "io/listing.h"

TestSuite(repeats, .init = start_in_scratch_folder, .fini = stop_in_scratch_folder);

Test(repeats, by_a_rule_that_is_named) {
    const char *listings[] = {[GN_REPEATS_MIN] = "1>2=2",
                              [GN_REPEATS_MAX] = "1>2=9",
                              [GN_REPEATS_SUM] = "1>2=20",
                              [GN_REPEATS_FIRST] = "1>2=5",
                              [GN_REPEATS_LAST] = "1>2=4"};
    for (gn_repeats_rule rule = GN_REPEATS_MIN; rule <= GN_REPEATS_LAST; rule++)
        expect_with(LOADING(options.repeats = rule), "1 2 5\n1 2 9\n1 2 2\n1 2 4\n", listings[rule]);
    const gn_load_options *counting = LOADING(options.repeats = GN_REPEATS_SUM, options.undirected = true);
    expect_with(counting, "1 2\n2 1\n1 2\n3 3\n3 3\n", "1>2=3 2>1=3 3>3=2");
    gn_graph *graph = load_graph(scratch_text("1 2\n2 1\n1 2\n3 3\n3 3\n"), counting);
    cr_expect_eq(gn_graph_get_info(graph)->merged_edges, 3);
    gn_graph_free(&graph);
    expect_refusal_with(counting, scratch_text("1 2 9223372036854775807\n1 2 1\n"), 0, "more than 64 bits");
}

#define CELLS COORDINATE "real general\n2 2 3\n1 2 5\n1 2 3\n2 1 8\n"

Test(repeats, by_default_no_weight_is_lost) {
    const char *texts[] = {CELLS, "1 2 5\n1 2 3\n", "1 2 5\n1 2 5\n", "% sym\n1 2 5\n2 1 3\n"};
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++)
        expect_refused(texts[k], 0, "--repeats sum");
    expect_refusal_with(LOADING(options.any_shape = true), scratch_text(texts[1]), 0, "--repeats sum");
    expect_graph("1 2\n1 2\n", "1>2");
    expect_graph("% sym\n1 2 5\n2 1 5\n", "1>2=5 2>1=5");
    expect_graph("p sp 2 2\na 1 2 9\na 1 2 4\n", "1>2=4");
    expect_with(LOADING(options.any_shape = true), CELLS, "1>2=8 2>1=8");
    expect_with(LOADING(options.any_shape = true, options.undirected = true), CELLS, "1>2=8 2>1=8");
}

Test(repeats, the_lenient_rule_sums_cells_and_otherwise_keeps_the_least) {
    expect_with(LOADING(options.repeats = GN_REPEATS_LENIENT), CELLS, "1>2=8 2>1=8");
    expect_with(LOADING(options.repeats = GN_REPEATS_LENIENT), "1 2 5\n1 2 3\n", "1>2=3");
}

Test(repeats, strengths_add_up) {
    const gn_load_options *strengths = LOADING(options.repeats = GN_REPEATS_STRENGTHS);
    expect_with(strengths, "1 2 5\n1 2 3\n1 2 5\n", "1>2=13");
    expect_with(strengths, "1 2\n1 2\n", "1>2");
    expect_with(strengths, COORDINATE "real symmetric\n2 2 2\n1 2 5\n2 1 5\n", "1>2=5 2>1=5");
    expect_with(LOADING(options.repeats = GN_REPEATS_STRENGTHS, options.undirected = true), CELLS,
                "1>2=16 2>1=16");
    gn_graph *graph = load_graph("gen:kron:4", NULL);
    char *generated = listing_of(graph);
    cr_expect_gt(gn_graph_get_info(graph)->merged_edges, 0);
    expect_listing("gen:kron:4", strengths, generated);
    free(generated);
    gn_graph_free(&graph);
}

Test(repeats, no_differing_weight_is_lost) {
    const gn_load_options *lossless = LOADING(options.repeats = GN_REPEATS_LOSSLESS);
    expect_with(lossless, "1 2 5\n1 2 5.0\n2 1 3\n", "1>2=5 2>1=3");
    expect_with(lossless, CELLS, "1>2=8 2>1=8");
    const char *differing[] = {"1 2 5\n1 2 3\n1 2 5\n", "1 2 0.5\n1 2 nan\n",
                               "1 2 18446744073709551615\n1 2 1\n", "p sp 2 2\na 1 2 9\na 1 2 4\n"};
    for (size_t k = 0; k < sizeof differing / sizeof *differing; k++)
        expect_refusal_with(lossless, scratch_text(differing[k]), 0, "--repeats");
    const gn_load_options *both_ways =
        LOADING(options.repeats = GN_REPEATS_LOSSLESS, options.undirected = true);
    expect_with(both_ways, CELLS, "1>2=8 2>1=8");
    expect_refusal_with(both_ways, scratch_text(COORDINATE "complex general\n2 2 2\n1 2 5 1\n2 1 5 2\n"), 0,
                        "--repeats");
}
