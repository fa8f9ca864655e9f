// Serialization: round trips from every storage, sizes, and the refusals that a caller can bring about.
#include "api/assorted.h"
#include "api/refusal.h"
#include "support/literals.h"

static gn_format format_told(GrB_Matrix A) {
    gn_format format = GN_FORMAT_AUTO;
    OK(gn_matrix_get_format(&format, A));
    return format;
}

// At an odd address, and with bytes to spare.
static GrB_Matrix round_trip(GrB_Matrix A) {
    GrB_Index size = 0;
    GrB_Matrix B = NULL;
    char *blob = blob_of_matrix(&size, A), *shifted = calloc(size + 4, 1);
    OK(GrB_Matrix_deserialize(&B, NULL, memcpy(shifted + 1, blob, size), size + 3));
    free(blob);
    free(shifted);
    return B;
}

static void pass_assorted_as_blobs(const char *device, int count, size_t type_count) {
    library_start(device);
    const GrB_Type types[] = {GrB_FP32,   GrB_BOOL,  GrB_INT8,   GrB_UINT8, GrB_INT16, GrB_UINT16, GrB_INT32,
                              GrB_UINT32, GrB_INT64, GrB_UINT64, GrB_FP64,  gn_FP16,   GxB_FC32,   GxB_FC64};
    Dice dice = {2};
    for (int k = 0; k < count; k++) {
        GrB_Matrix A = assorted_matrix(&dice, types[dice_below(&dice, type_count)]), B = round_trip(A);
        expect_same_matrix(B, A);
        OK(GrB_free(&A));
        OK(GrB_free(&B));
    }
    library_stop();
}

Test(serialize_any_storage, on_the_cpu) {
    pass_assorted_as_blobs("cpu", 3000, 14);
}

Test(serialize_any_storage, on_opencl) {
    pass_assorted_as_blobs("opencl", 150, 1);
}

TestSuite(serialize, .init = literals_start_on_cpu, .fini = literals_stop);

Test(serialize, the_format_and_the_name_are_kept) {
    const char *const texts[] = {"_ _; _ _", "1 _; 2 3"};
    for (size_t k = 0; k < LENGTH_OF(texts); k++)
        for (gn_format format = GN_FORMAT_CSR; format <= GN_FORMAT_PACKED_LOWER; format++) {
            GrB_Matrix A = NULL;
            char name[16] = "";
            OK(gn_matrix_new(&A, GrB_INT32, 2, 2, format));
            OK(GrB_transpose(A, NULL, NULL, literal_matrix(GrB_INT32, texts[k]), GrB_DESC_T0));
            OK(GrB_set(A, "roads", GrB_NAME));
            GrB_Matrix B = round_trip(A);
            HOLDS(B, texts[k]);
            cr_expect_eq(format_told(B), format);
            OK(GrB_transpose(B, NULL, NULL, literal_matrix(GrB_INT32, "4 5; _ 6"), NULL));
            cr_expect_eq(format_told(B), format);
            OK(GrB_get(B, name, GrB_NAME));
            cr_expect_str_eq(name, "roads");
            OK(GrB_free(&A));
            OK(GrB_free(&B));
        }
}

// What a blob takes beyond its header and checksum.
static GrB_Index payload(GrB_Matrix A) {
    GrB_Index size = 0;
    OK(GrB_Matrix_serializeSize(&size, A));
    return size - 88;
}

Test(serialize, the_size_goes_by_the_entries) {
    enum { N = 96, CELLS = N * N };
    static double array[CELLS] = {1, 2};
    GrB_Matrix A = NULL, lower = NULL, diagonal = NULL;
    OK(gn_matrix_new(&A, GrB_FP64, N, N, GN_FORMAT_DENSE_BY_COLUMN));
    OK(GrB_Matrix_setElement(A, 1, 50, 60));
    cr_expect_leq(payload(A), 32);
    OK(gn_matrix_upload(A, array, CELLS, NULL, NULL));
    cr_expect_eq(payload(A), sizeof array);
    OK(gn_matrix_view_part(&lower, A, GN_PART_LOWER));
    cr_expect_eq(payload(lower), 8 * N * (N + 1) / 2);
    OK(gn_matrix_view_part(&diagonal, A, GN_PART_DIAGONAL));
    cr_expect_leq(payload(diagonal), 16 * N + 8);
    OK(GrB_Matrix_removeElement(A, 3, 4));
    cr_expect_eq(payload(A), 8 * (CELLS - 1) + CELLS / 8);
    OK(GrB_apply(A, NULL, NULL, GxB_ONE_FP64, A, NULL));
    cr_expect_eq(payload(A), 8 + CELLS / 8);
    OK(GrB_apply(A, NULL, NULL, GxB_ONE_FP64, lower, NULL));
    cr_expect_eq(payload(A), 8);
    OK(GrB_free(&A));
    OK(GrB_free(&lower));
    OK(GrB_free(&diagonal));
}

Test(serialize, too_little_room_is_left_alone) {
    char blob[96] = "untouched";
    GrB_Index size = sizeof blob;
    GrB_Matrix A = literal_matrix(GrB_INT32, "1 2"), B = A;
    REFUSES(GrB_INSUFFICIENT_SPACE, "96 of 112 bytes", GrB_Matrix_serialize(blob, &size, A));
    cr_expect(size == sizeof blob && strcmp(blob, "untouched") == 0);
    GIVES(GrB_NULL_POINTER, GrB_Matrix_serialize(NULL, &size, A));
    GIVES(GrB_NULL_POINTER, GrB_Matrix_serializeSize(NULL, A));
    GIVES(GrB_NULL_POINTER, GrB_Matrix_deserialize(&B, NULL, NULL, size));
    REFUSES(GrB_INVALID_OBJECT, "not a matrix", GrB_Matrix_deserialize(&B, NULL, blob, size));
    cr_expect_null(B);
}

Test(serialize, the_type_must_be_the_blobs) {
    GrB_Type types[4];
    const char *const names[] = {"colour", "", "sound", "colour"};
    for (size_t k = 0; k < 4; k++) {
        OK(GrB_Type_new(&types[k], k < 3 ? 3 : 4));
        OK(GrB_set(types[k], names[k], GrB_NAME));
    }
    GrB_Matrix B = NULL;
    GrB_Index size = 0, plain_size = 0;
    char *blob = blob_of_matrix(&size, literal_matrix(types[0], "_ _")),
         *plain = blob_of_matrix(&plain_size, literal_matrix(GrB_INT32, "1 2"));
    REFUSES(GrB_DOMAIN_MISMATCH, "no type", GrB_Matrix_deserialize(&B, NULL, blob, size));
    REFUSES(GrB_DOMAIN_MISMATCH, "\"colour\", and not of \"sound\"",
            GrB_Matrix_deserialize(&B, types[2], blob, size));
    REFUSES(GrB_DOMAIN_MISMATCH, "3 bytes", GrB_Matrix_deserialize(&B, types[3], blob, size));
    REFUSES(GrB_DOMAIN_MISMATCH, "GrB_INT32, and not of GrB_FP32",
            GrB_Matrix_deserialize(&B, GrB_FP32, plain, plain_size));
    GIVES(GrB_DOMAIN_MISMATCH, GrB_Matrix_deserialize(&B, types[3], plain, plain_size));
    OK(GrB_Matrix_deserialize(&B, types[1], blob, size));
    OK(GrB_free(&B));
    for (size_t k = 0; k < 4; k++)
        OK(GrB_free(&types[k]));
    free(blob);
    free(plain);
}
