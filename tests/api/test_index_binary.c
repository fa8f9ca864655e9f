// Index-binary operators see the indices of both operands, and a scalar.
#include "api/both_devices.h"
#include "api/counted_memory.h"
#include "api/oracle_functions.h"
#include "opencl/compile.h"
#include "support/arrays.h"

// The result's decimal digits are theta, x, ix, jx, y, iy and jy.
static void digits(void *z, const void *x, GrB_Index ix, GrB_Index jx, const void *y, GrB_Index iy,
                   GrB_Index jy, const void *theta) {
    *(int32_t *)z = 1000000 * (int32_t) * (const float *)theta + 100000 * *(const int32_t *)x +
                    1000 * (int32_t)(10 * ix + jx) + 100 * *(const int8_t *)y + (int32_t)(10 * iy + jy);
}

static const char digits_source[] =
    "void digits(int *z, const int *x, GrB_Index ix, GrB_Index jx,\n"
    "            const int8_t *y, GrB_Index iy, GrB_Index jy, const float *theta) {\n"
    "    *z = (int)*theta * 1000000 + 100000 * *x + 1000 * (10 * ix + jx) + 100 * *y + 10 * iy + jy;\n"
    "}";

static GxB_IndexBinaryOp unbound_digits(void) {
    GxB_IndexBinaryOp op = NULL;
    OK(GxB_IndexBinaryOp_new(&op, digits, GrB_INT32, GrB_INT32, GrB_INT8, GrB_FP32, "digits", digits_source));
    return op;
}

// The operator outlives the one that it is made from.
static GrB_BinaryOp digits_with(const char *theta) {
    GxB_IndexBinaryOp unbound = unbound_digits();
    GrB_BinaryOp op = NULL;
    OK(GxB_BinaryOp_new_IndexOp(&op, unbound, literal_scalar(GrB_INT64, theta)));
    OK(GrB_free(&unbound));
    return op;
}

static GrB_Semiring sum_of_digits_with(const char *theta) {
    GrB_BinaryOp op = digits_with(theta);
    GrB_Semiring semiring = NULL;
    OK(GrB_Semiring_new(&semiring, GrB_PLUS_MONOID_INT32, op));
    OK(GrB_free(&op));
    return semiring;
}

WORKS_ON_BOTH(index_binary, meets_two_entries_of_one_cell) {
    GrB_BinaryOp seven = digits_with("7"), eight = digits_with("8");
    GrB_Matrix C = sparse("_ _ _; _ _ _"), A = sparse("_ 1 9; _ _ 2"), B = sparse("_ 4 _; 9 _ 5");
    OK(GrB_eWiseMult(C, NULL, NULL, seven, A, B, NULL));
    HOLDS(C, "_ 7101401 _; _ _ 7212512");
    double compiling = compile_seconds_of_thread();
    OK(GrB_eWiseMult(C, NULL, NULL, eight, A, B, NULL));
    HOLDS(C, "_ 8101401 _; _ _ 8212512");
    cr_expect_eq(compile_seconds_of_thread(), compiling, "another theta needs no other program");
    OK(GrB_free(&seven));
    OK(GrB_free(&eight));
}

WORKS_ON_BOTH(index_binary, sees_the_vector_as_a_column_in_mxv_and_as_a_row_in_vxm) {
    GrB_Semiring seven = sum_of_digits_with("7"), eight = sum_of_digits_with("8");
    GrB_Matrix A = sparse("_ 1 _; _ _ 2; 3 _ _");
    GrB_Vector w = integers("_ _ _"), u = integers("4 5 6");
    OK(GrB_mxv(w, NULL, NULL, seven, A, u, NULL));
    HOLDS(w, "7101510 7212620 7320400");
    double compiling = compile_seconds_of_thread();
    OK(GrB_mxv(w, NULL, NULL, eight, A, u, NULL));
    HOLDS(w, "8101510 8212620 8320400");
    cr_expect_eq(compile_seconds_of_thread(), compiling, "another theta needs no other program");
    OK(GrB_vxm(w, NULL, NULL, seven, u, A, GrB_DESC_T1));
    HOLDS(w, "7501110 7602221 7400302");
    OK(GrB_free(&seven));
    OK(GrB_free(&eight));
}

