// What Grapnel adds to GraphBLAS: devices, the registry of implementations, and graph algorithms.
// Call these between GrB_init and GrB_finalize. Any thread may call them unless a function says otherwise.
// The library owns the structs and strings that it hands out; later versions may add fields at their end.
#ifndef GRAPNEL_H
#define GRAPNEL_H

#include "GraphBLAS.h"

#define GN_VERSION_MAJOR 0
#define GN_VERSION_MINOR 1
#define GN_VERSION_PATCH 0

#ifdef __cplusplus
extern "C" {
#endif

// The cause of this thread's latest failed call, GrB_init included. Never NULL; valid until the next failure.
GN_API const char *gn_last_error(void);

// ---- Devices

typedef struct {
    size_t index; // the N of "opencl:N"
    const char *name;
    const char *platform;
    const char *driver;
    bool is_gpu;
    bool has_fp64;
    uint64_t memory_bytes;
    uint32_t compute_units;
} gn_device_info;

// The OpenCL devices of all platforms: none where no platform is installed. Listing opens no device.
GN_API size_t gn_device_count(void);
// NULL past the last. Valid until GrB_finalize.
GN_API const gn_device_info *gn_device_get(size_t index);
// The device that has been opened, or NULL while no task has needed one.
GN_API const gn_device_info *gn_device_in_use(void);

// Where later tasks run, in the words of GRAPNEL_DEVICE: "auto", "cpu", "gpu", "opencl" or "opencl:N".
// The last three open the device at once. GrB_INVALID_VALUE for another word, where there is no such device,
// or where a different OpenCL device is already open; the earlier choice then stands.
GN_API GrB_Info gn_device_select(const char *choice);

// ---- The registry

typedef struct {
    const char *name;
    const char *description;
    const char *operation;
    const char *format; // "dense", "csr", "packed" or "any"
    const char *device; // "cpu" or "opencl"
} gn_implementation_info;

GN_API size_t gn_implementation_count(void);
// NULL past the last. Valid until GrB_finalize.
GN_API const gn_implementation_info *gn_implementation_get(size_t index);
// The number of tasks that it has run since GrB_init; 0 past the last.
GN_API uint64_t gn_implementation_task_count(size_t index);
// Gives that implementation every task that it accepts, whatever the cost and the choice of device. Each
// operation has at most one pin; NULL removes them all. GrB_INVALID_VALUE for an unknown name, and for an
// OpenCL implementation where there is no device.
GN_API GrB_Info gn_implementation_pin(const char *name);

// ---- Matrices

// Promises that A equals its transpose, which then need not be built. The promise is not checked, and lapses
// when A changes. GrB_DIMENSION_MISMATCH unless A is square. No other thread may be using A.
GN_API GrB_Info gn_matrix_declare_symmetric(GrB_Matrix A);

// ---- Graph algorithms
// An entry A(i, j) is an edge from i to j. Results are new vectors that the caller frees, and are NULL after
// a failure. GrB_DIMENSION_MISMATCH unless A is square.

// Breadth-first search. level(v) is the number of edges from the source to v, and parent(v) is a vertex
// before v on such a path; parent(source) is the source. Vertices that are not reached have no entry. Either
// output may be NULL. They are GrB_INT32 below 2^31 vertices, and else GrB_INT64.
// GrB_INVALID_INDEX unless the source is a vertex.
GN_API GrB_Info gn_bfs(GrB_Vector *level, GrB_Vector *parent, GrB_Matrix A, GrB_Index source);

// Start from GN_PAGERANK_DEFAULTS.
typedef struct {
    size_t struct_size;
    double damping;          // from 0 to 1
    double tolerance;        // stop once an iteration changes the scores by less than this in sum
    uint64_t max_iterations; // or after this many
    GrB_Type type;           // GrB_FP32, or GrB_FP64 (also meant by NULL)
} gn_pagerank_options;

#define GN_PAGERANK_DEFAULTS \
    { sizeof(gn_pagerank_options), 0.85, 1e-9, 1000, NULL }

// PageRank. Edge values are ignored, self-loops count, and the score of vertices without out-edges is spread
// over all vertices, so the scores sum to 1. A positive tolerance also ends the iteration once rounding keeps
// the change from shrinking. `iterations` and `options` may be NULL.
// GrB_INVALID_VALUE for an option out of range.
GN_API GrB_Info gn_pagerank(GrB_Vector *score, uint64_t *iterations, GrB_Matrix A,
                            const gn_pagerank_options *options);

#ifdef __cplusplus
}
#endif

#endif
