#include "algo/kronecker/pair.h"

KERNEL pair_entries(INDICES(rows), INDICES(columns), INDICES(in_a), INDICES(in_b), PATTERN(a), PATTERN(b),
                    ulong b_height, ulong b_entries, ulong count) {
    Pairing pairing = {AS_PATTERN(a),    AS_PATTERN(b),       b_height,         b_entries,
                       AS_INDICES(rows), AS_INDICES(columns), AS_INDICES(in_a), AS_INDICES(in_b)};
    FOR_EACH_ITEM (k, count)
        pair_up(pairing, k);
}
