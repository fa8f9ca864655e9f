// This multiplies matrices with few gaps as full ones. The gaps get a *filler*: a value whose product with
// anything leaves a sum as it is. The pattern of the result is found apart from its values, by
// presence_bits.h. An A that is far from full stays CSR, and only B is filled.
#include "algo/mxm/mxm.h"

#include "algo/mxm/filler.h"
#include "algo/mxm/presence_bits.h"
#include "algo/primitives/pattern.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile presence_bits_cl;

enum { MOST_CELLS_PER_ENTRY = 8 };

static double all_cells(const Storage *operand) {
    return (double)operand->row_count * (double)operand->column_count;
}

static bool is_nearly_full(const Storage *operand) {
    return all_cells(operand) <= MOST_CELLS_PER_ENTRY * (double)operand->entries;
}

static Storage filled(Scope *scope, const Storage *operand, const Storage *filler, gn_format format) {
    if (!operand->present)
        return *operand;
    return task_run(scope,
                    (Request){.operation = OPERATION_COPY, .a = *operand, .b = *filler, .format = format});
}

// ---- The pattern

static Buffer *pack_presence(Scope *scope, const Storage *operand, bool by_row) {
    uint64_t lines = by_row ? operand->row_count : operand->column_count;
    uint64_t inner = by_row ? operand->column_count : operand->row_count;
    uint64_t line_step = by_row ? inner : 1, inner_step = by_row ? 1 : lines;
    uint64_t count = lines * divide_up(inner, PRESENCE_WORD_BITS);
    Buffer *bits = scope_buffer(scope, count, sizeof(uint64_t));
    if (scope_on_device(scope)) {
        LAUNCH(scope, &(Recipe){.file = &presence_bits_cl}, "pack_presence", groups_for(count), writes(bits),
               reads(operand->present), number(line_step), number(inner_step), number(lines), number(inner),
               number(count));
        return bits;
    }
    const uint8_t *present = host_read(scope, operand->present);
    uint64_t *words = host_write(scope, bits);
    if (scope_failed(scope))
        return NULL;
#pragma omp parallel for num_threads(threads_for(lines *inner))
    for (uint64_t k = 0; k < count; k++)
        words[k] = presence_word(present, line_step, inner_step, lines, inner, k);
    return bits;
}

static Buffer *presence_of_product(Scope *scope, const Storage *a, const Storage *b) {
    uint64_t rows = a->row_count, columns = b->column_count,
             words = divide_up(b->row_count, PRESENCE_WORD_BITS);
    Buffer *a_bits = pack_presence(scope, a, true), *b_bits = pack_presence(scope, b, false);
    Buffer *flags = scope_buffer(scope, rows * columns, 1);
    if (scope_on_device(scope)) {
        LAUNCH(scope, &(Recipe){.file = &presence_bits_cl}, "meet_lines", groups_for(rows * columns),
               writes(flags), reads(a_bits), reads(b_bits), number(rows), number(columns), number(words));
        return flags;
    }
    const uint64_t *of_rows = host_read(scope, a_bits), *of_columns = host_read(scope, b_bits);
    uint8_t *present = host_write(scope, flags);
    if (scope_failed(scope))
        return NULL;
#pragma omp parallel for num_threads(threads_for(rows *columns))
    for (uint64_t row = 0; row < rows; row++)
        for (uint64_t column = 0; column < columns; column++)
            present[row * columns + column] =
                lines_meet(of_rows + row, rows, of_columns + column, columns, words);
    return flags;
}

// A cell exists where the pattern of A times that of B is true.
static Buffer *presence_of_sparse_product(Scope *scope, const Storage *a, const Storage *b) {
    Type *type = BUILTIN(BOOL);
    Request patterns = {.operation = OPERATION_MXM,
                        .a = storage_pattern_only(*a),
                        .b = storage_flags(*b),
                        .op = function_builtin(OP_MIN, type),
                        .add = function_builtin(OP_MAX, type)};
    patterns.a.values = all_true(scope, 1, 1).values;
    patterns.b.type = type;
    Storage product = task_run(scope, patterns), flags = operand_dense(scope, &product);
    Storage absent = scope_constant(scope, type, 1, 1, &(bool){false}, type);
    return filled(scope, &flags, &absent, GN_FORMAT_DENSE_BY_ROW).values;
}

