// The cost model turns what an implementation would do into the seconds that it would take.
#ifndef GRAPNEL_CORE_DISPATCH_COST_H
#define GRAPNEL_CORE_DISPATCH_COST_H

#include "core/dispatch/registry.h"

typedef struct {
    double run;       // paid by every such task
    double setup;     // paid once: transfers, a transpose
    const Storage *a; // as the implementation reads it
    double fetching;  // the part of the run that is only due to having operands on the other side
} Seconds;

Seconds cost_in_seconds(const Request *request, const Implementation *entry);
// Marks the operands' buffers that a finished run did not fetch, such as the weights that a search ignores.
// Later estimates do not count them as transfers.
void cost_note_spared(const Scope *scope, const Request *request, const Storage *a);

#endif
