// The pool remembers which of its idle blocks are uniform, and any write makes a block forget that. So a task
// that fails half way leaves nothing to repair, and scratch is released as any idle block is.
#include "algo/primitives/scratch.h"

#include "algo/primitives/move.h"
#include "formats/eviction.h"
#include "opencl/pool.h"

static BlockFilling filling_of(uint64_t word, size_t element_size) {
    return (BlockFilling){true, element_size == sizeof word ? word : word << 32 | (uint32_t)word};
}

// The buffer fills its block, so that the block serves any request of its size class.
Buffer *scratch_to_fill(Scope *scope, uint64_t count, size_t element_size) {
    return scope_buffer(scope, greater(count, pool_capacity_for(count * element_size) / element_size),
                        element_size);
}

Buffer *scratch_take(Scope *scope, uint64_t count, size_t element_size, uint64_t word) {
    Buffer *buffer = scratch_to_fill(scope, count, element_size);
    if (!buffer)
        return NULL;
    BlockFilling filling = filling_of(word, element_size);
    buffer->device = pool_reuse_filled(buffer_bytes(buffer), filling);
    if (buffer->device) {
        buffer->on_device = buffer->has_left_host = true;
        residence_begin(buffer);
    } else {
        fill(scope, buffer, &filling.word);
    }
    return buffer;
}

void scratch_restored(const Scope *scope, Buffer *buffer, uint64_t word) {
    if (buffer && !scope_failed(scope) && buffer->device->capacity == buffer_bytes(buffer))
        buffer->device->filling = filling_of(word, buffer->element_size);
}
