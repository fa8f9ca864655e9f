// Dijkstra's search on one thread. It takes time in proportion to what it reaches, however large the graph.
#ifndef GRAPNEL_ALGO_CENTRALITY_DIJKSTRA_H
#define GRAPNEL_ALGO_CENTRALITY_DIJKSTRA_H

#include "algo/centrality/centrality.h"
#include "base/pattern.h"

typedef struct {
    Pattern graph;
    const double *lengths;
    double *distances; // A vertex that has not been reached has infinity.
    uint32_t *order;   // A search lists the vertices here, nearest first.
    // The heap has the vertices that wait, and their distances. `places` says where each one is.
    uint32_t *heap, *places;
    double *keys;
    // Unless this is NULL, a search lists here the position of each edge whose offer was the best so far, or
    // tied with it. They come in the order of their tails, and `offer_ends` says where those of each end.
    uint64_t *offers, *offer_ends;
} Dijkstra;

enum { DIJKSTRA_BYTES_PER_VERTEX = 28 };

Dijkstra dijkstra_new(Scope *scope, const Searches *searches);
void dijkstra_clear(const Dijkstra *d);
// Returns how many vertices it has reached. The caller sets their distances to infinity again afterwards.
uint64_t dijkstra_search(const Dijkstra *search, uint32_t source);

#endif
