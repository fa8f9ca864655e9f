// This finds strong components on the device, after Hong, Rodia and Olukotun (SC 2013). Two kinds of pass
// take turns. Each settles some components, and drops edges that no other component can contain.
//
// A *split* picks a pivot in each weak component. The vertices that it reaches both forwards and backwards
// are its strong component, and no other has vertices on two *sides*: forwards only, backwards only, or
// neither. A *trim* peels the vertices that have no edges left coming in, or none going out.
//
// On a long chain neither finds much to do in parallel. The edges that are left then go to the host's search,
// so the time stays in proportion to the graph.
#include "algo/strong/strong.h"

#include "algo/operations.h"
#include "algo/peel/peel.h"
#include "algo/primitives/primitives.h"
#include "algo/traverse/edges.h"
#include "core/task/launch.h"

extern const KernelFile strong_cl;

static const Recipe recipe = {.file = &strong_cl};

enum { FORWARDS, BACKWARDS, WAYS };

typedef struct {
    Storage edges[WAYS];
    Buffer *counts[WAYS], *stamps[WAYS];
} Pass;

static Pass pass_over(Scope *scope, const Storage *edges) {
    Storage reversed = operand_known_transpose(scope, edges);
    if (!storage_exists(&reversed)) {
        Storage pattern = edges_unweighted(scope, edges);
        reversed = operand_transposed(scope, &pattern);
    }
    return (Pass){.edges = {edges_sorted(scope, edges), edges_sorted(scope, &reversed)}};
}

// A thin round takes as long as the host needs for a few hundred edges. Returns false if there are too many.
static bool peel_both_ways(Scope *scope, Pass *pass) {
    enum { LEAST_RUNS = 8, EDGES_PER_ROUND = 2048 };
    uint64_t patience =
        (uint64_t)LEAST_RUNS * device_tuning()->queued_steps + pass->edges->entries / EDGES_PER_ROUND;
    for (int way = 0; way < WAYS; way++) {
        pass->stamps[way] =
            peel(scope, &(PeelJob){pass->edges[way], pass->counts[way], .patience = (uint32_t)patience});
        if (!pass->stamps[way])
            return false;
    }
    return true;
}

// These two return each vertex's side as a bit, or 0 if it is settled. They return NULL if they give up.
static Buffer *split(Scope *scope, Pass *pass, Buffer *labels, uint64_t seed) {
    uint64_t vertices = pass->edges->row_count, groups = groups_for(vertices);
    Buffer *weak =
        task_run(scope, (Request){.operation = OPERATION_CONNECT, .a = pass->edges[FORWARDS]}).values;
    Buffer *best = zeroed_buffer(scope, vertices, sizeof(uint32_t));
    for (int way = 0; way < WAYS; way++)
        pass->counts[way] = scope_buffer(scope, vertices, sizeof(uint32_t));
    LAUNCH(scope, &recipe, "draw_pivots", groups, writes(best), reads(weak),
           reads_indices(pass->edges[FORWARDS].offsets), reads_indices(pass->edges[BACKWARDS].offsets),
           number(vertices), number(seed));
    LAUNCH(scope, &recipe, "start_at_pivots", groups, writes(pass->counts[FORWARDS]),
           writes(pass->counts[BACKWARDS]), reads(best), reads(weak), number(vertices), number(seed));
    if (!peel_both_ways(scope, pass))
        return NULL;
    Buffer *sides = scope_buffer(scope, vertices, 1),
           *nearness = zeroed_buffer(scope, vertices, sizeof(uint32_t));
    LAUNCH(scope, &recipe, "find_sides", groups, writes(sides), writes(nearness), reads(weak),
           reads(pass->stamps[FORWARDS]), reads(pass->stamps[BACKWARDS]), number(vertices));
    LAUNCH(scope, &recipe, "label_settled", groups, writes(labels), reads(sides), reads(nearness),
           reads(weak), number(vertices));
    return sides;
}

static Buffer *trim(Scope *scope, Pass *pass) {
    uint64_t vertices = pass->edges->row_count;
    pass->counts[FORWARDS] = peel_degrees(scope, &pass->edges[BACKWARDS]);
    pass->counts[BACKWARDS] = peel_degrees(scope, &pass->edges[FORWARDS]);
    if (!peel_both_ways(scope, pass))
        return NULL;
    Buffer *sides = scope_buffer(scope, vertices, 1);
    LAUNCH(scope, &recipe, "find_standing", groups_for(vertices), writes(sides),
           reads(pass->stamps[FORWARDS]), reads(pass->stamps[BACKWARDS]), number(vertices));
    return sides;
}

// Leaves the edges that are still to be settled, and returns false if it has given up. Its own scope frees
// what only this pass needs.
static bool take_pass(Scope *outer, Storage *edges, Buffer *labels, uint64_t number) {
    Scope scope;
    scope_open_within(&scope, outer);
    scope.backend = outer->backend;
    Pass pass = pass_over(&scope, edges);
    Buffer *sides = number % 2 ? trim(&scope, &pass) : split(&scope, &pass, labels, number);
    if (sides)
        *edges = edges_passing(&scope, pass.edges, function_builtin(OP_BAND, BUILTIN(UINT8)), sides);
    operand_count(&scope, edges);
    if (sides && !scope_failed(&scope))
        scope_pin(outer, edges);
    scope_check(outer, scope_close(&scope));
    return sides && !scope_failed(outer);
}

static Result run(Scope *scope, const Request *request) {
    enum { LEAST_SHARE = 8 };
    Storage edges = edges_sorted(scope, &request->a);
    uint64_t vertices = request->a.row_count;
    Buffer *labels = scope_buffer(scope, vertices, sizeof(uint32_t));
    LAUNCH(scope, &recipe, "label_apart", groups_for(vertices), writes(labels), number(vertices));
    // A split and a trim together must drop a share of the edges.
    for (uint64_t pass = 0, before = edges.entries;
         edges.entries > 0 && take_pass(scope, &edges, labels, pass); pass++) {
        if (pass % 2 && before - edges.entries < divide_up(before, LEAST_SHARE))
            break;
        before = pass % 2 ? edges.entries : before;
    }
    if (edges.entries > 0 && !scope_failed(scope)) {
        Request rest = {.operation = OPERATION_STRONG, .a = edges, .parameters = &(StrongParameters){true}};
        Buffer *found = task_run(scope, rest).values;
        labels = edges.entries == request->a.entries ? found : gather(scope, found, labels);
    }
    return result_of(vertex_values(BUILTIN(INT32), labels));
}

static bool accepts(const Request *request) {
    return !((const StrongParameters *)request->parameters)->is_sequential;
}

static Cost cost(const Request *request) {
    double edges = (double)request->a.entries, vertices = (double)request->a.row_count;
    return (Cost){.bytes = SORT_BYTES_PER_ENTRY * edges + 200 * vertices,
                  .gathers = 4 * edges,
                  .launches = edges < 8 * vertices ? 200 + sqrt(vertices) : 200,
                  .waits = 16};
}

const Implementation strong_opencl = {
    .name = "strong_opencl",
    .description = "Searches both ways from a pivot in each weak component, and trims what is left",
    .operation = OPERATION_STRONG,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
