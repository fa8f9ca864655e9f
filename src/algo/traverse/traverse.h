// Each of these operations is a whole traversal of a graph. In the algebra it would be a loop of products,
// which would wait for the device at every step. request->a is square, has fewer than 2^31 rows, and is read
// as CSR.
#ifndef GRAPNEL_ALGO_TRAVERSE_H
#define GRAPNEL_ALGO_TRAVERSE_H

#include <stdatomic.h>
#include <string.h>

#include "algo/operations.h"
#include "algo/traverse/path_query.h"

typedef struct {
    PathQuery query;
    Matrix *parents;  // This empty vector is a second output, unless it is NULL.
    Storage in_edges; // The plan sets this to the graph's transpose, if that is known without work.
} TraverseParameters;

static inline const TraverseParameters *traverse_parameters(const Request *request) {
    return request->parameters;
}

// Returns the graph with offsets for every row.
Storage traverse_graph(Scope *scope, const Request *request);
// Returns the graph's transpose if that is known without work and has the same index widths. Otherwise the
// storage is missing.
Storage traverse_in_edges(const Scope *scope, const Request *request, const Storage *graph);
bool traverse_is_symmetric(const Request *request);
// Allocates that many dense rows, with a value for each vertex.
Storage traverse_result(Scope *scope, const Request *request, Type *type, uint64_t rows);
// Returns the bits of a distance that is not negative. It is rounded to a real type, or down to an integer
// one, and saturates.
uint64_t distance_bits(double distance, const Type *type);
// Returns the query's cutoff as such bits. They are less than all ones, which mark a vertex not reached.
uint64_t traverse_cutoff(const Request *request, const Type *type);
// Returns the cells whose bits are at most the limit.
Storage traverse_within(Scope *scope, const Storage *cells, uint64_t limit);
// Returns the cells whose bits are not all ones, which are those of the vertices reached.
Storage traverse_finish(Scope *scope, const Storage *cells);
// Returns the cells whose flags are set.
Storage traverse_reached(const Storage *cells, Buffer *flags);
// Gives the request's second output, if it has one, the parents of the vertices that the result has.
void traverse_give_parents(Scope *scope, const Request *request, Buffer *parents, const Storage *result);

Cost search_cost(const Request *request);
Cost relax_cost(const Request *request);
Cost connect_cost(const Request *request);

// Starts to fetch an element of 4 bytes, or else of 8. It may lie past the end of the array.
INLINE void prefetch_element(const void *array, uint64_t k, bool is_wide) {
    __builtin_prefetch(
        (const void *)((uintptr_t)array + k * (is_wide ? 8 : 4))); // NOLINT(performance-no-int-to-ptr)
}

// Maps and meshes number neighbours alike, so a search soon needs what lies a cache line on.
enum { ELEMENTS_AHEAD = 16 };

// ---- Lists of vertices on the host

// Threads append to a list at the same time. Each collects its vertices in a Pending first, so that it
// seldom touches the shared count.
typedef struct {
    uint32_t *vertices;
    _Atomic uint64_t count;
} VertexList;

typedef struct {
    VertexList *list;
    uint32_t count, vertices[256];
} Pending;

static inline void pending_start(Pending *pending, VertexList *list) {
    pending->list = list;
    pending->count = 0;
}

static inline void pending_flush(Pending *pending) {
    VertexList *list = pending->list;
    if (pending->count)
        memcpy(list->vertices + atomic_fetch_add(&list->count, pending->count), pending->vertices,
               pending->count * sizeof(uint32_t));
    pending->count = 0;
}

static inline void pending_add(Pending *pending, uint32_t vertex) {
    pending->vertices[pending->count++] = vertex;
    if (pending->count == sizeof pending->vertices / sizeof(uint32_t))
        pending_flush(pending);
}

#endif
