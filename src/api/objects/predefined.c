// This file defines an object and its handle for each row of the tables in the public headers.
// base/opcode.h lists the opcodes.
#include "api/objects/algebra.h"
#include "grapnel_core.h"

// clang-format off

#define HEAD(KIND, NAME) {.kind = (KIND), .labels = {#NAME}}

// ---- Each kind has a macro that takes the handle's name, the row's stem, the type, and the row's last columns.
// The objects are called KIND_STEM_TYPE, so that later rows can point to them.

#define RESULT_SAME(T) BUILTIN(T)
#define RESULT_BOOL(T) BUILTIN(BOOL)
#define RESULT_REAL(T) (&builtin_types[TYPE_##T == TYPE_FC32 ? TYPE_FP32 : TYPE_FP64])
#define RESULT_COMPLEX(T) (&builtin_types[TYPE_##T == TYPE_FP32 ? TYPE_FC32 : TYPE_FC64])
#define SECOND_INPUT(OP, T) (&builtin_types[OP_##OP == OP_BSHIFT ? TYPE_INT8 : TYPE_##T])

#define POSITION(row, column) \
    .function.positional = true, .function.row_weight = (row), .function.column_weight = (column)
#define READS_VALUES .function.positional = false
#define READS_SWAPPED_VALUES .function.flipped = true
#define READS_ROW POSITION(1, 0)
#define READS_COLUMN POSITION(0, 1)
#define READS_DIAGONAL POSITION(-1, 1)
#define READS_FLIPPED_DIAGONAL POSITION(1, -1)
#define READS_ROW_OF_SECOND READS_ROW, .indexes_second = true
#define READS_COLUMN_OF_SECOND READS_COLUMN, .indexes_second = true

#define DEFINE_OPERATOR(Kind, KIND, NAME, stem, T, OP, result, reads) \
    static struct GB_##Kind##_opaque Kind##_##stem##_##T = {{ \
        .object = HEAD(KIND, NAME), .name = #NAME, .function.opcode = OP_##OP, \
        .function.z = RESULT_##result(T), .function.x = BUILTIN(T), .function.y = SECOND_INPUT(OP, T), \
        READS_##reads}}; \
    GrB_##Kind NAME = &Kind##_##stem##_##T;
#define DEFINE_UnaryOp(...) DEFINE_OPERATOR(UnaryOp, KIND_UNARY_OP, __VA_ARGS__)
#define DEFINE_BinaryOp(...) DEFINE_OPERATOR(BinaryOp, KIND_BINARY_OP, __VA_ARGS__)
#define DEFINE_IndexUnaryOp(...) DEFINE_OPERATOR(IndexUnaryOp, KIND_INDEX_UNARY_OP, __VA_ARGS__)

#define DEFINE_Monoid(NAME, stem, T, add) \
    static struct GB_Monoid_opaque Monoid_##stem##_##T = {HEAD(KIND_MONOID, NAME), .op = &BinaryOp_##add##_##T}; \
    GrB_Monoid NAME = &Monoid_##stem##_##T;

#define MONOID_SAME(stem, T) &Monoid_##stem##_##T
#define MONOID_BOOL(stem, T) &Monoid_##stem##_BOOL
#define DEFINE_Semiring(NAME, stem, T, add, multiply, result) \
    static struct GB_Semiring_opaque Semiring_##stem##_##T = { \
        HEAD(KIND_SEMIRING, NAME), MONOID_##result(add, T), &BinaryOp_##multiply##_##T}; \
    GrB_Semiring NAME = &Semiring_##stem##_##T;

#define AGAINST_THUNK true
#define AGAINST_ZERO false
#define DEFINE_SELECT_OP(NAME, OP, reads, against) \
    GxB_SelectOp NAME = &(struct GB_SelectOp_opaque){ \
        {.object = HEAD(KIND_SELECT_OP, NAME), .name = #NAME, .function.opcode = OP_##OP, READS_##reads}, \
        AGAINST_##against};

#define DEFINE_DESCRIPTOR(NAME, ...) \
    GrB_Descriptor NAME = &(struct GB_Descriptor_opaque){.object = HEAD(KIND_DESCRIPTOR, NAME), __VA_ARGS__};

// ---- Each form of row spells the names of its handles.

#define DEFINE_MEMBER(T, ctype, Kind, stem, ...) DEFINE_##Kind(stem##_##T, stem, T, __VA_ARGS__)
#define DEFINE_FAMILY(Kind, stem, types, ...) types(DEFINE_MEMBER, Kind, stem, __VA_ARGS__)
#define DEFINE_SINGLE(Kind, name, T, ...) DEFINE_##Kind(name, name, T, __VA_ARGS__)
#define DEFINE_GXB_MONOID(T, ctype, stem, op) DEFINE_Monoid(stem##_##T##_MONOID, stem, T, op)
#define DEFINE_GXB_MONOIDS(stem, types, op) types(DEFINE_GXB_MONOID, stem, op)

#define RENAME_MEMBER(T, ctype, Kind, stem, original) GrB_##Kind stem##_##T = &Kind##_##original##_##T;
#define RENAME_FAMILY(Kind, stem, types, original) types(RENAME_MEMBER, Kind, stem, original)
#define RENAME_MONOID(T, ctype, stem, original) GrB_Monoid stem##_##T##_MONOID = &Monoid_##original##_##T;
#define RENAME_MONOIDS(stem, types, original) types(RENAME_MONOID, stem, original)

// NOLINTNEXTLINE(bugprone-branch-clone): the second input of an INT8 operator is INT8 either way.
GNI_ALGEBRA(DEFINE_FAMILY, DEFINE_SINGLE, DEFINE_GXB_MONOIDS)
GNI_OTHER_NAMES(RENAME_FAMILY, RENAME_MONOIDS)
GNI_HALF_ALGEBRA(DEFINE_FAMILY)
GNI_DESCRIPTORS(DEFINE_DESCRIPTOR)
GNI_SELECT_OPS(DEFINE_SELECT_OP)

// No value has this type, so any call but a build refuses the operator.
static Type no_type = {.code = TYPE_USER, .size = 1, .name = "GxB_IGNORE_DUP, which only a build takes"};
GrB_BinaryOp GxB_IGNORE_DUP = &(struct GB_BinaryOp_opaque){{
    .object = HEAD(KIND_BINARY_OP, GxB_IGNORE_DUP), .name = "GxB_IGNORE_DUP",
    .function = {.opcode = OP_SECOND, .z = &no_type, .x = &no_type, .y = &no_type}}};

// Only the addresses of these two matter.
const GrB_Global GrB_GLOBAL = (GrB_Global)&(Object){.kind = KIND_GLOBAL, .labels = {"Grapnel"}};
const GrB_Index *GrB_ALL = &(const GrB_Index){0};

// clang-format on
