// The length of the shortest route between two towns of roads.csv: a loader and an algorithm.
//
//     cc roads.c $(pkg-config --cflags --libs grapnel-io) -o roads && ./roads
#include <grapnel.h>
#include <grapnel_io.h>

// GrB_NO_VALUE if there is no route.
static GrB_Info measure_route(double *miles, GrB_Matrix A, GrB_Index source, GrB_Index target) {
    GrB_Vector distance = NULL;
    GrB_Info status = gn_sssp(&distance, A, source);
    if (status == GrB_SUCCESS)
        status = GrB_Vector_extractElement(miles, distance, target);
    if (status < GrB_SUCCESS)
        fprintf(stderr, "%s\n", gn_last_error());
    GrB_free(&distance);
    return status;
}

int main(void) {
    if (GrB_init(GrB_NONBLOCKING) != GrB_SUCCESS) {
        fprintf(stderr, "%s\n", gn_last_error());
        return EXIT_FAILURE;
    }
    gn_load_options options = GN_LOAD_DEFAULTS;
    options.undirected = true;

    gn_graph *graph = NULL;
    if (gn_graph_load(&graph, "roads.csv", &options) != GrB_SUCCESS) {
        fprintf(stderr, "%s\n", gn_io_last_error());
        return EXIT_FAILURE;
    }
    GrB_Matrix A = gn_graph_get_matrix(graph); // the graph owns it

    GrB_Index ash = 0;
    GrB_Index dale = 0;
    double miles = 0;
    if (gn_graph_find_vertex(&ash, graph, "Ash") != GrB_SUCCESS ||
        gn_graph_find_vertex(&dale, graph, "Dale") != GrB_SUCCESS)
        fprintf(stderr, "%s\n", gn_io_last_error());
    else if (measure_route(&miles, A, ash, dale) == GrB_SUCCESS)
        printf("Dale is %g miles from Ash\n", miles);

    gn_graph_free(&graph);
    GrB_finalize();
    return miles == 4 + 3 + 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
