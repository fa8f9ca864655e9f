// The calls and their order are those of LAGraph's level BFS and of its PageRank for the GAP benchmark. The
// BFS changes direction by LAGraph's thresholds, after Beamer, Asanovic and Patterson (2012).
#include "standard_programs.h"

#include "check.h"

static GrB_Vector new_vector(const StandardGraph *graph, GrB_Type type) {
    GrB_Vector v = NULL;
    CHECK(graph->grb->Vector_new(&v, type, graph->size));
    return v;
}

static void fill(GrB_Vector v, const StandardGraph *graph, float value) {
    CHECK(graph->grb->Vector_assign_FP32(v, NULL, NULL, value, graph->grb->ALL, graph->size, NULL));
}

static GrB_Vector count_degrees(const StandardGraph *graph) {
    const Library *grb = graph->grb;
    GrB_Vector degree = new_vector(graph, grb->INT64), everyone = new_vector(graph, grb->INT64);
    GrB_Semiring plus_one = NULL;
    CHECK(grb->Semiring_new(&plus_one, grb->PLUS_MONOID_INT64, grb->ONEB_INT64));
    fill(everyone, graph, 0);
    CHECK(grb->mxv(degree, NULL, NULL, plus_one, graph->outgoing, everyone, NULL));
    CHECK(grb->Vector_wait(degree, GrB_MATERIALIZE));
    grb->Semiring_free(&plus_one);
    grb->Vector_free(&everyone);
    return degree;
}

StandardGraph standard_graph_new(const Library *grb, GrB_Matrix A, bool is_symmetric) {
    StandardGraph graph = {.grb = grb, .outgoing = A, .incoming = A};
    CHECK(grb->Matrix_nrows(&graph.size, A));
    CHECK(grb->Matrix_nvals(&graph.edges, A));
    if (!is_symmetric && CHECK(grb->Matrix_new(&graph.incoming, grb->FP32, graph.size, graph.size))) {
        CHECK(grb->transpose(graph.incoming, NULL, NULL, A, NULL));
        CHECK(grb->Matrix_wait(graph.incoming, GrB_MATERIALIZE));
    }
    graph.degree = count_degrees(&graph);
    CHECK(grb->Semiring_new(&graph.or_one, grb->LOR_MONOID_BOOL, grb->ONEB_BOOL));
    CHECK(grb->Semiring_new(&graph.plus_second, grb->PLUS_MONOID_FP32, grb->SECOND_FP32));
    return graph;
}

void standard_graph_free(StandardGraph *graph) {
    if (graph->incoming != graph->outgoing)
        graph->grb->Matrix_free(&graph->incoming);
    graph->grb->Vector_free(&graph->degree);
    graph->grb->Semiring_free(&graph->or_one);
    graph->grb->Semiring_free(&graph->plus_second);
}

// A growing frontier pulls from one part in PULL_SHARE of the unexplored edges on, or of the vertices if it
// has pulled before. A shrinking one pushes again from one part in PUSH_SHARE of the vertices down.
enum { PULL_SHARE = 8, PUSH_SHARE = 512 };

typedef struct {
    GrB_Vector frontier, frontier_degree;
    GrB_Index width, previous_width;
    GrB_Index unexplored; // edges, counted only until the first pull
    bool pulls, has_pulled;
} Wave;

static GrB_Index count_frontier_edges(const StandardGraph *graph, const Wave *wave) {
    const Library *grb = graph->grb;
    int64_t edges = 0;
    CHECK(grb->Vector_assign(wave->frontier_degree, wave->frontier, NULL, graph->degree, grb->ALL,
                             graph->size, grb->DESC_RS));
    CHECK(grb->Vector_reduce_INT64(&edges, NULL, grb->PLUS_MONOID_INT64, wave->frontier_degree, NULL));
    return (GrB_Index)edges;
}

static bool should_pull(const StandardGraph *graph, Wave *wave) {
    bool grows = wave->width > wave->previous_width;
    if (wave->pulls)
        return wave->width >= wave->previous_width || wave->width > graph->size / PUSH_SHARE;
    if (wave->unexplored < graph->size)
        return false;
    if (wave->has_pulled)
        return grows && wave->width > graph->size / PULL_SHARE;
    GrB_Index edges = count_frontier_edges(graph, wave);
    wave->unexplored -= edges;
    return grows && edges > wave->unexplored / PULL_SHARE;
}

