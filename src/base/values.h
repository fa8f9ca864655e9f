// These functions apply any operator to values of any types on the host, a block at a time, or one value at a
// time. Code that walks a structure collects positions and leaves the values to this file, so that the
// library grows by the sum of structures and operators, not by their product.
#ifndef GRAPNEL_BASE_VALUES_H
#define GRAPNEL_BASE_VALUES_H

#include "base/count.h"
#include "base/function.h"
#include "base/loops.h"

// Callers collect at most this many positions at once.
enum { BLOCK = 256 };

// Element k of a run is data[0] if iso, else data[at[k]] if there is an `at`, else data[first + k].
typedef struct {
    void *data;
    const Type *type;
    bool iso;
    const uint64_t *at;
    uint64_t first;
} Run;

static inline Run run_from(Run run, uint64_t first) {
    run.at = NULL;
    run.first = first;
    return run;
}

static inline Run run_at(Run run, const uint64_t *positions) {
    run.at = positions;
    return run;
}

static inline void *run_element(const Run *run, uint64_t k) {
    return (char *)run->data + (run->iso ? 0 : run->at ? run->at[k] : run->first + k) * run->type->size;
}

// This is memcpy of one element, without a call for the sizes of the built-in types.
INLINE void element_copy(void *to, const void *from, size_t size) {
    switch (size) {
    case 1: memcpy(to, from, 1); break;
    case 2: memcpy(to, from, 2); break;
    case 4: memcpy(to, from, 4); break;
    case 8: memcpy(to, from, 8); break;
    case 16: memcpy(to, from, 16); break;
    default: memmove(to, from, size); break;
    }
}

// z[k] = x[k], cast, for k below count.
void values_copy(Run z, Run x, uint64_t count);
// This casts one value.
void value_cast(void *z, const Type *z_type, const void *x, const Type *x_type);

// z[k] = f(first[k], second[k], rows[k], columns[k]), with every cast. What f does not read may be missing.
void values_map(const Function *f, Run z, Run first, Run second, const uint64_t *rows,
                const uint64_t *columns, uint64_t count);

// A call is a function with its loop and casts looked up, for sums and other work that goes one value at a
// time.
typedef struct {
    Function f;
    OperatorLoop loop;
    CastLoop to_x, to_y, from_z; // NULL where no cast is needed
    bool is_direct;              // it reads both operands, and needs no cast
} Call;

Call call_prepare(const Function *f, const Type *result, const Type *first, const Type *second);
// The three have the function's own types, and z is neither x nor y unless the function is built in.
void call_on_own_types(const Call *call, void *z, const void *x, const void *y, uint64_t row,
                       uint64_t column);
void call_through_slots(const Call *call, void *result, const void *first, const void *second, uint64_t row,
                        uint64_t column);

// Both operands are at (row, column), and the result is neither of them.
static inline void call_run_apart(const Call *call, void *result, const void *first, const void *second,
                                  uint64_t row, uint64_t column) {
    if (call->is_direct)
        call_on_own_types(call, result, call->f.flipped ? second : first, call->f.flipped ? first : second,
                          row, column);
    else
        call_through_slots(call, result, first, second, row, column);
}

// This is the same, but the result may be one of the operands.
static inline void call_run(const Call *call, void *result, const void *first, const void *second,
                            uint64_t row, uint64_t column) {
    if (call->is_direct && call->loop && !call->f.flipped)
        call->loop(result, first, second, 1);
    else
        call_through_slots(call, result, first, second, row, column);
}

// This sums one or more copies of a term, by doubling. The call's operands and result have one type.
void call_sum_copies(const Call *add, void *sum, const void *term, WideCount copies);

#endif
