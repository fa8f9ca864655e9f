// Each group has a tile of the cells. It copies the dense operand there, and then goes through the entries
// that the sparse one has in the tile. Those are usually few, and so are those of a sparse mask, which is
// searched. Bound by the host: what bind_combination lists, ITEMS.
#include "opencl/mailbox.clh"

INLINE Range part_in(Pattern vector, Range cells) {
    Range all = pattern_positions(vector, 0);
    if (!pattern_is_sparse(vector))
        return all;
    return (Range){pattern_rank(vector, all, cells.begin), pattern_rank(vector, all, cells.end)};
}

KERNEL overlay(global result_t *values, global uchar *present, TALLY(entries), PATTERN(first),
               VALUES(first_t, first), PATTERN(second), VALUES(second_t, second), MASK(mask), ulong size,
               ulong first_is_dense) {
    local ulong scratch[GROUP_SIZE], sparse_part[2];
    Pattern first = AS_PATTERN(first), second = AS_PATTERN(second), sparse = first_is_dense ? second : first;
    global const uchar *in_dense = first_is_dense ? first_present : second_present;
    Mask mask = AS_MASK(mask);
    uint item = get_local_id(0), found = 0;
    ulong begin = get_group_id(0) * GROUP_SIZE * ITEMS;
    Range cells = {begin, lesser(begin + GROUP_SIZE * ITEMS, size)};

    // An item reads all its cells before it writes any, so that those reads overlap.
    bool holds[ITEMS];
    result_t copies[ITEMS];
    UNROLL_ON_GPU
    for (uint i = 0; i < ITEMS; i++) {
        ulong cell = lesser(begin + i * GROUP_SIZE + item, size - 1);
        holds[i] = !in_dense || in_dense[cell];
        if (READS_GAPS || holds[i])
            copies[i] =
                first_is_dense ? from_first(VALUE_AT(first, cell)) : from_second(VALUE_AT(second, cell));
    }
    if (item < 2)
        sparse_part[item] = pattern_is_sparse(sparse)
                                ? pattern_rank(sparse, pattern_positions(sparse, 0), item ? cells.end : begin)
                                : 0;
    Range mask_part = part_in(mask.pattern, cells);
    UNROLL_ON_GPU
    for (uint i = 0; i < ITEMS; i++) {
        ulong cell = lesser(begin + i * GROUP_SIZE + item, size - 1);
        holds[i] &= mask_allows(mask, pattern_find_in(mask.pattern, mask_part, cell));
    }
    UNROLL_ON_GPU
    for (uint i = 0; i < ITEMS; i++) {
        ulong cell = begin + i * GROUP_SIZE + item;
        if (cell < size && (READS_GAPS || holds[i]))
            values[cell] = copies[i];
        if (cell < size && present)
            present[cell] = holds[i];
        found += cell < size && holds[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    for (ulong k = sparse_part[0] + item; k < sparse_part[1]; k += GROUP_SIZE) {
        ulong cell = index_at(sparse.columns, k);
        if (!mask_allows(mask, pattern_find_in(mask.pattern, mask_part, cell)))
            continue;
        if (!in_dense || in_dense[cell]) {
            values[cell] = combine(VALUE_AT(first, first_is_dense ? cell : k),
                                   VALUE_AT(second, first_is_dense ? k : cell), 0, cell);
            continue;
        }
        values[cell] = first_is_dense ? from_second(VALUE_AT(second, k)) : from_first(VALUE_AT(first, k));
        present[cell] = true;
        found++;
    }
    tally_add_items(entries, AS_LETTER(entries), found, scratch);
}
