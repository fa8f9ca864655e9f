// A Graph owns the temporary objects of one algorithm, so that an early return leaks nothing.
#include "graph/graph.h"

#include "base/memory.h"

typedef struct Owned {
    GrB_Scalar scalar;
    GrB_Vector vector;
    GrB_Matrix matrix;
    void *array;
} Owned;

GrB_Info graph_open(Graph *graph, GrB_Matrix A) {
    GrB_Index columns = 0;
    graph_forget_refused_edge();
    // Unlike the sizes, this is refused while a schedule is being recorded, before anything is added to it.
    TRY(GrB_Matrix_nvals(&graph->edges, A));
    TRY(GrB_Matrix_nrows(&graph->n, A));
    TRY(GrB_Matrix_ncols(&columns, A));
    if (graph->n != columns)
        return FAIL(GrB_DIMENSION_MISMATCH,
                    "a graph's matrix must be square, and this is %" PRIu64 " x %" PRIu64, graph->n, columns);
    TRY(GxB_Matrix_type(&graph->weight_type, A));
    graph->A = A;
    graph->index_type = graph->n <= INT32_MAX ? GrB_INT32 : GrB_INT64;
    return GrB_SUCCESS;
}

void graph_release(Graph *graph, size_t kept) {
    while (graph->owned_count > kept) {
        Owned *last = &graph->owned[--graph->owned_count];
        GrB_free(&last->scalar);
        GrB_free(&last->vector);
        GrB_free(&last->matrix);
        memory_free(last->array);
    }
}

GrB_Info graph_close(Graph *graph, const char *function, GrB_Info status) {
    graph_release(graph, 0);
    memory_free(graph->owned);
    return status_in(function, status);
}

static GrB_Info next_slot(Owned **slot, Graph *graph) {
    if (graph->owned_count == graph->owned_capacity) {
        size_t capacity = 2 * graph->owned_capacity + 16;
        Owned *larger = memory_enlarge(graph->owned, graph->owned_count, capacity, sizeof(Owned));
        if (!larger)
            return GrB_OUT_OF_MEMORY;
        graph->owned = larger;
        graph->owned_capacity = capacity;
    }
    *slot = &graph->owned[graph->owned_count++];
    **slot = (Owned){0};
    return GrB_SUCCESS;
}

GrB_Info graph_scalar(Graph *graph, GrB_Scalar *s, GrB_Type type, double value) {
    Owned *slot = NULL;
    TRY(next_slot(&slot, graph));
    TRY(GrB_Scalar_new(&slot->scalar, type));
    *s = slot->scalar;
    return GrB_Scalar_setElement(*s, value);
}

GrB_Info graph_vector(Graph *graph, GrB_Vector *v, GrB_Type type) {
    Owned *slot = NULL;
    TRY(next_slot(&slot, graph));
    TRY(GrB_Vector_new(&slot->vector, type, graph->n));
    *v = slot->vector;
    return GrB_SUCCESS;
}

GrB_Info graph_full_vector(Graph *graph, GrB_Vector *v, GrB_Type type, double value) {
    TRY(graph_vector(graph, v, type));
    return GrB_assign(*v, NULL, NULL, value, GrB_ALL, graph->n, NULL);
}

GrB_Info graph_matrix(Graph *graph, GrB_Matrix *M, GrB_Type type, GrB_Index rows) {
    Owned *slot = NULL;
    TRY(next_slot(&slot, graph));
    TRY(GrB_Matrix_new(&slot->matrix, type, rows, graph->n));
    *M = slot->matrix;
    return GrB_SUCCESS;
}

GrB_Info graph_diagonal(Graph *graph, GrB_Matrix *D, GrB_Vector v) {
    Owned *slot = NULL;
    TRY(next_slot(&slot, graph));
    TRY(GrB_Matrix_diag(&slot->matrix, v, 0));
    *D = slot->matrix;
    return GrB_SUCCESS;
}

GrB_Info graph_array(Graph *graph, void *array, GrB_Index count, size_t element_size) {
    Owned *slot = NULL;
    TRY(next_slot(&slot, graph));
    slot->array = memory_allocate_zeroed(count, element_size);
    memcpy(array, &slot->array, sizeof slot->array);
    return slot->array ? GrB_SUCCESS : GrB_OUT_OF_MEMORY;
}

GrB_Info graph_expect(GrB_Vector *result) {
    if (!result)
        return FAIL(GrB_NULL_POINTER, "the pointer to the result is NULL");
    *result = NULL;
    return GrB_SUCCESS;
}

void graph_disown(Graph *graph, const void *object) {
    for (size_t k = 0; k < graph->owned_count; k++)
        if (graph->owned[k].vector == object || graph->owned[k].matrix == object)
            graph->owned[k] = (Owned){0};
}

GrB_Info graph_hand_over(Graph *graph, GrB_Vector *result, GrB_Vector v) {
    if (result) {
        graph_disown(graph, v);
        *result = v;
    }
    return GrB_SUCCESS;
}

GrB_Info graph_expect_matrix(GrB_Matrix *result) {
    if (!result)
        return FAIL(GrB_NULL_POINTER, "the pointer to the result is NULL");
    *result = NULL;
    return GrB_SUCCESS;
}

