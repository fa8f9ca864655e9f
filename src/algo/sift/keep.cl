// The second launch of sift.c, which serves every type.
#include "opencl/mailbox.clh"
#include "opencl/words.clh"

// Writes the offsets of the rows that start among these positions, given what each of those has before it.
INLINE void place_rows(Indices offsets, Pattern leader, Range positions, ulong base, local const uint *ranks,
                       bool has_ranks) {
    for (ulong row = get_local_id(0); row <= leader.line_count; row += GROUP_SIZE) {
        ulong start = pattern_is_sparse(leader) ? index_at(leader.offsets, row) : row * leader.column_count;
        if (start >= positions.begin && start < positions.end)
            index_set(offsets, row, base + (has_ranks ? ranks[start - positions.begin] : 0));
    }
}

// A group stops at the last entry that its span keeps. A result that exceeds its capacity is never read.
KERNEL keep_entries(INDICES(offsets), INDICES(columns), global void *values, global const uchar *flags,
                    global const uint *span_counts, PATTERN(leader), global const void *tested, ulong size,
                    ulong count, ulong capacity, ulong span) {
    local ulong scratch[GROUP_SIZE];
    local uint ranks[GROUP_SIZE];
    Pattern leader = AS_PATTERN(leader);
    uint item = get_local_id(0), kept_by_span = span_counts[get_group_id(0)];
    ulong first = get_group_id(0) * span, span_end = first + span;
    ulong position = sum_before_group(span_counts, scratch), end = position + kept_by_span;
    for (; position < end && end <= capacity; first += GROUP_SIZE) {
        ulong k = first + item, kept_by_tile;
        bool is_kept = k < count && flags[k];
        ulong rank = group_exclusive_sum(is_kept, &kept_by_tile, scratch);
        ranks[item] = rank;
        if (is_kept)
            index_set(AS_INDICES(columns), position + rank,
                      pattern_column(leader, pattern_line(leader, k), k));
        if (is_kept && values)
            store_word(size, values, position + rank, load_word(size, tested, k));
        barrier(CLK_LOCAL_MEM_FENCE);
        place_rows(AS_INDICES(offsets), leader, (Range){first, first + GROUP_SIZE}, position, ranks, true);
        position += kept_by_tile;
    }
    place_rows(AS_INDICES(offsets), leader, (Range){first, span_end}, end, ranks, false);
}
