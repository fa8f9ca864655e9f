// Files larger than the reader's buffer, plain, compressed and cut short.
#include "io/scratch.h"

#include <archive.h>
#include <archive_entry.h>

enum { VERTICES = 150000, ROOM = 4 << 20 };

static char text[ROOM];
static size_t text_size;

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
    static char packed[ROOM];
    size_t size = 0;
    struct archive *archive = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_filetype(entry, AE_IFREG);
    cr_assert_eq(archive_write_add_filter_by_name(archive, filter), ARCHIVE_OK);
    cr_assert_eq(archive_write_set_options(archive, "compression-level=1"), ARCHIVE_OK);
    cr_assert_eq(archive_write_set_format_raw(archive), ARCHIVE_OK);
    cr_assert_eq(archive_write_open_memory(archive, packed, sizeof packed, &size), ARCHIVE_OK);
    cr_assert_eq(archive_write_header(archive, entry), ARCHIVE_OK);
    cr_assert_eq(archive_write_data(archive, text, text_size), (la_ssize_t)text_size);
    cr_assert_eq(archive_write_free(archive), ARCHIVE_OK);
    archive_entry_free(entry);
    return scratch_file(packed, size - bytes_lost);
}

Test(streams, lines_span_refills) {
    expect_ring(scratch_file(text, text_size));
}

Test(streams, lines_are_counted_across_refills) {
    text[text_size - 2] = 'x';
    expect_refusal(scratch_file(text, text_size), VERTICES + 2, "not a number");
}

Test(streams, compressed_files) {
    const char *filters[] = {"gzip", "bzip2", "xz", "zstd"};
    for (size_t k = 0; k < sizeof filters / sizeof *filters; k++)
        expect_ring(compressed(filters[k], 0));
}

Test(streams, truncated_archives) {
    expect_refusal(compressed("gzip", 4), 0, "cannot be read");
    expect_refusal(compressed("gzip", 5000), 0, "cannot be read");
    expect_refusal(compressed("xz", 5000), 0, "cannot be read");
}
