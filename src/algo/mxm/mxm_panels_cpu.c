// This multiplies a CSR matrix by a full one on the common semirings. Row i of C is the sum of the rows of B,
// each scaled by an entry of row i of A. A *panel* is a range of B's columns that is narrow enough for a row
// of sums to stay in the first cache. The rows of B are read at random, so they are prefetched.
#include "algo/mxm/mxm.h"

#include "algo/mxm/typed_loops.h"
#include "base/cache_line.h"
#include "base/threads.h"
#include "core/task/host.h"

enum { PANEL_BYTES = 1024, ROWS_PER_JOB = 32, PREFETCH_DISTANCE = 8, PREFETCH_BYTES = 256 };

typedef struct {
    Pattern pattern; // A's
    const char *a, *b;
    char *c;
    uint8_t *present;
    uint64_t a_step, entries; // The step is 0 if A is iso.
    uint64_t stride;          // B and C have this many columns.
} Operands;

typedef void (*PanelKernel)(const Operands *p, Range rows, Range columns);

// The first term of a sum is stored, so the monoid's identity is not needed.
INLINE void add_scaled_row(Opcode add, Opcode multiply, TypeCode type, char *restrict sums, Value scale,
                           const char *restrict row, uint64_t width, bool is_first) {
    size_t size = scalar_size(type);
    // The compiler does not vectorise the operators on truth values, which are OR and AND.
    if (type == TYPE_BOOL) {
        char factor = (char)integer_of(scale);
        for (uint64_t at = 0; at < width; at++)
            sums[at] = (char)((is_first ? 0 : sums[at]) | (factor & row[at]));
        return;
    }
#pragma omp simd
    for (uint64_t at = 0; at < width; at++) {
        Value term = scalar_apply(multiply, type, scale, scalar_load(type, row + at * size));
        scalar_store(type, sums + at * size,
                     is_first ? term : scalar_apply(add, type, scalar_load(type, sums + at * size), term));
    }
}

INLINE void multiply_panel(Opcode add, Opcode multiply, TypeCode type, const Operands *shared, Range rows,
                           Range columns) {
    const Operands p = *shared;
    size_t size = scalar_size(type);
    uint64_t width = columns.end - columns.begin, row_bytes = p.stride * size;
    const char *panel = p.b + columns.begin * size;
    for (uint64_t row = rows.begin; row < rows.end; row++) {
        Range entries = pattern_positions_in_line(p.pattern, row);
        uint64_t cell = row * p.stride + columns.begin;
        for (uint64_t k = entries.begin; k < entries.end; k++) {
            uint64_t ahead = index_at(p.pattern.columns, lesser(k + PREFETCH_DISTANCE, p.entries - 1));
            for (uint64_t at = 0; at < lesser(width * size, PREFETCH_BYTES); at += CACHE_LINE)
                __builtin_prefetch(panel + ahead * row_bytes + at);
            Value scale = scalar_load(type, p.a + k * p.a_step);
            const char *terms = panel + index_at(p.pattern.columns, k) * row_bytes;
            if (k == entries.begin)
                add_scaled_row(add, multiply, type, p.c + cell * size, scale, terms, width, true);
            else
                add_scaled_row(add, multiply, type, p.c + cell * size, scale, terms, width, false);
        }
        if (p.present && entries.begin < entries.end)
            memset(p.present + cell, 1, width);
    }
}

// clang-format off
#define BIND(add, multiply, type) \
    SIMD_DEFINE(panel_##add##_##multiply##_##type, (const Operands *p, Range rows, Range columns), \
                multiply_panel(OP_##add, OP_##multiply, TYPE_##type, p, rows, columns))
#define LIST(add, multiply, type) SIMD_TABLE(panel_##add##_##multiply##_##type),
TYPED_SEMIRINGS(BIND)
static const PanelKernel kernels[][SIMD_LEVELS] = {TYPED_SEMIRINGS(LIST)};
// clang-format on

static Result run(Scope *scope, const Request *given) {
    Request by_row = *given, *request = &by_row;
    request->format = GN_FORMAT_DENSE_BY_ROW;
    Storage a = mxm_a_as_read(scope, request), cast = mxm_b_as_read(scope, request),
            b = operand_plain(scope, &cast), c = mxm_dense_result(scope, request);
    Operands p = {.pattern = host_pattern(scope, &a),
                  .a = host_read(scope, a.values),
                  .b = host_read(scope, b.values),
                  .c = host_write(scope, c.values),
                  .present = host_write(scope, c.present),
                  .a_step = a.iso ? 0 : a.type->size,
                  .entries = a.entries,
                  .stride = c.column_count};
    if (scope_failed(scope))
        return (Result){0};
    PanelKernel kernel = kernels[typed_semiring_of(request)][simd_level()];
    uint64_t width = PANEL_BYTES / c.type->size, down = divide_up(c.row_count, ROWS_PER_JOB);
    uint64_t jobs = down * divide_up(c.column_count, width);
#pragma omp parallel for num_threads(threads_for(work_of_estimate(mxm_products(request) / 4))) \
    schedule(dynamic)
    for (uint64_t job = 0; job < jobs; job++) {
        uint64_t top = job % down * ROWS_PER_JOB, left = job / down * width;
        kernel(&p, (Range){top, lesser(top + ROWS_PER_JOB, c.row_count)},
               (Range){left, lesser(left + width, c.column_count)});
    }
    return result_of(c);
}

static bool accepts(const Request *request) {
    const Storage *a = &request->a, *b = &request->b;
    return !storage_has_cells(a) && !a->rows && mxm_has_every_cell(b) && !b->iso &&
           typed_semiring_of(request) != NOT_TYPED;
}

static Cost cost(const Request *request) {
    double cells = (double)request->a.row_count * (double)request->b.column_count;
    return (Cost){.bytes = (double)request->add.z->size * cells,
                  .gathers = 2 * (double)request->a.entries,
                  .products = 2 * mxm_products(request),
                  .launches = 1};
}

const Implementation mxm_panels_cpu = {
    .name = "mxm_panels_cpu",
    .description = "CSR times a full matrix, in vectorised panels, on common semirings",
    .operation = OPERATION_MXM,
    .format = "csr",
    .backend = BACKEND_CPU,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
