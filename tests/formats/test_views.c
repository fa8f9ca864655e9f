// Views as snapshots, and single elements of every form.
#include "formats/specimen.h"
#include "formats/typed.h"

static Specimen view_of(const Specimen *A) {
    Specimen view = *A;
    view.is_view = true;
    if (trial_chance(40)) {
        gn_part part = (gn_part)trial_below(4);
        trial_step("view part %d of %s", part, A->text);
        RUN(gn_matrix_view_part(&view.matrix, A->matrix, part));
        view.grid = grid_cast(&A->grid, A->grid.species);
        grid_keep(&view.grid, part);
        return view;
    }
    GrB_Index top = trial_below(A->grid.rows / 2 + 2) % (A->grid.rows + 1);
    GrB_Index left = trial_below(A->grid.columns / 2 + 2) % (A->grid.columns + 1);
    GrB_Index rows = A->grid.rows - top, columns = A->grid.columns - left;
    rows -= trial_below(rows / 2 + 1);
    columns -= trial_below(columns / 2 + 1);
    trial_step("view %" PRIu64 "x%" PRIu64 " at (%" PRIu64 ", %" PRIu64 ") of %s", rows, columns, top, left,
               A->text);
    RUN(gn_matrix_view_block(&view.matrix, A->matrix, top, left, rows, columns));
    view.grid = grid_block(&A->grid, top, left, rows, columns);
    return view;
}

ON_BOTH(views_of_views) {
    for (size_t k = 0; k < 4 * (size_t)FORM_COUNT; k++) {
        const Form *form = &forms[k / 4];
        Specimen A = specimen_new(form, SPECIES_INT32, shape_for(form, GN_FORMAT_AUTO), false);
        for (unsigned depth = 0; depth < 3; depth++) {
            Specimen view = view_of(&A);
            specimen_free(&A);
            A = view;
            if (depth == 2 || trial_chance(50))
                specimen_verify(&A);
        }
        specimen_free(&A);
    }
    trial_require_tasks(NULL);
}

ON_BOTH(views_of_dense_and_packed_matrices_copy_nothing) {
    for (const Form *form = forms; form < forms + FORM_COUNT; form++) {
        if (form->format == GN_FORMAT_CSR || form->filling == FILLED_NOT)
            continue;
        Specimen A = specimen_new(form, SPECIES_INT32, (Shape){17, 17}, false);
        uint64_t before = tasks_on("cpu") + tasks_on("opencl");
        Specimen view = view_of(&A);
        if (tasks_on("cpu") + tasks_on("opencl") != before)
            context_fail("a task ran");
        specimen_free(&view);
        specimen_free(&A);
    }
}

static void change_element(Specimen *A, bool removes) {
    if (!A->grid.rows || !A->grid.columns)
        return;
    GrB_Index i = trial_below(A->grid.rows), j = trial_below(A->grid.columns);
    Item value;
    species_draw(A->grid.species, &value, trial_dice(), false);
    MUST(removes ? GrB_Matrix_removeElement(A->matrix, i, j)
                 : species_matrix_set(A->grid.species, A->matrix, &value, i, j));
    grid_set(&A->grid, i, j, removes ? NULL : &value);
}

// Each way that a matrix of INT32 can be written in place.
static void change(Specimen *A, unsigned how) {
    trial_step("change %s in way %u", A->text, how);
    if (how < 2) {
        change_element(A, how);
        RUN(GrB_Matrix_wait(A->matrix, GrB_MATERIALIZE));
        return;
    }
    Specimen other = specimen_holding(grid_cast(&A->grid, SPECIES_INT32), GN_FORMAT_CSR);
    if (how == 2)
        RUN(GrB_transpose(A->matrix, NULL, GrB_MINUS_INT32, other.matrix, GrB_DESC_T0));
    else
        RUN(GrB_Matrix_apply(A->matrix, other.matrix, NULL, GrB_AINV_INT32, A->matrix, GrB_DESC_S));
    FOR_EACH_CELL (&A->grid, i, j) {
        uint32_t *x = grid_find(&A->grid, i, j);
        if (x)
            *x = how == 2 ? 0 : -*x;
    }
    specimen_free(&other);
}

