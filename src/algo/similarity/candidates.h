// The *candidates* of a vertex u are those that share a neighbour with it, other than u and its neighbours.
// The *holders* of w are the vertices that have w as a neighbour. Summing over the holders of each neighbour
// gives u's row of N * N', of which only the best few are kept.
//
// That would be quadratic around a hub, so vertices are ranked by degree, and holders are listed by rank. An
// *attempt* cuts each list after its *head*, and scores only the vertices in the heads. Any other vertex is
// in the tails alone and has a high degree, which bounds its score. If the best of the attempt beat that
// bound, they are the answer. Otherwise the next attempt has a larger budget, and the last reads whole lists.
//
// Source: the bound is like that of MaxScore (Turtle and Flood, 1995). This header is valid as both C11 and
// OpenCL C.
#ifndef GRAPNEL_ALGO_SIMILARITY_CANDIDATES_H
#define GRAPNEL_ALGO_SIMILARITY_CANDIDATES_H

#include "algo/primitives/bisect.h"
#include "algo/similarity/score.h"

typedef struct {
    Pattern neighbours, holders; // The columns of the holders are ranks.
    Indices by_rank, degree_by_rank;
    Scoring scoring;
} Neighbourhoods;

// ---- Candidates

typedef struct {
    double score;
    uint32_t rank;
} Candidate;

// Every candidate precedes one with this score, which stands for none.
#define NO_SCORE (-1.0)

INLINE bool candidate_precedes(Candidate x, Candidate y) {
    return x.score > y.score || (x.score == y.score && x.rank < y.rank);
}

INLINE Candidate candidate_of(const Neighbourhoods *n, uint64_t u, uint32_t rank, uint64_t common) {
    uint64_t degree = degree_in(n->neighbours, u);
    return (Candidate){score_of(n->scoring, common, degree, index_at(n->degree_by_rank, rank)), rank};
}

INLINE bool is_stranger(const Neighbourhoods *n, uint64_t u, uint32_t rank) {
    uint64_t v = index_at(n->by_rank, rank);
    return v != u && !bisection_finds(n->neighbours.columns, pattern_positions_in_line(n->neighbours, u), v);
}

// Returns a bound on the candidates that are kept for u.
INLINE uint64_t room_for_candidates(const Neighbourhoods *n, uint64_t u, uint64_t wanted) {
    uint64_t room = 0;
    for (Range k = pattern_positions_in_line(n->neighbours, u); k.begin < k.end && room < wanted; k.begin++)
        room += degree_in(n->holders, index_at(n->neighbours.columns, k.begin)) - 1;
    return lesser(room, wanted);
}

// ---- Attempts

#define UNCUT 0xffffffffu

// The budget is the most holders that an attempt may read. It is no limit once it reaches the vertices.
enum { FIRST_BUDGET = 32, BUDGET_GROWTH = 8 };

typedef struct {
    uint32_t vertex;
    uint32_t cut;  // A head has at most this many holders.
    uint32_t seen; // The heads have at most this many different vertices.
} Attempt;

// Nothing is seen if no attempt within the budget is worth making. The vertex has a neighbour.
INLINE Attempt attempt_within(const Neighbourhoods *n, uint32_t u, uint64_t budget) {
    const uint64_t steps_per_search = 16, vertices = n->neighbours.line_count;
    uint64_t degree = degree_in(n->neighbours, u), cut = budget / degree, whole = 0, heads = 0, tails = 0;
    bool is_last = budget >= vertices;
    for (Range k = pattern_positions_in_line(n->neighbours, u); !is_last && cut > 0 && k.begin < k.end;
         k.begin++) {
        uint64_t length = degree_in(n->holders, index_at(n->neighbours.columns, k.begin));
        whole += length;
        heads += lesser(length, cut);
        tails += length > cut;
    }
    bool is_whole = whole <= budget,
         is_cheap = !is_whole && degree + steps_per_search * tails <= whole / 2 / heads;
    uint64_t seen = is_last ? vertices : is_whole ? whole : is_cheap ? heads : 0;
    return (Attempt){u, is_whole ? UNCUT : (uint32_t)cut, (uint32_t)seen};
}

INLINE Range head_of(const Neighbourhoods *n, uint64_t w, uint32_t cut) {
    Range all = pattern_positions_in_line(n->holders, w);
    return (Range){all.begin, lesser(all.end, all.begin + cut)};
}

INLINE Range tail_of(const Neighbourhoods *n, uint64_t w, uint32_t cut) {
    return (Range){head_of(n, w, cut).end, index_at(n->holders.offsets, w + 1)};
}

// Returns the shares that the vertex of this rank has in the tails.
INLINE uint64_t common_in_tails(const Neighbourhoods *n, Attempt attempt, uint32_t rank) {
    uint64_t common = 0;
    if (attempt.cut == UNCUT)
        return 0;
    for (Range k = pattern_positions_in_line(n->neighbours, attempt.vertex); k.begin < k.end; k.begin++) {
        uint64_t w = index_at(n->neighbours.columns, k.begin);
        Range tail = tail_of(n, w, attempt.cut);
        if (tail.begin < tail.end && index_at(n->holders.columns, tail.begin) <= rank &&
            bisection_finds(n->holders.columns, tail, rank))
            common += share_of(n->scoring, w);
    }
    return common;
}

// Tells whether the last of the wanted candidates precedes every vertex that is only in the tails. At best,
// such a vertex is in all of them, and has the least degree that allows that.
INLINE bool attempt_succeeds(const Neighbourhoods *n, Attempt attempt, Candidate last) {
    uint64_t common = 0, tails = 0, rank = NOWHERE;
    if (attempt.cut == UNCUT)
        return true;
    for (Range k = pattern_positions_in_line(n->neighbours, attempt.vertex); k.begin < k.end; k.begin++) {
        uint64_t w = index_at(n->neighbours.columns, k.begin);
        Range tail = tail_of(n, w, attempt.cut);
        if (tail.begin == tail.end)
            continue;
        tails++;
        common += share_of(n->scoring, w);
        rank = lesser(rank, index_at(n->holders.columns, tail.begin));
    }
    uint64_t degree = greater(tails, index_at(n->degree_by_rank, rank));
    double bound = score_of(n->scoring, common, degree_in(n->neighbours, attempt.vertex), degree);
    return candidate_precedes(last, (Candidate){bound, (uint32_t)rank});
}

#endif
