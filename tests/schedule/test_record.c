// Recording calls and callbacks, and running them again.
#include <pthread.h>
#include <sched.h>

#include "schedule/rig.h"

TEST_ON_BOTH(schedule, calls_run_at_submission_and_not_before) {
    GrB_Matrix A = square_of(1, 2, 3, 4), B = square_of(0, 0, 0, 1), C = square_blank();
    uint64_t tasks = tasks_on("cpu") + tasks_on("opencl");
    rig_begin();
    square_multiply(B, A, A);
    OK(GrB_transpose(C, NULL, NULL, B, NULL));
    OK(gn_schedule_name_task(rig_schedule, "flip"));
    square_add(C, C, A);
    rig_end();
    cr_expect_eq(tasks_on("cpu") + tasks_on("opencl"), tasks);
    HOLDS(B, "0 0; 0 1");
    cr_expect_eq(gn_schedule_task_count(rig_schedule), 3);
    cr_expect_eq(rig_task(0)->status, GrB_NO_VALUE);

    rig_submit();
    while (!rig_is_complete())
        sched_yield();
    cr_expect_geq(tasks_on(rig_is_on_opencl() ? "opencl" : "cpu"), tasks + 3);
    HOLDS(C, "8 17; 13 26");
    cr_expect_str_eq(rig_task(0)->name, "GrB_mxm");
    cr_expect_str_eq(rig_task(1)->name, "flip");
    for (size_t k = 0; k < 3; k++)
        cr_expect_eq(rig_task(k)->status, GrB_SUCCESS);
    cr_expect_null(gn_schedule_get_task(rig_schedule, 3));
}

TEST_ON_BOTH(schedule, each_submission_reads_objects_scalars_and_arrays_afresh) {
    int32_t in[] = {1, 2, 3, 4}, out[4] = {0}, total = 0;
    GrB_Matrix A = square_of(10, 20, 30, 40), B = square_blank();
    GrB_Scalar factor = literal_scalar(GrB_INT32, "2"), sum = literal_scalar(GrB_INT32, "_");
    rig_begin();
    OK(gn_matrix_upload(B, in, 4, NULL, NULL));
    OK(GrB_apply(B, NULL, NULL, GrB_TIMES_INT32, B, factor, NULL));
    square_add(B, B, A);
    OK(GrB_reduce(sum, NULL, GrB_PLUS_MONOID_INT32, B, NULL));
    OK(gn_matrix_download(out, 4, NULL, B, NULL));
    rig_run();
    ARRAY_HOLDS(out, 12, 24, 36, 48);
    HOLDS(sum, "120");

    in[0] = 5;
    rig_run();
    ARRAY_HOLDS(out, 20, 24, 36, 48);
    OK(GrB_Scalar_setElement(factor, -1));
    rig_run();
    ARRAY_HOLDS(out, 5, 18, 27, 36);
    square_set(A, 0, 0, 0, 100);
    rig_run();
    ARRAY_HOLDS(out, -5, -2, -3, 96);
    OK(GrB_Scalar_extractElement(&total, sum));
    cr_expect_eq(total, 86);

    OK(GrB_Scalar_clear(factor));
    rig_submit();
    GIVES(GrB_EMPTY_OBJECT, gn_schedule_wait(rig_schedule));
}

TEST_ON_BOTH(schedule, a_scalar_can_pass_from_one_task_to_the_next) {
    GrB_Matrix A = square_of(1, 2, 3, 4);
    GrB_Scalar sum = literal_scalar(GrB_INT32, "_");
    rig_begin();
    OK(GrB_reduce(sum, NULL, GrB_PLUS_MONOID_INT32, A, NULL));
    OK(GrB_apply(A, NULL, NULL, GrB_TIMES_INT32, A, sum, NULL));
    rig_run();
    HOLDS(A, "10 20; 30 40");
    rig_run();
    HOLDS(A, "1000 2000; 3000 4000");
}

TEST_ON(cpu, schedule, inputs_may_change_their_pattern_and_format) {
    GrB_Matrix A = literal_matrix(GrB_INT32, "1 _; _ 2"), mask = literal_matrix(GrB_BOOL, "1 1; 1 1");
    GrB_Matrix C = square_blank();
    rig_begin();
    OK(GrB_mxm(C, mask, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, A, GrB_DESC_R));
    rig_run();
    HOLDS(C, "1 _; _ 4");
    OK(GrB_Matrix_setElement(A, 3, 1, 0));
    OK(gn_matrix_convert(A, GN_FORMAT_PACKED_LOWER, NULL));
    OK(GrB_Matrix_removeElement(mask, 0, 0));
    rig_run();
    HOLDS(C, "_ _; 9 4");
    OK(GrB_Matrix_clear(A));
    rig_run();
    HOLDS(C, "_ _; _ _");
}

