// One kernel stands in for an expression's own until that is hot, and gives the same bits.
#include <unistd.h>

#include "base/background.h"
#include "opencl/compile.h"
#include "opencl/heat.h"
#include "support/dice.h"
#include "support/literals.h"
#include "support/settings.h"

enum { LENGTH = 700 };
static const uint32_t NEVER = UINT32_MAX;

// A program in the disk cache would be hot from the start.
static void start(uint32_t hot_runs) {
    set_tuning("cache_binaries", 0);
    library_start("opencl");
    set_tuning("least_fused", 2);
    set_tuning("hot_runs", hot_runs);
}

// The values span many magnitudes, so their sum depends on its order.
static GrB_Vector random_vector(GrB_Type type, uint64_t seed, unsigned percent_missing) {
    Dice dice = {seed};
    GrB_Vector v = NULL;
    OK(gn_device_select("cpu"));
    OK(GrB_Vector_new(&v, type, LENGTH));
    OK(GrB_assign(v, NULL, NULL, 0, GrB_ALL, LENGTH, NULL));
    for (GrB_Index i = 0; i < LENGTH; i++) {
        double value = ldexp((double)dice_below(&dice, 2000) - 1000, (int)dice_below(&dice, 12) - 10) / 3;
        OK(dice_percent(&dice, percent_missing) ? GrB_Vector_removeElement(v, i)
                                                : GrB_Vector_setElement(v, value, i));
    }
    OK(GrB_wait(v, GrB_MATERIALIZE));
    OK(gn_device_select("opencl"));
    return v;
}

// Reads on the host, so that no further kernel is compiled. Two entries are the same if their words are.
static void read_bits(uint64_t bits[LENGTH], GrB_Vector v) {
    for (GrB_Index i = 0; i < LENGTH; i++) {
        double value = 0;
        GrB_Info status = GrB_Vector_extractElement(&value, v, i);
        cr_assert_geq(status, GrB_SUCCESS);
        memcpy(&bits[i], &value, sizeof value);
        bits[i] = status == GrB_SUCCESS ? bits[i] : UINT64_MAX;
    }
}

typedef struct {
    float fused_sum, stored_sum;
    uint64_t cells[LENGTH];
} Outcome;

// w<!mask> = (u / 7 + v) * u takes every kind of step.
static void compute(Outcome *outcome) {
    GrB_Vector u = random_vector(GrB_FP32, 1, 0), v = random_vector(GrB_INT16, 2, 30),
               mask = random_vector(GrB_BOOL, 3, 70), w = NULL;
    OK(GrB_Vector_new(&w, GrB_FP32, LENGTH));
    uint64_t before = tasks_of("expression_opencl");
    OK(GrB_apply(w, NULL, NULL, GrB_DIV_FP32, u, 7.0F, NULL));
    OK(GrB_eWiseAdd(w, NULL, NULL, GrB_PLUS_FP32, w, v, NULL));
    OK(GrB_eWiseMult(w, mask, NULL, GrB_TIMES_FP32, w, u, GrB_DESC_RC));
    OK(GrB_reduce(&outcome->fused_sum, NULL, GrB_PLUS_MONOID_FP32, w, NULL));
    read_bits(outcome->cells, w);
    OK(GrB_reduce(&outcome->stored_sum, NULL, GrB_PLUS_MONOID_FP32, w, NULL));
    cr_expect_eq(tasks_of("expression_opencl"), before + 2);
    GrB_Vector *all[] = {&u, &v, &mask, &w};
    for (size_t k = 0; k < LENGTH_OF(all); k++)
        OK(GrB_free(all[k]));
}

Test(small, the_interpreter_gives_the_bits_of_specialised_kernels) {
    static Outcome interpreted, specialised;
    library_suit_oclgrind();
    start(NEVER);
    compute(&interpreted);
    double compiling = compile_seconds_of_thread();
    set_tuning("hot_runs", 0);
    compute(&specialised);
    cr_expect_gt(compile_seconds_of_thread(), compiling, "the second run had no kernels of its own");
    cr_expect_neq(interpreted.fused_sum, 0);
    cr_expect_arr_eq(&interpreted, &specialised, sizeof interpreted);
    library_stop();
}

static double sum_of_negation(GrB_Monoid monoid, GrB_Vector u) {
    GrB_Vector w = NULL;
    double sum = 0;
    OK(GrB_Vector_new(&w, GrB_FP32, LENGTH));
    OK(GrB_apply(w, NULL, NULL, GrB_AINV_FP32, u, NULL));
    OK(GrB_reduce(&sum, NULL, monoid, w, NULL));
    OK(GrB_free(&w));
    return sum;
}

