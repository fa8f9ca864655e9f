// Requests are rounded up to a size class, and each class has a free list. A block is reused only if the
// current queue already follows its last uses. Idle blocks are released when the budget would be exceeded.
#include "opencl/pool.h"

#include <ctype.h>

#include "base/memory.h"
#include "base/portable.h"
#include "opencl/alias.h"
#include "opencl/device_state.h"
#include "opencl/transfer.h"

enum { SMALLEST_BLOCK = 256, FEWEST_IN_SLAB = 16, FEWEST_SLABS = 64, LARGEST_STEP = 64 << 20 };

static Pool *const pool = &process_device.pool;

// ---- The budget

GrB_Info pool_configure(void) {
    const char *setting = getenv("GRAPNEL_DEVICE_MEMORY");
    if (!setting || !*setting)
        return GrB_SUCCESS;
    char *suffix = NULL;
    uint64_t number = strtoull(setting, &suffix, 10);
    const char *units = "KMGT", *unit = *suffix ? strchr(units, toupper((unsigned char)*suffix)) : NULL;
    unsigned shift = unit ? 10 * (unsigned)(unit - units + 1) : 0;
    if (!isdigit((unsigned char)*setting) || (*suffix && (!unit || suffix[1])) ||
        number >= UINT64_MAX >> shift)
        return FAIL(
            GrB_INVALID_VALUE,
            "GRAPNEL_DEVICE_MEMORY is \"%s\", and must be a whole number of bytes with an optional K, M, G "
            "or T, such as 512M",
            setting);
    pool->requested_budget = number << shift;
    return GrB_SUCCESS;
}

// The driver and other programs need some of the device too.
uint64_t pool_budget(void) {
    return lesser(pool->requested_budget, opencl_device()->info.memory_bytes / 10 * 9);
}

// ---- Blocks

static unsigned top_bit(uint64_t bytes) {
    return 63 - (unsigned)__builtin_clzll(bytes);
}

// A block wastes at most a quarter of its size, and never more than LARGEST_STEP.
static uint64_t round_to_class(uint64_t bytes) {
    bytes = greater(bytes, SMALLEST_BLOCK);
    uint64_t step = lesser(((uint64_t)1 << top_bit(bytes)) / CLASSES_PER_DOUBLING, LARGEST_STEP);
    return divide_up(bytes, step) * step;
}

static Block **free_list(uint64_t capacity) {
    capacity = greater(capacity, SMALLEST_BLOCK);
    uint64_t step = ((uint64_t)1 << top_bit(capacity)) / CLASSES_PER_DOUBLING;
    return &pool->free_lists[(uint64_t)top_bit(capacity) * CLASSES_PER_DOUBLING +
                             capacity / step % CLASSES_PER_DOUBLING];
}

static void leave_slab(Slab *slab) {
    if (--slab->blocks > 0)
        return;
    clReleaseMemObject(slab->memory);
    opencl_count_objects(-1);
    pool->held_bytes -= slab->capacity;
    pool->open_slab = slab == pool->open_slab ? NULL : pool->open_slab;
    memory_free(slab);
}

// OpenCL keeps the memory until the commands that use it have finished.
static void destroy(Block *block) {
    alias_leave(block);
    pool->releases++;
    clReleaseMemObject(block->memory);
    opencl_count_objects(-1);
    opencl_release_event(block->external_write);
    if (block->slab)
        leave_slab(block->slab);
    else if (block->is_pooled)
        pool->held_bytes -= block->capacity;
    memory_free(block);
}

static void release_idle_down_to(uint64_t bytes) {
    for (size_t size_class = SIZE_CLASSES; size_class-- > 0;)
        while (pool->free_lists[size_class] && pool->held_bytes > bytes) {
            Block *block = pool->free_lists[size_class];
            pool->free_lists[size_class] = block->next_free;
            destroy(block);
        }
}

// A filled block is kept for a request that wants its filling.
static Block *reuse(uint64_t capacity, BlockFilling filling) {
    for (Block **link = free_list(capacity); *link; link = &(*link)->next_free) {
        Block *block = *link;
        if (block->capacity == capacity && block->filling.is_known == filling.is_known &&
            block->filling.word == filling.word && block_is_free(block)) {
            *link = block->next_free;
            return block;
        }
    }
    return NULL;
}

static GrB_Info create_buffer(cl_mem *memory, uint64_t capacity) {
    if (pool->taken_bytes + capacity <= pool_budget())
        release_idle_down_to(pool_budget() - capacity);
    if (pool->held_bytes + capacity > pool_budget())
        return FAIL(GrB_OUT_OF_MEMORY,
                    "%" PRIu64 " more bytes do not fit the device's budget of %" PRIu64 ", of which %" PRIu64
                    " are held",
                    capacity, pool_budget(), pool->held_bytes);
    cl_int code = CL_SUCCESS;
    *memory = clCreateBuffer(opencl_context(), CL_MEM_READ_WRITE, capacity, NULL, &code);
    // Other programs may have taken the rest of the device.
    if (code != CL_SUCCESS && pool->held_bytes > pool->taken_bytes) {
        release_idle_down_to(0);
        *memory = clCreateBuffer(opencl_context(), CL_MEM_READ_WRITE, capacity, NULL, &code);
    }
    TRY(opencl_check(code, "clCreateBuffer"));
    opencl_count_objects(1);
    pool->held_bytes += capacity;
    return GrB_SUCCESS;
}

