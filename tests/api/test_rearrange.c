// What the comparisons with the oracle leave out of sort, reshape, the diagonals and the lists that are
// vectors: edge values, huge shapes, schedules, transfers, and the polymorphic and older names.
#include "api/both_devices.h"
#include "api/refusal.h"
#include "formats/matrix.h"

Test(rearrange, zeros_tie_and_nans_come_last, .init = literals_start_on_cpu, .fini = literals_stop) {
    GrB_Vector u = literal_vector(GrB_FP32, "nan 0 -inf _ -0 inf -1"),
               p = literal_vector(GrB_INT64, "_ _ _ _ _ _ _");
    OK(GxB_sort(NULL, p, GrB_LT_FP32, u, NULL));
    HOLDS(p, "2 6 1 4 5 0 _");
    OK(GxB_sort(NULL, p, GrB_GE_FP64, u, NULL));
    HOLDS(p, "5 1 4 6 2 0 _");
}

static void sort_extremes(void) {
    enum { COUNT = 300 };
    static const int64_t cycle[] = {INT64_MAX, INT64_MIN, -1};
    GrB_Vector u = NULL;
    OK(GrB_Vector_new(&u, GrB_INT64, COUNT));
    for (GrB_Index k = 0; k < COUNT; k++)
        OK(GrB_Vector_setElement(u, cycle[k % 3], k));
    OK(GxB_sort(NULL, u, GrB_LT_INT64, u, NULL));
    int64_t order[COUNT];
    OK(GrB_Vector_extractTuples(NULL, order, &(GrB_Index){COUNT}, u));
    for (int64_t k = 0; k < COUNT; k++)
        cr_assert_eq(order[k], 3 * (k % 100) + (k / 100 + 1) % 3);
    GrB_free(&u);
}

WORKS_ON_BOTH(rearrange, the_widest_keys_keep_their_ties) {
    if (rig_is_on_opencl())
        OK(gn_implementation_pin("sort_radix_opencl"));
    sort_extremes();
}

typedef struct {
    double weight, other;
} Pair;

static void is_lighter(void *z, const void *x, const void *y) {
    *(bool *)z = ((const Pair *)x)->weight < ((const Pair *)y)->weight;
}

Test(rearrange, a_users_type_sorts_without_source, .init = literals_start_on_cpu, .fini = literals_stop) {
    GrB_Type type = NULL;
    GrB_BinaryOp op = NULL;
    GrB_Vector u = NULL, p = literal_vector(GrB_UINT64, "_ _ _ _");
    OK(GrB_Type_new(&type, sizeof(Pair)));
    OK(GrB_BinaryOp_new(&op, is_lighter, GrB_BOOL, type, type));
    OK(GrB_Vector_new(&u, type, 4));
    OK(GrB_Vector_build_UDT(u, (GrB_Index[]){0, 2, 3}, (Pair[]){{5, 1}, {2, 9}, {2, 3}}, 3, NULL));
    REFUSES(GrB_DOMAIN_MISMATCH, "the input", GxB_sort(u, p, GrB_LT_FP64, u, NULL));
    REFUSES(GrB_DOMAIN_MISMATCH, "the output", GxB_sort(p, NULL, op, u, NULL));
    REFUSES(GrB_DOMAIN_MISMATCH, "a list", GrB_extract(p, NULL, NULL, p, u, NULL));
    OK(GxB_sort(u, p, op, u, NULL));
    HOLDS(p, "2 3 0 _");
    Pair second = {0};
    OK(GrB_Vector_extractElement_UDT(&second, u, 1));
    cr_expect_eq(second.other, 3);
    GrB_free(&u);
    GrB_free(&op);
    GrB_free(&type);
}

