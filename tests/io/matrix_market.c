// What the Matrix Market reader makes of files that it accepts.
#include "io/listing.h"

TestSuite(matrix_market, .init = start_on_the_cpu, .fini = library_stop);

// Rows are parted by semicolons, and a dot stands for no entry: "1 .; . 2".
static void draw(FILE *picture, GrB_Matrix A) {
    GrB_Index rows = 0;
    GrB_Index columns = 0;
    OK(GrB_Matrix_nrows(&rows, A));
    OK(GrB_Matrix_ncols(&columns, A));
    for (GrB_Index k = 0; k < rows * columns; k++) {
        if (k > 0)
            fputs(k % columns == 0 ? "; " : " ", picture);
        double value = 0;
        if (GrB_Matrix_extractElement_FP64(&value, A, k / columns, k % columns) == GrB_SUCCESS)
            fprintf(picture, "%g", value);
        else
            fputc('.', picture);
    }
}

static void expect_picture(GrB_Matrix A, const char *expected) {
    char drawn[256] = {0};
    FILE *picture = fmemopen(drawn, sizeof drawn, "w");
    draw(picture, A);
    fclose(picture);
    cr_expect_str_eq(drawn, expected, "wanted [%s], got [%s]", expected, drawn);
}

// The transpose of a matrix that was wrongly declared symmetric would come out wrong.
static void expect_true_transpose(GrB_Matrix A) {
    GrB_Index rows = 0;
    GrB_Index columns = 0;
    GrB_Matrix T = NULL;
    OK(GrB_Matrix_nrows(&rows, A));
    OK(GrB_Matrix_ncols(&columns, A));
    OK(GrB_Matrix_new(&T, GrB_FP64, columns, rows));
    OK(GrB_transpose(T, NULL, NULL, A, NULL));
    loaded_entries entries = entries_of(A);
    for (GrB_Index k = 0; k < entries.count; k++) {
        double value = 0;
        OK(GrB_Matrix_extractElement_FP64(&value, T, entries.columns[k], entries.rows[k]));
        cr_expect_eq(value, entries.values[k]);
    }
    entries_free(&entries);
    OK(GrB_Matrix_free(&T));
}

static void expect_loaded(const char *path, bool undirected, const char *expected) {
    gn_load_options options = GN_LOAD_DEFAULTS;
    options.undirected = undirected;
    GrB_Matrix A = load_matrix(path, &options);
    expect_picture(A, expected);
    expect_true_transpose(A);
    OK(GrB_Matrix_free(&A));
}

static void expect_read(const char *text, const char *expected) {
    expect_loaded(scratch_text(text), false, expected);
}

Test(matrix_market, awkward_files_hold_the_right_values) {
    const char *cycle = ". 1.5 .; . . 2.25; 4 . .";
    const char *cases[][2] = {{"crlf", cycle},
                              {"bom", cycle},
                              {"upper-case-banner", cycle},
                              {"blank-lines", cycle},
                              {"comments-between", cycle},
                              {"single-percent-banner", ". 1 . .; 1 . 1 .; . 1 . .; . . . ."},
                              {"no-final-newline", ". 1; 125 ."},
                              {"fortran-exponent", ". 150 .; . . 0.25; 4 . ."},
                              {"inf", ". inf .; . . inf; 2 . ."},
                              {"explicit-zero", ". 0 .; . . 5; . . ."},
                              {"duplicates", ". 16; 1 ."},
                              {"symmetric-diagonal", "7 . 2; . . .; 2 . 5"},
                              {"symmetric-upper", ". 1.5 2; 1.5 . 4; 2 4 ."},
                              {"skew", ". -1.5 .; 1.5 . 4; . -4 ."},
                              {"array-skew", ". -1 -2; 1 . -4; 2 4 ."},
                              {"array-general", "1 4; 2 8"}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s.mtx", test_data_path("io/awkward"), cases[k][0]);
        expect_loaded(path, false, cases[k][1]);
    }
}

Test(matrix_market, coordinates_of_every_field_and_symmetry) {
    expect_read(COORDINATE "real general\n2 3 2\n1 3 -0.5\n2 1 7\n", ". . -0.5; 7 . .");
    expect_read(COORDINATE "double hermitian\n2 2 1\n2 1 3\n", ". 3; 3 .");
    expect_read(COORDINATE "integer symmetric\n2 2 2\n2 1 -3\n1 1 +4\n", "4 -3; -3 .");
    expect_read(COORDINATE "integer skew-symmetric\n2 2 2\n2 1 3\n1 1 0\n", "0 -3; 3 .");
    expect_read(COORDINATE "unsigned-integer general\n2 2 1\n2 1 3\n", ". .; 3 .");
    expect_read(COORDINATE "pattern general\n2 2 3\n1 2\n2 2\n1 2\n", ". 1; . 1");
    expect_read(COORDINATE "pattern skew-symmetric\n2 2 1\n2 1\n", ". 1; 1 .");
    expect_read(COORDINATE "complex general\n2 2 1\n1 2 5 0\n", ". 5; . .");
    expect_read(COORDINATE "complex hermitian\n2 2 2\n1 1 2 0\n2 1 3 -4\n", "2 3; 3 .");
    expect_read(COORDINATE "complex skew-symmetric\n2 2 1\n2 1 3 -4\n", ". -3; 3 .");
}

