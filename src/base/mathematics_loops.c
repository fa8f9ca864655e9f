// Each opcode of base/mathematics.h has a loop for just the types that it takes.
#include "base/loops.h"
#include "base/mathematics.h"
#include "base/type.h"

INLINE void each_integer(Opcode op, TypeCode type, char *z, const char *x, const char *y, size_t count) {
    TypeCode second = scalar_second_type(op, type);
    size_t size = scalar_size(type);
    for (size_t k = 0; k < count; k++) {
        uint64_t left = integer_of(part_load(type, x + k * size));
        uint64_t right = integer_of(part_load(second, y + k * scalar_size(second)));
        part_store(type, z + k * size, value_of_integer(integer_mathematics(op, type, left, right)));
    }
}

INLINE void each_real(Opcode op, TypeCode type, char *z, const char *x, const char *y, size_t count) {
    TypeCode result = scalar_result_type(op, type);
    size_t size = scalar_size(type);
    for (size_t k = 0; k < count; k++)
        scalar_store(
            result, z + k * scalar_size(result),
            real_mathematics(op, type, part_load(type, x + k * size), part_load(type, y + k * size)));
}

// A complex function costs far more than choosing it for each value, so all of them share this code.
__attribute__((noinline)) static void each_complex(Opcode op, TypeCode type, char *z, const char *x,
                                                   const char *y, size_t count) {
    TypeCode result = scalar_result_type(op, type);
    size_t size = scalar_size(type);
    for (size_t k = 0; k < count; k++) {
        Value left = scalar_load(type, x + k * size);
        Value right = opcode_is_unary(op) ? left : scalar_load(type, y + k * size);
        scalar_store(result, z + k * scalar_size(result),
                     complex_mathematics(op, scalar_part_type(type), left, right));
    }
}

// An opcode has the name of this macro of <complex.h>.
#undef CMPLX

// clang-format off
// Each of these calls LOOP(type, C type, opcode, body) for the types that an opcode takes.
#define ON_INTEGERS(op) GNI_INTEGER_TYPES(LOOP, op, each_integer)
#define ON_REALS(op) GNI_REAL_TYPES(LOOP, op, each_real)
#define ON_COMPLEX(op) GNI_COMPLEX_TYPES(LOOP, op, each_complex)
#define ON_NUMBERS(op) ON_INTEGERS(op) ON_REALS(op)
#define ON_FLOATING(op) ON_REALS(op) ON_COMPLEX(op)
#define ALL_LOOPS \
    UNARY_FLOATING_OPCODES(ON_FLOATING) UNARY_REAL_OPCODES(ON_REALS) ON_COMPLEX(CARG) \
    GNI_BOOL_TYPE(LOOP, POW, each_integer) ON_NUMBERS(POW) ON_COMPLEX(POW) \
    BINARY_REAL_OPCODES(ON_REALS) LOGICAL_OPCODES(ON_NUMBERS) BIT_OPCODES(ON_INTEGERS)

#define LOOP(T, ctype, op, each) \
    static void apply_##op##_##T(void *z, const void *x, const void *y, size_t count) { \
        each(OP_##op, TYPE_##T, z, x, y, count); \
    }
ALL_LOOPS
#undef LOOP

#define LOOP(T, ctype, op, each) [OP_##op][TYPE_##T] = apply_##op##_##T,
static const OperatorLoop loops[OP_USER][TYPE_USER] = {ALL_LOOPS};
// clang-format on

OperatorLoop mathematics_loop(Opcode opcode, TypeCode type) {
    return loops[opcode][type];
}
