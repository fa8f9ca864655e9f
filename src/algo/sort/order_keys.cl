// Replaces each value by its order key. Bound by the host: bits_t, the unsigned integer of a value's size.
#include "algo/sort/order_key.h"

KERNEL make_keys(INDICES(keys), global const bits_t *restrict values, ulong type, ulong descends,
                 ulong count) {
    FOR_EACH_ITEM (k, count)
        index_set(AS_INDICES(keys), k, order_key((TypeCode)type, values[k], descends != 0));
}
