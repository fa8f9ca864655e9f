// Every predefined operator, monoid and semiring, against SuiteSparse's of the same name.
#include "api/objects/algebra.h"
#include "api/oracle_functions.h"
#include "support/arrays.h"
#include "support/awkward.h"
#include "support/library.h"
#include "support/settings.h"

typedef struct {
    const char *name;
    const void *variable;
} Named;

// clang-format off
#define NAMED(name) {#name, &(name)},
#define MEMBER(T, ctype, stem) NAMED(stem##_##T)
#define FAMILY(Kind, stem, types, ...) types(MEMBER, stem)
#define SINGLE(Kind, name, ...) NAMED(name)
#define MONOID(T, ctype, stem) NAMED(stem##_##T##_MONOID)
#define MONOIDS(stem, types, op) types(MONOID, stem)
static const Named objects[] = {GNI_ALGEBRA(FAMILY, SINGLE, MONOIDS) GNI_OTHER_NAMES(FAMILY, MONOIDS)};
static const Named other_names[] = {GNI_OTHER_NAMES(FAMILY, MONOIDS)};
// clang-format on

static void *handle_of(Side side, const Named *named) {
    return side == SIDE_GRAPNEL ? *(void *const *)named->variable : oracle_object(named->name);
}

static Kind kind_of(const Named *named) {
    return ((const Object *)handle_of(SIDE_GRAPNEL, named))->kind;
}

static const Function *function_of(const Named *named) {
    void *handle = handle_of(SIDE_GRAPNEL, named);
    if (kind_of(named) == KIND_SEMIRING)
        return &((GrB_Semiring)handle)->multiply->base.function;
    return kind_of(named) == KIND_MONOID ? &((GrB_Monoid)handle)->op->base.function
                                         : &((Operator *)handle)->function;
}

// ---- Square matrices, whose values go in and out as the widest integers or complex numbers

typedef struct {
    GrB_Index count, rows[AWKWARD_PAIRS], columns[AWKWARD_PAIRS];
    int64_t integers[AWKWARD_PAIRS];
    GxB_FC64_t numbers[AWKWARD_PAIRS];
} Entries;

static GrB_Matrix matrix_of(Side side, Type *type, GrB_Index size, const Entries *e) {
    const ApiTable *api = api_table(side);
    GrB_Matrix A = NULL;
    OK(api->GrB_Matrix_new(&A, side == SIDE_GRAPNEL ? type : oracle_object(type->name), size, size));
    if (e && scalar_is_integer(type->code))
        OK(api->GrB_Matrix_build_INT64(A, e->rows, e->columns, e->integers, e->count, NULL));
    else if (e)
        OK(api->GxB_Matrix_build_FC64(A, e->rows, e->columns, e->numbers, e->count, NULL));
    return A;
}

static void add_entry(Entries *e, GrB_Index row, GrB_Index column, const void *value, const Type *type) {
    e->rows[e->count] = row;
    e->columns[e->count] = column;
    value_cast(&e->integers[e->count], BUILTIN(INT64), value, type);
    value_cast(&e->numbers[e->count++], BUILTIN(FC64), value, type);
}

static void take_entries(Entries *e, Side side, GrB_Matrix C, GrB_Matrix A, GrB_Matrix B) {
    const ApiTable *api = api_table(side);
    e->count = AWKWARD_PAIRS;
    OK(api->GrB_Matrix_extractTuples_INT64(e->rows, e->columns, e->integers, &e->count, C));
    OK(api->GxB_Matrix_extractTuples_FC64(e->rows, e->columns, e->numbers, &e->count, C));
    OK(api->GrB_Matrix_free(&A));
    OK(api->GrB_Matrix_free(&B));
    OK(api->GrB_Matrix_free(&C));
}

static bool agree_at(const Entries results[SIDE_COUNT], size_t k, const Type *type, double roundings,
                     double floor) {
    const Entries *ours = &results[SIDE_GRAPNEL], *theirs = &results[SIDE_ORACLE];
    return ours->count == theirs->count && ours->rows[k] == theirs->rows[k] &&
           ours->columns[k] == theirs->columns[k] &&
           (scalar_is_integer(type->code)
                ? ours->integers[k] == theirs->integers[k]
                : awkward_are_close(ours->numbers[k], theirs->numbers[k], type, roundings, floor));
}

