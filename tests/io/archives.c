// Which file of an archive is read.
#include "io/listing.h"

#include <archive.h>
#include <archive_entry.h>

TestSuite(archives, .init = start_on_the_cpu, .fini = library_stop);

static char packed[1 << 16];
static size_t packed_size;

// Paths and contents take turns, up to a NULL.
static const char *archive_of(const char *name, const char *const *members) {
    struct archive *archive = archive_write_new();
    cr_assert_eq(archive_write_set_format_filter_by_ext(archive, name), ARCHIVE_OK);
    cr_assert_eq(archive_write_open_memory(archive, packed, sizeof packed, &packed_size), ARCHIVE_OK);
    for (; *members; members += 2) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, members[0]);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)strlen(members[1]));
        cr_assert_eq(archive_write_header(archive, entry), ARCHIVE_OK);
        cr_assert_geq(archive_write_data(archive, members[1], strlen(members[1])), 0);
        archive_entry_free(entry);
    }
    cr_assert_eq(archive_write_free(archive), ARCHIVE_OK);
    return scratch_file(packed, packed_size);
}

#define ARCHIVE(name, ...) archive_of(name, (const char *[]){__VA_ARGS__, NULL})
#define GRAPH COORDINATE "real general\n2 2 1\n1 2 3\n"
#define RIGHT_SIDE ARRAY "real general\n2 1\n1\n2\n"

Test(archives, the_collections_main_file_in_any_place) {
    expect_listing(ARCHIVE("a.tar.gz", "west/west.mtx", GRAPH, "west/west_b.mtx", RIGHT_SIDE), NULL, "1>2=3");
    expect_listing(
        ARCHIVE("a.tar.gz", "west/west_b.mtx", RIGHT_SIDE, "west/names.txt", "a\n", "west/west.mtx", GRAPH),
        NULL, "1>2=3");
    expect_listing(ARCHIVE("a.tar.bz2", "web/ent.web.name", "a\n", "web/out.web", "% asym\n1 2\n"), NULL,
                   "1>2");
}

Test(archives, a_lone_file_beside_notes) {
    expect_listing(
        ARCHIVE("a.zip", "README.md", "Some words\n", "edges.csv", "a,b\n", "__MACOSX/._edges.csv", "x"),
        NULL, "a>b");
}

Test(archives, no_guess_among_several) {
    expect_refusal(ARCHIVE("a.zip", "one.csv", "1,2\n", "two.csv", "2,3\n"), 0,
                   "such as 'one.csv' and 'two.csv'");
    expect_refusal(ARCHIVE("a.tar", "README", "Some words\n"), 0, "holds no graph");
}

Test(archives, cut_short) {
    ARCHIVE("a.tar", "west/west.mtx", GRAPH, "west/west_b.mtx", RIGHT_SIDE);
    const size_t sizes[] = {520, 1100, 1540};
    for (size_t k = 0; k < sizeof sizes / sizeof *sizes; k++)
        expect_refusal(scratch_file(packed, sizes[k]), 0, "cannot be read");
}
