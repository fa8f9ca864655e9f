// This finds shortest paths in exact arithmetic, on the host, for weights whose sums could overflow or whose
// rounding could make or hide a negative cycle.
//
// This is Bellman and Ford's queue with Tarjan's subtree disassembly (see Cherkassky and Goldberg,
// Mathematical Programming, 1999). The paths found so far form a tree, in which each vertex's distance is its
// parent's plus an edge. When a vertex is lowered, its descendants leave the tree until they are lowered too.
// If the vertex that lowers it is among them, they close a negative cycle.
//
// A real weight may be the rounding of what was meant: 0.3, -0.1 and -0.2 sum to -2^-55 as doubles. So a
// search that finds a negative cycle is repeated with each such weight raised by half of its last digit, and
// only a cycle that is still negative counts. Distances are always sums of the weights as they are stored.
#include "graph/paths/paths.h"

#include <math.h>

#include "graph/paths/fixed_point.h"

typedef struct {
    Addend weight;   // A real weight is counted in halves of its last digit.
    bool is_rounded; // The weight may be the rounding of another number.
    GrB_Index target;
} Edge;

// The tree is a ring of its vertices in preorder, so a subtree is a run of greater depths. Its root is one
// more vertex, with an edge of length 0 to each source.
typedef struct {
    GrB_Index next, previous, depth, parent;
    const Edge *edge; // This edge leads here from the parent.
    bool is_reached, is_in_tree, is_queued;
} Vertex;

typedef struct {
    GrB_Index size; // This is also the number of the root.
    GrB_Index *offsets;
    Edge *edges;
    FixedPoint format;

    Vertex *vertices;
    uint64_t *distances;
    GrB_Index *queue;
} Search;

// ---- The graph on the host

static Edge real_edge(double weight, Precision precision) {
    int exponent = 0;
    (void)frexp(weight, &exponent);
    exponent =
        (exponent > precision.least_exponent ? exponent : precision.least_exponent) - precision.digits - 1;
    return (Edge){.weight = {(uint64_t)ldexp(fabs(weight), -exponent), (int16_t)exponent, weight < 0},
                  .is_rounded = weight != trunc(weight) || fabs(weight) > ldexp(1, precision.digits)};
}

// The bits of each weight are those of a double or of a 64-bit integer.
static void set_weights(const Graph *g, Search *s, const char *weights) {
    bool are_integers = graph_has_integer_weights(g);
    Precision precision = graph_weight_precision(g);
    int unit = 0, top = 0;
    for (GrB_Index k = 0; k < g->edges; k++) {
        union {
            double real;
            uint64_t integer;
        } x;
        memcpy(&x, weights + k * sizeof x, sizeof x);
        bool is_negative = g->weight_type != GrB_UINT64 && x.integer >> 63;
        s->edges[k] = are_integers ? (Edge){.weight = {is_negative ? -x.integer : x.integer, 0, is_negative}}
                                   : real_edge(x.real, precision);
        int exponent = s->edges[k].weight.exponent;
        unit = exponent < unit ? exponent : unit;
        top = exponent > top ? exponent : top;
    }
    s->format = fixed_point_for(unit, top + (are_integers ? 64 : precision.digits + 1), s->size);
}

static GrB_Info read_graph(Graph *g, Search *s, const PathQuery *query) {
    GrB_Index count = g->edges, *rows = NULL;
    void *weights = NULL;
    TRY(graph_array(g, &rows, count, 2 * sizeof *rows));
    TRY(graph_array(g, &weights, count, sizeof(uint64_t)));
    GrB_Index *columns = rows + count;
    TRY(g->weight_type == GrB_UINT64   ? GrB_Matrix_extractTuples_UINT64(rows, columns, weights, &count, g->A)
        : graph_has_integer_weights(g) ? GrB_Matrix_extractTuples_INT64(rows, columns, weights, &count, g->A)
                                       : GrB_Matrix_extractTuples_FP64(rows, columns, weights, &count, g->A));
    s->size = g->n;
    TRY(graph_array(g, &s->offsets, s->size + 2, sizeof *s->offsets));
    TRY(graph_array(g, &s->edges, count + query->source_count, sizeof *s->edges));
    set_weights(g, s, weights);
    // The tuples are in order of row.
    for (GrB_Index k = 0; k < count; k++) {
        s->offsets[rows[k] + 1]++;
        s->edges[k].target = columns[k];
    }
    s->offsets[s->size + 1] = query->source_count;
    for (GrB_Index k = 0; k < query->source_count; k++)
        s->edges[count + k].target = query->sources[k];
    for (GrB_Index v = 0; v <= s->size; v++)
        s->offsets[v + 1] += s->offsets[v];
    return GrB_SUCCESS;
}

// ---- The search

static uint64_t *distance_of(const Search *s, GrB_Index v) {
    return s->distances + v * s->format.limbs;
}

static Addend raised_weight(const Edge *edge) {
    Addend weight = edge->weight;
    if (edge->is_rounded)
        weight.magnitude = weight.is_negative ? weight.magnitude - 1 : weight.magnitude + 1;
    return weight;
}

// Takes the root and its descendants out of the tree. Returns false if `sought` is one of them.
static bool remove_subtree(Vertex *vertices, GrB_Index root, GrB_Index sought) {
    GrB_Index v = root;
    do {
        if (v == sought)
            return false;
        vertices[v].is_in_tree = false;
        v = vertices[v].next;
    } while (vertices[v].depth > vertices[root].depth);
    vertices[v].previous = vertices[root].previous;
    vertices[vertices[root].previous].next = v;
    return true;
}

