// Takes the entries of the picked rows, and then gives each of them the number of every pick of its column.
#include "algo/build/build.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"

// For each key, the numbers of the picks that equal it.
static Stretches picks_of_keys(Task *task, Buffer *keys, const Selection *selection, uint64_t size) {
    if (task_failed(task) || !selection->list)
        return stretches_in_range(task, keys, selection);
    // Row v of the inverse has a column for each pick of v.
    Storage tuples = all_true(task, size, selection->count);
    tuples.format = FORMAT_TUPLES;
    tuples.entries = selection->count;
    tuples.rows = selection->list;
    tuples.columns = counting(task, selection->count);
    if (!selection->is_rising)
        tuples_sort_by_row(task, &tuples);
    Storage inverse = csr_of_tuples(task, &tuples);
    Selection rows = selection_of_list(keys, false);
    Stretches picks = stretches_of_whole_rows(task, &inverse, &rows);
    picks.positions = gather(task, inverse.columns, picks.positions);
    return picks;
}

// A range may be far longer than a list of rows. Only listed rows are visited, and the result lists them.
static Selection listed_in_range(Task *task, const Storage *csr, Storage *result) {
    Stretches picks = stretches_in_range(task, csr->rows, &task->region.rows);
    Buffer *lines = stretch_numbers(task, &picks);
    result->rows = picks.positions;
    if (task->region.rows.step < 0)
        sort_by_key(task, result->row_count, &result->rows, &lines, NULL);
    return selection_of_list(gather(task, csr->rows, lines), false);
}

// The entries whose column - row compares so with the diagonal.
static Storage select_diagonals(Task *task, Storage storage, Opcode comparison, int64_t diagonal) {
    Function test = function_builtin(comparison, BUILTIN(INT64));
    test.z = BUILTIN(BOOL);
    test.positional = true;
    test.row_weight = -1;
    test.column_weight = 1;
    return task_run(task, (Task){.operation = OPERATION_SELECT,
                                 .a = storage,
                                 .op = test,
                                 .b = task_constant(task, test.y, 1, 1, &diagonal, test.y)});
}

static Storage within_band(Task *task, Storage storage, Band band) {
    return select_diagonals(task, select_diagonals(task, storage, OP_GE, band.low), OP_LE, band.high);
}

// Returns the positions of the entries that the result then has.
static Buffer *pick_columns(Task *task, const Storage *csr, Buffer *positions, Storage *result) {
    const Selection *picks = &task->region.columns;
    Buffer *columns = gather(task, csr->columns, positions);
    if (selection_is_consecutive(picks)) {
        Selection back = selection_of_range(0 - picks->first, csr->column_count);
        result->columns = picks_at(task, &back, columns, result->entries, picks->count);
        return positions;
    }
    Stretches found = picks_of_keys(task, columns, picks, csr->column_count);
    result->entries = found.count;
    result->columns = found.positions;
    result->offsets = gather(task, found.starts, result->offsets);
    result->unsorted |= !picks->is_rising;
    return found.count ? gather(task, positions, stretch_numbers(task, &found)) : NULL;
}

static void run(Task *task) {
    const Region *region = &task->region;
    Storage csr = operand_sparse(task, &task->a);
    Storage result = storage_empty(task->a.type, region->rows.count, region->columns.count);
    Range columns = {0, csr.column_count};
    if (selection_is_consecutive(&region->columns))
        columns = (Range){region->columns.first, region->columns.first + region->columns.count};
    if (columns.end - columns.begin < csr.column_count || !region_has_no_band(region))
        csr = operand_sorted(task, &csr);
    if (storage_is_empty(&csr))
        return;
    bool skips_rows = csr.rows && !region->rows.list && region->rows.count > storage_lines(&csr);
    Selection rows = skips_rows ? listed_in_range(task, &csr, &result) : region->rows;
    Stretches taken = stretches_of_rows(task, &csr, &rows, columns,
                                        skips_rows ? band_of_part(GN_PART_WHOLE) : region->band);
    result.offsets = taken.starts;
    result.entries = taken.count;
    result.unsorted = csr.unsorted;
    Buffer *positions = result.entries ? pick_columns(task, &csr, taken.positions, &result) : NULL;
    if (!positions)
        return;
    result.iso = csr.iso;
    result.values = csr.iso ? csr.values : gather(task, csr.values, positions);
    task->result =
        skips_rows && !region_has_no_band(region) ? within_band(task, result, region->band) : result;
}

static Cost cost(const Task *task) {
    const Storage *a = &task->a;
    const Region *region = &task->region;
    double rows =
        (double)(region->rows.list ? region->rows.count : lesser(region->rows.count, storage_lines(a)));
    double entries = (double)a->entries * (double)region->rows.count / (double)a->row_count;
    Cost cost = {.bytes = storage_has_cells(a) ? 16 * (double)storage_cells(a) : 0,
                 .gathers = 2 * rows,
                 .launches = 7,
                 .waits = 1};
    if (selection_is_consecutive(&region->columns)) {
        cost.bytes += 32 * entries * (double)region->columns.count / (double)a->column_count;
    } else {
        cost.bytes +=
            80 * entries + (region->columns.list ? SORT_BYTES_PER_ENTRY * (double)region->columns.count : 0);
        cost.gathers += 2 * entries;
        cost.launches += 16;
    }
    return cost;
}

ON_BOTH_DEVICES(extract_rows,
                .description = "Takes whole rows or their stretches, and renumbers their columns",
                .operation = OPERATION_EXTRACT, .format = "csr", .cost = cost, .run = run);
