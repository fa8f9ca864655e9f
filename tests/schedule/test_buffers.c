// Handing buffers out, and the life of an object that is the caller's memory.
#include "schedule/caller.h"

static gn_cl_buffers buffers_of(GrB_Matrix A) {
    gn_cl_buffers buffers = GN_CL_BUFFERS_DEFAULTS;
    OK(gn_cl_matrix_share(&buffers, A));
    return buffers;
}

static void overwrite(cl_mem memory, int32_t a, int32_t b, int32_t c, int32_t d) {
    caller_write(memory, (int32_t[]){a, b, c, d}, 4 * sizeof(int32_t));
}

// A matrix that was made on the CPU, which takes no kernel.
static GrB_Matrix made_on_cpu(const char *text, gn_format format) {
    OK(gn_device_select("cpu"));
    GrB_Matrix A = literal_matrix(GrB_INT32, text);
    OK(gn_matrix_convert(A, format, NULL));
    OK(gn_device_select("opencl"));
    rig_forget_tasks();
    return A;
}

TEST_ON(opencl, exchange, a_wrapped_matrix_gives_its_buffer_back) {
    cl_mem memory = BUFFER_OF(0, 1, 2, 0, 0, 4);
    gn_cl_buffers buffers =
        buffers_of(caller_wrap(2, 2, memory,
                               GN_LAYOUT(.format = GN_FORMAT_DENSE_BY_COLUMN, .leading_dimension = 3,
                                         .offset = 1, .part = GN_PART_LOWER)));
    cr_expect(buffers.values == memory && !buffers.offsets && !buffers.columns && buffers.entries == 3);
    cr_expect(buffers.format == GN_FORMAT_DENSE_BY_COLUMN && buffers.part == GN_PART_LOWER);
    cr_expect(buffers.leading_dimension == 3 && buffers.offset == 1);
}

static const gn_layout *layout_of(gn_layout *layout, const gn_cl_buffers *buffers) {
    *layout = *GN_LAYOUT(.format = buffers->format, .leading_dimension = buffers->leading_dimension,
                         .offset = buffers->offset, .part = buffers->part);
    return layout;
}

static void expect_round_trip(GrB_Index rows, GrB_Index columns, cl_mem memory, const gn_layout *layout) {
    GrB_Matrix A = caller_wrap(rows, columns, memory, layout);
    gn_cl_buffers buffers = buffers_of(A);
    char *text = strdup(AS_TEXT(A));
    HOLDS(caller_wrap(rows, columns, buffers.values, layout_of(&(gn_layout){0}, &buffers)), text);
    free(text);
}

