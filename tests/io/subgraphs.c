// Parts of a graph keep its ids, weights and direction.
#include "grapnel_graph.h"
#include "io/listing.h"

TestSuite(subgraphs, .init = start_on_the_cpu, .fini = library_stop);

// Frees the members.
static void expect_part(const gn_graph *graph, GrB_Vector members, const char *expected) {
    gn_graph *part = NULL;
    OK(gn_graph_subgraph(&part, graph, members));
    char *listing = listing_of(part);
    cr_expect_str_eq(listing, expected);
    cr_expect_eq(gn_graph_get_info(part)->is_undirected, gn_graph_get_info(graph)->is_undirected);
    free(listing);
    gn_graph_free(&part);
    GrB_Vector_free(&members);
}

static void expect_listed(const gn_graph *graph, const char *list, const char *expected) {
    GrB_Vector members = NULL;
    OK(gn_graph_load_members(&members, graph, scratch_text(list)));
    expect_part(graph, members, expected);
}

static void expect_ego(const gn_graph *graph, double radius, bool weighted, gn_neighbours neighbours,
                       const char *expected) {
    GrB_Vector members = NULL;
    gn_ego_options options = {sizeof options, radius, weighted, neighbours};
    OK(gn_ego_network(&members, gn_graph_get_matrix(graph), 1, &options));
    expect_part(graph, members, expected);
}

static const char roads[] = "from,to,weight\na,b,1\nb,c,2\nc,d,3\nd,d,4\nb,e,9\nx,y,5\n";

Test(subgraphs, of_a_list) {
    gn_graph *graph = load_graph(scratch_text(roads), NULL);
    expect_listed(graph, "d\nx\nc\nd\n", "c>d=3 d>d=4 (x)");
    expect_listed(graph, "id,age\nb,30\na,31\n", "a>b=1");
    expect_listed(graph, "", "");
    GrB_Vector members = NULL;
    GIVES(GrB_INVALID_INDEX, gn_graph_load_members(&members, graph, scratch_text("a\nnobody\n")));
    cr_expect(!members && strstr(gn_io_last_error(), "no vertex 'nobody'"));
    gn_graph_free(&graph);
}

Test(subgraphs, numbers_that_lose_their_names_go_by_value) {
    gn_graph *graph = load_graph(scratch_text("from,to,weight\n10,9,1\n9,100,2\nx,9,3\n"), NULL);
    expect_listed(graph, "9\n10\n100\n", "9>100=2 10>9=1");
    gn_graph_free(&graph);
}

Test(subgraphs, of_an_ego) {
    gn_graph *graph = load_graph(scratch_text(roads), NULL);
    expect_ego(graph, 0, false, GN_NEIGHBOURS_OUT, " (b)");
    expect_ego(graph, 1, false, GN_NEIGHBOURS_OUT, "b>c=2 b>e=9");
    expect_ego(graph, INFINITY, false, GN_NEIGHBOURS_IN, "a>b=1");
    expect_ego(graph, 1.5, false, GN_NEIGHBOURS_ALL, "a>b=1 b>c=2 b>e=9");
    expect_ego(graph, 5, true, GN_NEIGHBOURS_OUT, "b>c=2 c>d=3 d>d=4");
    expect_ego(graph, 5, true, GN_NEIGHBOURS_IN, "a>b=1");
    expect_ego(graph, 4.5, true, GN_NEIGHBOURS_ALL, "a>b=1 b>c=2");
    GrB_Vector members = NULL;
    gn_ego_options negative = {sizeof negative, -1, false, GN_NEIGHBOURS_OUT};
    GIVES(GrB_INVALID_VALUE, gn_ego_network(&members, gn_graph_get_matrix(graph), 0, &negative));
    GIVES(GrB_INVALID_INDEX, gn_ego_network(&members, gn_graph_get_matrix(graph), 7, NULL));
    gn_graph_free(&graph);
}

Test(subgraphs, the_first_of_the_largest_components) {
    gn_graph *graph =
        load_graph(scratch_text("1 2\n4 6\n8 6\n3 5\n7 5\n"), LOADING(options.undirected = true));
    GrB_Vector members = NULL;
    OK(gn_largest_component(&members, gn_graph_get_matrix(graph)));
    expect_part(graph, members, "3>5 5>3 5>7 7>5");
    gn_graph_free(&graph);
}
