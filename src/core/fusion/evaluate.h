// The host's side of evaluate.clh: launching a kernel that evaluates expressions as it loads and stores.
#ifndef GRAPNEL_CORE_FUSION_EVALUATE_H
#define GRAPNEL_CORE_FUSION_EVALUATE_H

#include "core/fusion/fusion.h"
#include "core/task/launch.h"

// A device without double precision cannot take a step of that type.
bool expression_suits_device(const Expression *expression);

// Returns a bit for each step that the term depends on.
uint32_t fusion_steps_needed(const Expression *expression, Term term);
// Writes each step as a kernel reads it, and decides which inputs are passed as arguments.
void fusion_pack(uint32_t packed[STEP_LIMIT], FusedSteps *steps);

// Adds the steps to the recipe, which then serves any number of their launches.
void fusion_bind(Recipe *recipe, FusedSteps *steps);
// This is `launch`, with the inputs of the bound steps added after the kernel's arguments.
void fusion_launch(Scope *scope, const FusedSteps *steps, const Recipe *recipe, const char *kernel,
                   uint64_t groups, const Argument *own);
#define LAUNCH_FUSED(scope, steps, recipe, kernel, groups, ...) \
    fusion_launch(scope, steps, recipe, kernel, groups, (Argument[]){__VA_ARGS__, ARGUMENTS_END})

#endif
