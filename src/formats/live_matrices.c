#include "formats/live_matrices.h"

#include "base/cache_line.h"
#include "base/hash.h"

// Threads seldom meet at one lock, since the matrices are spread over many lists.
enum { LIST_COUNT = 16 };

typedef struct {
    _Alignas(CACHE_LINE) pthread_mutex_t lock;
    Matrix *first;
} List;

// clang-format off
#define EMPTY_LIST {.lock = PTHREAD_MUTEX_INITIALIZER}
#define FOUR_LISTS EMPTY_LIST, EMPTY_LIST, EMPTY_LIST, EMPTY_LIST
static List lists[LIST_COUNT] = {FOUR_LISTS, FOUR_LISTS, FOUR_LISTS, FOUR_LISTS};
// clang-format on

static List *list_of(const Matrix *matrix) {
    return &lists[hash_word(0, (uintptr_t)matrix) % LIST_COUNT];
}

pthread_mutex_t *live_matrix_lock(const Matrix *matrix) {
    return &list_of(matrix)->lock;
}

void live_matrices_add(Matrix *matrix) {
    List *list = list_of(matrix);
    pthread_mutex_lock(&list->lock);
    matrix->next_live = list->first;
    matrix->link_to_self = &list->first;
    if (list->first)
        list->first->link_to_self = &matrix->next_live;
    list->first = matrix;
    pthread_mutex_unlock(&list->lock);
}

void live_matrices_remove(Matrix *matrix) {
    pthread_mutex_lock(live_matrix_lock(matrix));
    *matrix->link_to_self = matrix->next_live;
    if (matrix->next_live)
        matrix->next_live->link_to_self = matrix->link_to_self;
    pthread_mutex_unlock(live_matrix_lock(matrix));
}

void live_matrices_lock_all(void) {
    for (List *list = lists; list < lists + LIST_COUNT; list++)
        pthread_mutex_lock(&list->lock);
}

void live_matrices_unlock_all(void) {
    for (List *list = lists; list < lists + LIST_COUNT; list++)
        pthread_mutex_unlock(&list->lock);
}

// ---- In the child. What a lost thread may have left half made is forgotten, and not freed.

// The lock's holder was a reader, which may have been making a cache or emptying the log.
static void recover_lock(Matrix *matrix) {
    if (pthread_mutex_trylock(&matrix->lock) == 0) {
        pthread_mutex_unlock(&matrix->lock);
        return;
    }
    matrix_init_lock(matrix);
    matrix->first_derived = NULL;
    if (matrix->log.count == 0)
        matrix->log = (Log){0};
}

static void forget_schedules(Matrix *matrix) {
    if (matrix->finished.writes < matrix->requested.writes) {
        matrix->invalid = true;
        matrix->log = (Log){0};
        matrix->first_derived = NULL;
    }
    matrix->finished = matrix->requested;
    matrix->first_waiting = NULL;
    matrix->accesses = 0;
}

static void recover_buffer(Buffer *buffer) {
    pthread_mutex_init(&buffer->lock, NULL);
    if (buffer->is_fixed && buffer->device->was_written_by_alias)
        buffer->on_host = false;
    buffer->is_dropped = !buffer->on_host;
    buffer->on_device = buffer->is_fixed = false;
    buffer->device = NULL;
    buffer->mirror = NULL;
}

static void forget_device_copies(const Storage *storage) {
    for (size_t k = 0; k < STORAGE_BUFFERS; k++)
        if (storage->buffers[k])
            recover_buffer(storage->buffers[k]);
}

static void forget_device(Matrix *matrix) {
    forget_device_copies(&matrix->storage);
    for (size_t k = 0; matrix->deferred && k < matrix->deferred->input_count; k++)
        forget_device_copies(&matrix->deferred->inputs[k]);
    matrix->is_fixed = false;
    matrix->fixed_values = NULL;
}

void live_matrices_recover(void) {
    for (List *list = lists; list < lists + LIST_COUNT; list++) {
        pthread_mutex_init(&list->lock, NULL);
        for (Matrix *matrix = list->first; matrix; matrix = matrix->next_live) {
            recover_lock(matrix);
            forget_schedules(matrix);
            if (!matrix->target)
                forget_device(matrix);
        }
    }
}
