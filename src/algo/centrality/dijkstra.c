// The heap has four children to a node, and chooses among them without a branch. Every key past its end is
// infinite, so a node's children need no bound.
#include "algo/centrality/dijkstra.h"

#include "algo/centrality/paths.h"
#include "algo/centrality/workers.h"
#include "core/task/host.h"

enum { CHILDREN = 4 };

Dijkstra dijkstra_new(Scope *scope, const Searches *s) {
    return (Dijkstra){.graph = host_pattern(scope, &s->out),
                      .lengths = host_read(scope, s->out.values),
                      .distances = worker_array(scope, s->vertices, sizeof(double)),
                      .order = worker_array(scope, s->vertices, sizeof(uint32_t)),
                      .heap = worker_array(scope, s->vertices, sizeof(uint32_t)),
                      .places = worker_array(scope, s->vertices, sizeof(uint32_t)),
                      .keys = worker_array(scope, s->vertices + CHILDREN, sizeof(double))};
}

void dijkstra_clear(const Dijkstra *d) {
    for (uint64_t vertex = 0; vertex < d->graph.line_count; vertex++)
        d->distances[vertex] = INFINITY;
    for (uint64_t place = 0; place < d->graph.line_count + CHILDREN; place++)
        d->keys[place] = INFINITY;
}

INLINE void put(const Dijkstra *d, uint64_t place, uint32_t vertex, double key) {
    d->heap[place] = vertex;
    d->keys[place] = key;
    d->places[vertex] = (uint32_t)place;
}

// Puts the vertex at that free place, or as far above it as its key belongs.
INLINE void sift_up(const Dijkstra *d, uint64_t place, uint32_t vertex, double key) {
    while (place > 0 && key < d->keys[(place - 1) / CHILDREN]) {
        uint64_t parent = (place - 1) / CHILDREN;
        put(d, place, d->heap[parent], d->keys[parent]);
        place = parent;
    }
    put(d, place, vertex, key);
}

INLINE uint64_t least_of_four(const double *keys) {
    uint64_t left = keys[1] < keys[0], right = 2 + (uint64_t)(keys[3] < keys[2]);
    return left + (right - left) * (keys[right] < keys[left]);
}

// The root's gap sinks to a leaf, and the last vertex rises from there, which it seldom does far.
INLINE void remove_root(const Dijkstra *d, uint64_t last) {
    uint32_t vertex = d->heap[last];
    double key = d->keys[last];
    d->keys[last] = INFINITY;
    uint64_t place = 0;
    for (uint64_t first = 1; first < last; first = CHILDREN * place + 1) {
        uint64_t child = first + least_of_four(d->keys + first);
        put(d, place, d->heap[child], d->keys[child]);
        place = child;
    }
    if (last > 0)
        sift_up(d, place, vertex, key);
}

uint64_t dijkstra_search(const Dijkstra *search, uint32_t source) {
    const Dijkstra d = *search;
    uint64_t reached = 0, waiting = 1, offers = 0;
    d.distances[source] = 0;
    put(&d, 0, source, 0);
    while (waiting > 0) {
        uint32_t from = d.order[reached++] = d.heap[0];
        double distance = d.keys[0];
        Range row = pattern_positions_in_line(d.graph, from);
        __builtin_prefetch(&d.lengths[row.begin]);
        remove_root(&d, --waiting);
        for (uint64_t k = row.begin; k < row.end; k++) {
            uint32_t to = (uint32_t)index_at(d.graph.columns, k);
            double known = d.distances[to];
            if (distance + d.lengths[k] > known)
                continue;
            double offer = extend_path(distance, d.lengths[k]);
            if (d.offers)
                d.offers[offers++] = k;
            if (offer < known) {
                d.distances[to] = offer;
                sift_up(&d, known == INFINITY ? waiting++ : d.places[to], to, offer);
            }
        }
        if (d.offers)
            d.offer_ends[reached - 1] = offers;
    }
    return reached;
}
