// These kernels hold the elections of election.h, a batch at a time. A team sums its row by label in a hash
// table in local memory. The item that claims a slot later reads and empties it, so no table is ever scanned.
//
// The pieces of a long row add their sums to one table in global memory, to which each piece brings as many
// slots as a group has. A second launch reads and empties those.
#include "algo/communities/roll.clh"

#define GROUP_SLOTS (GROUP_SIZE * SLOTS_PER_ITEM)
#define NO_SLOT 0xffffffffu
#define FOR_OWN(k, count) UNROLL_ON_GPU for (uint k = 0; k < (count); k++)

// clang-format off
#define ELECTION ADJACENCY(rows), global uint *labels, global uint *bounds, global uint *vertex_out, \
    global uint *vertex_in, global uint *label_out, global uint *label_in, ulong penalty, ulong unrest, \
    ulong rule, ulong salt
#define AS_ELECTION {AS_ADJACENCY(rows), labels, bounds, {vertex_out, vertex_in}, {label_out, label_in}, \
    as_float((uint)penalty), as_float((uint)unrest), rule, salt}
// clang-format on

// A key is the label plus one, so that an empty slot is all zeros. So is all of this between tiles.
typedef struct {
    uint keys[GROUP_SLOTS], sums[GROUP_SLOTS];
    uint own_weights[GROUP_SIZE], scores[GROUP_SIZE], ties[GROUP_SIZE]; // Each team has one of each.
} Tables;

typedef struct {
    uint key, sum;
} LabelSum;

INLINE void clear_tables(local Tables *t) {
    uint item = get_local_id(0);
    for (uint slot = item; slot < GROUP_SLOTS; slot += GROUP_SIZE)
        t->keys[slot] = t->sums[slot] = 0;
    t->own_weights[item] = t->scores[item] = t->ties[item] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
}

// Returns the slot if the item has claimed it.
INLINE uint add_to_team(local Tables *t, const Election *e, const Share *share, uint label, uint weight) {
    uint slots = share->team_size * SLOTS_PER_ITEM, first = share->team * slots;
    for (uint slot = home_slot(e, label, slots);; slot = (slot + 1) & (slots - 1)) {
        uint key = atomic_cmpxchg(&t->keys[first + slot], 0, label + 1);
        if (key == 0 || key == label + 1) {
            atomic_add(&t->sums[first + slot], weight);
            return key == 0 ? first + slot : NO_SLOT;
        }
    }
}

// Sums the team's entries by label, and gives each sum to one item. Those of the voter's own label, which are
// often most, bypass the table, and the team's leader gets their sum as the result.
INLINE uint tally(LabelSum found[ROW_ITEMS], local Tables *t, const Election *e, const Share *share,
                  const Voter *voter) {
    uint heard[ROW_ITEMS], weights[ROW_ITEMS], claimed[ROW_ITEMS], own_weight = 0;
    uint end = share->end > 0 && may_vote(e, share->vertex) ? share->end : 0;
    FOR_OWN(k, ROW_ITEMS) {
        uint entry = share->first + k * share->team_size;
        heard[k] = entry < end ? e->rows.columns[share->row_start + entry] : NO_VERTEX;
        weights[k] = entry < end ? weight_at(&e->rows, share->row_start + entry) : 0;
    }
    FOR_OWN(k, ROW_ITEMS)
    heard[k] = heard[k] != NO_VERTEX ? label_heard(e, voter, heard[k]) : NO_VERTEX;
    FOR_OWN(k, ROW_ITEMS) {
        bool is_other = heard[k] != NO_VERTEX && heard[k] != voter->label;
        claimed[k] = is_other ? add_to_team(t, e, share, heard[k], weights[k]) : NO_SLOT;
        own_weight += heard[k] == voter->label ? weights[k] : 0;
    }
    if (own_weight > 0)
        atomic_add(&t->own_weights[share->team], own_weight);
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_OWN(k, ROW_ITEMS) {
        found[k].key = claimed[k] != NO_SLOT ? heard[k] + 1 : 0;
        found[k].sum = claimed[k] != NO_SLOT ? t->sums[claimed[k]] : 0;
        if (claimed[k] != NO_SLOT)
            t->keys[claimed[k]] = t->sums[claimed[k]] = 0;
    }
    if (!share->leads)
        return 0;
    own_weight = t->own_weights[share->team];
    t->own_weights[share->team] = 0;
    return own_weight;
}

