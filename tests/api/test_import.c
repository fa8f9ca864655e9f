// Import and export: worked cases, refusals, and round trips from every storage through SuiteSparse too.
#include "api/assorted.h"
#include "api/list.h"
#include "api/oracle_functions.h"
#include "api/refusal.h"
#include "support/literals.h"

static GrB_Matrix A;
static const int32_t values[] = {1, 2, 3, 4};

// Into a 2 x 3 matrix, from four values.
static GrB_Info import_arrays(GrB_Format format, const GrB_Index *starts, GrB_Index start_count,
                              const GrB_Index *indices, GrB_Index index_count) {
    OK(GrB_free(&A));
    GrB_Info info =
        GrB_Matrix_import(&A, GrB_INT32, 2, 3, starts, indices, values, start_count, index_count, 4, format);
    cr_expect_eq(A != NULL, info == GrB_SUCCESS);
    return info;
}

static void stop_importing(void) {
    OK(GrB_free(&A));
    literals_stop();
}

TestSuite(import, .init = literals_start_on_cpu, .fini = stop_importing);

Test(import, each_format_in_any_order) {
    OK(import_arrays(GrB_CSR_FORMAT, LIST(0, 2, 3), 3, LIST(0, 2, 1, 99), 4));
    HOLDS(A, "1 _ 2; _ 3 _");
    OK(import_arrays(GrB_CSR_FORMAT, LIST(0, 2, 4, 99), 4, LIST(2, 0, 1, 2), 4));
    HOLDS(A, "2 _ 1; _ 3 4");
    OK(import_arrays(GrB_CSC_FORMAT, LIST(0, 2, 2, 3), 4, LIST(0, 1, 0), 3));
    HOLDS(A, "1 _ 3; 2 _ _");
    OK(import_arrays(GrB_CSC_FORMAT, LIST(0, 2, 2, 3), 4, LIST(1, 0, 0), 3));
    HOLDS(A, "2 _ 3; 1 _ _");
    OK(import_arrays(GrB_COO_FORMAT, LIST(1, 0, 1, 0), 4, LIST(2, 1, 2, 0), 4));
    HOLDS(A, "4 2 _; _ _ 3");
    OK(import_arrays(GrB_CSR_FORMAT, LIST(0, 0, 0), 3, LIST(99), 0));
    HOLDS(A, "_ _ _; _ _ _");
}

Test(import, bad_arrays_are_refused) {
    const GrB_Index *columns = LIST(0, 2, 1, 2);
    REFUSES(GrB_INVALID_VALUE, "2 offsets, and 2 rows",
            import_arrays(GrB_CSR_FORMAT, LIST(0, 2), 2, columns, 4));
    REFUSES(GrB_INVALID_VALUE, "3 columns", import_arrays(GrB_CSC_FORMAT, LIST(0, 2, 3), 3, columns, 4));
    REFUSES(GrB_INVALID_OBJECT, "first offset is 1",
            import_arrays(GrB_CSR_FORMAT, LIST(1, 2, 3), 3, columns, 4));
    REFUSES(GrB_INVALID_OBJECT, "offset 2 is 3",
            import_arrays(GrB_CSR_FORMAT, LIST(0, 1ULL << 32, 3), 3, columns, 4));
    REFUSES(GrB_INVALID_VALUE, "is 4, and there are 3 indices",
            import_arrays(GrB_CSR_FORMAT, LIST(0, 2, 4), 3, columns, 3));
    REFUSES(GrB_INVALID_VALUE, "4 values",
            import_arrays(GrB_CSR_FORMAT, LIST(0, 2, 5), 3, LIST(0, 1, 0, 1, 2), 5));
    REFUSES(GrB_INVALID_OBJECT, "4294967296 at position 1",
            import_arrays(GrB_CSR_FORMAT, LIST(0, 1, 2), 3, LIST(0, 1ULL << 32), 2));
    REFUSES(GrB_INVALID_OBJECT, "not below 2",
            import_arrays(GrB_CSC_FORMAT, LIST(0, 1, 2, 2), 4, columns, 2));
    REFUSES(GrB_INDEX_OUT_OF_BOUNDS, "(1, 2) is given twice",
            import_arrays(GrB_CSR_FORMAT, LIST(0, 0, 3), 3, LIST(2, 0, 2), 3));
    REFUSES(GrB_INDEX_OUT_OF_BOUNDS, "(1, 2) is given twice",
            import_arrays(GrB_CSC_FORMAT, LIST(0, 0, 0, 2), 4, LIST(1, 1), 2));
    REFUSES(GrB_INDEX_OUT_OF_BOUNDS, "row 2", import_arrays(GrB_COO_FORMAT, columns, 4, columns, 4));
    REFUSES(GrB_INVALID_VALUE, "3 rows, 4 columns", import_arrays(GrB_COO_FORMAT, columns, 3, columns, 4));
    REFUSES(GrB_INVALID_VALUE, "format 3", import_arrays((GrB_Format)3, columns, 4, columns, 4));
    REFUSES(GrB_NULL_POINTER, "offsets", import_arrays(GrB_CSR_FORMAT, NULL, 3, columns, 4));
    REFUSES(GrB_NULL_POINTER, "indices", import_arrays(GrB_CSR_FORMAT, columns, 3, NULL, 4));
    REFUSES(GrB_DOMAIN_MISMATCH, "GrB_INT32 and the matrix of GrB_FP32",
            GrB_Matrix_import(&A, GrB_FP32, 3, 3, columns, columns, values, 1, 1, 1, GrB_COO_FORMAT));
}

