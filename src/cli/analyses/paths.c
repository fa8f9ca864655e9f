// These are the commands bfs and sssp.
#include "cli/analyses.h"

#include "cli/sources.h"

// Both gn_bfs_from and gn_sssp_from have this type.
typedef GrB_Info search_function(GrB_Vector *distance, GrB_Vector *parent, GrB_Matrix A,
                                 const GrB_Index *sources, GrB_Index count, const gn_path_options *options);

typedef struct {
    gn_path_options options;
    GrB_Vector chosen, parent, route;
    VectorEntries sources, parents, stops;
} Search;

// ---- The ends

static bool find_target(Search *s, GraphJob *job) {
    const char *id = job->request->target;
    if (!id)
        return true;
    if (!job_find_vertex(job, &s->options.target, id, "target"))
        return false;
    const char *name = job_name_of(job, s->options.target);
    report_member(job->report, "target", json_string(name));
    report_line(job->report, "target", "%s", name);
    return true;
}

static bool run_search(Search *s, GraphJob *job, search_function *search) {
    GrB_Index only = 0;
    bool has_several = job->request->sources.count > 1;
    if (has_several ? !choose_sources(&s->chosen, job) || !entries_fetch(&s->sources, s->chosen)
                    : !choose_source(&only, job))
        return false;
    if (has_several)
        report_integer(job->report, "sources", s->sources.count);
    if (!find_target(s, job))
        return false;
    enter_stage(&job->clock, COMPUTING);
    return job_takes_result(job, search(&job->result,
                                        job->request->output || job->request->target ? &s->parent : NULL,
                                        job->matrix, has_several ? s->sources.vertices : &only,
                                        has_several ? s->sources.count : 1, &s->options));
}

// ---- The route

static void report_no_route(const Search *s, GraphJob *job) {
    bool is_limited = s->options.depth != UINT64_MAX || s->options.cutoff < INFINITY;
    report_member(job->report, "distance", json_null());
    report_member(job->report, "path", json_array());
    report_line(job->report, "path", "none: the target cannot be reached%s",
                is_limited ? " within the limits that were given" : "");
}

static void report_distance(GraphJob *job, GrB_Index target) {
    const VectorEntries *distances = &job->entries;
    size_t k = 0;
    while (distances->vertices[k] != target)
        k++;
    if (distances->kind == CELL_INTEGER)
        report_integer(job->report, "distance", distances->integers[k]);
    else
        report_real(job->report, "distance", distances->reals[k]);
}

// The summary leaves out the middle of a long path.
static void report_path(GraphJob *job, const VectorEntries *stops) {
    enum { SHOWN_AT_EACH_END = 12 };
    json_t *path = json_array();
    for (size_t k = 0; k < stops->count; k++) {
        const char *name = job_name_of(job, (GrB_Index)stops->integers[k]);
        report_append(job->report, path, json_string(name));
        if (k < SHOWN_AT_EACH_END || stops->count - k <= SHOWN_AT_EACH_END + 1)
            report_line(job->report, k == 0 ? "path" : "", "%s", name);
        else if (k == SHOWN_AT_EACH_END)
            report_line(job->report, "", "(%" PRIu64 " more, which --json lists)",
                        stops->count - 2 * (GrB_Index)SHOWN_AT_EACH_END - 1);
    }
    report_member(job->report, "path", path);
}

static bool report_route(Search *s, GraphJob *job) {
    if (!job->request->target)
        return true;
    GrB_Info status = gn_route(&s->route, s->parent, s->options.target);
    if (status == GrB_NO_VALUE) {
        report_no_route(s, job);
        return true;
    }
    if (!succeeds(status) || !entries_fetch(&s->stops, s->route))
        return false;
    report_distance(job, s->options.target);
    report_path(job, &s->stops);
    return true;
}

// ---- The whole result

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
    report_integer(job->report, "depth", depth);
    report_integer(job->report, "level_sum", exact_sum(levels));
}

static void report_distances(GraphJob *job) {
    if (job->entries.kind == CELL_INTEGER)
        report_integer(job->report, "distance_sum", exact_sum(&job->entries));
    else
        report_real(job->report, "distance_sum", entries_real_sum(&job->entries));
}

// The vertices that have a parent are those that were reached.
static bool write_tree(Search *s, GraphJob *job, const char *heading) {
    return !job->request->output ||
           (entries_fetch(&s->parents, s->parent) &&
            job_write_table(job, &(ResultTable){s->parents.count,
                                                {{"vertex", CELL_VERTEX, s->parents.vertices},
                                                 entries_column(&job->entries, heading),
                                                 {"parent", CELL_VERTEX, s->parents.integers}}}));
}

static bool analyse(GraphJob *job, search_function *search, void (*sum_up)(GraphJob *), const char *heading) {
    Search s = {.options = job->request->paths};
    bool done = run_search(&s, job, search);
    if (done) {
        report_integer(job->report, "reached", job->entries.count);
        sum_up(job);
    }
    done = done && report_route(&s, job) && write_tree(&s, job, heading);
    entries_free(&s.stops);
    entries_free(&s.parents);
    entries_free(&s.sources);
    GrB_Vector_free(&s.route);
    GrB_Vector_free(&s.parent);
    GrB_Vector_free(&s.chosen);
    return done;
}

bool analyse_bfs(GraphJob *job) {
    return analyse(job, gn_bfs_from, report_levels, "level");
}

bool analyse_sssp(GraphJob *job) {
    return analyse(job, gn_sssp_from, report_distances, "distance");
}
