// A group computes one block of C = A B on plus-times, and each of its warps DOWN x ACROSS *patches* of that
// block. A patch has 8 rows and 16 columns, of which each lane holds a square of 2 x 2. That is the shape in
// which NVIDIA's tensor cores multiply doubles, and floats are widened to use them too. Without tensor cores,
// each lane computes its own squares.
//
// DEPTH inner indices at a time pass through local memory, and the next are fetched meanwhile. A long inner
// dimension is cut into *slices*, whose products a second kernel adds in order.
// Bound by the host: element_t, sum_t, USES_TENSOR_CORES, DOWN, ACROSS, WARPS_ACROSS, OVERLAPS_STEPS,
// A_IS_BY_COLUMN, HAS_ALIGNED_PAIRS.

#if element_t_SIZE == 8
typedef double2 ElementPair;
#else
typedef float2 ElementPair;
#endif

#if sum_t_SIZE == 8
typedef double2 Pair;
#else
typedef float2 Pair;
#endif

#define DEPTH 8
#define PATCHES (DOWN * ACROSS)
#define BLOCK_ROWS (GROUP_SIZE / LANES / WARPS_ACROSS * DOWN * 8)
#define BLOCK_COLUMNS (WARPS_ACROSS * ACROSS * 16)

// ---- Panels. One has the operand's lines as they lie in memory, with padding that keeps a warp's reads in
// different banks.

#define A_LINES (A_IS_BY_COLUMN ? DEPTH : BLOCK_ROWS)
#define A_PAIRS (A_IS_BY_COLUMN ? BLOCK_ROWS / 2 : DEPTH / 2)
#define A_PITCH (A_PAIRS + A_IS_BY_COLUMN)
#define B_PAIRS (BLOCK_COLUMNS / 2)
#define B_PITCH (B_PAIRS + 1)
#define FETCHES(pairs) (((pairs) + GROUP_SIZE - 1) / GROUP_SIZE)

typedef struct {
    Pair a[A_LINES * A_PITCH], b[DEPTH * B_PITCH];
} Panels;

typedef struct {
    ElementPair a[FETCHES(A_LINES * A_PAIRS)], b[FETCHES(DEPTH * B_PAIRS)];
} Fetched;

// This is what remains of an operand, from the corner of the next panel on.
typedef struct {
    global const element_t *corner;
    uint stride;
    int lines, length;
} Operand;

// A panel has only a short piece of each row of A. So NVIDIA's L2 cache is asked for the following ones too.
INLINE ElementPair load_aligned_pair(global const element_t *first) {
    ElementPair pair;
#if HAS_PTX >= 8 && element_t_SIZE == 8
    __asm__ volatile("ld.global.nc.L2::256B.v2.f64 {%0,%1}, [%2];" : "=d"(pair.x), "=d"(pair.y) : "l"(first));
#elif HAS_PTX >= 8
    __asm__ volatile("ld.global.nc.L2::256B.v2.f32 {%0,%1}, [%2];" : "=f"(pair.x), "=f"(pair.y) : "l"(first));
#else
    pair = *(global const ElementPair *)first;
#endif
    return pair;
}

INLINE void fetch_panel(ElementPair *fetched, const Operand *from, uint lines, uint pairs,
                        element_t padding) {
#pragma unroll
    for (uint i = 0; i < FETCHES(lines * pairs); i++) {
        uint number = i * GROUP_SIZE + get_local_id(0);
        int line = number / pairs, at = number % pairs * 2;
        global const element_t *first = from->corner + (ulong)line * from->stride + at;
        bool is_in_panel = lines * pairs % GROUP_SIZE == 0 || line < (int)lines;
        ElementPair pair = (ElementPair)padding;
        if (is_in_panel && line < from->lines && at < from->length)
            pair = HAS_ALIGNED_PAIRS ? load_aligned_pair(first)
                                     : (ElementPair)(first[0], at + 1 < from->length ? first[1] : padding);
        fetched[i] = pair;
    }
}

INLINE void advance(Operand *operand, bool by_lines) {
    operand->corner += by_lines ? (ulong)DEPTH * operand->stride : DEPTH;
    operand->lines -= by_lines ? DEPTH : 0;
    operand->length -= by_lines ? 0 : DEPTH;
}

// The product of the two paddings is -0, which changes no sum.
INLINE void fetch(Fetched *next, Operand *a, Operand *b) {
    fetch_panel(next->a, a, A_LINES, A_PAIRS, -0.0F);
    fetch_panel(next->b, b, DEPTH, B_PAIRS, 0.0F);
    advance(a, A_IS_BY_COLUMN);
    advance(b, true);
}

