// The second pass over a merge path (path.h). Each item turns its record into the offsets of the lines that
// end there, and lists its kept cells in local memory. The group then writes those cells, neighbouring items
// taking neighbouring ones. Bound by the host: column_t, position_t, ITEMS, LOOKED_UP, and what
// bind_combination lists.
#include "algo/merge/rule.h"
#include "algo/merge/steps.clh"
#include "algo/primitives/theta.clh"
#include "opencl/mailbox.clh"

#define NEEDS_ROWS (READS_INDICES || LOOKED_UP)
// An item loads this many cells before it stores any, so that the loads overlap.
#define BATCH (first_t_SIZE + second_t_SIZE <= 16 && !LOOKED_UP ? 4 : 1)

// The low half of a listed cell has twice its position in the tile's part of A, plus 1 if it uses the first
// value. The high half has the same for B and the second value.
typedef struct {
    uint cells[TILE + TILE / LANES];
    ushort lines[NEEDS_ROWS ? TILE + TILE / LANES : 1];
} List;

// These count the line ends, the entries and the kept cells that lie before a point of the path.
typedef struct {
    position_t line, a, b, kept;
} Progress;

// Any of the arrays may be missing. A missing map keeps the numbers.
typedef struct {
    Indices offsets;
    global column_t *columns;
    global result_t *values;
    global const uint *row_map, *column_map;
} Output;

// A missing array stands for the iso value. With stand-ins, every kept cell is combined.
typedef struct {
    global const first_t *first_values;
    global const second_t *second_values;
    first_t first_iso, first_stand_in;
    second_t second_iso, second_stand_in;
    bool has_stand_ins;
} Operands;

// Counts the entries of A and of B among those steps of the record, in the halves of a word.
INLINE uint entries_among(uint2 record, uint steps) {
    return halves(popcount(record.x & steps), popcount(high_half(record.x) & steps));
}

INLINE uint lowest_bit(uint bits) {
    return bits & -bits;
}

// `before` counts the tile's entries before this item's steps, and `slot` its kept cells.
INLINE void list_cells(local List *list, uint2 record, uint start, uint before, uint slot) {
    for (uint steps = kept_steps(record); steps; steps &= steps - 1, slot++) {
        uint bit = lowest_bit(steps), step = popcount(bit - 1),
             entries = before + entries_among(record, bit - 1);
        list->cells[spread(slot)] = 2 * entries + (record.y >> step & halves(1, 1));
        if (NEEDS_ROWS)
            list->lines[spread(slot)] = start + step - low_half(entries) - high_half(entries);
    }
}

// A line that is not picked has the largest number.
INLINE void write_offsets(const Output *out, uint2 record, uint steps, position_t line, position_t kept) {
    uint ends = ~(record.x | high_half(record.x)) & ((1u << steps) - 1);
    for (; ends; ends &= ends - 1, line++) {
        position_t number = out->row_map ? out->row_map[line] : line;
        if (!out->row_map || number != UINT_MAX)
            index_set(out->offsets, number + 1, kept + popcount(kept_steps(record) & (lowest_bit(ends) - 1)));
    }
}

INLINE void write_cells(const Output *out, const Path *path, const Operands *in, local const List *list,
                        const Progress *at, uint slot, uint count AND_THETA(global const uchar *theta)) {
    uint cell[BATCH];
    ulong row[BATCH];
    column_t column[BATCH];
    first_t x[BATCH];
    second_t y[BATCH];
#pragma unroll
    for (uint i = 0; i < BATCH; i++) {
        uint k = spread(min(slot + i * GROUP_SIZE, count - 1));
        cell[i] = list->cells[k];
        row[i] = NEEDS_ROWS ? pattern_row_of(path->a, at->line + list->lines[k]) : 0;
        position_t in_a = at->a + low_half(cell[i]) / 2, in_b = at->b + high_half(cell[i]) / 2;
        column[i] = LOOKED_UP || cell[i] & halves(1, 0) ? column_at(path->a, in_a) : column_at(path->b, in_b);
        ulong found = LOOKED_UP ? pattern_find(path->b, row[i], column[i]) : 0;
        ulong in_first = LOOKED_UP == LOOKS_UP_FIRST ? found : in_a, in_second = LOOKED_UP == LOOKS_UP_SECOND
                                                                                     ? found
                                                                                 : LOOKED_UP ? in_a
                                                                                             : in_b;
        x[i] = cell[i] & halves(1, 0) ? VALUE_AT(in->first, in_first) : in->first_stand_in;
        y[i] = cell[i] & halves(0, 1) ? VALUE_AT(in->second, in_second) : in->second_stand_in;
    }
#pragma unroll
    for (uint i = 0; i < BATCH; i++) {
        ulong position = (ulong)(at->kept + slot) + i * GROUP_SIZE;
        bool exists = slot + i * GROUP_SIZE < count;
        uint uses = in->has_stand_ins ? halves(1, 1) : cell[i] & halves(1, 1);
        column_t number = out->column_map ? out->column_map[column[i]] : column[i];
        if (exists && out->columns)
            out->columns[position] = number;
        if (exists && out->values)
            out->values[position] = uses == halves(1, 1)
                                        ? combine(x[i], y[i], row[i], column[i] AND_THETA(theta))
                                    : uses == halves(1, 0) ? from_first(x[i])
                                                           : from_second(y[i]);
    }
}

KERNEL write_kept(INDICES(offsets), global column_t *restrict columns, global result_t *restrict values,
                  global const uint2 *restrict records, global const ulong *restrict starts,
                  global const uint *restrict counts, PATH_PARAMETERS, global const uint *restrict row_map,
                  global const uint *restrict column_map, VALUES(first_t, first), VALUES(second_t, second),
                  VALUES(first_t, first_stand_in), VALUES(second_t, second_stand_in),
                  ulong has_stand_ins AND_THETA(global const uchar *theta)) {
    local List list;
    local ulong scratch[GROUP_SIZE];
    Path path = AS_PATH;
    Output out = {AS_INDICES(offsets), columns, values, row_map, column_map};
    Operands in = {first_values, second_values,       first_iso,    first_stand_in_iso,
                   second_iso,   second_stand_in_iso, has_stand_ins};
    uint2 record = records[record_index(&path, 0)];
    position_t line = starts[2 * get_group_id(0)], a = starts[2 * get_group_id(0) + 1];
    Progress at = {line, a, tile_start(&path, 0) - line - a, sum_before_group(counts, scratch)};
    if (offsets_data && get_global_id(0) == 0)
        index_set(out.offsets, 0, 0);

    for (uint tile = 0; tile < path.span_tiles; tile++) {
        uint length = tile_start(&path, tile + 1) - tile_start(&path, tile), step = first_step(&path, length);
        ulong own = upsample(popcount(kept_steps(record)), entries_among(record, 0xffff)), total;
        ulong before = group_exclusive_sum(own, &total, scratch);
        uint kept = total >> 32, earlier_lines = step - low_half(before) - high_half(before);
        list_cells(&list, record, step, before, before >> 32);
        if (offsets_data)
            write_offsets(&out, record, step_count(&path, length), at.line + earlier_lines,
                          at.kept + (uint)(before >> 32));
        record = records[record_index(&path, min(tile + 1, path.span_tiles - 1))];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint slot = get_local_id(0); slot < kept; slot += BATCH * GROUP_SIZE)
            write_cells(&out, &path, &in, &list, &at, slot, kept AND_THETA(theta));
        at.line += length - low_half(total) - high_half(total);
        at.a += low_half(total);
        at.b += high_half(total);
        at.kept += kept;
    }
}
