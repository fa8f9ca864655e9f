// Matrices unlike the library's own generators, to show whether its speed is general.
#ifndef BENCH_GENERATORS_H
#define BENCH_GENERATORS_H

#include "csr.h"

// False unless the argument starts with "web:", "stencil:" or "hub:". A bad scale ends the program.
bool generate_graph(Csr *graph, bool *is_symmetric, const char *argument, uint64_t seed);

#endif
