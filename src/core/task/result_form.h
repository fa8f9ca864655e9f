// A task's result inherits from its operands the form that it reports (formats/form.h).
#ifndef GRAPNEL_CORE_TASK_RESULT_FORM_H
#define GRAPNEL_CORE_TASK_RESULT_FORM_H

#include "core/task/request.h"

typedef struct {
    uint8_t sparsity; // It keeps this one if its counts suit more than one.
    bool may_be_iso;
} ResultForm;

// The request's operands must still name their objects. The output's old entries may be among the result's.
ResultForm result_form_of(const Request *request, bool keeps_old_entries);
// Call this once the output has the result.
void result_form_give(Matrix *output, ResultForm form);

#endif
