// SuiteSparse's ANY, PAIR and positional operators and their semirings, against SuiteSparse itself.
#include "api/oracle_functions.h"
#include "support/dice.h"
#include "support/library.h"

enum { N = 5, CELLS = N * N };

typedef struct {
    const char *name;
    const void *variable;
} Extension;

// clang-format off
#define NAMED(name) {#name, &(name)},
#define TYPED(T, ctype, stem) NAMED(stem##_##T)
#define POSITIONS(stem) GNI_INDEX_TYPES(TYPED, stem##I) GNI_INDEX_TYPES(TYPED, stem##I1) \
    GNI_INDEX_TYPES(TYPED, stem##J) GNI_INDEX_TYPES(TYPED, stem##J1)
#define POSITIONAL(stem) POSITIONS(stem##_FIRST) POSITIONS(stem##_SECOND)
#define NUMBERS(stem) GNI_NUMERIC_TYPES(TYPED, stem) GNI_COMPLEX_TYPES(TYPED, stem)

static const Extension unary_ops[] = {POSITIONS(GxB_POSITION) NUMBERS(GxB_ONE) NAMED(GxB_ONE_BOOL)};
static const Extension binary_ops[] = {POSITIONAL(GxB)};
static const Extension summing_semirings[] = {
    POSITIONAL(GxB_MIN) POSITIONAL(GxB_MAX) POSITIONAL(GxB_PLUS) POSITIONAL(GxB_TIMES)
    GNI_NUMERIC_TYPES(TYPED, GxB_MIN_PAIR) GNI_NUMERIC_TYPES(TYPED, GxB_MAX_PAIR) NUMBERS(GxB_TIMES_PAIR)
    NAMED(GxB_LOR_PAIR_BOOL) NAMED(GxB_LAND_PAIR_BOOL) NAMED(GxB_LXOR_PAIR_BOOL) NAMED(GxB_EQ_PAIR_BOOL)};
static const Extension choosing_semirings[] = {
    POSITIONAL(GxB_ANY) NUMBERS(GxB_ANY_PLUS) NUMBERS(GxB_ANY_MINUS) NUMBERS(GxB_ANY_TIMES) NUMBERS(GxB_ANY_DIV)
    GNI_NUMERIC_TYPES(TYPED, GxB_ANY_MIN) GNI_NUMERIC_TYPES(TYPED, GxB_ANY_MAX) GNI_NUMERIC_TYPES(TYPED, GxB_ANY_NE)
    GNI_TYPES(TYPED, GxB_ANY_EQ) GNI_TYPES(TYPED, GxB_ANY_GT) GNI_TYPES(TYPED, GxB_ANY_LT) GNI_TYPES(TYPED, GxB_ANY_GE)
    GNI_TYPES(TYPED, GxB_ANY_LE) NAMED(GxB_ANY_LOR_BOOL) NAMED(GxB_ANY_LAND_BOOL) NAMED(GxB_ANY_LXOR_BOOL)};
// clang-format on

typedef enum { APPLY, APPLY_TO_VECTOR, EWISE, MXM, MXV, VXM } Use;

typedef struct {
    const ApiTable *api;
    GrB_Matrix A, C;
    GrB_Vector u, w;
} Bench;

// ANY can be compared only where no sum has two terms, as with a permutation.
static Bench bench_new(Side side, bool is_permutation) {
    Bench bench = {.api = api_table(side)};
    const ApiTable *api = bench.api;
    GrB_Type type = side == SIDE_GRAPNEL ? GrB_FP64 : oracle_object("GrB_FP64");
    OK(api->GrB_Matrix_new(&bench.A, type, N, N));
    OK(api->GrB_Matrix_new(&bench.C, type, N, N));
    OK(api->GrB_Vector_new(&bench.u, type, N));
    OK(api->GrB_Vector_new(&bench.w, type, N));
    const double values[N] = {4, 0, 2, 2, 1};
    for (GrB_Index i = 0; i < N; i++) {
        for (GrB_Index j = 0; j < N; j++)
            if (j == (i + 1) % N || (!is_permutation && (i + 2 * j) % 3 == 0))
                OK(api->GrB_Matrix_setElement_FP64(bench.A, values[j], i, j));
        if (i != 1)
            OK(api->GrB_Vector_setElement_FP64(bench.u, 2, i));
    }
    return bench;
}

static GrB_Info use_on(const Bench *b, Use use, void *op) {
    const ApiTable *api = b->api;
    switch (use) {
    case APPLY: return api->GrB_Matrix_apply(b->C, NULL, NULL, op, b->A, NULL);
    case APPLY_TO_VECTOR: return api->GrB_Vector_apply(b->w, NULL, NULL, op, b->u, NULL);
    case EWISE: return api->GrB_Matrix_eWiseMult_BinaryOp(b->C, NULL, NULL, op, b->A, b->A, NULL);
    case MXM:
        return (api->side == SIDE_GRAPNEL ? GrB_mxm : THEIR(GrB_mxm))(b->C, NULL, NULL, op, b->A, b->A, NULL);
    case MXV: return api->GrB_mxv(b->w, NULL, NULL, op, b->A, b->u, NULL);
    default: return api->GrB_vxm(b->w, NULL, NULL, op, b->u, b->A, NULL);
    }
}

static void compute(double results[CELLS + N], Side side, Use use, void *op, bool is_permutation) {
    Bench bench = bench_new(side, is_permutation);
    const ApiTable *api = bench.api;
    OK(use_on(&bench, use, op));
    for (GrB_Index k = 0; k < CELLS + N; k++) {
        results[k] = -77;
        if (k < CELLS)
            api->GrB_Matrix_extractElement_FP64(&results[k], bench.C, k / N, k % N);
        else
            api->GrB_Vector_extractElement_FP64(&results[k], bench.w, k - CELLS);
    }
    OK(api->GrB_Matrix_free(&bench.A));
    OK(api->GrB_Matrix_free(&bench.C));
    OK(api->GrB_Vector_free(&bench.u));
    OK(api->GrB_Vector_free(&bench.w));
}

static void compare_uses(const Extension *op, Use first, Use last, bool is_permutation) {
    for (Use use = first; use <= last; use++) {
        double ours[CELLS + N], theirs[CELLS + N];
        compute(ours, SIDE_GRAPNEL, use, *(void *const *)op->variable, is_permutation);
        compute(theirs, SIDE_ORACLE, use, oracle_object(op->name), is_permutation);
        for (size_t k = 0; k < CELLS + N; k++)
            if (ours[k] != theirs[k] && (isfinite(ours[k]) || isfinite(theirs[k])))
                cr_assert_fail("%s, use %d, cell %zu: %g is not %g", op->name, use, k, ours[k], theirs[k]);
    }
}

// Those whose names have these words.
static void compare_extensions(const char *device, const char *words) {
    library_start(device);
    api_tables_open();
    const struct {
        const Extension *ops;
        size_t count;
        Use first, last;
    } groups[] = {{unary_ops, LENGTH_OF(unary_ops), APPLY, APPLY_TO_VECTOR},
                  {binary_ops, LENGTH_OF(binary_ops), EWISE, EWISE},
                  {summing_semirings, LENGTH_OF(summing_semirings), MXM, VXM},
                  {choosing_semirings, LENGTH_OF(choosing_semirings), MXM, VXM}};
    for (size_t g = 0; g < LENGTH_OF(groups); g++)
        for (const Extension *op = groups[g].ops; op < groups[g].ops + groups[g].count; op++)
            if (strstr(op->name, words))
                compare_uses(op, groups[g].first, groups[g].last, groups[g].ops == choosing_semirings);
    cr_expect_gt(tasks_on(device), 0);
    api_tables_close();
    library_stop();
}

Test(extensions, all_agree_on_the_cpu) {
    compare_extensions("cpu", "GxB");
}

// Each is a program to compile, and only counting from 1 is new to the kernels.
Test(extensions, counting_from_1_agrees_on_opencl) {
    compare_extensions("opencl", "MIN_SECONDI1_INT64");
}
