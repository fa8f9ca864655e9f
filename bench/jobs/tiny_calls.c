// Calls on objects of a few entries, whose time is all fixed cost. Each phase repeats one call SIZE times, so
// at a size of a million its seconds read as microseconds for a call.
#include "job.h"

enum { SIDE = 16, PER_ROW = 4, FEW = 4 };

// The vectors `few` and `others` have FEW entries, of which they share half. The calls write only w, x and C.
static GrB_Matrix A, B, C;
static GrB_Vector full, few, others, w, x;
static const GrB_Index picks[SIDE / 4] = {1, 4, 6, 11};
static double total;

static GrB_Matrix band_matrix(GrB_Index step) {
    Tuples tuples = new_tuples((GrB_Index)PER_ROW * SIDE);
    for (GrB_Index i = 0; i < SIDE; i++)
        for (GrB_Index d = 0; d < PER_ROW; d++)
            add_tuple(&tuples, i, (i + d * step) % SIDE, (double)(1 + i + d));
    return build_matrix(GrB_FP64, SIDE, SIDE, tuples, GrB_PLUS_FP64);
}

static GrB_Vector spaced_vector(GrB_Index count, GrB_Index step) {
    GrB_Vector v = new_vector(GrB_FP64, SIDE);
    for (GrB_Index k = 0; k < count; k++)
        OK(GrB_Vector_setElement_UINT64(v, k + 1, k * step));
    OK(GrB_wait(v, GrB_MATERIALIZE));
    return v;
}

// ---- Products

static void mxv_full(void) {
    OK(GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, full, NULL));
}

static void mxv_masked(void) {
    OK(GrB_mxv(w, few, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, full, GrB_DESC_RS));
}

static void mxv_accumulated(void) {
    OK(GrB_mxv(x, NULL, GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, A, full, NULL));
}

static void vxm_sparse(void) {
    OK(GrB_vxm(w, NULL, NULL, GrB_MIN_PLUS_SEMIRING_FP64, few, A, NULL));
}

static void vxm_complemented(void) {
    OK(GrB_vxm(w, others, NULL, GrB_MIN_PLUS_SEMIRING_FP64, few, A, GrB_DESC_RSC));
}

static void mxm(void) {
    OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, B, NULL));
}

static void mxm_masked(void) {
    OK(GrB_mxm(C, A, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, B, GrB_DESC_RS));
}

// ---- Element by element

static void add_full(void) {
    OK(GrB_eWiseAdd(w, NULL, NULL, GrB_PLUS_FP64, full, full, NULL));
}

static void add_sparse(void) {
    OK(GrB_eWiseAdd(w, NULL, NULL, GrB_PLUS_FP64, few, others, NULL));
}

static void add_matrices(void) {
    OK(GrB_eWiseAdd(C, NULL, NULL, GrB_PLUS_FP64, A, B, NULL));
}

static void multiply_mixed(void) {
    OK(GrB_eWiseMult(w, NULL, NULL, GrB_TIMES_FP64, few, full, NULL));
}

static void apply(void) {
    OK(GrB_apply(w, NULL, NULL, GrB_AINV_FP64, few, NULL));
}

static void apply_bound(void) {
    OK(GrB_apply(C, NULL, NULL, GrB_TIMES_FP64, A, 2.0, NULL));
}

static void select_values(void) {
    OK(GrB_select(w, NULL, NULL, GrB_VALUEGT_FP64, full, 8.0, NULL));
}

static void select_triangle(void) {
    OK(GrB_select(C, NULL, NULL, GrB_TRIL, A, (int64_t)0, NULL));
}

static void transpose(void) {
    OK(GrB_transpose(C, NULL, NULL, A, NULL));
}

// ---- Parts

static void assign_scalar(void) {
    OK(GrB_assign(w, NULL, NULL, 3.0, GrB_ALL, SIDE, NULL));
}

static void assign_scalar_masked(void) {
    OK(GrB_assign(x, few, NULL, 3.0, GrB_ALL, SIDE, GrB_DESC_S));
}

static void assign_scalar_listed(void) {
    OK(GrB_assign(x, NULL, NULL, 3.0, picks, SIDE / 4, NULL));
}

static void assign_vector(void) {
    OK(GrB_assign(w, NULL, NULL, few, GrB_ALL, SIDE, NULL));
}

static void assign_vector_masked(void) {
    OK(GrB_assign(w, few, NULL, full, GrB_ALL, SIDE, GrB_DESC_S));
}

static void assign_accumulated(void) {
    OK(GrB_assign(x, NULL, GrB_PLUS_FP64, few, GrB_ALL, SIDE, NULL));
}

static void extract_row(void) {
    OK(GrB_Col_extract(w, NULL, NULL, A, GrB_ALL, SIDE, 3, GrB_DESC_T0));
}

