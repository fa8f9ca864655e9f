// Each position of the driver searches the same row of the other pattern for its column. The work is
// therefore in proportion to the driver, and is split evenly however long its rows are.
#include "algo/primitives/match.h"

#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile match_cl;

// Where both patterns are sparse and sorted, each search gallops on from the last, which amounts to a merge.
static void match_range(uint8_t *flags, Indices ranks, Mask driver, Mask other, bool merges, Range range) {
    uint64_t line = pattern_line(driver.pattern, range.begin), last_line = NOWHERE, rank = 0;
    Range searched = {0, 0};
    for (uint64_t k = range.begin; k < range.end; k++) {
        line = pattern_next_line(driver.pattern, line, k);
        if (line != last_line) {
            searched = pattern_positions(other.pattern, pattern_row_of(driver.pattern, line));
            rank = searched.begin;
            last_line = line;
        }
        uint64_t column = pattern_column(driver.pattern, line, k);
        rank = merges ? gallop(other.pattern.columns, rank, searched.end, column)
                      : pattern_rank(other.pattern, searched, column);
        flags[k] = mask_allows(driver, k) &&
                   mask_allows(other, pattern_confirm(other.pattern, searched, column, rank));
        if (ranks.data)
            index_set(ranks, k, rank);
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
    int parts = threads_for(flag_buffer->count);
    FOR_EACH_PART(part, parts,
                  match_range(flags, ranks, driver_view, other_view, merges,
                              range_part(flag_buffer->count, parts, part)));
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
