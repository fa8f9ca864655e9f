// Several commands sum up their results in these ways.
#ifndef GRAPNEL_CLI_ANALYSES_SUMMARIES_H
#define GRAPNEL_CLI_ANALYSES_SUMMARIES_H

#include "cli/job.h"

// Reports the highest of the result's scores, highest first. Among equals the lower vertex comes first.
bool report_top(GraphJob *job);
// Also writes all scores to the output.
bool report_scores(GraphJob *job);
// Reports the number of groups and the largest size, where the result labels each vertex with a vertex that
// stands for its group.
bool report_groups(GraphJob *job, const char *key);

#endif
