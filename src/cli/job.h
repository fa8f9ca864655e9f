// A job does what all commands on a graph share: it loads the graph, times the work, and writes the result.
#ifndef GRAPNEL_CLI_JOB_H
#define GRAPNEL_CLI_JOB_H

#include "cli/complain.h"
#include "cli/entries.h"
#include "cli/meters.h"
#include "cli/report.h"
#include "cli/request.h"
#include "output/whole_file.h"

// The job owns all of this, so an analysis may return at any failure.
typedef struct {
    const CliRequest *request;
    CliReport *report;
    gn_graph *graph;
    GrB_Matrix matrix;
    GrB_Index vertices;    // These are the matrix's rows.
    GrB_Index columns;     // There are as many, unless the command takes any shape.
    GrB_Vector result;     // The algorithm leaves a value for each vertex here.
    VectorEntries entries; // job_takes_result copies the result here.
    WholeFile output;      // It is opened first, so that a bad path is found before the work is done.
    StageClock clock;
    NameBuffer name;
} GraphJob;

// An analysis fills in the report, or says on stderr why it cannot and returns false.
typedef bool graph_analysis(GraphJob *job);

bool job_run(graph_analysis *analyse, const CliRequest *request, CliReport *report);

bool job_uses_weights(const GraphJob *job);
// Complains that the vertex for that role, such as "source", is missing, unless the graph has that id.
bool job_find_vertex(const GraphJob *job, GrB_Index *vertex, const char *id, const char *role);

// Says why an analysis has failed, and names a refused edge by the ids of its ends.
const char *job_cause(GraphJob *job);
// Complains with that cause, unless the analysis's status is success.
bool job_succeeds(GraphJob *job, GrB_Info status);
// Ends the stage COMPUTING, given the algorithm's status: it waits for the result and fetches its entries.
bool job_takes_result(GraphJob *job, GrB_Info status);
// The name is valid until the next call. If memory runs out, it is empty and the report is marked incomplete.
const char *job_name_of(GraphJob *job, GrB_Index vertex);

// These do nothing without --output. The second writes a row for each entry of the result, and the third for
// each edge.
bool job_write_table(GraphJob *job, const ResultTable *table);
bool job_write_result(GraphJob *job, const char *heading, CellKind kind);
bool job_write_edges(GraphJob *job, const MatrixEntries *edges, const char *heading, CellKind kind);
// Commits the output file if it is complete. Otherwise it says why not, from errno.
bool job_finish_output(GraphJob *job, bool is_whole);

// This gn_progress_callback moves the progress bar.
void job_progress(uint64_t done, uint64_t total, void *unused);
// Complains if that output, which may be NULL, would replace a file that the request reads.
bool spares_inputs(const CliRequest *request, const char *output);

#endif
