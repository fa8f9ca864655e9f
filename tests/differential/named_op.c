#include "differential/named_op.h"

#include "differential/typed_calls.h"

enum { MOST_OPS = 4096 };

static NamedOp ops[MOST_OPS];
static size_t op_count;
static GrB_Type types[SIDE_COUNT][DOMAIN_COUNT];

NamedOp *named_op_add(NamedOp op) {
    if (op_count == MOST_OPS)
        cr_assert_fail("too many operators");
    ops[op_count] = op;
    return &ops[op_count++];
}

size_t named_op_count(void) {
    return op_count;
}

const NamedOp *named_op_at(size_t index) {
    return &ops[index];
}

const NamedOp *named_op(const char *name) {
    for (size_t k = 0; k < op_count; k++)
        if (strcmp(ops[k].name, name) == 0)
            return &ops[k];
    cr_assert_fail("no operator is named %s", name);
    abort();
}

const NamedOp *named_op_typed(const char *stem, Domain domain) {
    char name[64];
    snprintf(name, sizeof name, "%s_%s", stem, domain_name(domain));
    return named_op(name);
}

bool named_op_computes(const NamedOp *op, const char *function) {
    return op && strcmp(op->function, function) == 0;
}

bool named_op_folds_with(const NamedOp *op, const char *fold) {
    return op && strcmp(op->fold, fold) == 0;
}

bool named_op_is_positional(const NamedOp *op) {
    if (op->arity == ARITY_INDEX)
        return op->source == SOURCE_PREDEFINED && !strstr(op->function, "VALUE");
    return named_op_computes(op, "FIRSTI") || named_op_computes(op, "FIRSTJ") ||
           named_op_computes(op, "SECONDI") || named_op_computes(op, "SECONDJ");
}

GrB_Type domain_handle(Side side, Domain domain) {
    return types[side][domain];
}

#define FETCH_TYPE(T, ctype, unused)           \
    types[SIDE_GRAPNEL][DOMAIN_##T] = GrB_##T; \
    types[SIDE_ORACLE][DOMAIN_##T] = oracle_object("GrB_" #T);

static void fetch_types(void) {
    GNI_TYPES(FETCH_TYPE, ~)
    for (Side side = 0; side < SIDE_COUNT; side++)
        OK(api_table(side)->GrB_Type_new(&types[side][DOMAIN_USER], sizeof(Triple)));
}

static void assemble_monoid(const char *binary_name, Element identity) {
    const NamedOp *binary = named_op(binary_name);
    NamedOp *monoid = named_op_add(*binary);
    snprintf(monoid->name, sizeof monoid->name, "%s_MONOID", binary_name);
    monoid->arity = ARITY_MONOID;
    monoid->source = binary->source == SOURCE_USER ? SOURCE_USER : SOURCE_ASSEMBLED;
    monoid->fold = binary->function;
    monoid->binary = binary;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        GrB_Monoid handle = NULL;
        OK(typed_monoid_new(api_table(side), &handle, binary->handle[side],
                            (Argument){.domain = binary->z, .value = identity}));
        monoid->handle[side] = handle;
    }
}

static void assemble_semiring(const NamedOp *monoid, const NamedOp *multiplier) {
    NamedOp *semiring = named_op_add(*multiplier);
    snprintf(semiring->name, sizeof semiring->name, "%.31s.%.31s", monoid->name, multiplier->name);
    semiring->arity = ARITY_SEMIRING;
    bool has_pointer = monoid->source == SOURCE_USER || multiplier->source == SOURCE_USER;
    semiring->source = has_pointer ? SOURCE_USER : SOURCE_ASSEMBLED;
    semiring->fold = monoid->fold;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        GrB_Semiring handle = NULL;
        OK(api_table(side)->GrB_Semiring_new(&handle, monoid->handle[side], multiplier->handle[side]));
        semiring->handle[side] = handle;
    }
}

// Each monoid with each multiplier of its domain. ANY as a multiplier would leave nothing to compare.
static void assemble_semirings(void) {
    size_t parts = op_count;
    for (const NamedOp *monoid = ops; monoid < ops + parts; monoid++)
        for (const NamedOp *op = ops; monoid->arity == ARITY_MONOID && op < ops + parts; op++)
            if (op->arity == ARITY_BINARY && op->z == monoid->z && !named_op_computes(op, "ANY"))
                assemble_semiring(monoid, op);
}

void named_ops_open(void) {
    fetch_types();
    named_ops_add_predefined();
    named_ops_add_user_defined();
    assemble_monoid("GrB_BOR_UINT8", element_from_integer(DOMAIN_UINT8, 0));
    assemble_monoid("GrB_BAND_UINT32", element_from_integer(DOMAIN_UINT32, -1));
    assemble_monoid("GrB_BXOR_UINT64", element_from_integer(DOMAIN_UINT64, 0));
    assemble_monoid("GrB_BXNOR_UINT16", element_from_integer(DOMAIN_UINT16, -1));
    assemble_monoid("GrB_MIN_BOOL", element_from_integer(DOMAIN_BOOL, 1));
    assemble_monoid("triple_add", (Element){.triple = {0, 0, 1}});
    assemble_monoid("shifted_add", element_from_integer(DOMAIN_INT32, -1));
    assemble_semirings();
}

static GrB_Info free_op(const ApiTable *api, const NamedOp *op) {
    void *handle = op->handle[api->side];
    switch (op->arity) {
    case ARITY_UNARY: return api->GrB_UnaryOp_free(&(GrB_UnaryOp){handle});
    case ARITY_BINARY: return api->GrB_BinaryOp_free(&(GrB_BinaryOp){handle});
    case ARITY_INDEX: return api->GrB_IndexUnaryOp_free(&(GrB_IndexUnaryOp){handle});
    case ARITY_MONOID: return api->GrB_Monoid_free(&(GrB_Monoid){handle});
    default: return api->GrB_Semiring_free(&(GrB_Semiring){handle});
    }
}

void named_ops_close(void) {
    for (Side side = 0; side < SIDE_COUNT; side++) {
        for (size_t k = op_count; k-- > 0;)
            if (ops[k].source != SOURCE_PREDEFINED)
                OK(free_op(api_table(side), &ops[k]));
        OK(api_table(side)->GrB_Type_free(&types[side][DOMAIN_USER]));
    }
    op_count = 0;
}
