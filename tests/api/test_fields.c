// get and set, and SuiteSparse's older questions, against fixed expectations.
#include "api/refusal.h"
#include "support/literals.h"

static int32_t number;
static char text[256];

#define HAS_NUMBER(object, field, expected) \
    (OK(GrB_get(object, &number, field)), expect_number(expected, __LINE__))
#define HAS_TEXT(object, field, expected) \
    (OK(GrB_get(object, text, field)), expect_text(text, expected, __FILE__, __LINE__))

static void expect_number(int32_t expected, int line) {
    cr_expect_eq(number, expected, "line %d: %d is not %d", line, number, expected);
}

static void doubled(void *z, const void *x) {
    *(int32_t *)z = 2 * *(const int32_t *)x;
}

TestSuite(fields, .init = literals_start_on_cpu, .fini = literals_stop);

Test(fields, the_library_describes_itself) {
    HAS_TEXT(GrB_GLOBAL, GrB_NAME, "Grapnel");
    HAS_NUMBER(GrB_GLOBAL, GrB_LIBRARY_VER_MAJOR, GxB_IMPLEMENTATION_MAJOR);
    HAS_NUMBER(GrB_GLOBAL, GrB_LIBRARY_VER_MINOR, GxB_IMPLEMENTATION_MINOR);
    HAS_NUMBER(GrB_GLOBAL, GrB_LIBRARY_VER_PATCH, GxB_IMPLEMENTATION_SUB);
    HAS_TEXT(GrB_GLOBAL, GxB_LIBRARY_DATE, GxB_IMPLEMENTATION_DATE);
    int32_t own[3] = {-1, -1, -1};
    OK(GrB_get(GrB_GLOBAL, (void *)own, GN_LIBRARY_VERSION));
    cr_expect(own[0] == GN_VERSION_MAJOR && own[1] == GN_VERSION_MINOR && own[2] == GN_VERSION_PATCH);
    HAS_NUMBER(GrB_GLOBAL, GrB_API_VER_MAJOR, 2);
    HAS_NUMBER(GrB_GLOBAL, GrB_API_VER_MINOR, 1);
    HAS_NUMBER(GrB_GLOBAL, GrB_API_VER_PATCH, 0);
    HAS_NUMBER(GrB_GLOBAL, GrB_BLOCKING_MODE, GrB_NONBLOCKING);
    REFUSES(GrB_INVALID_VALUE, "predefined", GrB_set(GrB_GLOBAL, "mine", GrB_NAME));
    REFUSES(GrB_INVALID_VALUE, "field 17", GrB_set(GrB_GLOBAL, GrB_BLOCKING, GrB_BLOCKING_MODE));
}

Test(fields_blocking, the_mode_is_the_one_given) {
    OK(GrB_init(GrB_BLOCKING));
    HAS_NUMBER(GrB_GLOBAL, GrB_BLOCKING_MODE, GrB_BLOCKING);
    library_stop();
}

Test(fields, predefined_objects_have_their_names_and_types) {
    HAS_TEXT(GrB_UINT16, GrB_NAME, "GrB_UINT16");
    HAS_TEXT(GrB_BOOL, GxB_JIT_C_NAME, "bool");
    HAS_NUMBER(GrB_UINT16, GrB_EL_TYPE_CODE, 5);
    HAS_NUMBER(GxB_FC64, GrB_EL_TYPE_CODE, GxB_FC64_CODE);
    HAS_NUMBER(gn_FP16, GrB_EL_TYPE_CODE, GN_FP16_CODE);
    HAS_TEXT(GrB_LNOT, GrB_NAME, "GrB_LNOT");
    HAS_TEXT(GrB_LT_FP32, GrB_INP1_TYPE_STRING, "GrB_FP32");
    HAS_NUMBER(GrB_LT_FP32, GrB_OUTP_TYPE_CODE, GrB_BOOL_CODE);
    HAS_NUMBER(GrB_TRIL, GrB_INP1_TYPE_CODE, GrB_INT64_CODE);
    HAS_TEXT(GrB_MIN_MONOID_INT8, GrB_NAME, "GrB_MIN_MONOID_INT8");
    HAS_TEXT(GrB_MIN_PLUS_SEMIRING_FP64, GrB_NAME, "GrB_MIN_PLUS_SEMIRING_FP64");
    HAS_NUMBER(GxB_ANY_LT_INT16, GrB_INP0_TYPE_CODE, GrB_INT16_CODE);
    HAS_TEXT(GrB_DESC_RSCT0, GrB_NAME, "GrB_DESC_RSCT0");
    GIVES(GrB_NO_VALUE, GrB_get(GrB_ABS_FP32, &number, GrB_INP1_TYPE_CODE));
    GIVES(GrB_NO_VALUE, GrB_get(GrB_TRIL, text, GrB_INP0_TYPE_STRING));
    REFUSES(GrB_INVALID_VALUE, "GrB_TRIL is predefined", GrB_set(GrB_TRIL, "lower", GrB_NAME));
}

