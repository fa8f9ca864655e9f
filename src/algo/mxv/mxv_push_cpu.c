// A push on the host has two steps. The first walks the frontier's edges, and lists each one's term with its
// *slot*. That is an index of the result or, where edges are far fewer than those, its position in a hash
// table. The second step adds the terms into their slots.
//
// Threads take equal shares of a round of edges, and sort their terms by the thread that *owns* the slot.
// Each owner then adds its terms from all the lists in turn. So there are no locks, and every sum is taken in
// the order of the edges, whatever the number of threads.
//
// Where the order cannot show and the slots are few, it is quicker to give each thread a copy of them all.
// A frontier with too few edges for threads goes to thin_push.c.
//
// Source: Beamer, Asanovic and Patterson, "Reducing PageRank Communication via Propagation Blocking", IPDPS
// 2017.
#include "algo/mxv/mxv.h"

#include "algo/mxv/semiring.h"
#include "algo/mxv/thin_push.h"
#include "base/flags.h"
#include "base/hash.h"

// Hashing an edge costs as much as clearing the flags of this many indices.
enum { INDICES_PER_HASHED_EDGE = 64 };
// A result with an entry in one of this many slots is left dense.
enum { SLOTS_PER_DENSE_ENTRY = 8 };
#define NO_KEY UINT32_MAX

typedef struct {
    uint32_t *slots;
    char *values; // missing if the result is iso
    size_t count;
} Terms;

typedef struct {
    Product product;
    Indices starts;
    uint8_t *filled;        // a flag for each slot
    char *sums;             // missing if the result is iso
    _Atomic uint32_t *keys; // the index in each slot; missing unless they are hashed
    uint64_t last_slot;
    uint32_t *used_slots; // missing if every sum starts from the neutral value
    _Atomic uint64_t *used_count;
} Push;

// ---- Listing terms

// The loop has no branch on the mask: a term is overwritten until one that is allowed keeps its place.
INLINE size_t list_terms(Semiring s, const Push *push, Terms terms, Range edges) {
    // A copy of its own stays in registers across the stores below.
    const Product own = push->product, *p = semiring_is_common(s) ? &own : &push->product;
    const Indices starts = push->starts;
    bool skips_rows = p->u_entries < p->u.column_count;
    bool has_mask = p->mask.pattern.present || p->mask.values || p->mask.complement;
    size_t count = 0;
    for (Spoke spoke = spoke_first(p, starts, edges); spoke.begin < spoke.end;
         spoke = spoke_next(p, starts, spoke, edges)) {
        if (skips_rows)
            prefetch_scaled_rows(p->matrix, p->a_values, p->a_stride, p->u.columns,
                                 (Range){spoke.member, p->u_entries});
        for (uint64_t k = spoke.begin; k < spoke.end; k++) {
            uint64_t outer = semiring_column(s, p, k);
            bool is_allowed = !has_mask || flag_of_mask(p->mask, outer);
            terms.slots[count] = (uint32_t)outer;
            if (terms.values && (semiring_is_common(s) || is_allowed))
                semiring_multiply(s, p, terms.values + count * semiring_size(s, p), k, spoke.member, outer,
                                  spoke.inner);
            count += is_allowed;
        }
    }
    return count;
}

SEMIRING_KERNELS(size_t, listing_kernels, (const Push *push, Terms terms, Range edges),
                 return list_terms(semiring, push, terms, edges));

// The table is probed linearly. A key never changes once it is set.
INLINE uint32_t hashed_slot(const Push *push, uint32_t index, bool is_shared) {
    for (uint64_t slot = hash_word(0, index) & push->last_slot;; slot = (slot + 1) & push->last_slot) {
        uint32_t key = atomic_load_explicit(&push->keys[slot], memory_order_relaxed);
        if (key == NO_KEY && !is_shared)
            atomic_store_explicit(&push->keys[slot], index, memory_order_relaxed);
        else if (key == NO_KEY)
            atomic_compare_exchange_strong(&push->keys[slot], &key, index);
        if (key == NO_KEY || key == index)
            return (uint32_t)slot;
    }
}

static Terms terms_of(const Push *push, Terms terms, Range edges, bool is_shared) {
    terms.count = listing_kernels[push->product.binding](push, terms, edges);
    for (size_t k = 0; push->keys && k < terms.count; k++)
        terms.slots[k] = hashed_slot(push, terms.slots[k], is_shared);
    return terms;
}

// ---- Adding terms

