// SuiteSparse's result is iso only if every value that goes into it comes from an iso operand. Whether the
// values are then equal is checked when a program asks, so no operation needs a rule of its own.
#include "core/task/result_form.h"

#include "formats/adapter.h"

static const Form *form_behind(const Storage *named) {
    return &matrix_behind(named->owner)->form;
}

static bool may_be_iso(const Storage *named) {
    return !named->owner || named->owner->object.kind == KIND_SCALAR || form_behind(named)->iso != ISO_NO;
}

static bool overwrites_every_entry(const Request *request) {
    return request->mask.storage.owner == request->output.owner && request->mask.structural &&
           !request->mask.complement && !function_exists(&request->accum);
}

// SuiteSparse starts a matrix that has no operand to follow as hypersparse.
ResultForm result_form_of(const Request *request, bool keeps_old_entries) {
    keeps_old_entries = keeps_old_entries && !matrix_is_blank(matrix_behind(request->output.owner));
    const Storage *model = keeps_old_entries ? &request->output : &request->a;
    ResultForm form = {model->owner ? form_behind(model)->sparsity : GxB_HYPERSPARSE,
                       request->op.opcode == OP_ONE || (may_be_iso(&request->a) && may_be_iso(&request->b))};
    if (keeps_old_entries && !overwrites_every_entry(request))
        form.may_be_iso = form.may_be_iso && may_be_iso(&request->output);
    return form;
}

void result_form_give(Matrix *output, ResultForm form) {
    output = matrix_behind(output);
    pthread_mutex_lock(&output->lock);
    atomic_store_explicit(&output->form.sparsity, form.sparsity, memory_order_relaxed);
    form_note_replacement(output, form.may_be_iso);
    pthread_mutex_unlock(&output->lock);
}
