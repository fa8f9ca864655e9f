// Counts the sorted elements below each of the keys 0, 1, 2, ..., or up to and including it. A work-group has
// a tile of the keys, and is told which elements fall among them. It makes a histogram of those and scans it,
// unless they are so many that a search for each key is quicker.
// Bound by the host: ITEMS.
#include "opencl/banks.clh"

#define TILE (GROUP_SIZE * ITEMS)
#define ELEMENTS_PER_SEARCH 16

INLINE void store_rank(Indices result, Indices rows, ulong key, ulong rank) {
    index_set(result, key, rows.data ? index_at(rows, rank) : rank);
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
    for (uint k = item; k < TILE; k += GROUP_SIZE)
        counts[spread(k)] = 0;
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
    for (uint k = item; searches && k < length; k += GROUP_SIZE)
        store_rank(result, rows, base + k,
                   lower_bound(sorted, begin, end, base + k + finds_lines) - finds_lines);
#pragma unroll
    for (uint i = 0; i < ITEMS; i++) {
        uint k = i * GROUP_SIZE + item;
        if (!searches && k < length)
            store_rank(result, rows, base + k, begin + counts[spread(k)] - finds_lines);
    }
}
