// The options: one table gives their parsing and their help.
#include "cli/request.h"

#include "cli/complain.h"

#include <float.h>

typedef struct {
    const char *name;
    const char *placeholder; // NULL for a flag
    unsigned group;
    bool (*set)(cli_request *request, const char *value);
    const char *expected;
    const char *help;
} cli_option;

static bool parse_count(uint64_t *count, const char *text) {
    char *end = NULL;
    errno = 0;
    *count = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && *end == '\0' && errno == 0;
}

static bool parse_up_to(double *number, const char *text, double most) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && *number >= 0 && *number <= most;
}

static bool set_device(cli_request *request, const char *value) {
    uint64_t index = 0;
    request->device = value;
    if (strncmp(value, "opencl:", strlen("opencl:")) == 0)
        return parse_count(&index, value + strlen("opencl:"));
    return strcmp(value, "auto") == 0 || strcmp(value, "cpu") == 0 || strcmp(value, "gpu") == 0 ||
           strcmp(value, "opencl") == 0;
}

static bool set_json(cli_request *request, const char *value) {
    request->json = true;
    return !value;
}

static bool set_undirected(cli_request *request, const char *value) {
    request->load.undirected = true;
    return !value;
}

static bool set_seed(cli_request *request, const char *value) {
    return parse_count(&request->load.seed, value);
}

static bool set_source(cli_request *request, const char *value) {
    request->source = value;
    return *value != '\0';
}

static bool set_tolerance(cli_request *request, const char *value) {
    return parse_up_to(&request->pagerank.tolerance, value, DBL_MAX);
}

static bool set_iterations(cli_request *request, const char *value) {
    return parse_count(&request->pagerank.max_iterations, value);
}

static bool set_damping(cli_request *request, const char *value) {
    return parse_up_to(&request->pagerank.damping, value, 1);
}

static bool set_top(cli_request *request, const char *value) {
    return parse_count(&request->top, value);
}

static bool set_precision(cli_request *request, const char *value) {
    bool is_single = strcmp(value, "single") == 0;
    request->pagerank.type = is_single ? GrB_FP32 : GrB_FP64;
    return is_single || strcmp(value, "double") == 0;
}

static const cli_option options[] = {
    {"--source", "ID", SOURCE_OPTIONS, set_source, "a vertex's id",
     "where to start (default: the vertex with the most out-edges)"},
    {"--tolerance", "T", PAGERANK_OPTIONS, set_tolerance, "a number that is not negative",
     "stop once the scores change by less than T in sum (default: 1e-9)"},
    {"--iterations", "N", PAGERANK_OPTIONS, set_iterations, "a whole number",
     "or after N iterations (default: 1000)"},
    {"--damping", "D", PAGERANK_OPTIONS, set_damping, "a number from 0 to 1",
     "the chance of following an edge (default: 0.85)"},
    {"--top", "K", PAGERANK_OPTIONS, set_top, "a whole number", "list the K highest scores (default: 10)"},
    {"--precision", "P", PAGERANK_OPTIONS, set_precision, "single or double",
     "single or double (default: double)"},
    {"--undirected", NULL, GRAPH_OPTIONS, set_undirected, "no value",
     "let every edge also run the other way"},
    {"--seed", "N", GRAPH_OPTIONS, set_seed, "a whole number", "the seed of a generated graph (default: 1)"},
    {"--device", "DEVICE", COMMON_OPTIONS, set_device, "auto, cpu, gpu, opencl or opencl:N",
     "auto, cpu, gpu, opencl or opencl:N (default: $GRAPNEL_DEVICE, or auto)"},
    {"--json", NULL, COMMON_OPTIONS, set_json, "no value", "print one JSON object"},
};
enum { OPTION_COUNT = sizeof options / sizeof *options };

void request_print_options(unsigned groups) {
    for (const cli_option *option = options; option < options + OPTION_COUNT; option++)
        if (option->group & groups)
            printf("  %s %-*s%s\n", option->name, 17 - (int)strlen(option->name),
                   option->placeholder ? option->placeholder : "", option->help);
    printf("  %-18s%s\n", "--help", "print this text");
}

static const cli_option *find_option(const char *name, size_t length, unsigned groups) {
    for (const cli_option *option = options; option < options + OPTION_COUNT; option++)
        if ((option->group & groups) && strlen(option->name) == length &&
            strncmp(option->name, name, length) == 0)
            return option;
    return NULL;
}

// Takes "--name", "--name=value" or "--name value". Gives the number of words used, or 0 if they are wrong.
static size_t take_option(cli_request *request, char *const *words, unsigned groups) {
    size_t length = strcspn(words[0], "=");
    const cli_option *option = find_option(words[0], length, groups);
    if (!option)
        return complain("this command has no option %.*s", (int)length, words[0]);
    const char *value = words[0][length] == '=' ? words[0] + length + 1 : NULL;
    bool takes_next_word = option->placeholder && !value;
    if (takes_next_word && !words[1])
        return complain("%s needs %s", option->name, option->expected);
    value = takes_next_word ? words[1] : value;
    if (!option->set(request, value))
        return complain("%s takes %s, not '%s'", option->name, option->expected, value);
    return takes_next_word ? 2 : 1;
}

static bool take_graph(cli_request *request, const char *word, unsigned groups) {
    if (request->graph || !(groups & GRAPH_OPTIONS))
        return complain("unexpected argument '%s'", word);
    request->graph = word;
    return true;
}

request_outcome request_parse(cli_request *request, char *const *words, unsigned groups) {
    *request = (cli_request){.load = GN_LOAD_DEFAULTS, .pagerank = GN_PAGERANK_DEFAULTS, .top = 10};
    bool options_ended = false;
    for (size_t used = 1; *words; words += used) {
        used = 1;
        if (options_ended || (*words)[0] != '-' || strcmp(*words, "-") == 0)
            used = take_graph(request, *words, groups);
        else if (strcmp(*words, "--") == 0)
            options_ended = true;
        else if (strcmp(*words, "--help") == 0 || strcmp(*words, "-h") == 0)
            return REQUEST_HELP;
        else
            used = take_option(request, words, groups);
        if (used == 0)
            return REQUEST_WRONG;
    }
    if ((groups & GRAPH_OPTIONS) && !request->graph) {
        complain("name a graph: a file, - for standard input, or a generator such as gen:kron:16");
        return REQUEST_WRONG;
    }
    return REQUEST_RUN;
}