static void report(const Named *named, const Entries results[SIDE_COUNT], size_t k) {
    GxB_FC64_t ours = results[SIDE_GRAPNEL].numbers[k], theirs = results[SIDE_ORACLE].numbers[k];
    cr_expect_fail("%s at (%" PRIu64 ", %" PRIu64 "): ours is %.17g%+.17gi, and theirs %.17g%+.17gi",
                   named->name, results->rows[k], results->columns[k], __real__ ours, __imag__ ours,
                   __real__ theirs, __imag__ theirs);
}

// ---- Operators, on awkward values

static void apply_operator(Entries *result, Side side, const Named *named, const Entries inputs[2]) {
    const ApiTable *api = api_table(side);
    const Function *f = function_of(named);
    GrB_Matrix A = matrix_of(side, f->x, AWKWARD_COUNT, &inputs[0]),
               B = matrix_of(side, f->y, AWKWARD_COUNT, &inputs[1]),
               C = matrix_of(side, f->z, AWKWARD_COUNT, NULL);
    void *op = handle_of(side, named);
    if (kind_of(named) == KIND_UNARY_OP)
        OK(api->GrB_Matrix_apply(C, NULL, NULL, op, A, NULL));
    else if (kind_of(named) == KIND_BINARY_OP)
        OK(api->GrB_Matrix_eWiseMult_BinaryOp(C, NULL, NULL, op, A, B, NULL));
    else
        OK(api->GrB_Matrix_apply_IndexOp_INT64(C, NULL, NULL, op, A, 2, NULL));
    // SuiteSparse forgets that this operator's indices are swapped in a matrix that it holds by row.
    if (side == SIDE_ORACLE && strstr(named->name, "FLIPDIAGINDEX"))
        OK(api->GrB_transpose(C, NULL, NULL, C, NULL));
    take_entries(result, side, C, A, B);
}

static bool is_moderate(GxB_FC64_t x) {
    return fabs(__real__ x) + fabs(__imag__ x) < 8;
}

// C leaves open how complex products and quotients treat infinities and zeros, and how a huge real becomes
// ldexp's int. The error of a complex power grows with the exponent.
static bool is_comparable(const Function *f, GxB_FC64_t x, GxB_FC64_t y, bool is_on_host) {
    if (!scalar_is_complex(f->x->code))
        return f->opcode != OP_LDEXP || fabs(__real__ y) < INT32_MAX;
    GxB_FC64_t divisor = f->flipped || f->opcode == OP_MINV ? x : y;
    if (f->opcode == OP_TIMES || f->opcode == OP_DIV || f->opcode == OP_MINV)
        return is_moderate(x) && is_moderate(y) && (f->opcode == OP_TIMES || divisor != 0);
    if (f->opcode == OP_POW || f->opcode == OP_EXP2)
        return is_moderate(x) && (f->opcode == OP_EXP2 || is_moderate(y));
    return is_on_host || awkward_is_finite(x);
}

static void compare_operator(const Named *named, bool is_on_host) {
    const Function *f = function_of(named);
    static Entries inputs[2], results[SIDE_COUNT];
    for (int operand = 0; operand < 2; operand++) {
        inputs[operand].count = 0;
        for (size_t k = 0; k < AWKWARD_PAIRS; k++) {
            GxB_FC64_t value = 0;
            awkward_operand(&value, operand ? f->y : f->x, k, operand);
            add_entry(&inputs[operand], k / AWKWARD_COUNT, k % AWKWARD_COUNT, &value, operand ? f->y : f->x);
        }
    }
    for (Side side = 0; side < SIDE_COUNT; side++)
        apply_operator(&results[side], side, named, inputs);
    bool is_complex = scalar_is_complex(f->x->code), is_exact = is_on_host && !is_complex;
    double roundings = is_exact ? 0 : is_complex && f->opcode == OP_POW ? 1024 : 16;
    double floor = f->opcode == OP_LGAMMA || (is_complex && (f->opcode == OP_EXPM1 || f->opcode == OP_TIMES));
    for (size_t k = 0; k < AWKWARD_PAIRS; k++)
        if (is_comparable(f, inputs[0].numbers[k], inputs[1].numbers[k], is_on_host) &&
            !agree_at(results, k, f->z, roundings, floor)) {
            report(named, results, k);
            return;
        }
}

