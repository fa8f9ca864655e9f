// C<!visited> = F A on plus-first, which is a step of BFS from several sources that counts paths. Each has
// visited a random eighth of the vertices, of which an eighth is its frontier.
#include "catalog.h"
#include "sparse_job.h"

enum { SEARCHES = 4 };
static const float VISITED_SHARE = 1.0f / 8, FRONTIER_SHARE = 1.0f / 64;

// The random entries that are at most `share`, and so about that share of all.
static GrB_Matrix random_sets(const SparseCall *call, float share) {
    const Library *grb = call->grb;
    uint32_t size = call->job->columns;
    Tuples tuples = tuples_new((GrB_Index)SEARCHES * size);
    GrB_Index count = 0;
    for (uint32_t i = 0; i < SEARCHES; i++)
        for (uint32_t j = 0; j < size; j++) {
            tuples.rows[count] = i;
            tuples.columns[count] = j;
            tuples.values[count] = random_entry(call->job->seed, i, j);
            count += tuples.values[count] <= share;
        }
    GrB_Matrix sets = NULL;
    CHECK(grb->Matrix_new(&sets, grb->FP32, SEARCHES, size));
    CHECK(grb->Matrix_build_FP32(sets, tuples.rows, tuples.columns, tuples.values, count, grb->PLUS_FP32));
    tuples_free(&tuples);
    return sets;
}

static void prepare(SparseCall *call) {
    call->A = random_sets(call, FRONTIER_SHARE);
    call->mask = random_sets(call, VISITED_SHARE);
}

static void advance(SparseCall *call) {
    const Library *grb = call->grb;
    CHECK(grb->mxm(call->C, call->mask, NULL, grb->PLUS_FIRST_FP32, call->A, call->graph, grb->DESC_RSC));
    sort_result(call);
}

static void solve_row(RowSums *sums, const SparseJob *job, uint32_t source) {
    const Csr *A = job->graph;
    for (uint32_t i = 0; i < A->size; i++) {
        float paths = random_entry(job->seed, source, i);
        if (paths > FRONTIER_SHARE)
            continue;
        for (uint32_t k = A->offsets[i]; k < A->offsets[i + 1]; k++)
            if (random_entry(job->seed, source, A->columns[k]) > VISITED_SHARE)
                add_term(sums, A->columns[k], paths);
    }
}

void bench_mxm_frontiers(const Arena *arena) {
    compare_sparse(arena,
                   (SparseJob){.rows = SEARCHES, .prepare = prepare, .run = advance, .solve_row = solve_row});
}