Test(import, a_refused_export_writes_nothing) {
    GrB_Matrix B = literal_matrix(GrB_INT32, "1 _ 2; _ 3 _");
    GrB_Index starts[4] = {9}, indices[3] = {9}, counts[] = {3, 3, 3};
    int32_t out[3] = {9};
    REFUSES(GrB_INSUFFICIENT_SPACE, "need 4, 3 and 3",
            GrB_Matrix_export(starts, indices, out, &counts[0], &counts[1], &counts[2], GrB_CSC_FORMAT, B));
    REFUSES(GrB_DOMAIN_MISMATCH, "GrB_UINT32",
            GrB_Matrix_export(starts, indices, (uint32_t *)out, &counts[0], &counts[1], &counts[2],
                              GrB_CSR_FORMAT, B));
    GIVES(GrB_NULL_POINTER,
          GrB_Matrix_export_INT32(starts, indices, NULL, counts, counts, counts, GrB_CSR_FORMAT, B));
    GIVES(GrB_NULL_POINTER, GrB_Matrix_exportSize(counts, NULL, counts, GrB_CSR_FORMAT, B));
    GIVES(GrB_INVALID_VALUE, GrB_Matrix_exportSize(counts, counts, counts, (GrB_Format)7, B));
    cr_expect(starts[0] == 9 && indices[0] == 9 && out[0] == 9 && counts[0] == 3);
}

Test(import, the_hint_is_the_nearest_format) {
    GrB_Format hints[3];
    GrB_Matrix B = literal_matrix(GrB_INT32, "1 2; 3 4");
    OK(GrB_Matrix_exportHint(&hints[0], B));
    OK(gn_matrix_convert(B, GN_FORMAT_DENSE_BY_COLUMN, NULL));
    OK(GrB_Matrix_exportHint(&hints[1], B));
    OK(GrB_Matrix_new(&A, GrB_BOOL, 1ULL << 60, 2));
    OK(GrB_Matrix_exportHint(&hints[2], A));
    cr_expect(hints[0] == GrB_CSR_FORMAT && hints[1] == GrB_CSC_FORMAT && hints[2] == GrB_COO_FORMAT);
}

Test(import, huge_shapes_cost_only_their_arrays) {
    const GrB_Index huge = 1ULL << 60;
    GrB_Index starts[3], indices[3], counts[] = {3, 3, 3};
    int32_t out[3];
    OK(GrB_Matrix_import(&A, GrB_INT32, huge, 2, LIST(0, 2, 3), LIST(huge - 1, 5, 5), values, 3, 3, 3,
                         GrB_CSC_FORMAT));
    OK(GrB_Matrix_export(starts, indices, out, &counts[0], &counts[1], &counts[2], GrB_COO_FORMAT, A));
    cr_expect_arr_eq(starts, LIST(5, 5, huge - 1), sizeof starts);
    OK(GrB_free(&A));
    OK(GrB_Matrix_import(&A, GrB_INT32, huge, 2, starts, indices, out, 3, 3, 3, GrB_COO_FORMAT));
    GIVES(GrB_INSUFFICIENT_SPACE,
          GrB_Matrix_export(starts, indices, out, &counts[0], &counts[1], &counts[2], GrB_CSR_FORMAT, A));
    OK(GrB_Matrix_export(starts, indices, out, &counts[0], &counts[1], &counts[2], GrB_CSC_FORMAT, A));
    cr_expect_arr_eq(indices, LIST(5, huge - 1, 5), sizeof indices);
    cr_expect(starts[1] == 2 && out[0] == 2 && out[1] == 1 && out[2] == 3);
}

