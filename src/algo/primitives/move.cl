// Bound by the host: element_t.

KERNEL fill_words(global ulong *words, ulong count, ulong word) {
    FOR_EACH_ITEM (k, count)
        words[k] = word;
}

KERNEL gather(global element_t *result, global const element_t *source, INDICES(positions), ulong count) {
    FOR_EACH_ITEM (k, count)
        result[k] = source[index_at(AS_INDICES(positions), k)];
}
