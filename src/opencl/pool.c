#include "opencl/pool.h"

#include <pthread.h>

#include "base/memory.h"
#include "base/portable.h"
#include "opencl/alias.h"
#include "opencl/transfer.h"

// Four sizes per power of two, so that a block wastes at most a quarter; and more for the largest.
enum {
    SMALLEST_BLOCK = 256,
    STEPS = 4,
    SIZE_CLASSES = 64 * STEPS,
    FEWEST_IN_SLAB = 16,
    FEWEST_SLABS = 64,
    LARGEST_STEP = 64 << 20
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Block *free_lists[SIZE_CLASSES];
static uint64_t held_bytes, taken_bytes, peak_bytes;
static Slab *open_slab;
static bool (*_Atomic make_room)(uint64_t bytes);

static unsigned top_bit(uint64_t bytes) {
    return 63 - (unsigned)__builtin_clzll(bytes);
}

static uint64_t round_to_class(uint64_t bytes) {
    bytes = greater(bytes, SMALLEST_BLOCK);
    uint64_t step = lesser(((uint64_t)1 << top_bit(bytes)) / STEPS, LARGEST_STEP);
    return divide_up(bytes, step) * step;
}

static Block **free_list(uint64_t capacity) {
    capacity = greater(capacity, SMALLEST_BLOCK);
    uint64_t step = ((uint64_t)1 << top_bit(capacity)) / STEPS;
    return &free_lists[(uint64_t)top_bit(capacity) * STEPS + capacity / step % STEPS];
}

static void leave_slab(Slab *slab) {
    if (--slab->blocks > 0)
        return;
    clReleaseMemObject(slab->memory);
    opencl_count_objects(-1);
    held_bytes -= slab->capacity;
    open_slab = slab == open_slab ? NULL : open_slab;
    memory_free(slab);
}

// OpenCL keeps the memory until the commands that use it have finished.
static void destroy(Block *block) {
    alias_leave(block);
    clReleaseMemObject(block->memory);
    opencl_count_objects(-1);
    opencl_release_event(block->gate);
    if (block->slab)
        leave_slab(block->slab);
    else if (block->is_pooled)
        held_bytes -= block->capacity;
    memory_free(block);
}

static void shed_down_to(uint64_t bytes) {
    for (size_t size_class = SIZE_CLASSES; size_class-- > 0;)
        while (free_lists[size_class] && held_bytes > bytes) {
            Block *block = free_lists[size_class];
            free_lists[size_class] = block->next_free;
            destroy(block);
        }
}

static Block *reuse(uint64_t capacity) {
    for (Block **link = free_list(capacity); *link; link = &(*link)->next_free) {
        Block *block = *link;
        if (block->capacity == capacity && block_is_free(block)) {
            *link = block->next_free;
            return block;
        }
    }
    return NULL;
}

static GrB_Info create_buffer(cl_mem *memory, uint64_t capacity) {
    if (taken_bytes + capacity <= pool_budget())
        shed_down_to(pool_budget() - capacity);
    if (held_bytes + capacity > pool_budget())
        return FAIL(GrB_OUT_OF_MEMORY,
                    "%" PRIu64 " more bytes do not fit the device's budget of %" PRIu64 ", of which %" PRIu64
                    " are held",
                    capacity, pool_budget(), held_bytes);
    cl_int code = CL_SUCCESS;
    *memory = clCreateBuffer(opencl_context(), CL_MEM_READ_WRITE, capacity, NULL, &code);
    // Other programs may have taken the rest of the device.
    if (code != CL_SUCCESS && held_bytes > taken_bytes) {
        shed_down_to(0);
        *memory = clCreateBuffer(opencl_context(), CL_MEM_READ_WRITE, capacity, NULL, &code);
    }
    TRY(opencl_check(code, "clCreateBuffer"));
    opencl_count_objects(1);
    held_bytes += capacity;
    return GrB_SUCCESS;
}

static GrB_Info open_new_slab(void) {
    Slab *slab = memory_allocate_zeroed(1, sizeof *slab);
    GrB_Info status = slab ? create_buffer(&slab->memory, tuning.slab_bytes) : GrB_OUT_OF_MEMORY;
    if (status != GrB_SUCCESS) {
        memory_free(slab);
        return status;
    }
    slab->capacity = tuning.slab_bytes;
    open_slab = slab;
    return GrB_SUCCESS;
}

// A launch pays for each buffer that it names, so a kernel that reads many small blocks names their slabs.
// OpenCL leaves that undefined while another part is written, so only devices with flat memory have slabs.
static GrB_Info cut_from_slab(Block *block) {
    if (!open_slab || open_slab->used + block->capacity > open_slab->capacity)
        TRY(open_new_slab());
    Slab *slab = open_slab;
    cl_int code = CL_SUCCESS;
    cl_buffer_region region = {slab->used, block->capacity};
    block->memory =
        clCreateSubBuffer(slab->memory, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
    slab->blocks++;
    if (code != CL_SUCCESS) {
        leave_slab(slab);
        return opencl_check(code, "clCreateSubBuffer");
    }
    opencl_count_objects(1);
    block->slab = slab;
    block->slab_offset = slab->used;
    uint64_t alignment = greater(opencl_device()->buffer_alignment, SMALLEST_BLOCK);
    slab->used += divide_up(block->capacity, alignment) * alignment;
    return GrB_SUCCESS;
}

static GrB_Info create(Block **result, uint64_t capacity, bool in_slab) {
    Block *block = memory_allocate_zeroed(1, sizeof *block);
    if (!block)
        return GrB_OUT_OF_MEMORY;
    block->capacity = capacity;
    block->is_pooled = true;
    GrB_Info status = in_slab ? cut_from_slab(block) : create_buffer(&block->memory, capacity);
    if (status == GrB_SUCCESS)
        *result = block;
    else
        memory_free(block);
    return status;
}

static void count_taken(const Block *block) {
    taken_bytes += block ? block->capacity : 0;
    peak_bytes = greater(peak_bytes, taken_bytes);
}

static uint64_t capacity_for(uint64_t bytes) {
    return tuning.round_blocks ? lesser(round_to_class(bytes), opencl_device()->max_buffer_bytes)
                               : greater(bytes, 1);
}

bool pool_could_hold(uint64_t bytes) {
    return bytes <= opencl_device()->max_buffer_bytes && capacity_for(bytes) <= pool_budget();
}

static GrB_Info take(Block **block, uint64_t capacity) {
    bool in_slab =
        capacity <= tuning.slab_bytes / FEWEST_IN_SLAB && tuning.slab_bytes <= pool_budget() / FEWEST_SLABS;
    GrB_Info status = GrB_SUCCESS;
    pthread_mutex_lock(&lock);
    *block = reuse(capacity);
    if (!*block && held_bytes + capacity > pool_budget() && taken_bytes + capacity <= pool_budget()) {
        // The driver keeps a block that is shed until the commands that use it have finished.
        pthread_mutex_unlock(&lock);
        status = queue_finish();
        pthread_mutex_lock(&lock);
    }
    if (!*block && status == GrB_SUCCESS)
        status = create(block, capacity, in_slab);
    count_taken(*block);
    pthread_mutex_unlock(&lock);
    return status;
}

void pool_make_room_by(bool (*function)(uint64_t bytes)) {
    make_room = function;
}

GrB_Info pool_take_block(Block **block, uint64_t bytes) {
    uint64_t largest = opencl_device()->max_buffer_bytes;
    if (bytes > largest)
        return FAIL(GrB_OUT_OF_MEMORY, "%" PRIu64 " bytes exceed the device's largest buffer of %" PRIu64,
                    bytes, largest);
    uint64_t capacity = capacity_for(bytes);
    GrB_Info status = take(block, capacity);
    while (status == GrB_OUT_OF_MEMORY && make_room && make_room(capacity))
        status = take(block, capacity);
    return status;
}

GrB_Info pool_leave_slab(Block **block) {
    if (!(*block)->slab)
        return GrB_SUCCESS;
    Block *alone = NULL, *old = *block;
    pthread_mutex_lock(&lock);
    GrB_Info status = create(&alone, old->capacity, false);
    count_taken(alone);
    pthread_mutex_unlock(&lock);
    TRY(status);
    status = transfer_copy((Address){alone, 0}, (Address){old, 0}, old->capacity);
    *block = status == GrB_SUCCESS ? alone : old;
    pool_return_block(status == GrB_SUCCESS ? old : alone);
    return status;
}

Block *pool_wrap_block(cl_mem memory) {
    Block *block = memory_allocate_zeroed(1, sizeof *block);
    if (block) {
        block->memory = memory;
        clRetainMemObject(memory);
        opencl_count_objects(1);
    }
    return block;
}

void pool_disown_block(Block *block) {
    pthread_mutex_lock(&lock);
    held_bytes -= block->is_pooled ? block->capacity : 0;
    taken_bytes -= block->is_pooled ? block->capacity : 0;
    block->is_pooled = false;
    pthread_mutex_unlock(&lock);
}

void pool_return_block(Block *block) {
    if (!block)
        return;
    if (!block->is_pooled) {
        destroy(block);
        return;
    }
    pthread_mutex_lock(&lock);
    taken_bytes -= block->capacity;
    Block **list = free_list(block->capacity);
    block->next_free = *list;
    *list = block;
    if (!opencl_device())
        shed_down_to(0);
    pthread_mutex_unlock(&lock);
}

uint64_t pool_held_bytes(void) {
    pthread_mutex_lock(&lock);
    uint64_t bytes = held_bytes;
    pthread_mutex_unlock(&lock);
    return bytes;
}

uint64_t pool_restart_peak(void) {
    pthread_mutex_lock(&lock);
    uint64_t bytes = peak_bytes;
    peak_bytes = taken_bytes;
    pthread_mutex_unlock(&lock);
    return bytes;
}

void pool_shed_idle(void) {
    pthread_mutex_lock(&lock);
    shed_down_to(0);
    pthread_mutex_unlock(&lock);
}
