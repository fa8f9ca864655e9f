// The right result of a call, by ways around the faults of the oracle.
#include "differential/call.h"

// The oracle takes -0.0 in a mask for true. The standard and Grapnel do not.
static Container oracle_mask(const Sample *mask) {
    Tuples tuples = tuples_clone(&mask->expected);
    for (size_t k = 0; domain_is_floating(tuples.domain) && k < tuples.count; k++)
        if (element_to_real(tuples.domain, tuples.at[k].value) == 0)
            tuples.at[k].value = element_from_integer(tuples.domain, 0);
    Container container = container_holding(SIDE_ORACLE, mask->extent, &tuples);
    tuples_release(&tuples);
    return container;
}

static Container oracle_transposed(const Sample *sample) {
    Tuples tuples = tuples_clone(&sample->expected);
    tuples_transpose(&tuples);
    Container container = container_holding(SIDE_ORACLE, transposed_extent(sample->extent), &tuples);
    tuples_release(&tuples);
    return container;
}

// While it transposes an input of eWiseAdd, the oracle casts it to the operator's type: also the entries that
// the operator never sees, which it does not cast otherwise. So it is given the transposes.
static Tuples run_on_oracle(const Call *call) {
    static const unsigned transposes[ROLE_COUNT] = {[ROLE_INPUT] = WITH_T0, [ROLE_OTHER] = WITH_T1};
    Container operand[ROLE_COUNT] = {0};
    Call given = *call;
    if (call->verb == VERB_EWISE_ADD && call->operand[ROLE_INPUT]->extent.rank == RANK_MATRIX)
        given.flags &= ~(unsigned)(WITH_T0 | WITH_T1);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const Sample *sample = call->operand[role];
        if (sample && (call->flags & ~given.flags & transposes[role]))
            operand[role] = oracle_transposed(sample);
        else if (sample)
            operand[role] = role == ROLE_MASK
                                ? oracle_mask(sample)
                                : container_holding(SIDE_ORACLE, sample->extent, &sample->expected);
    }
    Tuples result = call_perform(&given, SIDE_ORACLE, operand);
    if (call->operand[ROLE_OUTPUT])
        result = container_read(operand[ROLE_OUTPUT], call->operand[ROLE_OUTPUT]->expected.domain);
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (call->operand[role])
            container_free(operand[role]);
    return result;
}

// The oracle's method for C<M> += T reads out of bounds when M and T differ much in size. With replace it
// takes another, and then only the entries outside the mask have to be put back. It ignores replace if C is
// empty, but then there is nothing to accumulate.
static Tuples ask_directly(const Call *call) {
    if (!call->operand[ROLE_MASK] || !call->accum || (call->flags & WITH_COMPLEMENT))
        return run_on_oracle(call);
    const Tuples *before = &call->operand[ROLE_OUTPUT]->expected;
    Call replacing = *call;
    replacing.flags |= WITH_REPLACE;
    replacing.accum = before->count ? call->accum : NULL;
    Tuples result = run_on_oracle(&replacing);
    if (call->flags & WITH_REPLACE)
        return result;
    Tuples all = tuples_clone(&result);
    for (size_t k = 0; k < before->count; k++)
        if (!tuples_find(&result, before->at[k].row, before->at[k].column))
            tuples_append(&all, before->at[k].row, before->at[k].column, before->at[k].value);
    tuples_release(&result);
    tuples_sort(&all);
    return all;
}

static bool is_long_stride(const Picks *picks) {
    return (picks->kind == PICK_STRIDE || picks->kind == PICK_BACKWARDS) && is_huge(picks->count);
}

// The entries whose row or column is picked, under its number. No index may be picked twice.
static Sample renumbered(const Sample *sample, bool by_column, const Picks *picks) {
    Sample result = {.extent = sample->extent, .expected.domain = sample->expected.domain};
    *(by_column ? &result.extent.columns : &result.extent.rows) = picks->count;
    for (size_t k = 0; k < sample->expected.count; k++) {
        Tuple t = sample->expected.at[k];
        GrB_Index *index = by_column ? &t.column : &t.row;
        if (picks_find(picks, *index, index))
            tuples_append(&result.expected, t.row, t.column, t.value);
    }
    tuples_sort(&result.expected);
    return result;
}

// The numbers of those picks at which the output or the input of an assignment has entries.
static Picks numbers_in_use(const Call *call, bool of_columns, bool input_by_column) {
    Sample old =
        renumbered(call->operand[ROLE_OUTPUT], of_columns, of_columns ? &call->columns : &call->rows);
    const Tuples *input = &call->operand[ROLE_INPUT]->expected;
    Picks numbers = {PICK_LIST, 0, test_allocate(old.expected.count + input->count, sizeof(GrB_Index))};
    for (size_t k = 0; k < old.expected.count + input->count; k++) {
        bool is_old = k < old.expected.count;
        const Tuple *t = is_old ? &old.expected.at[k] : &input->at[k - old.expected.count];
        GrB_Index number = (is_old ? of_columns : input_by_column) ? t->column : t->row, place = 0;
        if (!picks_find(&numbers, number, &place))
            numbers.list[numbers.count++] = number;
    }
    tuples_release(&old.expected);
    return numbers;
}

