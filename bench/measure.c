#include "measure.h"

#include <stdarg.h>
#include <time.h>

#include "check.h"
#include "grapnel_core.h"
#include "opencl/compile.h"
#include "opencl/pool.h"

double now_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double median(double *values, size_t count) {
    qsort(values, count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

typedef struct {
    Routine reset, timed;
    void *state;
    uint64_t *tasks_before; // each implementation's count before the latest call
    uint64_t operand_bytes; // on the device before the first call
    unsigned calls;
    Timing timing;
} Series;

static void record_call(Series *series, double ms, double compile_ms, uint64_t peak_bytes) {
    Timing *timing = &series->timing;
    if (peak_bytes > series->operand_bytes + timing->peak_device_bytes)
        timing->peak_device_bytes = peak_bytes - series->operand_bytes;
    if (++series->calls == 1) {
        timing->cold_ms = ms;
        timing->compile_ms = compile_ms;
        return;
    }
    timing->later_compile_ms += compile_ms;
    if (ms > timing->slowest_ms) {
        timing->slowest_ms = ms;
        timing->slowest_call = series->calls;
    }
}

static double time_call(Series *series) {
    if (series->reset)
        series->reset(series->state);
    for (size_t i = 0; i < gn_implementation_count(); i++)
        series->tasks_before[i] = gn_implementation_run_count(i);
    pool_restart_peak();
    if (series->calls == 0)
        series->operand_bytes = pool_restart_peak(); // just restarted, so it is what is in use now
    double compiled = compile_seconds_spent(), start = now_seconds();
    series->timed(series->state);
    double ms = 1e3 * (now_seconds() - start);
    record_call(series, ms, 1e3 * (compile_seconds_spent() - compiled), pool_restart_peak());
    return ms;
}

Timing timing_per_iteration(Timing timing, uint64_t iterations) {
    timing.median_ms /= (double)iterations;
    timing.worst_ms /= (double)iterations;
    timing.slowest_ms /= (double)iterations;
    timing.cold_ms /= (double)iterations;
    return timing;
}

void timing_note(Timing *timing, const char *format, ...) {
    size_t used = strlen(timing->method);
    if (used > 0 && used + 1 < sizeof timing->method)
        timing->method[used++] = ' ';
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(timing->method + used, sizeof timing->method - used, format, arguments);
    va_end(arguments);
}

static void name_implementations(Timing *timing, const uint64_t *tasks_before) {
    for (size_t i = 0; i < gn_implementation_count(); i++) {
        uint64_t tasks = gn_implementation_run_count(i) - tasks_before[i];
        if (tasks > 0)
            timing_note(timing, "%s*%" PRIu64, gn_implementation_get(i)->name, tasks);
    }
}

Timing measure(Budget budget, Routine reset, Routine timed, void *state) {
    Series series = {reset, timed, state,
                     .tasks_before = allocate(gn_implementation_count(), sizeof(uint64_t))};
    Timing *timing = &series.timing;
    double *samples = allocate(budget.repeats, sizeof(double));
    if (!budget.is_warm)
        time_call(&series);
    while (series.calls < budget.warm_up_calls && !first_failure())
        time_call(&series);

    // A call that outlasts the warm-up counts, so that none of a slow peer's is wasted.
    // A call that compiles counts neither as a sample nor against the time.
    double start = now_seconds(), spent = 0, limit = budget.warm_up_seconds + budget.seconds;
    while (timing->runs < budget.repeats && spent <= limit && !first_failure()) {
        double compile_ms = timing->later_compile_ms;
        samples[timing->runs] = time_call(&series);
        if (timing->later_compile_ms > compile_ms) {
            start = now_seconds() - spent;
            continue;
        }
        spent = now_seconds() - start;
        timing->runs += spent >= budget.warm_up_seconds;
    }
    if (timing->runs > 0) {
        timing->median_ms = median(samples, timing->runs);
        timing->worst_ms = samples[timing->runs - 1];
    }
    name_implementations(timing, series.tasks_before);
    free(samples);
    free(series.tasks_before);
    return *timing;
}
