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
#include "algo/primitives/watched.h"
#include "algo/traverse/atomic_word.h"
#include "algo/traverse/radix_heap.h"
#include "base/threads.h"
#include "core/task/host.h"

enum { BATCH_PER_THREAD = 4096, PATH_WIDTH = 2 };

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
    bool is_shared;  // Several threads run this round.
    bool is_on_path; // The batch is tiny, and has emptied the queue.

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
INLINE void prefetch_vertex(TypeCode type, const Relaxation *r, uint64_t vertex) {
    prefetch_element(r->distances, vertex, type != TYPE_FP32);
    prefetch_element(r->graph.offsets.data, vertex, r->graph.offsets.wide);
}

// Returns how many are left.
INLINE uint64_t drop_stale_entries(TypeCode type, const Relaxation *r, HeapEntry *entries, uint64_t count) {
    uint64_t kept = 0;
    for (uint64_t k = 0; k < count; k++) {
        HeapEntry entry = entries[k];
        if (entry.key != distance_of(type, r->distances, entry.vertex) || entry.key > r->limit)
            continue;
        entries[kept++] = entry;
        uint64_t first = index_at(r->graph.offsets, entry.vertex);
        prefetch_element(r->parents, entry.vertex, false);
        prefetch_element(r->graph.columns.data, first, r->graph.columns.wide);
        prefetch_element(r->weights, first, type != TYPE_FP32);
    }
    return kept;
}

INLINE void prefetch_ends(TypeCode type, const Relaxation *r, uint32_t vertex) {
    enum { MOST_EDGES = 32 };
    Range row = pattern_positions_in_line(r->graph, vertex);
    for (uint64_t k = row.begin; k < lesser(row.end, row.begin + MOST_EDGES); k++) {
        prefetch_element(r->distances, index_at(r->graph.columns, k), type != TYPE_FP32);
        prefetch_element(r->weights, k, type != TYPE_FP32);
    }
}

INLINE Range start_row(const Relaxation *r, Worker *own, HeapEntry entry) {
    Range row = pattern_positions_in_line(r->graph, entry.vertex);
    own->work.edges += row.end - row.begin;
    own->work.repeats += (r->parents[entry.vertex] != NO_VERTEX) * (row.end - row.begin);
    r->parents[entry.vertex] = entry.parent;
    return row;
}

typedef struct {
    Indices columns;
    const void *weights;
} Edges;

INLINE HeapEntry offer_along(TypeCode type, Edges edges, HeapEntry from, uint64_t k) {
    return (HeapEntry){extended(type, from.key, edges.weights, k), (uint32_t)index_at(edges.columns, k),
                       from.vertex};
}

INLINE bool is_accepted(TypeCode type, const Relaxation *r, HeapEntry offer) {
    return offer.key <= r->limit && try_to_lower(type, r, offer.vertex, offer.key);
}

// Few edges offer less than their ends have. Those are marked without a branch, so that the reads overlap.
INLINE void relax_row(TypeCode type, const Relaxation *r, Worker *own, HeapEntry from) {
    enum { WORD_BITS = 64 };
    void *distances = r->distances;
    const Edges edges = {r->graph.columns, r->weights};
    for (Range row = start_row(r, own, from); row.begin < row.end; row.begin += WORD_BITS) {
        uint64_t marks = 0;
        for (uint64_t k = row.begin, bit = 1, end = lesser(row.end, k + WORD_BITS); k < end; k++, bit *= 2) {
            HeapEntry offer = offer_along(type, edges, from, k);
            marks |= bit & -(uint64_t)(offer.key < distance_of(type, distances, offer.vertex));
        }
        for (; marks; marks &= marks - 1) {
            HeapEntry offer = offer_along(type, edges, from, row.begin + (uint64_t)__builtin_ctzll(marks));
            if (is_accepted(type, r, offer))
                heap_push(&own->heap, offer);
        }
    }
}

