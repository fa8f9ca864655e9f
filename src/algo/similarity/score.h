// A similarity depends on what two vertices have in common, and on their degrees. Each common neighbour adds
// its *share* to a sum. The share is 1, or for Adamic and Adar (2003) it is 1 / log(degree) in fixed point.
// Sums are integers, so every device gets the same scores in any order, and equal scores really tie.
//
// This header is valid as both C11 and OpenCL C.
#ifndef GRAPNEL_ALGO_SIMILARITY_SCORE_H
#define GRAPNEL_ALGO_SIMILARITY_SCORE_H

#include "base/pattern.h"

typedef enum { MEASURE_JACCARD, MEASURE_OVERLAP, MEASURE_COSINE, MEASURE_ADAMIC_ADAR } Measure;

typedef struct {
    Measure measure;
    uint32_t fraction_bits;        // of a share
    GLOBAL const uint64_t *shares; // These are missing where all are 1.
} Scoring;

INLINE uint64_t share_of(Scoring scoring, uint64_t vertex) {
    return scoring.shares ? scoring.shares[vertex] : 1;
}

INLINE uint64_t degree_in(Pattern graph, uint64_t vertex) {
    return index_at(graph.offsets, vertex + 1) - index_at(graph.offsets, vertex);
}

// The cosine is the root of one quotient, so that 2 / sqrt(8) equals 1 / sqrt(2).
INLINE double score_of(Scoring scoring, uint64_t common, uint64_t degree, uint64_t other_degree) {
    if (common == 0)
        return 0;
    switch (scoring.measure) {
    case MEASURE_JACCARD: return (double)common / (double)(degree + other_degree - common);
    case MEASURE_OVERLAP: return (double)common / (double)lesser(degree, other_degree);
    case MEASURE_COSINE: return sqrt((double)(common * common) / (double)(degree * other_degree));
    default: return (double)common / (double)((uint64_t)1 << scoring.fraction_bits);
    }
}

#endif
