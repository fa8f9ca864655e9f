// Most of these conversions compute *ranks*: the rank of a key is the number of sorted elements below it. For
// example, a row's offset is the rank of that row among the rows of the entries. The host finds ranks by
// galloping. The device uses a binary search for each key, or ranks.cl if the keys are 0, 1, 2, ...
#include "algo/primitives/pattern.h"

#include "algo/primitives/match.h"
#include "algo/primitives/move.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile pattern_cl, ranks_cl;
static const Recipe recipe = {.file = &pattern_cl};

// Ranks are taken among these rising elements. Missing elements stand for 0, 1, 2, ... up to the length.
typedef struct {
    Buffer *elements;
    uint64_t length;
} Sorted;

// Key k is list[k], or k * stride without a list. Keys rise, and those past the end of a list are infinite.
typedef struct {
    Buffer *list;
    uint64_t stride, count;
} Keys;

static uint64_t finite_keys(Keys keys) {
    return keys.list ? keys.list->count : keys.count;
}

// An item's counts have 32 bits, so it takes twice as many as in a scan.
static uint32_t keys_per_item(void) {
    return 2 * device_tuning()->scan_items;
}

static uint64_t keys_per_tile(void) {
    return (uint64_t)device_tuning()->group_size * keys_per_item();
}

static void rank_by_search(Scope *scope, Buffer *result, Sorted sorted, Keys keys) {
    LAUNCH(scope, &recipe, "ranks_of", groups_for(keys.count), writes_indices(result),
           reads_indices(sorted.elements), number(sorted.length), reads_indices(keys.list),
           number(keys.stride), number(finite_keys(keys)), number(keys.count));
}

// Ranks the keys 0, 1, 2, ... with ranks.cl. If `lines` is given, the sorted elements are its offsets, and
// the result is the row of each position.
static void rank_in_tiles(Scope *scope, Buffer *result, Sorted sorted, const Storage *lines) {
    if (scope_failed(scope))
        return;
    Recipe tiled = {.file = &ranks_cl};
    recipe_number(&tiled, "ITEMS", keys_per_item());
    uint64_t tiles = divide_up(result->count, keys_per_tile());
    Buffer *bounds = scope_indices(scope, tiles + 1, sorted.length);
    rank_by_search(scope, bounds, sorted, (Keys){.stride = keys_per_tile(), .count = tiles + 1});
    LAUNCH(scope, &tiled, "rank_tiles", tiles, writes_indices(result), reads_indices(sorted.elements),
           reads_indices(bounds), reads_indices(lines ? lines->rows : NULL), number(lines != NULL),
           number(result->count));
}

static void rank_on_host(Scope *scope, Buffer *result, Sorted sorted, Keys keys) {
    Indices elements = host_read_indices(scope, sorted.elements), list = host_read_indices(scope, keys.list);
    Indices ranks = host_write_indices(scope, result);
    if (scope_failed(scope))
        return;
    uint64_t length = sorted.length, stride = keys.stride, finite = finite_keys(keys);
    int parts = threads_for(keys.count);
    FOR_EACH_PART(part, parts, {
        Range range = range_part(keys.count, parts, part);
        if (!elements.data && !list.data && !ranks.wide && stride == 1 && range.end <= length) {
            for (uint32_t k = (uint32_t)range.begin, end = (uint32_t)range.end; k < end; k++)
                ((uint32_t *)ranks.data)[k] = k;
            continue;
        }
        if (!elements.data && !list.data && !ranks.wide) {
            for (uint64_t k = range.begin; k < range.end; k++)
                ((uint32_t *)ranks.data)[k] = (uint32_t)lesser(k * stride, length);
            continue;
        }
        for (uint64_t k = range.begin, rank = 0; k < range.end; k++) {
            uint64_t key = k >= finite ? NOWHERE : list.data ? index_at(list, k) : k * stride;
            rank = elements.data ? gallop(elements, rank, length, key) : lesser(key, length);
            index_set(ranks, k, rank);
        }
    });
}

static Buffer *ranks_of(Scope *scope, Sorted sorted, Keys keys) {
    Buffer *result = scope_indices(scope, keys.count, sorted.length);
    if (!scope_on_device(scope))
        rank_on_host(scope, result, sorted, keys);
    else if (sorted.elements && !keys.list && keys.stride == 1 && keys.count > keys_per_tile())
        rank_in_tiles(scope, result, sorted, NULL);
    else
        rank_by_search(scope, result, sorted, keys);
    return scope_failed(scope) ? NULL : result;
}

Buffer *rows_of_entries(Scope *scope, const Storage *storage) {
    if (storage->row_count == 1)
        return NULL;
    uint64_t entries = storage->entries;
    Storage lines = {.offsets = storage->offsets,
                     .rows = storage->rows,
                     .row_count = storage->row_count,
                     .entries = entries};
    Buffer *result = scope_indices(scope, entries, storage->row_count);
    if (scope_on_device(scope)) {
        rank_in_tiles(scope, result, (Sorted){lines.offsets, storage_lines(&lines)}, &lines);
        return result;
    }
    Pattern pattern = host_pattern(scope, &lines);
    Indices rows = host_write_indices(scope, result);
    if (scope_failed(scope))
        return NULL;
    int parts = threads_for(entries);
    FOR_EACH_PART(part, parts, {
        Range range = range_part(entries, parts, part);
        for (uint64_t k = range.begin, line = pattern_line(pattern, k); k < range.end; k++) {
            line = pattern_next_line(pattern, line, k);
            index_set(rows, k, pattern_row_of(pattern, line));
        }
    });
    return result;
}

