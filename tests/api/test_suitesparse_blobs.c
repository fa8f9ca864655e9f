// SuiteSparse's blobs: the samples that three of its versions wrote, damaged ones, and Grapnel's round trips.
#include <glob.h>

#include "api/assorted.h"
#include "api/counted_memory.h"
#include "api/refusal.h"
#include "support/literals.h"
#include "support/paths.h"

static const char *const versions[] = {"7.4", "9.4.5", "10.5.1"};

typedef struct {
    char bytes[4096];
    GrB_Index size;
} Sample;

static Sample sample_at(const char *path) {
    Sample sample = {0};
    FILE *file = fopen(path, "r");
    cr_assert_not_null(file, "%s", path);
    sample.size = fread(sample.bytes, 1, sizeof sample.bytes, file);
    cr_assert(feof(file) && fclose(file) == 0, "%s", path);
    return sample;
}

static Sample sample_named(const char *version, const char *name) {
    char path[256];
    snprintf(path, sizeof path, "fuzz/inputs/suitesparse/%s-%s", version, name);
    return sample_at(test_data_path(path));
}

static GrB_Matrix opened(const Sample *sample, GrB_Type type) {
    GrB_Matrix A = NULL;
    OK(GxB_Matrix_deserialize(&A, type, sample->bytes, sample->size, NULL));
    return A;
}

static int32_t number_of(GrB_Matrix A, int field) {
    int32_t number = -1;
    OK(GrB_get(A, &number, field));
    return number;
}

static int32_t number_in(const void *blob, size_t size, int field) {
    int32_t number = -1;
    OK(GrB_get(blob, &number, field, size));
    return number;
}

// The samples have their entries by this rule, in their first rows and columns. Frees the matrix.
static void expect_sample_entries(GrB_Matrix A, GrB_Index rows, GrB_Index columns, bool is_full,
                                  bool is_iso) {
    GrB_Index expected = 0, count = 0, wrong = 0;
    for (GrB_Index i = 0; i < rows; i++)
        for (GrB_Index j = 0; j < columns; j++) {
            bool is_present = is_full || ((i + 2 * j) % 3 != 0 && i % 5 != 2);
            GrB_Index value = 0;
            (void)GrB_Matrix_extractElement(&value, A, i, j);
            wrong += value != (!is_present ? 0 : is_iso ? 1 : 1 + (3 * i + j) % 7);
            expected += is_present;
        }
    OK(GrB_Matrix_nvals(&count, A));
    cr_expect(wrong == 0 && count == expected, "%" PRIu64 " are wrong, of %" PRIu64, wrong, count);
    OK(GrB_free(&A));
}

TestSuite(suitesparse_blobs, .init = counted_memory_start, .fini = literals_stop);

static void expect_form_as_named(const char *path) {
    const char *name = strrchr(path, '/');
    int32_t sparsity = strstr(name, "hypersparse") ? GxB_HYPERSPARSE
                       : strstr(name, "sparse")    ? GxB_SPARSE
                       : strstr(name, "bitmap")    ? GxB_BITMAP
                                                   : GxB_FULL;
    const int32_t expected[][2] = {{GxB_SPARSITY_STATUS, sparsity},
                                   {GxB_SPARSITY_CONTROL, sparsity},
                                   {GxB_FORMAT, strstr(name, "by_row") ? GxB_BY_ROW : GxB_BY_COL},
                                   {GxB_ISO, strstr(name, "iso") != NULL},
                                   {GrB_EL_TYPE_CODE, GrB_INT32_CODE}};
    Sample sample = sample_at(path);
    GrB_Matrix A = opened(&sample, NULL);
    for (size_t k = 0; k < LENGTH_OF(expected); k++) {
        cr_expect_eq(number_in(sample.bytes, sample.size, expected[k][0]), expected[k][1], "%s, %zu", name,
                     k);
        cr_expect_eq(number_of(A, expected[k][0]), expected[k][1], "%s, %zu", name, k);
    }
    char label[16] = "?";
    OK(GrB_get(A, label, GrB_NAME));
    cr_expect_str_eq(label, strstr(name, "/7.4") ? "" : "roads");
    expect_sample_entries(A, 12, 10, sparsity == GxB_FULL, strstr(name, "iso"));
}

