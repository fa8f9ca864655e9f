// This file says which fields each kind of object has, and reads and writes them.
#include "api/objects/fields.h"

#include "api/objects/descriptor.h"
#include "api/runtime/library.h"
#include "base/trace.h"

const char *kind_name(Kind kind) {
    switch (kind) {
    case KIND_TYPE: return "a type";
    case KIND_UNARY_OP: return "a unary operator";
    case KIND_BINARY_OP: return "a binary operator";
    case KIND_INDEX_UNARY_OP: return "an index operator";
    case KIND_MONOID: return "a monoid";
    case KIND_SEMIRING: return "a semiring";
    case KIND_DESCRIPTOR: return "a descriptor";
    case KIND_SCALAR: return "a scalar";
    case KIND_VECTOR: return "a vector";
    case KIND_MATRIX: return "a matrix";
    default: return "GrB_GLOBAL";
    }
}

void *object_or_default(void *object, Kind kind) {
    static struct GB_Descriptor_opaque defaults = {
        .object = {.kind = KIND_DESCRIPTOR, .labels = {"GrB_NULL"}}};
    return !object && kind == KIND_DESCRIPTOR ? &defaults : object;
}

static bool has_source(Kind kind) {
    return kind == KIND_TYPE || kind == KIND_UNARY_OP || kind == KIND_BINARY_OP ||
           kind == KIND_INDEX_UNARY_OP;
}

Function signature_of(const Object *object) {
    if (object->kind == KIND_MONOID)
        return ((GrB_Monoid)object)->op->base.function;
    if (object->kind == KIND_SEMIRING)
        return ((GrB_Semiring)object)->multiply->base.function;
    Function f = ((const Operator *)object)->function;
    if (object->kind == KIND_UNARY_OP)
        f.y = NULL;
    if (object->kind == KIND_INDEX_UNARY_OP && f.positional)
        f.x = NULL;
    return f;
}

// ---- Reading

static const Answer no_answer = {.form = ANSWER_NONE};

static Answer number_answer(int32_t number) {
    return (Answer){ANSWER_NUMBER, .number = number};
}

static Answer label_answer(const void *object, Label label) {
    const char *text = object ? object_label(object, label) : "";
    return (Answer){ANSWER_TEXT, .is_missing = !object, .text = text, .size = strlen(text) + 1};
}

static Answer handle_answer(void *handle) {
    return (Answer){ANSWER_HANDLE, .size = sizeof handle, .handle = handle};
}

// clang-format off
#define PUBLIC_CODE(T, ctype, P) [TYPE_##T] = P##_##T##_CODE,
static const int32_t public_codes[] = {
    GNI_TYPES(PUBLIC_CODE, GrB) GNI_COMPLEX_TYPES(PUBLIC_CODE, GxB) GNI_HALF_TYPE(PUBLIC_CODE, GN) [TYPE_USER] = GrB_UDT_CODE};
// clang-format on

static Answer code_answer(const Type *type) {
    return type ? number_answer(public_codes[type->code])
                : (Answer){ANSWER_NUMBER, .is_missing = true, .number = -1};
}

static Answer of_library(int field) {
    switch (field) {
    case GrB_LIBRARY_VER_MAJOR: return number_answer(GN_VERSION_MAJOR);
    case GrB_LIBRARY_VER_MINOR: return number_answer(GN_VERSION_MINOR);
    case GrB_LIBRARY_VER_PATCH: return number_answer(GN_VERSION_PATCH);
    case GrB_API_VER_MAJOR: return number_answer(GRB_VERSION);
    case GrB_API_VER_MINOR: return number_answer(GRB_SUBVERSION);
    case GrB_API_VER_PATCH: return number_answer(0);
    case GrB_BLOCKING_MODE: return number_answer((int32_t)library_mode());
    case GrB_STORAGE_ORIENTATION_HINT: return number_answer(GrB_ROWMAJOR);
    case GxB_FORMAT: return number_answer(GxB_BY_ROW);
    case GxB_BURBLE: return number_answer(trace_is_on());
    default: return no_answer;
    }
}

static Answer of_elements(const Type *type, int field) {
    switch (field) {
    case GrB_EL_TYPE_CODE: return code_answer(type);
    case GrB_EL_TYPE_STRING: return label_answer(type, LABEL_NAME);
    case GxB_JIT_C_NAME: return label_answer(type, LABEL_C_NAME);
    default: return no_answer;
    }
}

static Answer of_type(const Type *type, int field) {
    return field == GrB_SIZE ? (Answer){ANSWER_SIZE, .size = type->size} : of_elements(type, field);
}

static Answer of_container(Matrix *matrix, int field) {
    bool is_column = matrix->object.kind != KIND_MATRIX;
    if (field == GxB_FORMAT)
        return number_answer(is_column ? GxB_BY_COL : GxB_BY_ROW);
    if (field != GrB_STORAGE_ORIENTATION_HINT)
        return of_elements(matrix->type, field);
    pthread_mutex_lock(&matrix->lock);
    bool is_by_column = is_column || format_is_by_column(matrix->format);
    pthread_mutex_unlock(&matrix->lock);
    return number_answer(is_by_column ? GrB_COLMAJOR : GrB_ROWMAJOR);
}

