// From uses to edges, claims and queues. An object is a range of one byte, and ranges that overlap are one
// resource. A reader of a resource follows its last writer; a writer follows that one and the readers since.
#include "core/schedule.h"

#include "base/memory.h"

typedef struct {
    uintptr_t begin, end;
    size_t node;
    Matrix *object;
    bool writes;
} Use;

static atomic_uint next_lane;

static int compare(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int by_address(const void *a, const void *b) {
    return compare(((const Use *)a)->begin, ((const Use *)b)->begin);
}

static int by_node(const void *a, const void *b) {
    return compare(((const Use *)a)->node, ((const Use *)b)->node);
}

static int by_source(const void *a, const void *b) {
    const Edge *x = a, *y = b;
    return x->from != y->from ? compare(x->from, y->from) : compare(x->to, y->to);
}

static void list_uses(Use *uses, const Schedule *schedule) {
    for (size_t k = 0; k < schedule->count; k++) {
        const Node *node = &schedule->nodes[k];
        for (const gn_use *use = node->uses; use < node->uses + node->use_count; use++)
            *uses++ = (Use){(uintptr_t)use->what, (uintptr_t)use->what + greater(use->bytes, 1), k,
                            use->bytes ? NULL : (Matrix *)use->what, use->writes};
    }
}

static void add_edge(Schedule *schedule, size_t *edge_count, const Use *from, const Use *to) {
    if (from->node != to->node)
        schedule->edges[(*edge_count)++] = (Edge){from->node, to->node, from->writes};
}

// Each use makes at most one edge from a writer and one to a writer.
static void order_resource(Schedule *schedule, size_t *edge_count, Use *uses, size_t count) {
    qsort(uses, count, sizeof *uses, by_node);
    const Use *writer = NULL, *first_reader = uses;
    for (const Use *use = uses; use < uses + count; use++) {
        if (writer)
            add_edge(schedule, edge_count, writer, use);
        if (!use->writes)
            continue;
        for (const Use *reader = first_reader; reader < use; reader++)
            add_edge(schedule, edge_count, reader, use);
        writer = use;
        first_reader = use + 1;
    }
    if (uses->object)
        schedule->claims[schedule->claim_count++] = (Claim){.object = uses->object, .writes = writer != NULL};
}

static size_t find_edges(Schedule *schedule, Use *uses, size_t count) {
    size_t edge_count = 0;
    qsort(uses, count, sizeof *uses, by_address);
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (uintptr_t reach = uses[first].end; end < count && uses[end].begin < reach; end++)
            reach = greater(reach, uses[end].end);
        order_resource(schedule, &edge_count, uses + first, end - first);
    }
    qsort(schedule->edges, edge_count, sizeof(Edge), by_source);
    return edge_count;
}

// A node hands its lane to its first successor that has none, so a chain stays on one queue and branches
// part.
static void assign_queue(Schedule *schedule, Node *node) {
    if (node->kind != NODE_COMPUTE) {
        node->queue = node->kind == NODE_UPLOAD ? QUEUE_UPLOADS : QUEUE_DOWNLOADS;
        return;
    }
    if (node->queue == QUEUE_DEFAULT)
        node->queue = FIRST_LANE + next_lane++ % LANE_COUNT;
    for (size_t k = node->first_edge; k < node->first_edge + node->edge_count; k++) {
        Node *successor = &schedule->nodes[schedule->edges[k].to];
        if (successor->kind == NODE_COMPUTE && successor->queue == QUEUE_DEFAULT) {
            successor->queue = node->queue;
            return;
        }
    }
}

GrB_Info schedule_order(Schedule *schedule) {
    if (schedule->is_ordered)
        return GrB_SUCCESS;
    size_t use_count = 0;
    for (size_t k = 0; k < schedule->count; k++) {
        Node *node = &schedule->nodes[k];
        use_count += node->use_count;
        node->predecessor_count = node->edge_count = 0;
        node->queue = QUEUE_DEFAULT;
    }
    memory_free(schedule->edges);
    memory_free(schedule->claims);
    schedule->edges = memory_allocate(2 * use_count, sizeof(Edge));
    schedule->claims = memory_allocate(use_count, sizeof(Claim));
    schedule->claim_count = 0;
    Use *uses = schedule->edges && schedule->claims ? memory_allocate(use_count, sizeof *uses) : NULL;
    if (!uses)
        return GrB_OUT_OF_MEMORY;
    list_uses(uses, schedule);
    for (size_t k = find_edges(schedule, uses, use_count); k-- > 0;) {
        schedule->nodes[schedule->edges[k].from].first_edge = k;
        schedule->nodes[schedule->edges[k].from].edge_count++;
        schedule->nodes[schedule->edges[k].to].predecessor_count++;
    }
    memory_free(uses);
    for (size_t k = 0; k < schedule->count; k++)
        assign_queue(schedule, &schedule->nodes[k]);
    schedule->is_ordered = true;
    return GrB_SUCCESS;
}
