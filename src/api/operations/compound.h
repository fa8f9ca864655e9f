// A compound call makes several tasks, or looks at an operand's entries before it can describe its task. A
// schedule records such a call as a whole, and makes its tasks in each run.
#ifndef GRAPNEL_API_OPERATIONS_COMPOUND_H
#define GRAPNEL_API_OPERATIONS_COMPOUND_H

#include "core/schedule/schedule.h"

// Performs the call, or records a copy of it. The list of uses may name NULL, and may be overwritten.
static inline GrB_Info compound_submit(gn_task_callback perform, void *call, size_t size, gn_task_use *uses,
                                       size_t use_count) {
    if (!schedule_being_recorded())
        return perform(call);
    size_t kept = 0;
    for (size_t k = 0; k < use_count; k++)
        if (uses[k].what)
            uses[kept++] = uses[k];
    return schedule_add_edit(schedule_being_recorded(), perform, call, size, uses, kept);
}

#endif
