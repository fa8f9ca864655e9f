// What comes before the bindings and the kernel file in every program.
// The host has defined GROUP_SIZE, HAS_FP64, HAS_EXTRA_TYPES, IS_GPU on a GPU, IS_RUSTICL under Mesa,
// MAY_USE_SUB_GROUPS where those have passed the self-test, and HAS_PTX, which is NVIDIA's major compute
// capability or 0.

#pragma OPENCL FP_CONTRACT OFF
#if HAS_FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#include "base/pattern.h"

#include "base/layout.h"
#include "base/pattern_flags.h"
#include "base/scalar.h"
#include "opencl/lanes.clh"

// The value of any type of up to 8 bytes but a half, from its bits in the low end of a word.
INLINE Value value_of_word(TypeCode type, ulong word) {
    return integer_value(type, word);
}

#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void

// A kernel that leans on the lane primitives asks for sub-groups as large as the lanes. Others may have
// better uses for their registers.
#if HAS_SUB_GROUPS && defined(cl_intel_required_subgroup_size)
#define KERNEL_ON_LANES __attribute__((intel_reqd_sub_group_size(LANES))) KERNEL
#else
#define KERNEL_ON_LANES KERNEL
#endif

// For a loop with barriers. Unrolled, it keeps its arrays in registers, but a CPU driver compiles it slowly.
#ifdef IS_GPU
#define UNROLL_ON_GPU _Pragma("unroll")
#else
#define UNROLL_ON_GPU
#endif

// A GPU reads a cell before it knows whether that has an entry. Checkers, which run on CPUs, would object.
#ifdef IS_GPU
#define READS_GAPS true
#else
#define READS_GAPS false
#endif

// A launch may have fewer items than there is work.
#define FOR_EACH_ITEM(k, count) for (ulong k = get_global_id(0); k < (count); k += get_global_size(0))

// A struct with pointers cannot be an argument. So each X(name) declares the parameters that the host's
// argument of that kind fills in, and AS_X(name) puts them together.
// clang-format off
#define INDICES(name) global void *name##_data, ulong name##_wide
#define AS_INDICES(name) ((Indices){name##_data, name##_wide != 0})

#define PICKS(name) INDICES(name##_list), ulong name##_first, ulong name##_step
#define AS_PICKS(name) ((Picks){AS_INDICES(name##_list), name##_first, name##_step})

// A launch pays for each argument, whatever its size. So the numbers of a pattern or a mask make one: its
// lines, its columns, its truth bits, and the flags of base/pattern_flags.h.
#define PATTERN(name) global void *name##_offsets_data, global void *name##_columns_data, global void *name##_rows_data, \
    global const uchar *name##_present, ulong4 name##_numbers
#define HAS_FLAG(numbers, flag) (((numbers).w & (flag)) != 0)
#define AS_PATTERN(name) ((Pattern){{name##_offsets_data, HAS_FLAG(name##_numbers, OFFSETS_ARE_WIDE)}, \
    {name##_columns_data, HAS_FLAG(name##_numbers, COLUMNS_ARE_WIDE)}, {name##_rows_data, HAS_FLAG(name##_numbers, ROWS_ARE_WIDE)}, \
    name##_present, name##_numbers.x, name##_numbers.y})

#define MASK(name) PATTERN(name), global const void *name##_values
#define AS_MASK(name) ((Mask){AS_PATTERN(name), name##_values, name##_numbers.z, HAS_FLAG(name##_numbers, MASK_IS_COMPLEMENTED)})

#define BAND(name) long name##_low, long name##_high
#define AS_BAND(name) ((Band){name##_low, name##_high})

#define LAYOUT(name) ulong name##_offset, ulong name##_stride, long name##_curve, ulong name##_by_column, BAND(name)
#define AS_LAYOUT(name) ((Layout){name##_offset, name##_stride, name##_curve, name##_by_column, AS_BAND(name)})

// An iso value comes as an argument, so it never needs a transfer.
#define VALUES(type, name) global const type *restrict name##_values, type name##_iso
#define VALUE_AT(name, position) (name##_values ? name##_values[position] : name##_iso)
// clang-format on