INLINE void stage_panel(local Pair *panel, const ElementPair *fetched, uint lines, uint pairs, uint pitch) {
#pragma unroll
    for (uint i = 0; i < FETCHES(lines * pairs); i++) {
        uint number = i * GROUP_SIZE + get_local_id(0);
        if (lines * pairs % GROUP_SIZE == 0 || number < lines * pairs)
            panel[number / pairs * pitch + number % pairs] = (Pair)(fetched[i].x, fetched[i].y);
    }
}

INLINE void stage(local Panels *panels, const Fetched *next) {
    stage_panel(panels->a, next->a, A_LINES, A_PAIRS, A_PITCH);
    stage_panel(panels->b, next->b, DEPTH, B_PAIRS, B_PITCH);
}

// Returns A(row, 2 pair) and A(row, 2 pair + 1).
INLINE Pair pair_of_a(local const Panels *panels, uint row, uint pair) {
    local const sum_t *column = (local const sum_t *)(panels->a + 2 * pair * A_PITCH) + row;
    return A_IS_BY_COLUMN ? (Pair)(column[0], column[2 * A_PITCH]) : panels->a[row * A_PITCH + pair];
}

// ---- Patches. A square is its upper pair and then its lower one.

// These give the corner of the warp's first patch, and that of the lane's square in a patch.
// clang-format off
INLINE uint warp_row(void) { return (uint)get_local_id(0) / LANES / WARPS_ACROSS * DOWN * 8; }
INLINE uint warp_column(void) { return (uint)get_local_id(0) / LANES % WARPS_ACROSS * ACROSS * 16; }
INLINE uint lane_row(void) { return (uint)get_local_id(0) % 4 * 2; }
INLINE uint lane_column(void) { return (uint)get_local_id(0) % LANES / 4 * 2; }
// clang-format on

#if USES_TENSOR_CORES

// One instruction adds all of a step's inner indices to the transpose of a patch. A lane supplies two of
// those indices, for its own two columns of B and for one of the patch's rows of A.
typedef struct {
    Pair a[DOWN], b[2 * ACROSS];
} Fragments;

INLINE void load_fragments(Fragments *own, local const Panels *panels) {
    uint pair = lane_row() / 2;
#pragma unroll
    for (uint j = 0; j < 2 * ACROSS; j++)
        own->b[j] = panels->b[(2 * pair + j % 2) * B_PITCH + (warp_column() + lane_column()) / 2 + j / 2 * 8];
#pragma unroll
    for (uint i = 0; i < DOWN; i++)
        own->a[i] = pair_of_a(panels, warp_row() + i * 8 + lane_column() / 2, pair);
}

INLINE void add_fragments(sum_t *sums, const Fragments *own, uint first_patch, uint end_patch) {
#pragma unroll
    for (uint patch = first_patch; patch < end_patch; patch++) {
        sum_t *square = sums + 4 * patch;
        Pair a = own->a[patch / ACROSS], even = own->b[patch % ACROSS * 2],
             odd = own->b[patch % ACROSS * 2 + 1];
        __asm__ volatile("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64"
                         " {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
                         : "+d"(square[0]), "+d"(square[2]), "+d"(square[1]), "+d"(square[3])
                         : "d"(even.x), "d"(even.y), "d"(odd.x), "d"(odd.y), "d"(a.x), "d"(a.y));
    }
}

INLINE void add_panels(sum_t *sums, local const Panels *panels) {
    Fragments own;
    load_fragments(&own, panels);
    add_fragments(sums, &own, 0, PATCHES);
}

#else

INLINE void add_panels(sum_t *sums, local const Panels *panels) {
    UNROLL_ON_GPU
    for (uint pair = 0; pair < DEPTH / 2; pair++) {
        local const Pair *b = panels->b + 2 * pair * B_PITCH + (warp_column() + lane_column()) / 2;
        UNROLL_ON_GPU
        for (uint k = 0; k < 2 * PATCHES; k++) {
            Pair a = pair_of_a(panels, warp_row() + k / 2 / ACROSS * 8 + lane_row() + k % 2, pair);
            Pair even = b[k / 2 % ACROSS * 8], odd = b[k / 2 % ACROSS * 8 + B_PITCH];
            sums[2 * k] = fma(a.y, odd.x, fma(a.x, even.x, sums[2 * k]));
            sums[2 * k + 1] = fma(a.y, odd.y, fma(a.x, even.y, sums[2 * k + 1]));
        }
    }
}

