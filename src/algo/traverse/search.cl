// This is direction-optimizing breadth-first search (Beamer, Asanovic and Patterson, SC 2012). A round
// *pushes* along the frontier's edges, or *pulls*: each vertex not yet reached looks for a neighbour in the
// frontier. should_pull decides which. A vertex's level is set only once, and whoever sets it records the
// parent and adds the vertex to the next frontier.
// Bound by the host: what rounds.clh needs, PULL_SHARE, PROBES and TEAM_SIZE.
#include "algo/traverse/frontier.clh"

typedef struct {
    global uint *levels, *parents; // The parents may be missing.
    global Piece *pieces;          // These are two lists of `capacity` pieces.
    global const offset_t *offsets, *in_offsets;
    global const column_t *columns, *in_columns; // The arrays of the transpose may be missing.
    uint vertex_count, capacity;
    local ushort *waiting; // Teams will finish these vertices, counted from the tile's first.
} Traversal;

INLINE void try_visit(Traversal *t, uint vertex, uint level, uint parent) {
    bool is_first = word_compare_swap(&t->levels[vertex], NO_VERTEX, level) == NO_VERTEX;
    if (is_first && t->parents)
        t->parents[vertex] = parent;
}

INLINE void append(Traversal *t, Round now, global Round *next, const uint *reached, local Shared *shared) {
    uint tallies[TALLIES] = {0};
    frontier_append(frontier_written_by(now.number, t->pieces, t->capacity), next, reached, tallies,
                    t->offsets, shared);
}

INLINE void push(Traversal *t, Round now, global Round *next, GroupSet groups, local Shared *shared) {
    global const Piece *pieces = frontier_read_by(now.number, t->pieces, t->capacity);
    uint count = now.tallies[TALLY_PIECES], size = batch_size(count, groups);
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
                    level[own] = word_compare_swap(&t->levels[to[own]], NO_VERTEX, now.number + 1);
            FOR_OWN_EDGES (own)
                if (level[own] != NO_VERTEX)
                    to[own] = NO_VERTEX;
                else if (t->parents)
                    t->parents[to[own]] = from[own];
            append(t, now, next, to, shared);
        }
    }
}

// The first few in-edges of this item's vertices settle most of them. Those with more to try are put in
// t->waiting, which shared->ticket counts.
INLINE void probe(Traversal *t, uint level, uint tile, uint *vertices, local Shared *shared) {
    offset_t k[ITEM_EDGES], end[ITEM_EDGES];
    uint parent[ITEM_EDGES];
    FOR_OWN_EDGES (own) {
        uint vertex = vertices[own] = own_edge(tile, own);
        bool is_open = vertex < t->vertex_count && word_read_cached(&t->levels[vertex]) == NO_VERTEX;
        k[own] = is_open ? t->in_offsets[vertex] : 0;
        end[own] = is_open ? t->in_offsets[vertex + 1] : 0;
        parent[own] = NO_VERTEX;
    }
    for (uint tried = 0, has_more = true; tried < PROBES && has_more; tried++) {
        uint from[ITEM_EDGES], from_level[ITEM_EDGES];
        FOR_OWN_EDGES (own)
            from[own] = k[own] < end[own] ? t->in_columns[k[own]++] : NO_VERTEX;
        FOR_OWN_EDGES (own)
            from_level[own] = from[own] != NO_VERTEX ? word_read_cached(&t->levels[from[own]]) : NO_VERTEX;
        has_more = false;
        FOR_OWN_EDGES (own) {
            if (from_level[own] == level) {
                parent[own] = from[own];
                k[own] = end[own];
            }
            has_more |= k[own] < end[own];
        }
    }
    FOR_OWN_EDGES (own)
        if (parent[own] != NO_VERTEX) {
            word_write(&t->levels[vertices[own]], level + 1);
            if (t->parents)
                t->parents[vertices[own]] = parent[own];
        } else if (k[own] < end[own]) {
            t->waiting[atomic_inc(&shared->ticket)] = own_edge(0, own);
        } else {
            vertices[own] = NO_VERTEX;
        }
}

