// What all commands on a graph share: loading it, timing the work, and writing the result.
#ifndef GRAPNEL_CLI_JOB_H
#define GRAPNEL_CLI_JOB_H

#include "cli/complain.h"
#include "cli/entries.h"
#include "cli/meters.h"
#include "cli/names.h"
#include "cli/report.h"
#include "cli/request.h"
#include "output/whole_file.h"

// The job owns all of this, so an analysis may return at any failure.
typedef struct {
    const CliRequest *request;
    CliReport *report;
    gn_graph *graph;
    GrB_Matrix matrix;
    GrB_Index vertices;    // its rows
    GrB_Index columns;     // as many, unless the command takes any shape
    GrB_Vector result;     // of the algorithm, for each vertex
    VectorEntries entries; // the same, once job_takes_result has succeeded
    WholeFile output;      // open from the start, so that a bad path is found before the work is done
    StageClock clock;
    NameBuffer name;
} GraphJob;

// It fills in the report, or says on stderr why it cannot and returns false.
typedef bool graph_analysis(GraphJob *job);

bool job_run(graph_analysis *analyse, const CliRequest *request, CliReport *report);

// After the stage COMPUTING, given the algorithm's status: waits for the result and lists its entries.
bool job_takes_result(GraphJob *job, GrB_Info status);
// Valid until the next call. Where memory is short it is empty, and the report knows.
const char *job_name_of(GraphJob *job, GrB_Index vertex);

// Both do nothing without --output. The second has a row for each entry of the result.
bool job_write_table(GraphJob *job, const ResultTable *table);
bool job_write_result(GraphJob *job, const char *heading, CellKind kind);
// Puts the output in its place if it is whole, and else says why not, from errno.
bool job_finish_output(GraphJob *job, bool is_whole);

// A gn_progress_callback for the progress bar.
void job_progress(uint64_t done, uint64_t total, void *unused);

#endif
