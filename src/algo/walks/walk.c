// This makes random walks by the rules of steps.h. Nearly every read of a step misses the caches. A device
// hides that behind its other items, and a thread of the host behind the other walks of a *troop*.
#include "algo/walks/walks.h"

#include "algo/primitives/primitives.h"
#include "algo/traverse/adjacency.h"
#include "algo/walks/steps.h"
#include "base/prefetch.h"
#include "core/task/launch.h"

extern const KernelFile walks_cl;

enum { TROOP = 32 };

typedef struct {
    Terrain terrain;
    Picks starts;
    uint64_t start_count, seed, length;
    uint32_t *walks;
} Walking;

INLINE void prefetch_weights(const Terrain *t, uint32_t vertex) {
    Range row = pattern_positions_in_line(t->graph, vertex);
    for (uint64_t quarter = 0; quarter <= 4; quarter++)
        index_prefetch(t->weight_before, row.begin + (row.end - row.begin) * quarter / 4);
}

// Each loop starts to fetch what the next one reads.
static void step_troop(const Terrain *t, uint64_t *randoms, uint32_t *previous, uint32_t *vertices,
                       size_t size) {
    uint64_t edges[TROOP];
    for (size_t k = 0; t->weight_before.data && k < size; k++)
        if (vertices[k] != WALK_ENDED)
            prefetch_weights(t, vertices[k]);
    for (size_t k = 0; k < size; k++) {
        edges[k] = propose_edge(t, &randoms[k], vertices[k]);
        if (edges[k] != NOWHERE)
            index_prefetch(t->graph.columns, edges[k]);
    }
    for (size_t k = 0; k < size; k++) {
        uint32_t next = take_step(t, &randoms[k], previous[k], vertices[k], edges[k]);
        previous[k] = vertices[k];
        vertices[k] = next;
        if (next != WALK_ENDED)
            index_prefetch(t->graph.offsets, next);
    }
}

static void walk_troops(void *shared, Range walks, int thread) {
    (void)thread;
    const Walking w = *(const Walking *)shared;
    uint64_t randoms[TROOP];
    uint32_t previous[TROOP], vertices[TROOP];
    for (uint64_t first = walks.begin; first < walks.end; first += TROOP) {
        size_t size = lesser(TROOP, walks.end - first);
        for (size_t k = 0; k < size; k++) {
            randoms[k] = splitmix_at(w.seed, first + k);
            previous[k] = WALK_ENDED;
            vertices[k] = (uint32_t)pick_at(w.starts, (first + k) % w.start_count);
        }
        for (uint64_t step = 0; step < w.length; step++) {
            if (step > 0)
                step_troop(&w.terrain, randoms, previous, vertices, size);
            for (size_t k = 0; k < size; k++)
                w.walks[(first + k) * w.length + step] = vertices[k];
        }
    }
}

static Argument bits_of(float bias) {
    uint32_t bits = 0;
    memcpy(&bits, &bias, sizeof bits);
    return number(bits);
}

static Result run(Scope *scope, const Request *request) {
    const WalkParameters *p = request->parameters;
    Storage graph = sorted_adjacency(scope, &request->a);
    Buffer *weights = p->is_weighted ? scan(scope, value_of_each(scope, &graph), UINT64_MAX) : NULL;
    Selection starts = storage_exists(&request->b)
                           ? selection_of_list(value_of_each(scope, &request->b), false)
                           : selection_of_range(0, graph.row_count);
    Storage walks = storage_empty(BUILTIN(INT32), request->output.row_count, request->output.column_count);
    walks.format = FORMAT_DENSE;
    walks.entries = storage_cells(&walks);
    walks.values = scope_buffer(scope, walks.entries, sizeof(uint32_t));
    if (scope_on_device(scope)) {
        LAUNCH(scope, &(Recipe){.file = &walks_cl}, "walk", groups_for(walks.row_count), writes(walks.values),
               pattern_of(&graph), reads_indices(weights), picks_of(&starts), number(starts.count),
               number(p->seed), bits_of(p->back), bits_of(p->near), bits_of(p->far), number(walks.row_count),
               number(walks.column_count));
    } else {
        Walking w = {
            {host_pattern(scope, &graph), host_read_indices(scope, weights), p->back, p->near, p->far},
            host_picks(scope, &starts),
            starts.count,
            p->seed,
            walks.column_count,
            host_write(scope, walks.values)};
        share_watched(scope, walks.row_count, walks.entries, walk_troops, &w);
    }
    return result_of(traverse_finish(scope, &walks));
}

static Cost cost(const Request *request) {
    const WalkParameters *p = request->parameters;
    double length = (double)request->output.column_count, steps = (double)request->output.row_count * length;
    double reads = 2 + (p->is_weighted ? 4 : 0) + (p->back != p->near || p->near != p->far ? 8 : 0);
    return (Cost){.bytes = 10 * steps + (p->is_weighted ? 16 * (double)request->a.entries : 0),
                  .gathers = reads * steps,
                  .serial_steps = reads * length,
                  .launches = 3};
}

ON_BOTH_DEVICES(walk, .description = "Random walks, many of which wait for memory at once",
                .operation = OPERATION_WALK, .format = "csr", .cost = cost, .run = run);

const OperationEntry operation_walk = {
    .name = "walk",
    .plan = plan_as_given,
    .only_moves = true,
    .parameters_size = PARAMETERS_SIZE(WalkParameters),
};
