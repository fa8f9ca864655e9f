// Each item has one cell of the mask, and a team computes its items' cells together. For each cell, the
// team's items read neighbouring quads of the two rows. They then exchange their partial sums, so that each
// adds up and stores its own cell. Bound by the host: what mxm_recipe binds, TEAM, QUAD.

// A quad is the elements that one instruction loads. Only operands that have arrays get quads of several.
#if QUAD > 1
typedef uint4 a_word, b_word;
#else
typedef a_t a_word;
typedef b_t b_word;
#endif

typedef struct {
    global const a_word *a_values;
    global const b_word *b_values;
    a_t a_iso;
    b_t b_iso;
} Operands;

INLINE sum_t dot_of_quads(const Operands *in, ulong in_a, ulong in_b) {
#if QUAD > 1
    union {
        a_word word;
        a_t at[QUAD];
    } x = {in->a_values[in_a]};
    union {
        b_word word;
        b_t at[QUAD];
    } y = {in->b_values[in_b]};
    sum_t sum = multiply(x.at[0], y.at[0], 0, 0);
#pragma unroll
    for (uint i = 1; i < QUAD; i++)
        sum = add(sum, multiply(x.at[i], y.at[i], 0, 0), 0, 0);
    return sum;
#else
    return multiply(VALUE_AT(in->a, in_a), VALUE_AT(in->b, in_b), 0, 0);
#endif
}

// A row has at least as many quads as a team has items, so no partial sum is empty. Items past the last cell
// repeat that one.
KERNEL sample_products(global sum_t *sums, global uchar *allowed, MASK(mask), VALUES(a_t, a), VALUES(b_t, b),
                       ulong quads, ulong count) {
    local ulong a_starts[GROUP_SIZE], b_starts[GROUP_SIZE];
    local sum_t partials[GROUP_SIZE][TEAM + 1]; // The spare column keeps the items' rows in different banks.
    const Operands in = {(global const a_word *)a_values, (global const b_word *)b_values, a_iso, b_iso};
    Mask mask = AS_MASK(mask);
    uint item = get_local_id(0), lane = item % TEAM, first = item - lane;
    ulong cell = lesser(get_global_id(0), count - 1), row = pattern_row(mask.pattern, cell);
    a_starts[item] = row * quads;
    b_starts[item] = index_at(mask.pattern.columns, cell) * quads;
    barrier(CLK_LOCAL_MEM_FENCE);

    sum_t own[TEAM];
    UNROLL_ON_GPU
    for (uint k = 0; k < TEAM; k++)
        own[k] = dot_of_quads(&in, a_starts[first + k] + lane, b_starts[first + k] + lane);
    for (ulong quad = lane + TEAM; quad < quads; quad += TEAM) {
        UNROLL_ON_GPU
        for (uint k = 0; k < TEAM; k++)
            own[k] =
                add(own[k], dot_of_quads(&in, a_starts[first + k] + quad, b_starts[first + k] + quad), 0, 0);
    }
    UNROLL_ON_GPU
    for (uint k = 0; k < TEAM; k++)
        partials[first + k][lane] = own[k];
    barrier(CLK_LOCAL_MEM_FENCE);

    sum_t sum = partials[item][0];
    for (uint k = 1; k < TEAM; k++)
        sum = add(sum, partials[item][k], 0, 0);
    if (get_global_id(0) < count && sums)
        sums[cell] = sum;
    if (get_global_id(0) < count && allowed)
        allowed[cell] = mask_allows(mask, cell);
}
