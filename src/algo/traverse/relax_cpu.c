// This finds shortest paths on the host by rho-stepping (Dong, Gu, Sun and Zhang, SPAA 2021). Each round
// takes a batch of the nearest vertices from a priority queue, and the threads relax their edges. A distance
// only ever falls, so they may lower it in any order.
//
// With batches of one vertex this is Dijkstra's method. A larger batch keeps the threads and the memory busy,
// but takes some vertices too early, and they must be relaxed again. So the size follows that waste, and
// nothing depends on the scale or the spread of the weights.
//
// A vertex's parent is the one whose offer gave it its distance. Only a strictly lower offer counts, so the
// parents form a tree even where cycles have length 0.
#include "algo/traverse/traverse.h"

#include "algo/primitives/primitives.h"
#include "algo/traverse/atomic_word.h"
#include "algo/traverse/radix_heap.h"
#include "base/threads.h"
#include "core/task/host.h"

enum { BATCH_PER_THREAD = 4096 };

typedef struct {
    uint64_t edges, repeats; // The repeats are the edges that had been relaxed before.
} Work;

// The queue is a heap for each thread, and all have the same base. A vertex gets an entry each time that it
// is lowered, and only the entry that has its distance counts.
typedef struct {
    RadixHeap heap;
    Work work;
} Worker;

typedef struct {
    Pattern graph;
    TypeCode type;
    const void *weights;
    void *distances;
    uint32_t *parents; // A vertex has one once it has been relaxed.
    uint64_t limit;    // No greater distance matters.

    Worker *workers;
    int workers_in_use;
    bool is_shared; // Several threads run this round.

    HeapChunk **batch;
    uint64_t chunk_count, entry_count;
    uint64_t quota; // A batch has more entries than this only if they tie.
    Work total;
} Relaxation;

// ---- Distances. They are not negative, so they order as their bits do. All ones mean that there is none.

typedef union {
    float fp32;
    double fp64;
    uint32_t narrow;
    uint64_t wide;
} Distance;

INLINE uint64_t distance_of(TypeCode type, void *distances, uint64_t vertex) {
    return type == TYPE_FP32 ? word_read((uint32_t *)distances + vertex)
                             : __atomic_load_n((uint64_t *)distances + vertex, __ATOMIC_RELAXED);
}

INLINE uint64_t extended(TypeCode type, uint64_t from, const void *weights, uint64_t k) {
    if (type == TYPE_FP32)
        return (Distance){.fp32 = (Distance){.narrow = (uint32_t)from}.fp32 + ((const float *)weights)[k]}
            .narrow;
    if (type == TYPE_FP64)
        return (Distance){.fp64 = (Distance){.wide = from}.fp64 + ((const double *)weights)[k]}.wide;
    return from + ((const uint64_t *)weights)[k];
}

INLINE bool try_to_lower(TypeCode type, const Relaxation *r, uint32_t vertex, uint64_t offer) {
    uint32_t *narrow = (uint32_t *)r->distances + vertex;
    uint64_t *wide = (uint64_t *)r->distances + (type == TYPE_FP32 ? 0 : vertex);
    for (uint64_t seen = 0; offer < (seen = distance_of(type, r->distances, vertex));) {
        if (!r->is_shared) {
            index_set((Indices){r->distances, type != TYPE_FP32}, vertex, offer);
            return true;
        }
        if (type == TYPE_FP32 ? __sync_bool_compare_and_swap(narrow, (uint32_t)seen, (uint32_t)offer)
                              : __sync_bool_compare_and_swap(wide, seen, offer))
            return true;
    }
    return false;
}

// ---- Relaxing a batch

// Nearly every read misses the cache, so each is announced a step before it is made.
INLINE void prefetch_element(const void *array, uint64_t k, bool is_wide) {
    __builtin_prefetch((const uint32_t *)array + (k << is_wide));
}

INLINE void prefetch_vertices(TypeCode type, const Relaxation *r, const HeapChunk *chunk) {
    for (uint64_t k = 0; k < chunk->count; k++) {
        prefetch_element(r->distances, chunk->entries[k].vertex, type != TYPE_FP32);
        prefetch_element(r->graph.offsets.data, chunk->entries[k].vertex, r->graph.offsets.wide);
    }
}

INLINE void drop_stale_entries(TypeCode type, const Relaxation *r, HeapChunk *chunk) {
    uint64_t kept = 0;
    for (uint64_t k = 0; k < chunk->count; k++) {
        HeapEntry entry = chunk->entries[k];
        if (entry.key != distance_of(type, r->distances, entry.vertex) || entry.key > r->limit)
            continue;
        chunk->entries[kept++] = entry;
        uint64_t first = index_at(r->graph.offsets, entry.vertex);
        prefetch_element(r->parents, entry.vertex, false);
        prefetch_element(r->graph.columns.data, first, r->graph.columns.wide);
        prefetch_element(r->weights, first, type != TYPE_FP32);
    }
    chunk->count = kept;
}