Test(interpreter, one_program_sums_every_type) {
    start(1000);
    GrB_Type types[] = {GrB_BOOL,   GrB_INT8,  GrB_UINT8,  GrB_INT16, GrB_UINT16, GrB_INT32,
                        GrB_UINT32, GrB_INT64, GrB_UINT64, GrB_FP32,  GrB_FP64};
    GrB_Monoid monoids[] = {GrB_PLUS_MONOID_INT8,  GrB_PLUS_MONOID_UINT32, GrB_MIN_MONOID_INT64,
                            GrB_MAX_MONOID_UINT16, GrB_MIN_MONOID_FP32,    GrB_MAX_MONOID_FP64,
                            GrB_LOR_MONOID_BOOL,   GrB_LAND_MONOID_BOOL};
    double compiling = 0;
    for (size_t t = 0; t < LENGTH_OF(types); t++)
        for (size_t m = 0; m < LENGTH_OF(monoids); m++) {
            GrB_Vector u = random_vector(types[t], t, 10);
            double sums[2] = {0}, negations[2] = {0};
            for (size_t k = 0; k < 2; k++) {
                OK(gn_device_select(k ? "cpu" : "opencl"));
                OK(GrB_reduce(&sums[k], NULL, monoids[m], u, NULL));
                negations[k] = sum_of_negation(monoids[m], u);
            }
            cr_expect(sums[0] == sums[1] && negations[0] == negations[1], "type %zu, monoid %zu", t, m);
            compiling = compiling > 0 ? compiling : compile_seconds_of_thread();
            OK(GrB_free(&u));
        }
    cr_expect_eq(compile_seconds_of_thread(), compiling);
    cr_expect_eq(tasks_of("expression_opencl"), LENGTH_OF(types) * LENGTH_OF(monoids));
    library_stop();
}

// A sum compiles the interpreter. This returns the number of the run after it that compiles again.
static unsigned first_run_that_compiles(unsigned runs, const char *device) {
    GrB_Vector u = random_vector(GrB_FP32, 1, 0);
    float sum = 0;
    OK(GrB_reduce(&sum, NULL, GrB_MAX_MONOID_INT8, u, NULL));
    double compiling = compile_seconds_of_thread();
    OK(gn_device_select(device));
    OK(gn_implementation_pin("expression_opencl"));
    unsigned run = 0;
    while (compile_seconds_of_thread() == compiling && run++ < runs) {
        OK(GrB_apply(u, NULL, NULL, GrB_AINV_FP32, u, NULL));
        OK(GrB_wait(u, GrB_MATERIALIZE));
    }
    OK(GrB_free(&u));
    return run;
}

Test(interpreter, a_loop_gets_its_own_program) {
    start(8);
    cr_expect_eq(first_run_that_compiles(20, "opencl"), 8);
    library_stop();
}

// Each run loses 1.4 ms by the estimate.
Test(interpreter, long_runs_get_their_own_program_sooner) {
    set_tuning("steps_per_us", 1);
    set_tuning("compile_ms", 4);
    start(1000);
    cr_expect_eq(first_run_that_compiles(20, "opencl"), 3);
    library_stop();
}

Test(interpreter, auto_compiles_a_hot_program_in_the_background) {
    set_tuning("works_ahead", 1);
    set_tuning("auto_needs_gpu", 0);
    start(8);
    cr_expect_gt(first_run_that_compiles(20, "auto"), 20);
    cr_expect_eq(tasks_of("expression_opencl"), 20);
    while (background_is_busy())
        usleep(1000);
    cr_expect_gt(compile_seconds_spent(), compile_seconds_of_thread() + 1e-6);
    library_stop();
}

Test(interpreter, heat_is_forgotten_in_order_of_use) {
    static HeatTable table;
    const uint64_t used_often = HEAT_SETS, used_once = 2 * used_often;
    cr_expect_eq(heat_add(&table, used_once, 1), 0);
    for (uint64_t k = 0; k < HEAT_WAYS; k++) {
        cr_expect_eq(heat_add(&table, used_often, 1), (double)k);
        cr_expect_eq(heat_add(&table, (3 + k) * used_often, 1), 0);
    }
    cr_expect_eq(heat_add(&table, used_once, 1), 0);
}
