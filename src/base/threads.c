#include "base/threads.h"

#include "base/background.h"

ThreadSettings world_threads = {.chunk = DEFAULT_CHUNK};

static _Thread_local const ThreadSettings *engaged;
static _Thread_local ThreadBudget held;

void threads_engage(const ThreadSettings *settings) {
    engaged = settings;
}

int thread_limit_of(const ThreadSettings *settings) {
    int limit = settings->limit;
    return limit > 0 ? limit : omp_get_max_threads();
}

ThreadBudget threads_budget(void) {
    if (held.limit > 0)
        return held;
    const ThreadSettings *settings = engaged ? engaged : &world_threads;
    double grain = (double)tuning.grain * settings->chunk / DEFAULT_CHUNK, most = 0x1p60;
    return (ThreadBudget){(int)lesser((uint64_t)thread_limit_of(settings), THREAD_LIMIT),
                          greater(1, (uint64_t)(grain < most ? grain : most))};
}

ThreadBudget threads_hold(ThreadBudget budget) {
    ThreadBudget before = held;
    held = budget;
    return before;
}

ThreadBudget threads_hold_for_task(void) {
    enum { FEWEST_TO_SPARE_ONE = 4 };
    ThreadBudget budget = threads_budget();
    budget.limit -= held.limit == 0 && budget.limit >= FEWEST_TO_SPARE_ONE && background_is_busy();
    return threads_hold(budget);
}
