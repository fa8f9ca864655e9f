// The typed variants of the API, chosen at run time by a domain and by the kind of container.
#ifndef GRAPNEL_TESTS_TYPED_CALLS_H
#define GRAPNEL_TESTS_TYPED_CALLS_H

#include "differential/element.h"
#include "support/api_table.h"
#include "support/library.h"

typedef enum { RANK_SCALAR, RANK_VECTOR, RANK_MATRIX } Rank;

// A GrB_Scalar, GrB_Vector or GrB_Matrix of one library.
typedef struct {
    const ApiTable *api;
    Rank rank;
    void *handle;
} Container;

// A value in a C variable or, unless `scalar` is NULL, in a GrB_Scalar.
typedef struct {
    Domain domain;
    Element value;
    GrB_Scalar scalar;
} Argument;

// The arguments that say where and how a result is written.
typedef struct {
    Container output;
    void *mask;
    GrB_BinaryOp accum;
    GrB_Descriptor desc;
} Destination;

typedef struct {
    Domain domain;
    GrB_Index count;
    GrB_Index *rows, *columns;
    void *values;
} TupleArrays;

// A vector has only rows.
typedef struct {
    const GrB_Index *rows;
    GrB_Index row_count;
    const GrB_Index *columns;
    GrB_Index column_count;
} IndexLists;

GrB_Info typed_monoid_new(const ApiTable *api, GrB_Monoid *monoid, GrB_BinaryOp op, Argument identity);
GrB_Info typed_set(Container A, Argument value, GrB_Index i, GrB_Index j);
GrB_Info typed_get(Argument *result, Container A, GrB_Index i, GrB_Index j);
GrB_Info typed_build(Container A, const TupleArrays *arrays, GrB_BinaryOp dup);
GrB_Info typed_extract_tuples(TupleArrays *arrays, Container A);
GrB_Info typed_apply_first(Destination to, GrB_BinaryOp op, Argument bound, void *A);
GrB_Info typed_apply_second(Destination to, GrB_BinaryOp op, void *A, Argument bound);
GrB_Info typed_apply_index(Destination to, GrB_IndexUnaryOp op, void *A, Argument bound);
GrB_Info typed_select(Destination to, GrB_IndexUnaryOp op, void *A, Argument bound);
GrB_Info typed_assign(Destination to, Argument value, IndexLists where);
GrB_Info typed_subassign(Destination to, Argument value, IndexLists where);
GrB_Info typed_reduce(Argument *result, GrB_BinaryOp accum, GrB_Monoid monoid, Container A,
                      GrB_Descriptor desc);

#endif
