// This is Brandes's algorithm for a batch of sources. An *arc* is an edge on a shortest path. A cell is
// visited once, in a wave after those of all the tails of its arcs, and sums their counts of paths. The same
// waves then run backwards, and each cell sums the dependencies of the arcs that leave it.
//
// Without lengths, the waves are the levels of a breadth-first search. With them, distances.cl has run first,
// and each cell counts down the arcs for which it waits.
// Bound by the host: what visits.clh needs, and BY_LENGTH.
#include "algo/centrality/waves.clh"

#if BY_LENGTH
typedef ulong distance_t;
#else
typedef uint distance_t;
#endif

#define UNREACHED (~(distance_t)0)

typedef enum { COUNTING_ARCS, COUNTING_PATHS, SUMMING_DEPENDENCIES } Phase;

typedef struct {
    Phase phase;
    global distance_t *distances;
    global uint *awaited;
    global PathCount *paths;
    global double *dependencies;
    bool counts_ends;
} State;

// clang-format off
#define STATE global distance_t *distances, global uint *awaited, global PathCount *paths, \
    global double *dependencies, ulong counts_ends, global double *vertex_sums, global double *edge_sums
#define AS_STATE(phase) {phase, distances, awaited, paths, dependencies, counts_ends != 0}
// clang-format on

// A breadth-first search writes the levels while it counts the paths.
INLINE distance_t distance_at(const State *s, uint cell) {
#if BY_LENGTH
    return s->distances[cell];
#else
    return word_read_cached(&s->distances[cell]);
#endif
}

INLINE bool is_arc(distance_t from, distance_t to, const Edges *edges, ulong position) {
#if BY_LENGTH
    return from < to && as_ulong(extend_path(as_double(from), edges->lengths[position])) == to;
#else
    return from < to && from + 1 == to;
#endif
}

INLINE void sum_arcs_in(const Waves *w, const State *s, const Visit *visit, distance_t own, PathCount *sum) {
    Range row = row_of(&w->in, visit->vertex);
    FOR_OWN_POSITIONS (k, row, visit) {
        uint from = cell_across(w, &w->in, k, visit->search);
        if (!is_arc(distance_at(s, from), own, &w->in, k))
            continue;
        if (s->phase == COUNTING_ARCS)
            sum->mantissa++;
        else
            path_count_add(sum, s->paths[from].mantissa, s->paths[from].scale);
    }
}

INLINE void wake_heads(const Waves *w, const State *s, const Visit *visit, distance_t own) {
    Range row = row_of(&w->out, visit->vertex);
    FOR_OWN_POSITIONS (k, row, visit) {
        uint to = cell_across(w, &w->out, k, visit->search);
#if BY_LENGTH
        if (is_arc(own, distance_at(s, to), &w->out, k) && atomic_dec(&s->awaited[to]) == 1)
            wake(w, w->next, to);
#else
        if (distance_at(s, to) == UNREACHED) {
            word_write(&s->distances[to], own + 1);
            wake(w, w->next, to);
        }
#endif
    }
}

INLINE void sum_arcs_out(const Waves *w, const State *s, const Visit *visit, distance_t own, PathCount *sum) {
    Range row = row_of(&w->out, visit->vertex);
    FOR_OWN_POSITIONS (k, row, visit) {
        uint to = cell_across(w, &w->out, k, visit->search);
        if (is_arc(own, s->distances[to], &w->out, k))
            sum->mantissa += edge_dependency(&s->paths[visit->cell], &s->paths[to], s->dependencies[to]);
    }
}

INLINE void scan(const Waves *w, const State *s, const Visit *visit, PathCount *sum) {
    distance_t own = BY_LENGTH ? distance_at(s, visit->cell) : w->number;
    if (s->phase == SUMMING_DEPENDENCIES)
        sum_arcs_out(w, s, visit, own, sum);
    else
        sum_arcs_in(w, s, visit, own, sum);
    if (s->phase == COUNTING_PATHS)
        wake_heads(w, s, visit, own);
}

// The first wave has the sources, each of which has one path.
INLINE void settle(const Waves *w, const State *s, uint cell, const PathCount *sum) {
    if (s->phase == COUNTING_ARCS) {
        s->awaited[cell] = (uint)sum->mantissa;
    } else if (s->phase == COUNTING_PATHS) {
        s->paths[cell].mantissa = w->number == 0 ? 1 : sum->mantissa;
        s->paths[cell].scale = sum->scale;
    } else {
        s->dependencies[cell] = sum->mantissa;
    }
}

INLINE double2 take(const Waves *w, const State *s, uint vertex, uint search) {
    uint cell = vertex * w->width + search;
    distance_t distance = s->distances[cell];
    if (distance == UNREACHED)
        return 0;
    s->distances[cell] = UNREACHED;
    return vertex_dependency(s->dependencies[cell], distance == 0, s->counts_ends);
}

#include "algo/centrality/visits.clh"

#if BY_LENGTH
KERNEL wake_reached(WAVES, STATE) {
    const Waves w = AS_WAVES;
    FOR_EACH_ITEM (item, vertex_count * TEAM_SIZE) {
        uint vertex = item / TEAM_SIZE;
        for (uint search = item % TEAM_SIZE; touched[vertex] && search < width; search += TEAM_SIZE)
            if (distances[vertex * width + search] != UNREACHED)
                wake(&w, w.now, vertex * width + search);
    }
}

KERNEL count_arcs(WAVES, STATE) {
    local TeamSums sums;
    const Waves w = AS_WAVES;
    const State state = AS_STATE(COUNTING_ARCS);
    visit_wave(&w, &state, &sums);
}
#endif

KERNEL start(WAVES, STATE) {
    const Waves w = AS_WAVES;
    FOR_EACH_ITEM (search, source_count) {
        distances[w.sources[search] * width + search] = 0;
        wake(&w, w.now, w.sources[search] * width + search);
    }
}

KERNEL advance(WAVES, STATE) {
    local TeamSums sums;
    const Waves w = AS_WAVES;
    const State state = AS_STATE(COUNTING_PATHS);
    open_next_wave(&w);
    visit_wave(&w, &state, &sums);
}

KERNEL retreat(WAVES, STATE) {
    local TeamSums sums;
    const Waves w = AS_WAVES;
    const State state = AS_STATE(SUMMING_DEPENDENCIES);
    visit_wave(&w, &state, &sums);
}

KERNEL fold_edges(WAVES, STATE) {
    const Waves w = AS_WAVES;
    FOR_EACH_ITEM (k, index_at(w.out.offsets, vertex_count)) {
        if (!touched[index_at(w.out.columns, k)])
            continue;
        uint from = segment_of(w.out.offsets, vertex_count, k) * width, to = cell_across(&w, &w.out, k, 0);
        double sum = 0;
        for (uint search = 0; search < source_count; search++, from++, to++)
            if (is_arc(distances[from], distances[to], &w.out, k))
                sum += edge_dependency(&paths[from], &paths[to], dependencies[to]);
        edge_sums[k] += sum;
    }
}

// Without sums for the vertices, this only clears the cells.
KERNEL fold(WAVES, STATE) {
    local double2 scratch[GROUP_SIZE];
    const Waves w = AS_WAVES;
    const State state = AS_STATE(SUMMING_DEPENDENCIES);
    fold_cells(&w, &state, vertex_sums, 0, scratch);
}
