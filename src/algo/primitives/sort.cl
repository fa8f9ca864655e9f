// One pass of the radix sort in sort.c. Each work-group has one tile of the keys, which it first orders in
// local memory, so that keys with the same digit leave as one run of consecutive writes. Neighbouring groups
// run at the same time, and so their runs join in the cache.
// Bound by the host: key_t, first_t, second_t, word_t (the widest of them), position_t, ITEMS, DIGIT_BITS.
// Keys that have dropped digits may be shorter than key_t, so their size is an argument.
#include "opencl/words.clh"

#define RADIX (1u << DIGIT_BITS)
#define TILE (GROUP_SIZE * ITEMS)
#define WARPS (GROUP_SIZE / LANES)
// An item writes this many elements at a time. More would take the registers that a second group needs.
#define BATCH (ITEMS % 4 == 0 ? 4 : 1)

INLINE uint digit_of(key_t key, uint shift, uint bits) {
    return (uint)(key >> shift) & ((1u << bits) - 1);
}

// This is a tile, or its first part.
typedef struct {
    ulong start;
    uint length;
} Tile;

INLINE Tile own_tile(ulong count) {
    ulong start = get_group_id(0) * (ulong)TILE;
    return (Tile){start, (uint)lesser(TILE, count - start)};
}

// ---- Reading

// Each warp reads a stretch of its own, so ranks follow the input's order. This is the item's i-th element.
INLINE uint own_element(uint i) {
    return (uint)get_local_id(0) / LANES * LANES * ITEMS + (uint)get_local_id(0) % LANES + i * LANES;
}

// The size must be known at compile time. What lies past the end stays as it is in `own`.
INLINE void read_tile(word_t *own, global const void *array, uint size, Tile tile) {
    global const uchar *from =
        (global const uchar *)array + (array ? (tile.start + own_element(0)) * size : 0);
    int left = array ? (int)tile.length - (int)own_element(0) : 0;
#pragma unroll
    for (uint i = 0; i < ITEMS; i++)
        if ((int)(i * LANES) < left)
            own[i] = load_word(size, from, i * LANES);
}

// A key that lies past the end is all ones, and so stays last.
INLINE void read_keys(word_t *own, global const void *keys, uint size, Tile tile) {
#pragma unroll
    for (uint i = 0; i < ITEMS; i++)
        own[i] = ~(word_t)0;
    if (size == sizeof(uchar))
        read_tile(own, keys, sizeof(uchar), tile);
    else if (size == sizeof(ushort))
        read_tile(own, keys, sizeof(ushort), tile);
    else
        read_tile(own, keys, sizeof(key_t), tile);
}

// ---- Counting

