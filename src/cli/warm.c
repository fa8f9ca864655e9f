#include "cli/warm.h"

#include "cli/ending.h"

enum { MOST_OPTIONS = 3 };

typedef struct {
    const char *command;
    const char *options[MOST_OPTIONS];
    bool is_heavy; // it would take long on a large graph, and uses the same kernels on a small one
} Exercise;

static const char operations[] = "operations";

// PageRank goes on until the expressions in its loop have programs of their own.
#define LONG_RUN "--tolerance=0", "--iterations=48"

static const Exercise exercises[] = {
    {.command = "info"},
    {.command = "bfs"},
    {.command = "bfs", .options = {"--output=/dev/null"}},
    {.command = "sssp"},
    {.command = "sssp", .options = {"--output=/dev/null"}},
    {.command = "sssp", .options = {"--ignore-weights"}},
    {.command = "pagerank", .options = {LONG_RUN}},
    {.command = "pagerank", .options = {LONG_RUN, "--ignore-weights"}},
    {.command = "pagerank", .options = {LONG_RUN, "--precision=single"}},
    {.command = "betweenness", .options = {"--sample=4"}},
    {.command = "betweenness", .options = {"--sample=4", "--weighted", "--edges"}, .is_heavy = true},
    {.command = "closeness", .options = {"--sample=4"}},
    {.command = "closeness", .options = {"--sample=4", "--weighted"}, .is_heavy = true},
    {.command = "eigenvector", .options = {"--tolerance=1e-4"}},
    {.command = "katz", .options = {"--alpha=1e-4"}},
    {.command = "hits", .options = {"--tolerance=1e-2"}},
    {.command = "components"},
    {.command = "communities", .is_heavy = true},
    {.command = "strong-components"},
    {.command = "spanning-forest"},
    {.command = "degrees"},
    {.command = "triangles"},
    {.command = "triangles", .options = {"--output=/dev/null"}},
    {.command = "clustering", .is_heavy = true},
    {.command = "kcore"},
    {.command = "ktruss", .is_heavy = true},
    {.command = "similarity", .is_heavy = true},
    {.command = "similarity", .options = {"--candidates=10"}, .is_heavy = true},
    {.command = "walks", .options = {"--steps=2"}, .is_heavy = true},
    {.command = "subgraph",
     .options = {"--largest-component", "--output=/dev/null", "--output-format=serialized"},
     .is_heavy = true},
    {.command = operations, .is_heavy = true}};
enum { EXERCISE_COUNT = sizeof exercises / sizeof *exercises };

// A GPU has one form of the product for up to a million entries, another for a matrix that its caches
// hold, and a third for the rest. A grid is deep, where the others are skewed.
static const char *const graphs[] = {"gen:kron:12", "gen:grid:12", "gen:kron:17", "gen:kron:20"};
enum { SMALL_GRAPHS = 2, GRAPH_COUNT = sizeof graphs / sizeof *graphs };

bool warm_has_exercise(const char *name) {
    for (size_t k = 0; k < EXERCISE_COUNT; k++)
        if (strcmp(exercises[k].command, name) == 0)
            return true;
    return false;
}

static bool run_exercise(const Exercise *exercise, const char *graph, command_runner *run_command) {
    if (exercise->command == operations)
        return warm_operations(graph);
    char *words[2 + MOST_OPTIONS + 1] = {(char *)exercise->command, (char *)graph};
    int count = 2;
    for (size_t k = 0; k < MOST_OPTIONS && exercise->options[k]; k++)
        words[count++] = (char *)exercise->options[k];
    return run_command(count, words);
}

static bool run_exercises(const char *only, CliReport *report, command_runner *run_command) {
    unsigned runs = 0;
    for (const Exercise *exercise = exercises; exercise < exercises + EXERCISE_COUNT; exercise++) {
        if (only && strcmp(only, exercise->command) != 0)
            continue;
        size_t count = gn_device_in_use()->is_gpu && !exercise->is_heavy ? GRAPH_COUNT : SMALL_GRAPHS;
        for (size_t k = 0; k < count; k++, runs++)
            if (!run_exercise(exercise, graphs[k], run_command))
                return false;
    }
    report_integer(report, "runs", runs);
    return true;
}

// "auto" measures an open GPU as soon as a task would gain by it.
static bool measure_speeds(command_runner *run_command) {
    static const Exercise loop = {.command = "pagerank", .options = {LONG_RUN}};
    return !gn_device_in_use()->is_gpu ||
           (succeeds(gn_device_select("auto")) && run_exercise(&loop, graphs[SMALL_GRAPHS], run_command));
}

// Any other choice has opened its device already.
static bool open_device(const CliRequest *request) {
    const char *choice = request->device ? request->device : getenv("GRAPNEL_DEVICE");
    const gn_device_info *gpu = choice && strcmp(choice, "cpu") == 0 ? NULL : gn_device_best(GN_NEEDS_GPU);
    return gn_device_in_use() || !gpu || !gpu->is_usable || succeeds(gn_device_select("gpu"));
}

bool warm_cache(const CliRequest *request, CliReport *report, command_runner *run_command) {
    double start = seconds_now();
    ending_make_orderly();
    if (!open_device(request))
        return false;
    const gn_device_info *device = gn_device_in_use();
    report_member(report, "device", json_string(device ? device->name : "cpu"));
    report_line(report, "device", "%s", device ? device->name : "cpu");
    if (!device) {
        report_integer(report, "runs", 0);
        report_note(report, "no GPU is in use, and the CPU has no kernels to compile");
    } else if (!run_exercises(request->only, report, run_command) || !measure_speeds(run_command)) {
        return false;
    }
    double seconds = seconds_now() - start;
    report_member(report, "seconds", json_real(seconds));
    report_line(report, "time", "%.1f s", seconds);
    return true;
}
