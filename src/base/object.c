#include "base/object.h"

#include <pthread.h>

#include "base/memory.h"

// Threads that read one object may fail on it at the same time.
static pthread_mutex_t message_lock = PTHREAD_MUTEX_INITIALIZER;

void *object_new(Kind kind, size_t size, void (*release_parts)(void *self)) {
    Object *object = memory_allocate_zeroed(1, size);
    if (object) {
        object->kind = kind;
        object->release_parts = release_parts;
        atomic_init(&object->references, 1);
    }
    return object;
}

bool object_is_predefined(const void *object) {
    return atomic_load_explicit(&((Object *)object)->references, memory_order_relaxed) == 0;
}

void object_retain(void *object) {
    if (object && !object_is_predefined(object))
        atomic_fetch_add(&((Object *)object)->references, 1);
}

void object_release(void *object) {
    Object *head = object;
    if (!head || object_is_predefined(head) || atomic_fetch_sub(&head->references, 1) > 1)
        return;
    if (head->release_parts)
        head->release_parts(head);
    *(volatile Kind *)&head->kind = KIND_FREED;
    memory_free(head->message);
    memory_free(head);
}

void object_note_status(void *object, GrB_Info status) {
    Object *head = object;
    bool failed = status < GrB_SUCCESS;
    if ((!failed && !head->message) || object_is_predefined(head))
        return;
    pthread_mutex_lock(&message_lock);
    if (!head->message)
        head->message = memory_allocate_zeroed(1, MESSAGE_SIZE);
    if (head->message)
        (void)snprintf(head->message, MESSAGE_SIZE, "%s", failed ? gn_last_error() : "");
    pthread_mutex_unlock(&message_lock);
}

const char *object_message(const void *object) {
    const char *message = ((Object *)object)->message;
    return message ? message : "";
}
