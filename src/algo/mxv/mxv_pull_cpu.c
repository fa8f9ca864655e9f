// In a pull on the host, threads take pieces of equal work (cut.h); a row that a piece does not finish leaves
// a carry. Sums are taken from the left, so this serves any operator. A short row is never cut.
#include "algo/mxv/mxv.h"

#include "algo/mxv/cut.h"
#include "algo/mxv/semiring.h"
#include "base/flags.h"
#include "core/task/launch.h"

// A mask, or stopping early, makes pieces unequal after all; so there are several for each thread's worth of
// work. Their number does not depend on that of the threads, and so neither does the rounding.
enum { PIECES_PER_GRAIN = 8, ENOUGH_PIECES = 64, MOST_PIECES = 512 };
// A plain product reads this many entries past the start of a short row, and past each entry of a long one.
enum { SHORT_ROW = 4, PREFETCH_DISTANCE = 48 };
// The processor fetches the matrix's arrays too late by itself, so they are prefetched this many entries
// ahead.
enum { STREAM_DISTANCE = 256 };
// A vector up to this size needs no prefetching.
enum { CACHED_BYTES = 1 << 20 };

typedef struct {
    char *sums;
    uint8_t *present;
    char *carries;
    uint8_t *carry_exists;
} Output;

INLINE bool orders_reals(Semiring s) {
    return (s.add == OP_MIN || s.add == OP_MAX) && (s.type == TYPE_FP32 || s.type == TYPE_FP64);
}

// A real minimum or maximum that is a number stays one.
INLINE bool awaits_number(Semiring s, const void *sum) {
    return orders_reals(s) && __builtin_expect(isnan(real_of(s.type, part_load(s.type, sum))), 0);
}

// With the rare NaN out of the way, a real minimum or maximum takes no branch.
INLINE void add_to_number(Semiring s, const Product *p, void *sum, const void *term) {
    if (!orders_reals(s)) {
        semiring_add(s, p, sum, term);
        return;
    }
    Value x = part_load(s.type, sum), y = part_load(s.type, term);
    part_store(s.type, sum, semiring_apply(s.add == OP_MIN ? OP_LT : OP_GT, s.type, y, x).integer ? y : x);
}

INLINE bool seldom_stops_early(Semiring s) {
    return semiring_is_common(s) && s.add != OP_ANY && s.type != TYPE_BOOL;
}

INLINE void add_entry(Semiring s, const Product *p, void *sum, uint64_t row, uint64_t k, uint64_t in_u) {
    Slot term;
    semiring_multiply(s, p, &term, k, in_u, row, semiring_column(s, p, k));
    if (awaits_number(s, sum))
        semiring_copy(s, p, sum, &term);
    else
        add_to_number(s, p, sum, &term);
}

INLINE bool has_many_gaps(const Product *p) {
    enum { CELLS_PER_GAP = 16 };
    return p->u.present && p->u_entries < p->u.column_count - p->u.column_count / CELLS_PER_GAP;
}

// A branch on each gap in u would be unpredictable, so the entries that meet one of u are listed first.
INLINE void add_past_gaps(Semiring s, const Product *p, void *sum, uint64_t row, Range entries) {
    uint64_t hits[BLOCK];
    while (entries.begin < entries.end && !semiring_is_final(s, p, sum)) {
        size_t count =
            flags_list_by_index(hits, p->u.present, (Indices){p->matrix.columns.data, false}, &entries);
        for (size_t k = 0; k < count; k++)
            // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): flags are 0 or 1, so each hit was written.
            add_entry(s, p, sum, row, hits[k], semiring_column(s, p, hits[k]));
    }
}

