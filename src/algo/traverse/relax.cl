// This finds shortest paths by the near-far method (Davidson, Baxter, Garland and Owens, IPDPS 2014).
// Distances fall into buckets. A round relaxes the frontier's edges: a vertex that it lowers into the current
// bucket is in the next frontier, and one that it first reaches beyond is deferred. Once the frontier is
// empty, a round opens the next bucket. relax_buckets.clh chooses how wide that is.
//
// In a shallow graph, a few buckets hold nearly all the edges, and most of those are too heavy to matter. So
// the first large round sets a *horizon* a few buckets on, and offers beyond it are dropped unseen. Once all
// within the horizon is settled, the few other vertices *pull*, as in Chakaravarthy, Checconi, Petrini and
// Sabharwal (IPDPS 2014). That takes a symmetric graph.
// Bound by the host: what the included files need, IS_DEEP, HAS_WEIGHTS, distance_t, and bits_t,
// its unsigned twin.
#include "algo/traverse/frontier.clh"

// Distances are not negative, so they order as their bits do.
#define UNREACHED (~(bits_t)0)

typedef union {
    distance_t value;
    bits_t bits;
} Distance;

// Both of these return what the distance was. An offer of UNREACHED is none, and returns 0.
#if bits_t_SIZE == 8
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
INLINE bits_t read_cached(global bits_t *distance) {
#if HAS_PTX
    return *distance;
#else
    return atom_add(distance, 0);
#endif
}

INLINE bits_t lower(global bits_t *distance, bits_t offer) {
    bits_t seen = offer == UNREACHED ? 0 : read_cached(distance);
    for (bits_t expected = ~seen; offer < seen && seen != expected;) {
        expected = seen;
        seen = atom_cmpxchg(distance, expected, offer);
    }
    return seen;
}
#else
INLINE bits_t read_cached(global bits_t *distance) {
    return word_read_cached(distance);
}

INLINE bits_t lower(global bits_t *distance, bits_t offer) {
    return offer == UNREACHED ? 0 : atomic_min(distance, offer);
}
#endif

typedef struct {
    global bits_t *distances;
    global uint *stamps;   // Each is the last round in whose frontier the vertex was put.
    global uint *deferred; // These are two lists of vertex_count vertices.
    global Piece *pieces;  // These are two lists of `capacity` pieces.
    global const offset_t *offsets;
    global const column_t *columns;
    global const distance_t *weights;
    uint vertex_count, capacity;
    uint target;
    bits_t cutoff;
    bits_t first_width, least_width, to_horizon;
    uint heavy_edges; // A round with more edges than this sets the horizon.
    uint busy_edges;  // A round with more than this fills the device.
    local struct Offers *offers;
    local struct Queue *queue;
} Traversal;

INLINE distance_t weight_at(Traversal *t, offset_t position) {
    return HAS_WEIGHTS ? t->weights[position] : 1;
}

INLINE bits_t extended(bits_t bits, distance_t weight) {
    Distance sum = {.bits = bits};
    sum.value += weight;
    return sum.bits;
}

INLINE global uint *end_of_deferred(Traversal *t, Round now) {
    return t->deferred + now.deferred_half * t->vertex_count + round_deferred(now);
}

// No greater distance matters. The target's may fall while it is read, and any value that it has had will do.
INLINE bits_t limit_of(Traversal *t) {
    return t->target == NO_VERTEX ? t->cutoff : min(t->cutoff, read_cached(&t->distances[t->target]));
}

#include "algo/traverse/relax_buckets.clh"

// This holds what an item has found in one tile.
typedef struct {
    uint near[ITEM_EDGES], far[ITEM_EDGES], tallies[TALLIES];
} Found;

INLINE void append(Traversal *t, Round now, global Round *next, Found *found, global uint *deferred,
                   local Shared *shared) {
    FOR_OWN_EDGES (own)
        found->tallies[TALLY_DEFERRED] += found->far[own] != NO_VERTEX;
    frontier_append(frontier_written_by(now.number, t->pieces, t->capacity), next, found->near,
                    found->tallies, t->offsets, shared);
    FOR_OWN_EDGES (own)
        if (found->far[own] != NO_VERTEX)
            deferred[shared->earlier[TALLY_DEFERRED] + found->tallies[TALLY_DEFERRED]++] = found->far[own];
}

