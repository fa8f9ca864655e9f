// Small updates between small queries: random sequences here and in SuiteSparse, and what they cost.
#include "api/both_devices.h"
#include "api/either_library.h"
#include "base/tuning.h"
#include "formats/matrix.h"
#include "support/settings.h"

// ---- Random sequences

enum { DEGREE = 8, STEPS = 120, FEW = 3, MOST_VERTICES = 4200 };

typedef struct {
    GrB_Matrix A, copy;
    GrB_Index n, spacing; // the vertices in use are the first n multiples of the spacing
    bool is_iso;
} Graph;

static GrB_Index size_of(const Graph *g) {
    return g->n * g->spacing;
}

// Most draws come from a few vertices, so that the queries meet the edits.
static GrB_Index draw_vertex(Trial *t, const Graph *g) {
    GrB_Index near_end = (g->n - 4 + dice_below(&t->dice, 8)) % g->n;
    return g->spacing * (dice_percent(&t->dice, 80) ? near_end : dice_below(&t->dice, g->n));
}

static int32_t draw_weight(Trial *t, const Graph *g) {
    return g->is_iso ? 1 : (int32_t)dice_below(&t->dice, 9);
}

// The checksum does not depend on the order of the entries. This frees the matrix.
static void note_entries(Trial *t, GrB_Matrix C) {
    GrB_Index count = 0;
    OK(CALL(GrB_Matrix_nvals)(&count, C));
    GrB_Index *rows = calloc(2 * count + 1, sizeof *rows), *columns = rows + count, listed = count;
    int32_t *values = calloc(count + 1, sizeof *values);
    OK(CALL(GrB_Matrix_extractTuples_INT32)(rows, columns, values, &listed, C));
    uint64_t sum = 0;
    for (GrB_Index k = 0; k < listed; k++)
        sum += dice_bits(&(Dice){(rows[k] * 1000003 + columns[k]) * 1000003 + (uint64_t)values[k]});
    fprintf(t->transcript, "%" PRIu64 " %" PRIu64 " %x; ", count, listed, (unsigned)sum);
    free(rows);
    free(values);
    OK(CALL(GrB_Matrix_free)(&C));
}

static GrB_Matrix blank(Trial *t, GrB_Index rows, GrB_Index columns) {
    GrB_Matrix C = NULL;
    OK(CALL(GrB_Matrix_new)(&C, OBJECT(GrB_INT32), rows, columns));
    if (t->is_oracle)
        oracle_hold_sparse(C, columns > UINT32_MAX);
    return C;
}

static GrB_Vector few_vertices(Trial *t, const Graph *g, uint64_t count) {
    GrB_Vector u = NULL;
    OK(CALL(GrB_Vector_new)(&u, OBJECT(GrB_INT32), size_of(g)));
    for (uint64_t k = 0; k < count; k++)
        OK(CALL(GrB_Vector_setElement_INT32)(u, (int32_t)k, draw_vertex(t, g)));
    return u;
}

static GrB_Matrix few_edges(Trial *t, const Graph *g, GrB_Index rows) {
    GrB_Matrix F = blank(t, rows, size_of(g));
    for (int32_t k = 0; k < FEW; k++) {
        GrB_Index row = draw_vertex(t, g) % rows;
        OK(CALL(GrB_Matrix_setElement_INT32)(F, k + 1, row, draw_vertex(t, g)));
    }
    return F;
}

static void edit(Trial *t, Graph *g) {
    GrB_Index row = draw_vertex(t, g), column = draw_vertex(t, g);
    OK(dice_percent(&t->dice, 35) ? CALL(GrB_Matrix_removeElement)(g->A, row, column)
                                  : CALL(GrB_Matrix_setElement_INT32)(g->A, draw_weight(t, g), row, column));
}

static void count(Trial *t, Graph *g) {
    GrB_Index entries = 0;
    OK(CALL(GrB_Matrix_nvals)(&entries, g->A));
    fprintf(t->transcript, "count %" PRIu64 "; ", entries);
}

static void extract_rows(Trial *t, Graph *g) {
    GrB_Index rows[FEW];
    for (size_t k = 0; k < FEW; k++)
        rows[k] = draw_vertex(t, g);
    GrB_Index picked = 1 + dice_below(&t->dice, FEW);
    GrB_Matrix C = blank(t, picked, size_of(g));
    OK(CALL(GrB_Matrix_extract)(C, NULL, NULL, g->A, rows, picked, OBJECT(GrB_ALL), size_of(g), NULL));
    note_entries(t, C);
}

