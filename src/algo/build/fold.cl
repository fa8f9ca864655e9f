// One item sums each run from the left, since dup need not be associative. Bound by the host: value_t, add.
KERNEL fold_runs(global value_t *sums, VALUES(value_t, tuples), INDICES(starts), ulong runs, ulong count) {
    FOR_EACH_ITEM (run, runs) {
        ulong k = index_at(AS_INDICES(starts), run);
        ulong end = run + 1 < runs ? index_at(AS_INDICES(starts), run + 1) : count;
        value_t sum = VALUE_AT(tuples, k);
        while (++k < end)
            sum = add(sum, VALUE_AT(tuples, k), 0, 0);
        sums[run] = sum;
    }
}
