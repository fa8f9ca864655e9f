#include "core/task/host.h"

static void *fetch(Scope *scope, Buffer *buffer, Intent intent) {
    void *data = NULL;
    scope->status = buffer_on_host(buffer, intent, &data);
    return data;
}

INLINE void *acquire(Scope *scope, Buffer *buffer, Intent intent) {
    if (!buffer || scope_failed(scope))
        return NULL;
    void *data = buffer_at_hand(buffer, intent);
    return data ? data : fetch(scope, buffer, intent);
}

INLINE Indices acquire_indices(Scope *scope, Buffer *buffer, Intent intent) {
    void *data = acquire(scope, buffer, intent);
    return (Indices){data, data && buffer->element_size == sizeof(uint64_t)};
}

static Run acquire_values(Scope *scope, const Storage *storage, Intent intent) {
    return (Run){.data = acquire(scope, storage->values, intent), .type = storage->type, .iso = storage->iso};
}

const void *host_read(Scope *scope, Buffer *buffer) {
    return acquire(scope, buffer, INTENT_READ);
}

void *host_write(Scope *scope, Buffer *buffer) {
    return acquire(scope, buffer, INTENT_WRITE);
}

Indices host_read_indices(Scope *scope, Buffer *buffer) {
    return acquire_indices(scope, buffer, INTENT_READ);
}

Indices host_write_indices(Scope *scope, Buffer *buffer) {
    return acquire_indices(scope, buffer, INTENT_WRITE);
}

Run host_read_values(Scope *scope, const Storage *storage) {
    return acquire_values(scope, storage, INTENT_READ);
}

Run host_write_values(Scope *scope, const Storage *storage) {
    return acquire_values(scope, storage, INTENT_WRITE);
}

Pattern host_pattern(Scope *scope, const Storage *storage) {
    Pattern pattern = {.line_count = storage_is_empty(storage) ? 0 : storage_lines(storage),
                       .column_count = storage->column_count};
    pattern.offsets = host_read_indices(scope, storage->offsets);
    pattern.columns = host_read_indices(scope, storage->columns);
    pattern.rows = host_read_indices(scope, storage->rows);
    pattern.present = host_read(scope, storage->present);
    return pattern;
}

Picks host_picks(Scope *scope, const Selection *selection) {
    return (Picks){host_read_indices(scope, selection->list), selection->first, (uint64_t)selection->step};
}

Mask host_mask(Scope *scope, const MaskOperand *mask) {
    if (!storage_exists(&mask->storage))
        return (Mask){.pattern.line_count = 1};
    Mask view = {.pattern = host_pattern(scope, &mask->storage), .complement = mask->complement};
    if (!mask->structural) {
        view.values = host_read(scope, mask->storage.values);
        view.truth_bits = truth_bits(mask->storage.type);
    }
    return view;
}

void host_peek(Scope *scope, Buffer *buffer, uint64_t index, void *element) {
    if (scope_failed(scope))
        return;
    const char *data = buffer_at_hand(buffer, INTENT_READ);
    if (data)
        element_copy(element, data + index * buffer->element_size, buffer->element_size);
    else
        scope->status = buffer_peek(buffer, index, element);
}

uint64_t host_peek_index(Scope *scope, Buffer *buffer, uint64_t index) {
    if (scope_failed(scope))
        return 0;
    if (buffer->on_host)
        return index_at(acquire_indices(scope, buffer, INTENT_READ), index);
    union {
        uint32_t narrow;
        uint64_t wide;
    } element = {.wide = 0};
    scope->status = buffer_peek(buffer, index, &element);
    return scope_failed(scope)                           ? 0
           : buffer->element_size == sizeof element.wide ? element.wide
                                                         : element.narrow;
}

uint64_t host_sum(Scope *scope, Buffer *buffer) {
    Indices terms = host_read_indices(scope, buffer);
    uint64_t sum = 0;
    for (uint64_t k = 0; terms.data && k < buffer->count; k++)
        sum += index_at(terms, k);
    return sum;
}

uint64_t truth_bits(const Type *type) {
    if (type->code == TYPE_FC32)
        return truth_bits(BUILTIN(FP32)) << 32 | truth_bits(BUILTIN(FP32));
    return UINT64_MAX >> (64 - 8 * type->size + scalar_is_real(type->code));
}
