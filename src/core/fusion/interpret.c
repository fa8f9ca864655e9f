#include "core/fusion/interpret.h"

#include "core/dispatch/placement.h"
#include "opencl/program.h"

extern const KernelFile interpret_cl;

enum { STEP_PAIRS = 16 };
_Static_assert(2 * STEP_PAIRS == STEP_LIMIT, "interpret.cl has a parameter for each pair of steps");

bool interpreter_can_add(const Function *add) {
    return (add->opcode == OP_PLUS || add->opcode == OP_MIN || add->opcode == OP_MAX) &&
           function_suits_steps(add) && add->x == add->z && !add->flipped;
}

bool interpreter_can_evaluate(const Expression *expression) {
    for (const Step *step = expression->steps; step < expression->steps + expression->step_count; step++)
        if (step->kind == STEP_APPLY && opcode_is_mathematics(step->variant))
            return false;
    return true;
}

// A program is hot once interpreting has lost as much time as compiling takes. A loop's program will serve
// later runs from the disk cache too, so it is also hot after hot_runs launches, however short they are.
// Only counts go into this, so that a forced device makes the same choices on every run.
bool interpreter_is_outgrown(Scope *scope, const Recipe *specialised, uint64_t cells, unsigned steps) {
    uint32_t hot_runs = device_tuning()->hot_runs;
    if (hot_runs == 0 || hot_runs == UINT32_MAX || scope_failed(scope))
        return hot_runs == 0;
    double milliseconds_lost = 1e-3 * (double)cells * steps / device_tuning()->steps_per_us;
    return program_is_hot(scope->device, specialised,
                          1.0 / hot_runs + milliseconds_lost / fmax(tuning.compile_ms, 1),
                          placement_forced() == BACKEND_UNDECIDED && tuning.works_ahead);
}

static Step ending_of(const Expression *expression, const Function *add) {
    uint8_t type = expression->steps[expression->result].type;
    return (Step){.kind = STEP_CAST,
                  .variant = add ? (uint8_t)add->opcode : OP_NONE,
                  .type = add ? (uint8_t)add->z->code : type,
                  .operand_type = type};
}

void interpret(Scope *scope, const Expression *expression, InterpretedPass pass) {
    enum { OWN_ARGUMENTS = 9 };
    FusedSteps steps = {expression, expression->result, NO_STEP, .kind = FUSION_ALONE,
                        .has_all_inputs = true};
    uint32_t packed[STEP_LIMIT] = {0};
    fusion_pack(packed, &steps);
    Argument arguments[OWN_ARGUMENTS + STEP_PAIRS + 1] = {
        writes(pass.values),
        writes(pass.present),
        number(pass.offset),
        number(pass.stride),
        number(pass.width),
        number(pass.count),
        number(pass.items),
        number(fusion_steps_needed(expression, expression->result)),
        number(step_packed(ending_of(expression, pass.add)))};
    for (size_t k = 0; k < STEP_PAIRS; k++)
        arguments[OWN_ARGUMENTS + k] = number(packed[2 * k] | (uint64_t)packed[2 * k + 1] << 32);
    arguments[OWN_ARGUMENTS + STEP_PAIRS] = ARGUMENTS_END;

    Recipe recipe = {.file = &interpret_cl};
    recipe_number(&recipe, "STEP_COUNT", STEP_LIMIT);
    recipe_number(&recipe, "INPUT_COUNT", INPUT_LIMIT);
    fusion_launch(scope, &steps, &recipe, "interpret", pass.groups, arguments);
}
