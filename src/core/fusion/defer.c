// This file writes a task as an expression, and decides whether to defer it.
#include "core/fusion/fusion.h"

#include "core/dispatch/placement.h"
#include "core/dispatch/registry.h"
#include "core/fusion/evaluate.h"
#include "core/fusion/scatter.h"
#include "core/schedule/access_order.h"
#include "core/schedule/schedule.h"
#include "core/schedule/workers.h"
#include "core/task/write_back_rule.h"
#include "formats/adapter.h"

bool type_suits_steps(const Type *type) {
    return type->code <= TYPE_FP64;
}

bool function_suits_steps(const Function *f) {
    return f->opcode != OP_USER && f->opcode != OP_ANY && function_reads_x(f) && type_suits_steps(f->x) &&
           (function_is_unary(f) || (function_reads_y(f) && f->y == f->x)) && type_suits_steps(f->z);
}

static Term refuse(Fusion *fusion) {
    fusion->is_refused = true;
    return NO_STEP;
}

// ---- Operands

static bool is_the_callers(const Storage *storage) {
    for (size_t k = 0; k < STORAGE_BUFFERS; k++)
        if (storage->buffers[k] && (storage->buffers[k]->is_fixed || storage->buffers[k]->is_borrowed))
            return true;
    return storage_has_read_only(storage);
}

// The first operand sets the shape, and the others must have the same positions.
static bool takes_shape(Fusion *fusion, const Storage *operand) {
    Storage shape = storage_pattern_only(*operand);
    shape.expression = NULL;
    if (storage_is_dense(&shape)) {
        shape.present = shape.tally = NULL;
        shape.entries = storage_cells(&shape);
        shape.uncounted = false;
    }
    if (!storage_exists(&fusion->expression.shape))
        fusion->expression.shape = shape;
    return shape.format != FORMAT_STRIDED && !shape.uncounted && shape.entries >= tuning.least_fused &&
           storage_shares_pattern(&shape, &fusion->expression.shape);
}

static Term stored_term(Fusion *fusion, const Storage *storage, bool is_structural) {
    if (storage_is_empty(storage))
        return NO_STEP;
    if (!takes_shape(fusion, storage) || is_the_callers(storage) ||
        !(is_structural || type_suits_steps(storage->type)))
        return refuse(fusion);
    Storage input = is_structural ? storage_pattern_only(*storage) : *storage;
    scope_pin(fusion->scope, &input);
    return expression_load(&fusion->expression, &input);
}

// Tells whether the object's storage can be read as it stands.
static bool is_ready(const Matrix *object) {
    return object->log.count == 0 && !object->invalid && !object->storage.is_csc && !object->storage.verify;
}

static Term object_term(Fusion *fusion, Matrix *object, bool is_structural) {
    if (fusion->is_refused || object->target || access_await(object, false) != GrB_SUCCESS)
        return refuse(fusion);
    Storage operand = fusion_operand(fusion->scope, object);
    if (operand.expression) {
        fusion->saves_a_pass = true;
        return takes_shape(fusion, &operand) ? expression_include(&fusion->expression, operand.expression)
                                             : refuse(fusion);
    }
    pthread_mutex_lock(&object->lock);
    if (object->deferred && object->log.count == 0)
        fusion_store(fusion->scope, object);
    Storage storage = storage_simplified(object->storage);
    Term term =
        object->deferred || !is_ready(object) ? refuse(fusion) : stored_term(fusion, &storage, is_structural);
    pthread_mutex_unlock(&object->lock);
    return term;
}

// The value is a constant, or a scalar that is known to have an entry. The host never waits for it.
Term value_term(Fusion *fusion, const Storage *value) {
    Matrix *scalar = value->owner ? matrix_behind(value->owner) : NULL;
    Storage one = *value;
    if (scalar && access_await(scalar, false) != GrB_SUCCESS)
        return refuse(fusion);
    if (scalar) {
        pthread_mutex_lock(&scalar->lock);
        one = is_ready(scalar) ? storage_simplified(scalar->storage) : (Storage){0};
        scope_pin(fusion->scope, &one);
        pthread_mutex_unlock(&scalar->lock);
    }
    if (!storage_is_full(&one) || !type_suits_steps(one.type) || !type_suits_steps(value->type) ||
        is_the_callers(&one))
        return refuse(fusion);
    one.iso = true;
    fusion->saves_a_pass |= !one.values->on_host;
    return expression_cast(&fusion->expression, expression_load(&fusion->expression, &one), value->type);
}

