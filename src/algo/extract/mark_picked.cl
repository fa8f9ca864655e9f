// The kernels of extract_mapped_opencl.c. A map has the largest number where an index is not picked, and a
// missing one picks everything.
// Bound by the host: what path.clh lists.

typedef struct {
    global const uint *row_map, *column_map;
} Test;

INLINE bool test_passes(Test *test, ulong row, ulong column, ulong position) {
    return (!test->row_map || test->row_map[row] != UINT_MAX) &&
           (!test->column_map || test->column_map[column] != UINT_MAX);
}

#include "algo/merge/path.clh"

KERNEL number_picks(global uint *map, PICKS(picks), ulong count) {
    FOR_EACH_ITEM (k, count)
        map[pick_at(AS_PICKS(picks), k)] = (uint)k;
}

KERNEL mark_picked(MARKING, global const uint *restrict row_map, global const uint *restrict column_map) {
    local Workspace space;
    Test test = {row_map, column_map};
    MARK_SPAN(&space, &test);
}
