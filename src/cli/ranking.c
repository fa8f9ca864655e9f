// The k highest of n entries in O(n log k): gather up to 2k candidates, sort them, and keep the better half.
#include "cli/ranking.h"

#include "cli/complain.h"

static int compare_places(const void *left, const void *right) {
    const ranked_vertex *a = left;
    const ranked_vertex *b = right;
    if (a->value != b->value)
        return a->value > b->value ? -1 : 1;
    return (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

// `places` has room for 2 * wanted, and 0 < wanted <= count.
static void select_highest(ranked_vertex *places, size_t wanted, const GrB_Index *vertices,
                           const double *values, size_t count) {
    size_t held = 0;
    for (size_t k = 0; k < count; k++) {
        ranked_vertex candidate = {vertices[k], values[k]};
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

bool rank_vertices(vertex_ranking *ranking, GrB_Vector values, uint64_t most) {
    *ranking = (vertex_ranking){0};
    GrB_Index count = 0;
    if (!succeeds(GrB_Vector_nvals(&count, values)))
        return false;
    size_t wanted = most < count ? most : count;
    if (wanted == 0)
        return true;

    GrB_Index *vertices = calloc(count, sizeof *vertices);
    double *numbers = calloc(count, sizeof *numbers);
    ranking->places = calloc(2 * wanted, sizeof *ranking->places);
    bool done = false;
    if (!vertices || !numbers || !ranking->places) {
        complain("out of memory");
    } else if (succeeds(GrB_Vector_extractTuples_FP64(vertices, numbers, &count, values))) {
        select_highest(ranking->places, wanted, vertices, numbers, count);
        ranking->count = wanted;
        done = true;
    }
    free(vertices);
    free(numbers);
    return done;
}