static Answer of_algebra(const Object *object, int field) {
    Function f = signature_of(object);
    switch (field) {
    case GrB_INP0_TYPE_CODE: return code_answer(f.x);
    case GrB_INP1_TYPE_CODE: return code_answer(f.y);
    case GrB_OUTP_TYPE_CODE: return code_answer(f.z);
    case GrB_INP0_TYPE_STRING: return label_answer(f.x, LABEL_NAME);
    case GrB_INP1_TYPE_STRING: return label_answer(f.y, LABEL_NAME);
    case GrB_OUTP_TYPE_STRING: return label_answer(f.z, LABEL_NAME);
    default: return no_answer;
    }
}

// The object is the monoid itself, or a semiring that has it.
static Answer of_sum(const Object *object, GrB_Monoid monoid, int field) {
    if (field == GxB_MONOID_IDENTITY)
        return (Answer){ANSWER_IDENTITY, .handle = monoid};
    return field == GxB_MONOID_OPERATOR ? handle_answer(monoid->op) : of_algebra(object, field);
}

static Answer of_semiring(GrB_Semiring semiring, int field) {
    if (field == GxB_SEMIRING_MONOID)
        return handle_answer(semiring->add);
    return field == GxB_SEMIRING_MULTIPLY ? handle_answer(semiring->multiply)
                                          : of_sum(&semiring->object, semiring->add, field);
}

static Answer of_descriptor(GrB_Descriptor desc, int field) {
    int32_t value = 0;
    return descriptor_get(&value, desc, field) ? number_answer(value) : no_answer;
}

static Answer of_object(Object *object, int field) {
    if (field == GrB_NAME)
        return label_answer(object, LABEL_NAME);
    if (has_source(object->kind) && (field == GxB_JIT_C_NAME || field == GxB_JIT_C_DEFINITION))
        return label_answer(object, field == GxB_JIT_C_NAME ? LABEL_C_NAME : LABEL_C_DEFINITION);
    if (kind_has_entries(object->kind))
        return of_container((Matrix *)object, field);
    switch (object->kind) {
    case KIND_GLOBAL: return of_library(field);
    case KIND_TYPE: return of_type((Type *)object, field);
    case KIND_MONOID: return of_sum(object, (GrB_Monoid)object, field);
    case KIND_SEMIRING: return of_semiring((GrB_Semiring)object, field);
    case KIND_DESCRIPTOR: return of_descriptor((GrB_Descriptor)object, field);
    default: return of_algebra(object, field);
    }
}

GrB_Info field_read(Answer *answer, void *object, Kind kind, int field) {
    object = object_or_default(object, kind);
    TRY(check_handle(object, kind, "the object"));
    *answer = of_object(object, field);
    if (answer->form == ANSWER_NONE)
        return FAIL(GrB_INVALID_VALUE, "%s has no field %d", kind_name(kind), field);
    return GrB_SUCCESS;
}

// ---- Writing

static GrB_Info refuse(Kind kind, int field, const char *what) {
    return FAIL(GrB_INVALID_VALUE, "%s has no field %d that can be set to %s", kind_name(kind), field, what);
}

static GrB_Info check_hint(int field, int32_t number, int32_t last) {
    if (number < 0 || number > last)
        return FAIL(GrB_INVALID_VALUE, "field %d takes 0 to %" PRId32 ", and not %" PRId32, field, last,
                    number);
    return GrB_SUCCESS;
}

GrB_Info field_write_number(void *object, Kind kind, int field, int32_t number) {
    TRY(check_handle(object, kind, "the object"));
    if (kind == KIND_DESCRIPTOR)
        return descriptor_set(object, field, number);
    bool takes_hints = kind == KIND_GLOBAL || kind_has_entries(kind);
    if (takes_hints && field == GrB_STORAGE_ORIENTATION_HINT)
        return check_hint(field, number, GrB_UNKNOWN);
    if (takes_hints && field == GxB_FORMAT)
        return check_hint(field, number, GxB_BY_COL);
    return kind == KIND_GLOBAL && field == GxB_BURBLE ? GrB_SUCCESS : refuse(kind, field, "a number");
}

GrB_Info field_write_text(void *object, Kind kind, int field, const char *text) {
    TRY(check_handle(object, kind, "the object"));
    TRY(check_pointer(text, "the value"));
    bool is_source = has_source(kind) && (field == GxB_JIT_C_NAME || field == GxB_JIT_C_DEFINITION);
    if (field != GrB_NAME && !is_source)
        return refuse(kind, field, "a string");
    if (object_is_predefined(object))
        return FAIL(GrB_INVALID_VALUE, "%s is predefined, and cannot be changed",
                    object_label(object, LABEL_NAME));
    Label label = !is_source ? LABEL_NAME : field == GxB_JIT_C_NAME ? LABEL_C_NAME : LABEL_C_DEFINITION;
    const char *old = object_label(object, label);
    if (*old && !kind_has_entries(kind) && kind != KIND_DESCRIPTOR)
        return FAIL(GrB_ALREADY_SET, "field %d of %s can be set only once, and is \"%.80s\"", field,
                    kind_name(kind), old);
    if (is_source)
        return algebra_add_source(object, label == LABEL_C_NAME ? text : NULL,
                                  label == LABEL_C_DEFINITION ? text : NULL);
    return object_set_label(object, label, text, strlen(text));
}
