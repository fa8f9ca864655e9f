// This runs the rounds of boruvka.h on the host or the device. An edge inside a tree is never offered again.
// Most of a forest usually comes from a few light edges for each vertex. So those go first, and most of the
// others are then read only once, as in Filter-Kruskal (Osipov, Sanders and Singler, ALENEX 2009).
#include "algo/spanning/spanning.h"

#include "algo/operations.h"
#include "algo/primitives/filter.h"
#include "algo/primitives/primitives.h"
#include "algo/primitives/watched.h"
#include "algo/sort/items.h"
#include "algo/sort/order_keys.h"
#include "algo/spanning/boruvka.h"
#include "base/threads.h"
#include "core/task/launch.h"

extern const KernelFile spanning_cl;

static const Recipe recipe = {.file = &spanning_cl};

// These buffers hold the arrays of a Boruvka.
typedef struct {
    Buffer *sources, *targets, *keys, *is_chosen, *parents, *lightest;
    uint64_t vertices, edges;
} Forest;

#define FOREST_ARGUMENTS(f)                                                               \
    writes_indices((f)->sources), writes_indices((f)->targets), reads_indices((f)->keys), \
        writes((f)->is_chosen), writes((f)->parents), writes((f)->lightest)

static Boruvka on_host(Scope *scope, const Forest *f) {
    return (Boruvka){host_write_indices(scope, f->sources), host_write_indices(scope, f->targets),
                     host_read_indices(scope, f->keys),     host_write(scope, f->is_chosen),
                     host_write(scope, f->parents),         host_write(scope, f->lightest)};
}

static void plant_trees(Scope *scope, const Forest *f) {
    if (scope_on_device(scope)) {
        LAUNCH(scope, &recipe, "plant_trees", groups_for(f->vertices), FOREST_ARGUMENTS(f),
               number(f->vertices));
        return;
    }
    const Boruvka b = on_host(scope, f);
    if (!scope_failed(scope))
        PARALLEL_FOR(vertex, f->vertices, threads_for(f->vertices), schedule(static),
                     boruvka_plant(&b, (uint32_t)vertex));
}

static void join_trees(Scope *scope, const Forest *f, Buffer *edges) {
    uint64_t count = edges->count;
    if (scope_on_device(scope)) {
        LAUNCH(scope, &recipe, "join_trees", groups_for(count), FOREST_ARGUMENTS(f), reads_indices(edges),
               number(count));
        return;
    }
    const Boruvka b = on_host(scope, f);
    Indices list = host_read_indices(scope, edges);
    if (!scope_failed(scope))
        PARALLEL_FOR(k, count, threads_for(2 * count), schedule(static) firstprivate(b),
                     boruvka_join(&b, (uint32_t)index_at(list, k)));
}

// Returns those of the edges that have been offered. A missing list stands for all.
static Buffer *offer_edges(Scope *scope, const Forest *f, Buffer *edges, uint32_t limit) {
    uint64_t count = edges ? edges->count : f->edges;
    Buffer *is_offered = scope_buffer(scope, count, 1);
    if (scope_on_device(scope)) {
        LAUNCH(scope, &recipe, "offer_edges", groups_for(count), FOREST_ARGUMENTS(f), writes(is_offered),
               reads_indices(edges), number(count), number(limit));
    } else {
        const Boruvka b = on_host(scope, f);
        Indices list = host_read_indices(scope, edges);
        uint8_t *flags = host_write(scope, is_offered);
        if (!scope_failed(scope))
            PARALLEL_FOR(k, count, threads_for(4 * count), schedule(guided) firstprivate(b),
                         flags[k] = boruvka_offer(&b, (uint32_t)position_at(list, k), limit));
    }
    Buffer *offered = compact(scope, is_offered);
    scope_unpin(scope, is_offered);
    if (!edges || !offered || offered->count == 0)
        return offered;
    Buffer *kept = gather(scope, edges, offered);
    scope_unpin(scope, edges);
    scope_unpin(scope, offered);
    return kept;
}

// Joins trees until no edge that is lighter than the limit leads from one to another.
static void grow(Scope *scope, const Forest *f, uint32_t limit) {
    Buffer *edges = offer_edges(scope, f, NULL, limit);
    for (uint64_t round = 0; edges && edges->count > 0 && scope_goes_on(scope, round, 0); round++) {
        join_trees(scope, f, edges);
        edges = offer_edges(scope, f, edges, NO_EDGE);
    }
}

// Returns an edge than which about that many are lighter.
static uint32_t edge_of_rank(Scope *scope, const Forest *f, uint64_t rank) {
    enum { SAMPLES = 256 };
    Buffer *sample = scope_buffer(scope, SAMPLES, sizeof(uint32_t));
    uint32_t *edges = host_write(scope, sample);
    SortItem items[SAMPLES], spare[SAMPLES];
    for (uint32_t k = 0; edges && k < SAMPLES; k++)
        items[k].position = edges[k] = (uint32_t)(f->edges * k / SAMPLES);
    Indices keys = host_read_indices(scope, gather(scope, f->keys, sample));
    if (scope_failed(scope))
        return NO_EDGE;
    for (uint32_t k = 0; k < SAMPLES; k++)
        items[k].key = keys.data ? index_at(keys, k) : 0;
    items_sort(&(ItemOrder){0}, items, spare, SAMPLES);
    return (uint32_t)items[divide_up(rank * SAMPLES, f->edges)].position;
}

static Result run(Scope *scope, const Request *request) {
    enum { LIGHT_PER_VERTEX = 2 };
    const SpanningParameters *parameters = request->parameters;
    Storage sorted = operand_sorted(scope, &request->a), graph = operand_sparse(scope, &sorted);
    Forest f = {.sources = rows_of_entries(scope, &graph),
                .targets = duplicate(scope, graph.columns),
                .keys = graph.iso ? NULL : order_keys(scope, &graph, parameters->is_greatest),
                .is_chosen = zeroed_buffer(scope, graph.entries, 1),
                .vertices = graph.row_count,
                .edges = graph.entries};
    f.parents = scope_buffer(scope, f.vertices, sizeof(uint32_t));
    f.lightest = scope_buffer(scope, f.vertices, sizeof(uint32_t));
    plant_trees(scope, &f);
    uint64_t light = LIGHT_PER_VERTEX * f.vertices;
    if (f.edges > 2 * light)
        grow(scope, &f, edge_of_rank(scope, &f, light));
    grow(scope, &f, NO_EDGE);
    return scope_failed(scope) ? (Result){0} : result_of(entries_flagged(scope, &graph, f.is_chosen));
}

static Cost cost(const Request *request) {
    double edges = (double)request->a.entries, vertices = (double)request->a.row_count;
    return (Cost){
        .bytes = 40 * edges + 300 * vertices, .gathers = edges + 40 * vertices, .launches = 100, .waits = 16};
}

ON_BOTH_DEVICES(spanning, .description = "Boruvka's rounds, first on the light edges and then on the rest",
                .operation = OPERATION_SPANNING, .format = "csr", .cost = cost, .run = run);

const OperationEntry operation_spanning = {
    .name = "spanning",
    .plan = plan_as_given,
    .only_moves = true,
    .parameters_size = PARAMETERS_SIZE(SpanningParameters),
};