INLINE void prefetch_ends(TypeCode type, const Relaxation *r, uint32_t vertex) {
    enum { MOST_EDGES = 32 };
    Range row = pattern_positions_in_line(r->graph, vertex);
    for (uint64_t k = row.begin; k < lesser(row.end, row.begin + MOST_EDGES); k++) {
        prefetch_element(r->distances, index_at(r->graph.columns, k), type != TYPE_FP32);
        prefetch_element(r->weights, k, type != TYPE_FP32);
    }
}

// Few edges offer less than their ends have. Those are marked without a branch, so that the reads overlap.
INLINE void relax_row(TypeCode type, const Relaxation *r, Worker *own, HeapEntry from) {
    enum { WORD_BITS = 64 };
    Range row = pattern_positions_in_line(r->graph, from.vertex);
    own->work.edges += row.end - row.begin;
    own->work.repeats += (r->parents[from.vertex] != NO_VERTEX) * (row.end - row.begin);
    r->parents[from.vertex] = from.parent;
    Indices columns = r->graph.columns;
    const void *weights = r->weights;
    void *distances = r->distances;
    for (; row.begin < row.end; row.begin += WORD_BITS) {
        uint64_t marks = 0;
        for (uint64_t k = row.begin, bit = 1, end = lesser(row.end, k + WORD_BITS); k < end; k++, bit *= 2)
            marks |= bit & -(uint64_t)(extended(type, from.key, weights, k) <
                                       distance_of(type, distances, index_at(columns, k)));
        for (; marks; marks &= marks - 1) {
            uint64_t k = row.begin + (uint64_t)__builtin_ctzll(marks);
            HeapEntry offer = {extended(type, from.key, weights, k), (uint32_t)index_at(columns, k),
                               from.vertex};
            if (offer.key <= r->limit && try_to_lower(type, r, offer.vertex, offer.key))
                heap_push(&own->heap, offer);
        }
    }
}

INLINE void relax_chunks(TypeCode type, const Relaxation *r, Worker *own, Range chunks) {
    enum { ROWS_AHEAD = 3 };
    for (uint64_t number = chunks.begin; number < chunks.end; number++) {
        HeapChunk *chunk = r->batch[number];
        prefetch_vertices(type, r, chunk);
        drop_stale_entries(type, r, chunk);
        for (uint64_t k = 0; k < chunk->count; k++) {
            if (k + ROWS_AHEAD < chunk->count)
                prefetch_ends(type, r, chunk->entries[k + ROWS_AHEAD].vertex);
            relax_row(type, r, own, chunk->entries[k]);
        }
        heap_recycle(&own->heap, chunk);
    }
}

static void relax(void *relaxation, Range chunks, int thread) {
    const Relaxation *r = relaxation;
    switch (r->type) {
    case TYPE_FP32: relax_chunks(TYPE_FP32, r, &r->workers[thread], chunks); break;
    case TYPE_FP64: relax_chunks(TYPE_FP64, r, &r->workers[thread], chunks); break;
    default: relax_chunks(TYPE_INT64, r, &r->workers[thread], chunks); break;
    }
}

// ---- Choosing a batch

// Returns the first bin that any heap uses, with its count and its least key in all of them.
static uint32_t first_bin(const Relaxation *r, HeapBin *joint) {
    uint32_t first = HEAP_BINS;
    for (int k = 0; k < r->workers_in_use; k++)
        first = (uint32_t)lesser(first, heap_first_bin(&r->workers[k].heap));
    *joint = (HeapBin){.least_key = UINT64_MAX};
    for (int k = 0; first < HEAP_BINS && k < r->workers_in_use; k++) {
        const HeapBin *own = &r->workers[k].heap.bins[first];
        joint->count += own->count;
        joint->least_key = own->count ? lesser(joint->least_key, own->least_key) : joint->least_key;
    }
    return first;
}

// Takes whole bins in order. A first bin that exceeds the quota is split, unless its keys are all equal.
// Returns whether the quota ended the batch.
static bool take_batch(Relaxation *r) {
    r->chunk_count = r->entry_count = 0;
    HeapBin joint;
    for (uint32_t bin = 0; (bin = first_bin(r, &joint)) < HEAP_BINS && joint.least_key <= r->limit;) {
        bool fits = r->entry_count + joint.count <= r->quota;
        if (!fits && r->entry_count > 0)
            return true;
        if (!fits && bin >= HEAP_RADIX) {
            PARALLEL_FOR(k, r->workers_in_use, r->workers_in_use > 1 ? threads_for(4 * joint.count) : 1,
                         schedule(static), heap_split(&r->workers[k].heap, bin, joint.least_key));
            continue;
        }
        r->entry_count += joint.count;
        for (int k = 0; k < r->workers_in_use; k++)
            for (HeapChunk *chunk = heap_take(&r->workers[k].heap, bin); chunk; chunk = chunk->next)
                r->batch[r->chunk_count++] = chunk;
    }
    return false;
}

