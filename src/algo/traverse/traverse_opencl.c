// The host's part of the kernels in this folder.
#include "algo/traverse/traverse.h"

#include <float.h>

#include "algo/traverse/round.h"
#include "base/tuning.h"
#include "core/host.h"
#include "core/launch.h"

extern const KernelFile search_cl, search_narrow_cl, relax_cl, connect_cl;

typedef struct {
    Storage graph;
    Recipe recipe;
    uint64_t vertices, capacity; // of a frontier, in pieces
    uint64_t groups, launched;
    Buffer *rounds, *pieces;
} Frontiers;

static uint64_t piece_bound(const Storage *graph) {
    return lesser(graph->row_count, graph->entries) + graph->entries / tuning.piece_edges + 1;
}

static Recipe recipe_for(const KernelFile *file, const Storage *graph, uint32_t group_size,
                         uint32_t item_edges) {
    Recipe recipe = {.file = file, .group_size = group_size_within_device(group_size)};
    recipe_type(&recipe, "offset_t", element_type(graph->offsets));
    recipe_type(&recipe, "column_t", element_type(graph->columns));
    recipe_number(&recipe, "PIECE_EDGES", tuning.piece_edges);
    recipe_number(&recipe, "ITEM_EDGES", item_edges);
    recipe_number(&recipe, "THIN_EDGES", tuning.thin_edges);
    return recipe;
}

static Frontiers prepare(Task *task, const KernelFile *file, uint64_t frontiers) {
    Frontiers f = {.graph = traverse_graph(task), .vertices = task->a.row_count};
    f.recipe = recipe_for(file, &f.graph, tuning.frontier_group, tuning.item_edges);
    f.capacity = piece_bound(&f.graph);
    uint64_t items = (uint64_t)opencl_device()->info.compute_units * tuning.frontier_items;
    f.groups = divide_up(lesser(items, f.graph.entries + f.vertices), f.recipe.group_size);
    f.rounds = task_buffer(task, ROUND_SLOTS, sizeof(Round));
    f.pieces = task_buffer(task, frontiers * f.capacity, 2 * sizeof(uint32_t));
    return f;
}

static uint64_t present_slot(const Frontiers *f) {
    return f->launched % ROUND_SLOTS;
}

// After a failure it is empty.
static Round look(Task *task, const Frontiers *f) {
    Round latest = {0};
    host_peek(task, f->rounds, present_slot(f), &latest);
    return latest;
}

// The first argument is left for the slot. A launch that finds nothing to do costs less than a look does, so
// looks grow rare.
static Round advance(Task *task, Frontiers *f, Argument *arguments) {
    enum { FIRST_LOOK = 8, LAUNCHES_PER_LOOK = 128 };
    uint64_t end = f->launched + lesser(greater(f->launched / 2, FIRST_LOOK), LAUNCHES_PER_LOOK);
    for (; f->launched < end; f->launched++) {
        arguments[0] = number(present_slot(f));
        launch(task, &f->recipe, "advance", f->groups, arguments);
    }
    return look(task, f);
}

enum { NARROW_ROW = 16, NARROW_ITEM_EDGES = 4 };

// The last few levels of a shallow graph are not worth a second program.
static bool is_narrow(const Task *task, Round round) {
    uint64_t pieces = round.tallies[TALLY_PIECES];
    return pieces > 0 && pieces <= tuning.narrow_pieces &&
           round.tallies[TALLY_EDGES] <= pieces * NARROW_ROW &&
           task->a.entries / task->a.row_count <= NARROW_ROW;
}

static Round advance_narrow(Task *task, const Frontiers *f, const Storage *levels) {
    Recipe recipe = recipe_for(&search_narrow_cl, &f->graph, tuning.narrow_group, NARROW_ITEM_EDGES);
    recipe_number(&recipe, "NARROW_PIECES", tuning.narrow_pieces);
    recipe_number(&recipe, "NARROW_ROW", 2 * NARROW_ROW);
    LAUNCH(task, &recipe, "advance", 1, number(present_slot(f)), writes(f->rounds), writes(f->pieces),
           writes(levels->values), reads(f->graph.offsets), reads(f->graph.columns), number(f->vertices),
           number(f->capacity), number(levels->row_count == 2));
    return look(task, f);
}

