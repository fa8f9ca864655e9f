// This computes C(i,j) as the dot product of A(i,:) and B'(j,:), for only the cells that the mask allows. So
// its work follows the size of the mask, and not that of the full product. Both rows are sorted, so terms are
// found in order of k.
#include "algo/mxm/mxm.h"

#include "algo/mxm/marks.h"
#include "algo/mxv/mxv.h"
#include "algo/mxv/semiring.h"
#include "algo/primitives/match.h"
#include "base/flags.h"
#include "core/task/launch.h"
#include "core/task/output_format.h"

extern const KernelFile dot_cl;

enum { MARKS_PER_CELL = 64, CELLS_PER_JOB = 256, LEAST_JOBS = 256, WIDEST_TEAM = 32, NARROW_TEAM = 4 };

// These four return whether there is a term, and then store the sum unless the result is NULL.
INLINE bool dot_by_search(Semiring s, const Product *p, void *result, Range a_row, Range b_row) {
    bool a_leads = a_row.end - a_row.begin <= b_row.end - b_row.begin, exists = false;
    Pattern leader = a_leads ? p->matrix : p->u, other = a_leads ? p->u : p->matrix;
    Range led = a_leads ? a_row : b_row, searched = a_leads ? b_row : a_row;
    Slot sum, term;
    memset(&sum, 0, sizeof(uint64_t));
    for (uint64_t k = led.begin, rank = searched.begin;
         k < led.end && !(exists && semiring_is_final(s, p, &sum)); k++) {
        uint64_t inner = pattern_is_sparse(leader) ? index_at(leader.columns, k) : k - led.begin;
        rank = pattern_is_sparse(other) ? gallop(other.columns, rank, searched.end, inner)
                                        : searched.begin + inner;
        if (!pattern_holds(other, pattern_confirm(other, searched, inner, rank)) || !pattern_holds(leader, k))
            continue;
        semiring_multiply(s, p, exists ? &term : &sum, a_leads ? k : rank, a_leads ? rank : k, 0, 0);
        if (exists)
            semiring_add(s, p, &sum, &term);
        exists = true;
    }
    if (exists && result)
        semiring_copy(s, p, result, &sum);
    return exists;
}

INLINE bool dot_by_marks(Semiring s, const Product *p, void *result, Marks marks, Range a_row, Range b_row) {
    bool exists = false;
    Slot sum, term;
    Hits hits;
    memset(&sum, 0, sizeof(uint64_t));
    while (b_row.begin < b_row.end && !(exists && semiring_is_final(s, p, &sum))) {
        marks_find(&hits, marks, a_row, p->u.columns, &b_row);
        if (!exists && hits.count > 0)
            semiring_multiply(s, p, &sum, hits.marked[0], hits.scanned[0], 0, 0);
        for (uint64_t k = !exists; k < hits.count; k++) {
            semiring_multiply(s, p, &term, hits.marked[k], hits.scanned[k], 0, 0);
            semiring_add(s, p, &sum, &term);
        }
        exists |= hits.count > 0;
    }
    if (exists && result)
        semiring_copy(s, p, result, &sum);
    return exists;
}

// A's row is dense, and B's is sparse.
INLINE bool dot_by_look_up(Semiring s, const Product *p, void *result, Range a_row, Range b_row) {
    const uint8_t *present = p->matrix.present;
    bool exists = false;
    Slot sum, term;
    uint64_t hits[BLOCK];
    memset(&sum, 0, sizeof(uint64_t));
    while (b_row.begin < b_row.end && !(exists && semiring_is_final(s, p, &sum))) {
        size_t count = flags_list_by_index(hits, present + a_row.begin, p->u.columns, &b_row);
        if (!exists && count > 0)
            semiring_multiply(s, p, &sum, a_row.begin + index_at(p->u.columns, hits[0]), hits[0], 0, 0);
        for (size_t k = !exists; k < count; k++) {
            // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): flags are 0 or 1, so each hit was written.
            semiring_multiply(s, p, &term, a_row.begin + index_at(p->u.columns, hits[k]), hits[k], 0, 0);
            semiring_add(s, p, &sum, &term);
        }
        exists |= count > 0;
    }
    if (exists && result)
        semiring_copy(s, p, result, &sum);
    return exists;
}

// Both rows are full, and not iso.
INLINE bool dot_of_full_rows(Semiring s, const Product *p, void *result, Range a_row, Range b_row) {
    Slot sum, term;
    semiring_multiply(s, p, &sum, a_row.begin, b_row.begin, 0, 0);
#pragma GCC unroll 4
    for (uint64_t k = 1; k < a_row.end - a_row.begin; k++) {
        semiring_multiply(s, p, &term, a_row.begin + k, b_row.begin + k, 0, 0);
        semiring_add(s, p, &sum, &term);
    }
    semiring_copy(s, p, result, &sum);
    return true;
}

