// How many bytes cross the bus. Too few mean that the device did not do the work.
#include "formats/trial.h"

enum { SIDE = 60, CELLS = SIDE * SIDE, TRIANGLE = SIDE * (SIDE + 1) / 2 };
enum { SLACK_BYTES = 256 }; // for counts, sums and descriptions of tiles

static int32_t array[2 * CELLS];
static uint64_t moved_before;

static GrB_Matrix square(gn_format format) {
    GrB_Matrix A = NULL;
    MUST(gn_matrix_new(&A, GrB_INT32, SIDE, SIDE, format));
    return A;
}

static void start(const char *step) {
    trial_step("%s", step);
    for (size_t k = 0; k < LENGTH_OF(array); k++)
        array[k] = (int32_t)k;
    moved_before = bytes_transferred();
}

static void require_moved(uint64_t elements) {
    uint64_t moved = bytes_transferred() - moved_before, bytes = elements * sizeof(int32_t);
    if (moved < bytes || moved > bytes + SLACK_BYTES)
        context_fail("%" PRIu64 " bytes crossed the bus, not %" PRIu64, moved, bytes);
}

// Makes the device read all of it.
static void use_on_device(GrB_Matrix A) {
    int32_t sum = 0;
    RUN(GrB_Matrix_reduce_INT32(&sum, NULL, GrB_PLUS_MONOID_INT32, A, NULL));
}

static void upload_moves(gn_format format, GrB_Index length, const gn_layout *layout, uint64_t elements) {
    GrB_Matrix A = square(format);
    start(__func__);
    trial_step("upload part %d of format %d to format %d", layout->part, layout->format, format);
    RUN(gn_matrix_upload(A, array, length, layout, NULL));
    use_on_device(A);
    require_moved(elements);
    MUST(GrB_Matrix_free(&A));
}

ON_OPENCL(bus_uploads_only_the_entries) {
    upload_moves(GN_FORMAT_PACKED_LOWER, TRIANGLE, GN_LAYOUT(.format = GN_FORMAT_PACKED_LOWER), TRIANGLE);
    upload_moves(GN_FORMAT_DENSE_BY_ROW, TRIANGLE, GN_LAYOUT(.format = GN_FORMAT_PACKED_UPPER), TRIANGLE);
    for (gn_format order = GN_FORMAT_DENSE_BY_ROW; order <= GN_FORMAT_DENSE_BY_COLUMN; order++) {
        upload_moves(GN_FORMAT_PACKED_UPPER, CELLS, GN_LAYOUT(.format = order, .part = GN_PART_UPPER),
                     TRIANGLE);
        upload_moves(GN_FORMAT_DENSE_BY_ROW, CELLS, GN_LAYOUT(.format = order, .part = GN_PART_LOWER),
                     TRIANGLE);
        upload_moves(GN_FORMAT_DENSE_BY_ROW, CELLS, GN_LAYOUT(.format = order, .part = GN_PART_DIAGONAL),
                     SIDE);
        upload_moves(GN_FORMAT_DENSE_BY_ROW, LENGTH_OF(array),
                     GN_LAYOUT(.format = order, .leading_dimension = 120), CELLS);
    }
}

// A new matrix whose entries are only on the device.
static GrB_Matrix made_on_device(gn_format format) {
    GrB_Matrix A = square(format);
    RUN(gn_matrix_upload(A, array, format < GN_FORMAT_PACKED_LOWER ? CELLS : TRIANGLE,
                         GN_LAYOUT(.format = format), NULL));
    RUN(GrB_Matrix_apply(A, NULL, NULL, GrB_AINV_INT32, A, NULL));
    return A;
}

// Through a view of that part, or else by the layout's.
static void download_moves(gn_format format, gn_part part, bool by_view, gn_format order, uint64_t elements) {
    start(__func__);
    GrB_Matrix A = made_on_device(format), view = NULL;
    trial_step("download part %d of format %d to format %d%s", part, format, order,
               by_view ? " by a view" : "");
    moved_before = bytes_transferred();
    if (by_view)
        RUN(gn_matrix_view_part(&view, A, part));
    RUN(gn_matrix_download(array, order < GN_FORMAT_PACKED_LOWER ? CELLS : TRIANGLE,
                           GN_LAYOUT(.format = order, .part = by_view ? GN_PART_WHOLE : part),
                           by_view ? view : A, NULL));
    require_moved(elements);
    MUST(GrB_Matrix_free(&A));
    MUST(GrB_Matrix_free(&view));
}

