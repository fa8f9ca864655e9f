// This finds shortest paths on the host by the near-far method, which relax.cl describes. Threads relax the
// edges of the near vertices until none is left, and then open the next bucket of distances. A distance only
// ever falls, so threads may lower it in any order.
#include "algo/traverse/traverse.h"

#include "algo/primitives/primitives.h"
#include "algo/traverse/atomic_word.h"
#include "base/threads.h"
#include "core/task/host.h"

// The host has few threads to keep busy, so its buckets are narrow.
enum { BUCKET_SPREAD = 16 };

typedef struct {
    Pattern graph;
    TypeCode type;
    const void *weights;
    void *distances;
    double buckets_per_unit;
    uint32_t *stamps; // Each is the last round in whose frontier the vertex was put.
    uint32_t round;
    uint32_t bucket, opened; // `bucket` is the last near bucket, and `opened` is about to be.
    const uint32_t *taken;   // This is the frontier, or the vertices that were deferred.
    VertexList near, far;
    uint32_t nearest; // No deferred vertex is in an earlier bucket than this.
} Relaxation;

// Distances are not negative, so they order as their bits do. All ones mean that there is none yet.
typedef union {
    float fp32;
    double fp64;
    uint32_t narrow;
    uint64_t wide;
} Distance;

INLINE uint64_t bits_of(TypeCode type, Distance distance) {
    return type != TYPE_FP32 ? distance.wide : distance.narrow == UINT32_MAX ? UINT64_MAX : distance.narrow;
}

INLINE Distance distance_of(TypeCode type, void *distances, uint32_t vertex) {
    if (type == TYPE_FP32)
        return (Distance){.narrow = word_read((uint32_t *)distances + vertex)};
    return (Distance){.wide = __atomic_load_n((uint64_t *)distances + vertex, __ATOMIC_RELAXED)};
}

INLINE Distance extended(TypeCode type, Distance from, const void *weights, uint64_t k) {
    return type == TYPE_FP32   ? (Distance){.fp32 = from.fp32 + ((const float *)weights)[k]}
           : type == TYPE_FP64 ? (Distance){.fp64 = from.fp64 + ((const double *)weights)[k]}
                               : (Distance){.wide = from.wide + ((const uint64_t *)weights)[k]};
}

