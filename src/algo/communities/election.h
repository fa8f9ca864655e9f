// In an *election* each vertex sums the weights of its edges by the label at their other end, makes a *bid*
// for each of those labels, and takes the label of its highest bid. Label propagation and both phases of
// Leiden are elections with different rules.
//
// The vertices vote in random *batches*. Those of one batch all see the labels that the earlier batches have
// left. Weights are integers, so no sum depends on its order. The result is therefore the same on any device
// and with any number of threads. This header is valid as both C11 and OpenCL C.
#ifndef GRAPNEL_ALGO_COMMUNITIES_ELECTION_H
#define GRAPNEL_ALGO_COMMUNITIES_ELECTION_H

#include "algo/communities/vertex_steps.h"

typedef enum {
    RULE_MAJORITY, // The heaviest label wins, and the least of those that tie.
    RULE_MOVE,     // The label that adds most to the modularity wins.
    RULE_REFINE,   // The same, but only a vertex that is alone may move, and only within its bound.
    RULE_MERGE     // Each column is its own label. Nobody votes, and the sums replace the row.
} Rule;

enum { BATCHES = 16, GAIN_UNITS_PER_WEIGHT = 256 };

// Rows may have gaps between them, and their entries are in any order.
typedef struct {
    Indices starts;
    GLOBAL uint32_t *lengths, *columns;
    GLOBAL uint32_t *weights; // If these are missing, every entry has the common weight.
    uint32_t common_weight, count;
} Adjacency;

// A *volume* is a sum of weighted degrees. An undirected graph has no `in`.
typedef struct {
    GLOBAL uint32_t *out, *in;
} VolumeArrays;

typedef struct {
    Adjacency rows;
    GLOBAL uint32_t *labels, *bounds;
    VolumeArrays of_vertices, of_labels;
    float penalty; // This is the resolution over the total volume.
    float unrest;  // A vertex overlooks this share of its edges to its own community.
    uint32_t rule, salt;
} Election;

typedef struct {
    uint32_t vertex, label, bound, out, in;
} Voter;

INLINE uint32_t weight_at(const Adjacency *rows, uint64_t position) {
    return rows->weights ? rows->weights[position] : rows->common_weight;
}

INLINE uint32_t scramble(uint32_t key) {
    key *= 0x9e3779b1u;
    return (key ^ key >> 15) * 0x85ebca6bu;
}

INLINE uint32_t batch_of(uint32_t vertex, uint32_t salt) {
    return (uint32_t)((uint64_t)scramble(vertex + salt) * BATCHES >> 32);
}

// Returns the slot at which the search for a label starts. A table with a slot for each vertex needs no hash.
INLINE uint32_t home_slot(const Election *e, uint32_t label, uint32_t slots) {
    return slots >= e->rows.count ? label : (uint32_t)((uint64_t)(label * 0x9e3779b1u) * slots >> 32);
}

INLINE void voter_start(Voter *voter, const Election *e, uint32_t vertex) {
    voter->vertex = vertex;
    voter->label = e->labels ? e->labels[vertex] : vertex;
    voter->bound = e->bounds ? e->bounds[vertex] : 0;
    voter->out = e->of_vertices.out ? e->of_vertices.out[vertex] : 0;
    voter->in = e->of_vertices.in ? e->of_vertices.in[vertex] : 0;
}

// Returns the label for which the edge to that neighbour counts, or NO_VERTEX.
INLINE uint32_t label_heard(const Election *e, const Voter *voter, uint32_t neighbour) {
    if (e->rule == RULE_MERGE)
        return neighbour;
    if (e->rule == RULE_MAJORITY)
        return e->labels[neighbour];
    // The voter stands in for a neighbour that does not count, which saves a branch and a miss of the cache.
    bool is_outside = e->rule == RULE_REFINE && e->bounds[neighbour] != voter->bound;
    uint32_t speaker = is_outside ? voter->vertex : neighbour;
    return e->labels[speaker] | (0u - (speaker == voter->vertex));
}

// Tells whether a refinement has left the vertex as the only one with its label.
INLINE bool is_alone(const Election *e, uint32_t vertex) {
    return e->of_labels.out[vertex] == e->of_vertices.out[vertex] &&
           (!e->of_labels.in || e->of_labels.in[vertex] == e->of_vertices.in[vertex]);
}

