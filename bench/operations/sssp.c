// gn_sssp from several sources in the giant component.
// With positive weights, distances are right exactly if the source has 0 and every other vertex has the least
// d(u) + weight(u, v), rounded to fp32, an unreached vertex counting as infinite. One pass checks that.
#include "catalog.h"
#include "grapnel.h"
#include "sources.h"

typedef struct {
    const Trial *trial;
    uint32_t source;
    GrB_Vector distance, parent;
    bool with_parents;
} Call;

static float *read_distances(const Call *call) {
    uint32_t size = call->trial->graph->size, infinite = 0;
    double *values = array_from_vector(call->trial->grb, call->distance, size);
    float *distance = allocate(size, sizeof(float));
#pragma omp parallel for reduction(+ : infinite)
    for (uint32_t v = 0; v < size; v++) {
        infinite += isinf(values[v]) != 0;
        distance[v] = isnan(values[v]) ? INFINITY : (float)values[v];
    }
    expect(infinite == 0, "%u entries are infinite", infinite);
    free(values);
    return distance;
}

static float least_offer(const Csr *A, const float *distance, uint32_t vertex) {
    float least = INFINITY;
    for (uint32_t k = A->offsets[vertex]; k < A->offsets[vertex + 1]; k++) {
        float offer = distance[A->columns[k]] + A->values[k];
        least = offer < least ? offer : least;
    }
    return least;
}

// The edge from the parent must give the vertex its distance.
static bool parent_is_right(const Csr *A, const float *distance, uint32_t vertex, double parent) {
    for (uint32_t k = A->offsets[vertex]; k < A->offsets[vertex + 1]; k++)
        if (A->columns[k] == parent)
            return distance[A->columns[k]] + A->values[k] == distance[vertex];
    return isnan(parent) && distance[vertex] == INFINITY;
}

static void expect_parents(const Call *call, const float *distance) {
    const Csr *A = call->trial->incoming;
    double *parent = array_from_vector(call->trial->grb, call->parent, A->size);
    uint32_t wrong = 0;
#pragma omp parallel for schedule(dynamic, ROW_CHUNK) reduction(+ : wrong)
    for (uint32_t v = 0; v < A->size; v++)
        wrong += v == call->source ? parent[v] != v : !parent_is_right(A, distance, v, parent[v]);
    expect(wrong == 0, "from source %u, %u parents are wrong", call->source, wrong);
    free(parent);
}

static void expect_distances(const Call *call) {
    const Csr *A = call->trial->incoming;
    float *distance = read_distances(call);
    uint32_t wrong = 0;
#pragma omp parallel for schedule(dynamic, ROW_CHUNK) reduction(+ : wrong)
    for (uint32_t v = 0; v < A->size; v++)
        wrong += distance[v] != (v == call->source ? 0 : least_offer(A, distance, v));
    expect(wrong == 0, "from source %u, %u distances are wrong", call->source, wrong);
    if (call->with_parents)
        expect_parents(call, distance);
    free(distance);
}

static void reset(void *state) {
    Call *call = state;
    GrB_Vector_free(&call->distance);
    GrB_Vector_free(&call->parent);
}

static void search(void *state) {
    Call *call = state;
    CHECK(gn_sssp_from(&call->distance, call->with_parents ? &call->parent : NULL, call->trial->A,
                       &(GrB_Index){call->source}, 1, NULL));
    CHECK(GrB_Vector_wait(call->distance, GrB_MATERIALIZE));
    if (call->with_parents)
        CHECK(GrB_Vector_wait(call->parent, GrB_MATERIALIZE));
}

static Timing time_call(Call call) {
    Timing timing = measure(call.trial->budget, reset, search, &call);
    expect_distances(&call);
    reset(&call);
    return timing;
}

static Timing time_distances(const Trial *trial, uint32_t source, const void *data) {
    (void)data;
    return time_call((Call){.trial = trial, .source = source});
}

static Timing time_parents(const Trial *trial, uint32_t source, const void *data) {
    (void)data;
    return time_call((Call){.trial = trial, .source = source, .with_parents = true});
}

static bool has_positive_weights(const Arena *arena) {
    uint32_t unfit = 0;
#pragma omp parallel for reduction(+ : unfit)
    for (uint32_t k = 0; k < arena->graph.entries; k++)
        unfit += !(arena->graph.values[k] > 0);
    return skip_unless(arena, unfit == 0, "its check needs positive weights");
}

void bench_sssp(const Arena *arena) {
    if (has_positive_weights(arena))
        compare_searches(arena, time_distances);
}

void bench_sssp_parents(const Arena *arena) {
    if (has_positive_weights(arena))
        compare_searches(arena, time_parents);
}

// An edge weighs the same both ways.
static bool spread_weight(float *value, uint64_t seed, uint32_t row, uint32_t column) {
    uint64_t ends = row < column ? (uint64_t)row << 32 | column : (uint64_t)column << 32 | row;
    *value = (float)pow(10, 12 * ldexp((double)random_bits(seed, ends), -64) - 6);
    return true;
}

void bench_sssp_spread(const Arena *arena) {
    Arena spread = *arena;
    spread.graph = csr_derive(&arena->graph, spread_weight, arena->options->seed);
    spread.incoming = arena->is_symmetric ? spread.graph : csr_transpose(&spread.graph);
    spread.grapnel_matrix = matrix_from_csr(arena->grapnel, &spread.graph);
    if (arena->is_symmetric)
        CHECK(gn_matrix_declare_symmetric(spread.grapnel_matrix));
    compare_searches(&spread, time_distances);
    GrB_Matrix_free(&spread.grapnel_matrix);
    if (!arena->is_symmetric)
        csr_free(&spread.incoming);
    csr_free(&spread.graph);
}
