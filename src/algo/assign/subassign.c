// An assignment whose mask applies only to a *frame* of the output: the picked cells, or their row or column.
// Nothing outside the frame changes, even with `replace`. It has no implementations of its own, and is
// reduced to plain assignments.
#include "algo/assign/subassign.h"

#include "algo/operations.h"
#include "core/task/edit_log.h"

extern const OperationEntry operation_assign;

enum { SMALL_MASK = 4096 };

// Composes two selections, of which at least one picks everything.
static Selection picks_within(Selection frame, Selection picks) {
    return selection_is_all(&picks, frame.count) ? frame : picks;
}

// Without `replace`, only the region can change. So a small mask is moved to the output's coordinates, which
// leaves a plain assignment that need not read the output.
static void rewrite(Scope *scope, Request *request) {
    SubassignParameters *within = request->parameters;
    Storage *mask = &request->mask.storage;
    if (request->replace || !request_has_mask(request) || mask->entries > SMALL_MASK)
        return;
    Storage upright = request->transpose_b ? operand_transposed(scope, mask) : *mask;
    *mask = operand_moved(scope, &upright, within->frame, request->output.row_count,
                          request->output.column_count);
    within->region = region_of(picks_within(within->frame.rows, within->region.rows),
                               picks_within(within->frame.columns, within->region.columns));
    request->operation = OPERATION_ASSIGN;
}

// Extracts the frame, assigns to it under the mask, and puts it back by a plain assignment.
static Result plan(Scope *scope, Request *request) {
    SubassignParameters *within = request->parameters;
    MaskOperand mask = request->mask;
    if (request->transpose_b && request_has_mask(request))
        mask.storage = operand_transposed(scope, &mask.storage);
    Storage block = task_run(scope, (Request){.operation = OPERATION_ASSIGN,
                                              .output = output_part(scope, request, within->frame),
                                              .a = request->a,
                                              .parameters = &within->region,
                                              .mask = mask,
                                              .accum = request->accum,
                                              .replace = request->replace,
                                              .transpose_a = request->transpose_a});
    if (!storage_has_cells(&block))
        operand_count(scope, &block);
    if (scope_failed(scope))
        return (Result){0};
    request->operation = OPERATION_ASSIGN;
    request->a = block;
    within->region = within->frame;
    request->mask = (MaskOperand){0};
    request->accum = (Function){0};
    request->replace = request->transpose_a = false;
    return operation_assign.plan(scope, request);
}

const OperationEntry operation_subassign = {
    .name = "subassign",
    .plan = plan,
    .rewrite = rewrite,
    .takes_layouts = true,
    .parameters_size = PARAMETERS_SIZE(SubassignParameters),
    .reads_output = request_always,
    .has_own_mask = true,
};
