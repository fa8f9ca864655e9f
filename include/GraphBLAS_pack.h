// Part of GraphBLAS.h: arrays that pass between a program and an object, together with their ownership.
#ifndef GRAPHBLAS_PACK_H
#define GRAPHBLAS_PACK_H

#include "GraphBLAS.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Pack, unpack, import and export
//
// Pack replaces an object's entries with the arrays, and sets the caller's pointers to NULL. Unpack gives the
// arrays to the caller, and leaves the object empty. Import and export also create and free the object.
// Arrays come from GxB_init's malloc and go to its free, and their sizes are in bytes. After a failure the
// arrays have the same owner as before.
//
// `iso` means that there is one value for all entries, and `jumbled` that the indices of a row or column may
// be in any order. Unpack and export take NULL for either, and then give every value, or sorted indices.

// These are the parameters of each kind of format. `Out` is * in unpack and export, and otherwise nothing.
// clang-format off
#define GNI_SPARSE_ARRAYS(Out) GrB_Index **offsets, GrB_Index **indices, void **values, \
    GrB_Index Out offsets_size, GrB_Index Out indices_size, GrB_Index Out values_size, bool Out iso, bool Out jumbled
#define GNI_HYPERSPARSE_ARRAYS(Out) GrB_Index **offsets, GrB_Index **lines, GrB_Index **indices, void **values, \
    GrB_Index Out offsets_size, GrB_Index Out lines_size, GrB_Index Out indices_size, GrB_Index Out values_size, \
    bool Out iso, GrB_Index Out line_count, bool Out jumbled
#define GNI_BITMAP_ARRAYS(Out) int8_t **present, void **values, \
    GrB_Index Out present_size, GrB_Index Out values_size, bool Out iso, GrB_Index Out entries
#define GNI_FULL_ARRAYS(Out) void **values, GrB_Index Out values_size, bool Out iso
#define GNI_SPARSE_VECTOR_ARRAYS(Out) GrB_Index **indices, void **values, \
    GrB_Index Out indices_size, GrB_Index Out values_size, bool Out iso, GrB_Index Out entries, bool Out jumbled

// X(the end of the function's name, the kind of format, whether it is by column)
#define GNI_MATRIX_FORMATS(X) \
    X(CSR, SPARSE, false) X(HyperCSR, HYPERSPARSE, false) X(BitmapR, BITMAP, false) X(FullR, FULL, false) \
    X(CSC, SPARSE, true)  X(HyperCSC, HYPERSPARSE, true)  X(BitmapC, BITMAP, true)  X(FullC, FULL, true)
#define GNI_VECTOR_FORMATS(X) X(CSC, SPARSE_VECTOR, true) X(Bitmap, BITMAP, true) X(Full, FULL, true)

#define GNI_DECLARE_MATRIX_PACK(Format, KIND, by_column) \
    GN_API GrB_Info GxB_Matrix_pack_##Format(GrB_Matrix A, GNI_##KIND##_ARRAYS(), GrB_Descriptor desc); \
    GN_API GrB_Info GxB_Matrix_unpack_##Format(GrB_Matrix A, GNI_##KIND##_ARRAYS(*), GrB_Descriptor desc); \
    GN_API GrB_Info GxB_Matrix_import_##Format(GrB_Matrix *A, GrB_Type type, GrB_Index rows, GrB_Index columns, \
                                               GNI_##KIND##_ARRAYS(), GrB_Descriptor desc); \
    GN_API GrB_Info GxB_Matrix_export_##Format(GrB_Matrix *A, GrB_Type *type, GrB_Index *rows, GrB_Index *columns, \
                                               GNI_##KIND##_ARRAYS(*), GrB_Descriptor desc);
