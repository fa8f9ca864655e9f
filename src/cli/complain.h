// Messages on stderr. Steps of the command return false once they have said why.
#ifndef GN_CLI_COMPLAIN_H
#define GN_CLI_COMPLAIN_H

#include "GraphBLAS.h"

// Prints "grapnel: cause". Always false.
__attribute__((format(printf, 1, 2))) bool complain(const char *format, ...);

// Whether a call to libgrapnel succeeded. Prints the library's message if not.
bool succeeds(GrB_Info status);

#endif
