// The fuzzers' seeds, and the inputs with which they have found faults.
#include <glob.h>
#include <signal.h>

#include "fuzz/targets.h"
#include "io/scratch.h"

static void start(void) {
    fuzz_start();
    scratch_folder_enter();
}

TestSuite(fuzz, .init = start, .fini = stop_in_scratch_folder);

static bool replay_file(FuzzTarget *target, const char *path) {
    static uint8_t bytes[1 << 12];
    FILE *file = fopen(path, "r");
    cr_assert_not_null(file, "%s", path);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    cr_assert(feof(file) && fclose(file) == 0, "%s", path);
    return fuzz_run(target, (FuzzInput){bytes, size});
}

// An input must be refused if its name says so, and else taken.
static void replay(const char *name) {
    char pattern[4096];
    glob_t found;
    snprintf(pattern, sizeof pattern, "%s/%s/*", test_data_path("fuzz/inputs"), name);
    cr_assert_eq(glob(pattern, 0, NULL, &found), 0, "nothing matches %s", pattern);
    for (char **path = found.gl_pathv; *path; path++)
        cr_expect_eq(replay_file(fuzz_target_named(name), *path), !strstr(strrchr(*path, '/'), "refused"),
                     "%s (%s; %s)", *path, gn_io_last_error(), gn_last_error());
    globfree(&found);
}

Test(fuzz, mtx) {
    replay("mtx");
}

Test(fuzz, edges) {
    replay("edges");
}

Test(fuzz, metis) {
    replay("metis");
}

Test(fuzz, dimacs) {
    replay("dimacs");
}

Test(fuzz, graph) {
    replay("graph");
}

Test(fuzz, blob) {
    replay("blob");
}

Test(fuzz, suitesparse) {
    replay("suitesparse");
}

Test(fuzz, pack) {
    replay("pack");
}

Test(fuzz, import) {
    replay("import");
}

Test(fuzz, awkward_files_in_every_text_reader) {
    glob_t found;
    cr_assert_eq(glob(test_data_path("io/awkward/*"), 0, NULL, &found), 0);
    size_t taken = 0;
    for (char **path = found.gl_pathv; *path; path++)
        taken +=
            replay_file(fuzz_mtx, *path) + replay_file(fuzz_edges, *path) + replay_file(fuzz_dimacs, *path);
    cr_expect_gt(taken, found.gl_pathc);
    globfree(&found);
}

static bool keep_a_matrix(FuzzInput input) {
    GrB_Matrix A = NULL;
    return GrB_Matrix_new(&A, GrB_BOOL, input.size, 1) == GrB_SUCCESS;
}

Test(fuzz, a_leak_is_caught, .signal = SIGABRT) {
    scratch_folder_leave();
    cr_assert(freopen("/dev/null", "w", stderr));
    fuzz_run(keep_a_matrix, (FuzzInput){0});
}
