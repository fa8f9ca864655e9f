// Joining grids of tiles and vectors, and splitting.
#include "formats/table.h"
#include "support/settings.h"

enum { MOST_CUTS = 40 };

typedef struct {
    GrB_Index count, total, size[MOST_CUTS], start[MOST_CUTS];
} Cuts;

// Pieces up to `longest`, or with 0 of a trial's sides.
static Cuts cuts_new(GrB_Index count, GrB_Index longest) {
    Cuts cuts = {.count = count};
    for (size_t k = 0; k < count; k++) {
        cuts.start[k] = cuts.total;
        cuts.size[k] = longest ? trial_below(longest + 1) : trial_side();
        cuts.total += cuts.size[k];
    }
    return cuts;
}

// The first tile has the case's form and type. The others have those too, or random forms and either type.
static void join_grid(Case c, const Cuts *down, const Cuts *across, bool mixed) {
    size_t count = down->count * across->count;
    Specimen *tiles = test_allocate(count, sizeof(Specimen));
    GrB_Matrix *handles = test_allocate(count, sizeof(GrB_Matrix));
    Specimen C = specimen_for_output(c.format, c.to, (Shape){down->total, across->total}, false);
    char listing[640] = "";
    for (size_t k = 0; k < count; k++) {
        size_t i = k / across->count, j = k % across->count;
        const Form *form = k && mixed ? form_at_random() : c.form;
        Species species = k && mixed && trial_chance(50) ? c.to : c.from;
        tiles[k] = specimen_new(form, species, (Shape){down->size[i], across->size[j]}, false);
        handles[k] = tiles[k].matrix;
        grid_paste(&C.grid, &tiles[k].grid, down->start[i], across->start[j]);
        strncat(listing, tiles[k].text, sizeof listing - strlen(listing) - 1);
    }
    trial_step("join %" PRIu64 " x %" PRIu64 " tiles to %s: %s", down->count, across->count, C.text, listing);
    RUN(GxB_Matrix_concat(C.matrix, handles, down->count, across->count, NULL));
    specimen_verify(&tiles[0]);
    for (size_t k = 0; k < count; k++)
        specimen_free(&tiles[k]);
    specimen_verify(&C);
    specimen_free(&C);
    free(tiles);
    free(handles);
}

static void try_join(Case c) {
    static const Shape layouts[] = {{1, 2}, {2, 1}, {1, 2}, {2, 1}, {2, 2}, {1, 3}, {3, 1}, {1, 1}};
    Shape layout = DICE_PICK(trial_dice(), layouts);
    Cuts down = cuts_new(layout.rows, 0), across = cuts_new(layout.columns, 0);
    join_grid(c, &down, &across, trial_chance(60));
}

ON_BOTH(join_every_type) {
    table_run_every_type("join", try_join);
}

ON_BOTH(join_casts) {
    table_run_casts("join", try_join);
}

ON_BOTH(join_many_tiny_tiles) {
    static const Shape layouts[] = {{13, 11}, {1, MOST_CUTS}, {MOST_CUTS, 1}};
    static const char *const names[] = {"rows", "csr", "columns with gaps", "iso rows"};
    for (size_t k = 0; k < LENGTH_OF(layouts); k++)
        for (size_t n = 0; n <= LENGTH_OF(names); n++)
            for (gn_format format = GN_FORMAT_AUTO; format <= GN_FORMAT_DENSE_BY_COLUMN; format++) {
                Cuts down = cuts_new(layouts[k].rows, 3), across = cuts_new(layouts[k].columns, 4);
                Case c = {form_named(names[n % LENGTH_OF(names)]), format, SPECIES_INT32, SPECIES_INT32};
                join_grid(c, &down, &across, n == LENGTH_OF(names));
            }
    trial_require_tasks("join");
}

Test(formats_opencl, join_many_tiny_tiles_in_slabs) {
    set_tuning("slab_bytes", 65536);
    trial_run(TRIAL_ON_OPENCL, join_many_tiny_tiles);
}

// Two triangles, a full block and an empty one make a triangle.
ON_BOTH(join_into_a_packed_triangle) {
    for (unsigned k = 0; k < 8; k++) {
        gn_format format = k % 2 ? GN_FORMAT_PACKED_LOWER : GN_FORMAT_PACKED_UPPER;
        Cuts cuts = cuts_new(2, 0);
        Specimen C = specimen_for_output(format, SPECIES_INT32, (Shape){cuts.total, cuts.total}, false),
                 tiles[4];
        GrB_Matrix handles[4];
        for (size_t t = 0; t < 4; t++) {
            size_t i = t / 2, j = t % 2;
            const char *name = i == j                                      ? format_label(format)
                               : part_has_cell(part_held_by(format), i, j) ? "block of rows"
                                                                           : "empty csr";
            tiles[t] =
                specimen_new(form_named(name), SPECIES_INT32, (Shape){cuts.size[i], cuts.size[j]}, false);
            handles[t] = tiles[t].matrix;
            grid_paste(&C.grid, &tiles[t].grid, cuts.start[i], cuts.start[j]);
        }
        trial_step("join to %s", C.text);
        RUN(GxB_Matrix_concat(C.matrix, handles, 2, 2, NULL));
        specimen_verify(&C);
        specimen_free(&C);
        for (size_t t = 0; t < 4; t++)
            specimen_free(&tiles[t]);
    }
    trial_require_tasks("join");
}

