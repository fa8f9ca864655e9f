// Each group has a tile of the cells, and first finds the part of each sparse operand that lies in it. That
// part is usually empty or short, so searching it for each cell costs little.
// Bound by the host: what bind_combination lists, ITEMS.
#include "opencl/mailbox.clh"

INLINE Range part_in(Pattern vector, Range cells) {
    Range all = pattern_positions(vector, 0);
    if (!pattern_is_sparse(vector))
        return all;
    return (Range){pattern_rank(vector, all, cells.begin), pattern_rank(vector, all, cells.end)};
}

KERNEL overlay(global result_t *values, global uchar *present, TALLY(entries), PATTERN(first),
               VALUES(first_t, first), PATTERN(second), VALUES(second_t, second), MASK(mask), ulong size) {
    local ulong scratch[GROUP_SIZE];
    Pattern first = AS_PATTERN(first), second = AS_PATTERN(second);
    Mask mask = AS_MASK(mask);
    ulong begin = get_group_id(0) * GROUP_SIZE * ITEMS;
    Range cells = {begin, lesser(begin + GROUP_SIZE * ITEMS, size)};
    Range first_part = part_in(first, cells), second_part = part_in(second, cells),
          mask_part = part_in(mask.pattern, cells);
    uint found = 0;
    for (ulong cell = cells.begin + get_local_id(0); cell < cells.end; cell += GROUP_SIZE) {
        ulong in_first = pattern_find_in(first, first_part, cell),
              in_second = pattern_find_in(second, second_part, cell);
        bool has_first = pattern_holds(first, in_first), has_second = pattern_holds(second, in_second);
        bool is_allowed = mask_allows(mask, pattern_find_in(mask.pattern, mask_part, cell));
        if (has_first && has_second)
            values[cell] = combine(VALUE_AT(first, in_first), VALUE_AT(second, in_second), 0, cell);
        else if (has_first)
            values[cell] = from_first(VALUE_AT(first, in_first));
        else if (has_second)
            values[cell] = from_second(VALUE_AT(second, in_second));
        bool exists = is_allowed && (has_first || has_second);
        if (present)
            present[cell] = exists;
        found += exists;
    }
    tally_add_items(entries, AS_LETTER(entries), found, scratch);
}
