// Constant matrices take no memory, and may have more entries than 64 bits can count. Every call on one gives
// the right answer, or a status with a message.
#include "api/both_devices.h"
#include "api/refusal.h"
#include "grapnel.h"
#include "support/arrays.h"

typedef struct {
    GrB_Index rows, columns;
    gn_part part;
    GrB_Matrix A;      // every entry is 3
    double entries;    // which is rounded
    GrB_Matrix result; // of a call, in the same shape unless the call resizes it
    GrB_Matrix other;  // for the call's own use
    GrB_Vector u, w;   // with a position for each column, and for each row
} Huge;

static GrB_Matrix constant(GrB_Index rows, GrB_Index columns, double value) {
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_FP64, rows, columns));
    OK(GrB_assign(A, NULL, NULL, value, GrB_ALL, rows, GrB_ALL, columns, NULL));
    return A;
}

static double cells_of_part(double rows, double columns, gn_part part) {
    double side = fmin(rows, columns), triangle = side * (side + 1) / 2;
    switch (part) {
    case GN_PART_WHOLE: return rows * columns;
    case GN_PART_LOWER: return triangle + (rows - side) * columns;
    case GN_PART_UPPER: return triangle + (columns - side) * rows;
    default: return side;
    }
}

static Huge huge_new(GrB_Index rows, GrB_Index columns, gn_part part) {
    Huge h = {rows, columns, part, .entries = cells_of_part((double)rows, (double)columns, part)};
    GrB_Matrix whole = constant(rows, columns, 3);
    OK(gn_matrix_view_part(&h.A, whole, part));
    OK(GrB_Matrix_new(&h.result, GrB_FP64, rows, columns));
    OK(GrB_Vector_new(&h.u, GrB_FP64, columns));
    OK(GrB_Vector_new(&h.w, GrB_FP64, rows));
    GrB_free(&whole);
    return h;
}

static void huge_free(Huge *h) {
    GrB_free(&h->A);
    GrB_free(&h->result);
    GrB_free(&h->other);
    GrB_free(&h->u);
    GrB_free(&h->w);
}

static bool has_cell(const Huge *h, GrB_Index row, GrB_Index column) {
    return h->part == GN_PART_WHOLE || row == column ||
           h->part == (row > column ? GN_PART_LOWER : GN_PART_UPPER);
}

// What the last cell holds. Its position wraps to 2^64 - 1 wherever the cells are a multiple of 2^64.
static double last_value(const Huge *h) {
    return has_cell(h, h->rows - 1, h->columns - 1) ? 3 : 0;
}

static GrB_Matrix last_cell_alone(Huge *h) {
    OK(GrB_Matrix_new(&h->other, GrB_FP64, h->rows, h->columns));
    OK(GrB_Matrix_setElement(h->other, 1.0, h->rows - 1, h->columns - 1));
    return h->other;
}

// ---- Each call leaves its answer in `result` or `w`, and says what the answer's entries must sum to.

static GrB_Info copy(Huge *h, double *sum) {
    *sum = 3 * h->entries;
    return GrB_assign(h->result, NULL, NULL, h->A, GrB_ALL, h->rows, GrB_ALL, h->columns, NULL);
}

static GrB_Info negate(Huge *h, double *sum) {
    *sum = -3 * h->entries;
    return GrB_apply(h->result, NULL, NULL, GrB_AINV_FP64, h->A, NULL);
}

static GrB_Info transpose(Huge *h, double *sum) {
    *sum = 3 * h->entries;
    OK(GrB_Matrix_resize(h->result, h->columns, h->rows));
    return GrB_transpose(h->result, NULL, NULL, h->A, NULL);
}

static GrB_Info add(Huge *h, double *sum) {
    *sum = 6 * h->entries;
    return GrB_eWiseAdd(h->result, NULL, NULL, GrB_PLUS_FP64, h->A, h->A, NULL);
}

