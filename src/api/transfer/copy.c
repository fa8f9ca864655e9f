// These functions copy between matrices and arrays, at once or in the background. An event is a schedule of
// one task.
#include "api/objects/container.h"
#include "api/operations/describe.h"
#include "api/runtime/schedule.h"
#include "api/transfer/array.h"
#include "core/schedule/workers.h"

// With an event, the task runs in the background. Without one, this waits for `object`.
static GrB_Info submit(Task *task, Matrix *object, gn_event **event) {
    if (!event) {
        TRY(task_submit(task));
        return schedule_being_recorded() || !object ? GrB_SUCCESS : operand_wait(object, false);
    }
    Schedule *schedule = schedule_new();
    if (!schedule)
        scope_check(&task->scope, GrB_OUT_OF_MEMORY);
    GrB_Info status =
        scope_failed(&task->scope) ? scope_close(&task->scope) : schedule_add_task(schedule, task);
    if (status == GrB_SUCCESS)
        status = schedule_start(schedule);
    if (status == GrB_SUCCESS)
        *event = (gn_event *)schedule;
    else
        schedule_free(schedule);
    return status;
}

static GrB_Info check_event(gn_event **event) {
    if (!event)
        return GrB_SUCCESS;
    *event = NULL;
    if (schedule_being_recorded())
        return FAIL(GrB_INVALID_VALUE, "a copy that is being recorded can have no event");
    return check_not_in_callback();
}

GrB_Info gn_event_wait(gn_event *event) {
    return status_in(__func__, ask_outcome(&(bool){false}, (Schedule *)event, true));
}

GrB_Info gn_event_poll(bool *is_complete, gn_event *event) {
    return status_in(__func__, ask_outcome(is_complete, (Schedule *)event, false));
}

void gn_event_free(gn_event **event) {
    Schedule *schedule = event ? (Schedule *)*event : NULL;
    gn_schedule_free(&schedule);
    if (event)
        *event = (gn_event *)schedule;
}

// ---- Between matrices

static GrB_Info describe_copy(Task *task, GrB_Matrix C, GrB_Matrix A, GrB_Scalar fill) {
    TRY(describe_target(task, OPERATION_COPY, (Target){.kind = KIND_MATRIX, .output = C}));
    TRY(describe_input(&task->request.a, A, KIND_MATRIX, "the input"));
    task->request.result_type = task->request.output.type;
    TRY(check_cast(task->request.a.type, task->request.result_type, "the input"));
    TRY(check_shape(&task->request, &task->request.a, false, "the input"));
    if (!fill)
        return GrB_SUCCESS;
    Given given = {.scalar = fill, .is_scalar = true};
    TRY(check_given(&given, task->request.result_type));
    TRY(check_cast(given.type, task->request.result_type, "the fill value"));
    task->request.b = operand_given(&task->scope, given, task->request.result_type, 1, 1);
    return GrB_SUCCESS;
}

static GrB_Info copy(GrB_Matrix C, GrB_Matrix A, GrB_Scalar fill, gn_event **event) {
    Task task;
    TRY(check_event(event));
    TRY(describe_copy(&task, C, A, fill));
    task.request.parameters = &(CopyParameters){.moves_data = C != A};
    return submit(&task, (Matrix *)C, event);
}

GrB_Info gn_matrix_copy(GrB_Matrix C, GrB_Matrix A, GrB_Scalar fill, gn_event **event) {
    return conclude(__func__, C, KIND_MATRIX, copy(C, A, fill, event));
}

static GrB_Info convert(GrB_Matrix A, gn_format format, GrB_Scalar fill) {
    Task task;
    TRY(describe_copy(&task, A, A, fill));
    TRY(check_format(format, task.request.a.row_count, task.request.a.column_count));
    if (((Matrix *)A)->is_fixed)
        return FAIL(GrB_INVALID_VALUE,
                    "the caller has this matrix's buffer, so it cannot change format; detach it first");
    task.request.format = format;
    task.request.sets_format = true;
    return task_submit(&task);
}

