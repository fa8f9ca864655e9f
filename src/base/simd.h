// Vector instructions are chosen at run time. A loop that gains from them is compiled for each level from one
// inline body, and called through a table indexed by simd_level(). All do the same operations in the same
// order, and so give the same numbers, unless the body asks for fused multiply-add.
#ifndef GRAPNEL_BASE_SIMD_H
#define GRAPNEL_BASE_SIMD_H

// Wide is AVX2 with FMA, and widest is AVX-512. Other processors have only their baseline.
typedef enum { SIMD_BASELINE, SIMD_WIDE, SIMD_WIDEST, SIMD_LEVELS } SimdLevel;

// SIMD_DEFINE makes static functions name_baseline and name_wide of one call, and SIMD_TABLE lists them. The
// few loops that arithmetic limits use SIMD_DEFINE_ALL and SIMD_TABLE_ALL, which add name_widest. Their call
// sees its own `level` as a constant.
// clang-format off
#define SIMD_BODY(own_level, call) { const SimdLevel level __attribute__((unused)) = own_level; call; }
#ifdef __x86_64__
#define SIMD_DEFINE(name, parameters, call) \
    static void name##_baseline parameters SIMD_BODY(SIMD_BASELINE, call) \
    __attribute__((target("avx2,fma"))) static void name##_wide parameters SIMD_BODY(SIMD_WIDE, call)
#define SIMD_TABLE(name) {name##_baseline, name##_wide, name##_wide}
#define SIMD_DEFINE_ALL(name, parameters, call) \
    SIMD_DEFINE(name, parameters, call) \
    __attribute__((target("fma,avx512f,avx512bw,avx512dq"))) static void name##_widest parameters SIMD_BODY(SIMD_WIDEST, call)
#define SIMD_TABLE_ALL(name) {name##_baseline, name##_wide, name##_widest}
#else
#define SIMD_DEFINE(name, parameters, call) static void name##_baseline parameters SIMD_BODY(SIMD_BASELINE, call)
#define SIMD_TABLE(name) {name##_baseline}
#define SIMD_DEFINE_ALL SIMD_DEFINE
#define SIMD_TABLE_ALL SIMD_TABLE
#endif
// clang-format on

// This is the lowest level at which fma() is one instruction.
#if defined(__FMA__) || defined(__ARM_FEATURE_FMA)
#define SIMD_FIRST_WITH_FMA SIMD_BASELINE
#else
#define SIMD_FIRST_WITH_FMA SIMD_WIDE
#endif

// This is the widest level that the processor has and the limit allows.
SimdLevel simd_level(void);
// Tests may set the limit while no other thread is in the library.
void simd_limit(SimdLevel widest);

#endif
