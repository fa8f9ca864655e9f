// Index-binary operators see the indices of both operands, and a scalar.
#include "api/both_devices.h"
#include "api/objects/algebra.h"
#include "core/task/host.h"
#include "core/task/launch.h"

// The result's decimal digits are theta, x, ix, jx, y, iy and jy.
static void digits(void *z, const void *x, GrB_Index ix, GrB_Index jx, const void *y, GrB_Index iy,
                   GrB_Index jy, const void *theta) {
    *(int32_t *)z = 1000000 * (int32_t) * (const float *)theta + 100000 * *(const int32_t *)x +
                    1000 * (int32_t)(10 * ix + jx) + 100 * *(const int32_t *)y + (int32_t)(10 * iy + jy);
}

static const char digits_source[] =
    "void digits(int *z, const int *x, GrB_Index ix, GrB_Index jx,\n"
    "            const int *y, GrB_Index iy, GrB_Index jy, const float *theta) {\n"
    "    *z = (int)*theta * 1000000 + 100000 * *x + 1000 * (10 * ix + jx) + 100 * *y + 10 * iy + jy;\n"
    "}";

static Function digits_with(float theta) {
    Function f = function_builtin(OP_USER, BUILTIN(INT32));
    f.index_binary = digits;
    f.theta = theta_register(&theta, sizeof theta, 0);
    cr_assert_not_null(f.theta);
    OK(source_register(&f.source, "digits", digits_source));
    return f;
}

static const KernelFile call_once_cl = {
    "call_once",
    "KERNEL call_once(global int *z) { if (get_global_id(0) == 0) *z = f_at(1, 4, 2, 3, 5, 6); }"};

// The first operand is 1 at (2, 3), and the second is 4 at (5, 6).
static int32_t call_once(Function f) {
    Type *type = BUILTIN(INT32);
    int32_t z = 0;
    if (!rig_is_on_opencl()) {
        Call call = call_prepare(&f, type, type, type);
        call_run_at(&call, &z, &(int32_t){1}, (IndexPair){2, 3}, &(int32_t){4}, (IndexPair){5, 6});
        return z;
    }
    Scope scope = scope_for_device();
    Recipe recipe = {.file = &call_once_cl};
    recipe_function(&recipe, "f", &f, type, type, type);
    Buffer *result = scope_buffer(&scope, 1, sizeof z);
    LAUNCH(&scope, &recipe, "call_once", 1, writes(result));
    host_peek(&scope, result, 0, &z);
    OK(scope_close(&scope));
    return z;
}

TEST_ON_BOTH(index_pairs, follow_their_operands_when_flipped_or_transposed) {
    Function f = digits_with(7);
    cr_expect_eq(call_once(f), 7123456);
    cr_expect_eq(call_once(digits_with(8)), 8123456);
    cr_expect_eq(call_once(function_transposed(f)), 7132465);
    f.flipped = true;
    cr_expect_eq(call_once(f), 7456123);
}

TEST_ON_BOTH(index_pairs, give_a_positional_operator_the_first) {
    Function f = function_builtin(OP_FIRST, BUILTIN(INT32));
    f.positional = true;
    f.row_weight = 10;
    f.column_weight = 1;
    cr_expect_eq(call_once(f), 23);
}

WORKS_ON_BOTH(index_pairs, are_equal_in_an_element_wise_operation) {
    struct GB_BinaryOp_opaque op = {
        {.object.kind = KIND_BINARY_OP, .function = digits_with(7), .name = "digits"}};
    GrB_Matrix C = sparse("_ _ _; _ _ _");
    OK(GrB_Matrix_eWiseMult_BinaryOp(C, NULL, NULL, &op, sparse("_ 1 9; _ _ 1"), sparse("_ 4 _; 9 _ 4"),
                                     NULL));
    HOLDS(C, "_ 7101401 _; _ _ 7112412");
}
