// The host only enqueues rounds. Now and then it reads the latest round back, to see whether any work is
// left.
#include "algo/traverse/frontiers.h"

#include "base/tuning.h"
#include "core/task/host.h"

static uint64_t piece_bound(const Storage *graph) {
    return lesser(graph->row_count, graph->entries) + graph->entries / device_tuning()->piece_edges + 1;
}

bool frontiers_fit(const Request *request) {
    return piece_bound(&request->a) <= INT32_MAX;
}

Recipe frontiers_recipe(const KernelFile *file, const Storage *graph) {
    Recipe recipe = {.file = file, .group_size = group_size_within_device(device_tuning()->frontier_group)};
    recipe_type(&recipe, "offset_t", element_type(graph->offsets));
    recipe_type(&recipe, "column_t", element_type(graph->columns));
    recipe_number(&recipe, "PIECE_EDGES", device_tuning()->piece_edges);
    recipe_number(&recipe, "ITEM_EDGES", device_tuning()->item_edges);
    recipe_number(&recipe, "THIN_EDGES", device_tuning()->thin_edges);
    return recipe;
}

// One source needs no buffer.
static Selection sources_of(Scope *scope, const PathQuery *query) {
    if (query->source_count == 1)
        return selection_of_range(query->sources[0], 1);
    Buffer *list = scope_buffer(scope, query->source_count, sizeof *query->sources);
    void *copy = host_write(scope, list);
    if (copy && query->source_count > 0)
        memcpy(copy, query->sources, query->source_count * sizeof *query->sources);
    return selection_of_list(list, true);
}

Frontiers frontiers_prepare(Scope *scope, const Request *request, const KernelFile *file,
                            uint64_t frontiers) {
    Frontiers f = {.graph = traverse_graph(scope, request), .vertices = request->a.row_count};
    f.recipe = frontiers_recipe(file, &f.graph);
    f.capacity = piece_bound(&f.graph);
    uint64_t items = (uint64_t)opencl_device()->info.compute_units * device_tuning()->frontier_items;
    f.groups = divide_up(lesser(items, f.graph.entries + f.vertices), f.recipe.group_size);
    f.rounds = scope_buffer(scope, ROUND_SLOTS, sizeof(Round));
    f.pieces = scope_buffer(scope, frontiers * f.capacity, 2 * sizeof(uint32_t));
    f.sources = sources_of(scope, &traverse_parameters(request)->query);
    f.target = (uint32_t)traverse_parameters(request)->query.target;
    return f;
}

// A launch that finds nothing to do costs less than reading a round back, so the reads become rarer.
Round frontiers_advance(Scope *scope, Frontiers *f, uint64_t least_launches, Argument *arguments) {
    enum { MOST_LAUNCHES = 128 };
    uint64_t end = f->launched + lesser(greater(f->launched / 2, least_launches), MOST_LAUNCHES);
    for (; f->launched < end; f->launched++) {
        arguments[0] = number(f->launched % ROUND_SLOTS);
        launch(scope, &f->recipe, "advance", f->groups, arguments);
    }
    Round latest = {0};
    host_peek(scope, f->rounds, f->launched % ROUND_SLOTS, &latest);
    return latest;
}
