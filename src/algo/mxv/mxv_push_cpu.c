// In a push on the host, threads share the frontier's edges equally, and add into slots that each have a byte
// of state. A slot is an index of the result or, where edges are far fewer than those, its position in a hash
// table. The result is a list in no order, unless it is read off the states.
#include "algo/mxv/mxv.h"

#include "algo/mxv/semiring.h"
#include "base/hash.h"

enum { EMPTY = false, FILLED = true, LOCKED };
// Hashing an edge costs as much as clearing the states of this many indices.
enum { INDICES_PER_HASHED_EDGE = 64 };
// Reading this many states costs less than sorting an entry would.
enum { SLOTS_PER_ORDERED_ENTRY = 16 };
enum { OWN_SUMS = 4 };
#define NO_KEY UINT32_MAX

typedef struct {
    _Atomic uint8_t *states;
    char *sums;             // missing if the result is iso
    _Atomic uint32_t *keys; // the index in each slot; missing unless they are hashed
    uint64_t last_slot;
    uint32_t *used_slots;
    _Atomic uint64_t *count;
    bool is_shared;
} Workspace;

// The table is probed linearly. A key never changes once it is set.
INLINE uint64_t hashed_slot(Workspace space, uint32_t index) {
    for (uint64_t slot = hash_word(0, index) & space.last_slot;; slot = (slot + 1) & space.last_slot) {
        uint32_t key = atomic_load_explicit(&space.keys[slot], memory_order_relaxed);
        if (key == NO_KEY && !space.is_shared)
            atomic_store_explicit(&space.keys[slot], index, memory_order_relaxed);
        else if (key == NO_KEY)
            atomic_compare_exchange_strong(&space.keys[slot], &key, index);
        if (key == NO_KEY || key == index)
            return slot;
    }
}

// A thread that finds a slot locked does not wait, but sums that slot's terms by itself from then on. Threads
// would otherwise take turns at a hub. The lock's holder has reached the slot, so it is listed and filled.
typedef struct {
    uint64_t slots[OWN_SUMS]; // A slot's place is its remainder. A vacant place has NOWHERE.
    Slot sums[OWN_SUMS];
} OwnSums;

// Returns the state that the slot had. Unless that is LOCKED, the caller now holds the lock.
INLINE uint8_t try_lock(Workspace space, uint64_t slot) {
    return space.is_shared ? atomic_exchange_explicit(&space.states[slot], LOCKED, memory_order_acquire)
                           : atomic_load_explicit(&space.states[slot], memory_order_relaxed);
}

INLINE void unlock(Workspace space, uint64_t slot) {
    atomic_store_explicit(&space.states[slot], FILLED, memory_order_release);
}

// Adds the thread's own sum at this place to its slot, before the place is used again or given up.
INLINE void hand_in(Semiring s, const Product *p, Workspace space, const OwnSums *own, uint64_t place) {
    uint64_t slot = own->slots[place];
    if (slot == NOWHERE)
        return;
    while (try_lock(space, slot) == LOCKED)
        continue;
    semiring_add(s, p, space.sums + slot * semiring_size(s, p), &own->sums[place]);
    unlock(space, slot);
}

// Returns whether this was the first product to reach the slot.
INLINE bool push_edge(Semiring s, const Product *p, Workspace space, OwnSums *own, Spoke spoke, uint64_t k,
                      uint64_t outer, uint64_t slot) {
    bool takes_first = !space.sums || (semiring_is_common(s) ? s.add : p->add.f.opcode) == OP_ANY;
    if (takes_first && atomic_load_explicit(&space.states[slot], memory_order_relaxed) != EMPTY)
        return false;
    Slot term;
    semiring_multiply(s, p, &term, k, spoke.member, outer, spoke.inner);
    uint64_t place = slot % OWN_SUMS;
    if (own->slots[place] == slot) {
        semiring_add(s, p, &own->sums[place], &term);
        return false;
    }
    uint8_t state = try_lock(space, slot);
    if (state == LOCKED) {
        if (!takes_first) {
            hand_in(s, p, space, own, place);
            own->slots[place] = slot;
            semiring_copy(s, p, &own->sums[place], &term);
        }
        return false;
    }
    if (space.sums && state == EMPTY)
        semiring_copy(s, p, space.sums + slot * semiring_size(s, p), &term);
    else if (space.sums)
        semiring_add(s, p, space.sums + slot * semiring_size(s, p), &term);
    unlock(space, slot);
    return state == EMPTY;
}

static void append(Workspace space, const uint32_t *slots, size_t count) {
    memcpy(space.used_slots + atomic_fetch_add(space.count, count), slots, count * sizeof *slots);
}

// A frontier's rows are scattered. So a later member's offset is fetched, and then its columns.
INLINE void prefetch_rows(Semiring s, const Product *p, uint64_t member) {
    enum { STAGE = 6 };
    if (!semiring_is_common(s) || member + 2 * (uint64_t)STAGE >= p->u_entries)
        return;
    Indices offsets = p->matrix.offsets;
    uint64_t far = index_at(p->u.columns, member + 2 * (uint64_t)STAGE),
             near = index_at(p->u.columns, member + STAGE);
    __builtin_prefetch((const char *)offsets.data +
                       far * (offsets.wide ? sizeof(uint64_t) : sizeof(uint32_t)));
    __builtin_prefetch((const uint32_t *)p->matrix.columns.data + index_at(offsets, near));
}

