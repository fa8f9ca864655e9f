// This is the host's part of waves.clh. It enqueues waves, and now and then reads back whether any cell is
// still awake.
#ifndef GRAPNEL_ALGO_CENTRALITY_WAVES_H
#define GRAPNEL_ALGO_CENTRALITY_WAVES_H

#include "algo/centrality/centrality.h"
#include "core/task/launch.h"

typedef struct {
    const Request *request;
    const Searches *searches;
    uint64_t width, cell_count;
    uint64_t batch_size;          // A batch has at most this many sources.
    uint64_t first_source, count; // The current batch has these.
    uint64_t number;              // The next launch is for this wave.
    bool keeps_lists, is_abandoned;
    uint64_t groups;
    Recipe recipe; // It has the kernels of waves.cl.
    Buffer *slots, *awake, *words, *cells, *touched;
} Waves;

// Chooses as wide a batch as suits the device, given what a cell holds: so many searches, in so many bytes.
Waves waves_prepare(Scope *scope, const Request *request, const Searches *searches, uint64_t cell_searches,
                    uint64_t cell_bytes);
// Moves on to the first or the next batch. Returns false if there is none, or the work has to stop.
bool waves_next_batch(Scope *scope, Waves *waves);

// Binds what visits.clh needs.
Recipe waves_recipe(const KernelFile *file);
// Launches a kernel for the wave waves->number. The arguments follow those that every kernel has.
void waves_launch(Scope *scope, const Waves *waves, const Recipe *recipe, const char *kernel,
                  const Argument *arguments);
// Makes wave 0 of the cells that the kernel wakes.
void waves_start(Scope *scope, Waves *waves, const Recipe *recipe, const char *kernel,
                 const Argument *arguments);
// Launches the kernel `start`, and then `advance` until no cell is awake. waves->number is then past the
// last.
void waves_run(Scope *scope, Waves *waves, const Recipe *recipe, const Argument *arguments);

// Runs distances.cl for the batch. The distances are 64 bits, all of which are set in a cell not yet reached.
void waves_find_distances(Scope *scope, Waves *waves, Buffer *distances);

// Says whether the device can number the cells, and has the atomics that lengths need.
bool waves_accept(const Request *request);

#endif
