// One pass of the radix sort in sort.c. Each work-group has one tile of the keys, which it first orders in
// local memory, so that keys with the same digit leave as one run of consecutive writes. Neighbouring groups
// run at the same time, and so their runs join in the cache.
// Bound by the host: key_t, first_t, second_t, word_t (the widest of them), position_t, ITEMS, DIGIT_BITS.
#define RADIX (1u << DIGIT_BITS)
#define TILE (GROUP_SIZE * ITEMS)
#define WARPS (GROUP_SIZE / LANES)

INLINE uint digit_of(key_t key, uint shift, uint digits) {
    return (uint)(key >> shift) & (digits - 1);
}

INLINE uint tile_length(ulong count) {
    return (uint)lesser(TILE, count - get_group_id(0) * (ulong)TILE);
}

KERNEL count_digits(global uint *counts, global const key_t *restrict keys, ulong count, ulong shift,
                    ulong digits) {
    local uint histogram[RADIX];
    uint item = get_local_id(0), length = tile_length(count);
    keys += get_group_id(0) * (ulong)TILE;
    key_t own[ITEMS];
#pragma unroll
    for (uint i = 0; i < ITEMS; i++)
        own[i] = keys[min(i * GROUP_SIZE + item, length - 1)];
    if (item < RADIX)
        histogram[item] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint i = 0; i < ITEMS; i++)
        if (i * GROUP_SIZE + item < length)
            atomic_inc(&histogram[digit_of(own[i], shift, digits)]);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < digits)
        counts[item * get_num_groups(0) + get_group_id(0)] = histogram[item];
}

// Returns how many earlier keys of this warp have this digit. Lanes with the same digit are *peers*. Where
// lanes cannot vote, they find their peers by setting their bit in the digit's word. The first peer adds them
// all to the count.
INLINE uint rank_among_lanes(uint digit, local uint *peers_of, local ushort *seen) {
    uint bit = 1u << get_local_id(0) % LANES;
    if (!lanes_can_vote())
        atomic_or(&peers_of[digit], bit);
    lanes_barrier();
    uint peers = lanes_can_vote() ? native_peers(digit, DIGIT_BITS) : peers_of[digit];
    uint before = seen[digit], earlier_peers = peers & (bit - 1);
    lanes_barrier();
    if (!earlier_peers)
        seen[digit] = before + popcount(peers);
    if (!lanes_can_vote() && !earlier_peers)
        peers_of[digit] = 0;
    if (!lanes_can_vote())
        lanes_barrier();
    return before + popcount(earlier_peers);
}

// Replaces each warp's count of a digit by the slot of its first such key in the ordered tile. Returns the
// first slot of this item's digit.
INLINE uint assign_slots(local ushort *seen, local ulong *scratch) {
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
    return start;
}

// One of the arrays that the pass moves. Its elements have `size` bytes, which is known at compile time.
typedef struct {
    global const void *from;
    global void *to;
    uint size;
} Array;

// Each warp reads a segment of its own, so ranks follow the input's order. What lies past the end is all
// ones, and so stays last.
INLINE void read_tile(word_t *own, Array array, uint length) {
    uint first = get_local_id(0) / LANES * LANES * ITEMS + get_local_id(0) % LANES;
    global const uchar *from = (global const uchar *)array.from;
    from += array.from ? (get_group_id(0) * (ulong)TILE + first) * array.size : 0;
    length = array.from ? length : 0;
#pragma unroll
    for (uint i = 0; i < ITEMS; i++)
        own[i] = first + i * LANES >= length ? ~(word_t)0
                 : array.size == 8           ? ((global const ulong *)from)[i * LANES]
                 : array.size == 4           ? ((global const uint *)from)[i * LANES]
                 : array.size == 2           ? ((global const ushort *)from)[i * LANES]
                                             : from[i * LANES];
}

