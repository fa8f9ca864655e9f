#include "formats/specimen.h"

#include "formats/typed.h"

const Form forms[FORM_COUNT] = {
    {"csr", GN_FORMAT_CSR, FILLED_PARTLY, false, ""},
    {"full csr", GN_FORMAT_CSR, FILLED_WHOLLY, false, ""},
    {"iso csr", GN_FORMAT_CSR, FILLED_PARTLY, true, ""},
    {"empty csr", GN_FORMAT_CSR, FILLED_NOT, false, ""},
    {"block of csr", GN_FORMAT_CSR, FILLED_PARTLY, false, "b"},
    {"lower part of csr", GN_FORMAT_CSR, FILLED_WHOLLY, false, "l"},
    {"rows", GN_FORMAT_DENSE_BY_ROW, FILLED_WHOLLY, false, ""},
    {"columns", GN_FORMAT_DENSE_BY_COLUMN, FILLED_WHOLLY, false, ""},
    {"rows with gaps", GN_FORMAT_DENSE_BY_ROW, FILLED_PARTLY, false, ""},
    {"columns with gaps", GN_FORMAT_DENSE_BY_COLUMN, FILLED_PARTLY, false, ""},
    {"iso rows", GN_FORMAT_DENSE_BY_ROW, FILLED_WHOLLY, true, ""},
    {"iso columns with gaps", GN_FORMAT_DENSE_BY_COLUMN, FILLED_PARTLY, true, ""},
    {"empty columns", GN_FORMAT_DENSE_BY_COLUMN, FILLED_NOT, false, ""},
    {"block of rows", GN_FORMAT_DENSE_BY_ROW, FILLED_WHOLLY, false, "b"},
    {"block of columns", GN_FORMAT_DENSE_BY_COLUMN, FILLED_WHOLLY, false, "b"},
    {"block of columns with gaps", GN_FORMAT_DENSE_BY_COLUMN, FILLED_PARTLY, false, "b"},
    {"lower part of rows", GN_FORMAT_DENSE_BY_ROW, FILLED_WHOLLY, false, "l"},
    {"upper part of columns", GN_FORMAT_DENSE_BY_COLUMN, FILLED_WHOLLY, false, "u"},
    {"upper part of rows with gaps", GN_FORMAT_DENSE_BY_ROW, FILLED_PARTLY, false, "u"},
    {"diagonal of rows", GN_FORMAT_DENSE_BY_ROW, FILLED_WHOLLY, false, "d"},
    {"lower part of a block of columns", GN_FORMAT_DENSE_BY_COLUMN, FILLED_WHOLLY, false, "bl"},
    {"block of the upper part of iso rows", GN_FORMAT_DENSE_BY_ROW, FILLED_WHOLLY, true, "ub"},
    {"packed lower", GN_FORMAT_PACKED_LOWER, FILLED_WHOLLY, false, ""},
    {"packed upper", GN_FORMAT_PACKED_UPPER, FILLED_WHOLLY, false, ""},
    {"iso packed upper", GN_FORMAT_PACKED_UPPER, FILLED_WHOLLY, true, ""},
    {"block of packed lower", GN_FORMAT_PACKED_LOWER, FILLED_WHOLLY, false, "b"},
    {"lower part of a block of packed upper", GN_FORMAT_PACKED_UPPER, FILLED_WHOLLY, false, "bl"},
    {"upper part of packed lower", GN_FORMAT_PACKED_LOWER, FILLED_WHOLLY, false, "u"},
};

const Form *form_named(const char *name) {
    for (const Form *form = forms; form < forms + FORM_COUNT; form++)
        if (strcmp(form->name, name) == 0)
            return form;
    context_fail("no form is named %s", name);
}

const Form *form_at_random(void) {
    return &forms[trial_below(FORM_COUNT)];
}

const char *format_label(gn_format format) {
    static const char *const labels[] = {"auto", "csr", "rows", "columns", "packed lower", "packed upper"};
    return labels[format];
}

Shape shape_for(const Form *form, gn_format result) {
    GrB_Index rows = trial_side();
    bool square =
        is_packed_format(result) || (is_packed_format(form->format) && !*form->views) || trial_chance(15);
    return (Shape){rows, square ? rows : trial_side()};
}

// ---- Making

Grid grid_at_random(Species species, Shape shape, Filling filling, bool small) {
    static const unsigned shares[] = {8, 50, 50, 95};
    unsigned share = filling == FILLED_PARTLY ? DICE_PICK(trial_dice(), shares)
                     : filling == FILLED_NOT  ? 0
                                              : 100;
    Grid grid = grid_new(species, shape.rows, shape.columns);
    FOR_EACH_CELL (&grid, i, j) {
        if (!trial_chance(share))
            continue;
        Item value;
        species_draw(species, &value, trial_dice(), small);
        grid_set(&grid, i, j, &value);
    }
    return grid;
}

