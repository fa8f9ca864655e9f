// A scope owns what a task uses while it runs. It pins every buffer that the task reads or makes, and lets go
// of them when it closes. Its first failure sticks: after it, whatever takes the scope does nothing and
// returns nothing. So implementations read as straight lines, and check once, before they touch host memory.
#ifndef GRAPNEL_CORE_TASK_SCOPE_H
#define GRAPNEL_CORE_TASK_SCOPE_H

#include "formats/matrix.h"

typedef enum { BACKEND_UNDECIDED, BACKEND_CPU, BACKEND_OPENCL } Backend;

enum { INLINE_PINS = 32 };

// A scope that is all zeros is open and empty.
typedef struct Scope {
    GrB_Info status;
    const struct Scope *parent; // that of the task whose sub-task this is
    Backend backend;            // where the running implementation is, and so where its primitives run
    Device *device;             // the device on which it launches, if the backend is OpenCL
    struct Patience *patience;  // with a compiler, or NULL if the task has no other place to run
    uint64_t measured_work;     // set by an implementation that hands its request back to the dispatcher
    bool updated_in_place;      // an output has been written, so a failure cannot leave it as it was
    Expression *expressions;    // whose inputs it owns, so that no writer changes them in place
    size_t pin_count, pin_capacity;
    Buffer **more_pins, *pins[INLINE_PINS];
} Scope;

static inline bool scope_failed(const Scope *scope) {
    return scope->status != GrB_SUCCESS;
}

// Keeps the status if it is the scope's first failure.
static inline void scope_check(Scope *scope, GrB_Info status) {
    if (!scope_failed(scope))
        scope->status = status;
}

static inline bool scope_on_device(const Scope *scope) {
    return scope->backend == BACKEND_OPENCL;
}

// Once it has written an output in place, a task cannot start again elsewhere.
static inline struct Patience *scope_patience(const Scope *scope) {
    return scope->updated_in_place ? NULL : scope->patience;
}

// Starts a scope whose primitives run on the open device, with no dispatcher to send them there.
static inline Scope scope_for_device(void) {
    return (Scope){.backend = BACKEND_OPENCL, .device = device_if_open()};
}

// This is cheaper than zeroing the scope, since it leaves out the array of pins.
static inline void scope_open(Scope *scope) {
    memset(scope, 0, offsetof(Scope, pins));
}

// Starts the scope of a sub-task, which has failed already if its parent has.
void scope_open_within(Scope *scope, const Scope *parent);

Buffer *scope_buffer(Scope *scope, uint64_t count, size_t element_size);
// Allocates 32-bit indices if the largest fits, and else 64-bit ones.
Buffer *scope_indices(Scope *scope, uint64_t count, uint64_t largest);
// Returns a full iso storage of that value, cast to the type.
Storage scope_constant(Scope *scope, Type *type, uint64_t row_count, uint64_t column_count, const void *value,
                       const Type *value_type);
// Allocates host memory that lasts as long as the scope.
void *scope_array(Scope *scope, uint64_t count, size_t element_size);
// Copies the elements to such memory. Returns NULL if there are none.
void *scope_copy(Scope *scope, const void *elements, uint64_t count, size_t element_size);
void scope_pin(Scope *scope, const Storage *storage);
// Lets go of a buffer early, so that its memory can serve the next step. Accepts NULL.
void scope_unpin(Scope *scope, Buffer *buffer);
// Returns the pin_count buffers that the scope has pinned.
Buffer **scope_pins(Scope *scope);
// Lets go of everything, and returns the status.
GrB_Info scope_close(Scope *scope);

#endif