Test(suitesparse_blobs, every_form_of_every_version_opens) {
    glob_t found;
    cr_assert_eq(glob(test_data_path("fuzz/inputs/suitesparse/*-by_*"), 0, NULL, &found), 0);
    cr_expect_eq(found.gl_pathc, 8 * LENGTH_OF(versions));
    for (char **path = found.gl_pathv; *path; path++)
        expect_form_as_named(*path);
    globfree(&found);
}

Test(suitesparse_blobs, several_blocks_huge_shapes_and_vectors_open) {
    for (size_t k = 0; k < LENGTH_OF(versions); k++) {
        Sample blocks = sample_named(versions[k], "blocks"), huge = sample_named(versions[k], "huge"),
               vector = sample_named(versions[k], "vector");
        expect_sample_entries(opened(&blocks, NULL), 201, 167, true, false);
        expect_sample_entries(opened(&huge, GrB_INT32), 12, 12, false, false);
        expect_sample_entries(opened(&vector, NULL), 100, 1, false, false);
        GrB_Vector v = NULL;
        GrB_Index size = 0;
        int32_t value = 0;
        OK(GxB_Vector_deserialize(&v, NULL, vector.bytes, vector.size, NULL));
        OK(GrB_Vector_size(&size, v));
        OK(GrB_Vector_extractElement(&value, v, 4));
        cr_expect(size == 100 && value == 6);
        OK(GrB_free(&v));
        REFUSES(GrB_DIMENSION_MISMATCH, "167 columns",
                GxB_Vector_deserialize(&v, NULL, blocks.bytes, blocks.size, NULL));
    }
}

Test(suitesparse_blobs, a_user_type_is_known_by_its_name_in_c) {
    GrB_Type colour = NULL, sound = NULL;
    OK(GxB_Type_new(&colour, 3, "colour", NULL));
    OK(GxB_Type_new(&sound, 3, "sound", NULL));
    for (size_t k = 0; k < LENGTH_OF(versions); k++) {
        Sample sample = sample_named(versions[k], "user");
        char name[GxB_MAX_NAME_LEN] = "", value[4] = "";
        OK(GxB_deserialize_type_name(name, sample.bytes, sample.size));
        cr_expect_str_eq(name, "colour");
        GrB_Matrix A = opened(&sample, colour);
        OK(GrB_Matrix_extractElement_UDT(value, A, 1, 2));
        cr_expect_str_eq(value, "red");
        OK(GrB_free(&A));
        REFUSES(GrB_DOMAIN_MISMATCH, "no type", GrB_Matrix_deserialize(&A, NULL, sample.bytes, sample.size));
        REFUSES(GrB_DOMAIN_MISMATCH, "\"sound\"",
                GrB_Matrix_deserialize(&A, sound, sample.bytes, sample.size));
    }
    OK(GrB_free(&colour));
    OK(GrB_free(&sound));
}

// From memory of exactly that size, so that a checker sees any read beyond it.
static GrB_Info status_of_opening(const Sample *sample, GrB_Index size) {
    GrB_Matrix A = NULL;
    char *exact = malloc(size + !size);
    GrB_Info status = GrB_Matrix_deserialize(&A, NULL, memcpy(exact, sample->bytes, size), size);
    cr_expect_eq(A != NULL, status == GrB_SUCCESS);
    OK(GrB_free(&A));
    free(exact);
    return status;
}