static inline bool is_full_array(Pattern pattern, uint64_t stride) {
    return !pattern_is_sparse(pattern) && !pattern.present && stride > 0;
}

INLINE bool dot_product(Semiring s, const Product *p, void *sum, Marks marks, Range a_row, Range b_row) {
    bool is_plain = sum && semiring_is_common(s) && s.add != OP_ANY && s.type != TYPE_BOOL;
    if (is_plain && is_full_array(p->matrix, p->a_stride) && is_full_array(p->u, p->u_stride))
        return dot_of_full_rows(s, p, sum, a_row, b_row);
    if (is_plain && p->matrix.present && pattern_is_sparse(p->u))
        return dot_by_look_up(s, p, sum, a_row, b_row);
    return marks.positions && !is_worth_galloping(a_row, b_row) ? dot_by_marks(s, p, sum, marks, a_row, b_row)
                                                                : dot_by_search(s, p, sum, a_row, b_row);
}

// A row of A that serves enough cells is marked, unless B's row is so long that a search is quicker.
INLINE void dot_cells(Semiring s, const Product *p, char *sums, uint8_t *found, Marks marks, Range cells) {
    Pattern mask = p->mask.pattern;
    for (uint64_t cell = cells.begin, line = pattern_line(mask, cell); cell < cells.end;) {
        line = pattern_next_line(mask, line, cell);
        uint64_t row = pattern_row_of(mask, line), end = lesser(pattern_positions(mask, row).end, cells.end);
        Range a_row = pattern_positions(p->matrix, row);
        bool is_marked = marks.positions && a_row.end - a_row.begin <= MARKS_PER_CELL * (end - cell);
        if (is_marked)
            marks_set(marks, p->matrix.columns, a_row);
        for (; cell < end; cell++) {
            Range b_row = pattern_positions(p->u, pattern_column(mask, line, cell));
            char *sum = sums ? sums + cell * p->size : NULL;
            found[cell] = mask_allows(p->mask, cell) &&
                          dot_product(s, p, sum, is_marked ? marks : (Marks){0}, a_row, b_row);
        }
    }
}

SEMIRING_KERNELS(void, dot_kernels, (const Product *p, char *sums, uint8_t *found, Marks marks, Range cells),
                 dot_cells(semiring, p, sums, found, marks, cells));

// A few cells may be those of hubs, so their rows of B are measured.
static uint64_t estimate_steps(const Product *p, uint64_t cells) {
    enum { STEPS_PER_CELL = 16 };
    uint64_t steps = STEPS_PER_CELL * cells;
    if (threads_for(steps) > 1 || !pattern_is_sparse(p->mask.pattern) || !pattern_is_sparse(p->u))
        return steps;
    uint64_t entries = 0;
    for (uint64_t cell = 0; cell < cells; cell++) {
        Range b_row = pattern_positions(p->u, index_at(p->mask.pattern.columns, cell));
        entries += b_row.end - b_row.begin;
    }
    return greater(steps, entries);
}

static void run_on_host(Scope *scope, const Request *request, const Storage *a, const Storage *b,
                        Buffer *sum_buffer, Buffer *flags) {
    Product product = product_on_host(scope, request, a, b, &request->mask);
    char *sums = host_write(scope, sum_buffer);
    uint8_t *found = host_write(scope, flags);
    uint64_t count = flags->count;
    if (scope_failed(scope))
        return;
    int threads = threads_for(estimate_steps(&product, count));
    uint64_t per_job = threads == 1 ? CELLS_PER_JOB : lesser(CELLS_PER_JOB, divide_up(count, LEAST_JOBS));
    bool may_mark = pattern_is_sparse(product.u) && count >= a->column_count / 16;
    Marks marks = may_mark ? marks_new(scope, a, threads, a->entries) : (Marks){0};
    if (scope_failed(scope))
        return;
    PARALLEL_FOR(job, divide_up(count, per_job), threads, schedule(dynamic), {
        Range cells = {job * per_job, lesser((job + 1) * per_job, count)};
        dot_kernels[product.binding](&product, sums, found, marks_of_thread(marks, thread_among(threads)),
                                     cells);
    });
}

static double row_length(const Storage *storage) {
    return (double)storage_positions(storage) / (double)storage_lines(storage);
}

