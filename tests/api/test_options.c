// SuiteSparse's options and contexts, against fixed expectations.
#include <omp.h>
#include <pthread.h>

#include "api/refusal.h"
#include "support/literals.h"

static int32_t number_of(GrB_Matrix A, int field) {
    int32_t number = -1;
    OK(GrB_get(A, &number, field));
    return number;
}

Test(options_at_start, programs_can_tell_whether_the_library_runs) {
    int32_t mode = -1;
    int initialized = -1, finalized = -1;
    GIVES(GrB_PANIC, GxB_Global_Option_get_INT32(GxB_MODE, &mode));
    OK(GxB_initialized(&initialized));
    OK(GxB_finalized(&finalized));
    cr_expect(!initialized && finalized);
    OK(GrB_init(GxB_BLOCKING_GPU));
    OK(GxB_initialized(&initialized));
    OK(GxB_finalized(&finalized));
    cr_expect(initialized && !finalized);
    GIVES(GrB_NULL_POINTER, GxB_initialized(NULL));
    OK(GxB_Global_Option_get_INT32(GxB_MODE, &mode));
    cr_expect_eq(mode, GxB_BLOCKING_GPU);
    OK(GrB_get(GrB_GLOBAL, &mode, GrB_BLOCKING_MODE));
    cr_expect_eq(mode, GrB_BLOCKING);
    library_stop();
}

TestSuite(options, .init = literals_start_on_cpu, .fini = literals_stop);

// ---- Forms

Test(options, a_matrix_by_column_gives_its_entries_in_that_order) {
    GrB_Matrix A = literal_matrix(GrB_INT32, "1 2; 3 _"), copy = NULL;
    OK(GxB_set(A, GxB_FORMAT, GxB_BY_COL));
    OK(GrB_Matrix_dup(&copy, A));
    GrB_Index rows[3], columns[3], count = 3;
    int32_t values[3];
    OK(GrB_Matrix_extractTuples(rows, columns, values, &count, copy));
    cr_expect_arr_eq(rows, ((GrB_Index[]){0, 1, 0}), sizeof rows);
    cr_expect_arr_eq(columns, ((GrB_Index[]){0, 0, 1}), sizeof columns);
    cr_expect_arr_eq(values, ((int32_t[]){1, 3, 2}), sizeof values);
    GrB_Format hint = GrB_COO_FORMAT;
    OK(GrB_Matrix_exportHint(&hint, copy));
    cr_expect_eq(hint, GrB_CSC_FORMAT);
    HOLDS(copy, "1 2; 3 _");
    OK(GrB_free(&copy));
}

Test(options, new_matrices_take_the_default_orientation_unless_they_are_one_line) {
    cr_expect_eq(number_of(literal_matrix(GrB_INT8, "1; 2"), GxB_FORMAT), GxB_BY_COL);
    cr_expect_eq(number_of(literal_matrix(GrB_INT8, "1 2; 3 4"), GxB_FORMAT), GxB_BY_ROW);
    OK(GrB_set(GrB_GLOBAL, GrB_COLMAJOR, GrB_STORAGE_ORIENTATION_HINT));
    cr_expect_eq(number_of(literal_matrix(GrB_INT8, "1 2; 3 4"), GxB_FORMAT), GxB_BY_COL);
    cr_expect_eq(number_of(literal_matrix(GrB_INT8, "1 2"), GxB_FORMAT), GxB_BY_ROW);
}

Test(options, the_older_question_about_hypersparsity_writes_one_bool) {
    GrB_Matrix A = literal_matrix(GrB_INT8, "1 _; _ _");
    bool answers[4] = {false, true, true, true};
    OK(GxB_set(A, GxB_SPARSITY_CONTROL, GxB_HYPERSPARSE));
    OK(GxB_get(literal_vector(GrB_INT8, "1 _"), GxB_IS_HYPER, &answers[2]));
    OK(GxB_get(A, GxB_IS_HYPER, &answers[0]));
    cr_expect_arr_eq(answers, ((bool[]){true, true, false, true}), sizeof answers);
    OK(GxB_set(A, GxB_SPARSITY_CONTROL, GxB_SPARSE));
    OK(GxB_get(A, GxB_IS_HYPER, &answers[0]));
    cr_expect_not(answers[0]);
    GIVES(GrB_NULL_POINTER, GxB_get(A, GxB_IS_HYPER, NULL));
}

