// In these kernels an item has one line of A. The first puts the lines in bins. If all of a group's lines are
// tiny, each item merges its few rows of B, whose heads it keeps in registers.
// Bound by the host: WAYS, the most entries of a tiny line; STAGED_CELLS.
#include "algo/mxm/product_rows.clh"

#define FOR_EACH_WAY(way) UNROLL_ON_GPU for (uint way = 0; way < WAYS; way++)

enum { MOST_MERGED_PRODUCTS = MERGED_PRODUCTS_PER_WAY * WAYS };

typedef struct {
    uint next[WAYS], end[WAYS]; // These are positions in B.
    uint column[WAYS];          // This is the column at `next`, or NO_COLUMN at the end.
} Heads;

INLINE uint column_at(Pattern b, uint position, uint end) {
    return position < end ? ((global const uint *)b.columns.data)[position] : NO_COLUMN;
}

INLINE b_t value_at(VALUES(b_t, b), uint position, uint end) {
    return position < end ? VALUE_AT(b, position) : b_iso;
}

INLINE void start_heads(Heads *heads, Pattern a, Pattern b, ulong first_entry, ulong length) {
    FOR_EACH_WAY (way) {
        uint2 row = way < length ? scaled_row(a, b, first_entry + way) : (uint2)(0, 0);
        heads->next[way] = row.x;
        heads->end[way] = row.y;
    }
    FOR_EACH_WAY (way)
        heads->column[way] = column_at(b, heads->next[way], heads->end[way]);
}

INLINE uint least_column(const Heads *heads) {
    uint least = NO_COLUMN;
    FOR_EACH_WAY (way)
        least = min(least, heads->column[way]);
    return least;
}

INLINE uint count_merged(Heads *heads, Pattern a, Pattern b, Mask mask, ulong line) {
    Range mask_row = mask_row_of(mask, a, line);
    uint count = 0;
    for (uint column = least_column(heads); column != NO_COLUMN; column = least_column(heads)) {
        count += is_allowed(mask, mask_row, column);
        FOR_EACH_WAY (way)
            if (heads->column[way] == column)
                heads->column[way] = column_at(b, ++heads->next[way], heads->end[way]);
    }
    return count;
}

// Returns the line's products, or limit + 1 if they are more than the limit.
INLINE uint count_products(const Heads *heads, Pattern a, Pattern b, ulong first_entry, ulong length,
                           uint limit) {
    ulong products = 0;
    FOR_EACH_WAY (way)
        products += heads->end[way] - heads->next[way];
    for (ulong entry = first_entry + WAYS; entry < first_entry + length; entry++) {
        uint2 row = scaled_row(a, b, entry);
        products += row.y - row.x;
    }
    return lesser(products, limit + 1);
}

// Packs consecutive lines into tiles, greedily. A size is a line's products and its entries. The size of a
// line that starts a tile becomes the tile's lines and its most entries, and every other becomes zero.
INLINE void pack_tiles(local uint2 *sizes, uint2 limits) {
    uint first = 0, most_entries = 0;
    uint2 sum = 0;
    for (uint line = 0; line <= GROUP_SIZE; line++) {
        uint2 size = line < GROUP_SIZE ? sizes[line] : limits + 1;
        if (line < GROUP_SIZE)
            sizes[line] = 0;
        if (any(sum + size > limits)) {
            if (sum.x > 0)
                sizes[first] = (uint2)(line - first, most_entries);
            bool is_long = any(size > limits);
            first = line + is_long;
            size = is_long ? 0 : size;
            sum = most_entries = 0;
        }
        sum += size;
        most_entries = max(most_entries, size.y);
    }
}

INLINE void add_job(global Job *jobs, global uint *job_counts, Bin bin, ulong capacity, Job job) {
    jobs[job_position(bin == SORTED_BIN || bin == LONGEST_BIN, atomic_inc(&job_counts[bin]), capacity)] = job;
}

