// This is what the host and the device share of a search for communities, and all of label propagation.
#include "algo/communities/communities.h"

#include "algo/communities/groups.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "algo/primitives/watched.h"
#include "algo/traverse/traverse.h"

// Once a large share of the vertices has moved, nearly all would wake, and it is cheaper not to ask which.
bool sweep_needs_waking(Scope *scope, Sweep *sweep, Turnover turnover) {
    enum { LARGE_SHARE = 8 };
    scope_unpin(scope, sweep->awake);
    bool wakes_some = !sweep_settles(sweep, turnover) && turnover.moves < sweep->rows.count / LARGE_SHARE;
    sweep->awake = wakes_some ? zeroed_buffer(scope, sweep->rows.count, sizeof(uint32_t)) : NULL;
    return wakes_some;
}

static RowBuffers rows_of_graph(Scope *scope, const Request *request) {
    Storage graph = traverse_graph(scope, request);
    const uint32_t *common = graph.iso ? host_read(scope, graph.values) : NULL;
    return (RowBuffers){.starts = graph.offsets,
                        .lengths = lengths_between(scope, graph.offsets),
                        .columns = words_of_indices(scope, graph.columns),
                        .weights = graph.iso ? NULL : graph.values,
                        .common_weight = common ? *common : 0,
                        .count = graph.row_count,
                        .entries = graph.entries};
}

static Buffer *propagated_labels(Scope *scope, const CommunitySearch *search, const ElectionSteps *steps,
                                 const RowBuffers *rows) {
    Sweep sweep = {.rule = RULE_MAJORITY, .rows = *rows, .labels = groups_of_one(scope, rows->count)};
    for (bool is_settled = false; !is_settled && *search->iterations < search->most_iterations;
         ++*search->iterations) {
        scope_goes_on(scope, *search->iterations, search->most_iterations);
        is_settled = steps->sweep(scope, &sweep).moves == 0;
    }
    return sweep.labels;
}

Result communities_run(Scope *scope, const Request *request, const ElectionSteps *steps) {
    const CommunitySearch *search = request->parameters;
    *search->iterations = 0;
    RowBuffers rows = rows_of_graph(scope, request);
    Storage result = storage_empty(BUILTIN(INT32), 1, rows.count);
    result.format = FORMAT_DENSE;
    result.entries = rows.count;
    result.values = search->method == SEARCH_BY_LABELS ? propagated_labels(scope, search, steps, &rows)
                                                       : leiden_labels(scope, request, steps, &rows);
    return result_of(result);
}

Cost communities_cost(const Request *request) {
    const CommunitySearch *search = request->parameters;
    bool has_levels = search->method != SEARCH_BY_LABELS;
    double sweeps = has_levels ? 40 : (double)lesser(search->most_iterations, 10);
    double passes = has_levels ? 20 : sweeps, steps = (double)(request->a.entries + 4 * request->a.row_count);
    return (Cost){.bytes = 8 * passes * steps,
                  .gathers = 2 * passes * steps,
                  .launches = 2 * BATCHES * sweeps,
                  .waits = 2 * sweeps};
}

const OperationEntry operation_communities = {
    .name = "communities",
    .plan = plan_as_given,
    .parameters_size = PARAMETERS_SIZE(CommunitySearch),
};
