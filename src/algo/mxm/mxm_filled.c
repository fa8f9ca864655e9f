// This multiplies matrices with few gaps as full ones. The gaps get a *filler*: a value whose product with
// anything leaves a sum as it is. The pattern of the result is found apart from its values, by
// presence_bits.h.
//
// Zero serves plus-times and or-and. For reals it does so only while the other operand is finite, and the
// request is handed back otherwise. NaN serves a real minimum or maximum, which ignores it.
#include "algo/mxm/mxm.h"

#include "algo/mxm/presence_bits.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile presence_bits_cl;

enum { MOST_CELLS_PER_ENTRY = 8 };

typedef enum { FILLER_NONE, FILLER_ZERO, FILLER_ZERO_IF_FINITE, FILLER_NAN } Filler;

static Filler filler_for(const Request *request) {
    const Function *op = &request->op;
    Opcode add = request->add.opcode;
    const Type *type = request->add.z;
    bool is_real = type->code == TYPE_FP32 || type->code == TYPE_FP64;
    if (op->x != type || op->y != type || type->code > TYPE_FP64)
        return FILLER_NONE;
    if (add == OP_PLUS && op->opcode == OP_TIMES)
        return is_real ? FILLER_ZERO_IF_FINITE : FILLER_ZERO;
    if (add == OP_MAX && op->opcode == OP_MIN && type->code == TYPE_BOOL)
        return FILLER_ZERO;
    bool spreads_nan = op->opcode == OP_PLUS || op->opcode == OP_TIMES;
    return is_real && spreads_nan && (add == OP_MIN || add == OP_MAX) ? FILLER_NAN : FILLER_NONE;
}

// A sum is finite only if all its terms are.
static bool is_finite(Scope *scope, const Storage *operand) {
    Storage sum = task_run(scope, (Request){.operation = OPERATION_M_REDUCE,
                                            .a = *operand,
                                            .add = function_builtin(OP_PLUS, operand->type)});
    if (storage_is_empty(&sum))
        return true;
    Slot stored = {0};
    double value = 0;
    host_peek(scope, sum.values, 0, &stored);
    value_cast(&value, BUILTIN(FP64), &stored, sum.type);
    return isfinite(value);
}

static Storage filled(Scope *scope, const Storage *operand, Filler filler, gn_format format) {
    if (!operand->present)
        return *operand;
    double value = filler == FILLER_NAN ? NAN : 0;
    return task_run(scope, (Request){.operation = OPERATION_COPY,
                                     .a = *operand,
                                     .b = scope_constant(scope, operand->type, 1, 1, &value, BUILTIN(FP64)),
                                     .format = format});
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

// ---- The product

static Storage counted_cells(Scope *scope, Storage operand) {
    operand = operand_dense(scope, &operand);
    operand_count(scope, &operand);
    return storage_simplified(operand);
}

static Result run(Scope *scope, const Request *request) {
    Storage a = counted_cells(scope, mxm_a_as_read(scope, request)), b = mxm_b_as_read(scope, request);
    b = operand_dense(scope, &b);
    b = counted_cells(scope, request->transpose_b ? storage_flipped(b) : b);
    if (scope_failed(scope) || storage_is_empty(&a) || storage_is_empty(&b))
        return result_of(mxm_empty_result(request));
    Filler filler = filler_for(request);
    if (filler == FILLER_ZERO_IF_FINITE &&
        ((a.present && !is_finite(scope, &b)) || (b.present && !is_finite(scope, &a))))
        return mxm_hand_back(scope);
    // The device's kernel reads A by column.
    gn_format order_of_a = scope_on_device(scope) ? GN_FORMAT_DENSE_BY_COLUMN : GN_FORMAT_DENSE_BY_ROW;
    Request full = {.operation = OPERATION_MXM, .op = request->op, .add = request->add};
    full.a = filled(scope, &a, filler, order_of_a);
    full.b = filled(scope, &b, filler, GN_FORMAT_DENSE_BY_ROW);
    Storage sums = task_run(scope, full), c = operand_dense(scope, &sums);
    // A cell lacks all its terms only if there is a gap for each.
    uint64_t gaps = storage_cells(&a) - a.entries + storage_cells(&b) - b.entries;
    if (gaps >= a.column_count && !scope_failed(scope)) {
        c.present = presence_of_product(scope, &a, &b);
        c.uncounted = true;
    }
    return result_of(c);
}

static double all_cells(const Storage *operand) {
    return (double)operand->row_count * (double)operand->column_count;
}

static bool is_nearly_full(const Storage *operand) {
    return all_cells(operand) <= MOST_CELLS_PER_ENTRY * (double)operand->entries;
}

static bool needs_filling(const Storage *operand) {
    return !storage_has_cells(operand) || operand->present;
}

static bool accepts(const Request *request) {
    const Storage *a = &request->a, *b = &request->b;
    return !request->measured_work && (needs_filling(a) || needs_filling(b)) && is_nearly_full(a) &&
           is_nearly_full(b) && filler_for(request) != FILLER_NONE;
}

static Cost cost(const Request *request) {
    const Storage *a = &request->a, *b = &request->b;
    double columns = (double)mxm_columns(request), operands = all_cells(a) + all_cells(b);
    double scattered =
        (storage_has_cells(a) ? 0 : (double)a->entries) + (storage_has_cells(b) ? 0 : (double)b->entries);
    return (Cost){.bytes = (double)request->add.z->size * (6 * operands + 2 * (double)a->row_count * columns),
                  .gathers = 2 * scattered,
                  .products = all_cells(a) * columns,
                  .launches = 20,
                  .waits = 3};
}

ON_BOTH_DEVICES(mxm_filled, .description = "Fills a few gaps with a harmless value, and multiplies as full",
                .operation = OPERATION_MXM, .format = "dense", .accepts = accepts, .cost = cost, .run = run);