// ---- The product

static Storage counted_cells(Scope *scope, Storage operand) {
    operand = operand_dense(scope, &operand);
    operand_count(scope, &operand);
    return storage_simplified(operand);
}

// A cell lacks all its terms only if there is a gap for each.
static bool may_leave_gaps(const Storage *a, const Storage *b) {
    if (!storage_has_cells(a))
        return b->present != NULL;
    return storage_cells(a) - a->entries + storage_cells(b) - b->entries >= a->column_count;
}

static Result run(Scope *scope, const Request *request) {
    Storage a = mxm_a_as_read(scope, request), b = mxm_b_as_read(scope, request);
    if (is_nearly_full(&a))
        a = counted_cells(scope, a);
    b = operand_dense(scope, &b);
    b = counted_cells(scope, request->transpose_b ? storage_flipped(b) : b);
    if (scope_failed(scope) || storage_is_empty(&a) || storage_is_empty(&b))
        return result_of(mxm_empty_result(request));
    Storage filler = filler_for(scope, request, &a, &b);
    if (!storage_exists(&filler))
        return mxm_hand_back(scope);
    // The device's kernel reads A by column.
    gn_format order_of_a = scope_on_device(scope) ? GN_FORMAT_DENSE_BY_COLUMN : GN_FORMAT_DENSE_BY_ROW;
    Request full = {.operation = OPERATION_MXM, .op = request->op, .add = request->add};
    full.a = filled(scope, &a, &filler, order_of_a);
    full.b = filled(scope, &b, &filler, GN_FORMAT_DENSE_BY_ROW);
    Storage sums = task_run(scope, full), c = operand_dense(scope, &sums);
    if (may_leave_gaps(&a, &b) && !scope_failed(scope)) {
        c.present = (storage_has_cells(&a) ? presence_of_product : presence_of_sparse_product)(scope, &a, &b);
        c.tally = NULL;
        c.uncounted = true;
    }
    return result_of(c);
}

static bool needs_filling(const Storage *operand) {
    return !storage_has_cells(operand) || operand->present;
}

static bool accepts(const Request *request) {
    const Storage *a = &request->a, *b = &request->b;
    if (request->measured_work || !semiring_has_filler(request) || !is_nearly_full(b))
        return false;
    return is_nearly_full(a) ? needs_filling(a) || needs_filling(b)
                             : !storage_has_cells(a) && !a->rows && b->present;
}

static double entries_to_scatter(const Storage *operand) {
    return storage_has_cells(operand) ? 0 : (double)operand->entries;
}

// A sparse A reads a value and a flag of B for each product, where a dense one has them at hand.
static Cost cost(const Request *request) {
    const Storage *a = &request->a, *b = &request->b;
    double size = (double)request->add.z->size, columns = (double)mxm_columns(request);
    Cost cost = {.bytes = size * (6 * all_cells(b) + 2 * (double)a->row_count * columns),
                 .gathers = 2 * (entries_to_scatter(a) + entries_to_scatter(b)),
                 .launches = 20,
                 .waits = 3};
    if (is_nearly_full(a)) {
        cost.bytes += 6 * size * all_cells(a);
        cost.products = all_cells(a) * columns;
    } else {
        cost.bytes += (size + 1) * (double)a->entries * columns;
    }
    return cost;
}

ON_BOTH_DEVICES(mxm_filled, .description = "Fills a few gaps with a harmless value, and multiplies as full",
                .operation = OPERATION_MXM, .format = "dense", .accepts = accepts, .cost = cost, .run = run);
