// Row i p + k of the Kronecker product pairs each entry of A's row i with each entry of B's row k. That row
// starts at position (A's entries before row i) * (B's entries) + (the length of A's row i) * (B's entries
// before row k). So every row is written straight to its place, with no pass to count.
#include "algo/mxm/mxm.h"
#include "algo/primitives/primitives.h"
#include "base/threads.h"

typedef struct {
    Pattern a, b;
    uint64_t b_entries;
    const Function *op;
    Run a_values, b_values, values; // The last have no data if they are iso.
    Indices offsets;
    uint32_t *columns;
} Kronecker;

// A batch lists the operands of consecutive positions of the result.
typedef struct {
    uint64_t in_a[BLOCK], in_b[BLOCK];
} Batch;

static void multiply_batch(const Kronecker *k, const Batch *batch, uint64_t end, size_t count) {
    if (k->values.data)
        values_map(k->op, run_from(k->values, end - count), run_at(k->a_values, batch->in_a),
                   run_at(k->b_values, batch->in_b), NULL, NULL, count);
}

static void write_rows(void *shared, Range rows, int thread) {
    (void)thread;
    const Kronecker own = *(const Kronecker *)shared, *k = &own;
    const uint32_t *a_columns = k->a.columns.data, *b_columns = k->b.columns.data;
    uint64_t a_line = rows.begin / k->b.line_count, b_line = rows.begin % k->b.line_count;
    Range a_row = pattern_positions_in_line(k->a, a_line);
    uint64_t position =
        a_row.begin * k->b_entries + (a_row.end - a_row.begin) * index_at(k->b.offsets, b_line);
    Batch batch = {{0}, {0}};
    size_t count = 0;
    for (uint64_t row = rows.begin; row < rows.end; row++) {
        index_set(k->offsets, row, position);
        a_row = pattern_positions_in_line(k->a, a_line);
        Range b_row = pattern_positions_in_line(k->b, b_line);
        for (uint64_t in_a = a_row.begin; in_a < a_row.end && b_row.begin < b_row.end; in_a++) {
            uint32_t first_column = a_columns[in_a] * (uint32_t)k->b.column_count;
            for (uint64_t in_b = b_row.begin; in_b < b_row.end; in_b++) {
                k->columns[position++] = first_column + b_columns[in_b];
                batch.in_a[count] = in_a;
                batch.in_b[count++] = in_b;
                if (count == BLOCK) {
                    multiply_batch(k, &batch, position, count);
                    count = 0;
                }
            }
        }
        b_line = b_line + 1 < k->b.line_count ? b_line + 1 : 0;
        a_line += b_line == 0;
    }
    multiply_batch(k, &batch, position, count);
}

static Result run(Scope *scope, const Request *request) {
    Storage a = operand_sparse(scope, &request->a), b = operand_sparse(scope, &request->b);
    Storage c = storage_empty(request->op.z, request->output.row_count, request->output.column_count);
    if (storage_is_empty(&a) || storage_is_empty(&b))
        return result_of(c);
    a = operand_unlisted(scope, &a);
    b = operand_unlisted(scope, &b);
    c.entries = saturated_product(a.entries, b.entries);
    c.unsorted = a.unsorted || b.unsorted;
    c.offsets = scope_indices(scope, c.row_count + 1, c.entries);
    c.columns = scope_buffer(scope, c.entries, sizeof(uint32_t));
    if (!evaluate_if_constant(scope, combination_by(&request->op), &a, &b, &c))
        c.values = scope_buffer(scope, c.entries, c.type->size);
    Kronecker k = {.a = host_pattern(scope, &a),
                   .b = host_pattern(scope, &b),
                   .b_entries = b.entries,
                   .op = &request->op,
                   .a_values = host_read_values(scope, &a),
                   .b_values = host_read_values(scope, &b),
                   .values = c.iso ? (Run){.type = c.type} : host_write_values(scope, &c),
                   .offsets = host_write_indices(scope, c.offsets),
                   .columns = host_write(scope, c.columns)};
    if (scope_failed(scope))
        return (Result){0};
    threads_share(c.row_count, c.row_count + c.entries, write_rows, &k);
    index_set(k.offsets, c.row_count, c.entries);
    return result_of(c);
}

static bool has_narrow_columns(const Storage *operand) {
    return !operand->columns || operand->columns->element_size == sizeof(uint32_t);
}

static bool accepts(const Request *request) {
    return request->output.column_count <= tuning.narrow_limit && has_narrow_columns(&request->a) &&
           has_narrow_columns(&request->b) &&
           !rows_are_worth_listing(request->output.row_count,
                                   saturated_product(request->a.entries, request->b.entries));
}

// A row is one thread's work, so a few rows leave the other threads idle.
static Cost cost(const Request *request) {
    double entries = (double)request->a.entries * (double)request->b.entries;
    double rows = (double)request->output.row_count, idle = fmax(1, threads_for(UINT32_MAX) / rows);
    return (Cost){.bytes = 16 * (idle * entries + rows), .launches = 1};
}

const Implementation kronecker_rows_cpu = {
    .name = "kronecker_rows_cpu",
    .description = "Writes each row of the result from a row of each operand",
    .operation = OPERATION_KRONECKER,
    .format = "csr",
    .backend = BACKEND_CPU,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
