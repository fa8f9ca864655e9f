// gn_matrix_deserialize_from must accept and refuse just what GrB_Matrix_deserialize does.
#include "api/assorted.h"
#include "api/serialization/blob.h"
#include "base/tuning.h"
#include "io/scratch.h"

typedef struct {
    char *bytes;
    GrB_Index size, readable;
} Blob;

static bool read_blob(void *to, size_t count, uint64_t position, void *data) {
    const Blob *blob = data;
    if (position + count > blob->readable)
        return false;
    memcpy(to, blob->bytes + position, count);
    return true;
}

static Blob blob_of(GrB_Matrix A) {
    Blob blob = {0};
    blob.bytes = blob_of_matrix(&blob.size, A);
    blob.readable = blob.size;
    return blob;
}

static GrB_Info read_both_ways(Blob *blob) {
    GrB_Matrix expected = NULL, actual = NULL;
    GrB_Index size = blob->size;
    GrB_Info status = GrB_Matrix_deserialize(&expected, NULL, blob->bytes, size);
    cr_assert_eq(gn_matrix_deserialize_from(&actual, NULL, read_blob, blob, &size), status);
    cr_assert_eq(size, blob->size);
    if (expected)
        expect_same_matrix(actual, expected);
    else
        cr_assert_null(actual);
    OK(GrB_free(&expected));
    OK(GrB_free(&actual));
    return status;
}

// The blob of this symmetric matrix has more than a megabyte, and so several pieces in each long section.
static GrB_Matrix large_matrix(void) {
    return load_matrix("gen:urand:13", NULL);
}

static void start(void) {
    library_start("cpu");
    library_use_several_threads();
}

TestSuite(blob_source, .init = start, .fini = library_stop);

Test(blob_source, reads_every_kind_of_storage) {
    Dice dice = {16};
    for (int round = 0; round < 100; round++) {
        GrB_Matrix A = assorted_matrix(&dice, round % 2 ? GrB_BOOL : GrB_INT16);
        Blob blob = blob_of(A);
        OK(read_both_ways(&blob));
        free(blob.bytes);
        OK(GrB_free(&A));
    }
}

Test(blob_source, refuses_damage_and_forgery_as_from_memory) {
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_new(&A, GrB_INT8, 1 << 30, 9));
    for (GrB_Index k = 0; k < 6; k++)
        OK(GrB_Matrix_setElement_INT8(A, (int8_t)k, k / 2 * 1000, k));
    Blob blob = blob_of(A);
    size_t refused = 0, forged = 0;
    for (size_t k = 0; k < blob.size - CHECKSUM_BYTES; k++) {
        char *checksum = blob.bytes + blob.size - CHECKSUM_BYTES;
        blob.bytes[k] ^= 0x41;
        cr_assert_neq(read_both_ways(&blob), GrB_SUCCESS);
        word_store(checksum, CHECKSUM_BYTES, true, blob_checksum(blob.bytes, blob.size));
        refused += k >= HEADER_BYTES && read_both_ways(&blob) == GrB_INVALID_OBJECT;
        forged += k >= HEADER_BYTES;
        blob.bytes[k] ^= 0x41;
        word_store(checksum, CHECKSUM_BYTES, true, blob_checksum(blob.bytes, blob.size));
    }
    cr_expect(refused > forged / 2 && refused < forged, "%zu of %zu were refused", refused, forged);
    free(blob.bytes);
    OK(GrB_free(&A));
}

Test(blob_source, checks_every_piece) {
    GrB_Matrix A = large_matrix(), B = NULL;
    Blob blob = blob_of(A);
    OK(read_both_ways(&blob));
    for (size_t k = 5000; k < blob.size; k += 200000) {
        blob.bytes[k] ^= 1;
        GIVES(GrB_INVALID_OBJECT, read_both_ways(&blob));
        blob.bytes[k] ^= 1;
    }
    for (blob.readable = 0; blob.readable < blob.size; blob.readable += blob.size / 3 - 1)
        GIVES(GrB_INVALID_OBJECT, gn_matrix_deserialize_from(&B, NULL, read_blob, &blob, &blob.size));
    GIVES(GrB_NULL_POINTER, gn_matrix_deserialize_from(&B, NULL, NULL, &blob, &blob.size));
    GIVES(GrB_NULL_POINTER, gn_matrix_deserialize_from(&B, NULL, read_blob, &blob, NULL));
    cr_expect_null(B);
    free(blob.bytes);
    OK(GrB_free(&A));
}

Test(blob_source, changes_the_width_of_indices) {
    uint32_t limits[] = {tuning.narrow_limit, 100};
    for (size_t written = 0; written < 2; written++) {
        tuning.narrow_limit = limits[written];
        GrB_Matrix A = large_matrix();
        Blob blob = blob_of(A);
        tuning.narrow_limit = limits[1 - written];
        OK(read_both_ways(&blob));
        free(blob.bytes);
        OK(GrB_free(&A));
    }
}

// ---- Files

TestSuite(large_grb, .init = start_in_scratch_folder, .fini = stop_in_scratch_folder);

static gn_graph *saved_graph(const char *path) {
    gn_graph *graph = NULL;
    OK(gn_graph_load(&graph, "gen:urand:13", NULL));
    OK(gn_graph_save(path, graph, NULL));
    return graph;
}

Test(large_grb, loads_with_its_weights_and_without) {
    gn_graph *saved = saved_graph("a.grb"), *loaded = NULL;
    library_use_several_threads();
    OK(gn_graph_load(&loaded, "a.grb", NULL));
    expect_same_matrix(gn_graph_get_matrix(loaded), gn_graph_get_matrix(saved));
    cr_expect(gn_graph_get_info(loaded)->is_undirected);
    gn_graph_free(&loaded);

    gn_load_options options = GN_LOAD_DEFAULTS;
    options.ignore_weights = true;
    GrB_Matrix expected = load_matrix("gen:urand:13", &options), pattern = load_matrix("a.grb", &options);
    size_t bytes = 0, expected_bytes = 0;
    OK(GxB_Matrix_memoryUsage(&bytes, pattern));
    OK(GxB_Matrix_memoryUsage(&expected_bytes, expected));
    cr_expect_leq(bytes, expected_bytes);
    expect_same_matrix(pattern, expected);
    OK(GrB_free(&pattern));
    OK(GrB_free(&expected));
    gn_graph_free(&saved);
}

static void cut_file(uint64_t done, uint64_t total, void *path) {
    cr_assert(done <= total && truncate(path, 1500000) == 0);
}

Test(large_grb, is_refused_if_it_has_the_wrong_length_or_is_cut_meanwhile) {
    gn_graph *saved = saved_graph("a.grb");
    gn_graph_free(&saved);
    FILE *file = fopen("a.grb", "a");
    cr_assert(file && fputc(0, file) == 0 && fclose(file) == 0);
    expect_refusal("a.grb", 0, "one graph and no more");
    gn_load_options options = GN_LOAD_DEFAULTS;
    options.progress = cut_file;
    options.progress_data = "a.grb";
    expect_refusal_with(&options, "a.grb", 0, "truncated meanwhile");
    expect_refusal("a.grb", 0, "truncated or damaged");
}
