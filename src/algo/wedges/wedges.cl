// These kernels count, for each edge (i, k), the columns that rows i and k share. One item takes a tiny row
// i, and lists the others. A team puts such a row in a hash table, and its squads look up the columns of the
// middle rows k.
// Bound by the host: offset_t, column_t, TINY_ROW, SQUAD_SIZE, and SLOTS, a table's capacity for each item of
// its team.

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
} Graph;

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

INLINE bool row_has(Graph g, offset_t begin, offset_t end, uint column) {
    while (begin < end) {
        offset_t middle = begin + (end - begin) / 2;
        uint found = g.columns[middle];
        if (found == column)
            return true;
        begin = found < column ? middle + 1 : begin;
        end = found < column ? end : middle;
    }
    return false;
}

INLINE ulong count_alone(Graph g, Span row) {
    ulong count = 0;
    for (offset_t k = row.begin; k < row.end; k++) {
        Span middle = g.spans[g.columns[k]];
        for (offset_t j = row.begin; j < row.end; j++)
            count += j != k && row_has(g, middle.begin, middle.end, g.columns[j]);
    }
    return count;
}

// Short rows are listed from the front, and long ones from the back. Without a list every row is tiny, but
// the barriers stay: PoCL miscompiles a loop that skips them.
KERNEL count_tiny_rows(global ulong *sums, global uint *listed, global uint *list_lengths,
                       global const Span *restrict spans, global const column_t *restrict columns,
                       ulong row_count) {
    local ulong scratch[GROUP_SIZE];
    local uint lengths[2], earlier[2];
    Graph g = {spans, columns};
    uint item = get_local_id(0);
    ulong count = 0;
    for (ulong first = get_group_id(0) * GROUP_SIZE; first < row_count; first += get_global_size(0)) {
        ulong row = first + item;
        Span span = spans[lesser(row, row_count - 1)];
        offset_t length = row < row_count ? span.end - span.begin : 0;
        bool is_tiny = !listed || length <= TINY_ROW, is_long = length > SHORT_ROW;
        count += is_tiny && length > 1 ? count_alone(g, span) : 0;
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
} Team;

typedef struct {
    offset_t begins[GROUP_SIZE * ITEM_COLUMNS];
    uint tables[GROUP_SIZE * SLOTS], lengths[GROUP_SIZE * ITEM_COLUMNS];
    uint middle_counts[GROUP_SIZE / LANES];
} Shared;

INLINE Team team_of(uint size, uint squad_size, local Shared *shared) {
    uint number = get_local_id(0) / size, first = number * size * ITEM_COLUMNS;
    Team team = {size,
                 squad_size,
                 shared->tables + 4 * first,
                 shared->middle_counts + number,
                 shared->lengths + first,
                 shared->begins + first};
    return team;
}

// A table's size is a power of two.
INLINE uint home_of(uint column, uint size) {
    return column * 0x9e3779b1u >> (clz(size) + 1);
}

INLINE bool table_has(local const uint *table, uint size, uint column) {
    uint slot = home_of(column, size), found = table[slot];
    while (found != column && found != VACANT)
        found = table[slot = (slot + 1) % size];
    return found != VACANT;
}

INLINE void table_add(local uint *table, uint size, uint column) {
    for (uint slot = home_of(column, size); atomic_cmpxchg(&table[slot], VACANT, column) != VACANT;)
        slot = (slot + 1) % size;
}

INLINE void list_middle(const Team *team, Span middle) {
    if (middle.begin == middle.end)
        return;
    uint slot = atomic_inc(team->middle_count);
    team->begins[slot] = middle.begin;
    team->lengths[slot] = middle.end - middle.begin;
}

INLINE uint count_in_middle(const Team *team, uint size, global const column_t *columns, uint length) {
    uint found = 0;
    for (uint j = get_local_id(0) % team->squad_size; j < length; j += LOADS * team->squad_size) {
        uint wanted[LOADS];
        UNROLL_ON_GPU
        for (uint load = 0; load < LOADS; load++)
            wanted[load] =
                j + load * team->squad_size < length ? columns[j + load * team->squad_size] : VACANT;
        UNROLL_ON_GPU
        for (uint load = 0; load < LOADS; load++)
            found += wanted[load] != VACANT && table_has(team->table, size, wanted[load]);
    }
    return found;
}

// Counts the wedges that pass through one slice of a row's columns, and close at another. Every item of the
// team comes here.
INLINE ulong count_with_table(Graph g, const Team *team, Span middles, Span ends) {
    uint size = team->size * SLOTS, member = get_local_id(0) % team->size;
    for (uint slot = member; slot < size; slot += team->size)
        team->table[slot] = VACANT;
    if (member == 0)
        *team->middle_count = 0;
    team_barrier(team->size);
    for (offset_t k = middles.begin + member; k < middles.end; k += team->size)
        list_middle(team, g.spans[g.columns[k]]);
    for (offset_t k = ends.begin + member; k < ends.end; k += team->size)
        table_add(team->table, size, g.columns[k]);
    team_barrier(team->size);
    ulong count = 0;
    for (uint k = member / team->squad_size; k < *team->middle_count; k += team->size / team->squad_size)
        count += count_in_middle(team, size, g.columns + team->begins[k], team->lengths[k]);
    team_barrier(team->size);
    return count;
}

KERNEL_ON_LANES count_short_rows(global ulong *sums, global const uint *listed,
                                 global const uint *list_lengths, global const Span *restrict spans,
                                 global const column_t *restrict columns) {
    local ulong scratch[GROUP_SIZE];
    local Shared shared;
    Graph g = {spans, columns};
    Team team = team_of(LANES, SQUAD_SIZE, &shared);
    uint length = list_lengths[0];
    ulong count = 0;
    for (uint first = get_group_id(0) * (GROUP_SIZE / LANES); first < length;
         first += get_global_size(0) / LANES) {
        uint number = first + get_local_id(0) / LANES;
        Span listed_row = spans[listed[min(number, length - 1)]];
        Span row = {listed_row.begin, number < length ? listed_row.end : listed_row.begin};
        count += count_with_table(g, &team, row, row);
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
                       ulong row_count) {
    local ulong scratch[GROUP_SIZE];
    local Shared shared;
    Graph g = {spans, columns};
    Team team = team_of(GROUP_SIZE, LANES, &shared);
    ulong count = 0;
    for (uint number = get_group_id(0); number < list_lengths[1]; number += get_num_groups(0)) {
        Span row = spans[listed[row_count - 1 - number]];
        uint slices = divide_up(row.end - row.begin, GROUP_SIZE * ITEM_COLUMNS);
        for (uint pair = 0; pair < slices * slices; pair++)
            count += count_with_table(g, &team, slice_of(row, pair / slices), slice_of(row, pair % slices));
    }
    add_up(sums, count, false, scratch);
}
