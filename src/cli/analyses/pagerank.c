// This is the command pagerank.
#include "cli/analyses.h"

#include "cli/analyses/summaries.h"
#include "cli/device.h"
#include "cli/sources.h"

// The command has checked the options and the matrix's shape, so only the weights can be invalid.
static bool accepts_weights(GraphJob *job, const gn_pagerank_options *options, GrB_Info status) {
    if (!options->weighted || (status != GrB_INVALID_VALUE && status != GrB_DOMAIN_MISMATCH))
        return true;
    return complain("%s; --ignore-weights ranks the vertices without them", job_cause(job));
}

// On a device without fp64, double precision would leave all the work to the CPU.
static GrB_Type choose_precision(GraphJob *job) {
    GrB_Type asked = job->request->pagerank.type;
    const gn_device_info *device = asked ? NULL : device_expected();
    bool lacks_fp64 = device && !device->has_fp64, is_single = lacks_fp64 || asked == GrB_FP32;
    report_member(job->report, "precision", json_string(is_single ? "single" : "double"));
    if (lacks_fp64)
        report_note(job->report, "the scores have single precision, since the device has no fp64; "
                                 "--precision double uses the CPU instead");
    return is_single ? GrB_FP32 : GrB_FP64;
}

bool analyse_pagerank(GraphJob *job) {
    gn_pagerank_options options = job->request->pagerank;
    options.weighted = job_uses_weights(job);
    options.type = choose_precision(job);
    uint64_t iterations = 0;
    bool done = choose_sources(&options.preference, job);
    if (done) {
        enter_stage(&job->clock, COMPUTING);
        GrB_Info status = gn_pagerank(&job->result, &iterations, job->matrix, &options);
        done = accepts_weights(job, &options, status) && job_takes_result(job, status);
    }
    GrB_Vector_free(&options.preference);
    report_iterations(job->report, iterations, options.max_iterations);
    return done && report_scores(job);
}
