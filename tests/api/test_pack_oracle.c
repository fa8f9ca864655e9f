// Pack and unpack give the arrays and the statuses that SuiteSparse gives.
#include "api/oracle_functions.h"
#include "api/parcel.h"
#include "support/library.h"

enum { ROWS = 7, COLUMNS = 9 };

static void start(void) {
    library_start("cpu");
    api_tables_open();
}

static void stop(void) {
    api_tables_close();
    library_stop();
}

TestSuite(pack_oracle, .init = start, .fini = stop);

static GrB_Type int32_on(Side side) {
    return side == SIDE_ORACLE ? oracle_object("GrB_INT32") : GrB_INT32;
}

// A cell has an entry if its scrambled number is below `filled`. All the values differ.
static GrB_Matrix matrix_on(Side side, unsigned filled) {
    GrB_Matrix A = NULL;
    OK(api_table(side)->GrB_Matrix_new(&A, int32_on(side), ROWS, COLUMNS));
    for (unsigned cell = 0; cell < ROWS * COLUMNS; cell++)
        if (cell * 23 % (ROWS * COLUMNS) < filled)
            OK(api_table(side)->GrB_Matrix_setElement_INT32(A, (int32_t)cell, cell / COLUMNS,
                                                            cell % COLUMNS));
    return A;
}

static bool have_same(const void *ours, const void *theirs, size_t bytes) {
    return !ours || bytes == 0 || memcmp(ours, theirs, bytes) == 0;
}

static void expect_same_arrays(const Parcel *ours, const Parcel *theirs, unsigned entries) {
    GrB_Index lines = ours->lines ? theirs->line_count : ours->format == AS_CSR ? ROWS : COLUMNS;
    cr_expect(ours->line_count == theirs->line_count && ours->entries == theirs->entries);
    cr_expect(have_same(ours->offsets, theirs->offsets, (lines + 1) * sizeof(GrB_Index)));
    cr_expect(have_same(ours->lines, theirs->lines, lines * sizeof(GrB_Index)));
    cr_expect(have_same(ours->indices, theirs->indices, entries * sizeof(GrB_Index)));
    cr_expect(have_same(ours->present, theirs->present, (size_t)ROWS * COLUMNS));
    for (size_t k = 0; k < (ours->present ? ROWS * COLUMNS : entries); k++)
        if (!ours->present || ours->present[k])
            cr_assert_eq(((int32_t *)ours->values)[k], ((int32_t *)theirs->values)[k]);
}

Test(pack_oracle, unpacked_arrays_agree_and_can_be_swapped) {
    const unsigned counts[] = {0, 3, 30, ROWS * COLUMNS};
    for (unsigned trial = 0; trial < 4 * PARCEL_FORMATS; trial++) {
        unsigned entries = counts[trial / PARCEL_FORMATS];
        GrB_Matrix A[SIDE_COUNT] = {matrix_on(SIDE_GRAPNEL, entries), matrix_on(SIDE_ORACLE, entries)};
        for (unsigned turn = 0; turn < 2; turn++) {
            ParcelFormat format = (trial + 5 * turn) % PARCEL_FORMATS;
            Parcel ours, theirs;
            GrB_Info status = parcel_unpack(SIDE_ORACLE, A[SIDE_ORACLE], &theirs, format, true);
            GIVES(status, parcel_unpack(SIDE_GRAPNEL, A[SIDE_GRAPNEL], &ours, format, true));
            if (status != GrB_SUCCESS)
                break;
            expect_same_arrays(&ours, &theirs, entries);
            OK(parcel_pack(SIDE_GRAPNEL, A[SIDE_GRAPNEL], &theirs, NULL));
            OK(parcel_pack(SIDE_ORACLE, A[SIDE_ORACLE], &ours, NULL));
        }
        for (Side side = 0; side < SIDE_COUNT; side++)
            OK(api_table(side)->GrB_Matrix_free(&A[side]));
    }
}

static const struct {
    GrB_Index offsets[3], indices[3];
} bad_csr[] = {{{0, 2, 3}, {1, 1, 0}},
               {{0, 2, 3}, {1, 9, 0}},
               {{1, 2, 3}, {0, 1, 2}},
               {{0, 3, 2}, {0, 1, 2}},
               {{0, 2, 4}, {0, 1, 2}}};

static GrB_Info import_case(Side side, size_t k) {
    GrB_Matrix A = NULL;
    return (side == SIDE_ORACLE ? THEIR(GrB_Matrix_import_INT32) : GrB_Matrix_import_INT32)(
        &A, int32_on(side), 2, 3, bad_csr[k].offsets, bad_csr[k].indices, (int32_t[]){1, 2, 3}, 3, 3, 3,
        GrB_CSR_FORMAT);
}

static GrB_Info pack_case_securely(Side side, size_t k) {
    const ApiTable *api = api_table(side);
    GrB_Matrix A = NULL;
    GrB_Descriptor secure = NULL;
    OK(api->GrB_Descriptor_new(&secure));
    OK(api->GrB_Descriptor_set(secure, (GrB_Desc_Field)GxB_IMPORT, (GrB_Desc_Value)GxB_SECURE_IMPORT));
    GrB_Index *offsets = parcel_copy(bad_csr[k].offsets, 24), *indices = parcel_copy(bad_csr[k].indices, 24);
    void *values = calloc(3, sizeof(int32_t));
    GrB_Info status = (side == SIDE_ORACLE ? THEIR(GxB_Matrix_import_CSR) : GxB_Matrix_import_CSR)(
        &A, int32_on(side), 2, 3, &offsets, &indices, &values, 24, 24, 12, false, true, secure);
    free(offsets);
    free(indices);
    free(values);
    OK(api->GrB_Descriptor_free(&secure));
    return status;
}

Test(pack_oracle, bad_csr_gives_the_same_status) {
    for (size_t k = 0; k < sizeof bad_csr / sizeof *bad_csr; k++) {
        GrB_Info status = import_case(SIDE_ORACLE, k);
        cr_expect_lt(status, GrB_SUCCESS);
        GIVES(status, import_case(SIDE_GRAPNEL, k));
        GIVES(status, pack_case_securely(SIDE_GRAPNEL, k));
        // Older versions have other numbers for the descriptor's field.
        if (THEIR(GrB_Descriptor_set_INT32))
            GIVES(status, pack_case_securely(SIDE_ORACLE, k));
    }
}