GrB_Info graph_hand_over_matrix(Graph *graph, GrB_Matrix *result, GrB_Matrix M) {
    if (result) {
        graph_disown(graph, M);
        *result = M;
    }
    return GrB_SUCCESS;
}

GrB_Info graph_check_source(const Graph *graph, GrB_Index source) {
    if (source < graph->n)
        return GrB_SUCCESS;
    return FAIL(GrB_INVALID_INDEX, "source %" PRIu64 " is not below the %" PRIu64 " vertices", source,
                graph->n);
}

GrB_Info graph_check_size(const Graph *graph) {
    if (graph->n <= GRAPH_VERTEX_LIMIT)
        return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "%" PRIu64 " vertices are more than the limit of %" PRIu64, graph->n,
                GRAPH_VERTEX_LIMIT);
}

bool graph_is_compact(const Graph *graph) {
    enum { ALWAYS_AFFORDABLE = 1 << 22, VERTICES_PER_EDGE = 16 };
    return graph->n <= GRAPH_VERTEX_LIMIT &&
           (graph->n <= ALWAYS_AFFORDABLE || graph->n / VERTICES_PER_EDGE <= graph->edges);
}

// ---- Other views of the edges

GrB_Info graph_pattern(Graph *graph, GrB_Matrix *P, GrB_Matrix M) {
    TRY(graph_matrix(graph, P, GrB_BOOL, graph->n));
    TRY(GrB_apply(*P, NULL, NULL, GxB_ONE_BOOL, M, NULL));
    if (matrix_is_declared_symmetric(M))
        matrix_mark_symmetric(*P);
    return GrB_SUCCESS;
}

GrB_Info graph_without_loops(Graph *graph, GrB_Matrix *S, GrB_Matrix M) {
    TRY(graph_pattern(graph, S, M));
    TRY(GrB_select(*S, NULL, NULL, GrB_OFFDIAG, *S, 0, NULL));
    TRY(gn_matrix_convert(*S, GN_FORMAT_CSR, NULL));
    if (matrix_is_declared_symmetric(M))
        matrix_mark_symmetric(*S);
    return GrB_SUCCESS;
}

GrB_Info graph_reversed(Graph *graph, GrB_Matrix *R) {
    *R = graph->A;
    if (matrix_is_declared_symmetric(graph->A))
        return GrB_SUCCESS;
    TRY(graph_matrix(graph, R, graph->weight_type, graph->n));
    return GrB_transpose(*R, NULL, NULL, graph->A, NULL);
}

GrB_Info graph_undirected(Graph *graph, GrB_Matrix *U) {
    *U = graph->A;
    if (matrix_is_declared_symmetric(graph->A))
        return GrB_SUCCESS;
    TRY(graph_pattern(graph, U, graph->A));
    TRY(GrB_eWiseAdd(*U, NULL, NULL, GrB_LOR, *U, *U, GrB_DESC_T1));
    matrix_mark_symmetric(*U);
    return GrB_SUCCESS;
}

GrB_Info graph_simple(Graph *graph, GrB_Matrix *S) {
    GrB_Matrix U = NULL;
    TRY(graph_undirected(graph, &U));
    return graph_without_loops(graph, S, U);
}

GrB_Info graph_both_ways(Graph *graph, GrB_Matrix *W, int64_t value) {
    bool is_symmetric = matrix_is_declared_symmetric(graph->A);
    TRY(graph_matrix(graph, W, GrB_INT64, graph->n));
    TRY(GrB_apply(*W, NULL, NULL, GrB_SECOND_INT64, graph->A, is_symmetric ? 2 * value : value, NULL));
    return is_symmetric ? GrB_SUCCESS : GrB_eWiseAdd(*W, NULL, NULL, GrB_PLUS_INT64, *W, *W, GrB_DESC_T1);
}

GrB_Info graph_degrees(Graph *graph, GrB_Vector *degree, GrB_Matrix M) {
    GrB_Vector ones = NULL;
    TRY(graph_full_vector(graph, &ones, GrB_INT64, 1));
    TRY(graph_vector(graph, degree, GrB_INT64));
    return GrB_mxv(*degree, NULL, NULL, GxB_PLUS_PAIR_INT64, M, ones, NULL);
}

// Edges lead to the higher rank, where rank(v) = degree(v) * n + v.
GrB_Info graph_oriented(Graph *graph, GrB_Matrix *U, GrB_Matrix S, GrB_Vector degree) {
    GrB_Vector rank = NULL;
    GrB_Type type = NULL;
    TRY(graph_vector(graph, &rank, GrB_INT64));
    TRY(GrB_apply(rank, NULL, NULL, GrB_TIMES_INT64, degree, (int64_t)graph->n, NULL));
    TRY(GrB_apply(rank, NULL, GrB_PLUS_INT64, GrB_ROWINDEX_INT64, degree, 0, NULL));
    TRY(GxB_Matrix_type(&type, S));
    TRY(graph_matrix(graph, U, type, graph->n));
    return submit_select_ends(*U, GrB_LT_INT64, S, rank);
}
