// Each thread takes the rows that start in its part of the tuples. A row that rises is copied. In any other,
// a tuple goes to its rank: the number of tuples with a smaller column, or with the same one and before it.
#include "algo/build/grouped.h"

#include "algo/primitives/move.h"
#include "base/threads.h"
#include "core/task/host.h"

// Ranking takes the square of a row's length.
enum { LONGEST_RANKED = 32 };

typedef struct {
    Indices rows, columns, sorted_columns;
    Mover values;
    uint64_t count;
} Grouping;

INLINE uint64_t row_at(const Grouping *g, uint64_t k) {
    return g->rows.data ? index_at(g->rows, k) : 0;
}

INLINE void move_tuple(const Grouping *g, uint64_t to, uint64_t from) {
    index_set(g->sorted_columns, to, index_at(g->columns, from));
    move_value(g->values, to, from);
}

// Returns whether a column repeats.
INLINE bool move_by_ranks(const Grouping *g, Range row) {
    bool repeats = false;
    for (uint64_t k = row.begin; k < row.end; k++) {
        uint64_t column = index_at(g->columns, k), smaller = 0, equal_before = 0;
        for (uint64_t other = row.begin; other < row.end; other++) {
            smaller += index_at(g->columns, other) < column;
            equal_before += (index_at(g->columns, other) == column) & (other < k);
        }
        move_tuple(g, row.begin + smaller + equal_before, k);
        repeats |= equal_before > 0;
    }
    return repeats;
}

static GroupOutcome sort_part(Grouping g, Range part) {
    Range row = {part.begin, part.begin};
    while (row.end > 0 && row.end < part.end && row_at(&g, row.end) == row_at(&g, row.end - 1))
        row.end++;
    bool repeats = false;
    while (row.end < part.end) {
        row.begin = row.end++;
        bool rises = true;
        for (; row.end < g.count && row_at(&g, row.end) == row_at(&g, row.begin); row.end++) {
            rises &= index_at(g.columns, row.end - 1) < index_at(g.columns, row.end);
            if (!rises && row.end - row.begin >= LONGEST_RANKED)
                return GROUPS_REFUSED;
        }
        if (row.end < g.count && row_at(&g, row.end) < row_at(&g, row.begin))
            return GROUPS_REFUSED;
        if (!rises)
            repeats |= move_by_ranks(&g, row);
        for (uint64_t k = row.begin; rises && k < row.end; k++)
            move_tuple(&g, k, k);
    }
    return repeats ? GROUPS_SORTED_WITH_REPEATS : GROUPS_SORTED;
}

GroupOutcome tuples_sort_grouped(Scope *scope, Storage *tuples) {
    Storage sorted = *tuples;
    sorted.columns = scope_buffer(scope, tuples->entries, tuples->columns->element_size);
    Grouping g = {host_read_indices(scope, tuples->rows), host_read_indices(scope, tuples->columns),
                  host_write_indices(scope, sorted.columns), mover_into(scope, &sorted, tuples),
                  tuples->entries};
    if (scope_failed(scope))
        return GROUPS_REFUSED;
    int parts = threads_for(g.count);
    uint64_t worst = GROUPS_SORTED;
    PARALLEL_REDUCE(part, parts, parts, max, worst,
                    worst = greater(worst, sort_part(g, range_part(g.count, parts, part))));
    if (worst == GROUPS_REFUSED) {
        scope_unpin(scope, sorted.columns);
        scope_unpin(scope, sorted.iso ? NULL : sorted.values);
    } else {
        *tuples = sorted;
    }
    return (GroupOutcome)worst;
}
