// The k highest of n entries in O(n log k): gather up to 2k candidates, sort them, and keep the better half.
#include "cli/ranking.h"

typedef struct {
    GrB_Index vertex;
    double value;
} RankedVertex;

static int compare_places(const void *left, const void *right) {
    const RankedVertex *a = left;
    const RankedVertex *b = right;
    if (a->value != b->value)
        return a->value > b->value ? -1 : 1;
    return (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

// `places` has room for 2 * wanted, and 0 < wanted <= count.
static void select_highest(RankedVertex *places, size_t wanted, const GrB_Index *vertices,
                           const double *values, size_t count) {
    size_t held = 0;
    for (size_t k = 0; k < count; k++) {
        RankedVertex candidate = {vertices[k], values[k]};
        // After the first sort, places[wanted - 1] is the one to beat.
        if (k >= wanted && compare_places(&candidate, &places[wanted - 1]) > 0)
            continue;
        places[held++] = candidate;
        if (k + 1 == wanted || held == 2 * wanted) {
            qsort(places, held, sizeof *places, compare_places);
            held = wanted;
        }
    }
    qsort(places, held, sizeof *places, compare_places);
}

bool report_top(GraphJob *job) {
    size_t wanted = job->request->top < job->entries.count ? job->request->top : job->entries.count;
    RankedVertex *places = allocate(2 * wanted, sizeof *places);
    if (!places)
        return false;
    if (wanted > 0)
        select_highest(places, wanted, job->entries.vertices, job->entries.reals, job->entries.count);
    json_t *top = json_array();
    for (size_t k = 0; k < wanted; k++) {
        const char *name = job_name_of(job, places[k].vertex);
        report_line(job->report, k == 0 ? "top" : "", "%.6e  vertex %s", places[k].value, name);
        report_append(job->report, top, json_pack("{sssf}", "vertex", name, "score", places[k].value));
    }
    report_member(job->report, "top", top);
    free(places);
    return true;
}