static GrB_Info sum_rows(Huge *h, double *sum) {
    *sum = 3 * h->entries;
    return GrB_reduce(h->w, NULL, NULL, GrB_PLUS_MONOID_FP64, h->A, NULL);
}

static GrB_Info sum_columns(Huge *h, double *sum) {
    *sum = 3 * h->entries;
    OK(GrB_Vector_resize(h->w, h->columns));
    return GrB_reduce(h->w, NULL, NULL, GrB_PLUS_MONOID_FP64, h->A, GrB_DESC_T0);
}

static GrB_Info times_vector(Huge *h, double *sum) {
    *sum = 15 * h->entries;
    OK(GrB_assign(h->u, NULL, NULL, 5.0, GrB_ALL, h->columns, NULL));
    return GrB_mxv(h->w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, h->A, h->u, NULL);
}

static GrB_Info times_matrix(Huge *h, double *sum) {
    *sum = 16 * 15 * h->entries;
    h->other = constant(h->columns, 16, 5);
    OK(GrB_Matrix_resize(h->result, h->rows, 16));
    return GrB_mxm(h->result, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, h->A, h->other, NULL);
}

static GrB_Info first_cell_times_matrix(Huge *h, double *sum) {
    *sum = 3 * cells_of_part(1, (double)h->columns, h->part);
    OK(GrB_Matrix_new(&h->other, GrB_FP64, 2, h->rows));
    OK(GrB_Matrix_setElement(h->other, 1.0, 1, 0));
    OK(GrB_Matrix_resize(h->result, 2, h->columns));
    return GrB_mxm(h->result, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, h->other, h->A, NULL);
}

static GrB_Info times_first_cell(Huge *h, double *sum) {
    *sum = 3 * cells_of_part((double)h->rows, 1, h->part);
    OK(GrB_Matrix_new(&h->other, GrB_FP64, h->columns, 2));
    OK(GrB_Matrix_setElement(h->other, 1.0, 0, 1));
    OK(GrB_Matrix_resize(h->result, h->rows, 2));
    return GrB_mxm(h->result, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, h->A, h->other, NULL);
}

static GrB_Info times_sparse_vector(Huge *h, double *sum) {
    *sum = 3 * cells_of_part((double)h->rows, 1, h->part);
    OK(GrB_Vector_setElement(h->u, 1.0, 0));
    return GrB_mxv(h->w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, h->A, h->u, NULL);
}

static GrB_Info first_column(Huge *h, double *sum) {
    *sum = 3 * cells_of_part((double)h->rows, 1, h->part);
    return GrB_extract(h->w, NULL, NULL, h->A, GrB_ALL, h->rows, 0, NULL);
}

static GrB_Info halve(Huge *h, double *sum) {
    GrB_Index rows = h->rows / 2;
    OK(copy(h, sum));
    *sum = 3 * cells_of_part((double)rows, (double)h->columns, h->part);
    return GrB_Matrix_resize(h->result, rows, h->columns);
}

static GrB_Info kronecker(Huge *h, double *sum) {
    GrB_Index side = h->rows <= GrB_INDEX_MAX / 4 && h->columns <= GrB_INDEX_MAX / 4 ? 4 : 1;
    *sum = (double)(side * side) * 15 * h->entries;
    h->other = constant(side, side, 5);
    OK(GrB_Matrix_resize(h->result, side * h->rows, side * h->columns));
    return GrB_kronecker(h->result, NULL, NULL, GrB_TIMES_FP64, h->A, h->other, NULL);
}

static GrB_Info serialize(Huge *h, double *sum) {
    char blob[1024];
    GrB_Index size = sizeof blob;
    *sum = 3 * h->entries;
    GrB_Info status = GrB_Matrix_serialize(blob, &size, h->A);
    if (status == GrB_SUCCESS) {
        GrB_free(&h->result);
        OK(GrB_Matrix_deserialize(&h->result, NULL, blob, size));
    }
    return status;
}

