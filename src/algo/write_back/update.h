// The rule of C<M> = accum(C, T) at one cell of a dense C, for the host and for OpenCL.
#ifndef GRAPNEL_ALGO_UPDATE_H
#define GRAPNEL_ALGO_UPDATE_H

#ifndef __OPENCL_C_VERSION__
#include "base/pattern.h"
#endif

// Whose positions are visited: all of C's, or only the entries of T or of the mask.
typedef enum { VISIT_CELLS, VISIT_SOURCE, VISIT_MASK } Visit;

typedef enum { ACTION_NONE, ACTION_STORE, ACTION_ACCUMULATE } Action;

typedef struct {
    GLOBAL uint8_t *present; // C's: missing if C is full and stays so
    Pattern source;
    Mask mask;
    Visit visit;
    bool source_is_mask; // they share one pattern, and so their positions
    bool accumulates, replace;
} Update;

typedef struct {
    Action action;
    uint64_t cell, in_source;
} Change;

// Brings `present` up to date for position k, and says what is left to do to the value.
INLINE Change update_presence(Update update, uint64_t k) {
    uint64_t cell = k, in_source = update.source.line_count ? k : NOWHERE, in_mask = k;
    if (update.visit != VISIT_CELLS) {
        Pattern visited = update.visit == VISIT_SOURCE ? update.source : update.mask.pattern;
        uint64_t row = pattern_row(visited, k), column = index_at(visited.columns, k);
        cell = row * visited.column_count + column;
        if (update.visit == VISIT_SOURCE && !update.source_is_mask)
            in_mask = pattern_find(update.mask.pattern, row, column);
        if (update.visit == VISIT_MASK && !update.source_is_mask)
            in_source = pattern_find(update.source, row, column);
    }
    Change change = {ACTION_NONE, cell, in_source};
    bool allowed = mask_allows(update.mask, in_mask);
    if (allowed && pattern_holds(update.source, in_source)) {
        change.action = update.accumulates && (!update.present || update.present[cell]) ? ACTION_ACCUMULATE
                                                                                        : ACTION_STORE;
        if (update.present)
            update.present[cell] = 1;
    } else if (allowed ? !update.accumulates : update.replace) {
        update.present[cell] = 0;
    }
    return change;
}

#endif
