// This is breadth-first search on the device. It launches the rounds of search.cl. If the graph turns out to
// be deep, it goes on by those of relax.cl, which take many levels at a time.
#include "algo/traverse/frontiers.h"

#include "base/tuning.h"

extern const KernelFile search_cl;

// A wide frontier may yet gain by pulling. The last few levels of a shallow graph are not worth a second
// program.
static bool is_deep(const Frontiers *f, Round round) {
    return frontiers_may_be_deep(&f->graph) && round.number >= device_tuning()->deep_levels &&
           round.tallies[TALLY_EDGES] <= f->graph.entries / round.number;
}

// A level may now be lowered again, so the parents are chosen afterwards. Buckets bound how often it can be.
static void finish_deep(Scope *scope, Frontiers *f, const Storage *levels, uint32_t level) {
    enum { ROUNDS_PER_BUCKET = 8 };
    Recipe search = f->recipe;
    frontiers_relax(scope, f, levels, NULL,
                    (Buckets){.per_unit = 1.0 / ROUNDS_PER_BUCKET / device_tuning()->queued_steps});
    if (levels->row_count == 2)
        LAUNCH(scope, &search, "choose_parents", f->groups, writes(levels->values), reads(f->graph.offsets),
               reads(f->graph.columns), number(f->vertices), number(level));
}

static Result run(Scope *scope, const Request *request) {
    Frontiers f = frontiers_prepare(scope, request, &search_cl, 2);
    recipe_number(&f.recipe, "PULL_SHARE", tuning.pull_share);
    // A probe is cheaper than mxv's and more often the last, so an item makes more of them.
    recipe_number(&f.recipe, "PROBES", 2 * device_tuning()->pull_probes);
    recipe_number(&f.recipe, "TEAM_SIZE", (uint32_t)divide_up(device_tuning()->team_size, 2));
    Storage in = traverse_in_edges(scope, request, &f.graph);
    Storage levels = traverse_result(scope, request, BUILTIN(INT32), request->output.row_count);
    bool has_parents = levels.row_count == 2;
    LAUNCH(scope, &f.recipe, "start", f.groups, writes(f.rounds), writes(f.pieces), writes(levels.values),
           reads(f.graph.offsets), number(f.vertices), number(has_parents),
           number(traverse_parameters(request)->source));
    Argument arguments[] = {number(0),
                            writes(f.rounds),
                            writes(f.pieces),
                            writes(levels.values),
                            reads(f.graph.offsets),
                            reads(f.graph.columns),
                            reads(in.offsets),
                            reads(in.columns),
                            number(f.vertices),
                            number(f.capacity),
                            number(has_parents),
                            ARGUMENTS_END};
    Round latest = frontiers_advance(scope, &f, arguments);
    while (!round_is_empty(latest) && !is_deep(&f, latest))
        latest = frontiers_advance(scope, &f, arguments);
    if (!round_is_empty(latest))
        finish_deep(scope, &f, &levels, latest.number);
    return result_of(traverse_finish(scope, &levels));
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
