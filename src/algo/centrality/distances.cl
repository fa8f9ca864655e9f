// These kernels find the distances from a batch of sources by length. A cell is woken whenever its distance
// falls. It follows its edges only once it is within the *horizon*, and until then wakes itself again. The
// horizon moves on by a fixed pace in each wave, and jumps over gaps, so few cells follow their edges twice.
// Distances are not negative, and so compare as their bits do.
// Bound by the host: what visits.clh needs.
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#include "algo/centrality/waves.clh"

typedef struct {
    global ulong *distances;
    double horizon;
    bool is_harmonic;
} State;

// This may return an earlier value, except to the cell's own visit in a later wave.
INLINE ulong read_distance(global ulong *distance) {
#if HAS_PTX
    return *distance;
#else
    return atom_add(distance, 0);
#endif
}

// Returns whether the offer has lowered the distance.
INLINE bool lower_distance(global ulong *distance, ulong offer) {
    for (ulong known = read_distance(distance); offer < known;) {
        ulong found = atom_cmpxchg(distance, known, offer);
        if (found == known)
            return true;
        known = found;
    }
    return false;
}

INLINE void wake_at(const Waves *w, uint cell, ulong distance) {
    uint nearness = ~(uint)(distance >> 32);
    if (nearness > word_read_cached(&w->next->nearness))
        atomic_max(&w->next->nearness, nearness);
    wake(w, w->next, cell);
}

INLINE void scan(const Waves *w, const State *s, const Visit *visit, PathCount *sum) {
    double distance = as_double(read_distance(&s->distances[visit->cell]));
    if (distance > s->horizon) {
        if (visit->member == 0)
            wake_at(w, visit->cell, as_ulong(distance));
        return;
    }
    Range row = row_of(&w->out, visit->vertex);
    FOR_OWN_POSITIONS (k, row, visit) {
        uint to = cell_across(w, &w->out, k, visit->search);
        ulong offer = as_ulong(extend_path(distance, w->out.lengths[k]));
        if (lower_distance(&s->distances[to], offer))
            wake_at(w, to, offer);
    }
}

INLINE void settle(const Waves *w, const State *s, uint cell, const PathCount *sum) {}

INLINE double2 take(const Waves *w, const State *s, uint vertex, uint search) {
    ulong distance = s->distances[vertex * w->width + search];
    s->distances[vertex * w->width + search] = ULONG_MAX;
    if (distance == ULONG_MAX || w->sources[search] == vertex)
        return 0;
    return (double2)(farness_term(as_double(distance), s->is_harmonic), 1);
}

#include "algo/centrality/visits.clh"

KERNEL start(WAVES, global ulong *distances, ulong pace) {
    const Waves w = AS_WAVES;
    FOR_EACH_ITEM (search, source_count) {
        distances[w.sources[search] * width + search] = 0;
        wake(&w, w.now, w.sources[search] * width + search);
    }
}

// A horizon that outran the searches would let every cell follow its edges many times.
INLINE double next_horizon(double horizon, double nearest, double pace) {
    enum { MOST_LEAD = 8 };
    return clamp(horizon, nearest, nearest + MOST_LEAD * pace) + pace;
}

// The pace comes as the bits of a double.
KERNEL advance(WAVES, global ulong *distances, ulong pace) {
    local TeamSums sums;
    const Waves w = AS_WAVES;
    double nearest = w.now->nearness ? as_double(upsample(~w.now->nearness, UINT_MAX)) : 0;
    const State state = {distances, next_horizon(w.now->horizon, nearest, as_double(pace)), false};
    if (get_global_id(0) == 0)
        w.next->horizon = state.horizon;
    visit_wave(&w, &state, &sums);
}

KERNEL fold(WAVES, global ulong *distances, ulong is_harmonic, global double *result) {
    local double2 scratch[GROUP_SIZE];
    const Waves w = AS_WAVES;
    const State state = {distances, 0, is_harmonic != 0};
    fold_cells(&w, &state, result, result + vertex_count, scratch);
}
