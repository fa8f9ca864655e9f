// This kernel takes one of the steps of vertex_steps.h for every vertex.
#include "algo/communities/vertex_steps.h"

KERNEL take_step(global uint *to, global uint *earlier, global const uint *keys, global const uint *values,
                 INDICES(indices), ulong step, ulong count) {
    StepArrays arrays = {to, earlier, keys, values, AS_INDICES(indices)};
    FOR_EACH_ITEM (vertex, count)
        take_vertex_step(step, &arrays, vertex);
}
