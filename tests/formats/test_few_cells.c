// A call that touches a few cells or lines of a large matrix takes no memory for the rest, in any format.
#include "api/counted_memory.h"
#include "differential/context.h"
#include "opencl/pool.h"
#include "support/arrays.h"
#include "support/settings.h"
#include "support/tasks.h"

// Any pass over the matrix would take a byte for each cell, or at least for each entry.
enum { N = 1100, FEW = 3, FEW_BYTES = N * N / 8 };

typedef struct {
    GrB_Matrix A, few, C;
    GrB_Vector few_vector, full_vector, w;
} Operands;

typedef enum { BY_ROW, BY_COLUMN, PACKED, WITH_GAPS, CSR_BY_COLUMN, VARIETIES } Variety;

// The first of the few cells is above the diagonal, where a lower triangle has none.
static const GrB_Index few_rows[FEW] = {7, 700, 701}, few_columns[FEW] = {900, 5, 701};

static GrB_Matrix large_matrix(Variety variety) {
    static int32_t values[N * N];
    for (size_t k = 0; k < (size_t)N * N; k++)
        values[k] = (int32_t)(k % 13) - 3;
    const gn_format formats[VARIETIES] = {GN_FORMAT_DENSE_BY_ROW, GN_FORMAT_DENSE_BY_COLUMN,
                                          GN_FORMAT_PACKED_LOWER, GN_FORMAT_DENSE_BY_ROW,
                                          GN_FORMAT_DENSE_BY_ROW};
    GrB_Matrix A = NULL;
    OK(gn_matrix_new(&A, GrB_INT32, N, N, formats[variety]));
    OK(gn_matrix_upload(A, values, (GrB_Index)N * N,
                        GN_LAYOUT(.part = variety == PACKED ? GN_PART_LOWER : GN_PART_WHOLE), NULL));
    if (variety == WITH_GAPS || variety == CSR_BY_COLUMN)
        OK(GrB_select(A, NULL, NULL, GrB_VALUEGT_INT32, A, variety == WITH_GAPS ? 0 : 8, NULL));
    if (variety == CSR_BY_COLUMN) {
        OK(gn_matrix_convert(A, GN_FORMAT_CSR, NULL));
        OK(GrB_set(A, GrB_COLMAJOR, GrB_STORAGE_ORIENTATION_HINT));
    }
    return A;
}

static Operands operands_new(Variety variety) {
    const int32_t values[FEW] = {2, 3, 5};
    Operands o = {.A = large_matrix(variety)};
    OK(GrB_Matrix_new(&o.few, GrB_INT32, N, N));
    OK(GrB_Matrix_build(o.few, few_rows, few_columns, values, FEW, NULL));
    OK(GrB_Matrix_new(&o.C, GrB_INT32, N, N));
    OK(GrB_Vector_new(&o.few_vector, GrB_INT32, N));
    OK(GrB_Vector_build(o.few_vector, few_rows, values, FEW, NULL));
    OK(GrB_Vector_new(&o.full_vector, GrB_INT32, N));
    OK(GrB_assign(o.full_vector, NULL, NULL, 2, GrB_ALL, N, NULL));
    OK(GrB_Vector_new(&o.w, GrB_INT32, N));
    return o;
}

static void operands_free(Operands *o) {
    OK(GrB_free(&o->A));
    OK(GrB_free(&o->few));
    OK(GrB_free(&o->C));
    OK(GrB_free(&o->few_vector));
    OK(GrB_free(&o->full_vector));
    OK(GrB_free(&o->w));
}

// ---- The calls

typedef GrB_Info SmallCall(const Operands *o);

static GrB_Info mxv_by_few(const Operands *o) {
    return GrB_mxv(o->w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, o->A, o->few_vector, NULL);
}

static GrB_Info vxm_in_mask(const Operands *o) {
    return GrB_vxm(o->w, o->few_vector, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, o->full_vector, o->A,
                   GrB_DESC_RS);
}

static GrB_Info mxv_of_indices(const Operands *o) {
    return GrB_mxv(o->w, NULL, NULL, GxB_PLUS_SECONDI_INT32, o->A, o->few_vector, NULL);
}

static GrB_Info extract_column(const Operands *o) {
    return GrB_Col_extract(o->w, NULL, NULL, o->A, GrB_ALL, N, few_columns[1], NULL);
}

static GrB_Info intersect(const Operands *o) {
    return GrB_eWiseMult(o->C, NULL, NULL, GrB_MINUS_INT32, o->few, o->A, NULL);
}

static GrB_Info unite_in_mask(const Operands *o) {
    return GrB_eWiseAdd(o->C, o->few, NULL, GrB_MINUS_INT32, o->A, o->A, GrB_DESC_RST1);
}

static GrB_Info select_in_mask(const Operands *o) {
    return GrB_select(o->C, o->few, NULL, GrB_VALUEGT_INT32, o->A, -3, GrB_DESC_RS);
}

static GrB_Info transpose_in_mask(const Operands *o) {
    return GrB_transpose(o->C, o->few, NULL, o->A, GrB_DESC_RS);
}

