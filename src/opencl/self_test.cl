// One kernel in the idioms of the others: bound operators and casts in unrolled batches with gaps, a team's
// sum, a scan over lanes, a search of a pattern, and atomics in local and global memory. Bound by the host:
// sum_t, add, multiply, square, slot_t, SLOT_BYTES.
#include "opencl/answers.h"
#include "opencl/slots.clh"
#include "opencl/sum.clh"

// No other kernel copies a struct that it writes again, but users' operators may.
INLINE uint sum_through_copies(global const uint *columns) {
    uint sum = 0;
#pragma unroll
    for (uint i = 0; i < TEST_BATCH; i++) {
        Range probe, copy;
        probe.begin = probe.end = columns[i];
        copy = probe;
        sum += copy.begin;
    }
    return sum;
}

KERNEL_ON_LANES self_test(global Answers *answers, global uint *columns, ulong terms) {
    local PartialScratch partial_scratch;
    local ulong scratch[GROUP_SIZE];
    local uint table[TEST_TABLE];
    uint own = get_global_id(0), item = get_local_id(0), group = get_group_id(0);
    if (item < TEST_TABLE)
        table[item] = 0;

    Partial sum = {0};
    ulong squares = 0;
    for (ulong first = own * terms; first < (own + 1) * terms; first += TEST_BATCH) {
        sum_t products[TEST_BATCH];
        bool exists[TEST_BATCH];
        // A batch has no branch, so a compiler treats its unrolled steps as one block.
#pragma unroll
        for (uint i = 0; i < TEST_BATCH; i++) {
            uint column = columns[first + i];
            exists[i] = column % 3 != 0;
            products[i] = multiply(column % 16, i, 0, 0);
            squares += exists[i] * square(column, column, 0, 0);
        }
#pragma unroll
        for (uint i = 0; i < TEST_BATCH; i++)
            if (exists[i])
                partial_add(&sum, products[i]);
    }
    if (sum.exists)
        add_to_slot((global slot_t *)&answers->total, sum.value);
    team_sum(&sum, GROUP_SIZE, &partial_scratch);
    ulong all_squares;
    answers->squares[own] = squares;
    answers->earlier[own] = group_exclusive_sum(squares, &all_squares, scratch);

    Pattern pattern = {.offsets = {columns, false}, .columns = {columns, false}};
    answers->ranks[own] = pattern_rank(pattern, (Range){0, TEST_ITEMS * terms}, own * 1000);
    // Lanes that can vote must find as many first holders of a key as the table does.
    uint key = columns[own * terms] % TEST_TABLE, peers = lanes_can_vote() ? native_peers(key, 4) : 0;
    uint is_first = atomic_cmpxchg(&table[key], 0, 1) == 0;
    if (lanes_can_vote())
        atomic_add(&answers->distinct[group], ((peers & -peers) == 1u << item) - is_first);
    if (is_first)
        atomic_inc(&answers->distinct[group]);
    if (item == 0)
        answers->group_sums[group] = sum.value;
    if (own == 0)
        answers->copied = sum_through_copies(columns);
}
