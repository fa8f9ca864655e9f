// Part of GraphBLAS.h: asking what an object is, naming it, and printing it.
#ifndef GRAPHBLAS_FIELDS_H
#define GRAPHBLAS_FIELDS_H

#include "GraphBLAS.h"
#include "GraphBLAS_options.h"
#include "GraphBLAS_serialize.h" // for GrB_get of a blob

#ifdef __cplusplus
extern "C" {
#endif

// ---- get and set

// The object that stands for the library itself.
GN_API const GrB_Global GrB_GLOBAL;

// Functions take a field as an int, so that it may also be a GrB_Desc_Field or a GxB_Option_Field.
typedef enum {
    GrB_OUTP_FIELD = 0,
    GrB_MASK_FIELD = 1,
    GrB_INP0_FIELD = 2,
    GrB_INP1_FIELD = 3,
    GrB_NAME = 10,              // a type, operator, monoid or semiring can be named only once
    GrB_LIBRARY_VER_MAJOR = 11, // these three are GxB_IMPLEMENTATION_MAJOR and its kin
    GrB_LIBRARY_VER_MINOR = 12,
    GrB_LIBRARY_VER_PATCH = 13,
    GrB_API_VER_MAJOR = 14,
    GrB_API_VER_MINOR = 15,
    GrB_API_VER_PATCH = 16,
    GrB_BLOCKING_MODE = 17,
    GrB_STORAGE_ORIENTATION_HINT = 100, // the order of extractTuples, whatever the storage
    GrB_EL_TYPE_CODE = 102,
    GrB_INP0_TYPE_CODE = 103,
    GrB_INP1_TYPE_CODE = 104,
    GrB_OUTP_TYPE_CODE = 105,
    GrB_EL_TYPE_STRING = 106,
    GrB_INP0_TYPE_STRING = 107,
    GrB_INP1_TYPE_STRING = 108,
    GrB_OUTP_TYPE_STRING = 109,
    GrB_SIZE = 110,
    GxB_JIT_C_NAME = 7041, // these two are the last arguments of GxB_Type_new and its kin
    GxB_JIT_C_DEFINITION = 7042,
    GxB_MONOID_IDENTITY = 7043, // into a GrB_Scalar
    GxB_MONOID_TERMINAL = 7044,
    GxB_MONOID_OPERATOR = 7045, // these three are handles, not to be freed, and come through a void *
    GxB_SEMIRING_MONOID = 7046,
    GxB_SEMIRING_MULTIPLY = 7047,
    GxB_THETA_TYPE_CODE = 7050, // these three are about the scalar of a GxB_IndexBinaryOp
    GxB_THETA_TYPE_STRING = 7051,
    GxB_THETA = 7052,
    GN_LIBRARY_VERSION = 8000 // of GrB_GLOBAL: Grapnel's own version, as three int32_t through a void *
} GrB_Field;

typedef enum { GrB_ROWMAJOR = 0, GrB_COLMAJOR = 1, GrB_BOTH = 2, GrB_UNKNOWN = 3 } GrB_Orientation;

typedef enum {
    GrB_UDT_CODE = 0,
    GrB_BOOL_CODE = 1,
    GrB_INT8_CODE = 2,
    GrB_UINT8_CODE = 3,
    GrB_INT16_CODE = 4,
    GrB_UINT16_CODE = 5,
    GrB_INT32_CODE = 6,
    GrB_UINT32_CODE = 7,
    GrB_INT64_CODE = 8,
    GrB_UINT64_CODE = 9,
    GrB_FP32_CODE = 10,
    GrB_FP64_CODE = 11,
    GxB_FC32_CODE = 7070,
    GxB_FC64_CODE = 7071,
    GN_FP16_CODE = 8016
} GrB_Type_Code;

// get_SIZE of a string is the room that it needs, with its terminator.
// clang-format off
#define GNI_DECLARE_FIELD_ACCESS(Kind, P) \
    GN_API GrB_Info P##_##Kind##_get_Scalar(P##_##Kind object, GrB_Scalar value, int field); \
    GN_API GrB_Info P##_##Kind##_get_String(P##_##Kind object, char *value, int field); \
    GN_API GrB_Info P##_##Kind##_get_INT32(P##_##Kind object, int32_t *value, int field); \
    GN_API GrB_Info P##_##Kind##_get_SIZE(P##_##Kind object, size_t *value, int field); \
    GN_API GrB_Info P##_##Kind##_get_VOID(P##_##Kind object, void *value, int field); \
    GN_API GrB_Info P##_##Kind##_set_Scalar(P##_##Kind object, GrB_Scalar value, int field); \
    GN_API GrB_Info P##_##Kind##_set_String(P##_##Kind object, const char *value, int field); \
    GN_API GrB_Info P##_##Kind##_set_INT32(P##_##Kind object, int32_t value, int field); \
    GN_API GrB_Info P##_##Kind##_set_VOID(P##_##Kind object, const void *value, int field, size_t size);
GNI_OBJECT_KINDS(GNI_DECLARE_FIELD_ACCESS, GrB)
GNI_DECLARE_FIELD_ACCESS(Global, GrB)
GNI_DECLARE_FIELD_ACCESS(IndexBinaryOp, GxB)
// clang-format on

// ---- SuiteSparse's older questions

// The room for a type's name in C, such as "int32_t". A longer one is cut short.
#define GxB_MAX_NAME_LEN 128

GN_API GrB_Info GxB_Type_name(char *name, GrB_Type type);
GN_API GrB_Info GxB_Type_size(size_t *size, GrB_Type type);
// The built-in type with that name, in C or in GraphBLAS; NULL if there is none.
GN_API GrB_Info GxB_Type_from_name(GrB_Type *type, const char *name);

GN_API GrB_Info GxB_Scalar_type_name(char *name, GrB_Scalar s);
GN_API GrB_Info GxB_Vector_type_name(char *name, GrB_Vector v);
GN_API GrB_Info GxB_Matrix_type_name(char *name, GrB_Matrix A);

// With what it has cached and its pending changes. An array counts once, whether it is on the host, on the
// device or on both, and in full even if another object shares it.
GN_API GrB_Info GxB_Scalar_memoryUsage(size_t *bytes, GrB_Scalar s);
GN_API GrB_Info GxB_Vector_memoryUsage(size_t *bytes, GrB_Vector v);
GN_API GrB_Info GxB_Matrix_memoryUsage(size_t *bytes, GrB_Matrix A);

// ---- Printing

typedef enum {
    GxB_SILENT = 0,  // only checks the object
    GxB_SUMMARY = 1, // one line
    GxB_SHORT = 2,   // and the first 30 entries
    GxB_COMPLETE = 3,
    GxB_SHORT_VERBOSE = 4, // these two print reals with all their digits
    GxB_COMPLETE_VERBOSE = 5
} GxB_Print_Level;

// The name may be NULL, and a NULL file is stdout or GxB_PRINTF. GrB_INVALID_VALUE if the file cannot be
// written.
// clang-format off
#define GNI_DECLARE_PRINT(Kind, unused) \
    GN_API GrB_Info GxB_##Kind##_fprint(GrB_##Kind object, const char *name, int level, FILE *file);
GNI_OBJECT_KINDS(GNI_DECLARE_PRINT, ~)
GN_API GrB_Info GxB_IndexBinaryOp_fprint(GxB_IndexBinaryOp op, const char *name, int level, FILE *file);
GN_API GrB_Info GxB_SelectOp_fprint(GxB_SelectOp op, const char *name, int level, FILE *file);

#ifdef __cplusplus
}
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L

