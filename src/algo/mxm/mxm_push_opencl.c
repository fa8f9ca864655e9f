// This multiplies a few wide rows, such as the frontiers of a batch of searches, by pushing them all at once
// (algo/mxv/push.c). The sums take a slot for each cell of C, but only the slots that are reached take time.
#include "algo/mxm/mxm.h"

#include "algo/mxv/push.h"
#include "core/task/output_format.h"
#include "opencl/pool.h"

// To mxv, B is the matrix and A the vector.
static Request as_mxv(const Request *request) {
    Request turned = {.operation = OPERATION_MXV,
                      .a = request->b,
                      .b = request->a,
                      .op = request->op,
                      .add = request->add,
                      .transpose_a = !request->transpose_b};
    turned.op.flipped = !turned.op.flipped;
    return turned;
}

static MaskOperand searchable_mask(Scope *scope, const Request *request) {
    MaskOperand mask = request->mask;
    if (request_has_mask(request) && !push_searches_mask(&mask.storage, mxm_products(request))) {
        Storage read = mask.storage;
        if (mask.structural && !storage_has_cells(&read)) {
            read = storage_pattern_only(read);
            read.values = all_true(scope, 1, 1).values;
        }
        mask.storage = operand_dense(scope, &read);
    }
    return mask;
}

static Result run(Scope *scope, const Request *request) {
    Request turned = as_mxv(request);
    product_simplify(scope, &turned);
    Storage matrix = mxv_matrix(scope, &turned, PUSH);
    MaskOperand mask = searchable_mask(scope, request);
    if (scope_failed(scope))
        return (Result){0};
    Storage product = push_on_device(scope, &turned, &matrix, mask, NULL);
    operand_count(scope, &product);
    return masked_result_of(product);
}

static bool accepts(const Request *request) {
    enum { BUDGETS_PER_SLOT_BYTE = 8 };
    if (request->a.row_count > MOST_ROWS_LIKE_VECTOR || request->a.rows || storage_has_cells(&request->b))
        return false;
    // Atomics add in no fixed order, which a small product has nothing to gain from.
    if (product_rounds(request) && request->b.entries <= tuning.ordered_entries)
        return false;
    Request turned = as_mxv(request);
    uint64_t cells = saturated_product(request->a.row_count, mxm_columns(request));
    return cells < UINT32_MAX && mxv_fits_dense(&turned, mxm_columns(request)) &&
           mxv_fits_dense(&turned, request->a.column_count) && push_has_sums(&turned) &&
           (!opencl_device() || cells * sizeof(uint64_t) <= pool_budget() / BUDGETS_PER_SLOT_BYTE);
}

static Cost cost(const Request *request) {
    double cells = (double)request->a.row_count * (double)mxm_columns(request);
    Cost work = {.bytes =
                     cells / 8 + (storage_has_cells(&request->a) ? (double)storage_cells(&request->a) : 0),
                 .gathers = 2 * mxm_products(request),
                 .launches = 2,
                 .waits = 1};
    return mxm_cost_with_b(request, UPRIGHT, work);
}

const Implementation mxm_push_opencl = {
    .name = "mxm_push_opencl",
    .description = "Push a few rows along their edges at once, with atomics",
    .operation = OPERATION_MXM,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
