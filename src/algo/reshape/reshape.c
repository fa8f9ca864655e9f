// Reshape numbers the cells row by row, and gives each entry the cell of the same number in another shape.
// The entries keep their order, so the values never move: a dense matrix in row order only changes its
// shape, and a sparse one gets other indices.
#include "algo/reshape/reshape.h"

#include "algo/build/tuples.h"
#include "algo/operations.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile reshape_cl;

static Storage in_wanted_shape(const Request *request, Storage storage) {
    storage.row_count = reshape_parameters(request)->row_count;
    storage.column_count = reshape_parameters(request)->column_count;
    storage.owner = NULL;
    return storage;
}

static Result plan(Scope *scope, Request *request) {
    const Storage *a = &request->a;
    if (storage_is_empty(a))
        return result_of(in_wanted_shape(request, storage_empty(a->type, 0, 0)));
    if (storage_is_dense(a) || a->row_count == reshape_parameters(request)->row_count)
        return result_of(in_wanted_shape(request, *a));
    return dispatch(scope, request);
}

const OperationEntry operation_reshape = {
    .name = "reshape",
    .plan = plan,
    .only_moves = true,
    .parameters_size = PARAMETERS_SIZE(ReshapeParameters),
};

// The cells rise, so only the first entry of each of the result's rows needs a division.
static void renumber_range(Indices rows, Indices columns, Pattern csr, uint64_t width, Range entries) {
    uint64_t row = 0, row_start = 0;
    for (uint64_t k = entries.begin, line = pattern_line(csr, k); k < entries.end; line++) {
        uint64_t line_start = pattern_row_of(csr, line) * csr.column_count;
        for (uint64_t end = lesser(index_at(csr.offsets, line + 1), entries.end); k < end; k++) {
            uint64_t cell = line_start + index_at(csr.columns, k);
            if (cell - row_start >= width) {
                row = cell / width;
                row_start = row * width;
            }
            if (rows.data)
                index_set(rows, k, row);
            index_set(columns, k, cell - row_start);
        }
    }
}

static void renumber_on_host(Scope *scope, const Storage *tuples, const Storage *csr) {
    Pattern pattern = host_pattern(scope, csr);
    Indices rows = host_write_indices(scope, tuples->rows),
            columns = host_write_indices(scope, tuples->columns);
    if (scope_failed(scope))
        return;
    int parts = threads_for(csr->entries);
    FOR_EACH_PART(
        part, parts,
        renumber_range(rows, columns, pattern, tuples->column_count, range_part(csr->entries, parts, part)));
}

static Result run(Scope *scope, const Request *request) {
    Storage csr = operand_sorted(scope, &request->a), tuples = in_wanted_shape(request, csr);
    tuples.rows = tuples.row_count > 1 ? scope_indices(scope, csr.entries, tuples.row_count) : NULL;
    tuples.columns = scope_indices(scope, csr.entries, tuples.column_count);
    if (scope_on_device(scope))
        LAUNCH(scope, &(Recipe){.file = &reshape_cl}, "renumber_cells", groups_for(csr.entries),
               writes_indices(tuples.rows), writes_indices(tuples.columns), pattern_of(&csr),
               number(tuples.column_count), number(csr.entries));
    else
        renumber_on_host(scope, &tuples, &csr);
    return scope_failed(scope) ? (Result){0} : result_of(csr_of_tuples(scope, &tuples));
}

static Cost cost(const Request *request) {
    uint64_t entries = request->a.entries;
    return (Cost){.bytes =
                      16 * (double)entries + offset_bytes(reshape_parameters(request)->row_count, entries),
                  .launches = 3};
}

ON_BOTH_DEVICES(reshape, .description = "Computes the indices of a sparse matrix in another shape",
                .operation = OPERATION_RESHAPE, .format = "csr", .cost = cost, .run = run);