Test(options, a_sparsity_that_is_set_is_reported_and_takes_no_memory) {
    GrB_Matrix A = NULL;
    size_t before = 0, after = 0;
    OK(GrB_Matrix_new(&A, GrB_FP64, 1 << 20, 1 << 20));
    OK(GrB_Matrix_setElement(A, 1.0, 5, 7));
    cr_expect_eq(number_of(A, GxB_WILL_WAIT), true);
    cr_expect_eq(number_of(A, GxB_SPARSITY_STATUS), GxB_HYPERSPARSE);
    cr_expect_eq(number_of(A, GxB_WILL_WAIT), false);
    OK(GxB_Matrix_memoryUsage(&before, A));
    OK(GrB_set(A, GxB_FULL, GxB_SPARSITY_CONTROL));
    cr_expect_eq(number_of(A, GxB_SPARSITY_STATUS), GxB_BITMAP);
    OK(GxB_Matrix_memoryUsage(&after, A));
    cr_expect_eq(after, before);
    OK(GrB_free(&A));
}

// Only a late entry differs, so no sample of the first values can tell.
static void check_iso_state(const char *entry) {
    enum { N = 100 };
    GrB_Vector v = NULL;
    bool iso = false;
    OK(GrB_Vector_new(&v, GrB_INT32, N));
    for (GrB_Index k = 0; k < N; k += 2)
        OK(GrB_Vector_setElement(v, 3, k));
    OK(GrB_apply(v, NULL, NULL, GrB_AINV_INT32, v, NULL));
    OK(GxB_Vector_iso(&iso, v));
    cr_expect(iso);
    OK(GrB_apply(v, NULL, NULL, GrB_ROWLE, v, (int64_t)N - 3, NULL));
    OK(GxB_Vector_iso(&iso, v));
    cr_expect_not(iso);
    OK(GrB_set(v, true, GxB_ISO));
    OK(GxB_Vector_iso(&iso, v));
    cr_expect_not(iso);
    cr_expect_gt(tasks_of(entry), 0);
    OK(GrB_free(&v));
}

Test(options, only_equal_entries_are_iso) {
    check_iso_state("apply_cpu");
}

Test(options, only_equal_entries_are_iso_on_the_device) {
    OK(gn_device_select("opencl"));
    check_iso_state("apply_opencl");
}

// ---- Settings that are only stored

