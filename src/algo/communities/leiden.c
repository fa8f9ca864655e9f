// Leiden's method (Traag, Waltman and van Eck, Scientific Reports, 2019) raises the modularity level by
// level.
//
// 1. Vertices move to the community of a neighbour, for as long as that gains enough.
// 2. Each community is refined into *parts*, which grow from single vertices along edges.
// 3. Each part is contracted to a vertex of the next level, which starts in the part's community.
//
// The vertices of the last level are the communities. Louvain's method (Blondel and others, 2008) leaves out
// the second step, and takes whole communities as the parts. Both end with more moves on the first level
// (Rotta and Noack, 2011), and then split each community into its components.
#include "algo/communities/communities.h"

#include "algo/communities/groups.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "algo/primitives/watched.h"
#include "algo/traverse/adjacency.h"
#include "base/splitmix.h"

enum { MOST_LEVELS = 64, MOST_SWEEPS = 32, REFINEMENT_TRIES = 6, MOST_ANNEALING_SWEEPS = 10 };

// A level ends with a sweep that adds less than this to the modularity.
#define TOLERANCE 2e-3
// A sweep costs at least this share of one on the first level.
#define LEAST_SHARE 0.02
// The *weakness* of communities is the gain of the first of the final sweeps, as a share of all earlier
// gains.
#define LEAST_WEAKNESS 0.02
#define FIRST_UNREST 0.2
// The final moves end at this share of all gains. In a small graph they go on until none is left.
#define SMALL_GRAPH_ENTRIES (1 << 19)
#define FINAL_TOLERANCE 3e-3

typedef struct {
    const CommunitySearch *search;
    const ElectionSteps *steps;
    uint64_t random_state, first_entries;
    double gain_per_modularity, modularity_gained;
} Leiden;

typedef struct {
    RowBuffers rows;
    Volumes volumes;
    Buffer *labels;
    unsigned depth;
} Level;

static void release_volumes(Scope *scope, Volumes volumes) {
    scope_unpin(scope, volumes.out);
    scope_unpin(scope, volumes.in);
}

// Every iteration starts from the graph of the first level, which therefore stays.
static void release_level(Scope *scope, const Level *level) {
    scope_unpin(scope, level->labels);
    if (level->depth == 0)
        return;
    release_volumes(scope, level->volumes);
    Buffer *rows[] = {level->rows.starts, level->rows.lengths, level->rows.columns, level->rows.weights};
    for (size_t k = 0; k < sizeof rows / sizeof(Buffer *); k++)
        scope_unpin(scope, rows[k]);
}

static Volumes volumes_of_groups(Scope *scope, const Level *level, Buffer *keys, uint64_t limit) {
    return (Volumes){groups_sum(scope, keys, limit, level->volumes.out, NULL),
                     groups_sum(scope, keys, limit, level->volumes.in, NULL)};
}

// The penalty is rounded down by more than a score's own error, so that no rounding splits a huge star. Its
// bounds keep every score finite and normal.
static Sweep sweep_over(const Leiden *leiden, const Level *level, Rule rule, Buffer *labels) {
    double penalty = leiden->search->resolution / leiden->search->volume * (1 - 0x1p-21);
    return (Sweep){.rule = rule,
                   .rows = level->rows,
                   .labels = labels,
                   .of_vertices = level->volumes,
                   .penalty = (float)fmin(fmax(penalty, 0x1p-80), 0x1p40)};
}

// Each level counts for less progress than the last, and the final moves count as an iteration.
static Turnover take_sweep(Scope *scope, Leiden *leiden, const Level *level, Sweep *sweep) {
    const CommunitySearch *search = leiden->search;
    uint64_t done = *search->iterations * MOST_LEVELS + MOST_LEVELS - MOST_LEVELS / (level->depth + 1);
    uint64_t total = search->most_iterations <= UINT32_MAX ? (search->most_iterations + 1) * MOST_LEVELS : 0;
    scope_goes_on(scope, done, total);
    sweep->salt = (uint32_t)splitmix_next(&leiden->random_state);
    return leiden->steps->sweep(scope, sweep);
}

static double modularity_gained(const Leiden *leiden, Turnover turnover) {
    return (double)turnover.gain / leiden->gain_per_modularity;
}

