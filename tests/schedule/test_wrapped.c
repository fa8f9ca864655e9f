// The caller's dense and packed buffers, in each layout, as inputs and as outputs.
#include "schedule/image.h"
#include "support/dice.h"

// Past the edge of a tile, in each direction.
enum { ROWS = 35, COLUMNS = 19, INNER = 18, CUT = 7 };

typedef struct {
    const char *name;
    gn_layout layout;
} Case;

// clang-format off
#define CASE(...) {#__VA_ARGS__, {.struct_size = sizeof(gn_layout), __VA_ARGS__}}
// clang-format on

static const Case cases[] = {
    CASE(.format = GN_FORMAT_DENSE_BY_ROW),
    CASE(.leading_dimension = 37, .offset = 5),
    CASE(.format = GN_FORMAT_DENSE_BY_COLUMN),
    CASE(.format = GN_FORMAT_DENSE_BY_COLUMN, .leading_dimension = 38, .offset = 3),
    CASE(.format = GN_FORMAT_DENSE_BY_COLUMN, .leading_dimension = 36, .part = GN_PART_LOWER),
    CASE(.format = GN_FORMAT_PACKED_LOWER),
    CASE(.format = GN_FORMAT_PACKED_UPPER, .offset = 3),
};

// A wrapped buffer, and what it holds at first.
typedef struct {
    const Case *kind;
    gn_part part;
    Picture picture;
    cl_mem memory;
    GrB_Matrix matrix;
} Target;

// A triangle is always square.
static Target target_new(const Case *kind, size_t columns) {
    Target target = {.kind = kind, .part = image_part(&kind->layout)};
    target.picture = picture_new(ROWS, target.part == GN_PART_WHOLE ? columns : ROWS, target.part, 0);
    target.memory = image_buffer(&target.picture, &kind->layout);
    target.matrix = caller_wrap(ROWS, target.picture.columns, target.memory, &kind->layout);
    return target;
}

static void expect_in_buffer(const Target *target, const Picture *expected) {
    image_expect(target->memory, target->matrix, expected, &target->kind->layout, target->kind->name);
}

static void for_each_case(void (*check)(const Target *target), size_t columns) {
    for (size_t k = 0; k < LENGTH_OF(cases); k++) {
        Target target = target_new(&cases[k], columns);
        check(&target);
    }
}

static Picture picture_like(const Target *target, int32_t seed) {
    return picture_new(ROWS, target->picture.columns, target->part, seed);
}

static void check_input(const Target *target) {
    gn_format format = GN_FORMAT_AUTO, given = target->kind->layout.format;
    OK(gn_matrix_get_format(&format, target->matrix));
    cr_expect_eq(format, given ? given : GN_FORMAT_DENSE_BY_ROW, "%s", target->kind->name);

    // Written behind its back, which only a matrix that is this memory can see.
    Picture a = picture_like(target, 1), b = picture_new(a.columns, INNER, GN_PART_WHOLE, 2);
    Image image = image_of(&a, &target->kind->layout);
    caller_write(target->memory, image.at, image.length * sizeof(int32_t));
    OK(gn_cl_matrix_mark_changed(target->matrix, NULL));
    GrB_Matrix B = picture_upload(&b), C = caller_matrix(ROWS, INNER);
    uint64_t moved = bytes_transferred();
    square_multiply(C, target->matrix, B);
    cr_expect_lt(bytes_transferred() - moved, ROWS * sizeof(int32_t), "%s", target->kind->name);
    Picture c = picture_product(&a, &b, GN_PART_WHOLE);
    picture_expect(C, &c, target->kind->name);
    picture_expect(target->matrix, &a, target->kind->name);
    expect_in_buffer(target, &a);
}

TEST_ON(opencl, exchange, a_wrapped_buffer_is_read_where_it_lies) {
    for_each_case(check_input, COLUMNS);
}