Test(options, settings_come_back_in_every_form) {
    const char *text = NULL;
    char flags[] = "-O2", copy[8];
    OK(GxB_set(GxB_JIT_C_COMPILER_FLAGS, flags));
    flags[2] = '3';
    OK(GxB_Global_Option_get_CHAR(GxB_JIT_C_COMPILER_FLAGS, &text));
    OK(GrB_set(GrB_GLOBAL, flags, GxB_JIT_C_COMPILER_FLAGS));
    OK(GrB_get(GrB_GLOBAL, copy, GxB_JIT_C_COMPILER_FLAGS));
    cr_expect(strcmp(text, "-O2") == 0 && strcmp(copy, "-O3") == 0);

    double switches[GxB_NBITMAP_SWITCH] = {0.5}, real = 0;
    OK(GxB_set(GxB_BITMAP_SWITCH, switches));
    OK(GxB_get(literal_vector(GrB_BOOL, "1"), GxB_BITMAP_SWITCH, &real));
    cr_expect_eq(real, 0.5);
    OK(GxB_Global_Option_set_FP64_ARRAY(GxB_BITMAP_SWITCH, NULL));
    OK(GrB_get(GrB_GLOBAL, (void *)switches, GxB_BITMAP_SWITCH));
    cr_expect_eq(switches[7], 0.4F);

    GrB_Descriptor desc = NULL;
    int32_t method = 0;
    OK(GrB_Descriptor_new(&desc));
    OK(GxB_set(desc, GxB_AxB_METHOD, GxB_AxB_DOT));
    REFUSES(GrB_INVALID_VALUE, "value 5", GxB_Desc_set_INT32(desc, GxB_AxB_METHOD, 5));
    OK(GxB_Descriptor_get(&method, desc, GxB_AxB_METHOD));
    cr_expect_eq(method, GxB_AxB_DOT);
    OK(GrB_free(&desc));

    void *release = NULL;
    OK(GxB_Global_Option_get_FUNCTION(GxB_FREE_FUNCTION, &release));
    cr_expect_eq(release, (void *)free);

    REFUSES(GrB_INVALID_VALUE, "of type FP64", GxB_Global_Option_set_FP64(GxB_NTHREADS, 2));
    REFUSES(GrB_INVALID_VALUE, "of type INT32", GxB_Global_Option_get_INT32(GxB_CHUNK, &method));
    REFUSES(GrB_INVALID_VALUE, "a string", GxB_set(GxB_LIBRARY_NAME, "mine"));
    REFUSES(GrB_NULL_POINTER, "NULL", GxB_Global_Option_set_CHAR(GxB_JIT_CACHE_PATH, NULL));
}

Test(options, the_library_gives_its_own_name_unless_the_user_asks_for_another) {
    const char *name = NULL;
    OK(GxB_get(GxB_LIBRARY_NAME, &name));
    cr_expect_str_eq(name, "Grapnel");
    setenv("GRAPNEL_LIBRARY_NAME", "SuiteSparse:GraphBLAS", true);
    OK(GxB_get(GxB_LIBRARY_NAME, &name));
    cr_expect_str_eq(name, "SuiteSparse:GraphBLAS");
    char copy[GxB_MAX_NAME_LEN];
    OK(GrB_get(GrB_GLOBAL, copy, GrB_NAME));
    cr_expect_str_eq(copy, name);
}

// ---- Printing

static char printed[8192];
static int flushes;

static int collect(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = strlen(printed);
    int written = vsnprintf(printed + length, sizeof printed - length, format, arguments);
    va_end(arguments);
    return written;
}

static int count_flush(void) {
    flushes++;
    return 0;
}

static int64_t print_letter(char *text, size_t size, const void *value, int verbose) {
    return snprintf(text, size, "%*c", verbose ? 400 : 1, *(const char *)value);
}

Test(options, the_trace_and_print_use_the_programs_functions) {
    GrB_Matrix A = literal_matrix(GrB_INT32, "5 7");
    OK(GxB_set(GxB_PRINTF, collect));
    OK(GxB_set(GxB_FLUSH, count_flush));
    OK(GxB_set(GxB_PRINT_1BASED, true));
    OK(GxB_print(A, GxB_COMPLETE));
    cr_expect(strstr(printed, "    (1, 2) 7\n") && flushes == 1, "%s", printed);
    for (int on = 1; on >= 0; on--) {
        printed[0] = '\0';
        OK(GrB_set(GrB_GLOBAL, on, GxB_BURBLE));
        OK(GrB_apply(A, NULL, NULL, GrB_AINV_INT32, A, NULL));
        OK(GrB_wait(A, GrB_MATERIALIZE));
        cr_expect_eq(strstr(printed, "_cpu") != NULL, on, "%s", printed);
    }
}

Test(options, a_users_type_prints_itself) {
    GrB_Type type = NULL;
    GrB_Scalar s = NULL;
    OK(GrB_Type_new(&type, 1));
    OK(GrB_Type_set_VOID(type, (void *)print_letter, GxB_PRINT_FUNCTION, sizeof(GxB_print_function)));
    OK(GrB_Scalar_new(&s, type));
    OK(GrB_Scalar_setElement_UDT(s, "q"));
    OK(GxB_set(GxB_PRINTF, collect));
    OK(GxB_print(s, GxB_COMPLETE));
    cr_expect_not_null(strstr(printed, "\n    q\n"), "%s", printed);
    OK(GxB_print(s, GxB_COMPLETE_VERBOSE));
    cr_expect_not_null(strstr(printed, "          q\n"), "%s", printed);
    OK(GrB_free(&s));
    OK(GrB_free(&type));
}

