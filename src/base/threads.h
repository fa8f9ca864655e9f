// These functions share work among OpenMP threads. Kernels take a range, and their caller holds the pragma:
// a parallel region inside an inline body would be outlined before its constants arrive.
#ifndef GRAPNEL_BASE_THREADS_H
#define GRAPNEL_BASE_THREADS_H

#include <omp.h>

#include "base/layout.h"
#include "base/tuning.h"

// Per-thread partial results live on the stack.
enum { THREAD_LIMIT = 256 };

// This chunk leaves tuning.grain as it is, and any other scales it. It is SuiteSparse's default.
enum { DEFAULT_CHUNK = 65536 };

// A program sets these for the whole process, or in a context that some of its threads engage.
typedef struct {
    _Atomic int limit; // 0 stands for OpenMP's own number
    _Atomic double chunk;
} ThreadSettings;

extern ThreadSettings world_threads;

// The calling thread follows these settings from now on. NULL stands for world_threads.
void threads_engage(const ThreadSettings *settings);
int thread_limit_of(const ThreadSettings *settings);

typedef struct {
    int limit;
    uint64_t grain; // the least work that is worth a thread
} ThreadBudget;

// Returns the budget that the calling thread holds, or else that of its settings.
ThreadBudget threads_budget(void);
// A task holds its budget, since it sizes arrays by the number of threads while another thread may change the
// settings. This returns what was held before, which the caller must hold again when it is done.
ThreadBudget threads_hold(ThreadBudget budget);

// Holds the budget for a task, and returns what was held before. It leaves a core to the background thread,
// since a whole team would otherwise wait for the member that shares its core with a compiler.
ThreadBudget threads_hold_for_task(void);

// This chooses the number of threads for so many steps of work, which is at least one. Work that is shared at
// all soon takes every thread, since GNU OpenMP ends those that a team leaves out, and has to start them
// again for the next.
static inline int threads_for(uint64_t work) {
    enum { THREADS_PER_GRAIN = 8 };
    ThreadBudget budget = threads_budget();
    if (work < 2 * budget.grain)
        return 1;
    return (int)lesser(work / divide_up(budget.grain, THREADS_PER_GRAIN), (uint64_t)budget.limit);
}

// The number of parts does not depend on the number of threads, so that sums round alike on every run.
static inline int parts_for(uint64_t work, uint64_t limit) {
    return (int)greater(1, lesser(work / tuning.grain, limit));
}

// Returns how many elements to give each thread's scratch space, so that the `count` that it uses share no
// cache line with the next thread's, nor the line that the processor fetches beside it.
static inline uint64_t padded_for_thread(uint64_t count, size_t size) {
    enum { BYTES_APART = 256 };
    return count + divide_up(BYTES_APART, size);
}

// The result is one of `parts` consecutive ranges that cover 0..count and differ in length by at most one.
static inline Range range_part(uint64_t count, int parts, int part) {
    if (parts == 1)
        return (Range){0, count};
    uint64_t length = count / (uint64_t)parts, longer = count % (uint64_t)parts, index = (uint64_t)part;
    uint64_t begin = index * length + lesser(index, longer);
    return (Range){begin, begin + length + (index < longer)};
}

// This runs the statement for each index below the count, on that many threads and with those OpenMP clauses.
// One thread runs a plain loop, since GNU OpenMP makes a system call even for a team of one.
// clang-format off
#define PRAGMA(...) _Pragma(#__VA_ARGS__)
#define PARALLEL_FOR(index, count, threads, clauses, ...) \
    do { \
        int team_size = (threads); \
        __typeof__((count) + 0) index##_end = (count); \
        if (team_size == 1) { \
            for (__typeof__((count) + 0) index = 0; index < index##_end; index++) \
                __VA_ARGS__; \
        } else { \
            PRAGMA(omp parallel for num_threads(team_size) clauses) \
            for (__typeof__((count) + 0) index = 0; index < index##_end; index++) \
                __VA_ARGS__; \
        } \
    } while (0)
// clang-format on

// Returns the thread's number in such a loop. For a plain loop, OpenMP would give its number in a region of
// the program's own.
static inline int thread_among(int threads) {
    return threads == 1 ? 0 : omp_get_thread_num();
}

// Each thread has its own copy of the variable, and the operator combines those.
#define PARALLEL_REDUCE(index, count, threads, op, variable, ...) \
    PARALLEL_FOR(index, count, threads, reduction(op : variable), __VA_ARGS__)

// This gives each part a thread.
#define FOR_EACH_PART(part, parts, ...) PARALLEL_FOR(part, parts, parts, schedule(static), __VA_ARGS__)

// This calls `take` for ranges that cover 0..count. They go to whichever of threads_for(work) threads is
// free, which evens out rows of unequal length. Little work costs no more than a call.
static inline void threads_share(uint64_t count, uint64_t work,
                                 void (*take)(void *shared, Range range, int thread), void *shared) {
    enum { PARTS_PER_THREAD = 32 };
    int threads = threads_for(work), parts = (int)lesser(count, (uint64_t)threads * PARTS_PER_THREAD);
    if (threads == 1) {
        take(shared, (Range){0, count}, 0);
        return;
    }
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (int part = 0; part < parts; part++)
        take(shared, range_part(count, parts, part), omp_get_thread_num());
}

#endif
