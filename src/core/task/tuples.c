#include "core/task/tuples.h"

#include "base/threads.h"
#include "core/dispatch/auto_device.h"
#include "core/dispatch/placement.h"
#include "core/schedule/schedule.h"
#include "core/task/host.h"
#include "opencl/pool.h"
#include "opencl/transfer.h"

static GrB_Info upload(Buffer *buffer, HostEnd from) {
    Address to = {0};
    TRY(buffer_on_device(buffer, INTENT_WRITE, &to.block));
    return transfer_upload(to, from, buffer_bytes(buffer));
}

// Returns the empty buffer with what `from` stages in it. If the device cannot take that, another buffer has
// it on the host.
static Buffer *filled(Scope *scope, Buffer *buffer, HostEnd from, bool on_device) {
    if (scope_failed(scope) || (on_device && upload(buffer, from) == GrB_SUCCESS))
        return buffer;
    if (on_device) {
        Buffer *refused = buffer;
        buffer = scope_buffer(scope, refused->count, refused->element_size);
        scope_unpin(scope, refused);
    }
    char *array = host_write(scope, buffer);
    if (!scope_failed(scope))
        from.stage(from.memory, array, 0, buffer_bytes(buffer), true);
    return buffer;
}

// ---- Indices

enum { EXCEEDS_LIMIT = 1, DOES_NOT_RISE = 2 };

typedef struct {
    const uint64_t *list;
    uint64_t limit;
    size_t size;   // of a copied index
    unsigned seen; // the flags of those copied so far
} IndexCopy;

// Copies a range of the indices to an array that begins with index `first`. Returns the range's flags.
static unsigned narrow(Indices to, uint64_t first, const uint64_t *from, Range range, uint64_t limit) {
    bool exceeds = false, falls = false;
    uint64_t least = first + range.begin > 0 ? from[first + range.begin - 1] + 1 : 0;
    for (uint64_t k = range.begin; k < range.end; k++) {
        uint64_t index = from[first + k];
        exceeds |= index >= limit;
        falls |= index < least;
        least = index + 1;
        index_set(to, k, index);
    }
    return (exceeds ? EXCEEDS_LIMIT : 0U) | (falls ? DOES_NOT_RISE : 0U);
}

static void stage_indices(void *state, char *slot, size_t first_byte, size_t bytes, bool fills_slot) {
    (void)fills_slot;
    IndexCopy *copy = state;
    Indices to = {slot, copy->size == sizeof(uint64_t)};
    uint64_t first = first_byte / copy->size, count = bytes / copy->size;
    int parts = threads_for(count);
    unsigned seen = 0;
    PARALLEL_REDUCE(part, parts, parts, |, seen,
                    seen |= narrow(to, first, copy->list, range_part(count, parts, part), copy->limit));
    copy->seen |= seen;
}

// One pass copies the list, checks it, and finds whether it rises.
static Selection copy_indices(Scope *scope, const uint64_t *list, uint64_t count, uint64_t limit,
                              const char *what, bool on_device) {
    Buffer *buffer = scope_indices(scope, count, limit);
    IndexCopy copy = {list, limit, .size = scope_failed(scope) ? 0 : buffer->element_size};
    buffer = filled(scope, buffer, (HostEnd){&copy, stage_indices}, on_device);
    for (uint64_t k = 0; (copy.seen & EXCEEDS_LIMIT) && k < count && !scope_failed(scope); k++)
        if (list[k] >= limit)
            scope_check(scope, FAIL(GrB_INDEX_OUT_OF_BOUNDS,
                                    "%s %" PRIu64 " at position %" PRIu64 " is not below %" PRIu64, what,
                                    list[k], k, limit));
    return selection_of_list(buffer, copy.seen == 0 && !scope_failed(scope));
}

static bool increase_strictly(const uint64_t *rows, const uint64_t *columns, Range range) {
    for (uint64_t k = greater(range.begin, 1); k < range.end; k++)
        if (rows && rows[k - 1] != rows[k] ? rows[k - 1] > rows[k] : columns[k - 1] >= columns[k])
            return false;
    return true;
}

