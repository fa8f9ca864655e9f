// Transpose computes T(j,i) = A(i,j), or its conjugate. A sparse matrix is sorted by column, and a dense or
// packed one is copied in the other order.
#include "algo/transpose/transpose.h"

#include "algo/build/tuples.h"
#include "algo/cells/cells.h"
#include "algo/mask/small_mask.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"

static Result plan(Scope *scope, Request *request) {
    Storage *a = &request->a;
    if (dwarfs_mask(request, a) && !transpose_parameters(request)->conjugates)
        return result_of(within_small_mask(scope, request, a, true));
    if (transpose_parameters(request)->conjugates)
        *a = task_run(scope, (Request){.operation = OPERATION_APPLY,
                                       .a = *a,
                                       .op = function_builtin(OP_CONJ, a->type),
                                       .result_type = a->type});
    // A matrix caches the transpose of its CSR storage. It fills that cache by a request that has no output.
    if (storage_is_empty(a) || (!storage_has_cells(a) && storage_exists(&request->output)))
        return result_of(operand_transposed(scope, a));
    return dispatch(scope, request);
}

const OperationEntry operation_transpose = {
    .name = "transpose",
    .plan = plan,
    .takes_layouts = true,
    .only_moves = true,
    .parameters_size = PARAMETERS_SIZE(TransposeParameters),
};

// ---- CSR: entries are in order of row, so a stable sort by column alone gives sorted rows.

static bool is_csr(const Request *request) {
    return !storage_has_cells(&request->a);
}

Cost transpose_sort_cost(const Request *request) {
    return (Cost){.bytes = SORT_BYTES_PER_ENTRY * (double)request->a.entries +
                           offset_bytes(request->a.column_count, request->a.entries),
                  .launches = 14};
}

static Result sort_by_column(Scope *scope, const Request *request) {
    Storage tuples = tuples_of_csr(scope, &request->a), swapped = tuples;
    swapped.row_count = tuples.column_count;
    swapped.column_count = tuples.row_count;
    swapped.rows = tuples.columns;
    swapped.columns = tuples.rows;
    if (!swapped.columns) // All the entries are in row 0.
        swapped.columns = zeroed_buffer(scope, tuples.entries, sizeof(uint32_t));
    return result_of(csr_of_scattered_rows(scope, swapped));
}

ON_BOTH_DEVICES(transpose_csr, .description = "A stable radix sort of the entries by column",
                .operation = OPERATION_TRANSPOSE, .format = "csr", .accepts = is_csr,
                .cost = transpose_sort_cost, .run = sort_by_column);

// ---- Cells: the transpose is the same memory in the other order, so making it is a change of order.

static bool is_dense(const Request *request) {
    return storage_has_cells(&request->a) && !storage_is_packed(&request->a);
}

static bool is_packed(const Request *request) {
    return storage_is_packed(&request->a);
}

static Cost transpose_cost(const Request *request) {
    return (Cost){.bytes = 2 * (double)request->a.type->size * (double)storage_cells(&request->a),
                  .launches = 1};
}

static Result transpose_cells(Scope *scope, const Request *request) {
    Storage flipped = storage_flipped(request->a);
    gn_format format = storage_format(&request->a);
    if (format_is_packed(format))
        format = format == GN_FORMAT_PACKED_LOWER ? GN_FORMAT_PACKED_UPPER : GN_FORMAT_PACKED_LOWER;
    Storage result = cells_for_result(scope, request, &flipped, storage_layout(&flipped).band,
                                      flipped.present != NULL, format);
    cells_copy(scope, &result, &flipped);
    return result_of(result);
}

ON_BOTH_DEVICES(transpose_dense, .description = "Transposes square tiles in fast memory",
                .operation = OPERATION_TRANSPOSE, .format = "dense", .accepts = is_dense,
                .cost = transpose_cost, .run = transpose_cells);
ON_BOTH_DEVICES(transpose_packed,
                .description = "Transposes the tiles of a triangle from upper to lower, or back",
                .operation = OPERATION_TRANSPOSE, .format = "packed", .accepts = is_packed,
                .cost = transpose_cost, .run = transpose_cells);
