// The kernels of push.c that serve every semiring.
#include "opencl/mailbox.clh"
#include "opencl/words.clh"

// Each group has one bucket, and takes a word for each item at a time. The marked columns pass through local
// memory, so that all items share the work of a crowded word. The last parameters are those of a scatter,
// which may have no entries. `seen_values` is missing if it is iso, and `added_values` if they are all
// `added_word`.
KERNEL collect_marked(global uint *offsets, global uint *columns, global void *sums, ulong sum_size,
                      global uint *marks, global const uint *counts, global uint *next_counts,
                      ulong next_length, global void *slots, ulong slot_size, ulong neutral, ulong width,
                      ulong bucket_shift, ulong buckets_per_row, global uchar *seen, global void *seen_values,
                      ulong seen_size, global const uint *added_columns, global const void *added_values,
                      ulong added_word, ulong added_count) {
    local ulong scratch[GROUP_SIZE];
    local ushort marked[GROUP_SIZE * 32];
    uint item = get_local_id(0), bucket = get_group_id(0), row = bucket / (uint)buckets_per_row,
         row_words = divide_up(width, 32), count = counts[bucket];
    ulong first_word = (bucket - row * buckets_per_row) << (bucket_shift - 5);
    ulong position = sum_before_group(counts, scratch), end = position + count;
    FOR_EACH_ITEM (k, next_length)
        next_counts[k] = 0;
    FOR_EACH_ITEM (k, added_count) {
        seen[added_columns[k]] = true;
        if (seen_values)
            store_word(seen_size, seen_values, added_columns[k],
                       added_values ? load_word(seen_size, added_values, k) : added_word);
    }
    if (item == 0 && first_word == 0)
        offsets[row] = position;
    if (item == 0 && bucket + 1 == get_num_groups(0))
        offsets[row + 1] = end;

    for (marks += row * row_words; position < end; first_word += GROUP_SIZE) {
        uint word = first_word + item < row_words ? marks[first_word + item] : 0;
        if (word)
            marks[first_word + item] = 0;
        ulong length, rank = group_exclusive_sum(popcount(word), &length, scratch);
        for (; word; word &= word - 1)
            marked[rank++] = item * 32 + popcount(~word & (word - 1));
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint k = item; k < length; k += GROUP_SIZE) {
            ulong column = first_word * 32 + marked[k], cell = row * width + column;
            columns[position + k] = column;
            if (sums)
                store_word(sum_size, sums, position + k, load_word(slot_size, slots, cell));
            if (slots)
                store_word(slot_size, slots, cell, neutral);
        }
        position += length;
    }
}

// The tally counts the edges in units, so that it fits 32 bits.
KERNEL count_edges(TALLY(units), INDICES(offsets), INDICES(frontier), ulong members, ulong unit) {
    local ulong scratch[GROUP_SIZE];
    ulong own = 0, edges;
    FOR_EACH_ITEM (member, members) {
        ulong row = index_at(AS_INDICES(frontier), member);
        own += index_at(AS_INDICES(offsets), row + 1) - index_at(AS_INDICES(offsets), row);
    }
    group_exclusive_sum(own, &edges, scratch);
    if (get_local_id(0) == 0)
        tally_add(units, AS_LETTER(units), divide_up(edges, unit));
}
