// What the commands print for graphs small enough to work out by hand.
#include "cli/command.h"
#include "support/library.h"

// 2 -> 1, 2 -> 3, 3 -> 4, and 5 alone.
static const char fork_graph[] = COORDINATE "real general\n5 5 3\n2 1 0.5\n2 3 2\n3 4 4\n";

SUITE_IN_A_FOLDER(output);

static void expect_sizes_and_times(const json_t *output, size_t further_keys) {
    cr_expect_eq(json_object_size(output), 12 + further_keys);
    cr_expect_eq(number_at(output, "vertices"), 5);
    cr_expect_eq(number_at(output, "entries"), 3);
    cr_expect_str_eq(string_at(output, "device"), "cpu");
    cr_expect_geq(number_at(output, "seconds"), 0);
    cr_expect_eq(number_at(output, "transfer_bytes"), 0);
    const json_t *times = json_object_get(output, "times");
    cr_expect(number_at(times, "load") > 0 && number_at(times, "compute") == number_at(output, "seconds"));
    cr_expect(number_at(times, "transfer") == 0 && number_at(times, "write") == 0);
}

static void expect_common_keys(const json_t *output, size_t further_keys) {
    expect_sizes_and_times(output, further_keys);
    expect_tasks_only_on("cpu", output);
}

Test(output, info) {
    const json_t *output = json_of(GRAPNEL_READING(fork_graph, "info", "-", "--json"));
    expect_sizes_and_times(output, 1); // A sum of so few values takes no task.
    cr_expect_eq(number_at(output, "weight_sum"), 6.5);
    output = json_of(GRAPNEL_READING(fork_graph, "info", "--undirected", "--json", "-"));
    cr_expect(number_at(output, "entries") == 6 && number_at(output, "weight_sum") == 13);
}

static void expect_weight_sum(const char *text, const char *sum) {
    char member[128];
    snprintf(member, sizeof member, "\"weight_sum\": %s,", sum);
    command_result result = GRAPNEL_READING(text, "info", "-", "--json");
    cr_expect(json_of(result) && strstr(result.out, member), "wanted %s in %s", member, result.out);
}

Test(output, weight_sums_are_exact) {
    expect_weight_sum(ARRAY "integer symmetric\n2 2\n9223372036854775807\n9223372036854775807\n1\n",
                      "27670116110564327422");
    expect_weight_sum(ARRAY "integer symmetric\n2 2\n-9223372036854775808\n-9223372036854775807\n-1\n",
                      "-27670116110564327423");
    expect_weight_sum(ARRAY "integer general\n2 2\n-5\n3\n9007199254740993\n-9007199254740992\n", "-1");
    expect_weight_sum(ARRAY "unsigned-integer symmetric\n2 2\n1\n18446744073709551615\n0\n",
                      "36893488147419103231");
    expect_weight_sum(COORDINATE "integer general\n2 2 0\n", "0");
    expect_weight_sum(ARRAY "real general\n1 1\n-inf\n", "\"-inf\"");
}

Test(output, a_huge_constant_has_an_exact_weight_sum) {
    const GrB_Index side = (GrB_Index)1 << 25;
    GrB_Matrix A = NULL;
    library_start("cpu");
    OK(GrB_Matrix_new(&A, GrB_INT32, side, side));
    OK(GrB_assign(A, NULL, NULL, -1000003, GrB_ALL, side, GrB_ALL, side, NULL));
    OK(gn_matrix_save("constant.grb", A, NULL));
    OK(GrB_free(&A));
    library_stop();
    command_result result = GRAPNEL("info", "constant.grb", "--json");
    cr_expect(json_of(result) && strstr(result.out, "\"weight_sum\": -1125903284542344527872,"), "%s",
              result.out);
}

static void expect_search(const json_t *output, double reached, double depth, double level_sum) {
    cr_expect_eq(number_at(output, "reached"), reached);
    cr_expect_eq(number_at(output, "depth"), depth);
    cr_expect_eq(number_at(output, "level_sum"), level_sum);
}

Test(output, bfs) {
    const json_t *from_highest_degree = json_of(GRAPNEL_READING(fork_graph, "bfs", "-", "--json"));
    expect_common_keys(from_highest_degree, 4);
    cr_expect_str_eq(string_at(from_highest_degree, "source"), "2");
    expect_search(from_highest_degree, 4, 2, 4);
    expect_search(json_of(GRAPNEL_READING(fork_graph, "bfs", "-", "--json", "--source", "3")), 2, 1, 1);
    expect_search(json_of(GRAPNEL_READING(fork_graph, "bfs", "-", "--json", "--source=5")), 1, 0, 0);
    expect_search(json_of(GRAPNEL_READING(fork_graph, "bfs", "-", "--json", "--source=4", "--undirected")), 4,
                  3, 6);
    expect_search(json_of(GRAPNEL_READING(COORDINATE "real general\n3 3 0\n", "bfs", "-", "--json")), 1, 0,
                  0);
}

