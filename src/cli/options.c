#include "cli/options.h"

#include <float.h>
#include <getopt.h>

#include "cli/complain.h"
#include "cli/warm.h"

typedef struct {
    // It sets the field, or returns false if the value is not of this kind. A flag's value is NULL.
    bool (*parse)(void *field, const char *value);
    const char *expected;
} ValueKind;

typedef struct {
    unsigned group;
    const char *name;
    const char *placeholder; // A flag has none.
    const ValueKind *kind;
    size_t field; // This is an offset in CliRequest, of a member whose type suits the kind.
    const char *help;
} CliOption;

// ---- Values that are numbers

static bool parse_between(uint64_t *count, const char *text, uint64_t least, uint64_t most) {
    char *end = NULL;
    errno = 0;
    *count = strtoull(text, &end, 10);
    return *text >= '0' && *text <= '9' && *end == '\0' && errno == 0 && *count >= least && *count <= most;
}

static bool parse_count(void *field, const char *value) {
    return parse_between(field, value, 0, UINT64_MAX);
}

static bool parse_positive(void *field, const char *value) {
    return parse_between(field, value, 1, UINT64_MAX);
}

static bool parse_truss(void *field, const char *value) {
    return parse_between(field, value, 3, UINT64_MAX);
}

static bool parse_pixels(void *field, const char *value) {
    return parse_between(field, value, 1, 8192);
}

static bool parse_up_to(double *number, const char *text, double most) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && *end == '\0' && *number >= 0 && *number <= most;
}

static bool parse_tolerance(void *field, const char *value) {
    return parse_up_to(field, value, DBL_MAX);
}

static bool parse_chance(void *field, const char *value) {
    return parse_up_to(field, value, 1);
}

static const ValueKind count_value = {parse_count, "a whole number"};
static const ValueKind positive_value = {parse_positive, "a whole number from 1"};
static const ValueKind truss_value = {parse_truss, "a whole number from 3"};
static const ValueKind pixels_value = {parse_pixels, "a whole number from 1 to 8192"};
static const ValueKind tolerance_value = {parse_tolerance, "a number that is not negative"};
static const ValueKind chance_value = {parse_chance, "a number from 0 to 1"};

// ---- Flags and text

static bool parse_flag(void *field, const char *value) {
    *(bool *)field = true;
    return !value;
}

static bool parse_text(void *field, const char *value) {
    *(const char **)field = value;
    return *value != '\0';
}

static bool parse_source(void *field, const char *value) {
    SourceList *sources = field;
    return parse_text(&sources->ids[sources->count++], value);
}

static const ValueKind flag_value = {parse_flag, "no value"};
static const ValueKind text_value = {parse_text, "a name"};
static const ValueKind source_value = {parse_source, "a vertex's id"};

// ---- Values that are one of a few words

// The result is -1 if the word is not in the list.
static int index_among(const char *word, const char *const *words) {
    for (int index = 0; words[index]; index++)
        if (strcmp(word, words[index]) == 0)
            return index;
    return -1;
}

#define INDEX_AMONG(word, ...) index_among(word, (const char *const[]){__VA_ARGS__, NULL})

static bool parse_device(void *field, const char *value) {
    uint64_t index = 0;
    *(const char **)field = value;
    if (strncmp(value, "opencl:", strlen("opencl:")) == 0)
        return parse_count(&index, value + strlen("opencl:"));
    return INDEX_AMONG(value, "auto", "cpu", "gpu", "opencl") >= 0;
}

static bool parse_exercise(void *field, const char *value) {
    return parse_text(field, value) && warm_has_exercise(value);
}

static bool parse_precision(void *field, const char *value) {
    int index = INDEX_AMONG(value, "single", "double");
    *(GrB_Type *)field = index == 0 ? GrB_FP32 : GrB_FP64;
    return index >= 0;
}

static bool parse_community_method(void *field, const char *value) {
    int index = INDEX_AMONG(value, "leiden", "louvain", "labels");
    *(CommunityChoice *)field = (CommunityChoice)(METHOD_LEIDEN + index);
    return index >= 0;
}

