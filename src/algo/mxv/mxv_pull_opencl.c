// This pull skips the rows which the mask forbids, and leaves a row as soon as its sum is final.
#include "algo/mxv/mxv.h"

#include "core/task/launch.h"

extern const KernelFile pull_cl;

// One item adds so many entries of a row from the left. In a small matrix that covers all short rows.
static uint32_t probes_for(const Request *request) {
    bool is_ordered = request->a.entries <= tuning.ordered_entries && !function_is_idempotent(&request->add);
    return is_ordered ? tuning.ordered_row : device_tuning()->pull_probes;
}

static Result run(Scope *scope, const Request *request) {
    Storage stored = mxv_matrix(scope, request, PULL);
    bool is_dense = storage_is_dense(&request->b) || mxv_fits_dense(request, request->b.column_count);
    Storage searchable = is_dense ? operand_dense(scope, &request->b) : operand_sorted(scope, &request->b);
    MaskOperand mask = mxv_dense_mask(scope, request);
    if (scope_failed(scope))
        return (Result){0};
    Storage matrix = mxv_matrix_as_read(request, &stored), u = mxv_vector_as_read(request, &searchable);
    uint64_t groups = groups_for(matrix.row_count);
    Storage w = mxv_result(scope, request, FORMAT_DENSE, matrix.row_count);
    w.present = scope_buffer(scope, matrix.row_count, 1);
    w.tally = tally_for(scope, groups);

    Recipe recipe = mxv_recipe(request, &pull_cl, &matrix, &u);
    recipe_number(&recipe, "PROBES", probes_for(request));
    recipe_number(&recipe, "U_IS_DENSE", storage_is_dense(&u));
    LAUNCH(scope, &recipe, "pull_rows", groups, writes(w.iso ? NULL : w.values), writes(w.present),
           writes_posted(w.tally), reads(matrix.offsets), reads(matrix.columns), values_of(&matrix),
           pattern_of(&u), values_of(&u), mask_of(&mask), number(matrix.row_count));
    return masked_result_of(w);
}

// A user's terminal monoid must commute.
static bool accepts(const Request *request) {
    return mxv_can_go(request, PULL) && mxv_outer_size(request) < UINT32_MAX &&
           (function_commutes(&request->add) || request->add.terminal);
}

const Implementation mxv_pull_opencl = {
    .name = "mxv_pull_opencl",
    .description = "Pull over the rows that the mask allows, stopping at a final sum",
    .operation = OPERATION_MXV,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = mxv_pull_cost,
    .run = run,
};
