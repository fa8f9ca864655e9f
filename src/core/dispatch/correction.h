// The cost model is corrected from the times that tasks really take. Each implementation has a factor for
// each size of task, by which its estimates are multiplied when the CPU and the device are compared.
//
// Only the side that wins is timed, so one unlucky time could shut the other out for good. Its factor
// therefore fades while it loses, until it is tried again. Those trials take a few percent of the time.
#ifndef GRAPNEL_CORE_DISPATCH_CORRECTION_H
#define GRAPNEL_CORE_DISPATCH_CORRECTION_H

#include "core/dispatch/cost.h"

typedef struct Correction Correction;

// Takes an implementation's index in the catalog, and the model's estimate for its run.
Correction *correction_for(size_t index, double seconds);
double correction_factor(const Correction *correction);
// Records that the other side was chosen, and was expected to take this share of the loser's time.
void correction_note_defeat(Correction *correction, double share);

typedef struct {
    Correction *correction; // NULL if this run is not timed
    bool on_device;
    double start, expected;
} Timing;

// These go around a run, whose corrected estimate is given. They time every run on the CPU, and a few on the
// device, where that means waiting for the queue. The correction may be NULL, and a run that is not timed
// needs no finish.
Timing timing_start(Correction *correction, Backend backend, Seconds estimate);
void timing_finish(Scope *scope, const Timing *timing);

#endif
