// Reductions of every form: to a value, to a scalar, by a bare operator, and by row and column.
#include "formats/ring.h"
#include "formats/specimen.h"
#include "formats/typed.h"

// Sums of many halves round, however small they are.
static Ring ring_with_exact_sums(Species species) {
    return species == SPECIES_FP16 ? ring_new(species, DO_MAX, DO_PLUS) : ring_usual(species);
}

static void reduce_wholly(const Ring *ring, const Specimen *A) {
    Species species = ring->species;
    Grid cast = grid_cast(&A->grid, species), total = ring_total(ring, &cast);
    const void *sum = grid_find(&total, 0, 0);
    Item actual, expected;

    trial_step("reduce %s to a value", A->text);
    RUN(species_matrix_reduce(species, &actual, ring->monoid, A->matrix));
    require_value(species, &actual, sum ? sum : &ring->identity, 0, 0);

    trial_step("reduce %s to a scalar", A->text);
    GrB_Scalar s = scalar_holding(species, &ring->identity);
    RUN(GrB_Matrix_reduce_Monoid_Scalar(s, NULL, ring->monoid, A->matrix, NULL));
    require_value(species, species_scalar_get(species, &actual, s) == GrB_NO_VALUE ? NULL : &actual, sum, 0,
                  0);
    MUST(GrB_Scalar_free(&s));

    trial_step("reduce %s from an initial value", A->text);
    species_draw(species, &actual, trial_dice(), true);
    expected = actual;
    if (sum)
        ring_add(ring, &expected, &expected, sum);
    RUN(gn_matrix_fold(&actual, ring->add.handle, A->matrix));
    require_value(species, &actual, &expected, 0, 0);
    grid_free(&cast);
    grid_free(&total);
}

static void reduce_lines(const Ring *ring, const Specimen *A, bool by_column) {
    Grid lines = grid_cast(&A->grid, ring->species);
    if (by_column)
        grid_replace(&lines, grid_transposed(&lines));
    Grid sums = grid_at_random(ring->species, (Shape){lines.rows, 1}, (Filling)trial_below(3), true);
    GrB_Vector w = vector_holding(&sums);
    grid_replace(&sums, ring_row_sums(ring, &lines));
    trial_step("reduce the %s of %s", by_column ? "columns" : "rows", A->text);
    GrB_Descriptor desc = by_column ? GrB_DESC_T0 : NULL;
    if (ring->add.user == &affine_composition) // only a bare operator promises the order of the terms
        RUN(GrB_Matrix_reduce_BinaryOp(w, NULL, NULL, ring->add.handle, A->matrix, desc));
    else
        RUN(GrB_Matrix_reduce_Monoid(w, NULL, NULL, ring->monoid, A->matrix, desc));
    require_vector(w, &sums);
    MUST(GrB_Vector_free(&w));
    grid_free(&lines);
    grid_free(&sums);
}

static void reduce_form(const Ring *ring, const Form *form, Species species, bool also_lines) {
    bool small = !species_is_integer(ring->species) && ring->add.formula != DO_MAX;
    Specimen A = specimen_new(form, species, shape_for(form, GN_FORMAT_AUTO), small);
    reduce_wholly(ring, &A);
    if (also_lines) {
        reduce_lines(ring, &A, false);
        reduce_lines(ring, &A, true);
    }
    specimen_free(&A);
}

// It frees the ring.
static void reduce_every_form(Ring ring, Species species, bool also_lines) {
    for (const Form *form = forms; form < forms + FORM_COUNT; form++)
        reduce_form(&ring, form, species, also_lines);
    trial_require_tasks("m_reduce");
    ring_free(&ring);
}

ON_BOTH(reduce_every_type) {
    for (Species species = 0; species < (trial_is_on_opencl() ? SPECIES_LARGE : SPECIES_COUNT); species++) {
        bool also_lines = species == SPECIES_INT32 || species == SPECIES_FP16 || species == SPECIES_FC64;
        reduce_every_form(ring_with_exact_sums(species), species, also_lines || trial_is_thorough());
    }
}