INLINE bool sum_entries(Semiring s, const Product *p, void *result, uint64_t row, uint64_t k, uint64_t end) {
    Slot sum;
    bool exists = false;
    for (; k < end && !exists; k++) {
        uint64_t column = semiring_column(s, p, k),
                 in_u = semiring_is_common(s) ? column : pattern_find(p->u, 0, column);
        exists = pattern_holds(p->u, in_u);
        if (exists)
            semiring_multiply(s, p, &sum, k, in_u, row, column);
    }
    if (!exists)
        return false;
    if (seldom_stops_early(s) && has_many_gaps(p) && end - k > SHORT_ROW) {
        add_past_gaps(s, p, &sum, row, (Range){k, end});
        k = end;
    }
    for (; k < end && !semiring_is_final(s, p, &sum); k++) {
        uint64_t column = semiring_column(s, p, k),
                 in_u = semiring_is_common(s) ? column : pattern_find(p->u, 0, column);
        if (pattern_holds(p->u, in_u))
            add_entry(s, p, &sum, row, k, in_u);
    }
    if (result)
        semiring_copy(s, p, result, &sum);
    return true;
}

// ---- Plain products: a common semiring that seldom stops early, a full u, and no mask

INLINE bool is_plain(Semiring s, const Product *p) {
    const Mask *mask = &p->mask;
    bool allows_all = !mask->pattern.present && !mask->values && !mask->complement;
    return seldom_stops_early(s) && !p->u.present && allows_all;
}

INLINE void multiply_entry(Semiring s, const Product *p, void *term, uint64_t k) {
    uint64_t column = semiring_column(s, p, k);
    semiring_multiply(s, p, term, k, column, 0, column);
}

// The sum has the row's first term. There is no branch on the length: sums run on into the next rows, and the
// right one is picked.
INLINE void finish_short_row(Semiring s, const Product *p, void *sum, Range row) {
    Slot term, so_far;
    size_t size = semiring_size(s, p);
    semiring_copy(s, p, &so_far, sum);
#pragma GCC unroll 4
    for (uint64_t k = 1; k < SHORT_ROW; k++) {
        multiply_entry(s, p, &term, row.begin + k);
        add_to_number(s, p, sum, &term);
        semiring_copy(s, p, so_far.bytes + k * size, sum);
    }
    semiring_copy(s, p, sum, so_far.bytes + (row.end - row.begin - 1) % SHORT_ROW * size);
}

INLINE void prefetch_matrix(Semiring s, const Product *p, uint64_t k) {
    __builtin_prefetch((const uint32_t *)p->matrix.columns.data + k + STREAM_DISTANCE);
    if (s.multiply != OP_SECOND && s.multiply != OP_NONE)
        __builtin_prefetch(p->a_values + (k + STREAM_DISTANCE) * p->a_stride);
}

INLINE void finish_long_row(Semiring s, const Product *p, void *sum, Range row, bool scatters) {
    Slot term;
    for (uint64_t k = row.begin + 1; k < row.end; k++) {
        if (scatters) {
            prefetch_matrix(s, p, k);
            __builtin_prefetch(p->u_values + semiring_column(s, p, k + PREFETCH_DISTANCE) * p->u_stride);
        }
        multiply_entry(s, p, &term, k);
        add_to_number(s, p, sum, &term);
    }
}

// Moves the cut up to that row, or to one that starts with a NaN. The stride of u is a constant.
INLINE void sum_plain_rows(Semiring s, const Product *shared, Output output, Cut *cut, uint64_t limit,
                           size_t u_stride, bool scatters) {
    // A copy of its own stays in registers across the stores below.
    Product own = *shared, *p = &own;
    own.u_stride = u_stride;
    uint64_t line = cut->row, begin = cut->entry;
    for (; line < limit; line++) {
        Range row = {begin, index_at(p->matrix.offsets, line + 1)};
        Slot sum;
        prefetch_matrix(s, p, row.begin);
        multiply_entry(s, p, &sum, row.begin);
        if (awaits_number(s, &sum))
            break;
        if (row.end - row.begin <= SHORT_ROW)
            finish_short_row(s, p, &sum, row);
        else
            finish_long_row(s, p, &sum, row, scatters);
        semiring_copy(s, p, output.sums + line * semiring_size(s, p), &sum);
        output.present[line] = row.begin < row.end;
        begin = row.end;
    }
    *cut = (Cut){line, begin};
}

