// Seeded operands of one type, which are freed together, and digests of results.
#ifndef PLAIN_SCENE_H
#define PLAIN_SCENE_H

#include "must.h"

enum { SCENE_OBJECTS = 8 };

typedef struct {
    GrB_Type type;
    GrB_BinaryOp plus, times;
    GrB_Monoid sum;
    GrB_Semiring plus_times;
    GrB_Matrix matrices[SCENE_OBJECTS];
    GrB_Vector vectors[SCENE_OBJECTS];
    size_t matrix_count, vector_count;
} Scene;

// Of GrB_FP32 or GrB_FP64.
Scene scene_new(GrB_Type type);
void scene_free(Scene *scene);

// Places for handles that the scene will free.
GrB_Matrix *scene_matrix(Scene *scene);
GrB_Vector *scene_vector(Scene *scene);

GrB_Matrix empty_matrix(Scene *scene, GrB_Index rows, GrB_Index columns, gn_format format);
GrB_Vector empty_vector(Scene *scene, GrB_Index size);
// The lengths of the rows fall as 1 / row, and a few columns have a third of the entries.
GrB_Matrix skewed_matrix(Scene *scene, GrB_Index rows, GrB_Index columns);
GrB_Matrix full_matrix(Scene *scene, GrB_Index rows, GrB_Index columns, gn_format format);
// `depth` layers of `width` vertices. Vertex 0 leads to the whole of the next layer, and the others to two.
GrB_Matrix layered_graph(Scene *scene, GrB_Index width, GrB_Index depth);
// With an entry at every `spacing`-th index.
GrB_Vector spaced_vector(Scene *scene, GrB_Index size, GrB_Index spacing);

uint64_t digest_of_matrix(GrB_Matrix A);
uint64_t digest_of_vector(GrB_Vector v);

#endif
