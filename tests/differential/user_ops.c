// Operators given as function pointers, on the user-defined type and on built-in ones.
#include "differential/named_op.h"
#include "support/library.h"

static void triple_rotate(void *z, const void *x) {
    Triple t = *(const Triple *)x;
    *(Triple *)z = (Triple){t.b, t.c, t.a + 1};
}

static void triple_weight(void *z, const void *x) {
    Triple t = *(const Triple *)x;
    *(int16_t *)z = (int16_t)((t.a + 2 * t.b + 3 * t.c) % 7);
}

static void halve(void *z, const void *x) {
    *(double *)z = *(const int8_t *)x / 2.0;
}

// Associative and commutative, with the identity {0, 0, 1}.
static void triple_add(void *z, const void *x, const void *y) {
    Triple s = *(const Triple *)x, t = *(const Triple *)y;
    *(Triple *)z = (Triple){s.a + t.a, s.b ^ t.b, s.c * t.c};
}

static void triple_mix(void *z, const void *x, const void *y) {
    Triple s = *(const Triple *)x, t = *(const Triple *)y;
    *(Triple *)z = (Triple){s.a - 2 * t.b, s.b + 5 * t.c, (s.c - t.a) | 1};
}

static void triple_scale(void *z, const void *x, const void *y) {
    Triple t = *(const Triple *)x;
    uint32_t factor = *(const uint16_t *)y;
    *(Triple *)z = (Triple){t.a * factor, t.b + factor, t.c};
}

// Associative and commutative, with the identity -1.
static void shifted_add(void *z, const void *x, const void *y) {
    *(uint32_t *)z = *(const uint32_t *)x + *(const uint32_t *)y + 1;
}

static void uneven_difference(void *z, const void *x, const void *y) {
    *(int32_t *)z = *(const int16_t *)x - 3 * *(const uint8_t *)y;
}

static void triple_place(void *z, const void *x, GrB_Index i, GrB_Index j, const void *y) {
    Triple t = *(const Triple *)x;
    *(Triple *)z = (Triple){t.a + (uint32_t)i, t.b + (uint32_t)(j ^ (j >> 32)), ((const Triple *)y)->a};
}

static void weighted_place(void *z, const void *x, GrB_Index i, GrB_Index j, const void *y) {
    *(uint64_t *)z = 3 * i + 5 * j + *(const uint16_t *)x + *(const uint8_t *)y;
}

static NamedOp *add(const char *name, Arity arity, Domain z, Domain x, Domain y) {
    NamedOp *op = named_op_add((NamedOp){
        .arity = arity, .source = SOURCE_USER, .fold = "", .function = name, .z = z, .x = x, .y = y});
    snprintf(op->name, sizeof op->name, "%s", name);
    return op;
}

static void add_unary(const char *name, GxB_unary_function function, Domain z, Domain x) {
    NamedOp *op = add(name, ARITY_UNARY, z, x, x);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        GrB_UnaryOp handle = NULL;
        OK(api_table(side)->GrB_UnaryOp_new(&handle, function, domain_handle(side, z),
                                            domain_handle(side, x)));
        op->handle[side] = handle;
    }
}

static void add_binary(const char *name, GxB_binary_function function, Domain z, Domain x, Domain y) {
    NamedOp *op = add(name, ARITY_BINARY, z, x, y);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        GrB_BinaryOp handle = NULL;
        OK(api_table(side)->GrB_BinaryOp_new(&handle, function, domain_handle(side, z),
                                             domain_handle(side, x), domain_handle(side, y)));
        op->handle[side] = handle;
    }
}

static void add_index(const char *name, GxB_index_unary_function function, Domain z, Domain x, Domain y) {
    NamedOp *op = add(name, ARITY_INDEX, z, x, y);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        GrB_IndexUnaryOp handle = NULL;
        OK(api_table(side)->GrB_IndexUnaryOp_new(&handle, function, domain_handle(side, z),
                                                 domain_handle(side, x), domain_handle(side, y)));
        op->handle[side] = handle;
    }
}

void named_ops_add_user_defined(void) {
    add_unary("triple_rotate", triple_rotate, DOMAIN_USER, DOMAIN_USER);
    add_unary("triple_weight", triple_weight, DOMAIN_INT16, DOMAIN_USER);
    add_unary("halve", halve, DOMAIN_FP64, DOMAIN_INT8);
    add_binary("triple_add", triple_add, DOMAIN_USER, DOMAIN_USER, DOMAIN_USER);
    add_binary("triple_mix", triple_mix, DOMAIN_USER, DOMAIN_USER, DOMAIN_USER);
    add_binary("triple_scale", triple_scale, DOMAIN_USER, DOMAIN_USER, DOMAIN_UINT16);
    add_binary("shifted_add", shifted_add, DOMAIN_INT32, DOMAIN_INT32, DOMAIN_INT32);
    add_binary("uneven_difference", uneven_difference, DOMAIN_INT32, DOMAIN_INT16, DOMAIN_UINT8);
    add_index("triple_place", triple_place, DOMAIN_USER, DOMAIN_USER, DOMAIN_USER);
    add_index("weighted_place", weighted_place, DOMAIN_UINT64, DOMAIN_UINT16, DOMAIN_UINT8);
}
