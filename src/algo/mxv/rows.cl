KERNEL measure_rows(INDICES(lengths), global uchar *present, INDICES(offsets), ulong count) {
    FOR_EACH_ITEM (row, count) {
        ulong length = index_at(AS_INDICES(offsets), row + 1) - index_at(AS_INDICES(offsets), row);
        index_set(AS_INDICES(lengths), row, length);
        present[row] = length > 0;
    }
}
