// These functions create a user's own types, operators, monoids, semirings and descriptors.
#include "api/check.h"
#include "base/memory.h"
#include "base/values.h"

GrB_Info algebra_add_source(Object *object, const char *name, const char *definition) {
    const char *const *labels = object->labels;
    Source source = 0;
    TRY(source_register(&source, name ? name : labels[LABEL_C_NAME],
                        definition ? definition : labels[LABEL_C_DEFINITION]));
    if (name)
        TRY(object_set_label(object, LABEL_C_NAME, name, strlen(name)));
    if (definition)
        TRY(object_set_label(object, LABEL_C_DEFINITION, definition, strlen(definition)));
    if (object->kind == KIND_TYPE)
        ((Type *)object)->source = source;
    else
        ((Operator *)object)->function.source = source;
    return GrB_SUCCESS;
}

// Puts a new type or operator in the handle, or else frees it.
static GrB_Info hand_over(void *handle, Object *object, const char *name, const char *definition) {
    GrB_Info status = algebra_add_source(object, name, definition);
    if (status == GrB_SUCCESS)
        memcpy(handle, &object, sizeof(Object *));
    else
        object_release(object);
    return status;
}

static GrB_Info type_new(GrB_Type *type, size_t size, const char *name, const char *definition) {
    TRY(check_new_handle(type));
    if (size == 0 || size > TYPE_SIZE_LIMIT)
        return FAIL(GrB_INVALID_VALUE, "a type of %zu bytes is not within 1 to %d", size, TYPE_SIZE_LIMIT);
    Type *created = object_new(KIND_TYPE, sizeof *created, NULL);
    if (!created)
        return GrB_OUT_OF_MEMORY;
    created->code = TYPE_USER;
    created->size = size;
    created->name = "a user-defined type";
    return hand_over(type, &created->object, name, definition);
}

GrB_Info GrB_Type_new(GrB_Type *type, size_t size) {
    return status_in(__func__, type_new(type, size, NULL, NULL));
}

GrB_Info GxB_Type_new(GrB_Type *type, size_t size, const char *name, const char *definition) {
    return status_in(__func__, type_new(type, size, name, definition));
}

// ---- Operators

static void release_operator(void *self) {
    const Function *f = &((Operator *)self)->function;
    object_release(f->z);
    object_release(f->x);
    object_release(f->y);
    object_release(((Operator *)self)->theta_type);
    memory_free((void *)f->theta);
}

// The handle is one of the kinds, which all point to an Operator.
static GrB_Info operator_new(void *handle, Kind kind, Function f, const char *name, const char *definition) {
    TRY(check_new_handle(handle));
    TRY(check_handle(f.z, KIND_TYPE, "the output type"));
    TRY(check_handle(f.x, KIND_TYPE, "the first input type"));
    TRY(check_handle(f.y, KIND_TYPE, "the second input type"));
    if (!f.unary && !f.binary && !f.indexed && !f.index_binary)
        return FAIL(GrB_NULL_POINTER, "the function is NULL");
    Operator *op = object_new(kind, sizeof *op, release_operator);
    if (!op)
        return GrB_OUT_OF_MEMORY;
    op->function = f;
    op->function.opcode = OP_USER;
    op->name = "the user's operator";
    object_retain(f.z);
    object_retain(f.x);
    object_retain(f.y);
    return hand_over(handle, &op->object, name, definition);
}

GrB_Info GrB_UnaryOp_new(GrB_UnaryOp *op, GxB_unary_function function, GrB_Type z, GrB_Type x) {
    Function f = {.z = z, .x = x, .y = x, .unary = function};
    return status_in(__func__, operator_new(op, KIND_UNARY_OP, f, NULL, NULL));
}

GrB_Info GxB_UnaryOp_new(GrB_UnaryOp *op, GxB_unary_function function, GrB_Type z, GrB_Type x,
                         const char *name, const char *definition) {
    Function f = {.z = z, .x = x, .y = x, .unary = function};
    return status_in(__func__, operator_new(op, KIND_UNARY_OP, f, name, definition));
}

GrB_Info GrB_BinaryOp_new(GrB_BinaryOp *op, GxB_binary_function function, GrB_Type z, GrB_Type x,
                          GrB_Type y) {
    Function f = {.z = z, .x = x, .y = y, .binary = function};
    return status_in(__func__, operator_new(op, KIND_BINARY_OP, f, NULL, NULL));
}

GrB_Info GxB_BinaryOp_new(GrB_BinaryOp *op, GxB_binary_function function, GrB_Type z, GrB_Type x, GrB_Type y,
                          const char *name, const char *definition) {
    Function f = {.z = z, .x = x, .y = y, .binary = function};
    return status_in(__func__, operator_new(op, KIND_BINARY_OP, f, name, definition));
}

