#include "cli/request.h"

#include <strings.h>

#include "cli/complain.h"
#include "cli/options.h"

static bool choose_output(CliRequest *request, const char *file) {
    if (file && request->output)
        return complain("unexpected argument '%s', since --output names the file to write", file);
    request->output = file ? file : request->output;
    return true;
}

static bool is_dash(const char *path) {
    return path && strcmp(path, "-") == 0;
}

static bool has_extension(const char *path, const char *const *extensions) {
    const char *dot = strrchr(path, '.');
    while (dot && *extensions && strcasecmp(dot, *extensions) != 0)
        extensions++;
    return dot && *extensions;
}

static bool names_json_lines(const char *path) {
    return has_extension(path, (const char *[]){".jsonl", ".ndjson", NULL});
}

static void choose_table_format(CliRequest *request) {
    if (request->table_format != TABLE_BY_NAME || !request->output)
        return;
    request->table_format = names_json_lines(request->output) ? TABLE_JSON_LINES : TABLE_CSV;
}

// The format is decided here, so that a name which implies none is refused before the graph is read.
static bool choose_file_format(CliRequest *request) {
    gn_file_format *format = &request->save.format;
    if (*format == GN_FILE_AUTO)
        *format = is_dash(request->output) ? GN_FILE_MATRIX_MARKET : gn_file_format_of_path(request->output);
    if (*format == GN_FILE_AUTO || is_only_read(*format))
        return complain("end the output's name in .mtx, .txt, .csv, .tsv or .grb, or give --output-format "
                        "mtx, edges, csv, tsv or serialized");
    return true;
}

// A name must not promise what the file will not be.
static bool output_fits_its_name(const CliRequest *request) {
    static const char *const others[] = {".gz",   ".bz2",     ".xz",   ".zst", ".lz4", ".zip", ".tsv",
                                         ".xlsx", ".parquet", ".mtx",  ".mm",  ".grb", ".gr",  ".svg",
                                         ".pdf",  ".jpg",     ".jpeg", ".gif", ".eps", NULL};
    const char *name = request->output;
    if ((request->groups & SPY_OPTIONS) &&
        (has_extension(name, others) ||
         has_extension(name, (const char *[]){".csv", ".txt", ".json", ".jsonl", ".ndjson", NULL})))
        return complain("the picture is a PNG, so end its name in .png");
    if (!(request->groups & TABLE_OPTIONS))
        return true;
    if (has_extension(name, others) || has_extension(name, (const char *[]){".png", NULL}))
        return complain("results are plain CSV or JSON Lines, so end the name in .csv or .jsonl; or pipe "
                        "--output - into another program");
    if (request->table_format == TABLE_BY_NAME && has_extension(name, (const char *[]){".json", NULL}))
        return complain("results have a JSON object on each line, so end the name in .jsonl");
    return true;
}

static bool similarity_is_consistent(const CliRequest *request) {
    const SimilarityRequest *wanted = &request->similarity;
    if (wanted->pairs && wanted->candidates > 0)
        return complain("give --pairs or --candidates, not both");
    return wanted->candidates > 0 || request->sources.count == 0 || complain("--source needs --candidates");
}

static bool subgraph_is_consistent(const SubgraphRequest *wanted) {
    const gn_ego_options usual = GN_EGO_DEFAULTS, *given = &wanted->options;
    if ((wanted->members != NULL) + (wanted->ego != NULL) + wanted->is_largest_component != 1)
        return complain("give one of --members, --ego and --largest-component");
    if (wanted->has_radius && given->weighted)
        return complain("give --radius or --distance, not both");
    return wanted->ego ||
           (!wanted->has_radius && !given->weighted && given->neighbours == usual.neighbours) ||
           complain("--radius, --distance and --neighbours need --ego");
}

static bool walks_are_consistent(const WalkRequest *wanted) {
    const gn_walk_options usual = GN_WALK_DEFAULTS, *given = &wanted->options;
    return wanted->fanouts.count == 0 ||
           (given->steps == usual.steps && given->walks_per_start == usual.walks_per_start &&
            given->p == usual.p && given->q == usual.q) ||
           complain("--fanout samples neighbours, and takes no --steps, --walks, --p or --q");
}