ON_BOTH(join_views_of_the_output) {
    for (gn_format format = GN_FORMAT_CSR; format <= GN_FORMAT_DENSE_BY_COLUMN; format++) {
        Specimen A =
            specimen_holding(grid_at_random(SPECIES_INT32, (Shape){17, 9}, FILLED_WHOLLY, false), format);
        trial_step("swap the halves of %s", A.text);
        GrB_Matrix halves[2];
        RUN(gn_matrix_view_block(&halves[0], A.matrix, 8, 0, 9, 9));
        RUN(gn_matrix_view_block(&halves[1], A.matrix, 0, 0, 8, 9));
        RUN(GxB_Matrix_concat(A.matrix, halves, 2, 1, NULL));
        RUN(GxB_Matrix_concat(A.matrix, &A.matrix, 1, 1, NULL));
        Grid bottom = grid_block(&A.grid, 8, 0, 9, 9), top = grid_block(&A.grid, 0, 0, 8, 9);
        grid_paste(&A.grid, &bottom, 0, 0);
        grid_paste(&A.grid, &top, 9, 0);
        specimen_verify(&A);
        require_matrix(halves[0], &bottom);
        grid_free(&bottom);
        grid_free(&top);
        MUST(GrB_Matrix_free(&halves[0]));
        MUST(GrB_Matrix_free(&halves[1]));
        specimen_free(&A);
    }
    trial_require_tasks("join");
}

static void join_vectors(Species from, Species to, GrB_Index count, bool all_full) {
    Cuts cuts = cuts_new(count, count > 5 ? 3 : 0);
    Grid expected = grid_at_random(to, (Shape){cuts.total, 1}, FILLED_PARTLY, false);
    GrB_Vector w = vector_holding(&expected), pieces[MOST_CUTS];
    for (size_t k = 0; k < count; k++) {
        Filling filling = all_full ? FILLED_WHOLLY : (Filling)trial_below(3);
        Grid piece = grid_at_random(k % 2 ? from : to, (Shape){cuts.size[k], 1}, filling, false);
        pieces[k] = vector_holding(&piece);
        grid_paste(&expected, &piece, cuts.start[k], 0);
        grid_free(&piece);
    }
    trial_step("join %" PRIu64 " vectors to one of %" PRIu64 " %s", count, cuts.total, species_name(to));
    RUN(gn_vector_concat(w, pieces, count));
    require_vector(w, &expected);
    for (size_t k = 0; k < count; k++)
        MUST(GrB_Vector_free(&pieces[k]));
    MUST(GrB_Vector_free(&w));
    grid_free(&expected);
}

ON_BOTH(join_no_vectors) {
    GrB_Vector w = NULL;
    MUST(GrB_Vector_new(&w, GrB_INT32, 0));
    RUN(gn_vector_concat(w, &w, 0));
    MUST(GrB_Vector_resize(w, 3));
    RUN_GIVING(GrB_DIMENSION_MISMATCH, gn_vector_concat(w, &w, 0));
    MUST(GrB_Vector_free(&w));
}

ON_BOTH(join_vectors_end_to_end) {
    static const GrB_Index counts[] = {1, 2, 2, 5, MOST_CUTS};
    for (size_t k = 0; k < 2 * LENGTH_OF(counts); k++) {
        for (Species species = 0; species < SPECIES_COUNT; species++)
            join_vectors(species, species, counts[k / 2], k % 2);
        join_vectors(SPECIES_FP32, SPECIES_INT8, counts[k / 2], k % 2);
        trial_require_tasks("join");
    }
}

// The tiles outlive the matrix, may be written, and join to the matrix again.
static void try_split(Case c) {
    Cuts down = cuts_new(1 + trial_below(3), testing_full_size() ? 90 : 12);
    Cuts across = trial_chance(40) ? down : cuts_new(1 + trial_below(3), testing_full_size() ? 90 : 12);
    Shape shape = {down.total, across.total};
    Specimen A = specimen_new(c.form, c.from, shape, false);
    Specimen C = specimen_for_output(c.format, c.to, shape, false);
    GrB_Matrix tiles[9];
    trial_step("split %s into %" PRIu64 " x %" PRIu64 ", and join to %s", A.text, down.count, across.count,
               C.text);
    RUN(GxB_Matrix_split(tiles, down.count, across.count, down.size, across.size, A.matrix, NULL));
    grid_paste(&C.grid, &A.grid, 0, 0);
    specimen_free(&A);
    RUN(GxB_Matrix_concat(C.matrix, tiles, down.count, across.count, NULL));
    for (size_t k = 0; k < down.count * across.count; k++) {
        size_t i = k / across.count, j = k % across.count;
        Grid block = grid_block(&C.grid, down.start[i], across.start[j], down.size[i], across.size[j]);
        require_matrix(tiles[k], &block);
        grid_free(&block);
        MUST(GrB_Matrix_clear(tiles[k]));
        MUST(GrB_Matrix_free(&tiles[k]));
    }
    specimen_verify(&C);
    specimen_free(&C);
}

ON_BOTH(split_every_type) {
    table_run_every_type("extract", try_split);
}

ON_OCLGRIND(joins) {
    Cuts two = cuts_new(2, 0), one = cuts_new(1, 0), tiny = cuts_new(4, 3);
    Case c = {form_named("rows"), GN_FORMAT_DENSE_BY_ROW, SPECIES_INT32, SPECIES_INT32};
    join_grid(c, &two, &one, false);
    join_grid(c, &tiny, &tiny, false);
    c.form = form_named("columns with gaps");
    join_grid(c, &one, &two, false);
    c = (Case){form_named("csr"), GN_FORMAT_CSR, SPECIES_INT32, SPECIES_INT32};
    join_grid(c, &two, &one, false);
    join_grid(c, &one, &two, false);
    try_split(c);
    trial_require_tasks("join");
}
