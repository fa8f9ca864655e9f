// On the device, a batch of searches advances in *waves*. Each vertex has `width` cells side by side, one for
// each search, and a wave visits the cells that the wave before it woke. This header is valid as both C11 and
// OpenCL C.
#ifndef GRAPNEL_ALGO_CENTRALITY_WAVE_H
#define GRAPNEL_ALGO_CENTRALITY_WAVE_H

#include "base/portable.h"

// One item visits a cell of a light vertex, and a team visits one of a heavy vertex.
enum { LIGHT, HEAVY, WEIGHT_CLASSES };

enum { CELLS_PER_WORD = 32 };

typedef struct {
    uint32_t words;                  // So many words of the bitmap have a cell that is awake.
    uint32_t begins[WEIGHT_CLASSES]; // The cells of each class take this part of their list.
    uint32_t counts[WEIGHT_CLASSES];
    uint32_t nearness; // This complements the high word of the least distance of a cell that is awake.
    double horizon;    // The wave before followed the edges of the cells up to this distance.
} Wave;

#endif
