#include "options.h"

#include <getopt.h>

#include "catalog.h"

static void print_rows(FILE *stream, const char *title, const Row *rows) {
    fprintf(stream, "%s:\n", title);
    for (const Row *row = rows; row->name; row++)
        fprintf(stream, "  %-22s %s\n", row->name, row->description);
}

static void print_usage(FILE *stream) {
    fputs(
        "Usage: grapnel_bench [OPTION]...\n"
        "  --device CHOICE        auto, cpu, gpu, opencl or opencl:N\n"
        "  --graph ARGUMENT       a file or a gen: generator, made undirected; or stencil:SCALE, or the\n"
        "                         directed web:SCALE or hub:SCALE; repeatable\n"
        "                         (default: gen:kron:22, gen:urand:22 and gen:grid:22)\n"
        "  --dense-size N         of the dense rows, from 64 to 32768 (default: 16384)\n"
        "  --only ROW,...         time only these rows; dense, graph and algorithms stand for all of a kind\n"
        "  --seed N               of graphs, values and sources (default: 1)\n"
        "  --repeats N            the most warm calls of one measurement (default: 21)\n"
        "  --seconds S            the most time for those calls (default: 2)\n"
        "  --warm-up S            the time for calls before them; peers get at most the default (0.1)\n"
        "  --sources N            of the searches, from 1 to 8 (default: 8)\n"
        "  --pin IMPLEMENTATION   give it every task that it accepts; repeatable\n"
        "  --tune NAME=VALUE,...  also time Grapnel with these tuning settings changed; repeatable\n"
        "                         (pin=IMPLEMENTATION among them pins it for that variant alone, and\n"
        "                         device=CHOICE runs it there, on a graph that starts on the host)\n"
        "  --no-cuda              leave out the CUDA peers\n"
        "  --suitesparse PATH     the libgraphblas.so to time as a peer\n"
        "  --openblas PATH        the libopenblas.so to time as a peer\n"
        "  --json FILE            also write the results there\n",
        stream);
    print_rows(stream, "Rows on each graph", graph_rows);
    print_rows(stream, "Algorithms, also on each graph", algorithm_rows);
    print_rows(stream, "Dense rows, on N x N matrices in fp32", dense_rows);
}

static _Noreturn void reject(const char *problem, const char *argument) {
    fprintf(stderr, "grapnel_bench: %s: %s\nTry --help.\n", problem, argument);
    exit(2);
}

static void append(List *list, const char *item) {
    if (list->count == MAX_LIST_LENGTH)
        reject("too many of this option", item);
    list->items[list->count++] = item;
}

static void append_matches(List *list, const char *name, bool wants_all, const Row *rows) {
    for (const Row *row = rows; row->name; row++)
        if (wants_all || strcmp(name, row->name) == 0)
            append(list, row->name);
}

static void append_rows(List *list, char *names) {
    for (const char *name = strsep(&names, ","); name; name = strsep(&names, ",")) {
        size_t count = list->count;
        bool is_graph = strcmp(name, "graph") == 0;
        append_matches(list, name, is_graph, graph_rows);
        append_matches(list, name, is_graph || strcmp(name, "algorithms") == 0, algorithm_rows);
        append_matches(list, name, strcmp(name, "dense") == 0, dense_rows);
        if (list->count == count)
            reject("no such row", name);
    }
}

static uint64_t parse_number(const char *text, uint64_t least, uint64_t greatest) {
    char *end = NULL;
    errno = 0;
    uint64_t number = strtoull(text, &end, 10);
    if (errno || end == text || *end || number < least || number > greatest)
        reject("not a number in range", text);
    return number;
}

static double parse_seconds(const char *text) {
    char *end = NULL;
    double seconds = strtod(text, &end);
    if (end == text || *end || !isfinite(seconds) || seconds < 0)
        reject("not a number of seconds", text);
    return seconds;
}

Options options_parse(int argc, char **argv) {
    static const struct option known[] = {
        {"device", required_argument, NULL, 'd'},
        {"graph", required_argument, NULL, 'g'},
        {"dense-size", required_argument, NULL, 'n'},
        {"only", required_argument, NULL, 'o'},
        {"seed", required_argument, NULL, 's'},
        {"repeats", required_argument, NULL, 'r'},
        {"seconds", required_argument, NULL, 'b'},
        {"warm-up", required_argument, NULL, 'w'},
        {"sources", required_argument, NULL, 'v'},
        {"pin", required_argument, NULL, 'p'},
        {"tune", required_argument, NULL, 't'},
        {"suitesparse", required_argument, NULL, 'S'},
        {"openblas", required_argument, NULL, 'B'},
        {"no-cuda", no_argument, NULL, 'c'},
        {"json", required_argument, NULL, 'j'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    Options options = {.seed = 1,
                       .dense_size = 16384,
                       .sources = SOURCES,
                       .budget = {.repeats = 21, .seconds = 2, .warm_up_seconds = USUAL_WARM_UP_SECONDS}};
    for (int letter = 0; (letter = getopt_long(argc, argv, ":", known, NULL)) != -1;)
        switch (letter) {
        case 'd': options.device = optarg; break;
        case 'g': append(&options.graphs, optarg); break;
        case 'n': options.dense_size = parse_number(optarg, 64, 32768); break;
        case 'o': append_rows(&options.only, optarg); break;
        case 's': options.seed = parse_number(optarg, 0, INT64_MAX); break;
        case 'r': options.budget.repeats = (unsigned)parse_number(optarg, 1, 1000000); break;
        case 'b': options.budget.seconds = parse_seconds(optarg); break;
        case 'w': options.budget.warm_up_seconds = parse_seconds(optarg); break;
        case 'v': options.sources = (unsigned)parse_number(optarg, 1, SOURCES); break;
        case 'p': append(&options.pins, optarg); break;
        case 't': append(&options.tunes, optarg); break;
        case 'S': options.suitesparse = optarg; break;
        case 'B': options.openblas = optarg; break;
        case 'c': options.no_cuda = true; break;
        case 'j': options.json = optarg; break;
        case 'h': print_usage(stdout); exit(0);
        case ':': reject("this option needs a value", argv[optind - 1]);
        default: reject("no such option", argv[optind - 1]);
        }
    if (optind < argc)
        reject("unexpected argument", argv[optind]);
    if (options.graphs.count == 0)
        options.graphs = (List){{"gen:kron:22", "gen:urand:22", "gen:grid:22"}, 3};
    return options;
}

bool options_want_row(const Options *options, const char *name) {
    for (size_t i = 0; i < options->only.count; i++)
        if (strcmp(options->only.items[i], name) == 0)
            return true;
    return options->only.count == 0;
}