static void run_on_device(Scope *scope, const Request *request, const Storage *a, const Storage *b,
                          Buffer *sums, Buffer *flags) {
    uint64_t count = storage_positions(&request->mask.storage);
    double length = fmin(row_length(a), row_length(b));
    uint32_t team = !function_commutes(&request->add) || length < NARROW_TEAM ? 1
                    : length < WIDEST_TEAM                                    ? NARROW_TEAM
                                                                              : WIDEST_TEAM;
    Recipe recipe = mxm_recipe(request, &dot_cl, a, b);
    recipe_number(&recipe, "TEAM", team);
    LAUNCH(scope, &recipe, "dot_products", divide_up(count * team, device_tuning()->group_size), writes(sums),
           writes(flags), mask_of(&request->mask), pattern_of(a), values_of(a), pattern_of(b), values_of(b),
           number(count));
}

static void make_searchable(Scope *scope, Storage *operand) {
    Storage plain = operand_plain(scope, operand), sorted = operand_sorted(scope, &plain);
    *operand = scope_failed(scope) ? *operand : sorted;
}

static bool has_few_sparse_rows(const Storage *a) {
    return !storage_has_cells(a) && a->row_count <= MOST_ROWS_LIKE_VECTOR;
}

// In a few long rows of A, a look-up is far quicker than a search, and needs no sorting.
static bool is_better_dense(const Request *request) {
    enum { CELLS_PER_ENTRY = 32, ENTRIES_PER_DOT = 256 };
    const Storage *a = &request->a;
    return has_few_sparse_rows(a) && !storage_has_cells(&request->b) &&
           storage_cells(a) / CELLS_PER_ENTRY <= a->entries &&
           (a->unsorted || a->entries / ENTRIES_PER_DOT <= request->mask.storage.entries);
}

static Result run(Scope *scope, const Request *given) {
    Request prepared = *given, *request = &prepared;
    mxm_orient_b(scope, request, TRANSPOSED);
    if (!scope_on_device(scope) && is_better_dense(request))
        request->a = operand_dense(scope, &request->a);
    make_searchable(scope, &request->a);
    make_searchable(scope, &request->b);
    product_simplify(scope, request);
    Storage a = mxm_a_as_read(scope, request), b = mxm_b_as_read(scope, request);
    Storage sums = mxm_sums_on(scope, request, request->mask.storage, request->add.z);
    Buffer *flags = scope_buffer(scope, storage_positions(&sums), 1);
    if (!scope_failed(scope))
        (scope_on_device(scope) ? run_on_device : run_on_host)(scope, request, &a, &b,
                                                               sums.iso ? NULL : sums.values, flags);
    if (storage_is_dense(&sums)) {
        sums.present = flags;
        sums.entries = storage_cells(&sums);
        sums.uncounted = true;
        sums.tally = flags = NULL;
    }
    return mxm_finish(scope, request, &sums, flags);
}

static bool accepts(const Request *request) {
    return mxm_is_inside_mask(request) || storage_is_dense(&request->mask.storage);
}

static Cost cost(const Request *request) {
    double cells = (double)storage_positions(&request->mask.storage);
    double b_length =
        (double)storage_positions(&request->b) / (double)lesser(mxm_columns(request), request->b.entries);
    double steps = cells * (2 + fmin(row_length(&request->a), b_length));
    // On the device, one team searches a wide row of A for each entry of a skewed B's longest row.
    bool is_searched = !storage_has_cells(&request->a) && request->a.row_count <= MOST_ROWS_LIKE_VECTOR;
    double serial_steps =
        is_searched ? sqrt((double)request->b.entries) / 8 * log2(1 + row_length(&request->a)) : 0;
    return mxm_cost_with_b(request, TRANSPOSED,
                           (Cost){.bytes = 16 * cells,
                                  .gathers = 1.5 * steps,
                                  .launches = 6,
                                  .waits = 1,
                                  .serial_steps = serial_steps});
}

// On the host, a search in a much longer sparse row takes several steps, each a branch that is not foreseen.
static Cost host_cost(const Request *request) {
    Cost work = cost(request);
    double b_length = (double)storage_positions(&request->b) / (double)mxm_columns(request);
    if (has_few_sparse_rows(&request->a) && !is_better_dense(request))
        work.gathers *= fmax(1, log2(row_length(&request->a) / fmax(1, b_length)) / 2);
    return work;
}

const Implementation mxm_dot_cpu = {
    .name = "mxm_dot_cpu",
    .description = "A dot product for each cell that the mask allows",
    .operation = OPERATION_MXM,
    .format = "any",
    .backend = BACKEND_CPU,
    .accepts = accepts,
    .cost = host_cost,
    .run = run,
};

const Implementation mxm_dot_opencl = {
    .name = "mxm_dot_opencl",
    .description = "A dot product for each cell that the mask allows",
    .operation = OPERATION_MXM,
    .format = "any",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