static void check_mxm(const Target *target) {
    size_t inner = target->part == GN_PART_WHOLE ? INNER : ROWS;
    Picture a = picture_new(ROWS, inner, target->part, 1),
            b = picture_new(inner, target->picture.columns, target->part, 2);
    Picture c = picture_product(&a, &b, target->part);
    GrB_Matrix A = picture_upload(&a), B = picture_upload(&b);
    square_multiply(target->matrix, A, B);
    expect_in_buffer(target, &c);

    OK(GrB_mxm(target->matrix, NULL, GrB_PLUS_INT32, GrB_PLUS_TIMES_SEMIRING_INT32, A, B, NULL));
    for (size_t i = 0; i < c.rows; i++)
        for (size_t j = 0; j < c.columns; j++)
            c.at[i][j] *= 2;
    expect_in_buffer(target, &c);
}

TEST_ON(opencl, exchange, mxm_writes_a_wrapped_buffer) {
    for_each_case(check_mxm, COLUMNS);
}

static void check_transpose(const Target *target) {
    Picture c = picture_like(target, 1), a = picture_transposed(&c);
    OK(GrB_transpose(target->matrix, NULL, NULL, picture_upload(&a), NULL));
    expect_in_buffer(target, &c);
}

TEST_ON(opencl, exchange, transpose_writes_a_wrapped_buffer) {
    for_each_case(check_transpose, COLUMNS);
}

static void check_join(const Target *target) {
    Picture c = picture_like(target, 1);
    GrB_Matrix tiles[4];
    for (size_t k = 0; k < 4; k++) {
        size_t down = k / 2, across = k % 2;
        Picture tile = picture_block(&c, down * CUT, across * CUT, down ? c.rows - CUT : CUT,
                                     across ? c.columns - CUT : CUT);
        tiles[k] = picture_upload(&tile);
    }
    OK(GxB_Matrix_concat(target->matrix, tiles, 2, 2, NULL));
    expect_in_buffer(target, &c);
}

TEST_ON(opencl, exchange, join_writes_a_wrapped_buffer) {
    for_each_case(check_join, COLUMNS);
}

static void check_copy(const Target *target) {
    Picture a = picture_like(target, 1), b = picture_like(target, 2);
    GrB_Matrix A = picture_upload(&a);
    OK(gn_matrix_copy(target->matrix, A, NULL, NULL));
    expect_in_buffer(target, &a);

    Image image = image_of(&b, GN_LAYOUT(.part = target->part));
    OK(gn_matrix_upload(target->matrix, image.at, image.length,
                        GN_LAYOUT(.format = GN_FORMAT_DENSE_BY_ROW, .part = target->part), NULL));
    expect_in_buffer(target, &b);
    picture_expect(A, &a, target->kind->name);
}

TEST_ON(opencl, exchange, copy_writes_a_wrapped_buffer) {
    for_each_case(check_copy, COLUMNS);
}

static void check_aliased(const Target *target) {
    GrB_Matrix C = target->matrix;
    Picture c = picture_product(&target->picture, &target->picture, target->part);
    square_multiply(C, C, C);
    expect_in_buffer(target, &c);
    OK(gn_matrix_copy(C, C, NULL, NULL));
    OK(GxB_Matrix_concat(C, &C, 1, 1, NULL));
    expect_in_buffer(target, &c);

    // The other triangle has nowhere to go.
    GIVES(target->part == GN_PART_WHOLE ? GrB_SUCCESS : GrB_INVALID_VALUE,
          GrB_transpose(C, NULL, NULL, C, NULL));
    if (target->part == GN_PART_WHOLE)
        c = picture_transposed(&c);
    expect_in_buffer(target, &c);
    picture_expect(C, &c, target->kind->name);
}

TEST_ON(opencl, exchange, a_wrapped_buffer_may_be_input_and_output) {
    for_each_case(check_aliased, ROWS);
}

