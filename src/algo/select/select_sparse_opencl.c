// Selects from CSR on the device, along a merge path (algo/merge/path.h) whose test is the operator.
#include "algo/merge/path.h"
#include "core/task/operand.h"

extern const KernelFile mark_selected_cl;

static bool accepts(const Request *request) {
    return request->a.format == FORMAT_CSR && !storage_is_empty(&request->a) && !request->op.theta &&
           path_can_move(request->a.type);
}

static Result select_by(Scope *scope, const Request *request, Storage first, Storage second,
                        bool compares_ends) {
    const Function *op = &request->op;
    drop_unread_values(combination_by(op), &first, &second);
    Path path = path_through(scope, &request->a, NULL, (Rule){.first = ONLY_A});
    Recipe recipe = path_recipe(&path, &mark_selected_cl, compares_ends || function_reads_indices(op));
    bind_combination(&recipe, op, BUILTIN(BOOL), first.type, second.type);
    recipe_number(&recipe, "COMPARES_ENDS", compares_ends);
    LAUNCH(scope, &recipe, "mark_selected", path.spans, MARKING_ARGUMENTS(&path), values_of(&first),
           values_of(&second));
    return result_of(path_keep(scope, &path, NULL));
}

static Result select_entries(Scope *scope, const Request *request) {
    return select_by(scope, request, request->a, request->b, false);
}

static Cost entries_cost(const Request *request) {
    return path_cost(&request->a, NULL, 0);
}

const Implementation select_sparse_opencl = {
    .name = "select_sparse_opencl",
    .description = "Tests the entries in tiles of equal size, and then writes those that pass",
    .operation = OPERATION_SELECT,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = entries_cost,
    .run = select_entries,
};

static Result select_edges(Scope *scope, const Request *request) {
    Storage keys = operand_dense(scope, &request->b);
    return select_by(scope, request, keys, keys, true);
}

static Cost edges_cost(const Request *request) {
    return path_cost(&request->a, NULL, (double)request->a.entries);
}

const Implementation select_ends_sparse_opencl = {
    .name = "select_ends_sparse_opencl",
    .description = "Compares the ends of the edges in tiles of equal size, and then writes those that pass",
    .operation = OPERATION_SELECT_ENDS,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = edges_cost,
    .run = select_edges,
};
