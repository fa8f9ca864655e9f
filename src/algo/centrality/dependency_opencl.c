// This is Brandes's algorithm on the device. It launches the waves of dependency.cl for each batch of
// sources.
#include "algo/centrality/waves.h"

#include "algo/centrality/paths.h"
#include "algo/primitives/primitives.h"

extern const KernelFile dependency_cl;

static void sweep(Scope *scope, Waves *w, const Recipe *recipe, const Argument *state) {
    w->keeps_lists = true;
    waves_run(scope, w, recipe, state);
    while (w->number > 0) {
        w->number--;
        waves_launch(scope, w, recipe, "retreat", state);
    }
}

static Result run(Scope *scope, const Request *request) {
    enum { CELL_BYTES = sizeof(PathCount) + 2 * sizeof(double) + sizeof(uint32_t) };
    Searches s = searches_prepare(scope, request, true);
    bool by_length = s.wanted->by_length, of_edges = s.wanted->of_edges;
    Waves w = waves_prepare(scope, request, &s, 1, CELL_BYTES);
    Recipe recipe = waves_recipe(&dependency_cl);
    recipe_number(&recipe, "BY_LENGTH", by_length);
    Buffer *distances = scope_buffer(scope, w.cell_count, by_length ? sizeof(double) : sizeof(uint32_t));
    fill(scope, distances, &(uint64_t){UINT64_MAX});
    Argument state[] = {writes(distances),
                        writes(by_length ? scope_buffer(scope, w.cell_count, sizeof(uint32_t)) : NULL),
                        writes(scope_buffer(scope, w.cell_count, sizeof(PathCount))),
                        writes(scope_buffer(scope, w.cell_count, sizeof(double))),
                        number(s.wanted->counts_ends),
                        writes(of_edges ? NULL : s.result.values),
                        writes(of_edges ? s.result.values : NULL),
                        ARGUMENTS_END};
    while (waves_next_batch(scope, &w)) {
        if (by_length) {
            waves_find_distances(scope, &w, distances);
            waves_start(scope, &w, &recipe, "wake_reached", state);
            waves_launch(scope, &w, &recipe, "count_arcs", state);
        }
        sweep(scope, &w, &recipe, state);
        if (of_edges)
            waves_launch(scope, &w, &recipe, "fold_edges", state);
        waves_launch(scope, &w, &recipe, "fold", state);
    }
    return result_of(s.result);
}

const Implementation dependency_opencl = {
    .name = "dependency_opencl",
    .description = "Brandes's algorithm for a batch of sources, whose cells at a vertex lie side by side",
    .operation = OPERATION_DEPENDENCY,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = waves_accept,
    .cost = searches_cost_on_device,
    .run = run,
};
