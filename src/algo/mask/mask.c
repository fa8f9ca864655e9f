// Keeps the entries of A that a mask allows. One of the two, the *driver*, looks up each of its positions in
// the other, and the matches are compacted. The mask drives if it is sparse and A is dense or far larger, so
// the cost follows the smaller of the two. A dense A that drives keeps its values and only gets new gaps.
#include "algo/mask/find_cell.h"
#include "algo/mask/small_mask.h"
#include "algo/operations.h"
#include "algo/primitives/filter.h"
#include "algo/primitives/primitives.h"
#include "base/threads.h"
#include "core/task/launch.h"

extern const KernelFile find_cells_cl;

// A sparse mask lists the only cells worth looking at.
static bool mask_drives(const Request *request) {
    if (!storage_has_cells(&request->a))
        return !request->a.unsorted && dwarfs_mask(request, &request->a);
    return !storage_is_dense(&request->mask.storage) && !request->mask.complement;
}

// Gives the pattern the values of A at those positions.
static Storage with_values_of_a(Scope *scope, const Request *request, Storage pattern,
                                Buffer *positions_in_a) {
    pattern.type = request->a.type;
    if (!storage_is_empty(&pattern)) {
        pattern.iso = request->a.iso;
        pattern.values = pattern.iso ? request->a.values : gather(scope, request->a.values, positions_in_a);
    }
    return pattern;
}

static Result plan(Scope *scope, Request *request) {
    // Only a mask that drives can find its cells in any layout.
    if (!mask_drives(request))
        request->a = operand_plain(scope, &request->a);
    bool allows_own_pattern = request->mask.structural && !request->mask.complement &&
                              storage_shares_pattern(&request->a, &request->mask.storage);
    bool has_no_entries = storage_is_empty(&request->mask.storage);
    if (storage_is_empty(&request->a) || allows_own_pattern || (has_no_entries && request->mask.complement))
        return result_of(request->a);
    if (has_no_entries)
        return result_of(storage_empty(request->a.type, request->a.row_count, request->a.column_count));
    if (mask_drives(request) && request->mask.structural && storage_is_full(&request->a) && request->a.iso)
        return result_of(with_values_of_a(scope, request, request->mask.storage, NULL));
    return dispatch(scope, request);
}

const OperationEntry operation_mask = {
    .name = "mask",
    .plan = plan,
    .takes_layouts = true,
    .only_moves = true,
};

static Cost cost(const Request *request) {
    double steps = (double)storage_positions(mask_drives(request) ? &request->mask.storage : &request->a);
    if (storage_is_dense(&request->a) && !mask_drives(request))
        return (Cost){.bytes = 8 * steps, .launches = 1};
    return (Cost){.bytes = 24 * steps, .gathers = steps, .launches = 6, .waits = 1};
}

// This is `match` for a strided A, whose positions its layout gives.
static Buffer *match_cells(Scope *scope, const MaskOperand *mask, const Storage *a, Buffer **positions) {
    uint64_t count = mask->storage.entries;
    Buffer *flag_buffer = scope_buffer(scope, count, 1);
    *positions = scope_indices(scope, count, storage_extent(a).end);
    if (scope_on_device(scope)) {
        LAUNCH(scope, &(Recipe){.file = &find_cells_cl}, "find_cells", groups_for(count), writes(flag_buffer),
               writes_indices(*positions), mask_of(mask), layout_of(a), reads(a->present), number(count));
        return flag_buffer;
    }
    Mask entries = host_mask(scope, mask);
    Indices found = host_write_indices(scope, *positions);
    const uint8_t *present = host_read(scope, a->present);
    uint8_t *flags = host_write(scope, flag_buffer);
    if (scope_failed(scope))
        return NULL;
    PARALLEL_FOR(k, count, threads_for(count), schedule(static),
                 flags[k] = find_cell(found, entries, a->layout, present, k));
    return flag_buffer;
}

// Counting costs the host no wait. Later steps on a few entries then need not pass over all the cells.
static Storage sparse_if_thin(Scope *scope, Storage dense) {
    enum { CELLS_PER_ENTRY = 32 };
    dense.owner = NULL;
    operand_count(scope, &dense);
    bool is_thin = dense.present && dense.entries + dense.row_count < storage_cells(&dense) / CELLS_PER_ENTRY;
    return is_thin ? entries_flagged(scope, &dense, dense.present) : dense;
}

// A frontier's cells in a dense vector are its columns, and often all have entries. The result then has the
// mask's pattern, and is missing otherwise.
static Storage gather_if_all_present(Scope *scope, const Request *request) {
    const Storage *a = &request->a, *mask = &request->mask.storage;
    if (scope_on_device(scope) || !storage_is_dense(a) || a->row_count != 1 || !request->mask.structural ||
        threads_for(mask->entries) > 1)
        return (Storage){0};
    Indices cells = host_read_indices(scope, mask->columns);
    const uint8_t *present = host_read(scope, a->present);
    const char *values = a->iso ? NULL : host_read(scope, a->values);
    bool has_all = !scope_failed(scope);
    for (uint64_t k = 0, count = has_all ? mask->entries : 0; k < count; k++) {
        uint64_t cell = index_at(cells, k);
        has_all &= !present || present[cell];
        if (values)
            __builtin_prefetch(values + cell * a->type->size, 0, 2);
    }
    return has_all ? with_values_of_a(scope, request, pattern_at(scope, mask, NULL), mask->columns)
                   : (Storage){0};
}

static Result run(Scope *scope, const Request *request) {
    MaskOperand entries = structure_of(&request->a), mask = request->mask;
    if (mask_drives(request)) {
        Storage all = gather_if_all_present(scope, request);
        if (storage_exists(&all))
            return result_of(all);
        Buffer *ranks = NULL;
        Buffer *kept = compact(scope, request->a.format == FORMAT_STRIDED
                                          ? match_cells(scope, &mask, &request->a, &ranks)
                                          : match(scope, &mask, &entries, &ranks));
        return result_of(with_values_of_a(scope, request, pattern_at(scope, &mask.storage, kept),
                                          gather(scope, ranks, kept)));
    }
    if (storage_is_dense(&request->a)) {
        mask.storage = operand_dense(scope, &mask.storage);
        Storage result = request->a;
        result.present = match(scope, &entries, &mask, NULL);
        result.uncounted = true;
        result.tally = NULL;
        return result_of(scope_on_device(scope) ? result : sparse_if_thin(scope, result));
    }
    mask.storage = operand_sorted(scope, &mask.storage);
    return result_of(entries_flagged(scope, &request->a, match(scope, &entries, &mask, NULL)));
}

ON_BOTH_DEVICES(mask, .description = "Keeps the entries that a mask allows", .operation = OPERATION_MASK,
                .format = "any", .cost = cost, .run = run);
