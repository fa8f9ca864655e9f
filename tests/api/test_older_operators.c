// Terminal monoids, GxB_IGNORE_DUP, the older select, and the older questions about operators.
#include "api/both_devices.h"
#include "api/oracle_functions.h"
#include "support/arrays.h"

#define ON(side, function) ((side) == SIDE_GRAPNEL ? (function) : THEIR(function))
#define OBJECT(side, name) ((side) == SIDE_GRAPNEL ? (void *)(name) : oracle_object(#name))

static void add(void *z, const void *x, const void *y) {
    *(int32_t *)z = *(const int32_t *)x + *(const int32_t *)y;
}

// The terminal value 3 is false of addition, so the sums show where they stopped.
WORKS_ON_BOTH(terminal_monoids, stop_a_row_early) {
    GrB_BinaryOp plus = NULL;
    GrB_Monoid monoid = NULL;
    GrB_Semiring semiring = NULL;
    OK(GxB_BinaryOp_new(&plus, add, GrB_INT32, GrB_INT32, GrB_INT32, "add",
                        "void add(int *z, const int *x, const int *y) { *z = *x + *y; }"));
    OK(GxB_Monoid_terminal_new(&monoid, plus, 0, 3));
    OK(GrB_Semiring_new(&semiring, monoid, GrB_FIRST_INT32));
    GrB_Scalar terminal = literal_scalar(GrB_INT32, "_");
    OK(GrB_get(semiring, terminal, GxB_MONOID_TERMINAL));
    HOLDS(terminal, "3");
    OK(GrB_get(GrB_PLUS_MONOID_INT32, terminal, GxB_MONOID_TERMINAL));
    HOLDS(terminal, "_");

    GrB_Vector w = integers("_ _");
    OK(gn_implementation_pin(rig_is_on_opencl() ? "mxv_pull_opencl" : "mxv_pull_cpu"));
    OK(GrB_mxv(w, NULL, NULL, semiring, sparse("3 4 _; 1 _ 4"), integers("1 1 1"), NULL));
    HOLDS(w, "3 5");
    OK(GrB_free(&semiring));
    OK(GrB_free(&monoid));
    GIVES(GrB_DOMAIN_MISMATCH, GxB_Monoid_terminal_new(&monoid, plus, 0.0, 3.0));
    GIVES(GrB_NULL_POINTER, GxB_Monoid_terminal_new_UDT(&monoid, plus, &w, NULL));
    cr_expect_null(monoid);
    OK(GrB_free(&plus));
}

TEST_ON(cpu, older_operators, ignore_dup_keeps_the_last_value_and_serves_nothing_else) {
    GrB_Vector v = literal_vector(GrB_FP64, "_ _ _");
    OK(GrB_Vector_build(v, ((GrB_Index[]){2, 0, 2, 2}), ((double[]){1.5, 2.5, 3.5, 4.5}), 4, GxB_IGNORE_DUP));
    HOLDS(v, "2.5 _ 4.5");
    GIVES(GrB_DOMAIN_MISMATCH, GrB_eWiseMult(v, NULL, NULL, GxB_IGNORE_DUP, v, v, NULL));
    MESSAGE_HAS("GxB_IGNORE_DUP");
}

TEST_ON(cpu, older_operators, nonzombie_selects_every_entry) {
    GrB_Vector w = integers("_ _ _");
    OK(GrB_select(w, NULL, NULL, GxB_NONZOMBIE, integers("0 _ 2"), 0, NULL));
    HOLDS(w, "0 _ 2");
}

WORKS_ON_BOTH(older_operators, select_casts_the_thunk_to_the_type_of_the_entries) {
    GrB_Vector w = integers("_ _ _ _");
    OK(GxB_select(w, NULL, NULL, GxB_GE_THUNK, integers("1 2 _ 3"), literal_scalar(GrB_FP64, "2.5"), NULL));
    HOLDS(w, "_ 2 _ 3");
}

// The result has a bit for each cell that is kept, or is the status of a failure. The thunk is NULL, empty,
// or 1.
static int selected_cells(Side side, GxB_SelectOp op, GrB_Type type, int thunk_form, bool transposes) {
    enum { N = 3 };
    const ApiTable *api = api_table(side);
    GrB_Matrix A = NULL;
    GrB_Scalar thunk = NULL;
    OK(api->GrB_Matrix_new(&A, type, N, N));
    for (int cell = 0; cell < N * N; cell++)
        OK(api->GrB_Matrix_setElement_INT32(A, cell % 4 - 1, cell / N, cell % N));
    if (thunk_form > 0)
        OK(api->GrB_Scalar_new(&thunk, type));
    if (thunk_form > 1)
        OK(api->GrB_Scalar_setElement_INT32(thunk, 1));
    int cells = ON(side, GxB_Matrix_select)(A, NULL, NULL, op, A, thunk,
                                            transposes ? OBJECT(side, GrB_DESC_T0) : NULL);
    for (int cell = 0, value = 0; cells >= 0 && cell < N * N; cell++)
        cells |= (api->GrB_Matrix_extractElement_INT32(&value, A, cell / N, cell % N) == GrB_SUCCESS) << cell;
    OK(api->GrB_Matrix_free(&A));
    OK(api->GrB_Scalar_free(&thunk));
    return cells;
}

// clang-format off
#define ON_BOTH_SIDES(name, ...) {name, oracle_object(#name)},
// clang-format on