GrB_Info GrB_IndexUnaryOp_new(GrB_IndexUnaryOp *op, GxB_index_unary_function function, GrB_Type z, GrB_Type x,
                              GrB_Type y) {
    Function f = {.z = z, .x = x, .y = y, .indexed = function};
    return status_in(__func__, operator_new(op, KIND_INDEX_UNARY_OP, f, NULL, NULL));
}

GrB_Info GxB_IndexUnaryOp_new(GrB_IndexUnaryOp *op, GxB_index_unary_function function, GrB_Type z, GrB_Type x,
                              GrB_Type y, const char *name, const char *definition) {
    Function f = {.z = z, .x = x, .y = y, .indexed = function};
    return status_in(__func__, operator_new(op, KIND_INDEX_UNARY_OP, f, name, definition));
}

// A product keeps each value beside its indices and theta, which together are a value of their own.
static GrB_Info check_located_size(const Type *x, const Type *y, const Type *theta) {
    if (sizeof(Located) + greater(x->size + theta->size, y->size) > TYPE_SIZE_LIMIT)
        return FAIL(GrB_NOT_IMPLEMENTED, "x with theta, and y, may each have only %zu bytes",
                    TYPE_SIZE_LIMIT - sizeof(Located));
    return GrB_SUCCESS;
}

static void set_theta_type(Operator *op, Type *type) {
    object_retain(type);
    op->theta_type = type;
}

static GrB_Info index_binary_new(GxB_IndexBinaryOp *handle, Function f, GrB_Type theta, const char *name,
                                 const char *definition) {
    TRY(check_new_handle(handle));
    TRY(check_handle(f.x, KIND_TYPE, "the first input type"));
    TRY(check_handle(f.y, KIND_TYPE, "the second input type"));
    TRY(check_handle(theta, KIND_TYPE, "the type of theta"));
    TRY(check_located_size(f.x, f.y, theta));
    TRY(operator_new(handle, KIND_INDEX_BINARY_OP, f, name, definition));
    set_theta_type(&(*handle)->base, theta);
    return GrB_SUCCESS;
}

GrB_Info GxB_IndexBinaryOp_new(GxB_IndexBinaryOp *op, GxB_index_binary_function function, GrB_Type z,
                               GrB_Type x, GrB_Type y, GrB_Type theta, const char *name,
                               const char *definition) {
    Function f = {.z = z, .x = x, .y = y, .index_binary = function};
    return status_in(__func__, index_binary_new(op, f, theta, name, definition));
}

static GrB_Info bind_theta(GrB_BinaryOp *handle, GxB_IndexBinaryOp indexed, GrB_Scalar scalar) {
    TRY(check_new_handle(handle));
    TRY(check_handle(indexed, KIND_INDEX_BINARY_OP, "the index-binary operator"));
    const Operator *unbound = &indexed->base;
    Type *type = unbound->theta_type;
    Given given = {.scalar = scalar, .is_scalar = true};
    Slot scratch, theta;
    TRY(check_given(&given, type));
    TRY(check_cast(given.type, type, "theta"));
    TRY(read_given(&given, &scratch));
    if (!given.value)
        return FAIL(GrB_EMPTY_OBJECT, "theta is empty");
    value_cast(&theta, type, given.value, given.type);
    Constant *own = constant_new(&theta, type->size, type->source);
    const char *const *labels = unbound->object.labels;
    GrB_Info status = own ? operator_new(handle, KIND_BINARY_OP, unbound->function, labels[LABEL_C_NAME],
                                         labels[LABEL_C_DEFINITION])
                          : GrB_OUT_OF_MEMORY;
    if (status != GrB_SUCCESS) {
        memory_free(own);
        return status;
    }
    (*handle)->base.function.theta = own;
    set_theta_type(&(*handle)->base, type);
    return GrB_SUCCESS;
}

GrB_Info GxB_BinaryOp_new_IndexOp(GrB_BinaryOp *op, GxB_IndexBinaryOp indexed, GrB_Scalar theta) {
    return status_in(__func__, bind_theta(op, indexed, theta));
}

// ---- Monoids and semirings

// Returns the standard's identities. For reals, scalar_neutral has NaN and -0 in their place.
static Value predefined_identity(Opcode op, TypeCode type) {
    if (scalar_is_integer(type) || op == OP_TIMES)
        return scalar_neutral(op, type);
    return real_value(type, op == OP_MIN ? INFINITY : op == OP_MAX ? -INFINITY : 0);
}

void monoid_identity(GrB_Monoid monoid, void *identity) {
    const Function *f = &monoid->op->base.function;
    if (monoid->identity)
        memcpy(identity, monoid->identity, f->z->size);
    else
        scalar_store(f->z->code, identity, predefined_identity(f->opcode, f->z->code));
}

