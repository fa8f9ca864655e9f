// Uploads and downloads in every layout, blocking and by event.
#include "formats/table.h"

enum { UNTOUCHED = 1 }; // a byte that makes a valid value of every type

// The caller's array, with no more elements than its layout needs.
typedef struct {
    gn_layout layout;
    Species species;
    Shape shape;
    GrB_Index length;
    char *elements;
    bool with_event;
    char text[160];
} Array;

static Array array_new(gn_format format, Species species, Shape shape) {
    static const gn_part parts[] = {GN_PART_WHOLE, GN_PART_WHOLE, GN_PART_WHOLE,
                                    GN_PART_LOWER, GN_PART_UPPER, GN_PART_DIAGONAL};
    Array array = {*GN_LAYOUT(.format = format, .type = species_type(species)), species, shape,
                   .with_event = trial_uses_event()};
    gn_layout *layout = &array.layout;
    layout->part = DICE_PICK(trial_dice(), parts);
    layout->offset = trial_chance(50) ? trial_below(20) : 0;
    GrB_Index line = format == GN_FORMAT_DENSE_BY_ROW ? shape.columns : shape.rows,
              cells = shape.rows * shape.columns;
    if (is_packed_format(format)) {
        cells = shape.rows * (shape.rows + 1) / 2;
    } else if (trial_chance(50)) {
        layout->leading_dimension = line + trial_below(6);
        cells = cells ? (cells / line - 1) * layout->leading_dimension + line : 0;
    }
    array.length = layout->offset + cells;
    array.elements = test_allocate(array.length * species_bytes(species), 1);
    memset(array.elements, UNTOUCHED, array.length * species_bytes(species));
    snprintf(array.text, sizeof array.text,
             "{%s %s, part %d, offset %" PRIu64 ", leading dimension %" PRIu64 "%s}", species_name(species),
             format_label(format), layout->part, layout->offset, layout->leading_dimension,
             array.with_event ? ", by event" : "");
    return array;
}

static Array array_at_random(Species species, Shape shape) {
    gn_format format = (gn_format)(GN_FORMAT_DENSE_BY_ROW + trial_below(shape.rows == shape.columns ? 4 : 2));
    return array_new(format, species, shape);
}

// By LAPACK's formulas. NULL in the other triangle of a packed array.
static void *array_cell(const Array *array, GrB_Index i, GrB_Index j) {
    GrB_Index n = array->shape.rows, leading = array->layout.leading_dimension, k = 0;
    if (!part_has_cell(part_held_by(array->layout.format), i, j))
        return NULL;
    switch (array->layout.format) {
    case GN_FORMAT_PACKED_LOWER: k = i + j * (2 * n - j - 1) / 2; break;
    case GN_FORMAT_PACKED_UPPER: k = i + j * (j + 1) / 2; break;
    case GN_FORMAT_DENSE_BY_COLUMN: k = i + j * (leading ? leading : n); break;
    default: k = j + i * (leading ? leading : array->shape.columns);
    }
    return array->elements + (array->layout.offset + k) * species_bytes(array->species);
}

// Of a call that may have given an event, which this polls or waits for.
static GrB_Info outcome(GrB_Info info, gn_event **event) {
    bool is_complete = !*event || trial_chance(50);
    while (!is_complete && info == GrB_SUCCESS)
        info = gn_event_poll(&is_complete, *event);
    if (*event && info == GrB_SUCCESS)
        info = gn_event_wait(*event);
    gn_event_free(event);
    return info;
}

static GrB_Info upload(GrB_Matrix C, const Array *from) {
    gn_event *event = NULL;
    return outcome(
        gn_matrix_upload(C, from->elements, from->length, &from->layout, from->with_event ? &event : NULL),
        &event);
}

static GrB_Info download(Array *to, GrB_Matrix A) {
    gn_event *event = NULL;
    return outcome(
        gn_matrix_download(to->elements, to->length, &to->layout, A, to->with_event ? &event : NULL), &event);
}

// Gives every cell a value, and returns those that are entries.
static Grid fill_array(Array *array) {
    Grid grid = grid_at_random(array->species, array->shape, FILLED_WHOLLY, false);
    grid_keep(&grid, part_held_by(array->layout.format));
    FOR_EACH_CELL (&grid, i, j)
        if (grid_find(&grid, i, j))
            memcpy(array_cell(array, i, j), grid_find(&grid, i, j), species_bytes(array->species));
    grid_keep(&grid, array->layout.part);
    return grid;
}

