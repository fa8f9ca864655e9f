// This file finds the lengths of a matrix's rows, and from them the edges of a frontier.
#include "algo/mxv/mxv.h"

#include "algo/primitives/pattern.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile rows_cl;

// On the device, fewer edges than this take less time than asking how many there are.
enum { EDGES_PER_ROUND_TRIP = 1 << 20 };

bool rows_are_measured_on_host(const Scope *scope, const Storage *matrix) {
    return !scope_on_device(scope) ||
           (scope_patience(scope) && matrix->offsets->on_host && !matrix->columns->on_device);
}

static void measure_on_host(Scope *scope, const Storage *matrix, Storage *result) {
    Indices offsets = host_read_indices(scope, matrix->offsets),
            lengths = host_write_indices(scope, result->values);
    uint8_t *present = host_write(scope, result->present);
    if (scope_failed(scope))
        return;
    uint64_t count = matrix->row_count, used = 0;
    PARALLEL_FOR(row, count, threads_for(count), schedule(static) reduction(+ : used), {
        uint64_t length = index_at(offsets, row + 1) - index_at(offsets, row);
        index_set(lengths, row, length);
        present[row] = length > 0;
        used += length > 0;
    });
    result->entries = used;
    result->uncounted = false;
}

static Storage measure_rows(Scope *scope, const Storage *matrix) {
    uint64_t count = matrix->row_count;
    Storage lengths = {
        .format = FORMAT_DENSE, .row_count = 1, .column_count = count, .entries = count, .uncounted = true};
    lengths.values = scope_indices(scope, count, matrix->entries);
    lengths.present = scope_buffer(scope, count, 1);
    lengths.type = element_type(lengths.values);
    if (rows_are_measured_on_host(scope, matrix))
        measure_on_host(scope, matrix, &lengths);
    else
        LAUNCH(scope, &(Recipe){.file = &rows_cl}, "measure_rows", groups_for(count),
               writes_indices(lengths.values), writes(lengths.present), reads_indices(matrix->offsets),
               number(count));
    operand_count(scope, &lengths);
    return lengths;
}

Storage row_lengths(Scope *scope, const Storage *matrix) {
    return operand_derived(scope, matrix, measure_rows);
}

static uint64_t longest_on_device(Scope *scope, const Storage *matrix) {
    uint64_t groups = groups_for_sum(matrix->row_count), longest = 0;
    Buffer *of_groups = scope_buffer(scope, groups, sizeof(uint64_t));
    LAUNCH(scope, &(Recipe){.file = &rows_cl}, "find_longest", groups, writes(of_groups),
           reads_indices(matrix->offsets), number(matrix->row_count));
    const uint64_t *lengths = host_read(scope, of_groups);
    for (uint64_t group = 0; lengths && group < groups; group++)
        longest = greater(longest, lengths[group]);
    return longest;
}

static uint64_t longest_on_host(Scope *scope, const Storage *matrix) {
    Pattern rows = {.offsets = host_read_indices(scope, matrix->offsets), .line_count = matrix->row_count};
    return scope_failed(scope) ? 0 : pattern_longest_line(rows);
}

static Storage find_longest(Scope *scope, const Storage *matrix) {
    uint64_t longest =
        (rows_are_measured_on_host(scope, matrix) ? longest_on_host : longest_on_device)(scope, matrix);
    return scope_constant(scope, BUILTIN(UINT64), 1, 1, &longest, BUILTIN(UINT64));
}

uint64_t longest_row(Scope *scope, const Storage *matrix) {
    return host_peek_index(scope, operand_derived(scope, matrix, find_longest).values, 0);
}

// The host reads the lengths off the offsets. The rows of a full vector lie end to end already.
static Buffer *starts_on_host(Scope *scope, const Storage *matrix, const Storage *u) {
    if (u->entries == u->column_count && !u->unsorted)
        return matrix->offsets;
    Buffer *buffer = scope_indices(scope, u->entries, matrix->entries);
    Indices offsets = host_read_indices(scope, matrix->offsets), rows = host_read_indices(scope, u->columns),
            lengths = host_write_indices(scope, buffer);
    if (scope_failed(scope))
        return NULL;
    PARALLEL_FOR(k, u->entries, threads_for(u->entries), schedule(static), {
        uint64_t row = index_at(rows, k);
        index_set(lengths, k, index_at(offsets, row + 1) - index_at(offsets, row));
    });
    return scan(scope, buffer, matrix->entries);
}

bool frontier_prepare(Scope *scope, const Request *request, Frontier *frontier) {
    Storage *matrix = &frontier->matrix, *u = &frontier->u;
    *matrix = mxv_matrix(scope, request, PUSH);
    // The host needs no list of a full vector's indices.
    *u = !scope_on_device(scope) && storage_is_full(&request->b) ? request->b
                                                                 : operand_sparse(scope, &request->b);
    if (!function_commutes(&request->add))
        *u = operand_sorted(scope, u);
    if (scope_failed(scope) || storage_is_empty(u))
        return false;

    if (scope_on_device(scope)) {
        uint64_t longest = longest_row(scope, matrix);
        frontier->edge_bound =
            longest > matrix->entries / u->entries ? matrix->entries : longest * u->entries;
        frontier->starts =
            scan(scope, gather(scope, row_lengths(scope, matrix).values, u->columns), matrix->entries);
    } else {
        frontier->starts = starts_on_host(scope, matrix, u);
    }

    // The dispatcher assumed rows of average length, and a search's early frontiers are all hubs.
    double surprising =
        2 * mxv_expected_edges(request) + (scope_on_device(scope) ? EDGES_PER_ROUND_TRIP : tuning.grain);
    if (!scope_on_device(scope) || (double)frontier->edge_bound > surprising)
        frontier->edge_bound = host_peek_index(scope, frontier->starts, u->entries);
    if ((double)frontier->edge_bound > surprising) {
        scope->measured_work = frontier->edge_bound;
        return false;
    }
    *matrix = mxv_matrix_as_read(request, matrix);
    *u = mxv_vector_as_read(request, u);
    return !scope_failed(scope) && frontier->edge_bound > 0;
}
