// The cells of a matrix's parts, for models.
#ifndef GRAPNEL_TESTS_PARTS_H
#define GRAPNEL_TESTS_PARTS_H

#include "grapnel_core.h"

static inline bool part_has_cell(gn_part part, GrB_Index i, GrB_Index j) {
    return part == GN_PART_WHOLE || i == j || part == (i > j ? GN_PART_LOWER : GN_PART_UPPER);
}

// The cells that a format can hold.
static inline gn_part part_held_by(gn_format format) {
    return format == GN_FORMAT_PACKED_LOWER   ? GN_PART_LOWER
           : format == GN_FORMAT_PACKED_UPPER ? GN_PART_UPPER
                                              : GN_PART_WHOLE;
}

static inline bool is_packed_format(gn_format format) {
    return part_held_by(format) != GN_PART_WHOLE;
}

#endif