// Checks each cell, and then that nothing else was written.
static void require_array(Array *array, const Grid *expected) {
    static const Item zero;
    size_t bytes = species_bytes(array->species);
    FOR_EACH_CELL (expected, i, j) {
        void *cell = array_cell(array, i, j);
        const void *value = grid_find(expected, i, j);
        if (!cell)
            continue;
        require_value(array->species, cell, value ? value : &zero, i, j);
        memset(cell, UNTOUCHED, bytes);
    }
    for (size_t k = 0; k < array->length * bytes; k++)
        if (array->elements[k] != UNTOUCHED)
            context_fail("element %zu of the array was written", k / bytes);
}

static void download_and_check(const Specimen *A, Array array) {
    Grid expected = grid_cast(&A->grid, array.species);
    gn_part held = part_held_by(array.layout.format);
    if (held != GN_PART_WHOLE && trial_chance(50))
        array.layout.part = held;
    grid_keep(&expected, array.layout.part);
    trial_step("download part %d of %s to %s", array.layout.part, A->text, array.text);
    bool fits = grid_is_within(&expected, held);
    RUN_GIVING(fits ? GrB_SUCCESS : GrB_INVALID_VALUE, download(&array, A->matrix));
    if (!fits)
        expected.rows = 0;
    require_array(&array, &expected);
    grid_free(&expected);
    free(array.elements);
}

// The form only lends its shape. The result is downloaded from where the upload left it.
static void try_upload(Case c) {
    Shape shape = shape_for(c.form, c.format);
    Specimen C = specimen_for_output(c.format, c.to, shape, false);
    Array array = array_at_random(c.from, shape);
    gn_part held = part_held_by(c.format);
    if (held != GN_PART_WHOLE && trial_chance(70))
        array.layout.part = held;
    Grid grid = fill_array(&array);
    trial_step("upload part %d of %s to %s", array.layout.part, array.text, C.text);
    bool fits = held == GN_PART_WHOLE || grid_is_exactly(&grid, held);
    RUN_GIVING(fits ? GrB_SUCCESS : GrB_INVALID_VALUE, upload(C.matrix, &array));
    memset(array.elements, 0, array.length * species_bytes(c.from)); // the library must be done with it
    if (fits)
        grid_paste(&C.grid, &grid, 0, 0);
    if (trial_chance(50))
        download_and_check(&C, array_at_random(c.to, shape));
    specimen_verify(&C);
    free(array.elements);
    grid_free(&grid);
    specimen_free(&C);
}

static void try_download(Case c) {
    Shape shape = shape_for(c.form, c.format);
    Specimen A = specimen_new(c.form, c.from, shape, false);
    download_and_check(&A, c.format <= GN_FORMAT_CSR ? array_at_random(c.to, shape)
                                                     : array_new(c.format, c.to, shape));
    specimen_verify(&A);
    specimen_free(&A);
}

ON_BOTH(upload_every_type) {
    table_run_every_type("copy", try_upload);
}

ON_BOTH(download_every_type) {
    table_run_every_type("copy", try_download);
}

ON_BOTH(transfer_casts) {
    table_run_casts("copy", try_upload);
    table_run_casts("copy", try_download);
}

// It is by row, whatever the matrix's format.
ON_BOTH(transfer_in_the_default_layout) {
    for (gn_format format = 0; format < (gn_format)FORMAT_COUNT; format++) {
        gn_part part = part_held_by(format);
        Array array = {*GN_LAYOUT(.format = GN_FORMAT_DENSE_BY_ROW, .part = part),
                       SPECIES_INT32,
                       {3, 3},
                       .length = 9,
                       .elements = test_allocate(9, sizeof(int32_t))};
        Specimen A = specimen_holding(grid_new(SPECIES_INT32, 3, 3), format);
        grid_replace(&A.grid, fill_array(&array));
        trial_step("upload and download %s", A.text);
        RUN(gn_matrix_upload(A.matrix, array.elements, 9,
                             part == GN_PART_WHOLE ? NULL : GN_LAYOUT(.part = part), NULL));
        specimen_verify(&A);
        memset(array.elements, UNTOUCHED, 9 * sizeof(int32_t));
        RUN(gn_matrix_download(array.elements, array.length, NULL, A.matrix, NULL));
        require_array(&array, &A.grid);
        free(array.elements);
        specimen_free(&A);
    }
}