static bool parse_table_format(void *field, const char *value) {
    int index =
        INDEX_AMONG(value, [TABLE_BY_NAME] = "auto", [TABLE_CSV] = "csv", [TABLE_JSON_LINES] = "jsonl");
    *(TableFormat *)field = (TableFormat)index;
    return index >= 0;
}

static bool parse_input_format(void *field, const char *value) {
    gn_file_format *format = field;
    for (*format = GN_FILE_AUTO; gn_file_format_name(*format); ++*format)
        if (strcmp(value, gn_file_format_name(*format)) == 0)
            return *format != GN_FILE_GENERATED;
    return false;
}

static bool parse_output_format(void *field, const char *value) {
    return parse_input_format(field, value) && !is_only_read(*(gn_file_format *)field);
}

static bool parse_repeats(void *field, const char *value) {
    int index =
        INDEX_AMONG(value, [GN_REPEATS_MIN] = "min", [GN_REPEATS_MAX] = "max", [GN_REPEATS_SUM] = "sum",
                    [GN_REPEATS_FIRST] = "first", [GN_REPEATS_LAST] = "last");
    *(gn_repeats_rule *)field = (gn_repeats_rule)index;
    return index >= 0;
}

static bool parse_header(void *field, const char *value) {
    int index = INDEX_AMONG(value, [GN_HEADER_AUTO] = "auto", [GN_HEADER_YES] = "yes", [GN_HEADER_NO] = "no");
    *(gn_header_rule *)field = (gn_header_rule)index;
    return index >= 0;
}

static bool parse_comments(void *field, const char *value) {
    int index =
        INDEX_AMONG(value, [GN_COMMENTS_AUTO] = "auto", [GN_COMMENTS_YES] = "yes", [GN_COMMENTS_NO] = "no");
    *(gn_comment_rule *)field = (gn_comment_rule)index;
    return index >= 0;
}

static bool parse_separator(void *field, const char *value) {
    if (strcmp(value, "space") == 0)
        value = " ";
    else if (INDEX_AMONG(value, "tab", "\\t") >= 0)
        value = "\t";
    *(char *)field = *value;
    return strlen(value) == 1 && (signed char)*value > 0 && !strchr("\"\n\r", *value);
}

static const ValueKind input_format_value = {parse_input_format,
                                             "mtx, edges, csv, tsv, dimacs, metis or serialized"};
static const ValueKind output_format_value = {parse_output_format, "mtx, edges, csv, tsv or serialized"};
static const ValueKind repeats_value = {parse_repeats, "min, max, sum, first or last"};
static const ValueKind header_value = {parse_header, "yes, no or auto"};
static const ValueKind comments_value = {parse_comments, "yes, no or auto"};
static const ValueKind separator_value = {parse_separator, "one character, tab or space"};
static const ValueKind device_value = {parse_device, "auto, cpu, gpu, opencl or opencl:N"};
static const ValueKind exercise_value = {parse_exercise, "an analysis, such as pagerank, or operations"};
static const ValueKind precision_value = {parse_precision, "single or double"};
static const ValueKind community_method_value = {parse_community_method, "leiden, louvain or labels"};
static const ValueKind table_format_value = {parse_table_format, "csv or jsonl"};

// ---- Values for similarity, subgraphs and walks

const char *const measure_names[] = {[GN_JACCARD] = "jaccard",
                                     [GN_OVERLAP] = "overlap",
                                     [GN_COSINE] = "cosine",
                                     [GN_ADAMIC_ADAR] = "adamic-adar",
                                     NULL};

static bool parse_measure(void *field, const char *value) {
    int index = index_among(value, measure_names);
    *(gn_similarity_measure *)field = (gn_similarity_measure)index;
    return index >= 0;
}

static bool parse_neighbours(void *field, const char *value) {
    int index = INDEX_AMONG(
        value, [GN_NEIGHBOURS_ALL] = "all", [GN_NEIGHBOURS_OUT] = "out", [GN_NEIGHBOURS_IN] = "in");
    *(gn_neighbours *)field = (gn_neighbours)index;
    return index >= 0;
}

