// The program finds the command that is named, and runs it between GrB_init and GrB_finalize.
#include <unistd.h>

#include "cli/analyses.h"
#include "cli/convert.h"
#include "cli/device.h"
#include "cli/ending.h"
#include "cli/listings.h"
#include "cli/options.h"
#include "cli/spy.h"
#include "cli/warm.h"

enum { EXIT_USAGE = 2 };

// From so many megabytes of input, an analysis takes longer on the CPU than a GPU takes to open. A single
// search or pass never does.
enum { WHEN_ITERATING = 400, WHEN_SUPERLINEAR = 60 };

enum { CENTRALITY_OPTIONS = WEIGHTED_OPTIONS | TOP_OPTIONS | TABLE_OPTIONS };

// A command analyses a graph, lists something, or else is warm.
typedef struct {
    const char *name;
    const char *purpose;
    const char *example;
    graph_analysis *analyse;
    unsigned own_options;
    WeightUse weights;
    unsigned opens_gpu_from; // It is 0 for never.
    const char *columns;     // The help lists these as the columns of --output.
    bool (*list)(CliReport *report);
} CliCommand;

// clang-format off
static const CliCommand commands[] = {
    {"info", "Count a graph's vertices and entries, and sum its weights",
     "roads.mtx.gz",
     .analyse = analyse_info, .own_options = INFO_OPTIONS, .weights = WEIGHTS_SUMMED},
    {"bfs", "Search breadth-first, along out-edges",
     "follows.csv --source ada --output levels.csv",
     .analyse = analyse_bfs, .own_options = SEARCH_OPTIONS | TABLE_OPTIONS,
     .columns = "vertex, level, parent, for each vertex that is reached"},
    {"sssp", "Find shortest paths, or the route to a target",
     "roads.gr --source 1 --output distances.csv",
     .analyse = analyse_sssp, .own_options = SEARCH_OPTIONS | DISTANCE_OPTIONS | TABLE_OPTIONS,
     .weights = WEIGHTS_AS_LENGTHS, .columns = "vertex, distance, parent, for each vertex that is reached"},
    {"pagerank", "Rank the vertices by PageRank, with any weights",
     "web.txt.gz --top 5 --device gpu", .opens_gpu_from = WHEN_ITERATING,
     .analyse = analyse_pagerank, .own_options = PAGERANK_OPTIONS | TOP_OPTIONS | TABLE_OPTIONS,
     .weights = WEIGHTS_AS_STRENGTHS, .columns = "vertex, score"},
    {"betweenness", "Rank the vertices by the shortest paths that pass through them",
     "friends.txt --undirected --sample 256", .opens_gpu_from = WHEN_SUPERLINEAR,
     .analyse = analyse_betweenness, .own_options = BETWEENNESS_OPTIONS | CENTRALITY_OPTIONS,
     .weights = WEIGHTS_AS_LENGTHS, .columns = "vertex, score; or source, target, score with --edges"},
    {"closeness", "Rank the vertices by how near the others are",
     "roads.gr --weighted --sample 1000", .opens_gpu_from = WHEN_SUPERLINEAR,
     .analyse = analyse_closeness, .own_options = CLOSENESS_OPTIONS | CENTRALITY_OPTIONS,
     .weights = WEIGHTS_AS_LENGTHS, .columns = "vertex, score"},
    {"eigenvector", "Rank the vertices by eigenvector centrality",
     "friends.txt --undirected --top 5", .opens_gpu_from = WHEN_ITERATING,
     .analyse = analyse_eigenvector, .own_options = SPECTRAL_OPTIONS | CENTRALITY_OPTIONS,
     .weights = WEIGHTS_AS_STRENGTHS, .columns = "vertex, score"},
    {"katz", "Rank the vertices by the walks that end at them, as Katz did",
     "cites.txt --alpha 0.01", .opens_gpu_from = WHEN_ITERATING,
     .analyse = analyse_katz, .own_options = KATZ_OPTIONS | SPECTRAL_OPTIONS | CENTRALITY_OPTIONS,
     .weights = WEIGHTS_AS_STRENGTHS, .columns = "vertex, score"},
    {"hits", "Rank the authorities and score the hubs, with any weights",
     "web.txt.gz --output hits.csv", .opens_gpu_from = WHEN_ITERATING,
     .analyse = analyse_hits, .own_options = SPECTRAL_OPTIONS | TOP_OPTIONS | TABLE_OPTIONS,
     .weights = WEIGHTS_AS_STRENGTHS, .columns = "vertex, authority, hub"},
    {"components", "Find the connected components, ignoring directions",
     "mail.txt.gz --output components.jsonl",
     .analyse = analyse_components, .own_options = TABLE_OPTIONS,
     .columns = "vertex, component (the first of its vertices)"},
    {"strong-components", "Find the strongly connected components",
     "web.txt.gz --output components.csv",
     .analyse = analyse_strong_components, .own_options = TABLE_OPTIONS,
     .columns = "vertex, component (the first of its vertices)"},
    {"spanning-forest", "Find the spanning forest of least or greatest weight",
     "roads.gr --output forest.csv",
     .analyse = analyse_spanning_forest, .own_options = FOREST_OPTIONS | TABLE_OPTIONS,
     .weights = WEIGHTS_AS_LENGTHS, .columns = "source, target, weight, once for each edge"},
    {"degrees", "Count each vertex's edges, and sum their weights",
     "payments.csv --output degrees.csv",
     .analyse = analyse_degrees, .own_options = TABLE_OPTIONS, .weights = WEIGHTS_AS_AMOUNTS,
     .columns = "vertex, degree, in_degree, out_degree and, with weights,\nstrength, in_strength, out_strength"},
    {"communities", "Find communities, and measure their modularity",
     "friends.txt --undirected --output communities.csv", .opens_gpu_from = WHEN_SUPERLINEAR,
     .analyse = analyse_communities, .own_options = COMMUNITY_OPTIONS | TABLE_OPTIONS,
     .weights = WEIGHTS_AS_STRENGTHS, .columns = "vertex, community (a vertex that stands for it)"},
    {"triangles", "Count the triangles, ignoring directions",
     "friends.txt.gz --json", .opens_gpu_from = WHEN_SUPERLINEAR,
     .analyse = analyse_triangles, .own_options = TABLE_OPTIONS, .columns = "vertex, triangles"},
    {"clustering", "Find each vertex's local clustering coefficient",
     "friends.txt --undirected --output clustering.csv", .opens_gpu_from = WHEN_SUPERLINEAR,
     .analyse = analyse_clustering, .own_options = TABLE_OPTIONS,
     .columns = "vertex, coefficient"},
    {"kcore", "Find each vertex's core number, ignoring directions",
     "friends.txt --output cores.csv", .opens_gpu_from = WHEN_ITERATING,
     .analyse = analyse_kcore, .own_options = TABLE_OPTIONS,
     .columns = "vertex, core"},
    {"ktruss", "Find the edges of the k-truss, ignoring directions",
     "friends.txt --k 5 --output truss.csv", .opens_gpu_from = WHEN_SUPERLINEAR,
     .analyse = analyse_ktruss, .own_options = TRUSS_OPTIONS | TABLE_OPTIONS,
     .columns = "source, target, triangles, once for each edge"},
    {"similarity", "Score pairs of vertices by the neighbours that they share",
     "friends.txt --candidates 5 --output suggestions.csv", .opens_gpu_from = WHEN_SUPERLINEAR,
     .analyse = analyse_similarity, .own_options = SIMILARITY_OPTIONS | TOP_OPTIONS | TABLE_OPTIONS,
     .columns = "source, target, score"},
    {"walks", "Walk at random along out-edges, with any weights, or sample neighbours",
     "friends.txt --undirected --walks 10 --q 0.5 --output walks.csv",
     .analyse = analyse_walks, .own_options = WALK_OPTIONS | TABLE_OPTIONS, .weights = WEIGHTS_AS_STRENGTHS,
     .columns = "walk, step, vertex; or with --fanout source, target, hop"},
    {"subgraph", "Write some vertices and the edges between them as a graph",
     "follows.csv ada.csv --ego ada --radius 2",
     .analyse = analyse_subgraph, .own_options = SUBGRAPH_OPTIONS | CONVERT_OPTIONS, .weights = WEIGHTS_WRITTEN},
    {"spy", "Draw where a graph or a matrix has entries",
     "roads.mtx --output roads.png",
     .analyse = draw_graph, .own_options = SPY_OPTIONS},
    {"convert", "Write a graph or a matrix in another format",
     "follows.csv follows.grb",
     .analyse = convert_graph, .own_options = CONVERT_OPTIONS, .weights = WEIGHTS_WRITTEN},
    {"warm", "Compile the kernels ahead of time, and keep them in the cache",
     "--only pagerank", .own_options = WARM_OPTIONS},
    {"devices", "List the devices that tasks can run on", "--json", .list = list_devices},
    {"implementations", "List the implementations of each operation", "--json", .list = list_implementations},
};
// clang-format on
enum { COMMAND_COUNT = sizeof commands / sizeof *commands };

