// A survey takes three passes over the weights, which is more than a search that stops early does. So a
// sparse matrix keeps its survey until it changes.
#include "api/operations/graph_operations.h"

#include "core/task/host.h"
#include "core/task/operand.h"

static const Opcode reductions[] = {OP_MIN, OP_MAX, OP_PLUS};
enum { FIGURES = sizeof reductions / sizeof *reductions };

_Static_assert(sizeof(WeightSurvey) == FIGURES * sizeof(double), "a survey has a figure for each reduction");

// The survey is in floating point, since a sum of integers could wrap.
static Storage reduce_weights(Scope *scope, const Storage *graph) {
    Type *type =
        graph->type->code == TYPE_FP32 || graph->type->code == TYPE_FP16 ? BUILTIN(FP32) : BUILTIN(FP64);
    Storage survey = {.type = BUILTIN(FP64),
                      .format = FORMAT_DENSE,
                      .row_count = 1,
                      .column_count = FIGURES,
                      .entries = FIGURES};
    survey.values = scope_buffer(scope, FIGURES, sizeof(double));
    double *figures = host_write(scope, survey.values);
    for (size_t k = 0; k < FIGURES; k++) {
        Request reduction = {
            .operation = OPERATION_M_REDUCE, .a = *graph, .add = function_builtin(reductions[k], type)};
        double figure = 0;
        host_peek(scope, task_run(scope, reduction).values, 0, &figure);
        if (!scope_failed(scope))
            value_cast(&figures[k], BUILTIN(FP64), &figure, type);
    }
    return survey;
}

// A dense matrix may lie in the caller's memory, and change there unnoticed.
GrB_Info survey_weights(WeightSurvey *survey, GrB_Matrix A) {
    Scope scope = {0};
    Storage graph = operand_snapshot(&scope, (Matrix *)A);
    operand_count(&scope, &graph);
    *survey = (WeightSurvey){INFINITY, -INFINITY, 0};
    if (scope_failed(&scope) || storage_is_empty(&graph))
        return scope_close(&scope);
    Storage figures = storage_has_cells(&graph) ? reduce_weights(&scope, &graph)
                                                : operand_derived(&scope, &graph, reduce_weights);
    const void *values = host_read(&scope, figures.values);
    if (values)
        memcpy(survey, values, sizeof *survey);
    return scope_close(&scope);
}
