// Published graphs against independent answers. GRAPNEL_TEST_GRAPHS names a folder that holds answers.tsv
// and the files that it lists.
#include "cli/command.h"

static void expect_run(const json_t *output, const json_t *row, const char *device) {
    expect_as_in_row(output, "vertices", row, "vertices");
    expect_as_in_row(output, "entries", row, "stored_entries");
    const json_t *tasks = json_object_get(output, "tasks");
    const char *other = strcmp(device, "cpu") == 0 ? "opencl" : "cpu";
    cr_expect(number_at(tasks, device) > 0 && number_at(tasks, other) == 0,
              "%s: %g tasks on %s, and %g on %s", string_at(row, "file"), number_at(tasks, device), device,
              number_at(tasks, other), other);
}

// "--" changes nothing as the last word.
static const char *direction_of(const json_t *row) {
    return strcmp(string_at(row, "undirected"), "1") == 0 ? "--undirected" : "--";
}

static void expect_bfs(const char *path, const json_t *row, const char *device) {
    const json_t *output = json_of(GRAPNEL("bfs", path, "--source", string_at(row, "source"), "--device",
                                           device, "--json", direction_of(row)));
    expect_run(output, row, device);
    expect_as_in_row(output, "reached", row, "bfs_reached");
    expect_as_in_row(output, "depth", row, "bfs_depth");
    expect_as_in_row(output, "level_sum", row, "bfs_level_sum");
}

// The highest score may be tied, so the answer's vertex need only share it.
static void expect_pagerank(const char *path, const json_t *row, const char *device) {
    const json_t *output = json_of(GRAPNEL("pagerank", path, "--tolerance=1e-12", "--top=100", "--device",
                                           device, "--json", direction_of(row)));
    expect_run(output, row, device);
    const json_t *top = json_object_get(output, "top");
    double highest = strtod(string_at(row, "pagerank_top_score"), NULL);
    double score_of_answer = 0;
    for (size_t k = 0; k < json_array_size(top); k++)
        if (strcmp(string_at(json_array_get(top, k), "vertex"), string_at(row, "pagerank_top_vertex")) == 0)
            score_of_answer = number_at(json_array_get(top, k), "score");
    cr_expect_float_eq(number_at(json_array_get(top, 0), "score"), highest, 1e-11, "%s", path);
    cr_expect_float_eq(score_of_answer, highest, 1e-11, "%s", path);
}

static void expect_answers(const char *device) {
    const char *folder = getenv("GRAPNEL_TEST_GRAPHS");
    if (!folder || !*folder)
        cr_skip_test("GRAPNEL_TEST_GRAPHS is not set");
    char path[4096];
    char heading[1024];
    snprintf(path, sizeof path, "%s/answers.tsv", folder);
    FILE *table = fopen(path, "r");
    cr_assert(table && fgets(heading, sizeof heading, table), "cannot read %s", path);
    int graphs = 0;
    for (json_t *row = table_next_row(table, heading); row; row = table_next_row(table, heading)) {
        if (strstr(string_at(row, "file"), ".mtx")) {
            snprintf(path, sizeof path, "%s/%s", folder, string_at(row, "file"));
            expect_bfs(path, row, device);
            expect_pagerank(path, row, device);
            graphs++;
        }
        json_decref(row);
    }
    fclose(table);
    cr_expect_gt(graphs, 0);
}

Test(real_graphs, on_the_cpu) {
    expect_answers("cpu");
}

Test(real_graphs, through_opencl) {
    expect_answers("opencl");
}
