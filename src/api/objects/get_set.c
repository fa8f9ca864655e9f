// GrB_get and GrB_set convert a field's value to and from each of the forms that a caller may use.
#include "api/objects/fields.h"

#include "base/values.h"
#include "core/task/operand.h"

static GrB_Info refuse_form(int field, const Answer *answer, const char *asked) {
    static const char *const forms[] = {
        [ANSWER_NUMBER] = "an INT32",       [ANSWER_REAL] = "a real number in a GrB_Scalar",
        [ANSWER_NUMBERS] = "an array",      [ANSWER_REALS] = "an array",
        [ANSWER_TEXT] = "a string",         [ANSWER_SIZE] = "a size",
        [ANSWER_HANDLE] = "a handle",       [ANSWER_IDENTITY] = "a GrB_Scalar",
        [ANSWER_TERMINAL] = "a GrB_Scalar", [ANSWER_THETA] = "a GrB_Scalar"};
    return FAIL(GrB_INVALID_VALUE, "field %d is %s, and cannot be read as %s", field, forms[answer->form],
                asked);
}

static GrB_Info ask(Answer *answer, void *object, Kind kind, const void *destination, int field) {
    TRY(field_read(answer, object, kind, field));
    return check_pointer(destination, "the pointer to the value");
}

static GrB_Info outcome(const Answer *answer) {
    return answer->is_missing ? GrB_NO_VALUE : GrB_SUCCESS;
}

static GrB_Info get_number(void *object, Kind kind, int32_t *number, int field) {
    Answer answer;
    TRY(ask(&answer, object, kind, number, field));
    if (answer.form != ANSWER_NUMBER)
        return refuse_form(field, &answer, "an INT32");
    *number = answer.number;
    return outcome(&answer);
}

static GrB_Info get_text(void *object, Kind kind, char *text, int field) {
    Answer answer;
    TRY(ask(&answer, object, kind, text, field));
    if (answer.form != ANSWER_TEXT)
        return refuse_form(field, &answer, "a string");
    memcpy(text, answer.text, answer.size);
    return outcome(&answer);
}

static GrB_Info get_size(void *object, Kind kind, size_t *size, int field) {
    Answer answer;
    TRY(ask(&answer, object, kind, size, field));
    if (answer.size == 0)
        return refuse_form(field, &answer, "a size");
    *size = answer.size;
    return outcome(&answer);
}

static GrB_Info get_bytes(void *object, Kind kind, void *bytes, int field) {
    Answer answer;
    TRY(ask(&answer, object, kind, bytes, field));
    if (answer.form != ANSWER_HANDLE && answer.form != ANSWER_NUMBERS && answer.form != ANSWER_REALS)
        return refuse_form(field, &answer, "bytes");
    memcpy(bytes, answer_bytes(&answer), answer.size);
    return GrB_SUCCESS;
}

static GrB_Info store_in_scalar(Matrix *scalar, const void *value, const Type *type) {
    TRY(check_cast(type, scalar->type, "the field"));
    Task task = {.request = {.operation = OPERATION_WRITE_BACK, .output = operand_named(scalar)}};
    task.request.a = scope_constant(&task.scope, scalar->type, 1, 1, value, type);
    return task_submit(&task);
}

static GrB_Info store_identity(Matrix *scalar, GrB_Monoid monoid) {
    Slot identity;
    monoid_identity(monoid, &identity);
    return store_in_scalar(scalar, &identity, monoid->op->base.function.z);
}

static GrB_Info store_terminal(Matrix *scalar, GrB_Monoid monoid) {
    Slot terminal;
    const Type *type = monoid->op->base.function.z;
    TRY(check_cast(type, scalar->type, "the field"));
    return monoid_terminal(monoid, &terminal) ? store_in_scalar(scalar, &terminal, type)
                                              : GrB_Scalar_clear((GrB_Scalar)scalar);
}

static GrB_Info store_theta(Matrix *scalar, const Operator *op) {
    return store_in_scalar(scalar, op->function.theta->bytes, op->theta_type);
}

static GrB_Info get_scalar(void *object, Kind kind, GrB_Scalar value, int field) {
    Answer answer;
    Matrix *scalar = handle_as(value, KIND_SCALAR);
    TRY(ask(&answer, object, kind, scalar, field));
    TRY(check_output(scalar, KIND_SCALAR));
    switch (answer.form) {
    case ANSWER_NUMBER:
        return answer.is_missing ? GrB_NO_VALUE : store_in_scalar(scalar, &answer.number, BUILTIN(INT32));
    case ANSWER_REAL: return store_in_scalar(scalar, &answer.real, BUILTIN(FP64));
    case ANSWER_SIZE: return store_in_scalar(scalar, &(uint64_t){answer.size}, BUILTIN(UINT64));
    case ANSWER_IDENTITY: return store_identity(scalar, answer.handle);
    case ANSWER_TERMINAL: return store_terminal(scalar, answer.handle);
    case ANSWER_THETA: return store_theta(scalar, answer.handle);
    default: return refuse_form(field, &answer, "a GrB_Scalar");
    }
}

