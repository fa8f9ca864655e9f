// Each position of the driver searches the same row of the other pattern for its column. The work is
// therefore in proportion to the driver, and is split evenly however long its rows are.
#include "algo/primitives/match.h"

#include "base/flags.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile match_cl;

// Two dense patterns have each cell at the same position.
static void match_cells(uint8_t *flags, Mask driver, Mask other, Range range) {
    uint8_t allowed[BLOCK];
    for (uint64_t begin = range.begin; begin < range.end; begin += BLOCK) {
        size_t count = lesser(BLOCK, range.end - begin);
        flags_of_mask(flags + begin, driver, begin, count);
        flags_of_mask(allowed, other, begin, count);
        for (size_t k = 0; k < count; k++)
            flags[begin + k] &= allowed[k];
    }
}

// A dense row needs no search.
static void match_in_dense_row(uint8_t *flags, Indices ranks, Indices columns, Range positions, Mask other,
                               uint64_t first_cell) {
    for (uint64_t k = positions.begin; k < positions.end; k++) {
        uint64_t cell = (first_cell + index_at(columns, k)) & CELL_POSITION_MASK;
        flags[k] &= flag_of_mask(other, cell);
        if (ranks.data)
            index_set(ranks, k, cell);
    }
}

// Where both patterns are sparse and sorted, each search gallops on from the last, which amounts to a merge.
static void match_in_row(uint8_t *flags, Indices ranks, Pattern driver, uint64_t line, Range positions,
                         Mask other, bool merges) {
    Range searched = pattern_positions(other.pattern, pattern_row_of(driver, line));
    if (pattern_is_sparse(driver) && !pattern_is_sparse(other.pattern) && other.pattern.line_count > 0) {
        match_in_dense_row(flags, ranks, driver.columns, positions, other, searched.begin);
        return;
    }
    for (uint64_t k = positions.begin, rank = searched.begin; k < positions.end; k++) {
        uint64_t column = pattern_column(driver, line, k);
        rank = merges ? gallop(other.pattern.columns, rank, searched.end, column)
                      : pattern_rank(other.pattern, searched, column);
        flags[k] &= mask_allows(other, pattern_confirm(other.pattern, searched, column, rank));
        if (ranks.data)
            index_set(ranks, k, rank);
    }
}

static void match_range(uint8_t *flags, Indices ranks, Mask driver, Mask other, bool merges, Range range) {
    for (uint64_t begin = range.begin; begin < range.end; begin += BLOCK)
        flags_of_mask(flags + begin, driver, begin, lesser(BLOCK, range.end - begin));
    Pattern pattern = driver.pattern;
    for (uint64_t k = range.begin, line = pattern_line(pattern, k), end = 0; k < range.end; k = end) {
        line = pattern_next_line(pattern, line, k);
        end = lesser(range.end, pattern_is_sparse(pattern) ? index_at(pattern.offsets, line + 1)
                                                           : (line + 1) * pattern.column_count);
        match_in_row(flags, ranks, pattern, line, (Range){k, end}, other, merges);
    }
}

static void match_on_host(Scope *scope, Buffer *flag_buffer, Buffer *rank_buffer, const MaskOperand *driver,
                          const MaskOperand *other) {
    Mask driver_view = host_mask(scope, driver), other_view = host_mask(scope, other);
    uint8_t *flags = host_write(scope, flag_buffer);
    Indices ranks = host_write_indices(scope, rank_buffer);
    if (scope_failed(scope))
        return;
    bool merges = pattern_is_sparse(other_view.pattern) && !driver->storage.unsorted;
    bool is_by_cell = storage_is_dense(&driver->storage) && storage_is_dense(&other->storage) &&
                      !storage_is_empty(&other->storage) && !ranks.data;
    int parts = threads_for(flag_buffer->count / (is_by_cell ? 16 : 1));
    FOR_EACH_PART(part, parts, {
        Range range = range_part(flag_buffer->count, parts, part);
        if (is_by_cell)
            match_cells(flags, driver_view, other_view, range);
        else
            match_range(flags, ranks, driver_view, other_view, merges, range);
    });
}

Buffer *match(Scope *scope, const MaskOperand *driver, const MaskOperand *other, Buffer **ranks) {
    uint64_t count = storage_positions(&driver->storage);
    Buffer *flags = scope_buffer(scope, count, 1);
    Buffer *rank_buffer = ranks ? scope_indices(scope, count, storage_positions(&other->storage)) : NULL;
    if (scope_on_device(scope))
        LAUNCH(scope, &(Recipe){.file = &match_cl}, "match", groups_for(count), writes(flags),
               writes_indices(rank_buffer), mask_of(driver), mask_of(other), number(count));
    else
        match_on_host(scope, flags, rank_buffer, driver, other);
    if (ranks)
        *ranks = rank_buffer;
    return flags;
}
