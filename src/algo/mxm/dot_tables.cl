// Each group has a run of the mask's cells. For each row among them it puts A's row in local memory, a
// *slice* at a time, and a team scans the row of B's transpose for each cell. Both rows are sorted, so a
// cursor for each cell lets all the slices together read that row once. Bound by the host: what mxm_recipe
// binds, TEAM, CELLS, SLOTS, READS_A.
#include "opencl/sum.clh"

#define VACANT 0xffffffffu
#define LOADS 4

// A slice is hashed into a table that is at most half full. If its values are not read, and it lies within
// the columns that a bitmap of the same size covers, it is marked there instead.
typedef struct {
    uint begin, end;                // its positions in A
    uint first_column, last_column; // which it has
    uint size;                      // in words
    bool is_bitmap;
} Slice;

typedef struct {
    global const uint *a_columns, *b_columns;
    Indices a_sorted, b_sorted; // the same arrays, to be searched
    global const a_t *a_values;
    global const b_t *b_values;
    a_t a_iso;
    b_t b_iso;
    local uint *table;
    local ushort *places; // of each key within the slice
} Operands;

INLINE void cut_slice(Slice *slice, const Operands *in, uint begin, uint row_end) {
    global const uint *columns = in->a_columns;
    uint end = begin + min(row_end - begin, (uint)SLOTS / 2), first = columns[begin];
    bool is_bitmap = !READS_A && end - begin > SLOTS / 64 && columns[end - 1] - first < SLOTS * 32;
    if (is_bitmap)
        end = columns[row_end - 1] - first < SLOTS * 32
                  ? row_end
                  : lower_bound(in->a_sorted, end, row_end, first + SLOTS * 32UL);
    uint last = columns[end - 1];
    slice->begin = begin;
    slice->end = end;
    slice->first_column = first;
    slice->last_column = last;
    slice->size = is_bitmap ? (last - first) / 32 + 1 : min(16u << (31 - clz(end - begin)), (uint)SLOTS);
    slice->is_bitmap = is_bitmap;
}

INLINE uint home_of(uint column, uint size) {
    return column * 0x9e3779b1u >> (clz(size) + 1);
}

