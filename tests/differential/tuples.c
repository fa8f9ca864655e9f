#include "differential/tuples.h"

void tuples_append(Tuples *tuples, GrB_Index row, GrB_Index column, Element value) {
    if (tuples->count == tuples->capacity) {
        tuples->capacity = 2 * tuples->capacity + 16;
        Tuple *grown = realloc(tuples->at, tuples->capacity * sizeof(Tuple));
        if (!grown)
            abort();
        tuples->at = grown;
    }
    tuples->at[tuples->count++] = (Tuple){row, column, value};
}

Tuples tuples_clone(const Tuples *tuples) {
    Tuples copy = {.domain = tuples->domain};
    for (size_t k = 0; k < tuples->count; k++)
        tuples_append(&copy, tuples->at[k].row, tuples->at[k].column, tuples->at[k].value);
    return copy;
}

void tuples_release(Tuples *tuples) {
    free(tuples->at);
    *tuples = (Tuples){.domain = tuples->domain};
}

static int compare_positions(const void *left, const void *right) {
    const Tuple *x = left, *y = right;
    if (x->row != y->row)
        return x->row < y->row ? -1 : 1;
    return (x->column > y->column) - (x->column < y->column);
}

void tuples_sort(Tuples *tuples) {
    if (tuples->count)
        qsort(tuples->at, tuples->count, sizeof(Tuple), compare_positions);
}

void tuples_transpose(Tuples *tuples) {
    for (size_t k = 0; k < tuples->count; k++)
        tuples->at[k] = (Tuple){tuples->at[k].column, tuples->at[k].row, tuples->at[k].value};
    tuples_sort(tuples);
}

const Tuple *tuples_find(const Tuples *tuples, GrB_Index row, GrB_Index column) {
    Tuple key = {.row = row, .column = column};
    return tuples->count ? bsearch(&key, tuples->at, tuples->count, sizeof(Tuple), compare_positions) : NULL;
}

bool tuples_same_pattern(const Tuples *left, const Tuples *right) {
    if (left->count != right->count)
        return false;
    for (size_t k = 0; k < left->count; k++)
        if (compare_positions(&left->at[k], &right->at[k]) != 0)
            return false;
    return true;
}

static void describe_entry(const Tuples *tuples, size_t k, char *text, size_t capacity) {
    if (k >= tuples->count) {
        snprintf(text, capacity, "nothing");
        return;
    }
    const Tuple *tuple = &tuples->at[k];
    snprintf(text, capacity, "(%" PRIu64 ", %" PRIu64 ") = %s", tuple->row, tuple->column,
             element_text(tuples->domain, tuple->value).text);
}

bool tuples_differ(const Tuples *actual, const Tuples *expected, bool zeros_have_signs, char *text,
                   size_t capacity) {
    size_t k = 0;
    while (k < actual->count && k < expected->count &&
           compare_positions(&actual->at[k], &expected->at[k]) == 0 &&
           elements_match(expected->domain, actual->at[k].value, expected->at[k].value, zeros_have_signs))
        k++;
    if (k == actual->count && k == expected->count)
        return false;
    char found[128], wanted[128];
    describe_entry(actual, k, found, sizeof found);
    describe_entry(expected, k, wanted, sizeof wanted);
    snprintf(text, capacity, "entry %zu: Grapnel has %s of %zu entries, the oracle %s of %zu", k, found,
             actual->count, wanted, expected->count);
    return true;
}
