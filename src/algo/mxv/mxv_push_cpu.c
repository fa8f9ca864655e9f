// Push on the host. Threads share the frontier's edges equally, and add into an array with a byte of state
// for each index. The result is a list in no order.
#include "algo/mxv/mxv.h"

#include "algo/mxv/semiring.h"

enum { EMPTY, FILLED, LOCKED };

typedef struct {
    _Atomic uint8_t *states;
    char *sums; // missing if the result is iso
    uint32_t *indices;
    _Atomic uint64_t *count;
    bool is_shared;
} Workspace;

// Returns the state that it had.
INLINE uint8_t lock(Workspace space, uint64_t index) {
    if (!space.is_shared)
        return atomic_load_explicit(&space.states[index], memory_order_relaxed);
    uint8_t state = LOCKED;
    while (state == LOCKED)
        state = atomic_exchange_explicit(&space.states[index], LOCKED, memory_order_acquire);
    return state;
}

// Returns whether this was the first product to reach the index.
INLINE bool push_edge(Semiring s, const Product *p, Workspace space, Spoke spoke, uint64_t k,
                      uint64_t outer) {
    bool takes_first = (semiring_is_common(s) ? s.add : p->add.f.opcode) == OP_ANY;
    if (takes_first && atomic_load_explicit(&space.states[outer], memory_order_relaxed) != EMPTY)
        return false;
    Slot term;
    semiring_multiply(s, p, &term, k, spoke.member, outer, spoke.inner);
    bool is_first = lock(space, outer) == EMPTY;
    if (space.sums && is_first)
        semiring_copy(s, p, space.sums + outer * semiring_size(s, p), &term);
    else if (space.sums)
        semiring_add(s, p, space.sums + outer * semiring_size(s, p), &term);
    atomic_store_explicit(&space.states[outer], FILLED, memory_order_release);
    return is_first;
}

static void append(Workspace space, const uint32_t *indices, size_t count) {
    memcpy(space.indices + atomic_fetch_add(space.count, count), indices, count * sizeof *indices);
}

INLINE void push_range(Semiring s, const Product *shared, Workspace space, Indices starts, Range edges) {
    // A copy of its own stays in registers across the stores below.
    const Product own = *shared, *p = semiring_is_common(s) ? &own : shared;
    uint32_t reached[BLOCK];
    size_t count = 0;
    for (Spoke spoke = spoke_first(p, starts, edges); spoke.begin < spoke.end;
         spoke = spoke_next(p, starts, spoke, edges))
        for (uint64_t k = spoke.begin; k < spoke.end; k++) {
            uint64_t outer = semiring_column(s, p, k);
            if (!mask_allows(p->mask, outer) || !push_edge(s, p, space, spoke, k, outer))
                continue;
            reached[count++] = (uint32_t)outer;
            if (count == BLOCK) {
                append(space, reached, count);
                count = 0;
            }
        }
    append(space, reached, count);
}

// clang-format off
#define BIND(add, multiply, type) \
    static void push_##add##_##multiply##_##type(const Product *p, Workspace space, Indices starts, Range edges) { \
        push_range((Semiring){OP_##add, OP_##multiply, TYPE_##type}, p, space, starts, edges); \
    }
#define LIST(add, multiply, type) push_##add##_##multiply##_##type,
COMMON_SEMIRINGS(BIND)
// clang-format on

static void push_any(const Product *p, Workspace space, Indices starts, Range edges) {
    push_range(ANY_SEMIRING, p, space, starts, edges);
}

static void (*const kernels[])(const Product *, Workspace, Indices,
                               Range) = {COMMON_SEMIRINGS(LIST) push_any};

static void run(Task *task) {
    Frontier frontier;
    if (!frontier_prepare(task, &frontier))
        return;
    MaskOperand mask = mxv_dense_mask(task);
    Product product = product_on_host(task, &frontier.matrix, &frontier.u, &mask);
    uint64_t size = mxv_outer_size(task), edges = frontier.edge_bound;
    int parts = threads_for(edges);
    Storage w = mxv_result(task, FORMAT_CSR, size);
    Buffer *states = task_buffer(task, size, 1);
    w.columns = task_buffer(task, lesser(size, edges), sizeof(uint32_t));
    fill(task, states, &(uint8_t){EMPTY});
    _Atomic uint64_t count = 0;
    Workspace space = {host_write(task, states), w.iso ? NULL : host_write(task, w.values),
                       host_write(task, w.columns), &count, parts > 1};
    Indices starts = host_read_indices(task, frontier.starts);
    if (task_failed(task))
        return;
#pragma omp parallel for num_threads(parts)
    for (int part = 0; part < parts; part++)
        kernels[product.binding](&product, space, starts, range_part(edges, parts, part));

    w.entries = w.columns->count = count;
    w.uncounted = false;
    w.unsorted = true;
    w.offsets = offsets_of_rows(task, NULL, w.entries, 1);
    if (!w.iso)
        w.values = gather(task, w.values, w.columns);
    task->result = storage_simplified(w);
    task->applied = APPLIED_MASK;
}

static bool accepts(const Task *task) {
    return mxv_can_go(task, PUSH) && mxv_fits_dense(task, mxv_outer_size(task)) &&
           function_commutes(&task->add);
}

const Implementation mxv_push_cpu = {
    .name = "mxv_push_cpu",
    .description = "Push along the edges of a sparse vector, into an array of sums",
    .operation = OPERATION_MXV,
    .format = "csr",
    .place = PLACE_CPU,
    .accepts = accepts,
    .cost = mxv_push_cost,
    .run = run,
};
