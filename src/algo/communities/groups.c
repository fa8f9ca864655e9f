// Each function here is one or a few of the steps in vertex_steps.h.
#include "algo/communities/groups.h"

#include "algo/communities/vertex_steps.h"
#include "algo/primitives/primitives.h"
#include "base/threads.h"
#include "core/task/launch.h"

extern const KernelFile vertex_steps_cl;

typedef struct {
    Buffer *to, *earlier, *keys, *values, *indices;
} StepBuffers;

INLINE void take_steps(VertexStep step, StepArrays arrays, Range vertices) {
    for (uint32_t v = (uint32_t)vertices.begin; v < vertices.end; v++)
        take_vertex_step(step, &arrays, v);
}

static Buffer *take_step(Scope *scope, VertexStep step, uint64_t count, StepBuffers b) {
    if (scope_on_device(scope)) {
        LAUNCH(scope, &(Recipe){.file = &vertex_steps_cl}, "take_step", groups_for(count), writes(b.to),
               writes(b.earlier), reads(b.keys), reads(b.values), reads_indices(b.indices), number(step),
               number(count));
        return b.to;
    }
    const StepArrays arrays = {host_write(scope, b.to), host_write(scope, b.earlier),
                               host_read(scope, b.keys), host_read(scope, b.values),
                               host_read_indices(scope, b.indices)};
    int parts = threads_for(count);
    if (!scope_failed(scope))
        FOR_EACH_PART(part, parts, take_steps(step, arrays, range_part(count, parts, part)));
    return b.to;
}

// The step writes a word for each vertex.
static Buffer *map_by_step(Scope *scope, VertexStep step, uint64_t count, StepBuffers inputs) {
    inputs.to = scope_buffer(scope, count, sizeof(uint32_t));
    return take_step(scope, step, count, inputs);
}

static uint64_t count_of(const Buffer *buffer) {
    return buffer ? buffer->count : 0;
}

Buffer *words_of_indices(Scope *scope, Buffer *indices) {
    if (!indices || indices->element_size == sizeof(uint32_t))
        return indices;
    return map_by_step(scope, STEP_NARROW, indices->count, (StepBuffers){.indices = indices});
}

Buffer *groups_of_one(Scope *scope, uint64_t count) {
    return map_by_step(scope, STEP_LOOK_UP, count, (StepBuffers){0});
}

Buffer *lengths_between(Scope *scope, Buffer *offsets) {
    return map_by_step(scope, STEP_DIFFERENCE, offsets ? offsets->count - 1 : 0,
                       (StepBuffers){.indices = offsets});
}

Buffer *groups_sum(Scope *scope, Buffer *keys, uint64_t limit, Buffer *values, Buffer *earlier) {
    if (!values)
        return NULL;
    Buffer *sums = zeroed_buffer(scope, limit, sizeof(uint32_t));
    return take_step(scope, STEP_SUM, count_of(keys),
                     (StepBuffers){.to = sums, .earlier = earlier, .keys = keys, .values = values});
}

// If there are lengths, a vertex whose length is 0 leads no group.
static Buffer *find_leaders(Scope *scope, Buffer *keys, uint64_t limit, Buffer *lengths) {
    Buffer *leaders = scope_buffer(scope, limit, sizeof(uint32_t));
    fill(scope, leaders, &(uint32_t){NO_VERTEX});
    return take_step(scope, STEP_LEAST, count_of(keys),
                     (StepBuffers){.to = leaders, .keys = keys, .values = lengths});
}

Buffer *groups_leaders(Scope *scope, Buffer *keys, uint64_t limit) {
    return find_leaders(scope, keys, limit, NULL);
}

Buffer *groups_of_forest(Scope *scope, Buffer *parents) {
    return map_by_step(scope, STEP_ROOT, count_of(parents), (StepBuffers){.earlier = parents});
}

Buffer *groups_look_up(Scope *scope, Buffer *values, Buffer *keys) {
    return map_by_step(scope, STEP_LOOK_UP, count_of(keys), (StepBuffers){.keys = keys, .values = values});
}

Buffer *groups_by_leader(Scope *scope, Buffer *keys, uint64_t limit) {
    Buffer *leaders = groups_leaders(scope, keys, limit), *result = groups_look_up(scope, leaders, keys);
    scope_unpin(scope, leaders);
    return result;
}

Buffer *groups_number(Scope *scope, uint64_t *count, Buffer *keys, Buffer *lengths) {
    uint64_t vertices = count_of(keys);
    Buffer *leaders = find_leaders(scope, keys, vertices, lengths);
    StepBuffers inputs = {.keys = groups_look_up(scope, leaders, keys), .values = lengths};
    scope_unpin(scope, leaders);
    Buffer *leads = map_by_step(scope, STEP_FLAG_LEADERS, vertices, inputs);
    inputs.indices = scan(scope, leads, vertices);
    scope_unpin(scope, leads);
    Buffer *numbers = map_by_step(scope, STEP_NUMBER, vertices, inputs);
    *count = host_peek_index(scope, inputs.indices, vertices);
    scope_unpin(scope, inputs.keys);
    scope_unpin(scope, inputs.indices);
    return numbers;
}
