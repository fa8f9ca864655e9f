// ANY may give any of its operands. A result is valid if the oracle gives each of its entries once it is
// left only one of the candidates.
#include "differential/call.h"

static bool folds(const Call *call) {
    return call->verb == VERB_MXV || call->verb == VERB_VXM || call->verb == VERB_REDUCE ||
           call->verb == VERB_REDUCE_ROWS;
}

bool call_is_ambiguous(const Call *call) {
    if (folds(call) || call->verb == VERB_MXM ||
        (call->verb == VERB_EWISE_ADD && call->op->arity == ARITY_SEMIRING))
        return named_op_folds_with(call->op, "ANY");
    return named_op_computes(call->op, "ANY");
}

bool call_folds_columns(const Call *call) {
    return call->verb == VERB_VXM ? !(call->flags & WITH_T1) : (call->flags & WITH_T0) != 0;
}

static bool holds(const Tuples *tuples, GrB_Index row, GrB_Index column, Element value) {
    const Tuple *found = tuples_find(tuples, row, column);
    return found && elements_match(tuples->domain, found->value, value, false);
}

static bool allows_either_operand(const Call *call, const Tuples *actual) {
    Call first = *call, second = *call;
    first.op = named_op_typed("GrB_FIRST", call->op->z);
    second.op = named_op_typed("GrB_SECOND", call->op->z);
    Tuples firsts = call_ask_oracle(&first), seconds = call_ask_oracle(&second);
    bool valid = true;
    for (const Tuple *t = actual->at; t < actual->at + actual->count; t++)
        valid &= holds(&firsts, t->row, t->column, t->value) || holds(&seconds, t->row, t->column, t->value);
    tuples_release(&firsts);
    tuples_release(&seconds);
    return valid;
}

static bool allows_some_entry(const Call *call, const Tuples *actual) {
    const Tuples *candidates = &call->operand[ROLE_INPUT]->expected;
    Sample single = *call->operand[ROLE_INPUT];
    Call narrowed = *call;
    narrowed.operand[ROLE_INPUT] = &single;
    single.expected.count = 1;
    bool valid = false;
    for (size_t k = 0; k < candidates->count && !valid; k++) {
        single.expected.at = &candidates->at[k];
        Tuples result = call_ask_oracle(&narrowed);
        valid = holds(&result, 0, 0, actual->at[0].value);
        tuples_release(&result);
    }
    return valid;
}

// The entries of the matrix that contribute to the result, with the output's index as their row.
static Tuples candidates_of(const Call *call) {
    Tuples all = tuples_clone(&call->operand[ROLE_INPUT]->expected), kept = {.domain = all.domain};
    if (call_folds_columns(call))
        tuples_transpose(&all);
    const Sample *u = call->operand[ROLE_OTHER];
    for (size_t k = 0; k < all.count; k++)
        if (!u || tuples_find(&u->expected, all.at[k].column, 0))
            tuples_append(&kept, all.at[k].row, all.at[k].column, all.at[k].value);
    tuples_release(&all);
    return kept;
}

// A vector whose entry k is the original's entry at the row of candidate k.
static Sample spread_over(const Sample *vector, const Tuples *candidates) {
    Sample spread = {.extent = vector_extent(candidates->count), .expected.domain = vector->expected.domain};
    for (size_t k = 0; k < candidates->count; k++) {
        const Tuple *entry = tuples_find(&vector->expected, candidates->at[k].row, 0);
        if (entry)
            tuples_append(&spread.expected, k, 0, entry->value);
    }
    return spread;
}

