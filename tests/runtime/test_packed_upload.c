// Packed arrays that return from an unpack are checked on their way to the device.
#include "base/streaming.h"
#include "opencl/transfer.h"
#include "runtime/fixtures.h"

enum { SIZE = 5000 };

typedef void Change(GrB_Index *offsets, GrB_Index *columns);

// Row i starts with a 1 in column i + 1. The product with u(j) = j then sums the columns of each row.
static GrB_Info multiply_after(Change *change, int32_t sums[SIZE], uint64_t *bytes_moved) {
    OK(gn_device_select("cpu"));
    GrB_Matrix A = band_matrix(SIZE, 1);
    GrB_Vector u = constant_vector(SIZE, 0), w = constant_vector(SIZE, 0);
    OK(GrB_apply(u, NULL, NULL, GrB_ROWINDEX_INT32, u, 0, NULL));
    OK(gn_device_select("opencl"));
    GrB_Index *offsets = NULL, *columns = NULL, sizes[3];
    void *values = NULL;
    bool iso = false;
    OK(GxB_Matrix_unpack_CSR(A, &offsets, &columns, &values, &sizes[0], &sizes[1], &sizes[2], &iso, NULL,
                             NULL));
    change(offsets, columns);
    OK(GxB_Matrix_pack_CSR(A, &offsets, &columns, &values, sizes[0], sizes[1], sizes[2], iso, false, NULL));
    uint64_t before = transfer_bytes_moved();
    GrB_Info status = GrB_mxv(w, NULL, NULL, GxB_PLUS_SECOND_INT32, A, u, NULL);
    *bytes_moved = transfer_bytes_moved() - before;
    for (GrB_Index row = 0; row < SIZE && status == GrB_SUCCESS; row++)
        if (GrB_Vector_extractElement(&sums[row], w, row) == GrB_NO_VALUE)
            sums[row] = -1;
    GrB_free(&A), GrB_free(&u), GrB_free(&w);
    return status;
}

static void choose_parents(GrB_Index *offsets, GrB_Index *columns) {
    for (GrB_Index row = 0; row < SIZE; row++)
        columns[offsets[row]] = row * row % SIZE;
}

// The count stays that of a selection. The long row is out of order across two slots of the upload.
static void join_two_rows(GrB_Index *offsets, GrB_Index *columns) {
    offsets[256] = 257;
    columns[255] = 900;
}

static void repeat_a_column(GrB_Index *offsets, GrB_Index *columns) {
    offsets[256] = 257;
    columns[255] = columns[256];
}

static void pass_the_last_column(GrB_Index *offsets, GrB_Index *columns) {
    columns[offsets[SIZE / 2]] = (GrB_Index)1 << 32;
}

static void swap_two_offsets(GrB_Index *offsets, GrB_Index *columns) {
    offsets[7] = columns[7];
    offsets[8] = columns[6];
}

Test(packed_upload, a_selection_sends_no_offsets_and_any_other_matrix_is_told_from_one) {
    static int32_t sums[SIZE];
    uint64_t for_selection = 0, for_other = 0;
    library_start("opencl");
    OK(multiply_after(choose_parents, sums, &for_selection));
    for (int32_t row = 0; row < SIZE; row++)
        cr_assert_eq(sums[row], row * row % SIZE);
    OK(multiply_after(repeat_a_column, sums, &for_other));
    cr_expect(sums[255] == 257 && sums[256] == -1 && sums[257] == 258);
    cr_expect_geq(for_other, for_selection + SIZE * sizeof(uint32_t));
    OK(multiply_after(join_two_rows, sums, &for_other));
    cr_expect_eq(sums[255], 900 + 257);
    GIVES(GrB_INVALID_OBJECT, multiply_after(pass_the_last_column, sums, &for_other));
    GIVES(GrB_INVALID_OBJECT, multiply_after(swap_two_offsets, sums, &for_other));
    library_stop();
}

Test(packed_upload, a_copy_past_the_caches_takes_any_alignment_and_length) {
    enum { MOST = 200, SHIFTS = 64, ROOM = MOST + SHIFTS };
    unsigned char from[ROOM];
    for (size_t k = 0; k < ROOM; k++)
        from[k] = (unsigned char)(1 + k % 255);
    for (size_t shift = 0; shift < SHIFTS; shift++)
        for (size_t bytes = 0; bytes < MOST; bytes++) {
            unsigned char to[ROOM] = {0}, expected[ROOM] = {0};
            copy_past_caches(to + shift, from + 1, bytes);
            copies_past_caches_finish();
            memcpy(expected + shift, from + 1, bytes);
            if (memcmp(to, expected, ROOM) != 0)
                cr_assert_fail("%zu bytes at %zu", bytes, shift);
        }
}
