// This sums distances on the device, by farness_bits.cl or, with lengths, by distances.cl.
#include "algo/centrality/waves.h"

#include "algo/primitives/primitives.h"

extern const KernelFile farness_bits_cl, distances_cl;

static void run_bits(Scope *scope, const Request *request, const Searches *s) {
    enum { CELL_SEARCHES = 32, CELL_BYTES = 3 * sizeof(uint32_t) + 2 * sizeof(double) };
    Waves w = waves_prepare(scope, request, s, CELL_SEARCHES, CELL_BYTES);
    Recipe recipe = waves_recipe(&farness_bits_cl);
    Buffer *seen = zeroed_buffer(scope, w.cell_count, sizeof(uint32_t));
    Buffer *even = zeroed_buffer(scope, w.cell_count, sizeof(uint32_t));
    Buffer *odd = zeroed_buffer(scope, w.cell_count, sizeof(uint32_t));
    Buffer *terms = zeroed_buffer(scope, 2 * w.cell_count, sizeof(double));
    Argument state[] = {writes(seen),
                        writes(even),
                        writes(odd),
                        writes(terms),
                        number(s->wanted->is_harmonic),
                        writes(s->result.values),
                        ARGUMENTS_END};
    while (waves_next_batch(scope, &w)) {
        waves_run(scope, &w, &recipe, state);
        waves_launch(scope, &w, &recipe, "fold", state);
    }
}

static void run_lengths(Scope *scope, const Request *request, const Searches *s) {
    Waves w = waves_prepare(scope, request, s, 1, sizeof(double));
    Recipe recipe = waves_recipe(&distances_cl);
    Buffer *distances = scope_buffer(scope, w.cell_count, sizeof(double));
    fill(scope, distances, &(uint64_t){UINT64_MAX});
    while (waves_next_batch(scope, &w)) {
        waves_find_distances(scope, &w, distances);
        waves_launch(scope, &w, &recipe, "fold",
                     (Argument[]){writes(distances), number(s->wanted->is_harmonic), writes(s->result.values),
                                  ARGUMENTS_END});
    }
}

static Result run(Scope *scope, const Request *request) {
    Searches s = searches_prepare(scope, request, false);
    if (s.wanted->by_length)
        run_lengths(scope, request, &s);
    else
        run_bits(scope, request, &s);
    return result_of(s.result);
}

const Implementation farness_opencl = {
    .name = "farness_opencl",
    .description =
        "Distances from a batch of sources at once, with 32 searches in a word if there are no lengths",
    .operation = OPERATION_FARNESS,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = waves_accept,
    .cost = searches_cost_on_device,
    .run = run,
};