static const char graph_help[] =
    "GRAPH is a file, compressed or not: Matrix Market, an edge list, CSV, TSV, DIMACS, METIS or\n"
    ".grb; - for standard input; or gen:kron:SCALE, gen:urand:SCALE or gen:grid:SCALE for a\n"
    "generated graph of 2^SCALE vertices.\n";

static unsigned options_of(const CliCommand *command) {
    return COMMON_OPTIONS | (command->analyse ? GRAPH_OPTIONS : 0) | command->own_options;
}

static void print_overview(FILE *stream) {
    fputs("Usage: grapnel COMMAND [GRAPH] [OPTIONS]\n"
          "       grapnel COMMAND --help\n"
          "       grapnel --version\n\n"
          "Graph analytics on any GPU, or on the CPU.\n\nCommands:\n",
          stream);
    for (size_t k = 0; k < COMMAND_COUNT; k++)
        fprintf(stream, "  %-19s%s\n", commands[k].name, commands[k].purpose);
    fprintf(stream, "\n%s\nExample:\n  grapnel pagerank gen:kron:18\n", graph_help);
}

static void print_help(const CliCommand *command) {
    printf("Usage: grapnel %s %s[OPTIONS]\n\n%s.\n\n", command->name, command->analyse ? "GRAPH " : "",
           command->purpose);
    if (command->analyse)
        puts(graph_help);
    puts("Options:");
    options_print(COMMON_OPTIONS | command->own_options);
    if (command->analyse) {
        puts("\nOptions for reading GRAPH:");
        options_print(GRAPH_OPTIONS);
    }
    if (command->columns)
        printf("\nThe columns of --output: %s.\n", command->columns);
    printf("\nExample:\n  grapnel %s %s\n", command->name, command->example);
}

