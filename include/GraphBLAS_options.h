// Part of GraphBLAS.h: SuiteSparse's contexts, and its older ways to read and write the fields of GrB_get.
#ifndef GRAPHBLAS_OPTIONS_H
#define GRAPHBLAS_OPTIONS_H

#include "GraphBLAS.h"

#ifdef __cplusplus
extern "C" {
#endif

// These may be called at any time. The first is true between GrB_init and GrB_finalize, and the second
// outside.
GN_API GrB_Info GxB_initialized(int *flag);
GN_API GrB_Info GxB_finalized(int *flag);
// LAGraph's tests link to this name from inside SuiteSparse, and pass false so that they can call GrB_init
// again. That finalizes the library. True does nothing.
GN_API void GB_Global_GrB_init_called_set(bool was_called);

// ---- Contexts

// A context has a number of threads, GxB_NTHREADS, and GxB_CHUNK, which scales the work that is worth a
// thread. They apply to the calls of each thread that has engaged it. The other threads follow
// GxB_CONTEXT_WORLD.
GN_API GxB_Context GxB_CONTEXT_WORLD;

// The context starts with the settings of GxB_CONTEXT_WORLD.
GN_API GrB_Info GxB_Context_new(GxB_Context *context);
GN_API GrB_Info GxB_Context_free(GxB_Context *context);
GN_API GrB_Info GxB_Context_wait(GxB_Context context, GrB_WaitMode mode);
GN_API GrB_Info GxB_Context_error(const char **message, GxB_Context context);
GN_API GrB_Info GxB_Context_fprint(GxB_Context context, const char *name, int level, FILE *file);

GN_API GrB_Info GxB_Context_engage(GxB_Context context);
// GrB_INVALID_VALUE if the thread has engaged another. NULL and GxB_CONTEXT_WORLD stand for any context.
GN_API GrB_Info GxB_Context_disengage(GxB_Context context);

// These are the forms of GrB_get and GrB_set.
GN_API GrB_Info GxB_Context_get_Scalar(GxB_Context context, GrB_Scalar value, int field);
GN_API GrB_Info GxB_Context_get_String(GxB_Context context, char *value, int field);
GN_API GrB_Info GxB_Context_get_INT(GxB_Context context, int32_t *value, int field);
GN_API GrB_Info GxB_Context_get_SIZE(GxB_Context context, size_t *value, int field);
GN_API GrB_Info GxB_Context_get_VOID(GxB_Context context, void *value, int field);
GN_API GrB_Info GxB_Context_set_Scalar(GxB_Context context, GrB_Scalar value, int field);
GN_API GrB_Info GxB_Context_set_String(GxB_Context context, const char *value, int field);
GN_API GrB_Info GxB_Context_set_INT(GxB_Context context, int32_t value, int field);
GN_API GrB_Info GxB_Context_set_VOID(GxB_Context context, const void *value, int field, size_t size);

// ---- Options

// These are values of GxB_HYPER_SWITCH and GxB_FORMAT.
GN_API const double GxB_ALWAYS_HYPER, GxB_NEVER_HYPER, GxB_HYPER_DEFAULT;
GN_API const int GxB_FORMAT_DEFAULT;

// In the forms without a type, the last argument is the value to set, or points to the place for the one to
// get. That is a bool for GxB_BURBLE, GxB_PRINT_1BASED, GxB_LIBRARY_OPENMP and GxB_JIT_USE_CMAKE.
// clang-format off
#define GNI_DECLARE_OPTIONS(stem, ...) \
    GN_API GrB_Info stem##_get(__VA_ARGS__, ...); \
    GN_API GrB_Info stem##_get_INT32(__VA_ARGS__, int32_t *value); \
    GN_API GrB_Info stem##_get_FP64(__VA_ARGS__, double *value); \
    GN_API GrB_Info stem##_set(__VA_ARGS__, ...); \
    GN_API GrB_Info stem##_set_INT32(__VA_ARGS__, int32_t value); \
    GN_API GrB_Info stem##_set_FP64(__VA_ARGS__, double value);
GNI_DECLARE_OPTIONS(GxB_Global_Option, int field)
GNI_DECLARE_OPTIONS(GxB_Vector_Option, GrB_Vector v, int field)
GNI_DECLARE_OPTIONS(GxB_Matrix_Option, GrB_Matrix A, int field)
GNI_DECLARE_OPTIONS(GxB_Desc, GrB_Descriptor desc, int field)
GNI_DECLARE_OPTIONS(GxB_Context, GxB_Context context, int field)
// clang-format on

// The text belongs to the library, and lasts until GrB_finalize.
GN_API GrB_Info GxB_Global_Option_get_CHAR(int field, const char **value);
GN_API GrB_Info GxB_Global_Option_get_INT64(int field, int64_t *value);
GN_API GrB_Info GxB_Global_Option_get_FUNCTION(int field, void **value);
GN_API GrB_Info GxB_Global_Option_set_CHAR(int field, const char *value);
// NULL restores the defaults of GxB_BITMAP_SWITCH.
GN_API GrB_Info GxB_Global_Option_set_FP64_ARRAY(int field, const double *values);
GN_API GrB_Info GxB_Global_Option_set_INT64_ARRAY(int field, const int64_t *values);
GN_API GrB_Info GxB_Global_Option_set_FUNCTION(int field, void *value);

GN_API GrB_Info GxB_Descriptor_get(int32_t *value, GrB_Descriptor desc, int field);

// These read GxB_ISO. If it is true, all the entries are equal.
GN_API GrB_Info GxB_Vector_iso(bool *iso, GrB_Vector v);
GN_API GrB_Info GxB_Matrix_iso(bool *iso, GrB_Matrix A);

#ifdef __cplusplus
}
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L

// clang-format off
#define GNI_BY_OPTION_HOLDER(first, verb) _Generic((first), GrB_Vector: GxB_Vector_Option_##verb, \
    GrB_Matrix: GxB_Matrix_Option_##verb, GrB_Descriptor: GxB_Desc_##verb, GxB_Context: GxB_Context_##verb, \
    default: GxB_Global_Option_##verb)
#define GxB_get(first, ...) GNI_BY_OPTION_HOLDER(first, get)(first, __VA_ARGS__)
#define GxB_set(first, ...) GNI_BY_OPTION_HOLDER(first, set)(first, __VA_ARGS__)
// clang-format on

#endif

#endif
