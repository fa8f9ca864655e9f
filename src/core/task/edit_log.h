// What tasks do with a matrix's log of edits (formats/log.h). Changing a sparse matrix means rebuilding it,
// so small changes collect in the log and are merged together later. The matrix's entries are always those of
// its storage with the log applied.
#ifndef GRAPNEL_CORE_TASK_EDIT_LOG_H
#define GRAPNEL_CORE_TASK_EDIT_LOG_H

#include "core/task/task.h"

// Writes a result of few entries back into a large sparse output, as edits in its log. That takes time for
// those entries only. In any other case it does nothing and returns false.
bool log_update(Scope *scope, const Request *request, const Storage *result);

// Moves the edits of the matrix's log into its storage. The caller holds the matrix's lock. After a failure
// the log is still there, and replaying it is harmless.
void merge_log(Scope *scope, Matrix *matrix);
// Does the same without a pass over the storage, and returns true, if the edits are few and only overwrite
// values that the host alone has. A matrix with caches is left as it is.
bool merge_log_in_place(Scope *scope, Matrix *matrix, const Storage *stored);
// Tells whether finding that many cells in the storage costs less than a pass over it.
bool lookups_beat_merge(const Storage *stored, uint64_t lookups);
// Returns the storage's entries after those edits.
Storage log_applied(Scope *scope, const Storage *storage, const Log *log);

// Returns the current entries in a region of the request's output. A large sparse output keeps its log and
// stays unbound, so that the task's result may go to that log too.
Storage output_part(Scope *scope, const Request *request, Region region);

#endif
