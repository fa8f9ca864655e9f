// Each thread sorts whole rows in scratch space of its own. A row that would unbalance the threads is cut
// into a piece for each. They sort the pieces, and then merge them in pairs, with every thread writing an
// equal part of each merge.
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "algo/sort/items.h"
#include "algo/sort/order_key.h"
#include "algo/sort/sort_rows.h"
#include "base/threads.h"
#include "core/task/host.h"

// A row is long if it has more than one of this many parts of a thread's share.
enum { PARTS_OF_SHARE = 4 };

typedef struct {
    ItemOrder order;
    TypeCode type; // that the operator compares
    bool descends;
    Pattern pattern;
    Mover values;
    Indices columns; // of the result, or missing
    SortItem *scratch;
    uint64_t short_limit; // the most entries of a row that one thread sorts
} Sorting;

INLINE void load_keys(const Sorting *s, TypeCode type, SortItem *items, Range entries) {
    size_t size = scalar_size(type);
    TypeCode word = size == 1 ? TYPE_UINT8 : size == 2 ? TYPE_UINT16 : size == 4 ? TYPE_UINT32 : TYPE_UINT64;
    for (uint64_t k = entries.begin; k < entries.end; k++) {
        uint64_t bits = integer_of(part_load(word, s->order.values + k * size));
        *items++ = (SortItem){order_key(type, bits, s->descends), k};
    }
}

static void load_values(const ItemOrder *order, SortItem *items, Range entries) {
    for (uint64_t k = entries.begin; k < entries.end; k++, items++) {
        *items = (SortItem){.position = k};
        if (order->size <= sizeof items->key)
            element_copy(&items->key, order->values + k * order->size, order->size);
    }
}

static void sort_entries(const Sorting *s, SortItem *items, SortItem *spare, Range entries) {
    if (s->order.comparator)
        load_values(&s->order, items, entries);
    else if (s->type == TYPE_FP32)
        load_keys(s, TYPE_FP32, items, entries);
    else if (s->type == TYPE_FP64)
        load_keys(s, TYPE_FP64, items, entries);
    else
        load_keys(s, s->type, items, entries);
    items_sort(&s->order, items, spare, entries.end - entries.begin);
}

INLINE void store_entries(const Sorting *s, const SortItem *items, Range entries) {
    Mover values = s->values;
    Indices to = s->columns, from = s->pattern.columns;
    for (uint64_t k = entries.begin; k < entries.end; k++, items++) {
        move_value(values, k, items->position);
        if (to.data)
            index_set(to, k, index_at(from, items->position));
    }
}

static uint64_t items_per_thread(const Sorting *s) {
    return padded_for_thread(2 * s->short_limit, sizeof *s->scratch);
}

// The rows of a mesh have a few entries, in an order that no branch can predict. So each item's rank is
// counted, among that many items whatever the row's length. Those behind the row come last.
enum { TINY_ROW = 4 };

INLINE void sort_tiny_row(const Sorting *s, TypeCode type, Range row) {
    SortItem items[TINY_ROW] = {{0}}, sorted[TINY_ROW] = {{0}};
    load_keys(s, type, items, (Range){row.begin, row.begin + TINY_ROW});
    for (uint64_t k = 0; k < TINY_ROW; k++)
        items[k].key |= 0 - (uint64_t)(row.begin + k >= row.end);
    for (size_t k = 0; k < TINY_ROW; k++) {
        size_t rank = 0;
        for (size_t other = 0; other < TINY_ROW; other++)
            rank += other < k ? items[other].key <= items[k].key : items[other].key < items[k].key;
        sorted[rank] = items[k];
    }
    store_entries(s, sorted, row);
}

// Sorts the short rows that start among these entries.
static void sort_short_rows(void *shared, Range entries, int thread) {
    const Sorting *s = shared;
    SortItem *items = s->scratch + items_per_thread(s) * (uint64_t)thread;
    uint64_t first = lower_bound(s->pattern.offsets, 0, s->pattern.line_count, entries.begin);
    uint64_t end = lower_bound(s->pattern.offsets, first, s->pattern.line_count, entries.end);
    uint64_t total = index_at(s->pattern.offsets, s->pattern.line_count);
    for (uint64_t line = first; line < end; line++) {
        Range row = pattern_positions_in_line(s->pattern, line);
        bool is_tiny =
            row.end - row.begin <= TINY_ROW && row.begin + TINY_ROW <= total && !s->order.comparator;
        if (row.end - row.begin > s->short_limit)
            continue;
        if (is_tiny && s->type == TYPE_FP32) {
            sort_tiny_row(s, TYPE_FP32, row);
        } else if (is_tiny && s->type == TYPE_FP64) {
            sort_tiny_row(s, TYPE_FP64, row);
        } else if (is_tiny) {
            sort_tiny_row(s, s->type, row);
        } else if (row.begin < row.end) {
            sort_entries(s, items, items + s->short_limit, row);
            store_entries(s, items, row);
        }
    }
}