#define GNI_GETTERS(stem, value) , stem: _Generic((value), \
    GrB_Scalar: stem##_get_Scalar, char *: stem##_get_String, int32_t *: stem##_get_INT32, \
    size_t *: stem##_get_SIZE, void *: stem##_get_VOID)
#define GNI_GET_CASE(Kind, value) GNI_GETTERS(GrB_##Kind, value)
#define GNI_GET_FROM_BLOB(Blob, value) , Blob: _Generic((value), \
    GrB_Scalar: GxB_Serialized_get_Scalar, char *: GxB_Serialized_get_String, int32_t *: GxB_Serialized_get_INT32, \
    size_t *: GxB_Serialized_get_SIZE, void *: GxB_Serialized_get_VOID)
// The last argument is the field. For a blob, the blob's size follows it.
#define GNI_CONTEXT_GET_CASE(value) , GxB_Context: _Generic((value), \
    GrB_Scalar: GxB_Context_get_Scalar, char *: GxB_Context_get_String, int32_t *: GxB_Context_get_INT, \
    size_t *: GxB_Context_get_SIZE, default: GxB_Context_get_VOID)
#define GrB_get(object, value, ...) \
    _Generic((object) GNI_OBJECT_KINDS(GNI_GET_CASE, value) GNI_GET_CASE(Global, value) \
        GNI_GETTERS(GxB_IndexBinaryOp, value) GNI_CONTEXT_GET_CASE(value) \
             GNI_GET_FROM_BLOB(void *, value) GNI_GET_FROM_BLOB(const void *, value))(object, value, __VA_ARGS__)

#define GNI_SETTERS(stem, value) , stem: _Generic((value), \
    GrB_Scalar: stem##_set_Scalar, char *: stem##_set_String, const char *: stem##_set_String, \
    void *: stem##_set_VOID, const void *: stem##_set_VOID, default: stem##_set_INT32)
#define GNI_SET_CASE(Kind, value) GNI_SETTERS(GrB_##Kind, value)
#define GNI_CONTEXT_SET_CASE(value) , GxB_Context: _Generic((value), \
    GrB_Scalar: GxB_Context_set_Scalar, char *: GxB_Context_set_String, const char *: GxB_Context_set_String, \
    void *: GxB_Context_set_VOID, const void *: GxB_Context_set_VOID, default: GxB_Context_set_INT)
#define GrB_set(object, value, ...) \
    _Generic((object) GNI_OBJECT_KINDS(GNI_SET_CASE, value) GNI_SET_CASE(Global, value) \
        GNI_SETTERS(GxB_IndexBinaryOp, value) GNI_CONTEXT_SET_CASE(value))(object, value, __VA_ARGS__)

#define GNI_PRINT_CASE(Kind, unused) , GrB_##Kind: GxB_##Kind##_fprint
#define GNI_PRINTER(object) _Generic((object) GNI_OBJECT_KINDS(GNI_PRINT_CASE, ~), GxB_Context: GxB_Context_fprint, \
    GxB_IndexBinaryOp: GxB_IndexBinaryOp_fprint, GxB_SelectOp: GxB_SelectOp_fprint)
#define GxB_fprint(object, level, file) GNI_PRINTER(object)(object, #object, level, file)
#define GxB_print(object, level) GNI_PRINTER(object)(object, #object, level, NULL)

#endif
// clang-format on

#endif
