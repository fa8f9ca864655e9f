// A group takes a line that is too long for a tile, one *window* of columns at a time. It marks the window's
// columns in a bitmap, in which the number of marks before a column is that column's cell. It then goes over
// the products again, and adds them entry after entry. The next window starts at the least column left over.
// Bound by the host: LOCAL_WORDS, the room for the bitmap, its ranks and the first sums of a window.
#include "algo/mxm/product_batch.clh"

typedef struct {
    uint first, end; // These are columns.
    bool is_whole;   // The window has every column.
    local uint *words, *ranks;
} Window;

// Starts a batch of the parts of B's rows that lie in the window, and lowers *left_over to any column beyond.
INLINE uint start_in_window(local Batch *batch, const Window *window, Pattern a, Pattern b, ulong first_entry,
                            ulong end, uint *left_over) {
    global const uint *columns = b.columns.data;
    ulong entry = first_entry + get_local_id(0);
    uint2 row = entry < end ? scaled_row(a, b, entry) : (uint2)(0, 0);
    if (!window->is_whole) {
        uint row_end = row.y;
        row = row.x + (uint2)(count_below(columns + row.x, row_end - row.x, window->first),
                              count_below(columns + row.x, row_end - row.x, window->end));
        *left_over = min(*left_over, row.y < row_end ? columns[row.y] : NO_COLUMN);
    }
    return batch_start(batch, row);
}

// Returns the least column beyond the window that the item has seen.
INLINE uint mark_columns(local Batch *batch, const Window *window, Pattern a, Pattern b, Mask mask,
                         ulong line) {
    uint left_over = NO_COLUMN;
    Range own = pattern_positions_in_line(a, line), mask_row = mask_row_of(mask, a, line);
    for (ulong next = own.begin; next < own.end; next += GROUP_SIZE) {
        uint products = start_in_window(batch, window, a, b, next, own.end, &left_over);
        for (uint first = 0; first < products; first += ITEMS * GROUP_SIZE) {
            uint entries[ITEMS], columns[ITEMS];
            find_entries(entries, batch, lesser(own.end - next, GROUP_SIZE), first, products);
            FOR_EACH_IN_FLIGHT (i)
                columns[i] =
                    ((global const uint *)
                         b.columns.data)[batch->shifts[entries[i]] + product_number(first, i, products)];
            FOR_EACH_IN_FLIGHT (i) {
                uint bit = columns[i] - window->first;
                if (has_product(first, i, products) && is_allowed(mask, mask_row, columns[i]))
                    atomic_or(&window->words[bit / 32], 1u << bit % 32);
            }
        }
    }
    return left_over;
}

