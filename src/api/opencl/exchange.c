// These functions share the OpenCL context, queues and events with the caller.
#include "api/opencl/exchange.h"

#include "api/runtime/fork.h"
#include "api/struct_size.h"
#include "core/dispatch/placement.h"
#include "core/schedule/schedule.h"
#include "core/schedule/workers.h"
#include "core/task/operand.h"
#include "opencl/alias.h"

GrB_Info exchange_begin(void) {
    TRY(check_running());
    TRY(check_not_forked());
    TRY(check_not_recording());
    return placement_open("opencl");
}

GrB_Info check_answer(cl_int code, const char *what) {
    GrB_Info status = opencl_check(code, "a query");
    return status_in(what, status == GrB_PANIC ? GrB_INVALID_VALUE : status);
}

GrB_Info check_callers_event(cl_event event) {
    cl_context context = NULL;
    TRY(check_pointer(event, "an event"));
    TRY(check_answer(clGetEventInfo(event, CL_EVENT_CONTEXT, sizeof(cl_context), &context, NULL),
                     "an event"));
    if (context != opencl_context())
        return FAIL(GrB_INVALID_VALUE, "an event belongs to another context");
    return GrB_SUCCESS;
}

GrB_Info check_buffers_struct(const gn_cl_buffers *buffers) {
    TRY(check_pointer(buffers, "the buffers"));
    return check_struct_size(buffers->struct_size, sizeof *buffers, "GN_CL_BUFFERS_DEFAULTS");
}

GrB_Info exchange_note_memory(const Storage *storage) {
    for (size_t k = 0; k < STORAGE_BUFFERS; k++) {
        const Buffer *buffer = storage->buffers[k];
        if (!buffer)
            continue;
        Range used = storage_has_cells(storage) ? storage_extent(storage) : (Range){0, buffer->count};
        size_t size = buffer->element_size;
        TRY(alias_enter(buffer->device, (Range){used.begin * size, used.end * size}));
    }
    return GrB_SUCCESS;
}

void exchange_set_fixed(Matrix *matrix, const Storage *storage) {
    matrix->is_fixed = storage != NULL;
    matrix->fixed_values = storage ? storage->values : NULL;
}

// ---- The context

static GrB_Info check_member(cl_context context, cl_device_id device) {
    cl_device_id members[DEVICE_LIMIT] = {0};
    TRY(check_answer(clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof members, members, NULL),
                     "the context"));
    for (size_t k = 0; k < DEVICE_LIMIT; k++)
        if (members[k] == device)
            return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "the device is not one of the context's");
}

static GrB_Info use_context(cl_context context, cl_device_id id) {
    TRY(check_running());
    TRY(check_not_forked());
    TRY(check_not_recording());
    TRY(check_pointer(context, "the context"));
    TRY(check_pointer(id, "the device"));
    TRY(check_member(context, id));
    for (size_t index = 0; index < platform_device_count(); index++)
        if (platform_device(index)->id == id) {
            TRY(opencl_open(platform_device(index), context));
            return placement_select("opencl");
        }
    return FAIL(GrB_INVALID_VALUE,
                "the device is not among the %zu that Grapnel lists; a sub-device cannot be used",
                platform_device_count());
}

GrB_Info gn_cl_use_context(cl_context context, cl_device_id device) {
    return status_in(__func__, use_context(context, device));
}

GrB_Info gn_cl_get_context(cl_context *context, cl_device_id *device) {
    TRY(status_in(__func__, exchange_begin()));
    if (context)
        *context = opencl_context();
    if (device)
        *device = opencl_device()->id;
    return GrB_SUCCESS;
}

// ---- Queues

static GrB_Info ask_queue(cl_command_queue queue, cl_command_queue_info what, void *answer, size_t size) {
    return check_answer(clGetCommandQueueInfo(queue, what, size, answer, NULL), "the queue");
}

static GrB_Info check_queue(cl_command_queue queue) {
    cl_context context = NULL;
    cl_device_id device = NULL;
    cl_command_queue_properties properties = 0;
    TRY(ask_queue(queue, CL_QUEUE_CONTEXT, &context, sizeof(cl_context)));
    TRY(ask_queue(queue, CL_QUEUE_DEVICE, &device, sizeof(cl_device_id)));
    TRY(ask_queue(queue, CL_QUEUE_PROPERTIES, &properties, sizeof properties));
    if (!opencl_device() || context != opencl_context() || device != opencl_device()->id)
        return FAIL(GrB_INVALID_VALUE,
                    "the queue belongs to another context or device; see gn_cl_use_context");
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return FAIL(GrB_INVALID_VALUE, "the queue runs its commands out of order");
    return GrB_SUCCESS;
}