static Range shifted(Range range, uint64_t distance) {
    return (Range){range.begin + distance, range.end + distance};
}

static uint64_t start_of_piece(uint64_t count, int pieces, int piece) {
    return piece < pieces ? range_part(count, pieces, piece).begin : count;
}

// Merges sorted runs of `width` pieces in pairs.
static void merge_pieces(const ItemOrder *order, SortItem *to, const SortItem *from, uint64_t count,
                         int pieces, int width) {
#pragma omp parallel for num_threads(pieces)
    for (int piece = 0; piece < pieces; piece++) {
        int first = piece - piece % (2 * width);
        uint64_t begin = start_of_piece(count, pieces, first);
        Range own = range_part(count, pieces, piece);
        items_merge_part(order, to + begin, from + begin,
                         start_of_piece(count, pieces, first + width) - begin,
                         start_of_piece(count, pieces, first + 2 * width) - begin,
                         (Range){own.begin - begin, own.end - begin});
    }
}

static void sort_long_row(const Sorting *s, Range row, int pieces) {
    uint64_t count = row.end - row.begin;
    SortItem *items = s->scratch, *spare = items + count;
#pragma omp parallel for num_threads(pieces)
    for (int piece = 0; piece < pieces; piece++) {
        Range own = range_part(count, pieces, piece);
        sort_entries(s, items + own.begin, spare + own.begin, shifted(own, row.begin));
    }
    for (int width = 1; width < pieces; width *= 2) {
        merge_pieces(&s->order, spare, items, count, pieces, width);
        SortItem *merged = spare;
        spare = items;
        items = merged;
    }
#pragma omp parallel for num_threads(pieces)
    for (int piece = 0; piece < pieces; piece++) {
        Range own = range_part(count, pieces, piece);
        store_entries(s, items + own.begin, shifted(own, row.begin));
    }
}

static void sort_all_rows(Scope *scope, Sorting *s, uint64_t entries) {
    int threads = threads_for(entries);
    uint64_t longest = pattern_longest_line(s->pattern), share = divide_up(entries, (uint64_t)threads);
    s->short_limit = threads == 1 ? longest : lesser(longest, greater(share / PARTS_OF_SHARE, tuning.grain));
    s->scratch =
        scope_array(scope, greater(2 * longest, items_per_thread(s) * (uint64_t)threads), sizeof *s->scratch);
    if (scope_failed(scope))
        return;
    threads_share(entries, entries, sort_short_rows, s);
    for (uint64_t line = 0; longest > s->short_limit && line < s->pattern.line_count; line++) {
        Range row = pattern_positions_in_line(s->pattern, line);
        if (row.end - row.begin > s->short_limit)
            sort_long_row(s, row, threads);
    }
}

static Result run(Scope *scope, const Request *request) {
    const Storage *a = &request->a;
    Type *type = request->op.x;
    Storage compared = operand_cast(scope, a, type), result = sort_result(request);
    Call comparator = call_prepare(&request->op, BUILTIN(BOOL), type, type);
    Sorting s = {
        .order = {sort_has_keys(request) ? NULL : &comparator, host_read(scope, compared.values), type->size},
        .type = type->code,
        .descends = sort_descends(request),
        .pattern = host_pattern(scope, a)};
    if (sort_parameters(request)->wants_values)
        s.values = mover_into(scope, &result, a);
    if (sort_parameters(request)->wants_columns)
        result.columns = scope_indices(scope, a->entries, a->column_count);
    s.columns = host_write_indices(scope, result.columns);
    if (!scope_failed(scope))
        sort_all_rows(scope, &s, a->entries);
    return result_of(result);
}

static Cost cost(const Request *request) {
    double entries = (double)request->a.entries, length = entries / (double)storage_lines(&request->a);
    double steps = sort_has_keys(request) ? 8 : 3 * log2(length + 2);
    return (Cost){.bytes = 32 * entries, .gathers = steps * entries, .launches = 2};
}

const Implementation sort_cpu = {
    .name = "sort_cpu",
    .description = "Sorts each row by radix or by merging, and shares long rows among the threads",
    .operation = OPERATION_SORT,
    .format = "csr",
    .backend = BACKEND_CPU,
    .cost = cost,
    .run = run,
};