// The slots that this fills are moved to the front of the list. Returns their number.
INLINE size_t add_terms(Semiring s, const Push *push, Terms terms) {
    uint8_t *filled = push->filled;
    char *sums = push->sums;
    size_t count = 0, size = semiring_size(s, &push->product);
    if (semiring_is_common(s) && !push->used_slots) {
        for (size_t k = 0; k < terms.count; k++) {
            if (sums)
                semiring_add(s, &push->product, sums + terms.slots[k] * size, terms.values + k * size);
            filled[terms.slots[k]] = true;
        }
        return 0;
    }
    for (size_t k = 0; k < terms.count; k++) {
        uint32_t slot = terms.slots[k];
        bool is_filled = filled[slot];
        if (sums)
            semiring_add_or_start(s, &push->product, sums + slot * size, is_filled, terms.values + k * size);
        filled[slot] = true;
        terms.slots[count] = slot;
        count += !is_filled;
    }
    return count;
}

SEMIRING_KERNELS(size_t, adding_kernels, (const Push *push, Terms terms),
                 return add_terms(semiring, push, terms));

static void add_to_slots(const Push *push, Terms terms) {
    size_t count = adding_kernels[push->product.binding](push, terms);
    if (count > 0)
        memcpy(push->used_slots + atomic_fetch_add(push->used_count, count), terms.slots,
               count * sizeof *terms.slots);
}

static void push_alone(const Push *push, Range edges) {
    uint32_t slots[2 * BLOCK];
    Slot values;
    Terms terms = {.slots = slots, .values = push->sums ? (char *)&values : NULL};
    uint64_t batch = lesser(sizeof slots / sizeof *slots, sizeof values / push->product.size);
    for (uint64_t first = edges.begin; first < edges.end; first += batch)
        add_to_slots(push, terms_of(push, terms, (Range){first, lesser(first + batch, edges.end)}, false));
}

// ---- Threads that own slots

// A share is one thread's terms in a round. Those for an owner start at starts[owner] of the sorted list.
typedef struct {
    Terms listed, sorted;
    uint32_t starts[THREAD_LIMIT + 1];
} Share;

// Owners take runs of slots whose flags fill a cache line. Neighbouring runs go to different owners, since
// the terms of a round may all be near each other.
INLINE uint32_t owner_of(uint32_t slot, uint32_t owners) {
    enum { RUN_BITS = 6 };
    const uint32_t golden_ratio = 0x9e3779b9U;
    return (uint32_t)((uint64_t)((slot >> RUN_BITS) * golden_ratio) * owners >> 32);
}

INLINE void move_to_owners(Terms to, Terms from, uint32_t *next, uint32_t owners, size_t size) {
    for (size_t k = 0; k < from.count; k++) {
        uint32_t slot = from.slots[k], position = next[owner_of(slot, owners)]++;
        to.slots[position] = slot;
        if (size > 0)
            element_copy(to.values + position * size, from.values + k * size, size);
    }
}

static void list_share(const Push *push, Share *share, Range edges, uint32_t owners) {
    Terms listed = terms_of(push, share->listed, edges, true);
    uint32_t next[THREAD_LIMIT + 1] = {0};
    for (size_t k = 0; k < listed.count; k++)
        next[owner_of(listed.slots[k], owners) + 1]++;
    for (uint32_t owner = 0; owner < owners; owner++)
        next[owner + 1] += next[owner];
    memcpy(share->starts, next, (owners + 1) * sizeof *next);
    switch (push->sums ? push->product.size : 0) {
    case 0: move_to_owners(share->sorted, listed, next, owners, 0); break;
    case 4: move_to_owners(share->sorted, listed, next, owners, 4); break;
    case 8: move_to_owners(share->sorted, listed, next, owners, 8); break;
    default: move_to_owners(share->sorted, listed, next, owners, push->product.size); break;
    }
}

static void add_owned(const Push *push, const Share *shares, int threads, int owner) {
    for (const Share *share = shares; share < shares + threads; share++) {
        size_t first = share->starts[owner];
        add_to_slots(push, (Terms){share->sorted.slots + first,
                                   push->sums ? share->sorted.values + first * push->product.size : NULL,
                                   share->starts[owner + 1] - first});
    }
}

