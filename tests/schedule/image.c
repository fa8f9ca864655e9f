#include "schedule/image.h"

static bool is_in_part(gn_part part, size_t i, size_t j) {
    return part == GN_PART_WHOLE || i == j || (part == GN_PART_LOWER && i > j) ||
           (part == GN_PART_UPPER && i < j);
}

Picture picture_new(size_t rows, size_t columns, gn_part part, int32_t seed) {
    Picture a = {rows, columns, part, {{0}}};
    for (size_t i = 0; i < rows; i++)
        for (size_t j = 0; j < columns; j++)
            a.at[i][j] =
                is_in_part(part, i, j) ? 1 + (int32_t)(i * i + 7 * j + 31 * i + 13 * (size_t)seed) % 97 : 0;
    return a;
}

Picture picture_product(const Picture *a, const Picture *b, gn_part part) {
    Picture c = {a->rows, b->columns, part, {{0}}};
    for (size_t i = 0; i < c.rows; i++)
        for (size_t j = 0; j < c.columns; j++)
            for (size_t k = 0; k < a->columns; k++)
                c.at[i][j] += a->at[i][k] * b->at[k][j];
    return c;
}

Picture picture_transposed(const Picture *a) {
    gn_part part = a->part == GN_PART_LOWER   ? GN_PART_UPPER
                   : a->part == GN_PART_UPPER ? GN_PART_LOWER
                                              : a->part;
    Picture c = {a->columns, a->rows, part, {{0}}};
    for (size_t i = 0; i < c.rows; i++)
        for (size_t j = 0; j < c.columns; j++)
            c.at[i][j] = a->at[j][i];
    return c;
}

Picture picture_block(const Picture *a, size_t first_row, size_t first_column, size_t rows, size_t columns) {
    Picture c = {rows, columns, first_row == first_column ? a->part : GN_PART_WHOLE, {{0}}};
    for (size_t i = 0; i < rows; i++)
        for (size_t j = 0; j < columns; j++)
            c.at[i][j] = a->at[first_row + i][first_column + j];
    return c;
}

GrB_Matrix picture_upload(const Picture *a) {
    GrB_Matrix A = caller_matrix(a->rows, a->columns);
    if (a->at[0][0] != 0)
        OK(gn_matrix_upload(A, a->at, sizeof a->at / sizeof(int32_t),
                            GN_LAYOUT(.leading_dimension = IMAGE_SIDE, .part = a->part), NULL));
    return A;
}

void picture_expect(GrB_Matrix A, const Picture *expected, const char *what) {
    Picture actual = {0};
    OK(gn_matrix_download(actual.at, sizeof actual.at / sizeof(int32_t),
                          GN_LAYOUT(.format = GN_FORMAT_DENSE_BY_ROW, .leading_dimension = IMAGE_SIDE), A,
                          NULL));
    cr_expect_arr_eq(actual.at, expected->at, sizeof actual.at, "%s", what);
}

gn_part image_part(const gn_layout *layout) {
    return layout->format == GN_FORMAT_PACKED_LOWER   ? GN_PART_LOWER
           : layout->format == GN_FORMAT_PACKED_UPPER ? GN_PART_UPPER
                                                      : layout->part;
}

static size_t place_of(const Picture *a, const gn_layout *layout, size_t i, size_t j) {
    size_t leading = layout->leading_dimension;
    switch (layout->format) {
    case GN_FORMAT_PACKED_LOWER: return i + j * (2 * a->rows - j - 1) / 2;
    case GN_FORMAT_PACKED_UPPER: return i + j * (j + 1) / 2;
    case GN_FORMAT_DENSE_BY_COLUMN: return i + j * (leading ? leading : a->rows);
    default: return j + i * (leading ? leading : a->columns);
    }
}

// A buffer with an offset has some room after the matrix too.
Image image_of(const Picture *a, const gn_layout *layout) {
    Image image = {2 * layout->offset + place_of(a, layout, a->rows - 1, a->columns - 1) + 1, {0}};
    for (size_t k = 0; k < image.length; k++)
        image.at[k] = IMAGE_PADDING;
    for (size_t i = 0; i < a->rows; i++)
        for (size_t j = 0; j < a->columns; j++)
            if (is_in_part(image_part(layout), i, j))
                image.at[layout->offset + place_of(a, layout, i, j)] = a->at[i][j];
    return image;
}

cl_mem image_buffer(const Picture *a, const gn_layout *layout) {
    Image image = image_of(a, layout);
    return caller_buffer(image.at, image.length * sizeof(int32_t));
}

void image_expect(cl_mem memory, GrB_Matrix A, const Picture *expected, const gn_layout *layout,
                  const char *what) {
    Image image = image_of(expected, layout);
    rig_expect_array(caller_read_matrix(memory, A), image.at, image.length, what, 0);
}