// The oracle walks every step of a range with a stride. So an extraction is given its input already picked,
// and an assignment a list of the indices that matter.
static Tuples ask_without_long_strides(const Call *call) {
    bool of_columns = is_long_stride(&call->columns);
    if (!of_columns && !is_long_stride(&call->rows))
        return ask_directly(call);
    Call given = *call;
    Picks *picks = of_columns ? &given.columns : &given.rows, range = *picks;
    Sample input = *call->operand[ROLE_INPUT], mask = {0};
    bool by_column = input.extent.rank == RANK_MATRIX && of_columns != ((call->flags & WITH_T0) != 0);
    if (call->verb == VERB_EXTRACT || call->verb == VERB_EXTRACT_COLUMN) {
        input = renumbered(&input, by_column, &range);
        *picks = (Picks){0};
    } else {
        *picks = numbers_in_use(call, of_columns, by_column);
        input = renumbered(&input, by_column, picks);
        if (call->is_subassign && call->operand[ROLE_MASK]) {
            mask =
                renumbered(call->operand[ROLE_MASK], of_columns && input.extent.rank == RANK_MATRIX, picks);
            given.operand[ROLE_MASK] = &mask;
        }
        for (size_t k = 0; k < picks->count; k++) {
            GrB_Index begin = range.list[GxB_BEGIN], distance = picks->list[k] * range.list[GxB_INC];
            picks->list[k] = range.kind == PICK_BACKWARDS ? begin - distance : begin + distance;
        }
    }
    given.operand[ROLE_INPUT] = &input;
    Tuples result = ask_without_long_strides(&given);
    picks_release(picks);
    tuples_release(&input.expected);
    tuples_release(&mask.expected);
    return result;
}

static Tuples ask_to_assign(Call call, Sample input) {
    call.verb = VERB_ASSIGN;
    call.op = NULL;
    call.flags &= ~(unsigned)WITH_T0;
    call.operand[ROLE_INPUT] = &input;
    call.operand[ROLE_SCALAR] = NULL;
    Tuples result = ask_without_long_strides(&call);
    tuples_release(&input.expected);
    return result;
}

static Extent region_of_assignment(const Call *call) {
    Extent extent = call->operand[ROLE_OUTPUT]->extent;
    extent.rows = call->rows.kind == PICK_ALL ? extent.rows : call->rows.count;
    extent.columns = call->columns.kind == PICK_ALL ? extent.columns : call->columns.count;
    return extent;
}

// The oracle may visit each cell of a huge region. A value is assigned to one only within a mask, so it is
// given an object that has the value wherever the mask has an entry.
static Tuples ask_to_fill_huge_region(const Call *call) {
    const Sample *scalar = call->operand[ROLE_SCALAR];
    Sample input = {.extent = region_of_assignment(call),
                    .expected.domain = scalar ? scalar->expected.domain : call->domain};
    if ((scalar && !scalar->expected.count) || !input.extent.rows || !input.extent.columns)
        return ask_to_assign(*call, input);
    const Tuples *mask = &call->operand[ROLE_MASK]->expected;
    for (size_t k = 0; k < mask->count; k++) {
        GrB_Index row = mask->at[k].row, column = mask->at[k].column;
        if (call->is_subassign ||
            (picks_find(&call->rows, row, &row) && picks_find(&call->columns, column, &column)))
            tuples_append(&input.expected, row, column, scalar ? scalar->expected.at[0].value : call->value);
    }
    tuples_sort(&input.expected);
    return ask_to_assign(*call, input);
}

// In select, version 9 does not cast the entries that it tests, and no version wraps an index to 32 bits.
// Version 7 takes a bound of -0.5 for false.
static bool selects_wrongly(const Call *call) {
    const Sample *A = call->operand[ROLE_INPUT];
    if (named_op_is_positional(call->op))
        return call->op->z == DOMAIN_INT32 && is_huge(A->extent.rows | A->extent.columns);
    return call->op->x != A->expected.domain || call->op->x == DOMAIN_BOOL;
}

static Tuples ask_to_select_by_applying(const Call *call) {
    const Sample *A = call->operand[ROLE_INPUT];
    Sample blank = {.extent = call->operand[ROLE_OUTPUT]->extent, .expected.domain = DOMAIN_BOOL};
    Call test = *call;
    test.verb = VERB_APPLY_INDEX;
    test.flags &= WITH_T0;
    test.accum = NULL;
    test.operand[ROLE_OUTPUT] = &blank;
    test.operand[ROLE_MASK] = NULL;
    Tuples answers = run_on_oracle(&test), entries = tuples_clone(&A->expected);
    if (A->extent.rank == RANK_MATRIX && (call->flags & WITH_T0))
        tuples_transpose(&entries);
    entries.count = 0;
    for (size_t k = 0; k < answers.count; k++)
        if (answers.at[k].value.as_BOOL)
            entries.at[entries.count++] = entries.at[k];
    tuples_release(&answers);
    return ask_to_assign(*call, (Sample){.extent = blank.extent, .expected = entries});
}

// The oracle runs out of memory when it extracts no columns of 2^60 rows.
static bool is_huge_without_cells(const Sample *sample) {
    return sample && !(sample->extent.rows && sample->extent.columns) &&
           is_huge(sample->extent.rows | sample->extent.columns);
}

Tuples call_ask_oracle(const Call *call) {
    if (is_huge_without_cells(call->operand[ROLE_OUTPUT]))
        return (Tuples){.domain = call->operand[ROLE_OUTPUT]->expected.domain};
    if (call->verb == VERB_SELECT && selects_wrongly(call))
        return ask_to_select_by_applying(call);
    if (call->verb == VERB_ASSIGN_SCALAR) {
        Extent region = region_of_assignment(call);
        if (is_huge(region.rows | region.columns))
            return ask_to_fill_huge_region(call);
    }
    return ask_without_long_strides(call);
}