// The sweeps end with one that adds less than the tolerance to the modularity.
static Sweep start_moves(Scope *scope, const Leiden *leiden, const Level *level, double tolerance) {
    Sweep sweep = sweep_over(leiden, level, RULE_MOVE, level->labels);
    sweep.of_labels = volumes_of_groups(scope, level, level->labels, level->rows.count);
    sweep.least_gain = (uint64_t)(tolerance * leiden->gain_per_modularity);
    return sweep;
}

// Returns the turnover of all the sweeps.
static Turnover move_until_settled(Scope *scope, Leiden *leiden, const Level *level, Sweep *sweep) {
    Turnover total = {0};
    for (int sweeps = 0; sweeps < MOST_SWEEPS; sweeps++) {
        Turnover turnover = take_sweep(scope, leiden, level, sweep);
        total = (Turnover){total.moves + turnover.moves, total.gain + turnover.gain};
        if (sweep_settles(sweep, turnover))
            break;
    }
    return total;
}

// A sweep over fewer edges is cheaper, and so is worth a smaller gain.
static Turnover move_vertices(Scope *scope, Leiden *leiden, const Level *level) {
    double share = (double)level->rows.entries / (double)leiden->first_entries;
    Sweep sweep = start_moves(scope, leiden, level, TOLERANCE * fmax(share, LEAST_SHARE));
    Turnover total = move_until_settled(scope, leiden, level, &sweep);
    release_volumes(scope, sweep.of_labels);
    scope_unpin(scope, sweep.awake);
    leiden->modularity_gained += modularity_gained(leiden, total);
    return total;
}

// Two vertices of one batch cannot join. So a sweep that joins none is repeated with other batches.
static Buffer *refine(Scope *scope, Leiden *leiden, const Level *level) {
    Sweep sweep = sweep_over(leiden, level, RULE_REFINE, groups_of_one(scope, level->rows.count));
    sweep.bounds = level->labels;
    sweep.of_labels = (Volumes){duplicate(scope, level->volumes.out),
                                level->volumes.in ? duplicate(scope, level->volumes.in) : NULL};
    sweep.least_gain = UINT64_MAX;
    for (int tries = 0; tries < REFINEMENT_TRIES; tries++)
        if (take_sweep(scope, leiden, level, &sweep).moves > 0)
            break;
    release_volumes(scope, sweep.of_labels);
    return sweep.labels;
}

static RowBuffers contract_rows(Scope *scope, const Leiden *leiden, const RowBuffers *from, Buffer *groups,
                                uint64_t count) {
    Contraction c = {.from = *from, .to = {.count = count}, .groups = groups};
    c.places = scope_buffer(scope, from->count, sizeof(uint32_t));
    c.to.lengths = groups_sum(scope, groups, count, from->lengths, c.places);
    c.to.starts = scan(scope, c.to.lengths, from->entries);
    c.to.entries = host_peek_index(scope, c.to.starts, count);
    c.to.columns = scope_buffer(scope, c.to.entries, sizeof(uint32_t));
    c.to.weights = scope_buffer(scope, c.to.entries, sizeof(uint32_t));
    Buffer *lengths = leiden->steps->contract(scope, &c);
    scope_unpin(scope, c.places);
    scope_unpin(scope, c.to.lengths);
    c.to.lengths = lengths;
    return c.to;
}

// The level's vertices are in `count` groups, which have those leaders.
static Level contract(Scope *scope, const Leiden *leiden, const Level *level, Buffer *groups, Buffer *leaders,
                      uint64_t count) {
    Buffer *communities = groups_look_up(scope, level->labels, leaders);
    Level next = {.rows = contract_rows(scope, leiden, &level->rows, groups, count),
                  .volumes = volumes_of_groups(scope, level, groups, count),
                  .labels = groups_by_leader(scope, communities, level->rows.count),
                  .depth = level->depth + 1};
    scope_unpin(scope, communities);
    return next;
}

// In a graph without locality, contracting parts hardly reduces the edges. Once such a level gains nothing,
// further ones would cost as much again for as little.
static bool should_refine(const Leiden *leiden, const Level *level, Turnover turnover) {
    bool is_costly = level->depth >= 2 && level->rows.entries > leiden->first_entries / 2;
    return leiden->search->method == SEARCH_BY_LEIDEN &&
           !(is_costly && modularity_gained(leiden, turnover) < TOLERANCE / 2);
}