static void push_in_rounds(Scope *scope, const Push *push, uint64_t edges, int threads) {
    size_t size = push->product.size;
    // A share's two lists should stay in its thread's cache.
    uint64_t most = divide_up(tuning.grain, divide_up(size, sizeof(uint64_t))), lists = 2 * (uint64_t)threads;
    uint64_t rounds = divide_up(edges, most * (uint64_t)threads), per_round = divide_up(edges, rounds);
    uint64_t capacity = divide_up(per_round, (uint64_t)threads);
    Share *shares = scope_array(scope, (uint64_t)threads, sizeof *shares);
    uint32_t *slots = scope_array(scope, lists * capacity, sizeof *slots);
    char *values = push->sums ? scope_array(scope, lists * capacity, size) : NULL;
    if (scope_failed(scope))
        return;
    for (uint64_t list = 0; list < lists; list++)
        *(list % 2 ? &shares[list / 2].sorted : &shares[list / 2].listed) = (Terms){
            .slots = slots + list * capacity, .values = values ? values + list * capacity * size : NULL};
    for (uint64_t first = 0; first < edges; first += per_round) {
        FOR_EACH_PART(part, threads, {
            Range own = range_part(lesser(per_round, edges - first), threads, part);
            list_share(push, &shares[part], (Range){first + own.begin, first + own.end}, (uint32_t)threads);
        });
        FOR_EACH_PART(owner, threads, add_owned(push, shares, threads, owner));
    }
}

// ---- Threads with copies of the slots, whose sums start from the neutral value

static uint64_t neutral_of(const Function *add) {
    uint64_t neutral = 0;
    part_store(add->z->code, &neutral, scalar_neutral(add->opcode, add->z->code));
    return neutral;
}

static void clear_copy(const Push *copy, uint64_t slots) {
    const Function *add = &copy->product.add.f;
    memset(copy->filled, false, slots);
    if (copy->sums)
        values_copy((Run){.data = copy->sums, .type = add->z},
                    (Run){.data = &(uint64_t){neutral_of(add)}, .type = add->z, .iso = true}, slots);
}

static void add_copy(const Push *push, const Push *copy, Range slots) {
    size_t count = slots.end - slots.begin, offset = slots.begin * push->product.size;
    uint8_t *filled = push->filled + slots.begin;
    operator_loop(OP_BOR, TYPE_UINT8)(filled, filled, copy->filled + slots.begin, count);
    if (push->sums)
        push->product.add.loop(push->sums + offset, push->sums + offset, copy->sums + offset, count);
}

// The first thread uses the result's own slots.
static void push_into_copies(Scope *scope, const Push *push, uint64_t edges, int threads) {
    uint64_t slots = push->last_slot + 1;
    Push *copies = scope_array(scope, (uint64_t)threads, sizeof *copies);
    for (int k = 0; k < threads && !scope_failed(scope); k++) {
        copies[k] = *push;
        copies[k].filled = k == 0 ? push->filled : scope_array(scope, slots, 1);
        copies[k].sums = k == 0 || !push->sums ? push->sums : scope_array(scope, slots, push->product.size);
    }
    if (scope_failed(scope))
        return;
    FOR_EACH_PART(k, threads, {
        if (k > 0)
            clear_copy(&copies[k], slots);
        push_alone(&copies[k], range_part(edges, threads, k));
    });
    int parts = threads_for(slots);
    FOR_EACH_PART(part, parts, {
        for (int k = 1; k < threads; k++)
            add_copy(push, &copies[k], range_part(slots, parts, part));
    });
}

// ---- The whole

// Sorting terms by owner more than doubles the work, so it takes three threads to gain by it.
static void push_edges(Scope *scope, const Request *request, const Push *push, uint64_t edges) {
    enum { COPIED_SLOTS_PER_EDGE = 2, FEWEST_OWNERS = 3 };
    int threads = threads_for(edges);
    bool has_few_slots = (uint64_t)threads * (push->last_slot + 1) <= COPIED_SLOTS_PER_EDGE * edges;
    bool may_copy =
        !push->used_slots && !product_rounds(request) && (request->add.opcode != OP_ANY || !push->sums);
    if (may_copy && threads > 1 && has_few_slots)
        push_into_copies(scope, push, edges, threads);
    else if (threads >= FEWEST_OWNERS)
        push_in_rounds(scope, push, edges, threads);
    else
        push_alone(push, (Range){0, edges});
}

static bool hashes(const Request *request, double edges) {
    return INDICES_PER_HASHED_EDGE * edges <= (double)mxv_outer_size(request);
}

// With about as many edges as slots, it pays to start every sum from the neutral value, and to find the used
// slots afterwards.
static bool starts_neutral(const Request *request, const Frontier *frontier) {
    enum { SLOTS_PER_EDGE = 2 };
    return frontier->edge_bound >= divide_up(mxv_outer_size(request), SLOTS_PER_EDGE) &&
           product_is_common(request, &frontier->matrix);
}

