// The graph algorithms share these functions. Each algorithm is a function that may return at any failed
// call. The objects that it makes belong to its Graph, which a wrapper closes.
#ifndef GRAPNEL_GRAPH_GRAPH_H
#define GRAPNEL_GRAPH_GRAPH_H

#include "api/operations/graph_operations.h"
#include "base/progress.h"
#include "base/status.h"
#include "grapnel_graph.h"

typedef struct {
    GrB_Matrix A;
    GrB_Index n, edges;
    GrB_Type weight_type;
    GrB_Type index_type; // Results give vertices and counts in this type.

    size_t owned_count, owned_capacity;
    struct Owned *owned;
} Graph;

// Checks that A is square. The Graph must have been zeroed.
GrB_Info graph_open(Graph *graph, GrB_Matrix A);
// Frees what the Graph owns, and names the function in a failure's message. Returns the status.
GrB_Info graph_close(Graph *graph, const char *function, GrB_Info status);

// ---- Making objects that the Graph owns

GrB_Info graph_scalar(Graph *graph, GrB_Scalar *s, GrB_Type type, double value);
GrB_Info graph_vector(Graph *graph, GrB_Vector *v, GrB_Type type);
// The vector has the same value at every vertex.
GrB_Info graph_full_vector(Graph *graph, GrB_Vector *v, GrB_Type type, double value);
// The matrix has that many rows, and a column for each vertex.
GrB_Info graph_matrix(Graph *graph, GrB_Matrix *M, GrB_Type type, GrB_Index rows);
// The matrix has that vector on its diagonal.
GrB_Info graph_diagonal(Graph *graph, GrB_Matrix *D, GrB_Vector v);
// Allocates a zeroed array. `array` is the address of the pointer that receives it.
GrB_Info graph_array(Graph *graph, void *array, GrB_Index count, size_t element_size);
// Frees the objects made since graph->owned_count was `kept`.
void graph_release(Graph *graph, size_t kept);

// Checks the pointer to a result, and sets the result to NULL until graph_hand_over gives it.
GrB_Info graph_expect(GrB_Vector *result);
// Gives the vector to the caller as the result. Nothing happens if `result` is NULL.
GrB_Info graph_hand_over(Graph *graph, GrB_Vector *result, GrB_Vector v);
// These do the same for a matrix.
GrB_Info graph_expect_matrix(GrB_Matrix *result);
GrB_Info graph_hand_over_matrix(Graph *graph, GrB_Matrix *result, GrB_Matrix M);
// Gives up a vector or matrix that the algorithm stores in its result itself.
void graph_disown(Graph *graph, const void *object);

// ---- Limits

GrB_Info graph_check_source(const Graph *graph, GrB_Index source);
// Refuses a graph that is too large for an algorithm that gives every vertex a value.
GrB_Info graph_check_size(const Graph *graph);
// Returns whether an array over the vertices is in proportion to the edges.
bool graph_is_compact(const Graph *graph);

// ---- Weights

// This describes a real type as <float.h> does.
typedef struct {
    int digits, least_exponent;
} Precision;

// Booleans count as integers.
bool graph_has_integer_weights(const Graph *graph);
Precision graph_weight_precision(const Graph *graph);

// An analysis takes the weights from least to greatest. The demand says so in words.
typedef struct {
    double least, greatest;
    const char *demand;
} WeightRange;

// In the order of their names, these are [0, infinity), (0, infinity], (-infinity, infinity] and
// (-infinity, infinity).
extern const WeightRange strengths, positive_lengths, signed_lengths, finite_weights;

// Refuses a type that is not real, and names the first edge whose weight is NaN or outside the range.
GrB_Info graph_check_weights(Graph *graph, WeightSurvey *survey, WeightRange range);
void graph_forget_refused_edge(void);

// ---- Other views of the edges, whose values mean nothing unless that is said

// P is true wherever M has an entry. S is that in CSR, without the diagonal. Both keep a declared symmetry.
GrB_Info graph_pattern(Graph *graph, GrB_Matrix *P, GrB_Matrix M);
GrB_Info graph_without_loops(Graph *graph, GrB_Matrix *S, GrB_Matrix M);
// R is A', with its weights. R may be A itself.
GrB_Info graph_reversed(Graph *graph, GrB_Matrix *R);
// U has an edge both ways wherever A has one either way. U may be A itself.
GrB_Info graph_undirected(Graph *graph, GrB_Matrix *U);
// S is the undirected graph without self-loops.
GrB_Info graph_simple(Graph *graph, GrB_Matrix *S);
// W is A + A', with that GrB_INT64 value for each entry of A.
GrB_Info graph_both_ways(Graph *graph, GrB_Matrix *W, int64_t value);
// Finds the length of each row, in GrB_INT64. Empty rows have no entry.
GrB_Info graph_degrees(Graph *graph, GrB_Vector *degree, GrB_Matrix M);
// U has each edge of a symmetric matrix once, with its value, from the end of lower degree to the other. No
// row of U is then longer than the square root of twice the edges.
GrB_Info graph_oriented(Graph *graph, GrB_Matrix *U, GrB_Matrix S, GrB_Vector degree);

#endif
