// Users' types and operators with source, beyond the monoids that the tables use.
#include "formats/specimen.h"
#include "formats/user_types.h"

// clang-format off
// With padding, and a stricter alignment than its first member's.
WITH_SOURCE(Reading, typedef struct { uint8_t sensor; double level; int16_t step; } Reading;)

static WITH_SOURCE(take_reading,
    void take_reading(Reading *z, const int32_t *x, GrB_Index i, GrB_Index j, const float *y) {
        z->sensor = (uint8_t)i;
        z->level = fabsf(*y) * *x;
        z->step = (int16_t)j;
    })

static WITH_SOURCE(next_step,
    void next_step(Reading *z, const Reading *x) {
        memcpy(z, x, sizeof(Reading));
        z->step = (int16_t)(x->step < INT16_MAX ? x->step + 1 : 0);
    })

static WITH_SOURCE(weigh,
    void weigh(double *z, const Reading *x, const int32_t *y) {
        *z = x->level + 100 * x->sensor + 10000 * x->step - *y;
    })

static WITH_SOURCE(doubled, void doubled(int32_t *z, const int32_t *x) { *z = 2 * *x; })
static void tripled(int32_t *z, const int32_t *x) { *z = 3 * *x; }
// clang-format on

ON_BOTH(source_operators_of_every_arity_on_a_padded_struct) {
    GrB_Type type = NULL;
    GrB_IndexUnaryOp take = NULL;
    GrB_UnaryOp next = NULL;
    GrB_BinaryOp weight = NULL;
    MUST(GxB_Type_new(&type, sizeof(Reading), "Reading", Reading_source));
    MUST(GxB_IndexUnaryOp_new(&take, (GxB_index_unary_function)take_reading, type, GrB_INT32, GrB_FP32,
                              "take_reading", take_reading_source));
    MUST(GxB_UnaryOp_new(&next, (GxB_unary_function)next_step, type, type, "next_step", next_step_source));
    MUST(GxB_BinaryOp_new(&weight, (GxB_binary_function)weigh, GrB_FP64, type, GrB_INT32, "weigh",
                          weigh_source));
    static const char *const names[] = {"rows", "columns with gaps", "packed lower", "block of rows"};
    for (size_t k = 0; k < LENGTH_OF(names); k++) {
        Shape shape = {17, 17};
        Specimen A = specimen_new(form_named(names[k]), SPECIES_INT32, shape, true);
        Specimen C = specimen_holding(grid_new(SPECIES_FP64, shape.rows, shape.columns), GN_FORMAT_AUTO);
        GrB_Matrix readings = NULL;
        trial_step("readings of %s", A.text);
        MUST(gn_matrix_new(&readings, type, shape.rows, shape.columns, A.format));
        RUN(GrB_Matrix_apply_IndexOp_FP32(readings, NULL, NULL, take, A.matrix, -0.5F, NULL));
        RUN(GrB_Matrix_apply(readings, NULL, NULL, next, readings, NULL));
        RUN(GrB_Matrix_eWiseMult_BinaryOp(C.matrix, NULL, NULL, weight, readings, A.matrix, NULL));
        trial_require_tasks("ewise");
        FOR_EACH_CELL (&A.grid, i, j) {
            const int32_t *x = grid_find(&A.grid, i, j);
            if (x)
                grid_set(&C.grid, i, j, &(double){(double)(100 * i + 10000 * (j + 1)) - 0.5 * *x});
        }
        specimen_verify(&C);
        MUST(GrB_Matrix_free(&readings));
        specimen_free(&A);
        specimen_free(&C);
    }
    MUST(GrB_IndexUnaryOp_free(&take));
    MUST(GrB_UnaryOp_free(&next));
    MUST(GrB_BinaryOp_free(&weight));
    MUST(GrB_Type_free(&type));
}

static const char broken_source[] = "void doubled(int32_t *z, const int32_t *x) { *z = host_only(*x); }";

// The operator must multiply by that factor, and run on that device though OpenCL is forced or pinned.
static void scales_on(const char *device, int32_t factor, const char *name, const char *source) {
    GrB_UnaryOp op = NULL;
    char *copy = source ? strdup(source) : NULL;
    MUST(GxB_UnaryOp_new(&op, (GxB_unary_function)(factor == 2 ? doubled : tripled), GrB_INT32, GrB_INT32,
                         name, copy));
    if (copy)
        copy[0] = '?'; // the library must have its own
    Specimen A = specimen_new(form_named("rows"), SPECIES_INT32, (Shape){5, 9}, true);
    trial_step("apply %s", source ? source : "a function pointer");
    const char *entry = strcmp(device, "cpu") == 0 ? "apply_cpu" : "apply_opencl";
    uint64_t before = tasks_of(entry);
    MUST(gn_device_select(source == broken_source ? "auto" : "opencl"));
    MUST(GrB_Matrix_apply(A.matrix, NULL, NULL, op, A.matrix, NULL));
    MUST(gn_device_select("cpu"));
    if (tasks_of(entry) == before)
        context_fail("it did not run on %s", device);
    FOR_EACH_CELL (&A.grid, i, j)
        *(int32_t *)grid_find(&A.grid, i, j) *= factor;
    specimen_verify(&A);
    specimen_free(&A);
    MUST(GrB_UnaryOp_free(&op));
    free(copy);
}

ON_OPENCL(source_and_not_the_name_identifies_an_operator) {
    scales_on("opencl", 2, "doubled", doubled_source);
    scales_on("opencl", 3, "doubled", "void doubled(int32_t *z, const int32_t *x) { *z = 3 * *x; }");
    scales_on("opencl", 2, "doubled", doubled_source);
}

// In OpenCL C each of the two terms would differ from 1.
ON_OPENCL(abs_and_long_long_mean_what_they_do_in_c) {
    scales_on("opencl", 2, "doubled",
              "void doubled(int32_t *z, const int32_t *x) {\n"
              "    unsigned long long top = UINT64_C(1) << 63;\n"
              "    *z = *x * ((abs(-1) - 2 < 0) + (top * 2 == 0 && (1ULL << 63) * 2 == 0));\n"
              "}");
}

ON_OPENCL(source_that_is_missing_leaves_the_operator_to_the_cpu) {
    scales_on("cpu", 2, "doubled", NULL);
    scales_on("cpu", 2, NULL, doubled_source);
}

ON_OPENCL(source_that_does_not_compile_fails_on_a_forced_device) {
    GrB_UnaryOp op = NULL;
    MUST(GxB_UnaryOp_new(&op, (GxB_unary_function)doubled, GrB_INT32, GrB_INT32, "doubled", broken_source));
    Specimen A = specimen_new(form_named("rows"), SPECIES_INT32, (Shape){5, 9}, true);
    for (unsigned k = 0; k < 2; k++) {
        RUN_GIVING(GrB_INVALID_VALUE, GrB_Matrix_apply(A.matrix, NULL, NULL, op, A.matrix, NULL));
        cr_expect_not_null(strstr(gn_last_error(), "host_only"), "%s", gn_last_error());
    }
    specimen_verify(&A);
    specimen_free(&A);
    MUST(GrB_UnaryOp_free(&op));
    scales_on("opencl", 2, "doubled", doubled_source);
}

// The pin sends it to the device first.
ON_OPENCL(source_that_does_not_compile_otherwise_runs_on_the_cpu) {
    MUST(gn_implementation_pin("apply_opencl"));
    for (unsigned k = 0; k < 2; k++)
        scales_on("cpu", 2, "doubled", broken_source);
    scales_on("opencl", 2, "doubled", doubled_source);
}
