// A call that touches a small part of an operand can single that part out, and so avoid a pass over the
// whole. Singling out takes a few more steps, so these functions tell when it pays.
#ifndef GRAPNEL_CORE_TASK_PROPORTION_H
#define GRAPNEL_CORE_TASK_PROPORTION_H

#include "base/tuning.h"
#include "formats/storage.h"

static inline bool storage_has_device_copy(const Storage *storage) {
    for (size_t k = 0; k < STORAGE_BUFFERS; k++)
        if (storage->buffers[k] && storage->buffers[k]->on_device)
            return true;
    return false;
}

// Tells whether a pass over the storage costs far more than finding that many cells in it. The fixed cost of
// that counts as a least number of cells. It is highest on the device, where it includes a wait, and lowest
// for sparse entries, over which a pass is slow.
static inline bool storage_dwarfs(const Storage *storage, uint64_t cells) {
    enum { HOST_CELLS_DISCOUNT = 16, HOST_ENTRIES_DISCOUNT = 64 };
    uint64_t ratio = tuning.entries_per_edit, most = storage_positions(storage) / ratio;
    if (most < greater(cells, 1))
        return false;
    uint64_t discount = storage_has_cells(storage) ? HOST_CELLS_DISCOUNT : HOST_ENTRIES_DISCOUNT;
    return most >= (storage_has_device_copy(storage) ? ratio : ratio / discount);
}

// Tells whether copying that many rows or columns costs less than a pass over all of them.
static inline bool are_few_lines(uint64_t picked, uint64_t all) {
    return picked <= all / greater(tuning.entries_per_edit / 16, 2);
}

#endif
