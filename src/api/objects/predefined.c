// This file defines an object and its handle for each row of the tables in GraphBLAS_objects.h and grapnel.h.
// base/scalar.h gives the opcodes their meaning.
#include "api/objects/algebra.h"
#include "grapnel.h"

// clang-format off

#define HEAD(KIND, NAME) {.kind = (KIND), .labels = {#NAME}}

// ---- Each kind has a macro that takes the handle's name, the row's stem, the type, and the row's last columns.
// The objects are called operator_STEM_TYPE and monoid_STEM_TYPE, so that later rows can point to them.

#define RESULT_SAME(T) BUILTIN(T)
#define RESULT_BOOL(T) BUILTIN(BOOL)
#define RESULT_REAL(T) (&builtin_types[TYPE_##T == TYPE_FC32 ? TYPE_FP32 : TYPE_FP64])

#define POSITION(row, column) \
    .function.positional = true, .function.row_weight = (row), .function.column_weight = (column)
#define READS_VALUES .function.positional = false
#define READS_ROW POSITION(1, 0)
#define READS_COLUMN POSITION(0, 1)
#define READS_DIAGONAL POSITION(-1, 1)
#define READS_ROW_OF_SECOND READS_ROW, .indexes_second = true
#define READS_COLUMN_OF_SECOND READS_COLUMN, .indexes_second = true

#define DEFINE_OPERATOR(Struct, KIND, NAME, stem, T, OP, result, reads) \
    static struct Struct operator_##stem##_##T = {{ \
        .object = HEAD(KIND, NAME), .name = #NAME, .function.opcode = OP_##OP, \
        .function.z = RESULT_##result(T), .function.x = BUILTIN(T), .function.y = BUILTIN(T), READS_##reads}}; \
    struct Struct *NAME = &operator_##stem##_##T;
#define DEFINE_UnaryOp(...) DEFINE_OPERATOR(GB_UnaryOp_opaque, KIND_UNARY_OP, __VA_ARGS__)
#define DEFINE_BinaryOp(...) DEFINE_OPERATOR(GB_BinaryOp_opaque, KIND_BINARY_OP, __VA_ARGS__)
#define DEFINE_IndexUnaryOp(...) DEFINE_OPERATOR(GB_IndexUnaryOp_opaque, KIND_INDEX_UNARY_OP, __VA_ARGS__)

#define DEFINE_Monoid(NAME, stem, T, op) \
    static struct GB_Monoid_opaque monoid_##stem##_##T = {HEAD(KIND_MONOID, NAME), &operator_##op##_##T, NULL}; \
    GrB_Monoid NAME = &monoid_##stem##_##T;

#define MONOID_SAME(stem, T) &monoid_##stem##_##T
#define MONOID_BOOL(stem, T) &monoid_##stem##_BOOL
#define DEFINE_Semiring(NAME, stem, T, add, multiply, result) \
    GrB_Semiring NAME = \
        &(struct GB_Semiring_opaque){HEAD(KIND_SEMIRING, NAME), MONOID_##result(add, T), &operator_##multiply##_##T};

#define DEFINE_DESCRIPTOR(NAME, ...) \
    GrB_Descriptor NAME = &(struct GB_Descriptor_opaque){.object = HEAD(KIND_DESCRIPTOR, NAME), __VA_ARGS__};

// ---- Each form of row spells the names of its handles.

#define DEFINE_MEMBER(T, ctype, Kind, stem, ...) DEFINE_##Kind(stem##_##T, stem, T, __VA_ARGS__)
#define DEFINE_FAMILY(Kind, stem, types, ...) types(DEFINE_MEMBER, Kind, stem, __VA_ARGS__)
#define DEFINE_SINGLE(Kind, name, T, ...) DEFINE_##Kind(name, name, T, __VA_ARGS__)
#define DEFINE_GXB_MONOID(T, ctype, stem, op) DEFINE_Monoid(stem##_##T##_MONOID, stem, T, op)
#define DEFINE_GXB_MONOIDS(stem, types, op) types(DEFINE_GXB_MONOID, stem, op)

GNI_ALGEBRA(DEFINE_FAMILY, DEFINE_SINGLE, DEFINE_GXB_MONOIDS)
GNI_HALF_ALGEBRA(DEFINE_FAMILY)
GNI_DESCRIPTORS(DEFINE_DESCRIPTOR)

// Only the addresses of these two matter.
const GrB_Global GrB_GLOBAL = (GrB_Global)&(Object){.kind = KIND_GLOBAL, .labels = {"Grapnel"}};
const GrB_Index *GrB_ALL = &(const GrB_Index){0};

// clang-format on
