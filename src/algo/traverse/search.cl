// This is direction-optimizing breadth-first search (Beamer, Asanovic and Patterson, SC 2012). A round
// *pushes* along the frontier's edges, or *pulls*: each vertex not yet reached looks for a neighbour in the
// frontier. should_pull decides which. A vertex's level is set only once, and whoever sets it records the
// parent. A push lists the next frontier. A pull only counts it, since another pull would not read the list.
// Bound by the host: what the included files need, MAY_PULL and PULL_SHARE.
#include "algo/traverse/frontier.clh"

typedef struct {
    global uint *levels, *parents; // The parents may be missing.
    global uchar *reached;
    global Piece *pieces; // These are two lists of `capacity` pieces.
    global const offset_t *offsets, *in_offsets;
    global const column_t *columns, *in_columns; // The arrays of the transpose may be missing.
    offset_t edge_count;
    uint vertex_count, capacity, target, depth;
    global uint *bitmaps; // There are three, each with a bit for every vertex.
    local struct Tile *tile;
} Traversal;

INLINE uint word_count(uint vertex_count) {
    return (vertex_count + 31) / 32;
}

// The first two bitmaps take turns to hold the frontier. A push leaves the bits of earlier levels in them,
// which is harmless: no edge leads from there to a vertex that has not been reached.
INLINE global uint *bitmap_of(Traversal *t, uint level) {
    return t->bitmaps + level % 2 * word_count(t->vertex_count);
}

INLINE void record(Traversal *t, uint vertex, uint parent) {
    t->reached[vertex] = true;
    if (t->parents)
        t->parents[vertex] = parent;
}

INLINE void append(Traversal *t, Round now, global Round *next, const uint *reached, local Shared *shared) {
    uint tallies[TALLIES] = {0};
    frontier_append(frontier_written_by(now.number, t->pieces, t->capacity), next, reached, tallies,
                    t->offsets, shared);
}

INLINE void push(Traversal *t, Round now, uint count, global Round *next, GroupSet groups,
                 local Shared *shared) {
    global const Piece *pieces = frontier_read_by(now.number, t->pieces, t->capacity);
    uint size = batch_size(count, groups);
    for (uint first = groups.member * size; first < count; first += groups.size * size) {
        Batch batch = batch_load(pieces + first, min(size, count - first), t->offsets, shared);
        for (uint tile = 0; tile < batch.edges; tile += TILE) {
            uint from[ITEM_EDGES], to[ITEM_EDGES], level[ITEM_EDGES];
            FOR_OWN_EDGES (own) {
                Edge edge;
                batch_edge(&edge, batch, own_edge(tile, own), shared);
                from[own] = shared->vertices[edge.slot];
                to[own] = t->columns[edge.position];
            }
            FOR_OWN_EDGES (own)
                level[own] = word_read_cached(&t->levels[to[own]]);
            FOR_OWN_EDGES (own)
                if (own_edge(tile, own) >= batch.edges)
                    level[own] = 0;
                else if (level[own] == NO_VERTEX)
                    level[own] = word_compare_swap(&t->levels[to[own]], NO_VERTEX, now.level + 1);
            FOR_OWN_EDGES (own)
                if (level[own] != NO_VERTEX) {
                    to[own] = NO_VERTEX;
                } else {
                    record(t, to[own], from[own]);
                    if (MAY_PULL)
                        atomic_or(&bitmap_of(t, now.level + 1)[to[own] / 32], 1u << to[own] % 32);
                }
            append(t, now, next, to, shared);
        }
    }
}

#include "algo/traverse/search_pull.clh"

// A target that this round reaches gets a later level, so all groups give the same answer.
INLINE bool is_over(Traversal *t, Round now) {
    return now.level >= t->depth || (t->target != NO_VERTEX && word_read(&t->levels[t->target]) <= now.level);
}

