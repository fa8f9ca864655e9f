// What a thread does: a few calls at a time, each few checked. They use one type and two operators, and leave
// no fused formula behind, so that the kernels are few.
#ifndef SOAK_ACTIONS_H
#define SOAK_ACTIONS_H

#include "support/dice.h"
#include "twin.h"

enum { VECTORS = 3, MATRICES = 2 };

typedef struct {
    Twin vectors[VECTORS], matrices[MATRICES];
} Twins;

typedef struct {
    Dice dice;
    Twins own;
    Twins *shared; // which any thread reads, and now and then changes while it has them to itself
} Actor;

void twins_new(Twins *twins);
void twins_free(Twins *twins);

// One action, chosen at random.
void act(Actor *actor);

#endif
