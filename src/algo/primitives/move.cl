// The kernels of move.c. Bound by the host: element_t, which is a word in the one program that
// serves all elements of 1, 2, 4 or 8 bytes.
#include "opencl/words.clh"

// Fills that many bytes with copies of the word.
KERNEL fill_words(global ulong *words, ulong bytes, ulong word) {
    FOR_EACH_ITEM (k, bytes / 8)
        words[k] = word;
    FOR_EACH_ITEM (k, bytes % 8)
        ((global uchar *)(words + bytes / 8))[k] = ((uchar *)&word)[k];
}

KERNEL fill_elements(global element_t *elements, ulong count, global const element_t *value) {
    FOR_EACH_ITEM (k, count)
        elements[k] = *value;
}

KERNEL gather_words(global void *result, global const void *source, INDICES(positions), ulong count,
                    ulong size) {
    FOR_EACH_ITEM (k, count)
        if (position_at(AS_INDICES(positions), k) != NOWHERE)
            store_word((uint)size, result, k,
                       load_word((uint)size, source, index_at(AS_INDICES(positions), k)));
}

KERNEL gather(global element_t *result, global const element_t *source, INDICES(positions), ulong count) {
    FOR_EACH_ITEM (k, count)
        if (position_at(AS_INDICES(positions), k) != NOWHERE)
            result[k] = source[index_at(AS_INDICES(positions), k)];
}
