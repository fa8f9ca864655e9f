#include "algo/primitives/primitives.h"

#include "base/memory.h"
#include "base/threads.h"
#include "core/host.h"
#include "core/launch.h"
#include "opencl/transfer.h"

extern const KernelFile move_cl;

static Recipe move_recipe(const Buffer *buffer) {
    Recipe recipe = {.file = &move_cl};
    recipe_type(&recipe, "element_t", element_type(buffer));
    return recipe;
}

static void fill_on_device(Task *task, Buffer *buffer, const void *value) {
    uint64_t word = 0;
    for (size_t offset = 0; offset < sizeof word; offset += buffer->element_size)
        memcpy((char *)&word + offset, value, buffer->element_size);
    uint64_t words = divide_up(buffer_bytes(buffer), sizeof word);
    Recipe recipe = move_recipe(NULL);
    LAUNCH(task, &recipe, "fill_words", groups_for(words), writes(buffer), number(buffer_bytes(buffer)),
           number(word));
}

void fill(Task *task, Buffer *buffer, const void *value) {
    if (task_failed(task))
        return;
    if (task_on_device(task)) {
        fill_on_device(task, buffer, value);
        return;
    }
    Type element = {.code = TYPE_USER, .size = buffer->element_size};
    Run to = {.data = host_write(task, buffer), .type = &element};
    Run from = {.data = (void *)value, .type = &element, .iso = true};
    if (task_failed(task))
        return;
    int parts = threads_for(buffer_bytes(buffer) / 16);
#pragma omp parallel for num_threads(parts)
    for (int part = 0; part < parts; part++) {
        Range range = range_part(buffer->count, parts, part);
        values_copy(run_from(to, range.begin), from, range.end - range.begin);
    }
}

static void gather_on_host(Task *task, Buffer *result, Buffer *source, Buffer *positions) {
    size_t size = source->element_size;
    const char *from = host_read(task, source);
    Indices at = host_read_indices(task, positions);
    char *to = host_write(task, result);
    if (task_failed(task))
        return;
    uint64_t count = positions->count;
#pragma omp parallel for num_threads(threads_for(count))
    for (uint64_t k = 0; k < count; k++)
        element_copy(to + k * size, from + index_at(at, k) * size, size);
}

Buffer *gather(Task *task, Buffer *source, Buffer *positions) {
    if (!source || !positions)
        return source;
    Buffer *result = task_buffer(task, positions->count, source->element_size);
    if (task_on_device(task)) {
        Recipe recipe = move_recipe(source);
        LAUNCH(task, &recipe, "gather", groups_for(positions->count), writes(result), reads(source),
               reads_indices(positions), number(positions->count));
    } else {
        gather_on_host(task, result, source, positions);
    }
    return result;
}

static GrB_Info copy_on_device(unsigned queue, Buffer *to, Buffer *from) {
    Block *source = NULL, *target = NULL;
    TRY(buffer_on_device(from, INTENT_READ, queue, &source));
    TRY(buffer_on_device(to, INTENT_WRITE, queue, &target));
    return transfer_copy(queue, target, source, buffer_bytes(from));
}

Buffer *duplicate(Task *task, Buffer *source) {
    Buffer *result = task_failed(task) ? NULL : task_buffer(task, source->count, source->element_size);
    if (result && task_on_device(task)) {
        task_check(task, copy_on_device(task->queue, result, source));
    } else if (result) {
        const void *from = host_read(task, source);
        void *to = host_write(task, result);
        if (!task_failed(task))
            memory_copy(to, from, buffer_bytes(source));
    }
    return result;
}