Test(index_binary, a_theta_is_freed_with_its_operator) {
    counted_memory_start();
    GxB_IndexBinaryOp unbound = unbound_digits();
    GrB_Scalar theta = NULL;
    OK(GrB_Scalar_new(&theta, GrB_FP32));
    long live = 0;
    for (int round = 0; round < 20; round++) {
        GrB_BinaryOp op = NULL;
        OK(GrB_Scalar_setElement(theta, round));
        OK(GxB_BinaryOp_new_IndexOp(&op, unbound, theta));
        OK(GrB_free(&op));
        live = round == 1 ? allocations_live : live;
    }
    cr_expect_eq(allocations_live, live);
    OK(GrB_free(&theta));
    OK(GrB_free(&unbound));
    library_stop();
}

TEST_ON(cpu, index_binary, a_schedule_keeps_its_own_theta) {
    GrB_BinaryOp op = digits_with("7");
    GrB_Matrix C = sparse("_ _"), A = sparse("_ 1"), B = sparse("_ 4");
    gn_schedule *schedule = NULL;
    OK(gn_schedule_new(&schedule));
    OK(gn_schedule_begin(schedule));
    OK(GrB_eWiseMult(C, NULL, NULL, op, A, B, NULL));
    OK(gn_schedule_end(schedule));
    OK(GrB_free(&op));
    op = digits_with("8");
    OK(gn_schedule_submit(schedule));
    OK(gn_schedule_wait(schedule));
    HOLDS(C, "_ 7101401");
    gn_schedule_free(&schedule);
    OK(GrB_free(&op));
}

TEST_ON(cpu, index_binary, answers_questions_and_refuses_other_uses) {
    GxB_IndexBinaryOp unbound = unbound_digits();
    GrB_BinaryOp op = digits_with("7"), refused = NULL;
    GrB_Scalar theta = literal_scalar(GrB_FP32, "_");
    GIVES(GrB_EMPTY_OBJECT, GxB_BinaryOp_new_IndexOp(&refused, unbound, theta));
    GIVES(GrB_NULL_POINTER, GxB_BinaryOp_new_IndexOp(&refused, unbound, NULL));
    GIVES(GrB_INVALID_VALUE, GrB_get(unbound, theta, GxB_THETA));
    OK(GrB_get(op, theta, GxB_THETA));
    HOLDS(theta, "7");
    int32_t code = 0;
    char text[64] = "";
    OK(GrB_get(unbound, &code, GxB_THETA_TYPE_CODE));
    cr_expect_eq(code, GrB_FP32_CODE);
    OK(GrB_get(op, text, GxB_THETA_TYPE_STRING));
    cr_expect_str_eq(text, "GrB_FP32");
    OK(GrB_set(unbound, "all digits", GrB_NAME));
    GIVES(GrB_ALREADY_SET, GrB_set(unbound, "again", GrB_NAME));
    const char *message = NULL;
    OK(GrB_error(&message, unbound));
    cr_expect(strstr(message, "all digits"), "%s", message);
    OK(GrB_wait(unbound, GrB_MATERIALIZE));

    FILE *file = fmemopen(text, sizeof text, "w");
    OK(GxB_SelectOp_fprint(GxB_TRIL, NULL, GxB_SUMMARY, file));
    fclose(file);
    cr_expect_str_eq(text, "a select operator \"GxB_TRIL\"\n");

    GrB_Vector u = integers("1 2");
    GrB_Monoid monoid = NULL;
    GIVES(GrB_DOMAIN_MISMATCH, GrB_apply(u, NULL, NULL, op, u, 1, NULL));
    GIVES(GrB_DOMAIN_MISMATCH, GrB_apply(u, NULL, op, GrB_AINV_INT32, u, NULL));
    GIVES(GrB_DOMAIN_MISMATCH, GrB_Monoid_new(&monoid, op, 0));
    GIVES(GrB_DOMAIN_MISMATCH, GrB_Vector_build(integers("_"), (GrB_Index[]){0}, (int32_t[]){1}, 1, op));
    HOLDS(u, "1 2");
    OK(GrB_free(&op));
    OK(GrB_free(&unbound));
}

// ---- Every operation, transposition and density, against the definition

enum { N = 3, FULL = 0x1ff, PRODUCT_SIDE = N * N };
typedef enum { MXM, MXV, VXM, KRONECKER, MEET, UNION, VECTOR_MEET, USES } Use;

// A pattern has a bit for each cell. Each value is 1 more than its cell's stored position.
typedef struct {
    unsigned pattern;
    bool is_transposed;
} Input;

