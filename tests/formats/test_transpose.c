// Transposes between all formats: plain, conjugated and in place.
#include "formats/table.h"

static GrB_Info transpose_into(GrB_Matrix C, GrB_Matrix A, bool conjugates) {
    return (conjugates ? gn_conjugate_transpose : GrB_transpose)(C, NULL, NULL, A, NULL);
}

static void try_transpose(Case c) {
    Shape shape = shape_for(c.form, c.format);
    Specimen A = specimen_new(c.form, c.from, shape, false);
    Specimen C = specimen_for_output(c.format, c.to, (Shape){shape.columns, shape.rows}, false);
    bool conjugates = !species_is_user(c.from) && trial_chance(50);
    trial_step("transpose %s to %s%s", A.text, C.text, conjugates ? ", conjugated" : "");
    RUN(transpose_into(C.matrix, A.matrix, conjugates));
    Grid expected = grid_transposed(&A.grid);
    if (conjugates)
        grid_conjugate(&expected);
    grid_paste(&C.grid, &expected, 0, 0);
    specimen_verify(&C);
    specimen_verify(&A);
    grid_free(&expected);
    specimen_free(&A);
    specimen_free(&C);
}

ON_BOTH(transpose_every_type) {
    table_run_every_type("transpose", try_transpose);
}

ON_BOTH(transpose_casts) {
    table_run_casts("transpose", try_transpose);
}

// A duplicate shares the memory, and must keep its entries.
static void transpose_square_in_place(const Form *form, Species species, bool has_duplicate) {
    GrB_Index n = trial_side();
    Specimen A = specimen_new(form, species, (Shape){n, n}, false);
    Grid before = grid_cast(&A.grid, species);
    GrB_Matrix duplicate = NULL;
    if (has_duplicate)
        MUST(GrB_Matrix_dup(&duplicate, A.matrix));
    bool conjugates = species == SPECIES_FC32;
    for (unsigned k = 0; k < 3; k++) {
        trial_step("transpose %s in place, time %u%s", A.text, k, duplicate ? ", beside a duplicate" : "");
        RUN(transpose_into(A.matrix, A.matrix, conjugates));
        grid_replace(&A.grid, grid_transposed(&A.grid));
        if (conjugates)
            grid_conjugate(&A.grid);
    }
    specimen_verify(&A);
    if (duplicate)
        require_matrix(duplicate, &before);
    MUST(GrB_Matrix_free(&duplicate));
    grid_free(&before);
    specimen_free(&A);
}

ON_BOTH(transpose_in_place) {
    static const Species species[] = {SPECIES_INT32, SPECIES_FC32, SPECIES_THREE_BYTES};
    for (size_t k = 0; k < 2 * LENGTH_OF(species); k++)
        for (const Form *form = forms; form < forms + FORM_COUNT; form++)
            if (!*form->views)
                transpose_square_in_place(form, species[k / 2], k % 2);
    trial_require_tasks("transpose");
}

ON_BOTH(transpose_thin_and_empty_shapes) {
    GrB_Index n = testing_full_size() ? 70001 : 301;
    Shape shapes[] = {{1, n}, {n, 1}, {2, n}, {n, 3}, {0, n}, {n, 0}, {0, 0}};
    for (size_t k = 0; k < LENGTH_OF(shapes); k++)
        for (gn_format from = GN_FORMAT_CSR; from <= GN_FORMAT_DENSE_BY_COLUMN; from++)
            for (gn_format to = GN_FORMAT_CSR; to <= GN_FORMAT_DENSE_BY_COLUMN; to++) {
                Specimen A =
                    specimen_holding(grid_at_random(SPECIES_INT32, shapes[k], FILLED_WHOLLY, false), from);
                Specimen C = specimen_holding(grid_new(SPECIES_INT32, shapes[k].columns, shapes[k].rows), to);
                trial_step("transpose %s to %s", A.text, C.text);
                RUN(GrB_transpose(C.matrix, NULL, NULL, A.matrix, NULL));
                grid_replace(&C.grid, grid_transposed(&A.grid));
                specimen_verify(&C);
                specimen_free(&A);
                specimen_free(&C);
            }
    trial_require_tasks("transpose");
}

