// Threads take whole rows of the operand, and deal each out to the slivers.
#include "algo/mxm/slivers.h"

#include "base/cache_line.h"
#include "base/threads.h"
#include "core/task/host.h"

// No vector that is loaded from a sliver straddles two lines of the cache.
static char *aligned_array(Scope *scope, uint64_t count, size_t size) {
    char *array = scope_array(scope, divide_up(lesser(count, INT64_MAX), CACHE_LINE / size) + 1, CACHE_LINE);
    return array ? array + -(uintptr_t)array % CACHE_LINE : NULL;
}

typedef struct {
    Run values;
    Layout layout;
    char *packed;
    uint64_t inner, columns, width;
    size_t size;
    bool has_contiguous_rows;
} Packing;

static void pack_row(const Packing *p, uint64_t k) {
    Range in_band = band_columns(p->layout.band, k, p->columns);
    for (uint64_t first = 0; first < p->columns; first += p->width) {
        Range cells = range_meet(in_band, (Range){first, first + p->width});
        char *line = p->packed + (first * p->inner + k * p->width) * p->size;
        if (cells.end - cells.begin < p->width) {
            memset(line, 0, p->width * p->size);
        } else if (p->has_contiguous_rows) {
            memcpy(line, run_element(&p->values, layout_position(p->layout, k, first)), p->width * p->size);
            continue;
        }
        for (uint64_t column = cells.begin; column < cells.end; column++)
            element_copy(line + (column - first) * p->size,
                         run_element(&p->values, layout_position(p->layout, k, column)), p->size);
    }
}

const char *slivers_of(Scope *scope, const Storage *operand, uint64_t width) {
    uint64_t count = saturated_product(divide_up(operand->column_count, width) * width, operand->row_count);
    Packing p = {.values = host_read_values(scope, operand),
                 .layout = storage_layout(operand),
                 .packed = aligned_array(scope, count, operand->type->size),
                 .inner = operand->row_count,
                 .columns = operand->column_count,
                 .width = width,
                 .size = operand->type->size,
                 .has_contiguous_rows = !operand->iso && !storage_layout(operand).by_column};
    if (p.packed && !scope_failed(scope))
        PARALLEL_FOR(k, p.inner, threads_for(count / 4), schedule(static), pack_row(&p, k));
    return p.packed;
}

// Writes -y and x for each x + yi.
INLINE void multiply_by_i(TypeCode part, char *restrict to, const char *restrict from, size_t bytes) {
    size_t size = scalar_size(part);
#pragma omp simd
    for (size_t k = 0; k < bytes / size / 2; k++) {
        Value y = part_load(part, from + (2 * k + 1) * size);
        part_store(part, to + 2 * k * size, real_apply(OP_AINV, part, y, y));
        part_store(part, to + (2 * k + 1) * size, part_load(part, from + 2 * k * size));
    }
}

// Here the packing counts reals across, and complex rows down.
static void pack_complex_row(const Packing *p, const char *values, uint64_t k) {
    size_t line_bytes = p->width * p->size;
    for (uint64_t first = 0; first < p->columns; first += p->width) {
        char *line = p->packed + 2 * (first * p->inner + k * p->width) * p->size;
        size_t bytes = lesser(p->width, p->columns - first) * p->size;
        memcpy(line, values + (k * p->columns + first) * p->size, bytes);
        memset(line + bytes, 0, line_bytes - bytes);
        if (p->size == sizeof(float))
            multiply_by_i(TYPE_FP32, line + line_bytes, line, line_bytes);
        else
            multiply_by_i(TYPE_FP64, line + line_bytes, line, line_bytes);
    }
}

const char *slivers_of_complex(Scope *scope, const Storage *operand, uint64_t width) {
    Packing p = {.inner = operand->row_count,
                 .columns = 2 * operand->column_count,
                 .width = width,
                 .size = operand->type->size / 2};
    uint64_t count = 2 * p.inner * divide_up(p.columns, width) * width;
    const char *values = host_read(scope, operand->values);
    p.packed = aligned_array(scope, count, p.size);
    if (!scope_failed(scope))
        PARALLEL_FOR(k, p.inner, threads_for(count / 4), schedule(static), pack_complex_row(&p, values, k));
    return p.packed;
}
