// An output that fills its buffers can be seen as one *flat* row, whatever its layout, and a dense row is
// updated in place. So the few entries of T and of the mask are moved to the positions that their cells have
// in that row.
#include "algo/write_back/flat.h"

#include "algo/operations.h"
#include "algo/primitives/pattern.h"
#include "base/tuning.h"
#include "core/task/host.h"

static bool is_small(const Storage *operand, const Storage *c) {
    return !storage_has_cells(operand) && operand->entries <= storage_cells(c) / tuning.entries_per_edit;
}

// Only the cells at which T or the mask has an entry may change.
static bool changes_few_cells(const Request *request) {
    const Storage *c = &request->output;
    if (!request_has_mask(request))
        return function_exists(&request->accum) && is_small(&request->a, c);
    return !request->replace && !request->mask.complement && is_small(&request->mask.storage, c) &&
           is_small(&request->a, c);
}

// The result is missing if C has no cell for one of the entries.
static Storage flattened_like(Scope *scope, const Storage *csr, const Storage *c) {
    Storage tuples = storage_empty(csr->type, 1, storage_cells(c));
    if (storage_is_empty(csr))
        return tuples;
    tuples.format = FORMAT_TUPLES;
    tuples.unsorted = true;
    tuples.entries = csr->entries;
    tuples.values = csr->values;
    tuples.iso = csr->iso;
    tuples.columns = scope_indices(scope, csr->entries, tuples.column_count);
    Indices positions = host_write_indices(scope, tuples.columns);
    Pattern pattern = host_pattern(scope, csr);
    if (scope_failed(scope))
        return (Storage){0};
    for (uint64_t k = 0; k < csr->entries; k++) {
        uint64_t row = pattern_row(pattern, k), column = index_at(pattern.columns, k);
        if (!band_holds(c->layout.band, row, column))
            return (Storage){0};
        index_set(positions, k, layout_position(c->layout, row, column));
    }
    return task_run(scope, (Request){.operation = OPERATION_BUILD, .a = tuples});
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
    const Storage *c = &request->output;
    if (c->format != FORMAT_STRIDED || c->iso || !storage_fills_buffers(c) || !changes_few_cells(request))
        return (Storage){0};
    Request flat = {.operation = OPERATION_WRITE_BACK,
                    .output = storage_flattened(*c),
                    .a = flattened_like(scope, &request->a, c),
                    .accum = request->accum};
    flat.output.owner = c->owner;
    flat.mask.structural = request->mask.structural;
    if (request_has_mask(request))
        flat.mask.storage = flattened_mask(scope, request, &flat.a);
    if (!storage_exists(&flat.a) || request_has_mask(&flat) != request_has_mask(request))
        return (Storage){0};
    Storage row = task_run(scope, flat);
    return scope_failed(scope) ? (Storage){0} : storage_shaped_like(row, c);
}
