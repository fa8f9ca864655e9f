// The graph object: ids, options, and wrong calls.
#include "io/scratch.h"

TestSuite(graphs, .init = start_on_the_cpu, .fini = library_stop);

static void expect_id(const gn_graph *graph, GrB_Index vertex, const char *id) {
    char written[32];
    cr_expect_eq(gn_graph_get_vertex_id(written, sizeof written, graph, vertex), strlen(id));
    cr_expect_str_eq(written, id);
    GrB_Index found = 0;
    OK(gn_graph_find_vertex(&found, graph, id));
    cr_expect_eq(found, vertex);
}

Test(graphs, files_count_ids_from_one) {
    gn_graph *graph = NULL;
    OK(gn_graph_load(&graph, scratch_text(COORDINATE "pattern general\n12 12 0\n"), NULL));
    expect_id(graph, 0, "1");
    expect_id(graph, 11, "12");
    const char *unknown[] = {"0", "13", "-1", "", "1x", "18446744073709551617"};
    for (size_t k = 0; k < sizeof unknown / sizeof *unknown; k++) {
        GrB_Index vertex = 0;
        cr_expect_eq(gn_graph_find_vertex(&vertex, graph, unknown[k]), GrB_INVALID_INDEX, "%s", unknown[k]);
        cr_expect(strstr(gn_io_last_error(), "from 1 to 12"));
    }
    gn_graph_free(&graph);
    cr_expect_null(graph);
}

Test(graphs, generators_count_ids_from_zero) {
    gn_graph *graph = NULL;
    OK(gn_graph_load(&graph, "gen:grid:7", NULL));
    expect_id(graph, 0, "0");
    expect_id(graph, 127, "127");

    char cut[3];
    cr_expect_eq(gn_graph_get_vertex_id(NULL, 0, graph, 127), 3);
    cr_expect_eq(gn_graph_get_vertex_id(cut, sizeof cut, graph, 127), 3);
    cr_expect_str_eq(cut, "12");
    cr_expect_eq(gn_graph_get_vertex_id(cut, sizeof cut, graph, 128), 0);
    cr_expect_str_eq(cut, "");
    gn_graph_free(&graph);
}

Test(graphs, options_of_another_size_are_refused) {
    gn_graph *graph = NULL, *refused = NULL;
    OK(gn_graph_load(&graph, "gen:grid:2", NULL));
    for (int excess = -8; excess <= 8; excess += 16) {
        gn_load_options loading = GN_LOAD_DEFAULTS;
        gn_save_options saving = GN_SAVE_DEFAULTS;
        loading.struct_size += excess;
        saving.struct_size += excess;
        saving.format = GN_FILE_CSV;
        GIVES(GrB_INVALID_VALUE, gn_graph_load(&refused, "gen:grid:2", &loading));
        cr_expect(strstr(gn_io_last_error(), "GN_LOAD_DEFAULTS"), "%s", gn_io_last_error());
        GIVES(GrB_INVALID_VALUE, gn_graph_save("/dev/null", graph, &saving));
        cr_expect(strstr(gn_io_last_error(), "GN_SAVE_DEFAULTS"), "%s", gn_io_last_error());
    }
    gn_graph_free(&graph);
}

Test(graphs, wrong_calls_give_codes) {
    gn_graph *graph = NULL;
    GrB_Matrix A = NULL;
    GrB_Index vertex = 0;
    gn_load_options options = {0};
    cr_expect_eq(gn_graph_load(&graph, "gen:grid:2", &options), GrB_INVALID_VALUE);
    cr_expect_eq(gn_graph_load(NULL, "gen:grid:2", NULL), GrB_NULL_POINTER);
    cr_expect_eq(gn_graph_load(&graph, NULL, NULL), GrB_NULL_POINTER);
    cr_expect_eq(gn_matrix_load(NULL, "gen:grid:2", NULL), GrB_NULL_POINTER);
    cr_expect_eq(gn_matrix_load(&A, NULL, NULL), GrB_NULL_POINTER);
    cr_expect_eq(gn_graph_find_vertex(&vertex, NULL, "1"), GrB_NULL_POINTER);
    cr_expect_null(gn_graph_get_matrix(NULL));
    gn_graph_free(&graph);
    gn_graph_free(NULL);

    options = (gn_load_options)GN_LOAD_DEFAULTS;
    options.undirected = true;
    cr_expect_eq(gn_matrix_load(&A, scratch_text(ARRAY "real general\n2 1\n1\n2\n"), &options),
                 GrB_INVALID_VALUE);
    cr_expect_null(A);
}
