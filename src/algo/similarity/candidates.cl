// A group makes one attempt at a time. It sums the shares of the heads in a table in global memory. It then
// empties the table into a list in local memory, which it sorts and cuts whenever that is full. Bound by the
// host: score_t, CAPACITY, which is that of the list, and SUM_WORDS.
#include "algo/similarity/candidates.h"

// clang-format off
#define NEIGHBOURHOODS PATTERN(neighbours), PATTERN(holders), INDICES(by_rank), INDICES(degree_by_rank), \
    ulong measure, ulong fraction_bits, global const ulong *shares
#define AS_NEIGHBOURHOODS {AS_PATTERN(neighbours), AS_PATTERN(holders), AS_INDICES(by_rank), \
    AS_INDICES(degree_by_rank), {(Measure)measure, fraction_bits, shares}}
// clang-format on

KERNEL measure_rooms(global uint *rooms, global const uchar *is_chosen, NEIGHBOURHOODS, ulong wanted) {
    const Neighbourhoods n = AS_NEIGHBOURHOODS;
    FOR_EACH_ITEM (u, n.neighbours.line_count)
        rooms[u] = !is_chosen || is_chosen[u] ? room_for_candidates(&n, u, wanted) : 0;
}

KERNEL list_attempts(global Attempt *attempts, global uint *count, global const uint *rooms, NEIGHBOURHOODS,
                     ulong budget) {
    const Neighbourhoods n = AS_NEIGHBOURHOODS;
    FOR_EACH_ITEM (u, n.neighbours.line_count) {
        if (rooms[u] == 0)
            continue;
        Attempt attempt = attempt_within(&n, u, budget);
        if (attempt.seen > 0)
            attempts[atomic_inc(count)] = attempt;
    }
}

// ---- The table

// A table is all zeros between attempts. It is hashed and at most half full, unless it has a slot for every
// rank. A key is a rank plus 1.
typedef struct {
    global uint *sums, *keys;
    uint size;
} Table;

INLINE Table table_for(global uint *words, uint seen, uint vertices) {
    uint size = lesser(2UL << (32 - clz(seen - 1)), vertices);
    return (Table){words, size < vertices ? words + (ulong)size * SUM_WORDS : 0, size};
}

INLINE uint claim_slot(Table table, uint rank) {
    if (!table.keys)
        return rank;
    for (uint slot = rank * 0x9e3779b1u >> (clz(table.size) + 1);; slot = (slot + 1) & (table.size - 1)) {
        uint key = atomic_cmpxchg(&table.keys[slot], 0, rank + 1);
        if (key == 0 || key == rank + 1)
            return slot;
    }
}

// OpenCL 1.2 has no 64-bit atomics, so the item that overflows the low word carries into the high one.
INLINE void table_add(Table table, uint rank, ulong share) {
    global uint *sum = table.sums + (ulong)claim_slot(table, rank) * SUM_WORDS;
    uint before = atomic_add(sum, (uint)share);
    if (SUM_WORDS == 2)
        atomic_add(sum + 1, (share + before) >> 32);
}

INLINE ulong table_sum(Table table, uint slot) {
    global uint *sum = table.sums + (ulong)slot * SUM_WORDS;
    return SUM_WORDS == 2 ? upsample(sum[1], sum[0]) : sum[0];
}

INLINE void table_clear(Table table, uint slot) {
    for (uint word = 0; word < SUM_WORDS; word++)
        table.sums[(ulong)slot * SUM_WORDS + word] = 0;
    if (table.keys)
        table.keys[slot] = 0;
}

// ---- Summing

// Each item describes one head. The heads are then laid end to end, so that all items have equal work.
typedef struct {
    ulong starts[GROUP_SIZE], positions[GROUP_SIZE], shares[GROUP_SIZE], scratch[GROUP_SIZE];
} Heads;

INLINE uint head_that_has(local const Heads *heads, ulong step) {
    uint head = 0;
    for (uint stride = GROUP_SIZE / 2; stride > 0; stride /= 2)
        head += heads->starts[head + stride] <= step ? stride : 0;
    return head;
}

INLINE void sum_heads(Table table, local Heads *heads, const Neighbourhoods *n, Attempt attempt) {
    uint item = get_local_id(0);
    Range row = pattern_positions_in_line(n->neighbours, attempt.vertex);
    for (ulong first = row.begin; first < row.end; first += GROUP_SIZE) {
        ulong w = index_at(n->neighbours.columns, lesser(first + item, row.end - 1)), steps = 0;
        Range head = head_of(n, w, attempt.cut);
        ulong share = first + item < row.end ? share_of(n->scoring, w) : 0;
        ulong start = group_exclusive_sum(share > 0 ? head.end - head.begin : 0, &steps, heads->scratch);
        heads->starts[item] = start;
        heads->positions[item] = head.begin;
        heads->shares[item] = share;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (ulong step = item; step < steps; step += GROUP_SIZE) {
            uint k = head_that_has(heads, step);
            table_add(table, index_at(n->holders.columns, heads->positions[k] + step - heads->starts[k]),
                      heads->shares[k]);
        }
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    }
}