static bool parse_radius(void *field, const char *value) {
    SubgraphRequest *wanted = field;
    uint64_t edges = 0;
    bool is_count = parse_count(&edges, value);
    wanted->options.radius = (double)edges;
    wanted->has_radius = true;
    return is_count;
}

static bool parse_distance(void *field, const char *value) {
    gn_ego_options *ego = field;
    ego->weighted = true;
    return parse_up_to(&ego->radius, value, DBL_MAX);
}

static bool parse_bias(void *field, const char *value) {
    return parse_up_to(field, value, 1e12) && *(double *)field >= 1e-12;
}

static bool parse_fanouts(void *field, const char *value) {
    FanoutList *fanouts = field;
    for (fanouts->count = 0; fanouts->count < HOP_LIMIT; value++) {
        char size[sizeof "18446744073709551615"];
        size_t length = strcspn(value, ",");
        snprintf(size, sizeof size, "%.*s", (int)length, value);
        if (length >= sizeof size || !parse_positive(&fanouts->sizes[fanouts->count++], size))
            return false;
        value += length;
        if (*value == '\0')
            return true;
    }
    return false;
}

static const ValueKind measure_value = {parse_measure, "jaccard, overlap, cosine or adamic-adar"};
static const ValueKind neighbours_value = {parse_neighbours, "all, out or in"};
static const ValueKind radius_value = {parse_radius, "a whole number"};
static const ValueKind distance_value = {parse_distance, "a number that is not negative"};
static const ValueKind bias_value = {parse_bias, "a number from 1e-12 to 1e12"};
static const ValueKind fanouts_value = {parse_fanouts, "up to 16 whole numbers from 1, such as 10,5"};

// ---- The table

#define FIELD(member) offsetof(CliRequest, member)

