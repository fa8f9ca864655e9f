// The entries in a window. From CSR that costs two searches for each of its rows, and a step for each entry.
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "algo/split/stretch.h"
#include "base/threads.h"
#include "core/host.h"
#include "core/launch.h"

extern const KernelFile split_cl;

void plan_split(Task *task) {
    Window window = task->window;
    task->result = storage_empty(task->a.type, window.rows, window.columns);
    if (storage_has_cells(&task->a)) {
        Storage view = storage_window(task->a, window);
        task->result = operand_duplicate(task, &view);
    } else if (!storage_is_empty(&task->a) && window.rows > 0 && window.columns > 0) {
        dispatch(task);
    }
}

static Cutout cutout_on_host(Task *task, const Storage *csr) {
    Window window = task->window;
    return (Cutout){host_pattern(task, csr), window.first_row, window.first_column, window.columns,
                    window.band};
}

static void find_stretches(Task *task, const Storage *csr, Buffer *first_buffer, Buffer *length_buffer) {
    Window window = task->window;
    if (task_on_device(task)) {
        LAUNCH(task, &(Recipe){.file = &split_cl}, "find_stretches", groups_for(window.rows),
               writes_indices(first_buffer), writes_indices(length_buffer), pattern_of(csr),
               number(window.first_row), number(window.first_column), number(window.rows),
               number(window.columns), number((uint64_t)window.band.low), number((uint64_t)window.band.high));
        return;
    }
    Cutout cutout = cutout_on_host(task, csr);
    Indices firsts = host_write_indices(task, first_buffer),
            lengths = host_write_indices(task, length_buffer);
    if (task_failed(task))
        return;
#pragma omp parallel for num_threads(threads_for(8 * window.rows))
    for (uint64_t row = 0; row < window.rows; row++)
        stretch_find(cutout, firsts, lengths, row);
}

static void take_stretches(Task *task, const Storage *csr, const Storage *result, Buffer *first_buffer,
                           Buffer *source_buffer) {
    uint64_t entries = result->entries;
    if (task_on_device(task)) {
        LAUNCH(task, &(Recipe){.file = &split_cl}, "take_stretches", groups_for(entries),
               writes_indices(result->columns), writes_indices(source_buffer), reads_indices(result->offsets),
               reads_indices(first_buffer), pattern_of(csr), number(task->window.first_column),
               number(result->row_count), number(entries));
        return;
    }
    Cutout cutout = cutout_on_host(task, csr);
    Pattern pattern = {host_read_indices(task, result->offsets), host_write_indices(task, result->columns),
                       .row_count = result->row_count};
    Indices firsts = host_read_indices(task, first_buffer), sources = host_write_indices(task, source_buffer);
    if (task_failed(task))
        return;
    int parts = threads_for(entries);
#pragma omp parallel for num_threads(parts)
    for (int part = 0; part < parts; part++) {
        Range range = range_part(entries, parts, part);
        for (uint64_t k = range.begin, row = pattern_row(pattern, k); k < range.end; k++) {
            row = pattern_next_row(pattern, row, k);
            stretch_take(cutout, pattern, firsts, sources, row, k);
        }
    }
}

static void run(Task *task) {
    Storage csr = operand_sorted(task, &task->a),
            result = storage_empty(csr.type, task->window.rows, task->window.columns);
    Buffer *firsts = task_indices(task, result.row_count, csr.entries),
           *lengths = task_indices(task, result.row_count, csr.entries);
    find_stretches(task, &csr, firsts, lengths);
    result.offsets = scan(task, lengths, csr.entries);
    result.entries = host_peek_index(task, result.offsets, result.row_count);
    if (result.entries == 0)
        return;
    result.columns = task_indices(task, result.entries, result.column_count);
    Buffer *sources = task_indices(task, result.entries, csr.entries);
    take_stretches(task, &csr, &result, firsts, sources);
    result.iso = csr.iso;
    result.values = csr.iso ? csr.values : gather(task, csr.values, sources);
    task->result = result;
}

static Cost cost(const Task *task) {
    double rows = (double)task->window.rows, cells = rows * (double)task->window.columns;
    double share = cells / (double)task->a.row_count / (double)task->a.column_count;
    return (Cost){
        .bytes = 32 * share * (double)task->a.entries, .gathers = 4 * rows, .launches = 5, .waits = 1};
}

ON_BOTH_DEVICES(split_csr, .description = "Searches each row for the ends of a block or a triangle",
                .operation = OPERATION_SPLIT, .format = "csr", .cost = cost, .run = run);
