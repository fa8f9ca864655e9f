// A struct type, and operators that come with their source, in each operation on sparse matrices.
#include "api/both_devices.h"
#include "formats/user_types.h"

// clang-format off
WITH_SOURCE(is_steeper, void is_steeper(bool *z, const Affine *x, GrB_Index i, GrB_Index j, const Affine *y) {
    *z = x->scale > y->scale && i <= j;
})

// clang-format on

enum { MOST_MATRICES = 8, MOST_ENTRIES = 16 };

static GrB_Type affine;
static GrB_BinaryOp compose;
static GrB_Matrix matrices[MOST_MATRICES];
static size_t matrix_count;

static void begin(void) {
    OK(GxB_Type_new(&affine, sizeof(Affine), "Affine", Affine_source));
    compose = user_operator_new(&affine_composition, affine);
}

// The operation must have run on the test's device.
static void end(const char *operation) {
    uint64_t tasks = 0;
    for (size_t k = 0; k < gn_implementation_count(); k++)
        if (strcmp(gn_implementation_get(k)->operation, operation) == 0)
            tasks += gn_implementation_run_count(k);
    cr_expect_gt(tasks, 0, "no task of %s ran", operation);
    for (size_t k = 0; k < matrix_count; k++)
        OK(GrB_free(&matrices[k]));
    OK(GrB_free(&compose));
    OK(GrB_free(&affine));
}

// Each number n of the text becomes x -> n * x + 1. So m followed by n has scale m * n and shift n + 1.
static GrB_Matrix maps(const char *text) {
    GrB_Matrix numbers = literal_matrix(GrB_INT32, text), *A = &matrices[matrix_count++];
    GrB_Index rows = 0, columns = 0;
    OK(GrB_Matrix_nrows(&rows, numbers));
    OK(GrB_Matrix_ncols(&columns, numbers));
    OK(gn_matrix_new(A, affine, rows, columns, GN_FORMAT_CSR));
    for (GrB_Index k = 0; k < rows * columns; k++) {
        Affine map = {0, 1, 1};
        if (GrB_Matrix_extractElement(&map.scale, numbers, k / columns, k % columns) == GrB_SUCCESS)
            OK(GrB_Matrix_setElement(*A, &map, k / columns, k % columns));
    }
    return *A;
}

// Each entry as "row,column:scale/shift/count".
static const char *listing(GrB_Matrix A) {
    static char text[512];
    GrB_Index rows[MOST_ENTRIES], columns[MOST_ENTRIES], count = MOST_ENTRIES;
    Affine values[MOST_ENTRIES];
    OK(GrB_Matrix_extractTuples(rows, columns, values, &count, A));
    text[0] = '\0';
    for (size_t k = 0; k < count; k++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%" PRIu64 ",%" PRIu64 ":%u/%u/%u",
                 k ? " " : "", rows[k], columns[k], values[k].scale, values[k].shift, values[k].count);
    return text;
}

#define LISTS(A, text) expect_text(listing(A), text, __FILE__, __LINE__)

TEST_ON_BOTH(source, in_mxm) {
    begin();
    GrB_BinaryOp add = user_operator_new(&affine_sum, affine);
    GrB_Monoid sum = NULL;
    GrB_Semiring semiring = NULL;
    OK(GrB_Monoid_new_UDT(&sum, add, &(Affine){0}));
    OK(GrB_Semiring_new(&semiring, sum, compose));
    GrB_Matrix A = maps("2 3; _ 4"), B = maps("5 _; 6 7"), C = maps("_ _; _ _");
    OK(GrB_mxm(C, NULL, NULL, semiring, A, B, NULL));
    LISTS(C, "0,0:28/1/4 0,1:21/8/2 1,0:24/7/2 1,1:28/8/2");
    OK(GrB_mxm(C, sparse("_ _; _ 1"), NULL, semiring, A, B, GrB_DESC_RST1));
    LISTS(C, "1,1:28/8/2");
    OK(GrB_free(&semiring));
    OK(GrB_free(&sum));
    OK(GrB_free(&add));
    end("mxm");
}

TEST_ON_BOTH(source, in_select) {
    begin();
    GrB_IndexUnaryOp op = NULL;
    OK(GxB_IndexUnaryOp_new(&op, (GxB_index_unary_function)is_steeper, GrB_BOOL, affine, affine, "is_steeper",
                            is_steeper_source));
    GrB_Matrix A = maps("2 3; 4 5");
    Affine limit = {2, 0, 0};
    OK(GrB_select(A, NULL, NULL, op, A, &limit, NULL));
    LISTS(A, "0,1:3/1/1 1,1:5/1/1");
    OK(GrB_free(&op));
    end("select");
}

TEST_ON_BOTH(source, in_extract) {
    begin();
    GrB_Matrix C = maps("2 _; _ 3");
    OK(GrB_extract(C, NULL, compose, maps("4 _ 5; _ 6 7"), LIST(1, 0), 2, LIST(2, 0), 2, NULL));
    LISTS(C, "0,0:14/8/2 1,0:5/1/1 1,1:12/5/2");
    end("extract");
}

TEST_ON_BOTH(source, in_assign_and_subassign) {
    begin();
    GrB_Matrix C = maps("2 _ _; _ _ 3");
    Affine map = {10, 0, 1};
    OK(GrB_assign(C, NULL, compose, maps("4 5"), LIST(1), 1, LIST(2, 0), 2, NULL));
    LISTS(C, "0,0:2/1/1 1,0:5/1/1 1,2:12/5/2");
    OK(GxB_subassign(C, sparse("1; _"), compose, &map, GrB_ALL, 2, LIST(0), 1, GrB_DESC_S));
    LISTS(C, "0,0:20/10/2 1,0:5/1/1 1,2:12/5/2");
    end("assign");
}

TEST_ON_BOTH(source, in_kronecker) {
    begin();
    GrB_Matrix C = maps("_ _; _ _");
    OK(GrB_kronecker(C, NULL, NULL, compose, maps("2 3"), maps("4; 5"), NULL));
    LISTS(C, "0,0:8/5/2 0,1:12/5/2 1,0:10/6/2 1,1:15/6/2");
    end("kronecker");
}

TEST_ON_BOTH(source, in_union) {
    begin();
    GrB_Scalar stand_in = NULL;
    OK(GrB_Scalar_new(&stand_in, affine));
    OK(GrB_Scalar_setElement_UDT(stand_in, &(Affine){10, 0, 0}));
    GrB_Matrix C = maps("2 3 _ _");
    OK(GxB_eWiseUnion(C, NULL, NULL, compose, C, stand_in, maps("4 _ 5 _"), stand_in, NULL));
    LISTS(C, "0,0:8/5/2 0,1:30/10/1 0,2:50/1/1");
    OK(GrB_free(&stand_in));
    end("ewise");
}

TEST_ON_BOTH(source, in_diag_and_resize) {
    begin();
    GrB_Vector v = NULL;
    GrB_Matrix D = NULL;
    OK(GrB_Vector_new(&v, affine, 4));
    OK(GrB_extract(v, NULL, NULL, maps("2 _ 3 4"), GrB_ALL, 4, 0, GrB_DESC_T0));
    OK(GrB_Matrix_diag(&D, v, -1));
    LISTS(D, "1,0:2/1/1 3,2:3/1/1 4,3:4/1/1");
    OK(GrB_Matrix_resize(D, 9, 3));
    LISTS(D, "1,0:2/1/1 3,2:3/1/1");
    OK(GrB_free(&D));
    OK(GrB_free(&v));
    end("diag");
}