// ---- Monoids and semirings, on small numbers

enum { SIDE = 4 };
typedef enum { BY_MATRIX, BY_COLUMN, BY_ROW, PRODUCT_FORMS } ProductForm;

static void multiply_by_vector(Side side, GrB_Matrix C, const Named *named, GrB_Matrix A, GrB_Matrix B,
                               ProductForm form) {
    const ApiTable *api = api_table(side);
    GrB_Type type = side == SIDE_GRAPNEL ? GxB_FC64 : oracle_object("GxB_FC64");
    Type *sum = function_of(named)->z;
    GrB_Vector u = NULL, w = NULL;
    OK(api->GrB_Vector_new(&u, type, SIDE));
    OK(api->GrB_Vector_new(&w, side == SIDE_GRAPNEL ? sum : oracle_object(sum->name), SIDE));
    OK(api->GrB_Col_extract(u, NULL, NULL, B, api->all, SIDE, 1, NULL));
    if (form == BY_COLUMN)
        OK(api->GrB_mxv(w, NULL, NULL, handle_of(side, named), A, u, NULL));
    else
        OK(api->GrB_vxm(w, NULL, NULL, handle_of(side, named), u, A, NULL));
    OK(api->GrB_Col_assign(C, NULL, NULL, w, api->all, SIDE, 0, NULL));
    OK(api->GrB_Vector_free(&u));
    OK(api->GrB_Vector_free(&w));
}

// A monoid sums the first input.
static void multiply(Entries *result, Side side, const Named *named, const Entries inputs[2],
                     ProductForm form) {
    const ApiTable *api = api_table(side);
    const Function *f = function_of(named);
    GrB_Matrix A = matrix_of(side, f->x, SIDE, &inputs[0]), B = matrix_of(side, f->y, SIDE, &inputs[1]),
               C = matrix_of(side, f->z, SIDE, NULL);
    GxB_FC64_t sum = 0;
    if (kind_of(named) == KIND_MONOID) {
        OK(api->GxB_Matrix_reduce_FC64(&sum, NULL, handle_of(side, named), A, NULL));
        OK(api->GxB_Matrix_build_FC64(C, &(GrB_Index){0}, &(GrB_Index){0}, &sum, 1, NULL));
    } else if (form == BY_MATRIX) {
        OK(api->GrB_mxm(C, NULL, NULL, handle_of(side, named), A, B, NULL));
    } else {
        multiply_by_vector(side, C, named, A, B, form);
    }
    take_entries(result, side, C, A, B);
}

// ANY can be compared only where no sum has two terms. No divisor is zero, so that no sum has a NaN.
static void compare_sums(const Named *named) {
    static const int64_t values[] = {3, 0, 1, 6, 3, 2, 5};
    const Function *f = function_of(named);
    bool chooses = strstr(named->name, "_ANY_"), is_monoid = kind_of(named) == KIND_MONOID;
    static Entries inputs[2], results[SIDE_COUNT];
    inputs[0].count = inputs[1].count = 0;
    for (size_t k = 0; k < (size_t)SIDE * SIDE; k++) {
        size_t i = k / SIDE, j = k % SIDE;
        int64_t x = values[k % 7] + (f->opcode == OP_DIV), y = values[k % 5] + (f->opcode == OP_DIV);
        if (!chooses ? k % 5 != 1 : is_monoid ? k == 3 : j == (i + 1) % SIDE)
            add_entry(&inputs[0], i, j, &x, BUILTIN(INT64));
        if (k % 6 != 3)
            add_entry(&inputs[1], i, j, &y, BUILTIN(INT64));
    }
    for (ProductForm form = BY_MATRIX; form < (is_monoid ? BY_COLUMN : PRODUCT_FORMS); form++) {
        for (Side side = 0; side < SIDE_COUNT; side++)
            multiply(&results[side], side, named, inputs, form);
        size_t k = 0;
        while (k < results[SIDE_ORACLE].count && agree_at(results, k, f->z, 16, 1))
            k++;
        if (k == 0 || k < results[SIDE_ORACLE].count)
            report(named, results, k);
    }
}

