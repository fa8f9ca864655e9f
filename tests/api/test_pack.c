// Pack, unpack, and the import and export that pass ownership.
#include "api/both_devices.h"
#include "api/parcel.h"
#include "api/refusal.h"

TestSuite(pack, .init = literals_start_on_cpu, .fini = literals_stop);

#define PACK(A, parcel) parcel_pack(SIDE_GRAPNEL, A, parcel, NULL)
#define UNPACK(A, parcel, format) parcel_unpack(SIDE_GRAPNEL, A, parcel, format, false)

static bool is_full(ParcelFormat format) {
    return format == AS_FullR || format == AS_FullC;
}

static GrB_Index entries_of(GrB_Matrix A) {
    GrB_Index count = 0;
    OK(GrB_Matrix_nvals(&count, A));
    return count;
}

Test(pack, every_format_gives_every_other) {
    const char *texts[] = {"1 _ 2; _ _ _; _ 3 4; 5 _ _",
                           "7 _ 7; _ 7 _",
                           "1 2 3; 4 5 6",
                           "7 7; 7 7",
                           "_ _; _ _",
                           "1 _ 2",
                           "1; _; 2"};
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++)
        for (int pair = 0; pair < PARCEL_FORMATS * PARCEL_FORMATS; pair++) {
            ParcelFormat first = pair / PARCEL_FORMATS, second = pair % PARCEL_FORMATS;
            if (strchr(texts[k], '_') && (is_full(first) || is_full(second)))
                continue;
            GrB_Matrix A = literal_matrix(GrB_INT32, texts[k]), copy = NULL;
            OK(GrB_Matrix_dup(&copy, A));
            Parcel parcel;
            OK(UNPACK(A, &parcel, first));
            cr_assert_eq(entries_of(A), 0);
            OK(PACK(A, &parcel));
            cr_assert(!parcel.values && !parcel.offsets && !parcel.indices && !parcel.lines &&
                      !parcel.present);
            if (pair % 3 == 0)
                HOLDS(A, texts[k]);
            OK(parcel_unpack(SIDE_GRAPNEL, A, &parcel, second, pair % 2));
            OK(PACK(A, &parcel));
            HOLDS(A, texts[k]);
            HOLDS(copy, texts[k]);
            OK(GrB_free(&copy));
            literals_free();
        }
}

// LAGraph's connected components fill the spare room after an unpack.
Test(pack, arrays_come_back_with_their_room_after_use) {
    GrB_Matrix A = sparse("_ _ _; _ _ _");
    Parcel parcel = {AS_CSC, WITH_OFFSETS(0, 3, 3, 4), WITH_INDICES(1, 0, 1, 0, 99, 99),
                     WITH_VALUES(1, 2, 3, 4), .jumbled = true},
           given = parcel;
    OK(PACK(A, &parcel));
    HOLDS(A, "2 _ 4; 3 _ _");
    OK(UNPACK(A, &parcel, AS_CSC));
    cr_expect(parcel.offsets == given.offsets && parcel.indices == given.indices &&
              parcel.values == given.values);
    cr_expect(parcel.indices_size == given.indices_size && parcel.jumbled);
    OK(PACK(A, &parcel));
    OK(GrB_Matrix_setElement(A, 9, 1, 1));
    HOLDS(A, "2 _ 4; 3 9 _");
    OK(UNPACK(A, &parcel, AS_CSC));
    cr_expect_eq(parcel.offsets[3], 4);
    cr_expect_eq(parcel.offsets[2], 3);
    parcel_free(&parcel);
}

static void refuse(GrB_Info status, const char *words, Parcel parcel, GrB_Descriptor desc) {
    GrB_Matrix A = sparse("1 _ _; _ _ 2");
    Parcel given = parcel;
    REFUSES(status, words, parcel_pack(SIDE_GRAPNEL, A, &parcel, desc));
    cr_expect(parcel.offsets == given.offsets && parcel.values == given.values &&
              parcel.present == given.present);
    HOLDS(A, "1 _ _; _ _ 2");
    parcel_free(&parcel);
}

