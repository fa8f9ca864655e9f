// The two passes of scan.c. Each work-group has one span of the input.
// Bound by the host: count_t, ITEMS.
#include "opencl/banks.clh"

#define TILE (GROUP_SIZE * ITEMS)

KERNEL sum_spans(global ulong *sums, global const count_t *restrict counts, ulong count, ulong span) {
    local ulong scratch[GROUP_SIZE];
    ulong begin = get_group_id(0) * span, end = lesser(begin + span, count), sum = 0, total;
    for (ulong tile = begin + get_local_id(0); tile < end; tile += TILE)
#pragma unroll
        for (uint i = 0; i < TILE; i += GROUP_SIZE)
            sum += tile + i < end ? counts[tile + i] : 0;
    group_exclusive_sum(sum, &total, scratch);
    if (get_local_id(0) == 0)
        sums[get_group_id(0)] = total;
}

// Sets result[k] to the sum of the counts before k, for k up to and including `count`. With `compacts`, it
// sets result[that sum] = k for each k whose count is 1. Results pass through local memory, so that
// neighbouring items write neighbouring elements.
KERNEL scan_spans(INDICES(result), global const count_t *restrict counts, ulong count, ulong span,
                  global const ulong *sums, ulong compacts) {
    local ulong scratch[GROUP_SIZE], staged[TILE + TILE / LANES];
    ulong earlier_spans = 0, base;
    for (uint group = get_local_id(0); group < get_group_id(0); group += GROUP_SIZE)
        earlier_spans += sums[group];
    group_exclusive_sum(earlier_spans, &base, scratch);

    for (ulong tile = 0; tile < span; tile += TILE) {
        ulong first = get_group_id(0) * span + tile + get_local_id(0) * ITEMS, sum = 0, tile_sum;
        count_t own[ITEMS];
#pragma unroll
        for (uint i = 0; i < ITEMS; i++) {
            own[i] = first + i < count ? counts[first + i] : 0;
            sum += own[i];
        }
        ulong before = group_exclusive_sum(sum, &tile_sum, scratch), start = first - get_local_id(0) * ITEMS;
#pragma unroll
        for (uint i = 0; i < ITEMS; i++) {
            if (!compacts || own[i] != 0)
                staged[spread(compacts ? before : get_local_id(0) * ITEMS + i)] =
                    compacts ? first + i : base + before;
            before += own[i];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        uint length = compacts ? tile_sum : start <= count ? lesser(TILE, count + 1 - start) : 0;
        for (uint k = get_local_id(0); k < length; k += GROUP_SIZE)
            index_set(AS_INDICES(result), (compacts ? base : start) + k, staged[spread(k)]);
        base += tile_sum;
    }
}
