// An expression describes entries that have yet to be computed: each cell is a function of the same cell of
// some inputs. Those are all dense, or all CSR with one pattern, or constants.
#ifndef GRAPNEL_FORMATS_EXPRESSION_H
#define GRAPNEL_FORMATS_EXPRESSION_H

#include "base/step.h"
#include "formats/storage.h"

// A term is the number of a step. NO_STEP stands for no entries at all.
typedef uint8_t Term;
enum { NO_STEP = 0xff, EVERYWHERE = 0xff };

typedef struct Expression {
    Storage shape;               // the inputs' dimensions and, if they are CSR, their pattern
    Storage inputs[INPUT_LIMIT]; // the one value of an iso input may be on the device alone
    Step steps[STEP_LIMIT];
    Term patterns[STEP_LIMIT]; // the first step that has entries in the same cells, or EVERYWHERE
    uint8_t input_count, step_count;
    Term result;
    bool overflows;          // it passed a limit, and means nothing
    bool is_scatter;         // it has no steps: see core/fusion/scatter.h
    int backend;             // which the user had chosen when the task was deferred
    unsigned uses;           // how many readers have computed it again
    struct Expression *next; // in the list of a scope's copies
} Expression;

// ---- Adding steps. One that is there already is shared.

Term expression_load(Expression *expression, const Storage *input);
// Stands for the entry that the evaluating kernel computes itself. Such an expression is never kept.
Term expression_given(Expression *expression, const Type *type);
Term expression_include(Expression *expression, const Expression *other);
Term expression_cast(Expression *expression, Term x, const Type *type);
// Adds the casts that the operator needs, too. A unary operator takes x twice.
Term expression_apply(Expression *expression, Opcode opcode, const Type *type, Term x, Term y);
// x and y must have one type.
Term expression_either(Expression *expression, Term x, Term y);
Term expression_keep(Expression *expression, Term x, Term mask, bool structural, bool complement);

// ---- Asking

// Counts the inputs that are not iso.
unsigned expression_arrays(const Expression *expression);
// Tells whether every position has the same entry.
bool expression_is_uniform(const Expression *expression);
// Tells whether the result's cells are other than those of any input.
bool expression_has_new_pattern(const Expression *expression);
// Gives the result without its values, and without a new pattern's `present`. It points to the expression.
Storage expression_as_operand(const Expression *expression);

// ---- Keeping. Like an object, a kept expression owns its inputs' buffers, so they are copied before a
// write.

// Inputs outlive their objects in an expression, so only so many arrays of each size may be kept at once.
bool expression_may_be_kept(const Expression *expression);
// Gives a kept copy, or NULL if there is no memory.
Expression *expression_kept(const Expression *expression);
// Accepts NULL.
void expression_free(Expression *expression);

// These do the same for a copy in the caller's memory, which does not count towards that limit.
void expression_own_inputs(const Expression *expression);
void expression_disown_inputs(const Expression *expression);

#endif
