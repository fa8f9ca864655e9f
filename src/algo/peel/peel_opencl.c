// This peels on the device. The host only enqueues the launches of peel.cl, and now and then reads how far
// they have come.
#include "algo/peel/peel.h"

#include "algo/peel/peeling.h"
#include "algo/primitives/primitives.h"
#include "algo/primitives/watched.h"
#include "core/task/launch.h"

extern const KernelFile peel_cl;

static Recipe recipe_for(const Storage *graph, const Buffer *rows) {
    Recipe recipe = {.file = &peel_cl,
                     .group_size = group_size_within_device(device_tuning()->frontier_group)};
    recipe_number(&recipe, "WIDE_OFFSETS", graph->offsets->element_size == sizeof(uint64_t));
    recipe_number(&recipe, "WIDE_COLUMNS", graph->columns->element_size == sizeof(uint64_t));
    recipe_number(&recipe, "WIDE_ROWS", rows && rows->element_size == sizeof(uint64_t));
    recipe_number(&recipe, "OF_EDGES", rows != NULL);
    recipe_number(&recipe, "THIN_STEPS", device_tuning()->thin_edges);
    recipe_number(&recipe, "ROUNDS_AHEAD", device_tuning()->queued_steps);
    return recipe;
}

static Buffer *first_rounds(Scope *scope, uint32_t members, uint32_t level) {
    Buffer *buffer = scope_buffer(scope, PEEL_ROUND_SLOTS, sizeof(PeelRound));
    PeelRound *rounds = host_write(scope, buffer);
    for (int slot = 0; rounds && slot < PEEL_ROUND_SLOTS; slot++)
        rounds[slot] = slot == 0 ? (PeelRound){.waiting = members, .nearness = ~level} : (PeelRound){0};
    return buffer;
}

bool peel_on_device(Scope *scope, const PeelJob *job, Buffer *stamps) {
    enum { LEAST_LAUNCHES = 8, MOST_LAUNCHES = 64 };
    const Storage *graph = &job->graph;
    Recipe recipe = recipe_for(graph, job->rows);
    uint64_t members = stamps->count, patience = job->patience ? job->patience : UINT32_MAX;
    uint64_t items = (uint64_t)opencl_device()->info.compute_units * device_tuning()->frontier_items;
    uint64_t groups = divide_up(lesser(items, graph->entries + members), recipe.group_size);
    Buffer *rounds = first_rounds(scope, (uint32_t)members, job->level);
    Buffer *queue = scope_buffer(scope, members, sizeof(uint32_t));
    Buffer *lists = job->raises_level ? scope_buffer(scope, 2 * members, sizeof(uint32_t)) : NULL;
    for (uint64_t launched = 0;;) {
        uint64_t end = launched + lesser(greater(launched / 2, LEAST_LAUNCHES), MOST_LAUNCHES);
        for (; launched < end; launched++)
            LAUNCH(scope, &recipe, "advance", groups, number(launched % PEEL_ROUND_SLOTS), writes(rounds),
                   writes(queue), writes(lists), writes(job->counts), writes(stamps), reads(graph->offsets),
                   reads(graph->columns), reads(job->rows), number(members), number(patience));
        PeelRound latest = {0};
        host_peek(scope, rounds, launched % PEEL_ROUND_SLOTS, &latest);
        if (latest.count == 0 && latest.waiting == 0)
            return !scope_failed(scope);
        if (latest.thin_rounds >= patience || !scope_goes_on(scope, launched, 0))
            return false;
    }
}

void peel_degrees_on_device(Scope *scope, const Storage *graph, Buffer *degrees) {
    Recipe recipe = recipe_for(graph, NULL);
    LAUNCH(scope, &recipe, "count_neighbours", groups_for(graph->row_count), writes(degrees),
           reads(graph->offsets), reads(graph->columns), number(graph->row_count));
}
