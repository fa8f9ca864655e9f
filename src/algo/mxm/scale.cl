// These kernels multiply a matrix X by a diagonal one, D, with one item for each position of X.
// Bound by the host: what mxm_recipe binds.
#include "algo/mxm/diagonal.h"

KERNEL count_strays(volatile global uint *strays, PATTERN(square)) {
    bool has_stray = false;
    FOR_EACH_ITEM (row, AS_PATTERN(square).line_count)
        has_stray |= row_leaves_diagonal(AS_PATTERN(square), row);
    if (has_stray)
        atomic_inc(strays);
}

// D is the first operand if it scales rows, and else the second. `kept` is missing if D has its whole
// diagonal.
KERNEL scale(global sum_t *restrict c, global uchar *restrict kept, PATTERN(x), PATTERN(d), VALUES(a_t, a),
             VALUES(b_t, b), ulong scales_rows, ulong count) {
    Pattern x = AS_PATTERN(x);
    FOR_EACH_ITEM (k, count) {
        ulong row = scales_rows || !pattern_is_sparse(x) ? pattern_row(x, k) : 0;
        ulong index = scales_rows ? row : pattern_column(x, row, k);
        ulong in_d = kept ? diagonal_position(AS_PATTERN(d), index) : index;
        bool exists = in_d != NOWHERE && pattern_holds(x, k);
        if (exists)
            c[k] = multiply(VALUE_AT(a, scales_rows ? in_d : k), VALUE_AT(b, scales_rows ? k : in_d), 0, 0);
        if (kept)
            kept[k] = exists;
    }
}
