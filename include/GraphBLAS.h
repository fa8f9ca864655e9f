// The GraphBLAS C API 2.1 as Grapnel provides it, and the GxB_ extensions that it supports.
// Typed variants are declared from type lists: GrB_PLUS_##T stands for GrB_PLUS_BOOL ... GrB_PLUS_FP64.
// Macros that start with GNI_ are internal to these headers, and may change in any version.
#ifndef GRAPHBLAS_H
#define GRAPHBLAS_H

// Programs written for other implementations expect these to come with the header.
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GRB_VERSION 2
#define GRB_SUBVERSION 1

// Grapnel provides the interface of this version of SuiteSparse:GraphBLAS, and programs test these macros
// before they use its extensions. Grapnel's own version is in grapnel_core.h.
#define GxB_SUITESPARSE_GRAPHBLAS
#define GxB_IMPLEMENTATION_MAJOR 10
#define GxB_IMPLEMENTATION_MINOR 5
#define GxB_IMPLEMENTATION_SUB 1
#define GxB_VERSION(major, minor, sub) (1000000ULL * (major) + 1000ULL * (minor) + (sub))
#define GxB_IMPLEMENTATION \
    GxB_VERSION(GxB_IMPLEMENTATION_MAJOR, GxB_IMPLEMENTATION_MINOR, GxB_IMPLEMENTATION_SUB)
#define GxB_IMPLEMENTATION_NAME "Grapnel"
#define GxB_IMPLEMENTATION_DATE "Jan 2, 2027"
#define GxB_IMPLEMENTATION_ABOUT \
    "Grapnel: GraphBLAS on any GPU, with the interface of SuiteSparse:GraphBLAS.\n"
#define GxB_IMPLEMENTATION_LICENSE "MIT License. Copyright (c) 2026 The Grapnel developers.\n"

#define GxB_SPEC_MAJOR GRB_VERSION
#define GxB_SPEC_MINOR GRB_SUBVERSION
#define GxB_SPEC_SUB 0
#define GxB_SPEC_VERSION GxB_VERSION(GxB_SPEC_MAJOR, GxB_SPEC_MINOR, GxB_SPEC_SUB)
#define GxB_SPEC_DATE "Dec 22, 2023"
#define GxB_SPEC_ABOUT "The GraphBLAS C API Specification, version 2.1, from the GraphBLAS Forum.\n"

#ifdef __STDC_VERSION__
#define GxB_STDC_VERSION __STDC_VERSION__
#else
#define GxB_STDC_VERSION 199001L
#endif

#if defined(__GNUC__)
#define GN_API extern __attribute__((visibility("default")))
#else
#define GN_API extern
#endif

