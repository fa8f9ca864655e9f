// The life of a task: bind its operands, plan and run its operation, write the result back, and only then
// change the output. Kernels are enqueued and not waited for.
#ifndef GRAPNEL_CORE_TASK_TASK_H
#define GRAPNEL_CORE_TASK_TASK_H

#include "core/task/request.h"
#include "core/task/scope.h"

// A task is a request as the caller made it, with the scope that owns its constants and index lists.
typedef struct {
    Scope scope;
    Request request;
} Task;

// Sets whether tasks wait for the device before they return.
void tasks_set_blocking(bool blocking);

// Binds the operands, computes the result, and gives that to the output's owner if there is one. The task's
// scope pins the result.
Storage task_perform(Task *task);
// Performs the task and closes its scope; unless this thread is recording a schedule, which then takes the
// task. Either way, the caller must not use the request again.
GrB_Info task_submit(Task *task);
// Runs a sub-task whose operands are bound already, on the parent's device if it has one. The parent pins the
// result, which is empty after a failure.
Storage task_run_in_place(Scope *parent, Request *request);

// Does the same and leaves the caller's request as it is. Being inline, it need not copy a compound literal.
INLINE Storage task_run(Scope *parent, Request request) {
    return task_run_in_place(parent, &request);
}

#endif
