// Starting and ending the library, and freeing, waiting for and setting objects.
#include "api/both_devices.h"
#include "api/counted_memory.h"
#include "support/settings.h"

// Each also clears its new handle.
static void expect_calls_panic(const char *cause) {
    void *stale = &(max_align_t){0};
    GrB_Vector v = stale;
    GrB_Matrix A = stale;
    GrB_Scalar s = stale;
    GrB_Type type = stale;
    GrB_UnaryOp op = stale;
    GrB_Monoid monoid = stale;
    GrB_Semiring semiring = stale;
    GrB_Descriptor desc = stale;
    gn_schedule *schedule = stale;
    GIVES(GrB_PANIC, GrB_Vector_new(&v, GrB_INT32, 3));
    cr_expect_not_null(strstr(gn_last_error(), cause), "%s", gn_last_error());
    GIVES(GrB_PANIC, GrB_Matrix_new(&A, GrB_INT32, 3, 3));
    GIVES(GrB_PANIC, GrB_Scalar_new(&s, GrB_INT32));
    GIVES(GrB_PANIC, GrB_Type_new(&type, 4));
    GIVES(GrB_PANIC, GrB_UnaryOp_new(&op, NULL, GrB_INT32, GrB_INT32));
    GIVES(GrB_PANIC, GrB_Monoid_new(&monoid, GrB_PLUS_INT32, 0));
    GIVES(GrB_PANIC, gn_schedule_new(&schedule));
    GIVES(GrB_PANIC, GrB_Descriptor_new(&desc));
    GIVES(GrB_PANIC, GrB_Semiring_new(&semiring, GrB_PLUS_MONOID_INT32, GrB_MINUS_INT32));
    GIVES(GrB_PANIC, GrB_mxv(v, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, v, NULL));
    cr_expect(!v && !A && !s && !type && !op && !monoid && !semiring && !desc && !schedule);
}

Test(life_cycle, calls_before_init_panic) {
    expect_calls_panic("GrB_init");
}

Test(life_cycle, calls_after_finalize_panic) {
    library_start("cpu");
    library_stop();
    expect_calls_panic("GrB_finalize");
}

Test(life_cycle, the_version_needs_no_init) {
    unsigned version = 0, subversion = 0;
    OK(GrB_getVersion(&version, &subversion));
    cr_expect(version == 2 && subversion == 1);
    cr_expect(GRB_VERSION == version && GRB_SUBVERSION == subversion);
}

Test(life_cycle, init_is_refused_while_the_library_runs) {
    GIVES(GrB_INVALID_VALUE, GrB_init((GrB_Mode)7));
    OK(GrB_init(GrB_BLOCKING));
    GIVES(GrB_INVALID_VALUE, GrB_init(GrB_BLOCKING));
    HOLDS(literal_vector(GrB_INT32, "1 _"), "1 _");
    literals_stop();
}

static void negate_on(const char *device) {
    library_start(device);
    GIVES(GrB_INVALID_VALUE, GrB_init(GrB_NONBLOCKING));
    uint64_t before = tasks_on(device);
    GrB_Vector w = integers("1 _ 3");
    OK(GrB_apply(w, NULL, NULL, GrB_AINV_INT32, w, NULL));
    HOLDS(w, "-1 _ -3");
    cr_expect_gt(tasks_on(device), before);
    literals_stop();
}

Test(life_cycle, the_library_starts_again_on_either_device) {
    negate_on("cpu");
    negate_on("opencl");
    negate_on("opencl");
    negate_on("cpu");
}

Test(life_cycle, auto_opens_the_device_again_after_a_restart) {
    set_tuning("auto_needs_gpu", 0);
    for (int run = 0; run < 2; run++) {
        library_start("auto");
        set_tuning("works_ahead", 0);
        cr_expect_null(gn_device_in_use());
        OK(gn_device_open_ahead());
        cr_expect_not_null(gn_device_in_use());
        library_stop();
    }
}

Test(life_cycle, a_restart_waits_until_the_earlier_objects_are_freed) {
    GrB_Matrix A = NULL;
    library_start("cpu");
    OK(GrB_Matrix_new(&A, GrB_BOOL, 1, 1));
    OK(GrB_finalize());
    GIVES(GrB_INVALID_VALUE, GrB_init(GrB_NONBLOCKING));
    cr_expect_not_null(strstr(gn_last_error(), "must be freed"), "%s", gn_last_error());
    expect_calls_panic("GrB_finalize");
    OK(GrB_free(&A));
    negate_on("cpu");
}

