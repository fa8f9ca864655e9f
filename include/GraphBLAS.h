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

typedef struct gn_type *GrB_Type;
typedef struct gn_unary_op *GrB_UnaryOp;
typedef struct gn_binary_op *GrB_BinaryOp;
typedef struct gn_index_unary_op *GrB_IndexUnaryOp;
typedef struct gn_monoid *GrB_Monoid;
typedef struct gn_semiring *GrB_Semiring;
typedef struct gn_descriptor *GrB_Descriptor;
typedef struct gn_scalar *GrB_Scalar;
typedef struct gn_vector *GrB_Vector;
typedef struct gn_matrix *GrB_Matrix;
typedef struct gn_global *GrB_Global;

#define GrB_NULL NULL
#define GrB_INVALID_HANDLE NULL
#define GrB_INDEX_MAX ((GrB_Index)((1ULL << 60) - 1))

GN_API const GrB_Index *GrB_ALL;

typedef enum {
    GrB_SUCCESS = 0,
    GrB_NO_VALUE = 1,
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
    GrB_EMPTY_OBJECT = -106
} GrB_Info;

typedef enum { GrB_NONBLOCKING = 0, GrB_BLOCKING = 1 } GrB_Mode;
typedef enum { GrB_COMPLETE = 0, GrB_MATERIALIZE = 1 } GrB_WaitMode;
typedef enum { GrB_OUTP = 0, GrB_MASK = 1, GrB_INP0 = 2, GrB_INP1 = 3 } GrB_Desc_Field;

typedef enum {
    GrB_DEFAULT = 0,
    GrB_REPLACE = 1,
    GrB_COMP = 2,
    GrB_TRAN = 3,
    GrB_STRUCTURE = 4,
    GrB_COMP_STRUCTURE = 6
} GrB_Desc_Value;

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

#define GNI_DECLARE_OBJECT(T, ctype, Handle, stem) GN_API Handle stem##_##T;
#define GNI_DECLARE_GXB_MONOID(T, ctype, stem) GN_API GrB_Monoid stem##_##T##_MONOID;

GNI_TYPES(GNI_DECLARE_OBJECT, GrB_Type, GrB)

GNI_TYPES(GNI_DECLARE_OBJECT, GrB_UnaryOp, GrB_IDENTITY)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_UnaryOp, GrB_ABS)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_UnaryOp, GrB_AINV)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_UnaryOp, GrB_MINV)
GNI_INTEGER_TYPES(GNI_DECLARE_OBJECT, GrB_UnaryOp, GrB_BNOT)
GN_API GrB_UnaryOp GrB_LNOT;

GNI_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_FIRST)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_SECOND)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_ONEB)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_MIN)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_MAX)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_PLUS)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_MINUS)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_TIMES)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_DIV)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_EQ)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_NE)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_GT)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_LT)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_GE)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_LE)
GNI_INTEGER_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_BOR)
GNI_INTEGER_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_BAND)
GNI_INTEGER_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_BXOR)
GNI_INTEGER_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GrB_BXNOR)
GN_API GrB_BinaryOp GrB_LOR, GrB_LAND, GrB_LXOR, GrB_LXNOR;

GNI_INDEX_TYPES(GNI_DECLARE_OBJECT, GrB_IndexUnaryOp, GrB_ROWINDEX)
GNI_INDEX_TYPES(GNI_DECLARE_OBJECT, GrB_IndexUnaryOp, GrB_COLINDEX)
GNI_INDEX_TYPES(GNI_DECLARE_OBJECT, GrB_IndexUnaryOp, GrB_DIAGINDEX)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_IndexUnaryOp, GrB_VALUEEQ)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_IndexUnaryOp, GrB_VALUENE)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_IndexUnaryOp, GrB_VALUEGT)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_IndexUnaryOp, GrB_VALUELT)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_IndexUnaryOp, GrB_VALUEGE)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_IndexUnaryOp, GrB_VALUELE)
GN_API GrB_IndexUnaryOp GrB_TRIL, GrB_TRIU, GrB_DIAG, GrB_OFFDIAG, GrB_COLLE, GrB_COLGT, GrB_ROWLE, GrB_ROWGT;

GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Monoid, GrB_PLUS_MONOID)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Monoid, GrB_TIMES_MONOID)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Monoid, GrB_MIN_MONOID)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Monoid, GrB_MAX_MONOID)
GN_API GrB_Monoid GrB_LOR_MONOID_BOOL, GrB_LAND_MONOID_BOOL, GrB_LXOR_MONOID_BOOL, GrB_LXNOR_MONOID_BOOL;

GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GrB_PLUS_TIMES_SEMIRING)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GrB_PLUS_MIN_SEMIRING)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GrB_MIN_PLUS_SEMIRING)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GrB_MIN_TIMES_SEMIRING)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GrB_MIN_MAX_SEMIRING)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GrB_MIN_FIRST_SEMIRING)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GrB_MIN_SECOND_SEMIRING)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GrB_MAX_PLUS_SEMIRING)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GrB_MAX_TIMES_SEMIRING)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GrB_MAX_MIN_SEMIRING)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GrB_MAX_FIRST_SEMIRING)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GrB_MAX_SECOND_SEMIRING)
GN_API GrB_Semiring GrB_LOR_LAND_SEMIRING_BOOL, GrB_LAND_LOR_SEMIRING_BOOL, GrB_LXOR_LAND_SEMIRING_BOOL,
    GrB_LXNOR_LOR_SEMIRING_BOOL;

// R: replace, S: structural mask, C: complemented mask, T0 and T1: transpose the first and second input.
#define GNI_DECLARE_DESCRIPTORS(stem) GN_API GrB_Descriptor stem##T1, stem##T0, stem##T0T1;
GN_API GrB_Descriptor GrB_DESC_C, GrB_DESC_S, GrB_DESC_SC, GrB_DESC_R, GrB_DESC_RC, GrB_DESC_RS, GrB_DESC_RSC;
GNI_DECLARE_DESCRIPTORS(GrB_DESC_) GNI_DECLARE_DESCRIPTORS(GrB_DESC_C)
GNI_DECLARE_DESCRIPTORS(GrB_DESC_S) GNI_DECLARE_DESCRIPTORS(GrB_DESC_SC)
GNI_DECLARE_DESCRIPTORS(GrB_DESC_R) GNI_DECLARE_DESCRIPTORS(GrB_DESC_RC)
GNI_DECLARE_DESCRIPTORS(GrB_DESC_RS) GNI_DECLARE_DESCRIPTORS(GrB_DESC_RSC)

// Extensions, with SuiteSparse's names and meanings. ANY gives either operand, and ONE and PAIR give 1.
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_UnaryOp, GxB_ONE)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GxB_ANY)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GxB_PAIR)
GNI_TYPES(GNI_DECLARE_GXB_MONOID, GxB_ANY)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_PAIR)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_FIRST)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_SECOND)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_EQ)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_GT)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_LT)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_GE)
GNI_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_LE)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_NE)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_MIN)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_MAX)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_PLUS)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_MINUS)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_TIMES)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_DIV)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_MIN_PAIR)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_MAX_PAIR)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_TIMES_PAIR)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_PLUS_PAIR)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_PLUS_FIRST)
GNI_NUMERIC_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_PLUS_SECOND)
GN_API GrB_Semiring GxB_ANY_LOR_BOOL, GxB_ANY_LAND_BOOL, GxB_ANY_LXOR_BOOL, GxB_LOR_PAIR_BOOL, GxB_LAND_PAIR_BOOL,
    GxB_LXOR_PAIR_BOOL, GxB_EQ_PAIR_BOOL;

