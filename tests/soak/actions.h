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

// A schedule that may still be running, with the arrays that it uses and what it should find.
typedef struct {
    gn_schedule *schedule;
    uint32_t uploaded[N], downloaded[N];
    Twin output;
} Submission;

typedef struct {
    Dice dice;
    Submission submission;
    Twins own;
    Twins *shared; // which any thread reads, and now and then changes while it has them to itself
} Actor;

void twins_new(Twins *twins);
void twins_free(Twins *twins);

// One action, chosen at random.
void act(Actor *actor);
// Waits for the latest schedule, if there is one, and checks and frees it.
void finish_schedule(Actor *actor);

#endif