Test(rearrange, huge_shapes, .init = literals_start_on_cpu, .fini = literals_stop) {
    const GrB_Index side = (GrB_Index)1 << 30;
    GrB_Matrix A = NULL, copy = NULL;
    GrB_Vector v = NULL;
    OK(GrB_Matrix_new(&A, GrB_INT32, side, side));
    OK(GrB_Vector_new(&v, GrB_INT32, side - 2));
    OK(GrB_Matrix_setElement(A, 7, side - 1, side - 3));
    OK(GxB_Vector_diag(v, A, -2, NULL));
    GIVES(GrB_SUCCESS, GxB_Vector_isStoredElement(v, side - 3));
    OK(GxB_Matrix_reshape(A, false, side * side / 4, 4, NULL));
    GIVES(GrB_SUCCESS, GxB_Matrix_isStoredElement(A, side * side / 4 - 1, 1));
    OK(GxB_sort(A, NULL, GrB_LT_INT32, A, NULL));
    GIVES(GrB_SUCCESS, GxB_Matrix_isStoredElement(A, side * side / 4 - 1, 0));
    // This product would equal the number of cells if it wrapped.
    REFUSES(GrB_DIMENSION_MISMATCH, "cells", GxB_Matrix_reshape(A, false, side * side, 17, NULL));
    OK(GxB_resize(A, 8 * side, 8 * side));
    REFUSES(GrB_OUT_OF_MEMORY, "cells", GxB_Matrix_reshapeDup(&copy, A, true, 4 * side, 16 * side, NULL));
    cr_expect_null(copy);
    GrB_free(&A);
    GrB_free(&v);
}

Test(rearrange, a_dense_reshape_in_its_own_order_moves_nothing, .init = literals_start_on_cpu,
     .fini = literals_stop) {
    for (int by_column = 0; by_column < 2; by_column++) {
        GrB_Matrix A = literal_matrix(GrB_INT32, "1 2 3; 4 5 6");
        OK(gn_matrix_convert(A, by_column ? GN_FORMAT_DENSE_BY_COLUMN : GN_FORMAT_DENSE_BY_ROW, NULL));
        const Buffer *values = ((Matrix *)A)->storage.values;
        OK(GxB_Matrix_reshape(A, by_column, 3, 2, NULL));
        cr_expect_eq(((Matrix *)A)->storage.values, values);
        HOLDS(A, by_column ? "1 5; 4 3; 2 6" : "1 2; 3 4; 5 6");
    }
}

Test(rearrange, a_packed_matrix_has_diagonals, .init = literals_start_on_cpu, .fini = literals_stop) {
    GrB_Matrix A = literal_matrix(GrB_INT32, "1 _ _; 2 3 _; 4 5 6");
    GrB_Vector v = integers("9 9");
    OK(gn_matrix_convert(A, GN_FORMAT_PACKED_LOWER, NULL));
    OK(GxB_Vector_diag(v, A, -1, NULL));
    HOLDS(v, "2 5");
    OK(GxB_Vector_diag(v, A, 1, NULL));
    HOLDS(v, "_ _");
    OK(GxB_Matrix_reshape(A, true, 1, 9, NULL));
    HOLDS(A, "1 2 4 _ 3 5 _ _ 6");
}

WORKS_ON_BOTH(rearrange, a_list_is_checked_and_may_be_the_output) {
    GrB_Vector f = integers("1 2 3 3");
    OK(GrB_extract(f, NULL, NULL, f, f, NULL));
    HOLDS(f, "2 3 3 3");
    REFUSES(GrB_INDEX_OUT_OF_BOUNDS, "4 at position 2",
            GrB_extract(f, NULL, NULL, f, integers("0 1 4 2"), NULL));
    REFUSES(GrB_INDEX_OUT_OF_BOUNDS, "at position 1",
            GrB_assign(f, NULL, NULL, integers("8 8"), integers("0 -1"), NULL));
    HOLDS(f, "2 3 3 3");
}

TEST_ON(opencl, rearrange, a_list_stays_on_the_device) {
    enum { COUNT = 4000 };
    GrB_Vector f = NULL;
    OK(GrB_Vector_new(&f, GrB_INT32, COUNT));
    OK(GrB_assign(f, NULL, NULL, 0, GrB_ALL, COUNT, NULL));
    OK(GrB_apply(f, NULL, NULL, GrB_ROWINDEX_INT32, f, 0, NULL));
    OK(GxB_sort(f, NULL, GrB_GT_INT32, f, NULL));
    uint64_t before = 0, after = 0;
    gn_device_transfers(&before, NULL);
    OK(GrB_extract(f, NULL, NULL, f, f, NULL));
    OK(GrB_wait(f, GrB_MATERIALIZE));
    gn_device_transfers(&after, NULL);
    cr_expect_lt(after - before, COUNT);
    int32_t value = 0;
    OK(GrB_Vector_extractElement(&value, f, 17));
    cr_expect_eq(value, 17);
    GrB_free(&f);
}

