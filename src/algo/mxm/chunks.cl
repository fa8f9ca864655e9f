// A group takes one *tile* of A's entries and one *panel* of B's columns, so the work is even however long
// the rows are. It copies the tile to local memory, and marks each entry that ends a row. A *team* of items
// then walks one *chunk* of the tile, and reads a whole row of the panel for each entry, a quad to an item.
//
// Whoever meets the end of a row stores its sum. The terms after a chunk's last end are its *carry*. A
// segmented scan passes the carries on within a tile, and a second kernel passes them on between tiles. So
// the terms keep their order, and every run gives the same bits.
// Bound by the host: what mxm_recipe binds, offset_t, column_t, row_t, ITEMS, QUAD, A_IS_ISO, B_IS_ISO,
// B_IS_FULL.

// A quad is the elements that one instruction loads. Its flags have a byte of 0 or 1 for each.
#if QUAD > 1
typedef uint4 b_word, sum_word;
#else
typedef b_t b_word;
typedef sum_t sum_word;
#endif

#if QUAD == 4
typedef uint Flags;
#elif QUAD == 2
typedef ushort Flags;
#else
typedef uchar Flags;
#endif

#define TILE (GROUP_SIZE * ITEMS) // A tile has at most this many entries.
#define ALL_EXIST ((Flags)0x01010101)
#define NO_ROW ((row_t) ~(row_t)0)

typedef union {
    b_word word;
    b_t at[QUAD];
} Factors;

typedef struct {
    union {
        sum_word word;
        sum_t at[QUAD];
    } values;
    Flags exist;
} Sums;

INLINE bool has(Flags flags, uint element) {
    return B_IS_FULL ? flags != 0 : flags >> 8 * element & 1;
}

INLINE void add_products(Sums *sums, a_t entry, const Factors *factors, Flags exist) {
#pragma unroll
    for (uint i = 0; i < QUAD; i++)
        if (has(exist, i)) {
            sum_t term = multiply(entry, factors->at[i], 0, 0);
            sums->values.at[i] = has(sums->exist, i) ? add(sums->values.at[i], term, 0, 0) : term;
        }
    sums->exist |= exist;
}

// Adds terms that come before those which the sums have.
INLINE void add_earlier(Sums *sums, const Sums *earlier) {
#pragma unroll
    for (uint i = 0; i < QUAD; i++)
        if (has(earlier->exist, i))
            sums->values.at[i] = has(sums->exist, i) ? add(earlier->values.at[i], sums->values.at[i], 0, 0)
                                                     : earlier->values.at[i];
    sums->exist |= earlier->exist;
}

// ---- The result

// These are the quads that one item has in the rows of C.
typedef struct {
    global sum_word *values;
    global Flags *present;
    Layout layout;
    ulong column;
} Output;

INLINE ulong output_position(const Output *c, ulong row) {
    return QUAD > 1 ? (c->layout.offset + c->column) / QUAD + row * (c->layout.stride / QUAD)
                    : layout_position(c->layout, row, c->column);
}

INLINE void store_row(const Output *c, ulong row, const Sums *sums) {
    ulong position = output_position(c, row);
#if QUAD > 1
    store_once(c->values + position, sums->values.word);
#else
    c->values[position] = sums->values.word;
#endif
    if (c->present)
        c->present[position] = sums->exist;
}

INLINE void carry_into_row(const Output *c, ulong row, const Sums *carry) {
    ulong position = output_position(c, row);
    Sums sums = {{c->values[position]}, B_IS_FULL ? ALL_EXIST : c->present[position]};
    add_earlier(&sums, carry);
    store_row(c, row, &sums);
}

// ---- Tiles

// Finds the row of each tile's first entry, and then that of the matrix's last.
KERNEL find_rows(global row_t *first_rows, INDICES(offsets), ulong rows, ulong entries, ulong tile_length,
                 ulong tiles) {
    FOR_EACH_ITEM (tile, tiles + 1)
        first_rows[tile] = segment_of(AS_INDICES(offsets), rows, lesser(tile * tile_length, entries - 1));
}

typedef struct __attribute__((aligned(16))) {
    column_t columns[TILE];
    row_t ended_rows[TILE]; // An entry that is not the last of its row has NO_ROW.
    a_t values[A_IS_ISO ? 1 : TILE];
} Tile;

// Past the end of the matrix its last entry stands in. Those terms belong to no row, and are never stored.
INLINE void stage_entries(local Tile *tile, global const column_t *columns, global const a_t *values,
                          ulong first, uint length, ulong entries) {
#pragma unroll
    for (uint i = 0; i < ITEMS; i++) {
        uint k = i * GROUP_SIZE + get_local_id(0);
        ulong position = lesser(first + min(k, length - 1), entries - 1);
        column_t column;
        if (!native_load_once(&column, columns + position, sizeof column))
            column = columns[position];
        tile->columns[k] = column;
        tile->ended_rows[k] = NO_ROW;
        if (!A_IS_ISO) {
            a_t value;
            if (!native_load_once(&value, values + position, sizeof value))
                value = values[position];
            tile->values[k] = value;
        }
    }
}

INLINE void mark_ends(local Tile *tile, global const offset_t *offsets, Range rows, ulong first) {
    for (ulong row = rows.begin + get_local_id(0); row < rows.end; row += GROUP_SIZE) {
        offset_t end = offsets[row + 1];
        if (end > offsets[row] && end - first <= TILE)
            tile->ended_rows[end - first - 1] = row;
    }
}

// These are the quads that one item has in the rows of B.
typedef struct {
    global const b_word *values;
    global const Flags *present;
    b_word iso;
    ulong quad, quads; // A row has `quads`, and the item's is number `quad`.
} Input;

