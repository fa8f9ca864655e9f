// One pass of the radix sort; each group has one span of the keys. A tile is put in order in local memory
// first, so that keys with one digit leave as one run of consecutive writes.
// Bound by the host: key_t, first_t, second_t, ITEMS, RADIX, and WORDS, the uints in the widest of the types.

#define TILE (GROUP_SIZE * ITEMS)
#define WARPS (GROUP_SIZE / LANES)
#define STAGE_WORDS (TILE * WORDS > WARPS * RADIX ? TILE * WORDS : WARPS * RADIX)

INLINE uint digit_of(key_t key, ulong shift, ulong digits) {
    return (uint)(key >> (uint)shift) & ((uint)digits - 1);
}

KERNEL count_digits(global uint *counts, global const key_t *restrict keys, ulong count, ulong span,
                    ulong shift, ulong digits) {
    local uint histogram[RADIX];
    uint item = get_local_id(0);
    if (item < RADIX)
        histogram[item] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    ulong begin = get_group_id(0) * span, end = lesser(begin + span, count);
    for (ulong first = begin + item; first < end; first += TILE) {
        key_t own[ITEMS];
#pragma unroll
        for (uint i = 0; i < ITEMS; i++)
            own[i] = first + i * GROUP_SIZE < end ? keys[first + i * GROUP_SIZE] : 0;
#pragma unroll
        for (uint i = 0; i < ITEMS; i++)
            if (first + i * GROUP_SIZE < end)
                atomic_inc(&histogram[digit_of(own[i], shift, digits)]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < digits)
        counts[item * get_num_groups(0) + get_group_id(0)] = histogram[item];
}

// How many earlier keys of these lanes have this digit. Lanes find their peers by setting their bit in the
// digit's word; the first peer then clears it and adds them all to the count.
INLINE uint rank_among_lanes(uint digit, bool exists, local uint *peers_of, local ushort *seen) {
    uint bit = 1u << get_local_id(0) % LANES;
    if (exists)
        atomic_or(&peers_of[digit], bit);
    lanes_barrier();
    uint peers = peers_of[digit], before = seen[digit], earlier_peers = peers & (bit - 1);
    lanes_barrier();
    if (exists && !earlier_peers) {
        peers_of[digit] = 0;
        seen[digit] = before + popcount(peers);
    }
    lanes_barrier();
    return before + popcount(earlier_peers);
}

// Turns each warp's count of a digit into the slot of its first such key in the ordered tile. Returns the
// tile's count of this item's digit, and its first slot.
INLINE uint2 assign_slots(local ushort *seen, local ulong *scratch) {
    uint digit = get_local_id(0), count = 0;
    for (uint warp = 0; digit < RADIX && warp < WARPS; warp++)
        count += seen[warp * RADIX + digit];
    ulong total;
    uint start = (uint)group_exclusive_sum(count, &total, scratch), slot = start;
    for (uint warp = 0; digit < RADIX && warp < WARPS; warp++) {
        uint own = seen[warp * RADIX + digit];
        seen[warp * RADIX + digit] = slot;
        slot += own;
    }
    return (uint2)(count, start);
}

// Element i of an item, as the tile is read: each warp has a stretch of its own, so ranks follow input order.
INLINE uint read_order(uint i) {
    return get_local_id(0) / LANES * LANES * ITEMS + i * LANES + get_local_id(0) % LANES;
}

// Moves a tile of one array through the stage. The elements have `size` bytes, which is a constant.
INLINE void move_tile(global void *to, global const void *from, uint size, uint length, const uint *slots,
                      const uint *digits, local const ulong *shifts, local void *stage) {
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint i = 0; i < ITEMS; i++) {
        uint k = read_order(i);
        if (from && k < length && size == 8)
            ((local ulong *)stage)[slots[i]] = ((global const ulong *)from)[k];
        else if (from && k < length)
            ((local uint *)stage)[slots[i]] = size == 4   ? ((global const uint *)from)[k]
                                              : size == 2 ? ((global const ushort *)from)[k]
                                                          : ((global const uchar *)from)[k];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint i = 0; i < ITEMS; i++) {
        uint slot = i * GROUP_SIZE + get_local_id(0);
        if (!from || slot >= length)
            continue;
        ulong place = shifts[digits[i]] + slot;
        if (size == 8)
            ((global ulong *)to)[place] = ((local ulong *)stage)[slot];
        else if (size == 4)
            ((global uint *)to)[place] = ((local uint *)stage)[slot];
        else if (size == 2)
            ((global ushort *)to)[place] = (ushort)((local uint *)stage)[slot];
        else
            ((global uchar *)to)[place] = (uchar)((local uint *)stage)[slot];
    }
}

KERNEL distribute(global key_t *keys_out, global first_t *first_out, global second_t *second_out,
                  global const key_t *restrict keys, global const first_t *restrict first,
                  global const second_t *restrict second, INDICES(places), ulong count, ulong span,
                  ulong shift, ulong digits) {
    local ulong stage[STAGE_WORDS / 2]; // first the peers of each warp and digit, then the ordered tile
    local ushort seen[WARPS * RADIX];
    local ulong shifts[RADIX]; // from a slot to its place in the output
    local ulong scratch[GROUP_SIZE];
    local key_t *staged_keys = (local key_t *)stage;
    local uint *peers = (local uint *)stage;

    uint item = get_local_id(0), own_warp = item / LANES * RADIX;
    ulong begin = get_group_id(0) * span, end = lesser(begin + span, count);
    ulong next_place =
        item < digits ? index_at(AS_INDICES(places), item * get_num_groups(0) + get_group_id(0)) : 0;
    for (ulong tile = begin; tile < end; tile += TILE) {
        uint length = (uint)lesser(TILE, end - tile), slots[ITEMS], staged_digits[ITEMS];
        key_t own[ITEMS];
#pragma unroll
        for (uint i = 0; i < ITEMS; i++)
            own[i] = read_order(i) < length ? keys[tile + read_order(i)] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint k = item; k < WARPS * RADIX; k += GROUP_SIZE)
            peers[k] = seen[k] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        UNROLL_ON_GPU
        for (uint i = 0; i < ITEMS; i++)
            slots[i] = rank_among_lanes(digit_of(own[i], shift, digits), read_order(i) < length,
                                        peers + own_warp, seen + own_warp);
        barrier(CLK_LOCAL_MEM_FENCE);

        uint2 count_and_start = assign_slots(seen, scratch);
        if (item < RADIX)
            shifts[item] = next_place - count_and_start.y;
        next_place += count_and_start.x;
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (uint i = 0; i < ITEMS; i++) {
            slots[i] += seen[own_warp + digit_of(own[i], shift, digits)];
            if (read_order(i) < length)
                staged_keys[slots[i]] = own[i];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (uint i = 0; i < ITEMS; i++) {
            uint slot = i * GROUP_SIZE + item;
            key_t key = slot < length ? staged_keys[slot] : 0;
            staged_digits[i] = digit_of(key, shift, digits);
            if (slot < length)
                keys_out[shifts[staged_digits[i]] + slot] = key;
        }
        move_tile(first_out, first ? first + tile : 0, sizeof(first_t), length, slots, staged_digits, shifts,
                  stage);
        move_tile(second_out, second ? second + tile : 0, sizeof(second_t), length, slots, staged_digits,
                  shifts, stage);
    }
}
