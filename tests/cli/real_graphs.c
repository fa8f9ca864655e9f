// Published graphs against independent answers. GRAPNEL_TEST_GRAPHS names a folder that holds answers.tsv
// with the files that it lists, and LDBC Graphalytics' examples with their expected outputs in ldbc/.
#include "cli/command.h"

#include <math.h>

static const char *graphs_folder(void) {
    const char *folder = getenv("GRAPNEL_TEST_GRAPHS");
    if (!folder || !*folder)
        cr_skip_test("GRAPNEL_TEST_GRAPHS is not set");
    return folder;
}

// ---- answers.tsv

typedef struct {
    char path[4096];
    const json_t *row;
    const char *device;
} known_graph;

// A second --json changes nothing, and the words end at the first NULL.
static const json_t *run_on(const known_graph *graph, const char *command, const char *option,
                            const char *value, const char *flag) {
    const char *direction = strcmp(string_at(graph->row, "undirected"), "1") == 0 ? "--undirected" : "--json";
    const json_t *output = json_of(
        GRAPNEL(command, graph->path, "--device", graph->device, "--json", direction, option, value, flag));
    expect_as_in_row(output, "vertices", graph->row, "vertices");
    expect_as_in_row(output, "entries", graph->row, "stored_entries");
    expect_tasks_only_on(graph->device, output);
    return output;
}

static void expect_searches(const known_graph *graph) {
    const json_t *row = graph->row,
                 *output = run_on(graph, "bfs", "--source", string_at(row, "source"), NULL);
    expect_as_in_row(output, "reached", row, "bfs_reached");
    expect_as_in_row(output, "depth", row, "bfs_depth");
    expect_as_in_row(output, "level_sum", row, "bfs_level_sum");
    if (strcmp(string_at(row, "sssp_distance_sum"), "-") == 0)
        return;
    output = run_on(graph, "sssp", "--source", string_at(row, "source"), NULL);
    expect_as_in_row(output, "reached", row, "bfs_reached");
    double sum = strtod(string_at(row, "sssp_distance_sum"), NULL);
    cr_expect_float_eq(number_at(output, "distance_sum"), sum, 1e-8, "%s", graph->path);
}

// The highest score may be tied, so the answer's vertex need only share it.
static void expect_pagerank(const known_graph *graph) {
    const json_t *top = json_object_get(
        run_on(graph, "pagerank", "--tolerance=1e-12", "--top=100", "--ignore-weights"), "top");
    double highest = strtod(string_at(graph->row, "pagerank_top_score"), NULL);
    const char *answer = string_at(graph->row, "pagerank_top_vertex");
    double score_of_answer = 0;
    for (size_t k = 0; k < json_array_size(top); k++)
        if (strcmp(string_at(json_array_get(top, k), "vertex"), answer) == 0)
            score_of_answer = number_at(json_array_get(top, k), "score");
    cr_expect_float_eq(number_at(json_array_get(top, 0), "score"), highest, 1e-11, "%s", graph->path);
    cr_expect_float_eq(score_of_answer, highest, 1e-11, "%s", graph->path);
}

static void expect_counts(const known_graph *graph) {
    const json_t *output = run_on(graph, "components", NULL, NULL, NULL);
    expect_as_in_row(output, "components", graph->row, "components");
    expect_as_in_row(output, "largest", graph->row, "largest_component");
    expect_as_in_row(run_on(graph, "triangles", NULL, NULL, NULL), "triangles", graph->row, "triangles");
}

static void expect_answers(const char *device) {
    known_graph graph = {.device = device};
    char heading[1024];
    snprintf(graph.path, sizeof graph.path, "%s/answers.tsv", graphs_folder());
    FILE *table = fopen(graph.path, "r");
    cr_assert(table && fgets(heading, sizeof heading, table), "cannot read %s", graph.path);
    int graphs = 0;
    for (json_t *row = table_next_row(table, heading); row; row = table_next_row(table, heading), graphs++) {
        snprintf(graph.path, sizeof graph.path, "%s/%s", graphs_folder(), string_at(row, "file"));
        graph.row = row;
        expect_searches(&graph);
        expect_pagerank(&graph);
        expect_counts(&graph);
        json_decref(row);
    }
    fclose(table);
    cr_expect_gt(graphs, 0);
}

// ---- LDBC Graphalytics

// It marks a vertex that is not reached by a huge number, where our table has no row.
static void expect_ldbc_table(const char *table, const char *path) {
    FILE *file = fopen(path, "r");
    cr_assert(file, "cannot read %s", path);
    char vertex[32], value[32];
    const char *row = strchr(table, '\n') + 1;
    while (fscanf(file, "%31s %31s", vertex, value) == 2) {
        double expected = strtod(value, NULL);
        if (expected > 1e18)
            continue;
        cr_assert(strncmp(row, vertex, strlen(vertex)) == 0 && row[strlen(vertex)] == ',', "%s: %s", path,
                  table);
        cr_expect(fabs(strtod(row + strlen(vertex) + 1, NULL) - expected) <= 1e-12 * expected, "%s: %s", path,
                  table);
        row = strchr(row, '\n') + 1;
    }
    cr_expect_str_empty(row, "%s: %s", path, table);
    fclose(file);
}

// A second --output changes nothing.
static void expect_ldbc(const char *device, const char *graph, const char *direction, const char *source) {
    const char *runs[][5] = {{"BFS", "bfs", source},
                             {"SSSP", "sssp", source},
                             {"WCC", "components"},
                             {"LCC", "clustering"},
                             {"CDLP", "communities", "--method=labels", "--iterations=2"},
                             {"PR", "pagerank", "--iterations=2", "--tolerance=0", "--ignore-weights"}};
    char edges[4096], vertices[4096], answers[4096];
    snprintf(edges, sizeof edges, "%s/ldbc/%s.e", graphs_folder(), graph);
    snprintf(vertices, sizeof vertices, "%s/ldbc/%s.v", graphs_folder(), graph);
    for (size_t k = 0; k < sizeof runs / sizeof *runs; k++) {
        snprintf(answers, sizeof answers, "%s/ldbc/%s-%s", graphs_folder(), graph, runs[k][0]);
        command_result result = GRAPNEL(runs[k][1], edges, "--vertices", vertices, "--device", device,
                                        "--output=-", direction, runs[k][2], runs[k][3], runs[k][4]);
        expect_ldbc_table(table_of(result), answers);
        cr_expect(strstr(result.err, strcmp(device, "cpu") == 0 ? " 0 through OpenCL" : " 0 on the CPU"),
                  "%s", result.err);
    }
}

static void expect_ldbc_examples(const char *device) {
    expect_ldbc(device, "example-directed", "--output=-", "--source=1");
    expect_ldbc(device, "example-undirected", "--undirected", "--source=2");
}

Test(real_graphs, on_the_cpu) {
    expect_answers("cpu");
    expect_ldbc_examples("cpu");
}

Test(real_graphs, through_opencl) {
    expect_answers("opencl");
    expect_ldbc_examples("opencl");
}
