#include "cli/analyses/summaries.h"

static int compare_ranks(const void *left, const void *right) {
    const RankedItem *a = left;
    const RankedItem *b = right;
    if (a->value != b->value)
        return a->value > b->value ? -1 : 1;
    return (a->item > b->item) - (a->item < b->item);
}

void sort_highest_first(RankedItem *items, size_t count) {
    qsort(items, count, sizeof *items, compare_ranks);
}

// Finds the k highest of n entries in O(n log k): it gathers up to 2k candidates, sorts them, and keeps the
// better half. `ranked` must have 2 * wanted elements, and 0 < wanted <= count.
static void select_highest(RankedItem *ranked, size_t wanted, const GrB_Index *items, const double *values,
                           size_t count) {
    size_t gathered = 0;
    for (size_t k = 0; k < count; k++) {
        RankedItem candidate = {items ? items[k] : k, values[k]};
        // After the first sort, ranked[wanted - 1] is the one to beat.
        if (k >= wanted && compare_ranks(&candidate, &ranked[wanted - 1]) > 0)
            continue;
        ranked[gathered++] = candidate;
        if (k + 1 == wanted || gathered == 2 * wanted) {
            sort_highest_first(ranked, gathered);
            gathered = wanted;
        }
    }
    sort_highest_first(ranked, gathered);
}

RankedItem *rank_highest(size_t wanted, const GrB_Index *items, const double *values, size_t count) {
    RankedItem *ranked = allocate(2 * wanted, sizeof *ranked);
    if (ranked && wanted > 0)
        select_highest(ranked, wanted, items, values, count);
    return ranked;
}

bool report_top(GraphJob *job) {
    size_t wanted = job->request->top < job->entries.count ? job->request->top : job->entries.count;
    RankedItem *ranked = rank_highest(wanted, job->entries.vertices, job->entries.reals, job->entries.count);
    if (!ranked)
        return false;
    json_t *top = json_array();
    for (size_t k = 0; k < wanted; k++) {
        const char *name = job_name_of(job, ranked[k].item);
        report_line(job->report, k == 0 ? "top" : "", "%.6e  vertex %s", ranked[k].value, name);
        report_append(job->report, top, json_pack("{sssf}", "vertex", name, "score", ranked[k].value));
    }
    report_member(job->report, "top", top);
    free(ranked);
    return true;
}

void report_top_pair(GraphJob *job, json_t *top, GrB_Index source, const char *word, GrB_Index target,
                     double score) {
    json_t *first = json_string(job_name_of(job, source));
    const char *second = job_name_of(job, target);
    report_line(job->report, json_array_size(top) == 0 ? "top" : "", "%.6e  vertices %s %s %s", score,
                first ? json_string_value(first) : "", word, second);
    report_append(job->report, top,
                  json_pack("{so ss sf}", "source", first, "target", second, "score", score));
}

bool report_scores(GraphJob *job) {
    return report_top(job) && job_write_result(job, "score", job->entries.kind);
}

bool report_groups(GraphJob *job, const char *key) {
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