GrB_Info gn_cl_use_queue(cl_command_queue queue) {
    TRY(status_in(__func__, check_running()));
    TRY(status_in(__func__, check_not_recording()));
    if (queue)
        TRY(status_in(__func__, check_queue(queue)));
    TRY(status_in(__func__, queue_use_handle(queue)));
    return opencl_has_failed() ? GrB_SUCCESS : status_in(__func__, queue_follow(schedule_gate()));
}

GrB_Info gn_cl_get_queue(cl_command_queue *queue) {
    TRY(status_in(__func__, check_pointer(queue, "the pointer to the queue")));
    TRY(status_in(__func__, exchange_begin()));
    return status_in(__func__, queue_hand_out(queue));
}

// ---- Events

static GrB_Info wait_for(cl_uint count, const cl_event *events) {
    TRY(exchange_begin());
    if (count == 0)
        return GrB_SUCCESS;
    TRY(check_pointer(events, "the list of events"));
    for (cl_uint k = 0; k < count; k++)
        TRY(check_callers_event(events[k]));
    Event gate;
    TRY(queue_barrier(count, events));
    TRY(queue_mark(&gate));
    schedule_set_gate(gate);
    return GrB_SUCCESS;
}

GrB_Info gn_cl_wait_for(cl_uint count, const cl_event *events) {
    return status_in(__func__, wait_for(count, events));
}

static GrB_Info make_event(cl_event *done, Matrix *matrix, Kind kind) {
    TRY(check_pointer(done, "the pointer to the event"));
    *done = NULL;
    TRY(check_handle(matrix, kind, "the object"));
    TRY(exchange_begin());
    TRY(access_await(matrix, true));
    Scope scope = {0};
    Storage storage = operand_snapshot(&scope, matrix);
    Access accesses[STORAGE_BUFFERS];
    size_t count = 0;
    for (size_t k = 0; k < STORAGE_BUFFERS; k++)
        if (storage.buffers[k] && storage.buffers[k]->on_device)
            accesses[count++] = (Access){storage.buffers[k]->device, true};
    if (!scope_failed(&scope))
        scope.status = queue_touch(accesses, count, done);
    // Another queue may wait for the event only once this one has been flushed, which a mark makes sure of.
    if (!scope_failed(&scope))
        scope.status = queue_mark(&(Event){0});
    if (scope_failed(&scope) && *done) {
        clReleaseEvent(*done);
        *done = NULL;
    }
    return scope_close(&scope);
}

GrB_Info gn_cl_matrix_event(cl_event *done, GrB_Matrix A) {
    return conclude_reading(__func__, A, KIND_MATRIX, make_event(done, (Matrix *)A, KIND_MATRIX));
}

GrB_Info gn_cl_vector_event(cl_event *done, GrB_Vector v) {
    return conclude_reading(__func__, v, KIND_VECTOR, make_event(done, (Matrix *)v, KIND_VECTOR));
}

static GrB_Info note_change(Matrix *matrix, Kind kind, cl_event ready) {
    TRY(check_handle(matrix, kind, "the object"));
    TRY(access_await(matrix, true));
    if (!matrix->is_fixed)
        return FAIL(GrB_INVALID_VALUE, "the object is not wrapped, and its buffers have not been handed out");
    if (ready)
        TRY(check_callers_event(ready));
    matrix_replace(matrix, &matrix->storage);
    return matrix->storage.values ? buffer_changed(matrix->storage.values, ready) : GrB_SUCCESS;
}

GrB_Info gn_cl_matrix_mark_changed(GrB_Matrix A, cl_event ready) {
    return conclude(__func__, A, KIND_MATRIX, note_change((Matrix *)A, KIND_MATRIX, ready));
}

GrB_Info gn_cl_vector_mark_changed(GrB_Vector v, cl_event ready) {
    return conclude(__func__, v, KIND_VECTOR, note_change((Matrix *)v, KIND_VECTOR, ready));
}