static bool is_one_value(const Storage *named) {
    return !named->owner || named->owner->object.kind == KIND_SCALAR;
}

Term named_term(Fusion *fusion, const Storage *named) {
    if (!is_one_value(named))
        return object_term(fusion, named->owner, false);
    Storage cells = {
        .format = FORMAT_DENSE, .row_count = named->row_count, .column_count = named->column_count};
    return takes_shape(fusion, &cells) ? value_term(fusion, named) : refuse(fusion);
}

// ---- Operations

Term meet_term(Fusion *fusion, const Function *f, Term first, Term second) {
    if (!function_suits_steps(f))
        return refuse(fusion);
    Term x = f->flipped ? second : first, y = function_is_unary(f) ? x : f->flipped ? first : second;
    return expression_cast(&fusion->expression, expression_apply(&fusion->expression, f->opcode, f->x, x, y),
                           f->z);
}

Term union_term(Fusion *fusion, const Function *f, const Type *type, Term first, Term second) {
    Expression *expression = &fusion->expression;
    Term term = expression_cast(expression, meet_term(fusion, f, first, second), type);
    bool first_is_full = first != NO_STEP && expression->patterns[first] == EVERYWHERE;
    bool second_is_full = second != NO_STEP && expression->patterns[second] == EVERYWHERE;
    if (first != NO_STEP && second != NO_STEP && expression->patterns[first] == expression->patterns[second])
        return term;
    if (!second_is_full)
        term = expression_either(expression, term, expression_cast(expression, first, type));
    return first_is_full ? term
                         : expression_either(expression, term, expression_cast(expression, second, type));
}

// Writes the rule of write_back_rule.h as steps: Z for the cells that the mask allows, and C for the others.
static Term write_back_term(Fusion *fusion, Term t, Term mask) {
    const Request *request = fusion->request;
    Expression *expression = &fusion->expression;
    const Type *type = fusion->output->type;
    bool accumulates = function_exists(&request->accum), is_masked = request_has_mask(request);
    bool structural = request->mask.structural, complement = request->mask.complement;
    bool keeps_allowed = write_back_keeps_old(true, accumulates, request->replace);
    bool keeps_forbidden = is_masked && write_back_keeps_old(false, accumulates, request->replace);
    Term c = keeps_allowed || keeps_forbidden ? object_term(fusion, fusion->output, false) : NO_STEP;
    // Filling a constant C, to update it in place, would be a pass of its own.
    fusion->updates_constant = accumulates && !is_masked && c != NO_STEP &&
                               expression->steps[c].kind == STEP_LOAD &&
                               expression->steps[c].variant == LOAD_IS_ISO;
    fusion->saves_a_pass |= fusion->updates_constant;
    Term z = keeps_allowed ? union_term(fusion, &request->accum, type, c, t)
                           : expression_cast(expression, t, type);
    if (!is_masked)
        return z;
    if (!storage_is_dense(&expression->shape))
        return refuse(fusion);
    return expression_either(
        expression, expression_keep(expression, z, mask, structural, complement),
        expression_keep(expression, keeps_forbidden ? c : NO_STEP, mask, structural, !complement));
}

// ---- Deciding

// A schedule's tasks, and those for the caller's queue, have their own times to run.
static bool may_fuse(const Scope *scope, const Request *request, const Matrix *output) {
    return saturated_product(output->row_count, output->column_count) >= tuning.least_fused &&
           !scope_failed(scope) && !scope->parent && !request->sets_format && !output->is_fixed &&
           !output->target && type_suits_steps(output->type) && output->object.kind != KIND_SCALAR &&
           (request_has_mask(request) || !request->mask.complement) && queue_current() == QUEUE_DEFAULT &&
           !schedule_is_running_here() && !registry_pins_write_back();
}

static bool may_defer(const Scope *scope, const Request *request, const Matrix *output) {
    return may_fuse(scope, request, output) && !registry_pinned(request->operation);
}

