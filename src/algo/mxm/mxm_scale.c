// A product with a diagonal matrix D has no sums: (D X)(i,j) is op(D(i,i), X(i,j)), and (X D)(i,j) is
// op(X(i,j), D(j,j)). So it is one pass over the values of X, whose pattern it shares unless D has gaps. The
// counts only tell that an operand may be diagonal. If a look at its rows says otherwise, the request is
// handed back.
#include "algo/mxm/mxm.h"

#include "algo/mxm/diagonal.h"
#include "algo/primitives/primitives.h"
#include "base/threads.h"
#include "core/task/launch.h"

extern const KernelFile scale_cl;

// A diagonal with fewer entries selects, and is better served by reading only what it selects.
static bool may_be_diagonal(const Storage *operand) {
    uint64_t n = operand->row_count;
    return !storage_has_cells(operand) && !operand->rows && operand->column_count == n &&
           operand->entries <= n && operand->entries >= n / 2;
}

static bool is_diagonal(Scope *scope, const Recipe *recipe, const Storage *operand) {
    if (!may_be_diagonal(operand))
        return false;
    uint64_t n = operand->row_count, strays = 0;
    if (scope_on_device(scope)) {
        Buffer *count = zeroed_buffer(scope, 1, sizeof(uint32_t));
        LAUNCH(scope, recipe, "count_strays", groups_for(n), writes(count), pattern_of(operand));
        return host_peek_index(scope, count, 0) == 0 && !scope_failed(scope);
    }
    Pattern square = host_pattern(scope, operand);
    if (scope_failed(scope))
        return false;
    PARALLEL_REDUCE(row, n, threads_for(n), +, strays, strays += row_leaves_diagonal(square, row));
    return strays == 0;
}

// ---- On the host

typedef struct {
    const Function *op;
    Pattern x, d;
    Run a, b, c;
    uint8_t *kept; // missing if D has its whole diagonal
    bool scales_rows;
} Scaling;

// Lists the row of each position of the block, or else its column.
static void list_indices(const Scaling *s, Range block, uint64_t *indices) {
    bool is_sparse = pattern_is_sparse(s->x);
    if (is_sparse && !s->scales_rows) {
        for (uint64_t k = block.begin; k < block.end; k++)
            indices[k - block.begin] = index_at(s->x.columns, k);
        return;
    }
    for (uint64_t k = block.begin, line = pattern_line(s->x, k); k < block.end; line++) {
        Range row = is_sparse ? pattern_positions_in_line(s->x, line) : pattern_positions(s->x, line);
        uint64_t index = s->scales_rows ? pattern_row_of(s->x, line) : k - row.begin, step = !s->scales_rows;
        for (uint64_t end = lesser(row.end, block.end); k < end; k++, index += step)
            indices[k - block.begin] = index;
    }
}

// Keeps the positions at which both operands have an entry, and replaces their indices by positions in D.
// Returns their number.
static uint64_t drop_gaps(const Scaling *s, Range block, uint64_t *in_x, uint64_t *in_d) {
    uint64_t count = 0;
    for (uint64_t k = block.begin; k < block.end; k++) {
        in_x[count] = k;
        in_d[count] = diagonal_position(s->d, in_d[k - block.begin]);
        bool exists = in_d[count] != NOWHERE && pattern_holds(s->x, k);
        if (s->kept)
            s->kept[k] = exists;
        count += exists;
    }
    return count;
}

static void scale_range(void *shared, Range range, int thread) {
    (void)thread;
    const Scaling *s = shared;
    for (uint64_t begin = range.begin; begin < range.end; begin += BLOCK) {
        Range block = {begin, lesser(begin + BLOCK, range.end)};
        uint64_t in_x[BLOCK], in_d[BLOCK], length = block.end - begin;
        list_indices(s, block, in_d);
        uint64_t count = s->kept || s->x.present ? drop_gaps(s, block, in_x, in_d) : length;
        Run c = run_from(s->c, begin), x = run_from(s->scales_rows ? s->b : s->a, begin);
        Run d = run_at(s->scales_rows ? s->a : s->b, in_d);
        if (count < length) {
            c = run_at(c, in_x);
            x = run_at(x, in_x);
        }
        values_map(s->op, c, s->scales_rows ? d : x, s->scales_rows ? x : d, NULL, NULL, count);
    }
}

