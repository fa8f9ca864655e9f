// These kernels take the steps of boruvka.h for every vertex, or for a list of edges.
#include "algo/spanning/boruvka.h"

#define FOREST_PARAMETERS                                                                             \
    INDICES(sources), INDICES(targets), INDICES(keys), global uchar *is_chosen, global uint *parents, \
        global uint *lightest
#define AS_FOREST \
    { AS_INDICES(sources), AS_INDICES(targets), AS_INDICES(keys), is_chosen, parents, lightest }

KERNEL plant_trees(FOREST_PARAMETERS, ulong vertex_count) {
    Boruvka b = AS_FOREST;
    FOR_EACH_ITEM (vertex, vertex_count)
        boruvka_plant(&b, vertex);
}

KERNEL offer_edges(FOREST_PARAMETERS, global uchar *is_offered, INDICES(edges), ulong count, ulong limit) {
    Boruvka b = AS_FOREST;
    FOR_EACH_ITEM (k, count)
        is_offered[k] = boruvka_offer(&b, position_at(AS_INDICES(edges), k), limit);
}

KERNEL join_trees(FOREST_PARAMETERS, INDICES(edges), ulong count) {
    Boruvka b = AS_FOREST;
    FOR_EACH_ITEM (k, count)
        boruvka_join(&b, index_at(AS_INDICES(edges), k));
}