ON_BOTH(views_do_not_see_later_changes) {
    for (size_t k = 0; k < 4 * (size_t)FORM_COUNT; k++) {
        const Form *form = &forms[k / 4];
        if (*form->views)
            continue;
        Specimen A = specimen_new(form, SPECIES_INT32, shape_for(form, GN_FORMAT_AUTO), false);
        Specimen view = view_of(&A);
        change(&A, k % 4);
        specimen_verify(&view);
        specimen_verify(&A);
        specimen_free(&view);
        specimen_free(&A);
    }
    trial_require_tasks(NULL);
}

ON_BOTH(duplicates_of_views_may_be_written) {
    for (size_t k = 0; k < 4 * (size_t)FORM_COUNT; k++) {
        const Form *form = &forms[k / 4];
        Specimen A = specimen_new(form, SPECIES_INT32, shape_for(form, GN_FORMAT_AUTO), false);
        Specimen view = view_of(&A), duplicate = view;
        RUN(GrB_Matrix_dup(&duplicate.matrix, view.matrix));
        duplicate.grid = grid_cast(&view.grid, SPECIES_INT32);
        change(&duplicate, k % 4);
        Specimen *all[] = {&duplicate, &view, &A};
        for (size_t n = 0; n < LENGTH_OF(all); n++) {
            specimen_verify(all[n]);
            specimen_free(all[n]);
        }
    }
    trial_require_tasks(NULL);
}

static void read_elements(const Specimen *A) {
    Species species = A->grid.species;
    trial_step("read elements of %s", A->text);
    trial_enter();
    for (unsigned k = 0; k < 30 && A->grid.rows && A->grid.columns; k++) {
        GrB_Index i = trial_below(A->grid.rows),
                  j = k % 4 ? trial_below(A->grid.columns) : i % A->grid.columns;
        Item value;
        GrB_Info info = species_matrix_get(species, &value, A->matrix, i, j);
        require_value(species, info == GrB_SUCCESS ? &value : NULL, grid_find(&A->grid, i, j), i, j);
    }
    trial_leave();
}

ON_BOTH(elements_of_every_form) {
    static const Species species[] = {SPECIES_INT32, SPECIES_FP16, SPECIES_FC64, SPECIES_THREE_BYTES};
    for (size_t k = 0; k < (trial_is_thorough() ? LENGTH_OF(species) : 1); k++)
        for (const Form *form = forms; form < forms + FORM_COUNT; form++) {
            Specimen A = specimen_new(form, species[k], shape_for(form, GN_FORMAT_AUTO), false);
            read_elements(&A);
            for (unsigned n = 0; n < 6 && !A.is_view; n++)
                change_element(&A, n % 3 == 0);
            read_elements(&A);
            Specimen view = view_of(&A); // of changes that are still pending
            specimen_verify(&view);
            specimen_verify(&A);
            specimen_free(&view);
            specimen_free(&A);
        }
}

ON_BOTH(packed_matrices_stay_so_until_their_pattern_changes) {
    for (gn_format format = GN_FORMAT_PACKED_LOWER; format <= GN_FORMAT_PACKED_UPPER; format++) {
        Specimen A = specimen_new(form_named(format_label(format)), SPECIES_INT32, (Shape){9, 9}, false);
        GrB_Index i = format == GN_FORMAT_PACKED_LOWER ? 7 : 2, j = 9 - i;
        RUN(GrB_Matrix_setElement_INT32(A.matrix, 5, i, j));
        RUN(GrB_Matrix_removeElement(A.matrix, j, i));
        grid_set(&A.grid, i, j, &(int32_t){5});
        RUN(GrB_Matrix_wait(A.matrix, GrB_MATERIALIZE));
        specimen_verify(&A);
        // As many entries as before.
        RUN(GrB_Matrix_removeElement(A.matrix, i, j));
        RUN(GrB_Matrix_setElement_INT32(A.matrix, 6, j, i));
        grid_set(&A.grid, i, j, NULL);
        grid_set(&A.grid, j, i, &(int32_t){6});
        gn_format now = format;
        RUN(gn_matrix_get_format(&now, A.matrix));
        cr_expect_neq(now, format);
        specimen_verify(&A);
        specimen_free(&A);
    }
}