TEST_ON(cpu, schedule, c_values_and_lists_are_copied) {
    GrB_Vector v = literal_vector(GrB_INT32, "1 2 3 4"), built = literal_vector(GrB_INT32, "_ _ _ _");
    GrB_Matrix left = literal_matrix(GrB_INT32, "1; 2"), right = literal_matrix(GrB_INT32, "3; 4");
    GrB_Matrix C = square_blank(), tiles[] = {left, right};
    GrB_Index indices[] = {0, 2};
    int32_t values[] = {7, 8}, out[4] = {0};
    gn_layout layout = *GN_LAYOUT(.format = GN_FORMAT_DENSE_BY_COLUMN);
    char name[] = "out";
    rig_begin();
    OK(GrB_assign(v, NULL, GrB_PLUS_INT32, 10, indices, 2, NULL));
    OK(GrB_Vector_clear(built));
    OK(GrB_Vector_build(built, indices, values, 2, NULL));
    OK(GxB_Matrix_concat(C, tiles, 1, 2, NULL));
    OK(gn_matrix_download(out, 4, &layout, C, NULL));
    OK(gn_schedule_name_task(rig_schedule, name));
    indices[0] = 1, values[0] = 0, tiles[0] = right, layout.format = GN_FORMAT_DENSE_BY_ROW, name[0] = 'x';
    rig_run();
    // The built vector may share the schedule's copy of the values, which this must not change.
    OK(GrB_apply(built, NULL, GrB_PLUS_INT32, GrB_IDENTITY_INT32, built, NULL));
    rig_run();
    HOLDS(v, "21 2 23 4");
    HOLDS(built, "7 _ 8 _");
    ARRAY_HOLDS(out, 1, 2, 3, 4);
    cr_expect_str_eq(rig_task(4)->name, "out");
}

TEST_ON(cpu, schedule, changes_to_single_elements_are_recorded) {
    GrB_Vector v = literal_vector(GrB_INT32, "1 2 3");
    GrB_Scalar in = literal_scalar(GrB_INT32, "5");
    rig_begin();
    OK(GrB_Vector_setElement(v, 9, 0));
    OK(GrB_Vector_setElement_Scalar(v, in, 1));
    OK(GrB_Vector_removeElement(v, 2));
    OK(GrB_Scalar_setElement(in, 6));
    rig_end();
    HOLDS(v, "1 2 3");
    rig_run();
    HOLDS(v, "9 5 _");
    rig_run();
    HOLDS(v, "9 6 _");
}

typedef struct {
    GrB_Matrix in, out;
    int32_t corner;
    pthread_t thread;
} Visit;

static GrB_Info scale_by_corner(void *data) {
    Visit *visit = data;
    GrB_Matrix own = NULL;
    visit->thread = pthread_self();
    OK(GrB_Matrix_extractElement(&visit->corner, visit->in, 0, 0));
    OK(GrB_Matrix_dup(&own, visit->in));
    square_scale(visit->out, own, visit->corner);
    return GrB_free(&own);
}

TEST_ON_BOTH(schedule, a_callback_makes_calls_of_its_own) {
    Visit visit = {.in = square_of(1, 2, 3, 4), .out = square_blank()};
    GrB_Matrix C = square_blank();
    rig_begin();
    square_scale(visit.in, visit.in, 2);
    RECORD_CALLBACK(scale_by_corner, &visit, GN_READS(visit.in), GN_WRITES(visit.out));
    square_add(C, visit.in, visit.out);
    rig_run();
    cr_expect(visit.corner == 2 && !pthread_equal(visit.thread, pthread_self()));
    HOLDS(C, "6 12; 18 24");
    rig_run();
    HOLDS(C, "20 40; 60 80");
}

