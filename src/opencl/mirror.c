#include "opencl/mirror.h"

#include <stdatomic.h>

#include "base/memory.h"
#include "base/portable.h"
#include "opencl/stage.h"

struct Mirror {
    size_t stage_count, stage_bytes;
    Stage stages[];
};

// Pinned pages cannot be swapped out, and a mirror is only an aid.
enum { MACHINES_PER_LIMIT = 4 };
static _Atomic size_t mirrored_bytes;

static bool fits_machine(size_t bytes) {
    return mirrored_bytes + bytes <= memory_of_machine() / MACHINES_PER_LIMIT;
}

Mirror *mirror_new(const void *array, size_t bytes) {
    size_t step = tuning.staging_bytes, count = divide_up(bytes, step);
    Mirror *mirror =
        fits_machine(count * step) ? memory_allocate_zeroed(1, sizeof *mirror + count * sizeof(Stage)) : NULL;
    if (!mirror)
        return NULL;
    mirror->stage_count = count;
    mirror->stage_bytes = step;
    mirrored_bytes += count * step;
    for (size_t k = 0; k < count; k++) {
        if (stage_claim(&mirror->stages[k]) != GrB_SUCCESS) {
            mirror_free(mirror);
            return NULL;
        }
        memory_copy(mirror->stages[k].bytes, (const char *)array + k * step, lesser(step, bytes - k * step));
    }
    return mirror;
}

void mirror_free(Mirror *mirror) {
    if (!mirror)
        return;
    mirrored_bytes -= mirror->stage_count * mirror->stage_bytes;
    for (size_t k = 0; k < mirror->stage_count; k++)
        stage_free(&mirror->stages[k]);
    memory_free(mirror);
}

GrB_Info mirror_upload(Address to, Mirror *from, size_t first, size_t bytes) {
    for (size_t done = 0, count = 0; done < bytes; done += count) {
        size_t within = (first + done) % from->stage_bytes;
        count = lesser(from->stage_bytes - within, bytes - done);
        TRY(stage_upload(&from->stages[(first + done) / from->stage_bytes], within,
                         (Address){to.block, to.offset + done}, count));
    }
    return GrB_SUCCESS;
}
