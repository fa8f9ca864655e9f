// On the host, each thread is a *worker* that runs whole searches with arrays of its own, so threads meet
// only between rounds. Workers take the sources in a fixed order, which makes their sums repeatable.
#ifndef GRAPNEL_ALGO_CENTRALITY_WORKERS_H
#define GRAPNEL_ALGO_CENTRALITY_WORKERS_H

#include "algo/centrality/centrality.h"
#include "base/threads.h"

typedef struct {
    int count;
    uint64_t batch;             // A worker takes this many sources at a time.
    double *sums[THREAD_LIMIT]; // Each worker has a sum for each value of the result.
} Workers;

// Hires no more workers than the sources and the memory allow, given the bytes of the arrays of each.
void workers_hire(Scope *scope, Workers *workers, const Searches *searches, uint64_t bytes);
// Allocates an array for one worker, which shares no cache line with another's.
void *worker_array(Scope *scope, uint64_t count, size_t size);

typedef struct {
    void *states; // Each worker has a state of that size.
    size_t state_size;
    void (*clear)(void *state);
    // This searches from a batch of sources, adds to the sums, and leaves the state clear.
    void (*search)(void *state, const uint32_t *sources, uint64_t count, double *sums);
} WorkerJob;

// Runs all the searches, and returns the total of the workers' sums.
Result workers_run(Scope *scope, const Workers *workers, const Searches *searches, WorkerJob job);

#endif
