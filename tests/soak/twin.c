#include "twin.h"

_Thread_local uint64_t calls_made;

void twin_new(Twin *twin, bool is_vector) {
    *twin = (Twin){0};
    CALL(is_vector ? GrB_Vector_new(&twin->vector, GrB_INT32, N)
                   : GrB_Matrix_new(&twin->matrix, GrB_INT32, N, N));
}

void twin_free(Twin *twin) {
    CALL(twin->vector ? GrB_free(&twin->vector) : GrB_free(&twin->matrix));
}

void expect(bool is_right, const char *action) {
    if (is_right)
        return;
    fprintf(stderr, "wrong answer: %s, at call %" PRIu64 " of its thread\n", action, calls_made);
    _Exit(1);
}

void twin_check(const Twin *twin, const char *action) {
    GrB_Index rows[N * N], columns[N * N], count = twin_size(twin), entries = 0;
    int32_t values[N * N];
    bool seen[N * N] = {0};
    CALL(twin->vector ? GrB_Vector_extractTuples(columns, values, &count, twin->vector)
                      : GrB_Matrix_extractTuples(rows, columns, values, &count, twin->matrix));
    for (size_t cell = 0; cell < twin_size(twin); cell++)
        entries += twin->cells[cell].exists;
    expect(count == entries, action);
    for (GrB_Index k = 0; k < count; k++) {
        size_t cell = (twin->vector ? 0 : rows[k] * N) + columns[k];
        expect(cell < twin_size(twin) && !seen[cell] && twin->cells[cell].exists &&
                   twin->cells[cell].value == (uint32_t)values[k],
               action);
        seen[cell] = true;
    }
}

void twin_check_cell(const Twin *twin, size_t cell, const char *action) {
    int32_t value = 0;
    calls_made++;
    GrB_Info status = twin->vector ? GrB_Vector_extractElement(&value, twin->vector, cell)
                                   : GrB_Matrix_extractElement(&value, twin->matrix, cell / N, cell % N);
    expect(twin->cells[cell].exists ? status == GrB_SUCCESS && (uint32_t)value == twin->cells[cell].value
                                    : status == GrB_NO_VALUE,
           action);
}

Cell cell_sum(Cell x, Cell y) {
    return !x.exists ? y : !y.exists ? x : (Cell){x.value + y.value, true};
}

Cell cell_product(Cell x, Cell y) {
    return (Cell){x.value * y.value, x.exists && y.exists};
}