// The descriptor's transpose cancels the operation's, and leaves the conjugate.
ON_BOTH(conjugate_without_transposing) {
    for (const Form *form = forms; form < forms + FORM_COUNT; form++) {
        Shape shape = shape_for(form, GN_FORMAT_AUTO);
        Specimen A = specimen_new(form, SPECIES_FC32, shape, false);
        Specimen C = specimen_for_output(GN_FORMAT_AUTO, SPECIES_FC32, shape, false);
        trial_step("conjugate %s", A.text);
        RUN(gn_conjugate_transpose(C.matrix, NULL, NULL, A.matrix, GrB_DESC_T0));
        grid_paste(&C.grid, &A.grid, 0, 0);
        grid_conjugate(&C.grid);
        specimen_verify(&C);
        specimen_free(&A);
        specimen_free(&C);
    }
    trial_require_tasks(NULL);
}

// Neither a promise of symmetry nor a kept transpose may stand in for the conjugate, or the reverse.
ON_BOTH(conjugate_of_a_symmetric_matrix) {
    for (gn_format format = GN_FORMAT_CSR; format <= GN_FORMAT_DENSE_BY_COLUMN; format++) {
        Grid grid = grid_at_random(SPECIES_FC32, (Shape){9, 9}, FILLED_PARTLY, false);
        FOR_EACH_CELL (&grid, i, j)
            if (i > j)
                grid_set(&grid, i, j, grid_find(&grid, j, i));
        Specimen C = specimen_holding(grid_cast(&grid, SPECIES_FC32), format),
                 A = specimen_holding(grid, format);
        for (unsigned k = 0; k < 6; k++) {
            trial_step("transpose %s, time %u", A.text, k);
            if (k == 3)
                MUST(gn_matrix_declare_symmetric(A.matrix));
            RUN(transpose_into(C.matrix, A.matrix, k % 2 == 0));
            grid_conjugate(&C.grid);
            specimen_verify(&C);
        }
        specimen_free(&A);
        specimen_free(&C);
    }
}

ON_OCLGRIND(transposes) {
    try_transpose((Case){form_named("rows with gaps"), GN_FORMAT_DENSE_BY_ROW, SPECIES_INT32, SPECIES_INT32});
    try_transpose((Case){form_named("packed upper"), GN_FORMAT_PACKED_LOWER, SPECIES_FC32, SPECIES_FC32});
    transpose_square_in_place(form_named("columns"), SPECIES_FC32, false);
    trial_require_tasks("transpose");
}

// The second call finds the transpose that the first one cached.
ON_BOTH(transpose_of_a_csr_column_serves_dense_and_sparse_calls) {
    static const int32_t values[] = {1, 2, 3, 4, 5};
    GrB_Matrix A = NULL, row = NULL;
    GrB_Vector w = NULL;
    int32_t sums[5] = {0}, total = 0;
    MUST(gn_matrix_new(&A, GrB_INT32, 5, 1, GN_FORMAT_CSR));
    MUST(gn_matrix_new(&row, GrB_INT32, 1, 5, GN_FORMAT_DENSE_BY_ROW));
    MUST(GrB_Vector_new(&w, GrB_INT32, 1));
    MUST(gn_matrix_upload(A, values, 5, NULL, NULL));
    MUST(gn_matrix_upload(row, values, 5, NULL, NULL));
    RUN(GrB_Matrix_eWiseAdd_BinaryOp(row, NULL, NULL, GrB_PLUS_INT32, A, row, GrB_DESC_T0));
    trial_require_tasks("ewise");
    RUN(GrB_Matrix_reduce_Monoid(w, NULL, NULL, GrB_PLUS_MONOID_INT32, A, GrB_DESC_T0));
    trial_require_tasks(NULL);
    MUST(gn_matrix_download(sums, 5, NULL, row, NULL));
    MUST(GrB_Vector_extractElement_INT32(&total, w, 0));
    cr_expect_arr_eq(sums, ((int32_t[]){2, 4, 6, 8, 10}), sizeof sums);
    cr_expect_eq(total, 15);
    MUST(GrB_Matrix_free(&A));
    MUST(GrB_Matrix_free(&row));
    MUST(GrB_Vector_free(&w));
}
