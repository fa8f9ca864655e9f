// These functions choose the vertices that a search starts from, or that PageRank's jumps land on.
#ifndef GRAPNEL_CLI_SOURCES_H
#define GRAPNEL_CLI_SOURCES_H

#include "cli/job.h"

// Chooses the vertex of --source, or else the first of those with the most out-edges, and reports it.
bool choose_source(GrB_Index *source, GraphJob *job);

// Makes a GrB_FP64 vector with a 1 for each source that the request names or samples, or NULL if it chooses
// none. The caller frees it even after a failure.
bool choose_sources(GrB_Vector *sources, GraphJob *job);
// Lists the same vertices in order, or gives GrB_ALL if the request chooses none. The list is the job's
// entries.
bool list_sources(const GrB_Index **sources, GrB_Index *count, GraphJob *job);

#endif