static void add_leaf(Vertex *vertices, GrB_Index parent, const Edge *edge) {
    Vertex *leaf = &vertices[edge->target], *above = &vertices[parent];
    *leaf = (Vertex){above->next, parent, above->depth + 1, parent, edge, true, true, leaf->is_queued};
    vertices[above->next].previous = edge->target;
    above->next = edge->target;
}

// Stops as soon as it finds a negative cycle.
static GrB_Info grow_tree(bool *has_cycle, const Search *s, bool raises_weights) {
    enum { STEPS_PER_REPORT = 1 << 16 };
    Vertex *vertices = s->vertices;
    uint64_t offer[MOST_LIMBS];
    memset(vertices, 0, s->size * sizeof *vertices);
    vertices[s->size] = (Vertex){s->size, s->size, .is_reached = true, .is_in_tree = true};
    s->queue[0] = s->size;
    *has_cycle = true;
    for (GrB_Index head = 0, tail = 1; head < tail; head++) {
        if (head % STEPS_PER_REPORT == 0)
            TRY(report_progress(head, 0));
        GrB_Index u = s->queue[head % s->size];
        vertices[u].is_queued = false;
        for (GrB_Index k = s->offsets[u]; vertices[u].is_in_tree && k < s->offsets[u + 1]; k++) {
            const Edge *edge = &s->edges[k];
            GrB_Index v = edge->target;
            fixed_add(s->format, offer, distance_of(s, u),
                      raises_weights ? raised_weight(edge) : edge->weight);
            if (vertices[v].is_reached && !fixed_is_less(s->format, offer, distance_of(s, v)))
                continue;
            if (vertices[v].is_in_tree && !remove_subtree(vertices, v, u))
                return GrB_SUCCESS;
            memcpy(distance_of(s, v), offer, s->format.limbs * sizeof *offer);
            add_leaf(vertices, u, edge);
            if (!vertices[v].is_queued)
                s->queue[tail++ % s->size] = v;
            vertices[v].is_queued = true;
        }
    }
    *has_cycle = false;
    return GrB_SUCCESS;
}

// In preorder, a parent comes before its children.
static void sum_stored_weights(const Search *s) {
    for (GrB_Index v = s->vertices[s->size].next; v != s->size; v = s->vertices[v].next)
        fixed_add(s->format, distance_of(s, v), distance_of(s, s->vertices[v].parent),
                  s->vertices[v].edge->weight);
}

// A child of the root is its own parent.
static GrB_Info build_parents(Graph *g, GrB_Vector parent, const Search *s) {
    GrB_Index *children = NULL, count = 0;
    TRY(graph_array(g, &children, s->size, 2 * sizeof *children));
    GrB_Index *parents = children + s->size;
    for (GrB_Index v = 0; v < s->size; v++)
        if (s->vertices[v].is_reached) {
            children[count] = v;
            parents[count++] = s->vertices[v].parent == s->size ? v : s->vertices[v].parent;
        }
    return GrB_Vector_build_UINT64(parent, children, parents, count, NULL);
}

static GrB_Info build_distances(Graph *g, GrB_Vector distance, const Search *s) {
    bool are_integers = graph_has_integer_weights(g), is_single = g->weight_type != GrB_FP64;
    void *values = NULL;
    GrB_Index count = 0, *reached = NULL;
    TRY(graph_array(g, &reached, s->size, sizeof *reached));
    TRY(graph_array(g, &values, s->size, sizeof(uint64_t)));
    for (GrB_Index v = 0; v < s->size; v++) {
        if (!s->vertices[v].is_reached)
            continue;
        if (are_integers ? !fixed_to_integer(s->format, (int64_t *)values + count, distance_of(s, v))
                         : !fixed_to_real(s->format, (double *)values + count, distance_of(s, v), is_single))
            return FAIL(GrB_INVALID_VALUE, "a distance would overflow %s",
                        are_integers ? "GrB_INT64"
                        : is_single  ? "GrB_FP32"
                                     : "GrB_FP64");
        reached[count++] = v;
    }
    return are_integers ? GrB_Vector_build_INT64(distance, reached, values, count, NULL)
                        : GrB_Vector_build_FP64(distance, reached, values, count, NULL);
}

GrB_Info paths_refuse_negative_cycle(void) {
    return FAIL(GrB_INVALID_VALUE, "the source reaches a negative cycle, so no path is shortest");
}

GrB_Info paths_find_exactly(Graph *graph, GrB_Vector distance, GrB_Vector parent, const PathQuery *query) {
    Search s = {0};
    bool has_cycle = false;
    TRY(read_graph(graph, &s, query));
    TRY(graph_array(graph, &s.vertices, s.size + 1, sizeof *s.vertices));
    TRY(graph_array(graph, &s.distances, s.size + 1, s.format.limbs * sizeof *s.distances));
    TRY(graph_array(graph, &s.queue, s.size, sizeof *s.queue));
    TRY(grow_tree(&has_cycle, &s, false));
    bool raises_weights = has_cycle && !graph_has_integer_weights(graph);
    if (raises_weights)
        TRY(grow_tree(&has_cycle, &s, true));
    if (has_cycle)
        return paths_refuse_negative_cycle();
    if (raises_weights)
        sum_stored_weights(&s);
    if (parent)
        TRY(build_parents(graph, parent, &s));
    return build_distances(graph, distance, &s);
}
