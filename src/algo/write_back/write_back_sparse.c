// Rebuilds a sparse C by sub-tasks: it masks C and T, and takes their union.
#include "algo/ewise/ewise.h"
#include "algo/merge/path.h"
#include "algo/write_back/write_back.h"
#include "core/task/write_back_rule.h"

// Where T has every cell of the mask, the union overwrites what the mask would remove from C.
static bool fills_mask(const Request *request, const Storage *allowed) {
    const Storage *mask = &request->mask.storage;
    return request_has_mask(request) && !request->mask.complement && !storage_has_cells(mask) &&
           !allowed->uncounted && allowed->entries == mask->entries;
}

Storage write_back_by_union(Scope *scope, const Request *request) {
    Storage allowed = operand_masked(scope, &request->a, request->mask);
    bool accumulates = function_exists(&request->accum);
    bool keeps_allowed = write_back_keeps_old(true, accumulates, request->replace);
    bool keeps_forbidden = write_back_keeps_old(false, accumulates, request->replace);
    MaskOperand counts = request->mask;
    counts.complement = counts.complement != !keeps_allowed;
    Storage kept = keeps_forbidden && (keeps_allowed || fills_mask(request, &allowed))
                       ? request->output
                       : operand_masked(scope, &request->output, counts);
    return task_run(scope, (Request){.operation = OPERATION_EWISE,
                                     .a = kept,
                                     .b = allowed,
                                     .op = write_back_operator(request),
                                     .result_type = request->output.type,
                                     .parameters = &(EwiseParameters){.is_union = true}});
}

static Result run(Scope *scope, const Request *request) {
    return result_of(write_back_by_union(scope, request));
}

// Each of the three sub-tasks is about as costly as a merge of C and T.
static Cost cost(const Request *request) {
    Cost merge = path_cost(&request->output, &request->a, 0);
    return (Cost){.bytes = 3 * merge.bytes, .launches = 3 * merge.launches, .waits = 3};
}

ON_BOTH_DEVICES(write_back_sparse,
                .description = "Masks a sparse output and the result, and takes their union",
                .operation = OPERATION_WRITE_BACK, .format = "csr", .accepts = write_back_stays_sparse,
                .cost = cost, .run = run);