// ---- On either device

// The result has the positions of X, of which only those that are flagged in `kept` stay.
static Storage without_dropped(Scope *scope, Storage c, Buffer *kept) {
    if (storage_has_cells(&c)) {
        c.present = kept;
        c.tally = NULL;
        c.uncounted = true;
        return c;
    }
    Buffer *positions = compact(scope, kept);
    return scope_failed(scope) || positions->count == c.entries ? c : entries_at(scope, &c, positions);
}

static Storage scaled(Scope *scope, const Request *request, const Recipe *recipe, const Storage *a,
                      const Storage *b, bool scales_rows) {
    const Storage *d = scales_rows ? a : b, *x = scales_rows ? b : a;
    Storage c = result_on_pattern(x, request->add.z);
    bool is_whole = d->entries == d->row_count;
    if (is_whole && evaluate_if_constant(scope, combination_by(&request->op), a, b, &c))
        return c;
    uint64_t count = storage_positions(x);
    c.iso = false;
    c.values = scope_buffer(scope, count, c.type->size);
    Buffer *kept = is_whole ? NULL : scope_buffer(scope, count, 1);
    if (scope_on_device(scope)) {
        LAUNCH(scope, recipe, "scale", groups_for(count), writes(c.values), writes(kept), pattern_of(x),
               pattern_of(d), values_of(a), values_of(b), number(scales_rows), number(count));
    } else {
        Scaling scaling = {.op = &request->op,
                           .x = host_pattern(scope, x),
                           .d = host_pattern(scope, d),
                           .a = host_read_values(scope, a),
                           .b = host_read_values(scope, b),
                           .c = host_write_values(scope, &c),
                           .kept = host_write(scope, kept),
                           .scales_rows = scales_rows};
        if (!scope_failed(scope))
            threads_share(count, count, scale_range, &scaling);
    }
    return kept ? without_dropped(scope, c, kept) : c;
}

static Result run(Scope *scope, const Request *given) {
    Request prepared = *given, *request = &prepared;
    Storage a = mxm_a_as_read(scope, request), b = mxm_b_as_read(scope, request);
    if (scope_failed(scope))
        return (Result){0};
    Recipe recipe = mxm_recipe(request, &scale_cl, &a, &b);
    // A diagonal B is its own transpose.
    bool scales_rows = !is_diagonal(scope, &recipe, &request->b);
    if (scales_rows && !is_diagonal(scope, &recipe, &request->a))
        return mxm_hand_back(scope);
    if (scales_rows && request->transpose_b) {
        mxm_orient_b(scope, request, UPRIGHT);
        b = mxm_b_as_read(scope, request);
    }
    a = operand_plain(scope, &a);
    b = operand_plain(scope, &b);
    return scope_failed(scope) ? (Result){0}
                               : result_of(scaled(scope, request, &recipe, &a, &b, scales_rows));
}

static bool accepts(const Request *request) {
    return !request->measured_work && (may_be_diagonal(&request->a) || may_be_diagonal(&request->b));
}

// A packed X is unpacked first, so all its cells count.
static Cost cost(const Request *request) {
    bool scales_rows = !may_be_diagonal(&request->b);
    const Storage *x = scales_rows ? &request->b : &request->a;
    double positions =
        storage_has_cells(x) ? (double)x->row_count * (double)x->column_count : (double)x->entries;
    Cost cost = {.bytes = 2 * (double)request->add.z->size * positions + 8 * (double)request->a.column_count,
                 .gathers = storage_has_cells(x) ? 0 : positions / 2,
                 .launches = 2,
                 .waits = 1};
    return scales_rows ? mxm_cost_with_b(request, UPRIGHT, cost) : cost;
}

ON_BOTH_DEVICES(mxm_scale, .description = "Scales rows or columns by a diagonal matrix, in one pass",
                .operation = OPERATION_MXM, .format = "any", .accepts = accepts, .cost = cost, .run = run);
