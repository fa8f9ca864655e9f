// Part of GraphBLAS.h: the fields of descriptors, SuiteSparse's options, and the values that they take.
// Every number is the one that SuiteSparse:GraphBLAS 10.5.1 has.
#ifndef GRAPHBLAS_CONSTANTS_H
#define GRAPHBLAS_CONSTANTS_H

// Each GNI_ member makes its enum compatible with int. Programs declare one function with either type.

// ---- Descriptors

typedef enum {
    GrB_OUTP = 0,
    GrB_MASK = 1,
    GrB_INP0 = 2,
    GrB_INP1 = 3,
    GxB_AxB_METHOD = 7090,
    GxB_SORT = 7091,
    GxB_COMPRESSION = 7092,
    GxB_IMPORT = 7093,
    GxB_ROWINDEX_LIST = 7094, // these three say how a vector is read as a list
    GxB_COLINDEX_LIST = 7095,
    GxB_VALUE_LIST = 7096,
    GNI_SIGNED_DESC_FIELD = -1
} GrB_Desc_Field;

typedef enum {
    GrB_DEFAULT = 0,
    GxB_DEFAULT = 0,
    GrB_REPLACE = 1,
    GrB_COMP = 2,
    GrB_TRAN = 3,
    GrB_STRUCTURE = 4,
    GrB_COMP_STRUCTURE = 6,
    GxB_USE_INDICES = 7060,   // the list is the vector's indices
    GxB_IS_STRIDE = 7061,     // the vector holds a first index, a last one and a step
    GxB_SECURE_IMPORT = 7080, // the arrays are checked in full
    GxB_AxB_GUSTAVSON = 7081,
    GxB_AxB_DOT = 7083,
    GxB_AxB_HASH = 7084,
    GxB_AxB_SAXPY = 7085,
    GNI_SIGNED_DESC_VALUE = -1
} GrB_Desc_Value;

#define GxB_USE_VALUES 0
#define GxB_FAST_IMPORT 0

// A level from 1 to 9 may be added to LZ4HC, and one from 1 to 19 to ZSTD.
#define GxB_COMPRESSION_NONE (-1)
#define GxB_COMPRESSION_DEFAULT 0
#define GxB_COMPRESSION_LZ4 1000
#define GxB_COMPRESSION_LZ4HC 2000
#define GxB_COMPRESSION_ZSTD 3000

// ---- Options