// The same call with a row for each candidate, so that entry k is what choosing candidate k gives.
static Tuples outcomes_of(const Call *call, const Tuples *candidates) {
    const Sample *A = call->operand[ROLE_INPUT];
    GrB_Index inner = call_folds_columns(call) ? A->extent.rows : A->extent.columns;
    Sample matrix = {.extent = matrix_extent(candidates->count, inner), .expected = tuples_clone(candidates)};
    for (size_t k = 0; k < candidates->count; k++)
        matrix.expected.at[k].row = k;
    Sample output = spread_over(call->operand[ROLE_OUTPUT], candidates), mask = {0};

    Call spread = *call;
    spread.flags = (call->flags & ~(unsigned)WITH_T0) | WITH_T1; // by rows in every verb
    spread.operand[ROLE_INPUT] = &matrix;
    spread.operand[ROLE_OUTPUT] = &output;
    if (call->operand[ROLE_MASK]) {
        mask = spread_over(call->operand[ROLE_MASK], candidates);
        spread.operand[ROLE_MASK] = &mask;
    }
    Tuples outcomes = call_ask_oracle(&spread);
    tuples_release(&matrix.expected);
    tuples_release(&output.expected);
    tuples_release(&mask.expected);
    return outcomes;
}

static bool allows_some_entry_per_row(const Call *call, const Tuples *actual, const Tuples *expected) {
    Tuples candidates = candidates_of(call), outcomes = outcomes_of(call, &candidates);
    bool valid = true;
    size_t k = 0;
    for (const Tuple *t = actual->at; t < actual->at + actual->count; t++) {
        bool explained = holds(expected, t->row, 0, t->value);
        for (; k < candidates.count && candidates.at[k].row <= t->row; k++)
            explained |= candidates.at[k].row == t->row && holds(&outcomes, k, 0, t->value);
        valid &= explained;
    }
    tuples_release(&candidates);
    tuples_release(&outcomes);
    return valid;
}

static bool has_entry(const Tuples *tuples, GrB_Index i, GrB_Index j, bool transposed) {
    return tuples_find(tuples, transposed ? j : i, transposed ? i : j);
}

// Removes the entries of a matrix product that choosing the inner index k explains.
static void strike_explained(const Call *call, GrB_Index k, Tuples *doubtful) {
    const Tuples *A = &call->operand[ROLE_INPUT]->expected, *B = &call->operand[ROLE_OTHER]->expected;
    Sample line = {.extent = call->operand[ROLE_INPUT]->extent, .expected.domain = A->domain};
    for (const Tuple *t = A->at; t < A->at + A->count; t++)
        if ((call->flags & WITH_T0 ? t->row : t->column) == k)
            tuples_append(&line.expected, t->row, t->column, t->value);
    Call narrowed = *call;
    narrowed.operand[ROLE_INPUT] = &line;
    Tuples outcomes = call_ask_oracle(&narrowed);
    size_t left = 0;
    for (const Tuple *t = doubtful->at; t < doubtful->at + doubtful->count; t++)
        if (!has_entry(A, t->row, k, call->flags & WITH_T0) ||
            !has_entry(B, k, t->column, call->flags & WITH_T1) ||
            !holds(&outcomes, t->row, t->column, t->value))
            doubtful->at[left++] = *t;
    doubtful->count = left;
    tuples_release(&line.expected);
    tuples_release(&outcomes);
}

static bool allows_some_product(const Call *call, const Tuples *actual, const Tuples *expected) {
    Tuples doubtful = {.domain = actual->domain},
           by_inner = tuples_clone(&call->operand[ROLE_INPUT]->expected);
    for (const Tuple *t = actual->at; t < actual->at + actual->count; t++)
        if (!holds(expected, t->row, t->column, t->value))
            tuples_append(&doubtful, t->row, t->column, t->value);
    if (!(call->flags & WITH_T0))
        tuples_transpose(&by_inner);
    for (size_t k = 0; k < by_inner.count && doubtful.count; k++)
        if (k == 0 || by_inner.at[k].row != by_inner.at[k - 1].row)
            strike_explained(call, by_inner.at[k].row, &doubtful);
    bool valid = !doubtful.count;
    tuples_release(&doubtful);
    tuples_release(&by_inner);
    return valid;
}

bool call_allows(const Call *call, const Tuples *actual, const Tuples *expected) {
    if (!tuples_same_pattern(actual, expected))
        return false;
    if (call->verb == VERB_MXM)
        return allows_some_product(call, actual, expected);
    if (call->verb == VERB_REDUCE)
        return allows_some_entry(call, actual);
    return folds(call) ? allows_some_entry_per_row(call, actual, expected)
                       : allows_either_operand(call, actual);
}
