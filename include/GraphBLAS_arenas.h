// Part of GraphBLAS.h: arenas, which are numbered sets of allocation functions.
//
// Arena 0 has GxB_init's functions, and Grapnel does its own work there. The data arena says whose functions
// allocate and free the arrays that pass to and from the program. The header arena is only recorded.
#ifndef GRAPHBLAS_ARENAS_H
#define GRAPHBLAS_ARENAS_H

#include "GraphBLAS.h"

#ifdef __cplusplus
extern "C" {
#endif

// Each arena from 1 to GxB_NARENAS - 1 can be given its functions once. calloc and realloc may be NULL.
GN_API GrB_Info GxB_arena_init(int arena, void *(*allocate)(size_t), void *(*allocate_zeroed)(size_t, size_t),
                               void *(*reallocate)(void *, size_t), void (*release)(void *));
GN_API GrB_Info GxB_arena_initialized(int *is_initialized, int arena);

// Each of these is the function without "_arena", with the arenas of what it makes. The tables list
// X(the name, the function without arenas, its parameters, its arguments). The first parameter is `made`.
// clang-format off
#define GNI_MONOID_IN_ARENA(X, T, Value, P) \
    X(Monoid_new_arena_##T, P##_Monoid_new_##T, (GrB_Monoid *made, GrB_BinaryOp op, Value identity), (made, op, identity)) \
    X(Monoid_terminal_new_arena_##T, GxB_Monoid_terminal_new_##T, \
      (GrB_Monoid *made, GrB_BinaryOp op, Value identity, Value terminal), (made, op, identity, terminal))
#define GNI_TYPED_MONOID_IN_ARENA(T, ctype, X, P) GNI_MONOID_IN_ARENA(X, T, ctype, P)
#define GNI_WITH_HEADER_ARENA(X) \
    X(Type_new_arena, GxB_Type_new, (GrB_Type *made, size_t size, const char *name, const char *definition), \
      (made, size, name, definition)) \
    X(UnaryOp_new_arena, GxB_UnaryOp_new, \
      (GrB_UnaryOp *made, GxB_unary_function f, GrB_Type z, GrB_Type x, const char *name, const char *definition), \
      (made, f, z, x, name, definition)) \
    X(BinaryOp_new_arena, GxB_BinaryOp_new, (GrB_BinaryOp *made, GxB_binary_function f, GrB_Type z, GrB_Type x, \
      GrB_Type y, const char *name, const char *definition), (made, f, z, x, y, name, definition)) \
    X(IndexUnaryOp_new_arena, GxB_IndexUnaryOp_new, (GrB_IndexUnaryOp *made, GxB_index_unary_function f, GrB_Type z, \
      GrB_Type x, GrB_Type y, const char *name, const char *definition), (made, f, z, x, y, name, definition)) \
    X(IndexBinaryOp_new_arena, GxB_IndexBinaryOp_new, (GxB_IndexBinaryOp *made, GxB_index_binary_function f, \
      GrB_Type z, GrB_Type x, GrB_Type y, GrB_Type theta, const char *name, const char *definition), \
      (made, f, z, x, y, theta, name, definition)) \
    X(BinaryOp_new_IndexOp_arena, GxB_BinaryOp_new_IndexOp, (GrB_BinaryOp *made, GxB_IndexBinaryOp op, GrB_Scalar theta), \
      (made, op, theta)) \
    GNI_TYPES(GNI_TYPED_MONOID_IN_ARENA, X, GrB) GNI_COMPLEX_TYPES(GNI_TYPED_MONOID_IN_ARENA, X, GxB) \
    GNI_MONOID_IN_ARENA(X, UDT, void *, GrB) \
    X(Semiring_new_arena, GrB_Semiring_new, (GrB_Semiring *made, GrB_Monoid add, GrB_BinaryOp multiply), \
      (made, add, multiply)) \
    X(Descriptor_new_arena, GrB_Descriptor_new, (GrB_Descriptor *made), (made)) \
    X(Context_new_arena, GxB_Context_new, (GxB_Context *made), (made))
#define GNI_WITH_BOTH_ARENAS(X) \
    X(Scalar_new_arena, GrB_Scalar_new, (GrB_Scalar *made, GrB_Type type), (made, type)) \
    X(Vector_new_arena, GrB_Vector_new, (GrB_Vector *made, GrB_Type type, GrB_Index size), (made, type, size)) \
    X(Matrix_new_arena, GrB_Matrix_new, (GrB_Matrix *made, GrB_Type type, GrB_Index rows, GrB_Index columns), \
      (made, type, rows, columns)) \
    X(Scalar_dup_arena, GrB_Scalar_dup, (GrB_Scalar *made, GrB_Scalar s), (made, s)) \
    X(Vector_dup_arena, GrB_Vector_dup, (GrB_Vector *made, GrB_Vector u), (made, u)) \
    X(Matrix_dup_arena, GrB_Matrix_dup, (GrB_Matrix *made, GrB_Matrix A), (made, A)) \
    X(Matrix_diag_arena, GrB_Matrix_diag, (GrB_Matrix *made, GrB_Vector v, int64_t k), (made, v, k))
#define GNI_WITH_ARENAS_AND_DESCRIPTOR(X) \
    X(Vector_deserialize_arena, GxB_Vector_deserialize, (GrB_Vector *made, GrB_Type type, const void *blob, GrB_Index size), \
      (made, type, blob, size)) \
    X(Matrix_deserialize_arena, GxB_Matrix_deserialize, (GrB_Matrix *made, GrB_Type type, const void *blob, GrB_Index size), \
      (made, type, blob, size)) \
    X(Matrix_reshapeDup_arena, GxB_Matrix_reshapeDup, \
      (GrB_Matrix *made, GrB_Matrix A, bool by_column, GrB_Index rows, GrB_Index columns), (made, A, by_column, rows, columns))

#define GNI_SPREAD(...) __VA_ARGS__
#define GNI_DECLARE_WITH_HEADER_ARENA(name, plain, parameters, arguments) \
    GN_API GrB_Info GxB_##name(GNI_SPREAD parameters, int header_arena);
#define GNI_DECLARE_WITH_BOTH_ARENAS(name, plain, parameters, arguments) \
    GN_API GrB_Info GxB_##name(GNI_SPREAD parameters, int header_arena, int data_arena);
#define GNI_DECLARE_WITH_ARENAS_AND_DESCRIPTOR(name, plain, parameters, arguments) \
    GN_API GrB_Info GxB_##name(GNI_SPREAD parameters, int header_arena, int data_arena, GrB_Descriptor desc);
GNI_WITH_HEADER_ARENA(GNI_DECLARE_WITH_HEADER_ARENA)
GNI_WITH_BOTH_ARENAS(GNI_DECLARE_WITH_BOTH_ARENAS)
GNI_WITH_ARENAS_AND_DESCRIPTOR(GNI_DECLARE_WITH_ARENAS_AND_DESCRIPTOR)
// clang-format on

GN_API GrB_Info GxB_Iterator_new_arena(GxB_Iterator *iterator, int header_arena);
GN_API GrB_Info GxB_Container_new_arena(GxB_Container *container, int header_arena, int data_arena);
GN_API GrB_Info GxB_Matrix_split_arena(GrB_Matrix *tiles, GrB_Index tile_rows, GrB_Index tile_columns,
                                       const GrB_Index *heights, const GrB_Index *widths, GrB_Matrix A,
                                       int header_arena, int data_arena, GrB_Descriptor desc);
// The caller frees the blob with that arena's function.
GN_API GrB_Info GxB_Vector_serialize_arena(void **blob, GrB_Index *size, GrB_Vector u, int data_arena,
                                           GrB_Descriptor desc);
GN_API GrB_Info GxB_Matrix_serialize_arena(void **blob, GrB_Index *size, GrB_Matrix A, int data_arena,
                                           GrB_Descriptor desc);

// The object lets go of the arrays that it has from other arenas. Its handle stays the same.
GN_API GrB_Info GxB_Scalar_set_arenas(GrB_Scalar *s, int header_arena, int data_arena);
GN_API GrB_Info GxB_Vector_set_arenas(GrB_Vector *v, int header_arena, int data_arena);
GN_API GrB_Info GxB_Matrix_set_arenas(GrB_Matrix *A, int header_arena, int data_arena);

#ifdef __cplusplus
}
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L

#define GxB_Monoid_new_arena(monoid, op, identity, header_arena) \
    GNI_BY_VALUE_WITH(GxB, identity, _Monoid_new_arena, )(monoid, op, identity, header_arena)
#define GxB_Monoid_terminal_new_arena(monoid, op, identity, terminal, header_arena) \
    GNI_BY_VALUE_WITH(GxB, identity, _Monoid_terminal_new_arena, )                  \
    (monoid, op, identity, terminal, header_arena)

#endif

#endif
