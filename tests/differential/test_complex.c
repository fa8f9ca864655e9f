// Every complex operator, monoid, semiring and cast, against the oracle. Values pass in and out as GxB_FC64.
// On OpenCL each operator runs in one precision, unless GRAPNEL_TEST_ROUNDS > 1.
#include <complex.h>

#include "differential/context.h"
#include "differential/named_op.h"
#include "support/dice.h"
#include "support/library.h"

enum { SIDE = 14, CELLS = SIDE * SIDE };

typedef struct {
    const char *name;
    const void *variable; // that holds Grapnel's handle
} Named;

#define NAMED(name) \
    { #name, &(name) }
#define IN_BOTH(stem) NAMED(stem##_FC32), NAMED(stem##_FC64)
#define TYPE_NAMED(T, ctype, unused) NAMED(GrB_##T),

static const Named complex_types[] = {IN_BOTH(GxB)}, real_types[] = {GNI_TYPES(TYPE_NAMED, ~)};

static void *handle_on(Side side, const Named *named) {
    return side == SIDE_GRAPNEL ? *(void *const *)named->variable : oracle_object(named->name);
}

// Pairs of parts.
// Sums and products of `whole` are exact, and `extreme` suits only operators that do not round.
static const double whole[SIDE][2] = {{0, 0},  {1, 0}, {0, 1},  {-1, 0}, {0, -1}, {1, 1}, {1, -1},
                                      {2, -1}, {0, 2}, {-1, 1}, {1, 2},  {-2, 0}, {1, 0}, {-1, -1}};
static const double finite_values[SIDE][2] = {
    {1, 0},      {0, 1},    {-2, 0},     {0, -3},      {3, 4},      {4, 3},         {-3, 3},
    {0.1, -2.7}, {1e-6, 1}, {1e9, -1e9}, {1e18, 3e17}, {-0.5, 300}, {1e-18, 1e-18}, {70000, -0.25}};
static const double extreme[SIDE][2] = {
    {0, 0},        {-0.0, 0},      {0, 1},      {1, 0},     {1, 1},         {NAN, 0},       {0, NAN},
    {INFINITY, 1}, {1, -INFINITY}, {-129.5, 2}, {300.7, 0}, {1e-60, 1e-60}, {-1e19, 1e300}, {0x1p31, -1}};

typedef enum { USE_CAST, USE_UNARY, USE_BINARY, USE_INDEX, USE_MONOID, USE_SEMIRING } Use;

typedef struct {
    Use use;
    const Named *op, *from, *to;
    const double (*values)[2];
    double tolerance; // relative to the result's modulus
} Question;

typedef struct {
    GrB_Index count, rows[CELLS], columns[CELLS];
    GxB_FC64_t values[CELLS];
} Answer;

// One value in each row, or in each column. Grapnel's second matrix is dense.
static GrB_Matrix table_of(Side side, const Question *q, bool by_row) {
    const ApiTable *api = api_table(side);
    Answer entries = {.count = CELLS};
    for (size_t k = 0; k < CELLS; k++) {
        entries.rows[k] = k / SIDE;
        entries.columns[k] = k % SIDE;
        const double *parts = q->values[by_row ? k / SIDE : k % SIDE];
        entries.values[k] = GxB_CMPLX(parts[0], parts[1]);
    }
    GrB_Matrix A = NULL;
    OK(api->GrB_Matrix_new(&A, handle_on(side, q->from), SIDE, SIDE));
    OK(api->GxB_Matrix_build_FC64(A, entries.rows, entries.columns, entries.values, CELLS, NULL));
    if (side == SIDE_GRAPNEL && !by_row)
        OK(gn_matrix_convert(A, GN_FORMAT_DENSE_BY_ROW, NULL));
    return A;
}

static GrB_Info reduce_to_corner(const ApiTable *api, GrB_Matrix C, GrB_Monoid monoid, GrB_Matrix A) {
    GxB_FC64_t sum = 0, identity = 0;
    OK(api->GxB_Matrix_reduce_FC64(&identity, NULL, monoid, C, NULL));
    OK(api->GxB_Matrix_reduce_FC64(&sum, NULL, monoid, A, NULL));
    return api->GxB_Matrix_build_FC64(C, (GrB_Index[]){0, 0}, (GrB_Index[]){0, 1},
                                      (GxB_FC64_t[]){sum, identity}, 2, NULL);
}

static GrB_Info operate(Side side, const Question *q, GrB_Matrix C, GrB_Matrix A, GrB_Matrix B) {
    const ApiTable *api = api_table(side);
    void *op = q->op ? handle_on(side, q->op) : NULL;
    switch (q->use) {
    case USE_CAST: return api->GrB_transpose(C, NULL, NULL, B, NULL);
    case USE_UNARY: return api->GrB_Matrix_apply(C, NULL, NULL, op, B, NULL);
    case USE_BINARY: return api->GrB_Matrix_eWiseMult_BinaryOp(C, NULL, NULL, op, A, B, NULL);
    case USE_INDEX: return api->GxB_Matrix_apply_IndexOp_FC64(C, NULL, NULL, op, B, GxB_CMPLX(1, 1), NULL);
    case USE_MONOID: return reduce_to_corner(api, C, op, B);
    default: return api->GrB_mxm(C, NULL, NULL, op, A, B, NULL);
    }
}

// Only the operation runs on the device.
static void ask(Side side, const Question *q, const char *device, Answer *answer) {
    const ApiTable *api = api_table(side);
    OK(gn_device_select("cpu"));
    GrB_Matrix A = table_of(side, q, true), B = table_of(side, q, false), C = NULL;
    OK(api->GrB_Matrix_new(&C, handle_on(side, q->to), SIDE, SIDE));
    OK(gn_device_select(device));
    uint64_t there = tasks_on(device), all = tasks_on("cpu") + tasks_on("opencl");
    OK(operate(side, q, C, A, B));
    there = tasks_on(device) - there;
    bool computes = !q->op || !strstr(q->op->name, "IDENTITY");
    if (side == SIDE_GRAPNEL && ((computes && !there) || tasks_on("cpu") + tasks_on("opencl") != all + there))
        context_fail("it did not run on %s", device);
    OK(gn_device_select("cpu"));
    answer->count = CELLS;
    OK(api->GxB_Matrix_extractTuples_FC64(answer->rows, answer->columns, answer->values, &answer->count, C));
    OK(api->GrB_Matrix_free(&A));
    OK(api->GrB_Matrix_free(&B));
    OK(api->GrB_Matrix_free(&C));
}

static bool is_near(double x, double y, double margin) {
    return x == y || (isnan(x) && isnan(y)) || fabs(x - y) <= margin;
}

static void compare(Question q, const char *device) {
    char step[128];
    snprintf(step, sizeof step, "%s from %s to %s", q.op ? q.op->name : "cast", q.from->name, q.to->name);
    context_set_step(step);
    Answer actual, expected;
    ask(SIDE_GRAPNEL, &q, device, &actual);
    ask(SIDE_ORACLE, &q, device, &expected);
    if (actual.count != expected.count)
        context_fail("Grapnel has %" PRIu64 " entries, the oracle %" PRIu64, actual.count, expected.count);
    for (size_t k = 0; k < actual.count; k++) {
        GxB_FC64_t x = actual.values[k], y = expected.values[k];
        double margin = q.tolerance ? q.tolerance * cabs(y) : 0;
        if (!is_near(creal(x), creal(y), margin) || !is_near(cimag(x), cimag(y), margin))
            context_fail("(%zu, %zu): Grapnel has %.17g%+.17gi, the oracle %.17g%+.17gi", k / SIDE, k % SIDE,
                         creal(x), cimag(x), creal(y), cimag(y));
    }
}

static bool is_thorough(const char *device) {
    return strcmp(device, "cpu") == 0 || context_rounds() > 1;
}

// The list has each operator in single and then in double precision.
static void compare_each(const char *device, Use use, const Named *ops, size_t count,
                         const double (*values)[2]) {
    for (size_t k = 0; k < count; k++) {
        double tolerance = values != finite_values ? 0 : k % 2 ? 1e-15 : 5e-7;
        if (is_thorough(device) || (k + k / 2 + context_seed()) % 2)
            compare((Question){use, &ops[k], &complex_types[k % 2], &complex_types[k % 2], values, tolerance},
                    device);
    }
}

#define COMPARE_EACH(use, values, ...) \
    compare_each(device, use, (Named[]){__VA_ARGS__}, sizeof((Named[]){__VA_ARGS__}) / sizeof(Named), values)

static void operators(const char *device) {
    differential_start(device);
    COMPARE_EACH(USE_UNARY, extreme, IN_BOTH(GxB_AINV), IN_BOTH(GxB_CONJ), IN_BOTH(GxB_CREAL),
                 IN_BOTH(GxB_CIMAG));
    COMPARE_EACH(USE_UNARY, finite_values, IN_BOTH(GxB_ABS), IN_BOTH(GxB_MINV));
    COMPARE_EACH(USE_BINARY, extreme, IN_BOTH(GxB_PLUS), IN_BOTH(GxB_MINUS), IN_BOTH(GxB_EQ));
    COMPARE_EACH(USE_BINARY, finite_values, IN_BOTH(GxB_TIMES), IN_BOTH(GxB_DIV));
    COMPARE_EACH(USE_INDEX, extreme, IN_BOTH(GxB_VALUENE));
    COMPARE_EACH(USE_SEMIRING, whole, IN_BOTH(GxB_PLUS_TIMES));
    COMPARE_EACH(USE_MONOID, whole, NAMED(GxB_PLUS_FC32_MONOID), NAMED(GxB_PLUS_FC64_MONOID));
    static const double units[SIDE][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 0}, {0, -1}, {0, 1}, {1, 0},
                                          {0, 1}, {1, 0}, {0, 1}, {-1, 0}, {1, 0},  {0, 1}, {1, 0}};
    COMPARE_EACH(USE_MONOID, units, NAMED(GxB_TIMES_FC32_MONOID), NAMED(GxB_TIMES_FC64_MONOID));
    if (is_thorough(device)) {
        COMPARE_EACH(USE_BINARY, extreme, IN_BOTH(GxB_NE), IN_BOTH(GxB_FIRST), IN_BOTH(GxB_SECOND),
                     IN_BOTH(GxB_PAIR), IN_BOTH(GxB_ONEB));
        COMPARE_EACH(USE_UNARY, extreme, IN_BOTH(GxB_IDENTITY));
        COMPARE_EACH(USE_INDEX, extreme, IN_BOTH(GxB_VALUEEQ));
        // All the terms of a sum are equal, so ANY has no choice.
        COMPARE_EACH(USE_SEMIRING, whole, IN_BOTH(GxB_PLUS_FIRST), IN_BOTH(GxB_PLUS_SECOND),
                     IN_BOTH(GxB_PLUS_PAIR), IN_BOTH(GxB_ANY_FIRST), IN_BOTH(GxB_ANY_SECOND),
                     IN_BOTH(GxB_ANY_PAIR));
    }
    differential_stop();
}

