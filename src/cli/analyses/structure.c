// These commands find components, triangles, cores, trusses and spanning forests.
#include "cli/analyses.h"

#include "cli/analyses/summaries.h"

bool analyse_components(GraphJob *job) {
    enter_stage(&job->clock, COMPUTING);
    return job_takes_result(job, gn_components(&job->result, job->matrix)) &&
           report_groups(job, "components") && job_write_result(job, "component", CELL_VERTEX);
}

bool analyse_strong_components(GraphJob *job) {
    enter_stage(&job->clock, COMPUTING);
    return job_takes_result(job, gn_strong_components(&job->result, job->matrix)) &&
           report_groups(job, "components") && job_write_result(job, "component", CELL_VERTEX);
}

// The count alone is quicker than that of each vertex.
bool analyse_triangles(GraphJob *job) {
    uint64_t count = 0;
    double transitivity = 0;
    GrB_Vector *at_vertex = job->request->output ? &job->result : NULL;
    enter_stage(&job->clock, COMPUTING);
    GrB_Info status = gn_triangles(at_vertex, &count, &transitivity, job->matrix);
    if (!(at_vertex ? job_takes_result(job, status) : job_succeeds(job, status)))
        return false;
    report_integer(job->report, "triangles", count);
    report_real(job->report, "transitivity", transitivity);
    return job_write_result(job, "triangles", CELL_INTEGER);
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

static bool keep_upper_triangle(GrB_Matrix S) {
    return succeeds(GrB_Matrix_select_INT64(S, NULL, NULL, GrB_TRIU, S, 1, NULL));
}

// The last column has the matrix's values, under that heading.
static bool write_edges(GraphJob *job, GrB_Matrix M, const char *heading) {
    GrB_Type type = NULL;
    if (!succeeds(GxB_Matrix_type(&type, M)))
        return false;
    CellKind kind = type == GrB_FP32 || type == gn_FP16      ? CELL_SINGLE
                    : type == GrB_FP64 || type == GrB_UINT64 ? CELL_DOUBLE
                                                             : CELL_INTEGER;
    MatrixEntries edges = {0};
    bool done = matrix_entries_fetch(&edges, M, kind) && job_write_edges(job, &edges, heading, kind);
    matrix_entries_free(&edges);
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
           (!job->request->output || (keep_upper_triangle(truss) && write_edges(job, truss, "triangles")));
    GrB_Matrix_free(&truss);
    return done;
}

bool analyse_spanning_forest(GraphJob *job) {
    GrB_Matrix forest = NULL;
    GrB_Index edges = 0;
    enter_stage(&job->clock, COMPUTING);
    bool done = job_succeeds(job, gn_spanning_forest(&forest, job->matrix, job->request->is_greatest)) &&
                keep_upper_triangle(forest) && succeeds(GrB_Matrix_nvals(&edges, forest));
    enter_stage(&job->clock, SUMMING_UP);
    report_integer(job->report, "edges", edges);
    done = done && report_weight_sum(job, forest) &&
           (!job->request->output || write_edges(job, forest, "weight"));
    GrB_Matrix_free(&forest);
    return done;
}
