// The commands. Each fills in the report, or says on stderr why it cannot and returns false.
#ifndef GRAPNEL_CLI_COMMANDS_H
#define GRAPNEL_CLI_COMMANDS_H

#include "cli/job.h"

bool list_devices(CliReport *report);
bool list_implementations(CliReport *report);

graph_analysis analyse_info, analyse_bfs, analyse_sssp, analyse_pagerank, analyse_betweenness,
    analyse_components, analyse_communities, analyse_triangles, analyse_clustering, analyse_kcore,
    analyse_ktruss, draw_graph, convert_graph;

#endif
