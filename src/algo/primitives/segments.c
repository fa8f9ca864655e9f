// Segments of unequal length are listed in three steps: measure each, scan the lengths, and then let each
// output position search the sums for its segment. The work is split by output position, so it is even
// however long the segments are.
#include "algo/primitives/segments.h"

#include "algo/primitives/pattern.h"
#include "algo/primitives/scan.h"
#include "algo/primitives/segment_bounds.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile segments_cl;
static const Recipe recipe = {.file = &segments_cl};

Buffer *picks_at(Scope *scope, const Selection *selection, Buffer *number_buffer, uint64_t count,
                 uint64_t limit) {
    Buffer *result = scope_indices(scope, count, limit);
    if (result && number_buffer && selection_counts_up(selection) &&
        result->element_size == number_buffer->element_size)
        return number_buffer;
    if (scope_on_device(scope)) {
        LAUNCH(scope, &recipe, "take_picks", groups_for(count), writes_indices(result), picks_of(selection),
               reads_indices(number_buffer), number(count));
        return result;
    }
    Picks picks = host_picks(scope, selection);
    Indices numbers = host_read_indices(scope, number_buffer), picked = host_write_indices(scope, result);
    if (scope_failed(scope))
        return NULL;
    PARALLEL_FOR(k, count, threads_for(count), schedule(static),
                 index_set(picked, k, pick_at(picks, numbers.data ? index_at(numbers, k) : 0)));
    return result;
}

Buffer *indices_below(Scope *scope, Buffer *indices, uint64_t count, uint64_t limit) {
    Selection same = selection_of_range(0, UINT64_MAX);
    return picks_at(scope, &same, indices, count, limit);
}

// A query holds the arguments of segments_in_range if it has keys, and else those of segments_of_rows.
typedef struct {
    const Storage *csr;
    Buffer *keys;
    const Selection *selection;
    Range columns;
    Band band;
} Query;

// A band of one diagonal has at most one cell in a row, so one search finds both ends of the segment. That
// search has no branch on a column, which lets the reads of several rows overlap.
static void measure_cells(Indices firsts, Indices lengths, Pattern csr, Picks picks, Query query,
                          Range part) {
    enum { ROWS_AHEAD = 16 };
    const uint32_t *columns = csr.columns.data;
    for (uint64_t k = part.begin; k < part.end; k++) {
        Range row = pattern_positions_in_line(csr, pick_at(picks, k));
        Range later = pattern_positions_in_line(csr, pick_at(picks, lesser(k + ROWS_AHEAD, part.end - 1)));
        __builtin_prefetch(columns + (later.begin + later.end) / 2);
        Range cell = band_columns(query.band, k, query.columns.end - query.columns.begin);
        uint64_t wanted = query.columns.begin + cell.begin, first = row.begin;
        for (uint64_t left = row.end - row.begin; left > 1; left -= left / 2)
            first += columns[first + left / 2] <= wanted ? left / 2 : 0;
        index_set(firsts, k, first);
        index_set(lengths, k, cell.begin < cell.end && row.begin < row.end && columns[first] == wanted);
    }
}

static void measure(Scope *scope, Query query, Buffer *first_buffer, Buffer *length_buffer, uint64_t count) {
    uint64_t pick_count = query.selection->count;
    if (scope_on_device(scope)) {
        LAUNCH(scope, &recipe, "measure_segments", groups_for(count), writes_indices(first_buffer),
               writes_indices(length_buffer), pattern_of(query.csr), reads_indices(query.keys),
               picks_of(query.selection), number(pick_count), number(query.columns.begin),
               number(query.columns.end), number((uint64_t)query.band.low), number((uint64_t)query.band.high),
               number(count));
        return;
    }
    Pattern csr = host_pattern(scope, query.csr);
    Picks picks = host_picks(scope, query.selection);
    Indices keys = host_read_indices(scope, query.keys), firsts = host_write_indices(scope, first_buffer),
            lengths = host_write_indices(scope, length_buffer);
    if (scope_failed(scope))
        return;
    int parts = threads_for(4 * count);
    if (!query.keys && query.band.low == query.band.high && pattern_is_sparse(csr) && !csr.rows.data &&
        !csr.columns.wide) {
        FOR_EACH_PART(part, parts,
                      measure_cells(firsts, lengths, csr, picks, query, range_part(count, parts, part)));
        return;
    }
    PARALLEL_FOR(
        k, count, parts, schedule(static),
        segment_measure(firsts, lengths, csr, keys, picks, pick_count, query.columns, query.band, k));
}

static void list_positions(Scope *scope, const Segments *result, Buffer *first_buffer, uint64_t segments) {
    uint64_t count = result->count;
    if (scope_on_device(scope)) {
        LAUNCH(scope, &recipe, "list_positions", groups_for(count), writes_indices(result->positions),
               reads_indices(first_buffer), reads_indices(result->starts), number(segments), number(count));
        return;
    }
    Pattern lines = {.offsets = host_read_indices(scope, result->starts), .line_count = segments};
    Indices firsts = host_read_indices(scope, first_buffer),
            positions = host_write_indices(scope, result->positions);
    if (scope_failed(scope))
        return;
    int parts = threads_for(count);
    FOR_EACH_PART(part, parts, {
        Range range = range_part(count, parts, part);
        for (uint64_t k = range.begin, segment = pattern_line(lines, k); k < range.end; k++) {
            segment = pattern_next_line(lines, segment, k);
            index_set(positions, k, index_at(firsts, segment) + k - index_at(lines.offsets, segment));
        }
    });
}

// Lists the segments of a query. No position in them exceeds the limit.
static Segments find(Scope *scope, Query query, uint64_t segments, uint64_t limit) {
    Buffer *firsts = scope_indices(scope, segments, limit), *lengths = scope_indices(scope, segments, limit);
    measure(scope, query, firsts, lengths, segments);
    // A row that is picked twice counts twice, so only rising picks bound the total.
    uint64_t bound = query.keys ? segments : query.selection->is_rising ? limit : UINT64_MAX;
    Segments result = {.starts = scan(scope, lengths, bound)};
    result.count = host_peek_index(scope, result.starts, segments);
    result.starts = indices_below(scope, result.starts, segments + 1, result.count);
    result.positions = scope_indices(scope, result.count, limit);
    if (result.count > 0)
        list_positions(scope, &result, firsts, segments);
    scope_unpin(scope, firsts);
    scope_unpin(scope, lengths);
    return result;
}

Segments segments_of_rows(Scope *scope, const Storage *csr, const Selection *rows, Range columns, Band band) {
    return find(scope, (Query){csr, NULL, rows, columns, band}, rows->count, csr->entries);
}

Segments segments_of_whole_rows(Scope *scope, const Storage *csr, const Selection *rows) {
    return segments_of_rows(scope, csr, rows, (Range){0, csr->column_count}, band_of_part(GN_PART_WHOLE));
}

Segments segments_in_range(Scope *scope, Buffer *keys, const Selection *range) {
    return find(scope, (Query){.csr = &(Storage){0}, .keys = keys, .selection = range},
                keys ? keys->count : 0, range->count);
}

Buffer *segment_numbers(Scope *scope, const Segments *segments) {
    if (scope_failed(scope))
        return NULL;
    Storage lines = {
        .offsets = segments->starts, .row_count = segments->starts->count - 1, .entries = segments->count};
    Selection first = selection_of_range(0, 1);
    return lines.row_count > 1 ? rows_of_entries(scope, &lines)
                               : picks_at(scope, &first, NULL, lines.entries, 1);
}