Buffer *counting(Scope *scope, uint64_t count) {
    return ranks_of(scope, (Sorted){.length = count}, (Keys){.stride = 1, .count = count});
}

Buffer *offsets_of_rows(Scope *scope, Buffer *rows, uint64_t entries, uint64_t row_count) {
    return ranks_of(scope, (Sorted){rows, entries},
                    (Keys){.stride = rows ? 1 : entries, .count = row_count + 1});
}

Buffer *offsets_of_listed(Scope *scope, Buffer *rows, Buffer *listed) {
    if (scope_failed(scope))
        return NULL;
    return ranks_of(scope, (Sorted){rows, rows->count}, (Keys){.list = listed, .count = listed->count + 1});
}

Buffer *offsets_of_all_rows(Scope *scope, const Storage *csr) {
    return gather(scope, csr->offsets, offsets_of_rows(scope, csr->rows, storage_lines(csr), csr->row_count));
}

Storage all_true(Scope *scope, uint64_t row_count, uint64_t column_count) {
    return scope_constant(scope, BUILTIN(BOOL), row_count, column_count, &(bool){true}, BUILTIN(BOOL));
}

Storage vector_of_indices(Scope *scope, Buffer *rising, uint64_t size) {
    Storage vector = all_true(scope, 1, size);
    vector.format = FORMAT_CSR;
    vector.entries = scope_failed(scope) ? 0 : rising->count;
    vector.offsets = offsets_of_rows(scope, NULL, vector.entries, 1);
    vector.columns = rising;
    return vector;
}

// The cells rise, so only the first of each row takes a division.
static void find_columns(Indices columns, Indices cells, uint64_t column_count, Range range) {
    for (uint64_t k = range.begin, row_start = 0; k < range.end; k++) {
        uint64_t cell = position_at(cells, k);
        if (cell - row_start >= column_count)
            row_start = cell - cell % greater(column_count, 1);
        index_set(columns, k, cell - row_start);
    }
}

static Buffer *columns_of_cells(Scope *scope, const Storage *dense, Buffer *positions, uint64_t count) {
    uint64_t column_count = dense->column_count;
    if (dense->row_count == 1 && (positions || !scope_on_device(scope)))
        return positions ? positions : counting(scope, count);
    Buffer *result = scope_indices(scope, count, column_count);
    if (scope_on_device(scope)) {
        LAUNCH(scope, &recipe, "columns_of_cells", groups_for(count), writes_indices(result),
               reads_indices(positions), number(column_count), number(count));
        return result;
    }
    Indices cells = host_read_indices(scope, positions), columns = host_write_indices(scope, result);
    if (scope_failed(scope))
        return NULL;
    int parts = threads_for(count);
    FOR_EACH_PART(part, parts, find_columns(columns, cells, column_count, range_part(count, parts, part)));
    return result;
}

Storage pattern_at(Scope *scope, const Storage *storage, Buffer *positions) {
    Storage result = storage_empty(storage->type, storage->row_count, storage->column_count);
    uint64_t count = positions ? positions->count : storage_positions(storage);
    if (scope_failed(scope) || count == 0)
        return result;
    result.entries = count;
    result.unsorted = storage->unsorted;
    result.rows = storage->rows;
    if (storage_is_dense(storage)) {
        Keys row_starts = {.stride = storage->column_count, .count = storage->row_count + 1};
        result.offsets = ranks_of(scope, (Sorted){positions, count}, row_starts);
        result.columns = columns_of_cells(scope, storage, positions, count);
    } else if (positions && count < storage->entries) {
        Keys row_starts = {.list = storage->offsets, .count = storage->offsets->count};
        result.offsets = ranks_of(scope, (Sorted){positions, count}, row_starts);
        result.columns = gather(scope, storage->columns, positions);
    } else {
        result.offsets = storage->offsets;
        result.columns = storage->columns;
    }
    return result;
}

Storage entries_at(Scope *scope, const Storage *storage, Buffer *positions) {
    Storage result = pattern_at(scope, storage, positions);
    if (storage_is_empty(&result))
        return result;
    // Dense values are updated in place, so they are never shared with a sparse storage.
    bool shares = storage->iso || (!storage_is_dense(storage) && result.entries == storage->entries);
    result.iso = storage->iso;
    result.values = shares      ? storage->values
                    : positions ? gather(scope, storage->values, positions)
                                : duplicate(scope, storage->values);
    return result;
}

uint64_t pattern_longest_line(Pattern pattern) {
    uint64_t longest = 0;
    PARALLEL_REDUCE(line, pattern.line_count, threads_for(pattern.line_count / 4), max, longest, {
        longest = greater(longest, index_at(pattern.offsets, line + 1) - index_at(pattern.offsets, line));
    });
    return longest;
}