// Tells whether these rows read u out of the cache. In a mesh, neighbouring rows end in neighbouring columns.
static bool rows_scatter(const Product *p, Range rows) {
    enum { SAMPLES = 8, NEAR = 4096 };
    if (p->u.column_count * p->u_stride <= CACHED_BYTES)
        return false;
    uint64_t far = 0;
    for (uint64_t row = rows.begin; row < lesser(rows.begin + SAMPLES, rows.end); row++) {
        Range entries = pattern_positions_in_line(p->matrix, row);
        uint64_t before = index_at(p->matrix.columns, greater(entries.begin, 1) - 1);
        uint64_t last = index_at(p->matrix.columns, greater(entries.end, 1) - 1);
        far += entries.begin == entries.end || greater(before, last) - lesser(before, last) > NEAR;
    }
    return 2 * far >= lesser(SAMPLES, rows.end - rows.begin);
}

INLINE void pull_plain_rows(Semiring s, const Product *p, Output output, Cut *cut, uint64_t limit) {
    if (!is_plain(s, p))
        return;
    // The last rows have too few entries behind them to read ahead.
    uint64_t entries = index_at(p->matrix.offsets, p->matrix.line_count);
    while (limit > cut->row && index_at(p->matrix.offsets, limit) + PREFETCH_DISTANCE > entries)
        limit--;
    if (s.multiply == OP_FIRST || s.multiply == OP_NONE || p->u_stride == 0)
        sum_plain_rows(s, p, output, cut, limit, 0, false);
    else if (rows_scatter(p, (Range){cut->row, limit}))
        sum_plain_rows(s, p, output, cut, limit, scalar_size(s.type), true);
    else
        sum_plain_rows(s, p, output, cut, limit, scalar_size(s.type), false);
}

SEMIRING_KERNELS(void, plain_kernels, (const Product *p, Output output, Cut *cut, uint64_t limit),
                 pull_plain_rows(semiring, p, output, cut, limit));

// ---- Any product

// Takes up to a block of rows off the front of the range, and lists those that the mask allows.
static size_t list_allowed(uint64_t *rows, const Mask *mask, Range *range) {
    uint8_t allowed[BLOCK];
    uint64_t first = range->begin, count = lesser(BLOCK, range->end - first);
    range->begin += count;
    flags_of_mask(allowed, *mask, first, count);
    return flags_list(rows, allowed, first, count);
}

INLINE void pull_rows(Semiring s, const Product *shared, Output output, Cut from, Cut to) {
    // A copy of its own stays in registers across the stores below.
    const Product own = *shared, *p = semiring_is_common(s) ? &own : shared;
    memset(output.present + from.row, false, to.row - from.row);
    *output.carry_exists = false;
    for (Range left = {from.row, lesser(to.row + 1, p->matrix.line_count)}; left.begin < left.end;) {
        uint64_t rows[BLOCK];
        for (size_t count = list_allowed(rows, &shared->mask, &left), k = 0; k < count; k++) {
            uint64_t row = rows[k], begin = greater(from.entry, index_at(p->matrix.offsets, row));
            bool carries = row == to.row;
            uint64_t end = carries ? to.entry : index_at(p->matrix.offsets, row + 1);
            char *result = carries       ? output.carries
                           : output.sums ? output.sums + row * semiring_size(s, p)
                                         : NULL;
            *(carries ? output.carry_exists : output.present + row) =
                sum_entries(s, p, result, row, begin, end);
        }
    }
}

SEMIRING_KERNELS(void, pull_kernels, (const Product *p, Output output, Cut from, Cut to),
                 pull_rows(semiring, p, output, from, to));

// Returns the number of rows that it finished with an entry. The common semirings need a dense u.
static uint64_t pull_piece(const Product *p, Output output, Cut from, Cut to) {
    uint64_t first = from.row;
    if (pattern_is_sparse(p->u)) {
        pull_kernels_any(p, output, from, to);
    } else {
        plain_kernels[p->binding](p, output, &from, to.row);
        pull_kernels[p->binding](p, output, from, to);
    }
    return flags_count(output.present + first, to.row - first);
}