INLINE void push_range(Semiring s, const Product *shared, Workspace space, Indices starts, Range edges) {
    // A copy of its own stays in registers across the stores below.
    const Product copy = *shared, *p = semiring_is_common(s) ? &copy : shared;
    OwnSums own;
    for (uint64_t place = 0; place < OWN_SUMS; place++)
        own.slots[place] = NOWHERE;
    uint32_t reached[BLOCK];
    size_t count = 0;
    for (Spoke spoke = spoke_first(p, starts, edges); spoke.begin < spoke.end;
         spoke = spoke_next(p, starts, spoke, edges)) {
        prefetch_rows(s, p, spoke.member);
        for (uint64_t k = spoke.begin; k < spoke.end; k++) {
            uint64_t outer = semiring_column(s, p, k);
            if (!mask_allows(p->mask, outer))
                continue;
            uint64_t slot = space.keys ? hashed_slot(space, (uint32_t)outer) : outer;
            reached[count] = (uint32_t)slot;
            count += push_edge(s, p, space, &own, spoke, k, outer, slot);
            if (count == BLOCK) {
                append(space, reached, count);
                count = 0;
            }
        }
    }
    append(space, reached, count);
    for (uint64_t place = 0; place < OWN_SUMS; place++)
        hand_in(s, p, space, &own, place);
}

SEMIRING_KERNELS(void, push_kernels, (const Product *p, Workspace space, Indices starts, Range edges),
                 push_range(semiring, p, space, starts, edges));

static bool hashes(const Request *request, double edges) {
    return INDICES_PER_HASHED_EDGE * edges <= (double)mxv_outer_size(request);
}

static Result run(Scope *scope, const Request *request) {
    Frontier frontier;
    if (!frontier_prepare(scope, request, &frontier))
        return result_of(mxv_empty_result(request));
    uint64_t edges = frontier.edge_bound;
    // A table is at most half full. It leaves a sparse mask to the write-back, which needs no array.
    bool is_hashed = hashes(request, (double)edges);
    bool applies_mask = !is_hashed || !request_has_mask(request) || storage_is_dense(&request->mask.storage);
    uint64_t slots = is_hashed ? 1ULL << bit_length(2 * edges - 1) : mxv_outer_size(request);
    MaskOperand mask = applies_mask ? mxv_dense_mask(scope, request) : (MaskOperand){0};
    Product product = product_on_host(scope, request, &frontier.matrix, &frontier.u, &mask);
    Storage w = mxv_result(scope, request, FORMAT_CSR, slots);
    Buffer *states = scope_buffer(scope, slots, 1),
           *used = scope_buffer(scope, lesser(slots, edges), sizeof(uint32_t));
    Buffer *keys = is_hashed ? scope_buffer(scope, slots, sizeof(uint32_t)) : NULL;
    fill(scope, states, &(uint8_t){EMPTY});
    if (keys)
        fill(scope, keys, &(uint32_t){NO_KEY});
    int parts = threads_for(edges);
    _Atomic uint64_t count = 0;
    Workspace space = {.states = host_write(scope, states),
                       .sums = w.iso ? NULL : host_write(scope, w.values),
                       .keys = host_write(scope, keys),
                       .last_slot = slots - 1,
                       .used_slots = host_write(scope, used),
                       .count = &count,
                       .is_shared = parts > 1};
    Indices starts = host_read_indices(scope, frontier.starts);
    if (scope_failed(scope))
        return (Result){0};
    FOR_EACH_PART(part, parts,
                  push_kernels[product.binding](&product, space, starts, range_part(edges, parts, part)));

    w.entries = used->count = count;
    w.uncounted = false;
    // Order may never be needed, so it is only worth a pass that threads share.
    w.unsorted = is_hashed || parts == 1 || w.entries < slots / SLOTS_PER_ORDERED_ENTRY;
    if (!w.unsorted)
        used = compact(scope, states);
    w.offsets = offsets_of_rows(scope, NULL, w.entries, 1);
    w.columns = is_hashed ? gather(scope, keys, used) : used;
    if (!w.iso)
        w.values = gather(scope, w.values, used);
    return (Result){.storage = storage_simplified(w),
                    .applied = applies_mask ? APPLIED_MASK : APPLIED_NOTHING};
}

// Hashed slots cost in proportion to the edges, whatever the size of the result.
static Cost cost(const Request *request) {
    Cost work = mxv_push_cost(request);
    double edges = mxv_expected_edges(request);
    if (hashes(request, edges) && !storage_is_dense(&request->b))
        work.bytes = fmin(work.bytes, INDICES_PER_HASHED_EDGE * edges);
    return work;
}

static bool accepts(const Request *request) {
    return mxv_can_go(request, PUSH) && mxv_fits_dense(request, mxv_outer_size(request)) &&
           function_commutes(&request->add);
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
