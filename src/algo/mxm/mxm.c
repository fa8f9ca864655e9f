// This file has the plan of mxm, and the operands, results and costs that its implementations share.
#include "algo/mxm/mxm.h"

#include "algo/mxm/constants.h"
#include "algo/mxm/locate.h"
#include "algo/mxm/narrowing.h"
#include "algo/mxv/mxv.h"
#include "algo/operations.h"
#include "algo/primitives/filter.h"
#include "core/task/unmerged.h"

Storage mxm_a_as_read(Scope *scope, const Request *request) {
    const Function *op = &request->op;
    return function_reads_first(op) ? operand_cast(scope, &request->a, op->flipped ? op->y : op->x)
                                    : storage_pattern_only(request->a);
}

Storage mxm_b_as_read(Scope *scope, const Request *request) {
    const Function *op = &request->op;
    return function_reads_second(op) ? operand_cast(scope, &request->b, op->flipped ? op->x : op->y)
                                     : storage_pattern_only(request->b);
}

static bool has_every_row(Scope *scope, const Storage *storage) {
    if (!storage_has_cells(storage))
        return !storage->rows && row_lengths(scope, storage).entries == storage->row_count;
    Range rows = band_rows(storage_layout(storage).band, storage->row_count, storage->column_count);
    return !storage->present && rows.end - rows.begin == storage->row_count;
}

// The product of two bands is a band, which is full unless an operand has gaps, A has an empty row, or B has
// an empty column.
Storage mxm_dense_result(Scope *scope, const Request *request) {
    const Storage *a = &request->a, flipped_b = storage_flipped(request->b);
    Band first = storage_layout(a).band, second = storage_layout(&request->b).band;
    Band all = band_of_part(GN_PART_WHOLE);
    bool has_gaps =
        !has_every_row(scope, a) || !has_every_row(scope, &flipped_b) ||
        (!storage_has_cells(a) && !band_covers(second, all, request->b.row_count, request->b.column_count));
    Storage model = storage_empty(request->add.z, a->row_count, request->b.column_count);
    model.entries = storage_cells(&model);
    model.uncounted = true;
    Band band = has_gaps ? all : (Band){first.low + second.low, first.high + second.high};
    return cells_for_result(scope, request, &model, band, has_gaps, GN_FORMAT_DENSE_BY_ROW);
}

Recipe mxm_recipe(const Request *request, const KernelFile *file, const Storage *a, const Storage *b) {
    Type *sum = request->add.z;
    Recipe recipe = {.file = file};
    recipe_type(&recipe, "a_t", a->type);
    recipe_type(&recipe, "b_t", b->type);
    recipe_type(&recipe, "sum_t", sum);
    recipe_function(&recipe, "multiply", &request->op, sum, a->type, b->type);
    recipe_function(&recipe, "add", &request->add, sum, sum, sum);
    return recipe;
}

void mxm_orient_b(Scope *scope, Request *request, Orientation orientation) {
    bool transposed = orientation == TRANSPOSED;
    Storage oriented =
        request->transpose_b == transposed ? request->b : operand_transposed(scope, &request->b);
    if (!scope_failed(scope)) {
        request->b = oriented;
        request->transpose_b = transposed;
    }
}

bool mxm_make_sparse(Scope *scope, Request *request) {
    mxm_orient_b(scope, request, UPRIGHT);
    Storage a = operand_sparse(scope, &request->a), b = operand_sparse(scope, &request->b);
    Storage mask = operand_sorted(scope, &request->mask.storage);
    if (!function_commutes(&request->add) || product_rounds(request))
        a = operand_sorted(scope, &a);
    if (mxm_is_inside_mask(request))
        b = operand_sorted(scope, &b);
    if (scope_failed(scope) || storage_is_empty(&a) || storage_is_empty(&b))
        return false;
    request->a = a;
    request->b = b;
    request->mask.storage = mask;
    product_simplify(scope, request);
    return true;
}

bool mxm_is_inside_mask(const Request *request) {
    return request_has_mask(request) && !request->mask.complement &&
           !storage_is_dense(&request->mask.storage);
}

Storage mxm_sums_on(Scope *scope, const Request *request, Storage pattern, Type *type) {
    pattern.owner = NULL;
    pattern.iso = product_is_iso(request);
    pattern.type = pattern.iso ? request->add.z : type;
    pattern.values =
        pattern.iso ? request->b.values : scope_buffer(scope, storage_positions(&pattern), type->size);
    return pattern;
}

Result mxm_finish(Scope *scope, const Request *request, const Storage *sums, Buffer *flags) {
    Storage kept = flags ? entries_flagged(scope, sums, flags) : *sums;
    return masked_result_of(operand_cast(scope, &kept, request->add.z));
}

void product_drop_indices(Scope *scope, Request *request) {
    Storage *operand = mxm_parameters(request)->indexes_second ? &request->b : &request->a;
    Type *type = request->op.z;
    *operand = task_run(
        scope,
        (Request){.operation = OPERATION_APPLY, .a = *operand, .op = request->op, .result_type = type});
    request->op = function_builtin(mxm_parameters(request)->indexes_second ? OP_SECOND : OP_FIRST, type);
}

static void settle_first(Scope *scope, Request *request) {
    if (request->transpose_a)
        request->a = operand_transposed(scope, &request->a);
    request->transpose_a = false;
}

void product_settle_transposes(Scope *scope, Request *request) {
    settle_first(scope, request);
    mxm_orient_b(scope, request, UPRIGHT);
}

