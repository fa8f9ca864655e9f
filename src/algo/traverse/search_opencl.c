// This is breadth-first search on the device. It launches the rounds of search.cl. If the graph turns out to
// be deep, it goes on by those of relax.cl, which take many levels at a time.
#include "algo/traverse/frontiers.h"

#include "base/tuning.h"

extern const KernelFile search_cl;

// A wide frontier may yet gain by pulling. The last few levels of a shallow graph are not worth a second
// program.
static bool is_deep(const Frontiers *f, Round round) {
    return frontiers_may_be_deep(&f->graph) && round.level >= device_tuning()->deep_levels &&
           round.phase != PHASE_UNLISTED && round.tallies[TALLY_EDGES] <= f->graph.entries / round.level;
}

// A level may now be lowered again, so the parents are chosen afterwards.
static void finish_deep(Scope *scope, Frontiers *f, const Storage *levels, uint32_t level, uint64_t depth) {
    Recipe search = f->recipe;
    frontiers_run_ahead(scope, f, levels, depth);
    LAUNCH(scope, &search, "finish_deep", f->groups, writes(levels->values), writes(levels->present),
           reads(f->graph.offsets), reads(f->graph.columns), number(f->vertices),
           number(levels->row_count == 2), number(f->target), number(depth), number(level));
}

static void bind_pull(Recipe *recipe) {
    enum { MOST_TILE_WORDS = 128 };
    recipe_number(recipe, "PULL_SHARE", tuning.pull_share);
    recipe_number(recipe, "TILE_WORDS", (uint32_t)lesser(recipe->group_size, MOST_TILE_WORDS));
    recipe_number(recipe, "PROBED_QUADS", (uint32_t)divide_up(device_tuning()->pull_probes, 2));
    recipe_number(recipe, "TEAM_SIZE", (uint32_t)divide_up(device_tuning()->team_size, 2));
}

static Result run(Scope *scope, const Request *request) {
    Frontiers f = frontiers_prepare(scope, request, &search_cl, 2);
    bind_pull(&f.recipe);
    Storage in = traverse_in_edges(scope, request, &f.graph);
    Storage cells = traverse_result(scope, request, BUILTIN(INT32), request->output.row_count);
    Storage levels = traverse_reached(&cells, scope_buffer(scope, cells.entries, 1));
    Buffer *bitmaps =
        in.offsets ? scope_buffer(scope, 3 * divide_up(f.vertices, 32), sizeof(uint32_t)) : NULL;
    bool has_parents = levels.row_count == 2;
    uint64_t depth = traverse_cutoff(request, levels.type);
    LAUNCH(scope, &f.recipe, "start", f.groups, writes(f.rounds), writes(f.pieces), writes(levels.values),
           writes(levels.present), writes(bitmaps), reads(f.graph.offsets), number(f.vertices),
           number(has_parents), picks_of(&f.sources), number(f.sources.count));
    Argument arguments[] = {number(0),
                            writes(f.rounds),
                            writes(f.pieces),
                            writes(levels.values),
                            writes(levels.present),
                            writes(bitmaps),
                            reads(f.graph.offsets),
                            reads(f.graph.columns),
                            reads(in.offsets),
                            reads(in.columns),
                            number(f.vertices),
                            number(f.graph.entries),
                            number(f.capacity),
                            number(has_parents),
                            number(f.target),
                            number(depth),
                            ARGUMENTS_END};
    Round latest = frontiers_advance(scope, &f, arguments);
    while (!round_is_empty(latest) && !is_deep(&f, latest))
        latest = frontiers_advance(scope, &f, arguments);
    if (!round_is_empty(latest))
        finish_deep(scope, &f, &levels, latest.level, depth);
    return result_of(levels);
}

const Implementation search_opencl = {
    .name = "search_opencl",
    .description =
        "Breadth-first search that chooses push or pull on the device, and does not wait between levels",
    .operation = OPERATION_SEARCH,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = frontiers_fit,
    .cost = search_cost,
    .run = run,
};
