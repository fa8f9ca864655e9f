// Compiling a program takes as long as thousands of launches. So one general kernel, the interpreter, stores
// and sums expressions until their own programs have proved hot. Both ways give the same bits.
#ifndef GRAPNEL_CORE_FUSION_INTERPRET_H
#define GRAPNEL_CORE_FUSION_INTERPRET_H

#include "core/fusion/evaluate.h"

// A pass stores cell k at offset + k / width * stride + k % width, or else the sum of each group's cells.
typedef struct {
    Buffer *values, *present; // `present` may be missing
    uint64_t offset, stride, width, count;
    const Function *add; // NULL unless the cells are summed
    uint64_t groups;
    uint32_t items; // the cells that an item takes of each batch, which decides the order of a sum
} InterpretedPass;

// The interpreter has no mathematics, and sums only by the built-in PLUS, MIN and MAX.
bool interpreter_can_add(const Function *add);
bool interpreter_can_evaluate(const Expression *expression);

// Tells whether to launch the specialised program, and not to interpret so many steps on so many cells.
// Asking counts as a use of that program.
bool interpreter_is_outgrown(Scope *scope, const Recipe *specialised, uint64_t cells, unsigned steps);

void interpret(Scope *scope, const Expression *expression, InterpretedPass pass);

#endif
