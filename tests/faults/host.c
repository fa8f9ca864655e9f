// Stand-ins for libc's allocators. Blocks that libc makes for itself pass through unseen.
#include <pthread.h>

#include "inject.h"

enum { BLOCK_LIMIT = 1 << 16 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uintptr_t blocks[BLOCK_LIMIT];
static size_t block_count;

size_t host_live_blocks(void) {
    return block_count;
}

static bool fails(void) {
    if (!inject_strikes(FAULT_ALLOCATION) && !inject_strikes(FAULT_EXHAUSTION))
        return false;
    errno = ENOMEM;
    return true;
}

static void *remember(void *block) {
    pthread_mutex_lock(&lock);
    if (block_count == BLOCK_LIMIT)
        abort();
    if (block)
        blocks[block_count++] = (uintptr_t)block;
    pthread_mutex_unlock(&lock);
    return block;
}

static void *forget(void *block) {
    pthread_mutex_lock(&lock);
    for (size_t k = block_count; block && k-- > 0;)
        if (blocks[k] == (uintptr_t)block) {
            blocks[k] = blocks[--block_count];
            break;
        }
    pthread_mutex_unlock(&lock);
    return block;
}

WRAP(void *, malloc, size_t bytes) {
    return fails() ? NULL : remember(real_malloc(bytes));
}

WRAP(void *, calloc, size_t count, size_t size) {
    return fails() ? NULL : remember(real_calloc(count, size));
}

WRAP(void *, aligned_alloc, size_t alignment, size_t bytes) {
    return fails() ? NULL : remember(real_aligned_alloc(alignment, bytes));
}

WRAP(void *, realloc, void *block, size_t bytes) {
    return fails() ? NULL : remember(real_realloc(forget(block), bytes));
}

WRAP(void *, reallocarray, void *block, size_t count, size_t size) {
    return fails() ? NULL : remember(real_reallocarray(forget(block), count, size));
}

WRAP(char *, strdup, const char *text) {
    return fails() ? NULL : remember(real_strdup(text));
}

WRAP(void, free, void *block) {
    real_free(forget(block));
}

WRAP(int, pthread_create, pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *), void *data) {
    return fails() ? EAGAIN : real_pthread_create(thread, how, run, data);
}
