// The values of each row of the graph in rising order, and those of one long vector.
#include "catalog.h"
#include "operands.h"

static int compare_floats(const void *a, const void *b) {
    float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

static void sort_rows(SparseCall *call) {
    CHECK(call->grb->Matrix_sort(call->C, NULL, call->grb->LT_FP32, call->graph, NULL));
}

static void solve_sorted_row(RowSums *sums, const SparseJob *job, uint32_t row) {
    uint32_t length = csr_row_length(job->graph, row);
    float *values = allocate(length + 1, sizeof *values);
    memcpy(values, job->graph->values + job->graph->offsets[row], length * sizeof *values);
    qsort(values, length, sizeof *values, compare_floats);
    for (uint32_t k = 0; k < length; k++)
        add_term(sums, k, values[k]);
    free(values);
}

void bench_sort(const Arena *arena) {
    compare_sparse(arena, (SparseJob){.run = sort_rows, .solve_row = solve_sorted_row});
}

typedef struct {
    const Library *grb;
    GrB_Vector u, permutation;
} Call;

static void sort_vector(void *state) {
    const Call *call = state;
    CHECK(call->grb->Vector_sort(NULL, call->permutation, call->grb->LT_FP32, call->u, NULL));
    CHECK(call->grb->Vector_wait(call->permutation, GrB_MATERIALIZE));
}

// Pairs of a value and an index that rise strictly are those of a permutation.
static void expect_order(const double *order, uint32_t size, uint64_t seed) {
    uint32_t wrong = 0;
    for (uint32_t k = 0; k < size; k++)
        wrong += !(order[k] >= 0 && order[k] < size);
    for (uint32_t k = 1; k < size && wrong == 0; k++) {
        float before = random_fraction(seed, (uint64_t)order[k - 1]),
              own = random_fraction(seed, (uint64_t)order[k]);
        wrong += before > own || (before == own && order[k - 1] >= order[k]);
    }
    expect(wrong == 0, "the permutation does not sort the vector");
}

static Timing time_vector_sort(const Trial *trial, const void *seed_address) {
    const Library *grb = trial->grb;
    uint64_t seed = *(const uint64_t *)seed_address;
    uint32_t size = trial->graph->size;
    Call call = {.grb = grb, .u = random_vector(grb, size, seed)};
    CHECK(grb->Vector_new(&call.permutation, grb->INT64, size));
    Timing timing = measure(trial->budget, NULL, sort_vector, &call);
    double *order = array_from_vector(grb, call.permutation, size);
    expect_order(order, size, seed);
    free(order);
    grb->Vector_free(&call.u);
    grb->Vector_free(&call.permutation);
    return timing;
}

void bench_sort_vector(const Arena *arena) {
    compare(arena, &arena->options->seed,
            (Contestants){.grapnel = time_vector_sort, .suitesparse = time_vector_sort});
}
