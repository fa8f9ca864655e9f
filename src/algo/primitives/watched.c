#include "algo/primitives/watched.h"

#include "base/progress.h"
#include "base/threads.h"

bool scope_goes_on(Scope *scope, uint64_t done, uint64_t total) {
    if (!scope_failed(scope))
        scope_check(scope, report_progress(done, total));
    return !scope_failed(scope);
}

void share_watched(Scope *scope, uint64_t count, uint64_t work,
                   void (*take)(void *shared, Range range, int thread), void *shared) {
    enum { MOST_PARTS = 4096 };
    int threads = threads_for(work), parts = parts_for(work, lesser(count, MOST_PARTS));
    _Atomic GrB_Info status = scope->status;
    PARALLEL_FOR(part, parts, threads, schedule(dynamic), {
        if (status != GrB_SUCCESS)
            continue;
        Range range = range_part(count, parts, part);
        take(shared, range, thread_among(threads));
        if (thread_among(threads) == 0)
            status = report_progress(range.end, count);
    });
    scope_check(scope, status);
    // The other threads may have taken every range.
    scope_goes_on(scope, count, count);
}
