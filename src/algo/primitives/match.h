// Finding the entries of one pattern in another. Masks, intersections and unions are built on this.
#ifndef GRAPNEL_ALGO_PRIMITIVES_MATCH_H
#define GRAPNEL_ALGO_PRIMITIVES_MATCH_H

#include "algo/primitives/gallop.h"
#include "core/task/task.h"

// Returns a flag for each position of the driver, which is 1 if both masks allow that cell. The other mask
// must be sorted. Unless `ranks` is NULL, it gets the position that each cell has, or would take, in the
// other.
Buffer *match(Scope *scope, const MaskOperand *driver, const MaskOperand *other, Buffer **ranks);

// Returns a mask that allows exactly the storage's entries.
static inline MaskOperand structure_of(const Storage *storage) {
    return (MaskOperand){.storage = *storage, .structural = true};
}

// Tells whether the keys are so few that galloping to each is quicker than looking at every sorted element.
INLINE bool is_worth_galloping(Range keys, Range sorted) {
    enum { STEPS_PER_SEARCH = 16 };
    return (keys.end - keys.begin) * STEPS_PER_SEARCH < sorted.end - sorted.begin;
}

#endif
