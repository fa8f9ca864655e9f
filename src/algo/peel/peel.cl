// These kernels peel by the steps of peeling.h. Each launch reads a PeelRound, fills in the next and clears
// the third. It takes the steps of the members that have fallen, or starts the next level if there are none.
//
// A group spreads the steps of a *batch* of members over its items, and several groups share a batch where
// there are few. A group keeps the members that it makes fall while their steps are few, since a barrier
// costs less than a launch. Edges must keep to their rounds, so it keeps those only if no other group has
// work. Bound by the host: WIDE_OFFSETS, WIDE_COLUMNS, WIDE_ROWS, OF_EDGES, THIN_STEPS and ROUNDS_AHEAD.
#include "algo/peel/peeling.h"
#include "algo/traverse/round.h"

#define FALLEN_ROOM (4 * GROUP_SIZE)

typedef struct {
    ulong starts[GROUP_SIZE], firsts[GROUP_SIZE], scratch[GROUP_SIZE];
    uint members[GROUP_SIZE], fallen[FALLEN_ROOM];
    uint fallen_count, waiting_count, nearness, fallen_before, waiting_before;
} Shared;

// What falls in this launch goes to the queue from `tail` on, and is counted in the next round.
typedef struct {
    global uint *tail;
    global PeelRound *next;
    local Shared *shared;
} Output;

INLINE void note_fallen(const Output *out, uint member) {
    uint slot = atomic_inc(&out->shared->fallen_count);
    if (slot < FALLEN_ROOM)
        out->shared->fallen[slot] = member;
    else
        out->tail[atomic_inc(&out->next->count)] = member;
}

// The whole group calls this, once it has noted that many.
INLINE void enqueue_fallen(const Output *out, uint noted) {
    uint count = min(noted, (uint)FALLEN_ROOM);
    if (get_local_id(0) == 0 && count > 0)
        out->shared->fallen_before = atomic_add(&out->next->count, count);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = get_local_id(0); k < count; k += GROUP_SIZE)
        out->tail[out->shared->fallen_before + k] = out->shared->fallen[k];
}

// ---- Taking steps

// Each item brings a member or NO_MEMBER. Returns the number of their steps.
INLINE ulong load_batch(const Peeling *p, uint member, local Shared *shared) {
    Range steps = peeling_steps(p, member == NO_MEMBER ? 0 : member);
    ulong total, length = member == NO_MEMBER ? 0 : steps.end - steps.begin;
    shared->starts[get_local_id(0)] = group_exclusive_sum(length, &total, shared->scratch);
    shared->firsts[get_local_id(0)] = steps.begin;
    shared->members[get_local_id(0)] = member;
    if (get_local_id(0) == 0)
        shared->fallen_count = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    return total;
}

