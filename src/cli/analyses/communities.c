// This is the command communities.
#include "cli/analyses.h"

#include "cli/analyses/summaries.h"

bool analyse_communities(GraphJob *job) {
    uint64_t iterations = 0, most = job->request->label_iterations;
    enter_stage(&job->clock, COMPUTING);
    if (!job_takes_result(job, gn_label_propagation(&job->result, &iterations, job->matrix, most)))
        return false;
    report_iterations(job->report, iterations, most);
    return report_groups(job, "communities") && job_write_result(job, "community", CELL_VERTEX);
}
