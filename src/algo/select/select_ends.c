// This keeps the entries of a square A for which op(b(i), b(j)) is true, such as the edges that lead to a
// vertex of higher degree. b must have an entry at both ends of every edge.
#include "algo/operations.h"
#include "algo/primitives/filter.h"
#include "algo/primitives/primitives.h"
#include "core/task/host.h"

static Result run(Scope *scope, const Request *request) {
    Storage graph = operand_sparse(scope, &request->a), keys = operand_dense(scope, &request->b);
    Storage answers = storage_pattern_only(graph);
    keys.present = NULL;
    // With one vertex, every row and column is 0.
    Buffer *rows = graph.row_count > 1 ? rows_of_entries(scope, &graph) : graph.columns;
    evaluate(scope, combination_by(&request->op), (Side){&keys, rows}, (Side){&keys, graph.columns}, &answers,
             false);
    const bool *keeps_all = answers.iso ? host_read(scope, answers.values) : NULL;
    if (storage_is_empty(&graph) || (keeps_all && !*keeps_all))
        return result_of(storage_empty(graph.type, graph.row_count, graph.column_count));
    return result_of(keeps_all ? entries_at(scope, &graph, NULL)
                               : entries_flagged(scope, &graph, answers.values));
}

static Cost cost(const Request *request) {
    double entries = (double)request->a.entries;
    return (Cost){.bytes = 32 * entries, .gathers = entries, .launches = 7, .waits = 1};
}

ON_BOTH_DEVICES(select_ends, .description = "Keeps the edges whose two ends pass a comparison",
                .operation = OPERATION_SELECT_ENDS, .format = "csr", .cost = cost, .run = run);

const OperationEntry operation_select_ends = {
    .name = "select_ends",
    .plan = plan_as_given,
    .only_moves = true,
};