INLINE void write_element(Array array, position_t position, word_t word) {
    if (array.size == 8)
        ((global ulong *)array.to)[position] = word;
    else if (array.size == 4)
        ((global uint *)array.to)[position] = (uint)word;
    else if (array.size == 2)
        ((global ushort *)array.to)[position] = (ushort)word;
    else
        ((global uchar *)array.to)[position] = (uchar)word;
}

// To save registers, the low half of a route is the slot of an element that the item has read, and the high
// half the digit of one that it writes.
INLINE void stage_tile(local word_t *stage, const word_t *own, const uint *routes) {
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint i = 0; i < ITEMS; i++)
        stage[routes[i] & 0xffff] = own[i];
}

INLINE void write_tile(Array array, local const word_t *stage, const uint *routes,
                       local const position_t *shifts, uint length) {
    barrier(CLK_LOCAL_MEM_FENCE);
    length = array.from ? length : 0;
#pragma unroll
    for (uint i = 0; i < ITEMS; i++) {
        uint slot = i * GROUP_SIZE + get_local_id(0);
        if (slot < length)
            write_element(array, shifts[routes[i] >> 16] + slot, stage[slot]);
    }
}

// Ranking the keys leaves the memory idle, so the other arrays are fetched to the cache meanwhile.
INLINE void prefetch_tile(Array array, uint length) {
    if (array.from)
        group_prefetch((global const uchar *)array.from + get_group_id(0) * (ulong)TILE * array.size,
                       length * array.size);
}

KERNEL_ON_LANES distribute(global key_t *keys_out, global first_t *first_out, global second_t *second_out,
                           global const key_t *restrict keys_in, global const first_t *restrict first_in,
                           global const second_t *restrict second_in,
                           global const position_t *restrict positions, ulong count, ulong shift,
                           ulong digits) {
    local union {
        uint peers[WARPS * RADIX];
        ulong scratch[GROUP_SIZE];
        word_t stage[TILE];
    } scratchpad;
    local ushort seen[WARPS * RADIX];
    local position_t shifts[RADIX]; // for each digit, the distance from a slot to its position in the output
    Array keys = {keys_in, keys_out, sizeof(key_t)}, first = {first_in, first_out, sizeof(first_t)},
          second = {second_in, second_out, sizeof(second_t)};
    uint item = get_local_id(0), own_warp = item / LANES * RADIX, length = tile_length(count), routes[ITEMS];
    word_t own[ITEMS];
    read_tile(own, keys, length);
    prefetch_tile(first, length);
    prefetch_tile(second, length);
    position_t position = item < digits ? positions[item * get_num_groups(0) + get_group_id(0)] : 0;
    for (uint k = item % LANES; k < RADIX; k += LANES) {
        seen[own_warp + k] = 0;
        if (!lanes_can_vote())
            scratchpad.peers[own_warp + k] = 0;
    }
    lanes_barrier();
    UNROLL_ON_GPU
    for (uint i = 0; i < ITEMS; i++)
        routes[i] =
            rank_among_lanes(digit_of(own[i], shift, digits), scratchpad.peers + own_warp, seen + own_warp);
    barrier(CLK_LOCAL_MEM_FENCE);
    position -= assign_slots(seen, scratchpad.scratch);
    if (item < RADIX)
        shifts[item] = position;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint i = 0; i < ITEMS; i++) {
        routes[i] += seen[own_warp + digit_of(own[i], shift, digits)];
        scratchpad.stage[routes[i]] = own[i];
    }

    // Each array is on its way in while the one before goes out.
    read_tile(own, first, length);
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint i = 0; i < ITEMS; i++) {
        uint slot = i * GROUP_SIZE + item, digit = digit_of(scratchpad.stage[slot], shift, digits);
        routes[i] |= digit << 16;
        if (slot < length)
            write_element(keys, shifts[digit] + slot, scratchpad.stage[slot]);
    }
    stage_tile(scratchpad.stage, own, routes);
    read_tile(own, second, length);
    write_tile(first, scratchpad.stage, routes, shifts, length);
    stage_tile(scratchpad.stage, own, routes);
    write_tile(second, scratchpad.stage, routes, shifts, length);
}