#endif

// ---- Steps. At the start, the first step's panels are in local memory, and the second's are in `next`.

#if OVERLAPS_STEPS

// A group that fills its compute unit has no other to work while it waits. So half of a step's instructions
// come after its barrier, and run while the next step's fragments are loaded.
INLINE void add_terms(sum_t *sums, local Panels *panels, Fetched *next, Operand *a, Operand *b, int terms) {
    Fragments fragments[2];
    load_fragments(&fragments[0], &panels[0]);
    for (; terms > 0; terms -= 2 * DEPTH)
#pragma unroll
        for (uint current = 0; current < 2; current++) {
            stage(&panels[current ^ 1], next);
            fetch(next, a, b);
            add_fragments(sums, &fragments[current], 0, PATCHES / 2);
            barrier(CLK_LOCAL_MEM_FENCE);
            load_fragments(&fragments[current ^ 1], &panels[current ^ 1]);
            add_fragments(sums, &fragments[current], PATCHES / 2, PATCHES);
        }
}

#else

INLINE void add_terms(sum_t *sums, local Panels *panels, Fetched *next, Operand *a, Operand *b, int terms) {
    for (uint current = 0; terms > 0; terms -= DEPTH, current ^= 1) {
        stage(&panels[current ^ 1], next);
        fetch(next, a, b);
        add_panels(sums, &panels[current]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

#endif

INLINE void store_block(global element_t *corner, ulong stride, const sum_t *sums, int rows, int columns) {
#pragma unroll
    for (uint k = 0; k < 2 * PATCHES; k++) {
        int row = warp_row() + k / 2 / ACROSS * 8 + lane_row() + k % 2;
        int column = warp_column() + k / 2 % ACROSS * 16 + lane_column();
        global element_t *cell = corner + row * stride + column;
        if (row >= rows || column >= columns)
            continue;
        if (HAS_ALIGNED_PAIRS) {
            *(global ElementPair *)cell = (ElementPair)((element_t)sums[2 * k], (element_t)sums[2 * k + 1]);
        } else {
            cell[0] = sums[2 * k];
            if (column + 1 < columns)
                cell[1] = sums[2 * k + 1];
        }
    }
}

// The product of each slice follows that of the one before in `c`.
KERNEL multiply_patches(global element_t *restrict c, LAYOUT(c), global const element_t *restrict a_values,
                        LAYOUT(a), global const element_t *restrict b_values, LAYOUT(b), ulong rows,
                        ulong columns, ulong inner, ulong blocks_across, ulong blocks, ulong slice_length) {
    local Panels panels[2];
    uint block = (uint)get_group_id(0) % (uint)blocks, slice = (uint)get_group_id(0) / (uint)blocks;
    ulong top = block / (uint)blocks_across * BLOCK_ROWS, left = block % (uint)blocks_across * BLOCK_COLUMNS;
    ulong first = slice * slice_length;
    int height = rows - top, width = columns - left, terms = lesser(slice_length, inner - first);
    Operand a = {a_values + a_offset + (A_IS_BY_COLUMN ? first * a_stride + top : top * a_stride + first),
                 a_stride, A_IS_BY_COLUMN ? terms : height, A_IS_BY_COLUMN ? height : terms};
    Operand b = {b_values + b_offset + first * b_stride + left, b_stride, terms, width};

    sum_t sums[4 * PATCHES];
#pragma unroll
    for (uint k = 0; k < 4 * PATCHES; k++)
        sums[k] = -0.0F;
    Fetched next;
    fetch(&next, &a, &b);
    stage(&panels[0], &next);
    fetch(&next, &a, &b);
    barrier(CLK_LOCAL_MEM_FENCE);
    add_terms(sums, panels, &next, &a, &b, terms);
    store_block(c + c_offset + (slice * rows + top) * c_stride + left, c_stride, sums, height, width);
}

KERNEL add_slice_products(global element_t *restrict c, LAYOUT(c), global const element_t *restrict products,
                          ulong cells, ulong columns, ulong slices) {
    FOR_EACH_ITEM (cell, cells) {
        sum_t sum = -0.0F;
#pragma unroll 8
        for (ulong slice = 0; slice < slices; slice++)
            sum += products[slice * cells + cell];
        c[c_offset + cell / columns * c_stride + cell % columns] = sum;
    }
}
