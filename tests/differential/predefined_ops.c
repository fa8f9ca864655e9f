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
    GN_TYPES(CLOSED, UNARY, GrB, IDENTITY) GN_TYPES(CLOSED, UNARY, GrB, ABS)
    GN_TYPES(CLOSED, UNARY, GrB, AINV) GN_TYPES(CLOSED, UNARY, GrB, MINV)
    GN_INTEGER_TYPES(CLOSED, UNARY, GrB, BNOT) LOGICAL(UNARY, LNOT)

    GN_TYPES(CLOSED, BINARY, GrB, FIRST) GN_TYPES(CLOSED, BINARY, GrB, SECOND) GN_TYPES(CLOSED, BINARY, GrB, ONEB)
    GN_TYPES(CLOSED, BINARY, GrB, MIN) GN_TYPES(CLOSED, BINARY, GrB, MAX) GN_TYPES(CLOSED, BINARY, GrB, PLUS)
    GN_TYPES(CLOSED, BINARY, GrB, MINUS) GN_TYPES(CLOSED, BINARY, GrB, TIMES) GN_TYPES(CLOSED, BINARY, GrB, DIV)
    GN_TYPES(PREDICATE, BINARY, EQ) GN_TYPES(PREDICATE, BINARY, NE) GN_TYPES(PREDICATE, BINARY, GT)
    GN_TYPES(PREDICATE, BINARY, LT) GN_TYPES(PREDICATE, BINARY, GE) GN_TYPES(PREDICATE, BINARY, LE)
    GN_INTEGER_TYPES(CLOSED, BINARY, GrB, BOR) GN_INTEGER_TYPES(CLOSED, BINARY, GrB, BAND)
    GN_INTEGER_TYPES(CLOSED, BINARY, GrB, BXOR) GN_INTEGER_TYPES(CLOSED, BINARY, GrB, BXNOR)
    LOGICAL(BINARY, LOR) LOGICAL(BINARY, LAND) LOGICAL(BINARY, LXOR) LOGICAL(BINARY, LXNOR)
    GN_TYPES(CLOSED, BINARY, GxB, ANY) GN_TYPES(CLOSED, BINARY, GxB, PAIR)
    GN_INDEX_TYPES(CLOSED, BINARY, GxB, FIRSTI) GN_INDEX_TYPES(CLOSED, BINARY, GxB, FIRSTJ)
    GN_INDEX_TYPES(CLOSED, BINARY, GxB, SECONDI) GN_INDEX_TYPES(CLOSED, BINARY, GxB, SECONDJ)

    GN_INDEX_TYPES(CLOSED, INDEX, GrB, ROWINDEX) GN_INDEX_TYPES(CLOSED, INDEX, GrB, COLINDEX)
    GN_INDEX_TYPES(CLOSED, INDEX, GrB, DIAGINDEX)
    GN_TYPES(PREDICATE, INDEX, VALUEEQ) GN_TYPES(PREDICATE, INDEX, VALUENE) GN_TYPES(PREDICATE, INDEX, VALUEGT)
    GN_TYPES(PREDICATE, INDEX, VALUELT) GN_TYPES(PREDICATE, INDEX, VALUEGE) GN_TYPES(PREDICATE, INDEX, VALUELE)
    PLACE_TEST(TRIL) PLACE_TEST(TRIU) PLACE_TEST(DIAG) PLACE_TEST(OFFDIAG)
    PLACE_TEST(COLLE) PLACE_TEST(COLGT) PLACE_TEST(ROWLE) PLACE_TEST(ROWGT)

    GN_NUMERIC_TYPES(STANDARD_MONOID, PLUS) GN_NUMERIC_TYPES(STANDARD_MONOID, TIMES)
    GN_NUMERIC_TYPES(STANDARD_MONOID, MIN) GN_NUMERIC_TYPES(STANDARD_MONOID, MAX)
    GN_BOOL_TYPE(STANDARD_MONOID, LOR) GN_BOOL_TYPE(STANDARD_MONOID, LAND)
    GN_BOOL_TYPE(STANDARD_MONOID, LXOR) GN_BOOL_TYPE(STANDARD_MONOID, LXNOR)
    GN_TYPES(ANY_MONOID, ~)

    GN_NUMERIC_TYPES(STANDARD_SEMIRING, PLUS, TIMES) GN_NUMERIC_TYPES(STANDARD_SEMIRING, PLUS, MIN)
    GN_NUMERIC_TYPES(STANDARD_SEMIRING, MIN, PLUS) GN_NUMERIC_TYPES(STANDARD_SEMIRING, MAX, PLUS)
    GN_NUMERIC_TYPES(STANDARD_SEMIRING, MIN, TIMES) GN_NUMERIC_TYPES(STANDARD_SEMIRING, MAX, TIMES)
    GN_NUMERIC_TYPES(STANDARD_SEMIRING, MIN, MAX) GN_NUMERIC_TYPES(STANDARD_SEMIRING, MAX, MIN)
    GN_NUMERIC_TYPES(STANDARD_SEMIRING, MIN, FIRST) GN_NUMERIC_TYPES(STANDARD_SEMIRING, MAX, FIRST)
    GN_NUMERIC_TYPES(STANDARD_SEMIRING, MIN, SECOND) GN_NUMERIC_TYPES(STANDARD_SEMIRING, MAX, SECOND)
    GN_BOOL_TYPE(STANDARD_SEMIRING, LOR, LAND) GN_BOOL_TYPE(STANDARD_SEMIRING, LAND, LOR)
    GN_BOOL_TYPE(STANDARD_SEMIRING, LXOR, LAND) GN_BOOL_TYPE(STANDARD_SEMIRING, LXNOR, LOR)
    GN_TYPES(EXTENDED_SEMIRING, ANY, PAIR) GN_NUMERIC_TYPES(EXTENDED_SEMIRING, PLUS, PAIR)
    GN_TYPES(EXTENDED_SEMIRING, ANY, FIRST) GN_NUMERIC_TYPES(EXTENDED_SEMIRING, PLUS, FIRST)
    GN_TYPES(EXTENDED_SEMIRING, ANY, SECOND) GN_NUMERIC_TYPES(EXTENDED_SEMIRING, PLUS, SECOND)
    GN_INDEX_TYPES(EXTENDED_SEMIRING, ANY, SECONDI) GN_INDEX_TYPES(EXTENDED_SEMIRING, MIN, SECONDI)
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