// Each piece costs two searches, so a small product gets smaller pieces only until it has enough of them.
static int count_pieces(uint64_t steps) {
    if (steps < 2 * (uint64_t)tuning.grain)
        return 1;
    return (int)greater((uint64_t)parts_for(PIECES_PER_GRAIN * steps, ENOUGH_PIECES),
                        (uint64_t)parts_for(steps / 2, MOST_PIECES));
}

typedef struct {
    uint64_t steps, longest_whole; // A row is cut only behind that many entries.
    int count;
} Pieces;

static Cut start_of_piece(const Product *p, Pieces pieces, int piece) {
    uint64_t before =
        piece < pieces.count ? range_part(pieces.steps, pieces.count, piece).begin : pieces.steps;
    return cut_after(p->matrix.offsets, p->matrix.line_count, before, pieces.longest_whole);
}

// From the last carry to the first, each goes in front of what its row has so far.
static uint64_t add_carries(const Product *p, Output output, Pieces pieces) {
    uint64_t found = 0;
    for (int piece = pieces.count - 2; piece >= 0; piece--) {
        if (!output.carry_exists[piece])
            continue;
        uint64_t row = start_of_piece(p, pieces, piece + 1).row;
        char *carry = output.carries + (size_t)piece * p->size;
        if (output.sums && output.present[row])
            call_run(&p->add, carry, carry, output.sums + row * p->size, 0, 0);
        if (output.sums)
            element_copy(output.sums + row * p->size, carry, p->size);
        found += !output.present[row];
        output.present[row] = 1;
    }
    return found;
}

static Storage matrix_for_pull(Scope *scope, const Request *request) {
    const Function *op = &request->op;
    Storage stored = mxv_matrix(scope, request, PULL);
    if (!function_commutes(&request->add))
        stored = operand_sorted(scope, &stored);
    // A constant u is the same at every column, so wide columns need not keep the common loops away.
    if (storage_is_full(&request->b) && request->b.iso && !function_reads_indices(op) &&
        !scope_failed(scope) && stored.columns->element_size != sizeof(uint32_t)) {
        stored.columns = zeroed_buffer(scope, stored.entries, sizeof(uint32_t));
        stored.owner = NULL;
    }
    // Where every entry is read, one pass of casts is quicker than a call to cast in each step.
    if (function_reads_first(op) && !request_has_mask(request) && !product_is_common(request, &stored))
        stored = operand_cast(scope, &stored, op->flipped ? op->y : op->x);
    return mxv_matrix_as_read(request, &stored);
}

// In a sorted row the least column comes first. So a row's loop may stop there, as it would for ANY, while
// carries are still added by MIN.
static Product product_for_pull(Scope *scope, const Request *request, const Storage *matrix, const Storage *u,
                                const MaskOperand *mask) {
    Product product = product_on_host(scope, request, matrix, u, mask);
    if (scope_failed(scope) || request->add.opcode != OP_MIN || !request->op.positional || matrix->unsorted ||
        matrix->column_count > INT32_MAX || !product_is_common(request, matrix))
        return product;
    Request by_any = *request;
    by_any.add.opcode = OP_ANY;
    product.binding = product_on_host(scope, &by_any, matrix, u, mask).binding;
    return product;
}

// ---- Counting: where every term is 1, the sums are the lengths of the rows

static bool only_counts(Scope *scope, const Request *request) {
    const Function *op = &request->op;
    const Storage *u = &request->b;
    Type *type = request->add.z;
    if (request->add.opcode != OP_PLUS || op->opcode != OP_SECOND || op->flipped || op->positional ||
        request_has_mask(request) || !u->iso || !storage_is_full(u) || u->type != type || op->y != type)
        return false;
    // A count could saturate in a narrow type, where a sum would wrap.
    if (type->code > TYPE_FP64 || type->size < sizeof(uint32_t) || request->a.column_count > INT32_MAX)
        return false;
    Slot one;
    value_cast(&one, type, &(bool){true}, BUILTIN(BOOL));
    const void *term = host_read(scope, u->values);
    return term && memcmp(term, &one, type->size) == 0;
}

