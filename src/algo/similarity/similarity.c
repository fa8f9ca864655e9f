// The host and the device prepare a graph for scoring in the same way.
#include "algo/similarity/similarity.h"

#include "algo/mxv/mxv.h"
#include "algo/primitives/primitives.h"
#include "algo/traverse/adjacency.h"

// The host takes all the logarithms, since a device might round them in another way. A vertex with one holder
// is common only to that holder and itself, and counts for nothing.
static Buffer *shares_by_logarithm(Scope *scope, const Storage *holders, uint32_t fraction_bits) {
    uint64_t highest = longest_row(scope, holders);
    Buffer *by_degree = scope_buffer(scope, highest + 1, sizeof(uint64_t));
    uint64_t *shares = host_write(scope, by_degree);
    for (uint64_t degree = 0; shares && degree <= highest; degree++)
        shares[degree] = degree < 2 ? 0 : (uint64_t)ldexp(1 / log((double)degree), (int)fraction_bits);
    return gather(scope, by_degree, row_lengths(scope, holders).values);
}

// A share is below 2, so the sum over all vertices fits in 64 bits.
ScoredGraph scored_graph(Scope *scope, const Request *request) {
    ScoredGraph graph = {.neighbours = sorted_adjacency(scope, &request->a),
                         .measure = similarity_parameters(request)->measure,
                         .fraction_bits = (uint32_t)__builtin_clzll(request->a.row_count) - 1};
    if (graph.measure != MEASURE_ADAMIC_ADAR || scope_failed(scope))
        return graph;
    Storage transpose = operand_transposed(scope, &request->a);
    Storage holders = sorted_adjacency(scope, &transpose);
    if (!scope_failed(scope))
        graph.shares = shares_by_logarithm(scope, &holders, graph.fraction_bits);
    return graph;
}

Scoring scoring_on_host(Scope *scope, const ScoredGraph *graph) {
    return (Scoring){graph->measure, graph->fraction_bits, host_read(scope, graph->shares)};
}

static Storage no_scores(const Request *request) {
    return storage_empty(BUILTIN(FP64), request->a.row_count, request->a.row_count);
}

static double mean_degree(const Request *request) {
    return (double)request->a.entries / (double)request->a.row_count;
}

// ---- Pairs

Storage pairs_to_score(Scope *scope, const Request *request) {
    Storage pairs = storage_pattern_only(sorted_adjacency(scope, &request->b));
    pairs.type = BUILTIN(FP64);
    pairs.iso = false;
    pairs.values = scope_buffer(scope, pairs.entries, sizeof(double));
    return pairs;
}

bool pairs_are_symmetric(const Request *request) {
    return request->b.owner && request->b.owner->symmetric;
}

Cost score_pairs_cost(const Request *request) {
    double pairs = (double)request->b.entries, steps = pairs * mean_degree(request);
    return (Cost){
        .bytes = 24 * pairs + 4 * steps, .gathers = 2 * pairs + steps / 2, .launches = 10, .waits = 3};
}

const OperationEntry operation_score_pairs = {
    .name = "score_pairs",
    .plan = plan_as_given,
    .parameters_size = PARAMETERS_SIZE(SimilarityParameters),
};

// ---- Candidates

// The sort is stable, so equal degrees are ranked by vertex.
Ranking candidates_ranking(Scope *scope, const Request *request, const ScoredGraph *graph) {
    if (scope_failed(scope))
        return (Ranking){0};
    const Storage *neighbours = &graph->neighbours;
    uint64_t vertices = neighbours->row_count;
    Ranking ranking = {.by_rank = counting(scope, vertices),
                       .degree_by_rank = row_lengths(scope, neighbours).values,
                       .is_chosen = operand_dense(scope, &request->b).present};
    sort_by_key(scope, longest_row(scope, neighbours) + 1, &ranking.degree_by_rank, &ranking.by_rank, NULL);
    Region rows = region_of(selection_of_list(ranking.by_rank, false), selection_of_range(0, vertices));
    Storage ranked = operand_part(scope, neighbours, rows), transpose = operand_transposed(scope, &ranked);
    ranking.holders = sorted_adjacency(scope, &transpose);
    return ranking;
}

Storage candidates_allocate(Scope *scope, const Request *request, Buffer *rooms, Buffer **flags) {
    Storage result = no_scores(request);
    result.offsets = scan(scope, rooms, result.row_count * similarity_parameters(request)->wanted);
    result.entries = host_peek_index(scope, result.offsets, result.row_count);
    if (scope_failed(scope) || result.entries == 0)
        return no_scores(request);
    result.columns = scope_indices(scope, result.entries, result.column_count);
    result.values = scope_buffer(scope, result.entries, sizeof(double));
    result.unsorted = true;
    *flags = zeroed_buffer(scope, result.entries, 1);
    return result;
}

Cost candidates_cost(const Request *request) {
    double edges = (double)request->a.entries,
           wedges = (double)request->b.entries * mean_degree(request) * mean_degree(request);
    return (Cost){
        .bytes = 32 * edges + 4 * wedges, .gathers = 2 * edges + wedges, .launches = 30, .waits = 10};
}

const OperationEntry operation_candidates = {
    .name = "candidates",
    .plan = plan_as_given,
    .parameters_size = PARAMETERS_SIZE(SimilarityParameters),
};
