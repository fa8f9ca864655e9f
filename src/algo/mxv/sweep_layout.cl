// These kernels cut a matrix into slots and blocks, and give its entries the keys by which sweep_layout.c
// sorts them. Bound by the host: offset_t, value_t, WINDOW_BITS.
#include "algo/mxv/sweep.h"

#define ROUND_RUNS (ROUND / RUN_LENGTH)

INLINE Indices narrow(global const uint *list) {
    return (Indices){(global void *)list, false};
}

// Lists the rows that have more than `short_row` slots, in any order.
KERNEL count_slots(global uint *counts, global uint *long_rows, global LayoutTotals *totals,
                   global const offset_t *restrict offsets, ulong slot_entries, ulong least_slots,
                   ulong short_row, ulong row_count) {
    FOR_EACH_ITEM (row, row_count) {
        counts[row] = greater(divide_up(offsets[row + 1] - offsets[row], slot_entries), least_slots);
        if (counts[row] > short_row)
            long_rows[atomic_inc(&totals->long_rows)] = row;
    }
}

// Estimates the entries before each grain of slots.
KERNEL weigh_grains(global ulong *entries_before, global const uint *restrict first_slots,
                    global const offset_t *restrict offsets, ulong row_count, ulong grain_bits, ulong count) {
    FOR_EACH_ITEM (grain, count) {
        ulong slot = grain << grain_bits, row = segment_of(narrow(first_slots), row_count, slot);
        entries_before[grain] = offsets[row] + (slot - first_slots[row]) * (offsets[row + 1] - offsets[row]) /
                                                   (first_slots[row + 1] - first_slots[row]);
    }
}

// A row deals its entries to its slots in rotation, which keeps those of one slot far apart in the sweep.
KERNEL key_entries(global uint *keys, global uint *words, global const uint *restrict rows,
                   global const offset_t *restrict offsets, global const uint *restrict columns,
                   global const uint *restrict first_slots, global const uint *restrict block_of_grain,
                   global const BlockStart *restrict blocks, ulong grain_bits, ulong windows,
                   ulong unsorted_bits, ulong count) {
    FOR_EACH_ITEM (k, count) {
        uint row = rows ? rows[k] : 0, slot = first_slots[row];
        slot += (uint)(k - offsets[row]) % (first_slots[row + 1] - slot);
        uint block = block_of_grain[slot >> grain_bits];
        keys[k] = ((block * windows << WINDOW_BITS) + columns[k]) >> unsorted_bits;
        words[k] = word_of(slot - blocks[block].first_slot, columns[k] % (1u << WINDOW_BITS));
    }
}

// Finds where each cell starts among the sorted entries.
KERNEL find_cells(global uint *starts, global const uint *restrict keys, ulong entries, ulong unsorted_bits,
                  ulong count) {
    FOR_EACH_ITEM (cell, count)
        starts[cell] = lower_bound(narrow(keys), 0, entries, cell << (WINDOW_BITS - unsorted_bits));
}

typedef struct {
    uint begin, length, window;
} RunSource;

// A block may be swept on several fronts at once, each of which has an equal part of its runs.
INLINE void locate_run(local RunSource *source, uint run_in_round, global const BlockStart *blocks,
                       uint block_count, global const uint *first_runs, global const uint *starts,
                       uint windows, uint fronts) {
    uint round = get_group_id(0), block = 0;
    for (uint step = 1u << (31 - clz(block_count)); step > 0; step /= 2)
        if (block + step < block_count && blocks[block + step].first_round <= round)
            block += step;
    uint per_front = ROUND_RUNS / fronts;
    uint rounds = blocks[block + 1].first_round - blocks[block].first_round;
    first_runs += block * windows;
    starts += block * windows;
    uint run = first_runs[0] +
               (run_in_round / per_front * rounds + round - blocks[block].first_round) * per_front +
               run_in_round % per_front;
    bool is_used = run < first_runs[windows];
    uint window = is_used ? segment_of(narrow(first_runs), windows, run) : 0;
    uint begin = starts[window] + (run - first_runs[window]) * RUN_LENGTH;
    source->window = window;
    source->begin = begin;
    source->length = is_used ? lesser(starts[window + 1] - begin, RUN_LENGTH) : 0;
}

enum { END_OF_CHAIN = HALF_LIMIT - 1 };

// The entries of a round are chained in a table that is hashed by slot. A link has the position of the next
// entry, and the slot of its own.
typedef struct {
    uint heads[ROUND], links[ROUND];
} Chains;

// Peers are the entries of a round that have one slot. The first of them leads, and the others spill.
typedef struct {
    uint leader, earlier, count;
} Peers;

INLINE void find_peers(Peers *peers, local const Chains *chains, uint position, uint slot) {
    for (uint other = chains->heads[slot % ROUND]; other != END_OF_CHAIN;
         other = low_half(chains->links[other]))
        if (high_half(chains->links[other]) == slot) {
            peers->leader = min(peers->leader, other);
            peers->earlier += other < position;
            peers->count++;
        }
}

