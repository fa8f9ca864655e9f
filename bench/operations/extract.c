// C = A(I, I) for a random half of the vertices, and w = u(I) for a random list with repeats.
#include "catalog.h"
#include "operands.h"

static void extract_block(SparseCall *call) {
    const Half *half = call->job->data;
    CHECK(call->grb->Matrix_extract(call->C, NULL, NULL, call->graph, half->vertices, half->count,
                                    half->vertices, half->count, NULL));
}

static void solve_row(RowSums *sums, const SparseJob *job, uint32_t row) {
    const Half *half = job->data;
    const Csr *A = job->graph;
    GrB_Index vertex = half->vertices[row];
    for (uint32_t k = A->offsets[vertex]; k < A->offsets[vertex + 1]; k++)
        if (half->places[A->columns[k]] != NOT_PICKED)
            add_term(sums, half->places[A->columns[k]], A->values[k]);
}

// These are the two lists, the offsets and columns of the picked rows, and the values that are kept.
static uint64_t read_bytes(const Csr *A, const Half *half) {
    uint64_t words = 3 * (uint64_t)half->count;
#pragma omp parallel for schedule(dynamic, ROW_CHUNK) reduction(+ : words)
    for (uint32_t row = 0; row < half->count; row++)
        for (uint32_t k = A->offsets[half->vertices[row]]; k < A->offsets[half->vertices[row] + 1]; k++)
            words += half->places[A->columns[k]] == NOT_PICKED ? 1 : 2;
    return words * sizeof(uint32_t);
}

void bench_extract(const Arena *arena) {
    Half half = half_new(arena);
    compare_sparse(arena, (SparseJob){.rows = half.count,
                                      .columns = half.count,
                                      .run = extract_block,
                                      .has_floor = true,
                                      .read_bytes = read_bytes(&arena->graph, &half),
                                      .solve_row = solve_row,
                                      .data = &half});
    half_free(&half);
}

typedef struct {
    uint32_t size;
    uint64_t seed;
    GrB_Index *list;
    bool lists_in_vector;
} Problem;

typedef struct {
    const Library *grb;
    const Problem *problem;
    GrB_Vector u, w, list;
} Call;

static void reset(void *state) {
    Call *call = state;
    CHECK(call->grb->Vector_free(&call->w));
    CHECK(call->grb->Vector_new(&call->w, call->grb->FP32, call->problem->size));
}

static void gather(void *state) {
    const Call *call = state;
    if (call->list)
        CHECK(call->grb->Vector_extract_Vector(call->w, NULL, NULL, call->u, call->list, NULL));
    else
        CHECK(call->grb->Vector_extract(call->w, NULL, NULL, call->u, call->problem->list,
                                        call->problem->size, NULL));
    CHECK(call->grb->Vector_wait(call->w, GrB_MATERIALIZE));
}

static GrB_Vector vector_of_list(const Library *grb, const Problem *problem) {
    GrB_Vector list = NULL;
    GrB_Index *positions = allocate(problem->size, sizeof *positions);
    for (uint32_t i = 0; i < problem->size; i++)
        positions[i] = i;
    CHECK(grb->Vector_new(&list, grb->INT32, problem->size));
    CHECK(grb->Vector_build_UINT64(list, positions, problem->list, problem->size, NULL));
    free(positions);
    return list;
}

static Timing time_gather(const Trial *trial, const void *data) {
    const Problem *problem = data;
    const Library *grb = trial->grb;
    Call call = {.grb = grb, .problem = problem, .u = random_vector(grb, problem->size, problem->seed)};
    call.list = problem->lists_in_vector ? vector_of_list(grb, problem) : NULL;
    Timing timing = measure(trial->budget, reset, gather, &call);
    double *actual = array_from_vector(grb, call.w, problem->size);
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < problem->size; i++)
        wrong += actual[i] != random_fraction(problem->seed, problem->list[i]);
    expect(wrong == 0, "%u of %u entries are wrong", wrong, problem->size);
    free(actual);
    grb->Vector_free(&call.u);
    grb->Vector_free(&call.w);
    grb->Vector_free(&call.list);
    return timing;
}

static void compare_gathers(const Arena *arena, bool lists_in_vector) {
    uint32_t size = arena->graph.size;
    Problem problem = {size, arena->options->seed, allocate(size, sizeof(GrB_Index)), lists_in_vector};
    for (uint32_t i = 0; i < size; i++)
        problem.list[i] = random_bits(~problem.seed, i) % size;
    bool has_peer = !lists_in_vector || (arena->suitesparse && arena->suitesparse->Vector_extract_Vector);
    compare(arena, &problem,
            (Contestants){.grapnel = time_gather, .suitesparse = has_peer ? time_gather : NULL});
    free(problem.list);
}

void bench_extract_vector(const Arena *arena) {
    compare_gathers(arena, false);
}

void bench_extract_listed(const Arena *arena) {
    compare_gathers(arena, true);
}