// ---- Choosing

typedef struct {
    score_t scores[CAPACITY];
    uint ranks[CAPACITY];
    uint offers; // Those beyond the capacity must be made again.
} Shortlist;

INLINE Candidate listed(local const Shortlist *list, uint place) {
    return (Candidate){list->scores[place], list->ranks[place]};
}

INLINE void put_on_list(local Shortlist *list, uint place, Candidate candidate) {
    list->scores[place] = candidate.score;
    list->ranks[place] = candidate.rank;
}

INLINE Candidate last_wanted(local const Shortlist *list, uint count, uint room) {
    return (Candidate){count < room ? NO_SCORE : list->scores[room - 1],
                       count < room ? 0 : list->ranks[room - 1]};
}

// This is the form of bitonic sort in which every exchange puts the better first, so it needs no padding.
INLINE void sort_list(local Shortlist *list, uint count) {
    uint run = 1, stride = 1;
    do {
        uint partner_bits = stride == run ? 2 * run - 1 : stride;
        for (uint place = get_local_id(0); place < count; place += GROUP_SIZE) {
            uint partner = place ^ partner_bits;
            if (partner < place || partner >= count)
                continue;
            Candidate earlier = listed(list, place), later = listed(list, partner);
            if (candidate_precedes(later, earlier)) {
                put_on_list(list, place, later);
                put_on_list(list, partner, earlier);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        run *= stride == 1 ? 2 : 1;
        stride = stride == 1 ? run : stride / 2;
    } while (run < count);
}

// Offers the item's slots from this one on, and returns the one at which the list was full.
INLINE uint offer_slots(local Shortlist *list, Table table, uint slot, const Neighbourhoods *n,
                        Attempt attempt, Candidate to_beat) {
    for (; slot < table.size; slot += GROUP_SIZE) {
        ulong common = table_sum(table, slot);
        if (common == 0)
            continue;
        uint rank = table.keys ? table.keys[slot] - 1 : slot;
        Candidate candidate =
            candidate_of(n, attempt.vertex, rank, common + common_in_tails(n, attempt, rank));
        if (candidate_precedes(candidate, to_beat) && is_stranger(n, attempt.vertex, rank)) {
            uint place = atomic_inc(&list->offers);
            if (place >= CAPACITY)
                break;
            put_on_list(list, place, candidate);
        }
        table_clear(table, slot);
    }
    return slot;
}

// Returns the number of candidates at the front of the list, which is at most the room.
INLINE uint choose_best(local Shortlist *list, uint room, Table table, const Neighbourhoods *n,
                        Attempt attempt) {
    uint slot = get_local_id(0), kept = 0, offers = 0;
    do {
        Candidate to_beat = last_wanted(list, kept, room);
        if (get_local_id(0) == 0)
            list->offers = kept;
        barrier(CLK_LOCAL_MEM_FENCE);
        slot = offer_slots(list, table, slot, n, attempt, to_beat);
        barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
        offers = list->offers;
        sort_list(list, min(offers, (uint)CAPACITY));
        kept = min(offers, room);
    } while (offers > CAPACITY);
    return kept;
}

// A later attempt sees all that an earlier one saw, so it overwrites all that was written.
KERNEL_ON_LANES make_attempts(INDICES(columns), global score_t *scores, global uchar *flags,
                              global uint *rooms, global uint *tables, ulong table_words, INDICES(offsets),
                              NEIGHBOURHOODS, global const Attempt *attempts, ulong first, ulong end) {
    local Heads heads;
    local Shortlist list;
    const Neighbourhoods n = AS_NEIGHBOURHOODS;
    for (ulong k = first + get_group_id(0); k < end; k += get_num_groups(0)) {
        Attempt attempt = attempts[k];
        ulong start = index_at(AS_INDICES(offsets), attempt.vertex);
        uint room = index_at(AS_INDICES(offsets), attempt.vertex + 1) - start;
        Table table =
            table_for(tables + get_group_id(0) * table_words, attempt.seen, n.neighbours.line_count);
        sum_heads(table, &heads, &n, attempt);
        uint kept = choose_best(&list, room, table, &n, attempt);
        for (uint place = get_local_id(0); place < kept; place += GROUP_SIZE) {
            index_set(AS_INDICES(columns), start + place, index_at(n.by_rank, list.ranks[place]));
            scores[start + place] = list.scores[place];
            flags[start + place] = true;
        }
        if (get_local_id(0) == 0 && attempt_succeeds(&n, attempt, last_wanted(&list, kept, room)))
            rooms[attempt.vertex] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
