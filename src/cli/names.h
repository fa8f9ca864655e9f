// The ids of a graph's vertices.
#ifndef GN_CLI_NAMES_H
#define GN_CLI_NAMES_H

#include "grapnel_io.h"

// Start from zeros, and free `text` at the end.
typedef struct {
    char *text;
    size_t capacity;
} name_buffer;

// Valid until the buffer is next used. NULL where memory is short.
const char *name_of(name_buffer *buffer, const gn_graph *graph, GrB_Index vertex);

#endif
