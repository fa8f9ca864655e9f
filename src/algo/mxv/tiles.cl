// A group reads its tile's entries in one coalesced sweep and leaves the products in local memory. Then one
// item sums each short row, and a team each long one. A row that goes on into the next tile leaves a *carry*.
// Bound by the host: what mxv_recipe binds, ITEMS, SHORT_ROW, TEAM, A_IS_ISO, U_IS_ISO, U_IS_FULL,
// HOT_COLUMNS, LOCAL_COLUMNS, IS_LARGE, and what fusion_bind binds.
#include "algo/mxv/packed.h"
#include "core/fusion/evaluate.clh"
#include "opencl/sum.clh"

#define TILE (GROUP_SIZE * ITEMS)
#define IS_PACKED (HOT_COLUMNS > 0)
#define ALIGNMENT (IS_PACKED ? RUN_COLUMNS : LANES)

typedef struct {
    sum_t products[TILE];
    uchar exists[U_IS_FULL ? 1 : TILE];
} Products;

// A segment is one row's part of the products. Rows are numbered from the tile's first.
typedef struct {
    ushort row, begin, end;
} Segment;

typedef struct {
    Segment list[TILE / SHORT_ROW + 1];
    uint count;
} LongRows;

typedef struct {
    global sum_t *sums, *carries;
    global uchar *present, *carry_exists;
    ulong tile, first_row;
    uint finished_rows;
    bool continues_row; // its first row began in an earlier tile, so add_carries completes that
    const Input *inputs;
} Output;

// The sum must be empty at first.
INLINE void sum_products(Partial *sum, local const Products *tile, uint begin, uint end, uint step) {
    if (U_IS_FULL && begin < end) {
        partial_add(sum, tile->products[begin]);
        begin += step;
        for (uint k = begin; k < end; k += step)
            sum->value = add(sum->value, tile->products[k], 0, 0);
    }
    for (uint k = begin; !U_IS_FULL && k < end; k += step)
        if (tile->exists[k])
            partial_add(sum, tile->products[k]);
}

// Sums the products begin..end, as the row's result or as the tile's carry.
INLINE void deliver_sum(Output output, uint row, local const Products *tile, uint begin, uint end) {
    Partial sum = {0};
    sum_products(&sum, tile, begin, end, 1);
    if (row < output.finished_rows) {
        if (STORE_STEPS && !(row == 0 && output.continues_row))
            evaluate_store(&sum.value, sum.exists, output.inputs, output.first_row + row);
        if (output.sums)
            output.sums[output.first_row + row] = sum.value;
        if (!U_IS_FULL)
            output.present[output.first_row + row] = sum.exists;
    } else if (output.carries) {
        output.carries[output.tile] = sum.value;
        output.carry_exists[output.tile] = sum.exists;
    }
}

// The vector. Under a renumbering its first HOT_COLUMNS cells are a copy of some of the others, and the first
// LOCAL_COLUMNS of those are in local memory too.
typedef struct {
    global const u_t *values, *hot_values;
    global const uchar *present, *hot_present;
    local const u_t *local_values;
    u_t iso;
    const Input *inputs;
} Vector;

INLINE bool vector_has_entry(Vector u, column_t column) {
    return U_IS_FULL || *(column < HOT_COLUMNS ? u.hot_present + column : u.present + (column - HOT_COLUMNS));
}

INLINE u_t vector_value(Vector u, column_t column) {
#if LOAD_STEPS
    u_t value;
    evaluate_load(&value, u.inputs, column);
    return value;
#else
    return *(column < HOT_COLUMNS ? u.hot_values + column : u.values + (column - HOT_COLUMNS));
#endif
}

INLINE bool load_past_caches(void *to, global const void *from, uint size) {
    return IS_LARGE && native_load_once(to, from, size);
}

// Gives the position in the tile of an item's i-th entry.
INLINE uint position_of(uint i) {
    uint item = get_local_id(0), run = i / LANE_COLUMNS * (GROUP_SIZE / LANES) + item / LANES;
    return IS_PACKED ? run * RUN_COLUMNS + i % LANE_COLUMNS * LANES + item % LANES : i * GROUP_SIZE + item;
}