ON_OPENCL(bus_downloads_only_the_entries) {
    download_moves(GN_FORMAT_PACKED_LOWER, GN_PART_WHOLE, false, GN_FORMAT_PACKED_LOWER, TRIANGLE);
    download_moves(GN_FORMAT_DENSE_BY_ROW, GN_PART_UPPER, true, GN_FORMAT_PACKED_UPPER, TRIANGLE);
    for (gn_format order = GN_FORMAT_DENSE_BY_ROW; order <= GN_FORMAT_DENSE_BY_COLUMN; order++)
        for (int by_view = 0; by_view < 2; by_view++) {
            download_moves(GN_FORMAT_PACKED_UPPER, GN_PART_WHOLE, by_view, order, TRIANGLE);
            download_moves(GN_FORMAT_DENSE_BY_ROW, GN_PART_LOWER, by_view, order, TRIANGLE);
            download_moves(GN_FORMAT_DENSE_BY_COLUMN, GN_PART_DIAGONAL, by_view, order, SIDE);
        }
}

ON_OPENCL(bus_carries_a_packed_matrix_from_the_host_as_it_is) {
    GrB_Matrix A = square(GN_FORMAT_PACKED_LOWER), C = square(GN_FORMAT_DENSE_BY_ROW);
    start("unpack a matrix that is on the host");
    MUST(gn_matrix_upload(A, array, TRIANGLE, GN_LAYOUT(.format = GN_FORMAT_PACKED_LOWER), NULL));
    RUN(gn_matrix_copy(C, A, NULL, NULL));
    use_on_device(C);
    require_moved(TRIANGLE);
    MUST(GrB_Matrix_free(&A));
    MUST(GrB_Matrix_free(&C));
}

ON_OPENCL(bus_carries_only_the_triangle_of_a_dense_matrix_on_the_host) {
    for (gn_format order = GN_FORMAT_DENSE_BY_ROW; order <= GN_FORMAT_DENSE_BY_COLUMN; order++) {
        GrB_Matrix A = square(order);
        start("use on the device a lower part that is on the host");
        MUST(gn_matrix_upload(A, array, CELLS, GN_LAYOUT(.part = GN_PART_LOWER), NULL));
        use_on_device(A);
        require_moved(TRIANGLE);
        RUN(GrB_Matrix_apply(A, NULL, NULL, GrB_AINV_INT32, A, NULL));
        start("use it on the host again");
        int32_t sum = 0;
        MUST(GrB_Matrix_reduce_INT32(&sum, NULL, GrB_PLUS_MONOID_INT32, A, NULL));
        require_moved(TRIANGLE);
        for (int32_t k = 0; k < CELLS; k++)
            sum += k % SIDE <= k / SIDE ? k : 0;
        cr_expect_eq(sum, 0);
        MUST(GrB_Matrix_free(&A));
    }
}

ON_OPENCL(bus_is_idle_while_the_device_rearranges) {
    GrB_Matrix A = made_on_device(GN_FORMAT_DENSE_BY_ROW), lower = square(GN_FORMAT_PACKED_LOWER),
               view = NULL, halves[2];
    GrB_Matrix upper = square(GN_FORMAT_PACKED_UPPER), C = square(GN_FORMAT_DENSE_BY_COLUMN);
    GrB_Scalar sum = NULL;
    MUST(GrB_Scalar_new(&sum, GrB_INT32));
    start("view, pack, transpose, unpack and reduce");
    RUN(gn_matrix_view_part(&view, A, GN_PART_LOWER));
    RUN(gn_matrix_copy(lower, view, NULL, NULL));
    RUN(GrB_transpose(upper, NULL, NULL, lower, NULL));
    RUN(gn_matrix_copy(C, upper, NULL, NULL));
    RUN(GrB_Matrix_reduce_Monoid_Scalar(sum, NULL, GrB_PLUS_MONOID_INT32, C, NULL));
    require_moved(0);
    start("split, join and multiply");
    RUN(GxB_Matrix_split(halves, 1, 2, (GrB_Index[]){SIDE}, (GrB_Index[]){SIDE / 2, SIDE / 2}, A, NULL));
    RUN(GxB_Matrix_concat(C, halves, 1, 2, NULL));
    RUN(GrB_mxm(A, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, C, upper, NULL));
    require_moved(0);
    trial_require_tasks("mxm");
    GrB_Matrix all[] = {A, lower, upper, view, C, halves[0], halves[1]};
    for (size_t k = 0; k < LENGTH_OF(all); k++)
        MUST(GrB_Matrix_free(&all[k]));
    MUST(GrB_Scalar_free(&sum));
}