// clang-format off
static const CliOption options[] = {
    {SEARCH_OPTIONS, "--source", "ID", &source_value, FIELD(sources),
     "where to start; may be repeated (default: the vertex with the most out-edges)"},
    {SEARCH_OPTIONS, "--target", "ID", &text_value, FIELD(target),
     "stop once the way to this vertex is known, and give it"},
    {SEARCH_OPTIONS, "--depth", "N", &count_value, FIELD(paths.depth),
     "keep to the vertices within N edges of a source"},
    {DISTANCE_OPTIONS, "--cutoff", "D", &tolerance_value, FIELD(paths.cutoff),
     "stop at the distance D"},
    {SEARCH_OPTIONS, "--reverse", NULL, &flag_value, FIELD(paths.reverse),
     "follow the edges backwards"},

    {PAGERANK_OPTIONS, "--source", "ID", &source_value, FIELD(sources),
     "personalise: jumps land on this vertex; may be repeated"},
    {PAGERANK_OPTIONS, "--tolerance", "T", &tolerance_value, FIELD(pagerank.tolerance),
     "stop once the scores change by less than T in sum (default: 1e-9)"},
    {PAGERANK_OPTIONS, "--iterations", "N", &count_value, FIELD(pagerank.max_iterations),
     "or after N iterations (default: 1000)"},
    {PAGERANK_OPTIONS, "--damping", "D", &chance_value, FIELD(pagerank.damping),
     "the chance of following an edge (default: 0.85)"},
    {PAGERANK_OPTIONS, "--precision", "P", &precision_value, FIELD(pagerank.type),
     "single or double (default: double, if the device has it)"},

    {KATZ_OPTIONS, "--alpha", "A", &tolerance_value, FIELD(spectral.alpha),
     "what each edge of a walk multiplies it by: below 1 / the eigenvalue (default: 0.1)"},
    {SPECTRAL_OPTIONS, "--tolerance", "T", &tolerance_value, FIELD(spectral.tolerance),
     "stop once the scores change by less than T of their length (default: 1e-9)"},
    {SPECTRAL_OPTIONS, "--iterations", "N", &count_value, FIELD(spectral.max_iterations),
     "or after N iterations (default: 10000)"},

    {CLOSENESS_OPTIONS, "--harmonic", NULL, &flag_value, FIELD(closeness.harmonic),
     "sum the inverses of the distances"},
    {CLOSENESS_OPTIONS, "--outward", NULL, &flag_value, FIELD(closeness.outward),
     "take the distances from each vertex (default: to it)"},
    {BETWEENNESS_OPTIONS, "--edges", NULL, &flag_value, FIELD(of_edges),
     "score the edges, and not the vertices"},
    {BETWEENNESS_OPTIONS, "--endpoints", NULL, &flag_value, FIELD(betweenness.endpoints),
     "let a path also count for its two ends"},
    {BETWEENNESS_OPTIONS, "--normalized", NULL, &flag_value, FIELD(is_normalized),
     "give the mean over the pairs of vertices (default: the sum, each way)"},
    {BETWEENNESS_OPTIONS | CLOSENESS_OPTIONS, "--source", "ID", &source_value, FIELD(sources),
     "count paths from this vertex; may be repeated (default: all)"},
    {BETWEENNESS_OPTIONS | CLOSENESS_OPTIONS, "--sample", "N", &positive_value, FIELD(sample),
     "or from N vertices drawn at random, by --seed"},
    {WEIGHTED_OPTIONS, "--weighted", NULL, &flag_value, FIELD(is_weighted),
     "use the weights (default: every edge weighs 1)"},

    {COMMUNITY_OPTIONS, "--method", "M", &community_method_value, FIELD(communities.method),
     "leiden, louvain, or labels for label propagation (default: leiden)"},
    {COMMUNITY_OPTIONS, "--resolution", "R", &tolerance_value, FIELD(communities.resolution),
     "a higher one gives smaller communities (default: 1)"},
    {COMMUNITY_OPTIONS, "--iterations", "N", &count_value, FIELD(communities.iterations),
     "how often to run the method (default: 1; for labels, up to 10)"},
    {COMMUNITY_OPTIONS, "--partition", "FILE", &text_value, FIELD(communities.partition),
     "only measure the communities in this table, which is like that of --output"},

    {FOREST_OPTIONS, "--greatest", NULL, &flag_value, FIELD(is_greatest),
     "find the forest of greatest weight (default: of least)"},
    {TRUSS_OPTIONS, "--k", "K", &truss_value, FIELD(k),
     "keep the edges in K - 2 triangles or more (default: 3)"},

    {SIMILARITY_OPTIONS, "--measure", "M", &measure_value, FIELD(similarity.options.measure),
     "jaccard, overlap, cosine or adamic-adar (default: jaccard)"},
    {SIMILARITY_OPTIONS, "--neighbours", "WHICH", &neighbours_value, FIELD(similarity.options.neighbours),
     "compare those at all edges, or at those out or in (default: all)"},
    {SIMILARITY_OPTIONS, "--pairs", "FILE", &text_value, FIELD(similarity.pairs),
     "score these pairs, with two ids on each line (default: the edges)"},
    {SIMILARITY_OPTIONS, "--candidates", "K", &positive_value, FIELD(similarity.candidates),
     "or find each vertex's K best matches that are not its neighbours"},
    {SIMILARITY_OPTIONS, "--source", "ID", &source_value, FIELD(sources),
     "find them for this vertex; may be repeated (default: all)"},

    {SUBGRAPH_OPTIONS, "--members", "FILE", &text_value, FIELD(subgraph.members),
     "keep these vertices, with an id on each line"},
    {SUBGRAPH_OPTIONS, "--largest-component", NULL, &flag_value, FIELD(subgraph.is_largest_component),
     "or the largest component, ignoring directions"},
    {SUBGRAPH_OPTIONS, "--ego", "ID", &text_value, FIELD(subgraph.ego),
     "or this vertex and those near it:"},
    {SUBGRAPH_OPTIONS, "--radius", "N", &radius_value, FIELD(subgraph),
     "within N edges (default: 1)"},
    {SUBGRAPH_OPTIONS, "--distance", "D", &distance_value, FIELD(subgraph.options),
     "or within D, with the weights as lengths"},
    {SUBGRAPH_OPTIONS, "--neighbours", "WHICH", &neighbours_value, FIELD(subgraph.options.neighbours),
     "along all edges, or those out or in (default: out)"},

    {WALK_OPTIONS, "--source", "ID", &source_value, FIELD(sources),
     "start at this vertex; may be repeated (default: all)"},
    {WALK_OPTIONS, "--sample", "N", &positive_value, FIELD(sample),
     "or at N vertices drawn at random, by --seed"},
    {WALK_OPTIONS, "--walks", "N", &positive_value, FIELD(walks.options.walks_per_start),
     "the walks from each start (default: 1)"},
    {WALK_OPTIONS, "--steps", "N", &count_value, FIELD(walks.options.steps),
     "the steps of each walk (default: 80)"},
    {WALK_OPTIONS, "--p", "P", &bias_value, FIELD(walks.options.p),
     "node2vec: divide the chance of stepping back by P (default: 1)"},
    {WALK_OPTIONS, "--q", "Q", &bias_value, FIELD(walks.options.q),
     "and that of stepping further away by Q (default: 1)"},
    {WALK_OPTIONS, "--fanout", "N,N...", &fanouts_value, FIELD(walks.fanouts),
     "sample neighbours instead: so many for each vertex, hop by hop"},

    {TOP_OPTIONS, "--top", "K", &count_value, FIELD(top),
     "list the K highest scores (default: 10)"},

    {TABLE_OPTIONS, "--output", "FILE", &text_value, FIELD(output),
     "write the whole result as a table; - is standard output"},
    {TABLE_OPTIONS, "--output-format", "F", &table_format_value, FIELD(table_format),
     "csv or jsonl (default: jsonl for .jsonl and .ndjson)"},

    {SPY_OPTIONS, "--output", "FILE", &text_value, FIELD(output),
     "the PNG file to write; - is standard output"},
    {SPY_OPTIONS, "--size", "PIXELS", &pixels_value, FIELD(picture_size),
     "the most pixels on the longer side (default: 1024)"},

    {CONVERT_OPTIONS, "--output", "FILE", &text_value, FIELD(output),
     "the file to write, or name it after GRAPH; .gz, .xz or .zst compresses"},
    {CONVERT_OPTIONS, "--output-format", "F", &output_format_value, FIELD(save.format),
     "mtx, edges, csv, tsv or serialized (default: by .mtx, .txt, .csv, .tsv, .grb)"},
    {CONVERT_OPTIONS, "--drop-vertices", NULL, &flag_value, FIELD(drop_vertices),
     "write no list of vertices, even if the format loses ids or vertices without edges"},
    {CONVERT_OPTIONS, "--output-vertices", "FILE", &text_value, FIELD(save.vertices),
     "also write the id of each vertex, in order"},

    {WARM_OPTIONS, "--only", "COMMAND", &exercise_value, FIELD(only),
     "one analysis, or operations for the standard's calls (default: all)"},

    {COMMON_OPTIONS, "--device", "DEVICE", &device_value, FIELD(device),
     "auto, cpu, gpu, opencl or opencl:N (default: $GRAPNEL_DEVICE, or auto)"},
    {COMMON_OPTIONS, "--json", NULL, &flag_value, FIELD(json),
     "print one JSON object"},

    {GRAPH_OPTIONS, "--undirected", NULL, &flag_value, FIELD(load.undirected),
     "let every edge also run the other way"},
    {GRAPH_OPTIONS, "--repeats", "RULE", &repeats_value, FIELD(load.repeats),
     "a repeated edge's weight: min, max, sum, first or last (default: by the command)"},
    {GRAPH_OPTIONS, "--ignore-weights", NULL, &flag_value, FIELD(load.ignore_weights),
     "let every edge weigh 1"},
    {GRAPH_OPTIONS, "--round-weights", NULL, &flag_value, FIELD(load.round_weights),
     "allow whole weights to be rounded where they fit no type of integer"},
    {GRAPH_OPTIONS, "--input-format", "F", &input_format_value, FIELD(load.format),
     "mtx, edges, csv, tsv, dimacs, metis or serialized (default: by the content)"},
    {GRAPH_OPTIONS, "--vertices", "FILE", &text_value, FIELD(load.vertices),
     "an id on each line, to add the vertices that have no edge"},
    {GRAPH_OPTIONS, "--source-column", "C", &text_value, FIELD(load.source_column),
     "a name in the header, or a number from 1 (default: by the header, or 1)"},
    {GRAPH_OPTIONS, "--target-column", "C", &text_value, FIELD(load.target_column),
     "the same (default: by the header, or 2)"},
    {GRAPH_OPTIONS, "--weight-column", "C", &text_value, FIELD(load.weight_column),
     "the same (default: by the header, or 3 if there is one)"},
    {GRAPH_OPTIONS, "--header", "WHETHER", &header_value, FIELD(load.header),
     "yes, no or auto (default: auto)"},
    {GRAPH_OPTIONS, "--comments", "WHETHER", &comments_value, FIELD(load.comments),
     "whether # and % start one: yes, no or auto (default: auto)"},
    {GRAPH_OPTIONS, "--separator", "S", &separator_value, FIELD(load.separator),
     "one character, tab or space (default: by the content)"},
    {GRAPH_OPTIONS, "--seed", "N", &count_value, FIELD(load.seed),
     "the seed of a generated graph, and of every random choice (default: 1)"},
};
// clang-format on
enum { OPTION_COUNT = sizeof options / sizeof *options, NAME_WIDTH = 23 };