typedef enum {
    // The form of a matrix. GrB_GLOBAL has the defaults of the first seven.
    GxB_HYPER_SWITCH = 7000,
    GxB_BITMAP_SWITCH = 7001,
    GxB_FORMAT = 7002,
    GxB_HYPER_HASH = 7048,
    GxB_ROWINDEX_INTEGER_HINT = 7053,
    GxB_COLINDEX_INTEGER_HINT = 7054,
    GxB_OFFSET_INTEGER_HINT = 7056,
    GxB_ROWINDEX_INTEGER_BITS = 7057,
    GxB_COLINDEX_INTEGER_BITS = 7058,
    GxB_OFFSET_INTEGER_BITS = 7059,
    GxB_SPARSITY_STATUS = 7034,
    GxB_IS_HYPER = 7035, // a bool, which only GxB_get gives
    GxB_SPARSITY_CONTROL = 7036,
    GxB_WILL_WAIT = 7076,
    GxB_IS_READONLY = 7078,
    GxB_ISO = 7079,

    // Facts about the library.
    GxB_MODE = 7003,
    GxB_LIBRARY_NAME = 7004,
    GxB_LIBRARY_VERSION = 7005,
    GxB_LIBRARY_DATE = 7006,
    GxB_LIBRARY_ABOUT = 7007,
    GxB_LIBRARY_URL = 7008,
    GxB_LIBRARY_LICENSE = 7009,
    GxB_LIBRARY_COMPILE_DATE = 7010,
    GxB_LIBRARY_COMPILE_TIME = 7011,
    GxB_API_VERSION = 7012,
    GxB_API_DATE = 7013,
    GxB_API_ABOUT = 7014,
    GxB_API_URL = 7015,
    GxB_COMPILER_VERSION = 7016,
    GxB_COMPILER_NAME = 7017,
    GxB_LIBRARY_OPENMP = 7018,
    GxB_NGPUS_MAX = 7103,

    // Printing.
    GxB_BURBLE = 7019,
    GxB_PRINTF = 7020,
    GxB_FLUSH = 7021,
    GxB_PRINT_1BASED = 7023,
    GxB_INCLUDE_READONLY_STATISTICS = 7077,
    GxB_PRINT_FUNCTION = 7104, // of a user's type: a GxB_print_function

    // Memory. An arena's number is added to each of the last four.
    GxB_MEMORY_POOL = 7022,
    GxB_MALLOC_FUNCTION = 7037,
    GxB_CALLOC_FUNCTION = 7038,
    GxB_REALLOC_FUNCTION = 7039,
    GxB_FREE_FUNCTION = 7040,
    GxB_ARENA_MALLOC = 0x10000,
    GxB_ARENA_CALLOC = 0x20000,
    GxB_ARENA_REALLOC = 0x30000,
    GxB_ARENA_FREE = 0x40000,

    // The settings of GxB_CONTEXT_WORLD.
    GxB_GLOBAL_NTHREADS = 7086,
    GxB_GLOBAL_CHUNK = 7087,
    GxB_GLOBAL_GPU_ID = 7088,
    GxB_GLOBAL_GPU_IDS = 7101,
    GxB_GLOBAL_NGPUS = 7102,

    // SuiteSparse's compiler of kernels.
    GxB_JIT_C_COMPILER_NAME = 7024,
    GxB_JIT_C_COMPILER_FLAGS = 7025,
    GxB_JIT_C_LINKER_FLAGS = 7026,
    GxB_JIT_C_LIBRARIES = 7027,
    GxB_JIT_C_PREFACE = 7028,
    GxB_JIT_C_CONTROL = 7029,
    GxB_JIT_CACHE_PATH = 7030,
    GxB_JIT_C_CMAKE_LIBS = 7031,
    GxB_JIT_USE_CMAKE = 7032,
    GxB_JIT_ERROR_LOG = 7033,
    GxB_JIT_CUDA_PREFACE = 7100,

    GNI_SIGNED_OPTION_FIELD = -1
} GxB_Option_Field;

typedef enum {
    GxB_CONTEXT_NTHREADS = 7086,
    GxB_CONTEXT_CHUNK = 7087,
    GxB_CONTEXT_GPU_ID = 7088,
    GxB_CONTEXT_GPU_IDS = 7101,
    GxB_CONTEXT_NGPUS = 7102,
    GNI_SIGNED_CONTEXT_FIELD = -1
} GxB_Context_Field;

// These serve both a context and GrB_GLOBAL.
#define GxB_NTHREADS 7086
#define GxB_CHUNK 7087
#define GxB_GPU_ID 7088
#define GxB_GPU_IDS 7101
#define GxB_NGPUS 7102

// An arena is a set of allocation functions. These fields name the one for an object's arrays, and for the
// object itself.
#define GxB_ARENA_DATA 7105
#define GxB_ARENA_HEADER 7106
#define GxB_NARENAS 8

typedef enum { GxB_BY_ROW = 0, GxB_BY_COL = 1, GxB_NO_FORMAT = -1 } GxB_Format_Value;

// GxB_SPARSITY_STATUS is one of the first four, and GxB_SPARSITY_CONTROL is any sum of them.
#define GxB_HYPERSPARSE 1
#define GxB_SPARSE 2
#define GxB_BITMAP 4
#define GxB_FULL 8
#define GxB_ANY_SPARSITY (GxB_HYPERSPARSE + GxB_SPARSE + GxB_BITMAP + GxB_FULL)
#define GxB_AUTO_SPARSITY GxB_ANY_SPARSITY

// GrB_GLOBAL has this many values of GxB_BITMAP_SWITCH, for a shorter side of up to 1, 2, 4, ... 64, and
// more.
#define GxB_NBITMAP_SWITCH 8

typedef enum {
    GxB_JIT_OFF = 0,
    GxB_JIT_PAUSE = 1,
    GxB_JIT_RUN = 2,
    GxB_JIT_LOAD = 3,
    GxB_JIT_ON = 4
} GxB_JIT_Control;

#endif