// A single row or column lies in both orders at once.
TEST_ON(opencl, exchange, what_is_handed_out_can_be_wrapped_again) {
    cl_mem memory = BUFFER_OF(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
    for (GrB_Index rows = 1; rows <= 3; rows += 2)
        for (GrB_Index columns = 1; columns <= 3; columns += 2)
            for (gn_format format = GN_FORMAT_DENSE_BY_ROW; format <= GN_FORMAT_DENSE_BY_COLUMN; format++)
                for (gn_part part = GN_PART_WHOLE; part <= GN_PART_DIAGONAL; part++) {
                    expect_round_trip(rows, columns, memory, GN_LAYOUT(.format = format, .part = part));
                    expect_round_trip(
                        rows, columns, memory,
                        GN_LAYOUT(.format = format, .leading_dimension = 4, .offset = 1, .part = part));
                }
    for (GrB_Index n = 1; n <= 3; n++) {
        expect_round_trip(n, n, memory, GN_LAYOUT(.format = GN_FORMAT_PACKED_LOWER, .offset = 2));
        expect_round_trip(n, n, memory,
                          GN_LAYOUT(.format = GN_FORMAT_PACKED_UPPER, .part = GN_PART_DIAGONAL));
    }
}

TEST_ON(opencl, exchange, a_buffer_that_was_handed_out_stays_the_matrix) {
    GrB_Matrix A = made_on_cpu("1 2; 3 4", GN_FORMAT_DENSE_BY_COLUMN), copy = NULL;
    OK(GrB_Matrix_dup(&copy, A));
    gn_cl_buffers buffers = buffers_of(A);
    cr_assert(buffers.format == GN_FORMAT_DENSE_BY_COLUMN && buffers.leading_dimension == 2 &&
              buffers.offset == 0);
    ARRAY_HOLDS(caller_read_matrix(buffers.values, A), 1, 3, 2, 4);
    square_multiply(A, A, A);
    ARRAY_HOLDS(caller_read_matrix(buffers.values, A), 7, 15, 10, 22);
    HOLDS(A, "7 10; 15 22");
    overwrite(buffers.values, 5, 6, 7, 8);
    OK(gn_cl_matrix_mark_changed(A, NULL));
    HOLDS(A, "5 7; 6 8");
    cr_expect_eq(buffers_of(A).values, buffers.values);
    HOLDS(copy, "1 2; 3 4");
    GrB_free(&copy);

    GrB_Matrix packed = made_on_cpu("1 2 3; _ 4 5; _ _ 6", GN_FORMAT_PACKED_UPPER);
    buffers = buffers_of(packed);
    cr_expect(buffers.format == GN_FORMAT_PACKED_UPPER && buffers.entries == 6);
    ARRAY_HOLDS(caller_read_matrix(buffers.values, packed), 1, 2, 4, 3, 5, 6);
}

// The library keeps such a vector as one value.
TEST_ON(opencl, exchange, a_constant_vector_is_handed_out_in_full) {
    GrB_Vector v = literal_vector(GrB_INT32, "_ _ _ _");
    gn_cl_buffers buffers = GN_CL_BUFFERS_DEFAULTS;
    GIVES(GrB_EMPTY_OBJECT, gn_cl_vector_share(&buffers, v));
    OK(GrB_assign(v, NULL, NULL, 7, GrB_ALL, 4, NULL));
    OK(gn_cl_vector_share(&buffers, v));
    ARRAY_HOLDS(caller_read_vector(buffers.values, v), 7, 7, 7, 7);
    OK(GrB_assign(v, NULL, NULL, 8, GrB_ALL, 4, NULL));
    ARRAY_HOLDS(caller_read_vector(buffers.values, v), 8, 8, 8, 8);

    // What was handed out describes the same vector.
    overwrite(buffers.values, 1, 2, 3, 4);
    HOLDS(caller_wrap_vector(4, buffers.values, layout_of(&(gn_layout){0}, &buffers)), "1 2 3 4");
    OK(gn_cl_vector_mark_changed(v, NULL));
    OK(gn_cl_vector_detach(v));
    OK(GrB_Vector_removeElement(v, 0));
    HOLDS(v, "_ 2 3 4");
}

TEST_ON(opencl, exchange, a_csr_matrix_is_handed_out_and_can_be_wrapped_again) {
    GrB_Matrix A = made_on_cpu("_ 5 6; _ _ _; 7 _ _", GN_FORMAT_CSR), again = NULL;
    gn_cl_buffers buffers = buffers_of(A);
    cr_assert(buffers.format == GN_FORMAT_CSR && buffers.entries == 3);
    cr_assert(buffers.offset_type == GrB_UINT32 && buffers.column_type == GrB_UINT32);
    ARRAY_HOLDS(caller_read_matrix(buffers.offsets, A), 0, 2, 2, 3);
    ARRAY_HOLDS(caller_read(buffers.columns), 1, 2, 0);
    ARRAY_HOLDS(caller_read(buffers.values), 5, 6, 7);
    OK(gn_cl_wrap_csr(&again, GrB_INT32, 3, 3, &buffers));
    HOLDS(again, "_ 5 6; _ _ _; 7 _ _");
    GrB_free(&again);

    GIVES(GrB_INVALID_VALUE, GrB_Matrix_setElement(A, 1, 1, 1));
    OK(gn_cl_matrix_detach(A));
    OK(GrB_Matrix_setElement(A, 1, 1, 1));
    HOLDS(A, "_ 5 6; _ 1 _; 7 _ _");
}

static void check_wrapped_csr(gn_cl_buffers buffers) {
    cl_mem out = BUFFER_OF(0, 0, 0);
    GrB_Vector u = caller_wrap_vector(3, BUFFER_OF(1, 10, 100), NULL), w = caller_wrap_vector(3, out, NULL);
    GrB_Matrix A = NULL;
    buffers.values = BUFFER_OF(1, 2, 3, 4);
    buffers.entries = 4;
    OK(gn_cl_wrap_csr(&A, GrB_INT32, 3, 3, &buffers));
    HOLDS(A, "_ 1 2; 3 _ _; _ _ 4");
    OK(GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, u, NULL));
    ARRAY_HOLDS(caller_read_vector(out, w), 210, 3, 400);

    overwrite(buffers.values, 5, 6, 7, 8);
    OK(gn_cl_matrix_mark_changed(A, NULL));
    HOLDS(A, "_ 5 6; 7 _ _; _ _ 8");
    OK(GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, u, NULL));
    ARRAY_HOLDS(caller_read_vector(out, w), 650, 7, 800);
    gn_cl_buffers back = buffers_of(A);
    cr_expect(back.values == buffers.values && back.offsets == buffers.offsets &&
              back.columns == buffers.columns);
    GIVES(GrB_INVALID_VALUE, GrB_transpose(A, NULL, NULL, A, NULL));
    GrB_free(&A);
}