static void search(Task *task) {
    Frontiers f = prepare(task, &search_cl, 2);
    recipe_number(&f.recipe, "PULL_SHARE", tuning.pull_share);
    recipe_number(&f.recipe, "PROBES", tuning.pull_probes);
    recipe_number(&f.recipe, "TEAM_SIZE", tuning.team_size);
    Storage in = traverse_in_edges(task, &f.graph);
    Storage levels = traverse_result(task, BUILTIN(INT32), task->output.row_count);
    bool has_parents = levels.row_count == 2;
    LAUNCH(task, &f.recipe, "start", f.groups, writes(f.rounds), writes(f.pieces), writes(levels.values),
           reads(f.graph.offsets), number(f.vertices), number(has_parents), number(task->source));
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
    for (bool is_over = false; !is_over;) {
        Round latest = advance(task, &f, arguments);
        is_over = round_is_empty(is_narrow(task, latest) ? advance_narrow(task, &f, &levels) : latest);
    }
    traverse_finish(task, &levels);
}

static void relax(Task *task) {
    Frontiers f = prepare(task, &relax_cl, 2);
    Storage weights = operand_cast(task, &f.graph, task->result_type);
    Storage distances = traverse_result(task, task->result_type, 1);
    Buffer *stamps_and_deferred = task_buffer(task, 3 * f.vertices, sizeof(uint32_t));
    recipe_type(&f.recipe, "distance_t", distances.type);
    recipe_type(&f.recipe, "bits_t", type_unsigned(distances.type->size));
    union {
        float value;
        uint32_t bits;
    } scale = {(float)fmin(traverse_buckets_per_unit(task, tuning.bucket_spread), FLT_MAX)};
    LAUNCH(task, &f.recipe, "start", f.groups, writes(f.rounds), writes(f.pieces), writes(distances.values),
           writes(stamps_and_deferred), reads(f.graph.offsets), number(f.vertices), number(task->source));
    Argument arguments[] = {number(0),
                            writes(f.rounds),
                            writes(f.pieces),
                            writes(distances.values),
                            writes(stamps_and_deferred),
                            reads(f.graph.offsets),
                            reads(f.graph.columns),
                            reads(weights.values),
                            number(f.vertices),
                            number(f.capacity),
                            number(scale.bits),
                            ARGUMENTS_END};
    for (bool is_over = false; !is_over;)
        is_over = round_is_empty(advance(task, &f, arguments));
    traverse_finish(task, &distances);
}

static void connect_all(Task *task) {
    Frontiers f = prepare(task, &connect_cl, 1);
    Buffer *parents = task_buffer(task, f.vertices, sizeof(uint32_t));
    Argument offsets = reads(f.graph.offsets), columns = reads(f.graph.columns), count = number(f.vertices);
    task->result = traverse_result(task, BUILTIN(INT32), 1);
    LAUNCH(task, &f.recipe, "plant", f.groups, writes(parents), offsets, columns, count);
    LAUNCH(task, &f.recipe, "link_early", f.groups, writes(parents), offsets, columns, count);
    LAUNCH(task, &f.recipe, "find_giant", 1, writes(f.rounds), writes(parents), count,
           number(traverse_is_symmetric(task)));
    LAUNCH(task, &f.recipe, "list_rest", f.groups, writes(f.rounds), writes(f.pieces), writes(parents),
           offsets, count);
    LAUNCH(task, &f.recipe, "link_rest", f.groups, writes(parents), reads(f.rounds), reads(f.pieces), offsets,
           columns);
    LAUNCH(task, &f.recipe, "label", f.groups, writes(task->result.values), writes(parents), count);
}

static bool pieces_fit(const Task *task) {
    return piece_bound(&task->a) <= INT32_MAX;
}

static bool accepts_distances(const Task *task) {
    return pieces_fit(task) &&
           (task->result_type->size <= 4 || !opencl_device() || opencl_device()->has_int64_atomics);
}

const Implementation search_opencl = {
    .name = "search_opencl",
    .description =
        "Breadth-first search that chooses push or pull on the device, and does not wait between levels",
    .operation = OPERATION_SEARCH,
    .format = "csr",
    .place = PLACE_OPENCL,
    .accepts = pieces_fit,
    .cost = search_cost,
    .run = search,
};

const Implementation relax_opencl = {
    .name = "relax_opencl",
    .description = "Shortest paths by buckets of distance, without waiting between rounds",
    .operation = OPERATION_RELAX,
    .format = "csr",
    .place = PLACE_OPENCL,
    .accepts = accepts_distances,
    .cost = relax_cost,
    .run = relax,
};

const Implementation connect_opencl = {
    .name = "connect_opencl",
    .description = "Union-find that skips the edges of the largest component",
    .operation = OPERATION_CONNECT,
    .format = "csr",
    .place = PLACE_OPENCL,
    .accepts = pieces_fit,
    .cost = connect_cost,
    .run = connect_all,
};
