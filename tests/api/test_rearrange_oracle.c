// Sort, reshape, the diagonals and the lists that are vectors, on random operands here and in SuiteSparse.
#include "api/either_library.h"

static Filling draw_filling(Trial *t) {
    const GrB_Type types[] = {OBJECT(GrB_INT32),  OBJECT(GrB_FP64), OBJECT(GrB_BOOL),  OBJECT(GrB_INT8),
                              OBJECT(GrB_UINT16), OBJECT(GrB_FP32), OBJECT(GrB_INT64), OBJECT(GrB_UINT64)};
    int64_t most = dice_percent(&t->dice, 50) ? 4 : 100000;
    return (Filling){types[dice_below(&t->dice, t->has_few_types ? 1 : LENGTH_OF(types))], -most, most};
}

static Filling integers(Trial *t, int64_t least, int64_t most) {
    return (Filling){OBJECT(GrB_INT32), least, most};
}

static GrB_Index draw_size(Trial *t, GrB_Index most) {
    return 1 + dice_below(&t->dice, most);
}

// Returns the size, or now and then one that does not fit.
static GrB_Index nearly(Trial *t, GrB_Index size) {
    return size + dice_percent(&t->dice, 4);
}

// ---- Sort

static void last_digit_is_less(void *z, const void *x, const void *y) {
    *(bool *)z = *(const int32_t *)x % 10 < *(const int32_t *)y % 10;
}

static const char last_digit_source[] =
    "void last_digit_is_less(bool *z, const int32_t *x, const int32_t *y) { *z = *x % 10 < *y % 10; }";

// The caller frees the operator. The last two are refused.
static GrB_BinaryOp draw_comparison(Trial *t) {
    GrB_BinaryOp own = NULL;
    const GrB_BinaryOp ops[] = {OBJECT(GrB_LT_INT32),    OBJECT(GrB_GT_INT32), OBJECT(GrB_GT_FP64),
                                OBJECT(GrB_LT_FP32),     OBJECT(GrB_LT_UINT8), OBJECT(GrB_GT_INT16),
                                OBJECT(GrB_LT_BOOL),     OBJECT(GrB_LT_INT64), OBJECT(GrB_PLUS_INT32),
                                OBJECT(GxB_FIRSTI_INT32)};
    if (dice_percent(&t->dice, 70))
        return ops[dice_below(&t->dice, t->has_few_types ? 2 : LENGTH_OF(ops))];
    OK(CALL(GxB_BinaryOp_new)(&own, last_digit_is_less, OBJECT(GrB_BOOL), OBJECT(GrB_INT32),
                              OBJECT(GrB_INT32), "last_digit_is_less", last_digit_source));
    return own;
}

static Filling permutation_filling(Trial *t) {
    bool is_refused = !t->has_few_types && dice_percent(&t->dice, 4);
    return (Filling){is_refused ? OBJECT(GrB_FP64) : OBJECT(GrB_INT64), 0, 9};
}

static void sort_matrix(Trial *t) {
    Filling filling = draw_filling(t);
    GrB_Index rows = draw_size(t, 12), columns = draw_size(t, 90);
    GrB_Matrix A = trial_matrix(t, filling, rows, columns);
    GrB_Matrix sorted[] = {A, trial_matrix(t, filling, rows, nearly(t, columns)), NULL};
    GrB_Matrix C = DICE_PICK(&t->dice, sorted), P = NULL;
    if (dice_percent(&t->dice, 80))
        P = trial_matrix(t, permutation_filling(t), rows, columns);
    GrB_BinaryOp op = draw_comparison(t);
    GrB_Descriptor desc = dice_percent(&t->dice, 40) ? OBJECT(GrB_DESC_T0) : NULL;
    note_status(t, CALL(GxB_Matrix_sort)(C, P, op, A, desc));
    note_matrix(t, C ? C : A);
    note_matrix(t, P ? P : A);
    OK(CALL(GrB_BinaryOp_free)(&op));
}

static void sort_vector(Trial *t) {
    Filling filling = draw_filling(t);
    GrB_Index size = draw_size(t, 700);
    GrB_Vector u = trial_vector(t, filling, size), sorted[] = {u, trial_vector(t, filling, size), NULL};
    GrB_Vector w = DICE_PICK(&t->dice, sorted), p = trial_vector(t, permutation_filling(t), nearly(t, size));
    GrB_BinaryOp op = draw_comparison(t);
    note_status(t, CALL(GxB_Vector_sort)(w, p, op, u, NULL));
    note_vector(t, w ? w : u);
    note_vector(t, p);
    OK(CALL(GrB_BinaryOp_free)(&op));
}