// Before version 8, SuiteSparse refused an empty thunk, and had another code for complex numbers.
TEST_ON(cpu, older_operators, select_agrees_with_suitesparse) {
    api_tables_open();
    bool is_recent = oracle_address("GrB_GLOBAL");
    GxB_SelectOp ops[][SIDE_COUNT] = {GNI_SELECT_OPS(ON_BOTH_SIDES)};
    GrB_Type types[][SIDE_COUNT] = {ON_BOTH_SIDES(GrB_BOOL, ~) ON_BOTH_SIDES(GrB_UINT8, ~)
                                        ON_BOTH_SIDES(GrB_FP64, ~) ON_BOTH_SIDES(GxB_FC32, ~)};
    for (size_t op = 0; op < LENGTH_OF(ops); op++)
        for (size_t type = 0; type < LENGTH_OF(types) - !is_recent; type++)
            for (int form = is_recent ? 0 : 2; form < 3; form++) {
                int cells[SIDE_COUNT];
                for (Side side = 0; side < SIDE_COUNT; side++)
                    cells[side] = selected_cells(side, ops[op][side], types[type][side], form, type % 2);
                cr_assert_eq(cells[SIDE_GRAPNEL], cells[SIDE_ORACLE],
                             "operator %zu, type %zu, thunk %d: %x and %x", op, type, form,
                             cells[SIDE_GRAPNEL], cells[SIDE_ORACLE]);
            }
    api_tables_close();
}

typedef struct {
    GxB_FC64_t identity, terminal;
    bool has_terminal;
    char x[GxB_MAX_NAME_LEN], y[GxB_MAX_NAME_LEN], z[GxB_MAX_NAME_LEN];
} Answers;

static Answers ask(Side side, GrB_Semiring semiring) {
    Answers answers = {0};
    GrB_Monoid monoid = NULL;
    GrB_BinaryOp multiply = NULL, plus = NULL;
    GrB_Type product = NULL, sum = NULL;
    OK(ON(side, GxB_Semiring_add)(&monoid, semiring));
    OK(ON(side, GxB_Semiring_multiply)(&multiply, semiring));
    OK(ON(side, GxB_Monoid_operator)(&plus, monoid));
    OK(ON(side, GxB_Monoid_identity)(&answers.identity, monoid));
    OK(ON(side, GxB_Monoid_terminal)(&answers.has_terminal, &answers.terminal, monoid));
    OK(ON(side, GxB_BinaryOp_xtype_name)(answers.x, multiply));
    OK(ON(side, GxB_BinaryOp_ytype_name)(answers.y, multiply));
    OK(ON(side, GxB_BinaryOp_ztype_name)(answers.z, multiply));
    OK(ON(side, GxB_BinaryOp_ztype)(&product, multiply));
    OK(ON(side, GxB_BinaryOp_xtype)(&sum, plus));
    cr_assert(sum && sum == product);
    GIVES(GrB_NULL_POINTER, ON(side, GxB_Monoid_terminal)(&answers.has_terminal, NULL, monoid));
    GIVES(GrB_NULL_POINTER, ON(side, GxB_Semiring_add)(&monoid, NULL));
    return answers;
}

// clang-format off
#define MEMBER(T, ctype, stem) ON_BOTH_SIDES(stem##_##T, ~)
// clang-format on

TEST_ON(cpu, older_operators, questions_agree_with_suitesparse) {
    api_tables_open();
    // clang-format off
    GrB_Semiring semirings[][SIDE_COUNT] = {
        GNI_NUMERIC_TYPES(MEMBER, GxB_MIN_DIV) GNI_NUMERIC_TYPES(MEMBER, GxB_MAX_DIV)
        GNI_NUMERIC_TYPES(MEMBER, GxB_PLUS_DIV) GNI_NUMERIC_TYPES(MEMBER, GxB_TIMES_DIV)
        GNI_NUMERIC_TYPES(MEMBER, GxB_ANY_DIV) GNI_TYPES(MEMBER, GxB_LOR_GT) GNI_TYPES(MEMBER, GxB_LAND_GT)
        GNI_TYPES(MEMBER, GxB_LXOR_GT) GNI_TYPES(MEMBER, GxB_EQ_GT) GNI_UNSIGNED_TYPES(MEMBER, GxB_BOR_BAND)
        GNI_UNSIGNED_TYPES(MEMBER, GxB_BAND_BOR) GNI_UNSIGNED_TYPES(MEMBER, GxB_BXNOR_BOR)};
    // clang-format on
    for (size_t k = 0; k < LENGTH_OF(semirings); k++) {
        Answers ours = ask(SIDE_GRAPNEL, semirings[k][SIDE_GRAPNEL]),
                theirs = ask(SIDE_ORACLE, semirings[k][SIDE_ORACLE]);
        cr_assert_arr_eq(&ours, &theirs, offsetof(Answers, x), "semiring %zu", k);
        cr_assert(!strcmp(ours.x, theirs.x) && !strcmp(ours.y, theirs.y) && !strcmp(ours.z, theirs.z),
                  "%s, %s", ours.x, theirs.x);
    }
    api_tables_close();

    GrB_Type type = GrB_BOOL;
    char name[GxB_MAX_NAME_LEN];
    OK(GxB_SelectOp_xtype(&type, GxB_NONZERO));
    cr_expect_null(type);
    OK(GxB_BinaryOp_ytype(&type, GxB_BSHIFT_UINT64));
    cr_expect_eq(type, GrB_INT8);
    OK(GxB_UnaryOp_ztype(&type, GxB_CARG_FC32));
    cr_expect_eq(type, GrB_FP32);
    OK(GxB_IndexUnaryOp_xtype_name(name, GrB_TRIL));
    cr_expect_str_eq(name, "");
}
