// The kernels of kronecker_rows_opencl.c. Every index and position has 32 bits.
// Bound by the host: what entry_lines.clh and bind_combination list.
#include "algo/merge/entry_lines.clh"
#include "algo/primitives/theta.clh"

// A factor has offsets for every row.
#define FACTOR(name) global const uint *restrict name##_offsets, global const uint *restrict name##_columns

// Before row (i, k) of the product lie the blocks of A's earlier rows, and B's earlier rows once for each
// entry of row i.
KERNEL product_offsets(global uint *offsets, global const uint *left, global const uint *right, ulong height,
                       ulong rows) {
    FOR_EACH_ITEM (row, rows + 1) {
        uint i = (uint)row / (uint)height, k = (uint)row % (uint)height;
        offsets[row] = left[i] * right[height] + (k ? (left[i + 1] - left[i]) * right[k] : 0);
    }
}

// The path passes through the product's offsets, which tells each entry its row.
KERNEL product_entries(global uint *restrict columns, global result_t *restrict values, PATH_PARAMETERS,
                       FACTOR(left), FACTOR(right), VALUES(first_t, first), VALUES(second_t, second),
                       ulong height, ulong width AND_THETA(global const uchar *theta)) {
    local EntryLines notes;
    Path path = AS_PATH;
    global const uint *offsets = a_offsets_data;
    cut_span(&path, &notes.space);
    for (uint number = 0; number < path.span_tiles; number++) {
        Tile tile = note_lines(&path, &notes, number);
        for (uint entry = get_local_id(0); entry < tile.entries; entry += GROUP_SIZE) {
            uint row = line_of_entry(&notes, &tile, entry), position = (uint)tile.start.a + entry;
            uint i = row / (uint)height, k = row % (uint)height, in_row = position - offsets[row];
            uint right_length = right_offsets[k + 1] - right_offsets[k];
            uint in_left = left_offsets[i] + in_row / right_length,
                 in_right = right_offsets[k] + in_row % right_length;
            uint column = left_columns[in_left] * (uint)width + right_columns[in_right];
            if (values)
                values[position] = combine(VALUE_AT(first, in_left), VALUE_AT(second, in_right), row,
                                           column AND_THETA(theta));
            columns[position] = column;
        }
    }
}