static int32_t value_at(Input input, GrB_Index i, GrB_Index j) {
    GrB_Index cell = input.is_transposed ? j * N + i : i * N + j;
    return input.pattern >> cell & 1 ? (int32_t)cell + 1 : 0;
}

static int32_t term(int32_t x, GrB_Index ix, GrB_Index jx, int32_t y, GrB_Index iy, GrB_Index jy) {
    int32_t z = 0;
    if (x && y)
        digits(&z, &x, ix, jx, &(int8_t){(int8_t)y}, iy, jy, &(float){7});
    return z;
}

// A vector is the first stored row of its input, and a result vector is a row too. 0 stands for no entry.
static int32_t expected_at(Use use, Input a, Input b, GrB_Index i, GrB_Index j) {
    Input u = {a.pattern, false}, v = {b.pattern, false};
    int32_t sum = 0, x = value_at(a, i % N, j % N), y = value_at(b, i % N, j % N);
    for (GrB_Index k = 0; k < N && use <= VXM; k++)
        sum += use == MXM   ? term(value_at(a, i, k), i, k, value_at(b, k, j), k, j)
               : use == MXV ? term(value_at(a, j, k), j, k, value_at(v, 0, k), k, 0)
                            : term(value_at(u, 0, k), 0, k, value_at(b, k, j), k, j);
    switch (use) {
    case KRONECKER: return term(value_at(a, i / N, j / N), i / N, j / N, y, i % N, j % N);
    case MEET: return term(x, i, j, y, i, j);
    case UNION: return x || y ? term(x ? x : 3, i, j, y ? y : 3, i, j) : 0;
    case VECTOR_MEET: return term(value_at(u, 0, j), j, 0, value_at(v, 0, j), j, 0);
    default: return sum;
    }
}

static GrB_Matrix stored(const ApiTable *api, GrB_Type type, unsigned pattern, GrB_Vector *first_row) {
    GrB_Matrix A = NULL;
    OK(api->GrB_Matrix_new(&A, type, N, N));
    OK(api->GrB_Vector_new(first_row, type, N));
    for (GrB_Index cell = 0; cell < (GrB_Index)N * N; cell++) {
        if (pattern >> cell & 1)
            OK(api->GrB_Matrix_setElement_INT32(A, (int32_t)cell + 1, cell / N, cell % N));
        if (pattern >> cell & 1 && cell < N)
            OK(api->GrB_Vector_setElement_INT32(*first_row, (int32_t)cell + 1, cell));
    }
    if (api->side == SIDE_GRAPNEL && pattern == FULL)
        OK(gn_matrix_convert(A, GN_FORMAT_DENSE_BY_COLUMN, NULL));
    return A;
}

typedef struct {
    const ApiTable *api;
    GrB_Type type, second_type;
    GrB_BinaryOp op;
    GrB_Semiring semiring;
    GrB_Scalar three;
} Kit;

static void check_use(const Kit *kit, Use use, Input a, Input b) {
    const ApiTable *api = kit->api;
    bool gives_vector = use == MXV || use == VXM || use == VECTOR_MEET;
    GrB_Index side = use == KRONECKER ? PRODUCT_SIDE : N;
    GrB_Vector u = NULL, v = NULL, w = NULL;
    GrB_Matrix A = stored(api, kit->type, a.pattern, &u), B = stored(api, kit->second_type, b.pattern, &v),
               C = NULL;
    GrB_Descriptor desc = NULL;
    OK(api->GrB_Matrix_new(&C, kit->type, side, side));
    OK(api->GrB_Vector_new(&w, kit->type, N));
    OK(api->GrB_Descriptor_new(&desc));
    OK(api->GrB_Descriptor_set(desc, GrB_INP0, a.is_transposed ? GrB_TRAN : GrB_DEFAULT));
    OK(api->GrB_Descriptor_set(desc, GrB_INP1, b.is_transposed ? GrB_TRAN : GrB_DEFAULT));
    switch (use) {
    case MXM: OK(api->GrB_mxm(C, NULL, NULL, kit->semiring, A, B, desc)); break;
    case MXV: OK(api->GrB_mxv(w, NULL, NULL, kit->semiring, A, v, desc)); break;
    case VXM: OK(api->GrB_vxm(w, NULL, NULL, kit->semiring, u, B, desc)); break;
    case KRONECKER: OK(api->GrB_Matrix_kronecker_BinaryOp(C, NULL, NULL, kit->op, A, B, desc)); break;
    case MEET: OK(api->GrB_Matrix_eWiseMult_BinaryOp(C, NULL, NULL, kit->op, A, B, desc)); break;
    case UNION:
        OK(api->GxB_Matrix_eWiseUnion(C, NULL, NULL, kit->op, A, kit->three, B, kit->three, desc));
        break;
    default: OK(api->GrB_Vector_eWiseMult_BinaryOp(w, NULL, NULL, kit->op, u, v, desc)); break;
    }
    for (GrB_Index cell = 0; cell < (gives_vector ? N : side * side); cell++) {
        int32_t z = 0, expected = expected_at(use, a, b, cell / side, cell % side);
        (void)(gives_vector ? api->GrB_Vector_extractElement_INT32(&z, w, cell)
                            : api->GrB_Matrix_extractElement_INT32(&z, C, cell / side, cell % side));
        if (z != expected)
            cr_assert_fail("use %d of %x (%d) and %x (%d) gives %d, and not %d", use, a.pattern,
                           a.is_transposed, b.pattern, b.is_transposed, z, expected);
    }
    GrB_Matrix matrices[] = {A, B, C};
    GrB_Vector vectors[] = {u, v, w};
    for (size_t k = 0; k < LENGTH_OF(matrices); k++) {
        OK(api->GrB_Matrix_free(&matrices[k]));
        OK(api->GrB_Vector_free(&vectors[k]));
    }
    OK(api->GrB_Descriptor_free(&desc));
}

