// Runs leave each other two facts in the disk cache: whether this machine has a GPU, and which command lines
// gain by one. Each is read once in a process, so a process does not see its own notes.
#ifndef GRAPNEL_CORE_DISPATCH_HISTORY_H
#define GRAPNEL_CORE_DISPATCH_HISTORY_H

#include <stdbool.h>

// Tells whether an earlier run has opened a GPU here. Its kernels are then probably in the cache.
bool history_has_gpu(void);
void history_note_gpu(bool was_found);

// Tells whether the last run of this command line had enough work for a GPU.
bool history_wants_gpu(void);
void history_note_want(bool wants);

#endif
