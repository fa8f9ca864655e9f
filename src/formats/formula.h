// Entries that have yet to be computed: each cell is a function of the same cell of some inputs. Those are
// all dense, or all CSR with one pattern, or constants.
#ifndef GRAPNEL_FORMATS_FORMULA_H
#define GRAPNEL_FORMATS_FORMULA_H

#include "base/step.h"
#include "formats/storage.h"

// The number of a step. NO_STEP stands for no entries at all.
typedef uint8_t Term;
enum { NO_STEP = 0xff, EVERYWHERE = 0xff };

typedef struct Formula {
    Storage shape;               // the inputs' dimensions and, if they are CSR, their pattern
    Storage inputs[INPUT_LIMIT]; // the one value of an iso input may be on the device alone
    Step steps[STEP_LIMIT];
    Term patterns[STEP_LIMIT]; // the first step that has entries in the same cells, or EVERYWHERE
    uint8_t input_count, step_count;
    Term result;
    bool overflows;       // it needed more room, and means nothing
    int place;            // that the user had chosen when it was asked for
    unsigned uses;        // by other formulas, each of which computes it again
    struct Formula *next; // among the copies that a task has
} Formula;

// ---- Adding steps. One that is there already is shared.

Term formula_load(Formula *formula, const Storage *input);
Term formula_include(Formula *formula, const Formula *other);
Term formula_cast(Formula *formula, Term x, const Type *type);
// With its casts. A unary operator takes x twice.
Term formula_apply(Formula *formula, Opcode opcode, const Type *type, Term x, Term y);
// Both have one type.
Term formula_either(Formula *formula, Term x, Term y);
Term formula_keep(Formula *formula, Term x, Term mask, bool structural, bool complement);

// ---- Asking

// The inputs that are not iso.
unsigned formula_arrays(const Formula *formula);
// Whether every position has the same entry.
bool formula_is_uniform(const Formula *formula);
// Whether the result's cells are other than those of any input.
bool formula_has_new_pattern(const Formula *formula);
// The result without its values, and without a new pattern's `present`. It points to the formula.
Storage formula_outline(const Formula *formula);

// ---- Keeping. Like an object, a kept formula owns its inputs' buffers, so they are copied before a write.

// Inputs outlive their objects in a formula, so only so many arrays of each size may be kept at once.
bool formula_may_be_kept(const Formula *formula);
// NULL if there is no memory.
Formula *formula_kept(const Formula *formula);
// Accepts NULL.
void formula_free(Formula *formula);

// The same for a copy in the caller's memory, which does not count towards that limit.
void formula_own_inputs(const Formula *formula);
void formula_disown_inputs(const Formula *formula);

#endif