Test(import, rows_that_are_not_listed_get_offsets) {
    enum { ROWS = 1 << 21 };
    static GrB_Index starts[ROWS + 1];
    GrB_Index indices[3], counts[] = {ROWS + 1, 3, 3};
    int32_t out[3];
    OK(GrB_Matrix_import(&A, GrB_INT32, ROWS, 2, LIST(7, 7, ROWS - 2), LIST(0, 1, 1), values, 3, 3, 3,
                         GrB_COO_FORMAT));
    OK(GrB_Matrix_export(starts, indices, out, &counts[0], &counts[1], &counts[2], GrB_CSR_FORMAT, A));
    for (GrB_Index row = 0; row <= ROWS; row++)
        if (starts[row] != (row <= 7 ? 0U : row <= ROWS - 2 ? 2U : 3U))
            cr_assert_fail("row %" PRIu64 " starts at %" PRIu64, row, starts[row]);
}

Test(import, user_types_pass_as_bytes) {
    GrB_Type type = NULL;
    GrB_Index starts[3], indices[2], counts[] = {3, 2, 2};
    char out[7] = "";
    OK(GrB_Type_new(&type, 3));
    OK(GrB_Matrix_import(&A, type, 2, 2, LIST(0, 1, 2), LIST(1, 0), (void *)"abcxyz", 3, 2, 2,
                         GrB_CSR_FORMAT));
    OK(GrB_Matrix_export(starts, indices, (void *)out, &counts[0], &counts[1], &counts[2], GrB_CSC_FORMAT,
                         A));
    cr_expect_str_eq(out, "xyzabc");
    OK(GrB_free(&type));
}

typedef struct {
    GrB_Index counts[3], *starts, *indices;
    double *values;
} Exported;

// Into arrays of exactly the sizes given, so that a checker sees any write beyond them.
static Exported exported(__typeof__(GrB_Matrix_export_FP64) *export_from, const GrB_Index counts[3],
                         GrB_Format format, GrB_Matrix B) {
    Exported e = {{counts[0], counts[1], counts[2]},
                  malloc(counts[0] * 8 + 1),
                  malloc(counts[1] * 8 + 1),
                  malloc(counts[2] * 8 + 1)};
    OK(export_from(e.starts, e.indices, e.values, &e.counts[0], &e.counts[1], &e.counts[2], format, B));
    return e;
}

static void free_exported(Exported e) {
    free(e.starts);
    free(e.indices);
    free(e.values);
}

// SuiteSparse takes our arrays, and must give the same ones back in the next format.
static void pass_through_both(GrB_Matrix B, GrB_Format format) {
    GrB_Format next = (format + 1) % 3;
    GrB_Index rows = 0, columns = 0, counts[3];
    GrB_Matrix ours = NULL, theirs = NULL;
    OK(GrB_Matrix_nrows(&rows, B));
    OK(GrB_Matrix_ncols(&columns, B));
    OK(GrB_Matrix_exportSize(&counts[0], &counts[1], &counts[2], format, B));
    Exported e = exported(GrB_Matrix_export_FP64, counts, format, B);
    OK(GrB_Matrix_import(&ours, GrB_FP64, rows, columns, e.starts, e.indices, e.values, counts[0], counts[1],
                         counts[2], format));
    OK(THEIR(GrB_Matrix_import_FP64)(&theirs, oracle_object("GrB_FP64"), rows, columns, e.starts, e.indices,
                                     e.values, counts[0], counts[1], counts[2], format));
    expect_same_matrix(ours, B);
    // It lists the entries of a single column, or of what came as CSC, in another order.
    next = next == GrB_COO_FORMAT ? GrB_CSR_FORMAT : next;
    OK(GrB_Matrix_exportSize(&counts[0], &counts[1], &counts[2], next, B));
    Exported x = exported(GrB_Matrix_export_FP64, counts, next, ours),
             y = exported(THEIR(GrB_Matrix_export_FP64), counts, next, theirs);
    if (memcmp(x.counts, y.counts, sizeof counts) != 0 || memcmp(x.starts, y.starts, 8 * counts[0]) != 0 ||
        memcmp(x.indices, y.indices, 8 * counts[1]) != 0 ||
        memcmp((char *)x.values, (char *)y.values, 8 * counts[2]) != 0)
        cr_assert_fail("format %d, and then %d, differs from SuiteSparse", format, next);
    free_exported(e);
    free_exported(x);
    free_exported(y);
    OK(GrB_free(&ours));
    OK(api_table(SIDE_ORACLE)->GrB_Matrix_free(&theirs));
}

static void pass_assorted(const char *device, int count) {
    library_start(device);
    api_tables_open();
    Dice dice = {1};
    for (int k = 0; k < count; k++) {
        GrB_Matrix B = assorted_matrix(&dice, GrB_FP64);
        for (GrB_Format format = GrB_CSR_FORMAT; format <= GrB_COO_FORMAT; format++)
            pass_through_both(B, format);
        OK(GrB_free(&B));
    }
    api_tables_close();
    library_stop();
}

Test(import_any_storage, on_the_cpu) {
    pass_assorted("cpu", 600);
}

Test(import_any_storage, on_opencl) {
    pass_assorted("opencl", 60);
}
