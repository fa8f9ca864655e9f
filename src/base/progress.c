#include "base/progress.h"

#include "grapnel_graph.h"

static _Thread_local struct {
    gn_analysis_callback callback;
    void *data;
} watcher;

void gn_watch_analyses(gn_analysis_callback callback, void *data) {
    watcher.callback = callback;
    watcher.data = data;
}

GrB_Info report_progress(uint64_t done, uint64_t total) {
    if (!watcher.callback || watcher.callback(done, total, watcher.data))
        return GrB_SUCCESS;
    return FAIL(GN_INTERRUPTED, "the callback interrupted the analysis");
}