TEST_ON(cpu, schedule, it_may_be_empty_and_may_grow) {
    GrB_Matrix A = square_of(1, 2, 3, 4), nothing = NULL;
    cr_expect(rig_is_complete());
    OK(gn_schedule_wait(rig_schedule));
    rig_run();
    rig_begin();
    square_scale(A, A, 2);
    rig_run();
    OK(GrB_Matrix_new(&nothing, GrB_INT32, 0, 3));
    rig_begin();
    square_scale(A, A, 5);
    OK(gn_matrix_upload(nothing, (int32_t[]){0}, 0, NULL, NULL));
    OK(gn_matrix_download((int32_t[]){0}, 0, NULL, nothing, NULL));
    rig_run();
    HOLDS(A, "20 40; 60 80");
    GrB_free(&nothing);
    gn_schedule_free(NULL);
    gn_schedule_free(&(gn_schedule *){NULL});
}

TEST_ON_BOTH(schedule, objects_may_be_freed_once_recorded) {
    GrB_Matrix A = NULL, B = NULL, C = square_blank();
    GrB_Scalar factor = NULL;
    GrB_Monoid plus = NULL;
    GrB_Semiring semiring = NULL;
    GrB_Descriptor transposed = NULL;
    OK(GrB_Matrix_dup(&A, square_of(1, 2, 3, 4)));
    OK(GrB_Scalar_dup(&factor, literal_scalar(GrB_INT32, "2")));
    OK(GrB_Monoid_new_INT32(&plus, GrB_PLUS_INT32, 0));
    OK(GrB_Semiring_new(&semiring, plus, GrB_TIMES_INT32));
    OK(GrB_Descriptor_new(&transposed));
    OK(GrB_Descriptor_set(transposed, GrB_INP0, GrB_TRAN));
    rig_begin();
    OK(GrB_Matrix_new(&B, GrB_INT32, 2, 2));
    OK(GrB_apply(B, NULL, NULL, GrB_TIMES_INT32, A, factor, NULL));
    OK(GrB_mxm(C, NULL, NULL, semiring, B, A, transposed));
    OK(GrB_free(&B));
    OK(GrB_free(&factor));
    rig_end();
    GrB_free(&A), GrB_free(&semiring), GrB_free(&plus), GrB_free(&transposed);
    rig_run();
    rig_run();
    HOLDS(C, "20 28; 28 40");
}

static void swap_bytes(void *z, const void *x) {
    const char *pair = x;
    memcpy(z, (char[]){pair[1], pair[0]}, 2);
}

TEST_ON(cpu, schedule, user_types_and_operators_may_be_freed_once_recorded) {
    GrB_Type pair = NULL;
    GrB_UnaryOp swap = NULL;
    GrB_Vector v = NULL;
    char text[] = "abcdef";
    OK(GrB_Type_new(&pair, 2));
    OK(GrB_UnaryOp_new(&swap, swap_bytes, pair, pair));
    OK(GrB_Vector_new(&v, pair, 3));
    rig_begin();
    OK(gn_vector_upload(v, text, 3, NULL, NULL));
    OK(GrB_apply(v, NULL, NULL, swap, v, NULL));
    OK(gn_vector_download(text, 3, NULL, v, NULL));
    GrB_free(&v), GrB_free(&swap), GrB_free(&pair);
    rig_run();
    cr_expect_str_eq(text, "badcfe");
}

TEST_ON(cpu, schedule, a_conversion_is_recorded_and_a_wait_does_nothing) {
    GrB_Matrix A = literal_matrix(GrB_INT32, "1 _; _ 4");
    GrB_Scalar fill = literal_scalar(GrB_INT32, "8");
    gn_format format = GN_FORMAT_AUTO;
    rig_begin();
    OK(gn_matrix_convert(A, GN_FORMAT_PACKED_UPPER, fill));
    OK(GrB_wait(A, GrB_MATERIALIZE));
    rig_end();
    cr_expect_eq(gn_schedule_task_count(rig_schedule), 1);
    OK(GrB_Scalar_setElement(fill, 9));
    rig_run();
    OK(gn_matrix_get_format(&format, A));
    cr_expect_eq(format, GN_FORMAT_PACKED_UPPER);
    HOLDS(A, "1 9; _ 4");
}

static void *double_it(void *A) {
    square_scale(A, A, 2);
    return NULL;
}

TEST_ON(cpu, schedule, other_threads_are_not_recorded) {
    GrB_Matrix A = square_of(1, 2, 3, 4);
    pthread_t thread;
    rig_begin();
    cr_assert(pthread_create(&thread, NULL, double_it, A) == 0 && pthread_join(thread, NULL) == 0);
    rig_end();
    cr_expect_eq(gn_schedule_task_count(rig_schedule), 0);
    HOLDS(A, "2 4; 6 8");
}
