// gn_communities, with and without weights. Each community must be connected, and the partition must have a
// positive modularity that plain code confirms.
#include "catalog.h"

#include <math.h>

#include "grapnel.h"

typedef struct {
    GrB_Matrix graph;
    const gn_community_options *options;
    GrB_Vector community;
} Search;

static void reset(void *state) {
    GrB_Vector_free(&((Search *)state)->community);
}

static void complete(void *state) {
    Search *search = state;
    if (CHECK(gn_communities(&search->community, search->graph, search->options)))
        CHECK(GrB_Vector_wait(search->community, GrB_MATERIALIZE));
}

// Searches from each vertex that is its own label, along the edges inside its community.
static uint32_t count_reached(const Csr *A, const double *label) {
    uint32_t *queue = allocate(A->size, sizeof(uint32_t)), reached = 0;
    bool *is_reached = allocate(A->size, sizeof(bool));
    for (uint32_t v = 0; v < A->size; v++)
        if ((is_reached[v] = label[v] == v))
            queue[reached++] = v;
    for (uint32_t next = 0; next < reached; next++)
        for (uint32_t v = queue[next], k = A->offsets[v]; k < A->offsets[v + 1]; k++)
            if (label[A->columns[k]] == label[v] && !is_reached[A->columns[k]]) {
                is_reached[A->columns[k]] = true;
                queue[reached++] = A->columns[k];
            }
    free(queue);
    free(is_reached);
    return reached;
}

static double plain_modularity(const Csr *A, const double *label, bool is_weighted) {
    double *volumes = allocate(A->size, sizeof(double)), total = 0, inside = 0, squares = 0;
    for (uint32_t v = 0; v < A->size; v++)
        for (uint32_t k = A->offsets[v]; k < A->offsets[v + 1]; k++) {
            double weight = (is_weighted ? (double)A->values[k] : 1) * (A->columns[k] == v ? 2 : 1);
            total += weight;
            inside += label[A->columns[k]] == label[v] ? weight : 0;
            volumes[(uint32_t)label[v]] += weight;
        }
    for (uint32_t c = 0; c < A->size; c++)
        squares += volumes[c] * volumes[c];
    free(volumes);
    return (inside - squares / total) / total;
}

static Timing time_grapnel(const Trial *trial, const void *options) {
    const Csr *A = trial->graph;
    Search search = {.graph = trial->A, .options = options};
    Timing timing = measure(trial->budget, reset, complete, &search);
    double *label = array_from_vector(trial->grb, search.community, A->size), modularity = NAN;
    if (expect(count_reached(A, label) == A->size, "a community is not connected")) {
        double expected = plain_modularity(A, label, search.options->weighted);
        CHECK(gn_modularity(&modularity, trial->A, search.community, 1, search.options->weighted));
        expect(expected > 0 && fabs(modularity - expected) < 1e-9,
               "the modularity is %.12g, and by plain code %.12g", modularity, expected);
    }
    free(label);
    reset(&search);
    return timing;
}

static void compare_searches(const Arena *arena, bool is_weighted) {
    gn_community_options options = GN_COMMUNITY_DEFAULTS;
    options.weighted = is_weighted;
    if (is_undirected(arena))
        compare(arena, &options, (Contestants){.grapnel = time_grapnel});
}

void bench_communities(const Arena *arena) {
    compare_searches(arena, false);
}

void bench_weighted_communities(const Arena *arena) {
    bool has_negative = false;
    for (uint32_t k = 0; k < arena->graph.entries; k++)
        has_negative |= arena->graph.values[k] < 0;
    if (skip_unless(arena, !has_negative, "a weight is negative"))
        compare_searches(arena, true);
}