// Past the end an item repeats the last entry or run, which is cheaper than a branch.
INLINE void load_column(column_t *word, uint i, uint length, global const column_t *columns) {
    uint k = min(position_of(i), length - 1);
    if (IS_PACKED)
        k = k / RUN_COLUMNS * RUN_WORDS + position_of(i) % RUN_COLUMNS;
    if ((!IS_PACKED || i % LANE_COLUMNS < LANE_WORDS) && !load_past_caches(word, columns + k, sizeof *word))
        *word = columns[k];
}

// The neighbours' entries that share a run become column 0, which is not gathered.
INLINE void unpack_columns(column_t *inner, uint first, uint length) {
#pragma unroll
    for (uint run = 0; run < ITEMS; run += LANE_COLUMNS) {
        const uint words[LANE_WORDS] = {inner[run], inner[run + 1], inner[run + 2]};
#pragma unroll
        for (uint i = 0; i < LANE_COLUMNS; i++)
            inner[run + i] = position_of(run + i) - first < length - first ? packed_column(words, i) : 0;
    }
}

// Multiplies the entries from `first` to `length`. The loads of each stage are all issued before the first is
// needed.
INLINE void multiply_entries(local Products *tile, uint first, uint length, global const column_t *columns,
                             VALUES(a_t, a), Vector u) {
    column_t inner[ITEMS];
    a_t entry[ITEMS];
    u_t factor[ITEMS];
    bool exists[ITEMS];
#pragma unroll
    for (uint i = 0; IS_PACKED && i < ITEMS; i++)
        load_column(&inner[i], i, length, columns);
#pragma unroll
    for (uint i = 0; i < ITEMS; i++) {
        if (!IS_PACKED)
            load_column(&inner[i], i, length, columns);
        uint k = clamp(position_of(i), IS_PACKED ? first : 0, length - 1);
        if (A_IS_ISO)
            entry[i] = a_iso;
        else if (!load_past_caches(&entry[i], a_values + k, sizeof(a_t)))
            entry[i] = a_values[k];
    }
#if IS_PACKED
    unpack_columns(inner, first, length);
#endif
#pragma unroll
    for (uint i = 0; i < ITEMS; i++)
        exists[i] = vector_has_entry(u, inner[i]);
#pragma unroll
    for (uint i = 0; i < ITEMS; i++)
        factor[i] = U_IS_ISO || !exists[i] || inner[i] < LOCAL_COLUMNS ? u.iso : vector_value(u, inner[i]);
#pragma unroll
    for (uint i = 0; i < ITEMS; i++) {
        uint k = position_of(i);
        tile->products[k] =
            multiply(entry[i], inner[i] < LOCAL_COLUMNS ? u.local_values[inner[i]] : factor[i], 0, inner[i]);
        if (!U_IS_FULL)
            tile->exists[k] = exists[i];
    }
}

