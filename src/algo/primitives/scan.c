// A prefix sum by reduce-then-scan. The input is cut into spans. One pass sums each span, and a second scans
// each span, starting from the sum of those before it. That reads the input twice, but no work-group ever
// waits for another, which OpenCL could not guarantee to be safe.
//
// Source: Merrill and Grimshaw, University of Virginia report CS2009-14.
#include "algo/primitives/scan.h"

#include "base/flags.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile scan_cl;

typedef struct {
    Recipe recipe;
    uint64_t length, count;
    Buffer *sums;
} Spans;

static Spans sum_spans_on_device(Scope *scope, Buffer *counts, bool needs_total) {
    Spans spans = {.recipe = {.file = &scan_cl}};
    recipe_type(&spans.recipe, "count_t", element_type(counts));
    recipe_number(&spans.recipe, "ITEMS", device_tuning()->scan_items);
    // One group scans a few tiles sooner than a second launch could.
    uint64_t tile = (uint64_t)device_tuning()->group_size * device_tuning()->scan_items,
             tiles = divide_up(counts->count + 1, tile);
    uint64_t groups = tiles <= 2 ? 1 : groups_for(tiles * device_tuning()->group_size);
    spans.length = divide_up(tiles, groups) * tile;
    spans.count = divide_up(counts->count + 1, spans.length);
    if (spans.count > 1 || needs_total) {
        spans.sums = scope_buffer(scope, spans.count, sizeof(uint64_t));
        LAUNCH(scope, &spans.recipe, "sum_spans", spans.count, writes(spans.sums), reads(counts),
               number(counts->count), number(spans.length));
    }
    return spans;
}

INLINE uint64_t count_at(const void *counts, size_t size, uint64_t k) {
    return size == 1 ? ((const uint8_t *)counts)[k] : index_at((Indices){(void *)counts, size == 8}, k);
}

void sum_parts(uint64_t *starts, int parts, const void *counts, size_t size, uint64_t count) {
    starts[0] = 0;
    FOR_EACH_PART(part, parts, {
        Range range = range_part(count, parts, part);
        uint64_t sum = 0;
        if (size == 1)
            sum = flags_count((const uint8_t *)counts + range.begin, range.end - range.begin);
        for (uint64_t k = range.begin; size > 1 && k < range.end; k++)
            sum += count_at(counts, size, k);
        starts[part + 1] = sum;
    });
    for (int part = 0; part < parts; part++)
        starts[part + 1] += starts[part];
}

static void scan_on_host(Scope *scope, Buffer *result, Buffer *input) {
    const void *counts = host_read(scope, input);
    Indices sums = host_write_indices(scope, result);
    if (scope_failed(scope))
        return;
    size_t size = input->element_size;
    int parts = threads_for(input->count / 4);
    uint64_t starts[THREAD_LIMIT + 1];
    sum_parts(starts, parts, counts, size, input->count);
    FOR_EACH_PART(part, parts, {
        Range range = range_part(input->count, parts, part);
        uint64_t sum = starts[part];
        for (uint64_t k = range.begin; k < range.end; k++) {
            index_set(sums, k, sum);
            sum += count_at(counts, size, k);
        }
    });
    index_set(sums, input->count, starts[parts]);
}

Buffer *scan(Scope *scope, Buffer *counts, uint64_t bound) {
    if (scope_failed(scope))
        return NULL;
    Buffer *result = scope_indices(scope, counts->count + 1, bound);
    if (scope_on_device(scope)) {
        Spans spans = sum_spans_on_device(scope, counts, false);
        LAUNCH(scope, &spans.recipe, "scan_spans", spans.count, writes_indices(result), reads(counts),
               number(counts->count), number(spans.length), reads(spans.sums), number(false));
    } else {
        scan_on_host(scope, result, counts);
    }
    return result;
}

static void compact_range(Indices positions, uint64_t slot, const uint8_t *flags, Range range) {
    uint64_t listed[BLOCK];
    for (uint64_t begin = range.begin; begin < range.end; begin += BLOCK) {
        size_t count = flags_list(listed, flags + begin, begin, lesser(BLOCK, range.end - begin));
        for (size_t k = 0; k < count; k++)
            index_set(positions, slot++, listed[k]);
    }
}

static Buffer *compact_on_host(Scope *scope, Buffer *input) {
    const uint8_t *flags = host_read(scope, input);
    if (scope_failed(scope))
        return NULL;
    int parts = threads_for(input->count / 8);
    uint64_t starts[THREAD_LIMIT + 1];
    sum_parts(starts, parts, flags, 1, input->count);
    Buffer *result = scope_indices(scope, starts[parts], input->count);
    Indices positions = host_write_indices(scope, result);
    if (scope_failed(scope))
        return NULL;
    FOR_EACH_PART(part, parts,
                  compact_range(positions, starts[part], flags, range_part(input->count, parts, part)));
    return result;
}

Buffer *compact(Scope *scope, Buffer *flags) {
    if (scope_failed(scope))
        return NULL;
    if (!scope_on_device(scope))
        return compact_on_host(scope, flags);
    Spans spans = sum_spans_on_device(scope, flags, true);
    uint64_t total = host_sum(scope, spans.sums);
    Buffer *result = scope_indices(scope, total, flags->count);
    LAUNCH(scope, &spans.recipe, "scan_spans", total ? spans.count : 0, writes_indices(result), reads(flags),
           number(flags->count), number(spans.length), reads(spans.sums), number(true));
    return result;
}
