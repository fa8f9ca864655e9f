// The commands. Each fills in the report, or says on stderr why it cannot and returns false.
#ifndef GN_CLI_COMMANDS_H
#define GN_CLI_COMMANDS_H

#include "cli/complain.h"
#include "cli/report.h"
#include "cli/request.h"

bool list_devices(cli_report *report);
bool list_implementations(cli_report *report);

typedef struct {
    const cli_request *request;
    cli_report *report;
    gn_graph *graph;
    GrB_Matrix matrix;
    GrB_Index vertices;
    double compute_seconds; // set by the analysis: the algorithm alone, until its result is ready
} graph_job;

typedef bool graph_analysis(graph_job *job);
graph_analysis analyse_info, analyse_bfs, analyse_pagerank;

// Loads the graph, runs the analysis, and reports what all commands on a graph have in common.
bool run_on_graph(graph_analysis *analyse, const cli_request *request, cli_report *report);
double seconds_now(void);
// A new JSON string, or NULL where memory is short.
json_t *vertex_name(const graph_job *job, GrB_Index vertex);

#endif
