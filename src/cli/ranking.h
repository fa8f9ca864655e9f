#ifndef GRAPNEL_CLI_RANKING_H
#define GRAPNEL_CLI_RANKING_H

#include "cli/job.h"

// The highest of the result's scores, highest first. Among equals the lower vertex comes first.
bool report_top(GraphJob *job);

#endif