ON_BOTH(reduce_keeps_the_order_of_terms) {
    for (unsigned k = 0; k < 3; k++)
        reduce_every_form(ring_composing(), SPECIES_AFFINE, true);
}

ON_BOTH(reduce_casts_each_term) {
    reduce_every_form(ring_usual(SPECIES_INT8), SPECIES_FP32, trial_is_thorough());
}

ON_CPU(reduce_by_other_monoids) {
    for (Species species = SPECIES_INT8; species <= SPECIES_FP16; species++) {
        reduce_every_form(ring_new(species, DO_MIN, DO_PLUS), species, true);
        reduce_every_form(ring_new(species, DO_MAX, DO_PLUS), species, true);
        if (species_is_integer(species))
            reduce_every_form(ring_new(species, DO_TIMES, DO_PLUS), species, true);
    }
}

ON_BOTH(reduce_long_lines_in_order) {
    GrB_Index n = testing_full_size() ? 200003 : 1031;
    Ring ring = ring_composing();
    for (unsigned k = 0; k < 8; k++) {
        Shape shape = k % 2 ? (Shape){n, 3} : (Shape){3, n};
        Grid grid = grid_at_random(SPECIES_AFFINE, shape, k & 2 ? FILLED_PARTLY : FILLED_WHOLLY, true);
        Specimen A = specimen_holding(grid, k & 4 ? GN_FORMAT_DENSE_BY_ROW : GN_FORMAT_DENSE_BY_COLUMN);
        reduce_wholly(&ring, &A);
        reduce_lines(&ring, &A, false);
        reduce_lines(&ring, &A, true);
        specimen_free(&A);
    }
    trial_require_tasks("m_reduce");
    ring_free(&ring);
}

ON_BOTH(reduce_vectors_from_an_initial_value) {
    Ring ring = ring_composing();
    for (unsigned k = 0; k < 12; k++) {
        Grid grid = grid_at_random(SPECIES_AFFINE, (Shape){9 * trial_side(), 1}, (Filling)(k % 3), true);
        GrB_Vector u = vector_holding(&grid);
        Affine actual = {3, 5, 7}, expected = actual;
        FOR_EACH_CELL (&grid, i, j)
            if (grid_find(&grid, i, j))
                ring_add(&ring, &expected, &expected, grid_find(&grid, i, j));
        trial_step("reduce %" PRIu64 " entries of a vector of %" PRIu64, grid_count(&grid), grid.rows);
        RUN(gn_vector_fold(&actual, ring.add.handle, u));
        require_value(SPECIES_AFFINE, &actual, &expected, 0, 0);
        MUST(GrB_Vector_free(&u));
        grid_free(&grid);
    }
    trial_require_tasks("m_reduce");
    ring_free(&ring);
}

// Each run has a matrix of its own with the same entries, whose sum rounds by the order of the terms.
ON_BOTH(reduce_gives_the_same_bits_every_time) {
    for (const Form *form = forms; form < forms + FORM_COUNT; form++) {
        GrB_Index n = testing_full_size() ? 700 : 50;
        Dice start = *trial_dice();
        uint32_t first = 0;
        for (unsigned run = 0; run < 4; run++) {
            *trial_dice() = start;
            Specimen A = specimen_new(form, SPECIES_FP32, (Shape){n, n}, false);
            trial_step("reduce %s, run %u", A.text, run);
            union {
                float real;
                uint32_t bits;
            } sum;
            RUN(GrB_Matrix_reduce_FP32(&sum.real, NULL, GrB_PLUS_MONOID_FP32, A.matrix, NULL));
            first = run ? first : sum.bits;
            require_value(SPECIES_UINT32, &sum.bits, &first, 0, 0);
            specimen_free(&A);
        }
    }
    trial_require_tasks("m_reduce");
}

ON_OCLGRIND(reductions) {
    Ring sums = ring_usual(SPECIES_INT32), maps = ring_composing();
    reduce_form(&sums, form_named("block of columns with gaps"), SPECIES_INT32, true);
    reduce_form(&maps, form_named("packed upper"), SPECIES_AFFINE, true);
    trial_require_tasks("m_reduce");
    ring_free(&sums);
    ring_free(&maps);
}
