#include "formats/formula.h"

#include "base/memory.h"

static Term meet_of_patterns(Term x, Term y, Term own) {
    return x == EVERYWHERE || x == y ? y : y == EVERYWHERE ? x : own;
}

static Term pattern_of_load(const Formula *formula, Step load, Term own) {
    const Buffer *present = formula->inputs[load.first].present;
    for (Term term = 0; present && term < own; term++)
        if (formula->steps[term].kind == STEP_LOAD &&
            formula->inputs[formula->steps[term].first].present == present)
            return term;
    return present ? own : EVERYWHERE;
}

static Term pattern_of_step(const Formula *formula, Step step, Term own) {
    const Term *patterns = formula->patterns;
    switch (step.kind) {
    case STEP_LOAD: return pattern_of_load(formula, step, own);
    case STEP_CAST: return patterns[step.first];
    case STEP_APPLY: return meet_of_patterns(patterns[step.first], patterns[step.second], own);
    case STEP_EITHER: return patterns[step.second] == EVERYWHERE ? EVERYWHERE : own;
    default: return own;
    }
}

static Term add_step(Formula *formula, Step step) {
    Term term = 0;
    while (term < formula->step_count && step_packed(formula->steps[term]) != step_packed(step))
        term++;
    formula->overflows |= term == STEP_LIMIT;
    if (formula->overflows)
        return NO_STEP;
    if (term == formula->step_count) {
        formula->steps[formula->step_count++] = step;
        formula->patterns[term] = pattern_of_step(formula, step, term);
    }
    return term;
}

static Term add_on(Formula *formula, StepKind kind, unsigned variant, TypeCode type, Term x, Term y) {
    return add_step(formula,
                    (Step){(uint8_t)kind, (uint8_t)variant, (uint8_t)type, formula->steps[x].type, x, y});
}

static bool are_same_input(const Storage *a, const Storage *b) {
    return a->values == b->values && a->present == b->present && a->type == b->type && a->iso == b->iso;
}

Term formula_load(Formula *formula, const Storage *input) {
    uint8_t number = 0;
    while (number < formula->input_count && !are_same_input(&formula->inputs[number], input))
        number++;
    formula->overflows |= number == INPUT_LIMIT;
    if (formula->overflows)
        return NO_STEP;
    if (number == formula->input_count) {
        formula->inputs[formula->input_count++] = *input;
        formula->inputs[number].owner = NULL;
    }
    uint8_t variant = (input->present ? LOAD_HAS_GAPS : 0) | (input->iso ? LOAD_IS_ISO : 0);
    return add_step(formula, (Step){STEP_LOAD, variant, (uint8_t)input->type->code, .first = number});
}

Term formula_include(Formula *formula, const Formula *other) {
    Term renamed[STEP_LIMIT] = {0};
    for (Term term = 0; term <= other->result && !formula->overflows; term++) {
        Step step = other->steps[term];
        renamed[term] = step.kind == STEP_LOAD ? formula_load(formula, &other->inputs[step.first])
                                               : add_on(formula, step.kind, step.variant, step.type,
                                                        renamed[step.first], renamed[step.second]);
    }
    return formula->overflows ? NO_STEP : renamed[other->result];
}

Term formula_cast(Formula *formula, Term x, const Type *type) {
    return x == NO_STEP || formula->steps[x].type == type->code
               ? x
               : add_on(formula, STEP_CAST, 0, type->code, x, x);
}

Term formula_apply(Formula *formula, Opcode opcode, const Type *type, Term x, Term y) {
    x = formula_cast(formula, x, type);
    y = formula_cast(formula, y, type);
    if (x == NO_STEP || y == NO_STEP)
        return NO_STEP;
    return add_on(formula, STEP_APPLY, opcode, scalar_result_type(opcode, type->code), x, y);
}

Term formula_either(Formula *formula, Term x, Term y) {
    if (x == NO_STEP || y == NO_STEP)
        return x == NO_STEP ? y : x;
    if (formula->patterns[x] == EVERYWHERE || formula->patterns[x] == formula->patterns[y])
        return x;
    return add_on(formula, STEP_EITHER, 0, formula->steps[x].type, x, y);
}

