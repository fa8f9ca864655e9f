// A GrB_INT32 object beside a plain model of it. Arithmetic wraps in both.
#ifndef SOAK_TWIN_H
#define SOAK_TWIN_H

#include "plain/must.h"

enum { N = 40 };

typedef struct {
    uint32_t value;
    bool exists;
} Cell;

// One of the handles is set. A vector has the first N cells, and a matrix has them all, in row order.
typedef struct {
    GrB_Vector vector;
    GrB_Matrix matrix;
    Cell cells[N * N];
} Twin;

// This thread's calls, which CALL counts.
extern _Thread_local uint64_t calls_made;
#define CALL(call) (calls_made++, MUST(call))

static inline size_t twin_size(const Twin *twin) {
    return twin->vector ? N : N * N;
}

void twin_new(Twin *twin, bool is_vector);
void twin_free(Twin *twin);

// These end the program if the object differs from the model, and name the action after which it did.
void expect(bool is_right, const char *action);
void twin_check(const Twin *twin, const char *action);
void twin_check_cell(const Twin *twin, size_t cell, const char *action);

// The model's operators: a union with plus, and an intersection with times.
Cell cell_sum(Cell x, Cell y);
Cell cell_product(Cell x, Cell y);

#endif