// ---- Long rows. The bin's first piece has the first slots of `spilled`.

INLINE global LabelSum *slots_of_piece(global LabelSum *spilled, const Roll *roll, uint bin, uint position) {
    return spilled + (ulong)(position - roll->bins->first_row[bin]) * GROUP_SLOTS;
}

INLINE void add_to_row(global LabelSum *table, const Election *e, uint vertex, uint label, uint weight) {
    uint slots = pieces_in(e->rows.lengths[vertex]) * GROUP_SLOTS;
    for (uint slot = home_slot(e, label, slots);; slot = slot + 1 < slots ? slot + 1 : 0) {
        uint key = atomic_cmpxchg(&table[slot].key, 0, label + 1);
        if (key == 0 || key == label + 1) {
            atomic_add(&table[slot].sum, weight);
            return;
        }
    }
}

// Moves the sums of a piece to its row's table.
INLINE void spill(LabelSum found[ROW_ITEMS], global LabelSum *table, const Election *e, const Voter *voter,
                  uint own_weight) {
    FOR_OWN(k, ROW_ITEMS)
    if (found[k].key)
        add_to_row(table, e, voter->vertex, found[k].key - 1, found[k].sum);
    if (own_weight > 0)
        add_to_row(table, e, voter->vertex, voter->label, own_weight);
}

// Takes the item's share of a piece's slots.
INLINE void collect(LabelSum found[SLOTS_PER_ITEM], global LabelSum *slots) {
    FOR_OWN(k, SLOTS_PER_ITEM) {
        global LabelSum *slot = slots + k * GROUP_SIZE + get_local_id(0);
        found[k].key = slot->key;
        found[k].sum = slot->sum;
    }
    FOR_OWN(k, SLOTS_PER_ITEM) {
        global LabelSum *slot = slots + k * GROUP_SIZE + get_local_id(0);
        if (found[k].key)
            slot->key = slot->sum = 0;
    }
}

// ---- Voting

// Returns the team's highest bid to its leader.
INLINE ulong highest_bid(local Tables *t, const Share *share, ulong bid) {
    uint score = bid >> 32;
    if (bid)
        atomic_max(&t->scores[share->team], score);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (bid && score == t->scores[share->team])
        atomic_max(&t->ties[share->team], (uint)bid);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!share->leads)
        return 0;
    ulong highest = upsample(t->scores[share->team], t->ties[share->team]);
    t->scores[share->team] = t->ties[share->team] = 0;
    return highest;
}

// Stores the highest bid of each row that is not long, and the score of its present label.
KERNEL vote(global ulong *bids, global uint *present_scores, global LabelSum *spilled, ROLL, ELECTION) {
    local Tables tables;
    const Election e = AS_ELECTION;
    const Roll roll = AS_ROLL;
    uint bin = first_bin;
    clear_tables(&tables);
    FOR_EACH_TILE(tile) {
        Share share;
        Voter voter;
        LabelSum found[ROW_ITEMS];
        find_share(&share, &bin, &roll, &e.rows, tile);
        voter_start(&voter, &e, share.end > 0 ? share.vertex : 0);
        uint own_weight = tally(found, &tables, &e, &share, &voter);
        ulong bid = 0;
        if (share.is_long)
            spill(found, slots_of_piece(spilled, &roll, bin, first_pieces[share.vertex]), &e, &voter,
                  own_weight);
        FOR_OWN(k, ROW_ITEMS)
        if (found[k].key && !share.is_long)
            bid = greater(bid, bid_for(&e, &voter, found[k].key - 1, found[k].sum));
        if (share.leads && !share.is_long) {
            bid = greater(bid, bid_to_secede(&e, &voter));
            present_scores[share.position] = score_for(&e, &voter, voter.label, own_weight);
        }
        bid = highest_bid(&tables, &share, bid);
        if (share.leads)
            bids[share.position] = bid;
    }
}