// Returns the number of marks, and notes those before each word if the window has ranks.
INLINE uint rank_marks(const Window *window, uint words, local uint *scratch) {
    // An odd share keeps neighbouring items on different banks.
    uint share = (words + GROUP_SIZE - 1) / GROUP_SIZE | 1, first = min((uint)get_local_id(0) * share, words),
         end = min(first + share, words), own = 0, total;
    for (uint word = first; word < end; word++)
        own += popcount(window->words[word]);
    uint rank = count_before(own, &total, scratch);
    for (uint word = first; window->ranks != window->words && word < end; word++) {
        window->ranks[word] = rank;
        rank += popcount(window->words[word]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return total;
}

// The columns pass through local memory, so that neighbouring items write neighbouring cells.
INLINE void write_columns(global uint *columns, uint cells, const Window *window, uint words,
                          local uint *staged, uint room) {
    uint done = 0;
    do {
        for (uint word = get_local_id(0); cells > 0 && word < words; word += GROUP_SIZE) {
            uint cell = window->ranks[word],
                 bits = cell + 32 > done && cell < done + room ? window->words[word] : 0;
            for (; bits; bits &= bits - 1, cell++)
                if (cell - done < room)
                    staged[cell - done] = window->first + 32 * word + 31 - clz(bits & -bits);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint k = get_local_id(0); k < min(cells - done, room); k += GROUP_SIZE)
            columns[done + k] = staged[k];
        barrier(CLK_LOCAL_MEM_FENCE);
        done += room;
    } while (done < cells);
}

INLINE void add_products(const Sums *sums, local Batch *batch, const Window *window, Pattern a, Pattern b,
                         Range own, VALUES(a_t, a), VALUES(b_t, b)) {
    uint left_over = NO_COLUMN;
    for (ulong next = own.begin; next < own.end; next += GROUP_SIZE) {
        uint products = start_in_window(batch, window, a, b, next, own.end, &left_over);
        for (uint first = 0, turn = 0; first < products; first += ITEMS * GROUP_SIZE) {
            uint entries[ITEMS], cells[ITEMS];
            sum_t terms[ITEMS];
            find_entries(entries, batch, lesser(own.end - next, GROUP_SIZE), first, products);
            FOR_EACH_IN_FLIGHT (i) {
                uint position = batch->shifts[entries[i]] + product_number(first, i, products);
                cells[i] = ((global const uint *)b.columns.data)[position] - window->first;
                terms[i] = multiply(VALUE_AT(a, next + entries[i]), VALUE_AT(b, position), 0, 0);
            }
            FOR_EACH_IN_FLIGHT (i) {
                uint word = window->words[cells[i] / 32], bit = 1u << cells[i] % 32;
                cells[i] = window->ranks[cells[i] / 32] + popcount(word & (bit - 1));
                if (!has_product(first, i, products) || (HAS_MASK && !(word & bit)))
                    entries[i] = NO_ENTRY;
            }
            UNROLL_ON_GPU
            for (uint i = 0; i < ITEMS; i++)
                turn = add_in_turns(sums, batch, turn, min(first + (i + 1) * GROUP_SIZE, products),
                                    entries[i], cells[i], terms[i]);
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
}

INLINE void start_sums(const Sums *sums, uint cells) {
    for (uint cell = get_local_id(0); cell < cells; cell += GROUP_SIZE)
        if (cell < sums->near_cells)
            sums->near[cell] = neutral_sum();
        else
            sums->slots[cell] = slot_of(neutral_sum());
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

// Each of the longest lines has `slices` groups, which share out its columns and note their counts. A window
// has up to `most_words`. A line of more than `most_turns` takes no turns.
KERNEL mark_windows(PRODUCT_PARAMETERS, global const Job *jobs, global uint *slice_counts, ulong longest_jobs,
                    ulong slices, ulong most_words, ulong most_turns) {
    local Batch batch;
    local union {
        uint words[LOCAL_WORDS];
        sum_t sums[LOCAL_WORDS * sizeof(uint) / sizeof(sum_t)];
    } room;
    local uint next_window;
    Pattern a = AS_PATTERN(a), b = AS_PATTERN(b);
    uint item = get_local_id(0), group = get_group_id(0), sliced_groups = longest_jobs * slices;
    bool is_longest = group < sliced_groups;
    uint job = is_longest ? group / (uint)slices : group - sliced_groups,
         slice = is_longest ? group % (uint)slices : 0;
    ulong line = jobs[job_position(is_longest, job, AS_PATTERN(a).line_count)].first_line;
    uint width = is_longest ? divide_up(AS_PATTERN(b).column_count, slices) : AS_PATTERN(b).column_count,
         end = lesser((slice + 1ul) * width, AS_PATTERN(b).column_count);
    uint words = lesser(most_words, divide_up(width, 32)), spare_words = counts ? 0 : LOCAL_WORDS - 2 * words,
         count = 0;
    for (uint earlier = group - slice; !counts && earlier < group; earlier++)
        count += slice_counts[earlier];
    Range entries = pattern_positions_in_line(a, line);
    Window window;
    window.is_whole = 32 * words >= AS_PATTERN(b).column_count && width == AS_PATTERN(b).column_count;
    window.words = room.words + spare_words;
    window.ranks = window.words + (counts ? 0 : words);
    Sums sums;
    sums.near = room.sums;
    sums.is_ordered = entries.end - entries.begin <= most_turns;
    sums.is_shared = !sums.is_ordered;
    sums.near_cells = sums.is_ordered ? spare_words * sizeof(uint) / sizeof(sum_t) : 0;

    uint first = slice * width;
    do {
        window.first = first;
        window.end = lesser(first + 32ul * words, end);
        for (uint word = item; word < words; word += GROUP_SIZE)
            window.words[word] = 0;
        if (item == 0)
            next_window = NO_COLUMN;
        barrier(CLK_LOCAL_MEM_FENCE);
        uint left_over = mark_columns(&batch, &window, a, b, AS_MASK(mask), line);
        if (left_over != NO_COLUMN)
            atomic_min(&next_window, left_over);
        barrier(CLK_LOCAL_MEM_FENCE);
        first = next_window;
        uint cells = rank_marks(&window, words, batch.scratch), summed = slots ? cells : 0;
        ulong first_cell = counts ? 0 : index_at(AS_INDICES(c_offsets), line) + count;
        count += cells;
        write_columns(c_columns + first_cell, counts ? 0 : cells, &window, words, room.words, spare_words);

        sums.slots = slots ? slots + first_cell : 0;
        start_sums(&sums, summed);
        add_products(&sums, &batch, &window, a, b, (Range){entries.begin, summed ? entries.end : 0}, a_values,
                     a_iso, b_values, b_iso);
        for (uint cell = item; cell < min(summed, sums.near_cells); cell += GROUP_SIZE)
            sums.slots[cell] = slot_of(sums.near[cell]);
    } while (first < end);
    if (counts && item == 0) {
        atomic_add(&counts[line], count);
        if (is_longest)
            slice_counts[group] = count;
    }
}
