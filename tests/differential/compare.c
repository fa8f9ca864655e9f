// Runs one call on both libraries.
#include "differential/call.h"
#include "differential/context.h"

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

static void print_picks(const char *label, const Picks *picks) {
    if (picks->kind != PICK_LIST)
        return;
    fprintf(stderr, "  %s:", label);
    for (size_t k = 0; k < picks->count; k++)
        fprintf(stderr, " %" PRIu64, picks->list[k]);
    fputc('\n', stderr);
}

static void print_operands(const Call *call, const Tuples *expected) {
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (call->operand[role])
            print_tuples(sample_text(call->operand[role]).text, &call->operand[role]->expected);
    if (call->list.count)
        print_tuples("list", &call->list);
    print_picks("rows", &call->rows);
    print_picks("columns", &call->columns);
    print_tuples("expected", expected);
}

void call_release(Call *call) {
    tuples_release(&call->list);
    picks_release(&call->rows);
    picks_release(&call->columns);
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
        if (call->verb == VERB_RESIZE)
            output->extent = (Extent){output->extent.rank, call->row, call->column};
        memcpy(output->origin, description, sizeof description);
    }
    tuples_release(&actual);
    tuples_release(&expected);
}
