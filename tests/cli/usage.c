// Help, the version, and exit statuses.
#include "cli/command.h"

static const char *const commands[] = {"info",
                                       "bfs",
                                       "sssp",
                                       "pagerank",
                                       "betweenness",
                                       "closeness",
                                       "eigenvector",
                                       "katz",
                                       "hits",
                                       "components",
                                       "strong-components",
                                       "spanning-forest",
                                       "degrees",
                                       "communities",
                                       "triangles",
                                       "clustering",
                                       "kcore",
                                       "ktruss",
                                       "similarity",
                                       "walks",
                                       "subgraph",
                                       "spy",
                                       "convert",
                                       "warm",
                                       "devices",
                                       "implementations"};

Test(usage, each_command_has_help_with_an_example) {
    for (size_t k = 0; k < sizeof commands / sizeof *commands; k++) {
        command_result overview = GRAPNEL("--help");
        cr_expect(overview.status == 0 && strstr(overview.out, commands[k]));
        char example[64];
        snprintf(example, sizeof example, "Example:\n  grapnel %s ", commands[k]);
        command_result help = GRAPNEL(commands[k], "--help");
        cr_expect(help.status == 0 && strstr(help.out, example) && strstr(help.out, "--json"), "%s",
                  help.out);
        cr_expect_eq(strstr(help.out, "--damping") != NULL, strcmp(commands[k], "pagerank") == 0);
    }
}

Test(usage, version) {
    char expected[64];
    snprintf(expected, sizeof expected, "grapnel %d.%d.%d\n", GN_VERSION_MAJOR, GN_VERSION_MINOR,
             GN_VERSION_PATCH);
    command_result result = GRAPNEL("--version");
    cr_expect_eq(result.status, 0);
    cr_expect_str_eq(result.out, expected);
}

Test(usage, wrong_usage_gives_status_2) {
    expect_failure(GRAPNEL(NULL), 2, "Usage");
    expect_failure(GRAPNEL("dfs"), 2, "'dfs' is not a command");
    expect_failure(GRAPNEL("bfs"), 2, "name a graph");
    expect_failure(GRAPNEL("bfs", "a.mtx", "b.mtx"), 2, "'b.mtx'");
    expect_failure(GRAPNEL("devices", "a.mtx"), 2, "'a.mtx'");
    expect_failure(GRAPNEL("info", "a.mtx", "--source", "1"), 2, "no option --source");
    expect_failure(GRAPNEL("bfs", "a.mtx", "--source"), 2, "--source needs");
    const char *options[] = {"--json=yes",
                             "--device=tpu",
                             "--device=opencl:",
                             "--device=opencl:-1",
                             "--damping=1.5",
                             "--damping=0,85",
                             "--damping=nan",
                             "--tolerance=-1",
                             "--iterations=2.5",
                             "--iterations=-1",
                             "--top=",
                             "--top=1e99",
                             "--seed=x",
                             "--precision=half",
                             "--verbose",
                             "--output=",
                             "--output-format=xml",
                             "--repeats=mean",
                             "--header=maybe",
                             "--separator=ab",
                             "--input-format=generated"};
    for (size_t k = 0; k < sizeof options / sizeof *options; k++)
        expect_failure(GRAPNEL("pagerank", "a.mtx", options[k]), 2, "grapnel pagerank --help");
}

Test(usage, an_option_is_spelled_in_full) {
    expect_failure(GRAPNEL("info", "gen:grid:2", "--undir"), 2, "no option --undir\n");
    expect_failure(GRAPNEL("info", "gen:grid:2", "--se=1"), 2, "no option --se\n");
    expect_failure(GRAPNEL("info", "gen:grid:2", "--dev"), 2, "no option --dev\n");
    expect_failure(GRAPNEL("info", "gen:grid:2", "-json"), 2, "no option -json\n");
}

Test(usage, options_may_follow_the_graph_under_posixly_correct) {
    setenv("POSIXLY_CORRECT", "1", 1);
    cr_expect_eq(number_at(json_of(GRAPNEL("info", "--device", "cpu", "gen:grid:2", "--json")), "vertices"),
                 4);
}

Test(usage, options_that_do_not_fit_together_give_status_2) {
    expect_failure(GRAPNEL("sssp", "a.mtx", "--cutoff=-1"), 2, "not negative");
    expect_failure(GRAPNEL("bfs", "a.mtx", "--output-format=csv"), 2, "needs --output");
    expect_failure(GRAPNEL("bfs", "a.mtx", "--output=-", "--json"), 2, "standard output");
    expect_failure(GRAPNEL("spy", "a.mtx"), 2, "name the file to write");
    expect_failure(GRAPNEL("spy", "a.mtx", "a.png", "--size=8193"), 2, "from 1 to 8192");
    expect_failure(GRAPNEL("betweenness", "a.mtx", "--source=1", "--sample=2"), 2, "not both");
    expect_failure(GRAPNEL("closeness", "a.mtx", "--weighted", "--ignore-weights"), 2, "not both");
    expect_failure(GRAPNEL("betweenness", "a.mtx", "--edges", "--endpoints"), 2, "for vertices");
    expect_failure(GRAPNEL("betweenness", "a.mtx", "--sample=0"), 2, "from 1");
    expect_failure(GRAPNEL("ktruss", "a.mtx", "--k=2"), 2, "from 3");
    expect_failure(GRAPNEL("info", "a.mtx", "--output=a.csv"), 2, "no option --output");
}

// They get as far as looking for the file, or need none.
Test(usage, the_examples_are_right_usage) {
    const char *script = "\"$0\" $(\"$0\" \"$1\" --help | sed -n 's/^  grapnel //p') --device cpu";
    enter_command_folder();
    for (size_t k = 0; k < sizeof commands / sizeof *commands; k++) {
        command_result result =
            run_command("", (const char *[]){"/bin/sh", "-c", script, command_path(), commands[k], NULL});
        cr_expect(result.status == 0 || strstr(result.err, "No such file"), "%s: %s", commands[k],
                  result.err);
    }
    scratch_folder_leave();
}

Test(usage, bad_input_gives_status_1) {
    expect_failure(GRAPNEL("info", "/no/such.mtx", "--json"), 1, "/no/such.mtx: ");
    expect_failure(GRAPNEL("info", "--", "--json"), 1, "--json: ");
    expect_failure(GRAPNEL("info", "gen:kron:99"), 1, "gen:kron:99: ");
    expect_failure(GRAPNEL_READING(COORDINATE "real general\n2 2 1\n1 x 1\n", "info", "-"), 1, "<stdin>:3: ");
    expect_failure(GRAPNEL("bfs", "gen:grid:4", "--source", "16", "--device", "cpu"), 1,
                   "gen:grid:4: there is no vertex '16'");
}

Test(usage, a_full_disk_gives_status_1) {
    const char *words[] = {"/bin/sh", "-c", "\"$0\" --version >/dev/full", command_path(), NULL};
    expect_failure(run_command("", words), 1, "cannot write");
}