#ifdef __cplusplus
// Programs often include this header inside extern "C".
extern "C++" {
#include <complex>
}
typedef std::complex<float> GxB_FC32_t;
typedef std::complex<double> GxB_FC64_t;
#define GxB_CMPLXF(real, imaginary) GxB_FC32_t(real, imaginary)
#define GxB_CMPLX(real, imaginary) GxB_FC64_t(real, imaginary)
extern "C" {
#else
// <complex.h> is left out: its macro I is a common name for a list of indices.
typedef float _Complex GxB_FC32_t;
typedef double _Complex GxB_FC64_t;
#define GxB_CMPLXF(real, imaginary) __builtin_complex((float)(real), (float)(imaginary))
#define GxB_CMPLX(real, imaginary) __builtin_complex((double)(real), (double)(imaginary))
#endif

// ---- Handles and constants

typedef uint64_t GrB_Index;

typedef struct GB_Type_opaque *GrB_Type;
typedef struct GB_UnaryOp_opaque *GrB_UnaryOp;
typedef struct GB_BinaryOp_opaque *GrB_BinaryOp;
typedef struct GB_IndexUnaryOp_opaque *GrB_IndexUnaryOp;
typedef struct GB_Monoid_opaque *GrB_Monoid;
typedef struct GB_Semiring_opaque *GrB_Semiring;
typedef struct GB_Descriptor_opaque *GrB_Descriptor;
typedef struct GB_Scalar_opaque *GrB_Scalar;
typedef struct GB_Vector_opaque *GrB_Vector;
typedef struct GB_Matrix_opaque *GrB_Matrix;
typedef struct GB_Global_opaque *GrB_Global;
typedef struct GB_Scalar_opaque *GxB_Scalar;
typedef struct GB_Context_opaque *GxB_Context;
typedef struct GB_IndexBinaryOp_opaque *GxB_IndexBinaryOp;
typedef struct GB_SelectOp_opaque *GxB_SelectOp;
typedef struct GB_Iterator_opaque *GxB_Iterator;
typedef struct GxB_Container_struct *GxB_Container;

#define GrB_NULL NULL
#define GrB_INVALID_HANDLE NULL
#define GrB_INDEX_MAX ((GrB_Index)((1ULL << 60) - 1))
#define GxB_INDEX_MAX ((GrB_Index)(1ULL << 60))

GN_API const GrB_Index *GrB_ALL;

typedef enum {
    GrB_SUCCESS = 0,
    GrB_NO_VALUE = 1,
    GxB_EXHAUSTED = 7089, // an iterator has passed its last entry
    GrB_UNINITIALIZED_OBJECT = -1,
    GrB_NULL_POINTER = -2,
    GrB_INVALID_VALUE = -3,
    GrB_INVALID_INDEX = -4,
    GrB_DOMAIN_MISMATCH = -5,
    GrB_DIMENSION_MISMATCH = -6,
    GrB_OUTPUT_NOT_EMPTY = -7,
    GrB_NOT_IMPLEMENTED = -8,
    GrB_ALREADY_SET = -9,
    GrB_PANIC = -101,
    GrB_OUT_OF_MEMORY = -102,
    GrB_INSUFFICIENT_SPACE = -103,
    GrB_INVALID_OBJECT = -104,
    GrB_INDEX_OUT_OF_BOUNDS = -105,
    GrB_EMPTY_OBJECT = -106,
    GxB_JIT_ERROR = -7001,
    GxB_GPU_ERROR = -7002,
    GxB_OUTPUT_IS_READONLY = -7003
} GrB_Info;

// The last two mean the same as the first two.
typedef enum {
    GrB_NONBLOCKING = 0,
    GrB_BLOCKING = 1,
    GxB_NONBLOCKING_GPU = 7099,
    GxB_BLOCKING_GPU = 7098
} GrB_Mode;
typedef enum { GrB_COMPLETE = 0, GrB_MATERIALIZE = 1 } GrB_WaitMode;

#include "GraphBLAS_constants.h"

// ---- Type lists: X(suffix, C type, whatever else was passed)

// clang-format off
#define GNI_INDEX_TYPES(X, ...) X(INT32, int32_t, __VA_ARGS__) X(INT64, int64_t, __VA_ARGS__)
#define GNI_INTEGER_TYPES(X, ...) \
    X(INT8, int8_t, __VA_ARGS__) X(INT16, int16_t, __VA_ARGS__) GNI_INDEX_TYPES(X, __VA_ARGS__) \
    X(UINT8, uint8_t, __VA_ARGS__) X(UINT16, uint16_t, __VA_ARGS__) \
    X(UINT32, uint32_t, __VA_ARGS__) X(UINT64, uint64_t, __VA_ARGS__)
#define GNI_NUMERIC_TYPES(X, ...) \
    GNI_INTEGER_TYPES(X, __VA_ARGS__) X(FP32, float, __VA_ARGS__) X(FP64, double, __VA_ARGS__)
#define GNI_BOOL_TYPE(X, ...) X(BOOL, bool, __VA_ARGS__)
#define GNI_TYPES(X, ...) GNI_BOOL_TYPE(X, __VA_ARGS__) GNI_NUMERIC_TYPES(X, __VA_ARGS__)
#define GNI_COMPLEX_TYPES(X, ...) X(FC32, GxB_FC32_t, __VA_ARGS__) X(FC64, GxB_FC64_t, __VA_ARGS__)

// ---- Predefined objects

#include "GraphBLAS_objects.h"

#define GNI_DECLARE_OBJECT(T, ctype, Handle, stem) GN_API Handle stem##_##T;
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_Type, GrB)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_Type, GxB)

