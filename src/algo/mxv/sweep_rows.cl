// After a sweep, this kernel adds up the slots of each row and takes the fused steps of the write-back. It is
// a program of its own, so that each fused form compiles only this much.
// Bound by the host: sum_t, add, SHORT_ROW, U_IS_FULL, and what fusion_bind binds.
#include "algo/mxv/sweep.h"
#include "core/fusion/evaluate.clh"
#include "opencl/sum.clh"

enum { SHORT_BATCH = 4, LONG_BATCH = 16 };

typedef struct {
    global const sum_t *sums;
    global const uchar *present;
} Slots;

// An iso result has no sums. The loads of a batch are issued together.
INLINE void add_slots(Partial *sum, Slots slots, uint begin, uint end, uint step, const uint batch) {
    for (ulong first = begin; first < end; first += batch * step) {
        sum_t terms[LONG_BATCH];
#pragma unroll
        for (uint i = 0; i < batch; i++)
            terms[i] = slots.sums && first + i * step < end ? slots.sums[first + i * step] : sum->value;
#pragma unroll
        for (uint i = 0; i < batch; i++)
            if (first + i * step < end && (U_IS_FULL || slots.present[first + i * step]))
                partial_add(sum, terms[i]);
    }
}

INLINE void deliver_row(global sum_t *sums, global uchar *present, ulong row, Partial *sum,
                        const Input *inputs) {
    evaluate_store(&sum->value, sum->exists, inputs, row);
    if (sums)
        sums[row] = sum->value;
    if (!U_IS_FULL)
        present[row] = sum->exists;
}

// Each of the first groups has a long row, and each item of the others has a few short rows.
KERNEL sum_slots(global sum_t *sums, global uchar *present, global const sum_t *restrict slot_sums,
                 global const uchar *restrict slot_present, global const uint *restrict first_slots,
                 global const uint *restrict long_rows, ulong long_count, ulong row_count FUSED_PARAMETERS) {
    local PartialScratch scratch;
    FUSED_INPUTS(inputs);
    Slots slots = {slot_sums, slot_present};
    // Intel's CPU runtime reads this word even in a group that skips the branch, so it must always exist.
    uint row = long_rows[min((ulong)get_group_id(0), max(long_count, 1UL) - 1)];
    if (get_group_id(0) < long_count) {
        Partial sum = {0};
        add_slots(&sum, slots, first_slots[row] + get_local_id(0), first_slots[row + 1], GROUP_SIZE,
                  LONG_BATCH);
        team_sum(&sum, GROUP_SIZE, &scratch);
        if (get_local_id(0) == 0)
            deliver_row(sums, present, row, &sum, inputs);
        return;
    }
    ulong first_row = (get_group_id(0) - long_count) * GROUP_SIZE * ITEM_ROWS + get_local_id(0);
    uint begin[ITEM_ROWS], end[ITEM_ROWS];
    Partial own[ITEM_ROWS];
#pragma unroll
    for (uint i = 0; i < ITEM_ROWS; i++) {
        row = lesser(first_row + i * GROUP_SIZE, row_count - 1);
        begin[i] = first_slots[row];
        end[i] = first_slots[row + 1];
    }
#pragma unroll
    for (uint i = 0; i < ITEM_ROWS; i++) {
        own[i].exists = begin[i] < end[i] && (U_IS_FULL || slot_present[begin[i]]);
        if (slot_sums && begin[i] < end[i])
            own[i].value = slot_sums[begin[i]];
        else
            scalar_store(add_TYPE, &own[i].value, scalar_neutral(add_OPCODE, add_TYPE));
    }
#pragma unroll
    for (uint i = 0; i < ITEM_ROWS; i++) {
        if (first_row + i * GROUP_SIZE >= row_count || end[i] - begin[i] > SHORT_ROW)
            continue;
        add_slots(&own[i], slots, begin[i] + 1, end[i], 1, SHORT_BATCH);
        deliver_row(sums, present, first_row + i * GROUP_SIZE, &own[i], inputs);
    }
}
