// The head of everything that a handle points to.
#ifndef GRAPNEL_BASE_OBJECT_H
#define GRAPNEL_BASE_OBJECT_H

#include <stdatomic.h>

#include "base/status.h"

// The values are unlikely in stray memory, so that most bad handles are noticed.
typedef enum {
    KIND_FREED = 0,
    KIND_TYPE = 0x67726e01,
    KIND_UNARY_OP,
    KIND_BINARY_OP,
    KIND_INDEX_UNARY_OP,
    KIND_MONOID,
    KIND_SEMIRING,
    KIND_DESCRIPTOR,
    KIND_SCALAR,
    KIND_VECTOR,
    KIND_MATRIX
} Kind;

typedef struct Object {
    Kind kind;
    atomic_uint references;            // 0 in predefined objects, which are never written or freed
    void (*release_parts)(void *self); // may be NULL
    _Atomic(char *) message;           // for GrB_error: allocated at the first failure
} Object;

// A zeroed struct that starts with an Object, holding one reference. NULL if there is no memory.
void *object_new(Kind kind, size_t size, void (*release_parts)(void *self));
// Both accept NULL.
void object_retain(void *object);
void object_release(void *object);

bool object_is_predefined(const void *object);

// Keeps this thread's message for GrB_error if the status is a failure, and else forgets the last one.
void object_note_status(void *object, GrB_Info status);
const char *object_message(const void *object);

#endif
