// Part of GraphBLAS.h: whole matrices to and from the caller's arrays, and to and from bytes.
#ifndef GRAPHBLAS_IMPORT_H
#define GRAPHBLAS_IMPORT_H

#include "GraphBLAS.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Import and export

// `starts` holds offsets and `indices` the columns in CSR, and the rows in CSC. In COO `starts` holds the
// rows and `indices` the columns, as in SuiteSparse.
typedef enum {
    GrB_CSR_FORMAT = 0,
    GrB_CSC_FORMAT = 1,
    GrB_COO_FORMAT = 2,
    GNI_SIGNED_FORMAT = -1
} GrB_Format;

GN_API GrB_Info GrB_Matrix_exportHint(GrB_Format *format, GrB_Matrix A);
GN_API GrB_Info GrB_Matrix_exportSize(GrB_Index *start_count, GrB_Index *index_count, GrB_Index *value_count,
                                      GrB_Format format, GrB_Matrix A);

// Values are not cast. Import takes indices in any order, and export sorts them.
// clang-format off
#define GNI_DECLARE_IMPORT(T, Element, P) \
    GN_API GrB_Info P##_Matrix_import_##T(GrB_Matrix *A, GrB_Type type, GrB_Index rows, GrB_Index columns, \
        const GrB_Index *starts, const GrB_Index *indices, const Element *values, \
        GrB_Index start_count, GrB_Index index_count, GrB_Index value_count, GrB_Format format); \
    GN_API GrB_Info P##_Matrix_export_##T(GrB_Index *starts, GrB_Index *indices, Element *values, \
        GrB_Index *start_count, GrB_Index *index_count, GrB_Index *value_count, GrB_Format format, GrB_Matrix A);
GNI_TYPES(GNI_DECLARE_IMPORT, GrB)
GNI_COMPLEX_TYPES(GNI_DECLARE_IMPORT, GxB)
GNI_DECLARE_IMPORT(UDT, void, GrB)
// clang-format on

// ---- Serialization, in the format of docs/serialization.md

// Exactly what serialize will write.
GN_API GrB_Info GrB_Matrix_serializeSize(GrB_Index *size, GrB_Matrix A);
// *size is the room in the blob, and becomes the number of bytes written.
GN_API GrB_Info GrB_Matrix_serialize(void *blob, GrB_Index *size, GrB_Matrix A);
// The type may be NULL unless it is user-defined. GrB_INVALID_OBJECT if the blob is truncated or altered.
GN_API GrB_Info GrB_Matrix_deserialize(GrB_Matrix *A, GrB_Type type, const void *blob, GrB_Index size);

#ifdef __cplusplus
}
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L

#define GrB_Matrix_import(A, type, rows, columns, starts, indices, values, ...) \
    GNI_BY_ARRAY(values, _Matrix_import)(A, type, rows, columns, starts, indices, values, __VA_ARGS__)
#define GrB_Matrix_export(starts, indices, values, ...) \
    GNI_BY_POINTER(values, _Matrix_export, )(starts, indices, values, __VA_ARGS__)

#endif

#endif
