// A cell here holds 32 breadth-first searches, as the bits of a word. A wave is one level of them all:
// arriving<!seen> = frontier or.first A.
// Bound by the host: what visits.clh needs.
#include "algo/centrality/waves.clh"

typedef struct {
    global uint *seen;
    global uint *frontier, *arriving; // Waves alternate between two arrays.
    global double2 *terms;            // Each cell sums its distances, and counts them.
    bool is_harmonic;
} State;

// clang-format off
#define STATE global uint *seen, global uint *even, global uint *odd, global double2 *terms, ulong is_harmonic, \
    global double *result
#define AS_STATE {seen, number % 2 ? odd : even, number % 2 ? even : odd, terms, is_harmonic != 0}
// clang-format on

INLINE void scan(const Waves *w, const State *s, const Visit *visit, PathCount *sum) {
    uint bits = s->frontier[visit->cell];
    Range row = row_of(&w->out, visit->vertex);
    FOR_OWN_POSITIONS (k, row, visit) {
        uint to = cell_across(w, &w->out, k, visit->search);
        uint fresh = bits & ~word_read_cached(&s->seen[to]);
        if (fresh)
            fresh &= ~atomic_or(&s->seen[to], fresh);
        if (fresh && atomic_or(&s->arriving[to], fresh) == 0)
            wake(w, w->next, to);
    }
}

INLINE void settle(const Waves *w, const State *s, uint cell, const PathCount *sum) {
    double searches = popcount(s->frontier[cell]);
    s->frontier[cell] = 0;
    s->terms[cell] += searches * (double2)(farness_term(w->number, s->is_harmonic), w->number > 0);
}

INLINE double2 take(const Waves *w, const State *s, uint vertex, uint search) {
    uint cell = vertex * w->width + search;
    double2 terms = s->terms[cell];
    s->terms[cell] = 0;
    s->seen[cell] = 0;
    return terms;
}

#include "algo/centrality/visits.clh"

KERNEL start(WAVES, STATE) {
    const Waves w = AS_WAVES;
    FOR_EACH_ITEM (k, source_count) {
        uint cell = w.sources[k] * width + k / 32, bit = 1u << k % 32;
        atomic_or(&seen[cell], bit);
        atomic_or(&even[cell], bit);
        wake(&w, w.now, cell);
    }
}

KERNEL advance(WAVES, STATE) {
    local TeamSums sums;
    const Waves w = AS_WAVES;
    const State state = AS_STATE;
    visit_wave(&w, &state, &sums);
}

KERNEL fold(WAVES, STATE) {
    local double2 scratch[GROUP_SIZE];
    const Waves w = AS_WAVES;
    const State state = AS_STATE;
    fold_cells(&w, &state, result, result + vertex_count, scratch);
}
