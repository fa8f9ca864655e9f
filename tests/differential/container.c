#include "differential/container.h"

#include "differential/context.h"
#include "differential/named_op.h"

void require_success_in(const ApiTable *api, GrB_Info info, const char *call) {
    if (info == GrB_SUCCESS)
        return;
    if (api->side == SIDE_GRAPNEL)
        context_fail("%s gave %d in Grapnel: %s", call, info, gn_last_error());
    context_fail("%s gave %d in the oracle", call, info);
}

Container container_new(Side side, Extent extent, Domain domain) {
    Container A = {api_table(side), extent.rank, NULL};
    GrB_Type type = domain_handle(side, domain);
    void *slot = &A.handle;
    switch (A.rank) {
    case RANK_SCALAR: OK_IN(A, A.api->GrB_Scalar_new(slot, type)); return A;
    case RANK_VECTOR: OK_IN(A, A.api->GrB_Vector_new(slot, type, extent.rows)); break;
    case RANK_MATRIX: OK_IN(A, A.api->GrB_Matrix_new(slot, type, extent.rows, extent.columns)); break;
    }
    if (side == SIDE_ORACLE)
        oracle_hold_sparse(A.handle, is_huge(extent.rows | extent.columns));
    return A;
}

// The oracle would store equal values once, and some versions apply index operators wrongly to that.
static void expand_equal_values(Container A, const Tuples *tuples) {
    const Tuple *first = &tuples->at[0];
    Argument same = {.domain = tuples->domain, .value = first->value}, different = same;
    different.value.as_UINT8 ^= 1;
    OK_IN(A, typed_set(A, different, first->row, first->column));
    OK_IN(A, typed_set(A, same, first->row, first->column));
}

Container container_holding(Side side, Extent extent, const Tuples *tuples) {
    Container A = container_new(side, extent, tuples->domain);
    if (!tuples->count)
        return A;
    if (A.rank == RANK_SCALAR) {
        OK_IN(A, typed_set(A, (Argument){.domain = tuples->domain, .value = tuples->at[0].value}, 0, 0));
        return A;
    }
    container_build(A, tuples, NULL);
    if (side == SIDE_ORACLE)
        expand_equal_values(A, tuples);
    return A;
}

Container container_dup(Container A) {
    Container copy = A;
    void *slot = &copy.handle;
    switch (A.rank) {
    case RANK_SCALAR: OK_IN(A, A.api->GrB_Scalar_dup(slot, A.handle)); break;
    case RANK_VECTOR: OK_IN(A, A.api->GrB_Vector_dup(slot, A.handle)); break;
    case RANK_MATRIX: OK_IN(A, A.api->GrB_Matrix_dup(slot, A.handle)); break;
    }
    return copy;
}

void container_free(Container A) {
    switch (A.rank) {
    case RANK_SCALAR: OK_IN(A, A.api->GrB_Scalar_free(&(GrB_Scalar){A.handle})); break;
    case RANK_VECTOR: OK_IN(A, A.api->GrB_Vector_free(&(GrB_Vector){A.handle})); break;
    case RANK_MATRIX: OK_IN(A, A.api->GrB_Matrix_free(&(GrB_Matrix){A.handle})); break;
    }
}

void container_clear(Container A) {
    switch (A.rank) {
    case RANK_SCALAR: OK_IN(A, A.api->GrB_Scalar_clear(A.handle)); break;
    case RANK_VECTOR: OK_IN(A, A.api->GrB_Vector_clear(A.handle)); break;
    case RANK_MATRIX: OK_IN(A, A.api->GrB_Matrix_clear(A.handle)); break;
    }
}

void container_resize(Container A, GrB_Index rows, GrB_Index columns) {
    if (A.api->side == SIDE_ORACLE)
        oracle_hold_sparse(A.handle, true);
    if (A.rank == RANK_VECTOR)
        OK_IN(A, A.api->GrB_Vector_resize(A.handle, rows));
    else
        OK_IN(A, A.api->GrB_Matrix_resize(A.handle, rows, columns));
}

