// A launch runs a kernel on a task's buffers. Arguments say what they are and how they are used, and the
// launch sees to transfers and order. opencl/prelude.cl declares the matching parameters.
#ifndef GRAPNEL_CORE_TASK_LAUNCH_H
#define GRAPNEL_CORE_TASK_LAUNCH_H

#include "core/task/task.h"
#include "opencl/recipe.h"

typedef enum {
    ARGUMENT_END,
    ARGUMENT_NUMBER,  // ulong
    ARGUMENT_BUFFER,  // a pointer, which is null for a missing buffer
    ARGUMENT_MEMORY,  // a pointer, whose uses the caller tells the queue itself
    ARGUMENT_POSTED,  // a pointer and its LETTER(name), as opencl/mailbox.clh declares it
    ARGUMENT_INDICES, // INDICES(name)
    ARGUMENT_PATTERN, // PATTERN(name)
    ARGUMENT_PICKS,   // PICKS(name)
    ARGUMENT_MASK,    // MASK(name)
    ARGUMENT_LAYOUT,  // LAYOUT(name)
    ARGUMENT_VALUES   // VALUES(type, name)
} ArgumentKind;

// A launch has at most this many posted arguments.
enum { POSTED_LIMIT = 2 };

typedef struct {
    ArgumentKind kind;
    Intent intent;
    union {
        uint64_t number;
        Buffer *buffer;
        cl_mem memory;
        const Storage *storage;
        const MaskOperand *mask;
        const Selection *selection;
    };
} Argument;

static inline Argument number(uint64_t value) {
    return (Argument){.kind = ARGUMENT_NUMBER, .number = value};
}

static inline Argument reads(Buffer *buffer) {
    return (Argument){.kind = ARGUMENT_BUFFER, .buffer = buffer};
}

static inline Argument writes(Buffer *buffer) {
    return (Argument){.kind = ARGUMENT_BUFFER, .intent = INTENT_WRITE, .buffer = buffer};
}

// If the buffer has one element and there is a mailbox, the kernel must post that element too.
static inline Argument writes_posted(Buffer *buffer) {
    return (Argument){.kind = ARGUMENT_POSTED, .intent = INTENT_WRITE, .buffer = buffer};
}

static inline Argument reads_indices(Buffer *buffer) {
    return (Argument){.kind = ARGUMENT_INDICES, .buffer = buffer};
}

static inline Argument writes_indices(Buffer *buffer) {
    return (Argument){.kind = ARGUMENT_INDICES, .intent = INTENT_WRITE, .buffer = buffer};
}

static inline Argument pattern_of(const Storage *storage) {
    return (Argument){.kind = ARGUMENT_PATTERN, .storage = storage};
}

static inline Argument picks_of(const Selection *selection) {
    return (Argument){.kind = ARGUMENT_PICKS, .selection = selection};
}

static inline Argument mask_of(const MaskOperand *mask) {
    return (Argument){.kind = ARGUMENT_MASK, .mask = mask};
}

static inline Argument layout_of(const Storage *storage) {
    return (Argument){.kind = ARGUMENT_LAYOUT, .storage = storage};
}

static inline Argument values_of(const Storage *storage) {
    return (Argument){.kind = ARGUMENT_VALUES, .storage = storage};
}

#define ARGUMENTS_END ((Argument){.kind = ARGUMENT_END})

// The kernel's name must be a string literal.
void launch(Scope *scope, const Recipe *recipe, const char *name, uint64_t groups, const Argument *arguments);
#define LAUNCH(scope, recipe, kernel, groups, ...) \
    launch(scope, recipe, kernel, groups, (Argument[]){__VA_ARGS__, ARGUMENTS_END})

// Returns the groups for a kernel that strides over this many items: enough to fill the device, and no more.
uint64_t groups_for(uint64_t items);

// Returns fewer groups, for a kernel in which each group ends by summing its items.
// They all run at once, and one group can sum their sums.
uint64_t groups_for_sum(uint64_t items);

// A kernel over up to this many items takes about as long as its launch.
uint64_t items_of_short_launch(void);

// Allocates the tally of a launch in which each of these groups counts something, and the total is below
// 2^32. The kernel gets it by writes_posted, and host_sum then gives the total.
Buffer *tally_for(Scope *scope, uint64_t groups);

// Returns the unsigned integer as wide as the buffer's elements, which have 1, 2, 4 or 8 bytes.
Type *element_type(const Buffer *buffer);

#endif