static GrB_Info meet_last_cell(Huge *h, double *sum) {
    *sum = last_value(h);
    return GrB_eWiseMult(h->result, NULL, NULL, GrB_TIMES_FP64, last_cell_alone(h), h->A, NULL);
}

static GrB_Info mask_last_cell(Huge *h, double *sum) {
    *sum = last_value(h);
    return GrB_apply(h->result, last_cell_alone(h), NULL, GrB_IDENTITY_FP64, h->A, NULL);
}

static GrB_Info pick_last_cell(Huge *h, double *sum) {
    const GrB_Index rows[] = {h->rows - 1, h->rows - 1}, columns[] = {h->columns - 1, h->columns - 1};
    *sum = 4 * last_value(h);
    OK(GrB_Matrix_resize(h->result, 2, 2));
    return GrB_extract(h->result, NULL, NULL, h->A, rows, 2, columns, 2, NULL);
}

static GrB_Info concatenate(Huge *h, double *sum) {
    GrB_Index copies = h->rows <= GrB_INDEX_MAX / 2 ? 2 : 1;
    *sum = (double)copies * 3 * h->entries;
    OK(GrB_Matrix_resize(h->result, copies * h->rows, h->columns));
    return GxB_Matrix_concat(h->result, (GrB_Matrix[]){h->A, h->A}, copies, 1, NULL);
}

static GrB_Info concatenate_as_csr(Huge *h, double *sum) {
    OK(gn_matrix_convert(h->result, GN_FORMAT_CSR, NULL));
    return concatenate(h, sum);
}

static GrB_Info fill_all_but_a_row(Huge *h, double *sum) {
    *sum = (double)(h->rows - 1) * (double)h->columns;
    return GrB_assign(h->result, NULL, NULL, 1.0, ((GrB_Index[]){1, h->rows - 1}), GxB_RANGE, GrB_ALL,
                      h->columns, NULL);
}

static GrB_Info select_lower(Huge *h, double *sum) {
    gn_part part = h->part == GN_PART_WHOLE || h->part == GN_PART_LOWER ? GN_PART_LOWER : GN_PART_DIAGONAL;
    *sum = 3 * cells_of_part((double)h->rows, (double)h->columns, part);
    return GrB_select(h->result, NULL, NULL, GrB_TRIL, h->A, 0, NULL);
}

static GrB_Info add_last_cell(Huge *h, double *sum) {
    *sum = 3 * h->entries + 1;
    return GrB_eWiseAdd(h->result, NULL, NULL, GrB_PLUS_FP64, h->A, last_cell_alone(h), NULL);
}

static GrB_Info set_first_cell(Huge *h, double *sum) {
    OK(copy(h, sum));
    *sum += 1e40;
    OK(GrB_Matrix_setElement(h->result, 1e40, 0, 0));
    return GrB_wait(h->result, GrB_MATERIALIZE);
}

static GrB_Info copy_to_csr(Huge *h, double *sum) {
    OK(gn_matrix_convert(h->result, GN_FORMAT_CSR, NULL));
    return copy(h, sum);
}

// A packed output keeps its format only for its own triangle, and a blob of it must open.
static GrB_Info serialize_packed(Huge *h, double *sum) {
    if (h->rows == h->columns) {
        GrB_free(&h->result);
        OK(gn_matrix_new(&h->result, GrB_FP64, h->rows, h->rows, GN_FORMAT_PACKED_LOWER));
    }
    OK(copy(h, sum));
    GrB_free(&h->A);
    OK(GrB_Matrix_dup(&h->A, h->result));
    return serialize(h, sum);
}

typedef enum { ALWAYS, IF_WHOLE, IF_IT_FITS } Answers;