// The oracle's positional products can give a wrong index in a hypersparse matrix.
static GrB_Semiring draw_semiring(Trial *t, const Graph *g) {
    return g->spacing > UINT32_MAX || t->has_few_types || dice_percent(&t->dice, 75)
               ? OBJECT(GrB_PLUS_TIMES_SEMIRING_INT32)
               : OBJECT(GxB_PLUS_SECONDI_INT32);
}

static void multiply_vector(Trial *t, Graph *g) {
    bool is_masked = dice_percent(&t->dice, 50);
    GrB_Vector u = few_vertices(t, g, dice_below(&t->dice, FEW + 1)), w = few_vertices(t, g, 1);
    GrB_Vector mask = is_masked ? few_vertices(t, g, FEW) : NULL;
    if (is_masked && g->spacing == 1 && dice_percent(&t->dice, 70))
        OK(CALL(GrB_Vector_assign_INT32)(u, NULL, NULL, 2, OBJECT(GrB_ALL), g->n, NULL));
    const GrB_Descriptor descriptors[] = {NULL, NULL, OBJECT(GrB_DESC_RS), OBJECT(GrB_DESC_C)};
    GrB_Descriptor descriptor = is_masked ? DICE_PICK(&t->dice, descriptors) : NULL;
    GrB_Semiring semiring = draw_semiring(t, g);
    OK(dice_percent(&t->dice, 50) ? CALL(GrB_vxm)(w, mask, NULL, semiring, u, g->A, descriptor)
                                  : CALL(GrB_mxv)(w, mask, NULL, semiring, g->A, u, descriptor));
    GrB_Matrix C = NULL;
    OK(CALL(GrB_Matrix_diag)(&C, w, 0));
    note_entries(t, C);
    OK(CALL(GrB_Vector_free)(&u));
    OK(CALL(GrB_Vector_free)(&w));
    OK(CALL(GrB_Vector_free)(&mask));
}

static void multiply_matrix(Trial *t, Graph *g) {
    GrB_Matrix F = few_edges(t, g, 2);
    GrB_Descriptor descriptor = dice_percent(&t->dice, 40) ? OBJECT(GrB_DESC_T1) : NULL;
    OK(CALL(GrB_mxm)(F, NULL, NULL, draw_semiring(t, g), F, g->A, descriptor));
    note_entries(t, F);
}

static void add_in_place(Trial *t, Graph *g) {
    GrB_Matrix B = few_edges(t, g, size_of(g));
    GrB_BinaryOp op = dice_percent(&t->dice, 50) ? OBJECT(GrB_PLUS_INT32) : OBJECT(GrB_MINUS_INT32);
    bool is_first = dice_percent(&t->dice, 70);
    if (!g->is_iso)
        OK(CALL(GrB_Matrix_eWiseAdd_BinaryOp)(g->A, NULL, NULL, op, is_first ? g->A : B, is_first ? B : g->A,
                                              NULL));
    OK(CALL(GrB_Matrix_free)(&B));
}

static void grow(Trial *t, Graph *g) {
    g->n++;
    OK(CALL(GrB_Matrix_resize)(g->A, size_of(g), size_of(g)));
}

// The copy must keep its entries through all that happens to the original. Some calls keep a transpose too.
static void copy_now_and_then(Trial *t, Graph *g) {
    if (!dice_percent(&t->dice, 30))
        return;
    if (g->copy)
        note_entries(t, g->copy);
    bool transposes = dice_percent(&t->dice, 60);
    g->copy = transposes ? blank(t, size_of(g), size_of(g)) : NULL;
    OK(transposes ? CALL(GrB_Matrix_eWiseMult_BinaryOp)(g->copy, NULL, NULL, OBJECT(GrB_PLUS_INT32), g->A,
                                                        g->A, OBJECT(GrB_DESC_T1))
                  : CALL(GrB_Matrix_dup)(&g->copy, g->A));
}

static void build_band(Trial *t, const Graph *g) {
    static GrB_Index rows[MOST_VERTICES * DEGREE], columns[MOST_VERTICES * DEGREE];
    static int32_t weights[MOST_VERTICES * DEGREE];
    for (GrB_Index k = 0; k < g->n * DEGREE; k++) {
        rows[k] = k / DEGREE * g->spacing;
        columns[k] = (k / DEGREE + k % DEGREE) % g->n * g->spacing;
        weights[k] = draw_weight(t, g);
    }
    OK(CALL(GrB_Matrix_build_INT32)(g->A, rows, columns, weights, g->n * DEGREE, OBJECT(GrB_PLUS_INT32)));
}

