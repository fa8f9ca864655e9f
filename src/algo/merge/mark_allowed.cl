// The first pass over a merge path (path.h). Its test is that a mask allows the cell, or nothing.
// Bound by the host: HAS_MASK, and what path.clh lists.
#include "algo/primitives/gallop.h"

// The test remembers its last search. Where the columns rise, the next search gallops on from there.
typedef struct {
    const Mask *mask, *own; // the second has only A's values, if those must be true too
    ulong row, column, begin, end, rank;
} Test;

INLINE bool test_passes(Test *test, ulong row, ulong column, ulong position) {
    if (!HAS_MASK)
        return true;
    Pattern pattern = test->mask->pattern;
    if (row != test->row) {
        Range positions = pattern_positions(pattern, row);
        test->begin = positions.begin;
        test->end = positions.end;
    }
    Range searched = {test->begin, test->end};
    bool gallops = pattern_is_sparse(pattern) && row == test->row && column >= test->column;
    test->rank = gallops ? gallop(pattern.columns, test->rank, searched.end, column)
                         : pattern_rank(pattern, searched, column);
    test->row = row;
    test->column = column;
    return mask_allows(*test->mask, pattern_confirm(pattern, searched, column, test->rank)) &&
           (!test->own->values || mask_value_is_true(*test->own, position));
}

#if HAS_MASK
#define TEST_IS_LONG
#endif
#include "algo/merge/path.clh"

KERNEL mark_allowed(MARKING, MASK(mask), global const void *a_values, ulong a_truth_bits) {
    local Workspace space;
    Mask mask = AS_MASK(mask), own = {.values = a_values, .truth_bits = a_truth_bits};
    Test test = {.mask = &mask, .own = &own, .row = NOWHERE};
    MARK_SPAN(&space, &test);
}
