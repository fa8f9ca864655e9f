// Each item sums its share of the terms of asymmetry.c.
#include "algo/asymmetry/terms.h"

KERNEL sum_terms(global ulong *sums, PATTERN(a), LAYOUT(a), global const void *values, ulong per_value,
                 ulong word_size, ulong magnitude_bits, ulong greatest, ulong count) {
    Pattern pattern = AS_PATTERN(a);
    Layout layout = AS_LAYOUT(a);
    Words words = {values, per_value, word_size, magnitude_bits, greatest};
    ulong sum = 0;
    FOR_EACH_ITEM (k, count)
        sum += asymmetry_term(&pattern, &layout, &words, pattern_line(pattern, k), k);
    sums[get_global_id(0)] = sum;
}
