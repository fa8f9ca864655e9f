#include "base/loops.h"

#include "base/type.h"

INLINE void apply_each(Opcode opcode, TypeCode type, char *z, const char *x, const char *y, size_t count) {
    TypeCode result = scalar_result_type(opcode, type);
    size_t size = scalar_size(type);
    for (size_t k = 0; k < count; k++)
        scalar_store(
            result, z + k * scalar_size(result),
            scalar_apply(opcode, type, scalar_load(type, x + k * size), scalar_load(type, y + k * size)));
}

INLINE void cast_each(TypeCode to, TypeCode from, char *z, const char *x, size_t count) {
    for (size_t k = 0; k < count; k++)
        scalar_store(to, z + k * scalar_size(to),
                     scalar_cast(to, from, scalar_load(from, x + k * scalar_size(from))));
}

// clang-format off
#define BIND_OPERATOR(T, ctype, name) \
    static void apply_##name##_##T(void *z, const void *x, const void *y, size_t count) { \
        apply_each(OP_##name, TYPE_##T, z, x, y, count); \
    }
#define BIND_OPERATOR_ROW(name) BUILTIN_TYPES(BIND_OPERATOR, name)
#define OPERATOR_CELL(T, ctype, name) [TYPE_##T] = apply_##name##_##T,
#define OPERATOR_ROW(name) [OP_##name] = {BUILTIN_TYPES(OPERATOR_CELL, name)},
OPCODES(BIND_OPERATOR_ROW)
static const OperatorLoop operator_loops[OP_USER][TYPE_USER] = {OPCODES(OPERATOR_ROW)};

// The preprocessor cannot expand BUILTIN_TYPES inside itself.
#define CAST_TARGETS(X) \
    X(BOOL) X(INT8) X(UINT8) X(INT16) X(UINT16) X(INT32) X(UINT32) X(INT64) X(UINT64) X(FP32) X(FP64) \
    X(FP16) X(FC32) X(FC64)
#define BIND_CAST(From, ctype, To) \
    static void cast_##From##_to_##To(void *z, const void *x, size_t count) { \
        cast_each(TYPE_##To, TYPE_##From, z, x, count); \
    }
#define BIND_CAST_ROW(To) BUILTIN_TYPES(BIND_CAST, To)
#define CAST_CELL(From, ctype, To) [TYPE_##From] = cast_##From##_to_##To,
#define CAST_ROW(To) [TYPE_##To] = {BUILTIN_TYPES(CAST_CELL, To)},
CAST_TARGETS(BIND_CAST_ROW)
static const CastLoop cast_loops[TYPE_USER][TYPE_USER] = {CAST_TARGETS(CAST_ROW)};
// clang-format on

OperatorLoop operator_loop(Opcode opcode, TypeCode type) {
    return operator_loops[opcode][type];
}

CastLoop cast_loop(TypeCode to, TypeCode from) {
    return cast_loops[to][from];
}
