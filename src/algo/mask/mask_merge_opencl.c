// Applies a mask on the device, along a merge path (algo/merge/path.h), wherever the result is sparse. The
// path passes through both A and the mask, or through the one that drives and looks up its cells in the
// other.
#include "algo/merge/path.h"

static bool can_merge(const Request *request) {
    return !storage_has_cells(&request->a) && !storage_has_cells(&request->mask.storage) &&
           request->mask.structural && path_can_move(request->a.type);
}

static Result merge(Scope *scope, const Request *request) {
    Rule rule = {.first = request->mask.complement ? ONLY_A : IN_BOTH};
    Path path = path_through(scope, &request->a, &request->mask.storage, rule);
    path_mark_allowed(scope, &path, (MaskOperand){0});
    return result_of(path_keep(scope, &path, NULL));
}

static Cost merge_cost(const Request *request) {
    return path_cost(&request->a, &request->mask.storage, 0);
}

const Implementation mask_merge_opencl = {
    .name = "mask_merge_opencl",
    .description = "Merges a sparse operand with the pattern of a sparse mask",
    .operation = OPERATION_MASK,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = can_merge,
    .cost = merge_cost,
    .run = merge,
};

// A sparse mask drives if it has fewer entries than A has positions, and A can be searched.
static bool is_driven_by_mask(const Request *request) {
    const Storage *a = &request->a, *mask = &request->mask.storage;
    return !storage_has_cells(mask) && !request->mask.complement && !a->unsorted &&
           mask->entries <= storage_positions(a);
}

static bool can_look_up(const Request *request) {
    const Storage *a = &request->a;
    return (a->format == FORMAT_CSR || (storage_is_dense(a) && is_driven_by_mask(request))) &&
           path_can_move(a->type);
}

static Result look_up(Scope *scope, const Request *request) {
    const MaskOperand *mask = &request->mask;
    bool drives = is_driven_by_mask(request);
    Path path = path_through(scope, drives ? &mask->storage : &request->a, NULL, (Rule){.first = ONLY_A});
    if (drives)
        path_mark_found(scope, &path, &request->a, !mask->structural);
    else
        path_mark_allowed(scope, &path, *mask);
    return result_of(path_keep(scope, &path, drives ? &request->a : NULL));
}

static Cost look_up_cost(const Request *request) {
    const Storage *a = &request->a, *mask = &request->mask.storage;
    return is_driven_by_mask(request) ? path_cost(mask, NULL, look_ups_in(a, mask))
                                      : path_cost(a, NULL, look_ups_in(mask, a));
}

const Implementation mask_look_up_opencl = {
    .name = "mask_look_up_opencl",
    .description = "Looks up the entries of an operand in a mask, or those of a sparse mask in the operand",
    .operation = OPERATION_MASK,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = can_look_up,
    .cost = look_up_cost,
    .run = look_up,
};
