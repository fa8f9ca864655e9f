// Each of these commands runs one algorithm on the graph, and reports its result.
#ifndef GRAPNEL_CLI_ANALYSES_H
#define GRAPNEL_CLI_ANALYSES_H

#include "cli/job.h"

graph_analysis analyse_info, analyse_bfs, analyse_sssp, analyse_pagerank, analyse_betweenness,
    analyse_components, analyse_communities, analyse_triangles, analyse_clustering, analyse_kcore,
    analyse_ktruss;
graph_analysis analyse_similarity, analyse_subgraph, analyse_walks;
graph_analysis analyse_closeness, analyse_eigenvector, analyse_katz, analyse_hits;
graph_analysis analyse_strong_components, analyse_spanning_forest, analyse_degrees;

#endif
