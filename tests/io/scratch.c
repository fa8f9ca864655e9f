#include "io/scratch.h"

#include <dirent.h>

const char *scratch_file(const void *bytes, size_t size) {
    static FILE *file;
    static char path[32];
    if (file)
        fclose(file);
    file = tmpfile();
    cr_assert(file && fwrite(bytes, 1, size, file) == size && fflush(file) == 0);
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    return path;
}

const char *scratch_text(const char *text) {
    return scratch_file(text, strlen(text));
}

void start_on_the_cpu(void) {
    library_start("cpu");
}

static char folder[] = P_tmpdir "/grapnel-test-XXXXXX";

void scratch_folder_enter(void) {
    cr_assert(mkdtemp(folder) && chdir(folder) == 0);
}

static size_t visit_files(bool removes) {
    DIR *files = opendir(folder);
    if (!files)
        return 0;
    size_t count = 0;
    for (const struct dirent *file; (file = readdir(files));) {
        count += file->d_type != DT_DIR;
        if (removes)
            unlinkat(dirfd(files), file->d_name, 0);
    }
    closedir(files);
    return count;
}

void scratch_folder_leave(void) {
    visit_files(true);
    rmdir(folder);
}

void start_in_scratch_folder(void) {
    start_on_the_cpu();
    scratch_folder_enter();
}

void stop_in_scratch_folder(void) {
    scratch_folder_leave();
    library_stop();
}

const char *scratch_named(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0, "%s", path);
    return path;
}

size_t scratch_folder_count(void) {
    return visit_files(false);
}

const char *text_in(const char *path) {
    static char text[1 << 16];
    FILE *file = fopen(path, "r");
    cr_assert(file, "cannot read %s", path);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    cr_assert(feof(file) && fclose(file) == 0, "%s is too long", path);
    return text;
}

void expect_content(const char *path, const char *text) {
    const char *content = text_in(path);
    cr_expect_str_eq(content, text, "wanted [%s], got [%s]", text, content);
}

GrB_Matrix load_matrix(const char *argument, const gn_load_options *options) {
    GrB_Matrix A = NULL;
    GrB_Info status = gn_matrix_load(&A, argument, options);
    cr_assert_eq(status, GrB_SUCCESS, "%s", gn_io_last_error());
    return A;
}

void expect_refusal(const char *argument, int line, const char *cause) {
    expect_refusal_with(NULL, argument, line, cause);
}

void expect_refusal_with(const gn_load_options *options, const char *argument, int line, const char *cause) {
    gn_graph *graph = NULL;
    cr_assert_eq(gn_graph_load(&graph, argument, options), GrB_INVALID_VALUE, "not refused with '%s'", cause);
    cr_expect_null(graph);
    char place[4096];
    if (line > 0)
        snprintf(place, sizeof place, "%s:%d: ", argument, line);
    else
        snprintf(place, sizeof place, "%s: ", argument);
    const char *message = gn_io_last_error();
    cr_expect(strncmp(message, place, strlen(place)) == 0 && strstr(message, cause),
              "wanted '%s...%s...', got '%s'", place, cause, message);
}

void expect_refused(const char *text, int line, const char *cause) {
    expect_refusal(scratch_text(text), line, cause);
}

loaded_entries entries_of(GrB_Matrix A) {
    loaded_entries entries = {0};
    OK(GrB_Matrix_nvals(&entries.count, A));
    entries.rows = calloc(entries.count + 1, sizeof *entries.rows);
    entries.columns = calloc(entries.count + 1, sizeof *entries.columns);
    entries.values = calloc(entries.count + 1, sizeof *entries.values);
    OK(GrB_Matrix_extractTuples_FP64(entries.rows, entries.columns, entries.values, &entries.count, A));
    return entries;
}

void entries_free(loaded_entries *entries) {
    free(entries->rows);
    free(entries->columns);
    free(entries->values);
}
