#ifndef GN_CLI_RANKING_H
#define GN_CLI_RANKING_H

#include "cli/job.h"

// The highest of the result's scores, highest first. Among equals the lower vertex comes first.
bool report_top(graph_job *job);

#endif
