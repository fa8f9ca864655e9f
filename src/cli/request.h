// A request holds what the command line asks for.
#ifndef GRAPNEL_CLI_REQUEST_H
#define GRAPNEL_CLI_REQUEST_H

#include "cli/table.h"
#include "grapnel.h"
#include "grapnel_io.h"

// Options come in groups, and a command takes some of the groups.
enum {
    COMMON_OPTIONS = 1 << 0,
    GRAPH_OPTIONS = 1 << 1,
    TABLE_OPTIONS = 1 << 2,
    TOP_OPTIONS = 1 << 3,
    SEARCH_OPTIONS = 1 << 4,
    PAGERANK_OPTIONS = 1 << 5,
    BETWEENNESS_OPTIONS = 1 << 6,
    COMMUNITY_OPTIONS = 1 << 7,
    TRUSS_OPTIONS = 1 << 8,
    CONVERT_OPTIONS = 1 << 9,
    SPY_OPTIONS = 1 << 10,
    INFO_OPTIONS = 1 << 11,
    WARM_OPTIONS = 1 << 12,
    SIMILARITY_OPTIONS = 1 << 13,
    SUBGRAPH_OPTIONS = 1 << 14,
    WALK_OPTIONS = 1 << 15,
    SPECTRAL_OPTIONS = 1 << 16,
    KATZ_OPTIONS = 1 << 17,
    CLOSENESS_OPTIONS = 1 << 18,
    WEIGHTED_OPTIONS = 1 << 19,
    DISTANCE_OPTIONS = 1 << 20,
    FOREST_OPTIONS = 1 << 21
};

// Each command uses the weights in one of these ways. Without --repeats, that also decides how repeated edges
// merge.
typedef enum {
    WEIGHTS_UNUSED,
    WEIGHTS_AS_LENGTHS,
    WEIGHTS_AS_STRENGTHS,
    WEIGHTS_AS_AMOUNTS,
    WEIGHTS_SUMMED,
    WEIGHTS_WRITTEN
} WeightUse;

// The list has the id of each --source.
typedef struct {
    const char **ids;
    size_t count;
} SourceList;

typedef struct {
    gn_similarity_options options;
    const char *pairs;
    uint64_t candidates; // It is 0 if pairs or edges are scored.
} SimilarityRequest;

// These are the words of --measure, in the order of gn_similarity_measure, and then NULL.
extern const char *const measure_names[];

// The members come from a file, from an ego, or from the largest component.
typedef struct {
    const char *members, *ego;
    bool is_largest_component, has_radius;
    gn_ego_options options;
} SubgraphRequest;

enum { HOP_LIMIT = 16 };

typedef struct {
    uint64_t sizes[HOP_LIMIT];
    size_t count;
} FanoutList;

typedef struct {
    gn_walk_options options;
    FanoutList fanouts; // With any, neighbours are sampled in place of walks.
} WalkRequest;

typedef enum { METHOD_UNSET, METHOD_LEIDEN, METHOD_LOUVAIN, METHOD_LABELS } CommunityChoice;

#define ITERATIONS_UNSET UINT64_MAX

typedef struct {
    CommunityChoice method;
    double resolution;
    uint64_t iterations;
    const char *partition; // It names a file of communities to measure, or is NULL.
} CommunityRequest;

typedef struct {
    unsigned groups; // These are the command's groups of options.
    WeightUse weights;
    const char *graph, *output;
    const char *device; // NULL leaves the choice to GRAPNEL_DEVICE.
    const char *only;   // warm runs this analysis alone, unless it is NULL.
    bool json;
    bool is_greatest;   // The spanning forest is the heaviest.
    bool drop_vertices; // convert may leave out the ids and vertices that its format cannot hold.
    gn_load_options load;
    gn_save_options save;
    TableFormat table_format;
    SourceList sources;
    const char *target;
    gn_path_options paths;
    gn_pagerank_options pagerank;
    CommunityRequest communities;
    gn_spectral_options spectral;
    gn_closeness_options closeness;
    gn_betweenness_options betweenness;
    bool is_weighted; // A command with WEIGHTED_OPTIONS uses the weights only if this is set.
    bool of_edges, is_normalized;
    SimilarityRequest similarity;
    SubgraphRequest subgraph;
    WalkRequest walks;
    uint64_t top, sample, k, picture_size;
} CliRequest;

static inline bool is_only_read(gn_file_format format) {
    return format == GN_FILE_DIMACS || format == GN_FILE_METIS;
}

typedef enum { REQUEST_RUN, REQUEST_HELP, REQUEST_WRONG } RequestOutcome;

// The first word is the command's name. The function says on stderr what is wrong with the others.
// The list of sources overwrites words that have been read.
RequestOutcome request_parse(CliRequest *request, int count, char **words, unsigned groups,
                             WeightUse weights);
// Says whether a file is to be written to standard output.
bool request_takes_stdout(const CliRequest *request);

#endif
