// Seeded sequences of calls on one matrix, after each of which both libraries must report the same form.
#include "api/oracle_functions.h"
#include "support/dice.h"
#include "support/library.h"

enum { SEQUENCES = 300, STEPS = 12, MOST_TUPLES = 400 };

// This is the matrix in one of the libraries. Both subjects get the same dice.
typedef struct {
    Side side;
    const ApiTable *api;
    Dice dice;
    GrB_Matrix A;
    GrB_Index rows, columns;
} Subject;

#define CALL(s, function, ...) OK(((s)->side == SIDE_ORACLE ? THEIR(function) : function)(__VA_ARGS__))
#define OBJECT(s, name) ((s)->side == SIDE_ORACLE ? oracle_object(#name) : (void *)(name))

static int32_t some_value(Subject *s) {
    return dice_percent(&s->dice, 75) ? 1 : 2 + (int32_t)dice_below(&s->dice, 50);
}

static void clear(Subject *s) {
    CALL(s, GrB_Matrix_clear, s->A);
}

static void build(Subject *s) {
    GrB_Index rows[MOST_TUPLES], columns[MOST_TUPLES];
    int32_t values[MOST_TUPLES];
    GrB_Index count = 1 + dice_below(&s->dice, dice_percent(&s->dice, 50) ? 8 : MOST_TUPLES);
    bool is_uniform = dice_percent(&s->dice, 50);
    for (GrB_Index k = 0; k < count; k++) {
        rows[k] = dice_below(&s->dice, s->rows);
        columns[k] = dice_below(&s->dice, s->columns);
        values[k] = is_uniform ? 1 : (int32_t)k;
    }
    clear(s);
    CALL(s, GrB_Matrix_build_INT32, s->A, rows, columns, values, count, OBJECT(s, GrB_MIN_INT32));
}

static void set_element(Subject *s) {
    GrB_Index row = dice_below(&s->dice, s->rows), column = dice_below(&s->dice, s->columns);
    CALL(s, GrB_Matrix_setElement_INT32, s->A, some_value(s), row, column);
}

static void remove_element(Subject *s) {
    GrB_Index row = dice_below(&s->dice, s->rows), column = dice_below(&s->dice, s->columns);
    CALL(s, GrB_Matrix_removeElement, s->A, row, column);
}

// SuiteSparse's copy loses the bitmap switch, which ours keeps.
static void duplicate(Subject *s) {
    GrB_Matrix copy = NULL;
    double bitmap_switch = 0;
    CALL(s, GrB_Matrix_dup, &copy, s->A);
    CALL(s, GxB_Matrix_Option_get_FP64, s->A, GxB_BITMAP_SWITCH, &bitmap_switch);
    CALL(s, GxB_Matrix_Option_set_FP64, copy, GxB_BITMAP_SWITCH, bitmap_switch);
    CALL(s, GrB_Matrix_free, &s->A);
    s->A = copy;
}

static void fill(Subject *s) {
    CALL(s, GrB_Matrix_assign_INT32, s->A, NULL, NULL, some_value(s), s->api->all, s->rows, s->api->all,
         s->columns, NULL);
}

static void level(Subject *s) {
    CALL(s, GrB_Matrix_assign_INT32, s->A, s->A, NULL, some_value(s), s->api->all, s->rows, s->api->all,
         s->columns, OBJECT(s, GrB_DESC_S));
}

static void negate(Subject *s) {
    CALL(s, GrB_Matrix_apply, s->A, NULL, NULL, OBJECT(s, GrB_AINV_INT32), s->A, NULL);
}

static void keep_first_rows(Subject *s) {
    CALL(s, GrB_Matrix_select_INT64, s->A, NULL, NULL, OBJECT(s, GrB_ROWLE), s->A,
         (int64_t)dice_below(&s->dice, s->rows), NULL);
}

static void add_to_itself(Subject *s) {
    CALL(s, GrB_Matrix_eWiseAdd_BinaryOp, s->A, NULL, NULL, OBJECT(s, GrB_PLUS_INT32), s->A, s->A, NULL);
}

static void set_control(Subject *s) {
    CALL(s, GxB_Matrix_Option_set_INT32, s->A, GxB_SPARSITY_CONTROL, (int32_t)dice_below(&s->dice, 20));
}

static void set_switch(Subject *s) {
    static const double switches[] = {-1, 0, 0.02, 0.0625, 0.3, 1};
    double value = DICE_PICK(&s->dice, switches);
    int field = dice_percent(&s->dice, 50) || value < 0 ? GxB_HYPER_SWITCH : GxB_BITMAP_SWITCH;
    CALL(s, GxB_Matrix_Option_set_FP64, s->A, field, value);
}

static void set_format(Subject *s) {
    CALL(s, GxB_Matrix_Option_set_INT32, s->A, GxB_FORMAT, (int32_t)dice_below(&s->dice, 2));
}

// Where the counts suit two forms, SuiteSparse's choice after a loose step depends on the kernel that it ran.
typedef struct {
    const char *name;
    void (*take)(Subject *s);
    bool is_loose;
} Step;

