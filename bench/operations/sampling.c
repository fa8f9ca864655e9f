// gn_random_walks, gn_sample_neighbours and gn_subgraph. A random result is right if it keeps to the graph's
// edges and has the promised size.
#include "catalog.h"
#include "graph_job.h"

static int compare_vertices(const void *left, const void *right) {
    uint32_t x = *(const uint32_t *)left, y = *(const uint32_t *)right;
    return (x > y) - (x < y);
}

static bool has_edge(const Csr *A, uint32_t u, uint32_t v) {
    return bsearch(&v, A->columns + A->offsets[u], csr_row_length(A, u), sizeof v, compare_vertices) != NULL;
}

// ---- Random choices

enum { STEPS = 16, FANOUT = 10 };

typedef struct {
    GrB_Info (*choose)(GrB_Matrix *result, GrB_Matrix A);
    bool (*row_is_right)(const Csr *result, const Csr *graph, uint32_t row);
} Choice;

typedef struct {
    const Choice *choice;
    GrB_Matrix graph, result;
} Choosing;

static void forget(void *state) {
    GrB_Matrix_free(&((Choosing *)state)->result);
}

static void choose(void *state) {
    Choosing *run = state;
    if (CHECK(run->choice->choose(&run->result, run->graph)))
        CHECK(GrB_Matrix_wait(run->result, GrB_MATERIALIZE));
}

static Timing time_grapnel(const Trial *trial, const void *problem) {
    Choosing run = {.choice = problem, .graph = trial->A};
    Timing timing = measure(trial->budget, forget, choose, &run);
    Csr result = csr_from_matrix(trial->grb, run.result);
    uint32_t wrong = 0;
#pragma omp parallel for schedule(dynamic, ROW_CHUNK) reduction(+ : wrong)
    for (uint32_t row = 0; row < result.size; row++)
        wrong += !run.choice->row_is_right(&result, trial->graph, row);
    expect(result.size == trial->graph->size && wrong == 0, "%u of %u rows are wrong", wrong, result.size);
    csr_free(&result);
    forget(&run);
    return timing;
}

static GrB_Info walk(GrB_Matrix *result, GrB_Matrix A) {
    return gn_random_walks(result, A, GrB_ALL, 0,
                           &(gn_walk_options){sizeof(gn_walk_options), STEPS, 1, 1, false, 1, 1});
}

static GrB_Info walk_with_bias(GrB_Matrix *result, GrB_Matrix A) {
    return gn_random_walks(result, A, GrB_ALL, 0,
                           &(gn_walk_options){sizeof(gn_walk_options), STEPS, 1, 1, false, 2, 0.5});
}

static bool walk_is_right(const Csr *walks, const Csr *graph, uint32_t row) {
    const float *visits = walks->values + walks->offsets[row];
    uint32_t count = csr_row_length(walks, row);
    if (count == 0 || visits[0] != (float)row)
        return false;
    for (uint32_t k = 1; k < count; k++)
        if (!has_edge(graph, (uint32_t)visits[k - 1], (uint32_t)visits[k]))
            return false;
    return count == STEPS + 1 || csr_row_length(graph, (uint32_t)visits[count - 1]) == 0;
}

// The check reads vertices as floats.
static void compare_walks(const Arena *arena, GrB_Info (*make_walks)(GrB_Matrix *result, GrB_Matrix A)) {
    if (is_affordable(arena, arena->graph.size, 1 << 24, "vertices"))
        compare(arena, &(Choice){make_walks, walk_is_right}, (Contestants){.grapnel = time_grapnel});
}

void bench_walks(const Arena *arena) {
    compare_walks(arena, walk);
}

void bench_node2vec(const Arena *arena) {
    compare_walks(arena, walk_with_bias);
}

static GrB_Info sample(GrB_Matrix *result, GrB_Matrix A) {
    return gn_sample_neighbours(result, A, GrB_ALL, 0, (uint64_t[]){FANOUT}, 1, 1);
}

static bool sample_is_right(const Csr *edges, const Csr *graph, uint32_t row) {
    for (uint32_t k = edges->offsets[row]; k < edges->offsets[row + 1]; k++)
        if (!has_edge(graph, row, edges->columns[k]))
            return false;
    uint32_t degree = csr_row_length(graph, row);
    return csr_row_length(edges, row) == (degree < FANOUT ? degree : FANOUT);
}

void bench_sample(const Arena *arena) {
    compare(arena, &(Choice){sample, sample_is_right}, (Contestants){.grapnel = time_grapnel});
}

// ---- An ego network

// A member's number is its place in the subgraph plus 1, and that of any other vertex is 0.
static Csr plain_subgraph(const Csr *A, const uint32_t *numbers, uint32_t members) {
    Csr part = csr_new(members, A->entries);
    part.entries = 0;
    for (uint32_t u = 0; u < A->size; u++) {
        if (numbers[u] == 0)
            continue;
        for (uint32_t k = A->offsets[u]; k < A->offsets[u + 1]; k++) {
            if (numbers[A->columns[k]] == 0)
                continue;
            part.columns[part.entries] = numbers[A->columns[k]] - 1;
            part.values[part.entries++] = A->values[k];
        }
        part.offsets[numbers[u]] = part.entries;
    }
    return part;
}

static Csr plain_ego_network(const Csr *A, uint32_t centre) {
    uint32_t *numbers = allocate(A->size, sizeof *numbers), members = 0;
    numbers[centre] = 1;
    for (uint32_t k = A->offsets[centre]; k < A->offsets[centre + 1]; k++)
        numbers[A->columns[k]] = 1;
    for (uint32_t v = 0; v < A->size; v++)
        numbers[v] = numbers[v] ? ++members : 0;
    Csr part = plain_subgraph(A, numbers, members);
    free(numbers);
    return part;
}

static void take_ego_network(GraphCall *call) {
    GrB_Vector members = NULL;
    if (CHECK(gn_ego_network(&members, call->graph, *(const uint32_t *)call->data, NULL)))
        CHECK(gn_subgraph(&call->matrix, call->graph, members));
    GrB_Vector_free(&members);
}

void bench_subgraph(const Arena *arena) {
    uint32_t hub = 0;
    for (uint32_t v = 0; v < arena->graph.size; v++)
        hub = csr_is_lighter(&arena->graph, hub, v) ? v : hub;
    Csr part = plain_ego_network(&arena->graph, hub);
    compare_on_graph(arena, (GraphJob){.run = take_ego_network, .data = &hub, .matrix = &part});
    csr_free(&part);
}
