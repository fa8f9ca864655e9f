#include "core/task/task.h"

#include "base/threads.h"
#include "core/dispatch/registry.h"
#include "core/fusion/fusion.h"
#include "core/fusion/scatter.h"
#include "core/schedule/access_order.h"
#include "core/schedule/schedule.h"
#include "core/task/edit_log.h"
#include "core/task/element.h"
#include "core/task/host.h"
#include "core/task/operand.h"
#include "core/task/output_format.h"
#include "core/task/result_form.h"
#include "core/task/unmerged.h"
#include "core/task/unmerged_cells.h"
#include "formats/adapter.h"

static bool blocking_mode;

void tasks_set_blocking(bool blocking) {
    blocking_mode = blocking;
}

// Leaves a mask only where it allows some cells and perhaps not others, and a valued one only where values
// differ. False if it allows nothing.
static bool simplify_mask(Scope *scope, MaskOperand *mask) {
    if (!storage_exists(&mask->storage) && !mask->complement)
        return true;
    bool all_true = !storage_exists(&mask->storage),
         all_false = !all_true && storage_is_empty(&mask->storage);
    if (!all_true && !all_false && !mask->structural && mask->storage.iso) {
        bool value = false;
        const void *iso_value = host_read(scope, mask->storage.values);
        if (iso_value)
            value_cast(&value, BUILTIN(BOOL), iso_value, mask->storage.type);
        mask->structural = true;
        all_false = !value;
    }
    all_true = all_true || (!all_false && mask->structural && storage_is_full(&mask->storage));
    if (!all_true && !all_false)
        return true;
    bool allows_all = all_true != mask->complement;
    *mask = (MaskOperand){0};
    return allows_all;
}

static void count_if_sparse(Scope *scope, Storage *storage) {
    if (storage->uncounted && !storage_has_cells(storage))
        operand_count(scope, storage);
}

static void make_plain(Scope *scope, Storage *storage) {
    if (storage->format == FORMAT_STRIDED)
        *storage = operand_plain(scope, storage);
}

// Kernels test at most 64 bits of a mask's value.
static void prepare_mask(Scope *scope, MaskOperand *mask) {
    if (storage_exists(&mask->storage) && !mask->structural && mask->storage.type->size > sizeof(uint64_t))
        mask->storage = operand_cast(scope, &mask->storage, BUILTIN(BOOL));
    make_plain(scope, &mask->storage);
    count_if_sparse(scope, &mask->storage);
}

// Tells whether the result is what the output becomes.
static bool needs_no_write_back(const Request *request, const Result *result) {
    if (function_exists(&request->accum) || storage_exists(&result->cover) ||
        result->storage.type != request->output.type)
        return false;
    if (!request_has_mask(request))
        return !request->mask.complement;
    return result->applied == APPLIED_MASK && !request->unread_output && storage_is_empty(&request->output);
}

static Result write_back(Scope *scope, Request *request, const Result *result) {
    if (storage_exists(&result->cover)) {
        request->mask = (MaskOperand){.storage = result->cover, .structural = true};
        request->replace = false;
    }
    if (request->unread_output &&
        (log_update(scope, request, &result->storage) ||
         (!blocking_mode && fusion_defer_write_back(scope, request, &result->storage))))
        return (Result){.applied = APPLIED_TO_OBJECT};
    Storage output = operand_output(scope, request);
    Request rest = {.operation = OPERATION_WRITE_BACK,
                    .output = output,
                    .a = result->storage,
                    .mask = request->mask,
                    .accum = request->accum,
                    .replace = request->replace};
    // Once the mask is applied, it matters only for the entries that the output already has.
    if (result->applied == APPLIED_MASK && storage_is_empty(&output))
        rest.mask = (MaskOperand){0};
    return (Result){.storage = task_run_in_place(scope, &rest), .applied = APPLIED_ALL};
}

static Result execute(Scope *scope, Request *request) {
    if (operation_of(request)->rewrite)
        operation_of(request)->rewrite(scope, request);
    const OperationEntry *operation = operation_of(request);
    bool has_output = storage_exists(&request->output);
    prepare_mask(scope, &request->mask);
    for (Storage *input = &request->operands[OPERAND_A]; input <= &request->operands[OPERAND_B]; input++) {
        if (!operation->takes_layouts)
            make_plain(scope, input);
        // A write-back may only adopt its input, which then need not be counted.
        if (!operation->writes_back)
            count_if_sparse(scope, input);
    }
    if (scope_failed(scope))
        return (Result){0};
    if (has_output && !operation->has_own_mask && !simplify_mask(scope, &request->mask)) {
        Storage output = operand_output(scope, request);
        return result_of(request->replace ? storage_empty(output.type, output.row_count, output.column_count)
                                          : output);
    }
    ThreadBudget outer = threads_hold_for_task();
    Result result = operation->plan(scope, request);
    threads_hold(outer);
    bool is_complete = !has_output || operation->writes_back || result.applied == APPLIED_ALL;
    if (!is_complete && !scope_failed(scope) && !needs_no_write_back(request, &result))
        result = write_back(scope, request, &result);
    return result;
}

