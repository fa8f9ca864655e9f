// BFS and PageRank against plain verifiers, on seeded graphs of awkward shapes and on both devices.
#include "support/literals.h"

enum { EDGE_LIMIT = 6000, VERTEX_LIMIT = 700 };

typedef struct {
    GrB_Index vertices, edges, from[EDGE_LIMIT], to[EDGE_LIMIT];
    bool is_edge[VERTEX_LIMIT][VERTEX_LIMIT];
    GrB_Matrix matrix;
} Graph;

typedef enum { RANDOM, STAR, PATH, NO_EDGES, SYMMETRIC, SHAPES } Shape;

static void add_edge(Graph *graph, GrB_Index from, GrB_Index to) {
    if (graph->is_edge[from][to])
        return;
    graph->is_edge[from][to] = true;
    graph->from[graph->edges] = from;
    graph->to[graph->edges++] = to;
}

// The last tenth of the vertices stay isolated. Random graphs have self-loops and sinks.
static Graph *make_graph(Shape shape) {
    Graph *graph = calloc(1, sizeof *graph);
    GrB_Index n = graph->vertices = shape == PATH ? 60 : VERTEX_LIMIT, used = n - n / 10;
    unsigned short seed[3] = {1, 2, (unsigned short)shape};
    for (GrB_Index k = 1; k < used && (shape == STAR || shape == PATH); k++) {
        add_edge(graph, shape == STAR ? 0 : k - 1, k);
        add_edge(graph, k, shape == STAR && k % 2 ? 0 : k);
    }
    for (int k = 0; k < 2500 && (shape == RANDOM || shape == SYMMETRIC); k++) {
        GrB_Index from = (GrB_Index)(pow(erand48(seed), 3) * (double)used),
                  to = (GrB_Index)nrand48(seed) % used;
        add_edge(graph, from, to);
        if (shape == SYMMETRIC)
            add_edge(graph, to, from);
    }
    // A weight of zero is still an edge.
    static const float zeros[EDGE_LIMIT];
    OK(GrB_Matrix_new(&graph->matrix, GrB_FP32, n, n));
    OK(GrB_Matrix_build(graph->matrix, graph->from, graph->to, zeros, graph->edges, NULL));
    if (shape == SYMMETRIC)
        OK(gn_matrix_declare_symmetric(graph->matrix));
    return graph;
}

static void free_graph(Graph *graph) {
    GrB_free(&graph->matrix);
    free(graph);
}

static void plain_levels(const Graph *graph, GrB_Index source, int *levels) {
    for (GrB_Index v = 0; v < graph->vertices; v++)
        levels[v] = v == source ? 0 : -1;
    for (int depth = 0, grew = true; grew; depth++) {
        grew = false;
        for (GrB_Index k = 0; k < graph->edges; k++)
            if (levels[graph->from[k]] == depth && levels[graph->to[k]] < 0) {
                levels[graph->to[k]] = depth + 1;
                grew = true;
            }
    }
}

static void check_search(const Graph *graph, GrB_Index source, bool wants_levels, bool wants_parents) {
    int expected[VERTEX_LIMIT];
    plain_levels(graph, source, expected);
    GrB_Vector levels = NULL, parents = NULL;
    OK(gn_bfs(wants_levels ? &levels : NULL, wants_parents ? &parents : NULL, graph->matrix, source));
    GrB_Index wrong = 0;
    for (GrB_Index v = 0; v < graph->vertices; v++) {
        int level = -1, parent = -1;
        if (wants_levels)
            wrong += GrB_Vector_extractElement(&level, levels, v) < 0 || level != expected[v];
        if (!wants_parents || GrB_Vector_extractElement(&parent, parents, v) != GrB_SUCCESS)
            wrong += wants_parents && expected[v] >= 0;
        else if (v == source)
            wrong += parent != (int)source;
        else
            wrong +=
                !graph->is_edge[parent][v] || expected[parent] < 0 || expected[parent] + 1 != expected[v];
    }
    cr_expect_eq(wrong, 0, "%d wrong from source %d", (int)wrong, (int)source);
    GrB_free(&levels);
    GrB_free(&parents);
}

static void plain_pagerank(const Graph *graph, double damping, int iterations, double *score) {
    double n = (double)graph->vertices, degree[VERTEX_LIMIT] = {0}, next[VERTEX_LIMIT];
    for (GrB_Index k = 0; k < graph->edges; k++)
        degree[graph->from[k]]++;
    for (GrB_Index v = 0; v < graph->vertices; v++)
        score[v] = 1 / n;
    while (iterations-- > 0) {
        double in_sinks = 0;
        for (GrB_Index v = 0; v < graph->vertices; v++)
            in_sinks += degree[v] == 0 ? score[v] : 0;
        for (GrB_Index v = 0; v < graph->vertices; v++)
            next[v] = (1 - damping + damping * in_sinks) / n;
        for (GrB_Index k = 0; k < graph->edges; k++)
            next[graph->to[k]] += damping * score[graph->from[k]] / degree[graph->from[k]];
        memcpy(score, next, sizeof next);
    }
}

