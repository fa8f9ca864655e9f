// Gives each entry the row and the column that its cell has in rows of another width. The rows are missing
// if there is only one.
KERNEL renumber_cells(INDICES(rows), INDICES(columns), PATTERN(csr), ulong width, ulong count) {
    Pattern csr = AS_PATTERN(csr);
    FOR_EACH_ITEM (k, count) {
        ulong cell = pattern_row(csr, k) * csr.column_count + index_at(csr.columns, k);
        if (rows_data)
            index_set(AS_INDICES(rows), k, cell / width);
        index_set(AS_INDICES(columns), k, cell % width);
    }
}
