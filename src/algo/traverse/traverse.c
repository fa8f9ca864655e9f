// What the traversals share on both devices: their graph, their result and their costs.
#include "algo/traverse/traverse.h"

#include "algo/primitives/primitives.h"

void plan_traverse(Task *task) {
    task->transposed_a = operand_known(task, &task->a, DERIVED_TRANSPOSE);
    dispatch(task);
}

Storage traverse_graph(Task *task) {
    Storage sparse = operand_sparse(task, &task->a), graph = operand_unlisted(task, &sparse);
    if (storage_is_empty(&graph))
        graph.offsets = zeroed_buffer(task, graph.row_count + 1, sizeof(uint32_t));
    return graph;
}

Storage traverse_in_edges(const Task *task, const Storage *graph) {
    const Storage *in = &task->transposed_a;
    bool is_alike = !task_failed(task) && in->offsets && !in->rows && graph->columns &&
                    in->offsets->element_size == graph->offsets->element_size &&
                    in->columns->element_size == graph->columns->element_size;
    return is_alike ? *in : (Storage){0};
}

bool traverse_is_symmetric(const Task *task) {
    return task->a.owner && task->a.owner->symmetric;
}

Storage traverse_result(Task *task, Type *type, uint64_t rows) {
    Storage result = storage_empty(type, rows, task->a.row_count);
    result.format = FORMAT_DENSE;
    result.entries = storage_cells(&result);
    result.values = task_buffer(task, result.entries, type->size);
    return result;
}

void traverse_finish(Task *task, const Storage *cells) {
    Storage bits = *cells;
    bits.type = type_unsigned(cells->type->size);
    Function differs = function_builtin(OP_NE, bits.type);
    differs.z = BUILTIN(BOOL);
    Storage all_ones = task_constant(task, bits.type, bits.row_count, bits.column_count,
                                     &(uint64_t){UINT64_MAX}, BUILTIN(UINT64));
    Task comparison = {
        .operation = OPERATION_APPLY, .a = bits, .b = all_ones, .op = differs, .result_type = differs.z};
    Storage flags = task_run(task, comparison);
    task->result = *cells;
    task->result.present = flags.values;
    task->result.uncounted = true;
}

// A bucket is as wide as a vertex's lightest edge is expected to be, so that few vertices are relaxed twice.
// At low degrees it is wider, to give each round more to do.
double traverse_buckets_per_unit(const Task *task, uint32_t spread) {
    double degree = fmax(1, (double)task->a.entries / (double)task->a.row_count);
    return degree / (task->mean_weight * fmax(1, spread / degree));
}

// A graph of low degree is taken to be like a map, whose depth is the root of its size.
static double expected_depth(const Task *task) {
    double vertices = (double)task->a.row_count;
    return (double)task->a.entries < 8 * vertices ? sqrt(vertices) : 8;
}

static Cost reading_edges(const Task *task, double share, double launches) {
    double edges = share * (double)task->a.entries, vertices = (double)task->a.row_count;
    return (Cost){.bytes = 8 * edges + 24 * vertices,
                  .gathers = edges + 3 * vertices,
                  .launches = launches,
                  .waits = 1};
}

Cost search_cost(const Task *task) {
    return reading_edges(task, storage_exists(&task->transposed_a) ? 0.2 : 1, expected_depth(task));
}

Cost relax_cost(const Task *task) {
    return reading_edges(task, 2, 64 + 2 * expected_depth(task));
}

Cost connect_cost(const Task *task) {
    return reading_edges(task, traverse_is_symmetric(task) ? 0.1 : 1, 6);
}
