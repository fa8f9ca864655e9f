// This is the command communities. It finds a partition or reads one, and reports its modularity.
#include "cli/analyses.h"

#include "cli/analyses/partition.h"
#include "cli/analyses/summaries.h"

static uint64_t iterations_or(const CommunityRequest *asked, uint64_t usual) {
    return asked->iterations != ITERATIONS_UNSET ? asked->iterations : usual;
}

static bool propagate_labels(GraphJob *job) {
    enum { USUAL_ITERATIONS = 10 };
    uint64_t iterations = 0, most = iterations_or(&job->request->communities, USUAL_ITERATIONS);
    if (!job_takes_result(job, gn_label_propagation(&job->result, &iterations, job->matrix, most)))
        return false;
    report_iterations(job->report, iterations, most);
    return true;
}

static bool raise_modularity(GraphJob *job) {
    const CommunityRequest *asked = &job->request->communities;
    gn_community_options options = GN_COMMUNITY_DEFAULTS;
    options.method = asked->method == METHOD_LOUVAIN ? GN_LOUVAIN : GN_LEIDEN;
    options.resolution = asked->resolution;
    options.seed = job->request->load.seed;
    options.iterations = iterations_or(asked, options.iterations);
    options.weighted = job_uses_weights(job);
    return job_takes_result(job, gn_communities(&job->result, job->matrix, &options));
}

static bool find_partition(GraphJob *job) {
    const CommunityRequest *asked = &job->request->communities;
    if (asked->partition)
        return partition_read(job, asked->partition) && job_takes_result(job, GrB_SUCCESS);
    enter_stage(&job->clock, COMPUTING);
    return asked->method == METHOD_LABELS ? propagate_labels(job) : raise_modularity(job);
}

bool analyse_communities(GraphJob *job) {
    double modularity = 0, resolution = job->request->communities.resolution;
    if (!find_partition(job) || !report_groups(job, "communities") ||
        !job_succeeds(
            job, gn_modularity(&modularity, job->matrix, job->result, resolution, job_uses_weights(job))))
        return false;
    report_real(job->report, "modularity", modularity);
    return job_write_result(job, "community", CELL_VERTEX);
}
