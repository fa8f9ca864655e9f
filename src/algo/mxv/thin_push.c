// A deep graph has thin frontiers and short rows. A loop over each row would mispredict its end, and so wait
// for every row's entries in turn. Here a batch of edges passes through three flat loops instead, none of
// which has a branch that is hard to predict.
//
// 1. The edges that the mask allows are listed.
// 2. A small hash table gives each of those its *place* in the result.
// 3. Their terms are added in those places, in the order of the edges.
#include "algo/mxv/thin_push.h"

#include "algo/mxv/semiring.h"
#include "base/flags.h"

enum { BATCH = 1024, MOST_EDGES = UINT16_MAX, SLOTS_PER_EDGE = 4, INDICES_PER_EDGE = 8 };

typedef struct {
    uint32_t position, member, outer; // in the matrix, in u, and in the result's indices
    uint16_t place;
    bool is_first; // to reach its place
} Edge;

typedef struct {
    Product product;
    const uint32_t *starts; // of each member's edges
    uint32_t *shifts;       // from the numbers of those edges to their positions
    uint32_t member;        // that has the latest edge
    uint16_t *table;        // has places plus one, and 0 in its empty slots
    unsigned table_bits;
    uint32_t *columns, count; // of the result
    char *sums;               // missing if the result is iso
} Walk;

// The rows are scattered, so this also fetches the start of each.
static void find_shifts(Walk *walk) {
    const Product *p = &walk->product;
    const uint32_t *offsets = p->matrix.offsets.data, *columns = p->matrix.columns.data,
                   *rows = p->u.columns.data;
    for (uint64_t member = 0; member < p->u_entries; member++) {
        uint32_t offset = offsets[rows[member]];
        walk->shifts[member] = offset - walk->starts[member];
        __builtin_prefetch(columns + offset, 0, 2);
        if (p->a_stride)
            __builtin_prefetch(p->a_values + offset * p->a_stride, 0, 2);
    }
}

// Each member leaves its number at its first edge, so a running maximum tells every edge its member. An edge
// is overwritten until one that is allowed keeps its place. Returns the number of those.
static size_t list_allowed(Walk *walk, Edge *edges, uint32_t first, uint32_t length) {
    uint32_t openers[BATCH], member = walk->member;
    memset(openers, 0, length * sizeof *openers);
    for (uint32_t next = member + 1; walk->starts[next] < first + length; next++)
        openers[walk->starts[next] - first] = next;
    const Mask mask = walk->product.mask;
    const uint32_t *columns = walk->product.matrix.columns.data, *shifts = walk->shifts;
    size_t count = 0;
    for (uint32_t k = 0; k < length; k++) {
        member = openers[k] > member ? openers[k] : member;
        uint32_t position = shifts[member] + first + k, outer = columns[position];
        edges[count].position = position;
        edges[count].member = member;
        edges[count].outer = outer;
        count += flag_of_mask(mask, outer);
    }
    walk->member = member;
    return count;
}

// The table is probed linearly. An index is written behind the result's last before it is looked up, and an
// empty slot stands for that place. So the search ends at a match, whether or not the index is new.
static void find_places(Walk *walk, Edge *edges, size_t length) {
    const uint32_t golden_ratio = 0x9e3779b9U, last_slot = (1U << walk->table_bits) - 1,
                   shift = 32 - walk->table_bits;
    uint32_t *columns = walk->columns, count = walk->count;
    uint16_t *table = walk->table;
    for (Edge *edge = edges; edge < edges + length; edge++) {
        uint32_t outer = edge->outer, mixed = outer * golden_ratio, place = 0;
        uint32_t slot = ((mixed ^ mixed >> 16) * golden_ratio >> shift) - 1;
        columns[count] = outer;
        do {
            slot = (slot + 1) & last_slot;
            place = (uint32_t)lesser((uint32_t)table[slot] - 1, count);
        } while (columns[place] != outer);
        table[slot] = (uint16_t)(place + 1);
        edge->place = (uint16_t)place;
        edge->is_first = place == count;
        count += place == count;
    }
    walk->count = count;
}

INLINE void add_edges(Semiring s, const Walk *walk, const Edge *edges, size_t length) {
    // A copy of its own stays in registers across the stores below.
    const Product own = walk->product, *p = semiring_is_common(s) ? &own : &walk->product;
    const uint32_t *inners = p->u.columns.data;
    char *sums = walk->sums;
    for (const Edge *edge = edges; edge < edges + length; edge++) {
        uint64_t word = 0;
        Slot slot;
        char *term = semiring_is_common(s) ? (char *)&word : (char *)&slot;
        semiring_multiply(s, p, term, edge->position, edge->member, edge->outer, inners[edge->member]);
        semiring_add_or_start(s, p, sums + edge->place * semiring_size(s, p), !edge->is_first, term);
    }
}

SEMIRING_KERNELS(void, edge_kernels, (const Walk *walk, const Edge *edges, size_t length),
                 add_edges(semiring, walk, edges, length));

static bool is_narrow(const Buffer *indices) {
    return indices && indices->element_size == sizeof(uint32_t);
}

bool frontier_is_thin(const Request *request, const Frontier *frontier) {
    uint64_t edges = frontier->edge_bound;
    return edges <= MOST_EDGES && threads_for(edges) == 1 &&
           edges <= mxv_outer_size(request) / INDICES_PER_EDGE && is_narrow(frontier->u.columns) &&
           frontier->starts != frontier->matrix.offsets && is_narrow(frontier->starts) &&
           is_narrow(frontier->matrix.offsets) && is_narrow(frontier->matrix.columns);
}

Storage push_thin(Scope *scope, const Request *request, const Frontier *frontier, const MaskOperand *mask) {
    uint32_t edge_count = (uint32_t)frontier->edge_bound;
    unsigned table_bits = (unsigned)bit_length((uint64_t)SLOTS_PER_EDGE * edge_count - 1);
    Storage w = mxv_result(scope, request, FORMAT_CSR, edge_count);
    w.columns = scope_buffer(scope, edge_count, sizeof(uint32_t));
    Walk walk = {.product = product_on_host(scope, request, &frontier->matrix, &frontier->u, mask),
                 .starts = host_read(scope, frontier->starts),
                 .shifts = scope_array(scope, frontier->u.entries, sizeof(uint32_t)),
                 .table = host_write(scope, zeroed_buffer(scope, 1ULL << table_bits, sizeof(uint16_t))),
                 .table_bits = table_bits,
                 .columns = host_write(scope, w.columns),
                 .sums = w.iso ? NULL : host_write(scope, w.values)};
    if (scope_failed(scope))
        return (Storage){0};
    find_shifts(&walk);
    for (uint32_t first = 0; first < edge_count; first += BATCH) {
        Edge edges[BATCH];
        size_t length = list_allowed(&walk, edges, first, (uint32_t)lesser(BATCH, edge_count - first));
        find_places(&walk, edges, length);
        if (walk.sums)
            edge_kernels[walk.product.binding](&walk, edges, length);
    }
    storage_set_count(&w, walk.count);
    w.offsets = offsets_of_rows(scope, NULL, walk.count, 1);
    w.unsorted = true;
    return storage_simplified(w);
}
