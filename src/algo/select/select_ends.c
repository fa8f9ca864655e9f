// This keeps the entries of a square A for which op(b(i), b(j)) is true, such as the edges that lead to a
// vertex of higher degree. b must have an entry at both ends of every edge. If the request has an `add`, the
// result is the sum of those entries.
#include "algo/operations.h"
#include "algo/primitives/filter.h"
#include "algo/primitives/primitives.h"
#include "algo/traverse/edges.h"
#include "base/threads.h"
#include "core/task/host.h"

// ---- The weight of a cut, for which the host needs no copy of the edges

typedef struct {
    Pattern graph;
    const int64_t *keys;
    const double *weights;
} CutWeighing;

static bool weighs_cut(const Request *request, const Storage *graph, const Storage *keys) {
    return request->add.opcode == OP_PLUS && request->add.z == BUILTIN(FP64) &&
           graph->type == BUILTIN(FP64) && request->op.opcode == OP_NE && request->op.x == BUILTIN(INT64) &&
           keys->type == BUILTIN(INT64) && !keys->iso && !storage_is_empty(graph);
}

INLINE double weigh_range(CutWeighing cut, Range edges, bool are_equal) {
    uint64_t count = 0;
    double sum = 0;
    for (uint64_t k = edges.begin, line = pattern_line(cut.graph, k); k < edges.end; line++) {
        int64_t own = cut.keys[pattern_row_of(cut.graph, line)];
        double of_row = 0;
        for (uint64_t end = lesser(index_at(cut.graph.offsets, line + 1), edges.end); k < end; k++) {
            bool crosses = cut.keys[index_at(cut.graph.columns, k)] != own;
            count += crosses;
            // A choice between values would be a branch, which is often mispredicted.
            of_row += are_equal ? 0 : cut.weights[k] * crosses;
        }
        sum += are_equal ? 0 : of_row;
    }
    return are_equal ? (double)count * cut.weights[0] : sum;
}

// Returns the weight in each of several ranges of the edges. The weights are finite.
static Storage weigh_cut(Scope *scope, const Storage *graph, const Storage *keys) {
    int parts = parts_for(graph->entries, THREAD_LIMIT);
    Buffer *buffer = scope_buffer(scope, (uint64_t)parts, sizeof(double));
    CutWeighing cut = {host_pattern(scope, graph), host_read(scope, keys->values),
                       host_read(scope, graph->values)};
    double *sums = host_write(scope, buffer);
    if (scope_failed(scope))
        return (Storage){0};
    PARALLEL_FOR(part, parts, threads_for(graph->entries), schedule(dynamic), {
        Range edges = range_part(graph->entries, parts, part);
        sums[part] = graph->iso ? weigh_range(cut, edges, true) : weigh_range(cut, edges, false);
    });
    return vertex_values(BUILTIN(FP64), buffer);
}

// ---- The operation

static Result run(Scope *scope, const Request *request) {
    Storage graph = operand_sparse(scope, &request->a), keys = operand_dense(scope, &request->b);
    if (!scope_on_device(scope) && weighs_cut(request, &graph, &keys))
        return result_of(weigh_cut(scope, &graph, &keys));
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

// An implementation gives the entries, or may give partial sums of them where only the sum is wanted.
static Result plan(Scope *scope, Request *request) {
    Result kept = dispatch(scope, request);
    if (!function_exists(&request->add) || scope_failed(scope))
        return kept;
    return result_of(
        task_run(scope, (Request){.operation = OPERATION_M_REDUCE, .a = kept.storage, .add = request->add}));
}

const OperationEntry operation_select_ends = {
    .name = "select_ends",
    .plan = plan,
    .only_moves = true,
};
