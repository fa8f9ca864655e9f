// This file decides whether a deferred expression is repeated or stored, and computes it.
#include "core/fusion/fusion.h"

#include "core/dispatch/placement.h"
#include "core/fusion/scatter.h"
#include "core/schedule/access_order.h"
#include "core/task/host.h"

// An expression is computed again for each use, until the arrays read for that would have paid for storing
// it.
enum { READS_PER_STORE = 4 };

static bool is_worth_repeating(const Expression *deferred) {
    return !deferred->is_scatter &&
           deferred->uses * greater(expression_arrays(deferred), 1) < READS_PER_STORE &&
           deferred->backend == (int)placement_forced();
}

// A program that never repeats an expression would compile one for each call. So past an allowance, fusion on
// the device waits until the tasks that were not fused have lost as much time as compiling took.
static _Atomic uint64_t microseconds_owed[FUSION_KINDS];

void fusion_charge_compiling(FusionKind kind, double seconds) {
    microseconds_owed[kind] += (uint64_t)(1e6 * seconds);
}

bool fusion_can_afford_compiling(FusionKind kind) {
    enum { MICROSECONDS_LOST_PER_TASK = 20 };
    uint64_t owed = microseconds_owed[kind];
    if (owed <= (uint64_t)1000000 * tuning.fusion_seconds || placement_forced() == BACKEND_CPU)
        return true;
    atomic_compare_exchange_strong(&microseconds_owed[kind], &owed,
                                   owed - lesser(owed, MICROSECONDS_LOST_PER_TASK));
    return false;
}

static void pin_inputs(Scope *scope, const Expression *expression) {
    for (size_t k = 0; k < expression->input_count; k++)
        scope_pin(scope, &expression->inputs[k]);
}

Storage fusion_compute(Scope *scope, const Storage *operand, Request how) {
    if (!operand->expression)
        return *operand;
    Backend own = scope->backend;
    scope->backend = own == BACKEND_UNDECIDED ? (Backend)operand->expression->backend : own;
    how.operation = OPERATION_EXPRESSION;
    how.a = *operand;
    Storage result = task_run(scope, how);
    scope->backend = own;
    return result;
}

// All cells are alike, and there may be far too many to visit, so one is computed.
static Storage compute_uniform(Scope *scope, Storage operand) {
    Storage cell = {
        .format = FORMAT_DENSE, .type = operand.type, .row_count = 1, .column_count = 1, .entries = 1};
    cell.expression = operand.expression;
    operand.expression = NULL;
    operand.values = fusion_compute(scope, &cell, (Request){0}).values;
    operand.iso = true;
    host_read(scope, operand.values);
    return operand;
}

void fusion_store(Scope *scope, Matrix *matrix) {
    if (matrix->deferred->is_scatter) {
        scatter_store(scope, matrix);
        return;
    }
    Scope own = {.status = scope->status};
    // A full device may evict whatever is not pinned, even between two arguments of a launch.
    pin_inputs(&own, matrix->deferred);
    Storage operand = expression_as_operand(matrix->deferred);
    operand.owner = matrix;
    Storage result = expression_is_uniform(matrix->deferred) ? compute_uniform(&own, operand)
                                                             : fusion_compute(&own, &operand, (Request){0});
    if (!scope_failed(&own))
        matrix_restate(matrix, &result);
    scope_check(scope, scope_close(&own));
}

Storage fusion_operand(Scope *scope, Matrix *matrix) {
    Storage operand = {0};
    if (!matrix->deferred || scope_failed(scope) || access_await(matrix, false) != GrB_SUCCESS)
        return operand;
    pthread_mutex_lock(&matrix->lock);
    Expression *deferred = matrix->deferred,
               *copy = deferred && matrix->log.count == 0 && is_worth_repeating(deferred)
                           ? scope_array(scope, 1, sizeof *copy)
                           : NULL;
    if (copy) {
        deferred->uses++;
        *copy = *deferred;
        // Another reader may store the matrix meanwhile, and so free the original.
        expression_own_inputs(copy);
        copy->next = scope->expressions;
        scope->expressions = copy;
        pin_inputs(scope, copy);
        operand = expression_as_operand(copy);
        operand.owner = matrix;
    }
    pthread_mutex_unlock(&matrix->lock);
    return operand;
}