Test(pack, bad_arrays_stay_with_the_caller) {
    GrB_Descriptor secure = NULL;
    OK(GrB_Descriptor_new(&secure));
    OK(GrB_Descriptor_set_INT32(secure, GxB_SECURE_IMPORT, GxB_IMPORT));
#define CSR(...) (Parcel){AS_CSR, WITH_VALUES(1, 2), __VA_ARGS__}
    refuse(GrB_INVALID_VALUE, "offsets has 2", CSR(WITH_OFFSETS(0, 2), WITH_INDICES(0, 1)), NULL);
    refuse(GrB_INVALID_VALUE, "indices has 1", CSR(WITH_OFFSETS(0, 1, 2), WITH_INDICES(0)), NULL);
    refuse(GrB_INVALID_VALUE, "values has 2", CSR(WITH_OFFSETS(0, 1, 3), WITH_INDICES(0, 1, 2)), NULL);
    refuse(GrB_NULL_POINTER, "indices", CSR(WITH_OFFSETS(0, 1, 2), .indices_size = 16), NULL);
    refuse(GrB_INVALID_OBJECT, "offset 2 is 2", CSR(WITH_OFFSETS(0, 3, 2), WITH_INDICES(0, 1)), NULL);
    refuse(GrB_INVALID_OBJECT, "4294967296", CSR(WITH_OFFSETS(0, 1, 2), WITH_INDICES(0, 1ULL << 32)), NULL);
    refuse(GrB_INDEX_OUT_OF_BOUNDS, "not rise", CSR(WITH_OFFSETS(0, 2, 2), WITH_INDICES(1, 0)), secure);
    refuse(GrB_INDEX_OUT_OF_BOUNDS, "twice", CSR(WITH_OFFSETS(0, 2, 2), WITH_INDICES(1, 1), .jumbled = true),
           secure);
    refuse(GrB_INVALID_OBJECT, "must rise",
           (Parcel){AS_HyperCSR, WITH_OFFSETS(0, 1, 2), WITH(lines, GrB_Index, 1, 1), WITH_INDICES(0, 1),
                    WITH_VALUES(1, 2), .line_count = 2},
           NULL);
#define BITMAP(...) \
    (Parcel){AS_BitmapR, WITH_VALUES(1), .iso = true, .entries = 2, WITH(present, int8_t, __VA_ARGS__)}
    refuse(GrB_INVALID_OBJECT, "has 1 entries", BITMAP(1, 0, 0, 0, 0, 0), NULL);
    refuse(GrB_INVALID_OBJECT, "neither 0 nor 1", BITMAP(2, 0, 0, 0, 0, 0), NULL);
    refuse(GrB_INVALID_VALUE, "needs 6", (Parcel){AS_FullC, WITH_VALUES(1, 2, 3, 4, 5)}, NULL);
    OK(GrB_free(&secure));

    GrB_Matrix A = sparse("1 _");
    Parcel parcel;
    REFUSES(GrB_INVALID_VALUE, "full format", UNPACK(A, &parcel, AS_FullR));
    HOLDS(A, "1 _");
}

enum { LARGE = 5000 };

static Parcel large_row(void) {
    Parcel parcel = {AS_CSR,
                     WITH_OFFSETS(0, LARGE),
                     WITH_VALUES(1),
                     .iso = true,
                     .indices = malloc(LARGE * sizeof(GrB_Index)),
                     .indices_size = LARGE * sizeof(GrB_Index)};
    for (GrB_Index k = 0; k < LARGE; k++)
        parcel.indices[k] = k;
    return parcel;
}

Test(pack, large_bad_arrays_stay_with_the_caller) {
    GrB_Matrix A = NULL, narrower = NULL;
    OK(GrB_Matrix_new(&A, GrB_INT32, 1, LARGE));
    OK(GrB_Matrix_new(&narrower, GrB_INT32, 1, LARGE - 1));
    Parcel parcel = large_row();
    parcel.indices[LARGE / 2] = LARGE;
    REFUSES(GrB_INVALID_OBJECT, "not below 5000", PACK(A, &parcel));
    cr_expect_eq(entries_of(A), 0);
    parcel.indices[LARGE / 2] = LARGE / 2;
    OK(PACK(A, &parcel));
    OK(UNPACK(A, &parcel, AS_CSR));
    REFUSES(GrB_INVALID_OBJECT, "not below 4999", PACK(narrower, &parcel));
    parcel_free(&parcel);
    OK(GrB_free(&A));
    OK(GrB_free(&narrower));
}

Test(pack, a_large_array_that_is_spoilt_on_a_round_trip_is_refused_when_first_read) {
    enum { N = LARGE };
    GrB_Index *indices = malloc(N * sizeof *indices), size = 0, entries = 0;
    void *values = calloc(1, sizeof(int32_t));
    for (GrB_Index k = 0; k < N; k++)
        indices[k] = k;
    GrB_Vector v = NULL;
    int32_t sum = 0;
    bool iso = false, jumbled = false;
    OK(GxB_Vector_import_CSC(&v, GrB_INT32, N, &indices, &values, N * sizeof *indices, 4, true, N, false,
                             NULL));
    OK(GxB_Vector_unpack_CSC(v, &indices, &values, &size, &(GrB_Index){0}, &iso, &entries, &jumbled, NULL));
    indices[N - 1] = N;
    OK(GxB_Vector_pack_CSC(v, &indices, &values, size, 4, true, N, false, NULL));
    OK(GrB_Vector_nvals(&entries, v));
    cr_expect_eq(entries, N);
    REFUSES(GrB_INVALID_OBJECT, "not below 5000", GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT32, v, NULL));
    REFUSES(GrB_INVALID_OBJECT, "not below 5000", GrB_apply(v, NULL, NULL, GrB_AINV_INT32, v, NULL));
    GrB_Type type = NULL;
    OK(GxB_Vector_export_CSC(&v, &type, &size, &indices, &values, &(GrB_Index){0}, &(GrB_Index){0}, &iso,
                             &entries, &jumbled, NULL));
    cr_expect(!v && type == GrB_INT32 && size == N && iso && indices[N - 1] == N);
    free(indices);
    free(values);
}