// Returns the least vertex of each vertex's final community, and releases the level. A vertex without edges
// is a finished community, and is left out of the next level.
static Buffer *ascend(Scope *scope, Leiden *leiden, const Level *level) {
    Turnover turnover = move_vertices(scope, leiden, level);
    bool has_moved = turnover.moves > 0;
    Buffer *parts = should_refine(leiden, level, turnover) ? refine(scope, leiden, level)
                                                           : duplicate(scope, level->labels);
    uint64_t count = 0;
    Buffer *groups = groups_number(scope, &count, parts, level->rows.lengths);
    scope_unpin(scope, parts);
    Buffer *leaders = groups_leaders(scope, groups, count), *names = leaders;
    bool is_last =
        count == 0 || (!has_moved && count == level->rows.count) || level->depth == MOST_LEVELS - 1;
    Level next = is_last ? (Level){0} : contract(scope, leiden, level, groups, leaders, count);
    release_level(scope, level);
    if (!is_last) {
        Buffer *communities = ascend(scope, leiden, &next);
        names = groups_look_up(scope, leaders, communities);
        scope_unpin(scope, communities);
        scope_unpin(scope, leaders);
    }
    Buffer *labels = groups_look_up(scope, names, groups);
    scope_unpin(scope, names);
    scope_unpin(scope, groups);
    return labels;
}

// Where communities are weak, many vertices have nearly as good a choice as their own, and greedy moves soon
// get stuck. A few sweeps with a falling unrest free them, as in simulated annealing. The weaker the
// communities, the more sweeps pay.
static void anneal(Scope *scope, Leiden *leiden, const Level *level, Sweep *sweep, double weakness) {
    int sweeps = (int)fmin(2 + 20 * weakness, MOST_ANNEALING_SWEEPS);
    for (int left = sweeps; left > 0; left--) {
        scope_unpin(scope, sweep->awake);
        sweep->awake = NULL;
        sweep->unrest = (float)(FIRST_UNREST * left / sweeps);
        take_sweep(scope, leiden, level, sweep);
    }
    sweep->unrest = 0;
}

// The vertices of the first level move once more. A community may then have fallen apart, and splitting it
// can only raise the modularity.
static Buffer *finish(Scope *scope, Leiden *leiden, const Level *first) {
    double gained = fmin(leiden->modularity_gained, 1);
    bool is_small = first->rows.entries < SMALL_GRAPH_ENTRIES;
    Sweep sweep = start_moves(scope, leiden, first, is_small ? 0 : FINAL_TOLERANCE * gained);
    Turnover turnover = take_sweep(scope, leiden, first, &sweep);
    double weakness = gained > 0 ? modularity_gained(leiden, turnover) / gained : 0;
    if (weakness > LEAST_WEAKNESS)
        anneal(scope, leiden, first, &sweep, weakness);
    if (!sweep_settles(&sweep, turnover))
        move_until_settled(scope, leiden, first, &sweep);
    Buffer *parents = groups_of_one(scope, first->rows.count);
    leiden->steps->link(scope, parents, &first->rows, first->labels);
    return groups_of_forest(scope, parents);
}

static Buffer *volumes_in(Scope *scope, const Storage *vector) {
    Storage full = operand_dense(scope, vector);
    return value_of_each(scope, &full);
}

Buffer *leiden_labels(Scope *scope, const Request *request, const ElectionSteps *steps,
                      const RowBuffers *rows) {
    const CommunitySearch *search = request->parameters;
    // The gains of an undirected graph count each edge once, and its volume counts each twice.
    Leiden leiden = {search, steps, search->seed, rows->entries,
                     .gain_per_modularity =
                         GAIN_UNITS_PER_WEIGHT * search->volume / (request->more_count > 0 ? 1 : 2)};
    Level first = {.rows = *rows,
                   .volumes = {volumes_in(scope, &request->b),
                               request->more_count > 0 ? volumes_in(scope, request->more) : NULL},
                   .labels = groups_of_one(scope, rows->count)};
    for (; *search->iterations < search->most_iterations && !scope_failed(scope); ++*search->iterations)
        first.labels = ascend(scope, &leiden, &first);
    return search->most_iterations > 0 ? finish(scope, &leiden, &first) : first.labels;
}
