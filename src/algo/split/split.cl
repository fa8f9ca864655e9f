#include "algo/split/stretch.h"

KERNEL find_stretches(INDICES(firsts), INDICES(lengths), PATTERN(csr), ulong top, ulong left, ulong rows,
                      ulong columns, BAND(window)) {
    Cutout cutout = {AS_PATTERN(csr), top, left, columns, AS_BAND(window)};
    FOR_EACH_ITEM (row, rows)
        stretch_find(cutout, AS_INDICES(firsts), AS_INDICES(lengths), row);
}

KERNEL take_stretches(INDICES(columns), INDICES(sources), INDICES(offsets), INDICES(firsts), PATTERN(csr),
                      ulong left, ulong rows, ulong entries) {
    Cutout cutout = {AS_PATTERN(csr), 0, left};
    Pattern result = {AS_INDICES(offsets), AS_INDICES(columns), 0, rows};
    FOR_EACH_ITEM (k, entries)
        stretch_take(cutout, result, AS_INDICES(firsts), AS_INDICES(sources), pattern_row(result, k), k);
}
