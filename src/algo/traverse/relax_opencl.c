// This finds shortest paths on the device. It launches the rounds of relax.cl until no vertex is near or
// deferred.
#include "algo/traverse/frontiers.h"

#include "algo/mxv/mxv.h"
#include "algo/primitives/move.h"
#include "algo/traverse/atomic_word.h"
#include "algo/traverse/light_weights.h"
#include "base/tuning.h"

extern const KernelFile relax_cl;

// A round with one part in this of all edges sets the horizon.
enum { HEAVY_SHARE = 32 };

// Even a shallow graph takes two or three times this many rounds.
enum { LEAST_LAUNCHES = 20 };

// These are distances.
typedef struct {
    double width, least_width; // The first bucket is so wide, and none is narrower than the second.
    double to_horizon;         // The horizon lies this far ahead, unless that is 0.
} Buckets;

static Recipe recipe_for(const Storage *graph, Type *type, bool has_weights) {
    Recipe recipe = frontiers_recipe(&relax_cl, graph);
    bool is_deep = frontiers_may_be_deep(graph);
    recipe_type(&recipe, "distance_t", scalar_is_integer(type->code) ? type_unsigned(type->size) : type);
    recipe_type(&recipe, "bits_t", type_unsigned(type->size));
    recipe_number(&recipe, "HAS_WEIGHTS", has_weights);
    recipe_number(&recipe, "IS_DEEP", is_deep);
    recipe_number(&recipe, "QUEUED_EDGES", is_deep ? device_tuning()->queued_edges : 1);
    recipe_number(&recipe, "QUEUED_STEPS", device_tuning()->queued_steps);
    recipe_number(&recipe, "QUEUED_ROW", 2 * DEEP_DEGREE);
    recipe_number(&recipe, "BUSY_ROUNDS", 2 * device_tuning()->deep_levels);
    return recipe;
}

// A busy round has too many edges to run ahead. It also repays a share of the pass over all vertices that
// narrowing a bucket takes.
static uint64_t busy_edges(const Frontiers *f) {
    enum { ROUNDS_PER_PASS = 64 };
    return greater(f->groups * device_tuning()->queued_edges / 8, f->vertices / ROUNDS_PER_PASS);
}

// No width is 0, even where the distances are integers.
static Argument width_argument(double width, const Type *type) {
    return number(greater(1, distance_bits(width, type)));
}

static void relax_rounds(Scope *scope, Frontiers *f, const Storage *distances, Buffer *weights,
                         Buffer *stamps, Buckets buckets, uint64_t cutoff) {
    Argument arguments[] = {
        number(0),
        writes(f->rounds),
        writes(f->pieces),
        writes(distances->values),
        writes(stamps),
        writes(scope_buffer(scope, 2 * f->vertices, sizeof(uint32_t))),
        reads(f->graph.offsets),
        reads(f->graph.columns),
        reads(weights),
        number(f->vertices),
        number(f->capacity),
        number(f->target),
        number(cutoff),
        width_argument(buckets.width, distances->type),
        width_argument(buckets.least_width, distances->type),
        width_argument(buckets.to_horizon, distances->type),
        number(buckets.to_horizon > 0 ? lesser(f->graph.entries / HEAVY_SHARE, UINT32_MAX) : UINT32_MAX),
        number(busy_edges(f)),
        ARGUMENTS_END};
    for (bool is_over = false; !is_over;)
        is_over = round_is_empty(frontiers_advance(scope, f, LEAST_LAUNCHES, arguments));
}

void frontiers_run_ahead(Scope *scope, Frontiers *f, const Storage *levels, uint64_t depth) {
    enum { ROUNDS_PER_BUCKET = 8 };
    double width = (double)ROUNDS_PER_BUCKET * device_tuning()->queued_steps;
    f->recipe = recipe_for(&f->graph, levels->type, false);
    relax_rounds(scope, f, levels, NULL, zeroed_buffer(scope, f->vertices, sizeof(uint32_t)),
                 (Buckets){.width = width, .least_width = width}, depth);
}

// A bucket is as wide as a vertex's lightest edge is expected to be, so that few vertices are relaxed twice.
// At low degrees it is wider, to give each round more to do. The vertices reached grow by a factor of e
// within about that lightest edge, so a few times it takes in nearly all of them.
static Buckets buckets_for(Scope *scope, const Request *request, const Storage *graph) {
    enum { GROWTHS = 4, SKEW = 64, NARROWING = 4, LEAST_DEGREE_FOR_HORIZON = 12 };
    double degree = fmax(1, (double)graph->entries / (double)graph->row_count);
    LightWeights light = light_weights(scope, graph);
    // Hubs lie close together, and are dear to relax twice.
    double spread = device_tuning()->bucket_spread;
    spread /= (double)longest_row(scope, graph) > SKEW * degree ? NARROWING : 1;
    Buckets buckets = {.width = light.lightest_of_vertex / 2 * fmax(1, spread / degree)};
    buckets.least_width = fmin(light.least, buckets.width);
    if (traverse_is_symmetric(request) && degree > LEAST_DEGREE_FOR_HORIZON)
        buckets.to_horizon = ceil(GROWTHS * light.lightest_of_vertex / buckets.width) * buckets.width;
    return buckets;
}

static Result run(Scope *scope, const Request *request) {
    Frontiers f = frontiers_prepare(scope, request, &relax_cl, 2);
    Storage weights = operand_cast(scope, &f.graph, request->result_type);
    Storage distances = traverse_result(scope, request, request->result_type, 1);
    Buffer *stamps = scope_buffer(scope, f.vertices, sizeof(uint32_t));
    uint64_t limit = traverse_cutoff(request, distances.type);
    f.recipe = recipe_for(&f.graph, distances.type, true);
    LAUNCH(scope, &f.recipe, "start", f.groups, writes(f.rounds), writes(f.pieces), writes(distances.values),
           writes(stamps), reads(f.graph.offsets), number(f.vertices), picks_of(&f.sources),
           number(f.sources.count));
    relax_rounds(scope, &f, &distances, weights.values, stamps, buckets_for(scope, request, &f.graph), limit);
    if (f.target != NO_VERTEX)
        limit = lesser(limit, host_peek_index(scope, distances.values, f.target));
    return result_of(traverse_within(scope, &distances, limit));
}

static bool accepts(const Request *request) {
    return frontiers_fit(request) &&
           (request->result_type->size <= 4 || !opencl_device() || opencl_device()->has_int64_atomics);
}

const Implementation relax_opencl = {
    .name = "relax_opencl",
    .description = "Shortest paths by buckets of distance, without waiting between rounds",
    .operation = OPERATION_RELAX,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = relax_cost,
    .run = run,
};
