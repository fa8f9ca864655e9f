// Once its output is complete, the command usually ends at once. The system reclaims a graph and a device
// sooner than the library can, and a compilation in the background need not finish.
#ifndef GRAPNEL_CLI_ENDING_H
#define GRAPNEL_CLI_ENDING_H

#include <stdbool.h>

// Says whether the command must instead free all that it has, finalize the library and run the exit handlers.
bool ending_is_orderly(void);
// A command that runs many jobs calls this, so that each frees its graph.
void ending_make_orderly(void);

#endif
