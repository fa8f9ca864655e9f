#include "differential/typed_calls.h"

// Each of these returns stem_T(...) for the T of a domain. Among the arguments, `x` is the value passed in.
// clang-format off
#define POINTER_CASE(T, ctype, stem, ...) case DOMAIN_##T: return stem##_##T(__VA_ARGS__);
#define RETURN_BY_DOMAIN(domain, stem, ...) \
    switch (domain) { GNI_TYPES(POINTER_CASE, stem, __VA_ARGS__) default: return stem##_UDT(__VA_ARGS__); }

#define VALUE_CASE(T, ctype, given, stem, ...) \
    case DOMAIN_##T: { ctype x = (given).value.as_##T; return stem##_##T(__VA_ARGS__); }
#define RETURN_BY_VALUE(given, stem, ...) \
    switch ((given).domain) { \
        GNI_TYPES(VALUE_CASE, given, stem, __VA_ARGS__) \
        default: { const void *x = &(given).value; return stem##_UDT(__VA_ARGS__); } \
    }
#define RETURN_BY_VALUE_OR_SCALAR(given, stem, ...) \
    if ((given).scalar) { GrB_Scalar x = (given).scalar; return stem##_Scalar(__VA_ARGS__); } \
    RETURN_BY_VALUE(given, stem, __VA_ARGS__)
// clang-format on

GrB_Info typed_monoid_new(const ApiTable *api, GrB_Monoid *monoid, GrB_BinaryOp op, Argument identity) {
    RETURN_BY_VALUE(identity, api->GrB_Monoid_new, monoid, op, x);
}

GrB_Info typed_set(Container A, Argument value, GrB_Index i, GrB_Index j) {
    if (A.rank == RANK_SCALAR) {
        RETURN_BY_VALUE(value, A.api->GrB_Scalar_setElement, A.handle, x)
    }
    if (A.rank == RANK_VECTOR) {
        RETURN_BY_VALUE_OR_SCALAR(value, A.api->GrB_Vector_setElement, A.handle, x, i)
    }
    RETURN_BY_VALUE_OR_SCALAR(value, A.api->GrB_Matrix_setElement, A.handle, x, i, j)
}

GrB_Info typed_get(Argument *result, Container A, GrB_Index i, GrB_Index j) {
    void *value = &result->value;
    if (result->scalar)
        return A.rank == RANK_VECTOR
                   ? A.api->GrB_Vector_extractElement_Scalar(result->scalar, A.handle, i)
                   : A.api->GrB_Matrix_extractElement_Scalar(result->scalar, A.handle, i, j);
    if (A.rank == RANK_SCALAR) {
        RETURN_BY_DOMAIN(result->domain, A.api->GrB_Scalar_extractElement, value, A.handle)
    }
    if (A.rank == RANK_VECTOR) {
        RETURN_BY_DOMAIN(result->domain, A.api->GrB_Vector_extractElement, value, A.handle, i)
    }
    RETURN_BY_DOMAIN(result->domain, A.api->GrB_Matrix_extractElement, value, A.handle, i, j)
}

GrB_Info typed_build(Container A, const TupleArrays *arrays, GrB_BinaryOp dup) {
    if (A.rank == RANK_VECTOR) {
        RETURN_BY_DOMAIN(arrays->domain, A.api->GrB_Vector_build, A.handle, arrays->rows, arrays->values,
                         arrays->count, dup)
    }
    RETURN_BY_DOMAIN(arrays->domain, A.api->GrB_Matrix_build, A.handle, arrays->rows, arrays->columns,
                     arrays->values, arrays->count, dup)
}

GrB_Info typed_extract_tuples(TupleArrays *arrays, Container A) {
    if (A.rank == RANK_VECTOR) {
        RETURN_BY_DOMAIN(arrays->domain, A.api->GrB_Vector_extractTuples, arrays->rows, arrays->values,
                         &arrays->count, A.handle)
    }
    RETURN_BY_DOMAIN(arrays->domain, A.api->GrB_Matrix_extractTuples, arrays->rows, arrays->columns,
                     arrays->values, &arrays->count, A.handle)
}

GrB_Info typed_apply_first(Destination to, GrB_BinaryOp op, Argument bound, void *A) {
    Container C = to.output;
    if (C.rank == RANK_VECTOR) {
        RETURN_BY_VALUE_OR_SCALAR(bound, C.api->GrB_Vector_apply_BinaryOp1st, C.handle, to.mask, to.accum, op,
                                  x, A, to.desc)
    }
    RETURN_BY_VALUE_OR_SCALAR(bound, C.api->GrB_Matrix_apply_BinaryOp1st, C.handle, to.mask, to.accum, op, x,
                              A, to.desc)
}

GrB_Info typed_apply_second(Destination to, GrB_BinaryOp op, void *A, Argument bound) {
    Container C = to.output;
    if (C.rank == RANK_VECTOR) {
        RETURN_BY_VALUE_OR_SCALAR(bound, C.api->GrB_Vector_apply_BinaryOp2nd, C.handle, to.mask, to.accum, op,
                                  A, x, to.desc)
    }
    RETURN_BY_VALUE_OR_SCALAR(bound, C.api->GrB_Matrix_apply_BinaryOp2nd, C.handle, to.mask, to.accum, op, A,
                              x, to.desc)
}

GrB_Info typed_apply_index(Destination to, GrB_IndexUnaryOp op, void *A, Argument bound) {
    Container C = to.output;
    if (C.rank == RANK_VECTOR) {
        RETURN_BY_VALUE_OR_SCALAR(bound, C.api->GrB_Vector_apply_IndexOp, C.handle, to.mask, to.accum, op, A,
                                  x, to.desc)
    }
    RETURN_BY_VALUE_OR_SCALAR(bound, C.api->GrB_Matrix_apply_IndexOp, C.handle, to.mask, to.accum, op, A, x,
                              to.desc)
}

GrB_Info typed_select(Destination to, GrB_IndexUnaryOp op, void *A, Argument bound) {
    Container C = to.output;
    if (C.rank == RANK_VECTOR) {
        RETURN_BY_VALUE_OR_SCALAR(bound, C.api->GrB_Vector_select, C.handle, to.mask, to.accum, op, A, x,
                                  to.desc)
    }
    RETURN_BY_VALUE_OR_SCALAR(bound, C.api->GrB_Matrix_select, C.handle, to.mask, to.accum, op, A, x, to.desc)
}

GrB_Info typed_assign(Destination to, Argument value, IndexLists where) {
    Container C = to.output;
    if (C.rank == RANK_VECTOR) {
        RETURN_BY_VALUE_OR_SCALAR(value, C.api->GrB_Vector_assign, C.handle, to.mask, to.accum, x, where.rows,
                                  where.row_count, to.desc)
    }
    RETURN_BY_VALUE_OR_SCALAR(value, C.api->GrB_Matrix_assign, C.handle, to.mask, to.accum, x, where.rows,
                              where.row_count, where.columns, where.column_count, to.desc)
}

GrB_Info typed_subassign(Destination to, Argument value, IndexLists where) {
    Container C = to.output;
    if (C.rank == RANK_VECTOR) {
        RETURN_BY_VALUE_OR_SCALAR(value, C.api->GxB_Vector_subassign, C.handle, to.mask, to.accum, x,
                                  where.rows, where.row_count, to.desc)
    }
    RETURN_BY_VALUE_OR_SCALAR(value, C.api->GxB_Matrix_subassign, C.handle, to.mask, to.accum, x, where.rows,
                              where.row_count, where.columns, where.column_count, to.desc)
}

GrB_Info typed_reduce(Argument *result, GrB_BinaryOp accum, GrB_Monoid monoid, Container A,
                      GrB_Descriptor desc) {
    void *value = &result->value;
    if (result->scalar)
        return A.rank == RANK_VECTOR
                   ? A.api->GrB_Vector_reduce_Monoid_Scalar(result->scalar, accum, monoid, A.handle, desc)
                   : A.api->GrB_Matrix_reduce_Monoid_Scalar(result->scalar, accum, monoid, A.handle, desc);
    if (A.rank == RANK_VECTOR) {
        RETURN_BY_DOMAIN(result->domain, A.api->GrB_Vector_reduce, value, accum, monoid, A.handle, desc)
    }
    RETURN_BY_DOMAIN(result->domain, A.api->GrB_Matrix_reduce, value, accum, monoid, A.handle, desc)
}
