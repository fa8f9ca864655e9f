#include "algo/ewise/union.h"

KERNEL place_union(PATTERN(a), PATTERN(b), INDICES(rank_in_b), INDICES(rank_in_a),
                   global const uchar *a_is_shared, global const uchar *b_is_alone, INDICES(extra_before),
                   INDICES(rows), INDICES(offsets), INDICES(columns), INDICES(from_a), INDICES(from_b),
                   ulong a_count, ulong b_count, ulong lines) {
    Union merged = {AS_PATTERN(a),       AS_PATTERN(b),       AS_INDICES(rank_in_b),    AS_INDICES(rank_in_a),
                    a_is_shared,         b_is_alone,          AS_INDICES(extra_before), AS_INDICES(rows),
                    AS_INDICES(offsets), AS_INDICES(columns), AS_INDICES(from_a),       AS_INDICES(from_b)};
    FOR_EACH_ITEM (k, a_count)
        union_place_a(merged, k);
    FOR_EACH_ITEM (k, b_count)
        union_place_b(merged, k);
    FOR_EACH_ITEM (line, lines)
        union_place_line(merged, line);
}
