// A group reads its tile's entries in one coalesced sweep and leaves the products in local memory. Then one
// item sums each short row, and a team each long one. A row that goes on into the next tile leaves a *carry*.
// Bound by the host: what mxv_recipe binds, ITEMS, SHORT_ROW, TEAM, A_IS_ISO, U_IS_ISO, U_IS_FULL,
// IS_LARGE, and what fusion_bind binds.
#include "core/fusion/evaluate.clh"
#include "opencl/sum.clh"

#define TILE (GROUP_SIZE * ITEMS)
#define CARRY_BATCH 8
// The compiler drops an ordinary load of a column that nothing uses.
#define GATHERS (!U_IS_ISO || !U_IS_FULL)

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

typedef struct {
    global const u_t *values;
    global const uchar *present;
    u_t iso;
    const Input *inputs;
} Vector;

INLINE u_t vector_value(Vector u, column_t column) {
#if LOAD_STEPS
    u_t value;
    evaluate_load(&value, u.inputs, column);
    return value;
#else
    return u.values[column];
#endif
}

INLINE bool load_past_caches(void *to, global const void *from, uint size) {
    return IS_LARGE && native_load_once(to, from, size);
}

// The loads of each stage are all issued before the first is needed. Past the end an item repeats the last
// entry, which is cheaper than a branch.
INLINE void multiply_entries(local Products *tile, uint length, global const column_t *columns,
                             VALUES(a_t, a), Vector u) {
    column_t inner[ITEMS];
    a_t entry[ITEMS];
    u_t factor[ITEMS];
    bool exists[ITEMS];
#pragma unroll
    for (uint i = 0; i < ITEMS; i++) {
        uint k = min(i * GROUP_SIZE + (uint)get_local_id(0), length - 1);
        if (!GATHERS || !load_past_caches(&inner[i], columns + k, sizeof(column_t)))
            inner[i] = columns[k];
        if (A_IS_ISO)
            entry[i] = a_iso;
        else if (!load_past_caches(&entry[i], a_values + k, sizeof(a_t)))
            entry[i] = a_values[k];
    }
#pragma unroll
    for (uint i = 0; i < ITEMS; i++)
        exists[i] = U_IS_FULL || u.present[inner[i]];
#pragma unroll
    for (uint i = 0; i < ITEMS; i++)
        factor[i] = U_IS_ISO || !exists[i] ? u.iso : vector_value(u, inner[i]);
#pragma unroll
    for (uint i = 0; i < ITEMS; i++) {
        uint k = i * GROUP_SIZE + get_local_id(0);
        tile->products[k] = multiply(entry[i], factor[i], 0, inner[i]);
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

// A group has one tile. The entries' arrays begin at `first_entry`.
KERNEL multiply_tiles(global sum_t *sums, global uchar *present, global sum_t *carries,
                      global uchar *carry_exists, INDICES(cuts), global const offset_t *restrict offsets,
                      global const column_t *restrict columns, VALUES(a_t, a), VALUES(u_t, u),
                      global const uchar *restrict u_present, ulong row_count, ulong first_tile,
                      ulong first_entry FUSED_PARAMETERS) {
    local Products tile;
    local LongRows long_rows;
    FUSED_INPUTS(inputs);
    Vector u = {u_values, u_present, u_iso, inputs};
    Indices cuts = AS_INDICES(cuts);
    ulong number = first_tile + get_group_id(0);
    ulong first_row = index_at(cuts, 2 * number), end_row = index_at(cuts, 2 * number + 2);
    offset_t first = index_at(cuts, 2 * number + 1), end = index_at(cuts, 2 * number + 3);
    bool continues_row = STORE_STEPS && offsets[first_row] < first;
    Output output = {sums,          carries, present, carry_exists, number, first_row, end_row - first_row,
                     continues_row, inputs};
    if (get_local_id(0) == 0)
        long_rows.count = 0;
    // Reading from the start of a cache line halves the requests to the L2 cache, which are the limit.
    offset_t base = first / LANES * LANES;
    if (first < end)
        multiply_entries(&tile, end - base, columns + (base - first_entry),
                         A_IS_ISO ? 0 : a_values + (base - first_entry), a_iso, u);
    barrier(CLK_LOCAL_MEM_FENCE);
    sum_rows(&tile, &long_rows, output, offsets + first_row, output.finished_rows + (end_row < row_count),
             base, first, end);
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
    for (ulong first = tile + get_local_id(0) % TEAM; first < end_tile; first += CARRY_BATCH * TEAM) {
        sum_t terms[CARRY_BATCH];
        bool exists[CARRY_BATCH];
#pragma unroll
        for (uint i = 0; i < CARRY_BATCH; i++) {
            ulong k = lesser(first + i * TEAM, end_tile - 1);
            terms[i] = carries[k];
            exists[i] = first + i * TEAM < end_tile && (U_IS_FULL || carry_exists[k]);
        }
#pragma unroll
        for (uint i = 0; i < CARRY_BATCH; i++)
            if (exists[i])
                partial_add(&sum, terms[i]);
    }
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