static EntryArrays arrays_new(Species species, GrB_Index count) {
    return (EntryArrays){count, test_allocate(count, sizeof(GrB_Index)),
                         test_allocate(count, sizeof(GrB_Index)),
                         test_allocate(count, species_bytes(species))};
}

static EntryArrays arrays_of(const Grid *grid) {
    EntryArrays entries = arrays_new(grid->species, grid_count(grid));
    size_t k = 0, bytes = species_bytes(grid->species);
    FOR_EACH_CELL (grid, i, j) {
        const void *value = grid_find(grid, i, j);
        if (!value)
            continue;
        entries.rows[k] = i;
        entries.columns[k] = j;
        memcpy(entries.values + k++ * bytes, value, bytes);
    }
    return entries;
}

static void arrays_free(EntryArrays entries) {
    free(entries.rows);
    free(entries.columns);
    free(entries.values);
}

GrB_Scalar scalar_holding(Species species, const void *value) {
    GrB_Scalar s = NULL;
    MUST(GrB_Scalar_new(&s, species_type(species)));
    if (value)
        MUST(species_scalar_set(species, s, value));
    return s;
}

GrB_Vector vector_holding(const Grid *grid) {
    GrB_Vector v = NULL;
    MUST(GrB_Vector_new(&v, species_type(grid->species), grid->rows));
    EntryArrays entries = arrays_of(grid);
    if (entries.count == grid->rows && trial_chance(70))
        MUST(gn_vector_upload(v, entries.values, entries.count, NULL, NULL));
    else
        MUST(species_vector_build(grid->species, v, &entries));
    arrays_free(entries);
    return v;
}

// With `iso`, all entries get the first one's value.
static Specimen built(Grid grid, gn_format format, bool iso) {
    Specimen specimen = {.grid = grid, .format = format};
    snprintf(specimen.text, sizeof specimen.text, "[%s %" PRIu64 "x%" PRIu64 " %s]",
             species_name(grid.species), grid.rows, grid.columns, format_label(format));
    MUST(gn_matrix_new(&specimen.matrix, species_type(grid.species), grid.rows, grid.columns, format));
    EntryArrays entries = arrays_of(&grid);
    if (iso && entries.count) {
        GrB_Scalar value = scalar_holding(grid.species, entries.values);
        MUST(GxB_Matrix_build_Scalar(specimen.matrix, entries.rows, entries.columns, value, entries.count));
        MUST(GrB_Scalar_free(&value));
        for (size_t k = 0; k < entries.count; k++)
            grid_set(&specimen.grid, entries.rows[k], entries.columns[k], entries.values);
    } else if (entries.count) {
        MUST(species_matrix_build(grid.species, specimen.matrix, &entries));
    }
    arrays_free(entries);
    return specimen;
}

Specimen specimen_holding(Grid grid, gn_format format) {
    return built(grid, format, false);
}

static void take_view(Specimen *specimen, char which, Shape corner, Shape shape) {
    GrB_Matrix view = NULL;
    if (which == 'b') {
        MUST(gn_matrix_view_block(&view, specimen->matrix, corner.rows, corner.columns, shape.rows,
                                  shape.columns));
        grid_replace(&specimen->grid,
                     grid_block(&specimen->grid, corner.rows, corner.columns, shape.rows, shape.columns));
    } else {
        gn_part part = which == 'l' ? GN_PART_LOWER : which == 'u' ? GN_PART_UPPER : GN_PART_DIAGONAL;
        MUST(gn_matrix_view_part(&view, specimen->matrix, part));
        grid_keep(&specimen->grid, part);
    }
    MUST(GrB_Matrix_free(&specimen->matrix));
    specimen->matrix = view;
    specimen->is_view = true;
}

static GrB_Index margin(void) {
    return trial_chance(25) ? 0 : trial_below(10);
}