// Few edges offer less than their end has. So a group first *sifts* a whole batch without a barrier, and then
// makes the offers that it has listed. A team shares a piece, and each of its items loads several edges at
// once.
#define SIFTED_EDGES (2 * ITEM_EDGES)
#define FOR_SIFTED_EDGES(own) UNROLL_ON_GPU for (uint own = 0; own < SIFTED_EDGES; own++)
#define TEAM_SIZE 8u
// This is more than the items can list in one step each, so some item always finishes a step.
#define OFFER_LIMIT (2 * GROUP_SIZE * SIFTED_EDGES)

struct Offers {
    bits_t of_pieces[GROUP_SIZE]; // These are the distances of the batch's vertices.
    bits_t distances[OFFER_LIMIT];
    uint vertices[OFFER_LIMIT];
    uint count; // This is never reset within a round. The list starts again where the last one ended.
};

typedef struct {
    bool pulls;
    bits_t limit;
    uint earlier;    // The list starts at this count.
    uint slot, edge; // The item's next step starts at this edge of this piece.
} Sifting;

INLINE bool try_to_list(local struct Offers *offers, uint earlier, uint vertex, bits_t distance) {
    uint slot = atomic_inc(&offers->count) - earlier;
    if (slot < OFFER_LIMIT) {
        offers->vertices[slot] = vertex;
        offers->distances[slot] = distance;
    }
    return slot < OFFER_LIMIT;
}

// Returns false if the list was full. Repeating a step does no harm.
INLINE bool sift_step(Traversal *t, const Sifting *at, uint length, local const Shared *shared) {
    bits_t of_piece = t->offers->of_pieces[at->slot], of_end[SIFTED_EDGES];
    uint ends[SIFTED_EDGES];
    distance_t weights[SIFTED_EDGES];
    FOR_SIFTED_EDGES(own) {
        offset_t position = shared->firsts[at->slot] + min(at->edge + own * TEAM_SIZE, length - 1);
        column_t end;
        ends[own] = native_load_once(&end, &t->columns[position], sizeof end) ? end : t->columns[position];
        if (!HAS_WEIGHTS || !native_load_once(&weights[own], &t->weights[position], sizeof(distance_t)))
            weights[own] = weight_at(t, position);
    }
    FOR_SIFTED_EDGES(own) {
        bool matters = at->edge + own * TEAM_SIZE < length &&
                       (at->pulls || extended(of_piece, weights[own]) <= at->limit);
        of_end[own] = matters ? read_cached(&t->distances[ends[own]]) : at->pulls ? UNREACHED : 0;
    }
    bool fits = true;
    FOR_SIFTED_EDGES(own) {
        bits_t from = at->pulls ? of_end[own] : of_piece, to = at->pulls ? of_piece : of_end[own];
        bits_t offer = extended(from, weights[own]);
        if (from != UNREACHED && offer < to && offer <= at->limit)
            fits &= try_to_list(t->offers, at->earlier, at->pulls ? shared->vertices[at->slot] : ends[own],
                                offer);
    }
    return fits;
}

// Goes on until the item has no edge left in the batch, or the list is full.
INLINE void sift(Traversal *t, Sifting *at, Batch batch, local const Shared *shared) {
    while (at->slot < batch.pieces) {
        uint length = batch_length(batch, at->slot, shared);
        if (!sift_step(t, at, length, shared))
            return;
        at->edge += SIFTED_EDGES * TEAM_SIZE;
        // The team moves on together.
        if (at->edge / TEAM_SIZE * TEAM_SIZE >= length) {
            at->slot += GROUP_SIZE / TEAM_SIZE;
            at->edge %= TEAM_SIZE;
        }
    }
}

INLINE void make_offers(Traversal *t, Round now, uint tile, uint count, Found *found) {
    uint to[ITEM_EDGES], stamp[ITEM_EDGES];
    bits_t offer[ITEM_EDGES], before[ITEM_EDGES];
    FOR_OWN_EDGES (own) {
        bool exists = own_edge(tile, own) < count;
        to[own] = exists ? t->offers->vertices[own_edge(tile, own)] : 0;
        offer[own] = exists ? t->offers->distances[own_edge(tile, own)] : UNREACHED;
        before[own] = lower(&t->distances[to[own]], offer[own]);
    }
    FOR_OWN_EDGES (own) {
        bits_t ceiling = now.bucket.ceiling;
        bool is_lower = offer[own] < before[own], is_far = is_lower && offer[own] >= ceiling;
        stamp[own] = is_lower && !is_far ? atomic_xchg(&t->stamps[to[own]], now.number + 1) : now.number + 1;
        found->far[own] = is_far && before[own] == UNREACHED ? to[own] : NO_VERTEX;
        if (is_far)
            found->tallies[TALLY_NEARNESS] =
                max(found->tallies[TALLY_NEARNESS], nearness_of(offer[own], ceiling));
    }
    FOR_OWN_EDGES (own)
        found->near[own] = stamp[own] != now.number + 1 ? to[own] : NO_VERTEX;
}