static const CliCommand *command_named(const char *name) {
    for (size_t k = 0; k < COMMAND_COUNT; k++)
        if (strcmp(name, commands[k].name) == 0)
            return &commands[k];
    return NULL;
}

static bool run_silently(int count, char **words) {
    const CliCommand *command = command_named(words[0]);
    CliRequest request;
    optind = 1;
    if (!command ||
        request_parse(&request, count, words, options_of(command), command->weights) != REQUEST_RUN)
        return false;
    CliReport report;
    bool done = report_open(&report) && job_run(command->analyse, &request, &report);
    report_close(&report);
    return done;
}

static bool fill_report(const CliCommand *command, const CliRequest *request, CliReport *report) {
    if (command->analyse)
        return job_run(command->analyse, request, report);
    return command->list ? command->list(report) : warm_cache(request, report, run_silently);
}

static bool run_and_print(const CliCommand *command, const CliRequest *request) {
    CliReport report;
    bool done = report_open(&report) && fill_report(command, request, &report) &&
                report_print(&report, request_takes_stdout(request) ? stderr : stdout, request->json);
    report_close(&report);
    return done;
}

static bool run(const CliCommand *command, const CliRequest *request) {
    // GrB_init fails if GRAPNEL_DEVICE names a device that is not available. That must stop neither --device,
    // nor the listing of the devices that are.
    if (request->device || command->list)
        unsetenv("GRAPNEL_DEVICE");
    if (!succeeds(GrB_init(GrB_NONBLOCKING)))
        return false;
    device_open_ahead(request, command->opens_gpu_from);
    bool done =
        (!request->device || succeeds(gn_device_select(request->device))) && run_and_print(command, request);
    if (ending_is_orderly())
        GrB_finalize();
    return done;
}

static int parse_and_run(const CliCommand *command, int count, char **words) {
    CliRequest request;
    switch (request_parse(&request, count, words, options_of(command), command->weights)) {
    case REQUEST_RUN: return run(command, &request) ? EXIT_SUCCESS : EXIT_FAILURE;
    case REQUEST_HELP: print_help(command); return EXIT_SUCCESS;
    default: fprintf(stderr, "Try 'grapnel %s --help'.\n", command->name); return EXIT_USAGE;
    }
}

static int dispatch(int count, char **words) {
    const CliCommand *command = command_named(words[0]);
    if (command)
        return parse_and_run(command, count, words);
    if (strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0 || strcmp(words[0], "help") == 0) {
        print_overview(stdout);
        return EXIT_SUCCESS;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("grapnel %d.%d.%d\n", GN_VERSION_MAJOR, GN_VERSION_MINOR, GN_VERSION_PATCH);
        return EXIT_SUCCESS;
    }
    complain("'%s' is not a command. Try 'grapnel --help'.", words[0]);
    return EXIT_USAGE;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    int status = dispatch(argc - 1, argv + 1);
    if (status == EXIT_SUCCESS && (fflush(stdout) != 0 || ferror(stdout))) {
        complain_plainly("grapnel: cannot write the output: %s", strerror(errno));
        status = EXIT_FAILURE;
    }
    if (ending_is_orderly())
        return status;
    (void)fflush(NULL);
    _exit(status);
}
