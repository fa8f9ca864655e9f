// How many vertices lie within 1, 2, 3, ... edges of the first: a breadth-first search as algebra.
//
//     cc hops.c $(pkg-config --cflags --libs grapnel-io) -o hops && ./hops gen:urand:16
#include <grapnel.h>
#include <grapnel_io.h>

static void check(GrB_Info status) {
    if (status != GrB_SUCCESS) {
        fprintf(stderr, "%s\n", gn_last_error());
        exit(EXIT_FAILURE);
    }
}

static void print_hops(GrB_Matrix A) {
    GrB_Index n = 0;
    GrB_Vector frontier = NULL;
    GrB_Vector seen = NULL;
    check(GrB_Matrix_nrows(&n, A));
    check(GrB_Vector_new(&frontier, GrB_BOOL, n));
    check(GrB_Vector_new(&seen, GrB_BOOL, n));
    check(GrB_Vector_setElement(frontier, true, 0));

    GrB_Index reached = 0;
    GrB_Index added = 1;
    for (int hops = 0; added > 0; hops++) {
        reached += added;
        printf("within %d: %" PRIu64 "\n", hops, reached);
        // seen<frontier> = true, then frontier<not seen> = frontier * A
        check(GrB_assign(seen, frontier, NULL, true, GrB_ALL, n, GrB_DESC_S));
        check(GrB_vxm(frontier, seen, NULL, GxB_ANY_PAIR_BOOL, frontier, A, GrB_DESC_RSC));
        check(GrB_Vector_nvals(&added, frontier));
    }
    check(GrB_free(&frontier));
    check(GrB_free(&seen));
}

int main(int argc, char **argv) {
    check(GrB_init(GrB_NONBLOCKING));
    gn_graph *graph = NULL;
    gn_load_options options = GN_LOAD_DEFAULTS;
    options.ignore_weights = true;
    if (gn_graph_load(&graph, argc > 1 ? argv[1] : "gen:urand:16", &options) != GrB_SUCCESS) {
        fprintf(stderr, "%s\n", gn_io_last_error());
        return EXIT_FAILURE;
    }
    print_hops(gn_graph_get_matrix(graph));
    gn_graph_free(&graph);
    check(GrB_finalize());
    return EXIT_SUCCESS;
}
