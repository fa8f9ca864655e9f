// C(i,:) = the sum over the entries A(i,k) of op(A(i,k), B(k,:)) (Gustavson, ACM TOMS 1978).
// A thread takes a row of A at a time, and adds its products into their places in the result. A first pass
// counts each row's entries. Inside a mask there is none: the places are the mask's. gustavson.h has the two
// ways of finding a place.
#include "algo/mxm/mxm.h"

#include "algo/mxm/gustavson.h"
#include "algo/mxv/mxv.h"

enum { LEAST_JOBS = 1024 };

typedef struct {
    Product product;
    int threads;
    uint64_t lines_per_job;
    Marks marks;
    Tables tables; // where there are no marks
} Work;

// Marks beat a table while they stay in the cache: where they are few, or short rows suggest a mesh.
static Marks marks_for(Task *task, const Storage *b, int threads) {
    enum { CACHED_MARKS = 1 << 17, FEW_PRODUCTS = 64 };
    if (mxm_is_inside_mask(task))
        return marks_new(task, &task->mask.storage, threads);
    double lines = (double)storage_lines(&task->a), products = mxm_products(task);
    bool pays = products >= (double)b->column_count &&
                (b->column_count <= CACHED_MARKS || products <= FEW_PRODUCTS * lines);
    bool is_narrow = lines <= tuning.narrow_limit && b->column_count <= tuning.narrow_limit &&
                     b->columns->element_size == sizeof(uint32_t);
    return pays && is_narrow && !task_has_mask(task) ? marks_new(task, b, threads) : (Marks){0};
}

static Work prepare(Task *task, const Storage *a, const Storage *b) {
    uint64_t lines = storage_lines(a), steps = work_of_estimate(mxm_products(task)) + a->entries;
    Work work = {.product = product_on_host(task, a, b, &task->mask),
                 .threads = (int)lesser((uint64_t)threads_for(steps), lines),
                 .lines_per_job = divide_up(lines, greater(LEAST_JOBS, steps / tuning.grain))};
    if (task_failed(task))
        return work;
    work.marks = marks_for(task, b, work.threads);
    if (!work.marks.positions)
        work.tables = tables_new(task, &work.product, mxm_is_inside_mask(task), work.threads);
    return work;
}

static void sweep(Task *task, const Work *work, Output output) {
    if (task_failed(task))
        return;
    const Product *p = &work->product;
#pragma omp parallel for num_threads(work->threads) schedule(dynamic)
    for (uint64_t first = 0; first < p->matrix.line_count; first += work->lines_per_job) {
        Range lines = {first, lesser(first + work->lines_per_job, p->matrix.line_count)};
        if (work->marks.positions)
            multiply_by_marks(p, output, marks_of_thread(work->marks), lines);
        else
            multiply_by_tables(p, output, &work->tables, lines);
    }
}

static Storage count_entries(Task *task, Work *work) {
    Storage pattern = task->result;
    uint64_t lines = storage_lines(&task->a);
    Buffer *counts = task_indices(task, lines, pattern.column_count);
    sweep(task, work, (Output){.pass = COUNTING, .offsets = host_write_indices(task, counts)});
    pattern.entries = host_sum(task, counts);
    // The marks of the count must not be taken for positions.
    if (work->marks.positions && lines + pattern.entries > tuning.narrow_limit) {
        work->marks = (Marks){0};
        work->tables = tables_new(task, &work->product, false, work->threads);
    }
    pattern.rows = task->a.rows;
    pattern.offsets = scan(task, counts, pattern.entries);
    pattern.columns = task_indices(task, pattern.entries, pattern.column_count);
    pattern.unsorted = true;
    return pattern;
}

static void run(Task *task) {
    if (!mxm_make_sparse(task))
        return;
    Storage a = mxm_a_as_read(task), b = mxm_b_as_read(task);
    Work work = prepare(task, &a, &b);
    bool is_inside_mask = mxm_is_inside_mask(task);
    Storage sums =
        mxm_sums_on(task, is_inside_mask ? task->mask.storage : count_entries(task, &work), task->add.z);
    if (storage_is_empty(&sums))
        return;
    Buffer *flags = is_inside_mask ? zeroed_buffer(task, sums.entries, 1) : NULL;
    Output output = {.pass = is_inside_mask ? FILLING_MASK : FILLING,
                     .offsets = host_read_indices(task, sums.offsets),
                     .columns = host_write_indices(task, is_inside_mask ? NULL : sums.columns),
                     .sums = sums.iso ? NULL : host_write(task, sums.values),
                     .found = host_write(task, flags)};
    sweep(task, &work, output);
    mxm_finish(task, &sums, flags);
}

const Implementation mxm_hash_cpu = {
    .name = "mxm_hash_cpu",
    .description = "Row by row, through marks over the columns or a hash table",
    .operation = OPERATION_MXM,
    .format = "csr",
    .place = PLACE_CPU,
    .cost = mxm_hash_cost,
    .run = run,
};