static Work collect_work(Relaxation *r) {
    Work round = {0};
    for (int k = 0; k < r->workers_in_use; k++) {
        round.edges += r->workers[k].work.edges;
        round.repeats += r->workers[k].work.repeats;
        r->workers[k].work = (Work){0};
    }
    r->total.edges += round.edges;
    r->total.repeats += round.repeats;
    return round;
}

// The quota grows only while the whole search has few repeats, so they stay in proportion to the edges.
static uint64_t next_quota(const Relaxation *r, Work round, bool was_reached) {
    if (round.repeats > round.edges / 4)
        return r->quota - r->quota / 2;
    bool grows = was_reached && round.repeats <= round.edges / 8 && r->total.repeats <= r->total.edges / 4;
    return grows ? r->quota + divide_up(r->quota, 8) : r->quota;
}

// ---- The whole search

static void start_workers(Relaxation *r, int count) {
    for (; r->workers_in_use < count; r->workers_in_use++) {
        Worker *worker = &r->workers[r->workers_in_use];
        memset(worker, 0, sizeof *worker);
        worker->heap.base = r->workers[0].heap.base;
    }
}

// The work of a round is estimated from the one before, since the nearest vertices are often hubs.
static void relax_all(Relaxation *r, uint64_t target, int threads) {
    enum { WORK_PER_ENTRY = 8 };
    uint64_t least_shared = 2 * threads_budget().grain, last_edges = 0, last_entries = 1;
    for (bool was_reached = take_batch(r); r->entry_count > 0; was_reached = take_batch(r)) {
        double work = (double)r->entry_count * (WORK_PER_ENTRY + (double)last_edges / (double)last_entries);
        r->is_shared = threads > 1 && r->chunk_count > 1 && work >= (double)least_shared;
        if (r->is_shared) {
            start_workers(r, threads);
            threads_share(r->chunk_count, (uint64_t)work, relax, r);
        } else {
            relax(r, (Range){0, r->chunk_count}, 0);
        }
        Work round = collect_work(r);
        r->quota = lesser(next_quota(r, round, was_reached), (uint64_t)threads * BATCH_PER_THREAD);
        last_edges = round.edges;
        last_entries = r->entry_count;
        if (target != NOWHERE)
            r->limit = lesser(r->limit, distance_of(r->type, r->distances, target));
    }
}

static void free_heaps(Scope *scope, Relaxation *r) {
    for (int k = 0; k < r->workers_in_use; k++) {
        RadixHeap *heap = &r->workers[k].heap;
        if (heap->is_short_of_memory)
            scope_check(scope, FAIL(GrB_OUT_OF_MEMORY, "out of memory for the queue of shortest paths"));
        heap_free(heap);
    }
}

static Result run(Scope *scope, const Request *request) {
    const PathQuery *query = &traverse_parameters(request)->query;
    Storage graph = traverse_graph(scope, request),
            weights = operand_cast(scope, &graph, request->result_type);
    Storage result = traverse_result(scope, request, request->result_type, 1);
    uint64_t vertices = request->a.row_count;
    int threads = threads_budget().limit;
    Storage parents = traverse_result(scope, request, BUILTIN(INT32), 1);
    fill(scope, parents.values, &(uint32_t){NO_VERTEX});
    fill(scope, result.values, &(uint64_t){UINT64_MAX});
    // A vertex has at most one entry with a given key, so a batch of ties has at most one for each vertex.
    uint64_t most_chunks = vertices / CHUNK_ENTRIES + (uint64_t)threads * (BATCH_PER_THREAD + 1);
    Relaxation r = {.graph = host_pattern(scope, &graph),
                    .type = result.type->code,
                    .weights = host_read(scope, weights.values),
                    .distances = host_write(scope, result.values),
                    .parents = host_write(scope, parents.values),
                    .limit = traverse_cutoff(request, result.type),
                    .workers = scope_array(scope, (uint64_t)threads, sizeof(Worker)),
                    .batch = scope_array(scope, most_chunks, sizeof(HeapChunk *)),
                    .quota = 1};
    if (scope_failed(scope))
        return (Result){0};
    start_workers(&r, 1);
    for (uint64_t k = 0; k < query->source_count; k++) {
        uint32_t source = (uint32_t)query->sources[k];
        try_to_lower(r.type, &r, source, 0);
        heap_push(&r.workers[0].heap, (HeapEntry){0, source, source});
    }
    relax_all(&r, query->target, threads);
    free_heaps(scope, &r);
    result = traverse_within(scope, &result, r.limit);
    parents = traverse_reached(&parents, result.present);
    if (traverse_parameters(request)->parents && !scope_failed(scope))
        matrix_replace(traverse_parameters(request)->parents, &parents);
    return result_of(result);
}

const Implementation relax_cpu = {
    .name = "relax_cpu",
    .description = "Shortest paths by batches of the nearest vertices, as large as waste little",
    .operation = OPERATION_RELAX,
    .format = "csr",
    .backend = BACKEND_CPU,
    .cost = relax_cost,
    .run = run,
};
