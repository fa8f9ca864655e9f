#include "base/object.h"

#include "base/memory.h"

pthread_mutex_t message_lock = PTHREAD_MUTEX_INITIALIZER;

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
    for (size_t label = 0; label < LABEL_COUNT; label++)
        memory_free((char *)head->labels[label]);
    memory_free(head->message);
    memory_free(head);
}

const char *object_label(const void *object, Label label) {
    const char *text = ((const Object *)object)->labels[label];
    return text ? text : "";
}

GrB_Info object_set_label(void *object, Label label, const char *text, size_t length) {
    Object *head = object;
    char *copy = NULL;
    if (length > 0) {
        copy = memory_allocate_zeroed(length + 1, 1);
        if (!copy)
            return GrB_OUT_OF_MEMORY;
        memcpy(copy, text, length);
    }
    memory_free((char *)head->labels[label]);
    head->labels[label] = copy;
    return GrB_SUCCESS;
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