// Sums the rows of the entries first..end, whose products lie from `base` on.
INLINE void sum_rows(local Products *tile, local LongRows *long_rows, Output output,
                     global const offset_t *offsets, uint row_count, offset_t base, offset_t first,
                     offset_t end) {
    uint item = get_local_id(0);
    for (uint row = item; row < row_count; row += GROUP_SIZE) {
        Segment segment = {row, max(offsets[row], first) - base, min(offsets[row + 1], end) - base};
        if (segment.end - segment.begin > SHORT_ROW)
            long_rows->list[atomic_inc(&long_rows->count)] = segment;
        else
            deliver_sum(output, row, tile, segment.begin, segment.end);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // Each member of a team sums every TEAM-th product into the first of them.
    for (uint k = item / TEAM; k < long_rows->count; k += GROUP_SIZE / TEAM) {
        uint own = long_rows->list[k].begin + item % TEAM;
        Partial sum = {0};
        sum_products(&sum, tile, own, long_rows->list[k].end, TEAM);
        tile->products[own] = sum.value;
        if (!U_IS_FULL)
            tile->exists[own] = sum.exists;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = item; k < long_rows->count; k += GROUP_SIZE) {
        Segment segment = long_rows->list[k];
        deliver_sum(output, segment.row, tile, segment.begin, segment.begin + TEAM);
    }
}

INLINE ulong words_before(ulong entry) {
    return IS_PACKED ? entry / RUN_COLUMNS * RUN_WORDS : entry;
}

INLINE void prefetch_tile(Indices cuts, ulong tile, global const offset_t *offsets,
                          global const column_t *columns, global const a_t *values) {
    ulong row = index_at(cuts, 2 * tile), first = index_at(cuts, 2 * tile + 1);
    ulong rows = index_at(cuts, 2 * tile + 2) - row, entries = index_at(cuts, 2 * tile + 3) - first;
    group_prefetch(columns + words_before(first), words_before(entries) * sizeof *columns);
    group_prefetch(values + first, entries * sizeof *values);
    group_prefetch(offsets + row, rows * sizeof *offsets);
}

// A group has one tile, unless it has local columns to reuse. The entries' arrays begin at `first_entry`.
KERNEL multiply_tiles(global sum_t *sums, global uchar *present, global sum_t *carries,
                      global uchar *carry_exists, INDICES(cuts), global const offset_t *restrict offsets,
                      global const column_t *restrict columns, VALUES(a_t, a), VALUES(u_t, u),
                      global const uchar *restrict u_present, global const u_t *restrict hot_values,
                      global const uchar *restrict hot_present, ulong row_count, ulong first_tile,
                      ulong end_tile, ulong first_entry FUSED_PARAMETERS) {
    local Products tile;
    local LongRows long_rows;
    local u_t local_values[LOCAL_COLUMNS ? LOCAL_COLUMNS : 1];
    FUSED_INPUTS(inputs);
    Vector u = {u_values, hot_values, u_present, hot_present, local_values, u_iso, inputs};
    Indices cuts = AS_INDICES(cuts);
    for (uint k = get_local_id(0); k < LOCAL_COLUMNS; k += GROUP_SIZE)
        local_values[k] = hot_values[k];
    ulong number = first_tile + get_group_id(0);
    do {
        ulong first_row = index_at(cuts, 2 * number), end_row = index_at(cuts, 2 * number + 2);
        offset_t first = index_at(cuts, 2 * number + 1), end = index_at(cuts, 2 * number + 3);
        bool continues_row = STORE_STEPS && offsets[first_row] < first;
        Output output = {
            sums,          carries, present, carry_exists, number, first_row, end_row - first_row,
            continues_row, inputs};
#if LOCAL_COLUMNS
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
        if (get_local_id(0) == 0)
            long_rows.count = 0;
        // Reading from the start of a cache line halves the requests to the L2 cache, which are the limit.
        offset_t base = first / ALIGNMENT * ALIGNMENT;
        number += get_num_groups(0);
        // With so few groups resident, little else hides the wait for two arrays.
        if (LOCAL_COLUMNS && !A_IS_ISO && number < end_tile)
            prefetch_tile(cuts, number, offsets, columns, a_values);
        if (first < end)
            multiply_entries(&tile, first - base, end - base, columns + words_before(base - first_entry),
                             A_IS_ISO ? 0 : a_values + (base - first_entry), a_iso, u);
        barrier(CLK_LOCAL_MEM_FENCE);
        sum_rows(&tile, &long_rows, output, offsets + first_row, output.finished_rows + (end_row < row_count),
                 base, first, end);
    } while (LOCAL_COLUMNS && number < end_tile);
}

// Each tile has a team. The team of the first tile that carries for a row adds up all that row's carries.
KERNEL add_carries(global sum_t *sums, global uchar *present, global const sum_t *restrict carries,
                   global const uchar *restrict carry_exists, INDICES(cuts),
                   global const offset_t *restrict offsets, ulong steps_per_tile,
                   ulong tiles FUSED_PARAMETERS) {
    local PartialScratch scratch;
    FUSED_INPUTS(inputs);
    Indices cuts = AS_INDICES(cuts);
    ulong tile = get_global_id(0) / TEAM, row = 0, end_tile = 0;
    if (tile + 1 < tiles) {
        row = index_at(cuts, 2 * tile + 2);
        if (index_at(cuts, 2 * tile + 1) <= offsets[row] && offsets[row] < index_at(cuts, 2 * tile + 3))
            end_tile = (offsets[row + 1] + row - 1) / steps_per_tile;
    }
    Partial sum = {0};
    for (ulong k = tile + get_local_id(0) % TEAM; k < end_tile; k += TEAM)
        if (carry_exists[k])
            partial_add(&sum, carries[k]);
    team_sum(&sum, TEAM, &scratch);
    if (get_local_id(0) % TEAM == 0 && (STORE_STEPS ? end_tile > 0 : sum.exists)) {
        if (sums && (U_IS_FULL || present[row]))
            partial_add(&sum, sums[row]);
        evaluate_store(&sum.value, sum.exists, inputs, row);
        if (sums)
            sums[row] = sum.value;
        if (!U_IS_FULL)
            present[row] = 1;
    }
}
