// This file says which fields each kind of object has, and reads and writes them.
#include "api/objects/fields.h"

#include "api/objects/container_fields.h"
#include "api/objects/context.h"
#include "api/objects/descriptor.h"
#include "api/objects/global_fields.h"
#include "api/runtime/arenas.h"

const char *kind_name(Kind kind) {
    switch (kind) {
    case KIND_TYPE: return "a type";
    case KIND_UNARY_OP: return "a unary operator";
    case KIND_BINARY_OP: return "a binary operator";
    case KIND_INDEX_UNARY_OP: return "an index operator";
    case KIND_INDEX_BINARY_OP: return "an index-binary operator";
    case KIND_SELECT_OP: return "a select operator";
    case KIND_MONOID: return "a monoid";
    case KIND_SEMIRING: return "a semiring";
    case KIND_DESCRIPTOR: return "a descriptor";
    case KIND_SCALAR: return "a scalar";
    case KIND_VECTOR: return "a vector";
    case KIND_MATRIX: return "a matrix";
    case KIND_CONTEXT: return "a context";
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
           kind == KIND_INDEX_UNARY_OP || kind == KIND_INDEX_BINARY_OP;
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

static Answer label_answer(const void *object, Label label) {
    Answer answer = text_answer(object ? object_label(object, label) : "");
    answer.is_missing = !object;
    return answer;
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

Answer element_field(const Type *type, int field) {
    switch (field) {
    case GrB_EL_TYPE_CODE: return code_answer(type);
    case GrB_EL_TYPE_STRING: return label_answer(type, LABEL_NAME);
    case GxB_JIT_C_NAME: return label_answer(type, LABEL_C_NAME);
    default: return NO_ANSWER;
    }
}

static Answer of_type(const Type *type, int field) {
    if (field == GxB_PRINT_FUNCTION)
        return handle_answer((void *)type->print);
    return field == GrB_SIZE ? (Answer){ANSWER_SIZE, .size = type->size} : element_field(type, field);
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
    default: return NO_ANSWER;
    }
}

static Answer of_operator(Operator *op, int field) {
    switch (field) {
    case GxB_THETA_TYPE_CODE: return code_answer(op->theta_type);
    case GxB_THETA_TYPE_STRING: return label_answer(op->theta_type, LABEL_NAME);
    case GxB_THETA: return op->function.theta ? (Answer){ANSWER_THETA, .handle = op} : NO_ANSWER;
    default: return of_algebra(&op->object, field);
    }
}

// The object is the monoid itself, or a semiring that has it.
static Answer of_sum(const Object *object, GrB_Monoid monoid, int field) {
    if (field == GxB_MONOID_IDENTITY || field == GxB_MONOID_TERMINAL)
        return (Answer){field == GxB_MONOID_IDENTITY ? ANSWER_IDENTITY : ANSWER_TERMINAL, .handle = monoid};
    return field == GxB_MONOID_OPERATOR ? handle_answer(monoid->op) : of_algebra(object, field);
}

static Answer of_semiring(GrB_Semiring semiring, int field) {
    if (field == GxB_SEMIRING_MONOID)
        return handle_answer(semiring->add);
    if (field == GxB_THETA_TYPE_CODE || field == GxB_THETA_TYPE_STRING || field == GxB_THETA)
        return of_operator(&semiring->multiply->base, field);
    return field == GxB_SEMIRING_MULTIPLY ? handle_answer(semiring->multiply)
                                          : of_sum(&semiring->object, semiring->add, field);
}

static Answer of_descriptor(GrB_Descriptor desc, int field) {
    int32_t value = 0;
    return descriptor_get(&value, desc, field) ? number_answer(value) : NO_ANSWER;
}

static Answer of_object(Object *object, int field) {
    if (field == GrB_NAME)
        return object->kind == KIND_GLOBAL ? global_field(GxB_LIBRARY_NAME)
                                           : label_answer(object, LABEL_NAME);
    if (has_source(object->kind) && (field == GxB_JIT_C_NAME || field == GxB_JIT_C_DEFINITION))
        return label_answer(object, field == GxB_JIT_C_NAME ? LABEL_C_NAME : LABEL_C_DEFINITION);
    switch (object->kind) {
    case KIND_GLOBAL: return global_field(field);
    case KIND_CONTEXT: return context_field((GxB_Context)object, field);
    case KIND_TYPE: return of_type((Type *)object, field);
    case KIND_MONOID: return of_sum(object, (GrB_Monoid)object, field);
    case KIND_SEMIRING: return of_semiring((GrB_Semiring)object, field);
    case KIND_DESCRIPTOR: return of_descriptor((GrB_Descriptor)object, field);
    default: return of_operator((Operator *)object, field);
    }
}

GrB_Info field_read(Answer *answer, void *object, Kind kind, int field) {
    object = object_or_default(object, kind);
    TRY(check_handle(object, kind_behind(object, kind), "the object"));
    if (field_is_of_arenas(field))
        *answer = arena_field(object, field);
    else if (kind_has_entries(kind) && field != GrB_NAME)
        TRY(container_field(answer, object, kind, field));
    else
        *answer = of_object(object, field);
    if (answer->form == ANSWER_NONE)
        return FAIL(GrB_INVALID_VALUE, "%s has no field %d", kind_name(kind), field);
    return GrB_SUCCESS;
}

// ---- Writing

GrB_Info refuse_setting(Kind kind, int field, const char *what) {
    return FAIL(GrB_INVALID_VALUE, "%s has no field %d that can be set to %s", kind_name(kind), field, what);
}

GrB_Info refuse_bytes(Kind kind, int field, size_t size) {
    return FAIL(GrB_INVALID_VALUE, "%s has no field %d that can be set to %zu bytes", kind_name(kind), field,
                size);
}

GrB_Info check_orientation(int field, double value) {
    int last = field == GxB_FORMAT ? GxB_BY_COL : GrB_UNKNOWN;
    if (value < 0 || value > last)
        return FAIL(GrB_INVALID_VALUE, "field %d takes 0 to %d, and not %.0f", field, last, value);
    return GrB_SUCCESS;
}

GrB_Info check_width(int field, double bits) {
    if (bits != 32 && bits != 64)
        return FAIL(GrB_INVALID_VALUE, "field %d takes 32 or 64 bits, and not %.0f", field, bits);
    return GrB_SUCCESS;
}

size_t width_of_field(int field) {
    if (field == GxB_ROWINDEX_INTEGER_HINT || field == GxB_ROWINDEX_INTEGER_BITS)
        return WIDTH_OF_ROWS;
    return field == GxB_COLINDEX_INTEGER_HINT || field == GxB_COLINDEX_INTEGER_BITS ? WIDTH_OF_COLUMNS
                                                                                    : WIDTH_OF_OFFSETS;
}

bool field_is_real(Kind kind, int field) {
    return field == GxB_HYPER_SWITCH || field == GxB_BITMAP_SWITCH || field == GxB_CHUNK ||
           (kind == KIND_GLOBAL && field == GxB_HYPER_HASH);
}

GrB_Info field_write_number(void *object, Kind kind, int field, double value) {
    TRY(check_handle(object, kind_behind(object, kind), "the object"));
    if (field_is_of_arenas(field))
        return arena_field_set(object, field, (int)fmin(fmax(value, -1), GxB_NARENAS));
    if (kind_has_entries(kind))
        return container_set_number(object, kind, field, value);
    switch (kind) {
    case KIND_DESCRIPTOR:
        return descriptor_set(object, field, (int32_t)fmin(fmax(value, INT32_MIN), INT32_MAX));
    case KIND_GLOBAL: return global_set_number(field, value);
    case KIND_CONTEXT: return context_set_number(object, kind, field, value);
    default: return refuse_setting(kind, field, "a number");
    }
}

GrB_Info field_write_bytes(void *object, Kind kind, int field, const void *bytes, size_t size) {
    TRY(check_handle(object, kind_behind(object, kind), "the object"));
    if (kind == KIND_GLOBAL)
        return global_set_bytes(field, bytes, size);
    if (kind == KIND_CONTEXT)
        return context_set_bytes(object, kind, field, bytes, size);
    TRY(check_pointer(bytes, "the value"));
    if (kind != KIND_TYPE || field != GxB_PRINT_FUNCTION || size != sizeof(GxB_print_function) ||
        object_is_predefined(object))
        return refuse_bytes(kind, field, size);
    ((Type *)object)->print = (GxB_print_function)bytes;
    return GrB_SUCCESS;
}

GrB_Info field_write_text(void *object, Kind kind, int field, const char *text) {
    TRY(check_handle(object, kind_behind(object, kind), "the object"));
    TRY(check_pointer(text, "the value"));
    if (kind == KIND_GLOBAL && field != GrB_NAME)
        return global_set_text(field, text);
    bool is_source = has_source(kind) && (field == GxB_JIT_C_NAME || field == GxB_JIT_C_DEFINITION);
    if (field != GrB_NAME && !is_source)
        return refuse_setting(kind, field, "a string");
    if (object_is_predefined(object))
        return FAIL(GrB_INVALID_VALUE, "%s is predefined, and cannot be changed",
                    object_label(object, LABEL_NAME));
    Label label = !is_source ? LABEL_NAME : field == GxB_JIT_C_NAME ? LABEL_C_NAME : LABEL_C_DEFINITION;
    const char *old = object_label(object, label);
    if (*old && !kind_has_entries(kind) && kind != KIND_DESCRIPTOR && kind != KIND_CONTEXT)
        return FAIL(GrB_ALREADY_SET, "field %d of %s can be set only once, and is \"%.80s\"", field,
                    kind_name(kind), old);
    if (is_source)
        return algebra_add_source(object, label == LABEL_C_NAME ? text : NULL,
                                  label == LABEL_C_DEFINITION ? text : NULL);
    return object_set_label(object, label, text, strlen(text));
}
