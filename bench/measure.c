#include "measure.h"

#include <stdarg.h>
#include <time.h>

#include "check.h"
#include "grapnel.h"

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

static double time_call(Step reset, Step timed, void *state, uint64_t *tasks_before) {
    if (reset)
        reset(state);
    for (size_t i = 0; i < gn_implementation_count(); i++)
        tasks_before[i] = gn_implementation_task_count(i);
    double start = now_seconds();
    timed(state);
    return 1e3 * (now_seconds() - start);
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
        uint64_t tasks = gn_implementation_task_count(i) - tasks_before[i];
        if (tasks > 0)
            timing_note(timing, "%s*%" PRIu64, gn_implementation_get(i)->name, tasks);
    }
}

Timing measure(Budget budget, Step reset, Step timed, void *state) {
    uint64_t *tasks_before = allocate(gn_implementation_count(), sizeof(uint64_t));
    double *samples = allocate(budget.repeats, sizeof(double));
    Timing timing = {.cold_ms = budget.is_warm ? 0 : time_call(reset, timed, state, tasks_before)};

    // A call that outlasts the warm-up counts, so that none of a slow peer's is wasted.
    double start = now_seconds(), spent = 0, limit = budget.warm_up_seconds + budget.seconds;
    for (unsigned call = 2; timing.runs < budget.repeats && spent <= limit && !first_failure(); call++) {
        double ms = samples[timing.runs] = time_call(reset, timed, state, tasks_before);
        if (ms > timing.slowest_ms) {
            timing.slowest_ms = ms;
            timing.slowest_call = call;
        }
        spent = now_seconds() - start;
        timing.runs += spent >= budget.warm_up_seconds;
    }
    if (timing.runs > 0) {
        timing.median_ms = median(samples, timing.runs);
        timing.worst_ms = samples[timing.runs - 1];
    }
    name_implementations(&timing, tasks_before);
    free(samples);
    free(tasks_before);
    return timing;
}
