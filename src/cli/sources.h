// The vertices that a search, or a jump, starts from.
#ifndef GN_CLI_SOURCES_H
#define GN_CLI_SOURCES_H

#include "cli/job.h"

// That of --source, or else the first of those with the most out-edges. It goes into the report.
bool choose_source(GrB_Index *source, graph_job *job);

#endif