static void random_traffic(Trial *t) {
    static void (*const steps[])(Trial *, Graph *) = {edit,
                                                      edit,
                                                      edit,
                                                      edit,
                                                      count,
                                                      count,
                                                      extract_rows,
                                                      multiply_vector,
                                                      multiply_vector,
                                                      multiply_matrix,
                                                      add_in_place,
                                                      grow,
                                                      copy_now_and_then};
    static const GrB_Index sizes[] = {100, 400, MOST_VERTICES}, spacings[] = {1, 1, 1, 30, UINT64_C(1) << 32};
    Graph g = {.n = DICE_PICK(&t->dice, sizes)};
    g.spacing = t->has_few_types ? 1 : DICE_PICK(&t->dice, spacings);
    g.is_iso = !t->has_few_types && dice_percent(&t->dice, 25);
    g.A = blank(t, size_of(&g), size_of(&g));
    build_band(t, &g);
    for (unsigned step = 0; step < STEPS; step++)
        DICE_PICK(&t->dice, steps)(t, &g);
    note_entries(t, g.A);
    if (g.copy)
        note_entries(t, g.copy);
}

TEST_ON_BOTH(updates, random_sequences_agree_with_the_oracle) {
    api_tables_open();
    set_tuning("entries_per_edit", 16);
    set_tuning("grain", 4096);
    compare_trials(random_traffic, rig_is_on_opencl() ? 2 : 16, rig_is_on_opencl());
    api_tables_close();
}

// ---- Costs

enum { VERTICES = 20000, ROUNDS = 20 };

// Row i has a 1 in the columns i to i + DEGREE - 1, modulo the size, except for a 2 in the first of them.
static GrB_Matrix band(void) {
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_INT32, VERTICES, VERTICES));
    for (GrB_Index row = 0; row < VERTICES; row++)
        for (GrB_Index k = 0; k < DEGREE; k++)
            OK(GrB_Matrix_setElement(A, k == 0 ? 2 : 1, row, (row + k) % VERTICES));
    OK(GrB_wait(A, GrB_MATERIALIZE));
    return A;
}

static const Storage *storage_of(const void *object) {
    return &((const Matrix *)object)->storage;
}

static GrB_Vector unit_vector(GrB_Index size, GrB_Index index) {
    GrB_Vector u = NULL;
    OK(GrB_Vector_new(&u, GrB_INT32, size));
    OK(GrB_Vector_setElement(u, 1, index));
    return u;
}

static void expect_sum(GrB_Vector w, int32_t expected) {
    int32_t sum = 0;
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT32, w, NULL));
    cr_expect_eq(sum, expected, "%d, not %d", sum, expected);
}

static void expect_count(GrB_Matrix A, GrB_Index expected) {
    GrB_Index entries = 0;
    OK(GrB_Matrix_nvals(&entries, A));
    cr_expect_eq(entries, expected);
}

TEST_ON_BOTH(updates, small_queries_leave_the_matrix_unmerged) {
    set_tuning("entries_per_edit", 256);
    GrB_Matrix A = band();
    for (GrB_Index k = 0; k < ROUNDS; k++) {
        GrB_Index size = VERTICES + k + 1;
        OK(GrB_Matrix_resize(A, size, size));
        OK(GrB_Matrix_removeElement(A, k, k));
        OK(GrB_Matrix_setElement(A, 10, k, size - 1));
        OK(GrB_Matrix_setElement(A, 10, size - 1, k));
        expect_count(A, (GrB_Index)VERTICES * DEGREE + k + 1);
        GrB_Vector u = unit_vector(size, k), w = unit_vector(size, 0);
        OK(GrB_Col_extract(w, NULL, NULL, A, GrB_ALL, size, k, GrB_DESC_T0));
        expect_sum(w, DEGREE + 9);
        OK(GrB_mxv(w, u, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, w, GrB_DESC_RS));
        expect_sum(w, DEGREE + 99);
        OK(GrB_vxm(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, u, A, NULL));
        expect_sum(w, DEGREE + 9);
        cr_expect_eq(((Matrix *)A)->log.count, 3 * (k + 1));
        OK(GrB_free(&u));
        OK(GrB_free(&w));
    }
    OK(GrB_free(&A));
}