// Without a list of the used slots, the result stays dense.
static Storage collect(Scope *scope, Storage w, Buffer *filled, Buffer *used, Buffer *keys,
                       bool is_in_order) {
    if (!used) {
        w.format = FORMAT_DENSE;
        w.present = filled;
    } else {
        w.unsorted = !is_in_order;
        w.offsets = offsets_of_rows(scope, NULL, w.entries, 1);
        w.columns = keys ? gather(scope, keys, used) : used;
        w.values = w.iso ? w.values : gather(scope, w.values, used);
    }
    return storage_simplified(w);
}

static Result run(Scope *scope, const Request *request) {
    Frontier frontier;
    if (!frontier_prepare(scope, request, &frontier))
        return result_of(mxv_empty_result(request));
    uint64_t edges = frontier.edge_bound;
    // A table is at most half full. It leaves a sparse mask to the write-back, which needs no array.
    bool is_hashed = hashes(request, (double)edges), lists_slots = !starts_neutral(request, &frontier);
    bool applies_mask = !is_hashed || !request_has_mask(request) || storage_is_dense(&request->mask.storage);
    uint64_t slots = is_hashed ? 1ULL << bit_length(2 * edges - 1) : mxv_outer_size(request);
    MaskOperand mask = applies_mask ? mxv_dense_mask(scope, request) : (MaskOperand){0};
    Applied applied = applies_mask ? APPLIED_MASK : APPLIED_NOTHING;
    if (frontier_is_thin(request, &frontier))
        return (Result){.storage = push_thin(scope, request, &frontier, &mask), .applied = applied};
    Storage w = mxv_result(scope, request, FORMAT_CSR, slots);
    Buffer *filled = zeroed_buffer(scope, slots, 1);
    Buffer *used = lists_slots ? scope_buffer(scope, lesser(slots, edges), sizeof(uint32_t)) : NULL;
    Buffer *keys = is_hashed ? scope_buffer(scope, slots, sizeof(uint32_t)) : NULL;
    if (keys)
        fill(scope, keys, &(uint32_t){NO_KEY});
    if (!lists_slots && !w.iso)
        fill(scope, w.values, &(uint64_t){neutral_of(&request->add)});
    _Atomic uint64_t count = 0;
    Push push = {.product = product_on_host(scope, request, &frontier.matrix, &frontier.u, &mask),
                 .starts = host_read_indices(scope, frontier.starts),
                 .filled = host_write(scope, filled),
                 .sums = w.iso ? NULL : host_write(scope, w.values),
                 .keys = host_write(scope, keys),
                 .last_slot = slots - 1,
                 .used_slots = host_write(scope, used),
                 .used_count = &count};
    if (scope_failed(scope))
        return (Result){0};
    push_edges(scope, request, &push, edges);

    w.entries = used ? count : flags_count(push.filled, slots);
    w.uncounted = false;
    if (used)
        used->count = count;
    if (!is_hashed && w.entries >= divide_up(slots, SLOTS_PER_DENSE_ENTRY))
        used = NULL;
    else if (!used)
        used = compact(scope, filled);
    return (Result){.storage = collect(scope, w, filled, used, keys, !lists_slots), .applied = applied};
}

// The host needs no atomics, and clears only a flag for each slot. Hashed slots cost in proportion to the
// edges, whatever the size of the result.
static Cost cost(const Request *request) {
    Cost work = mxv_push_cost(request);
    double edges = mxv_expected_edges(request);
    double slots = hashes(request, edges) ? INDICES_PER_HASHED_EDGE * edges : (double)mxv_outer_size(request);
    work.bytes = edges * (double)mxv_bytes_per_entry(request, &request->a) + slots / 2 +
                 (storage_is_dense(&request->b) ? (double)request->b.column_count : 0);
    work.gathers = fmin(work.gathers, 2 * (edges + (double)request->b.entries));
    return work;
}

static bool accepts(const Request *request) {
    return mxv_can_go(request, PUSH) && mxv_fits_dense(request, mxv_outer_size(request));
}

const Implementation mxv_push_cpu = {
    .name = "mxv_push_cpu",
    .description = "Push along the edges of a sparse vector, into an array or a hash table of sums",
    .operation = OPERATION_MXV,
    .format = "csr",
    .backend = BACKEND_CPU,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
