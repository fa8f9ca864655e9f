// The first pass of a select over a merge path (algo/merge/path.h). The operator compares an entry's value
// with a scalar, or the values that a vector has at the entry's two ends. Bound by the host: COMPARES_ENDS,
// and what path.clh and bind_combination list.

typedef struct {
    global const first_t *first_values;
    global const second_t *second_values;
    first_t first_iso;
    second_t second_iso;
} Test;

INLINE bool test_passes(Test *test, ulong row, ulong column, ulong position) {
    return combine(VALUE_AT(test->first, COMPARES_ENDS ? row : position),
                   VALUE_AT(test->second, COMPARES_ENDS ? column : position), row, column);
}

#include "algo/merge/path.clh"

KERNEL mark_selected(MARKING, VALUES(first_t, first), VALUES(second_t, second)) {
    local Workspace space;
    Test test = {first_values, second_values, first_iso, second_iso};
    MARK_SPAN(&space, &test);
}
