// Each item follows a chain of random reads through a table of 2^bits words, and then multiplies and adds.
// With many items this times a device's throughput, with few its latency, and with no steps a bare launch.

KERNEL probe(global uint *table, ulong bits, ulong reads, ulong products) {
    uint state = (uint)get_global_id(0);
    for (uint k = 0; k < reads; k++) {
        state = (state ^ state >> 15) * 0x9e3779b1u + 1;
        state += table[state >> (32 - bits)];
    }
    float8 sums = (float8)(0, 1, 2, 3, 4, 5, 6, 7) + (float)(state % 4);
    for (uint k = 0; k < products; k += 32) {
#pragma unroll
        for (uint repeat = 0; repeat < 4; repeat++)
            sums = mad(sums, 0.5f, 1.0f);
    }
    // No sum is ever negative, but a compiler cannot know that, and so keeps the work.
    if (any(sums < 0))
        table[0] = state;
}