// LAGraph gives these to SuiteSparse alone, whose search is several times slower without them.
static void hint(const Library *grb, GrB_Vector v, StorageHint storage) {
    if (grb->hint_storage)
        grb->hint_storage(v, storage);
}

GrB_Vector standard_bfs(const StandardGraph *graph, GrB_Index source) {
    const Library *grb = graph->grb;
    GrB_Vector level = new_vector(graph, grb->INT32), frontier = new_vector(graph, grb->BOOL);
    Wave wave = {frontier, new_vector(graph, grb->INT64), .width = 1, .unexplored = graph->edges};
    hint(grb, level, HINT_BITMAP_OR_FULL);
    CHECK(grb->Vector_setElement_BOOL(frontier, true, source));
    CHECK(grb->Vector_setElement_INT32(level, 0, source));
    GrB_Index reached = 1;
    for (int32_t depth = 1; reached < graph->size; depth++) {
        wave.pulls = should_pull(graph, &wave);
        wave.has_pulled |= wave.pulls;
        hint(grb, frontier, wave.pulls ? HINT_BITMAP : HINT_SPARSE);
        if (wave.pulls)
            CHECK(grb->mxv(frontier, level, NULL, graph->or_one, graph->incoming, frontier, grb->DESC_RSC));
        else
            CHECK(grb->vxm(frontier, level, NULL, graph->or_one, frontier, graph->outgoing, grb->DESC_RSC));
        wave.previous_width = wave.width;
        if (!CHECK(grb->Vector_nvals(&wave.width, frontier)) || wave.width == 0)
            break;
        CHECK(grb->Vector_assign_INT32(level, frontier, NULL, depth, grb->ALL, graph->size, grb->DESC_S));
        reached += wave.width;
    }
    grb->Vector_free(&frontier);
    grb->Vector_free(&wave.frontier_degree);
    return level;
}

// max(degree, 1) / damping, for every vertex.
static GrB_Vector damped_degrees(const StandardGraph *graph, float damping) {
    const Library *grb = graph->grb;
    GrB_Vector divisor = new_vector(graph, grb->FP32), least = new_vector(graph, grb->FP32);
    CHECK(
        grb->Vector_apply_BinaryOp2nd_FP32(divisor, NULL, NULL, grb->DIV_FP32, graph->degree, damping, NULL));
    fill(least, graph, 1 / damping);
    CHECK(grb->Vector_eWiseAdd_BinaryOp(divisor, NULL, NULL, grb->MAX_FP32, least, divisor, NULL));
    grb->Vector_free(&least);
    return divisor;
}

GrB_Vector standard_pagerank(float *changes, const StandardGraph *graph, float damping, int iterations) {
    const Library *grb = graph->grb;
    GrB_Vector score = new_vector(graph, grb->FP32), before = new_vector(graph, grb->FP32);
    GrB_Vector share = new_vector(graph, grb->FP32), divisor = damped_degrees(graph, damping);
    fill(score, graph, 1 / (float)graph->size);
    for (int k = 0; k < iterations; k++) {
        GrB_Vector spare = before;
        before = score;
        score = spare;
        CHECK(grb->Vector_eWiseMult_BinaryOp(share, NULL, NULL, grb->DIV_FP32, before, divisor, NULL));
        fill(score, graph, (1 - damping) / (float)graph->size);
        CHECK(grb->mxv(score, NULL, grb->PLUS_FP32, graph->plus_second, graph->incoming, share, NULL));
        CHECK(grb->Vector_assign(before, NULL, grb->MINUS_FP32, score, grb->ALL, graph->size, NULL));
        CHECK(grb->Vector_apply(before, NULL, NULL, grb->ABS_FP32, before, NULL));
        CHECK(grb->Vector_reduce_FP32(&changes[k], NULL, grb->PLUS_MONOID_FP32, before, NULL));
    }
    grb->Vector_free(&before);
    grb->Vector_free(&share);
    grb->Vector_free(&divisor);
    return score;
}
