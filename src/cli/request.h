// What the command line asks for.
#ifndef GN_CLI_REQUEST_H
#define GN_CLI_REQUEST_H

#include "grapnel.h"
#include "grapnel_io.h"

typedef struct {
    const char *graph;
    const char *device; // NULL leaves the choice to GRAPNEL_DEVICE
    bool json;
    gn_load_options load;
    const char *source; // NULL for the vertex of highest degree
    gn_pagerank_options pagerank;
    uint64_t top;
} cli_request;

// Options come in groups, and a command takes some of the groups.
enum { COMMON_OPTIONS = 1, GRAPH_OPTIONS = 2, SOURCE_OPTIONS = 4, PAGERANK_OPTIONS = 8 };

typedef enum { REQUEST_RUN, REQUEST_HELP, REQUEST_WRONG } request_outcome;

// `words` are those behind the command's name, and end with NULL. Says on stderr what is wrong with them.
request_outcome request_parse(cli_request *request, char *const *words, unsigned groups);
void request_print_options(unsigned groups);

#endif