static GrB_Info set_scalar(void *object, Kind kind, GrB_Scalar value, int field) {
    Given given = {.scalar = value, .is_scalar = true};
    Slot scratch;
    TRY(check_handle(object, kind_behind(object, kind), "the object"));
    TRY(check_given(&given, BUILTIN(INT32)));
    TRY(check_cast(given.type, BUILTIN(INT32), "the scalar"));
    TRY(read_given(&given, &scratch));
    if (!given.value)
        return FAIL(GrB_EMPTY_OBJECT, "the scalar for field %d is empty", field);
    int32_t number = 0;
    double real = 0;
    value_cast(&number, BUILTIN(INT32), given.value, given.type);
    value_cast(&real, BUILTIN(FP64), given.value, given.type);
    return field_write_number(object, kind, field, field_is_real(kind, field) ? real : number);
}

// clang-format off
#define GET(stem, KIND, Form, Pointer, get) \
    GrB_Info stem##_get_##Form(stem object, Pointer value, int field) { \
        return conclude_reading(__func__, object, KIND, get(object, KIND, value, field)); \
    }
#define ACCESSORS(stem, KIND, INTEGER) \
    GET(stem, KIND, Scalar, GrB_Scalar, get_scalar) \
    GET(stem, KIND, String, char *, get_text) \
    GET(stem, KIND, INTEGER, int32_t *, get_number) \
    GET(stem, KIND, SIZE, size_t *, get_size) \
    GET(stem, KIND, VOID, void *, get_bytes) \
    GrB_Info stem##_set_Scalar(stem object, GrB_Scalar value, int field) { \
        return conclude(__func__, object, KIND, set_scalar(object, KIND, value, field)); \
    } \
    GrB_Info stem##_set_String(stem object, const char *value, int field) { \
        return conclude(__func__, object, KIND, field_write_text(object, KIND, field, value)); \
    } \
    GrB_Info stem##_set_##INTEGER(stem object, int32_t value, int field) { \
        return conclude(__func__, object, KIND, field_write_number(object, KIND, field, value)); \
    } \
    GrB_Info stem##_set_VOID(stem object, const void *value, int field, size_t size) { \
        return conclude(__func__, object, KIND, field_write_bytes(object, KIND, field, value, size)); \
    }
#define GET_AND_SET(Name, KIND) ACCESSORS(GrB_##Name, KIND, INT32)
FOR_OBJECT_KINDS(GET_AND_SET)
GET_AND_SET(Global, KIND_GLOBAL)
ACCESSORS(GxB_IndexBinaryOp, KIND_INDEX_BINARY_OP, INT32)
ACCESSORS(GxB_Context, KIND_CONTEXT, INT)
// clang-format on

// ---- The names and sizes of types

static GrB_Info get_c_name(char *name, void *object, Kind kind) {
    Answer answer;
    TRY(field_read(&answer, object, kind, GxB_JIT_C_NAME));
    TRY(check_pointer(name, "the pointer to the name"));
    (void)snprintf(name, GxB_MAX_NAME_LEN, "%s", answer.text);
    return GrB_SUCCESS;
}

GrB_Info GxB_Type_name(char *name, GrB_Type type) {
    return conclude_reading(__func__, type, KIND_TYPE, get_c_name(name, type, KIND_TYPE));
}

GrB_Info GxB_Scalar_type_name(char *name, GrB_Scalar s) {
    return conclude_reading(__func__, s, KIND_SCALAR, get_c_name(name, s, KIND_SCALAR));
}

GrB_Info GxB_Vector_type_name(char *name, GrB_Vector v) {
    return conclude_reading(__func__, v, KIND_VECTOR, get_c_name(name, v, KIND_VECTOR));
}

GrB_Info GxB_Matrix_type_name(char *name, GrB_Matrix A) {
    return conclude_reading(__func__, A, KIND_MATRIX, get_c_name(name, A, KIND_MATRIX));
}

GrB_Info GxB_Type_size(size_t *size, GrB_Type type) {
    return status_in(__func__, GrB_Type_get_SIZE(type, size, GrB_SIZE));
}

GrB_Info GxB_Type_from_name(GrB_Type *type, const char *name) {
    TRY(status_in(__func__, check_pointer(type, "the pointer to the type")));
    TRY(status_in(__func__, check_pointer(name, "the name")));
    *type = NULL;
    for (Type *builtin = builtin_types; builtin < builtin_types + TYPE_USER; builtin++)
        if (strcmp(name, builtin->name) == 0 || strcmp(name, object_label(builtin, LABEL_C_NAME)) == 0)
            *type = builtin;
    return GrB_SUCCESS;
}
