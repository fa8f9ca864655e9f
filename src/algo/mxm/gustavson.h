// mxm_hash_cpu has two ways to find the position of a product in its row of C: a hash table of the row's
// columns, or marks over all columns.
#ifndef GRAPNEL_ALGO_GUSTAVSON_H
#define GRAPNEL_ALGO_GUSTAVSON_H

#include "algo/mxm/marks.h"
#include "algo/mxv/semiring.h"

typedef enum { COUNTING, FILLING, FILLING_MASK } Pass;

typedef struct {
    Pass pass;
    Indices offsets, columns; // The counting pass writes its counts to the offsets.
    char *sums;
    uint8_t *found; // Where positions may stay unused, these flag those that have a product.
} Output;

// ---- Tables

typedef struct {
    uint8_t *bits; // A line's table has 2^bits buckets. 0 means that it has no work.
    uint64_t stride;
    struct Bucket *buckets; // Each thread has `stride` of these.
} Tables;

// Unless `bounds` is missing, it gets the most entries that each line of C can have.
Tables tables_new(Scope *scope, const Product *p, bool is_inside_mask, int threads, Indices bounds);
void multiply_by_tables(const Product *p, Output c, const Tables *tables, int thread, Range lines);

// ---- Marks, which serve any product but one with a dense mask

// Unless the product is inside a mask, the columns of B and C must fit 32 bits, and so must C's entries plus
// twice its lines.
void multiply_by_marks(const Product *p, Output c, Marks marks, Range lines);

#endif
