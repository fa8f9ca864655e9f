// Plans C<M> = accum(C, T), the last step of every operation. core/task/write_back_rule.h gives its meaning.
// A dense C is updated in place, by write_back_dense.c. A sparse C is rebuilt, by write_back_sparse.c or
// write_back_merge_opencl.c.
#include "algo/write_back/write_back.h"

#include "algo/mask/small_mask.h"
#include "algo/operations.h"
#include "algo/write_back/flat.h"
#include "core/task/output_format.h"
#include "core/task/write_back_rule.h"

enum {
    STEPS_PER_HOST_MERGE = 256, // the fixed cost of a merge, in entries
    STEPS_PER_DEVICE_MERGE = 1U << 22,
    CELLS_PER_STEP = 16,          // clearing this many cells costs as much as merging one entry
    VISITS_PER_STEP = 2,          // and so does updating this many in place
    CELLS_PER_COMMON_ENTRY = 4,   // an output with an entry in one of this many cells follows a dense T
    CELLS_PER_ENTRY = 1024,       // a vector is affordable when dense if it is no emptier than this,
    ALWAYS_AFFORDABLE = 1U << 22, // or has no more cells than this
    LARGEST_THIN = 1U << 28, // any other vector up to this size may become dense, if its entries' merges pay
};

static bool is_like_vector(const Storage *c) {
    enum { FEWEST_COLUMNS = 1024 };
    return c->row_count == 1 || (c->row_count <= MOST_ROWS_LIKE_VECTOR && c->column_count >= FEWEST_COLUMNS &&
                                 c->column_count <= LARGEST_THIN && c->owner->format == GN_FORMAT_AUTO);
}

// Returns how many cells an update in place would visit beyond the entries of T, which a merge visits too.
static uint64_t needless_visits(const Request *request) {
    const Storage *mask = &request->mask.storage;
    if (storage_is_dense(&request->a) || (function_exists(&request->accum) && !request->replace))
        return 0;
    bool visits_mask = !storage_is_dense(mask) && !request->mask.complement && !request->replace;
    return visits_mask ? mask->entries : storage_cells(&request->output);
}

// A T with a value for each cell shows that C is affordable when dense, and a merge costs more per entry.
static bool is_cheaper_dense(const Request *request) {
    const Storage *c = &request->output;
    return c->owner && c->owner->format == GN_FORMAT_AUTO && storage_is_dense(&request->a) &&
           !request->a.iso && c->entries >= storage_cells(c) / CELLS_PER_COMMON_ENTRY && storage_dwarfs(c, 0);
}

// Adds this update's cost to the vector's total. Returns true once merging has cost as much as becoming dense
// would, so that a vector that is updated again and again is updated in place. The total is then spent.
static bool should_become_dense(const Request *request) {
    const Storage *c = &request->output;
    if (!c->owner || !is_like_vector(c))
        return false;
    uint64_t cells = storage_cells(c);
    uint64_t entries = c->entries + (storage_is_dense(&request->a) ? 0 : request->a.entries);
    bool is_on_device =
        storage_bytes_missing(&request->a, false) || storage_bytes_missing(&request->mask.storage, false);
    bool is_affordable = cells <= greater(ALWAYS_AFFORDABLE, entries * CELLS_PER_ENTRY);
    uint64_t fixed_steps = is_on_device ? STEPS_PER_DEVICE_MERGE : STEPS_PER_HOST_MERGE;
    if (needless_visits(request) / VISITS_PER_STEP > entries + fixed_steps)
        return false;
    c->owner->merge_work += entries + (is_affordable ? fixed_steps : 0);
    bool becomes_dense =
        cells / CELLS_PER_STEP <= c->owner->merge_work && (is_affordable || cells <= LARGEST_THIN);
    if (becomes_dense)
        c->owner->merge_work = 0;
    return becomes_dense;
}

// Sub-tasks do better where they can pass over most of an operand, or have no mask to apply.
static bool is_masked_merge(const Request *request) {
    const Storage *t = &request->a;
    return request_has_mask(request) && t->format == FORMAT_CSR && !storage_is_empty(t) &&
           !storage_is_empty(&request->output) && !storage_shares_pattern(t, &request->mask.storage) &&
           !dwarfs_mask(request, t) && !(request->replace && dwarfs_mask(request, &request->output));
}

// Under a small mask, a C with cells must neither be copied nor be given gaps that it does not get. So T is
// narrowed to the mask. If it then has every cell of the mask, it only overwrites, and the mask is needless.
static void narrow_to_small_mask(Scope *scope, Request *request) {
    const Storage *c = &request->output, *mask = &request->mask.storage;
    Storage *t = &request->a;
    // On the device, a vector's bytes of presence cost less than the wait that could spare them.
    bool may_open_gaps = !c->present && !function_exists(&request->accum) && !storage_is_full(t) &&
                         !storage_shares_pattern(t, mask) &&
                         !(c->row_count == 1 && storage_has_device_copy(c));
    if (!storage_has_cells(c) || request->replace || !dwarfs_mask(request, c) ||
        !(may_open_gaps || c->format == FORMAT_STRIDED || t->format == FORMAT_STRIDED))
        return;
    Storage allowed = operand_masked(scope, t, request->mask);
    *t = operand_sparse(scope, &allowed);
    operand_count(scope, t);
    if (!function_exists(&request->accum) && t->entries == mask->entries)
        request->accum = function_builtin(OP_SECOND, c->type);
    if (function_exists(&request->accum))
        request->mask = (MaskOperand){0};
}

static Result plan(Scope *scope, Request *request) {
    Storage *c = &request->output, *t = &request->a;
    bool accumulates = function_exists(&request->accum);
    request->replace = request->replace && request_has_mask(request);
    bool keeps_any =
        write_back_keeps_old(true, accumulates, request->replace) ||
        (request_has_mask(request) && write_back_keeps_old(false, accumulates, request->replace));
    if (storage_is_empty(c) || !keeps_any) {
        Storage allowed = operand_masked(scope, t, request->mask);
        return result_of(operand_cast(scope, &allowed, c->type));
    }
    if (!storage_has_cells(t))
        operand_count(scope, t);
    if (!storage_has_cells(c))
        operand_count(scope, c);
    narrow_to_small_mask(scope, request);
    if (scope_failed(scope) || (accumulates && storage_is_empty(t) && !request->replace))
        return result_of(*c);
    Storage updated = write_back_flat(scope, request);
    if (storage_exists(&updated))
        return result_of(updated);
    Storage narrowed = t->format == FORMAT_STRIDED ? within_small_mask(scope, request, t, false) : *t;
    *t = operand_plain(scope, &narrowed);
    *c = operand_plain(scope, c);
    if (storage_is_dense(c) || is_cheaper_dense(request) || should_become_dense(request))
        return dispatch(scope, request);
    if (!is_masked_merge(request))
        return result_of(write_back_by_union(scope, request));
    ((WriteBackParameters *)request->parameters)->stays_sparse = true;
    return dispatch(scope, request);
}

const OperationEntry operation_write_back = {
    .name = "write_back",
    .plan = plan,
    .takes_layouts = true,
    .writes_back = true,
    .parameters_size = PARAMETERS_SIZE(WriteBackParameters),
};