// Returns the number of those rows that are not empty.
static uint64_t count_rows(Run lengths, uint8_t *present, Run offsets, Range rows) {
    Function minus = function_builtin(OP_MINUS, (Type *)offsets.type);
    Run flags = {.data = present, .type = BUILTIN(BOOL)};
    uint64_t count = rows.end - rows.begin;
    Run starts = run_from(offsets, rows.begin), ends = run_from(offsets, rows.begin + 1);
    values_map(&minus, run_from(lengths, rows.begin), ends, starts, NULL, NULL, count);
    values_map(&minus, run_from(flags, rows.begin), ends, starts, NULL, NULL, count);
    return flags_count(present + rows.begin, count);
}

static Result count_entries(Scope *scope, const Request *request) {
    Storage matrix = mxv_matrix(scope, request, PULL);
    uint64_t rows = matrix.row_count, found = 0;
    Storage w = mxv_result(scope, request, FORMAT_DENSE, rows);
    w.present = scope_buffer(scope, rows, 1);
    Run lengths = host_write_values(scope, &w);
    Run offsets = {.data = host_read_indices(scope, matrix.offsets).data,
                   .type = element_type(matrix.offsets)};
    uint8_t *present = host_write(scope, w.present);
    if (scope_failed(scope))
        return (Result){0};
    int parts = threads_for(rows / 2);
    PARALLEL_REDUCE(part, parts, parts, +, found,
                    found += count_rows(lengths, present, offsets, range_part(rows, parts, part)));
    w.entries = found;
    w.uncounted = false;
    return masked_result_of(storage_simplified(w));
}

// ---- The implementation

static Result run(Scope *scope, const Request *request) {
    if (only_counts(scope, request))
        return count_entries(scope, request);
    Storage matrix = matrix_for_pull(scope, request);
    // A search for each entry is quicker than an array that is mostly unread.
    bool is_dense = storage_is_dense(&request->b) || request->b.column_count / 64 <= matrix.entries;
    Storage searchable = is_dense ? operand_dense(scope, &request->b) : operand_sorted(scope, &request->b);
    Storage u = mxv_vector_as_read(request, &searchable),
            w = mxv_result(scope, request, FORMAT_DENSE, matrix.row_count);
    MaskOperand mask = mxv_dense_mask(scope, request);
    Product product = product_for_pull(scope, request, &matrix, &u, &mask);

    uint64_t steps = matrix.row_count + matrix.entries, found = 0;
    Pieces pieces = {steps, mxv_parameters(request)->adds_in_order ? UINT64_MAX : tuning.ordered_row,
                     count_pieces(steps)};
    w.present = scope_buffer(scope, matrix.row_count, 1);
    Output output = {.sums = w.iso ? NULL : host_write(scope, w.values),
                     .present = host_write(scope, w.present),
                     .carries = scope_array(scope, (uint64_t)pieces.count, w.type->size),
                     .carry_exists = scope_array(scope, (uint64_t)pieces.count, 1)};
    if (scope_failed(scope))
        return (Result){0};
    PARALLEL_FOR(piece, pieces.count, threads_for(steps), schedule(dynamic) reduction(+ : found), {
        Output own = {output.sums, output.present, output.carries + (size_t)piece * product.size,
                      output.carry_exists + piece};
        found += pull_piece(&product, own, start_of_piece(&product, pieces, piece),
                            start_of_piece(&product, pieces, piece + 1));
    });
    w.entries = found + add_carries(&product, output, pieces);
    w.uncounted = false;
    return masked_result_of(storage_simplified(w));
}

static bool accepts(const Request *request) {
    return mxv_can_go(request, PULL);
}

const Implementation mxv_pull_cpu = {
    .name = "mxv_pull_cpu",
    .description = "Pull over pieces of equal work, skipping masked rows and stopping at a final sum",
    .operation = OPERATION_MXV,
    .format = "csr",
    .backend = BACKEND_CPU,
    .accepts = accepts,
    .cost = mxv_host_pull_cost,
    .run = run,
};
