#include "core/schedule/schedule.h"

#include "base/memory.h"
#include "core/dispatch/registry.h"
#include "formats/adapter.h"

static _Thread_local Schedule *being_recorded;
atomic_uint recording_threads;
static unsigned generation;

Schedule *schedule_new(void) {
    Schedule *schedule = memory_allocate_zeroed(1, sizeof(Schedule));
    if (schedule)
        schedule->generation = generation;
    return schedule;
}

void schedule_disown_all(void) {
    generation++;
    being_recorded = NULL;
    recording_threads = 0;
}

bool schedule_is_inherited(const Schedule *schedule) {
    return schedule->generation != generation;
}

Schedule *schedule_of_thread(void) {
    return being_recorded;
}

void schedule_record_into(Schedule *schedule) {
    if (being_recorded) {
        being_recorded->is_being_recorded = false;
        recording_threads--;
    }
    being_recorded = schedule;
    if (schedule) {
        schedule->is_being_recorded = true;
        recording_threads++;
    }
}

// ---- What a node keeps alive

static void for_each_type(const Request *request, void (*act)(void *object)) {
    for (size_t k = 0; k < request_operand_count(request); k++)
        act(request_operand(request, k)->type);
    const Function *functions[] = {&request->op, &request->add, &request->accum};
    for (size_t k = 0; k < sizeof functions / sizeof functions[0]; k++) {
        act(functions[k]->z);
        act(functions[k]->x);
        act(functions[k]->y);
    }
    act(request->result_type);
}

static void for_each_object(const Node *node, void (*act)(void *object)) {
    for (const gn_task_use *use = node->uses; use < node->uses + node->use_count; use++)
        act(object_in(use));
}

uint64_t node_resizes(const Node *node) {
    uint64_t resizes = 0;
    for (const gn_task_use *use = node->uses; use < node->uses + node->use_count; use++)
        resizes += object_in(use) ? object_in(use)->resizes : 0;
    return resizes;
}

// A result may adopt one of the task's constants, and must then not take itself for the only owner.
static void own_constants(Scope *scope, int change) {
    for (size_t k = 0; k < scope->pin_count; k++)
        scope_pins(scope)[k]->owners += (unsigned)change;
}

void schedule_free(Schedule *schedule) {
    if (!schedule)
        return;
    for (size_t k = 0; k < schedule->count; k++) {
        Node *node = &schedule->nodes[k];
        if (node->task) {
            for_each_type(&node->task->request, object_release);
            own_constants(&node->task->scope, -1);
            (void)scope_close(&node->task->scope);
        }
        for_each_object(node, object_release);
        memory_free(node->task);
        memory_free(node->is_edit ? node->data : NULL);
        memory_free(node->uses);
        memory_free(node->name);
    }
    memory_free(schedule->nodes);
    memory_free(schedule->edges);
    memory_free(schedule->accesses);
    memory_free(schedule);
}

// ---- Adding nodes

static void *copy_of(const void *data, size_t count, size_t size) {
    void *copy = memory_allocate(count, size);
    return copy && count ? memcpy(copy, data, count * size) : copy;
}

// Appends the node, with a copy of its uses.
static GrB_Info add(Schedule *schedule, Node node, const gn_task_use *uses) {
    if (schedule->count == schedule->capacity) {
        Node *larger =
            memory_enlarge(schedule->nodes, schedule->count, 2 * schedule->capacity + 1, sizeof *larger);
        if (!larger)
            return GrB_OUT_OF_MEMORY;
        schedule->nodes = larger;
        schedule->capacity = 2 * schedule->capacity + 1;
    }
    node.uses = copy_of(uses, node.use_count, sizeof *uses);
    if (!node.uses)
        return GrB_OUT_OF_MEMORY;
    for (gn_task_use *use = node.uses; use < node.uses + node.use_count; use++)
        if (object_in(use))
            use->what = matrix_behind(object_in(use));
    node.status = GrB_NO_VALUE;
    node.resizes = node_resizes(&node);
    for_each_object(&node, object_retain);
    schedule->nodes[schedule->count++] = node;
    schedule->is_ordered = false;
    return GrB_SUCCESS;
}

