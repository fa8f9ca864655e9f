// No name that a user gives changes what a kernel does, or where it is kept.
#include <glob.h>

#include "api/both_devices.h"
#include "io/scratch.h"
#include "runtime/fixtures.h"
#include "support/dice.h"

static const char *const no_identifiers[] = {
    "../up", "/tmp/root", "a\n#error here", "a\\", "a\"b", "*/", "%s%n", "a b", "f(x)",
    "-Dx",   "1st",       "\xff\xfe",       ""};

static void add(void *z, const void *x, const void *y) {
    *(int32_t *)z = *(const int32_t *)x + *(const int32_t *)y;
}

static void multiply(void *z, const void *x, const void *y) {
    *(int32_t *)z = *(const int32_t *)x * *(const int32_t *)y;
}

static GrB_BinaryOp operator_named(const char *name, GrB_Type type, const char *type_name, char sign) {
    char source[512];
    snprintf(source, sizeof source, "void %s(%s *z, const %s *x, const %s *y) { *z = *x %c *y; }", name,
             type_name, type_name, type_name, sign);
    GrB_BinaryOp op = NULL;
    OK(GxB_BinaryOp_new(&op, sign == '+' ? add : multiply, type, type, type, name, source));
    return op;
}

static GrB_Type type_named(const char *name) {
    char source[128];
    snprintf(source, sizeof source, "typedef int32_t %s;", name);
    GrB_Type type = NULL;
    OK(GxB_Type_new(&type, sizeof(int32_t), name, source));
    return type;
}

// The label is the GrB_NAME of all that takes part.
static void expect_product(const char *type_name, const char *add_name, const char *multiply_name,
                           const char *label) {
    GrB_Type type = type_named(type_name);
    GrB_BinaryOp plus = operator_named(add_name, type, type_name, '+'),
                 times = operator_named(multiply_name, type, type_name, '*');
    GrB_Monoid sum = NULL;
    GrB_Semiring semiring = NULL;
    GrB_Matrix A = NULL;
    GrB_Vector v = NULL;
    int32_t result[2] = {0};
    OK(GrB_Monoid_new_UDT(&sum, plus, &(int32_t){0}));
    OK(GrB_Semiring_new(&semiring, sum, times));
    OK(gn_matrix_new(&A, type, 2, 2, GN_FORMAT_DENSE_BY_ROW));
    OK(GrB_Vector_new(&v, type, 2));
    OK(GrB_set(type, label, GrB_NAME));
    OK(GrB_set(plus, label, GrB_NAME));
    OK(GrB_set(times, label, GrB_NAME));
    OK(GrB_set(sum, label, GrB_NAME));
    OK(GrB_set(semiring, label, GrB_NAME));
    OK(GrB_set(A, label, GrB_NAME));
    OK(GrB_set(v, label, GrB_NAME));
    OK(gn_matrix_upload(A, (int32_t[]){1, 2, 3, 4}, 4, NULL, NULL));
    OK(gn_vector_upload(v, (int32_t[]){5, 6}, 2, NULL, NULL));
    OK(GrB_mxv(v, NULL, NULL, semiring, A, v, NULL));
    OK(gn_vector_download(result, 2, NULL, v, NULL));
    ARRAY_HOLDS(result, 17, 39);
    OK(GrB_free(&v));
    OK(GrB_free(&A));
    OK(GrB_free(&semiring));
    OK(GrB_free(&sum));
    OK(GrB_free(&times));
    OK(GrB_free(&plus));
    OK(GrB_free(&type));
}

WORKS_ON_BOTH(names, of_our_macros_and_the_preprocessors) {
    expect_product("KERNEL", "GROUP_SIZE", "defined", "");
}

WORKS_ON_BOTH(names, that_two_operators_share_with_a_built_in) {
    expect_product("Value", "min", "min", "");
}

// Their sources never reach the compiler, which the trace would show refusing them.
Test(names, that_are_no_identifiers_stay_on_the_cpu, .init = cr_redirect_stderr) {
    setenv("GRAPNEL_TRACE", "1", 1);
    library_start("opencl");
    for (size_t k = 0; k < LENGTH_OF(no_identifiers); k++) {
        GrB_BinaryOp op = operator_named(no_identifiers[k], GrB_INT32, "int", '*');
        GrB_Vector v = integers("2 3");
        uint64_t before = tasks_on("cpu");
        OK(GrB_eWiseMult(v, NULL, NULL, op, v, v, NULL));
        cr_expect_gt(tasks_on("cpu"), before, "%s", no_identifiers[k]);
        HOLDS(v, "4 9");
        OK(GrB_free(&op));
    }
    literals_stop();
    const char *trace = redirected_stderr();
    cr_expect(strstr(trace, "ewise") && !strstr(trace, "did not compile"), "%s", trace);
}

static size_t count_files(const char *pattern) {
    glob_t found = {0};
    size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

// The cache has a file for each text that has been compiled.
TEST_ON(opencl, names, given_by_set_reach_neither_a_kernel_nor_the_cache) {
    scratch_folder_enter();
    cr_assert_eq(setenv("GRAPNEL_CACHE_DIR", ".", 1), 0);
    expect_product("Number", "plus", "times", no_identifiers[0]);
    size_t programs = scratch_folder_count();
    cr_assert_gt(programs, 0);
    for (size_t k = 0; k < LENGTH_OF(no_identifiers); k++)
        expect_product("Number", "plus", "times", no_identifiers[k]);
    cr_expect_eq(scratch_folder_count(), programs);
    cr_expect_eq(count_files("[0-9a-f]???????????????.program"), programs);
    scratch_folder_leave();
}

// The standard has dup copy the domain, the dimensions and the contents, and a new object's name is empty.
Test(names, of_any_length_are_kept_but_not_by_dup) {
    static char name[1 << 20], kept[sizeof name];
    library_start("cpu");
    GrB_Matrix A = sparse("1"), B = NULL;
    OK(GrB_set(A, (char *)memset(name, 'n', sizeof name - 1), GrB_NAME));
    OK(GrB_get(A, kept, GrB_NAME));
    cr_expect_eq(strcmp(kept, name), 0);
    OK(GrB_Matrix_dup(&B, A));
    OK(GrB_get(B, kept, GrB_NAME));
    cr_expect_str_empty(kept);
    OK(GrB_free(&B));
    literals_stop();
}