INLINE void load_slice(const Slice *slice, const Operands *in) {
    for (uint slot = get_local_id(0); slot < slice->size; slot += GROUP_SIZE)
        in->table[slot] = slice->is_bitmap ? 0 : VACANT;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = get_local_id(0); k < slice->end - slice->begin; k += GROUP_SIZE) {
        uint column = in->a_columns[slice->begin + k], bit = column - slice->first_column;
        if (slice->is_bitmap) {
            atomic_or(&in->table[bit / 32], 1u << bit % 32);
            continue;
        }
        uint slot = home_of(column, slice->size);
        while (atomic_cmpxchg(&in->table[slot], VACANT, column) != VACANT)
            slot = (slot + 1) & (slice->size - 1);
        if (READS_A)
            in->places[slot] = k;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

// Returns the column's place in the slice, or VACANT. The place is 0 if no values are read.
INLINE uint place_of(const Slice *slice, const Operands *in, uint column) {
    uint bit = column - slice->first_column;
    if (bit > slice->last_column - slice->first_column)
        return VACANT;
    if (slice->is_bitmap)
        return in->table[bit / 32] >> bit % 32 & 1 ? 0 : VACANT;
    uint slot = home_of(column, slice->size), found = in->table[slot];
    while (found != column && found != VACANT)
        found = in->table[slot = (slot + 1) & (slice->size - 1)];
    return found == VACANT ? VACANT : READS_A ? in->places[slot] : 0;
}

INLINE void add_product(Partial *sum, const Operands *in, uint in_a, uint in_b) {
    partial_add(sum, multiply(VALUE_AT(in->a, in_a), VALUE_AT(in->b, in_b), 0, 0));
}

// Returns a position before which this item has seen only columns that no later slice has.
INLINE uint scan_row(Partial *sum, const Slice *slice, const Operands *in, uint begin, uint end) {
    uint next = begin;
    for (uint k = begin + get_local_id(0) % TEAM; k < end; k += LOADS * TEAM) {
        uint columns[LOADS];
        UNROLL_ON_GPU
        for (uint load = 0; load < LOADS; load++)
            columns[load] = k + load * TEAM < end ? in->b_columns[k + load * TEAM] : VACANT;
        UNROLL_ON_GPU
        for (uint load = 0; load < LOADS; load++) {
            uint place = place_of(slice, in, columns[load]);
            if (place != VACANT)
                add_product(sum, in, slice->begin + place, k + load * TEAM);
            next = columns[load] <= slice->last_column ? k + load * TEAM + 1 : next;
        }
        if (columns[LOADS - 1] > slice->last_column)
            break;
    }
    return next;
}

INLINE void search_row(Partial *sum, const Slice *slice, const Operands *in, uint begin, uint end) {
    for (uint k = slice->begin + get_local_id(0) % TEAM; k < slice->end; k += TEAM) {
        begin = lower_bound(in->b_sorted, begin, end, in->a_columns[k]);
        if (begin < end && in->b_columns[begin] == in->a_columns[k])
            add_product(sum, in, k, begin);
    }
}

KERNEL dot_by_tables(global sum_t *sums, global uchar *found, MASK(mask), PATTERN(a), VALUES(a_t, a),
                     PATTERN(b), VALUES(b_t, b), ulong count) {
    const uint steps_per_search = 32;
    local PartialScratch scratch;
    local uint table[SLOTS], cursors[CELLS], ends[CELLS], lines[CELLS];
    local ushort places[READS_A ? SLOTS : 1];
    Mask mask = AS_MASK(mask);
    const Pattern a = AS_PATTERN(a), b = AS_PATTERN(b);
    const Operands in = {a_columns_data,
                         b_columns_data,
                         {(global void *)a_columns_data, false},
                         {(global void *)b_columns_data, false},
                         a_values,
                         b_values,
                         a_iso,
                         b_iso,
                         table,
                         places};
    ulong base = get_group_id(0) * CELLS;
    uint item = get_local_id(0), cells = lesser(count - base, CELLS);
    for (uint cell = item; cell < cells; cell += GROUP_SIZE) {
        Range row = pattern_positions(b, index_at(mask.pattern.columns, base + cell));
        cursors[cell] = mask_allows(mask, base + cell) ? row.begin : row.end;
        ends[cell] = row.end;
        lines[cell] = pattern_line(mask.pattern, base + cell);
        found[base + cell] = false;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    for (uint row_begin = 0, row_end; row_begin < cells; row_begin = row_end) {
        row_end = lesser(index_at(mask.pattern.offsets, lines[row_begin] + 1) - base, cells);
        Range a_row = pattern_positions(a, pattern_row_of(mask.pattern, lines[row_begin]));
        for (uint position = a_row.begin; position < a_row.end;) {
            Slice slice;
            cut_slice(&slice, &in, position, a_row.end);
            load_slice(&slice, &in);
            for (uint first = row_begin; first < row_end; first += GROUP_SIZE / TEAM) {
                uint cell = first + item / TEAM, begin = 0, end = 0, next = 0;
                Partial sum = {0};
                if (cell < row_end) {
                    begin = cursors[cell];
                    end = ends[cell];
                }
                if ((end - begin) / steps_per_search > slice.end - slice.begin)
                    search_row(&sum, &slice, &in, begin, end);
                else
                    next = scan_row(&sum, &slice, &in, begin, end);
                team_sum(&sum, TEAM, &scratch);
                if (next > begin && slice.end < a_row.end)
                    atomic_max(&cursors[cell], next);
                if (item % TEAM == 0 && sum.exists) {
                    if (sums && position > a_row.begin && found[base + cell])
                        partial_add(&sum, sums[base + cell]);
                    if (sums)
                        sums[base + cell] = sum.value;
                    found[base + cell] = true;
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);
            position = slice.end;
        }
    }
}
