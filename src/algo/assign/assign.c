// w<mask>(I) = accum(w(I), u), as write-backs. Let R be the cells that I names, and S be u moved to them.
// With an accumulator this is w<mask> = accum(w, S). Without one it is w<mask and R> = S, after `replace`
// has removed what the mask forbids anywhere in w.
#include "algo/operations.h"
#include "algo/primitives/primitives.h"

// R's values are positions in u: the last, where an index repeats.
static Storage region_of(Task *task) {
    return task_run(
        task,
        (Task){.operation = OPERATION_BUILD, .a = task->b, .add = function_builtin(OP_SECOND, task->b.type)});
}

static Storage masked(Task *task, const Storage *storage) {
    return task_run(task, (Task){.operation = OPERATION_MASK, .a = *storage, .mask = task->mask});
}

// Leaves S in task->result.
static void move_source(Task *task, const Storage *region) {
    const Storage *u = &task->a;
    task->result = storage_empty(u->type, 1, region->column_count);
    if (storage_is_empty(u) || storage_is_empty(region))
        return;
    if (storage_is_full(u) && u->iso) {
        task->result = *region;
        task->result.type = u->type;
        task->result.values = u->values;
        task->result.iso = true;
        return;
    }
    task->b = *region;
    dispatch(task);
}

void plan_assign(Task *task) {
    if (!storage_exists(&task->b)) {
        task->result = task->a;
        return;
    }
    Storage region = region_of(task);
    move_source(task, &region);
    if (function_exists(&task->accum))
        return;
    // The mask may be w itself, so it is read for the last time before w changes.
    Storage kept = task->output;
    if (task_has_mask(task)) {
        region = masked(task, &region);
        kept = task->replace ? masked(task, &kept) : kept;
    }
    task->result = task_run(task, (Task){.operation = OPERATION_WRITE_BACK,
                                         .output = kept,
                                         .a = task->result,
                                         .mask = structure_of(&region)});
    task->applied = APPLIED_ALL;
}

static Cost cost(const Task *task) {
    return (Cost){.gathers = 3 * (double)task->b.entries, .launches = 6, .waits = 1};
}

// u is as long as the list that the caller gave, so it can always be made dense.
static void run(Task *task) {
    const Storage *region = &task->b;
    Storage u = operand_dense(task, &task->a);
    Buffer *sources = region->values;
    Buffer *kept = u.present ? compact(task, gather(task, u.present, sources)) : NULL;
    Storage moved = pattern_at(task, region, kept);
    moved.type = u.type;
    if (!storage_is_empty(&moved)) {
        moved.iso = u.iso;
        moved.values = u.iso ? u.values : gather(task, u.values, gather(task, sources, kept));
    }
    task->result = moved;
}

ON_BOTH_DEVICES(assign, .description = "Moves a vector's entries to a list of indices",
                .operation = OPERATION_ASSIGN, .format = "any", .cost = cost, .run = run);
