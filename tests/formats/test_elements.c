// Setting and removing single entries of matrices that are by column or packed.
#include "formats/specimen.h"

// Four edits of cells in that part, which are then merged. A NULL value removes.
static void edit(Specimen *A, gn_part part, const int32_t *value) {
    trial_step("%s in part %d of %s", value ? "set" : "remove", part, A->text);
    for (unsigned edits = 0; edits < 4;) {
        GrB_Index i = trial_below(A->grid.rows), j = trial_below(A->grid.columns);
        if (!part_has_cell(part, i, j))
            continue;
        RUN(value ? GrB_Matrix_setElement_INT32(A->matrix, *value, i, j)
                  : GrB_Matrix_removeElement(A->matrix, i, j));
        grid_set(&A->grid, i, j, value);
        edits++;
    }
    RUN(GrB_Matrix_wait(A->matrix, GrB_MATERIALIZE));
    // The host edits a matrix in row order without a task.
    if (trial_is_on_opencl())
        trial_require_tasks(NULL);
    specimen_verify(A);
    if (!grid_is_exactly(&A->grid, part_held_by(A->format)) && is_packed_format(A->format))
        A->format = GN_FORMAT_AUTO;
}

ON_BOTH(elements_are_set_and_removed_by_column_and_packed) {
    static const char *const names[] = {"columns", "columns with gaps", "packed lower", "packed upper"};
    for (size_t k = 0; k < 2 * LENGTH_OF(names); k++) {
        const Form *form = form_named(names[k / 2]);
        gn_part held = part_held_by(form->format);
        Specimen A = specimen_new(form, SPECIES_INT32, (Shape){9, held == GN_PART_WHOLE ? 7 : 9}, false);
        Specimen original = {.grid = grid_cast(&A.grid, SPECIES_INT32), .format = A.format};
        if (k % 2)
            MUST(GrB_Matrix_dup(&original.matrix, A.matrix));
        edit(&A, held, &(int32_t){41});
        if (k % 2)
            edit(&A, held == GN_PART_LOWER ? GN_PART_UPPER : GN_PART_LOWER, &(int32_t){42});
        edit(&A, held, NULL);
        edit(&A, GN_PART_WHOLE, &(int32_t){43});
        if (k % 2)
            specimen_verify(&original);
        specimen_free(&original);
        specimen_free(&A);
    }
}
