// Finds the union or intersection of two sorted CSR patterns by merging their rows. One pass counts the
// result's entries, and a second writes them. A step of the merge does not branch on which operand comes
// next, since that cannot be predicted.
//
// The work is cut into pieces with about equal numbers of steps, so a cut may fall inside a row. It then
// splits both operands at the same column, so that entries that match are always in the same piece.
#include "algo/ewise/ewise.h"

#include "base/threads.h"
#include "core/task/host.h"

enum { PIECES_PER_THREAD = 8 };

// A cut is where one piece of the merge ends and the next begins.
typedef struct {
    uint64_t row, in_a, in_b;
    uint64_t in_result; // the number of the result's entries before it
} MergeCut;

typedef struct {
    Pattern a, b;
    const Function *op;
    bool is_union, has_stand_ins;
    Run a_values, b_values, stand_ins[2]; // the stand-ins have no data unless they are given
    Indices offsets, columns;             // These columns are as wide as the operands'.
    Run values;                           // without data if they are iso
} Merge;

// Each entry of either operand is a step, and so is the end of each row.
static uint64_t steps_before(const Merge *m, uint64_t row) {
    return index_at(m->a.offsets, row) + index_at(m->b.offsets, row) + row;
}

// Returns the last row that starts at or before that step.
static uint64_t row_at(const Merge *m, uint64_t steps) {
    uint64_t row = 0, last = m->a.line_count;
    while (row < last) {
        uint64_t middle = last - (last - row) / 2;
        if (steps_before(m, middle) <= steps)
            row = middle;
        else
            last = middle - 1;
    }
    return row;
}

// Inside a row, the longer operand is cut in proportion, and the other at the same column.
static MergeCut cut_at(const Merge *m, uint64_t steps) {
    uint64_t row = row_at(m, steps);
    MergeCut cut = {row, index_at(m->a.offsets, row), index_at(m->b.offsets, row), 0};
    uint64_t taken = steps - steps_before(m, row);
    if (taken == 0)
        return cut;
    Range a = pattern_positions_in_line(m->a, row), b = pattern_positions_in_line(m->b, row);
    uint64_t a_length = a.end - a.begin, b_length = b.end - b.begin;
    uint64_t share = (uint64_t)((__uint128_t)taken * greater(a_length, b_length) / (a_length + b_length + 1));
    uint64_t column = a_length > b_length ? index_at(m->a.columns, a.begin + share)
                                          : index_at(m->b.columns, b.begin + share);
    cut.in_a = pattern_rank(m->a, a, column);
    cut.in_b = pattern_rank(m->b, b, column);
    return cut;
}

static MergeCut end_of_row(const Merge *m, uint64_t row, MergeCut to) {
    return row < to.row
               ? (MergeCut){row + 1, index_at(m->a.offsets, row + 1), index_at(m->b.offsets, row + 1), 0}
               : to;
}

INLINE uint64_t count_steps(const Merge *m, MergeCut from, MergeCut to, bool wide) {
    const Indices a = {m->a.columns.data, wide}, b = {m->b.columns.data, wide};
    uint64_t shared = 0;
    for (uint64_t row = from.row, i = from.in_a, j = from.in_b; row <= to.row; row++) {
        MergeCut end = end_of_row(m, row, to);
        while (i < end.in_a && j < end.in_b) {
            uint64_t x = index_at(a, i), y = index_at(b, j);
            shared += x == y;
            i += x <= y;
            j += y <= x;
        }
        i = end.in_a;
        j = end.in_b;
    }
    return m->is_union ? to.in_a - from.in_a + to.in_b - from.in_b - shared : shared;
}

static uint64_t count_merged(const Merge *m, MergeCut from, MergeCut to) {
    return m->columns.wide ? count_steps(m, from, to, true) : count_steps(m, from, to, false);
}

// ---- A union, a block of steps at a time

// A step's kind has a bit for each operand that has the entry.
enum { IN_A = 1, IN_B = 2, IN_BOTH = 3 };

typedef struct {
    uint64_t in_a, in_b, in_result; // before the first step
    uint8_t kinds[BLOCK];
} Steps;