static void extract_listed(void) {
    GrB_Vector part = new_vector(GrB_FP64, SIDE / 4);
    OK(GrB_extract(part, NULL, NULL, full, picks, SIDE / 4, NULL));
    GrB_free(&part);
}

static void reduce_rows(void) {
    OK(GrB_reduce(w, NULL, NULL, GrB_PLUS_MONOID_FP64, A, NULL));
}

// ---- Calls that no schedule can record

static void reduce_to_value(void) {
    total += vector_sum(few);
}

static void count(void) {
    total += matrix_count(A);
}

static void get_element(void) {
    double value = 0;
    OK(GrB_Matrix_extractElement(&value, A, 3, 4));
    total += value;
}

static void set_element(void) {
    OK(GrB_Vector_setElement(x, 5.0, 3));
}

static void set_and_wait(void) {
    set_element();
    OK(GrB_wait(x, GrB_MATERIALIZE));
}

static void wait_idle(void) {
    OK(GrB_wait(A, GrB_MATERIALIZE));
}

static void new_and_free(void) {
    GrB_Vector v = new_vector(GrB_FP64, SIDE);
    GrB_free(&v);
}

static void dup_and_free(void) {
    GrB_Vector v;
    OK(GrB_Vector_dup(&v, few));
    GrB_free(&v);
}

static void start_frontier(void) {
    OK(GrB_Vector_clear(w));
    OK(GrB_Vector_setElement(w, 1.0, 3));
    total += vector_count(w);
}

// ---- A chain of calls, made directly and as a schedule

static void chain(void) {
    mxv_full();
    OK(GrB_apply(w, NULL, NULL, GrB_AINV_FP64, w, NULL));
    OK(GrB_eWiseAdd(w, NULL, NULL, GrB_PLUS_FP64, w, full, NULL));
    OK(GrB_eWiseAdd(x, NULL, NULL, GrB_MIN_FP64, x, w, NULL));
}

#ifdef JOB_ON_GRAPNEL
static gn_schedule *schedule;

static void scheduled_chain(void) {
    if (!schedule) {
        OK(gn_schedule_new(&schedule));
        OK(gn_schedule_begin(schedule));
        chain();
        OK(gn_schedule_end(schedule));
    }
    OK(gn_schedule_submit(schedule));
    OK(gn_schedule_wait(schedule));
}
#else
static void scheduled_chain(void) {
    chain();
}
#endif

// clang-format off
#define PHASE(call) {#call, call}
static const struct {
    const char *name;
    void (*call)(void);
} phases[] = {
    PHASE(mxv_full), PHASE(mxv_masked), PHASE(mxv_accumulated), PHASE(vxm_sparse), PHASE(vxm_complemented),
    PHASE(mxm), PHASE(mxm_masked), PHASE(add_full), PHASE(add_sparse), PHASE(add_matrices),
    PHASE(multiply_mixed), PHASE(apply), PHASE(apply_bound), PHASE(select_values), PHASE(select_triangle),
    PHASE(transpose), PHASE(assign_scalar), PHASE(assign_scalar_masked), PHASE(assign_scalar_listed),
    PHASE(assign_vector), PHASE(assign_vector_masked), PHASE(assign_accumulated), PHASE(extract_row),
    PHASE(extract_listed), PHASE(reduce_rows), PHASE(reduce_to_value), PHASE(count), PHASE(get_element),
    PHASE(set_element), PHASE(set_and_wait), PHASE(wait_idle), PHASE(new_and_free), PHASE(dup_and_free),
    PHASE(start_frontier), PHASE(chain), PHASE(scheduled_chain),
};
// clang-format on

int main(int argc, char **argv) {
    GrB_Index rounds = job_start(argc, argv, "the number of times that each call is made", 1, 100000000);
    A = band_matrix(1), B = band_matrix(3), C = new_matrix(GrB_FP64, SIDE, SIDE);
    full = spaced_vector(SIDE, 1), few = spaced_vector(FEW, 2), others = spaced_vector(FEW, 4);
    w = new_vector(GrB_FP64, SIDE), x = spaced_vector(SIDE, 1);
    report("build", matrix_sum(A) + matrix_sum(B), EXACT);
    for (size_t phase = 0; phase < sizeof phases / sizeof *phases; phase++) {
        for (GrB_Index round = 0; round < rounds; round++)
            phases[phase].call();
        report(phases[phase].name, total + vector_sum(w) + vector_sum(x) + matrix_sum(C), EXACT);
    }
#ifdef JOB_ON_GRAPNEL
    gn_schedule_free(&schedule);
#endif
    GrB_free(&A), GrB_free(&B), GrB_free(&C);
    GrB_free(&full), GrB_free(&few), GrB_free(&others), GrB_free(&w), GrB_free(&x);
    return job_finish();
}