TEST_ON(opencl, exchange, two_matrices_may_wrap_one_buffer) {
    Target target = target_new(&cases[0], ROWS);
    GrB_Matrix by_column =
        caller_wrap(ROWS, ROWS, target.memory, GN_LAYOUT(.format = GN_FORMAT_DENSE_BY_COLUMN));
    Picture a = picture_transposed(&target.picture), c = picture_product(&a, &a, GN_PART_WHOLE);
    square_multiply(target.matrix, by_column, by_column);
    expect_in_buffer(&target, &c);
    OK(gn_cl_matrix_mark_changed(by_column, NULL));
    OK(gn_matrix_copy(target.matrix, by_column, NULL, NULL));
    c = picture_transposed(&c);
    expect_in_buffer(&target, &c);

    cl_mem memory = BUFFER_OF(1, 2, 3, 4, 5, 6);
    GrB_Matrix first = caller_wrap(2, 2, memory, NULL),
               shifted = caller_wrap(2, 2, memory, GN_LAYOUT(.offset = 2));
    OK(gn_matrix_copy(shifted, first, NULL, NULL));
    ARRAY_HOLDS(caller_read_matrix(memory, shifted), 1, 2, 1, 2, 3, 4);
    OK(gn_cl_matrix_mark_changed(first, NULL));
    GrB_Matrix rows[] = {caller_wrap(1, 2, memory, GN_LAYOUT(.offset = 4)), caller_wrap(1, 2, memory, NULL)};
    OK(GxB_Matrix_concat(first, rows, 2, 1, NULL));
    ARRAY_HOLDS(caller_read_matrix(memory, first), 3, 4, 1, 2, 3, 4);
}

TEST_ON(opencl, exchange, a_sub_buffer_is_the_same_memory_as_its_parent) {
    Target target = target_new(&cases[0], ROWS);
    cl_buffer_region all = {0, sizeof(int32_t) * ROWS * ROWS};
    cl_mem part = clCreateSubBuffer(target.memory, 0, CL_BUFFER_CREATE_TYPE_REGION, &all, NULL);
    OK(GrB_transpose(target.matrix, NULL, NULL, caller_wrap(ROWS, ROWS, part, NULL), NULL));
    Picture c = picture_transposed(&target.picture);
    expect_in_buffer(&target, &c);
    CL_OK(clReleaseMemObject(part));
}

TEST_ON(opencl, exchange, mxv_and_join_write_a_wrapped_vector) {
    cl_mem plain = BUFFER_OF(1, 10), strided = BUFFER_OF(-1, 0, -1, -1, 0, -1),
           joined = BUFFER_OF(-1, 0, 0, 0, 0);
    GrB_Vector u = caller_wrap_vector(2, plain, NULL);
    GrB_Vector w = caller_wrap_vector(2, strided, GN_LAYOUT(.leading_dimension = 3, .offset = 1));
    GrB_Matrix A = square_of(1, 2, 3, 4),
               L = caller_wrap(2, 2, BUFFER_OF(1, 2, 3), GN_LAYOUT(.format = GN_FORMAT_PACKED_LOWER));
    OK(GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, u, NULL));
    ARRAY_HOLDS(caller_read_vector(strided, w), -1, 21, -1, -1, 43, -1);
    OK(GrB_mxv(u, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, L, u, NULL));
    ARRAY_HOLDS(caller_read_vector(plain, u), 1, 32);
    OK(GrB_vxm(w, NULL, GrB_PLUS_INT32, GrB_PLUS_TIMES_SEMIRING_INT32, u, A, NULL));
    ARRAY_HOLDS(caller_read_vector(strided, w), -1, 118, -1, -1, 173, -1);

    GrB_Vector both = caller_wrap_vector(4, joined, GN_LAYOUT(.offset = 1));
    OK(gn_vector_concat(both, (GrB_Vector[]){w, u}, 2));
    ARRAY_HOLDS(caller_read_vector(joined, both), -1, 118, 173, 1, 32);
}

// The CPU computes, and only the copy into the buffer may be the device's.
TEST_ON(cpu, exchange, results_from_the_cpu_land_in_a_wrapped_buffer) {
    void (*const checks[])(const Target *) = {check_mxm, check_transpose, check_join, check_copy,
                                              check_aliased};
    for (size_t k = 0; k < LENGTH_OF(checks); k++)
        for_each_case(checks[k], ROWS);
    cr_expect_gt(tasks_on("cpu"), 0);
    rig_forget_tasks();
}
