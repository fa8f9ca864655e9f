// Conversions between the ways of saying where entries are. pattern.c gives their meanings.

// An item takes a run of entries, and searches only where the next line is empty.
KERNEL rows_of_entries(INDICES(rows), PATTERN(csr), ulong entries, ulong run) {
    Pattern csr = AS_PATTERN(csr);
    FOR_EACH_ITEM (number, divide_up(entries, run))
        for (ulong k = number * run, end = lesser(k + run, entries), line = pattern_line(csr, k); k < end;
             k++) {
            if (index_at(csr.offsets, line + 1) <= k)
                line = index_at(csr.offsets, line + 2) > k ? line + 1 : pattern_line(csr, k);
            index_set(AS_INDICES(rows), k, pattern_row_of(csr, line));
        }
}

KERNEL ranks_of(INDICES(ranks), INDICES(sorted), ulong length, INDICES(keys), ulong stride, ulong key_count,
                ulong count) {
    FOR_EACH_ITEM (k, count) {
        ulong key = k >= key_count ? NOWHERE : keys_data ? index_at(AS_INDICES(keys), k) : k * stride;
        index_set(AS_INDICES(ranks), k,
                  sorted_data ? lower_bound(AS_INDICES(sorted), 0, length, key) : lesser(key, length));
    }
}

KERNEL columns_of_cells(INDICES(columns), INDICES(cells), ulong column_count, ulong count) {
    FOR_EACH_ITEM (k, count)
        index_set(AS_INDICES(columns), k, position_at(AS_INDICES(cells), k) % column_count);
}