static void check_pagerank(const Graph *graph, GrB_Type type, double allowed_error) {
    gn_pagerank_options options = GN_PAGERANK_DEFAULTS;
    options.damping = 0.7;
    options.tolerance = 0;
    options.max_iterations = 6;
    options.type = type;
    double expected[VERTEX_LIMIT], error = 0;
    plain_pagerank(graph, options.damping, 6, expected);
    GrB_Vector scores = NULL;
    uint64_t iterations = 0;
    OK(gn_pagerank(&scores, &iterations, graph->matrix, &options));
    for (GrB_Index v = 0; v < graph->vertices; v++) {
        double score = 0;
        OK(GrB_Vector_extractElement(&score, scores, v));
        error += fabs(score - expected[v]);
    }
    cr_expect_eq(iterations, 6);
    cr_expect_lt(error, allowed_error, "the scores are off by %g in all", error);
    GrB_free(&scores);
}

static void check_all_shapes(const char *device, const char *other_device) {
    library_start(device);
    for (Shape shape = 0; shape < SHAPES; shape++) {
        Graph *graph = make_graph(shape);
        check_search(graph, 0, true, false);
        check_search(graph, 5, true, true);
        check_search(graph, 1, false, true);
        check_search(graph, graph->vertices - 1, true, true);
        check_pagerank(graph, GrB_FP64, 1e-12);
        check_pagerank(graph, GrB_FP32, 1e-5);
        free_graph(graph);
    }
    cr_expect(tasks_on(device) > 0 && tasks_on(other_device) == 0);
    library_stop();
}

Test(graph, searches_and_ranks_on_the_cpu) {
    check_all_shapes("cpu", "opencl");
}

Test(graph, searches_and_ranks_on_opencl) {
    check_all_shapes("opencl", "cpu");
}

TestSuite(graph_edges, .init = literals_start_on_cpu, .fini = literals_stop);

Test(graph_edges, single_precision_stops_when_only_rounding_is_left) {
    Graph *graph = make_graph(RANDOM);
    gn_pagerank_options options = GN_PAGERANK_DEFAULTS;
    options.type = GrB_FP32;
    options.tolerance = 1e-30;
    GrB_Vector scores = NULL;
    uint64_t iterations = 0;
    OK(gn_pagerank(&scores, &iterations, graph->matrix, &options));
    cr_expect(iterations > 5 && iterations < 200, "%d iterations", (int)iterations);
    GrB_free(&scores);
    free_graph(graph);
}

Test(graph_edges, the_graph_without_vertices_has_no_scores_and_no_source) {
    GrB_Matrix empty = NULL;
    GrB_Vector result = NULL;
    GrB_Index size = 1;
    OK(GrB_Matrix_new(&empty, GrB_BOOL, 0, 0));
    OK(gn_pagerank(&result, NULL, empty, NULL));
    OK(GrB_Vector_size(&size, result));
    cr_expect_eq(size, 0);
    GrB_free(&result);
    GIVES(GrB_INVALID_INDEX, gn_bfs(&result, NULL, empty, 0));
    GrB_free(&empty);
}

Test(graph_edges, bad_arguments_name_their_cause_and_give_no_result) {
    GrB_Matrix wide = literal_matrix(GrB_BOOL, "1 1 1; 1 1 1"), square = literal_matrix(GrB_BOOL, "1 1; 1 1");
    GrB_Vector result = literal_vector(GrB_BOOL, "1");
    GIVES(GrB_DIMENSION_MISMATCH, gn_bfs(&result, NULL, wide, 0));
    cr_expect(strstr(gn_last_error(), "2 x 3") && !result);
    GIVES(GrB_DIMENSION_MISMATCH, gn_pagerank(&result, NULL, wide, NULL));
    GIVES(GrB_NULL_POINTER, gn_pagerank(NULL, NULL, square, NULL));
    gn_pagerank_options options = GN_PAGERANK_DEFAULTS;
    options.damping = NAN;
    GIVES(GrB_INVALID_VALUE, gn_pagerank(&result, NULL, square, &options));
    cr_expect(strstr(gn_last_error(), "damping") && !result);
    GIVES(GrB_INVALID_VALUE, gn_pagerank(&result, NULL, square, &(gn_pagerank_options){0}));
}