// ---- Shapes and diagonals

static void reshape_matrix(Trial *t) {
    GrB_Index a = draw_size(t, 5), b = draw_size(t, 5), c = draw_size(t, 7), rows = nearly(t, a);
    GrB_Matrix A = trial_matrix(t, draw_filling(t), a * b, c), *copy = &t->matrices[t->matrix_count++];
    bool by_column = dice_percent(&t->dice, 50);
    if (note_status(t, CALL(GxB_Matrix_reshapeDup)(copy, A, by_column, rows, b * c, NULL))) {
        // The copy must not share what is written in place.
        OK(CALL(GrB_Matrix_assign_INT32)(*copy, NULL, OBJECT(GrB_MAX_INT32), 1, OBJECT(GrB_ALL), 0,
                                         (GrB_Index[]){0, 0}, GxB_RANGE, NULL));
        note_matrix(t, *copy);
    }
    note_status(t, CALL(GxB_Matrix_reshape)(A, by_column, b * c, rows, NULL));
    note_matrix(t, A);
    note_status(t, CALL(GxB_Matrix_isStoredElement)(A, dice_below(&t->dice, b * c), a - 1));
    note_status(t, CALL(GxB_Matrix_isStoredElement)(A, 0, 99));
}

static void move_diagonals(Trial *t) {
    int64_t rows = (int64_t)draw_size(t, 9), columns = (int64_t)draw_size(t, 9);
    int64_t k = (int64_t)dice_below(&t->dice, (uint64_t)(rows + columns) + 1) - rows;
    int64_t below = k < 0 ? rows + k : rows, beside = k < 0 ? columns : columns - k;
    GrB_Index length = nearly(t, (GrB_Index)(below < beside ? below : beside));
    GrB_Matrix A = trial_matrix(t, draw_filling(t), (GrB_Index)rows, (GrB_Index)columns);
    GrB_Vector v = trial_vector(t, draw_filling(t), length);
    note_status(t, CALL(GxB_Vector_diag)(v, A, k, NULL));
    note_vector(t, v);
    note_status(t, CALL(GxB_Vector_isStoredElement)(v, 1));
    GrB_Index side = length + (GrB_Index)llabs(k);
    GrB_Matrix C = trial_matrix(t, draw_filling(t), side, nearly(t, side));
    note_status(t, CALL(GxB_Matrix_diag)(C, v, k, NULL));
    note_matrix(t, C);
}

// ---- Lists that are vectors

typedef struct {
    GrB_Vector vector;
    GrB_Index length;
} List;

static Filling index_filling(Trial *t, GrB_Index size) {
    Filling filling = draw_filling(t);
    return (Filling){filling.type, 0, (int64_t)nearly(t, size) - 1};
}

static List draw_stride(Trial *t, GrB_Index size) {
    int64_t begin = (int64_t)dice_below(&t->dice, size), end = (int64_t)dice_below(&t->dice, size);
    int64_t step = (int64_t)dice_below(&t->dice, 5) - 2;
    GrB_Vector vector = trial_list(t, integers(t, 0, 0), 0);
    OK(CALL(GrB_Vector_resize)(vector, 3));
    OK(CALL(GrB_Vector_build_INT64)(vector, (GrB_Index[]){0, 1, 2}, (int64_t[]){begin, end, step}, 3, NULL));
    return (List){vector, (end - begin) * step < 0 || !step ? 0 : (GrB_Index)((end - begin) / step + 1)};
}

