// Every predefined operator, monoid, semiring, descriptor and cast, on edge values. On OpenCL each costs a
// compilation. So every operator and every type appears there, but all pairs only with more than one round.
#include "differential/edge_values.h"
#include "differential/patterns.h"
#include "differential/scenario.h"

// Compares the call, and frees its operands.
static void compare_once(Call call, bool zeros_have_signs) {
    call_compare(&call, zeros_have_signs);
    if (call.operand[ROLE_OUTPUT])
        sample_verify(call.operand[ROLE_OUTPUT], zeros_have_signs);
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (call.operand[role])
            sample_free(call.operand[role]);
}

static Sample *empty(Extent extent, Domain domain) {
    return sample_new(extent, (Tuples){.domain = domain}, MADE_BY_BUILD);
}

// `count` entries that run through the values, holding each for `stride` entries.
static Sample *cycling_vector(Domain domain, const EdgeValues *values, size_t count, size_t stride) {
    Tuples tuples = {.domain = domain};
    for (size_t k = 0; k < count; k++)
        tuples_append(&tuples, k, 0, values->at[k / stride % values->count]);
    return sample_new(vector_extent(count), tuples, MADE_BY_BUILD);
}

// The sign of a zero depends on the order of the operands in MIN and MAX, which is the library's choice.
static bool keeps_sign_of_zero(const NamedOp *op) {
    return !named_op_computes(op, "MIN") && !named_op_computes(op, "MAX");
}

static void sweep_unary(const NamedOp *op) {
    EdgeValues values = edge_values(op->x);
    Sample *u = cycling_vector(op->x, &values, values.count, 1);
    compare_once((Call){.verb = VERB_APPLY,
                        .operand = {[ROLE_OUTPUT] = empty(u->extent, op->z), [ROLE_INPUT] = u},
                        .op = op},
                 true);
}

// Square, and with every pair of values at the same place in the two matrices that `by_row` chooses between.
static Sample *table_of(Domain domain, bool by_row) {
    EdgeValues values = edge_values(domain);
    Tuples tuples = {.domain = domain};
    for (size_t i = 0; i < values.count; i++)
        for (size_t j = 0; j < values.count; j++)
            tuples_append(&tuples, i, j, values.at[by_row ? i : j]);
    return sample_new(matrix_extent(values.count, values.count), tuples, MADE_BY_BUILD);
}

static void sweep_binary(const NamedOp *op) {
    Sample *A = table_of(op->x, true), *B = table_of(op->y, false);
    compare_once((Call){.verb = VERB_EWISE_MULT, .operand = {empty(A->extent, op->z), NULL, A, B}, .op = op},
                 keeps_sign_of_zero(op));
}

static void sweep_index(const NamedOp *op) {
    static const int64_t offsets[] = {-3, 0, 2, 1000000};
    EdgeValues bounds = edge_values(op->y);
    if (named_op_is_positional(op))
        for (bounds.count = 0; bounds.count < LENGTH_OF(offsets); bounds.count++)
            bounds.at[bounds.count] = element_from_integer(op->y, offsets[bounds.count]);
    for (size_t k = 0; k < bounds.count; k++) {
        Sample *A = table_of(op->x, false);
        compare_once((Call){.verb = VERB_APPLY_INDEX,
                            .operand = {empty(A->extent, op->z), NULL, A},
                            .op = op,
                            .domain = op->y,
                            .value = bounds.at[k]},
                     true);
    }
}