static GrB_Info few_times(const Operands *o) {
    return GrB_mxm(o->C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, o->few, o->A, NULL);
}

static GrB_Info times_few(const Operands *o) {
    return GrB_mxm(o->C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, o->A, o->few, NULL);
}

static GrB_Info square_in_mask(const Operands *o) {
    return GrB_mxm(o->C, o->few, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, o->A, o->A, GrB_DESC_RS);
}

// The products of matrices come last, since they compile the most kernels.
enum { MATRIX_PRODUCTS = 3 };
static SmallCall *const calls[] = {mxv_by_few,    vxm_in_mask,    extract_column,    intersect,
                                   unite_in_mask, select_in_mask, transpose_in_mask, mxv_of_indices,
                                   few_times,     times_few,      square_in_mask};

// ---- Running them

static void call_to_the_end(SmallCall *call, const Operands *o) {
    OK(GrB_Matrix_clear(o->C));
    OK(GrB_Vector_clear(o->w));
    OK(call(o));
    OK(GrB_wait(o->C, GrB_MATERIALIZE));
    OK(GrB_wait(o->w, GrB_MATERIALIZE));
}

static uint64_t digest_of_outputs(const Operands *o) {
    static GrB_Index rows[FEW * N], columns[FEW * N];
    static int32_t values[FEW * N];
    GrB_Index count = (GrB_Index)FEW * N;
    uint64_t digest = 0;
    OK(GrB_Matrix_extractTuples(rows, columns, values, &count, o->C));
    for (GrB_Index k = 0; k < count; k++)
        digest += (rows[k] * N + columns[k] + 1) * (uint64_t)(2 * values[k] + 1);
    count = N;
    OK(GrB_Vector_extractTuples(rows, values, &count, o->w));
    for (GrB_Index k = 0; k < count; k++)
        digest += (rows[k] + 1) * (uint64_t)(2 * values[k] + 1);
    return digest;
}

// With this setting nothing counts as small, so the call passes over its whole operands.
static uint64_t digest_by_full_pass(SmallCall *call, const Operands *o) {
    OK(gn_device_select("cpu"));
    set_tuning("entries_per_edit", UINT32_MAX);
    call_to_the_end(call, o);
    set_tuning("entries_per_edit", 256);
    return digest_of_outputs(o);
}

// Returns the bytes that the call allocates on the host, or else those that it takes on the device and moves.
static uint64_t bytes_for(SmallCall *call, const Operands *o, bool on_device) {
    if (!on_device) {
        long before = bytes_allocated;
        call_to_the_end(call, o);
        return (uint64_t)(bytes_allocated - before);
    }
    pool_restart_peak();
    uint64_t before = pool_restart_peak() + bytes_transferred(), on_cpu = tasks_on("cpu");
    call_to_the_end(call, o);
    cr_expect_eq(tasks_on("cpu"), on_cpu);
    return pool_restart_peak() + bytes_transferred() - before;
}

static void try_calls(Variety variety, size_t count, bool on_device) {
    Operands reference = operands_new(variety), o = operands_new(variety);
    for (size_t k = 0; k < count; k++) {
        uint64_t expected = digest_by_full_pass(calls[k], &reference);
        OK(gn_device_select(on_device ? "opencl" : "cpu"));
        call_to_the_end(calls[k], &o);
        cr_expect_eq(digest_of_outputs(&o), expected, "call %zu on variety %d", k, variety);
        uint64_t bytes = bytes_for(calls[k], &o, on_device);
        cr_expect_lt(bytes, FEW_BYTES, "call %zu on variety %d took %" PRIu64 " bytes", k, variety, bytes);
    }
    operands_free(&reference);
    operands_free(&o);
}

Test(few_cells, cost_their_own_size_on_the_cpu) {
    counted_memory_start();
    OK(GrB_set(GrB_GLOBAL, 2, GxB_NTHREADS)); // Each thread has some scratch space.
    for (Variety variety = 0; variety < VARIETIES; variety++)
        try_calls(variety, LENGTH_OF(calls), false);
    OK(GrB_finalize());
}

Test(few_cells, cost_their_own_size_on_opencl) {
    library_start("opencl");
    bool is_thorough = context_rounds() > 1;
    for (Variety variety = 0; variety < VARIETIES; variety++)
        if (is_thorough || variety == PACKED)
            try_calls(variety, LENGTH_OF(calls) - (is_thorough ? 0 : MATRIX_PRODUCTS), true);
    library_stop();
}

static gn_format format_of(GrB_Matrix A) {
    gn_format format = GN_FORMAT_AUTO;
    OK(gn_matrix_get_format(&format, A));
    return format;
}

static void expect_count(GrB_Matrix A, GrB_Index expected) {
    GrB_Index entries = 0;
    OK(GrB_Matrix_nvals(&entries, A));
    cr_expect_eq(entries, expected);
}

