// This holds elections on the host. Each thread sums one row at a time in a hash table of its own, of which
// it uses only as much as the row needs, so that the table stays in the cache.
#include "algo/communities/communities.h"

#include "algo/primitives/primitives.h"
#include "base/threads.h"

// A key is the label plus one, so that an empty slot is all zeros.
typedef struct {
    uint32_t key, sum;
} LabelSum;

// The table is empty between rows.
typedef struct {
    LabelSum *slots;
    uint32_t *used;
} Table;

typedef struct {
    Election election;
    Table tables;      // Those of all threads lie one after another.
    uint64_t capacity; // This is the length of each.
    uint32_t *voters;  // They are sorted by batch, and the next two arrays are in the same order.
    uint64_t *bids;    // A bid that has not won is 0.
    uint32_t *present_scores;
    uint64_t first; // The batch that is voting starts here.
    _Atomic uint64_t moves, gain;
    uint32_t *awake, *merged_lengths;
} Poll;

static Adjacency rows_on_host(Scope *scope, const RowBuffers *rows) {
    return (Adjacency){host_read_indices(scope, rows->starts),
                       (uint32_t *)host_read(scope, rows->lengths),
                       (uint32_t *)host_read(scope, rows->columns),
                       (uint32_t *)host_read(scope, rows->weights),
                       rows->common_weight,
                       (uint32_t)rows->count};
}

// ---- Summing a row by label

// Collisions cost mispredicted branches, so a table is mostly empty.
static uint32_t slots_for(uint64_t length, uint64_t labels) {
    enum { LEAST_SLOTS = 2048, SLOTS_PER_ENTRY = 8 };
    return (uint32_t)lesser(greater(SLOTS_PER_ENTRY * length, LEAST_SLOTS), labels);
}

static void allocate_tables(Scope *scope, Poll *poll, uint64_t work) {
    const Adjacency *rows = &poll->election.rows;
    uint64_t longest = 0, count = scope_failed(scope) ? 0 : rows->count;
    PARALLEL_REDUCE(v, count, threads_for(count / 4), max, longest,
                    longest = greater(longest, rows->lengths[v]));
    poll->capacity = padded_for_thread(slots_for(longest, count), sizeof(uint32_t));
    uint64_t slots = poll->capacity * (uint64_t)threads_for(work);
    poll->tables = (Table){host_write(scope, zeroed_buffer(scope, slots, sizeof(LabelSum))),
                           scope_array(scope, slots, sizeof(uint32_t))};
}

static Table table_of(const Poll *poll, int thread) {
    uint64_t first = (uint64_t)thread * poll->capacity;
    return (Table){poll->tables.slots + first, poll->tables.used + first};
}

// The voter's own label, which often has most of the edges, bypasses the table.
typedef struct {
    uint32_t used, own_weight;
} Tally;

// Lists the entries that count for other labels. No branch depends on a label, so their reads overlap.
INLINE uint32_t hear(LabelSum *heard, Tally *tally, const Election *e, const Voter *voter, Range positions) {
    uint32_t count = 0;
    for (uint64_t k = positions.begin; k < positions.end; k++) {
        uint32_t label = label_heard(e, voter, e->rows.columns[k]), weight = weight_at(&e->rows, k);
        heard[count] = (LabelSum){label + 1, weight};
        count += (uint32_t)(label != NO_VERTEX) & (uint32_t)(label != voter->label);
        tally->own_weight += (label == voter->label) * weight;
    }
    return count;
}

INLINE void add_to_table(Table table, Tally *tally, const Election *e, uint32_t slots, LabelSum term) {
    uint32_t slot = home_slot(e, term.key - 1, slots);
    // The product is 0 for an empty slot and for the label's own, with one branch for both.
    while ((uint64_t)table.slots[slot].key * (table.slots[slot].key ^ term.key) != 0)
        slot = slot + 1 < slots ? slot + 1 : 0;
    table.used[tally->used] = slot;
    tally->used += table.slots[slot].key == 0;
    table.slots[slot] = (LabelSum){term.key, table.slots[slot].sum + term.sum};
}