// Leaves the chunk's carry in `sums`. Returns the first row that ends in the chunk, or NO_ROW.
INLINE row_t multiply_chunk(Sums *sums, const Output *c, local const Tile *tile, a_t a_iso, const Input *b,
                            uint begin, uint end) {
    row_t first_row = NO_ROW;
#pragma unroll 1
    for (uint k = begin; k < end; k += ITEMS) {
        // All of an item's loads are issued before the first is needed.
        Factors factors[ITEMS];
        Flags exist[ITEMS];
#pragma unroll
        for (uint i = 0; i < ITEMS; i++) {
            ulong position = tile->columns[k + i] * b->quads + b->quad;
            exist[i] = B_IS_FULL ? ALL_EXIST : b->present[position];
            factors[i].word = !B_IS_ISO && (READS_GAPS || exist[i]) ? b->values[position] : b->iso;
        }
#pragma unroll
        for (uint i = 0; i < ITEMS; i++) {
            add_products(sums, A_IS_ISO ? a_iso : tile->values[k + i], &factors[i], exist[i]);
            row_t row = tile->ended_rows[k + i];
            if (row != NO_ROW) {
                store_row(c, row, sums);
                sums->exist = 0;
                first_row = min(first_row, row);
            }
        }
    }
    return first_row;
}

// ---- Carries

typedef struct {
    sum_word values[GROUP_SIZE];
    Flags exist[GROUP_SIZE];
    uchar is_whole[GROUP_SIZE]; // The carry reaches back to the start of its row.
} Carries;

// Extends each item's carry back to the start of its row or of the tile, and leaves it in `carries` too.
INLINE void scan_carries(Sums *own, bool is_whole, local Carries *carries, uint team_size) {
    uint item = get_local_id(0), distance = team_size;
    carries->values[item] = own->values.word;
    carries->exist[item] = own->exist;
    carries->is_whole[item] = is_whole;
    barrier(CLK_LOCAL_MEM_FENCE);
    do {
        if (item >= distance && !is_whole) {
            Sums earlier = {{carries->values[item - distance]}, carries->exist[item - distance]};
            add_earlier(own, &earlier);
            is_whole = carries->is_whole[item - distance];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        carries->values[item] = own->values.word;
        carries->exist[item] = own->exist;
        carries->is_whole[item] = is_whole;
        barrier(CLK_LOCAL_MEM_FENCE);
        distance *= 2;
    } while (distance < GROUP_SIZE);
}

// All tiles take one panel before any takes the next, so that the cache holds more of that panel's rows.
KERNEL multiply_chunks(global sum_word *c_values, global Flags *c_present, LAYOUT(c),
                       global sum_word *tile_carries, global Flags *tile_carries_exist,
                       global const row_t *restrict first_rows, global const offset_t *restrict offsets,
                       global const column_t *restrict columns, VALUES(a_t, a), VALUES(b_t, b),
                       global const Flags *restrict b_present, ulong entries, ulong quads, ulong tiles,
                       ulong team_size, ulong teams, ulong chunk_steps) {
    local Tile tile;
    local Carries carries;
    uint item = get_local_id(0), team = item / (uint)team_size, chunk = (uint)chunk_steps * ITEMS;
    uint number = (uint)get_group_id(0) % (uint)tiles, panel = (uint)get_group_id(0) / (uint)tiles;
    ulong first = number * teams * chunk, quad = panel * team_size + item % (uint)team_size;
    Range rows = {first_rows[number], first_rows[number + 1] + 1ul};
    stage_entries(&tile, columns, a_values, first, teams * chunk, entries);
    barrier(CLK_LOCAL_MEM_FENCE);
    mark_ends(&tile, offsets, rows, first);
    barrier(CLK_LOCAL_MEM_FENCE);

    Factors iso;
#pragma unroll
    for (uint i = 0; i < QUAD; i++)
        iso.at[i] = b_iso;
    Input b = {(global const b_word *)b_values, b_present, iso.word, quad, quads};
    Output c = {c_values, c_present, AS_LAYOUT(c), quad * QUAD};
    Sums sums = {0};
    bool has_work = team < teams && quad < quads;
    row_t first_row = multiply_chunk(&sums, &c, &tile, a_iso, &b, team * chunk, (team + has_work) * chunk);

    scan_carries(&sums, first_row != NO_ROW, &carries, team_size);
    if (team > 0 && first_row != NO_ROW && carries.exist[item - team_size]) {
        Sums carry = {{carries.values[item - team_size]}, carries.exist[item - team_size]};
        carry_into_row(&c, first_row, &carry);
    }
    if (has_work && team == teams - 1) {
        tile_carries[number * quads + quad] = sums.values.word;
        tile_carries_exist[number * quads + quad] = sums.exist;
    }
}

// A row that spans several tiles gets their carries from an item of the tile in which it ends.
KERNEL add_carries(global sum_word *c_values, global Flags *c_present, LAYOUT(c),
                   global const sum_word *restrict tile_carries,
                   global const Flags *restrict tile_carries_exist, global const row_t *restrict first_rows,
                   global const offset_t *restrict offsets, ulong quads, ulong tile_length, ulong tiles) {
    FOR_EACH_ITEM (own, tiles * quads) {
        ulong tile = own / quads, row = first_rows[tile], first_tile = offsets[row] / tile_length;
        if (first_tile == tile || offsets[row + 1] > (tile + 1) * tile_length)
            continue;
        Sums sums = {0};
        for (ulong back = 1; back <= tile - first_tile; back++) {
            Sums carry = {{tile_carries[own - back * quads]}, tile_carries_exist[own - back * quads]};
            add_earlier(&sums, &carry);
        }
        Output c = {c_values, c_present, AS_LAYOUT(c), own % quads * QUAD};
        carry_into_row(&c, row, &sums);
    }
}
