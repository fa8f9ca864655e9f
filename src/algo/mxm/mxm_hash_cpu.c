// This is Gustavson's row-by-row product (ACM TOMS 1978): C(i,:) = the sum over the entries A(i,k) of
// op(A(i,k), B(k,:)).
//
// A thread takes a row of A at a time, and adds its products at their positions in the result. Each row has
// one writer, so no atomics are needed. A first pass counts each row's entries, unless positions can be set
// aside for all that it may get: those of the mask, or one for each product. The unused ones are dropped at
// the end. gustavson.c has the two ways of finding a position.
#include "algo/mxm/mxm.h"

#include "algo/mxm/gustavson.h"
#include "algo/mxv/mxv.h"

enum { LEAST_JOBS = 1024 };

typedef struct {
    Product product;
    int threads;
    uint64_t lines_per_job;
    Marks marks;
    Tables tables;  // These are used where there are no marks.
    Buffer *counts; // Outside a mask, each line has one. Tables begin with its bound there.
    bool applies_mask;
} Work;

// Marks beat a table while they stay in the cache: where they are few, or short rows suggest a mesh.
static Marks marks_for(Scope *scope, const Request *request, const Storage *b, int threads) {
    enum { CACHED_MARKS = 1 << 17, FEW_PRODUCTS = 64 };
    if (mxm_is_inside_mask(request))
        return marks_new(scope, &request->mask.storage, threads, request->mask.storage.entries);
    double lines = (double)storage_lines(&request->a), products = mxm_products(request);
    bool pays = products >= (double)b->column_count &&
                (b->column_count <= CACHED_MARKS || products <= FEW_PRODUCTS * lines);
    bool is_narrow = 2 * lines <= tuning.narrow_limit && b->column_count <= tuning.narrow_limit &&
                     b->columns->element_size == sizeof(uint32_t);
    bool suits_mask = !request_has_mask(request) || !storage_is_dense(&request->mask.storage);
    return pays && is_narrow && suits_mask ? marks_new(scope, b, threads, work_of_estimate(products))
                                           : (Marks){0};
}

// Marks take a pass over the rows of a complemented mask. If those are long, the write-back's searches are
// quicker.
static bool is_worth_stamping(const Request *request) {
    enum { STAMPS_PER_PRODUCT = 8 };
    return (double)request->mask.storage.entries <= STAMPS_PER_PRODUCT * mxm_products(request);
}

static Work prepare(Scope *scope, const Request *request, const Storage *a, const Storage *b) {
    uint64_t lines = storage_lines(a), steps = work_of_estimate(mxm_products(request)) + a->entries;
    Work work = {.product = product_on_host(scope, request, a, b, &request->mask),
                 .threads = (int)lesser((uint64_t)threads_for(steps), lines),
                 .lines_per_job = divide_up(lines, greater(LEAST_JOBS, steps / tuning.grain))};
    if (scope_failed(scope))
        return work;
    work.marks = marks_for(scope, request, b, work.threads);
    bool is_inside_mask = mxm_is_inside_mask(request);
    work.counts = is_inside_mask ? NULL : scope_indices(scope, lines, b->column_count);
    work.applies_mask = is_inside_mask || !work.marks.positions || is_worth_stamping(request);
    if (!work.applies_mask)
        work.product.mask = host_mask(scope, &(MaskOperand){0});
    if (!work.marks.positions)
        work.tables = tables_new(scope, &work.product, is_inside_mask, work.threads,
                                 host_write_indices(scope, work.counts));
    return work;
}

static void sweep(Scope *scope, const Work *work, Output output) {
    if (scope_failed(scope))
        return;
    const Product *p = &work->product;
    uint64_t jobs = divide_up(p->matrix.line_count, work->lines_per_job);
    PARALLEL_FOR(job, jobs, work->threads, schedule(dynamic), {
        Range lines = {job * work->lines_per_job,
                       lesser((job + 1) * work->lines_per_job, p->matrix.line_count)};
        int thread = thread_among(work->threads);
        if (work->marks.positions)
            multiply_by_marks(p, output, marks_of_thread(work->marks, thread), lines);
        else
            multiply_by_tables(p, output, &work->tables, thread, lines);
    });
}

