#include "base/simd.h"

static SimdLevel limit = SIMD_WIDE;

SimdLevel simd_level(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return limit;
#endif
    return SIMD_BASELINE;
}

void simd_limit(SimdLevel widest) {
    limit = widest;
}
