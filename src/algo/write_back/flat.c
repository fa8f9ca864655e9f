// An output that fills its buffers can be seen as one *flat* row, whatever its layout, and a dense row is
// updated in place. A T with the same layout is such a row too. The entries of a sparse T and of the mask are
// moved to the positions that their cells have in that row.
#include "algo/write_back/flat.h"

#include "algo/operations.h"
#include "algo/primitives/pattern.h"
#include "base/tuning.h"
#include "core/task/host.h"
#include "core/task/proportion.h"

// Entries are moved on the host, so many of them must not come from the device.
static bool can_be_moved(const Storage *operand, const Storage *c) {
    return !storage_has_cells(operand) && (operand->entries <= storage_cells(c) / tuning.entries_per_edit ||
                                           !(storage_has_device_copy(operand) || storage_has_device_copy(c)));
}

static bool can_be_flat(const Request *request) {
    const Storage *c = &request->output, *t = &request->a;
    bool is_constant = t->iso && !t->present && bands_are_equal(storage_layout(t).band, c->layout.band);
    bool lies_like_c =
        storage_has_cells(t) && storage_fills_buffers(t) && (is_constant || storage_lies_like(t, c));
    return c->format == FORMAT_STRIDED && !c->iso && storage_fills_buffers(c) &&
           (lies_like_c || can_be_moved(t, c)) &&
           (!request_has_mask(request) || can_be_moved(&request->mask.storage, c));
}

// The result is missing if C has no cell for one of the entries.
static Storage flattened_like(Scope *scope, const Storage *csr, const Storage *c) {
    Storage row = storage_empty(csr->type, 1, storage_cells(c));
    if (storage_is_empty(csr))
        return row;
    row.unsorted = true;
    row.entries = csr->entries;
    row.values = csr->values;
    row.iso = csr->iso;
    row.offsets = offsets_of_rows(scope, NULL, row.entries, 1);
    row.columns = scope_indices(scope, row.entries, row.column_count);
    Indices positions = host_write_indices(scope, row.columns);
    Pattern pattern = host_pattern(scope, csr);
    if (scope_failed(scope))
        return (Storage){0};
    for (uint64_t k = 0, line = pattern_line(pattern, 0); k < csr->entries; k++) {
        line = pattern_next_line(pattern, line, k);
        uint64_t i = pattern_row_of(pattern, line), j = index_at(pattern.columns, k);
        if (!band_holds(c->layout.band, i, j))
            return (Storage){0};
        index_set(positions, k, layout_position(c->layout, i, j));
    }
    return row;
}

// A mask that has the pattern of T keeps it, which tells the write-back that C loses no entry.
static Storage flattened_mask(Scope *scope, const Request *request, const Storage *flat_t) {
    Storage mask = request->mask.storage;
    if (request->mask.structural && storage_shares_pattern(&request->a, &mask))
        return *flat_t;
    if (request->mask.structural) {
        mask = storage_pattern_only(mask);
        mask.values = all_true(scope, 1, 1).values;
    }
    return flattened_like(scope, &mask, &request->output);
}

Storage write_back_flat(Scope *scope, const Request *request) {
    const Storage *c = &request->output, *t = &request->a;
    if (!can_be_flat(request))
        return (Storage){0};
    Request flat = {.operation = OPERATION_WRITE_BACK,
                    .output = storage_flattened(*c),
                    .a = storage_has_cells(t) ? storage_flattened(*t) : flattened_like(scope, t, c),
                    .mask = request->mask,
                    .accum = request->accum,
                    .replace = request->replace};
    flat.output.owner = c->owner;
    if (request_has_mask(request))
        flat.mask.storage = flattened_mask(scope, request, &flat.a);
    if (!storage_exists(&flat.a) || request_has_mask(&flat) != request_has_mask(request))
        return (Storage){0};
    Storage row = task_run(scope, flat);
    return scope_failed(scope) ? (Storage){0} : storage_shaped_like(row, c);
}