INLINE bool may_vote(const Election *e, uint32_t vertex) {
    return e->rule != RULE_REFINE || is_alone(e, vertex);
}

// ---- A *score* is an unsigned word that compares as the worth of a label does.

typedef union {
    float real;
    uint32_t bits;
} RealBits;

INLINE uint32_t score_of_worth(float worth) {
    RealBits word = {.real = worth};
    return word.bits ^ ((0u - (word.bits >> 31)) | 0x80000000u);
}

INLINE float worth_of_score(uint32_t score) {
    RealBits word = {.bits = score >> 31 ? score & 0x7fffffffu : ~score};
    return word.real;
}

// Joining a community adds to the modularity in proportion to the weight of the edges to it, less the weight
// that the volumes would lead one to expect.
INLINE uint32_t score_for(const Election *e, const Voter *voter, uint32_t label, uint32_t weight) {
    if (e->rule == RULE_MAJORITY)
        return weight;
    bool is_own = label == voter->label;
    float pull = (float)weight * (is_own ? 1 - e->unrest : 1);
    float out = (float)(e->of_labels.out[label] - (is_own ? voter->out : 0));
    if (!e->of_labels.in)
        return score_of_worth(pull - e->penalty * ((float)voter->out * out));
    float in = (float)(e->of_labels.in[label] - (is_own ? voter->in : 0));
    return score_of_worth(pull - e->penalty * ((float)voter->out * in + (float)voter->in * out));
}

// ---- A bid has the score in its high word. Its low word breaks ties, and is the label XOR this mask.

INLINE uint32_t tie_mask(const Election *e, uint32_t vertex) {
    return e->rule == RULE_MAJORITY ? ~0u : scramble(vertex ^ e->salt);
}

INLINE uint64_t bid_of(const Election *e, const Voter *voter, uint32_t label, uint32_t score) {
    return (uint64_t)score << 32 | (label ^ tie_mask(e, voter->vertex));
}

// A refinement never joins a vertex that might leave at the same time. That keeps each part connected.
INLINE uint64_t bid_for(const Election *e, const Voter *voter, uint32_t label, uint32_t weight) {
    if (e->rule == RULE_REFINE && batch_of(label, e->salt) == batch_of(voter->vertex, e->salt) &&
        is_alone(e, label))
        return 0;
    return bid_of(e, voter, label, score_for(e, voter, label, weight));
}

// A vertex may start a community under its own number, if no other uses that. Unrest is no reason to.
INLINE uint64_t bid_to_secede(const Election *e, const Voter *voter) {
    if (e->rule != RULE_MOVE || e->unrest > 0)
        return 0;
    uint32_t label = voter->vertex;
    uint32_t volume = e->of_labels.out[label] | (e->of_labels.in ? e->of_labels.in[label] : 0);
    return (volume == 0) * bid_of(e, voter, label, score_of_worth(0));
}

// Tells whether the bid beats the score of the vertex's present label.
INLINE bool bid_wins(const Election *e, uint32_t vertex, uint64_t bid, uint32_t present_score) {
    return bid > ((uint64_t)present_score << 32 | (e->rule == RULE_MAJORITY ? ~e->labels[vertex] : ~0u));
}

INLINE void move_volume(GLOBAL uint32_t *of_labels, uint32_t from, uint32_t to, uint32_t volume) {
    word_add(&of_labels[from], 0u - volume);
    word_add(&of_labels[to], volume);
}

// Gives the vertex the label of its winning bid, and returns the gain.
INLINE uint64_t take_label(const Election *e, uint32_t vertex, uint64_t bid, uint32_t present_score) {
    uint32_t from = e->labels[vertex], to = (uint32_t)bid ^ tie_mask(e, vertex);
    e->labels[vertex] = to;
    if (e->rule == RULE_MAJORITY)
        return 0;
    move_volume(e->of_labels.out, from, to, e->of_vertices.out[vertex]);
    if (e->of_labels.in)
        move_volume(e->of_labels.in, from, to, e->of_vertices.in[vertex]);
    float gain = worth_of_score((uint32_t)(bid >> 32)) - worth_of_score(present_score);
    return (uint64_t)((gain < 0x1p32F ? gain : 0x1p32F) * (float)GAIN_UNITS_PER_WEIGHT);
}

#endif