Test(fields, sizes_and_scalars_are_forms_of_the_same_answers) {
    size_t size = 0;
    OK(GrB_get(GrB_BOOL, &size, GrB_NAME));
    cr_expect_eq(size, sizeof "GrB_BOOL");
    OK(GrB_get(GxB_FC64, &size, GrB_SIZE));
    cr_expect_eq(size, 16);
    GrB_Scalar s = literal_scalar(GrB_FP32, "_");
    OK(GrB_get(GrB_INT16, s, GrB_SIZE));
    HOLDS(s, "2");
    OK(GrB_get(GrB_INT16, s, GrB_EL_TYPE_CODE));
    HOLDS(s, "4");
    OK(GrB_get(GrB_MAX_PLUS_SEMIRING_INT8, s, GxB_MONOID_IDENTITY));
    HOLDS(s, "-128");
}

Test(fields, a_semiring_gives_its_parts) {
    GrB_Monoid monoid = NULL;
    GrB_BinaryOp add = NULL, multiply = NULL;
    OK(GrB_get(GrB_MIN_PLUS_SEMIRING_FP64, (void *)&monoid, GxB_SEMIRING_MONOID));
    OK(GrB_get(GrB_MIN_PLUS_SEMIRING_FP64, (void *)&multiply, GxB_SEMIRING_MULTIPLY));
    OK(GrB_get(monoid, (void *)&add, GxB_MONOID_OPERATOR));
    cr_expect(monoid == GrB_MIN_MONOID_FP64 && add == GrB_MIN_FP64 && multiply == GrB_PLUS_FP64);
}

Test(fields, algebra_is_named_once_and_containers_at_any_time) {
    GrB_Type type = NULL;
    GrB_Matrix A = NULL;
    OK(GrB_Type_new(&type, 12));
    OK(GrB_Matrix_new(&A, type, 2, 2));
    HAS_TEXT(type, GrB_NAME, "");
    char name[] = "point";
    OK(GrB_set(type, name, GrB_NAME));
    name[0] = 'j';
    REFUSES(GrB_ALREADY_SET, "\"point\"", GrB_set(type, name, GrB_NAME));
    const char *message = NULL;
    OK(GrB_error(&message, type));
    cr_expect_not_null(strstr(message, "GrB_Type_set_String"));
    HAS_TEXT(A, GrB_EL_TYPE_STRING, "point");
    HAS_NUMBER(A, GrB_EL_TYPE_CODE, GrB_UDT_CODE);
    OK(GrB_set(A, "first", GrB_NAME));
    OK(GrB_set(A, "second", GrB_NAME));
    OK(GrB_Matrix_clear(A));
    HAS_TEXT(A, GrB_NAME, "second");
    OK(GrB_free(&type));
    OK(GrB_free(&A));
}

