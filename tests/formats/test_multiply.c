// mxm, mxv and vxm on every pair of forms. The differential tests add masks and the other semirings.
#include "formats/ring.h"
#include "formats/specimen.h"
#include "support/tasks.h"

typedef struct {
    Specimen stored;
    bool transposed;
    Grid grid; // as the product sees it
} Factor;

static Factor factor_new(const Form *form, Species species, Species seen_as, Shape shape) {
    Factor factor = {.transposed = trial_chance(35)};
    factor.stored =
        specimen_new(form, species, factor.transposed ? (Shape){shape.columns, shape.rows} : shape, true);
    factor.grid = grid_cast(&factor.stored.grid, seen_as);
    if (factor.transposed)
        grid_replace(&factor.grid, grid_transposed(&factor.grid));
    return factor;
}

static void factor_free(Factor *factor) {
    specimen_free(&factor->stored);
    grid_free(&factor->grid);
}

static GrB_Descriptor transposing(bool first, bool second) {
    return first && second ? GrB_DESC_T0T1 : first ? GrB_DESC_T0 : second ? GrB_DESC_T1 : NULL;
}

// It frees the product.
static void write_back(const Ring *ring, Grid *output, Grid product, bool accumulates) {
    FOR_EACH_CELL (output, i, j) {
        const void *x = grid_find(&product, i, j);
        if (!accumulates)
            grid_set(output, i, j, x);
        else if (x)
            ring_accumulate(ring, output, i, j, x);
    }
    grid_free(&product);
}

typedef struct {
    const Ring *ring;
    const Form *left, *right;
    Species stored_as; // the left factor's type
    unsigned accumulating_percent;
} Product;

static void multiply_matrices(Product p, GrB_Index rows, GrB_Index inner, GrB_Index columns) {
    Species species = p.ring->species;
    Factor A = factor_new(p.left, p.stored_as, species, (Shape){rows, inner});
    Factor B = factor_new(p.right, species, species, (Shape){inner, columns});
    Specimen C =
        specimen_for_output((gn_format)trial_below(FORMAT_COUNT), species, (Shape){rows, columns}, true);
    bool accumulates = trial_chance(p.accumulating_percent);
    trial_step("%s %s %s%s * %s%s", C.text, accumulates ? "+=" : "=", A.stored.text, A.transposed ? "'" : "",
               B.stored.text, B.transposed ? "'" : "");
    RUN(GrB_mxm(C.matrix, NULL, accumulates ? p.ring->add.handle : NULL, p.ring->semiring, A.stored.matrix,
                B.stored.matrix, transposing(A.transposed, B.transposed)));
    write_back(p.ring, &C.grid, ring_product(p.ring, &A.grid, &B.grid), accumulates);
    specimen_verify(&C);
    specimen_free(&C);
    factor_free(&A);
    factor_free(&B);
}

static void try_mxm(Product p) {
    GrB_Index rows = trial_side(), inner = trial_side(), columns = trial_side();
    if (trial_chance(25))
        rows = columns = inner;
    multiply_matrices(p, rows, inner, columns);
}

static void try_mxv(Product p, bool vector_first) {
    Species species = p.ring->species;
    Shape shape = shape_for(p.left, GN_FORMAT_AUTO);
    Factor A = factor_new(p.left, p.stored_as, species, shape);
    Filling filling = trial_chance(60) ? FILLED_WHOLLY : FILLED_PARTLY;
    Grid input =
        grid_at_random(species, (Shape){vector_first ? shape.rows : shape.columns, 1}, filling, true);
    Grid output =
        grid_at_random(species, (Shape){vector_first ? shape.columns : shape.rows, 1}, filling, true);
    GrB_Vector u = vector_holding(&input), w = vector_holding(&output);
    GrB_BinaryOp accum = trial_chance(p.accumulating_percent) ? p.ring->add.handle : NULL;
    trial_step("%s of %s%s and %" PRIu64 " entries%s", vector_first ? "vxm" : "mxv", A.stored.text,
               A.transposed ? "'" : "", grid_count(&input), accum ? ", accumulated" : "");
    Grid product;
    if (vector_first) {
        RUN(GrB_vxm(w, NULL, accum, p.ring->semiring, u, A.stored.matrix, transposing(false, A.transposed)));
        grid_replace(&input, grid_transposed(&input));
        product = ring_product(p.ring, &input, &A.grid);
        grid_replace(&product, grid_transposed(&product));
    } else {
        RUN(GrB_mxv(w, NULL, accum, p.ring->semiring, A.stored.matrix, u, transposing(A.transposed, false)));
        product = ring_product(p.ring, &A.grid, &input);
    }
    write_back(p.ring, &output, product, accum);
    require_vector(w, &output);
    MUST(GrB_Vector_free(&u));
    MUST(GrB_Vector_free(&w));
    grid_free(&input);
    grid_free(&output);
    factor_free(&A);
}