INLINE void relax(Traversal *t, Round now, bits_t limit, global Round *next, GroupSet groups,
                  local Shared *shared) {
    global const Piece *pieces = frontier_read_by(now.number, t->pieces, t->capacity);
    uint count = now.tallies[TALLY_PIECES], size = batch_size(count, groups);
    Sifting at = {.pulls = now.phase == PHASE_PULLING, .limit = limit};
    if (get_local_id(0) == 0)
        t->offers->count = 0;
    for (uint first = groups.member * size; first < count; first += groups.size * size) {
        Batch batch = batch_load(pieces + first, min(size, count - first), t->offsets, shared);
        if (batch.own_vertex != NO_VERTEX)
            t->offers->of_pieces[batch.own_slot] = read_cached(&t->distances[batch.own_vertex]);
        barrier(CLK_LOCAL_MEM_FENCE);
        at.slot = get_local_id(0) / TEAM_SIZE;
        at.edge = get_local_id(0) % TEAM_SIZE;
        for (uint tried = UINT_MAX; tried > OFFER_LIMIT; at.earlier += tried) {
            sift(t, &at, batch, shared);
            barrier(CLK_LOCAL_MEM_FENCE);
            tried = t->offers->count - at.earlier;
            uint listed = min(tried, OFFER_LIMIT);
            for (uint tile = 0; tile < max(listed, 1u); tile += TILE) {
                Found found = {{0}};
                make_offers(t, now, tile, listed, &found);
                append(t, now, next, &found, end_of_deferred(t, now), shared);
            }
        }
    }
}

// The next round pulls to these vertices.
INLINE void list_beyond_horizon(Traversal *t, Round now, global Round *next, GroupSet groups,
                                local Shared *shared) {
    bool matters = limit_of(t) > now.bucket.horizon;
    for (uint tile = groups.member * TILE; tile < t->vertex_count; tile += groups.size * TILE) {
        uint vertices[ITEM_EDGES], tallies[TALLIES] = {0};
        FOR_OWN_EDGES (own) {
            uint vertex = min(own_edge(tile, own), t->vertex_count - 1);
            bool is_beyond = matters && read_cached(&t->distances[vertex]) > now.bucket.horizon;
            vertices[own] = is_beyond && vertex == own_edge(tile, own) ? vertex : NO_VERTEX;
        }
        frontier_append(frontier_written_by(now.number, t->pieces, t->capacity), next, vertices, tallies,
                        t->offsets, shared);
    }
}

// Sorts the deferred vertices into near and far. One that has fallen into an earlier bucket was relaxed then,
// and is dropped. A bucket that starts again has lost that order, and sorts all the vertices.
INLINE void open_bucket(Traversal *t, Round now, bool starts_again, global Round *next, GroupSet groups,
                        local Shared *shared) {
    Bucket opened;
    choose_bucket(&opened, t, now, starts_again);
    if (get_global_id(0) == 0) {
        bucket_set(&next->bucket, &opened);
        next->deferred_half = !now.deferred_half;
        next->phase = now.phase == PHASE_PULLING ? PHASE_PAST_HORIZON : now.phase;
    }
    global const uint *deferred = t->deferred + now.deferred_half * t->vertex_count;
    uint count = starts_again ? t->vertex_count : round_deferred(now);
    bits_t floor = opened.floor, ceiling = opened.ceiling;
    bool is_over = floor > limit_of(t);
    for (uint tile = groups.member * TILE; tile < count; tile += groups.size * TILE) {
        Found found = {{0}};
        FOR_OWN_EDGES (own) {
            uint k = min(own_edge(tile, own), count - 1), vertex = starts_again ? k : deferred[k];
            bits_t distance = read_cached(&t->distances[vertex]);
            bool matters = !is_over && k == own_edge(tile, own) && distance >= floor && distance != UNREACHED;
            found.near[own] = matters && distance < ceiling ? vertex : NO_VERTEX;
            found.far[own] = matters && distance >= ceiling ? vertex : NO_VERTEX;
            if (found.far[own] != NO_VERTEX)
                found.tallies[TALLY_NEARNESS] =
                    max(found.tallies[TALLY_NEARNESS], nearness_of(distance, ceiling));
        }
        append(t, now, next, &found, t->deferred + !now.deferred_half * t->vertex_count, shared);
    }
}

