// This holds elections on the device, with the kernels of elections.cl. A sweep waits for the device twice:
// for the sizes of the bins of its roll (roll.h), and for what it has gained.
#include "algo/communities/communities.h"

#include "algo/communities/roll.h"
#include "algo/primitives/primitives.h"
#include "core/task/launch.h"

extern const KernelFile elections_cl;
static const Recipe recipe = {.file = &elections_cl};

typedef struct {
    BinStarts starts;
    Buffer *bins, *listed, *first_pieces;
    uint64_t most_pieces; // No batch has more pieces of long rows.
} Roll;

static Argument real(float value) {
    return number((RealBits){.real = value}.bits);
}

// These fill in the parameters that the kernels declare as ADJACENCY, ROLL and ELECTION.
#define ADJACENCY_ARGUMENTS(rows, use)                                                             \
    reads_indices((rows).starts), reads((rows).lengths), use((rows).columns), use((rows).weights), \
        number((rows).common_weight), number((rows).count)
#define ROLL_ARGUMENTS(roll, range)                                                                 \
    reads((roll)->bins), reads((roll)->listed), reads((roll)->first_pieces), number((range).begin), \
        number((range).end)
#define ELECTION_ARGUMENTS(s)                                                                \
    ADJACENCY_ARGUMENTS((s)->rows, reads), writes((s)->labels), reads((s)->bounds),          \
        reads((s)->of_vertices.out), reads((s)->of_vertices.in), writes((s)->of_labels.out), \
        writes((s)->of_labels.in), real((s)->penalty), real((s)->unrest), number((s)->rule), \
        number((s)->salt)

static const Range all_bins = {0, BINS};

static Range bins_of(uint64_t batch) {
    return (Range){batch * CLASSES, (batch + 1) * CLASSES};
}

static Range long_bin_of(uint64_t batch) {
    return (Range){batch * CLASSES + LONG_CLASS, (batch + 1) * CLASSES};
}

static uint64_t rows_in(const Roll *roll, Range bins) {
    return roll->starts.first_row[bins.end] - roll->starts.first_row[bins.begin];
}

static uint64_t groups_for_tiles(const Roll *roll, Range bins) {
    uint64_t tiles = roll->starts.first_tile[bins.end] - roll->starts.first_tile[bins.begin];
    return groups_for(tiles * recipe_group_size(&recipe));
}

static void place_bins(Roll *roll, const uint32_t *sizes) {
    uint32_t group = recipe_group_size(&recipe);
    for (uint32_t bin = 0; sizes && bin < BINS; bin++) {
        uint32_t tiles = (uint32_t)divide_up(sizes[bin], group / team_size_in(bin, group));
        roll->starts.first_row[bin + 1] = roll->starts.first_row[bin] + sizes[bin];
        roll->starts.first_tile[bin + 1] = roll->starts.first_tile[bin] + tiles;
        if (bin % CLASSES == LONG_CLASS)
            roll->most_pieces = greater(roll->most_pieces, sizes[bin]);
    }
}

static Roll make_roll(Scope *scope, const RowBuffers *rows, Buffer *awake, uint32_t salt) {
    Roll roll = {.bins = scope_buffer(scope, sizeof(BinStarts) / sizeof(uint32_t), sizeof(uint32_t)),
                 .first_pieces = scope_buffer(scope, rows->count, sizeof(uint32_t))};
    Buffer *sizes = zeroed_buffer(scope, BINS, sizeof(uint32_t));
    uint64_t groups = groups_for_sum(rows->count);
    LAUNCH(scope, &recipe, "enrol", groups, writes(sizes), reads(NULL), writes(NULL), writes(NULL),
           reads(rows->lengths), reads(awake), number(rows->count), number(salt));
    place_bins(&roll, host_read(scope, sizes));
    BinStarts *starts = host_write(scope, roll.bins);
    if (starts)
        *starts = roll.starts;
    roll.listed = scope_buffer(scope, rows_in(&roll, all_bins), sizeof(uint32_t));
    LAUNCH(scope, &recipe, "enrol", rows_in(&roll, all_bins) > 0 ? groups : 0, writes(sizes),
           reads(roll.bins), writes(roll.listed), writes(roll.first_pieces), reads(rows->lengths),
           reads(awake), number(rows->count), number(salt));
    return roll;
}

static Buffer *tables_for_long_rows(Scope *scope, const Roll *roll) {
    uint64_t slots = roll->most_pieces * recipe_group_size(&recipe) * SLOTS_PER_ITEM;
    return slots > 0 ? zeroed_buffer(scope, slots, 2 * sizeof(uint32_t)) : NULL;
}

// ---- A sweep

// The first three have an element for each row or piece of the roll.
typedef struct {
    Buffer *bids, *present_scores, *has_moved, *spilled, *turnovers;
} Ballots;

static void vote(Scope *scope, const Sweep *sweep, const Roll *roll, const Ballots *b, uint64_t batch) {
    LAUNCH(scope, &recipe, "vote", groups_for_tiles(roll, bins_of(batch)), writes(b->bids),
           writes(b->present_scores), writes(b->spilled), ROLL_ARGUMENTS(roll, bins_of(batch)),
           ELECTION_ARGUMENTS(sweep));
    LAUNCH(scope, &recipe, "vote_long", groups_for_tiles(roll, long_bin_of(batch)), writes(b->bids),
           writes(b->present_scores), writes(b->spilled), ROLL_ARGUMENTS(roll, long_bin_of(batch)),
           ELECTION_ARGUMENTS(sweep));
}

