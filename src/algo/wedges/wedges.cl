// These kernels count, for each edge (i, k), the columns that rows i and k share. One item takes a tiny row
// i, and lists the others. A team puts such a row in a hash table, and its squads look up the columns of the
// middle rows k.
// Bound by the host: offset_t, column_t, CREDIT, TINY_ROW, SQUAD_SIZE, and SLOTS, a table's capacity for each
// item of its team.
#include "algo/wedges/credit.h"

#define VACANT 0xffffffffu
// Tables are at most a quarter full.
#define ITEM_COLUMNS (SLOTS / 4)
#define SHORT_ROW (LANES * ITEM_COLUMNS)
#define LOADS 4

// A span is the part of a row that counts. It is aligned so that one load reads it.
typedef struct __attribute__((aligned(2 * sizeof(offset_t)))) {
    offset_t begin, end;
} Span;

typedef struct {
    global const Span *spans;
    global const column_t *columns;
    global uint *credits;
} Graph;

// Credits triangles to an edge of row i, or to the vertex at its other end.
INLINE void credit_edge(Graph g, offset_t position, uint triangles) {
    if (CREDIT != CREDIT_NONE && triangles > 0)
        atomic_add(&g.credits[CREDIT == CREDIT_EDGES ? position : g.columns[position]], triangles);
}

// The third part of a triangle is the edge of its middle row, or the vertex i.
INLINE void credit_third(Graph g, Credit kind, offset_t index, uint triangles) {
    if (CREDIT == kind && triangles > 0)
        atomic_add(&g.credits[index], triangles);
}

// Without ranks, the part below the diagonal counts. With them all does, except in the core (wedge_core.cl).
KERNEL find_spans(global Span *spans, global const offset_t *restrict offsets,
                  global const column_t *restrict columns, INDICES(ranks), ulong row_count, ulong core_size) {
    FOR_EACH_ITEM (row, row_count) {
        Indices all_columns = {(global void *)columns, sizeof(column_t) == 8};
        offset_t begin = offsets[row], end = offsets[row + 1];
        if (!ranks_data)
            end = lower_bound(all_columns, begin, end, row);
        else if (index_at(AS_INDICES(ranks), row) >= row_count - core_size)
            end = begin;
        Span span = {begin, end};
        spans[row] = span;
    }
}

INLINE void add_up(global ulong *sums, ulong count, bool is_first, local ulong *scratch) {
    ulong total;
    group_exclusive_sum(count, &total, scratch);
    if (get_local_id(0) == 0)
        sums[get_group_id(0)] = total + (is_first ? 0 : sums[get_group_id(0)]);
}

// Returns the column's position, or the end of the row.
INLINE offset_t row_find(Graph g, Span row, uint column) {
    for (offset_t begin = row.begin, end = row.end; begin < end;) {
        offset_t middle = begin + (end - begin) / 2;
        uint found = g.columns[middle];
        if (found == column)
            return middle;
        begin = found < column ? middle + 1 : begin;
        end = found < column ? end : middle;
    }
    return row.end;
}

INLINE ulong count_alone(Graph g, uint vertex, Span row) {
    ulong count = 0;
    for (offset_t k = row.begin; k < row.end; k++) {
        Span middle = g.spans[g.columns[k]];
        for (offset_t j = row.begin; j < row.end; j++) {
            offset_t position = j != k ? row_find(g, middle, g.columns[j]) : middle.end;
            bool is_closed = position != middle.end;
            credit_edge(g, k, is_closed);
            credit_edge(g, j, is_closed);
            credit_third(g, CREDIT_EDGES, position, is_closed);
            count += is_closed;
        }
    }
    credit_third(g, CREDIT_VERTICES, vertex, count);
    return count;
}

