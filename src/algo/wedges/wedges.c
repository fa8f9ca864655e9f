// This counts the triangles of a symmetric graph. Each edge gets one direction, so that there is no cycle. A
// triangle is then exactly one *closed wedge*, which is a triple of edges (i, k), (k, j) and (i, j). The
// count is the sum of U * U inside the mask U, by plus and pair, but the product is never stored. Row i is
// put in a bitmap or a hash table, and the columns of each *middle* row k are looked up in it. Each triangle
// may also be *credited* to its three vertices, or to its three edges.
//
// Directing each edge towards the higher degree keeps the rows short (Chiba and Nishizeki, 1985). Where the
// degrees are even, the part below the diagonal is as good, and needs no copy.
#include "algo/wedges/wedges.h"

#include "algo/mxv/mxv.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "algo/traverse/edges.h"
#include "core/task/launch.h"

// Ranking costs little beside the wedges of a high degree, however even.
static bool has_even_degrees(const Storage *graph, uint64_t highest) {
    enum { TIMES_THE_MEAN = 4, HIGH_DEGREE = 128 };
    uint64_t usual = lesser(TIMES_THE_MEAN * graph->entries / graph->row_count, HIGH_DEGREE);
    return highest <= greater(usual, LOW_DEGREE);
}

// Sorting a permutation inverts it.
static void rank_by_degree(Scope *scope, Oriented *o) {
    uint64_t vertices = o->graph.row_count;
    Buffer *numbers = counting(scope, vertices);
    o->degree_by_rank = row_lengths(scope, &o->graph).values;
    o->by_rank = o->ranks = numbers;
    sort_by_key(scope, o->highest_degree + 1, &o->degree_by_rank, &o->by_rank, NULL);
    Buffer *keys = o->by_rank;
    sort_by_key(scope, vertices, &keys, &o->ranks, NULL);
}

static Storage rising_edges(Scope *scope, const Oriented *o) {
    Function is_less = function_builtin(OP_LT, element_type(o->ranks));
    is_less.z = BUILTIN(BOOL);
    Storage rising = edges_passing(scope, &o->graph, is_less, o->ranks);
    return edges_sorted(scope, &rising);
}

Oriented wedges_orient(Scope *scope, const Request *request) {
    const WedgeParameters *parameters = request->parameters;
    Oriented o = {.graph = edges_sorted(scope, &request->a), .credit = parameters->credit};
    if (scope_failed(scope))
        return o;
    o.highest_degree = longest_row(scope, &o.graph);
    if (has_even_degrees(&o.graph, o.highest_degree))
        return o;
    rank_by_degree(scope, &o);
    if (!scope_failed(scope))
        o.graph = rising_edges(scope, &o);
    return o;
}

Buffer *wedges_credits(Scope *scope, const Oriented *o) {
    uint64_t count = o->credit == CREDIT_EDGES ? o->graph.entries : o->graph.row_count;
    return o->credit == CREDIT_NONE ? NULL : zeroed_buffer(scope, count, sizeof(uint32_t));
}

Result wedges_result(Scope *scope, const Oriented *o, uint64_t count, Buffer *credits) {
    if (o->credit == CREDIT_VERTICES)
        return result_of(vertex_values(BUILTIN(UINT32), credits));
    if (o->credit == CREDIT_EDGES) {
        Storage edges = storage_pattern_only(o->graph);
        edges.type = BUILTIN(INT32);
        edges.values = credits;
        edges.iso = false;
        return result_of(edges);
    }
    return result_of(scope_constant(scope, BUILTIN(UINT64), 1, 1, &count, BUILTIN(UINT64)));
}

Cost wedges_cost(const Request *request) {
    double edges = (double)request->a.entries / 2, wedges = edges * edges / (double)request->a.row_count;
    return (Cost){
        .bytes = 16 * edges + 4 * wedges, .gathers = 4 * edges + wedges / 2, .launches = 8, .waits = 3};
}

const OperationEntry operation_wedges = {
    .name = "wedges",
    .plan = plan_as_given,
    .only_moves = true,
    .parameters_size = PARAMETERS_SIZE(WedgeParameters),
};