static void casts(const char *device) {
    differential_start(device);
    for (size_t k = 0; k < 2; k++) {
        const Named *type = &complex_types[k];
        compare((Question){USE_CAST, NULL, type, &complex_types[1 - k], extreme, 0}, device);
        for (Domain real = 0; real < DOMAIN_USER; real++) {
            if (is_thorough(device) || real == (k ? DOMAIN_INT16 : DOMAIN_BOOL))
                compare((Question){USE_CAST, NULL, type, &real_types[real], extreme, 0}, device);
            if (is_thorough(device) || (!k && real == DOMAIN_INT64))
                compare((Question){USE_CAST, NULL, &real_types[real], type, extreme, 0}, device);
        }
    }
    differential_stop();
}

Test(sweep_cpu, complex_operators) {
    operators("cpu");
}

Test(sweep_cpu, complex_casts) {
    casts("cpu");
}

Test(sweep_opencl, complex_operators) {
    operators("opencl");
}

Test(sweep_opencl, complex_casts) {
    casts("opencl");
}

Test(sweep_cpu, complex_values_choose_their_functions) {
    library_start("cpu");
    GrB_Vector v = NULL;
    GxB_FC32_t element = 0;
    GxB_FC64_t sum = 0;
    OK(GrB_Vector_new(&v, GxB_FC64, 3));
    OK(GrB_assign(v, NULL, NULL, GxB_CMPLXF(1, 2), GrB_ALL, 3, NULL));
    OK(GrB_Vector_setElement(v, GxB_CMPLX(0, -1), 1));
    OK(GrB_apply(v, NULL, NULL, GxB_TIMES_FC64, v, GxB_CMPLX(0, 1), NULL));
    OK(GrB_apply(v, NULL, NULL, GxB_MINUS_FC64, GxB_CMPLXF(1, 0), v, NULL));
    OK(GrB_Vector_extractElement(&element, v, 2));
    OK(GrB_reduce(&sum, NULL, GxB_PLUS_FC64_MONOID, v, NULL));
    cr_expect(element == GxB_CMPLXF(3, -1));
    cr_expect(sum == GxB_CMPLX(6, -2));
    OK(GrB_free(&v));
    library_stop();
}