#define GNI_DECLARE_FAMILY(Kind, stem, types, ...) types(GNI_DECLARE_OBJECT, GrB_##Kind, stem)
#define GNI_DECLARE_SINGLE(Kind, name, ...) GN_API GrB_##Kind name;
#define GNI_DECLARE_GXB_MONOID(T, ctype, stem) GN_API GrB_Monoid stem##_##T##_MONOID;
#define GNI_DECLARE_GXB_MONOIDS(stem, types, op) types(GNI_DECLARE_GXB_MONOID, stem)
GNI_ALGEBRA(GNI_DECLARE_FAMILY, GNI_DECLARE_SINGLE, GNI_DECLARE_GXB_MONOIDS)
GNI_OTHER_NAMES(GNI_DECLARE_FAMILY, GNI_DECLARE_GXB_MONOIDS)

#define GNI_DECLARE_DESCRIPTOR(name, ...) GN_API GrB_Descriptor name;
GNI_DESCRIPTORS(GNI_DECLARE_DESCRIPTOR)

// ---- The library

GN_API GrB_Info GrB_init(GrB_Mode mode);
// GrB_init, after which the library takes its host memory from `allocate` and gives it back to `release`.
// It calls those two from any thread. The other two are not used, and may be NULL.
GN_API GrB_Info GxB_init(GrB_Mode mode, void *(*allocate)(size_t), void *(*allocate_zeroed)(size_t, size_t),
                         void *(*reallocate)(void *, size_t), void (*release)(void *));
GN_API GrB_Info GrB_finalize(void);

// SuiteSparse's handlers for pthread_atfork. They are optional, since GrB_init registers the library's own.
GN_API void GxB_atfork_prepare(void);
GN_API void GxB_atfork_parent(void);
GN_API void GxB_atfork_child(void);

GN_API GrB_Info GrB_getVersion(unsigned int *version, unsigned int *subversion);

// ---- Every kind of object: GrB_Matrix_free, GrB_Matrix_wait, GrB_Matrix_error, and so on

#define GNI_OBJECT_KINDS(X, ...) \
    X(Type, __VA_ARGS__) X(UnaryOp, __VA_ARGS__) X(BinaryOp, __VA_ARGS__) X(IndexUnaryOp, __VA_ARGS__) \
    X(Monoid, __VA_ARGS__) X(Semiring, __VA_ARGS__) X(Descriptor, __VA_ARGS__) \
    X(Scalar, __VA_ARGS__) X(Vector, __VA_ARGS__) X(Matrix, __VA_ARGS__)
#define GNI_DECLARE_LIFE_CYCLE(Kind, unused) \
    GN_API GrB_Info GrB_##Kind##_free(GrB_##Kind *object); \
    GN_API GrB_Info GrB_##Kind##_wait(GrB_##Kind object, GrB_WaitMode mode); \
    GN_API GrB_Info GrB_##Kind##_error(const char **message, GrB_##Kind object);
GNI_OBJECT_KINDS(GNI_DECLARE_LIFE_CYCLE, ~)
// clang-format on

// ---- Algebra and descriptors

typedef void (*GxB_unary_function)(void *z, const void *x);
typedef void (*GxB_binary_function)(void *z, const void *x, const void *y);
typedef void (*GxB_index_unary_function)(void *z, const void *x, GrB_Index i, GrB_Index j, const void *y);
typedef void (*GxB_index_binary_function)(void *z, const void *x, GrB_Index ix, GrB_Index jx, const void *y,
                                          GrB_Index iy, GrB_Index jy, const void *theta);
// Writes a value of a user's type as snprintf does, and returns the length that it needs.
typedef int64_t (*GxB_print_function)(char *text, size_t size, const void *value, int verbose);