static bool lists_increase(const uint64_t *rows, const uint64_t *columns, uint64_t count) {
    int parts = threads_for(count);
    bool increase = true;
    PARALLEL_REDUCE(part, parts, parts, &, increase,
                    increase &= increase_strictly(rows, columns, range_part(count, parts, part)));
    return increase;
}

Selection selection_from_list(Scope *scope, const uint64_t *list, uint64_t count, uint64_t limit,
                              const char *what) {
    Selection copy = copy_indices(scope, list, count, limit, what, false);
    if (!copy.is_rising)
        return copy;
    return count == 0 || list[count - 1] - list[0] == count - 1
               ? selection_of_range(count ? list[0] : 0, count)
               : copy;
}

// ---- Values

// An array equals itself shifted by one element exactly when all its elements are the same.
static bool are_all_equal(Run values, Range range) {
    uint64_t begin = greater(range.begin, 1);
    return values.iso || begin >= range.end ||
           memcmp(run_element(&values, begin - 1), run_element(&values, begin),
                  (range.end - begin) * values.type->size) == 0;
}

typedef struct {
    Run values;
    Type *type; // of the copy
} ValueCopy;

static void stage_values(void *state, char *slot, size_t first_byte, size_t bytes, bool fills_slot) {
    (void)fills_slot;
    const ValueCopy *copy = state;
    Run to = {.data = slot, .type = copy->type};
    uint64_t first = first_byte / copy->type->size, count = bytes / copy->type->size;
    int parts = threads_for(count);
    FOR_EACH_PART(part, parts, {
        Range range = range_part(count, parts, part);
        values_copy(run_from(to, range.begin), run_from(copy->values, first + range.begin),
                    range.end - range.begin);
    });
}

// ---- Tuples

// Tells whether the device is all but sure to sort these tuples, and can take them at once. A value must not
// straddle two staging slots.
static bool suit_device(const Storage *tuples) {
    enum { BYTES_PER_SORTED_TUPLE = 64 };
    if (!tuples->unsorted || tuples->entries < tuning.staging_bytes / sizeof(uint64_t) ||
        tuples->type->code == TYPE_USER)
        return false;
    Backend forced = placement_forced();
    bool is_wanted = forced == BACKEND_OPENCL ||
                     (forced == BACKEND_UNDECIDED && auto_device_is_possible() && auto_device_delay() == 0);
    return is_wanted && opencl_device() && queue_is_private() && !schedule_being_recorded() &&
           tuples->entries <= pool_budget() / BYTES_PER_SORTED_TUPLE;
}

static Storage copy_tuples(Scope *scope, Storage shape, const uint64_t *rows, const uint64_t *columns,
                           Run values, uint64_t count, bool may_upload) {
    Storage tuples = storage_empty(shape.type, shape.row_count, shape.column_count);
    if (count == 0 || scope_failed(scope))
        return tuples;
    tuples.format = FORMAT_TUPLES;
    tuples.entries = count;
    tuples.unsorted = !lists_increase(rows, columns, count);
    bool uploads = may_upload && suit_device(&tuples);
    tuples.rows = rows ? copy_indices(scope, rows, count, shape.row_count, "row", uploads).list : NULL;
    tuples.columns =
        copy_indices(scope, columns, count, shape.column_count, rows ? "column" : "index", uploads).list;
    if (scope_failed(scope))
        return tuples;

    int parts = threads_for(count);
    bool iso = true;
    PARALLEL_REDUCE(part, parts, parts, &, iso, iso &= are_all_equal(values, range_part(count, parts, part)));
    tuples.iso = iso;
    tuples.values = filled(scope, scope_buffer(scope, iso ? 1 : count, tuples.type->size),
                           (HostEnd){&(ValueCopy){values, tuples.type}, stage_values}, uploads && !iso);
    return tuples;
}

Storage tuples_from_lists(Scope *scope, Storage shape, const uint64_t *rows, const uint64_t *columns,
                          Run values, uint64_t count) {
    return copy_tuples(scope, shape, rows, columns, values, count, false);
}

Storage tuples_for_any_device(Scope *scope, Storage shape, const uint64_t *rows, const uint64_t *columns,
                              Run values, uint64_t count) {
    return copy_tuples(scope, shape, rows, columns, values, count, true);
}
