// Prepares the caller's lists of entries and of indices for a request.
#ifndef GRAPNEL_CORE_TASK_TUPLES_H
#define GRAPNEL_CORE_TASK_TUPLES_H

#include "base/values.h"
#include "core/task/task.h"

// Copies the lists into the scope as tuples for OPERATION_BUILD, with the indices narrowed and the values
// cast to the shape's type. It checks the bounds, and notes whether the lists are in order already and
// whether all values are the same. `rows` is NULL for a vector.
Storage tuples_from_lists(Scope *scope, Storage shape, const uint64_t *rows, const uint64_t *columns,
                          Run values, uint64_t count);
// Does the same for a build that the device could run. Long lists that it would sort go straight there,
// without a copy on the host.
Storage tuples_for_any_device(Scope *scope, Storage shape, const uint64_t *rows, const uint64_t *columns,
                              Run values, uint64_t count);

// Copies one list of indices as a selection, and checks that they are below the limit. Consecutive indices
// become a range.
Selection selection_from_list(Scope *scope, const uint64_t *list, uint64_t count, uint64_t limit,
                              const char *what);

#endif