// A team reads the rest of each row, until one of its items has found a parent.
INLINE void search_waiting(Traversal *t, uint level, uint tile, uint count) {
    for (uint slot = get_local_id(0) / TEAM_SIZE; slot < count; slot += GROUP_SIZE / TEAM_SIZE) {
        uint vertex = tile + t->waiting[slot];
        offset_t end = t->in_offsets[vertex + 1];
        for (offset_t k = t->in_offsets[vertex] + PROBES + get_local_id(0) % TEAM_SIZE; k < end;
             k += TEAM_SIZE) {
            uint from = t->in_columns[k];
            if (word_read(&t->levels[vertex]) != NO_VERTEX)
                break;
            if (word_read_cached(&t->levels[from]) == level)
                try_visit(t, vertex, level + 1, from);
        }
    }
}

INLINE void pull(Traversal *t, Round now, global Round *next, GroupSet groups, local Shared *shared) {
    for (uint tile = groups.member * TILE; tile < t->vertex_count; tile += groups.size * TILE) {
        uint vertices[ITEM_EDGES];
        if (get_local_id(0) == 0)
            shared->ticket = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        probe(t, now.number, tile, vertices, shared);
        barrier(CLK_LOCAL_MEM_FENCE);
        search_waiting(t, now.number, tile, shared->ticket);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        FOR_OWN_EDGES (own)
            if (vertices[own] != NO_VERTEX && word_read(&t->levels[vertices[own]]) == NO_VERTEX)
                vertices[own] = NO_VERTEX;
        append(t, now, next, vertices, shared);
    }
}

// The work is measured in pieces, because the tally of edges may wrap.
INLINE void run_round(Traversal *t, Round now, global Round *next, GroupSet groups, local Shared *shared) {
    ulong pieces = now.tallies[TALLY_PIECES], edges = now.tallies[TALLY_EDGES];
    if (get_global_id(0) == 0)
        next->pieces_visited = now.pieces_visited + pieces;
    if (t->in_offsets && groups.size > 1 &&
        should_pull(pieces, t->capacity - now.pieces_visited, PULL_SHARE, edges, t->vertex_count))
        pull(t, now, next, groups, shared);
    else
        push(t, now, next, groups, shared);
}

#include "algo/traverse/rounds.clh"

// The parents, if any, follow the levels.
KERNEL start(global Round *rounds, global Piece *pieces, global uint *levels, global const offset_t *offsets,
             ulong vertex_count, ulong has_parents, ulong source) {
    FOR_EACH_ITEM (vertex, vertex_count) {
        levels[vertex] = vertex == source ? 0 : NO_VERTEX;
        if (has_parents)
            levels[vertex_count + vertex] = vertex == source ? source : NO_VERTEX;
    }
    rounds_start(rounds, pieces, source, offsets);
}

KERNEL advance(ulong slot, global Round *rounds, global Piece *pieces, global uint *levels,
               global const offset_t *restrict offsets, global const column_t *restrict columns,
               global const offset_t *restrict in_offsets, global const column_t *restrict in_columns,
               ulong vertex_count, ulong capacity, ulong has_parents) {
    local Shared shared;
    local ushort waiting[TILE];
    Traversal t = {.levels = levels,
                   .parents = has_parents ? levels + vertex_count : 0,
                   .pieces = pieces,
                   .offsets = offsets,
                   .in_offsets = in_offsets,
                   .columns = columns,
                   .in_columns = in_columns,
                   .vertex_count = vertex_count,
                   .capacity = capacity,
                   .waiting = waiting};
    run_rounds(&t, rounds, slot, &shared);
}

// Gives a parent to each vertex beyond that level. Neighbouring items share a row.
KERNEL choose_parents(global uint *levels, global const offset_t *restrict offsets,
                      global const column_t *restrict columns, ulong vertex_count, ulong first_level) {
    enum { SHARERS = 4 };
    FOR_EACH_ITEM (item, vertex_count * SHARERS) {
        uint vertex = item / SHARERS, level = levels[vertex];
        if (level == NO_VERTEX || level < first_level)
            continue;
        for (offset_t k = offsets[vertex] + item % SHARERS; k < offsets[vertex + 1]; k += SHARERS)
            if (levels[columns[k]] == level + 1)
                word_write(&levels[vertex_count + columns[k]], vertex);
    }
}
