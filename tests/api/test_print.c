// What fprint writes for each kind of object and at each level.
#include <criterion/criterion.h>
#include <criterion/redirect.h>

#include "api/refusal.h"
#include "support/literals.h"

static char printed[4096];
static FILE *memory;

static FILE *start_printing(void) {
    printed[0] = '\0';
    return memory = fmemopen(printed, sizeof printed, "w");
}

static const char *finish_printing(GrB_Info info) {
    fclose(memory);
    OK(info);
    return printed;
}

#define PRINTED(object, level) finish_printing(GxB_fprint(object, level, start_printing()))
#define PRINTS(object, level, text) expect_text(PRINTED(object, level), text, __FILE__, __LINE__)

TestSuite(print, .init = literals_start_on_cpu, .fini = literals_stop);

Test(print, entries_come_in_row_order_from_any_format) {
    GrB_Matrix A = literal_matrix(GrB_INT8, "-1 _; 3 4");
    OK(GrB_set(A, "roads", GrB_NAME));
    PRINTS(A, GxB_SILENT, "");
    PRINTS(A, GxB_SUMMARY, "A: a matrix \"roads\" of GrB_INT8, 2 x 2, CSR, 3 entries\n");
    const gn_format formats[] = {GN_FORMAT_CSR, GN_FORMAT_DENSE_BY_ROW, GN_FORMAT_DENSE_BY_COLUMN,
                                 GN_FORMAT_PACKED_LOWER};
    for (size_t k = 0; k < 4; k++) {
        OK(gn_matrix_convert(A, formats[k], NULL));
        cr_expect_str_eq(strchr(PRINTED(A, GxB_COMPLETE), '\n'),
                         "\n    (0, 0) -1\n    (1, 0) 3\n    (1, 1) 4\n");
    }
}

Test(print, values_of_every_class) {
    GrB_Vector v = literal_vector(GrB_FP64, "_ 0.1");
    PRINTS(v, GxB_SHORT, "v: a vector of GrB_FP64, size 2, 1 entry\n    (1) 0.1\n");
    PRINTS(v, GxB_SHORT_VERBOSE, "v: a vector of GrB_FP64, size 2, 1 entry\n    (1) 0.10000000000000001\n");
    GrB_Scalar s = literal_scalar(GrB_UINT64, "_");
    PRINTS(s, GxB_COMPLETE, "s: a scalar of GrB_UINT64, 0 entries\n");
    OK(GrB_Scalar_setElement(s, UINT64_MAX));
    PRINTS(s, GxB_COMPLETE, "s: a scalar of GrB_UINT64, 1 entry\n    18446744073709551615\n");
    s = literal_scalar(GxB_FC32, "_");
    OK(GrB_Scalar_setElement(s, GxB_CMPLXF(1.5, -2)));
    PRINTS(s, GxB_COMPLETE, "s: a scalar of GxB_FC32, 1 entry\n    1.5-2i\n");
    GrB_Type type = NULL;
    OK(GxB_Type_new(&type, 3, "colour", NULL));
    s = literal_scalar(type, "_");
    OK(GrB_Scalar_setElement_UDT(s, "\x01\xab\xff"));
    PRINTS(s, GxB_COMPLETE, "s: a scalar of colour, 1 entry\n    01abff\n");
    OK(GrB_free(&type));
}

Test(print, a_short_print_of_a_huge_vector_is_short) {
    GrB_Vector v = NULL;
    OK(GrB_Vector_new(&v, GrB_BOOL, 1ULL << 60));
    OK(GrB_Vector_assign_BOOL(v, NULL, NULL, true, GrB_ALL, 0, NULL));
    cr_expect_str_eq(strstr(PRINTED(v, GxB_SHORT), "(29)"), "(29) 1\n    and 1152921504606846946 more\n");
    OK(GrB_free(&v));
}

Test(print, a_huge_matrix_has_its_own_rows) {
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_INT8, 1ULL << 60, 2));
    OK(GrB_Matrix_setElement(A, 4, 1000000000000, 1));
    OK(GrB_Matrix_setElement(A, 3, 9, 0));
    cr_expect_str_eq(strchr(PRINTED(A, GxB_SHORT), '\n'), "\n    (9, 0) 3\n    (1000000000000, 1) 4\n");
    OK(GrB_free(&A));
}

Test(print, algebra_and_descriptors) {
    PRINTS(GrB_FP32, 3, "GrB_FP32: a type \"GrB_FP32\", size 4\n");
    PRINTS(GrB_LNOT, 3, "GrB_LNOT: a unary operator \"GrB_LNOT\": (GrB_BOOL) to GrB_BOOL\n");
    PRINTS(GrB_LT_INT8, 3,
           "GrB_LT_INT8: a binary operator \"GrB_LT_INT8\": (GrB_INT8, GrB_INT8) to GrB_BOOL\n");
    PRINTS(GrB_TRIL, 3, "GrB_TRIL: an index operator \"GrB_TRIL\": (GrB_INT64) to GrB_BOOL\n");
    cr_expect_not_null(strstr(PRINTED(GrB_MAX_MONOID_INT8, 3), "adding by GrB_MAX_INT8 from -128\n"));
    cr_expect_not_null(strstr(PRINTED(GrB_MIN_PLUS_SEMIRING_FP32, 3),
                              "multiplying by GrB_PLUS_FP32, adding by GrB_MIN_FP32 from inf\n"));
    cr_expect_not_null(strstr(PRINTED(GrB_DESC_RSCT1, 3), "replaced output, complemented structural mask, "
                                                          "first input as is, second input transposed\n"));
}

Test(print, without_a_file_it_goes_to_stdout) {
    cr_redirect_stdout();
    OK(GxB_print(GrB_BOOL, GxB_SUMMARY));
    cr_expect_stdout_eq_str("GrB_BOOL: a type \"GrB_BOOL\", size 1\n");
}

Test(print, failures_are_reported) {
    FILE *read_only = fmemopen(printed, sizeof printed, "r");
    REFUSES(GrB_INVALID_VALUE, "cannot write",
            GxB_fprint(literal_vector(GrB_INT8, "1"), GxB_COMPLETE, read_only));
    fclose(read_only);
    GIVES(GrB_NULL_POINTER, GxB_Matrix_fprint(NULL, NULL, GxB_SILENT, NULL));
    GIVES(GrB_UNINITIALIZED_OBJECT, GxB_Matrix_fprint((GrB_Matrix)GrB_LOR, NULL, GxB_SILENT, NULL));
}