WORKS_ON_BOTH(rearrange, a_schedule_reads_its_lists_in_each_run) {
    GrB_Vector u = integers("30 10 20"), p = integers("_ _ _"), w = integers("_ _ _"),
               built = integers("_ _ _");
    GrB_Matrix D = sparse("_ _ _; _ _ _; _ _ _");
    GrB_Descriptor desc = NULL;
    OK(GrB_Descriptor_new(&desc));
    rig_begin();
    OK(GxB_sort(NULL, p, GrB_LT_INT32, u, NULL));
    OK(GrB_extract(w, NULL, GrB_PLUS_INT32, u, p, desc));
    OK(GrB_Vector_clear(built));
    OK(GrB_Vector_build(built, p, w, NULL, NULL));
    OK(GxB_Matrix_diag(D, built, 0, NULL));
    OK(GxB_Vector_diag(u, D, 0, NULL));
    rig_end();
    GrB_free(&desc);
    HOLDS(p, "_ _ _");
    rig_run();
    HOLDS(w, "10 20 30");
    OK(GrB_Vector_setElement(u, 1, 0));
    rig_run();
    HOLDS(p, "0 1 2");
    HOLDS(u, "11 30 50");
}

Test(rearrange, polymorphic_names_take_vectors_as_lists, .init = literals_start_on_cpu,
     .fini = literals_stop) {
    GrB_Vector back = integers("1 0"), u = integers("5 6"), w = integers("_ _"), rows = integers("_");
    GrB_Matrix A = sparse("_ _; _ _"), C = sparse("_ _; _ _");
    GrB_Scalar s = literal_scalar(GrB_INT32, "9");
    OK(GrB_Matrix_build(A, back, back, u, NULL, NULL));
    OK(GrB_extract(C, NULL, NULL, A, back, NULL, NULL));
    HOLDS(C, "_ 5; 6 _");
    OK(GrB_extract(w, NULL, NULL, A, back, 0, NULL));
    HOLDS(w, "_ 6");
    OK(GrB_assign(C, NULL, NULL, u, 0, back, NULL));
    OK(GxB_subassign(C, NULL, GrB_PLUS_INT32, u, back, 1, NULL));
    HOLDS(C, "6 11; 6 5");
    OK(GrB_assign(C, NULL, NULL, A, back, back, NULL));
    OK(GxB_subassign(C, NULL, GrB_PLUS_INT32, s, back, back, NULL));
    HOLDS(C, "14 9; 9 15");
    OK(GrB_Matrix_extractTuples(rows, NULL, w, C, NULL));
    HOLDS(rows, "0 0 1 1");
    HOLDS(w, "14 9 9 15");
    OK(GrB_extract(u, NULL, NULL, w, (GrB_Index[]){3, 0}, 2, NULL));
    OK(GrB_assign(C, NULL, NULL, u, 0, (GrB_Index[]){1, 0}, 2, NULL));
    HOLDS(C, "14 15; 9 15");
    OK(GrB_Vector_clear(u));
    OK(GrB_Vector_build(u, back, s, NULL));
    OK(GrB_Vector_extractTuples(NULL, w, u, NULL));
    HOLDS(w, "9 9");
}

Test(rearrange, older_names, .init = literals_start_on_cpu, .fini = literals_stop) {
    GxB_Scalar s = NULL, copy = NULL;
    GrB_Matrix A = sparse("1 2"), C = sparse("_ _ _ _");
    GrB_Vector v = integers("1 2");
    GrB_Index count = 9;
    const char *message = NULL;
    int16_t value = 0;
    OK(GxB_Scalar_new(&s, GrB_INT32));
    OK(GxB_Scalar_setElement_FP64(s, 10.5));
    OK(GxB_Scalar_wait(&s));
    OK(GxB_Scalar_dup(&copy, s));
    OK(GxB_Scalar_clear(s));
    OK(GxB_Scalar_nvals(&count, s));
    OK(GxB_Scalar_extractElement_INT16(&value, copy));
    OK(GxB_Scalar_error(&message, s));
    cr_expect(count == 0 && value == 10 && message);
    OK(GxB_kron(C, NULL, NULL, GrB_MINUS_INT32, A, A, NULL));
    OK(GxB_Matrix_apply_BinaryOp1st(C, NULL, NULL, GrB_MINUS_INT32, copy, C, NULL));
    OK(GxB_Matrix_resize(C, 1, 3));
    HOLDS(C, "10 11 9");
    OK(GxB_Vector_apply_BinaryOp2nd(v, NULL, NULL, GrB_MINUS_INT32, v, copy, NULL));
    OK(GxB_Vector_resize(v, 3));
    HOLDS(v, "-9 -8 _");
    OK(GxB_Scalar_free(&s));
    OK(GxB_Scalar_free(&copy));
}