// A sorted CSR matrix that is full has its values in row order, so it is dense without moving one. Its owner
// stays CSR.
static Storage dense_if_full(Storage operand) {
    if (storage_has_cells(&operand) || operand.unsorted || operand.entries != storage_cells(&operand))
        return operand;
    Matrix *owner = operand.owner;
    operand.offsets = operand.columns = operand.rows = NULL;
    operand = storage_laid_out(operand, storage_layout(&operand));
    operand.owner = storage_is_dense(&operand) ? owner : NULL;
    return operand;
}

// The dense kernels compute every cell of C. That is a waste if A or the mask leaves out most of them.
static void view_full_operands_as_dense(Request *request) {
    enum { MOST_CELLS_PER_ENTRY = 4, FEWEST_TILED_COLUMNS = 8 };
    Storage *a = &request->a, *b = &request->b, c = mxm_empty_result(request);
    bool has_thin_mask = mxm_is_inside_mask(request) &&
                         request->mask.storage.entries < storage_cells(&c) / MOST_CELLS_PER_ENTRY;
    if (has_thin_mask || a->rows ||
        a->entries < greater(a->row_count, a->column_count) / MOST_CELLS_PER_ENTRY)
        return;
    *b = dense_if_full(*b);
    if (mxm_has_every_cell(b) && c.column_count >= FEWEST_TILED_COLUMNS)
        *a = dense_if_full(*a);
}

// A dense operand that has been written may have no gaps after all. Finding out takes a wait, which only a
// large product repays.
static void count_dense_operands(Scope *scope, Request *request) {
    enum { FEWEST_PRODUCTS = 1 << 20 };
    double products = (double)request->a.entries * (double)mxm_columns(request);
    if (storage_has_cells(&request->a) && storage_has_cells(&request->b) && products >= FEWEST_PRODUCTS &&
        !mxm_is_inside_mask(request)) {
        operand_count(scope, &request->a);
        operand_count(scope, &request->b);
    }
}

static Result plan(Scope *scope, Request *request) {
    const MxmParameters *parameters = mxm_parameters(request);
    const Storage *a = &request->a, *b = &request->b;
    count_dense_operands(scope, request);
    if (storage_is_empty(a) || storage_is_empty(b))
        return result_of(mxm_empty_result(request));
    view_full_operands_as_dense(request);
    settle_first(scope, request);
    if (storage_has_cells(b) || (request->op.positional && parameters->indexes_second))
        mxm_orient_b(scope, request, UPRIGHT);
    if (request->op.positional)
        product_drop_indices(scope, request);
    if (request->op.index_binary)
        product_locate_operands(scope, request, false, request->transpose_b);
    Storage constant = multiply_constants(scope, request, a, b);
    if (storage_exists(&constant))
        return result_of(constant);
    return mxm_dispatch_narrowed(scope, request);
}

// A's columns pick among B's inner indices.
static Selection lines_read(const Request *request, bool of_columns) {
    uint64_t size = of_columns ? request->b.column_count : request->b.row_count;
    return request->transpose_b == of_columns && !request->transpose_a ? columns_in_use(&request->a, size)
                                                                       : selection_of_range(0, size);
}

// A few entries of A can give a vast product. Only a complemented mask leaves that work to be done anyway.
static bool is_driven_by(const Request *request, size_t operand) {
    return operand == OPERAND_A && request->mask.complement;
}

const OperationEntry operation_mxm = {
    .name = "mxm",
    .plan = plan,
    .is_driven_by = is_driven_by,
    .lines_read = lines_read,
    .partly_read = OPERAND_B,
    .transposable = 1U << OPERAND_A | 1U << OPERAND_B,
    .takes_layouts = true,
    .parameters_size = PARAMETERS_SIZE(MxmParameters),
};

// ---- Costs

double mxm_products(const Request *request) {
    uint64_t inner =
        request->b.rows && !request->transpose_b ? storage_lines(&request->b) : request->a.column_count;
    return (double)request->a.entries * (double)request->b.entries / (double)inner;
}

Cost mxm_cost_with_b(const Request *request, Orientation orientation, Cost cost) {
    bool is_known = request->transpose_b == (orientation == TRANSPOSED) ||
                    storage_exists(&mxm_parameters(request)->transposed_b);
    if (!is_known && !storage_has_cells(&request->b))
        cost.setup_bytes += SORT_BYTES_PER_ENTRY * (double)request->b.entries;
    return cost;
}

static double cells_to_convert(const Storage *operand) {
    return storage_has_cells(operand) ? (double)storage_cells(operand) : 0;
}

// A row is one group's or one thread's work, so a few rows leave the rest idle.
Cost mxm_hash_cost(const Request *request) {
    const Storage *mask = &request->mask.storage;
    double products = mxm_products(request), rows = (double)storage_lines(&request->a);
    double passes = mxm_is_inside_mask(request) ? 1.5 : 3, idle = fmax(1, 16 / rows);
    double converted = cells_to_convert(&request->a) + cells_to_convert(&request->b);
    double barred = request->mask.complement && !storage_has_cells(mask) ? (double)mask->entries : 0;
    Cost cost = {.bytes = 16 * (rows + converted),
                 .gathers = passes * idle * (products + barred) + 2 * (double)request->a.entries,
                 .launches = 16,
                 .waits = 2,
                 .serial_steps = products / rows / 64};
    return mxm_cost_with_b(request, UPRIGHT, cost);
}