#define CALL(function, answers) \
    { #function, function, answers }

static const struct {
    const char *name;
    GrB_Info (*run)(Huge *h, double *sum);
    Answers answers;
} calls[] = {CALL(copy, ALWAYS),
             CALL(negate, ALWAYS),
             CALL(transpose, ALWAYS),
             CALL(pick_last_cell, ALWAYS),
             CALL(add, IF_WHOLE),
             CALL(first_column, IF_WHOLE),
             CALL(halve, IF_WHOLE),
             CALL(first_cell_times_matrix, IF_IT_FITS),
             CALL(times_first_cell, IF_IT_FITS),
             CALL(times_sparse_vector, IF_IT_FITS),
             CALL(sum_rows, IF_WHOLE),
             CALL(sum_columns, IF_WHOLE),
             CALL(times_vector, IF_WHOLE),
             CALL(times_matrix, IF_WHOLE),
             CALL(kronecker, IF_WHOLE),
             CALL(serialize, IF_WHOLE),
             CALL(serialize_packed, IF_WHOLE),
             CALL(meet_last_cell, IF_WHOLE),
             CALL(mask_last_cell, IF_WHOLE),
             CALL(concatenate, IF_IT_FITS),
             CALL(concatenate_as_csr, IF_IT_FITS),
             CALL(fill_all_but_a_row, IF_IT_FITS),
             CALL(select_lower, IF_IT_FITS),
             CALL(add_last_cell, IF_IT_FITS),
             CALL(set_first_cell, IF_IT_FITS),
             CALL(copy_to_csr, IF_IT_FITS)};

static void check_call(size_t k, GrB_Index rows, GrB_Index columns, gn_part part) {
    Huge h = huge_new(rows, columns, part);
    double expected = 0, actual = 0;
    GrB_Info status = calls[k].run(&h, &expected);
    bool may_refuse =
        calls[k].answers == IF_IT_FITS || (calls[k].answers == IF_WHOLE && part != GN_PART_WHOLE);
    bool is_right = may_refuse && status == GrB_OUT_OF_MEMORY &&
                    !strstr(gn_last_error(), "18446744073709551615") &&
                    (strstr(gn_last_error(), "memory") || strstr(gn_last_error(), "too many cells"));
    if (status == GrB_SUCCESS) {
        OK(GrB_reduce(&actual, NULL, GrB_PLUS_MONOID_FP64, h.result, NULL));
        OK(GrB_reduce(&actual, GrB_PLUS_FP64, GrB_PLUS_MONOID_FP64, h.w, NULL));
        is_right = fabs(actual - expected) <= 1e-13 * fabs(expected);
    }
    cr_expect(is_right, "%s of part %d of %" PRIu64 " x %" PRIu64 ": status %d, sum %.17g for %.17g; %s",
              calls[k].name, part, rows, columns, status, actual, expected, gn_last_error());
    huge_free(&h);
}

static void check_calls(GrB_Index rows, GrB_Index columns) {
    for (size_t k = 0; k < LENGTH_OF(calls); k++)
        for (gn_part part = GN_PART_WHOLE; part <= GN_PART_DIAGONAL; part++)
            check_call(k, rows, columns, part);
}

// No array of one row or column of these fits any machine, unless it has 16 elements.
TEST_ON_BOTH(huge_counts, every_operation_is_right_or_refuses) {
    check_calls(1ULL << 48, 1ULL << 48);
    check_calls(1ULL << 60, 1ULL << 60);
    check_calls((1ULL << 48) + 1, (1ULL << 50) - 1);
    check_calls(16, 1ULL << 60);
    check_calls(1ULL << 60, 16);
    rig_forget_tasks(); // The CPU takes over what the device has no room for.
}

TEST_ON_BOTH(huge_counts, sums_and_folds) {
    Huge h = huge_new(1ULL << 33, 1ULL << 33, GN_PART_WHOLE),
         lower = huge_new(1ULL << 33, 1ULL << 33, GN_PART_LOWER);
    double sum = 0, folded = 0x1p66, last = 0;
    uint64_t wrapped = 1;
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, h.A, NULL));
    cr_expect_eq(sum, 3 * 0x1p66);
    OK(gn_matrix_fold(&folded, GrB_PLUS_FP64, h.A));
    cr_expect_eq(folded, 0x1p68);
    OK(GrB_reduce(&wrapped, NULL, GrB_PLUS_MONOID_UINT64, h.A, NULL));
    cr_expect_eq(wrapped, 0);
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, lower.A, NULL));
    cr_expect_float_eq(sum / (3 * (0x1p65 + 0x1p32)), 1, 1e-14);
    OK(GrB_Matrix_extractElement(&last, h.A, h.rows - 1, h.columns - 1));
    cr_expect_eq(last, 3);
    huge_free(&h);
    huge_free(&lower);
}