// Takes this group's share of the steps, and returns how many members have fallen by them.
INLINE uint take_steps(const Peeling *p, const Output *out, ulong steps, uint sharer, uint sharers) {
    local Shared *shared = out->shared;
    for (ulong step = sharer * GROUP_SIZE + get_local_id(0); step < steps; step += sharers * GROUP_SIZE) {
        uint slot = 0, fallen[MOST_FALLEN];
        for (uint stride = GROUP_SIZE / 2; stride > 0; stride /= 2)
            slot += shared->starts[slot + stride] <= step ? stride : 0;
        peeling_step(p, shared->members[slot], shared->firsts[slot] + (step - shared->starts[slot]), fallen);
        if (fallen[0] != NO_MEMBER)
            note_fallen(out, fallen[0]);
        if (fallen[1] != NO_MEMBER)
            note_fallen(out, fallen[1]);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    return shared->fallen_count;
}

// Takes a share of a batch, and then what falls, for as long as it may. Returns the number of thin rounds.
INLINE uint follow_batch(const Peeling *p, const Output *out, uint member, uint sharer, uint sharers,
                         bool is_only_batch) {
    uint fallen = 0, rounds = 0, limit = OF_EDGES ? 1 : ROUNDS_AHEAD;
    bool is_thin = false;
    do {
        ulong steps = load_batch(p, member, out->shared);
        bool are_few = steps <= THIN_STEPS;
        if (rounds > 0 && !are_few)
            break;
        is_thin |= rounds == 0 && is_only_batch && are_few;
        fallen = take_steps(p, out, is_thin && sharer > 0 ? 0 : steps, sharer, is_thin ? 1 : sharers);
        member = get_local_id(0) < fallen ? out->shared->fallen[get_local_id(0)] : NO_MEMBER;
        sharer = 0;
        sharers = 1;
    } while (++rounds < (is_thin ? ROUNDS_PER_LAUNCH : limit) && fallen > 0 && fallen <= GROUP_SIZE);
    enqueue_fallen(out, fallen);
    return is_thin ? rounds : 0;
}

INLINE uint take_round(const Peeling *p, const Output *out, global const uint *members, uint count) {
    uint groups = get_num_groups(0), thin_rounds = 0;
    uint size = count <= GROUP_SIZE ? count : clamp((uint)divide_up(count, groups), LANES, (uint)GROUP_SIZE);
    uint batches = divide_up(count, size), sharers = max(groups / batches, 1u);
    for (uint share = get_group_id(0); share < batches * sharers; share += groups) {
        ulong k = (ulong)(share % batches) * size + get_local_id(0);
        uint member = get_local_id(0) < size && k < count ? members[k] : NO_MEMBER;
        thin_rounds = follow_batch(p, out, member, share / batches, sharers, batches == 1);
    }
    return thin_rounds;
}

// ---- Starting a level

// Missing `standing` members are all of them. Those that go on waiting are listed only if there is a list.
INLINE void sift(const Peeling *p, const Output *out, global const uint *standing, uint count,
                 global uint *waiting) {
    local Shared *shared = out->shared;
    uint item = get_local_id(0);
    for (ulong first = get_group_id(0) * GROUP_SIZE; first < count; first += get_global_size(0)) {
        if (item == 0)
            shared->fallen_count = shared->waiting_count = shared->nearness = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        uint member = first + item >= count ? NO_MEMBER : standing ? standing[first + item] : first + item;
        uint fate = member == NO_MEMBER ? IS_GONE : peeling_sift(p, member), slot = 0;
        bool waits = fate == WAITS && waiting;
        if (fate == FALLS)
            note_fallen(out, member);
        if (waits) {
            slot = atomic_inc(&shared->waiting_count);
            atomic_max(&shared->nearness, ~p->counts[member]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item == GROUP_SIZE - 1 && shared->waiting_count > 0) {
            shared->waiting_before = atomic_add(&out->next->waiting, shared->waiting_count);
            atomic_max(&out->next->nearness, shared->nearness);
        }
        enqueue_fallen(out, shared->fallen_count);
        if (waits)
            waiting[shared->waiting_before + slot] = member;
    }
}

// ---- Kernels

#define GRAPH_PARAMETERS global void *offsets, global void *columns
#define GRAPH_FIELDS .offsets = {offsets, WIDE_OFFSETS}, .columns = {columns, WIDE_COLUMNS}

// The two lists of waiting members take turns. Once the patience has run out, a launch changes nothing.
KERNEL_ON_LANES advance(ulong slot, global PeelRound *rounds, global uint *queue, global uint *lists,
                        global uint *counts, global uint *stamps, GRAPH_PARAMETERS, global void *rows,
                        ulong members, ulong patience) {
    local Shared shared;
    PeelRound now = rounds[slot], blank = {0};
    global PeelRound *next = &rounds[(slot + 1) % PEEL_ROUND_SLOTS];
    bool is_given_up = now.thin_rounds >= patience, starts_level = now.count == 0;
    uint level = !starts_level ? now.level : now.nearness ? ~now.nearness : now.level + 1, thin_rounds = 0;
    Peeling p = {GRAPH_FIELDS, .rows = {rows, WIDE_ROWS}, counts, stamps, level, OF_EDGES};
    Output out = {queue + now.begin + now.count, next, &shared};
    if (starts_level)
        sift(&p, &out, now.sifts > 0 ? lists + (~now.sifts & 1) * members : 0, now.waiting,
             lists ? lists + (now.sifts & 1) * members : 0);
    else if (!is_given_up)
        thin_rounds = take_round(&p, &out, queue + now.begin, now.count);
    if (get_global_id(0) > 0)
        return;
    rounds[(slot + 2) % PEEL_ROUND_SLOTS] = blank;
    next->begin = now.begin + (is_given_up ? 0 : now.count);
    next->level = level;
    next->sifts = now.sifts + starts_level;
    next->thin_rounds = now.thin_rounds + thin_rounds;
    if (!starts_level)
        next->waiting = now.waiting;
    if (!starts_level && is_given_up)
        next->count = now.count;
}

KERNEL count_neighbours(global uint *degrees, GRAPH_PARAMETERS, ulong vertex_count) {
    Peeling p = {GRAPH_FIELDS};
    FOR_EACH_ITEM (vertex, vertex_count)
        degrees[vertex] = peeling_degree(&p, vertex);
}
