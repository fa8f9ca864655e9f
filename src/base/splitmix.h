// SplitMix64 (Steele, Lea and Flood, 2014) gives the same random numbers on every machine. Generated graphs
// and samples depend on its exact bits. This header uses nothing else of the library, so every layer may
// include it. It is valid as both C11 and OpenCL C.
#ifndef GRAPNEL_BASE_SPLITMIX_H
#define GRAPNEL_BASE_SPLITMIX_H

#ifdef __OPENCL_C_VERSION__
#define SPLITMIX_INLINE INLINE
#else
#include <stdint.h>
#define SPLITMIX_INLINE static inline
#endif

#define SPLITMIX_STEP ((uint64_t)0x9e3779b97f4a7c15U)

// The finaliser maps words one to one, and lets each bit of its input affect every bit of its output.
SPLITMIX_INLINE uint64_t splitmix_finalise(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

// The state starts as the seed.
SPLITMIX_INLINE uint64_t splitmix_next(uint64_t *state) {
    return splitmix_finalise(*state += SPLITMIX_STEP);
}

// This draws a number below the bound. No number's chance is off by more than 2^-64.
SPLITMIX_INLINE uint64_t splitmix_below(uint64_t *state, uint64_t bound) {
#ifdef __OPENCL_C_VERSION__
    return mul_hi(splitmix_next(state), bound);
#else
    return (uint64_t)((__uint128_t)splitmix_next(state) * bound >> 64);
#endif
}

// This gives the number at any position of the seed's sequence, counted from 0, so threads need share no
// state.
SPLITMIX_INLINE uint64_t splitmix_at(uint64_t seed, uint64_t position) {
    return splitmix_finalise(seed + (position + 1) * SPLITMIX_STEP);
}

#endif