// Other iso results are made without a pass, and stay iso.
static bool is_worth_deferring(const Expression *expression) {
    bool awaits_device = false;
    for (const Storage *input = expression->inputs; input < expression->inputs + expression->input_count;
         input++)
        awaits_device |= input->values && !input->values->on_host;
    return expression_arrays(expression) > 0 || (awaits_device && expression_is_uniform(expression));
}

static bool defer_if_worthwhile(Fusion *fusion, Term result) {
    Expression *expression = &fusion->expression;
    if (scope_failed(fusion->scope) || fusion->is_refused || expression->overflows || result == NO_STEP ||
        !fusion->saves_a_pass)
        return false;
    expression->result = result;
    expression->backend = (int)placement_forced();
    Storage operand = expression_as_operand(expression);
    if (!is_worth_deferring(expression) || !storage_is_in(&operand, fusion->output->format) ||
        !expression_may_be_kept(expression) || !fusion_can_afford_compiling(FUSION_ALONE))
        return false;
    fusion->scope->status = matrix_defer(fusion->output, expression);
    return true;
}

bool fusion_defer(Scope *scope, const Request *request) {
    Matrix *output = request->output.owner, *mask = request->mask.storage.owner;
    const OperationEntry *operation = operation_of(request);
    if (!operation->works_by_cell || !may_defer(scope, request, output) || !operation->works_by_cell(request))
        return false;
    Fusion fusion = {.scope = scope, .request = request, .output = output};
    Term allowed = mask ? object_term(&fusion, mask, request->mask.structural) : NO_STEP,
         t = operation->express(&fusion, request);
    return !fusion.is_refused && t != NO_STEP &&
           defer_if_worthwhile(&fusion, write_back_term(&fusion, t, allowed));
}

bool fusion_defer_write_back(Scope *scope, const Request *request, const Storage *result) {
    bool may_scatter = request->unread_output->masks_a_push;
    if (!(may_scatter || storage_is_dense(result)) || !may_defer(scope, request, request->unread_output))
        return false;
    if (may_scatter && scatter_defer(scope, request, result))
        return true;
    if (!storage_is_dense(result))
        return false;
    Fusion fusion = {.scope = scope, .request = request, .output = request->unread_output};
    Term t = stored_term(&fusion, result, false);
    Term allowed = request_has_mask(request)
                       ? stored_term(&fusion, &request->mask.storage, request->mask.structural)
                       : NO_STEP;
    return !fusion.is_refused && defer_if_worthwhile(&fusion, write_back_term(&fusion, t, allowed));
}

// Without a mask, an accumulator keeps every entry of the output, so a full output stays full.
static bool may_write_back_in_kernel(const Scope *scope, const Request *request, const Storage *result) {
    const Matrix *output = request->unread_output;
    return output && function_exists(&request->accum) && !request_has_mask(request) && !result->iso &&
           result->type == output->type && may_fuse(scope, request, output);
}

FusedSteps fusion_steps_for(Scope *scope, const Request *request, const Storage *operand,
                            const Storage *result) {
    FusedSteps loading = {operand->expression, operand->expression ? operand->expression->result : NO_STEP,
                          NO_STEP, .kind = FUSION_IN_OPERATION};
    Fusion *fusion =
        may_write_back_in_kernel(scope, request, result) ? scope_array(scope, 1, sizeof *fusion) : NULL;
    if (!fusion)
        return loading;
    *fusion = (Fusion){.scope = scope, .request = request, .output = request->unread_output};
    Expression *both = &fusion->expression;
    if (!takes_shape(fusion, result))
        return loading;
    Term loaded = operand->expression ? expression_include(both, operand->expression) : NO_STEP;
    Term stored = write_back_term(fusion, expression_given(both, result->type), NO_STEP);
    // The update of a constant is better deferred: its readers load no more for that, and fuse with it.
    bool is_fused = !fusion->is_refused && !fusion->updates_constant && !both->overflows &&
                    both->patterns[stored] == EVERYWHERE && expression_suits_device(both) &&
                    fusion_can_afford_compiling(FUSION_IN_OPERATION);
    return is_fused ? (FusedSteps){both, loaded, stored, .kind = FUSION_IN_OPERATION} : loading;
}
