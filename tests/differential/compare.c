// Runs one call on both libraries.
#include "differential/call.h"
#include "differential/context.h"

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
    Container container =
        container_holding(SIDE_ORACLE, matrix_extent(sample->extent.columns, sample->extent.rows), &tuples);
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

static bool mask_permits(const Call *call, const Tuple *position) {
    const Tuples *mask = &call->operand[ROLE_MASK]->expected;
    const Tuple *entry = tuples_find(mask, position->row, position->column);
    return entry && ((call->flags & WITH_STRUCTURE) || element_to_real(mask->domain, entry->value) != 0);
}

// The oracle's method for C<M> += T reads out of bounds when M and T differ much in size. With replace it
// takes another, and then only the entries outside the mask have to be put back. It ignores replace if C is
// empty, but then there is nothing to accumulate.
Tuples call_ask_oracle(const Call *call) {
    if (!call->operand[ROLE_MASK] || !call->accum || (call->flags & WITH_COMPLEMENT))
        return run_on_oracle(call);
    const Tuples *before = &call->operand[ROLE_OUTPUT]->expected;
    Call replacing = *call;
    replacing.flags |= WITH_REPLACE;
    replacing.accum = before->count ? call->accum : NULL;
    Tuples result = run_on_oracle(&replacing);
    if (call->flags & WITH_REPLACE)
        return result;
    for (size_t k = 0; k < before->count; k++)
        if (!mask_permits(call, &before->at[k]))
            tuples_append(&result, before->at[k].row, before->at[k].column, before->at[k].value);
    tuples_sort(&result);
    return result;
}

static Tuples ask_grapnel(const Call *call) {
    Container operand[ROLE_COUNT] = {0};
    if (call->operand[ROLE_OUTPUT])
        sample_make_writable(call->operand[ROLE_OUTPUT]);
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (call->operand[role])
            operand[role] = call->operand[role]->container;
    Tuples returned = call_perform(call, SIDE_GRAPNEL, operand);
    if (call->operand[ROLE_OUTPUT])
        call->operand[ROLE_OUTPUT]->container = operand[ROLE_OUTPUT];
    return returned;
}

static void print_tuples(const char *label, const Tuples *tuples) {
    fprintf(stderr, "  %s:", label);
    for (const Tuple *t = tuples->at; t && t < tuples->at + tuples->count; t++)
        fprintf(stderr, " (%" PRIu64 ",%" PRIu64 ")=%s", t->row, t->column,
                element_text(tuples->domain, t->value).text);
    fputc('\n', stderr);
}

static void print_operands(const Call *call, const Tuples *expected) {
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (call->operand[role])
            print_tuples(sample_text(call->operand[role]).text, &call->operand[role]->expected);
    if (call->list.count)
        print_tuples("list", &call->list);
    print_tuples("expected", expected);
}

void call_compare(const Call *call, bool zeros_have_signs) {
    Sample *output = call->operand[ROLE_OUTPUT];
    char description[sizeof output->origin], difference[512];
    call_describe(call, description, sizeof description);
    context_set_step(description);
    Tuples expected = call_ask_oracle(call);
    if (context_verbosity() > 1)
        print_operands(call, &expected);

    Tuples actual = ask_grapnel(call);
    bool ambiguous = call_is_ambiguous(call);
    if (output && ambiguous)
        actual = container_read(output->container, expected.domain);
    if ((!output || ambiguous) &&
        tuples_differ(&actual, &expected, zeros_have_signs, difference, sizeof difference) &&
        !(ambiguous && call_allows(call, &actual, &expected)))
        context_fail("%s%s", ambiguous ? "no choice of ANY gives this result; " : "", difference);

    if (output) {
        tuples_release(&output->expected);
        output->expected = tuples_clone(ambiguous ? &actual : &expected);
        output->making = MADE_BY_CALL;
        if (call->verb == VERB_CONVERT)
            output->format = call->format;
        memcpy(output->origin, description, sizeof description);
    }
    tuples_release(&actual);
    tuples_release(&expected);
}
