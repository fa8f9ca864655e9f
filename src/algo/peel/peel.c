// This finds core numbers and trusses by the peeling of peeling.h. The graph is symmetric and has edges.
#include "algo/peel/peel.h"

#include "algo/operations.h"
#include "algo/peel/peeling.h"
#include "algo/primitives/primitives.h"
#include "algo/traverse/edges.h"

Buffer *peel(Scope *scope, const PeelJob *job) {
    if (scope_failed(scope))
        return NULL;
    Buffer *stamps = scope_buffer(scope, job->counts->count, sizeof(uint32_t));
    fill(scope, stamps, &(uint32_t){STANDING});
    bool is_done =
        !scope_failed(scope) && (scope_on_device(scope) ? peel_on_device : peel_on_host)(scope, job, stamps);
    return is_done ? stamps : NULL;
}

Buffer *peel_degrees(Scope *scope, const Storage *graph) {
    Buffer *degrees = scope_buffer(scope, graph->row_count, sizeof(uint32_t));
    if (!scope_failed(scope))
        (scope_on_device(scope) ? peel_degrees_on_device : peel_degrees_on_host)(scope, graph, degrees);
    return degrees;
}

static Storage core_numbers(Scope *scope, const Storage *graph) {
    PeelJob job = {.graph = *graph, .counts = peel_degrees(scope, graph), .raises_level = true};
    return vertex_values(BUILTIN(INT32), peel(scope, &job));
}

static Storage triangles_left(Scope *scope, const Storage *graph, uint32_t level) {
    Storage left = *graph;
    left.values = scope_buffer(scope, graph->entries, sizeof(uint32_t));
    left.iso = false;
    left.owner = NULL;
    if (graph->iso)
        fill(scope, left.values, host_read(scope, graph->values));
    else
        copy_range(scope, left.values, 0, graph->values, (Range){0, graph->entries});
    peel(scope, &(PeelJob){left, left.values, rows_of_entries(scope, graph), .level = level});
    return left;
}

static Result run(Scope *scope, const Request *request) {
    const PeelParameters *parameters = request->parameters;
    Storage graph = edges_sorted(scope, &request->a);
    if (scope_failed(scope))
        return (Result){0};
    return result_of(parameters->of_edges ? triangles_left(scope, &graph, parameters->level)
                                          : core_numbers(scope, &graph));
}

// Every vertex falls, but usually only a few of the edges do.
static Cost cost(const Request *request) {
    double edges = (double)request->a.entries, vertices = (double)request->a.row_count;
    return (Cost){.bytes = 8 * edges + 32 * vertices,
                  .gathers = edges + 8 * vertices,
                  .launches = 16 + sqrt(edges) / 8,
                  .waits = 4};
}

ON_BOTH_DEVICES(peel, .description = "Removes vertices or edges whose counts have fallen, each of them once",
                .operation = OPERATION_PEEL, .format = "csr", .cost = cost, .run = run);

const OperationEntry operation_peel = {
    .name = "peel",
    .plan = plan_as_given,
    .only_moves = true,
    .parameters_size = PARAMETERS_SIZE(PeelParameters),
};
