// The same entries in another format, or with their rows sorted.
#include "algo/build/build.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "base/threads.h"
#include "core/host.h"
#include "core/launch.h"

extern const KernelFile scatter_cl;

void plan_copy(Task *task) {
    if (task->a.format == task->format && !task->a.unsorted)
        task->result = task->a;
    else
        dispatch(task);
}

// ---- Dense to CSR

static bool is_to_csr(const Task *task) {
    return task->format == FORMAT_CSR && storage_is_dense(&task->a);
}

static Cost to_csr_cost(const Task *task) {
    return (Cost){.bytes = 3 * (double)storage_cells(&task->a),
                  .gathers = (double)task->a.entries,
                  .launches = 4,
                  .waits = 1};
}

static void to_csr(Task *task) {
    task->result = entries_at(task, &task->a, task->a.present ? compact(task, task->a.present) : NULL);
}

ON_BOTH_DEVICES(copy_to_csr, .description = "Compacts the entries of a dense matrix",
                .operation = OPERATION_COPY, .format = "dense", .accepts = is_to_csr, .cost = to_csr_cost,
                .run = to_csr);

// ---- CSR to dense

static bool is_to_dense(const Task *task) {
    return task->format == FORMAT_DENSE;
}

static Cost to_dense_cost(const Task *task) {
    return (Cost){
        .bytes = (double)storage_cells(&task->a), .gathers = 2 * (double)task->a.entries, .launches = 2};
}

static void scatter_on_host(Task *task, const Storage *csr, Buffer *values, Buffer *presence) {
    Pattern pattern = host_pattern(task, csr);
    size_t size = csr->type->size;
    const char *from = values ? host_read(task, csr->values) : NULL;
    char *to = host_write(task, values);
    uint8_t *present = host_write(task, presence);
    if (task_failed(task))
        return;
    int parts = threads_for(csr->entries);
#pragma omp parallel for num_threads(parts)
    for (int part = 0; part < parts; part++) {
        Range range = range_part(csr->entries, parts, part);
        for (uint64_t k = range.begin, row = pattern_row(pattern, k); k < range.end; k++) {
            row = pattern_next_row(pattern, row, k);
            uint64_t cell = row * pattern.column_count + index_at(pattern.columns, k);
            present[cell] = 1;
            if (to)
                element_copy(to + cell * size, from + k * size, size);
        }
    }
}

static void to_dense(Task *task) {
    const Storage *csr = &task->a;
    const uint8_t absent = 0;
    Storage dense = storage_empty(csr->type, csr->row_count, csr->column_count);
    dense.format = FORMAT_DENSE;
    dense.entries = csr->entries;
    dense.iso = csr->iso;
    dense.present = task_buffer(task, storage_cells(csr), 1);
    dense.values = csr->iso ? csr->values : task_buffer(task, storage_cells(csr), csr->type->size);
    fill(task, dense.present, &absent);
    Buffer *values = csr->iso ? NULL : dense.values;
    if (task_on_device(task)) {
        Recipe recipe = {.file = &scatter_cl};
        recipe_type(&recipe, "element_t", element_type(values));
        LAUNCH(task, &recipe, "scatter", groups_for(csr->entries), writes(values), writes(dense.present),
               pattern_of(csr), reads(values ? csr->values : NULL), number(csr->entries));
    } else {
        scatter_on_host(task, csr, values, dense.present);
    }
    if (storage_cells(csr) == csr->entries)
        dense.present = NULL;
    task->result = dense;
}

ON_BOTH_DEVICES(copy_to_dense, .description = "Scatters the entries of a CSR matrix",
                .operation = OPERATION_COPY, .format = "csr", .accepts = is_to_dense, .cost = to_dense_cost,
                .run = to_dense);

// ---- Sorting the rows of CSR

static bool is_sort(const Task *task) {
    return task->format == FORMAT_CSR && !storage_is_dense(&task->a);
}

static Cost sort_cost(const Task *task) {
    return (Cost){.bytes = SORT_BYTES_PER_ENTRY * (double)task->a.entries, .launches = 12};
}

static void sort_rows(Task *task) {
    Storage tuples = tuples_of_csr(task, &task->a);
    tuples_sort_by_cell(task, &tuples);
    task->result = csr_of_tuples(task, &tuples);
}

ON_BOTH_DEVICES(copy_sort_rows, .description = "Radix-sorts the rows of a CSR matrix",
                .operation = OPERATION_COPY, .format = "csr", .accepts = is_sort, .cost = sort_cost,
                .run = sort_rows);