Specimen specimen_new(const Form *form, Species species, Shape shape, bool small) {
    trial_step("make %s %" PRIu64 "x%" PRIu64 " %s", species_name(species), shape.rows, shape.columns,
               form->name);
    bool has_block = strchr(form->views, 'b');
    Shape corner = {0, 0}, whole = shape;
    if (has_block) {
        corner.rows = margin();
        corner.columns = margin();
        whole.rows += corner.rows + margin();
        whole.columns += corner.columns + margin();
    }
    if (is_packed_format(form->format))
        whole.rows = whole.columns = whole.rows > whole.columns ? whole.rows : whole.columns;
    Grid grid = grid_at_random(species, whole, form->filling, small);
    grid_keep(&grid, part_held_by(form->format));
    Specimen specimen = built(grid, form->format, form->iso);
    if (!has_block && (whole.rows != shape.rows || whole.columns != shape.columns))
        take_view(&specimen, 'b', corner, shape);
    for (const char *which = form->views; *which; which++)
        take_view(&specimen, *which, corner, shape);
    snprintf(specimen.text, sizeof specimen.text, "[%s %" PRIu64 "x%" PRIu64 " %s]", species_name(species),
             shape.rows, shape.columns, form->name);
    return specimen;
}

Specimen specimen_for_output(gn_format format, Species species, Shape shape, bool small) {
    if (is_packed_format(format) && shape.rows != shape.columns)
        format = format == GN_FORMAT_PACKED_LOWER ? GN_FORMAT_DENSE_BY_ROW : GN_FORMAT_DENSE_BY_COLUMN;
    Filling filling = trial_chance(50) ? FILLED_NOT : FILLED_WHOLLY;
    if (!is_packed_format(format) && trial_chance(25))
        filling = FILLED_PARTLY;
    Grid grid = grid_at_random(species, shape, filling, small);
    grid_keep(&grid, part_held_by(format));
    return specimen_holding(grid, format);
}

void specimen_free(Specimen *specimen) {
    MUST(GrB_Matrix_free(&specimen->matrix));
    grid_free(&specimen->grid);
}

// ---- Checking

void require_value(Species species, const void *actual, const void *expected, GrB_Index i, GrB_Index j) {
    if (actual && expected ? species_match(species, actual, expected) : actual == expected)
        return;
    context_fail("(%" PRIu64 ", %" PRIu64 ") is %s, not %s", i, j,
                 actual ? species_text(species, actual).text : "absent",
                 expected ? species_text(species, expected).text : "absent");
}

// The entries must be in row order. It frees them.
static void require_entries(EntryArrays entries, GrB_Index nvals, const Grid *expected) {
    size_t k = 0, bytes = species_bytes(expected->species);
    FOR_EACH_CELL (expected, i, j) {
        bool is_next = k < entries.count && entries.rows[k] == i && entries.columns[k] == j;
        require_value(expected->species, is_next ? entries.values + k * bytes : NULL,
                      grid_find(expected, i, j), i, j);
        k += is_next;
    }
    if (entries.count != k || nvals != k)
        context_fail("nvals gave %" PRIu64 " and extractTuples %" PRIu64 ", not %zu", nvals, entries.count,
                     k);
    arrays_free(entries);
}

void require_matrix(GrB_Matrix A, const Grid *expected) {
    GrB_Index rows = 0, columns = 0, nvals = 0;
    MUST(GrB_Matrix_nrows(&rows, A));
    MUST(GrB_Matrix_ncols(&columns, A));
    if (rows != expected->rows || columns != expected->columns)
        context_fail("the matrix is %" PRIu64 "x%" PRIu64, rows, columns);
    MUST(GrB_Matrix_nvals(&nvals, A));
    EntryArrays entries = arrays_new(expected->species, rows * columns);
    MUST(species_matrix_extract(expected->species, &entries, A));
    require_entries(entries, nvals, expected);
}

void require_vector(GrB_Vector v, const Grid *expected) {
    GrB_Index nvals = 0;
    MUST(GrB_Vector_nvals(&nvals, v));
    EntryArrays entries = arrays_new(expected->species, expected->rows);
    MUST(species_vector_extract(expected->species, &entries, v));
    require_entries(entries, nvals, expected);
}

static bool may_have_format(const Specimen *specimen, gn_format format) {
    if (specimen->is_view || specimen->format == GN_FORMAT_AUTO)
        return format != GN_FORMAT_AUTO;
    const Grid *grid = &specimen->grid;
    bool fits = !is_packed_format(specimen->format) || !grid_count(grid) ||
                grid_is_exactly(grid, part_held_by(specimen->format));
    return (format == specimen->format) == fits;
}

void specimen_verify(const Specimen *specimen) {
    require_matrix(specimen->matrix, &specimen->grid);
    gn_format format = GN_FORMAT_AUTO;
    MUST(gn_matrix_get_format(&format, specimen->matrix));
    if (!may_have_format(specimen, format))
        context_fail("%s now has the format: %s", specimen->text, format_label(format));
}
