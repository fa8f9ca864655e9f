// The first launch of push.c.
// Bound by the host: what mxv_recipe binds, BUCKETS_PER_ITEM, slot_t, and SLOT_BYTES, which is 0 under ANY.
#include "opencl/mailbox.clh"
#include "opencl/slots.clh"

#define BUCKETS (BUCKETS_PER_ITEM * GROUP_SIZE)

// Returns whether the mark is new. PTX lets an item look first, and a stale word only costs a needless
// atomic.
INLINE bool mark(global uint *marks, uint column) {
    uint bit = 1u << column % 32;
#if HAS_PTX
    if (((volatile global uint *)marks)[column / 32] & bit)
        return false;
#endif
    return !(atomic_or(&marks[column / 32], bit) & bit);
}

// Hubs often have neighbouring numbers. So the tiles of a window take short runs of its members in turn.
INLINE ulong member_of(uint tile, uint tiles, uint item) {
    const uint run = 8, window = 256;
    uint first = tile / window * window;
    return (ulong)first * GROUP_SIZE + (item / run * min(window, tiles - first) + tile - first) * run +
           item % run;
}

// Finds the last item whose row starts at or before the edge.
INLINE uint owner_of(local const ulong *starts, ulong edge) {
    uint item = 0;
    UNROLL_ON_GPU
    for (uint step = GROUP_SIZE / 2; step > 0; step /= 2)
        item += starts[item + step] <= edge ? step : 0;
    return item;
}

KERNEL push_edges(TALLY(reached), global uint *marks, global uint *bucket_counts, global void *slots,
                  global const offset_t *restrict offsets, global const column_t *restrict columns,
                  VALUES(a_t, a), PATTERN(u), VALUES(u_t, u), MASK(mask), ulong members, ulong sharers,
                  ulong width, ulong bucket_shift, ulong buckets_per_row, ulong excludes_frontier) {
    local ulong scratch[GROUP_SIZE], starts[GROUP_SIZE];
    local offset_t first_entries[GROUP_SIZE];
    local uint counts[BUCKETS], rows[GROUP_SIZE];
    Pattern u = AS_PATTERN(u);
    Mask mask = AS_MASK(mask);
    uint item = get_local_id(0), tile = (uint)get_group_id(0) / (uint)sharers,
         tiles = (uint)get_num_groups(0) / (uint)sharers, row_words = divide_up(width, 32), found = 0;

    ulong own = member_of(tile, tiles, item), length = 0, edges;
    if (own < members && pattern_holds(u, own)) {
        uint row = pattern_line(u, own);
        ulong inner = pattern_column(u, row, own);
        rows[item] = row;
        first_entries[item] = offsets[inner];
        length = offsets[inner + 1] - offsets[inner];
    }
    for (uint bucket = item; bucket < BUCKETS; bucket += GROUP_SIZE)
        counts[bucket] = 0;
    starts[item] = group_exclusive_sum(length, &edges, scratch);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (ulong edge = (get_group_id(0) - tile * sharers) * GROUP_SIZE + item; edge < edges;
         edge += sharers * GROUP_SIZE) {
        uint owner = owner_of(starts, edge), row = rows[owner];
        offset_t k = first_entries[owner] + (edge - starts[owner]);
        uint outer = columns[k], cell = row * (uint)width + outer;
        if (!mask_allows(mask, pattern_find(mask.pattern, row, outer)) ||
            (excludes_frontier && pattern_find_in(u, (Range){0, members}, outer) != NOWHERE))
            continue;
        ulong member = member_of(tile, tiles, owner);
        sum_t product = multiply(VALUE_AT(a, k), VALUE_AT(u, member), outer, pattern_column(u, row, member));
        if (SLOT_BYTES)
            add_to_slot((global slot_t *)slots + cell, product);
        if (!mark(marks + row * row_words, outer))
            continue;
        if (!SLOT_BYTES && slots)
            ((global sum_t *)slots)[cell] = product;
        atomic_inc(&counts[row * buckets_per_row + ((ulong)outer >> bucket_shift)]);
        found++;
    }

    tally_add_items(reached, AS_LETTER(reached), found, scratch);
    for (uint bucket = item; bucket < BUCKETS; bucket += GROUP_SIZE)
        if (counts[bucket])
            atomic_add(&bucket_counts[bucket], counts[bucket]);
}
