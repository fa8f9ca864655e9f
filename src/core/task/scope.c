#include "core/task/scope.h"

#include "base/memory.h"
#include "base/values.h"
#include "core/task/host.h"

void scope_open_within(Scope *scope, const Scope *parent) {
    scope_open(scope);
    scope->parent = parent;
    scope->device = parent->device;
    scope->patience = scope_patience(parent);
    scope->status = parent->status;
}

Buffer **scope_pins(Scope *scope) {
    return scope->more_pins ? scope->more_pins : scope->pins;
}

static bool enlarge_pins(Scope *scope) {
    size_t capacity = scope->pin_count;
    Buffer **larger = memory_allocate(2 * capacity, sizeof(Buffer *));
    if (!larger) {
        scope_check(scope, GrB_OUT_OF_MEMORY);
        return false;
    }
    memcpy(larger, scope_pins(scope), capacity * sizeof(Buffer *));
    memory_free(scope->more_pins);
    scope->more_pins = larger;
    scope->pin_capacity = 2 * capacity;
    return true;
}

static inline bool reserve_pin(Scope *scope) {
    return scope->pin_count < (scope->more_pins ? scope->pin_capacity : INLINE_PINS) || enlarge_pins(scope);
}

Buffer *scope_buffer(Scope *scope, uint64_t count, size_t element_size) {
    if (scope_failed(scope) || !reserve_pin(scope))
        return NULL;
    Buffer *buffer = buffer_new(count, element_size);
    if (buffer)
        scope_pins(scope)[scope->pin_count++] = buffer;
    else
        scope_check(scope, GrB_OUT_OF_MEMORY);
    return buffer;
}

Buffer *scope_indices(Scope *scope, uint64_t count, uint64_t largest) {
    return scope_buffer(scope, count, largest <= tuning.narrow_limit ? sizeof(uint32_t) : sizeof(uint64_t));
}

Storage scope_constant(Scope *scope, Type *type, uint64_t row_count, uint64_t column_count, const void *value,
                       const Type *value_type) {
    Storage storage = storage_empty(type, row_count, column_count);
    Buffer *values = storage_cells(&storage) ? scope_buffer(scope, 1, type->size) : NULL;
    void *element = host_write(scope, values);
    if (element) {
        value_cast(element, type, value, value_type);
        storage.format = FORMAT_DENSE;
        storage.values = values;
        storage.iso = true;
        storage.entries = storage_cells(&storage);
    }
    return storage;
}

void *scope_array(Scope *scope, uint64_t count, size_t element_size) {
    return host_write(scope, scope_buffer(scope, count, element_size));
}

void *scope_copy(Scope *scope, const void *elements, uint64_t count, size_t element_size) {
    void *copy = elements && count > 0 ? scope_array(scope, count, element_size) : NULL;
    return copy ? memcpy(copy, elements, count * element_size) : NULL;
}

void scope_pin(Scope *scope, const Storage *storage) {
    for (size_t k = 0; k < STORAGE_BUFFERS; k++)
        if (storage->buffers[k] && reserve_pin(scope)) {
            buffer_pin(storage->buffers[k]);
            scope_pins(scope)[scope->pin_count++] = storage->buffers[k];
        }
}

void scope_unpin(Scope *scope, Buffer *buffer) {
    Buffer **pins = scope_pins(scope);
    for (size_t k = 0; buffer && k < scope->pin_count; k++)
        if (pins[k] == buffer) {
            pins[k] = pins[--scope->pin_count];
            buffer_unpin(buffer);
            return;
        }
}

GrB_Info scope_close(Scope *scope) {
    for (; scope->expressions; scope->expressions = scope->expressions->next)
        expression_disown_inputs(scope->expressions);
    while (scope->pin_count > 0)
        buffer_unpin(scope_pins(scope)[--scope->pin_count]);
    if (scope->more_pins)
        memory_free(scope->more_pins);
    scope->more_pins = NULL;
    return scope->status;
}
