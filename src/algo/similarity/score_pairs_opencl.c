// This scores pairs on the device. The sums of their shares are  C<pairs> = N plus.first N',  where N(u, w)
// is the share of w. Of two pairs that mirror each other, only the one that starts at the higher degree is in
// the mask, since a product scans the row of the other end.
#include "algo/similarity/similarity.h"

#include "algo/mxv/mxv.h"
#include "algo/primitives/primitives.h"
#include "core/task/launch.h"

extern const KernelFile score_pairs_cl;

static Storage falling_pairs(Scope *scope, const Storage *pairs, const Storage *neighbours) {
    Storage degrees = row_lengths(scope, neighbours);
    if (scope_failed(scope))
        return *pairs;
    degrees.present = NULL;
    degrees.owner = NULL;
    degrees.entries = degrees.column_count;
    Function is_at_least = function_builtin(OP_GE, degrees.type);
    is_at_least.z = BUILTIN(BOOL);
    return task_run(
        scope, (Request){.operation = OPERATION_SELECT_ENDS, .a = *pairs, .b = degrees, .op = is_at_least});
}

static Storage sums_of_shares(Scope *scope, const ScoredGraph *graph, const Storage *mask) {
    Type *type = graph->shares ? BUILTIN(UINT64) : BUILTIN(UINT32);
    Storage shares = graph->neighbours;
    if (graph->shares) {
        shares = storage_pattern_only(shares);
        shares.type = type;
        shares.iso = false;
        shares.values = gather(scope, graph->shares, shares.columns);
    }
    if (storage_is_empty(mask))
        return storage_empty(type, mask->row_count, mask->column_count);
    Storage sums =
        task_run(scope, (Request){.operation = OPERATION_MXM,
                                  .output = storage_empty(type, mask->row_count, mask->column_count),
                                  .mask = structure_of(mask),
                                  .a = shares,
                                  .b = graph->neighbours,
                                  .transpose_b = true,
                                  .op = function_builtin(graph->shares ? OP_FIRST : OP_ONE, type),
                                  .add = function_builtin(OP_PLUS, type)});
    return operand_sorted(scope, &sums);
}

static Result run(Scope *scope, const Request *request) {
    ScoredGraph graph = scored_graph(scope, request);
    Storage pairs = pairs_to_score(scope, request);
    if (scope_failed(scope))
        return (Result){0};
    bool is_symmetric = pairs_are_symmetric(request);
    Storage mask = is_symmetric ? falling_pairs(scope, &request->b, &graph.neighbours) : request->b;
    Storage sums = sums_of_shares(scope, &graph, &mask);
    Recipe recipe = {.file = &score_pairs_cl};
    recipe_type(&recipe, "score_t", pairs.type);
    recipe_type(&recipe, "sum_t", sums.type);
    LAUNCH(scope, &recipe, "score_pairs", groups_for(pairs.entries), writes(pairs.values), pattern_of(&pairs),
           pattern_of(&sums), values_of(&sums), pattern_of(&graph.neighbours), number(graph.measure),
           number(graph.fraction_bits), number(is_symmetric), number(pairs.entries));
    return result_of(pairs);
}

const Implementation score_pairs_opencl = {
    .name = "score_pairs_opencl",
    .description = "Scores pairs of vertices from a masked product",
    .operation = OPERATION_SCORE_PAIRS,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .cost = score_pairs_cost,
    .run = run,
};