Term formula_keep(Formula *formula, Term x, Term mask, bool structural, bool complement) {
    mask = structural ? mask : formula_cast(formula, mask, BUILTIN(BOOL));
    if (x == NO_STEP || mask == NO_STEP)
        return complement ? x : NO_STEP;
    if (structural &&
        (formula->patterns[mask] == EVERYWHERE || formula->patterns[mask] == formula->patterns[x]))
        return complement ? NO_STEP : x;
    unsigned variant = (structural ? KEEP_IS_STRUCTURAL : 0) | (complement ? KEEP_IS_COMPLEMENTED : 0);
    return add_on(formula, STEP_KEEP, variant, formula->steps[x].type, x, mask);
}

unsigned formula_arrays(const Formula *formula) {
    unsigned arrays = 0;
    for (size_t k = 0; k < formula->input_count; k++)
        arrays += !formula->inputs[k].iso;
    return arrays;
}

bool formula_is_uniform(const Formula *formula) {
    for (size_t k = 0; k < formula->input_count; k++)
        if (!formula->inputs[k].iso || formula->inputs[k].present)
            return false;
    return formula->patterns[formula->result] == EVERYWHERE;
}

bool formula_has_new_pattern(const Formula *formula) {
    Term pattern = formula->patterns[formula->result];
    return pattern != EVERYWHERE && formula->steps[pattern].kind != STEP_LOAD;
}

static uint64_t bound_on_entries(const Formula *formula) {
    uint64_t bounds[STEP_LIMIT] = {0}, cells = storage_positions(&formula->shape);
    for (Term term = 0; term <= formula->result; term++) {
        Step step = formula->steps[term];
        uint64_t x = step.kind == STEP_LOAD ? formula->inputs[step.first].entries : bounds[step.first];
        bounds[term] = formula->patterns[term] == EVERYWHERE ? cells
                       : step.kind == STEP_EITHER            ? lesser(x + bounds[step.second], cells)
                       : step.kind == STEP_APPLY             ? lesser(x, bounds[step.second])
                                                             : x;
    }
    return bounds[formula->result];
}

Storage formula_outline(const Formula *formula) {
    Term pattern = formula->patterns[formula->result];
    bool is_new = formula_has_new_pattern(formula);
    Storage outline = storage_pattern_only(
        is_new || pattern == EVERYWHERE ? formula->shape : formula->inputs[formula->steps[pattern].first]);
    outline.type = &builtin_types[formula->steps[formula->result].type];
    outline.iso = false;
    outline.formula = formula;
    if (is_new) {
        outline.entries = bound_on_entries(formula);
        outline.uncounted = true;
    }
    return outline;
}

void formula_own_inputs(const Formula *formula) {
    for (size_t k = 0; k < formula->input_count; k++)
        storage_own(&formula->inputs[k]);
}

void formula_disown_inputs(const Formula *formula) {
    for (size_t k = 0; k < formula->input_count; k++)
        storage_disown(&formula->inputs[k]);
}

// In kept formulas of about this one's size.
static atomic_uint *arrays_kept_like(const Formula *formula) {
    static atomic_uint by_size[64];
    return &by_size[__builtin_clzll(storage_positions(&formula->shape) | 1)];
}

bool formula_may_be_kept(const Formula *formula) {
    enum { MOST_ARRAYS = 24, FREE_POSITIONS = 1 << 22 };
    return *arrays_kept_like(formula) + formula_arrays(formula) <=
           MOST_ARRAYS + FREE_POSITIONS / greater(storage_positions(&formula->shape), 1);
}

Formula *formula_kept(const Formula *formula) {
    Formula *kept = memory_allocate(1, sizeof *kept);
    if (!kept)
        return NULL;
    *kept = *formula;
    formula_own_inputs(kept);
    *arrays_kept_like(kept) += formula_arrays(kept);
    return kept;
}

void formula_free(Formula *formula) {
    if (!formula)
        return;
    *arrays_kept_like(formula) -= formula_arrays(formula);
    formula_disown_inputs(formula);
    memory_free(formula);
}