Test(fields, descriptors_are_read_and_written) {
    GrB_Descriptor desc = NULL;
    HAS_NUMBER(desc, GrB_MASK_FIELD, GrB_DEFAULT);
    OK(GrB_Descriptor_new(&desc));
    OK(GrB_set(desc, GrB_COMP, GrB_MASK_FIELD));
    OK(GrB_set(desc, literal_scalar(GrB_FP64, "4"), GrB_MASK));
    OK(GrB_set(desc, GrB_TRAN, GrB_INP1_FIELD));
    REFUSES(GrB_INVALID_VALUE, "value 3", GrB_set(desc, GrB_TRAN, GrB_OUTP_FIELD));
    REFUSES(GrB_EMPTY_OBJECT, "empty", GrB_set(desc, literal_scalar(GrB_INT32, "_"), GrB_MASK_FIELD));
    HAS_NUMBER(desc, GrB_OUTP_FIELD, GrB_DEFAULT);
    HAS_NUMBER(desc, GrB_MASK_FIELD, GrB_COMP_STRUCTURE);
    HAS_NUMBER(desc, GrB_INP0_FIELD, GrB_DEFAULT);
    HAS_NUMBER(desc, GrB_INP1_FIELD, GrB_TRAN);
    HAS_NUMBER(GrB_DESC_R, GrB_OUTP_FIELD, GrB_REPLACE);
    OK(GrB_free(&desc));
}

Test(fields, the_orientation_tells_of_dense_storage_too) {
    GrB_Matrix A = literal_matrix(GrB_INT32, "1 2; _ 4");
    GxB_Format_Value format = GxB_NO_FORMAT, global_format = GxB_NO_FORMAT;
    OK(GxB_set(GxB_FORMAT, GxB_BY_COL));
    HAS_NUMBER(A, GrB_STORAGE_ORIENTATION_HINT, GrB_ROWMAJOR);
    HAS_NUMBER(literal_vector(GrB_BOOL, "1"), GrB_STORAGE_ORIENTATION_HINT, GrB_COLMAJOR);
    OK(gn_matrix_convert(A, GN_FORMAT_DENSE_BY_COLUMN, NULL));
    HAS_NUMBER(A, GrB_STORAGE_ORIENTATION_HINT, GrB_COLMAJOR);
    OK(GxB_get(A, GxB_FORMAT, &format));
    OK(GxB_get(GxB_FORMAT, &global_format));
    cr_expect(format == GxB_BY_ROW && global_format == GxB_BY_COL);
    bool burbles[] = {true, true};
    OK(GxB_set(GxB_BURBLE, false));
    OK(GxB_get(GxB_BURBLE, burbles));
    cr_expect(!burbles[0] && burbles[1]);
    REFUSES(GrB_INVALID_VALUE, "not 9", GrB_set(A, 9, GrB_STORAGE_ORIENTATION_HINT));
    REFUSES(GrB_INVALID_VALUE, "field 5", GxB_set(A, 5, 1));
    REFUSES(GrB_INVALID_VALUE, "a matrix has no field 7019", GxB_get(A, GxB_BURBLE, burbles));
}

Test(fields, wrong_questions_change_nothing) {
    GrB_Vector v = literal_vector(GrB_INT32, "1");
    GrB_Scalar s = literal_scalar(GrB_INT32, "7");
    number = 7;
    REFUSES(GrB_INVALID_VALUE, "a vector has no field 110", GrB_get(v, &number, GrB_SIZE));
    REFUSES(GrB_INVALID_VALUE, "is a string", GrB_get(v, &number, GrB_NAME));
    REFUSES(GrB_INVALID_VALUE, "is a string", GrB_get(v, s, GrB_NAME));
    REFUSES(GrB_INVALID_VALUE, "is an INT32", GrB_get(v, text, GrB_EL_TYPE_CODE));
    REFUSES(GrB_INVALID_VALUE, "as bytes", GrB_get(v, (void *)&number, GrB_EL_TYPE_CODE));
    REFUSES(GrB_INVALID_VALUE, "4 bytes", GrB_set(v, (void *)&number, GrB_NAME, sizeof number));
    REFUSES(GrB_INVALID_VALUE, "field 102", GrB_set(v, GrB_FP32_CODE, GrB_EL_TYPE_CODE));
    REFUSES(GrB_NULL_POINTER, "NULL", GrB_Vector_get_INT32(v, NULL, GrB_EL_TYPE_CODE));
    REFUSES(GrB_NULL_POINTER, "NULL", GrB_Vector_get_INT32(NULL, &number, GrB_EL_TYPE_CODE));
    REFUSES(GrB_NULL_POINTER, "NULL", GrB_Vector_set_String(v, NULL, GrB_NAME));
    REFUSES(GrB_UNINITIALIZED_OBJECT, "another kind",
            GrB_Matrix_get_INT32((GrB_Matrix)GrB_INT8, &number, 102));
    REFUSES(GrB_UNINITIALIZED_OBJECT, "another kind", GrB_Vector_get_Scalar(v, (GrB_Scalar)GrB_INT8, 102));
    cr_expect_eq(number, 7);
    HOLDS(s, "7");
}

