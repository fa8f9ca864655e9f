// Counts the sorted elements below each of the keys 0, 1, 2, ..., or up to and including it. A work-group has
// a tile of the keys, and is told which elements fall among them. It makes a histogram of those and scans it,
// unless they are so many that a search for each key is quicker.
// Bound by the host: ITEMS.
#include "opencl/banks.clh"

#define TILE (GROUP_SIZE * ITEMS)
#define ELEMENTS_PER_SEARCH 16

// This is the usual case, which 32-bit arithmetic makes as fast as the memory.
INLINE void store_narrow_ranks(global uint *ranks, local const uint *counts, uint first_rank, uint length) {
    uint item = get_local_id(0);
#pragma unroll
    for (uint k = 0; k < TILE; k += GROUP_SIZE) {
        uint rank = first_rank + counts[spread(item) + spread(k)];
        if (item + k < length)
            (ranks + item)[k] = rank;
    }
}

// With `finds_lines` the elements are offsets, and the result is the row that has the key as a position.
KERNEL rank_tiles(INDICES(result), INDICES(sorted), INDICES(bounds), INDICES(rows), ulong finds_lines,
                  ulong count) {
    local uint counts[TILE + TILE / LANES];
    local ulong scratch[GROUP_SIZE];
    Indices sorted = AS_INDICES(sorted), result = AS_INDICES(result), rows = AS_INDICES(rows);
    uint item = get_local_id(0);
    ulong base = get_group_id(0) * (ulong)TILE, begin = index_at(AS_INDICES(bounds), get_group_id(0)),
          end = index_at(AS_INDICES(bounds), get_group_id(0) + 1);
    bool searches = end - begin > ELEMENTS_PER_SEARCH * TILE;
#pragma unroll
    for (uint k = 0; k < TILE; k += GROUP_SIZE)
        counts[spread(item) + spread(k)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (ulong k = begin + item; !searches && k < end; k += GROUP_SIZE)
        atomic_inc(&counts[spread(index_at(sorted, k) - base)]);
    barrier(CLK_LOCAL_MEM_FENCE);

    uint own[ITEMS], sum = 0;
#pragma unroll
    for (uint i = 0; i < ITEMS; i++)
        sum += own[i] = counts[spread(item * ITEMS + i)];
    ulong total;
    uint before = (uint)group_exclusive_sum(sum, &total, scratch);
#pragma unroll
    for (uint i = 0; i < ITEMS; i++) {
        counts[spread(item * ITEMS + i)] = before + (finds_lines ? own[i] : 0);
        before += own[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    uint length = lesser(TILE, count - base);
    if (!searches && !result.wide && !rows.data) {
        store_narrow_ranks((global uint *)result.data + base, counts, (uint)(begin - finds_lines), length);
        return;
    }
    for (uint k = item; k < length; k += GROUP_SIZE) {
        ulong rank =
            searches ? lower_bound(sorted, begin, end, base + k + finds_lines) : begin + counts[spread(k)];
        rank -= finds_lines;
        index_set(result, base + k, rows.data ? index_at(rows, rank) : rank);
    }
}