TEST_ON_BOTH(updates, small_masks_and_columns_leave_the_matrix_unmerged) {
    set_tuning("entries_per_edit", 256);
    GrB_Matrix A = band(), few = NULL, C = NULL;
    OK(GrB_Matrix_new(&C, GrB_INT32, VERTICES, VERTICES));
    for (GrB_Index k = DEGREE; k < 2 * (GrB_Index)DEGREE; k += 2) {
        GrB_Vector u = unit_vector(VERTICES, k), w = unit_vector(VERTICES, 0);
        OK(GrB_Matrix_diag(&few, u, 0));
        OK(GrB_Matrix_removeElement(A, k, k));
        OK(GrB_eWiseMult(C, NULL, NULL, GrB_TIMES_INT32, few, A, NULL));
        expect_count(C, 0);
        OK(GrB_Matrix_setElement(A, 10, k, k));
        OK(GrB_Matrix_setElement(A, 100, VERTICES / 2, k));
        OK(GrB_select(C, few, NULL, GrB_VALUEGT_INT32, A, 2, GrB_DESC_RS));
        expect_count(C, 1);
        OK(GrB_Col_extract(w, NULL, NULL, A, GrB_ALL, VERTICES, k, NULL));
        expect_sum(w, DEGREE + 109);
        OK(GrB_reduce(w, u, NULL, GrB_PLUS_MONOID_INT32, A, GrB_DESC_RS));
        expect_sum(w, DEGREE + 9);
        cr_expect_eq(((Matrix *)A)->log.count, k - DEGREE + 2);
        OK(GrB_free(&few));
        OK(GrB_free(&u));
        OK(GrB_free(&w));
    }
    OK(GrB_free(&A));
    OK(GrB_free(&C));
}

// The ids are scattered, so what the search has seen can neither be dense nor grow at its end.
TEST_ON(cpu, updates, a_search_in_a_huge_space_seldom_merges_what_it_has_seen) {
    const GrB_Index length = 600, size = UINT64_C(1) << 40, step = 0x9E3779B97F;
    set_tuning("entries_per_edit", 4);
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_INT32, size, size));
    for (GrB_Index k = 0; k < length; k++) {
        OK(GrB_Matrix_setElement(A, 1, k * step % size, (k + 1) * step % size));
        OK(GrB_Matrix_setElement(A, 1, k * step % size, k / 2 * step % size));
    }
    GrB_Vector frontier = unit_vector(size, 0), seen = unit_vector(size, 0), ends = unit_vector(2, 0);
    GrB_Index merges = 0;
    for (GrB_Index level = 0; level <= length; level++) {
        OK(GrB_assign(seen, frontier, NULL, (int32_t)level, GrB_ALL, size, GrB_DESC_S));
        OK(GrB_vxm(frontier, seen, NULL, GrB_MIN_FIRST_SEMIRING_INT32, frontier, A, GrB_DESC_RSC));
        OK(GrB_extract(ends, NULL, NULL, seen, LIST(0, level * step % size), 2, NULL));
        expect_sum(ends, (int32_t)level);
        merges += ((Matrix *)seen)->log.count == 0;
    }
    cr_expect_lt(merges, length / 4, "%" PRIu64 " merges", merges);
    expect_sum(seen, (int32_t)(length * (length + 1) / 2));
    OK(GrB_free(&A));
    OK(GrB_free(&frontier));
    OK(GrB_free(&seen));
    OK(GrB_free(&ends));
}

TEST_ON(cpu, updates, many_small_queries_bring_on_the_merge) {
    GrB_Matrix A = band();
    GrB_Vector w = unit_vector(VERTICES, 0);
    OK(GrB_Matrix_removeElement(A, 0, 0));
    for (GrB_Index k = 0; k < VERTICES && ((Matrix *)A)->log.count > 0; k++)
        OK(GrB_Col_extract(w, NULL, NULL, A, GrB_ALL, VERTICES, k, GrB_DESC_T0));
    cr_expect_eq(((Matrix *)A)->log.count, 0);
    OK(GrB_free(&A));
    OK(GrB_free(&w));
}

// One of the readers merges the log while the others are reading through it.
TEST_ON(cpu, updates, threads_read_through_one_log) {
    enum { READS = 1200 };
    set_tuning("entries_per_edit", 256);
    GrB_Matrix A = band();
    for (GrB_Index k = 0; k < ROUNDS; k++)
        OK(GrB_Matrix_removeElement(A, k, k));
#pragma omp parallel for num_threads(3)
    for (int read = 0; read < READS; read++) {
        GrB_Vector w = unit_vector(VERTICES, (GrB_Index)read % ROUNDS);
        OK(GrB_vxm(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, w, A, NULL));
        GrB_Index found = 0, entries = 0;
        OK(GrB_Vector_nvals(&found, w));
        OK(GrB_Matrix_nvals(&entries, A));
        if (found != DEGREE - 1 || entries != VERTICES * DEGREE - ROUNDS)
            cr_expect_fail("read %d found %" PRIu64 " of %" PRIu64, read, found, entries);
        OK(GrB_free(&w));
    }
    cr_expect_eq(((Matrix *)A)->log.count, 0);
    OK(GrB_free(&A));
}