// Lists the steps by kind, and computes each list's values at once. The lists' lengths are 16-bit fields of
// one word, which stays in a register.
static void compute_values(const Merge *m, Steps *steps, uint64_t count) {
    uint64_t in_result[IN_BOTH][BLOCK], in_a[IN_BOTH][BLOCK], in_b[IN_BOTH][BLOCK]; // by kind, less 1
    uint64_t i = steps->in_a, j = steps->in_b, lengths = 0;
    for (uint64_t k = 0; m->values.data && k < count; k++) {
        unsigned kind = steps->kinds[k], shift = 16 * (kind - 1), slot = (uint16_t)(lengths >> shift);
        in_result[kind - 1][slot] = steps->in_result + k;
        in_a[kind - 1][slot] = i;
        in_b[kind - 1][slot] = j;
        lengths += (uint64_t)1 << shift;
        i += kind & IN_A;
        j += kind / IN_B;
    }
    for (unsigned kind = IN_A; m->values.data && kind <= IN_BOTH; kind++) {
        uint64_t length = (uint16_t)(lengths >> 16 * (kind - 1));
        Run z = run_at(m->values, in_result[kind - 1]);
        Run x = kind & IN_A ? run_at(m->a_values, in_a[kind - 1]) : m->stand_ins[0];
        Run y = kind & IN_B ? run_at(m->b_values, in_b[kind - 1]) : m->stand_ins[1];
        if (kind == IN_BOTH || m->stand_ins[0].data)
            values_map(m->op, z, x, y, NULL, NULL, length);
        else
            values_copy(z, kind == IN_A ? x : y, length);
    }
    steps->in_a = i;
    steps->in_b = j;
    steps->in_result += count;
}

INLINE void write_union(const Merge *m, MergeCut from, MergeCut to, bool wide) {
    const Indices a = {m->a.columns.data, wide}, b = {m->b.columns.data, wide},
                  columns = {m->columns.data, wide};
    Steps steps = {from.in_a, from.in_b, from.in_result, {0}};
    uint64_t count = 0, in_result = from.in_result;
    for (uint64_t row = from.row, i = from.in_a, j = from.in_b; row <= to.row; row++) {
        for (MergeCut end = end_of_row(m, row, to); i < end.in_a || j < end.in_b;) {
            uint64_t x = i < end.in_a ? index_at(a, i) : NOWHERE, y = j < end.in_b ? index_at(b, j) : NOWHERE;
            index_set(columns, in_result++, lesser(x, y));
            steps.kinds[count++] = (uint8_t)((x <= y) * IN_A + (y <= x) * IN_B);
            i += x <= y;
            j += y <= x;
            if (count == BLOCK) {
                compute_values(m, &steps, count);
                count = 0;
            }
        }
        if (row < to.row)
            index_set(m->offsets, row + 1, in_result);
    }
    compute_values(m, &steps, count);
}

// ---- An intersection

typedef struct {
    uint64_t in_a[BLOCK], in_b[BLOCK];
} Matches;

static void write_matches(const Merge *m, const Matches *matches, uint64_t in_result, uint64_t count) {
    for (uint64_t k = 0; k < count; k++)
        index_set(m->columns, in_result + k, index_at(m->a.columns, matches->in_a[k]));
    if (m->values.data)
        values_map(m->op, run_from(m->values, in_result), run_at(m->a_values, matches->in_a),
                   run_at(m->b_values, matches->in_b), NULL, NULL, count);
}

// The loop overwrites a slot until a match moves it on to the next.
INLINE void write_intersection(const Merge *m, MergeCut from, MergeCut to, bool wide) {
    const Indices a = {m->a.columns.data, wide}, b = {m->b.columns.data, wide};
    Matches matches = {{0}, {0}};
    uint64_t in_result = from.in_result, count = 0;
    for (uint64_t row = from.row, i = from.in_a, j = from.in_b; row <= to.row; row++) {
        MergeCut end = end_of_row(m, row, to);
        while (i < end.in_a && j < end.in_b) {
            uint64_t x = index_at(a, i), y = index_at(b, j);
            matches.in_a[count] = i;
            matches.in_b[count] = j;
            count += x == y;
            i += x <= y;
            j += y <= x;
            if (count == BLOCK) {
                write_matches(m, &matches, in_result, count);
                in_result += count;
                count = 0;
            }
        }
        i = end.in_a;
        j = end.in_b;
        if (row < to.row)
            index_set(m->offsets, row + 1, in_result + count);
    }
    write_matches(m, &matches, in_result, count);
}

static void write_merged(const Merge *m, MergeCut from, MergeCut to) {
    if (m->is_union && m->columns.wide)
        write_union(m, from, to, true);
    else if (m->is_union)
        write_union(m, from, to, false);
    else if (m->columns.wide)
        write_intersection(m, from, to, true);
    else
        write_intersection(m, from, to, false);
}

