#include "cli/sources.h"

#include "base/splitmix.h"

// ---- One source

// The degrees are A * 1 over plus-pair. In a graph without edges, the first vertex is as good as any.
static bool find_highest_degree(GrB_Index *vertex, GrB_Matrix A, GrB_Index n) {
    GrB_Vector ones = NULL, degree = NULL;
    VectorEntries degrees = {0};
    bool done = succeeds(GrB_Vector_new(&ones, GrB_INT64, n)) &&
                succeeds(GrB_Vector_new(&degree, GrB_INT64, n)) &&
                succeeds(GrB_Vector_assign_INT64(ones, NULL, NULL, 1, GrB_ALL, n, NULL)) &&
                succeeds(GrB_mxv(degree, NULL, NULL, GxB_PLUS_PAIR_INT64, A, ones, NULL)) &&
                entries_fetch(&degrees, degree);
    size_t best = 0;
    for (size_t k = 0; done && k < degrees.count; k++)
        best = degrees.integers[k] > degrees.integers[best] ? k : best;
    *vertex = done && degrees.count > 0 ? degrees.vertices[best] : 0;
    entries_free(&degrees);
    GrB_Vector_free(&degree);
    GrB_Vector_free(&ones);
    return done;
}

bool choose_source(GrB_Index *source, GraphJob *job) {
    SourceList given = job->request->sources;
    if (given.count == 0 && job->vertices == 0)
        return complain("the graph has no vertex to start from");
    if (given.count > 0 ? !job_find_vertex(job, source, given.ids[0], "source")
                        : !find_highest_degree(source, job->matrix, job->vertices))
        return false;
    const char *name = job_name_of(job, *source);
    report_member(job->report, "source", json_string(name));
    report_line(job->report, "source", "%s", name);
    return true;
}

// ---- Several sources

static bool add_source(GrB_Vector sources, const GraphJob *job, const char *id) {
    GrB_Index vertex = 0;
    return job_find_vertex(job, &vertex, id, "source") &&
           succeeds(GrB_Vector_setElement_FP64(sources, 1, vertex));
}

static bool add_named(GrB_Vector sources, const GraphJob *job) {
    for (size_t k = 0; k < job->request->sources.count; k++)
        if (!add_source(sources, job, job->request->sources.ids[k]))
            return false;
    return true;
}

// This is Floyd's sampling algorithm, which makes every set of that size equally likely.
static bool add_sample(GrB_Vector sources, const GraphJob *job) {
    uint64_t state = job->request->load.seed, wanted = job->request->sample;
    for (GrB_Index last = wanted < job->vertices ? job->vertices - wanted : 0; last < job->vertices; last++) {
        GrB_Index drawn = splitmix_below(&state, last + 1);
        double present = 0;
        bool is_taken = GrB_Vector_extractElement_FP64(&present, sources, drawn) == GrB_SUCCESS;
        if (!succeeds(GrB_Vector_setElement_FP64(sources, 1, is_taken ? last : drawn)))
            return false;
    }
    return true;
}

bool choose_sources(GrB_Vector *sources, GraphJob *job) {
    const CliRequest *request = job->request;
    *sources = NULL;
    if (request->sample == 0 && request->sources.count == 0)
        return true;
    if (!succeeds(GrB_Vector_new(sources, GrB_FP64, job->vertices)))
        return false;
    return request->sample > 0 ? add_sample(*sources, job) : add_named(*sources, job);
}

bool list_sources(const GrB_Index **sources, GrB_Index *count, GraphJob *job) {
    GrB_Vector chosen = NULL;
    bool done = choose_sources(&chosen, job) && (!chosen || entries_fetch(&job->entries, chosen));
    *sources = chosen ? job->entries.vertices : GrB_ALL;
    *count = chosen ? job->entries.count : job->vertices;
    GrB_Vector_free(&chosen);
    return done;
}
