// Writes a Kronecker product as CSR at once. Its offsets follow from those of the factors. A merge path
// (algo/merge/path.h) through them gives each entry its row, and a division then gives its entry of each
// factor.
#include "algo/merge/path.h"
#include "algo/operations.h"

extern const KernelFile product_rows_cl;

static bool has_plain_rows(const Storage *factor) {
    return factor->format != FORMAT_CSR || (factor->offsets->element_size == sizeof(uint32_t) &&
                                            factor->columns->element_size == sizeof(uint32_t));
}

static bool accepts(const Request *request) {
    const Storage *c = &request->output;
    uint64_t entries = saturated_product(request->a.entries, request->b.entries);
    return greater(entries, greater(c->row_count, c->column_count)) <= tuning.narrow_limit &&
           !rows_are_worth_listing(c->row_count, entries) && has_plain_rows(&request->a) &&
           has_plain_rows(&request->b);
}

static Storage factor_of(Scope *scope, const Storage *operand) {
    Storage csr = operand_sparse(scope, operand);
    return operand_unlisted(scope, &csr);
}

static Result run(Scope *scope, const Request *request) {
    const Function *op = &request->op;
    Storage a = factor_of(scope, &request->a), b = factor_of(scope, &request->b);
    Storage c = storage_empty(op->z, request->output.row_count, request->output.column_count);
    if (storage_is_empty(&a) || storage_is_empty(&b))
        return result_of(c);
    c.entries = a.entries * b.entries;
    c.unsorted = a.unsorted || b.unsorted;
    c.offsets = scope_buffer(scope, c.row_count + 1, sizeof(uint32_t));
    Path path = path_through(scope, &c, NULL, (Rule){0});
    c.columns = scope_buffer(scope, c.entries, sizeof(uint32_t));
    if (!evaluate_if_constant(scope, combination_by(op), &a, &b, &c))
        c.values = scope_buffer(scope, c.entries, c.type->size);
    drop_unread_values(combination_by(op), &a, &b);
    Recipe recipe = path_recipe(&path, &product_rows_cl, false);
    bind_combination(&recipe, op, c.type, a.type, b.type);
    LAUNCH(scope, &recipe, "product_offsets", groups_for(c.row_count + 1), writes(c.offsets),
           reads(a.offsets), reads(b.offsets), number(b.row_count), number(c.row_count));
    LAUNCH(scope, &recipe, "product_entries", path.spans, writes(c.columns), writes(c.iso ? NULL : c.values),
           PATH_ARGUMENTS(&path), reads(a.offsets), reads(a.columns), reads(b.offsets), reads(b.columns),
           values_of(&a), values_of(&b), number(b.row_count), number(b.column_count),
           theta_argument(scope, op->theta));
    return result_of(c);
}

static Cost cost(const Request *request) {
    return (Cost){.bytes = 24 * (double)request->a.entries * (double)request->b.entries, .launches = 2};
}

const Implementation kronecker_rows_opencl = {
    .name = "kronecker_rows_opencl",
    .description = "Computes the product's offsets, and then each entry from its place in its row",
    .operation = OPERATION_KRONECKER,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