Test(suitesparse_blobs, each_fault_is_named) {
    // This sample's 13 offsets start at byte 184, and its indices at byte 288.
    const Sample sound = sample_named("9.4.5", "sparse-uncompressed");
    static const struct {
        size_t position;
        char byte;
        const char *words;
    } faults[] = {
        {1, 99, "truncated or damaged"}, {8, 15, "impossible type"},       {9, 2, "width of indices"},
        {23, 64, "impossible shape"},    {32, 11, "number of lines"},      {56, 8, "element size"},
        {101, 1, "length of an array"},  {116, 12, "impossible sparsity"}, {122, 1, "number of blocks"},
        {160, 96, "impossible block"},   {184, 1, "offsets do not rise"},  {288, 10, "index of 10"},
        {288, 9, "columns do not rise"}};
    for (size_t k = 0; k < LENGTH_OF(faults); k++) {
        Sample sample = sound;
        sample.bytes[faults[k].position] = faults[k].byte;
        REFUSES(GrB_INVALID_OBJECT, faults[k].words, status_of_opening(&sample, sample.size));
    }
    for (GrB_Index size = 0; size < sound.size; size += 7)
        GIVES(GrB_INVALID_OBJECT, status_of_opening(&sound, size));
}

Test(suitesparse_blobs, a_short_blob_cannot_ask_for_much_memory) {
    enum { ROWS_AT = 24, VALUE_BYTES_AT = 96 };
    for (size_t k = 0; k < LENGTH_OF(versions); k++) {
        // The header stays consistent, and claims 65,536 more rows.
        Sample sample = sample_named(versions[k], "blocks");
        uint64_t value_bytes = (UINT64_C(201) + 65536) * 167 * sizeof(int32_t);
        sample.bytes[ROWS_AT + 2] = 1;
        for (unsigned byte = 0; byte < 8; byte++)
            sample.bytes[VALUE_BYTES_AT + byte] = (char)(value_bytes >> 8 * byte);
        long before = bytes_allocated;
        REFUSES(GrB_INVALID_OBJECT, "impossible block", status_of_opening(&sample, sample.size));
        cr_expect_eq(bytes_allocated, before);
    }
}

// ---- Writing

static GrB_Descriptor compressing(int32_t method) {
    GrB_Descriptor desc = NULL;
    OK(GrB_Descriptor_new(&desc));
    OK(GrB_set(desc, method, GxB_COMPRESSION));
    return desc;
}

static void pass_assorted(const char *device, int count, size_t type_count) {
    library_start(device);
    const GrB_Type types[] = {GrB_FP32, GrB_BOOL, GrB_INT8, GrB_UINT16, GrB_INT64, gn_FP16, GxB_FC64};
    const int fields[] = {GxB_SPARSITY_STATUS, GxB_SPARSITY_CONTROL, GxB_FORMAT};
    Dice dice = {15};
    for (int k = 0; k < count; k++) {
        GrB_Matrix A = assorted_matrix(&dice, types[dice_below(&dice, type_count)]), B = NULL;
        GrB_Descriptor desc = compressing(DICE_PICK(&dice, assorted_methods));
        assorted_form(&dice, A);
        void *blob = NULL;
        GrB_Index size = 0;
        OK(GxB_Matrix_serialize(&blob, &size, A, desc));
        OK(GrB_Matrix_deserialize(&B, NULL, blob, size));
        for (size_t field = 0; field < LENGTH_OF(fields); field++)
            if (number_of(B, fields[field]) != number_of(A, fields[field]))
                cr_assert_fail("matrix %d has lost field %d", k, fields[field]);
        expect_same_matrix(B, A);
        free(blob);
        OK(GrB_free(&desc));
        OK(GrB_free(&A));
        OK(GrB_free(&B));
    }
    library_stop();
}

Test(suitesparse_blobs_any_storage, on_the_cpu) {
    pass_assorted("cpu", 1000, 7);
}

Test(suitesparse_blobs_any_storage, on_opencl) {
    pass_assorted("opencl", 25, 1);
}

TestSuite(suitesparse_writing, .init = literals_start_on_cpu, .fini = literals_stop);

Test(suitesparse_writing, a_uniform_bitmap_that_starts_with_a_gap_keeps_its_value) {
    GrB_Matrix A = literal_matrix(GrB_INT32, "_ 7 7; 7 _ 7"), B = NULL;
    OK(GrB_set(A, GxB_BITMAP, GxB_SPARSITY_CONTROL));
    void *blob = NULL;
    GrB_Index size = 0;
    OK(GxB_Matrix_serialize(&blob, &size, A, NULL));
    OK(GrB_Matrix_deserialize(&B, NULL, blob, size));
    expect_same_matrix(B, A);
    free(blob);
    OK(GrB_free(&B));
}

