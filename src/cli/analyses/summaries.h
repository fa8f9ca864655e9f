// Several commands sum up their results in these ways.
#ifndef GRAPNEL_CLI_ANALYSES_SUMMARIES_H
#define GRAPNEL_CLI_ANALYSES_SUMMARIES_H

#include "cli/job.h"

typedef struct {
    GrB_Index item;
    double value;
} RankedItem;

// Among equal values the lower item comes first.
void sort_highest_first(RankedItem *items, size_t count);
// Returns that many of the highest in this order, for the caller to free, or complains and returns NULL. The
// items are the values' positions if `items` is NULL. No more are wanted than there are.
RankedItem *rank_highest(size_t wanted, const GrB_Index *items, const double *values, size_t count);

// Reports the highest of the result's scores, highest first. Among equals the lower vertex comes first.
bool report_top(GraphJob *job);
// Adds a pair of vertices to the list `top`, and to the summary with that word between their names.
void report_top_pair(GraphJob *job, json_t *top, GrB_Index source, const char *word, GrB_Index target,
                     double score);
// Reports the highest of the result's scores, and writes them all to the output.
bool report_scores(GraphJob *job);
// Reports the number of groups and the largest size, where the result labels each vertex with a vertex that
// stands for its group.
bool report_groups(GraphJob *job, const char *key);
// Reports the sum of a matrix of the graph's shape, exactly if its weights are whole. (info.c)
bool report_weight_sum(const GraphJob *job, GrB_Matrix A);

#endif
