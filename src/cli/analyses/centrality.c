// These commands score the vertices by their place on paths.
#include "cli/analyses.h"

#include "cli/analyses/summaries.h"
#include "cli/progress.h"
#include "cli/sources.h"

// Betweenness is a sum over the sources, so it can be computed in batches, between which the progress bar
// moves.
enum { BATCH_SOURCES = 256 };

// If `sources` is NULL, every vertex is a source.
static GrB_Info add_batch(GraphJob *job, const GrB_Index *sources, GrB_Index first, GrB_Index count) {
    GrB_Index batch[BATCH_SOURCES];
    for (GrB_Index k = 0; k < count; k++)
        batch[k] = sources ? sources[first + k] : first + k;
    GrB_Vector part = NULL;
    GrB_Info status = gn_betweenness(&part, job->matrix, batch, count);
    if (status == GrB_SUCCESS)
        status =
            GrB_Vector_eWiseAdd_BinaryOp(job->result, NULL, NULL, GrB_PLUS_FP64, job->result, part, NULL);
    GrB_Vector_free(&part);
    return status;
}

static GrB_Info sum_batches(GraphJob *job, const GrB_Index *sources, GrB_Index count) {
    enter_stage(&job->clock, COMPUTING);
    GrB_Info status = GrB_Vector_new(&job->result, GrB_FP64, job->vertices);
    for (GrB_Index first = 0; status == GrB_SUCCESS && first < count; first += BATCH_SOURCES) {
        progress_report(first, count > BATCH_SOURCES ? count : 0);
        status =
            add_batch(job, sources, first, count - first < BATCH_SOURCES ? count - first : BATCH_SOURCES);
    }
    return status;
}

bool analyse_betweenness(GraphJob *job) {
    GrB_Vector chosen = NULL;
    VectorEntries sources = {.count = job->vertices};
    bool done = choose_sources(&chosen, job) && (!chosen || entries_fetch(&sources, chosen)) &&
                job_takes_result(job, sum_batches(job, sources.vertices, sources.count));
    report_integer(job->report, "sources", sources.count);
    entries_free(&sources);
    GrB_Vector_free(&chosen);
    return done && report_scores(job);
}