static void sort_with(const char *implementation) {
    GrB_Matrix A = sparse("3 _ 1 2 1 9 0; _ _ _ _ _ _ _; _ 5 _ _ _ _ 4");
    GrB_Matrix P = literal_matrix(GrB_UINT32, "0 0 0 0 0 0 0; 0 0 0 0 0 0 0; 0 0 0 0 0 0 0");
    OK(gn_implementation_pin(implementation));
    OK(GxB_sort(NULL, P, GrB_LT_INT32, A, NULL));
    HOLDS(P, "6 2 4 3 0 5 _; _ _ _ _ _ _ _; 6 1 _ _ _ _ _");
    cr_expect_gt(tasks_of(implementation), 0);
}

Test(small, sort_reshape_and_lists) {
    library_suit_oclgrind();
    library_start("opencl");
    sort_with("sort_radix_opencl");
    sort_with("sort_merge_opencl");
    GrB_Matrix A = sparse("1 _ 3; _ 5 _");
    GrB_Vector w = integers("_ _ _");
    OK(GxB_Matrix_reshape(A, false, 3, 2, NULL));
    OK(GrB_extract(w, NULL, NULL, A, integers("2 0 1"), 0, NULL));
    HOLDS(w, "5 1 3");
    cr_expect(tasks_of("reshape_opencl") > 0 && tasks_of("list_opencl") > 0);
    literals_stop();
}

// python-graphblas reshapes a vector in this way.
Test(rearrange, handles_may_be_cast, .init = literals_start_on_cpu, .fini = literals_stop) {
    GrB_Vector u = integers("4 _ 2 1"), first = integers("_");
    GrB_Matrix square = NULL, column = NULL;
    OK(GxB_Matrix_reshapeDup(&square, (GrB_Matrix)u, true, 2, 2, NULL));
    HOLDS(square, "4 2; _ 1");
    OK(GxB_Matrix_reshapeDup(&column, square, false, 4, 1, NULL));
    OK(GxB_Vector_sort((GrB_Vector)column, NULL, GrB_LT_INT32, (GrB_Vector)column, NULL));
    HOLDS(column, "1; 2; 4; _");
    OK(GxB_Matrix_sort((GrB_Matrix)u, NULL, GrB_GT_INT32, column, GrB_DESC_T0));
    HOLDS(u, "4 2 1 _");
    OK(GxB_Vector_diag(first, (GrB_Matrix)u, -1, NULL));
    HOLDS(first, "2");
    OK(GrB_Vector_extractTuples(NULL, (GrB_Vector)column, u, NULL));
    HOLDS(column, "4; 2; 1");
    GrB_free(&square);
    GrB_free(&column);
}

Test(rearrange, tiles_keep_the_orientation, .init = literals_start_on_cpu, .fini = literals_stop) {
    GrB_Matrix A = literal_matrix(GrB_INT32, "1 2 5; 3 _ 6"), tiles[2];
    for (int32_t format = GxB_BY_ROW; format <= GxB_BY_COL; format++) {
        OK(GxB_set(A, GxB_FORMAT, format));
        OK(GxB_Matrix_split(tiles, 1, 2, (GrB_Index[]){2}, (GrB_Index[]){2, 1}, A, NULL));
        for (size_t k = 0; k < 2; k++) {
            int32_t found = -1;
            OK(GrB_get(tiles[k], &found, GxB_FORMAT));
            cr_expect_eq(found, format);
            OK(GrB_free(&tiles[k]));
        }
    }
}
