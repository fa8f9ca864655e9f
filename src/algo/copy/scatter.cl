// CSR entries into their dense cells; an iso matrix has no values to move. Bound by the host: element_t.
KERNEL scatter(global element_t *values, global uchar *present, PATTERN(csr),
               global const element_t *csr_values, ulong count) {
    Pattern csr = AS_PATTERN(csr);
    FOR_EACH_ITEM (k, count) {
        ulong cell = pattern_row(csr, k) * csr.column_count + index_at(csr.columns, k);
        present[cell] = 1;
        if (values)
            values[cell] = csr_values[k];
    }
}