// ANY may give either operand, and SuiteSparse crashes when NONZOMBIE is applied.
static bool has_one_answer(const Named *named) {
    return function_of(named)->opcode != OP_ANY && !strstr(named->name, "NONZOMBIE");
}

// Compares the objects whose names have any of the words. An old oracle lacks a few.
static void compare_objects(const char *device, const char *const *words) {
    library_start(device);
    api_tables_open();
    size_t compared = 0, missing = 0;
    for (const Named *named = objects; named < objects + LENGTH_OF(objects); named++)
        for (const char *const *word = words; *word; word++) {
            if (!strstr(named->name, *word))
                continue;
            if (!oracle_address(named->name))
                missing++;
            else if (kind_of(named) == KIND_MONOID || kind_of(named) == KIND_SEMIRING)
                compare_sums(named);
            else if (has_one_answer(named))
                compare_operator(named, strcmp(device, "cpu") == 0);
            compared++;
        }
    cr_expect(compared > missing && missing <= 5, "the oracle lacks %zu of %zu", missing, compared);
    cr_expect_gt(tasks_on(device), 0);
    cr_expect(strcmp(device, "cpu") == 0 || tasks_on("cpu") == 0);
    api_tables_close();
    library_stop();
}

Test(predefined, all_agree_on_the_cpu) {
    compare_objects("cpu", (const char *[]){"B_", NULL});
}

// The suite `mathematics` has every opcode. These operators each differ in how a kernel is bound to them.
Test(predefined, each_shape_of_operator_agrees_on_opencl) {
    compare_objects("opencl", (const char *[]){"GxB_BSHIFT_INT64", "GxB_ISGT_FP64", "GxB_RDIV_FP64",
                                               "GxB_CMPLX_FP64", NULL});
}

Test(predefined, other_names_are_the_same_handles_as_in_suitesparse) {
    api_tables_open();
    for (const Named *other = other_names; other < other_names + LENGTH_OF(other_names); other++) {
        const char *original = object_label(handle_of(SIDE_GRAPNEL, other), LABEL_NAME);
        cr_assert_str_neq(original, other->name);
        cr_assert(!oracle_address(original) || oracle_object(original) == oracle_object(other->name), "%s",
                  other->name);
    }
    api_tables_close();
}

// ISGT casts its result within the expression.
static void compute_softplus_where_positive(const char *device) {
    enum { LENGTH = 2048 };
    static float values[LENGTH];
    library_start(device);
    set_tuning("least_fused", LENGTH);
    double expected = 0, sum = 0;
    for (int k = 0; k < LENGTH; k++) {
        values[k] = (float)(k % 7 - 3);
        expected += values[k] > 0 ? log1p(exp((double)values[k])) : 0;
    }
    GrB_Vector x = NULL, y = NULL;
    OK(GrB_Vector_new(&x, GrB_FP32, LENGTH));
    OK(GrB_Vector_new(&y, GrB_FP32, LENGTH));
    OK(gn_vector_upload(x, values, LENGTH, NULL, NULL));
    uint64_t before = tasks_on(device);
    OK(GrB_apply(y, NULL, NULL, GxB_EXP_FP32, x, NULL));
    OK(GrB_apply(y, NULL, NULL, GxB_LOG1P_FP32, y, NULL));
    OK(GrB_apply(y, NULL, GrB_TIMES_FP32, GxB_ISGT_FP32, x, 0.0F, NULL));
    OK(GrB_apply(y, NULL, NULL, GxB_RDIV_FP32, 2.0F, y, NULL));
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, y, NULL));
    cr_expect_float_eq(2 * sum, expected, 1e-2);
    uint64_t tasks = tasks_on(device) - before;
    cr_expect(tasks == 1 || tasks == 2, "one task evaluates and sums, and another may add its partial sums");
    OK(GrB_free(&x));
    OK(GrB_free(&y));
    library_stop();
}

Test(predefined, mathematics_is_fused_on_the_cpu) {
    compute_softplus_where_positive("cpu");
}

Test(predefined, mathematics_is_fused_on_opencl) {
    compute_softplus_where_positive("opencl");
}
