// The searches from many sources share their inputs, their result and their costs.
#include "algo/centrality/centrality.h"

#include "algo/primitives/primitives.h"
#include "algo/primitives/watched.h"
#include "algo/traverse/traverse.h"

const OperationEntry operation_farness = {
    .name = "farness",
    .plan = plan_as_given,
    .parameters_size = PARAMETERS_SIZE(CentralityParameters),
};

const OperationEntry operation_dependency = {
    .name = "dependency",
    .plan = plan_as_given,
    .parameters_size = PARAMETERS_SIZE(CentralityParameters),
};

// So many searches share a word on the host.
enum { NEIGHBOURHOOD = 64 };

// ---- The order of the sources

typedef struct {
    Pattern graph;
    uint32_t *listings; // It says how often each vertex is a source, until a ball takes the vertex.
    uint32_t *ball, *sources;
    uint64_t ball_size, source_count;
} Grouping;

static const uint32_t taken = UINT32_MAX;

// Returns whether the vertex has completed a neighbourhood of sources.
static bool take_vertex(Grouping *g, uint32_t vertex) {
    uint32_t listings = g->listings[vertex];
    g->listings[vertex] = taken;
    g->ball[g->ball_size++] = vertex;
    for (uint32_t k = 0; k < listings; k++)
        g->sources[g->source_count++] = vertex;
    return listings > 0 && g->source_count % NEIGHBOURHOOD == 0;
}

static void grow_ball(Grouping *g, uint32_t centre) {
    g->ball_size = 0;
    bool is_complete = take_vertex(g, centre);
    for (uint64_t member = 0; member < g->ball_size && !is_complete; member++) {
        Range row = pattern_positions_in_line(g->graph, g->ball[member]);
        for (uint64_t k = row.begin; k < row.end && !is_complete; k++) {
            uint32_t to = (uint32_t)index_at(g->graph.columns, k);
            is_complete = g->listings[to] != taken && take_vertex(g, to);
        }
    }
}

// Searches from within a ball of radius r reach any vertex within 2r steps of each other, and so share much
// of their work. No vertex is in two balls, so this takes one pass over the graph.
static void group_neighbours(Scope *scope, const Searches *s, uint32_t *sources) {
    Grouping g = {.graph = host_pattern(scope, &s->out),
                  .listings = scope_array(scope, s->vertices, sizeof(uint32_t)),
                  .ball = scope_array(scope, s->vertices, sizeof(uint32_t)),
                  .sources = sources};
    if (scope_failed(scope))
        return;
    memset(g.listings, 0, s->vertices * sizeof(uint32_t));
    for (uint64_t k = 0; k < s->source_count; k++)
        g.listings[sources[k]]++;
    for (uint32_t vertex = 0; vertex < s->vertices; vertex++)
        if (g.listings[vertex] > 0 && g.listings[vertex] != taken)
            grow_ball(&g, vertex);
}

static void list_sources(Scope *scope, Searches *s) {
    Indices offsets = host_read_indices(scope, s->out.offsets);
    s->sources = scope_buffer(scope, s->wanted->source_count, sizeof(uint32_t));
    uint32_t *sources = host_write(scope, s->sources);
    if (scope_failed(scope))
        return;
    for (uint64_t k = 0; k < s->wanted->source_count; k++) {
        uint64_t source = s->wanted->sources ? s->wanted->sources[k] : k;
        sources[k] = 0;
        if (index_at(offsets, source) < index_at(offsets, source + 1))
            sources[s->source_count++] = (uint32_t)source;
    }
    if (searches_may_be_deep(&s->out) && s->source_count > NEIGHBOURHOOD && s->source_count < taken)
        group_neighbours(scope, s, sources);
}

// ---- Inputs and the result

static Storage with_lengths(Scope *scope, const Request *request, const Storage *edges) {
    Storage sparse = operand_sparse(scope, edges), graph = operand_unlisted(scope, &sparse);
    return centrality_parameters(request)->by_length ? operand_cast(scope, &graph, BUILTIN(FP64)) : graph;
}

static Storage allocate_result(Scope *scope, const Request *request, const Storage *graph) {
    if (!centrality_parameters(request)->of_edges)
        return traverse_result(scope, request, BUILTIN(FP64), request->output.row_count);
    Storage result = storage_pattern_only(*graph);
    result.type = BUILTIN(FP64);
    result.iso = false;
    result.values = scope_buffer(scope, result.entries, sizeof(double));
    return result;
}

Searches searches_prepare(Scope *scope, const Request *request, bool with_transpose) {
    Searches s = {.wanted = centrality_parameters(request), .vertices = request->a.row_count};
    s.out = with_lengths(scope, request, &request->a);
    if (with_transpose && traverse_is_symmetric(request)) {
        s.in = s.out;
    } else if (with_transpose) {
        Storage transposed = operand_transposed(scope, &request->a);
        s.in = with_lengths(scope, request, &transposed);
    }
    list_sources(scope, &s);
    s.result = allocate_result(scope, request, &s.out);
    return s;
}

bool searches_go_on(Scope *scope, const Searches *s, uint64_t done) {
    return scope_goes_on(scope, done, s->source_count);
}

Buffer *searches_lengths(const Searches *s, const Storage *edges) {
    return s->wanted->by_length ? edges->values : NULL;
}

// ---- Costs

// Returns the random reads of all the searches, if none shared any.
static double reads_of_searches(const Request *request) {
    const CentralityParameters *wanted = centrality_parameters(request);
    double edges = (double)request->a.entries, vertices = fmin((double)request->a.row_count, edges);
    return (double)wanted->source_count * (edges + 4 * vertices) * (wanted->by_length ? 4 : 1);
}

// Returns how many searches one read serves.
static double sharing(const Request *request) {
    const CentralityParameters *wanted = centrality_parameters(request);
    bool uses_bits = request->operation == OPERATION_FARNESS && !wanted->by_length;
    return !uses_bits ? 1 : searches_may_be_deep(&request->a) ? 2 : 32;
}

Cost searches_cost_on_host(const Request *request) {
    return (Cost){.gathers = reads_of_searches(request) / sharing(request), .launches = 2};
}

// A batch takes a few launches for each step of the longest path. Once a search has outrun the expected
// depth, it hands the request back with a bound on the true one.
Cost searches_cost_on_device(const Request *request) {
    enum { BATCH_VISITS = 1 << 27, SHALLOW = 8, LAUNCHES_PER_STEP = 4 };
    const CentralityParameters *wanted = centrality_parameters(request);
    double vertices = (double)request->a.row_count, depth = (double)request->measured_work;
    if (depth == 0)
        depth = searches_may_be_deep(&request->a) ? SHALLOW + sqrt(vertices) : SHALLOW;
    double batches = ceil((double)wanted->source_count * vertices / BATCH_VISITS);
    double launches = batches * depth * LAUNCHES_PER_STEP * (wanted->by_length ? 4 : 1);
    return (Cost){.gathers = reads_of_searches(request) / sharing(request),
                  .launches = launches,
                  .waits = launches / 16};
}
