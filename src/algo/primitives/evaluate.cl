// Computes the values of an element-wise result, with one work-item for each position.
// Bound by the host: what bind_combination lists.
#include "algo/primitives/theta.clh"

KERNEL evaluate(global result_t *restrict values, global uchar *restrict present, PATTERN(result),
                VALUES(first_t, first), global const uchar *restrict first_present, INDICES(first_map),
                VALUES(second_t, second), global const uchar *restrict second_present, INDICES(second_map),
                ulong is_union, ulong count AND_THETA(global const uchar *theta)) {
    FOR_EACH_ITEM (k, count) {
        ulong at_first = position_at(AS_INDICES(first_map), k),
              at_second = position_at(AS_INDICES(second_map), k);
        bool has_first = at_first != NOWHERE && (!first_present || first_present[at_first]);
        bool has_second = at_second != NOWHERE && (!second_present || second_present[at_second]);
        if (has_first && has_second) {
            ulong row = READS_INDICES ? pattern_row(AS_PATTERN(result), k) : 0;
            ulong column = READS_INDICES ? pattern_column(AS_PATTERN(result), row, k) : 0;
            values[k] =
                combine(VALUE_AT(first, at_first), VALUE_AT(second, at_second), row, column AND_THETA(theta));
        } else if (is_union && has_first) {
            values[k] = from_first(VALUE_AT(first, at_first));
        } else if (is_union && has_second) {
            values[k] = from_second(VALUE_AT(second, at_second));
        }
        if (present)
            present[k] = is_union ? has_first || has_second : has_first && has_second;
    }
}