// The work is measured in pieces, because the tally of edges may wrap. No bitmap has the sources, so the
// first level pushes.
INLINE void run_round(Traversal *t, Round now, global Round *next, GroupSet groups, local Shared *shared) {
    ulong pieces = is_over(t, now) ? 0 : now.tallies[TALLY_PIECES], edges = now.tallies[TALLY_EDGES];
    bool pulls = MAY_PULL && groups.size > 1 && now.level > 0 &&
                 should_pull(pieces, t->capacity - now.pieces_visited, PULL_SHARE, edges, t->vertex_count);
    bool is_unlisted = MAY_PULL && pieces > 0 && now.phase == PHASE_UNLISTED;
    // Listing a frontier takes as long as a pull that has little left to do.
    pulls |= is_unlisted && edges >= now.tallies[TALLY_OPEN_EDGES];
    bool lists = is_unlisted && !pulls;
    if (get_global_id(0) == 0) {
        next->phase = pulls ? PHASE_UNLISTED : PHASE_EARLY;
        next->level = now.level + !lists;
        next->pieces_visited = now.pieces_visited + (lists ? 0 : pieces);
    }
    if (pulls)
        pull(t, now, next, groups, shared);
    else if (lists)
        list_frontier(t, now, next, groups, shared);
    else
        push(t, now, pieces, next, groups, shared);
}

#include "algo/traverse/rounds.clh"

KERNEL start(global Round *rounds, global Piece *pieces, global uint *levels, global uint *parents,
             global uchar *reached, global uint *bitmaps, global const offset_t *offsets, ulong vertex_count,
             PICKS(sources), ulong source_count) {
    local Shared shared;
    for (uint vertex = get_global_id(0); vertex < vertex_count; vertex += get_global_size(0)) {
        bool starts_here = is_source(AS_PICKS(sources), source_count, vertex);
        levels[vertex] = starts_here ? 0 : NO_VERTEX;
        reached[vertex] = starts_here;
        if (parents)
            parents[vertex] = vertex;
    }
    FOR_EACH_ITEM (word, bitmaps ? 3 * word_count(vertex_count) : 0)
        bitmaps[word] = 0;
    rounds_start(rounds, pieces, AS_PICKS(sources), source_count, offsets, &shared);
}

KERNEL advance(ulong slot, global Round *rounds, global Piece *pieces, global uint *levels,
               global uint *parents, global uchar *reached, global uint *bitmaps,
               global const offset_t *restrict offsets, global const column_t *restrict columns,
               global const offset_t *restrict in_offsets, global const column_t *restrict in_columns,
               ulong vertex_count, ulong edge_count, ulong capacity, ulong target, ulong depth) {
    local Shared shared;
    local struct Tile tile;
    Traversal t = {.levels = levels,
                   .reached = reached,
                   .parents = parents,
                   .pieces = pieces,
                   .offsets = offsets,
                   .in_offsets = in_offsets,
                   .columns = columns,
                   .in_columns = in_columns,
                   .edge_count = edge_count,
                   .vertex_count = vertex_count,
                   .capacity = capacity,
                   .target = target,
                   .depth = depth,
                   .bitmaps = bitmaps,
                   .tile = &tile};
    run_rounds(&t, rounds, slot, &shared);
}

// Sets the flags once relax.cl has found the levels, and gives a parent to each vertex beyond the first
// level. Neighbouring items share a row.
KERNEL finish_deep(global uint *levels, global uint *parents, global uchar *reached,
                   global const offset_t *restrict offsets, global const column_t *restrict columns,
                   ulong vertex_count, ulong target, ulong depth, ulong first_level) {
    uint last_level = min((uint)depth, target == NO_VERTEX ? NO_VERTEX : levels[target]);
    uint sharers = parents ? 4 : 1;
    FOR_EACH_ITEM (item, vertex_count * sharers) {
        uint vertex = parents ? item / 4 : item, level = levels[vertex], member = item & (sharers - 1);
        if (member == 0)
            reached[vertex] = level <= last_level;
        if (!parents || level < first_level || level >= last_level)
            continue;
        for (offset_t k = offsets[vertex] + member; k < offsets[vertex + 1]; k += sharers)
            if (levels[columns[k]] == level + 1)
                word_write(&parents[columns[k]], vertex);
    }
}
