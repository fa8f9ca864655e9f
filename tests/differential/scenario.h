// Random calls on both libraries. An episode fixes two sizes and a pool of objects, from which each call
// takes some of its operands: so they alias, and results feed later calls.
#ifndef GRAPNEL_TESTS_SCENARIO_H
#define GRAPNEL_TESTS_SCENARIO_H

#include "differential/call.h"
#include "differential/context.h"
#include "differential/palette.h"

typedef uint64_t VerbSet;

static inline VerbSet verb_set(Verb verb) {
    return (VerbSet)1 << verb;
}

#define ONLY(verb) ((VerbSet)1 << VERB_##verb)
#define BUILDS (ONLY(BUILD) | ONLY(BUILD_SCALAR) | ONLY(EXTRACT_TUPLES))
#define ELEMENT_CALLS (ONLY(SET_ELEMENT) | ONLY(REMOVE_ELEMENT) | ONLY(EXTRACT_ELEMENT))
#define OBJECT_CALLS (ONLY(DUP) | ONLY(CLEAR) | ONLY(NVALS) | ONLY(WAIT))
#define PRODUCTS (ONLY(MXV) | ONLY(VXM))
#define ELEMENT_WISE_CALLS (ONLY(EWISE_ADD) | ONLY(EWISE_MULT) | ONLY(EWISE_UNION))
#define APPLIES (ONLY(APPLY) | ONLY(APPLY_FIRST) | ONLY(APPLY_SECOND) | ONLY(APPLY_INDEX))
#define REDUCTIONS (ONLY(REDUCE) | ONLY(REDUCE_ROWS))
#define EXTRACTIONS (ONLY(EXTRACT) | ONLY(EXTRACT_COLUMN))
#define ASSIGNMENTS (ONLY(ASSIGN) | ONLY(ASSIGN_SCALAR) | ONLY(ASSIGN_ROW) | ONLY(ASSIGN_COLUMN))
#define RESHAPES (ONLY(CONCAT) | ONLY(SPLIT) | ONLY(DIAG) | ONLY(RESIZE))
// CONVERT is only drawn in scenarios with `formats`.
#define ALL_VERBS (ONLY(COUNT) - 1)

typedef struct {
    const char *device; // as given to differential_start
    const Palette *palette;
    VerbSet verbs;
    unsigned episodes;      // times GRAPNEL_TEST_ROUNDS
    unsigned calls;         // in each episode; 0 means 2
    unsigned first_episode; // to go on where another scenario stopped
    bool small;             // at most a few hundred entries, whatever the settings
    bool huge;              // one of the sizes is from 2^30 to 2^60
    bool formats;           // matrices get random formats or are views, and so have short sides
    bool is_fusible;        // operands are dense and seldom new, and results are seldom read at once
    bool changes_device;    // selects a device at random before each step
    bool casts;             // one size is 1, and scalars, vectors and matrices pass as each other
    const char *pin;        // an implementation that gets every task that it accepts
} Scenario;

// Between differential_start and differential_stop. Fails the test at the first difference.
void scenario_run(Scenario scenario);

#endif
