// The commands. Each fills in the report, or says on stderr why it cannot and returns false.
#ifndef GN_CLI_COMMANDS_H
#define GN_CLI_COMMANDS_H

#include "cli/job.h"

bool list_devices(cli_report *report);
bool list_implementations(cli_report *report);

graph_analysis analyse_info, analyse_bfs, analyse_sssp, analyse_pagerank, analyse_betweenness,
    analyse_components, analyse_communities, analyse_triangles, analyse_clustering, analyse_kcore,
    analyse_ktruss, draw_graph, convert_graph;

#endif
