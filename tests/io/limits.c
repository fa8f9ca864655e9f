// Files at and past the limits of docs/limits.md, read with little memory and time.
#include <signal.h>
#include <sys/wait.h>

#include "api/caps.h"
#include "io/listing.h"

#define REAL COORDINATE "real general\n"

enum { LINE_BYTES = 1 << 20 };

static void start(void) {
    library_start("cpu");
    caps_impose();
}

static void stop(void) {
    caps_lift();
    library_stop();
}

TestSuite(file_limits, .init = start, .fini = stop);

Test(file_limits, a_size_line_alone_claims_no_memory) {
    expect_refused(REAL "2147483648 2147483648 9000000000\n", 2, "limit of 2147483647");
    expect_refused(REAL "18446744073709551616 1 0\n", 2, "out of range");
    expect_refused(REAL "2000000000 2000000000 1\n1 1 1\n", 2, "too many for 1 entries");
    expect_refused(REAL "2000000000 2000000000 18446744073709551615\n1 1 1\n", 3, "ends after 1 of");
    expect_refused(ARRAY "real general\n2000000000 2000000000\n1\n", 3, "after 1 of 4000000000000000000");
}

Test(file_limits, nor_does_a_problem_line) {
    expect_refused("p sp 2147483648 9000000000\n", 1, "limit of 2147483647");
    expect_refused("p edge 67108865 1\ne 1 2\n", 1, "too many for 1 entries");
    expect_refused("p sp 2147483647 18446744073709551615\na 1 2 3\n", 2, "ends after 1 of");
}

Test(file_limits, nor_does_a_large_id) {
    expect_listing(scratch_text("0 2147483647\n"), NULL, "0>2147483647");
    expect_listing(scratch_text("4294967295 18446744073709551616\n"), NULL,
                   "4294967295>18446744073709551616");
}

// "1 2", and then a line of that many bytes with its end, nearly all of them one id.
static const char *file_with_a_line_of(size_t bytes) {
    static char text[LINE_BYTES + 8] = "1 2\n3 ";
    memset(text + strlen("1 2\n3 "), '7', bytes);
    text[strlen("1 2\n") + bytes - 1] = '\n';
    return scratch_file(text, strlen("1 2\n") + bytes);
}

Test(file_limits, the_longest_line) {
    gn_graph *graph = load_graph(file_with_a_line_of(LINE_BYTES), NULL);
    cr_expect_eq(gn_graph_get_vertex_id(NULL, 0, graph, 3), LINE_BYTES - strlen("3 \n"));
    gn_graph_free(&graph);
    expect_refusal(file_with_a_line_of(LINE_BYTES + 1), 2, "longer than 1 MiB");
}

Test(file_limits, a_banner_cut_where_the_buffer_ends) {
    static char text[LINE_BYTES + 1];
    memset(text, '\n', LINE_BYTES);
    memcpy(text + sizeof text - sizeof "%%MatrixMarket", "%%MatrixMarket", sizeof "%%MatrixMarket");
    expect_refused(text, LINE_BYTES - (int)strlen("%%MatrixMarket") + 1, "ends within the banner");
}

// From a pipe that has the start, and then the filling for ever.
static void expect_endless_refused(gn_file_format format, const char *start, const char *filling, int line,
                                   const char *cause) {
    static char block[1 << 16];
    for (size_t k = 0; k < sizeof block; k++)
        block[k] = filling[k % strlen(filling)];
    int ends[2];
    cr_assert_eq(pipe(ends), 0);
    pid_t writer = fork();
    cr_assert_geq(writer, 0);
    if (writer == 0) {
        close(ends[0]);
        for (ssize_t written = write(ends[1], start, strlen(start)); written >= 0;)
            written = write(ends[1], block, sizeof block);
        _exit(0);
    }
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    close(ends[1]);
    expect_refusal_with(LOADING(options.format = format), path, line, cause);
    close(ends[0]);
    cr_assert_eq(waitpid(writer, NULL, 0), writer);
}

Test(file_limits, input_without_end) {
    expect_endless_refused(GN_FILE_AUTO, REAL, "7", 2, "longer than 1 MiB");
    expect_endless_refused(GN_FILE_AUTO, REAL "2 2 1\n", "7", 3, "longer than 1 MiB");
    expect_endless_refused(GN_FILE_AUTO, REAL "2 2 1\n", "1 1 1.5\n", 4, "more entries than the 1");
    expect_endless_refused(GN_FILE_AUTO, "p sp 2 1\n", "a", 2, "longer than 1 MiB");
    expect_endless_refused(GN_FILE_CSV, "1,2\n3,\"", "4,5\n", 2, "never closed");
    expect_endless_refused(GN_FILE_SERIALIZED, "", "7", 0, "not a matrix");
    expect_refusal("/dev/zero", 0, "");
}

Test(file_limits, columns_and_scales) {
    const char *path = scratch_text("1 2 3\n");
    expect_refusal_with(LOADING(options.weight_column = "257"), path, 1, "no column '257'");
    expect_refusal("gen:kron:31", 0, "from 1 to 30");
    gn_graph *graph = NULL;
    GIVES(GrB_OUT_OF_MEMORY, gn_graph_load(&graph, "gen:urand:30", NULL));
    cr_expect(strstr(gn_io_last_error(), "needs about"), "%s", gn_io_last_error());
}