typedef struct {
    _Alignas(max_align_t) char bytes[PARAMETERS_LIMIT];
} ParameterSpace;

// Gives the request a copy of its parameters, which the plan may change like the rest.
static void copy_parameters_into(ParameterSpace *space, Request *request) {
    size_t size = operation_of(request)->parameters_size;
    if (size > 0 && request->parameters)
        memcpy(space, request->parameters, size);
    else if (size > 0)
        memset(space, 0, size);
    request->parameters = space;
}

Storage task_run_in_place(Scope *parent, Request *request) {
    Scope scope;
    ParameterSpace parameters;
    scope_open_within(&scope, parent);
    copy_parameters_into(&parameters, request);
    Result result = execute(&scope, request);
    request->parameters = NULL;
    if (!scope_failed(&scope))
        scope_pin(parent, &result.storage);
    parent->updated_in_place |= scope.updated_in_place;
    scope_check(parent, scope_close(&scope));
    result.storage.owner = NULL;
    return scope_failed(parent) ? storage_empty(BUILTIN(BOOL), 0, 0) : result.storage;
}

// ---- Binding

// A scalar without an entry gives an operand without any.
static Storage broadcast(Scope *scope, const Storage *named) {
    Slot value;
    GrB_Info status = element_read(&value, named->owner, 0, 0);
    if (status == GrB_SUCCESS)
        return scope_constant(scope, named->type, named->row_count, named->column_count, &value,
                              named->owner->type);
    scope_check(scope, status == GrB_NO_VALUE ? GrB_SUCCESS : status);
    return storage_empty(named->type, named->row_count, named->column_count);
}

static Storage expression_or_snapshot(Scope *scope, Matrix *matrix) {
    if (matrix->deferred) {
        Storage operand = fusion_operand(scope, matrix);
        if (operand.expression && !expression_is_uniform(operand.expression))
            return operand;
    }
    return operand_snapshot(scope, matrix);
}

static void toggle_transpose(Request *request, size_t k) {
    bool *is_transposed = k == OPERAND_A ? &request->transpose_a : &request->transpose_b;
    *is_transposed = !*is_transposed;
}

// An operation that reads the operand either way round takes a CSC object as the CSR of its transpose.
static bool bind_as_transpose(Scope *scope, Request *request, size_t k, Storage *operand) {
    if (!operand->owner)
        return false;
    Storage transpose = operand_stored_transpose(scope, operand->owner);
    if (!storage_exists(&transpose))
        return false;
    toggle_transpose(request, k);
    *operand = transpose;
    return true;
}

static void bind(Scope *scope, Request *request, const OperationEntry *operation, size_t k,
                 Storage *operand) {
    if (!storage_exists(operand))
        return;
    if (operation->transposable >> lesser(k, OPERAND_MORE) & 1 &&
        bind_as_transpose(scope, request, k, operand))
        return;
    if (operand->owner && operand->owner->object.kind == KIND_SCALAR)
        *operand = broadcast(scope, operand);
    else if (operand->owner && operation->takes_expression && operation->takes_expression(request, k))
        *operand = (k == OPERAND_MASK ? scatter_bind_mask : expression_or_snapshot)(scope, operand->owner);
    else if (operand->owner)
        *operand = operand_snapshot(scope, operand->owner);
    bool needs_entry = operation->required_scalars >> lesser(k, OPERAND_MORE) & 1;
    if (needs_entry && storage_is_empty(operand) && !scope_failed(scope))
        scope->status = FAIL(GrB_EMPTY_OBJECT, "the scalar is empty");
}

// Binds an operand that has a log to just the rows or the columns that the task reads, if those are few.
static bool bind_lines(Scope *scope, Request *request, const OperationEntry *operation, size_t k) {
    Storage *operand = &request->operands[k];
    Matrix *matrix = operand->owner;
    bool is_transposable = operation->transposable >> k & 1;
    if (matrix->row_count == 1 && !is_transposable) {
        *operand = unmerged_elements(scope, matrix, operation->lines_read(request, true));
        return true;
    }
    Storage lines = unmerged_lines(scope, matrix, operation->lines_read(request, false), false);
    if (!storage_exists(&lines)) {
        lines = unmerged_lines(scope, matrix, operation->lines_read(request, true), true);
        if (storage_exists(&lines) && is_transposable)
            toggle_transpose(request, k);
        else if (storage_exists(&lines))
            lines = operand_transposed(scope, &lines);
    }
    if (storage_exists(&lines))
        *operand = lines;
    return storage_exists(&lines);
}

