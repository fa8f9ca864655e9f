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

static void multiply_row(const Request *request, const Operands *p, uint64_t row, Range columns) {
    bool is_sparse = pattern_is_sparse(p->pattern);
    Range entries = is_sparse ? pattern_positions_in_line(p->pattern, row)
                              : band_columns(p->a_layout.band, row, p->pattern.column_count);
    Layout panel = layout_from(p->b_layout, 0, columns.begin);
    Factor a = {.values = p->a.values}, b = p->b, c = p->c;
    Strip strip;
    strip_start(&strip, request);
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

static Result run(Scope *scope, const Request *given) {
    Request prepared = *given, *request = &prepared;
    if (!function_commutes(&request->add))
        request->a = operand_sorted(scope, &request->a);
    request->b = operand_as(scope, &request->b, GN_FORMAT_DENSE_BY_ROW, request->b.type);
    if (scope_failed(scope))
        return (Result){0};
    Storage a = mxm_a_as_read(scope, request), b = mxm_b_as_read(scope, request),
            c = mxm_dense_result(scope, request);
    Operands p = {.a = factor_of(scope, &a),
                  .b = factor_of(scope, &b),
                  .c = {.values = host_write_values(scope, &c), .present = host_write(scope, c.present)},
                  .pattern = host_pattern(scope, &a),
                  .a_layout = storage_layout(&a),
                  .b_layout = storage_layout(&b),
                  .c_layout = storage_layout(&c)};
    if (scope_failed(scope))
        return (Result){0};
    uint64_t width = strip_length(request), down = divide_up(c.row_count, ROWS_PER_JOB);
    uint64_t jobs = down * divide_up(c.column_count, width);
    PARALLEL_FOR(job, jobs, threads_for(work_of_estimate(mxm_products(request))), schedule(dynamic), {
        uint64_t top = job % down * ROWS_PER_JOB, left = job / down * width;
        for (uint64_t row = top; row < lesser(top + ROWS_PER_JOB, c.row_count); row++)
            multiply_row(request, &p, row, (Range){left, lesser(left + width, c.column_count)});
    });
    return result_of(c);
}

static bool accepts(const Request *request) {
    return storage_has_cells(&request->b) && !request->a.rows;
}

static Cost cost(const Request *request) {
    double cells = (double)request->a.row_count * (double)request->b.column_count;
    double steps_per_product = request->b.present ? 24 : 4;
    return (Cost){.bytes = (double)request->add.z->size * cells,
                  .gathers = 20 * (double)request->a.entries,
                  .products = steps_per_product * mxm_products(request),
                  .launches = 1};
}

const Implementation mxm_rows_cpu = {
    .name = "mxm_rows_cpu",
    .description = "Any matrix times a dense or packed one, in vectorised strips, on any semiring",
    .operation = OPERATION_MXM,
    .format = "any",
    .backend = BACKEND_CPU,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