// Assigning to one index twice has no defined result, so lists for that are distinct.
static List draw_list(Trial *t, GrB_Descriptor desc, int field, GrB_Index size, bool is_distinct) {
    static const int uses[] = {GxB_USE_VALUES, GxB_USE_VALUES, GxB_USE_INDICES, GxB_IS_STRIDE};
    int use = DICE_PICK(&t->dice, uses);
    OK(CALL(GrB_Descriptor_set_INT32)(desc, use, field));
    if (dice_percent(&t->dice, 10))
        return (List){NULL, size};
    if (use == GxB_IS_STRIDE)
        return draw_stride(t, size);
    Filling filling = index_filling(t, size);
    bool takes_values = use == GxB_USE_VALUES;
    List list = {trial_vector(t, takes_values && is_distinct ? integers(t, 0, 0) : filling,
                              takes_values && !is_distinct ? draw_size(t, 40) : nearly(t, size)),
                 0};
    if (takes_values && is_distinct) {
        OK(CALL(GrB_Vector_apply_IndexOp_INT32)(list.vector, NULL, NULL, OBJECT(GrB_ROWINDEX_INT32),
                                                list.vector, 0, NULL));
        OK(CALL(GrB_Vector_apply_BinaryOp1st_INT32)(list.vector, NULL, NULL, OBJECT(GrB_MINUS_INT32),
                                                    (int32_t)size - 1, list.vector, NULL));
    }
    OK(CALL(GrB_Vector_nvals)(&list.length, list.vector));
    return list;
}

static GrB_Descriptor draw_descriptor(Trial *t) {
    GrB_Descriptor desc = NULL;
    OK(CALL(GrB_Descriptor_new)(&desc));
    OK(CALL(GrB_Descriptor_set_INT32)(desc, dice_percent(&t->dice, 30) ? GrB_REPLACE : GrB_DEFAULT,
                                      GrB_OUTP));
    return desc;
}

static GrB_BinaryOp draw_accum(Trial *t) {
    return dice_percent(&t->dice, 30) ? OBJECT(GrB_PLUS_INT32) : NULL;
}

static GrB_Matrix some_matrix(Trial *t, GrB_Index rows, GrB_Index columns) {
    return trial_matrix(t, integers(t, 0, 9), rows, columns);
}

static GrB_Vector some_vector(Trial *t, GrB_Index size) {
    return trial_vector(t, integers(t, 0, 9), size);
}

static GrB_Matrix matrix_mask(Trial *t, GrB_Index rows, GrB_Index columns) {
    return dice_percent(&t->dice, 30) ? some_matrix(t, rows, columns) : NULL;
}

static GrB_Vector vector_mask(Trial *t, GrB_Index size) {
    return dice_percent(&t->dice, 30) ? some_vector(t, size) : NULL;
}

// SuiteSparse may leave anything in an output after a failure.
static void note_matrix_after(Trial *t, GrB_Info status, GrB_Matrix C) {
    if (note_status(t, status))
        note_matrix(t, C);
}

static void note_vector_after(Trial *t, GrB_Info status, GrB_Vector w) {
    if (note_status(t, status))
        note_vector(t, w);
}

static void extract_by_lists(Trial *t) {
    GrB_Index height = draw_size(t, 9), width = draw_size(t, 9);
    GrB_Descriptor desc = draw_descriptor(t);
    List rows = draw_list(t, desc, GxB_ROWINDEX_LIST, height, false);
    List columns = draw_list(t, desc, GxB_COLINDEX_LIST, width, false);
    GrB_Matrix A = some_matrix(t, height, width), C = some_matrix(t, rows.length, columns.length);
    GrB_Matrix M = matrix_mask(t, rows.length, columns.length);
    GrB_Vector u = some_vector(t, height), m = vector_mask(t, rows.length);
    GrB_Vector w = some_vector(t, rows.length), line = some_vector(t, nearly(t, rows.length));
    GrB_BinaryOp accum = draw_accum(t);
    note_matrix_after(t, CALL(GxB_Matrix_extract_Vector)(C, M, accum, A, rows.vector, columns.vector, desc),
                      C);
    note_vector_after(t, CALL(GxB_Vector_extract_Vector)(w, m, accum, u, rows.vector, desc), w);
    note_vector_after(t, CALL(GxB_Col_extract_Vector)(line, m, accum, A, rows.vector, width - 1, desc), line);
    OK(CALL(GrB_Descriptor_free)(&desc));
}

typedef struct {
    GrB_Index height, width;
    List rows, columns;
    GrB_BinaryOp accum;
    GrB_Scalar scalar;
    GrB_Descriptor desc;
    bool is_sub;
} Assigning;