// ---- Contexts

static _Atomic int largest_team;

static void note_team(void *z, const void *x) {
    if (omp_get_num_threads() > largest_team)
        largest_team = omp_get_num_threads();
    *(int32_t *)z = *(const int32_t *)x;
}

// Returns the number of threads that share an apply, which runs in a schedule if one is given.
static int team_of_apply(gn_schedule *schedule) {
    enum { N = 2000 };
    GrB_Vector v = NULL;
    GrB_UnaryOp op = NULL;
    OK(GrB_UnaryOp_new(&op, note_team, GrB_INT32, GrB_INT32));
    OK(GrB_Vector_new(&v, GrB_INT32, N));
    for (GrB_Index k = 0; k < N; k++)
        OK(GrB_Vector_setElement(v, (int32_t)k, k));
    largest_team = 0;
    if (schedule)
        OK(gn_schedule_begin(schedule));
    OK(GrB_apply(v, NULL, NULL, op, v, NULL));
    if (schedule) {
        OK(gn_schedule_end(schedule));
        OK(gn_schedule_submit(schedule));
        OK(gn_schedule_wait(schedule));
    }
    OK(GrB_wait(v, GrB_MATERIALIZE));
    OK(GrB_free(&v));
    OK(GrB_free(&op));
    return largest_team;
}

static void *measure_team(void *team) {
    *(int *)team = team_of_apply(NULL);
    return NULL;
}

Test(options, a_context_sets_the_threads_of_those_who_engage_it) {
    int own_threads = omp_get_max_threads(), other_team = 0;
    GxB_Context context = NULL;
    OK(GrB_set(GrB_GLOBAL, 3, GxB_NTHREADS));
    OK(GxB_Context_new(&context));
    OK(GrB_set(context, 5, GxB_NTHREADS));
    cr_expect_eq(team_of_apply(NULL), 3);
    OK(GxB_Context_engage(context));
    cr_expect_eq(team_of_apply(NULL), 5);
    pthread_t other;
    cr_assert_eq(pthread_create(&other, NULL, measure_team, &other_team), 0);
    pthread_join(other, NULL);
    cr_expect_eq(other_team, 3);
    gn_schedule *schedule = NULL;
    OK(gn_schedule_new(&schedule));
    cr_expect_eq(team_of_apply(schedule), 5);
    gn_schedule_free(&schedule);
    OK(GxB_set(context, GxB_CHUNK, 1e300));
    cr_expect_eq(team_of_apply(NULL), 1);
    OK(GxB_Context_free(&context));
    cr_expect_eq(team_of_apply(NULL), 3);
    cr_expect_eq(omp_get_max_threads(), own_threads);
}

static void *engage_and_end(void *context) {
    OK(GxB_Context_engage(context));
    return NULL;
}

Test(options, only_the_engaged_context_can_be_disengaged) {
    GxB_Context first = NULL, second = NULL;
    OK(GxB_Context_new(&first));
    OK(GxB_Context_new(&second));
    OK(GxB_Context_disengage(second));
    OK(GxB_Context_engage(first));
    REFUSES(GrB_INVALID_VALUE, "another context", GxB_Context_disengage(second));
    OK(GxB_Context_disengage(GxB_CONTEXT_WORLD));
    OK(GxB_Context_disengage(second));
    REFUSES(GrB_NULL_POINTER, "NULL", GxB_Context_engage(NULL));
    // The end of the test finds a leak if the thread keeps its context.
    pthread_t other;
    cr_assert_eq(pthread_create(&other, NULL, engage_and_end, first), 0);
    pthread_join(other, NULL);
    OK(GxB_Context_free(&first));
    OK(GxB_Context_free(&second));
}