Test(matrix_market, arrays_go_down_the_columns) {
    expect_read(ARRAY "integer general\n2 3\n1\n2\n3\n0\n5\n6\n", "1 3 5; 2 0 6");
    expect_read(ARRAY "real general\n3 1\n1\n2\n3\n", "1; 2; 3");
    expect_read(ARRAY "real symmetric\n3 3\n1\n2\n3\n4\n5\n6\n", "1 2 3; 2 4 5; 3 5 6");
    expect_read(ARRAY "real skew-symmetric\n1 1\n", ".");
    expect_read(ARRAY "complex hermitian\n2 2\n1 0\n2 3\n4 0\n", "1 2; 2 4");
}

Test(matrix_market, loose_layout) {
    expect_read("\n  " COORDINATE "real general  \n\t2\t2  1 \n  1\t\t2   3\t\n", ". 3; . .");
    expect_read(COORDINATE "real general\n2 2 1 % sizes\n  % indented\n1 2 3 % why\n", ". 3; . .");
    expect_read(COORDINATE "real general\n% Erd\xC5\x91s, \xE9\n2 2 1\r\n1 2 3\r", ". 3; . .");
    expect_read(COORDINATE "integer general\n2.0 2 1\n1.000000e+00 002 3.0e1\n", ". 30; . .");
}

Test(matrix_market, repeated_cells_are_summed) {
    expect_read(COORDINATE "integer general\n1 1 3\n1 1 2\n1 1 -5\n1 1 4\n", "1");
    expect_read(COORDINATE "real symmetric\n2 2 2\n2 1 5\n1 2 3\n", ". 8; 8 .");
    expect_read(COORDINATE "real symmetric\n2 2 2\n2 1 5\n2 1 5\n", ". 10; 10 .");
}

Test(matrix_market, an_entry_and_its_own_mirror_count_once) {
    expect_read(COORDINATE "real symmetric\n2 2 4\n2 1 5\n1 2 5\n1 1 1\n1 1 1\n", "2 5; 5 .");
    expect_read(COORDINATE "integer symmetric\n2 2 4\n2 1 5\n1 2 5\n1 2 2\n2 1 2\n", ". 7; 7 .");
    expect_read(COORDINATE "integer skew-symmetric\n2 2 2\n2 1 5\n1 2 -5\n", ". -5; 5 .");
    expect_read(COORDINATE "complex hermitian\n2 2 2\n2 1 5 0\n1 2 5 0\n", ". 5; 5 .");
    expect_read(COORDINATE "complex hermitian\n2 2 2\n2 1 5 1\n1 2 5 -1\n", ". 5; 5 .");
    expect_read(COORDINATE "pattern symmetric\n2 2 3\n2 1\n1 2\n2 1\n", ". 1; 1 .");
}

Test(matrix_market, undirected_mirrors_each_edge) {
    expect_loaded(scratch_text(COORDINATE "real general\n3 3 4\n1 2 3\n2 1 3\n1 3 4\n3 3 1\n"), true,
                  ". 3 4; 3 . .; 4 . 1");
    expect_loaded(scratch_text(COORDINATE "pattern general\n2 2 1\n1 2\n"), true, ". 1; 1 .");
    const char *skew = COORDINATE "real skew-symmetric\n2 2 1\n2 1 3\n";
    expect_refusal_with(LOADING(options.undirected = true), scratch_text(skew), 0, "--repeats");
    expect_with(LOADING(options.undirected = true, options.repeats = GN_REPEATS_MIN), skew, "1>2=-3 2>1=-3");
}

Test(matrix_market, the_field_gives_the_type) {
    const char *texts[] = {COORDINATE "pattern general\n1 1 0\n", COORDINATE "complex general\n1 1 0\n",
                           COORDINATE "real general\n1 1 0\n", COORDINATE "integer general\n1 1 0\n",
                           COORDINATE "unsigned-integer general\n1 1 0\n"};
    const GrB_Type types[] = {GrB_BOOL, GxB_FC64, GrB_FP64, GrB_INT64, GrB_UINT64};
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++) {
        GrB_Matrix A = load_matrix(scratch_text(texts[k]), NULL);
        GrB_Type type = NULL;
        OK(GxB_Matrix_type(&type, A));
        cr_expect_eq(type, types[k], "%s", texts[k]);
        OK(GrB_Matrix_free(&A));
    }
}

Test(matrix_market, complex_mirrors_are_conjugated_or_negated) {
    const char *texts[] = {COORDINATE "complex symmetric\n2 2 1\n2 1 3 4\n",
                           COORDINATE "complex hermitian\r2 2 1\r2 1 3 4\r",
                           COORDINATE "complex skew-symmetric\n2 2 1\n2 1 3 4\n"};
    const double mirrors[][2] = {{3, 4}, {3, -4}, {-3, -4}};
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++) {
        GrB_Matrix A = load_matrix(scratch_text(texts[k]), NULL);
        double parts[2] = {0};
        OK(GxB_Matrix_extractElement_FC64((GxB_FC64_t *)parts, A, 0, 1));
        cr_expect(parts[0] == mirrors[k][0] && parts[1] == mirrors[k][1], "%s", texts[k]);
        OK(GrB_Matrix_free(&A));
    }
}

Test(matrix_market, integers_keep_all_their_bits) {
    GrB_Matrix A = load_matrix(
        scratch_text(ARRAY
                     "integer general\n3 1\n-9223372036854775808\n9223372036854775807\n9007199254740993"),
        NULL);
    const int64_t expected[] = {INT64_MIN, INT64_MAX, 9007199254740993};
    for (GrB_Index i = 0; i < 3; i++) {
        int64_t value = 0;
        OK(GrB_Matrix_extractElement_INT64(&value, A, i, 0));
        cr_expect_eq(value, expected[i]);
    }
    OK(GrB_Matrix_free(&A));
}
