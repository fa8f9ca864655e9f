// Everything that a handle points to starts with an Object.
#ifndef GRAPNEL_BASE_OBJECT_H
#define GRAPNEL_BASE_OBJECT_H

#include <pthread.h>
#include <stdatomic.h>

#include "base/status.h"

// The values are unlikely in stray memory, so that most bad handles are noticed.
typedef enum {
    KIND_FREED = 0,
    KIND_TYPE = 0x67726e01,
    KIND_UNARY_OP,
    KIND_BINARY_OP,
    KIND_INDEX_UNARY_OP,
    KIND_INDEX_BINARY_OP,
    KIND_SELECT_OP,
    KIND_MONOID,
    KIND_SEMIRING,
    KIND_DESCRIPTOR,
    KIND_SCALAR,
    KIND_VECTOR,
    KIND_MATRIX,
    KIND_GLOBAL,
    KIND_CONTEXT
} Kind;

// This lists the kinds that users make, as X(the name in GrB_Name, its Kind).
// clang-format off
#define FOR_OBJECT_KINDS(X) \
    X(Type, KIND_TYPE) X(UnaryOp, KIND_UNARY_OP) X(BinaryOp, KIND_BINARY_OP) X(IndexUnaryOp, KIND_INDEX_UNARY_OP) \
    X(Monoid, KIND_MONOID) X(Semiring, KIND_SEMIRING) X(Descriptor, KIND_DESCRIPTOR) \
    X(Scalar, KIND_SCALAR) X(Vector, KIND_VECTOR) X(Matrix, KIND_MATRIX)
// clang-format on

static inline bool kind_has_entries(Kind kind) {
    return kind == KIND_SCALAR || kind == KIND_VECTOR || kind == KIND_MATRIX;
}

// Only types and operators have the last two.
typedef enum { LABEL_NAME, LABEL_C_NAME, LABEL_C_DEFINITION, LABEL_COUNT } Label;

typedef struct Object {
    Kind kind;
    uint8_t header_arena, data_arena;  // see api/runtime/arenas.h
    atomic_uint references;            // 0 in predefined objects, which are never written or freed
    void (*release_parts)(void *self); // may be NULL
    _Atomic(char *) message;           // for GrB_error: allocated at the first failure
    const char *labels[LABEL_COUNT];   // NULL where there is none
} Object;

// This allocates a zeroed struct that starts with an Object and has one reference. It returns NULL if there
// is no memory.
void *object_new(Kind kind, size_t size, void (*release_parts)(void *self));
// Both accept NULL.
void object_retain(void *object);
void object_release(void *object);

bool object_is_predefined(const void *object);

// A label that was never set is the empty text.
const char *object_label(const void *object, Label label);
// The object keeps a copy of that many bytes of the text. A failure leaves the old one.
GrB_Info object_set_label(void *object, Label label, const char *text, size_t length);

// The object keeps this thread's message for GrB_error if the status is a failure, and else forgets the last
// one.
void object_note_status(void *object, GrB_Info status);
const char *object_message(const void *object);
// Threads that read one object may fail on it at the same time.
extern pthread_mutex_t message_lock;

#endif
