// Out-degrees are  A plus.pair ones,  and in-degrees are  ones plus.pair A.  Strengths take the weights in
// the place of pair. An undirected graph stores a self-loop once, though it has two ends, so its total is the
// out-degree plus the diagonal.
#include "graph/structure/structure.h"

typedef struct {
    GrB_Type type;
    GrB_BinaryOp plus;
    GrB_Semiring sum_of_edges; // Its first operand is the edge.
    bool is_weighted;
} Measure;

static Measure measure_of(GrB_Type type, bool is_weighted) {
    if (type == GrB_INT64)
        return (Measure){type, GrB_PLUS_INT64, GxB_PLUS_PAIR_INT64, false};
    return (Measure){type, GrB_PLUS_FP64, is_weighted ? GxB_PLUS_FIRST_FP64 : GxB_PLUS_PAIR_FP64,
                     is_weighted};
}

// The descriptor may transpose the matrix.
static GrB_Info sum_rows(Graph *g, GrB_Vector *sum, Measure m, GrB_Matrix M, GrB_Descriptor descriptor) {
    GrB_Vector ones = NULL;
    TRY(graph_full_vector(g, &ones, m.type, 1));
    TRY(graph_full_vector(g, sum, m.type, 0));
    return GrB_mxv(*sum, NULL, m.plus, m.sum_of_edges, M, ones, descriptor);
}

// The result has an entry for each self-loop.
static GrB_Info find_loops(Graph *g, GrB_Vector *loops, Measure m, GrB_Matrix M) {
    GrB_Matrix pattern = NULL;
    TRY(graph_vector(g, loops, m.type));
    if (m.is_weighted)
        return GxB_Vector_diag(*loops, M, 0, NULL);
    TRY(graph_matrix(g, &pattern, GrB_BOOL, g->n));
    TRY(GrB_apply(pattern, NULL, NULL, GxB_ONE_BOOL, M, NULL));
    return GxB_Vector_diag(*loops, pattern, 0, NULL);
}

GrB_Info graph_neighbour_counts(Graph *graph, GrB_Vector *count, GrB_Matrix S) {
    GrB_Vector loops = NULL;
    Measure m = measure_of(GrB_INT64, false);
    TRY(sum_rows(graph, count, m, S, NULL));
    TRY(find_loops(graph, &loops, m, S));
    return GrB_eWiseAdd(*count, NULL, NULL, GrB_MINUS_INT64, *count, loops, NULL);
}

typedef struct {
    GrB_Vector *total, *in, *out;
} Wanted;

static GrB_Info degrees(Graph *g, Wanted wanted, GrB_Matrix A, bool is_weighted) {
    GrB_Vector total = NULL, in = NULL, out = NULL, other_ends = NULL;
    WeightSurvey weights = {0};
    Measure m = measure_of(is_weighted ? GrB_FP64 : GrB_INT64, is_weighted);
    TRY(graph_open(g, A));
    TRY(graph_check_size(g));
    if (is_weighted)
        TRY(graph_check_weights(g, &weights, finite_weights));
    TRY(report_progress(0, 0));
    bool is_undirected = matrix_is_declared_symmetric(A);
    if (wanted.out || wanted.total)
        TRY(sum_rows(g, &out, m, A, NULL));
    if (wanted.in || (wanted.total && !is_undirected))
        TRY(sum_rows(g, &in, m, A, is_undirected ? NULL : GrB_DESC_T0));
    if (wanted.total) {
        other_ends = in;
        if (is_undirected)
            TRY(find_loops(g, &other_ends, m, A));
        TRY(graph_vector(g, &total, m.type));
        TRY(GrB_eWiseAdd(total, NULL, NULL, m.plus, out, other_ends, NULL));
    }
    TRY(graph_hand_over(g, wanted.total, total));
    TRY(graph_hand_over(g, wanted.in, in));
    return graph_hand_over(g, wanted.out, out);
}

GrB_Info gn_degrees(GrB_Vector *total, GrB_Vector *in, GrB_Vector *out, GrB_Matrix A, bool weighted) {
    Graph graph = {0};
    GrB_Vector *results[] = {total, in, out};
    for (size_t k = 0; k < sizeof results / sizeof *results; k++)
        if (results[k])
            *results[k] = NULL;
    return graph_close(&graph, __func__, degrees(&graph, (Wanted){total, in, out}, A, weighted));
}