#define GNI_DECLARE_VECTOR_PACK(Format, KIND, by_column) \
    GN_API GrB_Info GxB_Vector_pack_##Format(GrB_Vector v, GNI_##KIND##_ARRAYS(), GrB_Descriptor desc); \
    GN_API GrB_Info GxB_Vector_unpack_##Format(GrB_Vector v, GNI_##KIND##_ARRAYS(*), GrB_Descriptor desc); \
    GN_API GrB_Info GxB_Vector_import_##Format(GrB_Vector *v, GrB_Type type, GrB_Index size, \
                                               GNI_##KIND##_ARRAYS(), GrB_Descriptor desc); \
    GN_API GrB_Info GxB_Vector_export_##Format(GrB_Vector *v, GrB_Type *type, GrB_Index *size, \
                                               GNI_##KIND##_ARRAYS(*), GrB_Descriptor desc);
GNI_MATRIX_FORMATS(GNI_DECLARE_MATRIX_PACK)
GNI_VECTOR_FORMATS(GNI_DECLARE_VECTOR_PACK)
// clang-format on

// Grapnel keeps no hash of a hypersparse matrix's rows. Unpack gives NULL, and pack leaves Y with the caller.
GN_API GrB_Info GxB_unpack_HyperHash(GrB_Matrix A, GrB_Matrix *Y, GrB_Descriptor desc);
GN_API GrB_Info GxB_pack_HyperHash(GrB_Matrix A, GrB_Matrix *Y, GrB_Descriptor desc);

// ---- Load and unload

// The vector becomes full, with the array's type and length. With GrB_DEFAULT as the handling it owns the
// array, and *array becomes NULL. With GxB_IS_READONLY the array stays the caller's, and the vector cannot be
// an output. The number of the array's arena is added to either.
GN_API GrB_Info GxB_Vector_load(GrB_Vector v, void **array, GrB_Type type, uint64_t length, uint64_t bytes,
                                int handling, GrB_Descriptor desc);
// The vector must have every entry, and is left with a size of 0.
GN_API GrB_Info GxB_Vector_unload(GrB_Vector v, void **array, GrB_Type *type, uint64_t *length,
                                  uint64_t *bytes, int *handling, GrB_Descriptor desc);

// A container holds each array of a matrix as a full vector. Programs store this struct, so it has
// SuiteSparse's layout.
struct GxB_Container_struct {
    uint64_t nrows, ncols;
    int64_t nrows_nonempty, ncols_nonempty; // -1 if unknown
    uint64_t nvals;
    uint64_t u64_future[11];
    int32_t format;      // GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP or GxB_FULL
    int32_t orientation; // GrB_ROWMAJOR or GrB_COLMAJOR
    int32_t header_arena;
    uint32_t u32_future[13];
    GrB_Vector p, h, b, i, x; // the offsets, the listed lines, the bitmap, the indices and the values
    GrB_Vector vector_future[11];
    GrB_Matrix Y; // SuiteSparse's hash of h. Load and unload free it
    GrB_Matrix matrix_future[15];
    bool iso, jumbled;
    bool bool_future[30];
    void *void_future[16];
};

GN_API GrB_Info GxB_Container_new(GxB_Container *container);
GN_API GrB_Info GxB_Container_free(GxB_Container *container);
// The object takes the container's type, shape and arrays. A vector needs one column, by column.
GN_API GrB_Info GxB_load_Matrix_from_Container(GrB_Matrix A, GxB_Container container, GrB_Descriptor desc);
GN_API GrB_Info GxB_load_Vector_from_Container(GrB_Vector v, GxB_Container container, GrB_Descriptor desc);
// The container takes the object's arrays, in the format that the object reports. The object's size becomes
// 0.
GN_API GrB_Info GxB_unload_Matrix_into_Container(GrB_Matrix A, GxB_Container container, GrB_Descriptor desc);
GN_API GrB_Info GxB_unload_Vector_into_Container(GrB_Vector v, GxB_Container container, GrB_Descriptor desc);

#ifdef __cplusplus
}
#endif

#endif