#define ASSIGN(Kind, suffix) \
    (a->is_sub ? CALL(GxB_##Kind##_subassign_##suffix) : CALL(GxB_##Kind##_assign_##suffix))

static void assign_to_block(Trial *t, const Assigning *a) {
    GrB_Matrix C = some_matrix(t, a->height, a->width), A = some_matrix(t, a->rows.length, a->columns.length);
    GrB_Matrix M =
        matrix_mask(t, a->is_sub ? a->rows.length : a->height, a->is_sub ? a->columns.length : a->width);
    GrB_Vector rows = a->rows.vector, columns = a->columns.vector;
    note_matrix_after(t,
                      dice_percent(&t->dice, 50)
                          ? ASSIGN(Matrix, Vector)(C, M, a->accum, A, rows, columns, a->desc)
                          : ASSIGN(Matrix, Scalar_Vector)(C, M, a->accum, a->scalar, rows, columns, a->desc),
                      C);
}

static void assign_to_lines(Trial *t, const Assigning *a) {
    GrB_Matrix C = some_matrix(t, a->height, a->width), D = some_matrix(t, a->height, a->width);
    GrB_Vector w = some_vector(t, a->height), u = some_vector(t, a->rows.length);
    GrB_Vector m = vector_mask(t, a->is_sub ? a->rows.length : a->height), rows = a->rows.vector;
    note_vector_after(t,
                      dice_percent(&t->dice, 50)
                          ? ASSIGN(Vector, Vector)(w, m, a->accum, u, rows, a->desc)
                          : ASSIGN(Vector, Scalar_Vector)(w, m, a->accum, a->scalar, rows, a->desc),
                      w);
    note_matrix_after(t, ASSIGN(Col, Vector)(C, m, a->accum, u, rows, a->width - 1, a->desc), C);
    u = some_vector(t, a->columns.length);
    m = vector_mask(t, a->is_sub ? a->columns.length : a->width);
    note_matrix_after(t, ASSIGN(Row, Vector)(D, m, a->accum, u, a->height - 1, a->columns.vector, a->desc),
                      D);
}

static void assign_by_lists(Trial *t) {
    Assigning a = {.height = draw_size(t, 9)};
    a.width = draw_size(t, 9);
    a.desc = draw_descriptor(t);
    a.rows = draw_list(t, a.desc, GxB_ROWINDEX_LIST, a.height, true);
    a.columns = draw_list(t, a.desc, GxB_COLINDEX_LIST, a.width, true);
    a.accum = draw_accum(t);
    a.is_sub = dice_percent(&t->dice, 50);
    OK(CALL(GxB_Scalar_new)(&a.scalar, OBJECT(GrB_INT32)));
    if (dice_percent(&t->dice, 80))
        OK(CALL(GxB_Scalar_setElement_INT32)(a.scalar, 77));
    assign_to_block(t, &a);
    assign_to_lines(t, &a);
    OK(CALL(GxB_Scalar_free)(&a.scalar));
    OK(CALL(GrB_Descriptor_free)(&a.desc));
}

static void build_and_list(Trial *t) {
    static const int uses[] = {GxB_USE_VALUES, GxB_USE_VALUES, GxB_USE_INDICES};
    GrB_Index size = 14, count = dice_below(&t->dice, 14);
    GrB_Descriptor desc = draw_descriptor(t);
    for (int field = GxB_ROWINDEX_LIST; field <= GxB_VALUE_LIST; field++)
        note_status(t,
                    CALL(GrB_Descriptor_set_INT32)(
                        desc, dice_percent(&t->dice, 2) ? GxB_IS_STRIDE : DICE_PICK(&t->dice, uses), field));
    GrB_Vector rows = trial_list(t, index_filling(t, size), count);
    Filling filling = index_filling(t, size);
    GrB_Vector columns = trial_list(t, filling, nearly(t, count)),
               values = trial_list(t, draw_filling(t), count);
    GrB_Matrix C = some_matrix(t, size, size);
    GrB_Vector w = some_vector(t, size);
    GrB_Scalar x = NULL;
    OK(CALL(GrB_Matrix_clear)(C));
    OK(CALL(GrB_Vector_clear)(w));
    OK(CALL(GrB_Scalar_new)(&x, OBJECT(GrB_INT32)));
    OK(CALL(GrB_Scalar_setElement_INT32)(x, 5));
    const GrB_BinaryOp dups[] = {OBJECT(GrB_PLUS_INT32), OBJECT(GxB_IGNORE_DUP), NULL};
    GrB_BinaryOp dup = DICE_PICK(&t->dice, dups);
    bool takes_scalar = dice_percent(&t->dice, 30);
    if (note_status(t, takes_scalar ? CALL(GxB_Vector_build_Scalar_Vector)(w, rows, x, desc)
                                    : CALL(GxB_Vector_build_Vector)(w, rows, values, dup, desc)))
        note_vector(t, w);
    note_matrix_after(t,
                      takes_scalar ? CALL(GxB_Matrix_build_Scalar_Vector)(C, rows, columns, x, desc)
                                   : CALL(GxB_Matrix_build_Vector)(C, rows, columns, values, dup, desc),
                      C);
    OK(CALL(GrB_Scalar_free)(&x));
    OK(CALL(GrB_Descriptor_free)(&desc));
}

static void extract_tuples(Trial *t) {
    GrB_Vector rows = some_vector(t, 3), columns = some_vector(t, 3), values = some_vector(t, 3);
    GrB_Index height = draw_size(t, 9), width = draw_size(t, 9);
    GrB_Matrix A = trial_matrix(t, draw_filling(t), height, width);
    GrB_Vector v = trial_vector(t, draw_filling(t), 20);
    if (dice_percent(&t->dice, 30))
        OK(CALL(GrB_Matrix_set_INT32)(A, GrB_COLMAJOR, GrB_STORAGE_ORIENTATION_HINT));
    note_status(t, CALL(GxB_Matrix_extractTuples_Vector)(rows, rows, NULL, A, NULL));
    note_vector_after(t, CALL(GxB_Matrix_extractTuples_Vector)(rows, columns, values, A, NULL), rows);
    note_vector(t, columns);
    note_vector(t, values);
    note_vector_after(t, CALL(GxB_Vector_extractTuples_Vector)(rows, values, v, NULL), rows);
    note_vector(t, values);
}

// ---- The suites

static void start(const char *device, const char *needed_function) {
    cr_assert_not_null(oracle_address("GrB_init"), "cannot load SuiteSparse:GraphBLAS");
    if (!oracle_address(needed_function))
        cr_skip_test("the oracle lacks %s", needed_function);
    library_start(device);
    library_use_several_threads();
    api_tables_open();
}

static void stop(const char *implementation) {
    cr_expect_gt(tasks_of(implementation), 0, "%s never ran", implementation);
    api_tables_close();
    library_stop();
}

static void compare_sorts(const char *device, const char *implementation, unsigned count) {
    start(device, "GxB_Matrix_sort");
    OK(gn_implementation_pin(implementation));
    compare_trials(sort_matrix, count, strcmp(device, "opencl") == 0);
    compare_trials(sort_vector, count, strcmp(device, "opencl") == 0);
    stop(implementation);
}

Test(rearrange_oracle, sort_on_cpu) {
    compare_sorts("cpu", "sort_cpu", 150);
}

Test(rearrange_oracle, sort_by_radix_on_opencl) {
    compare_sorts("opencl", "sort_radix_opencl", 20);
}

Test(rearrange_oracle, sort_by_merging_on_opencl) {
    compare_sorts("opencl", "sort_merge_opencl", 20);
}

static void compare_shapes(const char *device, const char *implementation, unsigned count) {
    start(device, "GxB_Matrix_reshape");
    compare_trials(reshape_matrix, count, strcmp(device, "opencl") == 0);
    compare_trials(move_diagonals, count, strcmp(device, "opencl") == 0);
    stop(implementation);
}

Test(rearrange_oracle, shapes_on_cpu) {
    compare_shapes("cpu", "reshape_cpu", 300);
}

Test(rearrange_oracle, shapes_on_opencl) {
    compare_shapes("opencl", "reshape_opencl", 40);
}

static void compare_lists(const char *device, const char *implementation, unsigned count) {
    void (*const bodies[])(Trial *) = {extract_by_lists, assign_by_lists, build_and_list, extract_tuples};
    start(device, "GxB_Matrix_extract_Vector");
    for (size_t k = 0; k < LENGTH_OF(bodies); k++)
        compare_trials(bodies[k], count, strcmp(device, "opencl") == 0);
    stop(implementation);
}

Test(lists_oracle, cpu) {
    compare_lists("cpu", "list_cpu", 400);
}

Test(lists_oracle, opencl) {
    compare_lists("opencl", "list_opencl", 60);
}