#include "algo/traverse/relax_ahead.clh"

INLINE void stay_in_bucket(Traversal *t, Round now, global Round *next, uint phase, bits_t horizon) {
    if (get_global_id(0) != 0)
        return;
    bucket_set(&next->bucket, &now.bucket);
    next->bucket.horizon = horizon;
    note_work(&next->bucket, t, now);
    // Little is left beyond the horizon, so the buckets there are wide.
    if (phase == PHASE_PULLING)
        next->bucket.width = max((bits_t)now.bucket.width, bits_of(value_of(t->to_horizon) * PAST_HORIZON));
    next->deferred_early = round_deferred(now);
    next->deferred_half = now.deferred_half;
    next->phase = phase;
    atomic_max(&next->tallies[TALLY_NEARNESS], now.tallies[TALLY_NEARNESS]);
}

INLINE void run_round(Traversal *t, Round now, global Round *next, GroupSet groups, local Shared *shared) {
    bool sets_horizon = now.phase == PHASE_EARLY && now.tallies[TALLY_EDGES] > t->heavy_edges;
    bits_t horizon = sets_horizon ? farther(now.bucket.ceiling, t->to_horizon) - 1 : now.bucket.horizon;
    uint phase = sets_horizon                 ? PHASE_WITHIN_HORIZON
                 : now.phase == PHASE_PULLING ? PHASE_PAST_HORIZON
                                              : now.phase;
    bool starts_again = is_too_wide(t, now);
    if (round_is_at_horizon(now)) {
        stay_in_bucket(t, now, next, PHASE_PULLING, horizon);
        list_beyond_horizon(t, now, next, groups, shared);
    } else if (!now.tallies[TALLY_PIECES] || starts_again) {
        open_bucket(t, now, starts_again, next, groups, shared);
    } else if (IS_DEEP && now.phase != PHASE_PULLING && should_run_ahead(now, groups)) {
        stay_in_bucket(t, now, next, phase, horizon);
        run_ahead(t, now, next, groups, shared);
    } else {
        stay_in_bucket(t, now, next, phase, horizon);
        relax(t, now, min(limit_of(t), phase == PHASE_WITHIN_HORIZON ? horizon : UNREACHED), next, groups,
              shared);
    }
}

#include "algo/traverse/rounds.clh"

KERNEL start(global Round *rounds, global Piece *pieces, global bits_t *distances, global uint *stamps,
             global const offset_t *offsets, ulong vertex_count, PICKS(sources), ulong source_count) {
    local Shared shared;
    FOR_EACH_ITEM (vertex, vertex_count) {
        distances[vertex] = is_source(AS_PICKS(sources), source_count, vertex) ? 0 : UNREACHED;
        stamps[vertex] = 0;
    }
    rounds_start(rounds, pieces, AS_PICKS(sources), source_count, offsets, &shared);
}

KERNEL advance(ulong slot, global Round *rounds, global Piece *pieces, global bits_t *distances,
               global uint *stamps, global uint *deferred, global const offset_t *restrict offsets,
               global const column_t *restrict columns, global const distance_t *restrict weights,
               ulong vertex_count, ulong capacity, ulong target, ulong cutoff, ulong first_width,
               ulong least_width, ulong to_horizon, ulong heavy_edges, ulong busy_edges) {
    local Shared shared;
    local union {
        struct Offers offers;
        struct Queue queue;
    } scratch;
    Traversal t = {.distances = distances,
                   .stamps = stamps,
                   .deferred = deferred,
                   .pieces = pieces,
                   .offsets = offsets,
                   .columns = columns,
                   .weights = weights,
                   .vertex_count = vertex_count,
                   .capacity = capacity,
                   .target = target,
                   .cutoff = cutoff,
                   .first_width = first_width,
                   .least_width = least_width,
                   .to_horizon = to_horizon,
                   .heavy_edges = heavy_edges,
                   .busy_edges = busy_edges,
                   .offers = &scratch.offers,
                   .queue = &scratch.queue};
    run_rounds(&t, rounds, slot, &shared);
}
