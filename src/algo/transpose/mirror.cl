// The kernels of transpose_mirror_opencl.c. The *mirror* of the entry at (i, j) is the one at (j, i).
// Bound by the host: element_t, and what entry_lines.clh lists.
#include "algo/merge/entry_lines.clh"

// Each item takes one entry, and gives the sectors that finding its mirror reads from the cache. One that is
// far from the entry misses the cache, and counts several times.
KERNEL sample_mirrors(global uint *sectors, PATTERN(a), ulong entries, ulong near, ulong missing) {
    enum { COLUMNS_PER_SECTOR = 8, SECTORS_PER_MISS = 3 };
    Pattern a = AS_PATTERN(a);
    ulong position = entries * get_local_id(0) / GROUP_SIZE;
    Range searched = pattern_positions(a, column_at(a, position));
    ulong found = pattern_find_in(a, searched, pattern_line(a, position));
    uint count = 2 + 32 - clz((uint)(searched.end - searched.begin) / COLUMNS_PER_SECTOR);
    sectors[get_local_id(0)] = found == NOWHERE                   ? missing
                               : abs_diff(found, position) > near ? SECTORS_PER_MISS * count
                                                                  : count;
}

// Returns the position of the mirror, or UINT_MAX. This is pattern_find with 32-bit arithmetic.
INLINE uint find_mirror(global const uint *offsets, global const uint *columns, uint row, uint column) {
    uint position = offsets[column], count = offsets[column + 1] - position;
    for (; count > 1; count -= count / 2)
        position += columns[position + count / 2] <= row ? count / 2 : 0;
    return count > 0 && columns[position] == row ? position : UINT_MAX;
}

// Gives each entry its mirror's value, and counts the span's entries that have no mirror.
KERNEL take_mirrors(global element_t *restrict result, global uint *restrict unmatched, PATH_PARAMETERS,
                    global const element_t *restrict values) {
    local EntryLines notes;
    Path path = AS_PATH;
    uint own = 0;
    cut_span(&path, &notes.space);
    for (uint number = 0; number < path.span_tiles; number++) {
        Tile tile = note_lines(&path, &notes, number);
        for (uint entry = get_local_id(0); entry < tile.entries; entry += GROUP_SIZE) {
            uint position = (uint)tile.start.a + entry;
            uint found = find_mirror(a_offsets_data, a_columns_data, line_of_entry(&notes, &tile, entry),
                                     column_at(path.a, position));
            own += found == UINT_MAX;
            if (result && found != UINT_MAX)
                result[position] = values[found];
        }
    }
    store_span_sum(unmatched, own, &notes.space);
}
