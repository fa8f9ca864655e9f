// A group sweeps one block of the swept layout, and leaves the sums of its slots. While it adds the terms of
// one round, the values and the gathers of the next round are on their way, and so are the words of the one
// after that.
// Bound by the host: what mxv_recipe binds, TARGETS, WINDOW_BITS, A_IS_ISO, U_IS_ISO, U_IS_FULL, IS_LARGE.
#include "algo/mxv/sweep.h"

typedef struct {
    global const uint *words, *merges;
    global const uint4 *labels;
    global const a_t *a_values;
    global const u_t *u_values;
    global const uchar *u_present;
    a_t a_iso;
    u_t u_iso;
} Operands;

// An item's part of a round passes through these three stages.

typedef struct {
    uint words[ROUND_ITEMS];
    uint4 label;
} Indexed;

typedef struct {
    uint targets[ROUND_ITEMS], columns[ROUND_ITEMS], first_merge, merge_count, merge, next_merge;
    a_t a[ROUND_ITEMS];
    u_t u[ROUND_ITEMS];
    uchar exists[ROUND_ITEMS];
} Gathered;

typedef struct {
    uint targets[ROUND_ITEMS], first_merge, merge_count, merge, next_merge;
    sum_t terms[ROUND_ITEMS];
} Multiplied;

// ---- Reading

INLINE uint own_position(uint round, uint i, uint size) {
    return round * ROUND + position_in_round(get_local_id(0), i, size, GROUP_SIZE);
}

INLINE void read_indices(Indexed *own, const Operands *in, uint round) {
    global const uint *words = in->words + own_position(round, 0, sizeof(uint));
    if (!(IS_LARGE && native_load_once(own->words, words, sizeof own->words)))
        vstore4(*(global const uint4 *)words, 0, own->words);
    own->label = in->labels[(round * GROUP_SIZE + (uint)get_local_id(0)) / RUN_LENGTH];
}

INLINE void read_values(a_t *own, const Operands *in, uint round) {
    const uint adjacent = elements_per_load(sizeof(a_t));
    FOR_OWN(i) {
        global const a_t *from = in->a_values + (A_IS_ISO ? 0 : own_position(round, i, sizeof(a_t)));
        if (A_IS_ISO || !IS_LARGE || !HAS_LOAD_ONCE)
            own[i] = A_IS_ISO ? in->a_iso : *from;
        else if (i % adjacent == 0)
            native_load_once(own + i, from, adjacent * sizeof(a_t));
    }
}

INLINE void gather_factors(Gathered *own, const Indexed *indexed, const Operands *in, uint round) {
    FOR_OWN(i) {
        uint windows = i < 2 ? indexed->label.x : indexed->label.y;
        uint column =
            ((i % 2 ? high_half(windows) : low_half(windows)) << WINDOW_BITS) + high_half(indexed->words[i]);
        own->targets[i] = low_half(indexed->words[i]);
        own->columns[i] = column;
        own->exists[i] = U_IS_FULL ? 1 : in->u_present[column];
        own->u[i] = !U_IS_ISO && (READS_GAPS || own->exists[i]) ? in->u_values[column] : in->u_iso;
    }
    read_values(own->a, in, round);
    own->first_merge = indexed->label.z;
    own->merge_count = indexed->label.w;
    uint item = get_local_id(0);
    own->merge = item < own->merge_count ? in->merges[own->first_merge + item] : 0;
    own->next_merge = item < own->merge_count ? in->merges[own->first_merge + item + 1] : 0;
}

INLINE void multiply_factors(Multiplied *own, const Gathered *gathered) {
    FOR_OWN(i) {
        own->terms[i] = multiply(gathered->a[i], gathered->u[i], 0, gathered->columns[i]);
        own->targets[i] = gathered->exists[i] ? gathered->targets[i] : NO_TARGET;
    }
    own->first_merge = gathered->first_merge;
    own->merge_count = gathered->merge_count;
    own->merge = gathered->merge;
    own->next_merge = gathered->next_merge;
}

// ---- Summing

// The arrays begin at the first target that the layout uses. If u has gaps, a bit says which targets have a
// term.
typedef struct {
    local sum_t *values;
    local uint *has_term;
    uint first_target;
} Sums;

INLINE void mark_target(Sums sums, uint k) {
    if (!U_IS_FULL)
        atomic_or(&sums.has_term[k / 32], 1u << k % 32);
}