static void count_entries(Scope *scope, Work *work) {
    sweep(scope, work, (Output){.pass = COUNTING, .offsets = host_write_indices(scope, work->counts)});
    // The stamps of the count and of a mask must not be taken for positions.
    uint64_t stamps = 2 * work->product.matrix.line_count;
    if (work->marks.positions && stamps + host_sum(scope, work->counts) > tuning.narrow_limit) {
        work->marks = (Marks){0};
        work->tables = tables_new(scope, &work->product, false, work->threads, (Indices){0});
    }
}

// A second pass through tables costs more than dropping unused positions, if those take little memory.
static bool can_skip_count(Scope *scope, const Request *request, const Work *work) {
    enum { POSITIONS_PER_ENTRY = 4 };
    return !work->marks.positions &&
           host_sum(scope, work->counts) <= POSITIONS_PER_ENTRY * (request->a.entries + request->b.entries);
}

static Storage pattern_of_counts(Scope *scope, const Request *request, Buffer *counts) {
    Storage pattern = mxm_empty_result(request);
    pattern.entries = host_sum(scope, counts);
    pattern.rows = request->a.rows;
    pattern.offsets = scan(scope, counts, pattern.entries);
    pattern.columns = scope_indices(scope, pattern.entries, pattern.column_count);
    pattern.unsorted = true;
    return pattern;
}

static Result run(Scope *scope, const Request *given) {
    Request prepared = *given, *request = &prepared;
    if (!mxm_make_sparse(scope, request))
        return result_of(mxm_empty_result(request));
    Storage a = mxm_a_as_read(scope, request), b = mxm_b_as_read(scope, request);
    Work work = prepare(scope, request, &a, &b);
    bool is_inside_mask = mxm_is_inside_mask(request);
    bool has_spare_positions = is_inside_mask || can_skip_count(scope, request, &work);
    if (!has_spare_positions)
        count_entries(scope, &work);
    Storage pattern = is_inside_mask ? request->mask.storage : pattern_of_counts(scope, request, work.counts);
    Storage sums = mxm_sums_on(scope, request, pattern, request->add.z);
    if (storage_is_empty(&sums))
        return result_of(mxm_empty_result(request));
    Buffer *flags = has_spare_positions ? zeroed_buffer(scope, sums.entries, 1) : NULL;
    Output output = {.pass = is_inside_mask ? FILLING_MASK : FILLING,
                     .offsets = host_read_indices(scope, sums.offsets),
                     .columns = host_write_indices(scope, is_inside_mask ? NULL : sums.columns),
                     .sums = sums.iso ? NULL : host_write(scope, sums.values),
                     .found = host_write(scope, flags)};
    sweep(scope, &work, output);
    Result result = mxm_finish(scope, request, &sums, flags);
    return work.applies_mask ? result : result_of(result.storage);
}

// Little work takes one thread, and then few rows leave no other idle.
static Cost cost(const Request *request) {
    Cost work = mxm_hash_cost(request);
    double products = mxm_products(request), entries = (double)request->a.entries;
    bool is_barred = request->mask.complement && !storage_has_cells(&request->mask.storage);
    if (threads_for(work_of_estimate(products + entries)) == 1 && !is_barred)
        work.gathers = fmin(work.gathers, (mxm_is_inside_mask(request) ? 1.5 : 3) * products + 2 * entries);
    return work;
}

const Implementation mxm_hash_cpu = {
    .name = "mxm_hash_cpu",
    .description = "Row by row, through marks over the columns or a hash table",
    .operation = OPERATION_MXM,
    .format = "csr",
    .backend = BACKEND_CPU,
    .cost = cost,
    .run = run,
};
