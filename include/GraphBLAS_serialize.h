// Part of GraphBLAS.h: SuiteSparse's functions for serialization. docs/serialization.md describes both kinds
// of blob, Grapnel's and SuiteSparse's. Every function that reads a blob takes either.
#ifndef GRAPHBLAS_SERIALIZE_H
#define GRAPHBLAS_SERIALIZE_H

#include "GraphBLAS.h"

#ifdef __cplusplus
extern "C" {
#endif

// These write a blob that SuiteSparse can read, compressed as the descriptor's GxB_COMPRESSION says. The blob
// comes from the allocator that GxB_init was given, or else from malloc, and the caller frees it.
GN_API GrB_Info GxB_Matrix_serialize(void **blob, GrB_Index *size, GrB_Matrix A, GrB_Descriptor desc);
GN_API GrB_Info GxB_Vector_serialize(void **blob, GrB_Index *size, GrB_Vector u, GrB_Descriptor desc);

// These are like GrB_Matrix_deserialize. A vector's blob is that of a matrix with one column.
GN_API GrB_Info GxB_Matrix_deserialize(GrB_Matrix *A, GrB_Type type, const void *blob, GrB_Index size,
                                       GrB_Descriptor desc);
GN_API GrB_Info GxB_Vector_deserialize(GrB_Vector *w, GrB_Type type, const void *blob, GrB_Index size,
                                       GrB_Descriptor desc);

// This gives the name in C of the blob's type, and needs room for GxB_MAX_NAME_LEN bytes.
GN_API GrB_Info GxB_deserialize_type_name(char *name, const void *blob, GrB_Index size);

// These read a field of the object in a blob. GrB_get(blob, value, field, size) chooses among them.
GN_API GrB_Info GxB_Serialized_get_Scalar(const void *blob, GrB_Scalar value, int field, size_t size);
GN_API GrB_Info GxB_Serialized_get_String(const void *blob, char *value, int field, size_t size);
GN_API GrB_Info GxB_Serialized_get_INT32(const void *blob, int32_t *value, int field, size_t size);
GN_API GrB_Info GxB_Serialized_get_SIZE(const void *blob, size_t *value, int field, size_t size);
GN_API GrB_Info GxB_Serialized_get_VOID(const void *blob, void *value, int field, size_t size);

#ifdef __cplusplus
}
#endif

#endif
