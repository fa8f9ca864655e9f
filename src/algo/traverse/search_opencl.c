// This is breadth-first search on the device. It launches the rounds of search.cl. If the graph turns out to
// be deep, it pulls no more, and at a low degree goes on by the rounds of relax.cl, which take many levels at
// a time.
#include "algo/traverse/frontiers.h"

#include "base/tuning.h"

extern const KernelFile search_cl;

// The search of a shallow graph seldom takes more launches than this.
enum { LEAST_LAUNCHES = 9 };

// A wide frontier may yet gain by pulling. The last few levels of a shallow graph are not worth a second
// program.
static bool is_deep(const Frontiers *f, Round round) {
    return round.level >= device_tuning()->deep_levels && round.phase != PHASE_UNLISTED &&
           round.tallies[TALLY_EDGES] <= f->graph.entries / round.level;
}

// A level may now be lowered again, so the parents are chosen afterwards.
static void finish_deep(Scope *scope, Frontiers *f, const Storage *levels, Buffer *parents, uint32_t level,
                        uint64_t depth) {
    Recipe search = f->recipe;
    frontiers_run_ahead(scope, f, levels, depth);
    LAUNCH(scope, &search, "finish_deep", f->groups, writes(levels->values), writes(parents),
           writes(levels->present), reads(f->graph.offsets), reads(f->graph.columns), number(f->vertices),
           number(f->target), number(depth), number(level));
}

// The pull's registers would leave a push with half as many groups, so it is left out where it has no use.
static void choose_program(Frontiers *f, bool may_pull, uint64_t most_groups) {
    enum { MOST_TILE_WORDS = 128 };
    f->groups = may_pull ? divide_up(most_groups, 2) : most_groups;
    f->recipe = frontiers_recipe(&search_cl, &f->graph);
    Recipe *recipe = &f->recipe;
    recipe_number(recipe, "MAY_PULL", may_pull);
    recipe_number(recipe, "PULL_SHARE", tuning.pull_share);
    recipe_number(recipe, "TILE_WORDS", (uint32_t)lesser(recipe->group_size, MOST_TILE_WORDS));
    recipe_number(recipe, "PROBED_QUADS", (uint32_t)divide_up(device_tuning()->pull_probes, 2));
    recipe_number(recipe, "TEAM_SIZE", (uint32_t)divide_up(device_tuning()->team_size, 2));
}

static Result run(Scope *scope, const Request *request) {
    Frontiers f = frontiers_prepare(scope, request, &search_cl, 2);
    Storage in = traverse_in_edges(scope, request, &f.graph);
    uint64_t most_groups = f.groups;
    choose_program(&f, in.offsets != NULL, most_groups);
    Storage cells = traverse_result(scope, request, BUILTIN(INT32), 1);
    Storage levels = traverse_reached(&cells, scope_buffer(scope, cells.entries, 1));
    Buffer *bitmaps =
        in.offsets ? scope_buffer(scope, 3 * divide_up(f.vertices, 32), sizeof(uint32_t)) : NULL;
    Buffer *parents =
        traverse_parameters(request)->parents ? scope_buffer(scope, f.vertices, sizeof(uint32_t)) : NULL;
    uint64_t depth = traverse_cutoff(request, levels.type);
    LAUNCH(scope, &f.recipe, "start", f.groups, writes(f.rounds), writes(f.pieces), writes(levels.values),
           writes(parents), writes(levels.present), writes(bitmaps), reads(f.graph.offsets),
           number(f.vertices), picks_of(&f.sources), number(f.sources.count));
    Argument arguments[] = {number(0),
                            writes(f.rounds),
                            writes(f.pieces),
                            writes(levels.values),
                            writes(parents),
                            writes(levels.present),
                            writes(bitmaps),
                            reads(f.graph.offsets),
                            reads(f.graph.columns),
                            reads(in.offsets),
                            reads(in.columns),
                            number(f.vertices),
                            number(f.graph.entries),
                            number(f.capacity),
                            number(f.target),
                            number(depth),
                            ARGUMENTS_END};
    Round latest = frontiers_advance(scope, &f, LEAST_LAUNCHES, arguments);
    while (!round_is_empty(latest) && !is_deep(&f, latest))
        latest = frontiers_advance(scope, &f, LEAST_LAUNCHES, arguments);
    if (!round_is_empty(latest) && frontiers_may_be_deep(&f.graph)) {
        f.groups = most_groups;
        finish_deep(scope, &f, &levels, parents, latest.level, depth);
    } else {
        choose_program(&f, false, most_groups);
        while (!round_is_empty(latest))
            latest = frontiers_advance(scope, &f, LEAST_LAUNCHES, arguments);
    }
    traverse_give_parents(scope, request, parents, &levels);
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