// Short rows are listed from the front, and long ones from the back. Without a list every row is tiny, but
// the barriers stay: PoCL miscompiles a loop that skips them.
KERNEL count_tiny_rows(global ulong *sums, global uint *listed, global uint *list_lengths,
                       global const Span *restrict spans, global const column_t *restrict columns,
                       global uint *credits, ulong row_count) {
    local ulong scratch[GROUP_SIZE];
    local uint lengths[2], earlier[2];
    Graph g = {spans, columns, credits};
    uint item = get_local_id(0);
    ulong count = 0;
    for (ulong first = get_group_id(0) * GROUP_SIZE; first < row_count; first += get_global_size(0)) {
        ulong row = first + item;
        Span span = spans[lesser(row, row_count - 1)];
        offset_t length = row < row_count ? span.end - span.begin : 0;
        bool is_tiny = !listed || length <= TINY_ROW, is_long = length > SHORT_ROW;
        count += is_tiny && length > 1 ? count_alone(g, row, span) : 0;
        if (item < 2)
            lengths[item] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        uint position = is_tiny ? 0 : atomic_inc(&lengths[is_long]);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < 2 && lengths[item])
            earlier[item] = atomic_add(&list_lengths[item], lengths[item]);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (!is_tiny)
            listed[is_long ? row_count - 1 - earlier[1] - position : earlier[0] + position] = row;
    }
    add_up(sums, count, true, scratch);
}

// A team has these parts of its group's local memory. It lists the middle rows that are not empty, so that
// their spans are all loaded at once.
typedef struct {
    uint size, squad_size;
    local uint *table, *middle_count, *lengths;
    local offset_t *begins;
    // Credits are summed here first: by slot of the table, and by the middle's place in its slice.
    local uint *end_credits, *middle_credits;
    local ushort *places;
} Team;

#define CREDITING_ITEMS (CREDIT == CREDIT_NONE ? 1 : GROUP_SIZE)

typedef struct {
    offset_t begins[GROUP_SIZE * ITEM_COLUMNS];
    uint tables[GROUP_SIZE * SLOTS], lengths[GROUP_SIZE * ITEM_COLUMNS];
    uint middle_counts[GROUP_SIZE / LANES];
    uint end_credits[CREDITING_ITEMS * SLOTS], middle_credits[CREDITING_ITEMS * ITEM_COLUMNS];
    ushort places[CREDITING_ITEMS * ITEM_COLUMNS];
} Shared;

INLINE Team team_of(uint size, uint squad_size, local Shared *shared) {
    uint number = get_local_id(0) / size, first = number * size * ITEM_COLUMNS;
    Team team = {size,
                 squad_size,
                 shared->tables + 4 * first,
                 shared->middle_counts + number,
                 shared->lengths + first,
                 shared->begins + first,
                 shared->end_credits + 4 * first,
                 shared->middle_credits + first,
                 shared->places + first};
    return team;
}

// A table's size is a power of two.
INLINE uint home_of(uint column, uint size) {
    return column * 0x9e3779b1u >> (clz(size) + 1);
}

// Returns the column's slot, or VACANT.
INLINE uint table_find(local const uint *table, uint size, uint column) {
    uint slot = home_of(column, size), found = table[slot];
    while (found != column && found != VACANT)
        found = table[slot = (slot + 1) % size];
    return found != VACANT ? slot : VACANT;
}

INLINE void table_add(local uint *table, uint size, uint column) {
    for (uint slot = home_of(column, size); atomic_cmpxchg(&table[slot], VACANT, column) != VACANT;)
        slot = (slot + 1) % size;
}

INLINE void list_middle(const Team *team, Span middle, uint place) {
    if (CREDIT != CREDIT_NONE)
        team->middle_credits[place] = 0;
    if (middle.begin == middle.end)
        return;
    uint slot = atomic_inc(team->middle_count);
    team->begins[slot] = middle.begin;
    team->lengths[slot] = middle.end - middle.begin;
    if (CREDIT != CREDIT_NONE)
        team->places[slot] = place;
}

INLINE bool closes(Graph g, const Team *team, uint size, uint column, offset_t position) {
    uint slot = column != VACANT ? table_find(team->table, size, column) : VACANT;
    if (CREDIT != CREDIT_NONE && slot != VACANT) {
        atomic_inc(&team->end_credits[slot]);
        credit_third(g, CREDIT_EDGES, position, 1);
    }
    return slot != VACANT;
}

INLINE uint count_in_middle(Graph g, const Team *team, uint size, uint middle) {
    offset_t begin = team->begins[middle];
    global const column_t *columns = g.columns + begin;
    uint length = team->lengths[middle], found = 0;
    for (uint j = get_local_id(0) % team->squad_size; j < length; j += LOADS * team->squad_size) {
        uint wanted[LOADS];
        UNROLL_ON_GPU
        for (uint load = 0; load < LOADS; load++)
            wanted[load] =
                j + load * team->squad_size < length ? columns[j + load * team->squad_size] : VACANT;
        UNROLL_ON_GPU
        for (uint load = 0; load < LOADS; load++)
            found += closes(g, team, size, wanted[load], begin + j + load * team->squad_size);
    }
    if (CREDIT != CREDIT_NONE && found > 0)
        atomic_add(&team->middle_credits[team->places[middle]], found);
    return found;
}