INLINE Tally tally_row(Table table, const Election *e, const Voter *voter) {
    enum { AT_ONCE = 256 };
    uint64_t begin = index_at(e->rows.starts, voter->vertex), end = begin + e->rows.lengths[voter->vertex];
    uint32_t slots = slots_for(end - begin, e->rows.count);
    Tally tally = {0};
    for (; begin < end; begin += AT_ONCE) {
        LabelSum heard[AT_ONCE];
        uint32_t count = hear(heard, &tally, e, voter, (Range){begin, lesser(begin + AT_ONCE, end)});
        for (uint32_t k = 0; k < count; k++)
            add_to_table(table, &tally, e, slots, heard[k]);
    }
    return tally;
}

INLINE LabelSum take_slot(Table table, uint32_t number) {
    LabelSum slot = table.slots[table.used[number]];
    table.slots[table.used[number]] = (LabelSum){0};
    return slot;
}

// ---- A sweep

// The voters of a batch are far apart, so each step of the way to a neighbour's label is fetched ahead.
INLINE void prefetch_voters(const Election *e, const uint32_t *voters, uint64_t left) {
    enum {
        VERTEX_AHEAD = 12,
        ROW_AHEAD = 6,
        LABELS_AHEAD = 2,
        LABELS_FETCHED = 32,
        CACHED_VERTICES = 1 << 18
    };
    const Adjacency *rows = &e->rows;
    if (left <= VERTEX_AHEAD)
        return;
    uint32_t v = voters[VERTEX_AHEAD];
    __builtin_prefetch((uint32_t *)rows->starts.data + ((uint64_t)v << rows->starts.wide));
    __builtin_prefetch(&rows->lengths[v]);
    __builtin_prefetch(&e->labels[v]);
    __builtin_prefetch(&e->of_vertices.out[v]);
    __builtin_prefetch(&e->of_labels.out[v]);
    uint64_t begin = index_at(rows->starts, voters[ROW_AHEAD]);
    for (uint64_t k = 0; k < lesser(rows->lengths[voters[ROW_AHEAD]], LABELS_FETCHED) + 15; k += 16) {
        __builtin_prefetch(&rows->columns[begin + k]);
        if (rows->weights)
            __builtin_prefetch(&rows->weights[begin + k]);
    }
    if (rows->count <= CACHED_VERTICES)
        return;
    const uint32_t *heard = e->rule == RULE_REFINE ? e->bounds : e->labels;
    begin = index_at(rows->starts, voters[LABELS_AHEAD]);
    for (uint64_t k = 0; k < lesser(rows->lengths[voters[LABELS_AHEAD]], LABELS_FETCHED); k++)
        __builtin_prefetch(&heard[rows->columns[begin + k]]);
}

INLINE void vote_by_rule(const Poll *poll, Range range, Table table, Rule rule) {
    Election e = poll->election;
    e.rule = rule;
    for (uint64_t k = poll->first + range.begin, end = poll->first + range.end; k < end; k++) {
        if (rule != RULE_MAJORITY)
            prefetch_voters(&e, poll->voters + k, end - k);
        Voter voter;
        voter_start(&voter, &e, poll->voters[k]);
        Tally tally = may_vote(&e, voter.vertex) ? tally_row(table, &e, &voter) : (Tally){0};
        uint64_t best = bid_to_secede(&e, &voter);
        for (uint32_t number = 0; number < tally.used; number++) {
            LabelSum slot = take_slot(table, number);
            best = greater(best, bid_for(&e, &voter, slot.key - 1, slot.sum));
        }
        poll->present_scores[k] = score_for(&e, &voter, voter.label, tally.own_weight);
        poll->bids[k] = best * bid_wins(&e, voter.vertex, best, poll->present_scores[k]);
    }
}

static void vote(void *shared, Range range, int thread) {
    const Poll *poll = shared;
    Table table = table_of(poll, thread);
    switch (poll->election.rule) {
    case RULE_MAJORITY: vote_by_rule(poll, range, table, RULE_MAJORITY); break;
    case RULE_MOVE: vote_by_rule(poll, range, table, RULE_MOVE); break;
    default: vote_by_rule(poll, range, table, RULE_REFINE); break;
    }
}

