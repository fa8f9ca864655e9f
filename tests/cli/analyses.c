// Each analysis, on a graph that is small enough to work out by hand.
#include "cli/command.h"

// 1, 2, 3 and 4 are all joined. Then 4 - 5 - 6, and 7 - 8 apart.
static const char kite[] = COORDINATE "pattern general\n8 8 9\n1 2\n1 3\n1 4\n2 3\n2 4\n3 4\n4 5\n5 6\n7 8\n";

SUITE_IN_A_FOLDER(analyses);

#define ANALYSE(graph, command, ...) \
    json_of(GRAPNEL_READING(graph, command, "-", "--json", "--output=a.csv", __VA_ARGS__))

Test(analyses, sssp_takes_negative_weights) {
    const json_t *output =
        ANALYSE(COORDINATE "integer general\n4 4 4\n3 1 4\n3 2 5\n2 1 -3\n4 3 1\n", "sssp", "--source=3");
    cr_expect(number_at(output, "reached") == 3 && number_at(output, "distance_sum") == 7);
    expect_content("a.csv", "vertex,distance,parent\n1,2,2\n2,5,3\n3,0,3\n");
    ANALYSE(COORDINATE "real general\n3 3 2\n3 1 0.1\n1 2 0.2\n", "sssp", "--source=3");
    expect_content("a.csv", "vertex,distance,parent\n1,0.1,3\n2,0.30000000000000004,1\n3,0,3\n");
}

// Each distance is 2^59 + 1, and there are 20.
Test(analyses, a_sum_of_distances_is_exact) {
    char star[1024] = COORDINATE "integer general\n21 21 20\n";
    for (int leaf = 1; leaf <= 20; leaf++)
        snprintf(star + strlen(star), sizeof star - strlen(star), "%d %d %s\n", leaf > 1 ? 1 : 21, leaf,
                 leaf > 1 ? "0" : "576460752303423489");
    command_result result = GRAPNEL_READING(star, "sssp", "-", "--source=21", "--json");
    cr_expect(json_of(result) && strstr(result.out, "\"distance_sum\": 11529215046068469780,"), "%s",
              result.out);
}

Test(analyses, what_sssp_cannot_answer_names_the_file) {
    const char *cases[][3] = {
        {COORDINATE "integer general\n3 3 3\n1 2 1\n2 3 -2\n3 2 1\n", "--source=1", "negative"},
        {COORDINATE "real general\n3 3 2\n1 2 1\n2 3 nan\n", "--source=1", "NaN"},
        {COORDINATE "real general\n2 2 1\n1 2 1\n", "--source=3", "no vertex '3'"}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        command_result result = GRAPNEL("sssp", scratch_named("roads", cases[k][0]), cases[k][1]);
        expect_failure(result, 1, cases[k][2]);
        cr_expect(strstr(result.err, "roads: ") == result.err, "%s", result.err);
    }
}

static void expect_top(const json_t *output, size_t place, const char *vertex, double score) {
    const json_t *entry = json_array_get(json_object_get(output, "top"), place);
    cr_expect_str_eq(string_at(entry, "vertex"), vertex);
    cr_expect_float_eq(number_at(entry, "score"), score, 1e-9, "%s has %g", vertex,
                       number_at(entry, "score"));
}

// On 1 -> 2 -> 3 -> 1 with damping 1/2, a source's share p becomes 4p/7, 2p/7 and p/7 along the cycle.
static const char cycle[] = COORDINATE "pattern general\n3 3 3\n1 2\n2 3\n3 1\n";

Test(analyses, pagerank_is_personalised_by_ids) {
    expect_top(ANALYSE(cycle, "pagerank", "--damping=0.5", "--source=2"), 1, "3", 2.0 / 7);
    expect_top(ANALYSE(cycle, "pagerank", "--damping=0.5", "--source", "1", "--source=2", "--source=1"), 0,
               "2", 3.0 / 7);
}

Test(analyses, betweenness_counts_a_pair_once_each_way) {
    const json_t *output = ANALYSE(kite, "betweenness", "--undirected");
    cr_expect_eq(number_at(output, "sources"), 8);
    expect_top(output, 0, "4", 12);
    expect_content("a.csv", "vertex,score\n1,0\n2,0\n3,0\n4,12\n5,8\n6,0\n7,0\n8,0\n");
    expect_top(ANALYSE(kite, "betweenness", "--undirected", "--sample=99"), 0, "4", 12);
    expect_top(ANALYSE(kite, "betweenness", "--undirected", "--source=6", "--source=1", "--source=6"), 0, "4",
               5);
}

// Every path between two leaves passes the hub.
Test(analyses, betweenness_sums_its_batches) {
    char star[8192] = COORDINATE "pattern general\n601 601 600\n";
    for (int leaf = 1; leaf <= 600; leaf++)
        snprintf(star + strlen(star), sizeof star - strlen(star), "601 %d\n", leaf);
    expect_top(ANALYSE(star, "betweenness", "--undirected"), 0, "601", 600 * 599);
    const json_t *output = ANALYSE(star, "betweenness", "--undirected", "--sample=400");
    double leaves = number_at(json_array_get(json_object_get(output, "top"), 0), "score") / 599;
    cr_expect(number_at(output, "sources") == 400 && (leaves == 400 || leaves == 399));
}

