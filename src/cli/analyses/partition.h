// A partition's file has a header, and then a line for each vertex, with its id and the name of its
// community.
#ifndef GRAPNEL_CLI_ANALYSES_PARTITION_H
#define GRAPNEL_CLI_ANALYSES_PARTITION_H

#include "cli/job.h"

// Sets the job's result to the first vertex of each vertex's community.
bool partition_read(GraphJob *job, const char *path);

#endif