// Returns the bits that the distance had.
INLINE uint64_t lower(TypeCode type, void *distances, uint32_t vertex, Distance offer) {
    Distance seen = distance_of(type, distances, vertex);
    for (bool is_done = false; !is_done && bits_of(type, offer) < bits_of(type, seen);)
        is_done = type == TYPE_FP32
                      ? __atomic_compare_exchange_n((uint32_t *)distances + vertex, &seen.narrow,
                                                    offer.narrow, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)
                      : __atomic_compare_exchange_n((uint64_t *)distances + vertex, &seen.wide, offer.wide,
                                                    true, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    return bits_of(type, seen);
}

INLINE uint32_t bucket_of(TypeCode type, const Relaxation *r, Distance distance) {
    double value = type == TYPE_FP32   ? distance.fp32
                   : type == TYPE_FP64 ? distance.fp64
                                       : (double)distance.wide;
    double bucket = value * r->buckets_per_unit;
    return bucket >= UINT32_MAX ? UINT32_MAX : bucket > 0 ? (uint32_t)bucket : 0;
}

typedef struct {
    Pending near, far;
    uint32_t nearest;
} Found;

static void found_start(Found *found, Relaxation *r) {
    pending_start(&found->near, &r->near);
    pending_start(&found->far, &r->far);
    found->nearest = UINT32_MAX;
}

static void found_flush(Found *found, Relaxation *r) {
    pending_flush(&found->near);
    pending_flush(&found->far);
    for (uint32_t seen = word_read(&r->nearest); found->nearest < seen;)
        seen = word_compare_swap(&r->nearest, seen, found->nearest);
}

INLINE void relax_row(TypeCode type, const Relaxation *r, uint32_t vertex, Found *found) {
    Distance from = distance_of(type, r->distances, vertex);
    Range row = pattern_positions_in_line(r->graph, vertex);
    for (uint64_t k = row.begin; k < row.end; k++) {
        uint32_t to = (uint32_t)index_at(r->graph.columns, k);
        Distance offer = extended(type, from, r->weights, k);
        uint64_t before = lower(type, r->distances, to, offer);
        if (before <= bits_of(type, offer))
            continue;
        uint32_t bucket = bucket_of(type, r, offer);
        if (bucket > r->bucket) {
            found->nearest = (uint32_t)lesser(found->nearest, bucket);
            if (before == UINT64_MAX)
                pending_add(&found->far, to);
        } else if (__atomic_exchange_n(&r->stamps[to], r->round, __ATOMIC_RELAXED) != r->round) {
            pending_add(&found->near, to);
        }
    }
}

static void relax(void *relaxation, Range members, int thread) {
    (void)thread;
    Relaxation *r = relaxation;
    Found found;
    found_start(&found, r);
    for (uint64_t member = members.begin; member < members.end; member++)
        switch (r->type) {
        case TYPE_FP32: relax_row(TYPE_FP32, r, r->taken[member], &found); break;
        case TYPE_FP64: relax_row(TYPE_FP64, r, r->taken[member], &found); break;
        default: relax_row(TYPE_INT64, r, r->taken[member], &found); break;
        }
    found_flush(&found, r);
}

static void open_bucket(void *relaxation, Range members, int thread) {
    (void)thread;
    Relaxation *r = relaxation;
    Found found;
    found_start(&found, r);
    for (uint64_t member = members.begin; member < members.end; member++) {
        uint32_t vertex = r->taken[member];
        uint32_t bucket = bucket_of(r->type, r, distance_of(r->type, r->distances, vertex));
        if (bucket > r->opened)
            found.nearest = (uint32_t)lesser(found.nearest, bucket);
        if (bucket > r->bucket)
            pending_add(bucket > r->opened ? &found.far : &found.near, vertex);
    }
    found_flush(&found, r);
}

// Exchanges the list's memory for the spare, to be read while the list fills again. Returns its length.
static uint64_t take(Relaxation *r, VertexList *list, uint32_t **spare) {
    uint32_t *full = list->vertices;
    list->vertices = *spare;
    r->taken = *spare = full;
    return atomic_exchange(&list->count, 0);
}

static void relax_all(Relaxation *r, uint32_t *spare, uint64_t degree) {
    for (r->round = 1; r->near.count + r->far.count > 0; r->round++)
        if (r->near.count > 0) {
            uint64_t count = take(r, &r->near, &spare);
            threads_share(count, count * (degree + 8), relax, r);
        } else {
            uint64_t count = take(r, &r->far, &spare);
            r->opened = (uint32_t)greater(r->bucket, r->nearest);
            r->nearest = UINT32_MAX;
            threads_share(count, count, open_bucket, r);
            r->bucket = r->opened;
        }
}

static Result run(Scope *scope, const Request *request) {
    Storage graph = traverse_graph(scope, request),
            weights = operand_cast(scope, &graph, request->result_type);
    Storage result = traverse_result(scope, request, request->result_type, 1);
    uint64_t vertices = request->a.row_count;
    Buffer *stamps = zeroed_buffer(scope, vertices, sizeof(uint32_t));
    fill(scope, result.values, &(uint64_t){UINT64_MAX});
    uint32_t *lists = scope_array(scope, 3 * vertices, sizeof(uint32_t));
    Relaxation r = {.graph = host_pattern(scope, &graph),
                    .type = result.type->code,
                    .weights = host_read(scope, weights.values),
                    .distances = host_write(scope, result.values),
                    .buckets_per_unit = traverse_buckets_per_unit(request, BUCKET_SPREAD),
                    .stamps = host_write(scope, stamps),
                    .nearest = UINT32_MAX};
    if (scope_failed(scope))
        return (Result){0};
    memset((char *)r.distances + traverse_parameters(request)->source * result.type->size, 0,
           result.type->size);
    lists[0] = (uint32_t)traverse_parameters(request)->source;
    r.near.vertices = lists;
    r.near.count = 1;
    r.far.vertices = lists + vertices;
    relax_all(&r, lists + 2 * vertices, graph.entries / vertices);
    return result_of(traverse_finish(scope, &result));
}

const Implementation relax_cpu = {
    .name = "relax_cpu",
    .description = "Shortest paths by buckets of distance",
    .operation = OPERATION_RELAX,
    .format = "csr",
    .backend = BACKEND_CPU,
    .cost = relax_cost,
    .run = run,
};
