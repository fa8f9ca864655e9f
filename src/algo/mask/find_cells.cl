// Runs find_cell.h with one work-item for each entry of the mask.
#include "algo/mask/find_cell.h"

KERNEL find_cells(global uchar *flags, INDICES(positions), MASK(mask), LAYOUT(cells),
                  global const uchar *present, ulong count) {
    FOR_EACH_ITEM (k, count)
        flags[k] = find_cell(AS_INDICES(positions), AS_MASK(mask), AS_LAYOUT(cells), present, k);
}
