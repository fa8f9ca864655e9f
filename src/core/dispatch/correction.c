// Threads may lose each other's updates to a factor, which only slows its learning.
#include "core/dispatch/correction.h"

#include "base/background.h"
#include "base/trace.h"
#include "opencl/compile.h"
#include "opencl/prices.h"

struct Correction {
    _Atomic float log_factor;
    atomic_uint runs; // since it last lost
};

// The sizes grow fourfold, from 2.5 microseconds to 40 seconds.
enum { SIZES = 13 };
static const double smallest_size = 2.5e-6;

static Correction corrections[IMPLEMENTATION_LIMIT][SIZES];

Correction *correction_for(size_t index, double seconds) {
    int size = ilogb(fmax(seconds / smallest_size, 1)) / 2;
    return &corrections[index][size < SIZES ? size : SIZES - 1];
}

double correction_factor(const Correction *correction) {
    return expf(correction->log_factor);
}

// The logarithm falls to a third by the time that the winner has run as long as so many of the loser's runs.
void correction_note_defeat(Correction *correction, double share) {
    enum { RUNS_TO_FADE = 48 };
    if (correction->log_factor > 0)
        correction->log_factor = correction->log_factor * (float)(1 - fmin(share, 1) / RUNS_TO_FADE);
    correction->runs = 0;
}

// The device is timed at its runs 1, 2, 4 and so on, and then at regular steps. A compiler stalls its
// commands, and a queue that follows the caller's events cannot be waited for.
static bool device_run_is_due(Correction *correction) {
    enum { LONGEST_GAP = 128 };
    if (background_is_busy() || !queue_is_private())
        return false;
    unsigned runs = ++correction->runs;
    return (runs & (runs - 1)) == 0 || runs % LONGEST_GAP == 0;
}

// This clock stands still while its thread compiles.
static double working_seconds(void) {
    return clock_seconds() - compile_seconds_of_thread();
}

// A run says little of itself if much of its time is a set-up.
Timing timing_start(Correction *correction, Backend backend, Seconds estimate) {
    bool on_device = backend == BACKEND_OPENCL;
    if (!correction || estimate.setup > estimate.run / 2 ||
        (on_device && (!device_run_is_due(correction) || queue_finish() != GrB_SUCCESS)))
        return (Timing){0};
    double own_wait = on_device ? prices_of_device()->work.wait : 0;
    return (Timing){correction, on_device, working_seconds(), estimate.run + estimate.setup + own_wait};
}

// The factor moves part of the way to what was seen. A short time may be mostly a page fault or an
// allocation, so it counts for less than a long one.
void timing_finish(Scope *scope, const Timing *timing) {
    static const double least_weight = 0.25, trusted_seconds = 0.02;
    if (timing->on_device && !scope_failed(scope))
        scope_check(scope, queue_finish());
    if (scope_failed(scope))
        return;
    double taken = fmax(working_seconds() - timing->start, smallest_size);
    double weight = least_weight + (1 - least_weight) * taken / (taken + trusted_seconds);
    timing->correction->log_factor =
        timing->correction->log_factor + (float)(weight * log(taken / timing->expected));
}