static void move_winners(void *shared, Range range, int thread) {
    (void)thread;
    Poll *poll = shared;
    Turnover turnover = {0};
    for (uint64_t k = poll->first + range.begin; k < poll->first + range.end; k++)
        if (poll->bids[k]) {
            turnover.gain +=
                take_label(&poll->election, poll->voters[k], poll->bids[k], poll->present_scores[k]);
            turnover.moves++;
        }
    poll->moves += turnover.moves;
    poll->gain += turnover.gain;
}

static void wake_around_winners(void *shared, Range range, int thread) {
    (void)thread;
    const Poll *poll = shared;
    const Election *e = &poll->election;
    for (uint64_t k = range.begin; k < range.end; k++) {
        if (!poll->bids[k])
            continue;
        uint32_t vertex = poll->voters[k];
        const uint32_t *row = e->rows.columns + index_at(e->rows.starts, vertex);
        word_write(&poll->awake[vertex], true);
        for (uint32_t entry = 0; entry < e->rows.lengths[vertex]; entry++)
            if (e->labels[row[entry]] != e->labels[vertex])
                word_write(&poll->awake[row[entry]], true);
    }
}

// Counts the voters of the range in each batch, or with `voters` also stores them at those counts. All vote
// at once for the majority.
static void distribute(uint64_t *counts, uint32_t *voters, const Election *e, const uint32_t *awake,
                       Range range) {
    for (uint32_t v = (uint32_t)range.begin; v < range.end; v++)
        if ((!awake || awake[v]) && e->rows.lengths[v] > 0) {
            uint64_t position = counts[e->rule == RULE_MAJORITY ? 0 : batch_of(v, e->salt)]++;
            if (voters)
                voters[position] = v;
        }
}

// Lists the voters by batch, and sets where each batch ends.
static void list_voters(Scope *scope, Poll *poll, const uint32_t *awake, uint64_t ends[BATCHES]) {
    const Election *e = &poll->election;
    int parts = threads_for(e->rows.count);
    uint64_t(*counts)[BATCHES] = host_write(scope, zeroed_buffer(scope, (uint64_t)parts * BATCHES, 8));
    if (scope_failed(scope))
        return;
    FOR_EACH_PART(part, parts,
                  distribute(counts[part], NULL, e, awake, range_part(e->rows.count, parts, part)));
    offsets_from_counts(counts[0], BATCHES, parts);
    FOR_EACH_PART(part, parts,
                  distribute(counts[part], poll->voters, e, awake, range_part(e->rows.count, parts, part)));
    memcpy(ends, counts[parts - 1], sizeof counts[0]);
}

static Election election_on_host(Scope *scope, const Sweep *s) {
    return (Election){.rows = rows_on_host(scope, &s->rows),
                      .labels = host_write(scope, s->labels),
                      .bounds = (uint32_t *)host_read(scope, s->bounds),
                      .of_vertices = {(uint32_t *)host_read(scope, s->of_vertices.out),
                                      (uint32_t *)host_read(scope, s->of_vertices.in)},
                      .of_labels = {host_write(scope, s->of_labels.out), host_write(scope, s->of_labels.in)},
                      .penalty = s->penalty,
                      .unrest = s->unrest,
                      .rule = s->rule,
                      .salt = s->salt};
}

static Turnover sweep_on_host(Scope *outer, Sweep *sweep) {
    Scope scope = scope_for_step(outer);
    uint64_t count = sweep->rows.count, work_per_voter = 8 + 2 * sweep->rows.entries / greater(count, 1);
    Poll poll = {.election = election_on_host(&scope, sweep),
                 .voters = scope_array(&scope, count, sizeof(uint32_t)),
                 .bids = scope_array(&scope, count, sizeof(uint64_t)),
                 .present_scores = scope_array(&scope, count, sizeof(uint32_t))};
    uint64_t ends[BATCHES] = {0};
    allocate_tables(&scope, &poll, count * work_per_voter);
    list_voters(&scope, &poll, host_read(&scope, sweep->awake), ends);
    for (int batch = 0; batch < BATCHES; poll.first = ends[batch++]) {
        uint64_t voters = ends[batch] - poll.first;
        threads_share(voters, voters * work_per_voter, vote, &poll);
        threads_share(voters, 4 * voters, move_winners, &poll);
    }
    Turnover turnover = {poll.moves, poll.gain};
    poll.awake = sweep_needs_waking(outer, sweep, turnover) ? host_write(outer, sweep->awake) : NULL;
    if (poll.awake)
        threads_share(poll.first, poll.first + turnover.moves * work_per_voter, wake_around_winners, &poll);
    scope_check(outer, scope_close(&scope));
    return turnover;
}

