// The entries that a reader or a generator has gathered, in any order and perhaps repeated.
#ifndef GN_IO_ENTRY_LIST_H
#define GN_IO_ENTRY_LIST_H

#include "grapnel_io.h"

typedef enum { WEIGHT_NONE, WEIGHT_FP32, WEIGHT_FP64, WEIGHT_INT64, WEIGHT_UINT64 } weight_type;

typedef union {
    double fp64;
    int64_t int64;
    uint64_t uint64;
} wide_weight;

// Set the shape and the type, and leave the rest zero.
typedef struct {
    GrB_Index row_count;
    GrB_Index column_count;
    weight_type type;
    bool is_symmetric; // for each (i, j, w) the list also holds (j, i, w)
    size_t count;
    size_t capacity;
    GrB_Index *rows;
    GrB_Index *columns;
    void *weights; // float for WEIGHT_FP32, and else wide_weight
} entry_list;

// False where memory is short; the entries so far are kept.
bool entry_list_reserve(entry_list *list, size_t capacity);
// For every type but WEIGHT_FP32.
bool entry_list_append(entry_list *list, GrB_Index row, GrB_Index column, wide_weight weight);
void entry_list_free(entry_list *list);

// A new matrix that holds the least of repeated entries, or NULL. Its entries are `true` for WEIGHT_NONE.
GrB_Info entry_list_build(GrB_Matrix *A, const entry_list *list);

#endif