INLINE bool take_mark(Sums sums, uint k) {
    return U_IS_FULL || atomic_and(&sums.has_term[k / 32], ~(1u << k % 32)) >> k % 32 & 1;
}

// ANY has no neutral value from which a slot could start.
INLINE sum_t add_term(sum_t sum, sum_t term) {
    return add_OPCODE == OP_ANY ? term : add(sum, term, 0, 0);
}

// The terms of a round all have different targets. A slot adds its term, and a spill only keeps it.
INLINE void place_terms(Sums sums, const Multiplied *own) {
    sum_t values[ROUND_ITEMS];
    FOR_OWN(i) {
        uint target = own->targets[i];
        values[i] = own->terms[i];
        if (target >= ROUND && target != NO_TARGET)
            values[i] = add_term(sums.values[target - sums.first_target], values[i]);
    }
    FOR_OWN(i)
    if (own->targets[i] != NO_TARGET) {
        sums.values[own->targets[i] - sums.first_target] = values[i];
        mark_target(sums, own->targets[i] - sums.first_target);
    }
}

INLINE void merge_spills(Sums sums, uint merge, uint next_merge) {
    uint slot = low_half(merge) - sums.first_target, spill = high_half(merge);
    sum_t sum = sums.values[slot];
    // Mesa 25.0 cannot read this loop if it has the hint.
#if HAS_PTX
#pragma unroll 1
#endif
    do {
        uint k = ROUND - 1 - spill - sums.first_target;
        if (take_mark(sums, k)) {
            sum = add_term(sum, sums.values[k]);
            mark_target(sums, slot);
        }
    } while (++spill < high_half(next_merge));
    sums.values[slot] = sum;
}

// Few rounds have more merges than items, so only an item's first merge is read ahead.
INLINE void merge_round(Sums sums, const Multiplied *own, global const uint *merges) {
    if (get_local_id(0) < own->merge_count)
        merge_spills(sums, own->merge, own->next_merge);
    uint second = GROUP_SIZE + get_local_id(0);
    if (second < own->merge_count)
        merge_spills(sums, merges[own->first_merge + second], merges[own->first_merge + second + 1]);
}

KERNEL sweep_blocks(global sum_t *slot_sums, global uchar *slot_present,
                    global const BlockStart *restrict blocks, global const uint *restrict words,
                    global const uint *restrict merges, VALUES(a_t, a), VALUES(u_t, u),
                    global const uchar *restrict u_present, ulong round_count, ulong most_spills) {
    local sum_t values[TARGETS];
    local uint has_term[U_IS_FULL ? 1 : TARGETS / 32 + 1];
    const Sums sums = {values, has_term, ROUND - most_spills};
    global const uint4 *labels = (global const uint4 *)(words + round_count * ROUND);
    const Operands in = {words, merges, labels, a_values, u_values, u_present, a_iso, u_iso};
    global const BlockStart *block = blocks + get_group_id(0);
    uint round = block[0].first_round, last = block[1].first_round - 1;
    uint target_count = most_spills + block[1].first_slot - block[0].first_slot;
    Indexed indexed;
    Gathered gathered;
    Multiplied multiplied;
    read_indices(&indexed, &in, round);

    sum_t neutral;
    scalar_store(add_TYPE, &neutral, scalar_neutral(add_OPCODE, add_TYPE));
    for (uint k = get_local_id(0); k < target_count; k += GROUP_SIZE)
        values[k] = neutral;
    for (uint k = get_local_id(0); !U_IS_FULL && k * 32 < target_count; k += GROUP_SIZE)
        has_term[k] = 0;
    gather_factors(&gathered, &indexed, &in, round);
    read_indices(&indexed, &in, min(round + 1, last));
    barrier(CLK_LOCAL_MEM_FENCE);

    do {
        multiply_factors(&multiplied, &gathered);
        gather_factors(&gathered, &indexed, &in, min(round + 1, last));
        read_indices(&indexed, &in, min(round + 2, last));
        place_terms(sums, &multiplied);
        barrier(CLK_LOCAL_MEM_FENCE);
        merge_round(sums, &multiplied, merges);
        barrier(CLK_LOCAL_MEM_FENCE);
    } while (++round <= last);

    for (uint k = most_spills + get_local_id(0); k < target_count; k += GROUP_SIZE) {
        uint slot = block[0].first_slot + k - most_spills;
        if (slot_sums)
            slot_sums[slot] = values[k];
        if (!U_IS_FULL)
            slot_present[slot] = has_term[k / 32] >> k % 32 & 1;
    }
}
