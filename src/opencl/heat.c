#include "opencl/heat.h"

#include <string.h>

double heat_add(HeatTable *table, uint64_t hash, double heat) {
    HeatSlot *set = table->sets[hash % HEAT_SETS];
    size_t way = 0;
    while (way < HEAT_WAYS - 1 && set[way].hash != hash)
        way++;
    double before = set[way].hash == hash ? set[way].heat : 0;
    memmove(set + 1, set, way * sizeof *set);
    set[0] = (HeatSlot){hash, before + heat};
    return before;
}