// Row i of the upper triangle has 2^60 - i entries.
TEST_ON_BOTH(huge_counts, each_row_of_a_long_band_has_its_own_sum) {
    Huge h = huge_new(16, 1ULL << 60, GN_PART_UPPER);
    GrB_Vector sums = NULL;
    OK(GrB_Vector_new(&sums, GrB_INT64, h.rows));
    OK(GrB_reduce(sums, NULL, NULL, GrB_PLUS_MONOID_INT64, h.A, NULL));
    for (GrB_Index row = 0; row < h.rows; row++) {
        uint64_t sum = 0;
        OK(GrB_Vector_extractElement(&sum, sums, row));
        cr_expect_eq(sum, 3 * (h.columns - row));
    }
    GrB_free(&sums);
    huge_free(&h);
}

static void expect_count(GrB_Index rows, GrB_Index columns, gn_part part, GrB_Index expected) {
    Huge h = huge_new(rows, columns, part);
    GrB_Index count = 0;
    OK(GrB_Matrix_nvals(&count, h.A));
    cr_expect_eq(count, expected);
    huge_free(&h);
}

static void expect_too_many(GrB_Index side, gn_part part, const char *digits) {
    Huge h = huge_new(side, side, part);
    GrB_Index count = 7, room = UINT64_MAX;
    REFUSES(GrB_INVALID_VALUE, digits, GrB_Matrix_nvals(&count, h.A));
    REFUSES(GrB_INVALID_VALUE, digits, GrB_Matrix_exportSize(&count, &count, &count, GrB_COO_FORMAT, h.A));
    REFUSES(GrB_INVALID_VALUE, digits, GrB_Matrix_extractTuples_FP64(NULL, NULL, NULL, &room, h.A));
    REFUSES(GrB_INVALID_VALUE, digits, gn_bfs(NULL, NULL, h.A, 0));
    cr_expect_eq(count, 7);
    char text[256] = "";
    FILE *file = fmemopen(text, sizeof text, "w");
    OK(GxB_Matrix_fprint(h.A, "A", GxB_SUMMARY, file));
    cr_assert_eq(fclose(file), 0);
    cr_expect_not_null(strstr(text, digits), "%s", text);
    huge_free(&h);
}

TEST_ON_BOTH(huge_counts, a_number_of_entries_is_exact_or_refused) {
    expect_count((1ULL << 32) - 1, (1ULL << 32) + 1, GN_PART_WHOLE, UINT64_MAX);
    expect_count(1ULL << 32, 1ULL << 32, GN_PART_LOWER, (1ULL << 63) + (1ULL << 31));
    expect_count(1ULL << 60, 1ULL << 60, GN_PART_DIAGONAL, 1ULL << 60);
    expect_too_many(1ULL << 32, GN_PART_WHOLE, " 18446744073709551616 ");
    expect_too_many(1ULL << 33, GN_PART_UPPER, " 36893488151714070528 ");
    expect_too_many(1ULL << 60, GN_PART_WHOLE, " 1329227995784915872903807060280344576 ");
}
