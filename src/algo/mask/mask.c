// The entries of A that a mask allows, at the cost of whichever of the two is sparse, or far smaller.
#include "algo/mask/small_mask.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"

// A sparse mask lists the only cells worth looking at.
static bool mask_drives(const Task *task) {
    if (!storage_is_dense(&task->a))
        return !task->a.unsorted && dwarfs_mask(task, &task->a);
    return !storage_is_dense(&task->mask.storage) && !task->mask.complement;
}

// A's values at the mask's entries, which A must have.
static Storage with_values_of_a(Task *task, Storage pattern, Buffer *positions_in_a) {
    pattern.type = task->a.type;
    if (!storage_is_empty(&pattern)) {
        pattern.iso = task->a.iso;
        pattern.values = pattern.iso ? task->a.values : gather(task, task->a.values, positions_in_a);
    }
    return pattern;
}

void plan_mask(Task *task) {
    bool allows_own_pattern = task->mask.structural && !task->mask.complement &&
                              storage_shares_pattern(&task->a, &task->mask.storage);
    bool has_no_entries = storage_is_empty(&task->mask.storage);
    if (storage_is_empty(&task->a) || allows_own_pattern || (has_no_entries && task->mask.complement))
        task->result = task->a;
    else if (has_no_entries)
        task->result = storage_empty(task->a.type, task->a.row_count, task->a.column_count);
    else if (mask_drives(task) && task->mask.structural && storage_is_full(&task->a) && task->a.iso)
        task->result = with_values_of_a(task, task->mask.storage, NULL);
    else
        dispatch(task);
}

static Cost cost(const Task *task) {
    double steps = (double)storage_positions(mask_drives(task) ? &task->mask.storage : &task->a);
    if (storage_is_dense(&task->a) && !mask_drives(task))
        return (Cost){.bytes = 8 * steps, .launches = 1};
    return (Cost){.bytes = 24 * steps, .gathers = steps, .launches = 6, .waits = 1};
}

static void run(Task *task) {
    MaskOperand entries = structure_of(&task->a), mask = task->mask;
    if (mask_drives(task)) {
        Buffer *ranks = NULL;
        Buffer *kept = compact(task, match(task, &mask, &entries, &ranks));
        task->result =
            with_values_of_a(task, pattern_at(task, &mask.storage, kept), gather(task, ranks, kept));
    } else if (storage_is_dense(&task->a)) {
        mask.storage = operand_dense(task, &mask.storage);
        task->result = task->a;
        task->result.present = match(task, &entries, &mask, NULL);
        task->result.uncounted = true;
        task->result.tally = NULL;
    } else {
        mask.storage = operand_sorted(task, &mask.storage);
        task->result = entries_at(task, &task->a, compact(task, match(task, &entries, &mask, NULL)));
    }
}

ON_BOTH_DEVICES(mask, .description = "Keeps the entries that a mask allows", .operation = OPERATION_MASK,
                .format = "any", .cost = cost, .run = run);
