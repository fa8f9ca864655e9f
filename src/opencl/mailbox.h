// The mailbox is pinned host memory that kernels write and the host polls. A few bytes arrive that way in
// half the time of a download. Only NVIDIA's kernels can address such memory, and only the default queue uses
// it.
//
// Nothing depends on a letter's arrival: it always repeats bytes of a block, which can still be downloaded.
#ifndef GRAPNEL_OPENCL_MAILBOX_H
#define GRAPNEL_OPENCL_MAILBOX_H

#include "opencl/program.h"
#include "opencl/transfer.h"

// Tells whether this thread's kernels can post letters. The mailbox opens at the first call that allows it.
bool mailbox_is_usable(void);

// Adds the arguments that LETTER declares in opencl/mailbox.clh, and returns the number of that letter. It is
// 0, and the kernel posts nothing, unless `posts` is set.
uint64_t mailbox_add_letter(KernelArguments *arguments, bool posts);

// Waits a short while for the letter that the block's last writer posted, or else has these bytes posted.
// Returns false if they must be downloaded.
bool mailbox_fetch(void *to, Address from, size_t bytes);

void mailbox_close(void);

#endif
