// Files larger than the reader's buffer, plain, compressed and cut short.
#include "io/listing.h"
#include "io/packing.h"
#include "support/arrays.h"

enum { VERTICES = 150000, CAPACITY = 4 << 20 };

static char text[CAPACITY];
static size_t text_size;
static Packed packed;

// A ring, in which the edge from vertex i weighs i + 0.5.
static void start(void) {
    library_start("cpu");
    text_size = (size_t)sprintf(text, "%sreal general\n%d %d %d\n", COORDINATE, VERTICES, VERTICES, VERTICES);
    for (int i = 0; i < VERTICES; i++)
        text_size += (size_t)sprintf(text + text_size, "%d %d %d.5\n", i + 1, (i + 1) % VERTICES + 1, i);
}

TestSuite(streams, .init = start, .fini = library_stop);

static void expect_ring(const char *path) {
    GrB_Matrix A = load_matrix(path, NULL);
    loaded_entries entries = entries_of(A);
    GrB_Index right = 0;
    for (GrB_Index k = 0; k < entries.count; k++)
        right += entries.columns[k] == (entries.rows[k] + 1) % VERTICES &&
                 entries.values[k] == (double)entries.rows[k] + 0.5;
    cr_expect(entries.count == VERTICES && right == VERTICES);
    entries_free(&entries);
    OK(GrB_Matrix_free(&A));
}

// The path of the compressed text, less its last bytes.
static const char *compressed(const char *filter, size_t bytes_lost) {
    packed.size = 0;
    pack_stream(&packed, filter, text, text_size);
    return scratch_file(packed.bytes, packed.size - bytes_lost);
}

Test(streams, lines_span_refills) {
    expect_ring(scratch_file(text, text_size));
}

Test(streams, lines_are_counted_across_refills) {
    text[text_size - 2] = 'x';
    expect_refusal(scratch_file(text, text_size), VERTICES + 2, "not a number");
}

Test(streams, compressed_files) {
    const char *filters[] = {"gzip", "bzip2", "xz", "zstd", "lz4", "lzip", "lzma", "compress"};
    for (size_t k = 0; k < sizeof filters / sizeof *filters; k++)
        expect_ring(compressed(filters[k], 0));
}

Test(streams, truncated_archives) {
    expect_refusal(compressed("gzip", 4), 0, "cannot be read");
    expect_refusal(compressed("gzip", 5000), 0, "cannot be read");
    expect_refusal(compressed("xz", 5000), 0, "cannot be read");
}

Test(streams, compressed_twice) {
    static Packed outer;
    const char *const pairs[][3] = {
        {"bzip2", "xz", "more than once"}, {"gzip", "xz", "not UTF-8"}, {"gzip", "gzip", "not UTF-8"}};
    for (size_t k = 0; k < LENGTH_OF(pairs); k++) {
        packed.size = outer.size = 0;
        pack_stream(&packed, pairs[k][0], "1 2\n", 4);
        pack_stream(&outer, pairs[k][1], packed.bytes, packed.size);
        expect_refusal(scratch_file(outer.bytes, outer.size), 0, pairs[k][2]);
    }
}

Test(streams, frames_without_a_checksum) {
    // These are a skippable frame and a raw block of zstd, a stored block of lz4, and its legacy frame.
    static const char zstd[] = "\x50\x2A\x4D\x18\1\0\0\0x\x28\xB5\x2F\xFD\x20\4\x21\0\0001 2\n";
    static const char lz4[] = "\x04\x22\x4D\x18\x60\x40\x82\4\0\0\2001 2\n\0\0\0\0";
    static const char legacy[] = "\x02\x21\x4C\x18\5\0\0\0\1001 2\n";
    expect_listing(scratch_file(zstd, sizeof zstd - 1), NULL, "1>2");
    expect_listing(scratch_file(lz4, sizeof lz4 - 1), NULL, "1>2");
    expect_listing(scratch_file(legacy, sizeof legacy - 1), NULL, "1>2");
}

Test(streams, names_that_start_like_a_magic_number) {
    expect_listing(scratch_text("BZh9 LZIP\nLZIP BZh9\n"), NULL, "BZh9>LZIP LZIP>BZh9");
    expect_listing(scratch_text("LZIP PK\nPK LZIP\n"), NULL, "LZIP>PK PK>LZIP");
}

typedef struct {
    uint64_t done, total, calls;
} Progress;

static void note_progress(uint64_t done, uint64_t total, void *data) {
    Progress *progress = data;
    cr_expect(done >= progress->done && done <= total);
    *progress = (Progress){done, total, progress->calls + (done > progress->done)};
}

Test(streams, progress_counts_the_stored_bytes) {
    for (int kind = 0; kind < 3; kind++) {
        packed.size = 0;
        if (kind == 0)
            pack_bytes(&packed, text, text_size);
        else if (kind == 1)
            pack_stream(&packed, "gzip", text, text_size);
        else
            pack_archive(&packed, "a.zip", "compression-level=1", MEMBERS("a.mtx", text));
        Progress progress = {0};
        GrB_Matrix A =
            load_matrix(scratch_file(packed.bytes, packed.size),
                        LOADING(options.progress = note_progress, options.progress_data = &progress));
        cr_expect(progress.calls > 1 && progress.done == packed.size && progress.total == packed.size);
        OK(GrB_Matrix_free(&A));
    }
}

Test(streams, large_files_that_we_compress) {
    GrB_Matrix A = load_matrix(scratch_file(text, text_size), NULL);
    scratch_folder_enter();
    const char *paths[] = {"a.mtx.zst", "a.grb.zst", "a.mtx.lz4"};
    for (size_t k = 0; k < LENGTH_OF(paths); k++) {
        OK(gn_matrix_save(paths[k], A, NULL));
        expect_ring(paths[k]);
    }
    scratch_folder_leave();
    OK(GrB_Matrix_free(&A));
}
