// Wall-clock timing: one cold call, a warm-up, and then the median of the warm calls.
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Warm calls end at whichever limit comes first, but there is always one.
typedef struct {
    unsigned repeats;
    double seconds;
    double warm_up_seconds; // which come on top
    unsigned warm_up_calls; // and follow this many calls, however long those take
    bool is_warm;           // an earlier measurement has paid for the cold call
} Budget;

// For one of several measurements that make up a result.
static inline Budget budget_share(Budget budget, unsigned parts) {
    budget.seconds /= parts;
    budget.warm_up_seconds /= parts;
    return budget;
}

typedef struct {
    double median_ms;
    double worst_ms; // the slowest warm call, or the slowest input's median where there are several
    double cold_ms;
    double slowest_ms;     // of all calls after the cold one, the warm-up too: it shows what a cache cost
    unsigned slowest_call; // its number, where the cold call is 1
    unsigned runs;
    double compile_ms, later_compile_ms; // of the cold call, and of all the others together
    uint64_t peak_device_bytes;          // beyond the operands: the result, workspace and caches
    // A row sets these where it knows them.
    uint64_t least_bytes;  // each input read once, and each output written once
    uint64_t result_bytes; // on the device
    char method[512];      // the peer's algorithm, or the implementations that Grapnel chose in the last call
} Timing;

typedef void (*Routine)(void *state);

// `timed` returns only once its result is complete. `reset`, if any, runs before each call, off the clock.
Timing measure(Budget budget, Routine reset, Routine timed, void *state);

// Turns the times of a call, other than those of compiling, into those of one of its iterations.
Timing timing_per_iteration(Timing timing, uint64_t iterations);

// Adds words to the end of the method.
void timing_note(Timing *timing, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Sorts the values.
double median(double *values, size_t count);
double now_seconds(void);

#endif