// This is an item's part of a round. An entry's position among its peers is i * GROUP_SIZE + item.
typedef struct {
    uint words[ROUND_ITEMS]; // with a slot or NO_TARGET at first
    Peers peers[ROUND_ITEMS];
} Entries;

INLINE void move_entries(Entries *own, global value_t *round_values, local const RunSource *sources,
                         global const uint *sorted_words, global const value_t *sorted_values) {
    uint item = get_local_id(0), lane = item % RUN_LENGTH;
    value_t values[ROUND_ITEMS];
    FOR_OWN(i) {
        local const RunSource *source = &sources[item / RUN_LENGTH * ROUND_ITEMS + i];
        uint k = lane < source->length ? source->begin + lane : 0;
        own->words[i] = lane < source->length ? sorted_words[k] : NO_TARGET;
        values[i] = sorted_values ? sorted_values[k] : 0;
    }
    FOR_OWN(i)
    if (sorted_values)
        round_values[position_in_round(item, i, sizeof(value_t), GROUP_SIZE)] = values[i];
}

INLINE void group_by_slot(Entries *own, local Chains *chains) {
    FOR_OWN(i) {
        uint position = i * GROUP_SIZE + get_local_id(0), slot = low_half(own->words[i]);
        if (slot != NO_TARGET)
            chains->links[position] = word_of(atomic_xchg(&chains->heads[slot % ROUND], position), slot);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_OWN(i) {
        own->peers[i].leader = i * GROUP_SIZE + get_local_id(0);
        own->peers[i].earlier = own->peers[i].count = 0;
        if (low_half(own->words[i]) != NO_TARGET)
            find_peers(&own->peers[i], chains, own->peers[i].leader, low_half(own->words[i]));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

// Each leader of several peers claims a merge and its spills, and posts the claim under its position. One
// counter has both numbers, so that they rise together. The order of the claims changes no sum.
INLINE void claim_merges(const Entries *own, local uint *claims, local uint *claimed) {
    FOR_OWN(i)
    if (own->peers[i].count > 1 && own->peers[i].earlier == 0)
        claims[own->peers[i].leader] = atomic_add(claimed, word_of(1, own->peers[i].count - 1));
    barrier(CLK_LOCAL_MEM_FENCE);
}

// Takes room in the array for the round's merges, and for a last word that ends their spills.
INLINE void reserve_merges(local uint *first, global uint *merges, global LayoutTotals *totals, uint count,
                           uint spills) {
    if (get_local_id(0) == 0) {
        *first = atomic_add(&totals->merge_words, count + 1);
        atomic_max(&totals->most_spills, spills);
        merges[*first + count] = word_of(NO_TARGET, spills);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE void write_words(global uint *words, global uint *merges, const Entries *own,
                        local const uint *claims) {
    uint targeted[ROUND_ITEMS];
    FOR_OWN(i) {
        const Peers *peers = &own->peers[i];
        uint slot = low_half(own->words[i]), claim = peers->count > 1 ? claims[peers->leader] : 0;
        uint target = slot == NO_TARGET    ? NO_TARGET
                      : peers->earlier > 0 ? ROUND - high_half(claim) - peers->earlier
                                           : ROUND + slot;
        targeted[i] = word_of(target, high_half(own->words[i]));
        if (peers->count > 1 && peers->earlier == 0)
            merges[low_half(claim)] = word_of(target, high_half(claim));
    }
    ((global uint4 *)words)[get_local_id(0)] = vload4(0, targeted);
}

// A group writes one round.
KERNEL write_rounds(global uint *words, global value_t *values, global uint *merges,
                    global LayoutTotals *totals, global const uint *restrict sorted_words,
                    global const value_t *restrict sorted_values, global const BlockStart *restrict blocks,
                    global const uint *restrict first_runs, global const uint *restrict starts,
                    ulong block_count, ulong windows, ulong fronts) {
    local Chains chains;
    local RunSource sources[ROUND_RUNS];
    local uint claimed, first_merge;
    uint item = get_local_id(0), first = get_group_id(0) * ROUND;
    if (item < ROUND_RUNS)
        locate_run(&sources[item], item, blocks, block_count, first_runs, starts, windows, fronts);
    for (uint k = item; k < ROUND; k += GROUP_SIZE)
        chains.heads[k] = END_OF_CHAIN;
    if (item == 0)
        claimed = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    Entries own;
    move_entries(&own, sorted_values ? values + first : 0, sources, sorted_words, sorted_values);
    group_by_slot(&own, &chains);
    claim_merges(&own, chains.heads, &claimed);
    uint merge_count = low_half(claimed);
    reserve_merges(&first_merge, merges, totals, merge_count, high_half(claimed));

    write_words(words + first, merges + first_merge, &own, chains.heads);
    local const RunSource *runs = &sources[item / RUN_LENGTH * ROUND_ITEMS];
    global uint4 *labels = (global uint4 *)(words + get_num_groups(0) * ROUND);
    if (item % RUN_LENGTH == 0)
        labels[get_global_id(0) / RUN_LENGTH] =
            (uint4)(word_of(runs[0].window, runs[1].window), word_of(runs[2].window, runs[3].window),
                    first_merge, merge_count);
}