TEST_ON(cpu, updates, overwriting_and_growing_keep_the_arrays) {
    GrB_Matrix A = band();
    OK(GrB_Matrix_resize(A, VERTICES + 1, VERTICES + 1));
    const Storage before = *storage_of(A);
    for (GrB_Index k = 0; k < ROUNDS; k++) {
        OK(GrB_Matrix_setElement(A, 7, k, k));
        OK(GrB_Matrix_resize(A, VERTICES + 2 + k, VERTICES + 2 + k));
        OK(GrB_wait(A, GrB_MATERIALIZE));
        cr_assert_arr_eq(storage_of(A)->buffers, before.buffers, sizeof before.buffers);
    }
    int32_t sum = 0;
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT32, A, NULL));
    cr_expect_eq(sum, VERTICES * (DEGREE + 1) + 5 * ROUNDS);
    OK(GrB_free(&A));
}

static size_t bytes_of(GrB_Vector v) {
    size_t bytes = 0;
    OK(GxB_Vector_memoryUsage(&bytes, v));
    return bytes;
}

TEST_ON(cpu, updates, a_small_mask_or_addend_costs_its_own_size) {
    GrB_Matrix A = band();
    GrB_Vector few = unit_vector(VERTICES, 5), full = unit_vector(VERTICES, 0), w = unit_vector(VERTICES, 0);
    OK(GrB_assign(full, NULL, GrB_PLUS_INT32, 1, GrB_ALL, VERTICES, NULL));
    OK(GrB_mxv(w, few, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, full, GrB_DESC_RS));
    expect_sum(w, DEGREE + 1);
    cr_expect_lt(bytes_of(w), 1000);
    const Buffer *values = storage_of(full)->values;
    OK(GrB_eWiseAdd(full, NULL, NULL, GrB_PLUS_INT32, full, few, NULL));
    cr_expect_eq(storage_of(full)->values, values);
    expect_sum(full, VERTICES + 2);
    OK(GrB_free(&A));
    OK(GrB_free(&few));
    OK(GrB_free(&full));
    OK(GrB_free(&w));
}

// Two searches go along the band at once. Once what they have seen is dense, no step passes over it.
TEST_ON(cpu, updates, a_batch_of_searches_updates_its_rows_in_place) {
    enum { LEVELS = 200 };
    GrB_Matrix A = band(), frontier = NULL, seen = NULL;
    OK(GrB_Matrix_new(&frontier, GrB_INT32, 2, VERTICES));
    OK(GrB_Matrix_new(&seen, GrB_INT32, 2, VERTICES));
    OK(GrB_Matrix_setElement(frontier, 1, 0, 0));
    OK(GrB_Matrix_setElement(frontier, 1, 1, VERTICES / 2));
    const Buffer *halfway = NULL;
    for (int level = 0; level <= LEVELS; level++) {
        OK(GrB_eWiseAdd(seen, NULL, NULL, GrB_PLUS_INT32, seen, frontier, NULL));
        OK(GrB_mxm(frontier, seen, NULL, GrB_MIN_FIRST_SEMIRING_INT32, frontier, A, GrB_DESC_RSC));
        halfway = level == LEVELS / 2 ? storage_of(seen)->present : halfway;
    }
    cr_expect(halfway && storage_of(seen)->present == halfway);
    expect_count(seen, (GrB_Index)2 * (1 + LEVELS * (DEGREE - 1)));
    OK(GrB_free(&A));
    OK(GrB_free(&frontier));
    OK(GrB_free(&seen));
}

TEST_ON_BOTH(updates, a_tall_matrix_with_one_entry_takes_bytes) {
#define AS_SHIPPED(name, value, shrunk) .name = (value),
    tuning.unlisted_rows = (Tuning){HOST_SETTINGS(AS_SHIPPED)}.unlisted_rows;
    GrB_Matrix A = NULL;
    size_t bytes = 0;
    OK(GrB_Matrix_new(&A, GrB_INT32, 65000, 65000));
    OK(GrB_Matrix_setElement(A, 1, 7, 7));
    OK(GrB_wait(A, GrB_MATERIALIZE));
    OK(GxB_Matrix_memoryUsage(&bytes, A));
    cr_expect_lt(bytes, 1000);
    OK(GrB_free(&A));
}
