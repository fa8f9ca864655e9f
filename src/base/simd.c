#include "base/simd.h"

static SimdLevel limit = SIMD_WIDEST;

SimdLevel simd_level(void) {
#ifdef __x86_64__
    if (limit == SIMD_WIDEST && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq"))
        return SIMD_WIDEST;
    if (limit != SIMD_BASELINE && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return SIMD_WIDE;
#endif
    return SIMD_BASELINE;
}

void simd_limit(SimdLevel widest) {
    limit = widest;
}