// A row for each pair of values. Two terms give the same result in either order.
static void sweep_monoid(const NamedOp *op) {
    EdgeValues values = edge_values(op->z);
    Tuples pairs = {.domain = op->z};
    size_t rows = values.count * values.count;
    for (size_t i = 0; i < rows; i++) {
        tuples_append(&pairs, i, 0, values.at[i / values.count]);
        tuples_append(&pairs, i, 1, values.at[i % values.count]);
    }
    Sample *A = sample_new(matrix_extent(rows, 2), pairs, MADE_BY_BUILD);
    compare_once(
        (Call){.verb = VERB_REDUCE_ROWS, .operand = {empty(vector_extent(rows), op->z), NULL, A}, .op = op},
        false);

    if (!named_op_folds_with(op, "ANY")) // the identity
        compare_once((Call){.verb = VERB_REDUCE,
                            .operand = {[ROLE_INPUT] = empty(vector_extent(3), op->z)},
                            .op = op,
                            .domain = op->z},
                     true);
    for (size_t k = 0; k < values.count; k++) {
        EdgeValues two = {2, {values.at[k], values.at[(k * 5 + 3) % values.count]}};
        compare_once((Call){.verb = VERB_REDUCE,
                            .operand = {[ROLE_INPUT] = cycling_vector(op->z, &two, 2, 1)},
                            .op = op,
                            .domain = op->z},
                     false);
    }
}

// Where MIN or MAX folds nothing but NaN, the oracle gives NaN from some kernels and the identity from
// others. One more term in each row, whose product is the identity, leaves only one answer.
static void add_neutral_terms(const NamedOp *op, Tuples *A, Tuples *u, size_t rows) {
    if (!domain_is_floating(op->z) || !(named_op_folds_with(op, "MIN") || named_op_folds_with(op, "MAX")))
        return;
    Element identity = element_from_real(op->z, named_op_folds_with(op, "MIN") ? INFINITY : -INFINITY);
    for (size_t i = 0; i < rows; i++)
        tuples_append(A, i, u->count, identity);
    tuples_append(u, u->count, 0, named_op_computes(op, "TIMES") ? element_from_real(op->z, 1) : identity);
    tuples_sort(A);
}

// Each product of two values in a row of its own, and once more with a second product beside it.
static void sweep_semiring_by(Verb verb, const NamedOp *op) {
    EdgeValues values = edge_values(op->x);
    size_t n = values.count, rows = 2 * n * n;
    Tuples factors = {.domain = op->x}, others = {.domain = op->x};
    for (size_t j = 0; j < 2 * n; j++)
        tuples_append(&others, j, 0, values.at[j % n]);
    for (size_t i = 0; i < rows; i++) {
        tuples_append(&factors, i, i % n, values.at[i / n % n]);
        if (i >= n * n)
            tuples_append(&factors, i, n + i / 3 % n, values.at[i / 2 % n]);
    }
    add_neutral_terms(op, &factors, &others, rows);
    if (verb == VERB_VXM)
        tuples_transpose(&factors);
    Extent extent = verb == VERB_VXM ? matrix_extent(others.count, rows) : matrix_extent(rows, others.count);
    Sample *A = sample_new(extent, factors, MADE_BY_BUILD);
    Sample *u = sample_new(vector_extent(others.count), others, MADE_BY_BUILD);
    compare_once((Call){.verb = verb, .operand = {empty(vector_extent(rows), op->z), NULL, A, u}, .op = op},
                 false);
}

static bool sweeps_everything(const char *device) {
    return strcmp(device, "cpu") == 0 || context_rounds() > 1;
}

static bool same_family(const NamedOp *x, const NamedOp *y) {
    return x->source == y->source && x->arity == y->arity && named_op_computes(x, y->function) &&
           named_op_folds_with(x, y->fold);
}

static void sweep_one(const NamedOp *op, const char *device) {
    switch (op->arity) {
    case ARITY_UNARY: sweep_unary(op); break;
    case ARITY_BINARY: sweep_binary(op); break;
    case ARITY_INDEX: sweep_index(op); break;
    case ARITY_MONOID: sweep_monoid(op); break;
    default:
        sweep_semiring_by(VERB_MXV, op);
        if (sweeps_everything(device))
            sweep_semiring_by(VERB_VXM, op);
    }
}

// A family is one operator in all its types. A short sweep takes one member of each, moving on by one type.
static void sweep(const char *device, unsigned arities) {
    differential_start(device);
    size_t turn = context_seed();
    for (size_t first = 0, end = 0; named_op_at(first)->source == SOURCE_PREDEFINED; first = end, turn++) {
        while (same_family(named_op_at(first), named_op_at(end)))
            end++;
        for (size_t k = first; k < end && (arities & 1u << named_op_at(k)->arity); k++)
            if (sweeps_everything(device) || k == first + turn % (end - first))
                sweep_one(named_op_at(k), device);
    }
    differential_stop_on(device);
}