static void bind_inputs(Scope *scope, Request *request) {
    const OperationEntry *operation = operation_of(request);
    size_t last = operation->partly_read;
    bool is_put_off = operation->lines_read && has_unmerged_edits(scope, request->operands[last].owner);
    for (size_t k = OPERAND_A; k < OPERAND_MORE; k++)
        if (!is_put_off || k != last)
            bind(scope, request, operation, k, &request->operands[k]);
    if (is_put_off && !bind_lines(scope, request, operation, last))
        bind(scope, request, operation, last, &request->operands[last]);
    for (size_t k = 0; request->more && k < request->more_count; k++)
        bind(scope, request, operation, OPERAND_MORE + k, &request->more[k]);
}

// ---- The output

static bool is_masked(const Request *request) {
    return request_has_mask(request) || request->mask.complement;
}

// Otherwise the output is overwritten, and stays as it was named: empty.
static bool reads_output(const Request *request) {
    const OperationEntry *operation = operation_of(request);
    return function_exists(&request->accum) || (is_masked(request) && !request->replace) ||
           (operation->reads_output && operation->reads_output(request));
}

static bool reads_buffer(const Request *request, const Buffer *buffer) {
    for (size_t k = OPERAND_A; k < request_operand_count(request); k++)
        if (buffers_overlap(request_operand(request, k)->values, buffer))
            return true;
    return false;
}

// Tells the operation how the output is kept, so that it may make its result that way.
static void ask_for_format_of(Request *request, const Matrix *output) {
    if (function_exists(&request->accum) || is_masked(request))
        return;
    request->format = request->sets_format ? request->format : output->format;
    if (storage_is_borrowed(&request->a) && output->storage.values && output->storage.values->on_device)
        request->device_need = PREFERS_DEVICE;
    if (output->is_fixed && !reads_buffer(request, output->storage.values))
        request->destination = output->storage;
}

static void deliver(Scope *scope, const Request *request, Storage *result, Matrix *output) {
    gn_format format = output && !request->sets_format ? output->format : request->format;
    if (output)
        to_output_format(scope, output, result, &format);
    if (opencl_device() && !scope_failed(scope))
        scope_check(scope, blocking_mode ? queue_finish() : queue_flush());
    if (output && !scope_failed(scope)) {
        output->format = format;
        matrix_replace(output, result);
    } else if (output && scope->updated_in_place) {
        matrix_behind(output)->invalid = true;
    }
}

// The caller's memory cannot be put back as it was, so a failure must know whether it was written.
static Event last_write_of(const Matrix *output) {
    return output && output->fixed_values ? block_last_write(output->fixed_values->device) : (Event){0};
}

// A refused result was never written, though following the caller's event counts as a write.
static void invalidate_if_written(Matrix *output, Event before, GrB_Info status) {
    Event after = last_write_of(output);
    if ((after.queue != before.queue || after.ticket != before.ticket) && status != GrB_INVALID_VALUE)
        matrix_behind(output)->invalid = true;
}

static Storage perform(Scope *scope, Request *request) {
    Matrix *output = request->output.owner;
    if (output && !blocking_mode && fusion_defer(scope, request))
        return (Storage){0};
    if (output && operation_of(request)->rewrite_named)
        operation_of(request)->rewrite_named(request);
    MaskOperand put_off = bind_at_few_cells(scope, request);
    bind_inputs(scope, request);
    if (storage_exists(&put_off.storage) && !scope_failed(scope))
        mask_afterwards(scope, request, put_off);
    request->unread_output = output && reads_output(request) ? output : NULL;
    request->output.owner = NULL;
    if (scope_failed(scope))
        return (Storage){0};
    if (output)
        ask_for_format_of(request, output);
    Event before = last_write_of(output);
    Result result = execute(scope, request);
    bool has_changed = result.applied == APPLIED_TO_OBJECT && !scope_failed(scope);
    deliver(scope, request, &result.storage, has_changed ? NULL : output);
    if (!scope_failed(scope))
        return result.storage;
    if (output) {
        matrix_behind(output)->invalid |= has_changed;
        invalidate_if_written(output, before, scope->status);
    }
    return (Storage){0};
}

static Storage perform_on_output(Scope *scope, Request *request, Matrix *output) {
    if (!scope_failed(scope))
        scope->status = access_await(output, true);
    if (!scope_failed(scope))
        scope->status = check_writable(output);
    if (scope_failed(scope))
        return (Storage){0};
    ResultForm form = result_form_of(request, reads_output(request));
    Storage result = perform(scope, request);
    if (!scope_failed(scope))
        result_form_give(output, form);
    return result;
}

// Binding and planning change the request, which cannot be performed again.
static Storage perform_in_place(Scope *scope, Request *request) {
    ParameterSpace parameters;
    copy_parameters_into(&parameters, request);
    Matrix *output = request->output.owner;
    Storage result = output ? perform_on_output(scope, request, output) : perform(scope, request);
    request->parameters = NULL;
    return result;
}

Storage task_perform(Task *task) {
    Request request = task->request;
    return perform_in_place(&task->scope, &request);
}

GrB_Info task_submit(Task *task) {
    if (schedule_being_recorded())
        return schedule_add_task(schedule_being_recorded(), task);
    perform_in_place(&task->scope, &task->request);
    return scope_close(&task->scope);
}