GrB_Info gn_matrix_convert(GrB_Matrix A, gn_format format, GrB_Scalar fill) {
    return conclude(__func__, A, KIND_MATRIX, convert(A, format, fill));
}

// ---- To and from arrays

// This is an array as the caller gave it.
typedef struct {
    void *elements;
    GrB_Index length;
    const gn_layout *layout;
} Memory;

static GrB_Info check_memory(Array *array, Memory memory, Matrix *matrix, Kind kind) {
    TRY(describe_array(array, memory.layout, kind, operand_named(matrix)));
    bool is_packed = format_is_packed(array->format);
    if (is_packed ? memory.length != array->length : memory.length < array->length)
        return FAIL(GrB_INVALID_VALUE,
                    "the array has %" PRIu64 " elements, and the %" PRIu64 " x %" PRIu64
                    " matrix needs %s%" PRIu64,
                    memory.length, kind == KIND_MATRIX ? array->rows : array->columns,
                    kind == KIND_MATRIX ? array->columns : 1, is_packed ? "exactly " : "", array->length);
    return array->length ? check_pointer(memory.elements, "the array") : GrB_SUCCESS;
}

static Storage borrow(Scope *scope, const Array *array, Memory memory) {
    Buffer *buffer = scope_buffer(scope, array->length, array->type->size);
    if (buffer)
        buffer_borrow(buffer, memory.elements);
    return array_in(array, buffer);
}

static GrB_Info upload(void *object, Kind kind, Memory memory, gn_event **event) {
    Task task;
    Array array;
    TRY(check_event(event));
    TRY(describe_target(&task, OPERATION_COPY, (Target){.kind = kind, .output = object}));
    TRY(check_memory(&array, memory, task.request.output.owner, kind));
    TRY(check_cast(array.type, task.request.output.type, "the array"));
    task.request.result_type = task.request.output.type;
    task.request.a = borrow(&task.scope, &array, memory);
    task.request.a =
        storage_has_cells(&task.request.a) ? storage_in_band(task.request.a, array.part) : task.request.a;
    return submit(&task, object, event);
}

static GrB_Info download(Memory memory, void *object, Kind kind, gn_event **event) {
    Task task = {.request = {.operation = OPERATION_COPY}};
    Array array;
    TRY(check_event(event));
    TRY(describe_input(&task.request.a, object, kind, "the input"));
    TRY(check_memory(&array, memory, task.request.a.owner, kind));
    TRY(check_cast(task.request.a.type, array.type, "the input"));
    task.request.result_type = array.type;
    task.request.parameters = &(CopyParameters){.window = window_of_band(&task.request.a, array.part)};
    task.request.destination = borrow(&task.scope, &array, memory);
    return submit(&task, NULL, event);
}

GrB_Info gn_matrix_upload(GrB_Matrix C, const void *array, GrB_Index length, const gn_layout *layout,
                          gn_event **event) {
    return conclude(__func__, C, KIND_MATRIX,
                    upload(C, KIND_MATRIX, (Memory){(void *)array, length, layout}, event));
}

GrB_Info gn_vector_upload(GrB_Vector w, const void *array, GrB_Index length, const gn_layout *layout,
                          gn_event **event) {
    return conclude(__func__, w, KIND_VECTOR,
                    upload(w, KIND_VECTOR, (Memory){(void *)array, length, layout}, event));
}

GrB_Info gn_matrix_download(void *array, GrB_Index length, const gn_layout *layout, GrB_Matrix A,
                            gn_event **event) {
    return conclude_reading(__func__, A, KIND_MATRIX,
                            download((Memory){array, length, layout}, A, KIND_MATRIX, event));
}

GrB_Info gn_vector_download(void *array, GrB_Index length, const gn_layout *layout, GrB_Vector u,
                            gn_event **event) {
    return conclude_reading(__func__, u, KIND_VECTOR,
                            download((Memory){array, length, layout}, u, KIND_VECTOR, event));
}