TEST_ON(opencl, exchange, a_csr_matrix_is_wrapped_with_indices_of_either_width) {
    static const int64_t offsets[] = {0, 2, 3, 4}, columns[] = {1, 2, 0, 2};
    gn_cl_buffers buffers = GN_CL_BUFFERS_DEFAULTS;
    buffers.offsets = BUFFER_OF(0, 2, 3, 4), buffers.offset_type = GrB_INT32;
    buffers.columns = BUFFER_OF(1, 2, 0, 2), buffers.column_type = GrB_UINT32;
    check_wrapped_csr(buffers);
    buffers.offsets = caller_buffer(offsets, sizeof offsets), buffers.offset_type = GrB_UINT64;
    buffers.columns = caller_buffer(columns, sizeof columns), buffers.column_type = GrB_INT64;
    check_wrapped_csr(buffers);
}

TEST_ON(opencl, exchange, copies_of_a_wrapped_matrix_do_not_share_its_memory) {
    cl_mem memory = BUFFER_OF(1, 2, 3, 4);
    GrB_Matrix A = caller_wrap(2, 2, memory, NULL), made[4] = {NULL};
    OK(GrB_Matrix_dup(&made[0], A));
    OK(gn_matrix_view_block(&made[1], A, 0, 0, 2, 2));
    OK(gn_matrix_view_part(&made[2], A, GN_PART_WHOLE));
    OK(GxB_Matrix_split(&made[3], 1, 1, &(GrB_Index){2}, &(GrB_Index){2}, A, NULL));
    GrB_Matrix copied = square_blank(), applied = square_blank(), joined = square_blank(),
               flipped = square_blank();
    OK(gn_matrix_copy(copied, A, NULL, NULL));
    OK(GrB_apply(applied, NULL, NULL, GrB_IDENTITY_INT32, A, NULL));
    OK(GxB_Matrix_concat(joined, &A, 1, 1, NULL));
    OK(GrB_transpose(flipped, NULL, NULL, A, NULL));
    (void)caller_read_matrix(memory, A);
    overwrite(memory, 5, 6, 7, 8);
    OK(gn_cl_matrix_mark_changed(A, NULL));
    for (size_t k = 0; k < 4; k++) {
        HOLDS(made[k], "1 2; 3 4");
        GrB_free(&made[k]);
    }
    HOLDS(copied, "1 2; 3 4");
    HOLDS(applied, "1 2; 3 4");
    HOLDS(joined, "1 2; 3 4");
    HOLDS(flipped, "1 3; 2 4");
}

TEST_ON(opencl, exchange, a_detached_matrix_leaves_the_buffer_alone) {
    cl_mem memory = BUFFER_OF(1, 2, 3, 4);
    GrB_Matrix A = caller_wrap(2, 2, memory, NULL);
    OK(GrB_Matrix_setElement(A, 9, 0, 1));
    ARRAY_HOLDS(caller_read_matrix(memory, A), 1, 9, 3, 4);
    OK(gn_cl_matrix_detach(A));
    OK(gn_cl_matrix_detach(A));
    (void)caller_read_matrix(memory, A);
    overwrite(memory, 5, 6, 7, 8);
    GIVES(GrB_INVALID_VALUE, gn_cl_matrix_mark_changed(A, NULL));
    square_scale(A, A, 2);
    OK(GrB_Matrix_removeElement(A, 0, 0));
    HOLDS(A, "_ 18; 6 8");
    ARRAY_HOLDS(caller_read(memory), 5, 6, 7, 8);
}

TEST_ON(opencl, exchange, a_freed_matrix_leaves_its_result_and_its_buffer_is_not_reused) {
    cl_mem memory = BUFFER_OF(1, 2, 3, 4);
    GrB_Matrix A = NULL;
    OK(gn_cl_wrap_matrix(&A, GrB_INT32, 2, 2, memory, NULL));
    square_scale(A, A, 2);
    GrB_free(&A);
    for (int k = 0; k < 4; k++)
        HOLDS(square_of(5, 6, 7, 8), "5 6; 7 8");
    ARRAY_HOLDS(caller_read(memory), 2, 4, 6, 8);
}

