#include "base/memory.h"

#include <pthread.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/counter.h"
#include "base/spare_blocks.h"
#include "base/threads.h"

enum { HUGE_PAGE = 2 << 20 };

static Allocator arenas[GxB_NARENAS] = {{malloc, free, calloc, realloc}};
static atomic_bool arena_is_open[GxB_NARENAS] = {true};
static _Atomic uint64_t live_blocks;

void memory_take_from(Allocator allocator) {
    arenas[0] = allocator;
}

const Allocator *memory_arena(int arena) {
    return arena >= 0 && arena < GxB_NARENAS && arena_is_open[arena] ? &arenas[arena] : NULL;
}

bool memory_open_arena(int arena, Allocator allocator) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    bool opens = !arena_is_open[arena];
    if (opens) {
        arenas[arena] = allocator;
        arena_is_open[arena] = true;
    }
    pthread_mutex_unlock(&lock);
    return opens;
}

HostArray memory_of_arena(void *data, uint64_t bytes, int arena) {
    return (HostArray){data, arenas[arena].release, bytes, arena};
}

uint64_t memory_of_machine(void) {
    return (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
}

// Overcommit would grant more than the machine has, and the process would be killed when it used it.
static bool exceeds_the_machine(size_t bytes) {
    return bytes > (1U << 30) && bytes > memory_of_machine();
}

// Large arrays are read at random and written once: both are bound by the number of pages.
static void prefer_huge_pages(char *block, size_t bytes) {
#ifdef MADV_HUGEPAGE
    size_t lead = -(uintptr_t)block % HUGE_PAGE;
    if (bytes >= lead + HUGE_PAGE)
        (void)madvise(block + lead, (bytes - lead) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
}

// An allocator of the program's own sees every block come and go.
static bool keeps_spare_blocks(void) {
    return arenas[0].allocate == malloc && arenas[0].release == free;
}

static void *allocate_fresh(int arena, size_t bytes) {
    void *block = arenas[arena].allocate(bytes ? bytes : 1);
    if (!block && spare_blocks_release())
        block = arenas[arena].allocate(bytes ? bytes : 1);
    if (block)
        prefer_huge_pages(block, bytes);
    return block;
}

HostArray memory_allocate_in(int arena, uint64_t count, size_t size) {
    size_t bytes = 0;
    void *block = NULL;
    if (!__builtin_mul_overflow(count, size, &bytes) && !exceeds_the_machine(bytes)) {
        block = arena == 0 && bytes >= LEAST_SPARE_BYTES ? spare_blocks_take(bytes) : NULL;
        block = block ? block : allocate_fresh(arena, bytes);
    }
    if (!block) {
        memory_describe_shortage(count, size);
        return (HostArray){0};
    }
    return memory_of_arena(block, bytes, arena);
}

void *memory_allocate(uint64_t count, size_t size) {
    void *block = memory_allocate_in(0, count, size).data;
    if (!block)
        return NULL;
    counter_add(&live_blocks, 1);
    // malloc never doubles a large request.
    if (count * size >= LEAST_SPARE_BYTES / 2 && keeps_spare_blocks())
        spare_blocks_note_use(block);
    return block;
}

void *memory_allocate_small(size_t bytes) {
    void *block = allocate_fresh(0, bytes);
    if (block)
        counter_add(&live_blocks, 1);
    else
        memory_describe_shortage(1, bytes);
    return block;
}

void memory_free_small(void *block) {
    counter_subtract(&live_blocks, 1);
    arenas[0].release(block);
}

void *memory_allocate_zeroed(uint64_t count, size_t size) {
    void *block = memory_allocate(count, size);
    return block ? memset(block, 0, count * size) : NULL;
}

void *memory_enlarge(void *block, uint64_t kept, uint64_t count, size_t size) {
    void *larger = memory_allocate(count, size);
    if (!larger)
        return NULL;
    if (kept > 0)
        memcpy(larger, block, kept * size);
    memory_free(block);
    return larger;
}

void memory_free(void *block) {
    if (!block)
        return;
    counter_subtract(&live_blocks, 1);
    (keeps_spare_blocks() ? spare_blocks_keep_or_free : arenas[0].release)(block);
}

void memory_hand_over(void *block) {
    counter_subtract(&live_blocks, 1);
    if (keeps_spare_blocks())
        spare_blocks_note_gift(block);
}

void memory_copy(void *to, const void *from, size_t bytes) {
    int parts = threads_for(bytes / 32);
    FOR_EACH_PART(part, parts, {
        Range range = range_part(bytes, parts, part);
        memcpy((char *)to + range.begin, (const char *)from + range.begin, range.end - range.begin);
    });
}

void memory_describe_shortage(uint64_t count, size_t size) {
    if (count == UINT64_MAX)
        status_describe("not enough memory for more elements than 64 bits can count");
    else
        status_describe("not enough memory for %" PRIu64 " elements of %zu bytes", count, size);
}

size_t memory_live_blocks(void) {
    return atomic_load(&live_blocks);
}
