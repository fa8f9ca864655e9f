// An item makes one whole walk, or samples the neighbours of one vertex.
#include "algo/walks/steps.h"

KERNEL walk(global uint *walks, PATTERN(graph), INDICES(weight_before), PICKS(starts), ulong start_count,
            ulong seed, ulong back, ulong near, ulong far, ulong count, ulong length) {
    const Terrain t = {AS_PATTERN(graph), AS_INDICES(weight_before), as_float((uint)back),
                       as_float((uint)near), as_float((uint)far)};
    FOR_EACH_ITEM (k, count) {
        ulong random = splitmix_at(seed, k);
        uint previous = WALK_ENDED, vertex = pick_at(AS_PICKS(starts), k % start_count);
        walks[k * length] = vertex;
        for (ulong step = 1; step < length; step++) {
            uint next = take_step(&t, &random, previous, vertex, propose_edge(&t, &random, vertex));
            previous = vertex;
            walks[k * length + step] = vertex = next;
        }
    }
}

KERNEL sample(INDICES(columns), INDICES(offsets), INDICES(vertices), PATTERN(graph), ulong seed,
              ulong count) {
    FOR_EACH_ITEM (k, count) {
        Range places = {index_at(AS_INDICES(offsets), k), index_at(AS_INDICES(offsets), k + 1)};
        sample_neighbours(AS_INDICES(columns), places, AS_PATTERN(graph), index_at(AS_INDICES(vertices), k),
                          seed);
    }
}
