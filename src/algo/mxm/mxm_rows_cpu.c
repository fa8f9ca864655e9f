// Row i of C is the sum of the rows of B, each scaled by an entry of row i of A. Threads work on one strip of
// B's columns at a time, which stays in their caches.
#include "algo/mxm/mxm.h"

#include "algo/primitives/strip.h"
#include "base/threads.h"

enum { ROWS_PER_JOB = 16 };

typedef struct {
    Factor a, b, c;
    Pattern pattern; // A's
    Layout a_layout, b_layout, c_layout;
} Operands;

static void multiply_row(const Task *task, const Operands *p, uint64_t row, Range columns) {
    bool is_sparse = pattern_is_sparse(p->pattern);
    Range entries = is_sparse ? pattern_positions_in_line(p->pattern, row)
                              : band_columns(p->a_layout.band, row, p->pattern.column_count);
    Layout panel = layout_from(p->b_layout, 0, columns.begin);
    Factor a = {.values = p->a.values}, b = p->b, c = p->c;
    Strip strip;
    strip_start(&strip, task);
    for (uint64_t entry = entries.begin; entry < entries.end; entry++) {
        uint64_t k = is_sparse ? index_at(p->pattern.columns, entry) : entry;
        a.walk.offset = is_sparse ? entry : layout_position(p->a_layout, row, k);
        b.walk = walk_along_row(panel, k, 0);
        if (pattern_holds(p->pattern, a.walk.offset))
            strip_add(&strip, band_columns(panel.band, k, columns.end - columns.begin), &a, &b);
    }
    c.walk = walk_along_row(p->c_layout, row, columns.begin);
    strip_store(&strip, columns.end - columns.begin, &c);
}

static void run(Task *task) {
    if (!function_commutes(&task->add))
        task->a = operand_sorted(task, &task->a);
    task->b = operand_as(task, &task->b, GN_FORMAT_DENSE_BY_ROW, task->b.type);
    if (task_failed(task))
        return;
    Storage a = mxm_a_as_read(task), b = mxm_b_as_read(task), c = mxm_dense_result(task);
    Operands p = {.a = factor_of(task, &a),
                  .b = factor_of(task, &b),
                  .c = {.values = host_write_values(task, &c), .present = host_write(task, c.present)},
                  .pattern = host_pattern(task, &a),
                  .a_layout = storage_layout(&a),
                  .b_layout = storage_layout(&b),
                  .c_layout = storage_layout(&c)};
    if (task_failed(task))
        return;
    uint64_t width = strip_length(task), down = divide_up(c.row_count, ROWS_PER_JOB);
    uint64_t jobs = down * divide_up(c.column_count, width);
#pragma omp parallel for num_threads(threads_for(work_of_estimate(mxm_products(task)))) schedule(dynamic)
    for (uint64_t job = 0; job < jobs; job++) {
        uint64_t top = job % down * ROWS_PER_JOB, left = job / down * width;
        for (uint64_t row = top; row < lesser(top + ROWS_PER_JOB, c.row_count); row++)
            multiply_row(task, &p, row, (Range){left, lesser(left + width, c.column_count)});
    }
    task->result = c;
}

static bool accepts(const Task *task) {
    return storage_has_cells(&task->b) && !task->a.rows;
}

static Cost cost(const Task *task) {
    double cells = (double)task->a.row_count * (double)task->b.column_count;
    return (Cost){.bytes = (double)task->add.z->size * cells,
                  .gathers = 20 * (double)task->a.entries,
                  .products = 4 * mxm_products(task),
                  .launches = 1};
}

const Implementation mxm_rows_cpu = {
    .name = "mxm_rows_cpu",
    .description = "Any matrix times a dense or packed one, in vectorised strips, on any semiring",
    .operation = OPERATION_MXM,
    .format = "any",
    .place = PLACE_CPU,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