void options_print(unsigned groups) {
    for (const CliOption *option = options; option < options + OPTION_COUNT; option++)
        if (option->group & groups)
            printf("  %s %-*s%s\n", option->name, NAME_WIDTH - (int)strlen(option->name),
                   option->placeholder ? option->placeholder : "", option->help);
}

// ---- Parsing

// getopt_long returns FIRST_OPTION + k for options[k].
enum { FIRST_OPTION = 256 };

// A flag takes an optional value here, so that parse_flag can refuse one in the usual words.
static void list_long_options(struct option *list, unsigned groups) {
    for (int k = 0; k < OPTION_COUNT; k++)
        if (options[k].group & groups)
            *list++ = (struct option){options[k].name + strlen("--"),
                                      options[k].placeholder ? required_argument : optional_argument, NULL,
                                      FIRST_OPTION + k};
    *list = (struct option){0};
}

// Abbreviations are refused, since a later option could make one ambiguous and break the scripts that use it.
static bool take_option(CliRequest *request, int code, const char *word) {
    bool lacks_value = code == ':';
    int index = (lacks_value ? optopt : code) - FIRST_OPTION;
    size_t length = strcspn(word, "=");
    if (index < 0 || strlen(options[index].name) != length)
        return complain("this command has no option %.*s", (int)length, word);
    const CliOption *option = &options[index];
    if (lacks_value)
        return complain("%s needs %s", option->name, option->kind->expected);
    return option->kind->parse((char *)request + option->field, optarg) ||
           complain("%s takes %s, not '%s'", option->name, option->kind->expected, optarg);
}

