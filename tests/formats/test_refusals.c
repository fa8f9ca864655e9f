// Bad input gets its status and a message with the actual sizes, and changes nothing.
#include "formats/specimen.h"

// `numbers` lists, with spaces between, those that the message must have.
#define REFUSES(code, numbers, call) \
    (trial_enter(), expect_refusal((code), (numbers), (call), #call), trial_leave())

static bool has_number(const char *text, unsigned long number) {
    for (char *end = NULL; *(text += strcspn(text, "0123456789")); text = end)
        if (strtoul(text, &end, 10) == number)
            return true;
    return false;
}

static void expect_refusal(GrB_Info code, const char *numbers, GrB_Info info, const char *call) {
    cr_expect_eq(info, code, "%s gave %d, not %d", call, info, code);
    for (char *end = NULL; info == code && *numbers; numbers = end) {
        unsigned long number = strtoul(numbers, &end, 10);
        cr_expect(has_number(gn_last_error(), number), "%s: %lu is not in \"%s\"", call, number,
                  gn_last_error());
    }
}

static Specimen sized(const char *form, GrB_Index rows, GrB_Index columns) {
    return specimen_new(form_named(form), SPECIES_INT32, (Shape){rows, columns}, false);
}

static void verify_and_free(Specimen *specimen) {
    specimen_verify(specimen);
    specimen_free(specimen);
}

ON_BOTH(refuses_mismatched_shapes) {
    Specimen A = sized("rows", 5, 7), B = sized("columns", 11, 13), C = sized("csr", 5, 13);
    gn_event *event = NULL;
    REFUSES(GrB_DIMENSION_MISMATCH, "5 7 11 13", gn_matrix_copy(B.matrix, A.matrix, NULL, NULL));
    REFUSES(GrB_DIMENSION_MISMATCH, "5 7 11 13", gn_matrix_copy(B.matrix, A.matrix, NULL, &event));
    cr_expect_null(event);
    REFUSES(GrB_DIMENSION_MISMATCH, "5 7", GrB_transpose(A.matrix, NULL, NULL, A.matrix, NULL));
    REFUSES(GrB_DIMENSION_MISMATCH, "5 7 11 13",
            gn_conjugate_transpose(B.matrix, NULL, NULL, A.matrix, NULL));
    GrB_Semiring semiring = GrB_PLUS_TIMES_SEMIRING_INT32;
    REFUSES(GrB_DIMENSION_MISMATCH, "7 11",
            GrB_mxm(C.matrix, NULL, NULL, semiring, A.matrix, B.matrix, NULL));
    REFUSES(GrB_DIMENSION_MISMATCH, "7 11 13",
            GrB_mxm(B.matrix, NULL, NULL, semiring, A.matrix, C.matrix, GrB_DESC_T0));
    verify_and_free(&A);
    verify_and_free(&B);
    verify_and_free(&C);
}

ON_BOTH(refuses_tiles_that_do_not_fit) {
    Specimen A = sized("rows", 5, 7), B = sized("csr", 6, 7), C = sized("columns", 11, 14);
    GrB_Matrix tiles[] = {A.matrix, B.matrix, B.matrix, A.matrix};
    REFUSES(GrB_DIMENSION_MISMATCH, "5 6", GxB_Matrix_concat(C.matrix, tiles, 2, 2, NULL));
    REFUSES(GrB_DIMENSION_MISMATCH, "7 14", GxB_Matrix_concat(C.matrix, tiles, 2, 1, NULL));
    REFUSES(GrB_INVALID_VALUE, "", GxB_Matrix_concat(C.matrix, tiles, 0, 2, NULL));
    REFUSES(GrB_NULL_POINTER, "", GxB_Matrix_concat(C.matrix, NULL, 2, 2, NULL));
    REFUSES(GrB_NULL_POINTER, "", GxB_Matrix_concat(C.matrix, (GrB_Matrix[]){A.matrix, NULL}, 2, 1, NULL));

    GrB_Index heights[] = {5, 6}, widths[] = {7, 9}, wrapping[] = {UINT64_MAX, 15};
    REFUSES(GrB_DIMENSION_MISMATCH, "14", GxB_Matrix_split(tiles, 2, 2, heights, widths, C.matrix, NULL));
    for (size_t k = 0; k < LENGTH_OF(tiles); k++)
        cr_expect_null(tiles[k]);
    REFUSES(GrB_DIMENSION_MISMATCH, "14", GxB_Matrix_split(tiles, 2, 2, heights, wrapping, C.matrix, NULL));
    REFUSES(GrB_NULL_POINTER, "", GxB_Matrix_split(tiles, 2, 2, heights, NULL, C.matrix, NULL));
    REFUSES(GrB_NULL_POINTER, "", GxB_Matrix_split(NULL, 2, 2, heights, widths, C.matrix, NULL));

    Grid grid = grid_at_random(SPECIES_INT32, (Shape){9, 1}, FILLED_WHOLLY, false);
    GrB_Vector w = vector_holding(&grid);
    REFUSES(GrB_DIMENSION_MISMATCH, "9 18", gn_vector_concat(w, (GrB_Vector[]){w, w}, 2));
    REFUSES(GrB_NULL_POINTER, "", gn_vector_concat(w, NULL, 1));
    require_vector(w, &grid);
    grid_free(&grid);
    MUST(GrB_Vector_free(&w));
    verify_and_free(&A);
    verify_and_free(&B);
    verify_and_free(&C);
}

ON_BOTH(refuses_to_pack_what_is_no_triangle) {
    GrB_Matrix made = NULL;
    REFUSES(GrB_DIMENSION_MISMATCH, "5 7", gn_matrix_new(&made, GrB_INT32, 5, 7, GN_FORMAT_PACKED_LOWER));
    REFUSES(GrB_INVALID_VALUE, "", gn_matrix_new(&made, GrB_INT32, 5, 7, (gn_format)9));
    cr_expect_null(made);
    Specimen wide = sized("rows", 5, 7), full = sized("rows", 9, 9), packed = sized("packed upper", 9, 9);
    Specimen diagonal = sized("diagonal of rows", 9, 9);
    GrB_Scalar fill = scalar_holding(SPECIES_INT32, &(int32_t){1}),
               empty = scalar_holding(SPECIES_INT32, NULL);
    REFUSES(GrB_DIMENSION_MISMATCH, "5 7", gn_matrix_convert(wide.matrix, GN_FORMAT_PACKED_UPPER, fill));
    REFUSES(GrB_INVALID_VALUE, "", gn_matrix_convert(wide.matrix, (gn_format)9, NULL));
    REFUSES(GrB_INVALID_VALUE, "36", gn_matrix_convert(full.matrix, GN_FORMAT_PACKED_LOWER, fill));
    REFUSES(GrB_INVALID_VALUE, "36", gn_matrix_convert(packed.matrix, GN_FORMAT_PACKED_LOWER, NULL));
    REFUSES(GrB_INVALID_VALUE, "36", gn_matrix_copy(packed.matrix, full.matrix, NULL, NULL));
    REFUSES(GrB_INVALID_VALUE, "36", gn_matrix_copy(packed.matrix, diagonal.matrix, NULL, NULL));
    REFUSES(GrB_INVALID_VALUE, "36", gn_matrix_copy(packed.matrix, diagonal.matrix, empty, NULL));
    MUST(GrB_Scalar_free(&fill));
    MUST(GrB_Scalar_free(&empty));
    verify_and_free(&wide);
    verify_and_free(&full);
    verify_and_free(&packed);
    verify_and_free(&diagonal);
}

// Uploads and downloads have the same rules.
static void refuses_array(GrB_Info code, const char *numbers, GrB_Matrix A, GrB_Index length,
                          const gn_layout *layout) {
    int32_t array[128] = {0}, zeros[LENGTH_OF(array)] = {0};
    gn_event *event = NULL;
    REFUSES(code, numbers, gn_matrix_upload(A, array, length, layout, NULL));
    REFUSES(code, numbers, gn_matrix_upload(A, array, length, layout, &event));
    REFUSES(code, numbers, gn_matrix_download(array, length, layout, A, NULL));
    REFUSES(code, numbers, gn_matrix_download(array, length, layout, A, &event));
    cr_expect_null(event);
    cr_expect_arr_eq(array, zeros, sizeof array);
}

ON_BOTH(refuses_arrays_of_the_wrong_length_or_layout) {
    Specimen A = sized("rows", 5, 7), packed = sized("packed lower", 9, 9);
    refuses_array(GrB_INVALID_VALUE, "45 81", packed.matrix, 45, NULL);
    refuses_array(GrB_INVALID_VALUE, "44 45", packed.matrix, 44, GN_LAYOUT(.format = GN_FORMAT_PACKED_LOWER));
    refuses_array(GrB_INVALID_VALUE, "46 45", packed.matrix, 46, GN_LAYOUT(.format = GN_FORMAT_PACKED_LOWER));
    refuses_array(GrB_INVALID_VALUE, "45", packed.matrix, 45,
                  GN_LAYOUT(.format = GN_FORMAT_PACKED_LOWER, .offset = 3));
    refuses_array(GrB_INVALID_VALUE, "34 35", A.matrix, 34, NULL);
    refuses_array(GrB_INVALID_VALUE, "46 47", A.matrix, 46, GN_LAYOUT(.leading_dimension = 10));
    refuses_array(GrB_INVALID_VALUE, "6 7", A.matrix, 128, GN_LAYOUT(.leading_dimension = 6));
    refuses_array(GrB_INVALID_VALUE, "4 5", A.matrix, 128,
                  GN_LAYOUT(.format = GN_FORMAT_DENSE_BY_COLUMN, .leading_dimension = 4));
    // Sizes that would wrap round to small ones.
    refuses_array(GrB_INVALID_VALUE, "", A.matrix, 128, GN_LAYOUT(.leading_dimension = 1ULL << 62));
    refuses_array(GrB_INVALID_VALUE, "", A.matrix, 128, GN_LAYOUT(.offset = UINT64_MAX - 10));
    refuses_array(GrB_INVALID_VALUE, "", packed.matrix, 40,
                  GN_LAYOUT(.format = GN_FORMAT_PACKED_LOWER, .offset = UINT64_MAX - 4));
    refuses_array(GrB_DIMENSION_MISMATCH, "5 7", A.matrix, 15, GN_LAYOUT(.format = GN_FORMAT_PACKED_LOWER));
    refuses_array(GrB_INVALID_VALUE, "", A.matrix, 35, GN_LAYOUT(.format = GN_FORMAT_CSR));
    refuses_array(GrB_INVALID_VALUE, "", A.matrix, 35, GN_LAYOUT(.part = (gn_part)4));
    refuses_array(GrB_INVALID_VALUE, "", A.matrix, 35, &(gn_layout){0});
    refuses_array(GrB_DOMAIN_MISMATCH, "", A.matrix, 35,
                  GN_LAYOUT(.type = species_type(SPECIES_THREE_BYTES)));
    REFUSES(GrB_NULL_POINTER, "", gn_matrix_upload(A.matrix, NULL, 35, NULL, NULL));
    REFUSES(GrB_NULL_POINTER, "", gn_matrix_download(NULL, 35, NULL, A.matrix, NULL));

    GrB_Vector v = NULL;
    int32_t array[9] = {0};
    MUST(GrB_Vector_new(&v, GrB_INT32, 9));
    REFUSES(GrB_INVALID_VALUE, "8 9", gn_vector_upload(v, array, 8, NULL, NULL));
    REFUSES(GrB_INVALID_VALUE, "8 9", gn_vector_download(array, 8, NULL, v, NULL));
    MUST(GrB_Vector_free(&v));
    verify_and_free(&A);
    verify_and_free(&packed);
}

ON_BOTH(refuses_views_out_of_range) {
    Specimen A = sized("columns", 5, 7);
    GrB_Matrix view = NULL;
    REFUSES(GrB_INVALID_INDEX, "2 4 5 7", gn_matrix_view_block(&view, A.matrix, 2, 0, 4, 1));
    REFUSES(GrB_INVALID_INDEX, "8 5 7", gn_matrix_view_block(&view, A.matrix, 0, 8, 1, 0));
    REFUSES(GrB_INVALID_INDEX, "5 7", gn_matrix_view_block(&view, A.matrix, 0, 2, 1, UINT64_MAX));
    REFUSES(GrB_INVALID_INDEX, "5 7", gn_matrix_view_block(&view, A.matrix, UINT64_MAX, 0, 2, 1));
    REFUSES(GrB_INVALID_VALUE, "", gn_matrix_view_part(&view, A.matrix, (gn_part)4));
    REFUSES(GrB_NULL_POINTER, "", gn_matrix_view_part(NULL, A.matrix, GN_PART_LOWER));
    REFUSES(GrB_NULL_POINTER, "", gn_matrix_view_part(&view, NULL, GN_PART_LOWER));
    cr_expect_null(view);
    RUN(gn_matrix_view_block(&view, A.matrix, 5, 7, 0, 0));
    MUST(GrB_Matrix_free(&view));
    verify_and_free(&A);
}

ON_BOTH(refuses_to_write_a_view) {
    Specimen view = sized("block of rows", 3, 3), empty = sized("empty csr", 3, 3);
    GrB_Matrix V = view.matrix, A = empty.matrix, blank = NULL;
    int32_t array[9] = {0};
    GrB_Index index = 0;
    REFUSES(GrB_INVALID_VALUE, "", GrB_Matrix_setElement_INT32(V, 1, 0, 0));
    REFUSES(GrB_INVALID_VALUE, "", GrB_Matrix_removeElement(V, 0, 0));
    REFUSES(GrB_INVALID_VALUE, "", GrB_Matrix_clear(V));
    REFUSES(GrB_INVALID_VALUE, "", GrB_transpose(V, NULL, NULL, A, NULL));
    REFUSES(GrB_INVALID_VALUE, "", GrB_Matrix_apply(V, NULL, NULL, GrB_AINV_INT32, V, NULL));
    REFUSES(GrB_INVALID_VALUE, "", GrB_mxm(V, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, A, NULL));
    REFUSES(GrB_INVALID_VALUE, "", GxB_Matrix_concat(V, &A, 1, 1, NULL));
    REFUSES(GrB_INVALID_VALUE, "", gn_matrix_copy(V, A, NULL, NULL));
    REFUSES(GrB_INVALID_VALUE, "", gn_matrix_convert(V, GN_FORMAT_CSR, NULL));
    REFUSES(GrB_INVALID_VALUE, "", gn_matrix_upload(V, array, 9, NULL, NULL));
    MUST(gn_matrix_view_part(&blank, A, GN_PART_WHOLE));
    REFUSES(GrB_INVALID_VALUE, "", GrB_Matrix_build_INT32(blank, &index, &index, array, 1, NULL));
    MUST(GrB_Matrix_free(&blank));
    verify_and_free(&view);
    verify_and_free(&empty);
}

ON_BOTH(refuses_types_that_cannot_be_cast) {
    Specimen A = sized("rows", 3, 3),
             user = specimen_new(form_named("rows"), SPECIES_AFFINE, (Shape){3, 3}, false);
    GrB_Scalar fill = scalar_holding(SPECIES_INT32, &(int32_t){1});
    int32_t sum = 7;
    REFUSES(GrB_DOMAIN_MISMATCH, "", gn_matrix_copy(A.matrix, user.matrix, NULL, NULL));
    REFUSES(GrB_DOMAIN_MISMATCH, "", gn_matrix_convert(user.matrix, GN_FORMAT_CSR, fill));
    REFUSES(GrB_DOMAIN_MISMATCH, "", GxB_Matrix_concat(user.matrix, &A.matrix, 1, 1, NULL));
    REFUSES(GrB_DOMAIN_MISMATCH, "",
            GrB_mxm(A.matrix, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A.matrix, user.matrix, NULL));
    REFUSES(GrB_DOMAIN_MISMATCH, "", gn_matrix_fold(&sum, GrB_PLUS_INT32, user.matrix));
    REFUSES(GrB_DOMAIN_MISMATCH, "", gn_matrix_fold(&sum, GrB_LT_INT32, A.matrix));
    REFUSES(GrB_NULL_POINTER, "", gn_matrix_fold(NULL, GrB_PLUS_INT32, A.matrix));
    REFUSES(GrB_NULL_POINTER, "", gn_matrix_fold(&sum, NULL, A.matrix));
    cr_expect_eq(sum, 7);
    MUST(GrB_Scalar_free(&fill));
    verify_and_free(&A);
    verify_and_free(&user);
}

// The number of cells wraps round to 0.
ON_BOTH(refuses_dense_storage_that_cannot_exist) {
    GrB_Matrix A = NULL;
    GrB_Index count = 0;
    MUST(GrB_Matrix_new(&A, GrB_INT32, 16, GrB_INDEX_MAX + 1));
    MUST(GrB_Matrix_setElement_INT32(A, 5, 15, GrB_INDEX_MAX));
    MUST(GrB_Matrix_wait(A, GrB_MATERIALIZE));
    for (gn_format format = GN_FORMAT_DENSE_BY_ROW; format <= GN_FORMAT_DENSE_BY_COLUMN; format++)
        REFUSES(GrB_OUT_OF_MEMORY, "", gn_matrix_convert(A, format, NULL));
    refuses_array(GrB_INVALID_VALUE, "", A, 128, NULL);
    MUST(GrB_Matrix_nvals(&count, A));
    cr_expect_eq(count, 1);
    MUST(GrB_Matrix_free(&A));
}

ON_CPU(refuses_missing_events) {
    bool is_complete = false;
    gn_event *event = NULL;
    REFUSES(GrB_NULL_POINTER, "", gn_event_wait(NULL));
    REFUSES(GrB_NULL_POINTER, "", gn_event_poll(&is_complete, NULL));
    gn_event_free(NULL);
    gn_event_free(&event);
}