ON_BOTH(multiply_every_pair_of_forms) {
    Ring ring = ring_usual(SPECIES_INT32);
    for (const Form *left = forms; left < forms + FORM_COUNT; left++) {
        for (const Form *right = forms; right < forms + FORM_COUNT; right++)
            if (!testing_full_size() || trial_chance(20))
                try_mxm((Product){&ring, left, right, SPECIES_INT32, 25});
        for (unsigned k = 0; k < 8; k++)
            try_mxv((Product){&ring, left, NULL, SPECIES_INT32, 25}, k % 2);
    }
    trial_require_tasks("mxm");
    ring_free(&ring);
}

// Each kernel variant costs a compilation, so OpenCL gets few forms unless it is thorough. It frees the ring.
static void multiply_in(Ring ring, Species stored_as) {
    static const char *const pairs[][2] = {
        {"rows", "rows"}, {"packed lower", "block of columns"}, {"csr", "rows"}};
    for (size_t k = 0; k < 4 * LENGTH_OF(pairs); k++) {
        Product p = {&ring, form_named(pairs[k / 4][0]), form_named(pairs[k / 4][1]), stored_as, 0};
        if (!testing_full_size() || k % 4 == 0)
            try_mxm(p);
        if (k / 4 < 2 && ring.add.user != &affine_composition)
            try_mxv(p, trial_is_thorough() && k % 2);
    }
    trial_require_tasks("mxm");
    for (size_t k = 0; trial_is_thorough() && k < FORM_COUNT; k++) {
        Product p = {&ring, &forms[k], form_at_random(), stored_as, 25};
        if (!testing_full_size() || trial_chance(10))
            try_mxm(p);
        if (ring.add.user != &affine_composition)
            try_mxv(p, k % 2);
    }
    ring_free(&ring);
}

ON_BOTH(multiply_every_type) {
    for (Species species = 0; species < (trial_is_on_opencl() ? SPECIES_LARGE : SPECIES_COUNT); species++)
        if (trial_is_thorough() || species == SPECIES_FP32 || species == SPECIES_FP16 ||
            species == SPECIES_FC64 || species == SPECIES_AFFINE || species == SPECIES_QUAD)
            multiply_in(ring_usual(species), species);
}

ON_BOTH(multiply_casts_and_keeps_the_order_of_factors) {
    multiply_in(ring_new(SPECIES_INT8, DO_MAX, DO_MINUS), SPECIES_FP32);
    if (!trial_is_thorough())
        return;
    multiply_in(ring_new(SPECIES_FP32, DO_MIN, DO_PLUS), SPECIES_FP32);
    multiply_in(ring_new(SPECIES_FP64, DO_PLUS, DO_MINUS), SPECIES_FP16);
    multiply_in(ring_new(SPECIES_FP16, DO_MAX, DO_MIN), SPECIES_FP16);
    multiply_in(ring_new(SPECIES_BOOL, DO_PLUS, DO_TIMES), SPECIES_FC32);
}

ON_BOTH(multiply_keeps_the_order_of_terms) {
    multiply_in(ring_composing(), SPECIES_AFFINE);
}

// Longer than the CPU's blocks, which the other shapes are not.
ON_BOTH(multiply_long_shapes) {
    static const char *const names[] = {"rows", "columns", "csr"};
    GrB_Index n = testing_full_size() ? 4099 : 601;
    Ring ring = ring_usual(SPECIES_FP32);
    for (size_t k = 0; k < 3 * LENGTH_OF(names); k++) {
        Product p = {&ring, form_named(names[k / 3]), form_named("rows"), SPECIES_FP32, 0};
        multiply_matrices(p, k % 3 == 0 ? n : 7, k % 3 == 1 ? n : 5, k % 3 == 2 ? n : 19);
    }
    trial_require_tasks("mxm");
    ring_free(&ring);
}

typedef struct {
    const char *left, *right;
    GrB_Index rows, inner, columns;
} Case;

// Pins that implementation on the trial's device, and requires that it takes every case.
static void multiply_by(const char *stem, Species species, const Case *cases, size_t count) {
    char name[64];
    snprintf(name, sizeof name, "%s_%s", stem, trial_is_on_opencl() ? "opencl" : "cpu");
    Ring ring = ring_usual(species);
    MUST(gn_implementation_pin(name));
    for (const Case *c = cases; c < cases + count; c++) {
        uint64_t before = tasks_of(name);
        multiply_matrices((Product){&ring, form_named(c->left), form_named(c->right), species, 0}, c->rows,
                          c->inner, c->columns);
        cr_expect_gt(tasks_of(name), before, "%s did not take case %td", name, c - cases);
    }
    MUST(gn_implementation_pin(NULL));
    ring_free(&ring);
}

// The widths make teams of one item, teams that leave items over, and several panels. Long rows span tiles.
ON_OPENCL(multiply_csr_by_any_width) {
    static const Case cases[] = {{"csr", "rows", 40, 30, 4},           {"csr", "rows", 5, 400, 12},
                                 {"csr", "rows", 9, 40, 260},          {"csr", "rows", 150, 3, 37},
                                 {"csr", "rows with gaps", 7, 150, 8}, {"csr", "rows with gaps", 60, 4, 24}};
    multiply_by("mxm_rows", SPECIES_INT32, cases, LENGTH_OF(cases));
    multiply_by("mxm_rows", SPECIES_FP64, cases, trial_is_thorough() ? LENGTH_OF(cases) : 1);
}