// The graph comes first. A command whose whole purpose is a file takes its name next.
static bool take_argument(CliRequest *request, const char **file, const char *word) {
    if (!request->graph && (request->groups & GRAPH_OPTIONS))
        request->graph = word;
    else if (!*file && (request->groups & (CONVERT_OPTIONS | SPY_OPTIONS)))
        *file = word;
    else
        return complain("unexpected argument '%s'", word);
    return true;
}

RequestOutcome options_parse(CliRequest *request, const char **file, int count, char **words) {
    struct option long_options[OPTION_COUNT + 1];
    list_long_options(long_options, request->groups);
    while (optind < count) {
        const char *word = words[optind];
        if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0)
            return REQUEST_HELP;
        // Arguments are taken here, since getopt_long would stop at the first one under POSIXLY_CORRECT, and
        // musl's at a lone "-".
        if (word[0] != '-' || word[1] == '\0') {
            if (!take_argument(request, file, word))
                return REQUEST_WRONG;
            optind++;
            continue;
        }
        // With "+:", it neither reorders the words nor prints anything.
        int code = getopt_long(count, words, "+:", long_options, NULL);
        if (code == -1)
            break;
        if (!take_option(request, code, word))
            return REQUEST_WRONG;
    }
    // Any words that are left came after "--".
    for (int k = optind; k < count; k++)
        if (!take_argument(request, file, words[k]))
            return REQUEST_WRONG;
    return REQUEST_RUN;
}