static GrB_Info open_new_slab(void) {
    Slab *slab = memory_allocate_zeroed(1, sizeof *slab);
    GrB_Info status = slab ? create_buffer(&slab->memory, device_tuning()->slab_bytes) : GrB_OUT_OF_MEMORY;
    if (status != GrB_SUCCESS) {
        memory_free(slab);
        return status;
    }
    slab->capacity = device_tuning()->slab_bytes;
    pool->open_slab = slab;
    return GrB_SUCCESS;
}

// A launch pays for each buffer that it names, so a kernel that reads many small blocks names their slabs.
// OpenCL leaves that undefined while another part is written, so only devices with flat memory have slabs.
static GrB_Info cut_from_slab(Block *block) {
    if (!pool->open_slab || pool->open_slab->used + block->capacity > pool->open_slab->capacity)
        TRY(open_new_slab());
    Slab *slab = pool->open_slab;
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
    pool->taken_bytes += block ? block->capacity : 0;
    pool->peak_bytes = greater(pool->peak_bytes, pool->taken_bytes);
}

uint64_t pool_capacity_for(uint64_t bytes) {
    return tuning.round_blocks ? lesser(round_to_class(bytes), opencl_device()->max_buffer_bytes)
                               : greater(bytes, 1);
}

bool pool_could_hold(uint64_t bytes) {
    return bytes <= opencl_device()->max_buffer_bytes && pool_capacity_for(bytes) <= pool_budget();
}

static GrB_Info take(Block **block, uint64_t capacity) {
    bool in_slab = capacity <= device_tuning()->slab_bytes / FEWEST_IN_SLAB &&
                   device_tuning()->slab_bytes <= pool_budget() / FEWEST_SLABS;
    GrB_Info status = GrB_SUCCESS;
    pthread_mutex_lock(&pool->lock);
    *block = reuse(capacity, (BlockFilling){0});
    if (!*block && pool->held_bytes + capacity > pool_budget() &&
        pool->taken_bytes + capacity <= pool_budget()) {
        // The driver keeps a released block until the commands that use it have finished.
        pthread_mutex_unlock(&pool->lock);
        status = queue_finish();
        pthread_mutex_lock(&pool->lock);
    }
    if (!*block && status == GrB_SUCCESS)
        status = create(block, capacity, in_slab);
    count_taken(*block);
    pthread_mutex_unlock(&pool->lock);
    return status;
}

void pool_set_evictor(bool (*function)(uint64_t bytes)) {
    pool->evict = function;
}

GrB_Info pool_take_block(Block **block, uint64_t bytes) {
    uint64_t largest = opencl_device()->max_buffer_bytes;
    if (bytes > largest)
        return FAIL(GrB_OUT_OF_MEMORY, "%" PRIu64 " bytes exceed the device's largest buffer of %" PRIu64,
                    bytes, largest);
    uint64_t capacity = pool_capacity_for(bytes);
    GrB_Info status = take(block, capacity);
    while (status == GrB_OUT_OF_MEMORY && pool->evict && pool->evict(capacity))
        status = take(block, capacity);
    return status;
}

Block *pool_reuse_filled(uint64_t bytes, BlockFilling filling) {
    pthread_mutex_lock(&pool->lock);
    Block *block = reuse(bytes, filling);
    count_taken(block);
    pthread_mutex_unlock(&pool->lock);
    return block;
}

GrB_Info pool_leave_slab(Block **block) {
    if (!(*block)->slab)
        return GrB_SUCCESS;
    Block *alone = NULL, *old = *block;
    pthread_mutex_lock(&pool->lock);
    GrB_Info status = create(&alone, old->capacity, false);
    count_taken(alone);
    pthread_mutex_unlock(&pool->lock);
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
    pthread_mutex_lock(&pool->lock);
    pool->held_bytes -= block->is_pooled ? block->capacity : 0;
    pool->taken_bytes -= block->is_pooled ? block->capacity : 0;
    block->is_pooled = false;
    pthread_mutex_unlock(&pool->lock);
}

void pool_return_block(Block *block) {
    if (!block)
        return;
    if (!block->is_pooled) {
        destroy(block);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->taken_bytes -= block->capacity;
    Block **list = free_list(block->capacity);
    block->next_free = *list;
    *list = block;
    if (!opencl_device())
        release_idle_down_to(0);
    pthread_mutex_unlock(&pool->lock);
}

uint64_t pool_held_bytes(void) {
    pthread_mutex_lock(&pool->lock);
    uint64_t bytes = pool->held_bytes;
    pthread_mutex_unlock(&pool->lock);
    return bytes;
}

uint64_t pool_restart_peak(void) {
    pthread_mutex_lock(&pool->lock);
    uint64_t bytes = pool->peak_bytes;
    pool->peak_bytes = pool->taken_bytes;
    pthread_mutex_unlock(&pool->lock);
    return bytes;
}

void pool_shed_idle(void) {
    pthread_mutex_lock(&pool->lock);
    release_idle_down_to(0);
    pthread_mutex_unlock(&pool->lock);
}
