// The Kronecker product is C(i p + k, j q + l) = op(A(i,j), B(k,l)), where B is p x q. Each entry of C comes
// from one entry of A and one of B, which pair.h finds from its position alone. So the entries are made in
// their final order, and the work is divided evenly among threads or items.
#include "algo/build/tuples.h"
#include "algo/kronecker/pair.h"
#include "algo/mxm/locate.h"
#include "algo/mxm/mxm.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile pair_cl;

static Result plan(Scope *scope, Request *request) {
    product_settle_transposes(scope, request);
    Storage result = storage_empty(request->op.z, request->output.row_count, request->output.column_count);
    if (storage_is_empty(&request->a) || storage_is_empty(&request->b))
        return result_of(result);
    if (request->op.positional)
        product_drop_indices(scope, request);
    if (request->op.index_binary)
        product_locate_operands(scope, request, false, false);
    if (storage_is_full(&request->a) && storage_is_full(&request->b) &&
        evaluate_if_constant(scope, combination_by(&request->op), &request->a, &request->b, &result))
        return result_of(storage_laid_out(result, storage_layout(&result)));
    return dispatch(scope, request);
}

const OperationEntry operation_kronecker = {
    .name = "kronecker",
    .plan = plan,
    .parameters_size = PARAMETERS_SIZE(MxmParameters),
};

// Writes the entries of one row of the result, from these two on. Returns the position behind them.
static uint64_t pair_row(Pairing p, uint64_t a_line, uint64_t b_line, uint64_t in_a, uint64_t in_b,
                         Range range) {
    Range a_row = pattern_positions_in_line(p.a, a_line), b_row = pattern_positions_in_line(p.b, b_line);
    uint64_t row = pattern_row_of(p.a, a_line) * p.b_rows + pattern_row_of(p.b, b_line), k = range.begin;
    for (; in_a < a_row.end && k < range.end; in_a++, in_b = b_row.begin) {
        uint64_t block = index_at(p.a.columns, in_a) * p.b.column_count;
        for (; in_b < b_row.end && k < range.end; in_b++, k++) {
            index_set(p.rows, k, row);
            index_set(p.columns, k, block + index_at(p.b.columns, in_b));
            index_set(p.in_a, k, in_a);
            index_set(p.in_b, k, in_b);
        }
    }
    return k;
}

// Returns the line that starts at a position: the likely one, unless that is empty. A walk past B's empty
// lines would be repeated for each line of A, so they are searched past.
static uint64_t line_starting_at(Pattern pattern, uint64_t likely, uint64_t position) {
    return index_at(pattern.offsets, likely + 1) > position ? likely : pattern_line(pattern, position);
}

// Only the first entry is searched for.
static void pair_range(Pairing p, Range range) {
    pair_up(p, range.begin);
    uint64_t in_a = index_at(p.in_a, range.begin), in_b = index_at(p.in_b, range.begin);
    uint64_t a_line = pattern_line(p.a, in_a), b_line = pattern_line(p.b, in_b);
    uint64_t b_first = pattern_line(p.b, 0);
    while ((range.begin = pair_row(p, a_line, b_line, in_a, in_b, range)) < range.end) {
        // The walk moves to B's next line with the same line of A. After B's last line it returns to B's
        // first, with A's next.
        in_b = index_at(p.b.offsets, b_line + 1) % p.b_entries;
        b_line = line_starting_at(p.b, in_b ? b_line + 1 : b_first, in_b);
        in_a = index_at(p.a.offsets, a_line + (in_b == 0));
        a_line = pattern_next_line(p.a, a_line, in_a);
    }
}

static void pair_all(Scope *scope, Side a, Side b, const Storage *tuples) {
    uint64_t count = tuples->entries;
    if (scope_on_device(scope)) {
        LAUNCH(scope, &(Recipe){.file = &pair_cl}, "pair_entries", groups_for(count),
               writes_indices(tuples->rows), writes_indices(tuples->columns), writes_indices(a.map),
               writes_indices(b.map), pattern_of(a.storage), pattern_of(b.storage),
               number(b.storage->row_count), number(b.storage->entries), number(count));
        return;
    }
    Pairing pairing = {.a = host_pattern(scope, a.storage),
                       .b = host_pattern(scope, b.storage),
                       .b_rows = b.storage->row_count,
                       .b_entries = b.storage->entries,
                       .rows = host_write_indices(scope, tuples->rows),
                       .columns = host_write_indices(scope, tuples->columns),
                       .in_a = host_write_indices(scope, a.map),
                       .in_b = host_write_indices(scope, b.map)};
    if (scope_failed(scope))
        return;
    int parts = threads_for(count);
    FOR_EACH_PART(part, parts, pair_range(pairing, range_part(count, parts, part)));
}

static Result run(Scope *scope, const Request *request) {
    Storage a = operand_sparse(scope, &request->a), b = operand_sparse(scope, &request->b);
    Storage tuples = storage_empty(request->op.z, request->output.row_count, request->output.column_count);
    if (storage_is_empty(&a) || storage_is_empty(&b))
        return result_of(tuples);
    tuples.format = FORMAT_TUPLES;
    tuples.entries = saturated_product(a.entries, b.entries);
    tuples.rows = scope_indices(scope, tuples.entries, tuples.row_count);
    tuples.columns = scope_indices(scope, tuples.entries, tuples.column_count);
    Side first = {&a, scope_indices(scope, tuples.entries, a.entries)};
    Side second = {&b, scope_indices(scope, tuples.entries, b.entries)};
    pair_all(scope, first, second, &tuples);
    evaluate(scope, combination_by(&request->op), first, second, &tuples, false);
    Storage result = csr_of_tuples(scope, &tuples);
    result.unsorted = a.unsorted || b.unsorted;
    return result_of(result);
}

static Cost cost(const Request *request) {
    return (Cost){.bytes = 64 * (double)request->a.entries * (double)request->b.entries, .launches = 3};
}

ON_BOTH_DEVICES(kronecker, .description = "Finds the pair of entries behind each entry of the result",
                .operation = OPERATION_KRONECKER, .format = "csr", .cost = cost, .run = run);
