#include "base/threads.h"

#include "base/background.h"

ThreadSettings world_threads = {.chunk = DEFAULT_CHUNK};

// In a shared library each thread-local variable costs a call to find, so these two are one.
static _Thread_local struct {
    const ThreadSettings *engaged;
    ThreadBudget held;
} own;

void threads_engage(const ThreadSettings *settings) {
    own.engaged = settings;
}

int thread_limit_of(const ThreadSettings *settings) {
    int limit = settings->limit;
    return limit > 0 ? limit : omp_get_max_threads();
}

static ThreadBudget budget_of(const ThreadSettings *engaged) {
    const ThreadSettings *settings = engaged ? engaged : &world_threads;
    uint64_t grain = tuning.grain;
    double chunk = settings->chunk;
    if (chunk != DEFAULT_CHUNK)
        grain = (uint64_t)fmin((double)grain * chunk / DEFAULT_CHUNK, 0x1p60);
    return (ThreadBudget){(int)lesser((uint64_t)thread_limit_of(settings), THREAD_LIMIT), greater(1, grain)};
}

ThreadBudget threads_budget(void) {
    return own.held.limit > 0 ? own.held : budget_of(own.engaged);
}

ThreadBudget threads_hold(ThreadBudget budget) {
    ThreadBudget before = own.held;
    own.held = budget;
    return before;
}

ThreadBudget threads_hold_for_task(void) {
    enum { FEWEST_TO_SPARE_ONE = 4 };
    if (own.held.limit > 0)
        return own.held;
    ThreadBudget budget = budget_of(own.engaged);
    budget.limit -= budget.limit >= FEWEST_TO_SPARE_ONE && background_is_busy();
    return threads_hold(budget);
}
