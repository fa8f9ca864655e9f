// User-defined types and operators, each compiled here and also kept as text for the device.
#ifndef GRAPNEL_TESTS_USER_TYPES_H
#define GRAPNEL_TESTS_USER_TYPES_H

#include "grapnel_core.h"

// Defines something, and name_source as its text.
#define WITH_SOURCE(name, ...) \
    __VA_ARGS__ __attribute__((unused)) static const char name##_source[] = #__VA_ARGS__;

// The map x -> scale * x + shift, and the number of maps that it was composed of.
// clang-format off
WITH_SOURCE(Affine, typedef struct { uint32_t scale, shift, count; } Affine;)
WITH_SOURCE(ThreeBytes, typedef struct { uint8_t at[3]; } ThreeBytes;)
WITH_SOURCE(Quad, typedef struct { uint32_t at[4]; } Quad;)
// clang-format on

typedef struct {
    GxB_binary_function function;
    const char *name, *source;
} UserOperator;

// Associative. Only the sums commute, and their identity is all zeros.
extern const UserOperator affine_composition, affine_sum, three_bytes_sum, quad_sum, large_sum;
static const Affine affine_identity = {1, 0, 0};

// The caller frees it.
GrB_BinaryOp user_operator_new(const UserOperator *op, GrB_Type type);

#endif
