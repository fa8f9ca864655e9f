// A model of a matrix, and of how it lies in a buffer.
#ifndef GRAPNEL_TESTS_SCHEDULE_IMAGE_H
#define GRAPNEL_TESTS_SCHEDULE_IMAGE_H

#include "schedule/caller.h"

enum { IMAGE_SIDE = 40, IMAGE_LENGTH = 2048, IMAGE_PADDING = -77777 };

// Cells outside the part are 0.
typedef struct {
    size_t rows, columns;
    gn_part part;
    int32_t at[IMAGE_SIDE][IMAGE_SIDE];
} Picture;

Picture picture_new(size_t rows, size_t columns, gn_part part, int32_t seed);
Picture picture_product(const Picture *a, const Picture *b, gn_part part);
Picture picture_transposed(const Picture *a);
// The block keeps the part if it starts on the diagonal.
Picture picture_block(const Picture *a, size_t first_row, size_t first_column, size_t rows, size_t columns);
// An ordinary matrix, which rig_stop frees. A picture of zeros gives one without entries.
GrB_Matrix picture_upload(const Picture *a);
void picture_expect(GrB_Matrix A, const Picture *expected, const char *what);

// A buffer's elements: IMAGE_PADDING wherever the layout puts no entry.
typedef struct {
    size_t length;
    int32_t at[IMAGE_LENGTH];
} Image;

// The part that a layout has room for.
gn_part image_part(const gn_layout *layout);
Image image_of(const Picture *a, const gn_layout *layout);
cl_mem image_buffer(const Picture *a, const gn_layout *layout);
// Reads the buffer through OpenCL, after the matrix's event.
void image_expect(cl_mem memory, GrB_Matrix A, const Picture *expected, const gn_layout *layout,
                  const char *what);

#endif