// These have several blocks each way, blocks of each width, odd sides, and slices of a long inner dimension.
static const Case full_cases[] = {{"rows", "rows", 134, 22, 138},
                                  {"columns", "rows", 9, 701, 21},
                                  {"block of rows", "block of columns", 70, 18, 10},
                                  {"block of columns", "columns", 41, 600, 50}};

ON_OPENCL(multiply_full_reals) {
    multiply_by("mxm_tensor", SPECIES_FP32, full_cases, LENGTH_OF(full_cases));
    multiply_by("mxm_tensor", SPECIES_FP64, full_cases, trial_is_thorough() ? LENGTH_OF(full_cases) : 1);
}

ON_CPU(multiply_full_in_tiles_of_either_width) {
    static const Species all[] = {SPECIES_INT64, SPECIES_FP32, SPECIES_FP64, SPECIES_FC32, SPECIES_FC64};
    for (size_t k = 0; k < LENGTH_OF(all); k++)
        multiply_by("mxm_blocks", all[k], full_cases, LENGTH_OF(full_cases));
    static const Case triangles[] = {{"packed lower", "packed upper", 70, 70, 70},
                                     {"rows", "packed lower", 7, 90, 90}};
    multiply_by("mxm_blocks", SPECIES_FP32, triangles, LENGTH_OF(triangles));
}

ON_BOTH(multiply_halves_as_floats) {
    static const Case cases[] = {{"rows", "columns", 34, 22, 18},
                                 {"packed lower", "rows with gaps", 17, 17, 9}};
    multiply_by("mxm_halves", SPECIES_FP16, cases, trial_is_thorough() ? LENGTH_OF(cases) : 1);
}

// In half precision, a running sum of ones would stop at 2048.
ON_CPU(multiply_halves_rounds_once) {
    enum { INNER = 3000, SIDE = 2, ONE = 0x3c00 };
    static uint16_t ones[SIDE * INNER];
    for (size_t k = 0; k < LENGTH_OF(ones); k++)
        ones[k] = ONE;
    GrB_Matrix A = NULL, C = NULL;
    float sum = 0;
    MUST(GrB_Matrix_new(&A, gn_FP16, SIDE, INNER));
    MUST(GrB_Matrix_new(&C, gn_FP16, SIDE, SIDE));
    MUST(gn_matrix_upload(A, ones, LENGTH_OF(ones), NULL, NULL));
    RUN(GrB_mxm(C, NULL, NULL, gn_PLUS_TIMES_SEMIRING_FP16, A, A, GrB_DESC_T1));
    MUST(GrB_Matrix_extractElement_FP32(&sum, C, 1, 0));
    cr_expect_eq(sum, INNER);
    MUST(GrB_Matrix_free(&A));
    MUST(GrB_Matrix_free(&C));
}

// The square of a triangle is a triangle, so a packed matrix stays packed.
ON_BOTH(multiply_in_place) {
    Ring ring = ring_usual(SPECIES_INT32);
    for (size_t k = 0; k < 2 * (size_t)FORM_COUNT; k++) {
        if (*forms[k / 2].views)
            continue;
        GrB_Index n = trial_side();
        Specimen A = specimen_new(&forms[k / 2], SPECIES_INT32, (Shape){n, n}, true);
        trial_step("square %s in place%s", A.text, k % 2 ? ", accumulated" : "");
        RUN(GrB_mxm(A.matrix, NULL, k % 2 ? ring.add.handle : NULL, ring.semiring, A.matrix, A.matrix, NULL));
        write_back(&ring, &A.grid, ring_product(&ring, &A.grid, &A.grid), k % 2);
        specimen_verify(&A);
        specimen_free(&A);
    }
    trial_require_tasks("mxm");
    ring_free(&ring);
}

ON_OCLGRIND(products) {
    static const char *const pairs[][2] = {{"rows", "columns"},
                                           {"packed lower", "block of rows"},
                                           {"rows with gaps", "columns with gaps"},
                                           {"csr", "rows"}};
    Ring ring = ring_usual(SPECIES_INT32);
    for (size_t k = 0; k < LENGTH_OF(pairs); k++) {
        Product p = {&ring, form_named(pairs[k][0]), form_named(pairs[k][1]), SPECIES_INT32, 0};
        try_mxm(p);
        try_mxv(p, false);
        try_mxv(p, true);
    }
    trial_require_tasks("mxm");
    ring_free(&ring);
}

ON_OCLGRIND(products_in_quads_and_in_slices) {
    static const Case sparse[] = {{"csr", "rows", 3, 90, 12}, {"csr", "rows with gaps", 30, 4, 8}};
    static const Case full[] = {{"rows", "rows", 6, 10, 18}, {"columns", "rows", 5, 131, 3}};
    multiply_by("mxm_rows", SPECIES_INT32, sparse, LENGTH_OF(sparse));
    multiply_by("mxm_tensor", SPECIES_FP32, full, LENGTH_OF(full));
}