static void sweep_cast(Domain from, Domain to, const char *device) {
    EdgeValues values = cast_edge_values(from);
    Extent extent = vector_extent(values.count);
    compare_once((Call){.verb = VERB_ASSIGN,
                        .operand = {empty(extent, to), NULL, cycling_vector(from, &values, values.count, 1)}},
                 true);
    if (strcmp(device, "cpu") != 0)
        return;
    compare_once((Call){.verb = VERB_EXTRACT_TUPLES,
                        .operand = {[ROLE_INPUT] = cycling_vector(from, &values, values.count, 1)},
                        .domain = to},
                 true);
    Call build = {.verb = VERB_BUILD, .operand = {empty(extent, to)}, .list.domain = from};
    for (size_t k = 0; k < values.count; k++) {
        tuples_append(&build.list, k, 0, values.at[k]);
        compare_once((Call){.verb = VERB_SET_ELEMENT,
                            .operand = {empty(extent, to)},
                            .domain = from,
                            .value = values.at[k]},
                     true);
    }
    compare_once(build, true);
    tuples_release(&build.list);
}

// The short sweep casts from each type to another, and from floating point to integers of each signedness.
static void sweep_casts(const char *device) {
    differential_start(device);
    for (Domain from = 0; from < DOMAIN_USER; from++)
        for (Domain to = 0; to < DOMAIN_USER; to++) {
            bool saturates = domain_is_floating(from) && (to == DOMAIN_INT64 || to == DOMAIN_UINT8);
            if (sweeps_everything(device) || saturates ||
                to == (from + 1 + context_seed() % 10) % DOMAIN_USER)
                sweep_cast(from, to, device);
        }
    differential_stop_on(device);
}

static Sample *half_filled(Dice *dice) {
    enum { SIDE = 6 };
    Tuples tuples = {.domain = DOMAIN_INT32};
    for (GrB_Index k = 0; k < (GrB_Index)SIDE * SIDE; k++)
        if (dice_percent(dice, 60))
            tuples_append(&tuples, k / SIDE, k % SIDE,
                          element_from_integer(DOMAIN_INT32, (int64_t)(k % 4 ? k : 0)));
    return sample_new(matrix_extent(SIDE, SIDE), tuples, MADE_BY_BUILD);
}

static void sweep_descriptors(const char *device) {
    differential_start(device);
    for (unsigned k = 0; k < 2 * (WITH_ALL + 1); k++) {
        Dice dice = {1};
        Call call = {.verb = VERB_EWISE_ADD,
                     .op = named_op("GrB_MINUS_INT32"),
                     .flags = k / 2,
                     .own_descriptor = k % 2};
        for (Role role = ROLE_OUTPUT; role <= ROLE_OTHER; role++)
            call.operand[role] = half_filled(&dice);
        compare_once(call, true);
    }
    differential_stop_on(device);
}

enum {
    OPERATORS = 1u << ARITY_UNARY | 1u << ARITY_BINARY | 1u << ARITY_INDEX,
    MONOIDS_AND_SEMIRINGS = 1u << ARITY_MONOID | 1u << ARITY_SEMIRING
};

Test(sweep_cpu, operators) {
    sweep("cpu", OPERATORS);
}

Test(sweep_cpu, monoids_and_semirings) {
    sweep("cpu", MONOIDS_AND_SEMIRINGS);
}

Test(sweep_cpu, casts) {
    sweep_casts("cpu");
}

Test(sweep_cpu, descriptors) {
    sweep_descriptors("cpu");
}

Test(sweep_opencl, operators) {
    sweep("opencl", OPERATORS);
}

Test(sweep_opencl, monoids_and_semirings) {
    sweep("opencl", MONOIDS_AND_SEMIRINGS);
}

Test(sweep_opencl, casts) {
    sweep_casts("opencl");
}

Test(sweep_opencl, descriptors) {
    sweep_descriptors("opencl");
}