GN_API GrB_Info GrB_Type_new(GrB_Type *type, size_t size);
GN_API GrB_Info GrB_UnaryOp_new(GrB_UnaryOp *op, GxB_unary_function function, GrB_Type z, GrB_Type x);
GN_API GrB_Info GrB_BinaryOp_new(GrB_BinaryOp *op, GxB_binary_function function, GrB_Type z, GrB_Type x,
                                 GrB_Type y);
GN_API GrB_Info GrB_IndexUnaryOp_new(GrB_IndexUnaryOp *op, GxB_index_unary_function function, GrB_Type z,
                                     GrB_Type x, GrB_Type y);

// The same with C source, which lets operators run on the device: the definition of the type or function of
// that name. Without a name or a definition, these are the functions above.
GN_API GrB_Info GxB_Type_new(GrB_Type *type, size_t size, const char *name, const char *definition);
GN_API GrB_Info GxB_UnaryOp_new(GrB_UnaryOp *op, GxB_unary_function function, GrB_Type z, GrB_Type x,
                                const char *name, const char *definition);
GN_API GrB_Info GxB_BinaryOp_new(GrB_BinaryOp *op, GxB_binary_function function, GrB_Type z, GrB_Type x,
                                 GrB_Type y, const char *name, const char *definition);
GN_API GrB_Info GxB_IndexUnaryOp_new(GrB_IndexUnaryOp *op, GxB_index_unary_function function, GrB_Type z,
                                     GrB_Type x, GrB_Type y, const char *name, const char *definition);

GN_API GrB_Info GrB_Semiring_new(GrB_Semiring *semiring, GrB_Monoid add, GrB_BinaryOp multiply);
GN_API GrB_Info GrB_Descriptor_new(GrB_Descriptor *desc);
GN_API GrB_Info GrB_Descriptor_set(GrB_Descriptor desc, int field, int value);

// ---- Scalars, vectors and matrices

GN_API GrB_Info GrB_Scalar_new(GrB_Scalar *s, GrB_Type type);
GN_API GrB_Info GrB_Scalar_dup(GrB_Scalar *copy, GrB_Scalar s);
GN_API GrB_Info GrB_Scalar_clear(GrB_Scalar s);
GN_API GrB_Info GrB_Scalar_nvals(GrB_Index *count, GrB_Scalar s);
GN_API GrB_Info GxB_Scalar_type(GrB_Type *type, GrB_Scalar s);

GN_API GrB_Info GrB_Vector_new(GrB_Vector *v, GrB_Type type, GrB_Index size);
GN_API GrB_Info GrB_Vector_dup(GrB_Vector *copy, GrB_Vector v);
GN_API GrB_Info GrB_Vector_clear(GrB_Vector v);
GN_API GrB_Info GrB_Vector_size(GrB_Index *size, GrB_Vector v);
GN_API GrB_Info GrB_Vector_nvals(GrB_Index *count, GrB_Vector v);
GN_API GrB_Info GrB_Vector_removeElement(GrB_Vector v, GrB_Index i);
GN_API GrB_Info GrB_Vector_setElement_Scalar(GrB_Vector v, GrB_Scalar x, GrB_Index i);
GN_API GrB_Info GrB_Vector_extractElement_Scalar(GrB_Scalar x, GrB_Vector v, GrB_Index i);
GN_API GrB_Info GxB_Vector_build_Scalar(GrB_Vector v, const GrB_Index *indices, GrB_Scalar x,
                                        GrB_Index count);
GN_API GrB_Info GxB_Vector_type(GrB_Type *type, GrB_Vector v);