// Returns how many of the keys have this item's number as their digit.
INLINE uint count_own_digit(local uint *histogram, global const void *keys, uint key_size, Tile tile,
                            uint shift, uint bits) {
    word_t own[ITEMS];
    bool has_keys = own_element(0) < tile.length;
    if (has_keys)
        read_keys(own, keys, key_size, tile);
    if (get_local_id(0) < RADIX)
        histogram[get_local_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (has_keys) {
#pragma unroll
        for (uint i = 0; i < ITEMS; i++)
            if (own_element(i) < tile.length)
                atomic_inc(&histogram[digit_of(own[i], shift, bits)]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return histogram[get_local_id(0) % RADIX];
}

KERNEL count_digits(global uint *counts, global const void *restrict keys, ulong key_size, ulong count,
                    ulong shift, ulong bits) {
    local uint histogram[RADIX];
    uint digit = get_local_id(0),
         own = count_own_digit(histogram, keys, key_size, own_tile(count), shift, bits);
    if (digit >> bits == 0)
        counts[digit * get_num_groups(0) + get_group_id(0)] = own;
}

// A group splits one segment into a part for each digit. The part starts where the pass moves the first
// element with that digit from the segment's start on.
KERNEL split_segments(global position_t *part_starts, global const position_t *restrict starts,
                      global const void *restrict keys, ulong key_size,
                      global const position_t *restrict positions, ulong count, ulong bits, ulong parts) {
    local uint histogram[RADIX];
    uint digit = get_local_id(0);
    ulong start = starts ? starts[get_group_id(0)] : 0, part = digit * get_num_groups(0) + get_group_id(0);
    position_t position = part < parts ? positions[digit * divide_up(count, TILE) + start / TILE] : 0;
    Tile before = {start / TILE * TILE, start % TILE};
    position += count_own_digit(histogram, keys, key_size, before, 0, bits);
    if (part < parts)
        part_starts[part] = position;
    if (part == 0)
        part_starts[parts] = count;
}

// ---- Distributing

// Returns how many earlier keys of this warp have this digit. Lanes with the same digit are *peers*. Where
// lanes cannot vote, they find their peers by setting their bit in the digit's word. The last peer adds them
// all to the count.
INLINE uint rank_among_lanes(uint digit, local uint *peers_of, local ushort *seen) {
    uint bit = 1u << get_local_id(0) % LANES;
    if (!lanes_can_vote())
        atomic_or(&peers_of[digit], bit);
    lanes_barrier();
    uint peers = lanes_can_vote() ? native_peers(digit, DIGIT_BITS) : peers_of[digit];
    uint rank = seen[digit] + popcount(peers & (bit - 1));
    bool is_last = peers >> get_local_id(0) % LANES == 1;
    lanes_barrier();
    if (is_last)
        seen[digit] = rank + 1;
    if (!lanes_can_vote() && is_last)
        peers_of[digit] = 0;
    if (!lanes_can_vote())
        lanes_barrier();
    return rank;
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

// This tells where the staged elements go.
typedef struct {
    local uchar *digits;            // of each slot's key
    local const position_t *shifts; // for each digit, the distance from a slot to its position in the output
    uint length;
} Routes;

// This is where a key has the pass's digit, and how many of its low bits the pass drops.
typedef struct {
    uint shift, bits, dropped;
} Digit;

// Notes the digits of the staged keys in the routes, and writes the keys unless their size is 0.
INLINE void write_keys(global void *keys, uint size, local const word_t *stage, Routes routes, Digit digit) {
#pragma unroll 1
    for (uint first = get_local_id(0); first < routes.length; first += BATCH * GROUP_SIZE) {
        key_t own[BATCH];
        position_t positions[BATCH];
#pragma unroll
        for (uint i = 0; i < BATCH; i++) {
            uint slot = first + i * GROUP_SIZE;
            own[i] = stage[slot];
            positions[i] = routes.shifts[digit_of(own[i], digit.shift, digit.bits)] + slot;
        }
#pragma unroll
        for (uint i = 0; i < BATCH; i++) {
            uint slot = first + i * GROUP_SIZE;
            routes.digits[slot] = digit_of(own[i], digit.shift, digit.bits);
            if (size > 0 && slot < routes.length)
                store_word(size, keys, positions[i], own[i] >> digit.dropped);
        }
    }
}

INLINE void stage_tile(local word_t *stage, const word_t *own, const uint *slots) {
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint i = 0; i < ITEMS; i++)
        stage[slots[i]] = own[i];
}

INLINE void write_tile(global void *array, uint size, local const word_t *stage, Routes routes) {
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 1
    for (uint first = get_local_id(0); array && first < routes.length; first += BATCH * GROUP_SIZE) {
        word_t own[BATCH];
        position_t positions[BATCH];
#pragma unroll
        for (uint i = 0; i < BATCH; i++) {
            uint slot = first + i * GROUP_SIZE;
            own[i] = stage[slot];
            positions[i] = routes.shifts[routes.digits[slot]] + slot;
        }
#pragma unroll
        for (uint i = 0; i < BATCH; i++)
            if (first + i * GROUP_SIZE < routes.length)
                store_word(size, array, positions[i], own[i]);
    }
}

// Gives each of the item's keys its digit above its rank in the warp. One word for both saves registers.
INLINE void rank_keys(uint *ranks, const word_t *own, Digit digit, local uint *peers_of, local ushort *seen) {
#pragma unroll
    for (uint k = 0; k < RADIX; k += LANES) {
        seen[k + get_local_id(0) % LANES] = 0;
        if (!lanes_can_vote())
            peers_of[k + get_local_id(0) % LANES] = 0;
    }
    lanes_barrier();
    UNROLL_ON_GPU
    for (uint i = 0; i < ITEMS; i++) {
        uint own_digit = digit_of(own[i], digit.shift, digit.bits);
        ranks[i] = computed_here(own_digit << 16 | rank_among_lanes(own_digit, peers_of, seen));
    }
}

KERNEL_ON_LANES distribute(global void *keys_out, global first_t *first_out, global second_t *second_out,
                           global const void *restrict keys, global const first_t *restrict first,
                           global const second_t *restrict second,
                           global const position_t *restrict positions, ulong key_size, ulong key_out_size,
                           ulong count, ulong shift, ulong bits, ulong dropped) {
    local union {
        uint peers[WARPS * RADIX];
        ulong scratch[GROUP_SIZE];
        word_t stage[TILE];
    } scratchpad;
    local union {
        ushort seen[WARPS * RADIX];
        uchar digits[TILE];
    } notes;
    local position_t shifts[RADIX];
    const Tile tile = own_tile(count);
    const Digit digit = {(uint)shift, (uint)bits, (uint)dropped};
    const Routes routes = {notes.digits, shifts, tile.length};
    uint item = get_local_id(0), own_warp = item / LANES * RADIX, slots[ITEMS];
    word_t own[ITEMS];
    read_keys(own, keys, key_size, tile);
    position_t position = item >> bits == 0 ? positions[item * get_num_groups(0) + get_group_id(0)] : 0;
    rank_keys(slots, own, digit, scratchpad.peers + own_warp, notes.seen + own_warp);
    // What is fetched any earlier leaves the cache again before it is read.
    group_prefetch(first + tile.start, first ? tile.length * sizeof(first_t) : 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    position -= assign_slots(notes.seen, scratchpad.scratch);
    if (item < RADIX)
        shifts[item] = position;
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint i = 0; i < ITEMS; i++) {
        slots[i] = (slots[i] & 0xffff) + notes.seen[own_warp + (slots[i] >> 16)];
        scratchpad.stage[slots[i]] = own[i];
    }

    // Each array is on its way in while the one before goes out.
    read_tile(own, first, sizeof(first_t), tile);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (key_out_size == 0)
        write_keys(keys_out, 0, scratchpad.stage, routes, digit);
    else if (key_out_size == sizeof(uchar))
        write_keys(keys_out, sizeof(uchar), scratchpad.stage, routes, digit);
    else if (key_out_size == sizeof(ushort))
        write_keys(keys_out, sizeof(ushort), scratchpad.stage, routes, digit);
    else
        write_keys(keys_out, sizeof(key_t), scratchpad.stage, routes, digit);
    stage_tile(scratchpad.stage, own, slots);
    read_tile(own, second, sizeof(second_t), tile);
    write_tile(first_out, sizeof(first_t), scratchpad.stage, routes);
    stage_tile(scratchpad.stage, own, slots);
    write_tile(second_out, sizeof(second_t), scratchpad.stage, routes);
}