INLINE void pass_on_credits(Graph g, const Team *team, uint size, Span middles, Span ends) {
    uint member = get_local_id(0) % team->size;
    for (offset_t k = middles.begin + member; k < middles.end; k += team->size)
        credit_edge(g, k, team->middle_credits[k - middles.begin]);
    for (offset_t k = ends.begin + member; k < ends.end; k += team->size)
        credit_edge(g, k, team->end_credits[table_find(team->table, size, g.columns[k])]);
}

// Counts the wedges that pass through one slice of a row's columns, and close at another. Every item of the
// team comes here.
INLINE ulong count_with_table(Graph g, const Team *team, uint row, Span middles, Span ends) {
    uint size = team->size * SLOTS, member = get_local_id(0) % team->size;
    for (uint slot = member; slot < size; slot += team->size) {
        team->table[slot] = VACANT;
        if (CREDIT != CREDIT_NONE)
            team->end_credits[slot] = 0;
    }
    if (member == 0)
        *team->middle_count = 0;
    team_barrier(team->size);
    for (offset_t k = middles.begin + member; k < middles.end; k += team->size)
        list_middle(team, g.spans[g.columns[k]], k - middles.begin);
    for (offset_t k = ends.begin + member; k < ends.end; k += team->size)
        table_add(team->table, size, g.columns[k]);
    team_barrier(team->size);
    ulong count = 0;
    for (uint k = member / team->squad_size; k < *team->middle_count; k += team->size / team->squad_size)
        count += count_in_middle(g, team, size, k);
    team_barrier(team->size);
    if (CREDIT != CREDIT_NONE) {
        credit_third(g, CREDIT_VERTICES, row, count);
        pass_on_credits(g, team, size, middles, ends);
        team_barrier(team->size);
    }
    return count;
}

KERNEL_ON_LANES count_short_rows(global ulong *sums, global const uint *listed,
                                 global const uint *list_lengths, global const Span *restrict spans,
                                 global const column_t *restrict columns, global uint *credits) {
    local ulong scratch[GROUP_SIZE];
    local Shared shared;
    Graph g = {spans, columns, credits};
    Team team = team_of(LANES, SQUAD_SIZE, &shared);
    uint length = list_lengths[0];
    ulong count = 0;
    for (uint first = get_group_id(0) * (GROUP_SIZE / LANES); first < length;
         first += get_global_size(0) / LANES) {
        uint number = first + get_local_id(0) / LANES;
        uint vertex = listed[min(number, length - 1)];
        Span listed_row = spans[vertex];
        Span row = {listed_row.begin, number < length ? listed_row.end : listed_row.begin};
        count += count_with_table(g, &team, vertex, row, row);
    }
    add_up(sums, count, false, scratch);
}

INLINE Span slice_of(Span row, uint number) {
    ulong begin = row.begin + (ulong)number * GROUP_SIZE * ITEM_COLUMNS;
    Span slice = {begin, lesser(begin + GROUP_SIZE * ITEM_COLUMNS, row.end)};
    return slice;
}

KERNEL count_long_rows(global ulong *sums, global const uint *listed, global const uint *list_lengths,
                       global const Span *restrict spans, global const column_t *restrict columns,
                       global uint *credits, ulong row_count) {
    local ulong scratch[GROUP_SIZE];
    local Shared shared;
    Graph g = {spans, columns, credits};
    Team team = team_of(GROUP_SIZE, LANES, &shared);
    ulong count = 0;
    for (uint number = get_group_id(0); number < list_lengths[1]; number += get_num_groups(0)) {
        uint vertex = listed[row_count - 1 - number];
        Span row = spans[vertex];
        uint slices = divide_up(row.end - row.begin, GROUP_SIZE * ITEM_COLUMNS);
        for (uint pair = 0; pair < slices * slices; pair++)
            count += count_with_table(g, &team, vertex, slice_of(row, pair / slices),
                                      slice_of(row, pair % slices));
    }
    add_up(sums, count, false, scratch);
}
