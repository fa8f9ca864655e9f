// These functions submit the graph algorithms' own operations as tasks.
#include "api/operations/graph_operations.h"

#include "algo/traverse/traverse.h"
#include "api/operations/describe.h"
#include "core/task/host.h"

bool matrix_is_declared_symmetric(GrB_Matrix A) {
    return ((Matrix *)A)->symmetric;
}

void matrix_mark_symmetric(GrB_Matrix A) {
    ((Matrix *)A)->symmetric = true;
}

static Task on_graph(Operation operation, void *output, GrB_Matrix A) {
    return (Task){.request = {.operation = operation,
                              .output = operand_named(output),
                              .a = operand_named((Matrix *)A)}};
}

GrB_Info submit_search(GrB_Vector level, GrB_Vector parent, GrB_Matrix A, const PathQuery *query) {
    Task task = on_graph(OPERATION_SEARCH, level, A);
    task.request.parameters = &(TraverseParameters){.query = *query, .parents = (Matrix *)parent};
    return task_submit(&task);
}

GrB_Info submit_relax(GrB_Vector distance, GrB_Vector parent, GrB_Matrix A, const PathQuery *query) {
    Task task = on_graph(OPERATION_RELAX, distance, A);
    task.request.result_type = task.request.output.type;
    task.request.parameters = &(TraverseParameters){.query = *query, .parents = (Matrix *)parent};
    return task_submit(&task);
}

GrB_Info submit_connect(GrB_Vector least, GrB_Matrix A) {
    Task task = on_graph(OPERATION_CONNECT, least, A);
    return task_submit(&task);
}

static GrB_Info submit_searches(Task task, struct CentralityParameters *wanted) {
    task.request.result_type = BUILTIN(FP64);
    task.request.parameters = wanted;
    return task_submit(&task);
}

GrB_Info submit_farness(GrB_Matrix sums, GrB_Matrix A, struct CentralityParameters *wanted) {
    return submit_searches(on_graph(OPERATION_FARNESS, sums, A), wanted);
}

GrB_Info submit_dependency(void *output, GrB_Matrix A, struct CentralityParameters *wanted) {
    return submit_searches(on_graph(OPERATION_DEPENDENCY, output, A), wanted);
}

GrB_Info submit_communities(GrB_Vector label, GrB_Matrix W, GrB_Vector out, GrB_Vector in,
                            struct CommunitySearch *search) {
    Task task = on_graph(OPERATION_COMMUNITIES, label, W);
    Storage in_volumes = operand_named((Matrix *)in);
    task.request.b = operand_named((Matrix *)out);
    task.request.more = &in_volumes;
    task.request.more_count = in != NULL;
    task.request.parameters = search;
    return task_submit(&task);
}

GrB_Info submit_select_ends(GrB_Matrix C, GrB_BinaryOp op, GrB_Matrix A, GrB_Vector key) {
    Task task = on_graph(OPERATION_SELECT_ENDS, C, A);
    task.request.b = operand_named((Matrix *)key);
    task.request.op = op->base.function;
    return task_submit(&task);
}

GrB_Info weigh_cut_edges(double *sum, GrB_Matrix W, GrB_Vector label) {
    Task task = on_graph(OPERATION_SELECT_ENDS, NULL, W);
    task.request.b = operand_named((Matrix *)label);
    task.request.op = GrB_NE_INT64->base.function;
    task.request.add = GrB_PLUS_FP64->base.function;
    Storage total = task_perform(&task);
    operand_count(&task.scope, &total);
    *sum = 0;
    if (!scope_failed(&task.scope) && !storage_is_empty(&total))
        host_peek(&task.scope, total.values, 0, sum);
    return scope_close(&task.scope);
}

GrB_Info count_closed_wedges(uint64_t *count, GrB_Matrix A) {
    Task task = on_graph(OPERATION_WEDGES, NULL, A);
    Storage sum = task_perform(&task);
    *count = host_peek_index(&task.scope, sum.values, 0);
    return scope_close(&task.scope);
}
