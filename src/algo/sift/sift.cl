// The first launch of sift.c.
// Bound by the host: a_t, b_t, result_t, combine, SELECTS.
#include "algo/sift/roles.h"
#include "opencl/mailbox.clh"

// The roles are those of roles.h. Without HAS_B, b is one value.
KERNEL test_entries(TALLY(kept), global uint *span_counts, global uchar *flags, global result_t *results,
                    PATTERN(a), VALUES(a_t, a), PATTERN(b), VALUES(b_t, b), MASK(mask), ulong roles,
                    ulong count, ulong span) {
    local ulong scratch[GROUP_SIZE];
    Pattern a = AS_PATTERN(a), b = AS_PATTERN(b);
    Mask mask = AS_MASK(mask);
    Pattern leader = roles & A_LEADS ? a : roles & B_LEADS ? b : mask.pattern;
    uint found = 0;
    ulong first = get_group_id(0) * span, end = lesser(first + span, count);
    for (ulong k = first + get_local_id(0); k < end; k += GROUP_SIZE) {
        ulong row = pattern_line(leader, k), column = pattern_column(leader, row, k);
        ulong in_a = roles & A_IS_ALIGNED ? k : pattern_find(a, row, column);
        ulong in_b = !(roles & HAS_B) ? 0 : roles & B_IS_ALIGNED ? k : pattern_find(b, row, column);
        bool keeps = pattern_holds(a, in_a) && pattern_holds(b, in_b) &&
                     mask_allows(mask, roles & MASK_IS_ALIGNED ? k : pattern_find(mask.pattern, row, column));
#if SELECTS
        keeps = keeps && combine(VALUE_AT(a, in_a), VALUE_AT(b, in_b), row, column);
#else
        if (keeps && results)
            results[k] = combine(VALUE_AT(a, in_a), VALUE_AT(b, in_b), row, column);
#endif
        flags[k] = keeps;
        found += keeps;
    }
    ulong sum = tally_add_items(kept, AS_LETTER(kept), found, scratch);
    if (get_local_id(0) == 0)
        span_counts[get_group_id(0)] = sum;
}