static bool predefined_terminal(Value *terminal, Opcode op, TypeCode type) {
    if (!scalar_is_integer(type)) {
        *terminal = real_value(type, 0);
        return op == OP_ANY;
    }
    const uint64_t candidates[] = {0, integer_min(type), integer_max(type), ~(uint64_t)0};
    for (size_t k = 0; k < sizeof candidates / sizeof candidates[0]; k++) {
        *terminal = integer_value(type, candidates[k]);
        if (scalar_is_terminal(op == OP_PLUS && type == TYPE_BOOL ? OP_MAX : op, type, *terminal))
            return true;
    }
    return false;
}

bool monoid_terminal(GrB_Monoid monoid, void *terminal) {
    const Function *f = &monoid->op->base.function;
    Value value;
    if (monoid->terminal)
        memcpy(terminal, monoid->terminal->bytes, f->z->size);
    else if (f->z->code != TYPE_USER && predefined_terminal(&value, f->opcode, f->z->code))
        scalar_store(f->z->code, terminal, value);
    else
        return false;
    return true;
}

Function monoid_function(GrB_Monoid monoid) {
    Function f = monoid->op->base.function;
    f.terminal = monoid->terminal;
    return f;
}

static void release_monoid(void *self) {
    GrB_Monoid monoid = self;
    object_release(monoid->op);
    memory_free(monoid->identity);
}

static GrB_Info monoid_new(GrB_Monoid *handle, GrB_BinaryOp op, Given identity) {
    TRY(check_new_handle(handle));
    TRY(check_handle(op, KIND_BINARY_OP, "the operator"));
    TRY(check_summing(&op->base));
    Type *type = op->base.function.z;
    TRY(check_given(&identity, type));
    if (identity.type != type)
        return FAIL(GrB_DOMAIN_MISMATCH, "the identity is of %s, and the operator of %s",
                    name_of_type(identity.type), name_of_type(type));
    GrB_Monoid monoid = object_new(KIND_MONOID, sizeof *monoid, release_monoid);
    if (monoid)
        monoid->identity = memory_allocate(1, type->size);
    if (!monoid || !monoid->identity) {
        object_release(monoid);
        return GrB_OUT_OF_MEMORY;
    }
    memcpy(monoid->identity, identity.value, type->size);
    object_retain(op);
    monoid->op = op;
    *handle = monoid;
    return GrB_SUCCESS;
}

#define MONOID_NEW(P, T, Value, given)                                          \
    GrB_Info P##_Monoid_new_##T(GrB_Monoid *monoid, GrB_BinaryOp op, Value x) { \
        return status_in(__func__, monoid_new(monoid, op, given));              \
    }
FOR_C_VALUES(MONOID_NEW)

// The terminal value has the identity's type.
static GrB_Info terminal_monoid_new(GrB_Monoid *handle, GrB_BinaryOp op, Given identity,
                                    const void *terminal) {
    TRY(check_new_handle(handle));
    TRY(check_pointer(terminal, "the terminal value"));
    TRY(monoid_new(handle, op, identity));
    (*handle)->terminal = constant_register(terminal, op->base.function.z->size, 0);
    if ((*handle)->terminal)
        return GrB_SUCCESS;
    object_release(*handle);
    *handle = NULL;
    return GrB_OUT_OF_MEMORY;
}

// clang-format off
#define TERMINAL_MONOID_NEW(P, T, Value, given) \
    GrB_Info GxB_Monoid_terminal_new_##T(GrB_Monoid *monoid, GrB_BinaryOp op, Value x, Value terminal) { \
        const void *bytes = _Generic(terminal, const void *: terminal, default: &terminal); \
        return status_in(__func__, terminal_monoid_new(monoid, op, given, bytes)); \
    }
FOR_C_VALUES(TERMINAL_MONOID_NEW)
// clang-format on

static void release_semiring(void *self) {
    GrB_Semiring semiring = self;
    object_release(semiring->add);
    object_release(semiring->multiply);
}

static GrB_Info semiring_new(GrB_Semiring *handle, GrB_Monoid add, GrB_BinaryOp multiply) {
    TRY(check_pointer(handle, "the new handle"));
    *handle = NULL;
    TRY(check_handle(add, KIND_MONOID, "the monoid"));
    TRY(check_handle(multiply, KIND_BINARY_OP, "the multiplier"));
    const Type *product = multiply->base.function.z, *sum = add->op->base.function.z;
    if (product != sum)
        return FAIL(GrB_DOMAIN_MISMATCH, "the multiplier gives %s, and the monoid is of %s",
                    name_of_type(product), name_of_type(sum));
    *handle = object_new(KIND_SEMIRING, sizeof **handle, release_semiring);
    if (!*handle)
        return GrB_OUT_OF_MEMORY;
    object_retain(add);
    object_retain(multiply);
    (*handle)->add = add;
    (*handle)->multiply = multiply;
    return GrB_SUCCESS;
}

GrB_Info GrB_Semiring_new(GrB_Semiring *semiring, GrB_Monoid add, GrB_BinaryOp multiply) {
    return status_in(__func__, semiring_new(semiring, add, multiply));
}
