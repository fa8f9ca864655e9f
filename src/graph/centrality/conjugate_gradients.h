#ifndef GRAPNEL_GRAPH_CENTRALITY_CONJUGATE_GRADIENTS_H
#define GRAPNEL_GRAPH_CENTRALITY_CONJUGATE_GRADIENTS_H

#include "graph/centrality/power_iteration.h"

// Replaces the scores of a symmetric graph by better ones, if it finds any. Its products count as iterations,
// and it leaves at least one of those to power_iteration_run.
GrB_Info propose_katz_scores(Graph *graph, PowerIteration *it);

#endif