static size_t list_uses(gn_task_use *uses, const Request *request) {
    size_t count = 0;
    for (size_t k = 0; k < request_operand_count(request); k++) {
        const Storage *operand = request_operand(request, k);
        unsigned flags = k < OPERAND_A ? GN_USE_WRITES : 0;
        if (operand->owner) {
            uses[count++] = (gn_task_use){operand->owner, 0, flags};
        } else if (storage_is_borrowed(operand)) {
            Range extent = storage_extent(operand);
            size_t size = operand->type->size;
            uses[count++] = (gn_task_use){(char *)operand->values->host + extent.begin * size,
                                          (extent.end - extent.begin) * size, flags | GN_USE_ARRAY};
        }
    }
    return count;
}

GrB_Info schedule_add_task(Schedule *schedule, Task *task) {
    // What the request points to is on its caller's stack, or in an operator that may be freed.
    Request *request = &task->request;
    request->more = scope_copy(&task->scope, request->more, request->more_count, sizeof *request->more);
    request->parameters =
        scope_copy(&task->scope, request->parameters, operation_of(request)->parameters_size, 1);
    if (request->op.theta)
        request->op.theta =
            scope_copy(&task->scope, request->op.theta, 1, sizeof(Constant) + request->op.theta->size);
    gn_task_use *uses = scope_array(&task->scope, request_operand_count(request), sizeof *uses);
    if (scope_failed(&task->scope))
        return scope_close(&task->scope);
    Node node = {.task = copy_of(task, 1, sizeof *task),
                 .use_count = list_uses(uses, &task->request),
                 .kind = storage_is_borrowed(&task->request.a)             ? NODE_UPLOAD
                         : storage_is_borrowed(&task->request.destination) ? NODE_DOWNLOAD
                                                                           : NODE_COMPUTE};
    scope_check(&task->scope, node.task ? add(schedule, node, uses) : GrB_OUT_OF_MEMORY);
    if (scope_failed(&task->scope)) {
        memory_free(node.task);
        return scope_close(&task->scope);
    }
    own_constants(&task->scope, 1);
    for_each_type(&task->request, object_retain);
    return GrB_SUCCESS;
}

GrB_Info schedule_add_callback(Schedule *schedule, gn_task_callback function, void *data,
                               const gn_task_use *uses, size_t use_count) {
    return add(schedule,
               (Node){.function = function, .data = data, .use_count = use_count, .kind = NODE_COMPUTE},
               uses);
}

GrB_Info schedule_add_edit(Schedule *schedule, gn_task_callback function, const void *data, size_t size,
                           const gn_task_use *uses, size_t use_count) {
    void *copy = copy_of(data, 1, size);
    GrB_Info status =
        copy ? schedule_add_callback(schedule, function, copy, uses, use_count) : GrB_OUT_OF_MEMORY;
    if (status == GrB_SUCCESS)
        schedule->nodes[schedule->count - 1].is_edit = true;
    else
        memory_free(copy);
    return status;
}

GrB_Info schedule_name_latest(Schedule *schedule, const char *name) {
    if (schedule->count == 0)
        return FAIL(GrB_INVALID_VALUE, "the schedule has no task to name yet");
    Node *node = &schedule->nodes[schedule->count - 1];
    char *copy = copy_of(name, strlen(name) + 1, 1);
    if (!copy)
        return GrB_OUT_OF_MEMORY;
    memory_free(node->name);
    node->name = copy;
    return GrB_SUCCESS;
}

void schedule_note_call(const char *function) {
    Schedule *schedule = schedule_being_recorded();
    Node *latest = schedule && schedule->count ? &schedule->nodes[schedule->count - 1] : NULL;
    if (latest && !latest->call)
        latest->call = function;
}