Test(suitesparse_writing, vectors_come_back_from_either_kind_of_blob) {
    const char *const texts[][2] = {{"_ _ _", "_; _; _"}, {"1 _ 3", "1; _; 3"}, {"2 2 2", "2; 2; 2"}};
    for (size_t k = 0; k < LENGTH_OF(texts); k++) {
        GrB_Index sizes[2] = {0};
        void *blobs[2] = {blob_of_matrix(&sizes[0], literal_matrix(GrB_INT16, texts[k][1]))};
        OK(GxB_Vector_serialize(&blobs[1], &sizes[1], literal_vector(GrB_INT16, texts[k][0]), NULL));
        for (size_t kind = 0; kind < 2; kind++) {
            GrB_Vector v = NULL;
            char name[GxB_MAX_NAME_LEN] = "";
            size_t room = 0;
            OK(GxB_Vector_deserialize(&v, NULL, blobs[kind], sizes[kind], NULL));
            HOLDS(v, texts[k][0]);
            OK(GxB_deserialize_type_name(name, blobs[kind], sizes[kind]));
            cr_expect_str_eq(name, "int16_t");
            OK(GrB_get(blobs[kind], &room, GrB_EL_TYPE_STRING, sizes[kind]));
            cr_expect_eq(room, sizeof "GrB_INT16");
            OK(GrB_free(&v));
            free(blobs[kind]);
        }
    }
}

Test(suitesparse_writing, a_huge_constant_takes_one_value) {
    const GrB_Index n = GrB_INDEX_MAX + 1;
    for (int32_t format = GxB_BY_ROW; format <= GxB_BY_COL; format++) {
        GrB_Matrix A = NULL, B = NULL;
        void *blob = NULL;
        GrB_Index size = 0;
        int32_t value = 0;
        OK(GrB_Matrix_new(&A, GrB_INT32, n, n / 2));
        OK(GrB_set(A, format, GxB_FORMAT));
        OK(GrB_assign(A, NULL, NULL, 7, GrB_ALL, n, GrB_ALL, n / 2, NULL));
        OK(GxB_Matrix_serialize(&blob, &size, A, NULL));
        OK(GrB_Matrix_deserialize(&B, NULL, blob, size));
        OK(GrB_Matrix_extractElement(&value, B, n - 1, n / 2 - 1));
        cr_expect(size < 200 && value == 7);
        free(blob);
        OK(GrB_free(&A));
        OK(GrB_free(&B));
    }
}

Test(suitesparse_writing, each_method_shrinks_several_blocks_and_zstd_notices_damage) {
    enum { N = 150001 };
    static double array[N], copy[N];
    for (size_t k = 0; k < N; k++)
        array[k] = (double)(k % 1000);
    library_use_several_threads();
    GrB_Vector u = NULL, w = NULL;
    OK(GrB_Vector_new(&u, GrB_FP64, N));
    OK(gn_vector_upload(u, array, N, NULL, NULL));
    for (size_t k = 0; k < LENGTH_OF(assorted_methods); k++) {
        GrB_Descriptor desc = compressing(assorted_methods[k]);
        void *blob = NULL;
        GrB_Index size = 0;
        OK(GxB_Vector_serialize(&blob, &size, u, desc));
        cr_expect(assorted_methods[k] == GxB_COMPRESSION_NONE ? size > sizeof array
                                                              : size < sizeof array / 10);
        OK(GxB_Vector_deserialize(&w, NULL, blob, size, NULL));
        OK(gn_vector_download(copy, N, NULL, w, NULL));
        cr_expect_arr_eq(copy, array, sizeof array);
        OK(GrB_free(&w));
        ((char *)blob)[size / 2] ^= 1;
        if (assorted_methods[k] == GxB_COMPRESSION_DEFAULT)
            REFUSES(GrB_INVALID_OBJECT, "cannot be decompressed",
                    GxB_Vector_deserialize(&w, NULL, blob, size, NULL));
        free(blob);
        OK(GrB_free(&desc));
    }
    OK(GrB_free(&u));
}