static void expect_count_without_a_pass(GrB_Matrix A, GrB_Index expected) {
    uint64_t tasks = tasks_on("cpu") + tasks_on("opencl");
    expect_count(A, expected);
    cr_expect_eq(tasks_on("cpu") + tasks_on("opencl"), tasks);
}

// The matrix has one gap. The update fills it and adds to an entry, and then both are removed.
static void update_and_count(const char *device) {
    const GrB_Index side = 6;
    library_start(device);
    GrB_Matrix A = NULL, few = NULL, nothing = NULL;
    OK(gn_matrix_new(&A, GrB_INT32, side, side, GN_FORMAT_DENSE_BY_ROW));
    OK(GrB_assign(A, NULL, NULL, 1, GrB_ALL, side, GrB_ALL, side, NULL));
    OK(GrB_Matrix_removeElement(A, 2, 3));
    OK(GrB_wait(A, GrB_MATERIALIZE));
    expect_count(A, side * side - 1);
    OK(GrB_Matrix_new(&few, GrB_INT32, side, side));
    OK(GrB_Matrix_setElement(few, 5, 2, 3));
    OK(GrB_Matrix_setElement(few, 7, 4, 0));
    OK(GrB_Matrix_new(&nothing, GrB_INT32, side, side));
    OK(GrB_assign(A, NULL, GrB_PLUS_INT32, few, GrB_ALL, side, GrB_ALL, side, NULL));
    expect_count_without_a_pass(A, side * side);
    OK(GrB_assign(A, few, NULL, nothing, GrB_ALL, side, GrB_ALL, side, GrB_DESC_S));
    expect_count_without_a_pass(A, side * side - 2);
    cr_expect_eq(tasks_on(strcmp(device, "cpu") == 0 ? "opencl" : "cpu"), 0);
    OK(GrB_free(&A));
    OK(GrB_free(&few));
    OK(GrB_free(&nothing));
    library_stop();
}

Test(few_cells, an_update_in_place_keeps_the_count) {
    update_and_count("cpu");
}

Test(small, an_update_in_place_keeps_a_tally) {
    library_suit_oclgrind();
    update_and_count("opencl");
}

Test(few_cells, an_automatic_format_follows_the_count) {
    const GrB_Index side = 100;
    library_start("cpu");
    GrB_Matrix A = NULL, stated = NULL;
    OK(GrB_Matrix_new(&A, GrB_INT32, side, side));
    OK(gn_matrix_new(&stated, GrB_INT32, side, side, GN_FORMAT_CSR));
    for (GrB_Index k = 1; k < side * side; k++)
        OK(GrB_Matrix_setElement(A, k, k / side, k % side));
    OK(GrB_apply(stated, NULL, NULL, GrB_AINV_INT32, A, NULL));
    cr_expect_eq(format_of(A), GN_FORMAT_DENSE_BY_ROW);
    cr_expect_eq(format_of(stated), GN_FORMAT_CSR);
    expect_count(A, side * side - 1);
    OK(GrB_select(A, NULL, NULL, GrB_VALUELE_INT32, A, side * side / 2, NULL));
    cr_expect_eq(format_of(A), GN_FORMAT_DENSE_BY_ROW);
    OK(GrB_select(A, NULL, NULL, GrB_VALUELE_INT32, A, side, NULL));
    cr_expect_eq(format_of(A), GN_FORMAT_CSR);
    expect_count(A, side);
    OK(GrB_free(&A));
    OK(GrB_free(&stated));
    library_stop();
}

// The first of the few cells is outside the triangle.
Test(small, few_cells_of_a_triangle) {
    enum { SIDE = 6 };
    int32_t values[SIDE * SIDE], sum = 0;
    for (int32_t k = 0; k < SIDE * SIDE; k++)
        values[k] = k;
    library_suit_oclgrind();
    library_start("opencl");
    GrB_Matrix L = NULL, few = NULL;
    OK(gn_matrix_new(&L, GrB_INT32, SIDE, SIDE, GN_FORMAT_PACKED_LOWER));
    OK(gn_matrix_upload(L, values, LENGTH_OF(values), GN_LAYOUT(.part = GN_PART_LOWER), NULL));
    OK(GrB_Matrix_new(&few, GrB_INT32, SIDE, SIDE));
    OK(GrB_Matrix_build(few, ((GrB_Index[]){0, 3, 5}), ((GrB_Index[]){4, 1, 5}), values + 1, FEW, NULL));
    OK(GrB_eWiseMult(few, NULL, NULL, GrB_TIMES_INT32, few, L, NULL));
    expect_count(few, 2);
    OK(GrB_assign(L, NULL, GrB_PLUS_INT32, few, GrB_ALL, SIDE, GrB_ALL, SIDE, NULL));
    OK(GrB_Matrix_extractElement(&sum, L, 3, 1));
    cr_expect_eq(sum, 3 * values[3 * SIDE + 1]);
    cr_expect_eq(format_of(L), GN_FORMAT_PACKED_LOWER);
    cr_expect_eq(tasks_on("cpu"), 0);
    OK(GrB_free(&L));
    OK(GrB_free(&few));
    library_stop();
}
