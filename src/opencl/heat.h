// A program's heat is the share of a compilation that has been lost for want of it. The table has a fixed
// size, so a process that never repeats itself does not grow. It forgets what has gone unused the longest.
#ifndef GRAPNEL_OPENCL_HEAT_H
#define GRAPNEL_OPENCL_HEAT_H

#include <stdint.h>

enum { HEAT_SETS = 128, HEAT_WAYS = 8 };

typedef struct {
    uint64_t hash;
    double heat;
} HeatSlot;

// Each set is in order of use, with the latest first. All zeros is an empty table.
typedef struct {
    HeatSlot sets[HEAT_SETS][HEAT_WAYS];
} HeatTable;

// Returns the heat that the hash had before, which is 0 if it is unknown. The caller holds a lock.
double heat_add(HeatTable *table, uint64_t hash, double heat);

#endif
