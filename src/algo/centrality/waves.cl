// These kernels start a traversal, and list the cells of each of its waves.
// Bound by the host: LIGHT_EDGES.
#include "algo/centrality/waves.clh"

INLINE void clear_wave(global Wave *wave) {
    Wave blank = {0};
    if (get_global_id(0) == 0)
        *wave = blank;
}

KERNEL rewind_waves(WAVES) {
    clear_wave(slots);
}

INLINE uint lowest_bit(uint bits) {
    return 31 - clz(bits & -bits);
}

INLINE bool is_heavy(const Edges *edges, uint vertex) {
    return edges->offsets.data &&
           index_at(edges->offsets, vertex + 1) - index_at(edges->offsets, vertex) > LIGHT_EDGES;
}

// Marks the vertices of a word's cells as touched, and returns the bits of the heavy ones.
INLINE uint touch_vertices(const Waves *w, uint word, uint bits) {
    uint heavy = 0;
    while (bits) {
        uint vertex = (word * CELLS_PER_WORD + lowest_bit(bits)) / w->width;
        uint end = (vertex + 1) * w->width - word * CELLS_PER_WORD;
        uint own = end < CELLS_PER_WORD ? bits & ((1u << end) - 1) : bits;
        word_write(&w->touched[vertex], 1);
        heavy |= is_heavy(&w->out, vertex) || is_heavy(&w->in, vertex) ? own : 0;
        bits ^= own;
    }
    return heavy;
}

INLINE void list_bits(const Waves *w, uint weight_class, uint place, uint word, uint bits) {
    for (; bits; bits &= bits - 1)
        *listed_cell(w, weight_class, place++) = word * CELLS_PER_WORD + lowest_bit(bits);
}

// A group reserves its part of each list with one atomic.
KERNEL collect(WAVES) {
    local uint counts[WEIGHT_CLASSES], starts[WEIGHT_CLASSES];
    const Waves w = AS_WAVES;
    uint item = get_local_id(0), count = w.now->words;
    clear_wave(w.next);
    if (item < WEIGHT_CLASSES)
        counts[item] = 0;
    for (uint first = get_group_id(0) * GROUP_SIZE; first < count; first += get_global_size(0)) {
        uint word = 0, bits = 0;
        if (first + item < count) {
            word = words[first + item];
            bits = awake[word];
            awake[word] = 0;
        }
        uint heavy = touch_vertices(&w, word, bits), light = bits ^ heavy;
        barrier(CLK_LOCAL_MEM_FENCE);
        uint light_place = light ? atomic_add(&counts[LIGHT], popcount(light)) : 0;
        uint heavy_place = heavy ? atomic_add(&counts[HEAVY], popcount(heavy)) : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < WEIGHT_CLASSES) {
            starts[item] = counts[item] ? atomic_add(&w.now->counts[item], counts[item]) : 0;
            counts[item] = 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        list_bits(&w, LIGHT, starts[LIGHT] + light_place, word, light);
        list_bits(&w, HEAVY, starts[HEAVY] + heavy_place, word, heavy);
    }
}
