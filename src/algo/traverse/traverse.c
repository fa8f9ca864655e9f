// The traversals share their plan, their graph, their result and their costs, on the host and on the device.
#include "algo/traverse/traverse.h"

#include "algo/operations.h"
#include "algo/primitives/primitives.h"

static Result plan(Scope *scope, Request *request) {
    TraverseParameters *parameters = request->parameters;
    parameters->in_edges = operand_known_transpose(scope, &request->a);
    return dispatch(scope, request);
}

const OperationEntry operation_search = {
    .name = "search",
    .plan = plan,
    .only_moves = true,
    .parameters_size = PARAMETERS_SIZE(TraverseParameters),
};

const OperationEntry operation_relax = {
    .name = "relax",
    .plan = plan,
    .parameters_size = PARAMETERS_SIZE(TraverseParameters),
};

const OperationEntry operation_connect = {
    .name = "connect",
    .plan = plan,
    .only_moves = true,
    .parameters_size = PARAMETERS_SIZE(TraverseParameters),
};

Storage traverse_graph(Scope *scope, const Request *request) {
    Storage sparse = operand_sparse(scope, &request->a), graph = operand_unlisted(scope, &sparse);
    if (storage_is_empty(&graph))
        graph.offsets = zeroed_buffer(scope, graph.row_count + 1, sizeof(uint32_t));
    return graph;
}

Storage traverse_in_edges(const Scope *scope, const Request *request, const Storage *graph) {
    const Storage *in = &traverse_parameters(request)->in_edges;
    bool is_alike = !scope_failed(scope) && in->offsets && !in->rows && graph->columns &&
                    in->offsets->element_size == graph->offsets->element_size &&
                    in->columns->element_size == graph->columns->element_size;
    return is_alike ? *in : (Storage){0};
}

bool traverse_is_symmetric(const Request *request) {
    return request->a.owner && request->a.owner->symmetric;
}

Storage traverse_result(Scope *scope, const Request *request, Type *type, uint64_t rows) {
    Storage result = storage_empty(type, rows, request->a.row_count);
    result.format = FORMAT_DENSE;
    result.entries = storage_cells(&result);
    result.values = scope_buffer(scope, result.entries, type->size);
    return result;
}

uint64_t distance_bits(double distance, const Type *type) {
    union {
        uint32_t narrow;
        uint64_t wide;
    } bits = {.wide = 0};
    value_cast(&bits, type, &distance, BUILTIN(FP64));
    return type->size == sizeof bits.narrow ? bits.narrow : bits.wide;
}

uint64_t traverse_cutoff(const Request *request, const Type *type) {
    return distance_bits(fabs(traverse_parameters(request)->query.cutoff), type);
}

Storage traverse_within(Scope *scope, const Storage *cells, uint64_t limit) {
    Storage bits = *cells;
    bits.type = type_unsigned(cells->type->size);
    Function is_within = function_builtin(OP_LE, bits.type);
    is_within.z = BUILTIN(BOOL);
    Storage limits =
        scope_constant(scope, bits.type, bits.row_count, bits.column_count, &limit, BUILTIN(UINT64));
    Request comparison = {
        .operation = OPERATION_APPLY, .a = bits, .b = limits, .op = is_within, .result_type = is_within.z};
    return traverse_reached(cells, task_run(scope, comparison).values);
}

Storage traverse_finish(Scope *scope, const Storage *cells) {
    return traverse_within(scope, cells, UINT64_MAX - 1);
}

Storage traverse_reached(const Storage *cells, Buffer *flags) {
    Storage result = *cells;
    result.present = flags;
    result.uncounted = true;
    return result;
}

void traverse_give_parents(Scope *scope, const Request *request, Buffer *parents, const Storage *result) {
    Storage tree = *result;
    tree.type = BUILTIN(INT32);
    tree.values = parents;
    if (traverse_parameters(request)->parents && !scope_failed(scope))
        matrix_replace(traverse_parameters(request)->parents, &tree);
}

// A graph of low degree is taken to be like a map, whose depth is the root of its size.
static double expected_depth(const Request *request) {
    double vertices = (double)request->a.row_count;
    return (double)request->a.entries < 8 * vertices ? sqrt(vertices) : 8;
}

static Cost reading_edges(const Request *request, double share, double launches) {
    double edges = share * (double)request->a.entries, vertices = (double)request->a.row_count;
    return (Cost){.bytes = 8 * edges + 24 * vertices,
                  .gathers = edges + 3 * vertices,
                  .launches = launches,
                  .waits = 1};
}

Cost search_cost(const Request *request) {
    return reading_edges(request, storage_exists(&traverse_parameters(request)->in_edges) ? 0.2 : 1,
                         expected_depth(request));
}

Cost relax_cost(const Request *request) {
    return reading_edges(request, 2, 64 + 2 * expected_depth(request));
}

Cost connect_cost(const Request *request) {
    return reading_edges(request, traverse_is_symmetric(request) ? 0.1 : 1, 6);
}
