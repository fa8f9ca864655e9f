// This kernel adds the products into the cells of a mask. For an entry A(i,k), the shorter of row i of the
// mask and row k of B *leads*: each of its columns is a product, and is looked for in the other.
#include "algo/mxm/product_batch.clh"

// Returns the entry at which a group's work starts. A line whose sums are ordered stays with one group.
INLINE ulong first_entry(Pattern a, Indices rows, ulong entry, ulong entries, ulong most_turns) {
    if (entry >= entries || most_turns == 0)
        return lesser(entry, entries);
    Range line = pattern_positions(a, rows.data ? index_at(rows, entry) : 0);
    return line.end - line.begin <= most_turns ? line.begin : entry;
}

// A group has about `share` entries, which is at most its size.
KERNEL add_inside_mask(global slot_t *slots, global uchar *found, PATTERN(c), PATTERN(a), VALUES(a_t, a),
                       INDICES(rows), PATTERN(b), VALUES(b_t, b), ulong entry_count, ulong share,
                       ulong most_turns) {
    local Batch batch;
    local ulong c_firsts[GROUP_SIZE];
    local uint c_lengths[GROUP_SIZE];
    local uint2 b_rows[GROUP_SIZE];
    Pattern a = AS_PATTERN(a);
    uint item = get_local_id(0);
    ulong next = first_entry(a, AS_INDICES(rows), get_group_id(0) * share, entry_count, most_turns),
          end = first_entry(a, AS_INDICES(rows), (get_group_id(0) + 1) * share, entry_count, most_turns);
    Sums sums = {.slots = slots, .is_ordered = most_turns > 0, .is_shared = true};
    for (; next < end; next += share) {
        uint count = lesser(end - next, share), led = 0;
        if (item < count) {
            Range c_row =
                pattern_positions(AS_PATTERN(c), rows_data ? index_at(AS_INDICES(rows), next + item) : 0);
            uint2 b_row = scaled_row(a, AS_PATTERN(b), next + item);
            c_firsts[item] = c_row.begin;
            c_lengths[item] = c_row.end - c_row.begin;
            b_rows[item] = b_row;
            led = lesser(c_row.end - c_row.begin, b_row.y - b_row.x);
        }
        uint products = batch_start(&batch, (uint2)(0, led));
        for (uint first = 0, turn = 0; first < products; first += GROUP_SIZE) {
            uint entry;
            find_entries(&entry, &batch, count, first, products);
            uint k = batch.shifts[entry] + product_number(first, 0, products);
            uint2 b_row = b_rows[entry];
            global const uint *in_c = (global const uint *)c_columns_data + c_firsts[entry],
                              *in_b = B_COLUMNS + b_row.x;
            bool c_leads = c_lengths[entry] < b_row.y - b_row.x;
            uint column = (c_leads ? in_c : in_b)[k], searched = max(c_lengths[entry], b_row.y - b_row.x);
            uint match = count_below(c_leads ? in_b : in_c, searched - 1, column);
            bool is_found = (c_leads ? in_b : in_c)[match] == column && has_product(first, 0, products);
            ulong cell = c_firsts[entry] + (c_leads ? k : match);
            sum_t term = neutral_sum();
            if (is_found) {
                term =
                    multiply(VALUE_AT(a, next + entry), VALUE_AT(b, b_row.x + (c_leads ? match : k)), 0, 0);
                // OpenCL has no atomic bytes, but all that write this one write the same.
                found[cell] = true;
            }
            turn = add_in_turns(&sums, &batch, turn, min(first + GROUP_SIZE, products),
                                is_found && slots ? entry : NO_ENTRY, cell, term);
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
}
