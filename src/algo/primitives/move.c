// Each of these is one parallel loop on the host, and one kernel or one buffer copy on the device.
#include "algo/primitives/move.h"

#include "base/memory.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"
#include "opencl/transfer.h"

extern const KernelFile move_cl;

static bool is_word(size_t element_size) {
    return sizeof(uint64_t) % element_size == 0;
}

static Recipe move_recipe(size_t element_size) {
    Recipe recipe = {.file = &move_cl};
    recipe_element(&recipe, "element_t", is_word(element_size) ? sizeof(uint64_t) : element_size);
    return recipe;
}

static void fill_on_device(Scope *scope, Buffer *buffer, const void *value) {
    size_t size = buffer->element_size;
    uint64_t word = 0, bytes = buffer_bytes(buffer);
    Recipe recipe = move_recipe(size);
    if (!is_word(size)) {
        Type element = type_opaque(size);
        LAUNCH(scope, &recipe, "fill_elements", groups_for(buffer->count), writes(buffer),
               number(buffer->count), reads(scope_constant(scope, &element, 1, 1, value, &element).values));
        return;
    }
    for (size_t offset = 0; offset < sizeof word; offset += size)
        memcpy((char *)&word + offset, value, size);
    LAUNCH(scope, &recipe, "fill_words", groups_for(divide_up(bytes, sizeof word)), writes(buffer),
           number(bytes), number(word));
}

void fill(Scope *scope, Buffer *buffer, const void *value) {
    if (scope_failed(scope))
        return;
    if (scope_on_device(scope)) {
        fill_on_device(scope, buffer, value);
        return;
    }
    Type element = type_opaque(buffer->element_size);
    Run to = {.data = host_write(scope, buffer), .type = &element};
    Run from = {.data = (void *)value, .type = &element, .iso = true};
    if (scope_failed(scope))
        return;
    int parts = threads_for(buffer_bytes(buffer) / 16);
    FOR_EACH_PART(part, parts, {
        Range range = range_part(buffer->count, parts, part);
        values_copy(run_from(to, range.begin), from, range.end - range.begin);
    });
}

Buffer *zeroed_buffer(Scope *scope, uint64_t count, size_t element_size) {
    Buffer *buffer = scope_buffer(scope, count, element_size);
    fill(scope, buffer, &(uint64_t){0});
    return buffer;
}

INLINE void gather_range(char *to, const char *from, Indices at, size_t size, Range range) {
    for (uint64_t k = range.begin; k < range.end; k++)
        if (position_at(at, k) != NOWHERE)
            element_copy(to + k * size, from + position_at(at, k) * size, size);
}

static void gather_on_host(Scope *scope, Buffer *result, Buffer *source, Buffer *positions) {
    size_t size = source->element_size;
    const char *from = host_read(scope, source);
    Indices at = host_read_indices(scope, positions);
    char *to = host_write(scope, result);
    if (scope_failed(scope))
        return;
    uint64_t count = positions->count;
    int parts = threads_for(count);
    FOR_EACH_PART(part, parts, {
        Range range = range_part(count, parts, part);
        if (!at.wide && size == sizeof(uint32_t))
            gather_range(to, from, (Indices){at.data, false}, sizeof(uint32_t), range);
        else
            gather_range(to, from, at, size, range);
    });
}

Buffer *gather(Scope *scope, Buffer *source, Buffer *positions) {
    if (!source || !positions)
        return source;
    Buffer *result = scope_buffer(scope, positions->count, source->element_size);
    if (scope_on_device(scope)) {
        Recipe recipe = move_recipe(source->element_size);
        if (is_word(source->element_size))
            LAUNCH(scope, &recipe, "gather_words", groups_for(positions->count), writes(result),
                   reads(source), reads_indices(positions), number(positions->count),
                   number(source->element_size));
        else
            LAUNCH(scope, &recipe, "gather", groups_for(positions->count), writes(result), reads(source),
                   reads_indices(positions), number(positions->count));
    } else {
        gather_on_host(scope, result, source, positions);
    }
    return result;
}

static GrB_Info copy_on_device(Buffer *to, uint64_t to_index, Buffer *from, Range range) {
    size_t size = from->element_size;
    Address source = {NULL, range.begin * size}, target = {NULL, to_index * size};
    TRY(buffer_on_device(from, INTENT_READ, &source.block));
    TRY(buffer_on_device(to, INTENT_WRITE, &target.block));
    return transfer_copy(target, source, (range.end - range.begin) * size);
}

void copy_range(Scope *scope, Buffer *to, uint64_t to_index, Buffer *from, Range range) {
    if (scope_failed(scope))
        return;
    if (scope_on_device(scope)) {
        scope_check(scope, copy_on_device(to, to_index, from, range));
        return;
    }
    size_t size = from->element_size;
    const char *source = host_read(scope, from);
    char *target = host_write(scope, to);
    if (!scope_failed(scope))
        memory_copy(target + to_index * size, source + range.begin * size, (range.end - range.begin) * size);
}

Buffer *duplicate(Scope *scope, Buffer *source) {
    if (scope_failed(scope))
        return NULL;
    Buffer *result = scope_buffer(scope, source->count, source->element_size);
    copy_range(scope, result, 0, source, (Range){0, source->count});
    return result;
}
