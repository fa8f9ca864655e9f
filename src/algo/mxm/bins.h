// The bins of a sparse product's lines, by their number of products. Valid as both C11 and OpenCL C.
#ifndef GRAPNEL_ALGO_BINS_H
#define GRAPNEL_ALGO_BINS_H

// Each table has four times the room of the one before.
enum { TINY_BIN, SMALL_TABLE_BIN, MEDIUM_TABLE_BIN, LARGE_TABLE_BIN, BITMAP_BIN, BIN_COUNT };

#endif
