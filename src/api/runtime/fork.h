// A forked child goes on with the library's objects, on the CPU.
#ifndef GRAPNEL_API_RUNTIME_FORK_H
#define GRAPNEL_API_RUNTIME_FORK_H

#include "base/status.h"

// Registers the handlers with pthread_atfork, unless that has been done.
GrB_Info fork_install_handlers(void);
// Fails in a forked child, which can open no device.
GrB_Info check_not_forked(void);

#endif
