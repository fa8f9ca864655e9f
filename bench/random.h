// Random values as pure functions of a seed and a position, so that any thread can make or check any of them.
#ifndef BENCH_RANDOM_H
#define BENCH_RANDOM_H

#include <stdint.h>

// The finaliser of SplitMix64 (Steele, Lea and Flood, 2014).
static inline uint64_t scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

static inline uint64_t random_bits(uint64_t seed, uint64_t position) {
    return scramble(scramble(seed) + (position + 1) * 0x9e3779b97f4a7c15u);
}

// Uniform in (0, 1].
static inline float random_fraction(uint64_t seed, uint64_t position) {
    return (float)((random_bits(seed, position) >> 40) + 1) * 0x1p-24f;
}

static inline float random_entry(uint64_t seed, uint32_t row, uint32_t column) {
    return random_fraction(seed, (uint64_t)row << 32 | column);
}

#endif
