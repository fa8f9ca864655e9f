// In non-blocking mode a task that works cell by cell is *deferred*: its output keeps it as an expression. A
// later such task includes that expression in its own. So a sequence of them runs as one pass when its result
// is read or summed, and never if that is overwritten first. A kernel of another operation may also evaluate
// expressions as it loads and stores (evaluate.h), which leaves no pass of their own.
#ifndef GRAPNEL_CORE_FUSION_FUSION_H
#define GRAPNEL_CORE_FUSION_FUSION_H

#include "core/task/task.h"

// An expression runs alone, or inside the kernel of another operation. Each kind has its own allowance for
// compiling, so that large kernels do not use up that of small ones.
typedef enum { FUSION_ALONE, FUSION_IN_OPERATION, FUSION_KINDS } FusionKind;

// ---- Building expressions (defer.c)

// Tells whether the task has been deferred. Its operands are still only named.
bool fusion_defer(Scope *scope, const Request *request);
// Tells whether the write-back of that result has been deferred.
bool fusion_defer_write_back(Scope *scope, const Request *request, const Storage *result);

// These are the steps that a kernel takes for each cell that it loads from its operand, and for each that it
// stores. Either term may be NO_STEP. Without an expression, nothing is fused.
typedef struct {
    const Expression *expression;
    Term loaded, stored;
    FusionKind kind;
    bool has_all_inputs; // the kernel has parameters for INPUT_LIMIT inputs, however few are used
    uint32_t
        argument_inputs; // fusion_bind sets a bit for each input whose one value is passed as an argument
} FusedSteps;

// Gives the steps for a kernel that reads the operand and computes each cell of the dense result. The loaded
// term is the operand's expression, if it has one. The stored term is the request's whole write-back, if that
// leaves an entry of the result's type in every cell.
FusedSteps fusion_steps_for(Scope *scope, const Request *request, const Storage *operand,
                            const Storage *result);

static inline bool fusion_writes_back(FusedSteps steps) {
    return steps.expression && steps.stored != NO_STEP;
}

// An operation's `express` builds its result in this, with the functions below.
typedef struct Fusion {
    Scope *scope;
    const Request *request;
    Matrix *output;
    Expression expression;
    bool is_refused;
    bool saves_a_pass;     // over running at once, which may share buffers or update in place
    bool updates_constant; // the write-back accumulates into an output with one value for all cells
} Fusion;

// These give the entries of a named operand, and the one value of a scalar or constant.
Term named_term(Fusion *fusion, const Storage *named);
Term value_term(Fusion *fusion, const Storage *value);
// These give f(first, second) where both have an entry. A union also has the entries of either alone, cast to
// the type.
Term meet_term(Fusion *fusion, const Function *f, Term first, Term second);
Term union_term(Fusion *fusion, const Function *f, const Type *type, Term first, Term second);
// Steps take the standard's types, and the built-in operators on them that read all their operands.
bool type_suits_steps(const Type *type);
bool function_suits_steps(const Function *f);

// ---- Using deferred expressions (fusion.c)

// Computes the matrix's deferred expression, and stores the result. The caller has the matrix's lock.
void fusion_store(Scope *scope, Matrix *matrix);
// Gives an operand with a copy of the deferred expression, whose inputs the scope pins. The operand is
// missing if there is no expression, or if storing it is cheaper than computing it once more.
Storage fusion_operand(Scope *scope, Matrix *matrix);
// Computes the operand's expression, or what `how` asks for with its `add` or `destination`. An operand
// without an expression is returned as it is.
Storage fusion_compute(Scope *scope, const Storage *operand, Request how);

// Records time that was spent on compiling an expression.
void fusion_charge_compiling(FusionKind kind, double seconds);
// Tells whether another task may be fused. Each refusal repays some of that time.
bool fusion_can_afford_compiling(FusionKind kind);

#endif