void container_wait(Container A, GrB_WaitMode mode) {
    switch (A.rank) {
    case RANK_SCALAR: OK_IN(A, A.api->GrB_Scalar_wait(A.handle, mode)); break;
    case RANK_VECTOR: OK_IN(A, A.api->GrB_Vector_wait(A.handle, mode)); break;
    case RANK_MATRIX: OK_IN(A, A.api->GrB_Matrix_wait(A.handle, mode)); break;
    }
}

void container_remove(Container A, GrB_Index i, GrB_Index j) {
    if (A.rank == RANK_VECTOR)
        OK_IN(A, A.api->GrB_Vector_removeElement(A.handle, i));
    else
        OK_IN(A, A.api->GrB_Matrix_removeElement(A.handle, i, j));
}

GrB_Index container_nvals(Container A) {
    GrB_Index count = 0;
    switch (A.rank) {
    case RANK_SCALAR: OK_IN(A, A.api->GrB_Scalar_nvals(&count, A.handle)); break;
    case RANK_VECTOR: OK_IN(A, A.api->GrB_Vector_nvals(&count, A.handle)); break;
    case RANK_MATRIX: OK_IN(A, A.api->GrB_Matrix_nvals(&count, A.handle)); break;
    }
    return count;
}

static TupleArrays arrays_new(Domain domain, GrB_Index count) {
    return (TupleArrays){domain, count, test_allocate(count, sizeof(GrB_Index)),
                         test_allocate(count, sizeof(GrB_Index)), test_allocate(count, domain_bytes(domain))};
}

static TupleArrays arrays_from(const Tuples *tuples) {
    TupleArrays arrays = arrays_new(tuples->domain, tuples->count);
    size_t bytes = domain_bytes(tuples->domain);
    for (size_t k = 0; k < tuples->count; k++) {
        arrays.rows[k] = tuples->at[k].row;
        arrays.columns[k] = tuples->at[k].column;
        memcpy((char *)arrays.values + k * bytes, &tuples->at[k].value, bytes);
    }
    return arrays;
}

// Overwrites them first, so that a library that reads them after the call returned gives a wrong result.
static void arrays_free(TupleArrays arrays) {
    memset(arrays.rows, 0, arrays.count * sizeof(GrB_Index));
    memset(arrays.columns, 0, arrays.count * sizeof(GrB_Index));
    memset(arrays.values, 0, arrays.count * domain_bytes(arrays.domain));
    free(arrays.rows);
    free(arrays.columns);
    free(arrays.values);
}

void container_build(Container A, const Tuples *tuples, GrB_BinaryOp dup) {
    TupleArrays arrays = arrays_from(tuples);
    OK_IN(A, typed_build(A, &arrays, dup));
    arrays_free(arrays);
}

void container_build_scalar(Container A, const Tuples *tuples, GrB_Scalar value) {
    TupleArrays arrays = arrays_from(tuples);
    if (A.rank == RANK_VECTOR)
        OK_IN(A, A.api->GxB_Vector_build_Scalar(A.handle, arrays.rows, value, arrays.count));
    else
        OK_IN(A, A.api->GxB_Matrix_build_Scalar(A.handle, arrays.rows, arrays.columns, value, arrays.count));
    arrays_free(arrays);
}

Tuples container_read(Container A, Domain domain) {
    Tuples tuples = {.domain = domain};
    GrB_Index count = container_nvals(A);
    if (A.rank == RANK_SCALAR) {
        Argument result = {.domain = domain};
        if (count) {
            OK_IN(A, typed_get(&result, A, 0, 0));
            tuples_append(&tuples, 0, 0, result.value);
        }
        return tuples;
    }
    TupleArrays arrays = arrays_new(domain, count + 1);
    OK_IN(A, typed_extract_tuples(&arrays, A));
    if (arrays.count != count)
        context_fail("nvals gave %" PRIu64 " but extractTuples %" PRIu64, count, arrays.count);
    size_t bytes = domain_bytes(domain);
    for (size_t k = 0; k < count; k++) {
        Element value = {0};
        memcpy(&value, (char *)arrays.values + k * bytes, bytes);
        tuples_append(&tuples, arrays.rows[k], arrays.columns[k], value);
    }
    arrays_free(arrays);
    if (A.api->side == SIDE_ORACLE)
        tuples_sort(&tuples);
    return tuples;
}
