// Into a dense or packed storage, which may be the caller's array or buffer.
#include "algo/copy/copy.h"

#include "algo/place/place.h"

static void zero_outside(Task *task, const Storage *array, Band band) {
    Band all = band_of_part(GN_PART_WHOLE);
    Storage zeros = copy_constant(task, NULL);
    Storage below = storage_in_band(zeros, (Band){all.low, band.low - 1});
    Storage above = storage_in_band(zeros, (Band){band.high + 1, all.high});
    place_entries(task, array, &below);
    place_entries(task, array, &above);
}

static Storage make_room(Task *task) {
    if (storage_exists(&task->destination))
        return task->destination;
    Storage model = task->a;
    bool fills = storage_exists(&task->b), is_whole = fills || copy_allows_no_gaps(task);
    Band band = is_whole || task->is_plain || !storage_has_cells(&model) ? copy_band(task)
                                                                         : storage_layout(&model).band;
    bool has_gaps = !is_whole && (model.uncounted ||
                                  model.entries < band_cells(band, model.row_count, model.column_count));
    model.iso = model.iso && !fills;
    return cells_for_result(task, &model, band, has_gaps, task->format);
}

static void run(Task *task) {
    Storage to = make_room(task);
    if (storage_exists(&task->b)) {
        Storage fill = copy_constant(task, &task->b);
        place_entries(task, &to, &fill);
    }
    if (storage_is_borrowed(&to))
        zero_outside(task, &to, storage_layout(&task->a).band);
    place_entries(task, &to, &task->a);
    task->result = to;
}

static Cost cost(const Task *task) {
    const Storage *a = &task->a;
    double size = a->iso && !storage_exists(&task->destination) ? 0 : (double)a->type->size;
    if (storage_has_cells(a))
        return (Cost){.bytes = 2 * (size + (a->present != NULL)) * (double)storage_cells(a), .launches = 1};
    return (Cost){.bytes = (double)storage_cells(a), .gathers = 2 * (double)a->entries, .launches = 2};
}

static bool has_packed_side(const Task *task) {
    return storage_is_packed(&task->a) || format_is_packed(task->format);
}

static bool is_from_csr(const Task *task) {
    return task->format != GN_FORMAT_CSR && !storage_has_cells(&task->a);
}

static bool is_dense(const Task *task) {
    return task->format != GN_FORMAT_CSR && storage_has_cells(&task->a) && !has_packed_side(task);
}

static bool is_packed(const Task *task) {
    return task->format != GN_FORMAT_CSR && storage_has_cells(&task->a) && has_packed_side(task);
}

ON_BOTH_DEVICES(copy_from_csr,
                .description = "Scatters the entries of a CSR matrix into dense or packed cells",
                .operation = OPERATION_COPY, .format = "csr", .accepts = is_from_csr, .cost = cost,
                .run = run);
ON_BOTH_DEVICES(copy_dense,
                .description = "Moves a dense matrix or its part between orders, arrays and devices",
                .operation = OPERATION_COPY, .format = "dense", .accepts = is_dense, .cost = cost,
                .run = run);
ON_BOTH_DEVICES(copy_packed, .description = "Packs, unpacks or moves a triangle, and touches nothing else",
                .operation = OPERATION_COPY, .format = "packed", .accepts = is_packed, .cost = cost,
                .run = run);
