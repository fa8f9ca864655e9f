// These functions asked about operators, monoids and semirings before GrB_get did.
#include "api/objects/fields.h"

static GrB_Info check_query(const void *answer, const void *object, Kind kind) {
    TRY(check_handle(object, kind, "the object"));
    return check_pointer(answer, "the pointer to the answer");
}

// ---- The types of operators

typedef enum { TYPE_OF_X, TYPE_OF_Y, TYPE_OF_Z } Role;

// The result is NULL for an operand that the operator lacks, or that may have any type.
static Type *type_in_role(const void *op, Role role) {
    Function f = signature_of(op);
    return role == TYPE_OF_X ? f.x : role == TYPE_OF_Y ? f.y : f.z;
}

static GrB_Info get_type(GrB_Type *type, const void *op, Kind kind, Role role) {
    TRY(check_query(type, op, kind));
    *type = type_in_role(op, role);
    return GrB_SUCCESS;
}

static GrB_Info get_type_name(char *name, const void *op, Kind kind, Role role) {
    TRY(check_query(name, op, kind));
    const Type *type = type_in_role(op, role);
    (void)snprintf(name, GxB_MAX_NAME_LEN, "%s", type ? object_label(type, LABEL_C_NAME) : "");
    return GrB_SUCCESS;
}

// clang-format off
#define TYPE_QUERY(P, Name, KIND, query, ROLE) \
    GrB_Info GxB_##Name##_##query(GrB_Type *type, P##_##Name op) { \
        return conclude_reading(__func__, op, KIND, get_type(type, op, KIND, ROLE)); \
    }
#define NAME_QUERY(Name, KIND, query, ROLE) \
    GrB_Info GxB_##Name##_##query##_name(char *name, GrB_##Name op) { \
        return conclude_reading(__func__, op, KIND, get_type_name(name, op, KIND, ROLE)); \
    }
#define BOTH_QUERIES(...) TYPE_QUERY(GrB, __VA_ARGS__) NAME_QUERY(__VA_ARGS__)
BOTH_QUERIES(UnaryOp, KIND_UNARY_OP, xtype, TYPE_OF_X)
BOTH_QUERIES(UnaryOp, KIND_UNARY_OP, ztype, TYPE_OF_Z)
BOTH_QUERIES(BinaryOp, KIND_BINARY_OP, xtype, TYPE_OF_X)
BOTH_QUERIES(BinaryOp, KIND_BINARY_OP, ytype, TYPE_OF_Y)
BOTH_QUERIES(BinaryOp, KIND_BINARY_OP, ztype, TYPE_OF_Z)
NAME_QUERY(IndexUnaryOp, KIND_INDEX_UNARY_OP, xtype, TYPE_OF_X)
NAME_QUERY(IndexUnaryOp, KIND_INDEX_UNARY_OP, ytype, TYPE_OF_Y)
NAME_QUERY(IndexUnaryOp, KIND_INDEX_UNARY_OP, ztype, TYPE_OF_Z)
TYPE_QUERY(GxB, SelectOp, KIND_SELECT_OP, xtype, TYPE_OF_X)
TYPE_QUERY(GxB, SelectOp, KIND_SELECT_OP, ttype, TYPE_OF_Y)
// clang-format on

// ---- The parts of monoids and semirings

GrB_Info GxB_Monoid_operator(GrB_BinaryOp *op, GrB_Monoid monoid) {
    GrB_Info status = check_query(op, monoid, KIND_MONOID);
    if (status == GrB_SUCCESS)
        *op = monoid->op;
    return conclude_reading(__func__, monoid, KIND_MONOID, status);
}

GrB_Info GxB_Monoid_identity(void *identity, GrB_Monoid monoid) {
    GrB_Info status = check_query(identity, monoid, KIND_MONOID);
    if (status == GrB_SUCCESS)
        monoid_identity(monoid, identity);
    return conclude_reading(__func__, monoid, KIND_MONOID, status);
}

GrB_Info GxB_Monoid_terminal(bool *has_terminal, void *terminal, GrB_Monoid monoid) {
    GrB_Info status = check_query(has_terminal, monoid, KIND_MONOID);
    if (status == GrB_SUCCESS)
        status = check_pointer(terminal, "the pointer to the terminal value");
    if (status == GrB_SUCCESS)
        *has_terminal = monoid_terminal(monoid, terminal);
    return conclude_reading(__func__, monoid, KIND_MONOID, status);
}

GrB_Info GxB_Semiring_add(GrB_Monoid *add, GrB_Semiring semiring) {
    GrB_Info status = check_query(add, semiring, KIND_SEMIRING);
    if (status == GrB_SUCCESS)
        *add = semiring->add;
    return conclude_reading(__func__, semiring, KIND_SEMIRING, status);
}

GrB_Info GxB_Semiring_multiply(GrB_BinaryOp *multiply, GrB_Semiring semiring) {
    GrB_Info status = check_query(multiply, semiring, KIND_SEMIRING);
    if (status == GrB_SUCCESS)
        *multiply = semiring->multiply;
    return conclude_reading(__func__, semiring, KIND_SEMIRING, status);
}
