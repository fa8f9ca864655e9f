// Every kind of object has these three functions: free, wait and error.
#include "api/objects/context.h"
#include "core/schedule/schedule.h"
#include "core/task/operand.h"

// Anything but a live object of the user's own is left alone. The handle points to a pointer of that kind.
static GrB_Info free_object(void *handle, Kind kind) {
    Object *object = NULL;
    if (handle)
        memcpy(&object, handle, sizeof(Object *));
    bool fits =
        object && (object->kind == kind || (kind_has_entries(kind) && kind_has_entries(object->kind)));
    if (fits && !object_is_predefined(object)) {
        object_release(object);
        memset(handle, 0, sizeof(Object *));
    }
    return GrB_SUCCESS;
}

static GrB_Info wait_for_object(void *object, Kind kind, GrB_WaitMode mode) {
    TRY(check_handle(object, kind_behind(object, kind), "the object"));
    if (mode != GrB_COMPLETE && mode != GrB_MATERIALIZE)
        return FAIL(GrB_INVALID_VALUE, "mode %d is neither GrB_COMPLETE nor GrB_MATERIALIZE", (int)mode);
    // A schedule orders its own tasks.
    return kind_has_entries(kind) && !schedule_being_recorded() ? operand_wait(object, false) : GrB_SUCCESS;
}

static GrB_Info read_message(const char **message, const void *object, Kind kind) {
    TRY(check_pointer(message, "the message"));
    *message = "";
    TRY(check_handle(object, kind_behind(object, kind), "the object"));
    *message = object_message(object);
    return GrB_SUCCESS;
}

// clang-format off
#define WAIT_AND_ERROR(stem, KIND) \
    GrB_Info stem##_wait(stem object, GrB_WaitMode mode) { \
        return conclude_reading(__func__, object, KIND, wait_for_object(object, KIND, mode)); \
    } \
    GrB_Info stem##_error(const char **message, stem object) { \
        return status_in(__func__, read_message(message, object, KIND)); \
    }
#define LIFE_CYCLE(Name, KIND) \
    GrB_Info GrB_##Name##_free(GrB_##Name *object) { return free_object(object, KIND); } \
    WAIT_AND_ERROR(GrB_##Name, KIND)
FOR_OBJECT_KINDS(LIFE_CYCLE)
WAIT_AND_ERROR(GxB_IndexBinaryOp, KIND_INDEX_BINARY_OP)
WAIT_AND_ERROR(GxB_Context, KIND_CONTEXT)
// clang-format on

GrB_Info GxB_IndexBinaryOp_free(GxB_IndexBinaryOp *op) {
    return free_object(op, KIND_INDEX_BINARY_OP);
}

GrB_Info GxB_Context_free(GxB_Context *context) {
    if (context && *context)
        context_leave(*context);
    return free_object(context, KIND_CONTEXT);
}