// Each operand is sparse or full, and transposed or not.
static void check_uses_from(const Kit *kit, Use first) {
    for (Use use = first; use < USES; use++)
        for (unsigned k = 0; k < 16; k++)
            check_use(kit, use, (Input){k & 4 ? FULL : 0x0d6, k & 1}, (Input){k & 8 ? FULL : 0x165, k & 2});
}

static void check_grapnel(void) {
    Kit kit = {api_table(SIDE_GRAPNEL),       GrB_INT32, GrB_FP64, digits_with("7"), sum_of_digits_with("7"),
               literal_scalar(GrB_INT32, "3")};
    check_uses_from(&kit, MXM);
    OK(GrB_free(&kit.op));
    OK(GrB_free(&kit.semiring));
}

TEST_ON(cpu, index_binary, follows_the_definition) {
    check_grapnel();
}

// This compiles dozens of programs, so only the longer runs have it.
Test(index_binary, follows_the_definition_on_opencl) {
    if (!getenv("GRAPNEL_TEST_ROUNDS"))
        cr_skip_test("set GRAPNEL_TEST_ROUNDS");
    rig_start("opencl");
    check_grapnel();
    rig_stop();
}

Test(index_binary, has_the_same_definition_in_suitesparse) {
    if (!THEIR(GxB_IndexBinaryOp_new))
        cr_skip_test("the oracle lacks index-binary operators");
    api_tables_open();
    const ApiTable *api = api_table(SIDE_ORACLE);
    Kit kit = {.api = api, .type = oracle_object("GrB_INT32"), .second_type = oracle_object("GrB_INT8")};
    GxB_IndexBinaryOp unbound = NULL;
    OK(THEIR(GxB_IndexBinaryOp_new)(&unbound, digits, kit.type, kit.type, kit.second_type,
                                    oracle_object("GrB_FP32"), NULL, NULL));
    GrB_Scalar theta = NULL;
    OK(api->GrB_Scalar_new(&theta, oracle_object("GrB_FP32")));
    OK(api->GrB_Scalar_setElement_FP32(theta, 7));
    OK(THEIR(GxB_BinaryOp_new_IndexOp)(&kit.op, unbound, theta));
    OK(api->GrB_Scalar_free(&theta));
    OK(api->GrB_Scalar_new(&kit.three, kit.type));
    OK(api->GrB_Scalar_setElement_INT32(kit.three, 3));
    OK(api->GrB_Semiring_new(&kit.semiring, oracle_object("GrB_PLUS_MONOID_INT32"), kit.op));
    // Without its compiler, version 9.4.5 gives products that differ from run to run.
    check_uses_from(&kit, oracle_address("GxB_Container_new") ? MXM : KRONECKER);
    OK(api->GrB_Semiring_free(&kit.semiring));
    OK(api->GrB_BinaryOp_free(&kit.op));
    OK(THEIR(GxB_IndexBinaryOp_free)(&unbound));
    OK(api->GrB_Scalar_free(&kit.three));
    api_tables_close();
}
