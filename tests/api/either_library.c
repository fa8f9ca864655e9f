#include "api/either_library.h"

#include "differential/context.h"

static double draw_value(Trial *t, Filling filling) {
    return (double)(filling.least +
                    (int64_t)dice_below(&t->dice, (uint64_t)(filling.most - filling.least) + 1));
}

static unsigned draw_density(Trial *t) {
    static const unsigned percents[] = {0, 5, 30, 60, 90, 100, 100};
    return DICE_PICK(&t->dice, percents);
}

static Filling perhaps_iso(Trial *t, Filling filling) {
    if (dice_percent(&t->dice, 10))
        filling.least = filling.most;
    return filling;
}

GrB_Matrix trial_matrix(Trial *t, Filling filling, GrB_Index rows, GrB_Index columns) {
    static const gn_format formats[] = {GN_FORMAT_AUTO, GN_FORMAT_CSR, GN_FORMAT_DENSE_BY_ROW,
                                        GN_FORMAT_DENSE_BY_COLUMN};
    GrB_Matrix *A = &t->matrices[t->matrix_count++];
    OK(CALL(GrB_Matrix_new)(A, filling.type, rows, columns));
    __typeof__(GrB_Matrix_setElement_FP64) *set = CALL(GrB_Matrix_setElement_FP64);
    unsigned density = draw_density(t);
    filling = perhaps_iso(t, filling);
    for (GrB_Index cell = 0; cell < rows * columns; cell++)
        if (dice_percent(&t->dice, density))
            OK(set(*A, draw_value(t, filling), cell / columns, cell % columns));
    gn_format format = DICE_PICK(&t->dice, formats);
    if (!t->is_oracle)
        OK(gn_matrix_convert(*A, format, NULL));
    return *A;
}

static GrB_Vector empty_vector(Trial *t, GrB_Type type, GrB_Index size) {
    GrB_Vector *v = &t->vectors[t->vector_count++];
    OK(CALL(GrB_Vector_new)(v, type, size));
    return *v;
}

static GrB_Vector fill_vector(Trial *t, Filling filling, GrB_Index size, GrB_Index entries) {
    GrB_Vector v = empty_vector(t, filling.type, size);
    __typeof__(GrB_Vector_setElement_FP64) *set = CALL(GrB_Vector_setElement_FP64);
    filling = perhaps_iso(t, filling);
    // A vector that starts full is dense, and stays so when it loses entries.
    bool starts_full = dice_percent(&t->dice, 50);
    if (starts_full)
        OK(CALL(GrB_Vector_assign_FP64)(v, NULL, NULL, (double)filling.most, OBJECT(GrB_ALL), size, NULL));
    for (GrB_Index k = 0; k < size; k++)
        if (dice_below(&t->dice, size - k) < entries) {
            OK(set(v, draw_value(t, filling), k));
            entries--;
        } else if (starts_full) {
            OK(CALL(GrB_Vector_removeElement)(v, k));
        }
    return v;
}

GrB_Vector trial_vector(Trial *t, Filling filling, GrB_Index size) {
    return fill_vector(t, filling, size, size * draw_density(t) / 100);
}

GrB_Vector trial_list(Trial *t, Filling filling, GrB_Index entries) {
    return fill_vector(t, filling, entries + (dice_percent(&t->dice, 50) ? 0 : 2), entries);
}

bool note_status(Trial *t, GrB_Info status) {
    fprintf(t->transcript, "status %d; ", status);
    return status == GrB_SUCCESS;
}

void note_matrix(Trial *t, GrB_Matrix A) {
    GrB_Index rows = 0, columns = 0;
    OK(CALL(GrB_Matrix_nrows)(&rows, A));
    OK(CALL(GrB_Matrix_ncols)(&columns, A));
    __typeof__(GrB_Matrix_extractElement_FP64) *extract = CALL(GrB_Matrix_extractElement_FP64);
    fprintf(t->transcript, "%" PRIu64 " x %" PRIu64 ":", rows, columns);
    double value = 0;
    for (GrB_Index cell = 0; cell < rows * columns; cell++)
        if (extract(&value, A, cell / columns, cell % columns) == GrB_SUCCESS)
            fprintf(t->transcript, " %" PRIu64 "=%g", cell, value);
    fputs("; ", t->transcript);
}

void note_vector(Trial *t, GrB_Vector v) {
    GrB_Index size = 0;
    char type[GxB_MAX_NAME_LEN];
    OK(CALL(GrB_Vector_size)(&size, v));
    OK(CALL(GxB_Vector_type_name)(type, v));
    __typeof__(GrB_Vector_extractElement_FP64) *extract = CALL(GrB_Vector_extractElement_FP64);
    fprintf(t->transcript, "%" PRIu64 " of %s:", size, type);
    double value = 0;
    for (GrB_Index k = 0; k < size; k++)
        if (extract(&value, v, k) == GrB_SUCCESS)
            fprintf(t->transcript, " %" PRIu64 "=%g", k, value);
    fputs("; ", t->transcript);
}

// The caller frees the transcript.
static char *run_trial(void (*body)(Trial *t), Trial trial) {
    Trial *t = &trial;
    char *text = NULL;
    size_t length = 0;
    t->transcript = open_memstream(&text, &length);
    cr_assert_not_null(t->transcript);
    body(t);
    while (t->matrix_count > 0)
        OK(CALL(GrB_Matrix_free)(&t->matrices[--t->matrix_count]));
    while (t->vector_count > 0)
        OK(CALL(GrB_Vector_free)(&t->vectors[--t->vector_count]));
    fclose(t->transcript);
    return text;
}

void compare_trials(void (*body)(Trial *t), unsigned count, bool has_few_types) {
    for (unsigned round = 0; round < count * context_rounds(); round++) {
        Trial trial = {.has_few_types = has_few_types, .dice = {context_seed() + round}};
        char *ours = run_trial(body, trial);
        trial.is_oracle = true;
        char *theirs = run_trial(body, trial);
        if (strcmp(ours, theirs) != 0)
            cr_expect_fail("trial %u differs\nGrapnel: %.600s\n oracle: %.600s", round, ours, theirs);
        free(ours);
        free(theirs);
    }
}