Test(analyses, a_sample_follows_the_seed) {
    char path[1024] = COORDINATE "pattern general\n51 51 50\n";
    for (int vertex = 1; vertex <= 50; vertex++)
        snprintf(path + strlen(path), sizeof path - strlen(path), "%d %d\n", vertex, vertex + 1);
    ANALYSE(path, "betweenness", "--sample=10", "--seed=7");
    char *first = strdup(text_in("a.csv"));
    ANALYSE(path, "betweenness", "--sample=10", "--seed=7");
    expect_content("a.csv", first);
    ANALYSE(path, "betweenness", "--sample=10", "--seed=8");
    cr_expect_str_neq(text_in("a.csv"), first);
    free(first);
}

Test(analyses, components) {
    const json_t *output = ANALYSE(kite, "components", NULL);
    cr_expect(number_at(output, "components") == 2 && number_at(output, "largest") == 6);
    expect_content("a.csv", "vertex,component\n1,1\n2,1\n3,1\n4,1\n5,1\n6,1\n7,7\n8,7\n");
}

// The communities have 6, 1 and 1 of the 9 edges, and volumes of 13, 3 and 2.
Test(analyses, communities) {
    const json_t *output = ANALYSE(kite, "communities", "--undirected");
    cr_expect(number_at(output, "communities") == 3 && number_at(output, "largest") == 4);
    cr_expect_float_eq(number_at(output, "modularity"), 8.0 / 9 - 182.0 / 324, 1e-12);
    expect_content("a.csv", "vertex,community\n1,1\n2,1\n3,1\n4,1\n5,5\n6,5\n7,7\n8,7\n");
}

// 7 and 8 swap labels for ever.
Test(analyses, label_propagation) {
    const json_t *output = ANALYSE(kite, "communities", "--method=labels");
    cr_expect(number_at(output, "iterations") == 10 && json_is_false(json_object_get(output, "converged")));
    output = ANALYSE(cycle, "communities", "--method=labels");
    cr_expect(number_at(output, "iterations") == 3 && json_is_true(json_object_get(output, "converged")));
    output = ANALYSE(kite, "communities", "--method=labels", "--iterations=1");
    cr_expect(number_at(output, "communities") == 6 && number_at(output, "largest") == 3);
    expect_content("a.csv", "vertex,community\n1,2\n2,1\n3,1\n4,1\n5,4\n6,5\n7,8\n8,7\n");
}

Test(analyses, triangles_and_clustering) {
    cr_expect_eq(number_at(json_of(GRAPNEL_READING(kite, "triangles", "-", "--json")), "triangles"), 4);
    cr_expect_eq(number_at(ANALYSE(kite, "clustering", "--undirected"), "average_coefficient"), 3.5 / 8);
    expect_content("a.csv", "vertex,coefficient\n1,1\n2,1\n3,1\n4,0.5\n5,0\n6,0\n7,0\n8,0\n");
}

Test(analyses, kcore) {
    const json_t *output = ANALYSE(kite, "kcore", NULL);
    cr_expect(number_at(output, "max_core") == 3 && number_at(output, "core_vertices") == 4);
    expect_content("a.csv", "vertex,core\n1,3\n2,3\n3,3\n4,3\n5,1\n6,1\n7,1\n8,1\n");
}

Test(analyses, ktruss) {
    const json_t *output = ANALYSE(kite, "ktruss", "--k=4");
    cr_expect(number_at(output, "k") == 4 && number_at(output, "truss_vertices") == 4 &&
              number_at(output, "truss_edges") == 6);
    expect_content("a.csv", "source,target,triangles\n1,2,2\n1,3,2\n1,4,2\n2,3,2\n2,4,2\n3,4,2\n");
    cr_expect_eq(number_at(ANALYSE(kite, "ktruss", "--k=5"), "truss_edges"), 0);
    expect_content("a.csv", "source,target,triangles\n");
}

Test(analyses, a_graph_without_vertices) {
    static const char nothing[] = COORDINATE "pattern general\n0 0 0\n";
    const char *cases[][2] = {{"pagerank", "iterations"},
                              {"betweenness", "sources"},
                              {"components", "largest"},
                              {"communities", "communities"},
                              {"clustering", "average_coefficient"},
                              {"kcore", "max_core"},
                              {"ktruss", "truss_edges"}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++)
        cr_expect_eq(number_at(ANALYSE(nothing, cases[k][0], NULL), cases[k][1]), 0, "%s", cases[k][0]);
    expect_failure(GRAPNEL_READING(nothing, "sssp", "-"), 1, "no vertex to start from");
}