// One step from 1/5 each, with three vertices dangling: score = 1/10 + (3/25 + what flows in) / 2.
Test(output, pagerank) {
    const char *vertices[] = {"4", "1", "3", "2"};
    const double scores[] = {0.26, 0.21, 0.21, 0.16};
    const char *precisions[] = {"--precision=double", "--precision=single"};
    for (size_t single = 0; single < 2; single++) {
        const json_t *output =
            json_of(GRAPNEL_READING(fork_graph, "pagerank", "-", "--json", "--iterations=1", "--damping=0.5",
                                    "--top=4", "--ignore-weights", precisions[single]));
        expect_common_keys(output, 4);
        cr_expect_str_eq(string_at(output, "precision"), single ? "single" : "double");
        cr_expect(json_is_false(json_object_get(output, "converged")));
        cr_expect_eq(number_at(output, "iterations"), 1);
        const json_t *top = json_object_get(output, "top");
        cr_assert_eq(json_array_size(top), 4);
        for (size_t k = 0; k < 4; k++) {
            double score = number_at(json_array_get(top, k), "score");
            cr_expect_str_eq(string_at(json_array_get(top, k), "vertex"), vertices[k]);
            cr_expect_float_eq(score, scores[k], single ? 1e-6 : 1e-14);
            cr_expect_eq(score == (float)score, single == 1);
        }
    }
}

Test(output, a_short_top_list_starts_the_whole_ranking) {
    json_t *all = json_incref(
        json_object_get(json_of(GRAPNEL("pagerank", "gen:kron:8", "--json", "--top=999")), "top"));
    cr_assert_eq(json_array_size(all), 256);
    for (size_t k = 1; k < 256; k++)
        cr_expect_geq(number_at(json_array_get(all, k - 1), "score"),
                      number_at(json_array_get(all, k), "score"));
    const json_t *top = json_object_get(json_of(GRAPNEL("pagerank", "gen:kron:8", "--json")), "top");
    cr_assert_eq(json_array_size(top), 10);
    for (size_t k = 0; k < 10; k++)
        cr_expect(json_equal(json_array_get(top, k), json_array_get(all, k)));
    json_decref(all);
    top = json_object_get(json_of(GRAPNEL("pagerank", "gen:kron:8", "--json", "--top=0")), "top");
    cr_expect(json_is_array(top) && json_array_size(top) == 0);
}

Test(output, tolerance_and_seed_take_effect) {
    const json_t *output = json_of(GRAPNEL("pagerank", "gen:grid:8", "--json"));
    cr_expect(json_is_true(json_object_get(output, "converged")));
    double tight = number_at(output, "iterations");
    double loose =
        number_at(json_of(GRAPNEL("pagerank", "gen:grid:8", "--json", "--tolerance=1e-3")), "iterations");
    cr_expect_lt(loose, tight);
    double sum = number_at(json_of(GRAPNEL("info", "gen:urand:8", "--json")), "weight_sum");
    cr_expect_eq(number_at(json_of(GRAPNEL("info", "gen:urand:8", "--json", "--seed=1")), "weight_sum"), sum);
    cr_expect_neq(number_at(json_of(GRAPNEL("info", "gen:urand:8", "--json", "--seed=2")), "weight_sum"),
                  sum);
}

Test(output, the_summary_is_the_default) {
    command_result result = GRAPNEL_READING(fork_graph, "bfs", "-");
    cr_expect(result.status == 0 && !result.json);
    const char *lines[] = {"vertices            5\n",
                           "\nsource              2\n",
                           "\nlevel sum           4\n",
                           "\ndevice              cpu\n",
                           "\nload  ",
                           "\ntransfer  ",
                           "\ncompute  "};
    for (size_t k = 0; k < sizeof lines / sizeof *lines; k++)
        cr_expect(strstr(result.out, lines[k]), "no '%s' in %s", lines[k], result.out);
}

Test(output, implementations) {
    const json_t *list = json_object_get(json_of(GRAPNEL("implementations", "--json")), "implementations");
    library_start("cpu");
    cr_assert_eq(json_array_size(list), gn_implementation_count());
    for (size_t k = 0; k < json_array_size(list); k++) {
        const json_t *entry = json_array_get(list, k);
        const gn_implementation_info *info = gn_implementation_get(k);
        cr_expect_str_eq(string_at(entry, "name"), info->name);
        cr_expect_str_eq(string_at(entry, "description"), info->description);
        cr_expect_str_eq(string_at(entry, "operation"), info->operation);
        cr_expect_str_eq(string_at(entry, "format"), info->format);
        cr_expect_str_eq(string_at(entry, "device"), info->device);
    }
    const char *table = GRAPNEL("implementations").out;
    for (size_t k = 0; k < gn_implementation_count(); k++)
        cr_expect(strstr(table, gn_implementation_get(k)->description));
    library_stop();
}
