// The cost model: from what an implementation would do to the seconds that it would take.
#ifndef GRAPNEL_CORE_COST_H
#define GRAPNEL_CORE_COST_H

#include "core/registry.h"

typedef struct {
    double run;   // paid by every such task
    double setup; // paid once: transfers, a transpose
} Seconds;

extern const double cost_of_opening; // the device, in seconds

Seconds cost_in_seconds(const Task *task, const Implementation *entry);

#endif
