// These bits travel with a pattern or a mask that is a kernel's argument. Both host code and OpenCL C include
// this file.
#ifndef GRAPNEL_BASE_PATTERN_FLAGS_H
#define GRAPNEL_BASE_PATTERN_FLAGS_H

enum { OFFSETS_ARE_WIDE = 1, COLUMNS_ARE_WIDE = 2, ROWS_ARE_WIDE = 4, MASK_IS_COMPLEMENTED = 8 };

#endif
