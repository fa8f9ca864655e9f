// The implementations of the searches from many sources share these functions.
#ifndef GRAPNEL_ALGO_CENTRALITY_H
#define GRAPNEL_ALGO_CENTRALITY_H

#include "algo/centrality/parameters.h"
#include "algo/operations.h"

static inline const CentralityParameters *centrality_parameters(const Request *request) {
    return request->parameters;
}

// A graph of low degree may be like a map.
static inline bool searches_may_be_deep(const Storage *graph) {
    return graph->entries < 16 * graph->row_count;
}

// This is what every implementation works on.
typedef struct {
    const CentralityParameters *wanted;
    uint64_t vertices;
    Storage out, in; // These are the graph and its transpose, which is missing unless it was asked for.
    Buffer *sources; // It has the 32-bit sources that have an edge, with neighbours side by side.
    uint64_t source_count;
    Storage result; // Its values have yet to be set.
} Searches;

Searches searches_prepare(Scope *scope, const Request *request, bool with_transpose);
// Reports progress, and returns false if the scope has failed or been interrupted.
bool searches_go_on(Scope *scope, const Searches *searches, uint64_t done);
// Returns the lengths of the entries of `out` or `in`, or NULL if each is 1.
Buffer *searches_lengths(const Searches *searches, const Storage *edges);

// The host and the device share the work of a request differently, and so differ in their costs.
Cost searches_cost_on_host(const Request *request);
Cost searches_cost_on_device(const Request *request);

#endif
