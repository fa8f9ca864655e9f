// Bound by the host: term_t, sum_t, from_term, add, ITEMS.
#include "algo/sum.clh"

#define TILE (GROUP_SIZE * ITEMS)

KERNEL sum_shares(global sum_t *sums, global uchar *sum_exists, global const term_t *restrict terms,
                  global const uchar *restrict present, ulong count) {
    local PartialScratch scratch;
    Partial sum = partial_none();
    for (ulong first = get_group_id(0) * TILE + get_local_id(0); first < count;
         first += get_num_groups(0) * TILE) {
        // All of an item's loads are issued before the first is needed.
        term_t own[ITEMS];
        bool exists[ITEMS];
#pragma unroll
        for (uint i = 0; i < ITEMS; i++) {
            ulong k = first + i * GROUP_SIZE;
            exists[i] = k < count && (!present || present[k]);
            own[i] = exists[i] ? terms[k] : 0;
        }
#pragma unroll
        for (uint i = 0; i < ITEMS; i++)
            if (exists[i])
                partial_add(&sum, from_term(own[i]));
    }
    sum = team_sum(sum, GROUP_SIZE, &scratch);
    if (get_local_id(0) == 0) {
        sums[get_group_id(0)] = sum.value;
        if (sum_exists)
            sum_exists[get_group_id(0)] = sum.exists;
    }
}
