// Components on the device: the steps of forest.h, one launch each, with no wait between them.
#include "algo/traverse/frontiers.h"

extern const KernelFile connect_cl;

static void run(Task *task) {
    Frontiers f = frontiers_prepare(task, &connect_cl, 1);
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

const Implementation connect_opencl = {
    .name = "connect_opencl",
    .description = "Union-find that skips the edges of the largest component",
    .operation = OPERATION_CONNECT,
    .format = "csr",
    .place = PLACE_OPENCL,
    .accepts = frontiers_fit,
    .cost = connect_cost,
    .run = run,
};
