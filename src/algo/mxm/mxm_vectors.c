// This computes C(i,:) = A(i,:) B as one mxv for each row of a short, wide A, such as the frontiers of a few
// searches. Each row then has the whole device, and its own choice between push and pull.
#include "algo/join/join.h"
#include "algo/mxm/mxm.h"
#include "algo/mxv/mxv.h"
#include "core/task/output_format.h"

static Storage row_of(Scope *scope, const Storage *storage, uint64_t row) {
    return operand_part(scope, storage,
                        region_of(selection_of_range(row, 1), selection_of_range(0, storage->column_count)));
}

static Result run(Scope *scope, const Request *given) {
    Request sorted = *given, *request = &sorted;
    MxvParameters parameters = {.adds_in_order = !scope_on_device(scope) && product_rounds(request)};
    if (parameters.adds_in_order) {
        sorted.a = operand_sorted(scope, &given->a);
        sorted.b = operand_sorted(scope, &given->b);
    }
    if (scope_failed(scope))
        return (Result){0};
    uint64_t count = request->a.row_count;
    Storage *rows = scope_array(scope, count, sizeof *rows);
    Function op = request->op;
    op.flipped = !op.flipped;
    for (uint64_t row = 0; row < count && !scope_failed(scope); row++) {
        MaskOperand mask = request->mask;
        if (request_has_mask(request))
            mask.storage = row_of(scope, &mask.storage, row);
        rows[row] =
            task_run(scope, (Request){.operation = OPERATION_MXV,
                                      .output = storage_empty(request->add.z, 1, mxm_columns(request)),
                                      .a = request->b,
                                      .b = row_of(scope, &request->a, row),
                                      .mask = mask,
                                      .op = op,
                                      .add = request->add,
                                      .transpose_a = !request->transpose_b,
                                      .parameters = &parameters});
        operand_count(scope, &rows[row]);
    }
    Storage joined = task_run(scope, (Request){.operation = OPERATION_JOIN,
                                               .more = rows,
                                               .more_count = count,
                                               .parameters = &(JoinParameters){.rows = count, .columns = 1},
                                               .result_type = request->add.z});
    return masked_result_of(joined);
}

static bool accepts(const Request *request) {
    return request->a.row_count <= MOST_ROWS_LIKE_VECTOR && !storage_has_cells(&request->b);
}

static Cost cost(const Request *request) {
    double rows = (double)request->a.row_count;
    double vectors = rows * (double)lesser(mxm_columns(request), request->b.entries);
    return (Cost){
        .bytes = vectors, .gathers = 2 * mxm_products(request), .launches = 24 * rows, .waits = 3 * rows};
}

ON_BOTH_DEVICES(mxm_vectors, .description = "One product of a vector for each of a few rows",
                .operation = OPERATION_MXM, .format = "any", .accepts = accepts, .cost = cost, .run = run);