#define EXACT(step) \
    { #step, step, false }
#define LOOSE(step) \
    { #step, step, true }
static const Step steps[] = {
    EXACT(clear),     EXACT(build),       EXACT(build),           EXACT(set_element),    EXACT(set_element),
    EXACT(duplicate), EXACT(set_control), EXACT(set_switch),      LOOSE(remove_element), LOOSE(fill),
    LOOSE(level),     LOOSE(negate),      LOOSE(keep_first_rows), LOOSE(add_to_itself),  LOOSE(set_format)};

typedef struct {
    int32_t sparsity, format, control;
    bool iso, is_uniform;
    GrB_Index entries;
    uint64_t order; // a checksum of the cells, in the order of extractTuples
} Report;

static Report report_of(Subject *s) {
    Report report = {0};
    CALL(s, GrB_Matrix_wait, s->A, GrB_MATERIALIZE);
    CALL(s, GrB_Matrix_nvals, &report.entries, s->A);
    CALL(s, GxB_Matrix_Option_get_INT32, s->A, GxB_SPARSITY_STATUS, &report.sparsity);
    CALL(s, GxB_Matrix_Option_get_INT32, s->A, GxB_FORMAT, &report.format);
    CALL(s, GxB_Matrix_Option_get_INT32, s->A, GxB_SPARSITY_CONTROL, &report.control);
    CALL(s, GxB_Matrix_iso, &report.iso, s->A);
    GrB_Index count = report.entries, *cells = calloc(2 * count + 1, sizeof *cells);
    int32_t *values = calloc(count + 1, sizeof *values);
    CALL(s, GrB_Matrix_extractTuples_INT32, cells, cells + count, values, &count, s->A);
    report.is_uniform = count == 0 || memcmp(values, values + 1, (count - 1) * sizeof *values) == 0;
    free(values);
    for (GrB_Index k = 0; k < 2 * count; k++)
        report.order = 31 * report.order + cells[k];
    free(cells);
    return report;
}

// Gives the matrix that report's sparsity, and then lets its library's rules judge that.
static Report report_after_adopting(Subject *s, Report report) {
    CALL(s, GxB_Matrix_Option_set_INT32, s->A, GxB_SPARSITY_CONTROL, report.sparsity);
    report_of(s);
    CALL(s, GxB_Matrix_Option_set_INT32, s->A, GxB_SPARSITY_CONTROL, report.control);
    return report_of(s);
}

// Returns whether the sparsities agreed at once. An iso matrix without entries has no value to show for it.
static bool compare(Subject subjects[SIDE_COUNT], const Step *step, uint64_t seed) {
    Subject *s = &subjects[SIDE_GRAPNEL], *oracle = &subjects[SIDE_ORACLE];
    Report ours = report_of(s), theirs = report_of(oracle);
    bool agrees = ours.sparsity == theirs.sparsity;
    if (!agrees && step->is_loose) {
        ours = report_after_adopting(s, theirs);
        theirs = report_after_adopting(oracle, theirs);
    }
    // SuiteSparse overlooks some results of operations whose entries are all equal, and version 10 those of
    // build too.
    bool may_overlook = step->is_loose || theirs.entries == 1 || oracle_address("GxB_Container_new");
    bool is_iso_right =
        ours.iso == theirs.iso || theirs.entries == 0 || (ours.iso && theirs.is_uniform && may_overlook);
    if (ours.sparsity != theirs.sparsity || ours.format != theirs.format || ours.control != theirs.control ||
        ours.order != theirs.order || !is_iso_right)
        cr_assert_fail("seed %" PRIu64 ", after %s on %" PRIu64 " x %" PRIu64 " with %" PRIu64
                       " entries, ours/theirs: sparsity %d/%d, format %d/%d, control %d/%d, iso %d/%d",
                       seed, step->name, s->rows, s->columns, theirs.entries, ours.sparsity, theirs.sparsity,
                       ours.format, theirs.format, ours.control, theirs.control, ours.iso, theirs.iso);
    // Any setting makes a library judge the sparsity again, so the oracle gets one too.
    if (ours.iso != theirs.iso) {
        OK(GrB_set(s->A, theirs.iso, GxB_ISO));
        report_of(s);
        CALL(oracle, GxB_Matrix_Option_set_INT32, oracle->A, GxB_SPARSITY_CONTROL, theirs.control);
    }
    return agrees;
}

static void start(Subject *s) {
    static const GrB_Index sizes[] = {1, 2, 5, 17, 40, 70};
    s->rows = DICE_PICK(&s->dice, sizes);
    s->columns = DICE_PICK(&s->dice, sizes);
    CALL(s, GxB_Global_Option_set_INT32, GxB_FORMAT, dice_percent(&s->dice, 25));
    CALL(s, GrB_Matrix_new, &s->A, OBJECT(s, GrB_INT32), s->rows, s->columns);
}

// Returns the number of steps after which the sparsities agreed at once.
static unsigned follow_sequence(uint64_t seed) {
    Subject subjects[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++)
        subjects[side] = (Subject){side, api_table(side), .dice = {seed}};
    Dice dice = {~seed};
    unsigned agreed = 0;
    for (int k = 0; k < STEPS; k++) {
        const Step *step = k == 0 ? &(Step)EXACT(start) : &DICE_PICK(&dice, steps);
        for (Side side = 0; side < SIDE_COUNT; side++)
            step->take(&subjects[side]);
        agreed += compare(subjects, step, seed);
    }
    for (Side side = 0; side < SIDE_COUNT; side++)
        CALL(&subjects[side], GrB_Matrix_free, &subjects[side].A);
    return agreed;
}

Test(fields_oracle, the_reported_form_follows_sequences_of_calls) {
    require_oracle_with_fields();
    library_start("cpu");
    api_tables_open();
    unsigned agreed = 0;
    for (uint64_t k = 0; k < SEQUENCES; k++)
        agreed += follow_sequence(k);
    cr_expect_geq(agreed, SEQUENCES * STEPS * 98 / 100, "only %u sparsities agreed at once", agreed);
    api_tables_close();
    library_stop();
}
