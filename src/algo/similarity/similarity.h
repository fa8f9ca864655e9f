// These operations score how alike the rows of request->a are. That graph, N, is square, has no self-loops
// and has fewer than 2^31 rows. OPERATION_SCORE_PAIRS scores the cells of b. OPERATION_CANDIDATES finds the
// best cells in each row for which the vector b has an entry.
#ifndef GRAPNEL_ALGO_SIMILARITY_H
#define GRAPNEL_ALGO_SIMILARITY_H

#include "algo/operations.h"
#include "algo/primitives/watched.h"
#include "algo/similarity/candidates.h"

typedef struct {
    Measure measure;
    uint64_t wanted; // candidates for each vertex, at least 1
} SimilarityParameters;

static inline const SimilarityParameters *similarity_parameters(const Request *request) {
    return request->parameters;
}

typedef struct {
    Storage neighbours; // Its rows are sorted, and each has offsets.
    Measure measure;
    uint32_t fraction_bits;
    Buffer *shares;
} ScoredGraph;

ScoredGraph scored_graph(Scope *scope, const Request *request);
Scoring scoring_on_host(Scope *scope, const ScoredGraph *graph);

// ---- Pairs

// Returns the pairs as sorted CSR, with room for their scores.
Storage pairs_to_score(Scope *scope, const Request *request);
bool pairs_are_symmetric(const Request *request);
Cost score_pairs_cost(const Request *request);

// ---- Candidates

// These are the arrays of Neighbourhoods that a ScoredGraph lacks.
typedef struct {
    Storage holders;
    Buffer *by_rank, *degree_by_rank;
    Buffer *is_chosen; // It is missing if all vertices are.
} Ranking;

Ranking candidates_ranking(Scope *scope, const Request *request, const ScoredGraph *graph);
// Allocates a result whose rows have these lengths. Its flags, which tell the positions in use, start as 0.
Storage candidates_allocate(Scope *scope, const Request *request, Buffer *rooms, Buffer **flags);
Cost candidates_cost(const Request *request);

#endif
