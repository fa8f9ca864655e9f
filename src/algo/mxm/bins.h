// The work of a sparse product on the device goes in these bins. This header is valid as both C11 and
// OpenCL C.
#ifndef GRAPNEL_ALGO_BINS_H
#define GRAPNEL_ALGO_BINS_H

#include "base/portable.h"

typedef enum {
    MERGED_BIN,  // It has runs of tiny lines.
    SORTED_BIN,  // It has tiles, which are runs of short lines.
    LONG_BIN,    // It has single lines that exceed a tile.
    LONGEST_BIN, // It has those with the most entries, which start first so that none is left to run alone.
    BIN_COUNT
} Bin;

// A tiny line has at most this many products for each entry that it may have.
enum { MERGED_PRODUCTS_PER_WAY = 10 };

// A job is one group's work: a run of consecutive lines of A.
typedef struct {
    uint32_t first_line;
    uint16_t lines, most_entries; // The second counts the entries of a tile's longest line.
} Job;

// Two bins share an array of jobs, which they fill from opposite ends.
INLINE uint64_t job_position(bool is_from_end, uint64_t number, uint64_t capacity) {
    return is_from_end ? capacity - 1 - number : number;
}

#endif
