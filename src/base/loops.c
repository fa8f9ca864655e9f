#include "base/loops.h"

#include "base/simd.h"
#include "base/type.h"

// The test of the sign in scalar.h becomes a branch that is not vectorised. fabs gives the same bits.
INLINE Value apply_one(Opcode opcode, TypeCode type, Value x, Value y) {
    if (opcode == OP_ABS && type == TYPE_FP32)
        return value_of_fp32(fabsf(x.fp32));
    if (opcode == OP_ABS && type == TYPE_FP64)
        return value_of_fp64(fabs(x.fp64));
    return scalar_apply(opcode, type, x, y);
}

INLINE void apply_each(Opcode opcode, TypeCode type, char *z, const char *x, const char *y, size_t count) {
    TypeCode result = scalar_result_type(opcode, type);
    size_t size = scalar_size(type);
    for (size_t k = 0; k < count; k++)
        scalar_store(
            result, z + k * scalar_size(result),
            apply_one(opcode, type, scalar_load(type, x + k * size), scalar_load(type, y + k * size)));
}

INLINE void cast_each(TypeCode to, TypeCode from, char *z, const char *x, size_t count) {
    for (size_t k = 0; k < count; k++)
        scalar_store(to, z + k * scalar_size(to),
                     scalar_cast(to, from, scalar_load(from, x + k * scalar_size(from))));
}

// The type is bound first, so that the compiler drops the others' code before it makes a copy for each loop.
// clang-format off
#define BIND_TYPE(T, ctype, unused) \
    INLINE void apply_each_##T(Opcode opcode, void *z, const void *x, const void *y, size_t count) { \
        apply_each(opcode, TYPE_##T, z, x, y, count); \
    } \
    INLINE void cast_each_##T(TypeCode to, void *z, const void *x, size_t count) { \
        cast_each(to, TYPE_##T, z, x, count); \
    }
BUILTIN_TYPES(BIND_TYPE, ~)

// Only the common types have wide loops.
#define COMMON_TYPES(X, with) \
    X(BOOL, with) X(INT32, with) X(UINT32, with) X(INT64, with) X(UINT64, with) X(FP32, with) X(FP64, with)
#define RARE_TYPES(X, with) \
    X(INT8, with) X(UINT8, with) X(INT16, with) X(UINT16, with) X(FP16, with) X(FC32, with) X(FC64, with)

#define OPERANDS (void *z, const void *x, const void *y, size_t count)
#define COMMON_OPERATOR(T, op) SIMD_DEFINE(apply_##op##_##T, OPERANDS, apply_each_##T(OP_##op, z, x, y, count))
#define RARE_OPERATOR(T, op) static void apply_##op##_##T OPERANDS { apply_each_##T(OP_##op, z, x, y, count); }
#define BIND_OPERATOR(op) COMMON_TYPES(COMMON_OPERATOR, op) RARE_TYPES(RARE_OPERATOR, op)
BASIC_OPCODES(BIND_OPERATOR)

#define COMMON_CELL(T, stem) [TYPE_##T] = SIMD_TABLE(stem##_##T),
#define RARE_CELL(T, stem) [TYPE_##T] = {stem##_##T, stem##_##T, stem##_##T},
#define OPERATOR_ROW(op) [OP_##op] = {COMMON_TYPES(COMMON_CELL, apply_##op) RARE_TYPES(RARE_CELL, apply_##op)},
static const OperatorLoop operator_loops[OP_SQRT][TYPE_USER][SIMD_LEVELS] = {BASIC_OPCODES(OPERATOR_ROW)};

// The preprocessor cannot expand a list of types inside itself.
#define CAST_TARGETS(X) \
    X(BOOL, COMMON) X(INT32, COMMON) X(UINT32, COMMON) X(INT64, COMMON) X(UINT64, COMMON) X(FP32, COMMON) \
    X(FP64, COMMON) X(INT8, RARE) X(UINT8, RARE) X(INT16, RARE) X(UINT16, RARE) X(FP16, RARE) X(FC32, RARE) \
    X(FC64, RARE)
#define OPERAND (void *z, const void *x, size_t count)
#define COMMON_CAST(From, To) SIMD_DEFINE(cast_to_##To##_##From, OPERAND, cast_each_##From(TYPE_##To, z, x, count))
#define RARE_CAST(From, To) static void cast_to_##To##_##From OPERAND { cast_each_##From(TYPE_##To, z, x, count); }
#define BIND_CAST(To, kind) COMMON_TYPES(kind##_CAST, To) RARE_TYPES(RARE_CAST, To)
CAST_TARGETS(BIND_CAST)

#define CAST_ROW(To, kind) [TYPE_##To] = {COMMON_TYPES(kind##_CELL, cast_to_##To) RARE_TYPES(RARE_CELL, cast_to_##To)},
static const CastLoop cast_loops[TYPE_USER][TYPE_USER][SIMD_LEVELS] = {CAST_TARGETS(CAST_ROW)};

// Halves are computed as floats, so these two casts are frequent too.
SIMD_DEFINE_ALL(widen_halves, OPERAND, cast_each_FP16(TYPE_FP32, z, x, count))
SIMD_DEFINE_ALL(round_to_halves, OPERAND, cast_each_FP32(TYPE_FP16, z, x, count))
static const CastLoop widening[SIMD_LEVELS] = SIMD_TABLE_ALL(widen_halves);
static const CastLoop rounding[SIMD_LEVELS] = SIMD_TABLE_ALL(round_to_halves);
// clang-format on

OperatorLoop operator_loop(Opcode opcode, TypeCode type) {
    return opcode_is_mathematics(opcode) ? mathematics_loop(opcode, type)
                                         : operator_loops[opcode][type][simd_level()];
}

CastLoop cast_loop(TypeCode to, TypeCode from) {
    if (to == TYPE_FP32 && from == TYPE_FP16)
        return widening[simd_level()];
    if (to == TYPE_FP16 && from == TYPE_FP32)
        return rounding[simd_level()];
    return cast_loops[to][from][simd_level()];
}
