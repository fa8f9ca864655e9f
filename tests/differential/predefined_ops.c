// The predefined operators, monoids and semirings of GraphBLAS.h.
#include "differential/named_op.h"
#include "support/dice.h"

typedef struct {
    const char *name;
    const void *variable; // that holds Grapnel's handle
    Arity arity;
    const char *fold, *function;
    Domain z, x;
} Predefined;

// clang-format off
#define ROW(name, arity, fold, function, z, x) \
    {#name, &(name), ARITY_##arity, fold, function, DOMAIN_##z, DOMAIN_##x},
#define CLOSED(T, ctype, arity, prefix, f) ROW(prefix##_##f##_##T, arity, "", #f, T, T)
#define PREDICATE(T, ctype, arity, f) ROW(GrB_##f##_##T, arity, "", #f, BOOL, T)
#define LOGICAL(arity, f) ROW(GrB_##f, arity, "", #f, BOOL, BOOL)
#define PLACE_TEST(f) ROW(GrB_##f, INDEX, "", #f, BOOL, INT64)
#define STANDARD_MONOID(T, ctype, f) ROW(GrB_##f##_MONOID_##T, MONOID, #f, #f, T, T)
#define ANY_MONOID(T, ctype, unused) ROW(GxB_ANY_##T##_MONOID, MONOID, "ANY", "ANY", T, T)
#define STANDARD_SEMIRING(T, ctype, add, f) ROW(GrB_##add##_##f##_SEMIRING_##T, SEMIRING, #add, #f, T, T)
#define EXTENDED_SEMIRING(T, ctype, add, f) ROW(GxB_##add##_##f##_##T, SEMIRING, #add, #f, T, T)

static const Predefined predefined[] = {
    GNI_TYPES(CLOSED, UNARY, GrB, IDENTITY) GNI_TYPES(CLOSED, UNARY, GrB, ABS)
    GNI_TYPES(CLOSED, UNARY, GrB, AINV) GNI_TYPES(CLOSED, UNARY, GrB, MINV)
    GNI_INTEGER_TYPES(CLOSED, UNARY, GrB, BNOT) LOGICAL(UNARY, LNOT)

    GNI_TYPES(CLOSED, BINARY, GrB, FIRST) GNI_TYPES(CLOSED, BINARY, GrB, SECOND) GNI_TYPES(CLOSED, BINARY, GrB, ONEB)
    GNI_TYPES(CLOSED, BINARY, GrB, MIN) GNI_TYPES(CLOSED, BINARY, GrB, MAX) GNI_TYPES(CLOSED, BINARY, GrB, PLUS)
    GNI_TYPES(CLOSED, BINARY, GrB, MINUS) GNI_TYPES(CLOSED, BINARY, GrB, TIMES) GNI_TYPES(CLOSED, BINARY, GrB, DIV)
    GNI_TYPES(PREDICATE, BINARY, EQ) GNI_TYPES(PREDICATE, BINARY, NE) GNI_TYPES(PREDICATE, BINARY, GT)
    GNI_TYPES(PREDICATE, BINARY, LT) GNI_TYPES(PREDICATE, BINARY, GE) GNI_TYPES(PREDICATE, BINARY, LE)
    GNI_INTEGER_TYPES(CLOSED, BINARY, GrB, BOR) GNI_INTEGER_TYPES(CLOSED, BINARY, GrB, BAND)
    GNI_INTEGER_TYPES(CLOSED, BINARY, GrB, BXOR) GNI_INTEGER_TYPES(CLOSED, BINARY, GrB, BXNOR)
    LOGICAL(BINARY, LOR) LOGICAL(BINARY, LAND) LOGICAL(BINARY, LXOR) LOGICAL(BINARY, LXNOR)
    GNI_TYPES(CLOSED, BINARY, GxB, ANY) GNI_TYPES(CLOSED, BINARY, GxB, PAIR)
    GNI_INDEX_TYPES(CLOSED, BINARY, GxB, FIRSTI) GNI_INDEX_TYPES(CLOSED, BINARY, GxB, FIRSTJ)
    GNI_INDEX_TYPES(CLOSED, BINARY, GxB, SECONDI) GNI_INDEX_TYPES(CLOSED, BINARY, GxB, SECONDJ)

    GNI_INDEX_TYPES(CLOSED, INDEX, GrB, ROWINDEX) GNI_INDEX_TYPES(CLOSED, INDEX, GrB, COLINDEX)
    GNI_INDEX_TYPES(CLOSED, INDEX, GrB, DIAGINDEX)
    GNI_TYPES(PREDICATE, INDEX, VALUEEQ) GNI_TYPES(PREDICATE, INDEX, VALUENE) GNI_TYPES(PREDICATE, INDEX, VALUEGT)
    GNI_TYPES(PREDICATE, INDEX, VALUELT) GNI_TYPES(PREDICATE, INDEX, VALUEGE) GNI_TYPES(PREDICATE, INDEX, VALUELE)
    PLACE_TEST(TRIL) PLACE_TEST(TRIU) PLACE_TEST(DIAG) PLACE_TEST(OFFDIAG)
    PLACE_TEST(COLLE) PLACE_TEST(COLGT) PLACE_TEST(ROWLE) PLACE_TEST(ROWGT)

    GNI_NUMERIC_TYPES(STANDARD_MONOID, PLUS) GNI_NUMERIC_TYPES(STANDARD_MONOID, TIMES)
    GNI_NUMERIC_TYPES(STANDARD_MONOID, MIN) GNI_NUMERIC_TYPES(STANDARD_MONOID, MAX)
    GNI_BOOL_TYPE(STANDARD_MONOID, LOR) GNI_BOOL_TYPE(STANDARD_MONOID, LAND)
    GNI_BOOL_TYPE(STANDARD_MONOID, LXOR) GNI_BOOL_TYPE(STANDARD_MONOID, LXNOR)
    GNI_TYPES(ANY_MONOID, ~)

    GNI_NUMERIC_TYPES(STANDARD_SEMIRING, PLUS, TIMES) GNI_NUMERIC_TYPES(STANDARD_SEMIRING, PLUS, MIN)
    GNI_NUMERIC_TYPES(STANDARD_SEMIRING, MIN, PLUS) GNI_NUMERIC_TYPES(STANDARD_SEMIRING, MAX, PLUS)
    GNI_NUMERIC_TYPES(STANDARD_SEMIRING, MIN, TIMES) GNI_NUMERIC_TYPES(STANDARD_SEMIRING, MAX, TIMES)
    GNI_NUMERIC_TYPES(STANDARD_SEMIRING, MIN, MAX) GNI_NUMERIC_TYPES(STANDARD_SEMIRING, MAX, MIN)
    GNI_NUMERIC_TYPES(STANDARD_SEMIRING, MIN, FIRST) GNI_NUMERIC_TYPES(STANDARD_SEMIRING, MAX, FIRST)
    GNI_NUMERIC_TYPES(STANDARD_SEMIRING, MIN, SECOND) GNI_NUMERIC_TYPES(STANDARD_SEMIRING, MAX, SECOND)
    GNI_BOOL_TYPE(STANDARD_SEMIRING, LOR, LAND) GNI_BOOL_TYPE(STANDARD_SEMIRING, LAND, LOR)
    GNI_BOOL_TYPE(STANDARD_SEMIRING, LXOR, LAND) GNI_BOOL_TYPE(STANDARD_SEMIRING, LXNOR, LOR)
    GNI_TYPES(EXTENDED_SEMIRING, ANY, PAIR) GNI_NUMERIC_TYPES(EXTENDED_SEMIRING, PLUS, PAIR)
    GNI_TYPES(EXTENDED_SEMIRING, ANY, FIRST) GNI_NUMERIC_TYPES(EXTENDED_SEMIRING, PLUS, FIRST)
    GNI_TYPES(EXTENDED_SEMIRING, ANY, SECOND) GNI_NUMERIC_TYPES(EXTENDED_SEMIRING, PLUS, SECOND)
    GNI_INDEX_TYPES(EXTENDED_SEMIRING, ANY, SECONDI) GNI_INDEX_TYPES(EXTENDED_SEMIRING, MIN, SECONDI)
};
// clang-format on

static const NamedOp *operator_of(const NamedOp *monoid) {
    for (size_t k = 0; k < named_op_count(); k++) {
        const NamedOp *op = named_op_at(k);
        if (op->arity == ARITY_BINARY && op->z == monoid->z && named_op_computes(op, monoid->fold))
            return op;
    }
    return NULL;
}

void named_ops_add_predefined(void) {
    for (const Predefined *row = predefined; row < predefined + LENGTH_OF(predefined); row++) {
        NamedOp *op = named_op_add((NamedOp){.arity = row->arity,
                                             .fold = row->fold,
                                             .function = row->function,
                                             .z = row->z,
                                             .x = row->x,
                                             .y = row->x});
        snprintf(op->name, sizeof op->name, "%s", row->name);
        memcpy(&op->handle[SIDE_GRAPNEL], row->variable, sizeof(void *));
        op->handle[SIDE_ORACLE] = oracle_object(row->name);
        if (op->arity == ARITY_MONOID)
            op->binary = operator_of(op);
    }
}