// ---- A union with a few entries, between which the other operand is copied

static bool is_lopsided(const Merge *m, MergeCut from, MergeCut to) {
    uint64_t a = to.in_a - from.in_a, b = to.in_b - from.in_b;
    return m->is_union && !m->has_stand_ins &&
           lesser(a, b) <= greater(a, b) / greater(tuning.entries_per_edit / 4, 2);
}

// Only one operand has entries between the cuts.
static void copy_between(const Merge *m, bool copies_a, MergeCut from, MergeCut to) {
    Pattern source = copies_a ? m->a : m->b;
    Range copied = copies_a ? (Range){from.in_a, to.in_a} : (Range){from.in_b, to.in_b};
    size_t size = m->columns.wide ? sizeof(uint64_t) : sizeof(uint32_t);
    memcpy((char *)m->columns.data + from.in_result * size,
           (const char *)source.columns.data + copied.begin * size, (copied.end - copied.begin) * size);
    if (m->values.data)
        values_copy(run_from(m->values, from.in_result),
                    run_from(copies_a ? m->a_values : m->b_values, copied.begin), copied.end - copied.begin);
    for (uint64_t row = from.row + 1; row <= to.row; row++)
        index_set(m->offsets, row, index_at(source.offsets, row) - copied.begin + from.in_result);
}

// Sets the cuts before and after the cell of entry k of A, or else of B. They lack their `in_result`.
static void cut_around(const Merge *m, bool is_in_a, uint64_t k, MergeCut *before, MergeCut *after) {
    Pattern own = is_in_a ? m->a : m->b, other = is_in_a ? m->b : m->a;
    uint64_t row = pattern_line(own, k), column = index_at(own.columns, k);
    Range searched = pattern_positions_in_line(other, row);
    uint64_t rank = pattern_rank(other, searched, column),
             next = rank + (pattern_confirm(other, searched, column, rank) != NOWHERE);
    *before = is_in_a ? (MergeCut){row, k, rank, 0} : (MergeCut){row, rank, k, 0};
    *after = is_in_a ? (MergeCut){row, k + 1, next, 0} : (MergeCut){row, next, k + 1, 0};
}

// Returns the number of the piece's entries, and perhaps writes them.
static uint64_t splice(const Merge *m, MergeCut from, MergeCut to, bool writes) {
    bool copies_a = to.in_a - from.in_a >= to.in_b - from.in_b;
    uint64_t first = from.in_result;
    for (Range few = copies_a ? (Range){from.in_b, to.in_b} : (Range){from.in_a, to.in_a};; few.begin++) {
        MergeCut before = to, after = to;
        if (few.begin < few.end)
            cut_around(m, !copies_a, few.begin, &before, &after);
        before.in_result = from.in_result + before.in_a - from.in_a + before.in_b - from.in_b;
        if (writes)
            copy_between(m, copies_a, from, before);
        if (few.begin == few.end)
            return before.in_result - first;
        if (writes)
            write_merged(m, before, after);
        from = after;
        from.in_result = before.in_result + 1;
    }
}

// ---- The whole

static uint64_t count_piece(const Merge *m, MergeCut from, MergeCut to) {
    return is_lopsided(m, from, to) ? splice(m, from, to, false) : count_merged(m, from, to);
}

static void write_piece(const Merge *m, MergeCut from, MergeCut to) {
    if (is_lopsided(m, from, to))
        splice(m, from, to, true);
    else
        write_merged(m, from, to);
}

// Gives both operands offsets for the same rows, which are those that either lists, or else all.
static void align_lines(Scope *scope, Storage *a, Storage *b) {
    Buffer *rows = ewise_rows_of_union(scope, a, b);
    Storage *operands[] = {a, b};
    for (size_t k = 0; k < 2; k++) {
        Storage *operand = operands[k];
        if (!operand->rows)
            continue;
        operand->offsets =
            rows ? gather(scope, operand->offsets, offsets_of_listed(scope, operand->rows, rows))
                 : offsets_of_all_rows(scope, operand);
        operand->rows = rows;
    }
}

static Run values_if(Scope *scope, const Storage *operand, bool is_read) {
    return is_read ? host_read_values(scope, operand) : (Run){.type = operand->type};
}