// Does the same for each piece's slots. The piece that has the vertex's own label gives that the highest
// score.
KERNEL vote_long(global ulong *bids, global uint *present_scores, global LabelSum *spilled, ROLL, ELECTION) {
    local Tables tables;
    const Election e = AS_ELECTION;
    const Roll roll = AS_ROLL;
    uint bin = first_bin;
    clear_tables(&tables);
    FOR_EACH_TILE(tile) {
        Share share;
        Voter voter;
        LabelSum found[SLOTS_PER_ITEM];
        find_share(&share, &bin, &roll, &e.rows, tile);
        voter_start(&voter, &e, share.vertex);
        collect(found, slots_of_piece(spilled, &roll, bin, share.position));
        ulong bid = share.leads ? bid_to_secede(&e, &voter) : 0;
        FOR_OWN(k, SLOTS_PER_ITEM)
        if (found[k].key == voter.label + 1)
            tables.own_weights[0] = found[k].sum;
        else if (found[k].key)
            bid = greater(bid, bid_for(&e, &voter, found[k].key - 1, found[k].sum));
        bid = highest_bid(&tables, &share, bid);
        if (share.leads) {
            bids[share.position] = bid;
            present_scores[share.position] = score_for(&e, &voter, voter.label, tables.own_weights[0]);
            tables.own_weights[0] = 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

// Each group adds its moves and its gain to its own pair of `turnovers`. `has_moved` is set for each row.
KERNEL move_winners(global ulong *turnovers, global uint *has_moved, global const ulong *bids,
                    global const uint *present_scores, ROLL, ELECTION) {
    local ulong scratch[GROUP_SIZE];
    const Election e = AS_ELECTION;
    ulong moves = 0, gain = 0;
    for (uint position = bins->first_row[first_bin] + get_global_id(0); position < bins->first_row[end_bin];
         position += get_global_size(0)) {
        uint vertex = listed[position], pieces = pieces_in(e.rows.lengths[vertex]), present_score = 0;
        if (pieces > 1 && position != first_pieces[vertex])
            continue;
        ulong bid = 0;
        for (uint piece = position; piece < position + pieces; piece++) {
            bid = greater(bid, bids[piece]);
            present_score = max(present_score, present_scores[piece]);
        }
        bool wins = bid_wins(&e, vertex, bid, present_score);
        has_moved[position] = wins;
        moves += wins;
        gain += wins ? take_label(&e, vertex, bid, present_score) : 0;
    }
    group_exclusive_sum(moves, &moves, scratch);
    group_exclusive_sum(gain, &gain, scratch);
    if (get_local_id(0) == 0) {
        turnovers[2 * get_group_id(0)] += moves;
        turnovers[2 * get_group_id(0) + 1] += gain;
    }
}

KERNEL wake_around_winners(global uint *awake, global const uint *has_moved, global const uint *labels, ROLL,
                           ADJACENCY(graph)) {
    const Adjacency rows = AS_ADJACENCY(graph);
    const Roll roll = AS_ROLL;
    uint bin = first_bin;
    FOR_EACH_TILE(tile) {
        Share share;
        find_share(&share, &bin, &roll, &rows, tile);
        if (share.end == 0 || !has_moved[share.is_long ? first_pieces[share.vertex] : share.position])
            continue;
        if (share.leads)
            word_write(&awake[share.vertex], true);
        for (uint entry = share.first; entry < share.end; entry += share.team_size) {
            uint neighbour = rows.columns[share.row_start + entry];
            if (labels[neighbour] != labels[share.vertex])
                word_write(&awake[neighbour], true);
        }
    }
}

KERNEL link_inside(global uint *parents, global const uint *labels, ROLL, ADJACENCY(graph)) {
    const Adjacency rows = AS_ADJACENCY(graph);
    const Roll roll = AS_ROLL;
    uint bin = first_bin;
    FOR_EACH_TILE(tile) {
        Share share;
        find_share(&share, &bin, &roll, &rows, tile);
        for (uint entry = share.first; entry < share.end; entry += share.team_size) {
            uint neighbour = rows.columns[share.row_start + entry];
            if (neighbour < share.vertex && labels[neighbour] == labels[share.vertex])
                forest_link(parents, share.vertex, neighbour);
        }
    }
}

// ---- Contraction

KERNEL copy_rows(global uint *restrict columns, global uint *restrict weights, INDICES(starts),
                 global const uint *restrict groups, global const uint *places, ROLL, ADJACENCY(graph)) {
    const Adjacency rows = AS_ADJACENCY(graph);
    const Roll roll = AS_ROLL;
    uint bin = first_bin;
    FOR_EACH_TILE(tile) {
        Share share;
        find_share(&share, &bin, &roll, &rows, tile);
        ulong to =
            share.end > 0 ? index_at(AS_INDICES(starts), groups[share.vertex]) + places[share.vertex] : 0;
        FOR_OWN(k, ROW_ITEMS) {
            uint entry = share.first + k * share.team_size;
            if (entry < share.end) {
                columns[to + entry] = groups[rows.columns[share.row_start + entry]];
                weights[to + entry] = weight_at(&rows, share.row_start + entry);
            }
        }
    }
}

INLINE uint count_found(const LabelSum *found, uint count) {
    uint used = 0;
    FOR_OWN(k, count)
    used += found[k].key != 0;
    return used;
}

INLINE void store_found(const Adjacency *rows, ulong position, const LabelSum *found, uint count) {
    FOR_OWN(k, count)
    if (found[k].key) {
        rows->columns[position] = found[k].key - 1;
        rows->weights[position++] = found[k].sum;
    }
}

// Replaces each row that is not long by its sums.
KERNEL merge(global uint *merged_lengths, global LabelSum *spilled, ROLL, ADJACENCY(rows)) {
    local Tables tables;
    const Election e = {.rows = AS_ADJACENCY(rows), .rule = RULE_MERGE};
    const Roll roll = AS_ROLL;
    uint bin = first_bin;
    clear_tables(&tables);
    FOR_EACH_TILE(tile) {
        Share share;
        Voter voter;
        LabelSum found[ROW_ITEMS];
        find_share(&share, &bin, &roll, &e.rows, tile);
        voter_start(&voter, &e, share.vertex);
        tally(found, &tables, &e, &share, &voter);
        uint count = share.is_long ? 0 : count_found(found, ROW_ITEMS);
        uint place = count > 0 ? atomic_add(&tables.scores[share.team], count) : 0;
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        if (share.is_long)
            spill(found, slots_of_piece(spilled, &roll, bin, first_pieces[share.vertex]), &e, &voter, 0);
        else
            store_found(&e.rows, share.row_start + place, found, ROW_ITEMS);
        if (share.leads && !share.is_long) {
            merged_lengths[share.vertex] = tables.scores[share.team];
            tables.scores[share.team] = 0;
        }
    }
}

// Does the same for the long rows, whose merged lengths start as 0.
KERNEL merge_long(global uint *merged_lengths, global LabelSum *spilled, ROLL, ADJACENCY(graph)) {
    local ulong scratch[GROUP_SIZE];
    local uint first;
    const Adjacency rows = AS_ADJACENCY(graph);
    const Roll roll = AS_ROLL;
    uint bin = first_bin;
    FOR_EACH_TILE(tile) {
        Share share;
        LabelSum found[SLOTS_PER_ITEM];
        find_share(&share, &bin, &roll, &rows, tile);
        collect(found, slots_of_piece(spilled, &roll, bin, share.position));
        ulong total, place = group_exclusive_sum(count_found(found, SLOTS_PER_ITEM), &total, scratch);
        if (share.leads)
            first = atomic_add(&merged_lengths[share.vertex], (uint)total);
        barrier(CLK_LOCAL_MEM_FENCE);
        store_found(&rows, share.row_start + first + place, found, SLOTS_PER_ITEM);
    }
}
