// These commands find components, triangles, cores and trusses.
#include "cli/analyses.h"

#include "cli/analyses/summaries.h"

bool analyse_components(GraphJob *job) {
    enter_stage(&job->clock, COMPUTING);
    return job_takes_result(job, gn_components(&job->result, job->matrix)) &&
           report_groups(job, "components") && job_write_result(job, "component", CELL_VERTEX);
}

bool analyse_triangles(GraphJob *job) {
    uint64_t count = 0;
    enter_stage(&job->clock, COMPUTING);
    if (!succeeds(gn_triangle_count(&count, job->matrix)))
        return false;
    report_integer(job->report, "triangles", count);
    return true;
}

bool analyse_clustering(GraphJob *job) {
    enter_stage(&job->clock, COMPUTING);
    if (!job_takes_result(job, gn_clustering_coefficient(&job->result, job->matrix)))
        return false;
    double sum = entries_real_sum(&job->entries);
    report_real(job->report, "average_coefficient", job->vertices > 0 ? sum / (double)job->vertices : 0);
    return job_write_result(job, "coefficient", CELL_DOUBLE);
}

bool analyse_kcore(GraphJob *job) {
    enter_stage(&job->clock, COMPUTING);
    if (!job_takes_result(job, gn_kcore(&job->result, job->matrix)))
        return false;
    int64_t highest = 0, members = 0;
    for (size_t k = 0; k < job->entries.count; k++) {
        int64_t core = job->entries.integers[k];
        if (core > highest) {
            highest = core;
            members = 0;
        }
        members += core == highest;
    }
    report_integer(job->report, "max_core", highest);
    report_integer(job->report, "core_vertices", members);
    return job_write_result(job, "core", CELL_INTEGER);
}

// A vertex belongs to the truss if it has an edge there.
static bool report_truss_vertices(GraphJob *job, GrB_Matrix truss) {
    GrB_Index count = 0;
    bool done =
        succeeds(GrB_Vector_new(&job->result, GrB_INT64, job->vertices)) &&
        succeeds(GrB_Matrix_reduce_Monoid(job->result, NULL, NULL, GrB_MAX_MONOID_INT64, truss, NULL)) &&
        succeeds(GrB_Vector_nvals(&count, job->result));
    report_integer(job->report, "truss_vertices", count);
    return done;
}

// Writes each edge once, from the upper triangle, which is all that is left of the truss afterwards.
static bool write_truss(GraphJob *job, GrB_Matrix truss, GrB_Index edges) {
    GrB_Index *sources = allocate(3 * edges, sizeof *sources);
    if (!sources)
        return false;
    GrB_Index *targets = sources + edges;
    int64_t *triangles = (int64_t *)targets + edges;
    bool done = succeeds(GrB_Matrix_select_INT64(truss, NULL, NULL, GrB_TRIU, truss, 1, NULL)) &&
                succeeds(GrB_Matrix_extractTuples_INT64(sources, targets, triangles, &edges, truss)) &&
                job_write_table(job, &(ResultTable){edges,
                                                    {{"source", CELL_VERTEX, sources},
                                                     {"target", CELL_VERTEX, targets},
                                                     {"triangles", CELL_INTEGER, triangles}}});
    free(sources);
    return done;
}

bool analyse_ktruss(GraphJob *job) {
    GrB_Matrix truss = NULL;
    GrB_Index entries = 0;
    enter_stage(&job->clock, COMPUTING);
    bool done = succeeds(gn_ktruss(&truss, job->matrix, job->request->k)) &&
                succeeds(GrB_Matrix_wait(truss, GrB_MATERIALIZE)) &&
                succeeds(GrB_Matrix_nvals(&entries, truss));
    enter_stage(&job->clock, SUMMING_UP);
    report_integer(job->report, "k", job->request->k);
    report_integer(job->report, "truss_edges", entries / 2);
    done = done && report_truss_vertices(job, truss) &&
           (!job->request->output || write_truss(job, truss, entries / 2));
    GrB_Matrix_free(&truss);
    return done;
}
