// CUB's select, a peer that needs nvcc. It takes tuples, and so has no offsets to read or to make.
#ifndef BENCH_CUB_SELECT_H
#define BENCH_CUB_SELECT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    uint32_t *rows, *columns;
    float *values;
} CubTuples;

// All the pointers are to device memory.
typedef struct {
    CubTuples given, kept;
    uint32_t count, *kept_count;
    bool keeps_lower; // it keeps the tuples below the diagonal, or else the values from `least` on
    float least;
    void *workspace;
    size_t workspace_bytes;
} CubSelect;

// Enqueues the select, and returns CUDA's status. Without a workspace, it only sets the bytes that one needs.
int cub_select(CubSelect *call);

#ifdef __cplusplus
}
#endif

#endif