static void move_winners(Scope *scope, const Sweep *sweep, const Roll *roll, const Ballots *b, Range bins) {
    LAUNCH(scope, &recipe, "move_winners", groups_for_sum(rows_in(roll, bins)), writes(b->turnovers),
           writes(b->has_moved), reads(b->bids), reads(b->present_scores), ROLL_ARGUMENTS(roll, bins),
           ELECTION_ARGUMENTS(sweep));
}

// All vote at once for the majority. Batches then only bound the tables of the long rows.
static Turnover hold_election(Scope *scope, const Sweep *sweep, const Roll *roll, Buffer *has_moved) {
    uint64_t listed = rows_in(roll, all_bins), groups = groups_for_sum(listed);
    Ballots ballots = {scope_buffer(scope, listed, sizeof(uint64_t)),
                       scope_buffer(scope, listed, sizeof(uint32_t)), has_moved,
                       tables_for_long_rows(scope, roll), zeroed_buffer(scope, 2 * groups, sizeof(uint64_t))};
    for (uint64_t batch = 0; batch < BATCHES; batch++) {
        vote(scope, sweep, roll, &ballots, batch);
        if (sweep->rule != RULE_MAJORITY)
            move_winners(scope, sweep, roll, &ballots, bins_of(batch));
    }
    if (sweep->rule == RULE_MAJORITY)
        move_winners(scope, sweep, roll, &ballots, all_bins);
    Turnover total = {0};
    const Turnover *of_groups = host_read(scope, ballots.turnovers);
    for (uint64_t group = 0; of_groups && group < groups; group++)
        total = (Turnover){total.moves + of_groups[group].moves, total.gain + of_groups[group].gain};
    return total;
}

static Turnover sweep_on_device(Scope *outer, Sweep *sweep) {
    Scope scope = scope_for_step(outer);
    Roll roll = make_roll(&scope, &sweep->rows, sweep->awake, sweep->salt);
    uint64_t listed = rows_in(&roll, all_bins);
    Buffer *has_moved = scope_buffer(&scope, listed, sizeof(uint32_t));
    Turnover turnover = listed > 0 ? hold_election(&scope, sweep, &roll, has_moved) : (Turnover){0};
    if (sweep_needs_waking(outer, sweep, turnover))
        LAUNCH(outer, &recipe, "wake_around_winners", groups_for_tiles(&roll, all_bins), writes(sweep->awake),
               reads(has_moved), reads(sweep->labels), ROLL_ARGUMENTS(&roll, all_bins),
               ADJACENCY_ARGUMENTS(sweep->rows, reads));
    scope_check(outer, scope_close(&scope));
    return turnover;
}

// ---- Contraction

static Buffer *contract_on_device(Scope *outer, const Contraction *c) {
    Buffer *lengths = zeroed_buffer(outer, c->to.count, sizeof(uint32_t));
    Scope scope = scope_for_step(outer);
    Roll members = make_roll(&scope, &c->from, NULL, 0), groups = make_roll(&scope, &c->to, NULL, 0);
    LAUNCH(&scope, &recipe, "copy_rows", groups_for_tiles(&members, all_bins), writes(c->to.columns),
           writes(c->to.weights), reads_indices(c->to.starts), reads(c->groups), reads(c->places),
           ROLL_ARGUMENTS(&members, all_bins), ADJACENCY_ARGUMENTS(c->from, reads));
    Buffer *spilled = tables_for_long_rows(&scope, &groups);
    for (uint64_t batch = 0; batch < BATCHES; batch++) {
        LAUNCH(&scope, &recipe, "merge", groups_for_tiles(&groups, bins_of(batch)), writes(lengths),
               writes(spilled), ROLL_ARGUMENTS(&groups, bins_of(batch)), ADJACENCY_ARGUMENTS(c->to, writes));
        LAUNCH(&scope, &recipe, "merge_long", groups_for_tiles(&groups, long_bin_of(batch)), writes(lengths),
               writes(spilled), ROLL_ARGUMENTS(&groups, long_bin_of(batch)),
               ADJACENCY_ARGUMENTS(c->to, writes));
    }
    scope_check(outer, scope_close(&scope));
    return lengths;
}

static void link_on_device(Scope *scope, Buffer *parents, const RowBuffers *rows, Buffer *labels) {
    Roll roll = make_roll(scope, rows, NULL, 0);
    LAUNCH(scope, &recipe, "link_inside", groups_for_tiles(&roll, all_bins), writes(parents), reads(labels),
           ROLL_ARGUMENTS(&roll, all_bins), ADJACENCY_ARGUMENTS(*rows, reads));
}

// The table of the longest row must have fewer than 2^32 slots.
static bool accepts(const Request *request) {
    return request->a.entries < INT32_MAX - UINT16_MAX;
}

static Result run(Scope *scope, const Request *request) {
    return communities_run(scope, request,
                           &(ElectionSteps){sweep_on_device, contract_on_device, link_on_device});
}

const Implementation communities_opencl = {
    .name = "communities_opencl",
    .description = "Leiden, Louvain or label propagation, with a hash table for each team of items",
    .operation = OPERATION_COMMUNITIES,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = communities_cost,
    .run = run,
};