Test(pack, a_bitmap_with_short_values_is_never_read) {
    GrB_Matrix A = sparse("_ _; _ _");
    Parcel parcel = {AS_BitmapC, WITH(present, int8_t, 1, 0, 0, 1), WITH_VALUES(1, 2), .entries = 2};
    OK(PACK(A, &parcel));
    cr_expect_eq(entries_of(A), 2);
    REFUSES(GrB_INVALID_OBJECT, "2 values for 4 cells", GrB_Matrix_extractElement(&(int32_t){0}, A, 1, 1));
}

Test(pack, huge_matrices_take_no_room) {
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_INT32, GrB_INDEX_MAX, GrB_INDEX_MAX));
    OK(GrB_Matrix_setElement(A, 5, 1ULL << 50, 1ULL << 40));
    Parcel parcel;
    GIVES(GrB_OUT_OF_MEMORY, UNPACK(A, &parcel, AS_CSR));
    GIVES(GrB_OUT_OF_MEMORY, UNPACK(A, &parcel, AS_BitmapR));
    OK(UNPACK(A, &parcel, AS_HyperCSC));
    cr_expect(parcel.line_count == 1 && parcel.lines[0] == 1ULL << 40 && parcel.indices[0] == 1ULL << 50);
    OK(PACK(A, &parcel));
    int32_t value = 0;
    OK(GrB_Matrix_extractElement(&value, A, 1ULL << 50, 1ULL << 40));
    cr_expect_eq(value, 5);
    parcel = (Parcel){AS_FullC, WITH_VALUES(8), .iso = true};
    OK(PACK(A, &parcel));
    OK(UNPACK(A, &parcel, AS_FullR));
    cr_expect(parcel.iso && *(int32_t *)parcel.values == 8);
    parcel_free(&parcel);
    OK(GrB_free(&A));
}

WORKS_ON_BOTH(pack_on_devices, packed_arrays_are_computed_with_and_come_back) {
    GrB_Matrix A = sparse("_ _ _; _ _ _");
    Parcel parcel = {AS_CSC, WITH_OFFSETS(0, 2, 2, 3), WITH_INDICES(0, 1, 0), WITH_VALUES(1, 2, 3)};
    OK(PACK(A, &parcel));
    GrB_Vector u = integers("_ _ _"), w = integers("_ _");
    void *values = parcel_copy((int32_t[]){1, 10, 100}, 12);
    OK(GxB_Vector_pack_Full(u, &values, 12, false, NULL));
    OK(GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, u, NULL));
    GrB_Index size = 0;
    OK(GxB_Vector_unpack_Full(w, &values, &size, NULL, NULL));
    cr_expect_arr_eq(values, ((int32_t[]){301, 2}), 8);
    HOLDS(w, "_ _");
    free(values);
}

// One row has every even column, but for the one at that position. They fill several slots of an upload.
static GrB_Info sum_of_long_row(int32_t *sum, size_t position, GrB_Index column) {
    enum { ENTRIES = 700, COLUMNS = 2 * ENTRIES, ROWS = LARGE };
    GrB_Index columns[ENTRIES];
    int32_t values[ENTRIES];
    for (size_t k = 0; k < ENTRIES; k++) {
        columns[k] = 2 * k;
        values[k] = 1;
    }
    Parcel parcel = {AS_CSR,
                     .offsets = calloc(ROWS + 1, sizeof(GrB_Index)),
                     .offsets_size = (ROWS + 1) * sizeof(GrB_Index),
                     .indices = parcel_copy(columns, sizeof columns),
                     .indices_size = sizeof columns,
                     .values = parcel_copy(values, sizeof values),
                     .values_size = sizeof values,
                     .jumbled = true};
    parcel.offsets[ROWS] = ENTRIES;
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_INT32, ROWS, COLUMNS));
    OK(PACK(A, &parcel));
    // After a round trip, the first read is the first to see the change.
    OK(UNPACK(A, &parcel, AS_CSR));
    parcel.indices[position] = column;
    OK(PACK(A, &parcel));
    GrB_Info status = GrB_reduce(sum, NULL, GrB_PLUS_MONOID_INT32, A, NULL);
    OK(GrB_free(&A));
    return status;
}

// A repeat is found, and dropped, only if the row is seen to be out of order. Slots end every 256 columns.
WORKS_ON_BOTH(pack_on_devices, long_rows_are_checked_across_the_slots_of_an_upload) {
    int32_t sum = 0;
    OK(sum_of_long_row(&sum, 0, 0));
    cr_expect_eq(sum, 700);
    for (size_t position = 255; position <= 257; position++) {
        OK(sum_of_long_row(&sum, position, 2 * (position - 1)));
        cr_expect_eq(sum, 699);
    }
    cr_expect_eq(sum_of_long_row(&sum, 699, 1400), GrB_INVALID_OBJECT);
    cr_expect_eq(sum_of_long_row(&sum, 1, (1ULL << 32) + 2), GrB_INVALID_OBJECT);
}