// Along a path, the queue would cost more than the edges. So where it has next to nothing, a vertex that is
// first reached by a short row is relaxed at once. That happens to each at most once.
INLINE void follow_path(TypeCode type, const Relaxation *r, Worker *own, HeapEntry from) {
    enum { MOST_STEPS = 32 };
    uint64_t unreached = type == TYPE_FP32 ? UINT32_MAX : UINT64_MAX;
    for (int step = 1; from.vertex != NO_VERTEX; step++) {
        HeapEntry next = {.vertex = NO_VERTEX};
        Range row = start_row(r, own, from);
        bool goes_on = step < MOST_STEPS && row.end - row.begin <= PATH_WIDTH;
        for (uint64_t k = row.begin; k < row.end; k++) {
            HeapEntry offer = offer_along(type, (Edges){r->graph.columns, r->weights}, from, k);
            bool is_first = distance_of(type, r->distances, offer.vertex) == unreached;
            if (!is_accepted(type, r, offer))
                continue;
            if (goes_on && is_first && next.vertex == NO_VERTEX)
                next = offer;
            else
                heap_push(&own->heap, offer);
        }
        from = next;
    }
}

// A chunk may have few entries, so those of several go through each step together.
INLINE void relax_chunks(TypeCode type, const Relaxation *r, Worker *own, Range chunks) {
    enum { ROWS_AHEAD = 3 };
    HeapEntry entries[2 * CHUNK_ENTRIES];
    while (chunks.begin < chunks.end) {
        uint64_t count = 0;
        for (; chunks.begin < chunks.end && count < CHUNK_ENTRIES; chunks.begin++) {
            HeapChunk *chunk = r->batch[chunks.begin];
            for (uint64_t k = 0; k < chunk->count; k++) {
                entries[count++] = chunk->entries[k];
                prefetch_vertex(type, r, chunk->entries[k].vertex);
            }
            heap_recycle(&own->heap, chunk);
        }
        count = drop_stale_entries(type, r, entries, count);
        for (uint64_t k = 0; k < count; k++) {
            if (k + ROWS_AHEAD < count)
                prefetch_ends(type, r, entries[k + ROWS_AHEAD].vertex);
            if (r->is_on_path)
                follow_path(type, r, own, entries[k]);
            else
                relax_row(type, r, own, entries[k]);
        }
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
static void relax_all(Scope *scope, Relaxation *r, uint64_t target, int threads) {
    enum { WORK_PER_ENTRY = 8, EDGES_PER_REPORT = 1 << 18 };
    uint64_t least_shared = 2 * threads_budget().grain, last_edges = 0, last_entries = 1, next_report = 0;
    for (bool was_reached = take_batch(r); r->entry_count > 0; was_reached = take_batch(r)) {
        if (r->total.edges >= next_report) {
            if (!scope_goes_on(scope, r->total.edges, 0))
                return;
            next_report = r->total.edges + EDGES_PER_REPORT;
        }
        double work = (double)r->entry_count * (WORK_PER_ENTRY + (double)last_edges / (double)last_entries);
        r->is_shared = threads > 1 && r->chunk_count > 1 && work >= (double)least_shared;
        r->is_on_path = !r->is_shared && !was_reached && r->entry_count <= PATH_WIDTH;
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
    Buffer *parents = scope_buffer(scope, vertices, sizeof(uint32_t));
    fill(scope, parents, &(uint32_t){NO_VERTEX});
    fill(scope, result.values, &(uint64_t){UINT64_MAX});
    // A vertex has at most one entry with a given key, so a batch of ties has at most one for each vertex.
    uint64_t most_chunks = vertices / CHUNK_ENTRIES + (uint64_t)threads * (BATCH_PER_THREAD + 1);
    Relaxation r = {.graph = host_pattern(scope, &graph),
                    .type = result.type->code,
                    .weights = host_read(scope, weights.values),
                    .distances = host_write(scope, result.values),
                    .parents = host_write(scope, parents),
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
    relax_all(scope, &r, query->target, threads);
    free_heaps(scope, &r);
    result = traverse_within(scope, &result, r.limit);
    traverse_give_parents(scope, request, parents, &result);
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
