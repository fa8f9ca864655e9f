// This finds shortest paths on the device. It launches the rounds of relax.cl until no vertex is near or
// deferred.
#include "algo/traverse/frontiers.h"

#include <float.h>

#include "algo/mxv/mxv.h"
#include "algo/primitives/move.h"
#include "base/tuning.h"

extern const KernelFile relax_cl;

// A round with one part in this of all edges sets the horizon.
enum { HEAVY_SHARE = 32 };

// An argument is a whole number, so a float goes as its bits.
static Argument float_argument(double value) {
    float narrow = (float)fmin(value, FLT_MAX);
    uint32_t bits = 0;
    memcpy(&bits, &narrow, sizeof bits);
    return number(bits);
}

static Recipe recipe_for(const Storage *graph, Type *type, bool has_weights) {
    Recipe recipe = frontiers_recipe(&relax_cl, graph);
    bool is_deep = frontiers_may_be_deep(graph);
    recipe_type(&recipe, "distance_t", type);
    recipe_type(&recipe, "bits_t", type_unsigned(type->size));
    recipe_number(&recipe, "HAS_WEIGHTS", has_weights);
    recipe_number(&recipe, "IS_DEEP", is_deep);
    recipe_number(&recipe, "QUEUED_EDGES", is_deep ? device_tuning()->queued_edges : 1);
    recipe_number(&recipe, "QUEUED_STEPS", device_tuning()->queued_steps);
    recipe_number(&recipe, "QUEUED_ROW", 2 * DEEP_DEGREE);
    return recipe;
}

void frontiers_relax(Scope *scope, Frontiers *f, const Storage *distances, Buffer *weights, Buckets buckets) {
    f->recipe = recipe_for(&f->graph, distances->type, weights != NULL);
    Argument arguments[] = {
        number(0),
        writes(f->rounds),
        writes(f->pieces),
        writes(distances->values),
        writes(zeroed_buffer(scope, f->vertices, sizeof(uint32_t))),
        writes(scope_buffer(scope, 2 * f->vertices, sizeof(uint32_t))),
        reads(f->graph.offsets),
        reads(f->graph.columns),
        reads(weights),
        number(f->vertices),
        number(f->capacity),
        float_argument(buckets.per_unit),
        number(buckets.to_horizon ? lesser(f->graph.entries / HEAVY_SHARE, UINT32_MAX) : UINT32_MAX),
        number(buckets.to_horizon),
        ARGUMENTS_END};
    for (bool is_over = false; !is_over;)
        is_over = round_is_empty(frontiers_advance(scope, f, arguments));
}

// The vertices reached grow by a factor of e within about twice the mean weight over the mean degree. So a
// few times that takes in nearly all of them.
static Buckets buckets_for(const Request *request, uint64_t highest_degree) {
    enum { GROWTHS = 12, SKEW = 64, NARROWING = 4 };
    double degree = (double)request->a.entries / (double)request->a.row_count;
    // Hubs lie close together, and are dear to relax twice.
    uint32_t spread =
        device_tuning()->bucket_spread / ((double)highest_degree > SKEW * degree ? NARROWING : 1);
    Buckets buckets = {.per_unit = traverse_buckets_per_unit(request, spread)};
    double reach = GROWTHS * traverse_parameters(request)->mean_weight / degree;
    if (traverse_is_symmetric(request) && degree > GROWTHS)
        buckets.to_horizon = (uint32_t)fmin(ceil(reach * buckets.per_unit), UINT32_MAX);
    return buckets;
}

static Result run(Scope *scope, const Request *request) {
    Frontiers f = frontiers_prepare(scope, request, &relax_cl, 2);
    Storage weights = operand_cast(scope, &f.graph, request->result_type);
    Storage distances = traverse_result(scope, request, request->result_type, 1);
    f.recipe = recipe_for(&f.graph, distances.type, true);
    LAUNCH(scope, &f.recipe, "start", f.groups, writes(f.rounds), writes(f.pieces), writes(distances.values),
           reads(f.graph.offsets), number(f.vertices), number(traverse_parameters(request)->source));
    frontiers_relax(scope, &f, &distances, weights.values,
                    buckets_for(request, longest_row(scope, &f.graph)));
    return result_of(traverse_finish(scope, &distances));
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