// Positional operators, such as GxB_FIRSTJ1_INT64, and their semirings, such as GxB_MIN_SECONDI_INT32.
// In A(i,k) * B(k,j), FIRSTI gives i, FIRSTJ and SECONDI give k, and SECONDJ gives j. Of A(i,j), POSITIONI
// gives i and POSITIONJ gives j. A name that ends in 1 counts from 1.
#define GNI_DECLARE_POSITIONS(Handle, stem) \
    GNI_INDEX_TYPES(GNI_DECLARE_OBJECT, Handle, stem##I) GNI_INDEX_TYPES(GNI_DECLARE_OBJECT, Handle, stem##I1) \
    GNI_INDEX_TYPES(GNI_DECLARE_OBJECT, Handle, stem##J) GNI_INDEX_TYPES(GNI_DECLARE_OBJECT, Handle, stem##J1)
#define GNI_DECLARE_POSITIONAL(Handle, stem) \
    GNI_DECLARE_POSITIONS(Handle, stem##_FIRST) GNI_DECLARE_POSITIONS(Handle, stem##_SECOND)
GNI_DECLARE_POSITIONS(GrB_UnaryOp, GxB_POSITION)
GNI_DECLARE_POSITIONAL(GrB_BinaryOp, GxB)
GNI_DECLARE_POSITIONAL(GrB_Semiring, GxB_ANY)
GNI_DECLARE_POSITIONAL(GrB_Semiring, GxB_MIN)
GNI_DECLARE_POSITIONAL(GrB_Semiring, GxB_MAX)
GNI_DECLARE_POSITIONAL(GrB_Semiring, GxB_PLUS)
GNI_DECLARE_POSITIONAL(GrB_Semiring, GxB_TIMES)

// Complex numbers. ABS, CREAL and CIMAG give reals.
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_Type, GxB)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_UnaryOp, GxB_IDENTITY)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_UnaryOp, GxB_ONE)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_UnaryOp, GxB_ABS)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_UnaryOp, GxB_AINV)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_UnaryOp, GxB_MINV)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_UnaryOp, GxB_CONJ)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_UnaryOp, GxB_CREAL)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_UnaryOp, GxB_CIMAG)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GxB_FIRST)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GxB_SECOND)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GxB_ANY)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GxB_PAIR)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GxB_ONEB)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GxB_PLUS)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GxB_MINUS)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GxB_TIMES)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GxB_DIV)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GxB_EQ)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_BinaryOp, GxB_NE)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_IndexUnaryOp, GxB_VALUEEQ)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_IndexUnaryOp, GxB_VALUENE)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_PLUS_TIMES)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_PLUS_FIRST)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_PLUS_SECOND)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_PLUS_PAIR)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_FIRST)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_SECOND)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_PAIR)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_PLUS)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_MINUS)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_TIMES)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_ANY_DIV)
GNI_COMPLEX_TYPES(GNI_DECLARE_OBJECT, GrB_Semiring, GxB_TIMES_PAIR)
GNI_COMPLEX_TYPES(GNI_DECLARE_GXB_MONOID, GxB_PLUS)
GNI_COMPLEX_TYPES(GNI_DECLARE_GXB_MONOID, GxB_TIMES)
GNI_COMPLEX_TYPES(GNI_DECLARE_GXB_MONOID, GxB_ANY)

// ---- The library

GN_API GrB_Info GrB_init(GrB_Mode mode);
// GrB_init, after which the library takes its host memory from `allocate` and gives it back to `release`.
// It calls those two from any thread. The other two are not used, and may be NULL.
GN_API GrB_Info GxB_init(GrB_Mode mode, void *(*allocate)(size_t), void *(*allocate_zeroed)(size_t, size_t),
                         void *(*reallocate)(void *, size_t), void (*release)(void *));
GN_API GrB_Info GrB_finalize(void);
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
GN_API GrB_Info GrB_Descriptor_set(GrB_Descriptor desc, GrB_Desc_Field field, GrB_Desc_Value value);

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
#include "GraphBLAS_operations.h"

#if !defined(__cplusplus) && defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#include "GraphBLAS_generic.h"
#endif

#endif
