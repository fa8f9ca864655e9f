// Each group sums its share of the terms. Neighbouring items read neighbouring terms, unless the sum is
// IN_ORDER: each item then has one contiguous segment.
// Bound by the host: term_t, sum_t, from_term, add, ITEMS, IN_ORDER.
#include "opencl/mailbox.clh"
#include "opencl/sum.clh"

#define GAP (IN_ORDER ? 1 : GROUP_SIZE) // This is the distance between an item's terms.

KERNEL sum_shares(global sum_t *sums, LETTER(sums), global uchar *sum_exists, LETTER(sum_exists),
                  global const term_t *restrict terms, global const uchar *restrict present, ulong count) {
    local PartialScratch scratch;
    Partial sum = {0};
    ulong segment_length = IN_ORDER ? divide_up(count, get_global_size(0)) : 0;
    ulong first =
        IN_ORDER ? get_global_id(0) * segment_length : get_group_id(0) * GROUP_SIZE * ITEMS + get_local_id(0);
    ulong end = IN_ORDER ? lesser(first + segment_length, count) : count;
    for (; first < end; first += IN_ORDER ? ITEMS : get_global_size(0) * ITEMS) {
        // All of an item's loads are issued before the first is needed.
        term_t own[ITEMS];
        bool exists[ITEMS];
#pragma unroll
        for (uint i = 0; i < ITEMS; i++) {
            ulong k = first + i * GAP;
            exists[i] = k < end && (!present || present[k]);
            if (READS_GAPS ? k < end : exists[i])
                own[i] = terms[k];
        }
#pragma unroll
        for (uint i = 0; i < ITEMS; i++)
            if (exists[i])
                partial_add(&sum, from_term(own[i]));
    }
    team_sum(&sum, GROUP_SIZE, &scratch);
    if (get_local_id(0) == 0) {
        sums[get_group_id(0)] = sum.value;
        if (sum_exists)
            sum_exists[get_group_id(0)] = sum.exists;
        const sum_t value = sum.value;
        const uchar exists = sum.exists;
        post_value(AS_LETTER(sums), &value, sizeof value);
        post_value(AS_LETTER(sum_exists), &exists, sizeof exists);
    }
}
