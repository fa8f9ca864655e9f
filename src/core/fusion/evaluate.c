// Each sequence of steps is a program of its own. Constants are arguments, so a loop compiles only once.
#include "core/fusion/evaluate.h"

#include "core/dispatch/device_support.h"
#include "core/task/host.h"
#include "opencl/compile.h"

enum { MOST_OWN_ARGUMENTS = 32, ARGUMENTS_PER_INPUT = 3 };
_Static_assert((int)STEP_LIMIT <= (int)LIST_LIMIT, "a recipe must hold all the steps");
_Static_assert(INPUT_LIMIT <= 32, "argument_inputs has a bit for each input");

bool expression_suits_device(const Expression *expression) {
    for (Term term = 0; term < expression->step_count; term++)
        if (why_device_cannot_compute_in(expression->steps[term].type))
            return false;
    return true;
}

// Operands come before the steps that use them.
uint32_t fusion_steps_needed(const Expression *expression, Term term) {
    uint32_t needed = term == NO_STEP ? 0 : 1U << term;
    for (unsigned k = expression->step_count; k-- > 0;) {
        Step step = expression->steps[k];
        if (needed >> k & 1 && step.kind != STEP_LOAD && step.kind != STEP_GIVEN)
            needed |= 1U << step.first | 1U << step.second;
    }
    return needed;
}

static uint64_t bits_of_iso_value(Scope *scope, const Storage *input) {
    const void *value = host_read(scope, input->values);
    return value ? integer_of(scalar_load(type_unsigned(input->type->size)->code, value)) : 0;
}

static const Expression *expression_or_nothing(const FusedSteps *steps) {
    static const Expression nothing;
    return steps->expression ? steps->expression : &nothing;
}

static bool is_argument(const FusedSteps *steps, size_t input) {
    return steps->argument_inputs >> input & 1;
}

void fusion_pack(uint32_t packed[STEP_LIMIT], FusedSteps *steps) {
    const Expression *expression = expression_or_nothing(steps);
    // Another reader may bring a value to the host at any time, so each input is asked only once.
    steps->argument_inputs = 0;
    for (size_t k = 0; k < expression->input_count; k++) {
        const Storage *input = &expression->inputs[k];
        if (input->iso && (!input->values || input->values->on_host))
            steps->argument_inputs |= 1U << k;
    }
    for (Term term = 0; term < expression->step_count; term++) {
        Step step = expression->steps[term];
        step.variant |= step.kind == STEP_LOAD && is_argument(steps, step.first) ? LOAD_IS_ARGUMENT : 0;
        packed[term] = step_packed(step);
    }
}

void fusion_bind(Recipe *recipe, FusedSteps *steps) {
    const Expression *expression = expression_or_nothing(steps);
    fusion_pack(recipe->list, steps);
    recipe->list_length = expression->step_count;
    recipe_number(recipe, "STEP_COUNT", expression->step_count);
    recipe_number(recipe, "INPUT_COUNT", expression->input_count);
    recipe_number(recipe, "LOAD_STEPS",
                  steps->expression ? fusion_steps_needed(expression, steps->loaded) : 0);
    recipe_number(recipe, "STORE_STEPS",
                  steps->expression ? fusion_steps_needed(expression, steps->stored) : 0);
}

void fusion_launch(Scope *scope, const FusedSteps *steps, const Recipe *recipe, const char *kernel,
                   uint64_t groups, const Argument *own) {
    const Expression *expression = expression_or_nothing(steps);
    Argument arguments[MOST_OWN_ARGUMENTS + ARGUMENTS_PER_INPUT * INPUT_LIMIT + 1], *next = arguments;
    while (own->kind != ARGUMENT_END && next < arguments + MOST_OWN_ARGUMENTS)
        *next++ = *own++;
    if (own->kind != ARGUMENT_END)
        scope_check(scope,
                    FAIL(GrB_PANIC, "%s has more than %d arguments of its own", kernel, MOST_OWN_ARGUMENTS));
    for (size_t k = 0; k < (steps->has_all_inputs ? INPUT_LIMIT : expression->input_count); k++) {
        static const Storage unused;
        const Storage *input = k < expression->input_count ? &expression->inputs[k] : &unused;
        *next++ = reads(is_argument(steps, k) ? NULL : input->values);
        *next++ = reads(input->present);
        *next++ = number(is_argument(steps, k) ? bits_of_iso_value(scope, input) : 0);
    }
    *next = ARGUMENTS_END;

    double compiling = compile_seconds_of_thread();
    launch(scope, recipe, kernel, groups, arguments);
    if (steps->expression)
        fusion_charge_compiling(steps->kind, compile_seconds_of_thread() - compiling);
}
