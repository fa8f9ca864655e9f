// Combines sparse operands on the device, along a merge path (algo/merge/path.h). The path passes through
// both operands. For an intersection with a dense or a far larger operand, it passes through only the other
// one, which looks up its cells.
#include "algo/ewise/ewise.h"
#include "algo/merge/path.h"

static bool can_merge(const Request *request) {
    return !storage_is_dense(&request->a) && !storage_is_dense(&request->b) &&
           !storage_shares_pattern(&request->a, &request->b);
}

// A dense mask is tested on the way, if that leaves nothing for the write-back to do.
static bool applies_mask(const Request *request) {
    return storage_is_dense(&request->mask.storage) && !request->unread_output;
}

static Result merge(Scope *scope, const Request *request) {
    Storage a = request->a, b = request->b;
    const Storage *stand_ins = ewise_has_stand_ins(request) ? request->more : NULL;
    if (stand_ins) {
        a = operand_cast(scope, &a, stand_ins[0].type);
        b = operand_cast(scope, &b, stand_ins[1].type);
    }
    Rule rule = ewise_parameters(request)->is_union ? (Rule){IN_A, IN_B} : (Rule){IN_BOTH, IN_BOTH};
    Path path = path_through(scope, &a, &b, rule);
    path_mark_allowed(scope, &path, applies_mask(request) ? request->mask : (MaskOperand){0});
    Storage result = path_combine(scope, &path, ewise_combination(request), request->result_type,
                                  LOOKS_UP_NOTHING, NULL, stand_ins);
    return applies_mask(request) ? masked_result_of(result) : result_of(result);
}

static Cost merge_cost(const Request *request) {
    return path_cost(&request->a, &request->b, 0);
}

const Implementation ewise_merge_opencl = {
    .name = "ewise_merge_opencl",
    .description = "Merges two sparse operands in tiles of equal size",
    .operation = OPERATION_EWISE,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = can_merge,
    .cost = merge_cost,
    .run = merge,
};

static bool is_sparse_intersection(const Request *request) {
    return !ewise_parameters(request)->is_union && !ewise_is_dense(request) &&
           !storage_shares_pattern(&request->a, &request->b);
}

static bool is_driven_by_a(const Request *request) {
    return !storage_is_dense(&request->a) &&
           (storage_is_dense(&request->b) || request->a.entries <= request->b.entries);
}

static Result look_up(Scope *scope, const Request *request) {
    bool a_drives = is_driven_by_a(request);
    Storage other = operand_sorted(scope, a_drives ? &request->b : &request->a);
    Path path = path_through(scope, a_drives ? &request->a : &request->b, NULL, (Rule){ONLY_A, ONLY_A});
    path_mark_found(scope, &path, &other, false);
    return result_of(path_combine(scope, &path, ewise_combination(request), request->result_type,
                                  a_drives ? LOOKS_UP_SECOND : LOOKS_UP_FIRST, &other, NULL));
}

// Both passes look up.
static Cost look_up_cost(const Request *request) {
    const Storage *driver = is_driven_by_a(request) ? &request->a : &request->b,
                  *other = is_driven_by_a(request) ? &request->b : &request->a;
    return path_cost(driver, NULL, 2 * look_ups_in(other, driver));
}

const Implementation ewise_look_up_opencl = {
    .name = "ewise_look_up_opencl",
    .description = "Looks up the entries of a sparse operand in a dense or larger one",
    .operation = OPERATION_EWISE,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = is_sparse_intersection,
    .cost = look_up_cost,
    .run = look_up,
};