GN_API GrB_Info GrB_Matrix_new(GrB_Matrix *A, GrB_Type type, GrB_Index rows, GrB_Index columns);
GN_API GrB_Info GrB_Matrix_dup(GrB_Matrix *copy, GrB_Matrix A);
GN_API GrB_Info GrB_Matrix_clear(GrB_Matrix A);
GN_API GrB_Info GrB_Matrix_nrows(GrB_Index *rows, GrB_Matrix A);
GN_API GrB_Info GrB_Matrix_ncols(GrB_Index *columns, GrB_Matrix A);
GN_API GrB_Info GrB_Matrix_nvals(GrB_Index *count, GrB_Matrix A);
GN_API GrB_Info GrB_Matrix_removeElement(GrB_Matrix A, GrB_Index i, GrB_Index j);
GN_API GrB_Info GrB_Matrix_setElement_Scalar(GrB_Matrix A, GrB_Scalar x, GrB_Index i, GrB_Index j);
GN_API GrB_Info GrB_Matrix_extractElement_Scalar(GrB_Scalar x, GrB_Matrix A, GrB_Index i, GrB_Index j);
GN_API GrB_Info GxB_Matrix_build_Scalar(GrB_Matrix A, const GrB_Index *rows, const GrB_Index *columns,
                                        GrB_Scalar x, GrB_Index count);
GN_API GrB_Info GxB_Matrix_type(GrB_Type *type, GrB_Matrix A);

// `Value` is a value passed in, and `Element` the element of an array or of a value passed out.
// `P` is the prefix: GrB, or GxB for complex types.
// clang-format off
#define GNI_DECLARE_ELEMENT_ACCESS(T, Value, Element, P) \
    GN_API GrB_Info P##_Monoid_new_##T(GrB_Monoid *monoid, GrB_BinaryOp op, Value identity); \
    GN_API GrB_Info P##_Scalar_setElement_##T(GrB_Scalar s, Value x); \
    GN_API GrB_Info P##_Scalar_extractElement_##T(Element *x, GrB_Scalar s); \
    GN_API GrB_Info P##_Vector_setElement_##T(GrB_Vector v, Value x, GrB_Index i); \
    GN_API GrB_Info P##_Vector_extractElement_##T(Element *x, GrB_Vector v, GrB_Index i); \
    GN_API GrB_Info P##_Vector_build_##T(GrB_Vector v, const GrB_Index *indices, const Element *values, \
                                         GrB_Index count, GrB_BinaryOp dup); \
    GN_API GrB_Info P##_Vector_extractTuples_##T(GrB_Index *indices, Element *values, GrB_Index *count, \
                                                 GrB_Vector v); \
    GN_API GrB_Info P##_Matrix_setElement_##T(GrB_Matrix A, Value x, GrB_Index i, GrB_Index j); \
    GN_API GrB_Info P##_Matrix_extractElement_##T(Element *x, GrB_Matrix A, GrB_Index i, GrB_Index j); \
    GN_API GrB_Info P##_Matrix_build_##T(GrB_Matrix A, const GrB_Index *rows, const GrB_Index *columns, \
                                         const Element *values, GrB_Index count, GrB_BinaryOp dup); \
    GN_API GrB_Info P##_Matrix_extractTuples_##T(GrB_Index *rows, GrB_Index *columns, Element *values, \
                                                 GrB_Index *count, GrB_Matrix A);
#define GNI_DECLARE_BUILTIN_ACCESS(T, ctype, P) GNI_DECLARE_ELEMENT_ACCESS(T, ctype, ctype, P)
GNI_TYPES(GNI_DECLARE_BUILTIN_ACCESS, GrB)
GNI_COMPLEX_TYPES(GNI_DECLARE_BUILTIN_ACCESS, GxB)
GNI_DECLARE_ELEMENT_ACCESS(UDT, const void *, void, GrB)
// clang-format on

#ifdef __cplusplus
}
#endif

#include "GraphBLAS_fields.h"
#include "GraphBLAS_import.h"
#include "GraphBLAS_iterators.h"
#include "GraphBLAS_operations.h"
#include "GraphBLAS_operators.h"
#include "GraphBLAS_pack.h"
#include "GraphBLAS_rearrange.h"

// This part has a variant of each constructor in the others.
#include "GraphBLAS_arenas.h"

#if !defined(__cplusplus) && defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#include "GraphBLAS_generic.h"
#endif

#endif