// LAGraph's tests do this, and change the allocator on the way.
Test(life_cycle, clearing_suitesparses_flag_allows_another_init) {
    library_start("cpu");
    GB_Global_GrB_init_called_set(true);
    HOLDS(integers("1"), "1");
    literals_free();
    GB_Global_GrB_init_called_set(false);
    counted_memory_start();
    HOLDS(integers("2"), "2");
    cr_expect_gt(allocations_live, 0);
    literals_stop();
    cr_expect_eq(allocations_live, 0);
}

WORKS_ON_BOTH(handles, freeing_predefined_objects_does_nothing) {
    OK(GrB_free(&GrB_INT32));
    OK(GrB_free(&GrB_AINV_INT32));
    OK(GrB_free(&GrB_PLUS_INT32));
    OK(GrB_free(&GrB_ROWINDEX_INT32));
    OK(GrB_free(&GrB_PLUS_MONOID_INT32));
    OK(GrB_free(&GrB_PLUS_TIMES_SEMIRING_INT32));
    OK(GrB_free(&GrB_DESC_T0));
    GrB_Vector w = literal_vector(GrB_INT32, "1 2");
    OK(GrB_mxv(w, NULL, GrB_PLUS_INT32, GrB_PLUS_TIMES_SEMIRING_INT32, literal_matrix(GrB_INT32, "_ 5; _ _"),
               w, GrB_DESC_T0));
    OK(GrB_apply(w, NULL, NULL, GrB_AINV_INT32, w, NULL));
    HOLDS(w, "-1 -7");
    cr_expect(GrB_ROWINDEX_INT32 && GrB_PLUS_MONOID_INT32);
}

TEST_ON(cpu, handles, free_clears_the_handle_and_accepts_null) {
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_INT32, 2, 2));
    OK(GrB_free(&A));
    cr_expect_eq(A, GrB_INVALID_HANDLE);
    OK(GrB_free(&A));
    OK(GrB_Matrix_free(NULL));
}

WORKS_ON_BOTH(handles, predefined_descriptors_refuse_changes) {
    GIVES(GrB_INVALID_VALUE, GrB_Descriptor_set(GrB_DESC_S, GrB_MASK, GrB_COMP));
    GrB_Vector w = literal_vector(GrB_INT32, "_ _");
    OK(GrB_assign(w, literal_vector(GrB_BOOL, "0 _"), NULL, 1, GrB_ALL, 2, GrB_DESC_S));
    HOLDS(w, "1 _");
}

static GrB_Vector permitted_by(GrB_Descriptor desc) {
    GrB_Vector w = literal_vector(GrB_INT32, "_ _ _");
    OK(GrB_assign(w, literal_vector(GrB_BOOL, "1 0 _"), NULL, 1, GrB_ALL, 3, desc));
    return w;
}

WORKS_ON_BOTH(handles, mask_settings_combine_until_they_are_reset) {
    GrB_Descriptor desc = NULL;
    OK(GrB_Descriptor_new(&desc));
    OK(GrB_Descriptor_set(desc, GrB_MASK, GrB_COMP));
    HOLDS(permitted_by(desc), "_ 1 1");
    OK(GrB_Descriptor_set(desc, GrB_MASK, GrB_STRUCTURE));
    HOLDS(permitted_by(desc), "_ _ 1");
    OK(GrB_Descriptor_set(desc, GrB_MASK, GrB_DEFAULT));
    HOLDS(permitted_by(desc), "1 _ _");
    OK(GrB_Descriptor_set(desc, GrB_MASK, GrB_COMP_STRUCTURE));
    HOLDS(permitted_by(desc), "_ _ 1");
    OK(GrB_free(&desc));
}

TEST_ON(cpu, handles, every_kind_can_be_waited_for_and_has_an_empty_error) {
    const char *messages[10] = {0};
    GrB_Scalar s = literal_scalar(GrB_INT32, "1");
    GrB_Vector v = literal_vector(GrB_INT32, "1");
    GrB_Matrix A = literal_matrix(GrB_INT32, "1");
    size_t count = 0;
#define WAIT_AND_ASK(object)               \
    OK(GrB_wait(object, GrB_MATERIALIZE)); \
    OK(GrB_error(&messages[count++], object))
    WAIT_AND_ASK(GrB_INT32);
    WAIT_AND_ASK(GrB_LNOT);
    WAIT_AND_ASK(GrB_LOR);
    WAIT_AND_ASK(GrB_TRIL);
    WAIT_AND_ASK(GrB_LOR_MONOID_BOOL);
    WAIT_AND_ASK(GrB_LOR_LAND_SEMIRING_BOOL);
    WAIT_AND_ASK(GrB_DESC_R);
    WAIT_AND_ASK(s);
    WAIT_AND_ASK(v);
    WAIT_AND_ASK(A);
    for (size_t k = 0; k < count; k++)
        cr_expect_str_empty(messages[k]);
}