// Returns pieces + 1 cuts, or NULL after a failure. The last cut's `in_result` is the number of the result's
// entries.
static MergeCut *cut_and_count(Scope *scope, const Merge *m, int threads, int pieces) {
    MergeCut *cuts = scope_array(scope, (uint64_t)pieces + 1, sizeof *cuts);
    if (scope_failed(scope))
        return NULL;
    uint64_t steps = steps_before(m, m->a.line_count), counts[THREAD_LIMIT * PIECES_PER_THREAD];
    for (int piece = 0; piece <= pieces; piece++)
        cuts[piece] = cut_at(m, piece < pieces ? range_part(steps, pieces, piece).begin : steps);
    PARALLEL_FOR(piece, pieces, threads, schedule(dynamic),
                 counts[piece] = count_piece(m, cuts[piece], cuts[piece + 1]));
    for (int piece = 0; piece < pieces; piece++)
        cuts[piece + 1].in_result = cuts[piece].in_result + counts[piece];
    return cuts;
}

static void prepare_values(Scope *scope, const Request *request, Merge *m, Storage *result) {
    if (!ewise_has_stand_ins(request) &&
        evaluate_if_constant(scope, ewise_combination(request), &request->a, &request->b, result))
        return;
    result->values = scope_buffer(scope, result->entries, result->type->size);
    m->values = host_write_values(scope, result);
    m->a_values = values_if(scope, &request->a, m->is_union || function_reads_first(m->op));
    m->b_values = values_if(scope, &request->b, m->is_union || function_reads_second(m->op));
    for (size_t k = 0; ewise_has_stand_ins(request) && k < 2; k++)
        m->stand_ins[k] = host_read_values(scope, &request->more[k]);
}

static Result run(Scope *scope, const Request *given) {
    Request sorted = *given, *request = &sorted;
    sorted.a = operand_sorted(scope, &given->a);
    sorted.b = operand_sorted(scope, &given->b);
    Storage a = sorted.a, b = sorted.b;
    align_lines(scope, &a, &b);
    if (scope_failed(scope))
        return (Result){0};
    Merge m = {.a = host_pattern(scope, &a),
               .b = host_pattern(scope, &b),
               .op = &request->op,
               .columns.wide = a.columns->element_size == sizeof(uint64_t),
               .is_union = ewise_parameters(request)->is_union,
               .has_stand_ins = ewise_has_stand_ins(request)};
    int threads = threads_for(a.entries + b.entries + storage_lines(&a));
    int pieces = threads == 1 ? 1 : threads * PIECES_PER_THREAD;
    const MergeCut *cuts = cut_and_count(scope, &m, threads, pieces);
    if (!cuts)
        return (Result){0};
    Storage result = storage_empty(request->result_type, a.row_count, a.column_count);
    result.entries = cuts[pieces].in_result;
    if (result.entries == 0)
        return result_of(result);
    result.rows = a.rows;
    result.offsets = scope_indices(scope, storage_lines(&a) + 1, result.entries);
    result.columns = scope_buffer(scope, result.entries, a.columns->element_size);
    m.offsets = host_write_indices(scope, result.offsets);
    m.columns = host_write_indices(scope, result.columns);
    prepare_values(scope, request, &m, &result);
    if (scope_failed(scope))
        return (Result){0};
    index_set(m.offsets, 0, 0);
    PARALLEL_FOR(piece, pieces, threads, schedule(dynamic), write_piece(&m, cuts[piece], cuts[piece + 1]));
    return result_of(result);
}

static bool is_counted_csr(const Storage *storage) {
    return storage->format == FORMAT_CSR && !storage->uncounted;
}

static bool accepts(const Request *request) {
    const Storage *a = &request->a, *b = &request->b;
    return !storage_shares_pattern(a, b) && !function_reads_indices(&request->op) && is_counted_csr(a) &&
           is_counted_csr(b) && a->columns->element_size == b->columns->element_size;
}

// A union needs sorted rows by any method, but an intersection by search needs them in only one operand.
static Cost cost(const Request *request) {
    const Storage *a = &request->a, *b = &request->b;
    bool is_union = ewise_parameters(request)->is_union;
    double steps = (double)a->entries + (double)b->entries;
    double to_sort = is_union ? 0 : (double)(a->unsorted * a->entries + b->unsorted * b->entries);
    return (Cost){.bytes = (is_union ? 24 : 16) * steps + SORT_BYTES_PER_ENTRY / 2 * to_sort +
                           12 * (double)greater(storage_lines(a), storage_lines(b)),
                  .launches = 2};
}

const Implementation ewise_merge_cpu = {
    .name = "ewise_merge_cpu",
    .description = "Merges the sorted rows of two sparse operands",
    .operation = OPERATION_EWISE,
    .format = "csr",
    .backend = BACKEND_CPU,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
