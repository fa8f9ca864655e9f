// These checks validate a call's arguments once, so that the layers below can trust them.
#include "api/check.h"

#include "core/schedule/schedule.h"
#include "core/task/element.h"
#include "core/task/operand.h"
#include "core/task/output_format.h"
#include "formats/adapter.h"

GrB_Info check_pointer(const void *pointer, const char *what) {
    return pointer ? GrB_SUCCESS : FAIL(GrB_NULL_POINTER, "%s is NULL", what);
}

GrB_Info check_new_handle(void *handle) {
    if (handle)
        memset(handle, 0, sizeof(Object *));
    TRY(check_running());
    return check_pointer(handle, "the new handle");
}

GrB_Info check_length(GrB_Index length) {
    if (length > GrB_INDEX_MAX + 1)
        return FAIL(GrB_INVALID_VALUE, "a list of %" PRIu64 " is longer than the limit of 2^60", length);
    return GrB_SUCCESS;
}

static bool is_a(const void *handle, Kind kind) {
    return handle && ((const Object *)handle)->kind == kind;
}

static bool is_cast(const void *handle, Kind kind) {
    return handle && !is_a(handle, kind) && kind_has_entries(kind) &&
           kind_has_entries(((const Object *)handle)->kind);
}

Kind kind_behind(const void *handle, Kind kind) {
    return is_cast(handle, kind) && matrix_can_pass_as(handle, kind) ? ((const Object *)handle)->kind : kind;
}

// This takes the place of an adapter for which there was no memory, so that the check which follows fails.
static Object missing_adapter;

void *handle_as(const void *handle, Kind kind) {
    if (is_a(handle, kind) || kind_behind(handle, kind) == kind)
        return (void *)handle;
    Matrix *adapter = adapter_of(matrix_behind((Matrix *)handle), kind);
    return adapter ? &adapter->object : &missing_adapter;
}

static GrB_Info refuse_handle(const void *handle, Kind kind, const char *what) {
    if (handle == &missing_adapter)
        return FAIL(GrB_OUT_OF_MEMORY, "not enough memory to take %s as another kind of object", what);
    const Matrix *matrix = handle;
    if (!is_cast(handle, kind) || matrix_can_pass_as(matrix, kind))
        return FAIL(GrB_UNINITIALIZED_OBJECT,
                    "%s was never created, has been freed, or is another kind of object", what);
    if (is_a(handle, KIND_VECTOR))
        return FAIL(GrB_UNINITIALIZED_OBJECT, "%s is a vector of size %" PRIu64 ", and a scalar has size 1",
                    what, matrix->column_count);
    return FAIL(GrB_UNINITIALIZED_OBJECT, "%s is a %" PRIu64 " x %" PRIu64 " matrix, and %s", what,
                matrix->row_count, matrix->column_count,
                kind == KIND_VECTOR ? "a vector has one column" : "a scalar is 1 x 1");
}

GrB_Info check_optional(const void *handle, Kind kind, const char *what) {
    TRY(check_running());
    return !handle || is_a(handle, kind) ? GrB_SUCCESS : refuse_handle(handle, kind, what);
}

GrB_Info check_handle(const void *handle, Kind kind, const char *what) {
    TRY(check_optional(handle, kind, what));
    return check_pointer(handle, what);
}

GrB_Info check_output(const void *handle, Kind kind) {
    TRY(check_handle(handle, kind, "the output"));
    return check_writable(handle);
}

GrB_Info check_not_recording(void) {
    if (schedule_being_recorded())
        return FAIL(GrB_INVALID_VALUE, "this call cannot be recorded in a schedule; make it from a callback");
    return GrB_SUCCESS;
}

const char *name_or(const void *object, const char *otherwise) {
    const char *name = object_label(object, LABEL_NAME), *c_name = object_label(object, LABEL_C_NAME);
    return *name ? name : *c_name ? c_name : otherwise;
}

const char *name_of_type(const Type *type) {
    return name_or(type, type->name);
}

GrB_Info check_cast(const Type *from, const Type *to, const char *what) {
    if (type_casts_to(from, to))
        return GrB_SUCCESS;
    const char *own = name_of_type(from), *wanted = name_of_type(to);
    return FAIL(GrB_DOMAIN_MISMATCH, "%s is of %s, which cannot be cast to %s%s", what, own,
                strcmp(own, wanted) == 0 ? "another that is also " : "", wanted);
}

GrB_Info check_operands(const Function *f, const Type *first, const Type *second) {
    if (function_reads_x(f))
        TRY(check_cast(f->flipped ? second : first, f->x, "the operator's first input"));
    if (function_reads_y(f))
        TRY(check_cast(f->flipped ? first : second, f->y, "the operator's second input"));
    return GrB_SUCCESS;
}

GrB_Info check_summing(const Operator *op) {
    const Function *f = &op->function;
    if (function_reads_indices(f))
        return FAIL(GrB_DOMAIN_MISMATCH, "%s is positional, and cannot combine values",
                    name_or(op, op->name));
    if (f->x != f->z || f->y != f->z)
        return FAIL(GrB_DOMAIN_MISMATCH, "%s maps %s and %s to %s, and must have one type",
                    name_or(op, op->name), name_of_type(f->x), name_of_type(f->y), name_of_type(f->z));
    return GrB_SUCCESS;
}

GrB_Info conclude(const char *function, const void *object, Kind kind, GrB_Info status) {
    if (status < GrB_SUCCESS)
        status_in(function, status);
    schedule_note_call(function);
    if (is_a(object, kind) || is_cast(object, kind))
        object_note_status((void *)object, status);
    return status;
}

GrB_Info conclude_reading(const char *function, const void *object, Kind kind, GrB_Info status) {
    schedule_note_call(function);
    return status < GrB_SUCCESS ? conclude(function, object, kind, status) : status;
}

GrB_Info resolve_type(Type **type, Type *in_use) {
    // C has no half, so those too pass through the functions for user-defined types.
    if (!*type && in_use->code != TYPE_USER && in_use->code != TYPE_FP16)
        return FAIL(GrB_DOMAIN_MISMATCH, "a value of a user-defined type was given where %s is needed",
                    name_of_type(in_use));
    if (!*type)
        *type = in_use;
    return GrB_SUCCESS;
}

GrB_Info check_given(Given *given, Type *in_use) {
    if (!given->is_scalar) {
        TRY(check_pointer(given->value, "the value"));
        return resolve_type(&given->type, in_use);
    }
    given->scalar = handle_as(given->scalar, KIND_SCALAR);
    TRY(check_handle(given->scalar, KIND_SCALAR, "the scalar"));
    given->type = ((Matrix *)given->scalar)->type;
    return GrB_SUCCESS;
}

GrB_Info read_given(Given *given, Slot *scratch) {
    if (!given->is_scalar)
        return GrB_SUCCESS;
    GrB_Info status = element_read(scratch, (Matrix *)given->scalar, 0, 0);
    given->value = status == GrB_SUCCESS ? scratch : NULL;
    return status == GrB_NO_VALUE ? GrB_SUCCESS : status;
}

Storage operand_given(Scope *scope, Given given, Type *type, uint64_t row_count, uint64_t column_count) {
    if (!given.is_scalar)
        return scope_constant(scope, type, row_count, column_count, given.value, given.type);
    Storage named = storage_empty(type, row_count, column_count);
    named.owner = (Matrix *)given.scalar;
    return named;
}
