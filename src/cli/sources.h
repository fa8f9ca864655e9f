// The vertices that a search, or a jump, starts from.
#ifndef GRAPNEL_CLI_SOURCES_H
#define GRAPNEL_CLI_SOURCES_H

#include "cli/job.h"

// That of --source, or else the first of those with the most out-edges. It goes into the report.
bool choose_source(GrB_Index *source, GraphJob *job);

// A new GrB_FP64 vector with a 1 for each source that the request names or samples; NULL if it chooses none.
// The caller frees it even after a failure.
bool choose_sources(GrB_Vector *sources, GraphJob *job);

#endif
