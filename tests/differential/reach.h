// Which random calls lead to each operation of the registry.
#ifndef GRAPNEL_TESTS_REACH_H
#define GRAPNEL_TESTS_REACH_H

#include "differential/scenario.h"

// None for an operation that only the graph algorithms reach. graph/test_entries.c forces those.
VerbSet verbs_that_reach(const char *operation);

#endif
