// Applies the write-back to one position of a dense C: it finds the cell in C, T and the mask, and then
// follows write_back_rule.h. Both host code and OpenCL C include this file.
#ifndef GRAPNEL_ALGO_UPDATE_H
#define GRAPNEL_ALGO_UPDATE_H

#include "core/task/write_back_rule.h"

#ifndef __OPENCL_C_VERSION__
#include "base/pattern.h"
#endif

// A pass visits all cells of C, or only the entries of T or of the mask.
typedef enum { VISIT_CELLS, VISIT_SOURCE, VISIT_MASK } Visit;

typedef struct {
    GLOBAL uint8_t *present; // C's: missing if C is full and stays so
    Pattern source;
    Mask mask;
    Visit visit;
    bool source_is_mask; // they share one pattern, and so their positions
    bool accumulates, replace;
} Update;

typedef struct {
    CellAction action;
    uint64_t cell, in_source;
    int growth; // of the number of entries
} Change;

INLINE Pattern update_visited(Update update) {
    return update.visit == VISIT_SOURCE ? update.source : update.mask.pattern;
}

// Updates `present` for visited position k, and returns what remains to be done to the value. Unless
// all cells are visited, that position is in this row.
INLINE Change update_presence(Update update, uint64_t row, uint64_t k) {
    uint64_t cell = k, in_source = update.source.line_count ? k : NOWHERE, in_mask = k;
    if (update.visit != VISIT_CELLS) {
        Pattern visited = update_visited(update);
        uint64_t column = index_at(visited.columns, k);
        cell = row * visited.column_count + column;
        if (update.visit == VISIT_SOURCE && !update.source_is_mask)
            in_mask = pattern_find(update.mask.pattern, row, column);
        if (update.visit == VISIT_MASK && !update.source_is_mask)
            in_source = pattern_find(update.source, row, column);
    }
    bool is_allowed = mask_allows(update.mask, in_mask);
    bool keeps_old = write_back_keeps_old(is_allowed, update.accumulates, update.replace);
    bool has_new = is_allowed && pattern_holds(update.source, in_source);
    bool has_old =
        has_new && keeps_old && (!update.present || update.present[cell]); // read only if it matters
    CellAction action = write_back_action(keeps_old, has_old, has_new);
    bool is_written = action != CELL_KEEP && update.present, exists = action != CELL_REMOVE;
    Change change = {action, cell, in_source, is_written ? exists - update.present[cell] : 0};
    if (is_written)
        update.present[cell] = exists;
    return change;
}

#endif