TEST_ON(opencl, exchange, a_result_that_does_not_fit_the_buffer_is_refused) {
    GrB_Matrix gappy = made_on_cpu("1 _; 3 4", GN_FORMAT_DENSE_BY_ROW), full = square_of(5, 6, 7, 8);
    cl_mem dense = BUFFER_OF(1, 2, 3, 4), packed = BUFFER_OF(1, 2, 3);
    GrB_Matrix C = caller_wrap(2, 2, dense, NULL),
               L = caller_wrap(2, 2, packed, GN_LAYOUT(.format = GN_FORMAT_PACKED_LOWER));
    GIVES(GrB_INVALID_VALUE, gn_matrix_copy(C, gappy, NULL, NULL));
    GIVES(GrB_INVALID_VALUE, GrB_transpose(C, NULL, NULL, gappy, NULL));
    GIVES(GrB_INVALID_VALUE, GxB_Matrix_concat(C, &gappy, 1, 1, NULL));
    GIVES(GrB_INVALID_VALUE, GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, L, L, NULL));
    GIVES(GrB_INVALID_VALUE, GrB_apply(C, L, NULL, GrB_TIMES_INT32, full, 2, GrB_DESC_RS));
    GIVES(GrB_INVALID_VALUE, GrB_Matrix_removeElement(C, 0, 0));
    GIVES(GrB_INVALID_VALUE, GrB_Matrix_clear(C));
    GIVES(GrB_INVALID_VALUE, gn_matrix_convert(C, GN_FORMAT_CSR, NULL));
    ARRAY_HOLDS(caller_read_matrix(dense, C), 1, 2, 3, 4);
    HOLDS(C, "1 2; 3 4");

    GIVES(GrB_INVALID_VALUE, gn_matrix_copy(L, full, NULL, NULL));
    GIVES(GrB_INVALID_VALUE, GrB_mxm(L, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, full, full, NULL));
    GIVES(GrB_INVALID_VALUE, GrB_Matrix_setElement(L, 9, 0, 1));
    ARRAY_HOLDS(caller_read_matrix(packed, L), 1, 2, 3);
    HOLDS(L, "1 _; 2 3");

    GIVES(GrB_INVALID_VALUE, gn_cl_matrix_share(&(gn_cl_buffers)GN_CL_BUFFERS_DEFAULTS, gappy));
    OK(gn_matrix_copy(C, gappy, literal_scalar(GrB_INT32, "9"), NULL));
    ARRAY_HOLDS(caller_read_matrix(dense, C), 1, 9, 3, 4);
}

TEST_ON(cpu, exchange, updates_in_place_reach_the_buffer_or_change_nothing) {
    cl_mem memory = BUFFER_OF(1, 2, 3, 4);
    GrB_Vector v = caller_wrap_vector(4, memory, NULL), mask = literal_vector(GrB_BOOL, "1 _ 1 _");
    GrB_Vector sparse = literal_vector(GrB_INT32, "_ 10 _ _");
    OK(GrB_assign(v, mask, NULL, 7, GrB_ALL, 4, NULL));
    OK(GrB_assign(v, NULL, GrB_PLUS_INT32, sparse, GrB_ALL, 4, NULL));
    ARRAY_HOLDS(caller_read_vector(memory, v), 7, 12, 7, 4);
    GIVES(GrB_INVALID_VALUE, GrB_assign(v, mask, NULL, sparse, GrB_ALL, 4, NULL));
    ARRAY_HOLDS(caller_read_vector(memory, v), 7, 12, 7, 4);
    HOLDS(v, "7 12 7 4");
    rig_forget_tasks();
}

TEST_ON(opencl, exchange, a_view_stays_read_only_once_detached) {
    GrB_Matrix A = square_of(1, 2, 3, 4), view = NULL;
    OK(gn_matrix_view_part(&view, A, GN_PART_LOWER));
    buffers_of(view);
    OK(gn_cl_matrix_detach(view));
    GIVES(GrB_INVALID_VALUE, GrB_Matrix_setElement(view, 9, 0, 0));
    GIVES(GrB_INVALID_VALUE, gn_matrix_copy(view, A, NULL, NULL));
    HOLDS(view, "1 _; 3 4");
    GrB_free(&view);
}

// Oclgrind can run this: it has no second thread.
Test(small, wrapped_csr) {
    library_suit_oclgrind();
    rig_start("opencl");
    gn_cl_buffers buffers = GN_CL_BUFFERS_DEFAULTS;
    buffers.offsets = BUFFER_OF(0, 2, 2, 3);
    buffers.columns = BUFFER_OF(0, 2, 1);
    buffers.values = BUFFER_OF(7, 8, 9);
    buffers.offset_type = buffers.column_type = GrB_UINT32;
    buffers.entries = 3;
    GrB_Matrix A = NULL;
    GIVES(GrB_INVALID_VALUE, gn_cl_wrap_csr(&A, GrB_INT32, 3, 2, &buffers));
    OK(gn_cl_wrap_csr(&A, GrB_INT32, 3, 3, &buffers));
    HOLDS(A, "7 _ 8; _ _ _; _ 9 _");
    GrB_free(&A);
    rig_stop();
}