// ---- Contraction

typedef struct {
    Adjacency from, to;
    const uint32_t *groups, *places;
} Copy;

static void copy_rows(void *shared, Range vertices, int thread) {
    (void)thread;
    const Copy c = *(const Copy *)shared;
    for (uint64_t v = vertices.begin; v < vertices.end; v++) {
        uint32_t length = c.from.lengths[v];
        uint64_t from = index_at(c.from.starts, v);
        uint64_t to = length > 0 ? index_at(c.to.starts, c.groups[v]) + c.places[v] : 0;
        for (uint32_t k = 0; k < length; k++) {
            c.to.columns[to + k] = c.groups[c.from.columns[from + k]];
            c.to.weights[to + k] = weight_at(&c.from, from + k);
        }
    }
}

static void merge_rows(void *shared, Range vertices, int thread) {
    const Poll *poll = shared;
    const Election e = {.rows = poll->election.rows, .rule = RULE_MERGE};
    Table table = table_of(poll, thread);
    for (uint32_t v = (uint32_t)vertices.begin; v < vertices.end; v++) {
        uint32_t count = tally_row(table, &e, &(Voter){.vertex = v, .label = v}).used;
        uint64_t begin = index_at(e.rows.starts, v);
        for (uint32_t number = 0; number < count; number++) {
            LabelSum slot = take_slot(table, number);
            e.rows.columns[begin + number] = slot.key - 1;
            e.rows.weights[begin + number] = slot.sum;
        }
        poll->merged_lengths[v] = count;
    }
}

static Buffer *contract_on_host(Scope *outer, const Contraction *c) {
    Buffer *lengths = scope_buffer(outer, c->to.count, sizeof(uint32_t));
    host_write(outer, c->to.columns);
    host_write(outer, c->to.weights);
    Scope scope = scope_for_step(outer);
    Copy copy = {rows_on_host(&scope, &c->from), rows_on_host(&scope, &c->to), host_read(&scope, c->groups),
                 host_read(&scope, c->places)};
    Poll poll = {.election.rows = copy.to, .merged_lengths = host_write(&scope, lengths)};
    uint64_t work = c->from.count + 2 * c->to.entries;
    allocate_tables(&scope, &poll, work);
    if (!scope_failed(&scope)) {
        threads_share(c->from.count, work, copy_rows, &copy);
        threads_share(c->to.count, work, merge_rows, &poll);
    }
    scope_check(outer, scope_close(&scope));
    return lengths;
}

// ---- Components of communities

typedef struct {
    Adjacency rows;
    const uint32_t *labels;
    uint32_t *parents;
} Linking;

static void link_rows(void *shared, Range vertices, int thread) {
    (void)thread;
    const Linking l = *(const Linking *)shared;
    for (uint32_t v = (uint32_t)vertices.begin; v < vertices.end; v++) {
        const uint32_t *row = l.rows.columns + index_at(l.rows.starts, v);
        for (uint32_t k = 0; k < l.rows.lengths[v]; k++)
            if (row[k] < v && l.labels[row[k]] == l.labels[v])
                forest_link(l.parents, v, row[k]);
    }
}

static void link_on_host(Scope *scope, Buffer *parents, const RowBuffers *rows, Buffer *labels) {
    Linking linking = {rows_on_host(scope, rows), host_read(scope, labels), host_write(scope, parents)};
    if (!scope_failed(scope))
        threads_share(rows->count, rows->count + rows->entries, link_rows, &linking);
}

static Result run(Scope *scope, const Request *request) {
    return communities_run(scope, request, &(ElectionSteps){sweep_on_host, contract_on_host, link_on_host});
}

const Implementation communities_cpu = {
    .name = "communities_cpu",
    .description = "Leiden, Louvain or label propagation, with a hash table for each thread",
    .operation = OPERATION_COMMUNITIES,
    .format = "csr",
    .backend = BACKEND_CPU,
    .cost = communities_cost,
    .run = run,
};
