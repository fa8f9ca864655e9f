// Only what the mask allows is written back. So an operation whose result at a cell depends on that cell
// alone may first drop the other entries of its operands. Its cost then follows the size of the mask.
#ifndef GRAPNEL_ALGO_SMALL_MASK_H
#define GRAPNEL_ALGO_SMALL_MASK_H

#include "algo/primitives/primitives.h"
#include "core/task/operand.h"
#include "core/task/proportion.h"

// Tells whether the operand is so much larger than the mask that dropping entries pays.
static inline bool dwarfs_mask(const Request *request, const Storage *operand) {
    const Storage *mask = &request->mask.storage;
    return request_has_mask(request) && !request->mask.complement && !storage_has_cells(mask) &&
           storage_dwarfs(operand, mask->entries);
}

// Returns the operand or its transpose, with only the entries within the mask's pattern if the mask is small.
// It is then the mask that is transposed, and not the whole operand.
static inline Storage within_small_mask(Scope *scope, const Request *request, const Storage *operand,
                                        bool transposes) {
    const Storage *mask = &request->mask.storage;
    if (!dwarfs_mask(request, operand))
        return transposes ? operand_transposed(scope, operand) : *operand;
    if (!transposes || storage_has_cells(operand)) {
        Storage oriented = transposes ? storage_flipped(*operand) : *operand;
        return operand_masked(scope, &oriented, structure_of(mask));
    }
    Storage transposed_mask = operand_transposed(scope, mask);
    Storage kept = operand_masked(scope, operand, structure_of(&transposed_mask));
    return operand_transposed(scope, &kept);
}

#endif
