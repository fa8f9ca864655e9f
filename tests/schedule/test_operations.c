// Recording the operations that take or set parts and change shapes, and resizing what a schedule uses.
#include "api/both_devices.h"
#include "schedule/caller.h"

TEST_ON_BOTH(schedule, parts_are_taken_and_set_at_each_submission) {
    GrB_Matrix A = sparse("1 2; 3 _"), part = sparse("_ _; _ _"), C = sparse("_ _ _; _ _ _; _ _ _");
    GrB_Vector column = integers("_ _"), w = integers("_ _ _"), mask = integers("_ 1");
    GrB_Scalar value = literal_scalar(GrB_INT32, "7");
    GrB_Index backwards[] = {1, 0}, range[] = {1, 2};
    rig_begin();
    OK(GrB_extract(part, NULL, NULL, A, backwards, 2, GrB_ALL, 2, NULL));
    OK(GrB_extract(column, NULL, NULL, A, backwards, 2, 0, NULL));
    OK(GrB_assign(C, NULL, NULL, part, range, GxB_RANGE, range, GxB_RANGE, NULL));
    OK(GrB_assign(C, NULL, NULL, column, 0, range, 2, NULL));
    OK(GrB_assign(C, NULL, NULL, value, backwards, 2, LIST(0), 1, NULL));
    OK(GxB_subassign(C, mask, NULL, column, range, 2, 0, NULL));
    OK(GrB_extract(w, NULL, NULL, column, LIST(1, 1, 0), 3, NULL));
    rig_end();
    backwards[0] = range[0] = 0;
    HOLDS(C, "_ _ _; _ _ _; _ _ _");
    rig_run();
    HOLDS(C, "7 3 1; 7 3 _; 1 1 2");
    HOLDS(w, "1 1 3");
    OK(GrB_Matrix_setElement(A, 5, 0, 0));
    OK(GrB_Matrix_removeElement(A, 1, 0));
    OK(GrB_Scalar_setElement(value, 8));
    rig_run();
    HOLDS(C, "8 _ 5; 8 _ _; 5 5 2");
    HOLDS(w, "5 5 _");
}

TEST_ON_BOTH(schedule, sparse_products_selections_and_unions_read_their_scalars_at_each_submission) {
    GrB_Matrix A = sparse("1 2; 3 _"), kept = sparse("_ _; _ _"), product = sparse("_ _; _ _");
    GrB_Matrix sum = sparse("_ _; _ _"), wide = sparse("_ _ _ _; _ _ _ _"), signs = sparse("1 -1");
    GrB_Scalar limit = literal_scalar(GrB_INT32, "1"), beta = literal_scalar(GrB_INT32, "_");
    rig_begin();
    OK(GrB_select(kept, NULL, NULL, GrB_VALUEGT_INT32, A, limit, NULL));
    square_multiply(product, kept, A);
    OK(GrB_kronecker(wide, NULL, NULL, GrB_TIMES_INT32, signs, kept, NULL));
    OK(GxB_eWiseUnion(sum, NULL, NULL, GrB_PLUS_INT32, A, limit, kept, beta, NULL));
    rig_submit();
    GIVES(GrB_EMPTY_OBJECT, gn_schedule_wait(rig_schedule));
    MESSAGE_HAS("GxB_Matrix_eWiseUnion");
    HOLDS(product, "6 _; 3 6");
    HOLDS(wide, "_ 2 _ -2; 3 _ -3 _");
    HOLDS(sum, "_ _; _ _");
    OK(GrB_Scalar_setElement(limit, 2));
    OK(GrB_Scalar_setElement(beta, 10));
    rig_run();
    HOLDS(product, "_ _; 3 6");
    HOLDS(wide, "_ _ _ _; 3 _ -3 _");
    HOLDS(sum, "11 12; 6 _");
}

TEST_ON(cpu, schedule, diag_resize_and_bad_lists_are_not_recorded) {
    GrB_Matrix A = square_of(1, 2, 3, 4), made = NULL;
    GrB_Vector v = integers("1 2");
    rig_begin();
    GIVES(GrB_INVALID_VALUE, GrB_Matrix_diag(&made, v, 0));
    GIVES(GrB_INVALID_VALUE, GrB_Matrix_resize(A, 3, 3));
    GIVES(GrB_INVALID_VALUE, GrB_Vector_resize(v, 3));
    GIVES(GrB_INDEX_OUT_OF_BOUNDS, GrB_extract(v, NULL, NULL, v, LIST(0, 2), 2, NULL));
    GIVES(GrB_INDEX_OUT_OF_BOUNDS, GrB_assign(A, NULL, NULL, v, 0, LIST(1, 2), GxB_RANGE, NULL));
    rig_end();
    cr_expect(!made && gn_schedule_task_count(rig_schedule) == 0);
    HOLDS(A, "1 2; 3 4");
    HOLDS(v, "1 2");
}

TEST_ON_BOTH(schedule, a_task_fails_once_an_operand_has_been_resized) {
    GrB_Matrix input = square_of(1, 2, 3, 4), mask = square_of(1, 1, 1, 1), output = square_blank();
    GrB_Matrix edited = square_blank(), A = square_of(5, 6, 7, 8);
    GrB_Matrix results[] = {square_blank(), square_blank(), square_blank()};
    rig_begin();
    square_scale(results[0], input, 2);
    OK(GrB_transpose(results[1], mask, NULL, A, NULL));
    square_scale(output, A, 2);
    OK(GrB_Matrix_setElement(edited, 9, 1, 1));
    square_scale(results[2], A, 2);
    rig_end();
    OK(GrB_Matrix_resize(input, 1, 2));
    OK(GrB_Matrix_resize(mask, 2, 1));
    OK(GrB_Matrix_resize(output, 1, 3));
    OK(GrB_Matrix_resize(edited, 1, 1));
    OK(GrB_Matrix_resize(A, 2, 2));
    rig_submit();
    GIVES(GrB_DIMENSION_MISMATCH, gn_schedule_wait(rig_schedule));
    MESSAGE_HAS("resized");
    for (size_t k = 0; k < 4; k++)
        GIVES(GrB_DIMENSION_MISMATCH, rig_task(k)->status);
    HOLDS(results[0], "_ _; _ _");
    HOLDS(results[1], "_ _; _ _");
    HOLDS(output, "_ _ _");
    HOLDS(edited, "_");
    HOLDS(results[2], "10 12; 14 16");
}

TEST_ON(opencl, exchange, a_wrapped_matrix_is_resized_only_once_detached) {
    GrB_Matrix A = caller_wrap(2, 2, BUFFER_OF(1, 2, 3, 4), NULL);
    GIVES(GrB_INVALID_VALUE, GrB_Matrix_resize(A, 1, 2));
    HOLDS(A, "1 2; 3 4");
    OK(gn_cl_matrix_detach(A));
    OK(GrB_Matrix_resize(A, 1, 2));
    HOLDS(A, "1 2");
}
