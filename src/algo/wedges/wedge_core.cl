// The *core* is the vertices of highest rank, and a vertex's *place* counts down from the highest. Edges lead
// to lower places, so none leaves the core, and its rows are stored as bits. These kernels count the closed
// wedges whose middle is in the core. Lanes hold the core's part of row i as bits, and AND it with each
// middle row. In a skewed graph, that is most of the wedges at 128 a step. Bound by the host: offset_t,
// column_t, LARGEST_CORE.

// A chunk is a uint4 of bits. Chunk c of a row belongs to lane c % LANES.
#define CHUNK_BITS 128u
#define OWN_CHUNKS ((LARGEST_CORE + LANES * CHUNK_BITS - 1) / (LANES * CHUNK_BITS))
#define FOR_OWN_CHUNKS(own) UNROLL_ON_GPU for (uint own = 0; own < OWN_CHUNKS; own++)
#define TEAMS (GROUP_SIZE / LANES)

typedef struct {
    global const offset_t *offsets;
    global const column_t *columns;
    Indices ranks;
    uint vertex_count, size, row_chunks;
} Core;

#define CORE_PARAMETERS                                                                               \
    global const offset_t *restrict offsets, global const column_t *restrict columns, INDICES(ranks), \
        ulong vertex_count, ulong core_size
#define AS_CORE \
    { offsets, columns, AS_INDICES(ranks), vertex_count, core_size, divide_up(core_size, CHUNK_BITS) }

INLINE uint place_of_end(const Core *core, offset_t edge) {
    return core->vertex_count - 1 - index_at(core->ranks, core->columns[edge]);
}

KERNEL set_bits(global uint *bits, INDICES(by_rank), CORE_PARAMETERS) {
    Core core = AS_CORE;
    for (uint place = get_global_id(0) / LANES; place < core.size; place += get_global_size(0) / LANES) {
        uint row = index_at(AS_INDICES(by_rank), vertex_count - 1 - place);
        for (offset_t k = offsets[row] + get_local_id(0) % LANES; k < offsets[row + 1]; k += LANES) {
            uint end = place_of_end(&core, k);
            atomic_or(&bits[place * core.row_chunks * 4 + end / 32], 1u << end % 32);
        }
    }
}

// A lane reads only the chunks in which it has a bit. Row k has no bit from k on.
INLINE uint count_shared(const Core *core, global const uint4 *bits, const uint4 *chunks, uint middle) {
    uint count = 0;
    FOR_OWN_CHUNKS(own) {
        uint chunk = own * LANES + get_local_id(0) % LANES;
        if (chunk * CHUNK_BITS < middle && (chunks[own].x | chunks[own].y | chunks[own].z | chunks[own].w)) {
            uint4 counts = popcount(bits[middle * core->row_chunks + chunk] & chunks[own]);
            count += counts.x + counts.y + counts.z + counts.w;
        }
    }
    return count;
}

// The lanes mark their row in local memory, and each takes its chunks from there. The marks are also the list
// of the middles, and `used` tells which of their words are not 0.
typedef struct {
    uint words[OWN_CHUNKS * LANES * 4], used[OWN_CHUNKS * 4];
} Marks;

INLINE void mark_row(const Core *core, uint row, local Marks *marks) {
    offset_t end = core->offsets[min(row + 1, core->vertex_count)];
    for (offset_t k = core->offsets[min(row, core->vertex_count)] + get_local_id(0) % LANES; k < end;
         k += LANES) {
        uint place = place_of_end(core, k);
        if (place < core->size && !atomic_or(&marks->words[place / 32], 1u << place % 32))
            atomic_or(&marks->used[place / 1024], 1u << place / 32 % 32);
    }
}

INLINE void clear_marks(local Marks *marks) {
    uint lane = get_local_id(0) % LANES;
    FOR_OWN_CHUNKS(own)
    vstore4((uint4)0, own * LANES + lane, marks->words);
    if (lane < OWN_CHUNKS * 4)
        marks->used[lane] = 0;
}

// Clears the highest bit, and returns its number.
INLINE uint take_bit(uint *word) {
    uint bit = 31 - clz(*word);
    *word ^= 1u << bit;
    return bit;
}

INLINE ulong count_marked(const Core *core, global const uint4 *bits, local const Marks *marks) {
    uint4 chunks[OWN_CHUNKS];
    FOR_OWN_CHUNKS(own)
    chunks[own] = vload4(own * LANES + get_local_id(0) % LANES, marks->words);
    uint count = 0;
    for (uint part = 0; part < OWN_CHUNKS * 4; part++)
        for (uint used = marks->used[part]; used;) {
            uint number = part * 32 + take_bit(&used);
            for (uint word = marks->words[number]; word;)
                count += count_shared(core, bits, chunks, number * 32 + take_bit(&word));
        }
    return count;
}

KERNEL_ON_LANES count_by_bits(global ulong *sums, global const uint4 *restrict bits, CORE_PARAMETERS) {
    local ulong scratch[GROUP_SIZE];
    local Marks marks_of_teams[TEAMS] __attribute__((aligned(16)));
    local Marks *marks = &marks_of_teams[get_local_id(0) / LANES];
    Core core = AS_CORE;
    ulong count = 0, total;
    for (uint first = get_group_id(0) * TEAMS; first < vertex_count; first += get_num_groups(0) * TEAMS) {
        clear_marks(marks);
        lanes_barrier();
        mark_row(&core, first + get_local_id(0) / LANES, marks);
        lanes_barrier();
        count += count_marked(&core, bits, marks);
        lanes_barrier();
    }
    group_exclusive_sum(count, &total, scratch);
    if (get_local_id(0) == 0)
        sums[get_group_id(0)] = total;
}
