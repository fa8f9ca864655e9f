#include "algo/traverse/edges.h"

#include "algo/primitives/primitives.h"
#include "algo/traverse/traverse.h"

Storage edges_sorted(Scope *scope, const Storage *graph) {
    Request sorted = {.a = operand_sorted(scope, graph)};
    return traverse_graph(scope, &sorted);
}

Storage edges_unweighted(Scope *scope, const Storage *graph) {
    Storage pattern = storage_pattern_only(*graph);
    pattern.values = all_true(scope, 1, 1).values;
    return pattern;
}

Storage edges_passing(Scope *scope, const Storage *graph, Function test, Buffer *keys) {
    return task_run(scope, (Request){.operation = OPERATION_SELECT_ENDS,
                                     .a = edges_unweighted(scope, graph),
                                     .b = vertex_values(test.x, keys),
                                     .op = test});
}

Storage vertex_values(Type *type, Buffer *values) {
    Storage vector = storage_empty(type, 1, values ? values->count : 0);
    vector.format = FORMAT_DENSE;
    vector.entries = vector.column_count;
    vector.values = values;
    return vector;
}