// Counts the cells of tiny lines, and gives every other line a count of zero.
KERNEL choose_bins(PRODUCT_PARAMETERS, global Job *runs, global Job *long_lines, global uint *job_counts,
                   ulong tile_products, ulong tile_entries) {
    local uint2 sizes[GROUP_SIZE];
    local uint is_mixed;
    Pattern a = AS_PATTERN(a), b = AS_PATTERN(b);
    uint item = get_local_id(0);
    ulong line = get_global_id(0), lines = AS_PATTERN(a).line_count;
    if (item == 0)
        is_mixed = false;
    barrier(CLK_LOCAL_MEM_FENCE);
    ulong first_entry = index_at(a.offsets, lesser(line, lines)),
          length = index_at(a.offsets, lesser(line + 1, lines)) - first_entry;
    Heads heads;
    start_heads(&heads, a, b, first_entry, length);
    uint products = length > tile_entries ? tile_products + 1
                                          : count_products(&heads, a, b, first_entry, length, tile_products);
    if (length > WAYS || products > lesser(MOST_MERGED_PRODUCTS, tile_products))
        atomic_or(&is_mixed, true);
    sizes[item] =
        line < lines ? (uint2)(products, (uint)lesser(length, tile_entries)) : (uint2)(UINT_MAX / 2, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (is_mixed && item == 0)
        pack_tiles(sizes, (uint2)((uint)tile_products, (uint)tile_entries));
    barrier(CLK_LOCAL_MEM_FENCE);
    if (line >= lines)
        return;
    counts[line] = is_mixed ? 0 : count_merged(&heads, a, b, AS_MASK(mask), line);
    if (!is_mixed && item == 0)
        add_job(runs, job_counts, MERGED_BIN, lines, (Job){line, lesser(GROUP_SIZE, lines - line), 0});
    else if (is_mixed && sizes[item].x > 0)
        add_job(runs, job_counts, SORTED_BIN, lines, (Job){line, sizes[item].x, sizes[item].y});
    else if (products > tile_products)
        add_job(long_lines, job_counts, length > tile_entries ? LONGEST_BIN : LONG_BIN, lines,
                (Job){line, 1, 0});
}

// The cells pass through local memory, so that neighbouring items write neighbouring cells. An item waits
// until there is room for its next one.
KERNEL merge_lines(PRODUCT_PARAMETERS, global const Job *jobs) {
    local uint staged_columns[STAGED_CELLS];
    local slot_t staged_slots[STAGED_CELLS];
    Pattern a = AS_PATTERN(a), b = AS_PATTERN(b);
    Job job = jobs[get_group_id(0)];
    uint item = get_local_id(0);
    ulong line = job.first_line + (ulong)min(item, job.lines - 1u),
          first = index_at(AS_INDICES(c_offsets), job.first_line);
    uint cell = index_at(AS_INDICES(c_offsets), line) - first,
         cells = index_at(AS_INDICES(c_offsets), (ulong)job.first_line + job.lines) - first;
    ulong first_entry = index_at(a.offsets, line),
          length = item < job.lines ? index_at(a.offsets, line + 1) - first_entry : 0;
    Heads heads;
    start_heads(&heads, a, b, first_entry, length);
    Mask mask = AS_MASK(mask);
    Range mask_row = mask_row_of(mask, a, line);
    // A head's value is loaded with its column, so that no way waits for the load of another.
    a_t factors[WAYS];
    b_t values[WAYS];
    FOR_EACH_WAY (way) {
        factors[way] = way < length ? VALUE_AT(a, first_entry + way) : a_iso;
        values[way] = value_at(b_values, b_iso, heads.next[way], heads.end[way]);
    }
    uint column = least_column(&heads), done = 0;
    do {
        for (; column != NO_COLUMN && cell - done < STAGED_CELLS; column = least_column(&heads)) {
            sum_t sum = neutral_sum();
            FOR_EACH_WAY (way)
                if (heads.column[way] == column) {
                    sum = add(sum, multiply(factors[way], values[way], 0, 0), 0, 0);
                    heads.column[way] = column_at(b, ++heads.next[way], heads.end[way]);
                    values[way] = value_at(b_values, b_iso, heads.next[way], heads.end[way]);
                }
            if (is_allowed(mask, mask_row, column)) {
                staged_columns[cell - done] = column;
                staged_slots[cell++ - done] = slot_of(sum);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint k = item; k < min(cells - done, (uint)STAGED_CELLS); k += GROUP_SIZE) {
            c_columns[first + done + k] = staged_columns[k];
            if (slots)
                slots[first + done + k] = staged_slots[k];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        done += STAGED_CELLS;
    } while (done < cells);
}
