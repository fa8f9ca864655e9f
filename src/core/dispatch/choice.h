// Chooses an implementation for a request: of those that accept it, the one that costs least.
//
// A single task seldom repays moving or transposing its matrix, though a series of tasks may. So the largest
// operand keeps its *regret*: the time lost so far against the fastest implementation. Regret is subtracted
// from set-up costs, so the set-up happens once doing without it has cost as much. That is the ski-rental
// rule, which takes at most twice the time of the best choice in hindsight.
//
// The model alone ranks the implementations of one backend, so a forced device repeats its choices and its
// sums in every run. Measured times enter only where "auto" weighs one backend's best against the other's.
#ifndef GRAPNEL_CORE_DISPATCH_CHOICE_H
#define GRAPNEL_CORE_DISPATCH_CHOICE_H

#include "core/dispatch/correction.h"

// Regret is kept in two places: the object keeps it across updates, and its buffer shares it with duplicates.
typedef struct {
    Matrix *object;
    Buffer *buffer;
} RegretOwner;

typedef struct {
    const Implementation *entry; // NULL if there is none
    size_t index;                // in the catalog
    Seconds seconds;
    double score;           // its run, and the set-up that regret has yet to pay for
    Correction *correction; // that has been applied to its run, or NULL
} Candidate;

typedef struct {
    Candidate best, second;
    double regret; // before the task
    double fastest_run;
    double lead; // the seconds by which the device beat the CPU, or 0 if the two were not weighed
    const char *reason;
} Choice;

// This is what the earlier attempts at a task have ruled out.
typedef struct {
    const char *device; // the reason why the device cannot run the request, or NULL
    uint64_t entries;   // an exclusion_bit for each entry whose kernel is not ready
} Exclusions;

// An operation's entries are neighbours in the catalog, so their bits differ.
static inline uint64_t exclusion_bit(size_t index) {
    return (uint64_t)1 << index % 64;
}

// Returns the owner of the request's regret, which is its largest operand that belongs to an object.
RegretOwner largest_operand(const Request *request);
void choose(Choice *choice, const Scope *scope, const Request *request, RegretOwner regret_owner,
            Exclusions excluded);
// Adds the time lost by this choice to the owner's regret, less any set-up that it paid for. Call it after
// the run.
void add_regret(RegretOwner regret_owner, const Choice *choice);

#endif