Test(fields, types_have_their_names_in_c) {
    GrB_Type type = NULL, found = NULL;
    OK(GxB_Matrix_type_name(text, literal_matrix(GrB_INT32, "1")));
    cr_expect_str_eq(text, "int32_t");
    OK(GxB_Vector_type_name(text, literal_vector(GrB_FP32, "1")));
    cr_expect_str_eq(text, "float");
    OK(GxB_Scalar_type_name(text, literal_scalar(GrB_BOOL, "1")));
    cr_expect_str_eq(text, "bool");
    char long_name[200] = "";
    memset(long_name, 'x', sizeof long_name - 1);
    OK(GxB_Type_new(&type, 3, long_name, NULL));
    OK(GxB_Type_name(text, type));
    cr_expect_eq(strlen(text), GxB_MAX_NAME_LEN - 1);
    size_t size = 0;
    OK(GxB_Type_size(&size, type));
    cr_expect_eq(size, 3);
    OK(GxB_Type_from_name(&found, "double"));
    cr_expect_eq(found, GrB_FP64);
    OK(GxB_Type_from_name(&found, "GrB_UINT8"));
    cr_expect_eq(found, GrB_UINT8);
    OK(GxB_Type_from_name(&found, long_name));
    cr_expect_null(found);
    OK(GrB_free(&type));
}

Test(fields, source_that_is_set_later_runs_on_the_device) {
    GrB_UnaryOp op = NULL;
    const char *definition = "void doubled(int32_t *z, const int32_t *x) { *z = 2 * *x; }";
    OK(gn_device_select("opencl"));
    OK(GrB_UnaryOp_new(&op, doubled, GrB_INT32, GrB_INT32));
    OK(GrB_set(op, definition, GxB_JIT_C_DEFINITION));
    OK(GrB_set(op, "doubled", GxB_JIT_C_NAME));
    GIVES(GrB_ALREADY_SET, GrB_set(op, "tripled", GxB_JIT_C_NAME));
    HAS_TEXT(op, GxB_JIT_C_DEFINITION, definition);
    GrB_Vector v = literal_vector(GrB_INT32, "1 _ 3");
    OK(GrB_apply(v, NULL, NULL, op, v, NULL));
    HOLDS(v, "2 _ 6");
    cr_expect_eq(tasks_of("apply_opencl"), 1);
    OK(GrB_free(&op));
}

Test(fields, memory_usage_follows_what_is_held) {
    enum { N = 1000 };
    GrB_Matrix A = NULL, T = NULL;
    size_t empty = 0, pending = 0, merged = 0, with_transpose = 0;
    OK(GrB_Matrix_new(&A, GrB_FP64, N, N));
    OK(GrB_Matrix_new(&T, GrB_FP64, N, N));
    OK(GxB_Matrix_memoryUsage(&empty, A));
    for (GrB_Index k = 0; k < N; k++)
        OK(GrB_Matrix_setElement(A, (double)k, k, N - 1 - k));
    OK(GxB_Matrix_memoryUsage(&pending, A));
    OK(GrB_wait(A, GrB_MATERIALIZE));
    OK(GxB_Matrix_memoryUsage(&merged, A));
    OK(GrB_transpose(T, NULL, NULL, A, NULL));
    OK(GxB_Matrix_memoryUsage(&with_transpose, A));
    cr_expect(empty > 0 && empty < 1024 && pending > merged);
    cr_expect_eq(merged - empty, N * (8 + 4) + (N + 1) * 4);
    cr_expect_eq(with_transpose, 2 * merged);
    OK(GxB_Vector_memoryUsage(&merged, literal_vector(GrB_INT8, "1")));
    OK(GxB_Scalar_memoryUsage(&merged, literal_scalar(GrB_INT8, "1")));
    GIVES(GrB_NULL_POINTER, GxB_Matrix_memoryUsage(NULL, A));
    OK(GrB_free(&A));
    OK(GrB_free(&T));
}