// By rows, the leading dimension is the step from one element to the next.
ON_BOTH(transfer_vectors) {
    for (unsigned k = 0; k < 60; k++) {
        Species from = k % 3 ? SPECIES_INT32 : SPECIES_FP32, to = k % 3 ? SPECIES_INT32 : SPECIES_INT8;
        Shape shape = {3 * trial_side(), 1};
        Array in = array_new(k % 2 ? GN_FORMAT_DENSE_BY_ROW : GN_FORMAT_DENSE_BY_COLUMN, from, shape);
        Array out =
            array_new(trial_chance(50) ? GN_FORMAT_DENSE_BY_ROW : GN_FORMAT_DENSE_BY_COLUMN, to, shape);
        Grid grid = grid_at_random(to, shape, FILLED_PARTLY, false);
        GrB_Vector v = vector_holding(&grid);
        gn_event *event = NULL;
        trial_step("a vector of %" PRIu64 " from %s to %s", shape.rows, in.text, out.text);
        if (trial_chance(75)) {
            grid_replace(&grid, fill_array(&in));
            grid_replace(&grid, grid_cast(&grid, to));
            RUN(outcome(
                gn_vector_upload(v, in.elements, in.length, &in.layout, in.with_event ? &event : NULL),
                &event));
        }
        RUN(outcome(
            gn_vector_download(out.elements, out.length, &out.layout, v, out.with_event ? &event : NULL),
            &event));
        require_vector(v, &grid);
        grid_keep(&grid, out.layout.part);
        require_array(&out, &grid);
        free(in.elements);
        free(out.elements);
        grid_free(&grid);
        MUST(GrB_Vector_free(&v));
    }
    trial_require_tasks("copy");
}

ON_BOTH(transfer_a_c_scalar) {
    for (gn_format format = 0; format < (gn_format)FORMAT_COUNT; format++) {
        Specimen A = specimen_holding(grid_new(SPECIES_FP64, 1, 1), format);
        double out = 1;
        RUN(gn_matrix_download(&out, 1, NULL, A.matrix, NULL));
        cr_expect_eq(out, 0);
        RUN(gn_matrix_upload(A.matrix, &(double){2.5}, 1, NULL, NULL));
        RUN(gn_matrix_download(&out, 1, NULL, A.matrix, NULL));
        cr_expect_eq(out, 2.5);
        specimen_free(&A);
    }
}

// Nothing waits in between: later calls must find each copy done, and freed objects must outlast theirs.
ON_BOTH(transfer_is_ordered_without_waiting) {
    for (unsigned k = 0; k < 20; k++) {
        GrB_Index n = trial_side();
        Shape shape = {n, n};
        Array first = array_at_random(SPECIES_INT32, shape), second = array_at_random(SPECIES_INT32, shape);
        Array out[] = {array_new(GN_FORMAT_DENSE_BY_ROW, SPECIES_INT32, shape),
                       array_new(GN_FORMAT_DENSE_BY_COLUMN, SPECIES_INT32, shape)};
        Grid expected[] = {fill_array(&first), fill_array(&second)};
        grid_replace(&expected[0], grid_transposed(&expected[0]));
        Specimen A = specimen_for_output((gn_format)(k % 4), SPECIES_INT32, shape, false);
        Specimen B = specimen_for_output((gn_format)(k / 4 % 4), SPECIES_INT32, shape, false);
        trial_step("%s and %s through %s and %s", first.text, second.text, A.text, B.text);
        gn_event *events[5] = {NULL};
        trial_enter();
        MUST(gn_matrix_upload(A.matrix, first.elements, first.length, &first.layout, &events[0]));
        MUST(gn_matrix_copy(B.matrix, A.matrix, NULL, &events[1]));
        MUST(gn_matrix_upload(A.matrix, second.elements, second.length, &second.layout, &events[2]));
        MUST(GrB_transpose(B.matrix, NULL, NULL, B.matrix, NULL));
        MUST(gn_matrix_download(out[0].elements, out[0].length, &out[0].layout, B.matrix, &events[3]));
        MUST(gn_matrix_download(out[1].elements, out[1].length, &out[1].layout, A.matrix, &events[4]));
        MUST(GrB_Matrix_clear(B.matrix));
        specimen_free(&A);
        specimen_free(&B);
        for (size_t e = LENGTH_OF(events); e-- > 0;) {
            gn_event_free(&events[e]);
            cr_assert_null(events[e]);
        }
        trial_leave();
        for (size_t e = 0; e < 2; e++) {
            grid_keep(&expected[e], out[e].layout.part);
            require_array(&out[e], &expected[e]);
            grid_free(&expected[e]);
            free(out[e].elements);
        }
        free(first.elements);
        free(second.elements);
    }
    trial_require_tasks("copy");
}

ON_OCLGRIND(transfers) {
    for (gn_format format = GN_FORMAT_DENSE_BY_COLUMN; format <= GN_FORMAT_PACKED_LOWER; format++) {
        try_upload((Case){form_named("rows"), format, SPECIES_INT32, SPECIES_INT32});
        try_download((Case){form_named("packed lower"), format, SPECIES_INT32, SPECIES_INT32});
    }
    trial_require_tasks("copy");
}
