// The ids of a graph's vertices.
#ifndef GRAPNEL_CLI_NAMES_H
#define GRAPNEL_CLI_NAMES_H

#include "grapnel_io.h"

// Start from zeros, and free `text` at the end.
typedef struct {
    char *text;
    size_t capacity;
} NameBuffer;

// Valid until the buffer is next used. NULL where memory is short.
const char *name_of(NameBuffer *buffer, const gn_graph *graph, GrB_Index vertex);

#endif