static bool is_consistent(const CliRequest *request) {
    if ((request->groups & GRAPH_OPTIONS) && !request->graph)
        return complain("name a graph: a file, - for standard input, or a generator such as gen:kron:16");
    if ((request->groups & (CONVERT_OPTIONS | SPY_OPTIONS)) && !request->output)
        return complain("name the file to write, with --output");
    if (request->table_format != TABLE_BY_NAME && !request->output)
        return complain("--output-format needs --output");
    if (request->sources.count > 0 && request->sample > 0)
        return complain("give --source or --sample, not both");
    const CommunityRequest *communities = &request->communities;
    if (communities->partition && (communities->method || communities->iterations != ITERATIONS_UNSET))
        return complain("--partition is only measured, so it takes no --method or --iterations");
    if (communities->partition && names_json_lines(communities->partition))
        return complain("--partition reads a table such as CSV, and not JSON Lines");
    if (request->is_weighted && request->load.ignore_weights)
        return complain("give --weighted or --ignore-weights, not both");
    if (request->of_edges && request->betweenness.endpoints)
        return complain("--endpoints is for vertices, and not for --edges");
    if (((request->groups & SIMILARITY_OPTIONS) && !similarity_is_consistent(request)) ||
        ((request->groups & SUBGRAPH_OPTIONS) && !subgraph_is_consistent(&request->subgraph)) ||
        !walks_are_consistent(&request->walks))
        return false;
    if (is_dash(request->graph) + is_dash(request->load.vertices) + is_dash(request->similarity.pairs) +
            is_dash(request->subgraph.members) + is_dash(communities->partition) >
        1)
        return complain("only one file can come from standard input");
    if (is_dash(request->output) + is_dash(request->save.vertices) + request->json > 1)
        return complain("only one of --json and the files can go to standard output");
    return !request->output || output_fits_its_name(request);
}

RequestOutcome request_parse(CliRequest *request, int count, char **words, unsigned groups,
                             WeightUse weights) {
    static const gn_repeats_rule repeats[] = {[WEIGHTS_UNUSED] = GN_REPEATS_MIN,
                                              [WEIGHTS_AS_LENGTHS] = GN_REPEATS_MIN,
                                              [WEIGHTS_AS_STRENGTHS] = GN_REPEATS_STRENGTHS,
                                              [WEIGHTS_AS_AMOUNTS] = GN_REPEATS_SUM,
                                              [WEIGHTS_SUMMED] = GN_REPEATS_LENIENT,
                                              [WEIGHTS_WRITTEN] = GN_REPEATS_LOSSLESS};
    *request = (CliRequest){.groups = groups,
                            .weights = weights,
                            .load = GN_LOAD_DEFAULTS,
                            .save = GN_SAVE_DEFAULTS,
                            .sources = {(const char **)words + 1, 0},
                            .paths = GN_PATH_DEFAULTS,
                            .pagerank = GN_PAGERANK_DEFAULTS,
                            .spectral = GN_SPECTRAL_DEFAULTS,
                            .closeness = GN_CLOSENESS_DEFAULTS,
                            .betweenness = GN_BETWEENNESS_DEFAULTS,
                            .similarity = {.options = GN_SIMILARITY_DEFAULTS},
                            .subgraph = {.options = GN_EGO_DEFAULTS},
                            .walks = {.options = GN_WALK_DEFAULTS},
                            .top = 10,
                            .communities = {.resolution = 1, .iterations = ITERATIONS_UNSET},
                            .k = 3,
                            .picture_size = 1024};
    // The rule for a forest depends on an option.
    request->load.repeats = groups & FOREST_OPTIONS ? GN_REPEATS_AUTO : repeats[weights];
    const char *file = NULL;
    RequestOutcome outcome = options_parse(request, &file, count, words);
    if (outcome != REQUEST_RUN)
        return outcome;
    if (request->load.repeats == GN_REPEATS_AUTO)
        request->load.repeats = request->is_greatest ? GN_REPEATS_MAX : GN_REPEATS_MIN;
    request->load.any_shape =
        (groups & (INFO_OPTIONS | CONVERT_OPTIONS | SPY_OPTIONS)) && !(groups & SUBGRAPH_OPTIONS);
    if (request->communities.method == METHOD_LABELS || request->walks.fanouts.count > 0 ||
        ((groups & WEIGHTED_OPTIONS) && !request->is_weighted)) {
        request->weights = WEIGHTS_UNUSED;
        if (request->load.repeats == repeats[weights])
            request->load.repeats = repeats[WEIGHTS_UNUSED];
    }
    bool is_sound = choose_output(request, file) && is_consistent(request) &&
                    (!(groups & CONVERT_OPTIONS) || choose_file_format(request));
    choose_table_format(request);
    return is_sound ? REQUEST_RUN : REQUEST_WRONG;
}

bool request_takes_stdout(const CliRequest *request) {
    return is_dash(request->output) || is_dash(request->save.vertices);
}
