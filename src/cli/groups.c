// grapnel components and grapnel communities. Both label each vertex with a vertex that stands for its group.
#include "cli/commands.h"

static bool report_groups(GraphJob *job, const char *key) {
    uint64_t *sizes = allocate(job->vertices, sizeof *sizes);
    if (!sizes)
        return false;
    uint64_t groups = 0, largest = 0;
    for (size_t k = 0; k < job->entries.count; k++) {
        uint64_t size = ++sizes[job->entries.integers[k]];
        groups += size == 1;
        largest = size > largest ? size : largest;
    }
    free(sizes);
    report_integer(job->report, key, groups);
    report_integer(job->report, "largest", largest);
    return true;
}

bool analyse_components(GraphJob *job) {
    enter_stage(&job->clock, COMPUTING);
    return job_takes_result(job, gn_components(&job->result, job->matrix)) &&
           report_groups(job, "components") && job_write_result(job, "component", CELL_VERTEX);
}

bool analyse_communities(GraphJob *job) {
    uint64_t iterations = 0, most = job->request->label_iterations;
    enter_stage(&job->clock, COMPUTING);
    if (!job_takes_result(job, gn_label_propagation(&job->result, &iterations, job->matrix, most)))
        return false;
    report_iterations(job->report, iterations, most);
    return report_groups(job, "communities") && job_write_result(job, "community", CELL_VERTEX);
}
