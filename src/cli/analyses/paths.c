// These are the commands bfs and sssp.
#include "cli/analyses.h"

#include "cli/sources.h"

static __int128_t exact_sum(const VectorEntries *entries) {
    __int128_t sum = 0;
    for (size_t k = 0; k < entries->count; k++)
        sum += entries->integers[k];
    return sum;
}

static void report_levels(GraphJob *job) {
    const VectorEntries *levels = &job->entries;
    int64_t depth = 0;
    for (size_t k = 0; k < levels->count; k++)
        depth = levels->integers[k] > depth ? levels->integers[k] : depth;
    report_integer(job->report, "reached", levels->count);
    report_integer(job->report, "depth", depth);
    report_integer(job->report, "level_sum", exact_sum(levels));
}

// The vertices that have a parent are those that have a level.
static bool write_tree(GraphJob *job, GrB_Vector parent) {
    VectorEntries parents;
    bool done = entries_fetch(&parents, parent) &&
                job_write_table(job, &(ResultTable){parents.count,
                                                    {{"vertex", CELL_VERTEX, parents.vertices},
                                                     entries_column(&job->entries, "level"),
                                                     {"parent", CELL_VERTEX, parents.integers}}});
    entries_free(&parents);
    return done;
}

bool analyse_bfs(GraphJob *job) {
    GrB_Index source = 0;
    if (!choose_source(&source, job))
        return false;
    GrB_Vector parent = NULL;
    enter_stage(&job->clock, COMPUTING);
    bool done = job_takes_result(
                    job, gn_bfs(&job->result, job->request->output ? &parent : NULL, job->matrix, source)) &&
                (!parent || write_tree(job, parent));
    if (done)
        report_levels(job);
    GrB_Vector_free(&parent);
    return done;
}

bool analyse_sssp(GraphJob *job) {
    GrB_Index source = 0;
    if (!choose_source(&source, job))
        return false;
    enter_stage(&job->clock, COMPUTING);
    if (!job_takes_result(job, gn_sssp(&job->result, job->matrix, source)))
        return false;
    report_integer(job->report, "reached", job->entries.count);
    if (job->entries.kind == CELL_INTEGER)
        report_integer(job->report, "distance_sum", exact_sum(&job->entries));
    else
        report_real(job->report, "distance_sum", entries_real_sum(&job->entries));
    return job_write_result(job, "distance", job->entries.kind);
}
