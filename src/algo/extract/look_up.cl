#include "algo/extract/look_up.h"

KERNEL look_up_cells(INDICES(positions), global uchar *present, PATTERN(source), LAYOUT(source), PICKS(rows),
                     PICKS(columns), ulong width, ulong cells) {
    LookUp in = {AS_PATTERN(source),
                 AS_LAYOUT(source),
                 AS_PICKS(rows),
                 AS_PICKS(columns),
                 width,
                 AS_INDICES(positions),
                 present};
    FOR_EACH_ITEM (cell, cells)
        look_up(in, cell);
}
