// This is Gustavson's product where a row of C gets at least as many products as it has columns, as in a
// layer of a sparse network. A thread then adds into a dense row, in which a product needs no search for its
// position. Reading off that row's flags gives the entries in order of column.
//
// A first pass only sets the flags, to count each row's entries. It stops early at a row that is full. If
// most cells turn out to have an entry, the dense rows are the result's own.
#include "algo/mxm/mxm.h"

#include "algo/mxv/mxv.h"
#include "algo/mxv/semiring.h"
#include "base/flags.h"
#include "core/task/output_format.h"

typedef struct {
    Product product;
    Indices offsets; // The first pass writes its counts here.
    uint32_t *columns;
    uint8_t *present; // A dense result has these in place of columns.
    Run sums;         // These have no data if they are iso.
    uint8_t *flags;   // Each thread has a padded row of flags, and one of sums.
    char *dense_rows;
} Work;

static uint8_t *cleared_flags(const Work *w, int thread) {
    uint64_t width = w->product.u.column_count;
    return memset(w->flags + (uint64_t)thread * padded_for_thread(width, 1), 0, width);
}

// Sets the flags of a line's columns, and returns their number.
static uint64_t flag_columns(const Product *p, uint8_t *flags, uint64_t line) {
    enum { PRODUCTS_PER_CHECK = 2 }; // for each column
    const Pattern a = p->matrix, b = p->u;
    const uint32_t *columns = b.columns.data;
    uint64_t unchecked = 0;
    for (Range row = pattern_positions_in_line(a, line); row.begin < row.end; row.begin++) {
        Range scaled = pattern_positions(b, index_at(a.columns, row.begin));
        for (uint64_t k = scaled.begin; k < scaled.end; k++)
            flags[columns[k]] = true;
        unchecked += scaled.end - scaled.begin;
        if (unchecked > PRODUCTS_PER_CHECK * b.column_count) {
            if (!memchr(flags, false, b.column_count))
                break;
            unchecked = 0;
        }
    }
    return flags_count(flags, b.column_count);
}

static void count_lines(void *shared, Range lines, int thread) {
    const Work *w = shared;
    for (uint64_t line = lines.begin; line < lines.end; line++)
        index_set(w->offsets, line, flag_columns(&w->product, cleared_flags(w, thread), line));
}

// The common semirings start their sums from the neutral value. They need no flags if the row will be full.
INLINE void add_scaled_row(Semiring s, const Product *p, char *sums, uint8_t *flags, uint64_t in_a,
                           bool sets_flags) {
    const uint32_t *columns = p->u.columns.data;
    Range scaled = pattern_positions(p->u, semiring_column(s, p, in_a));
#pragma GCC unroll 2
    for (uint64_t k = scaled.begin; k < scaled.end; k++) {
        uint32_t column = columns[k];
        char *sum = sums + column * semiring_size(s, p);
        bool is_first = !semiring_is_common(s) && !flags[column];
        Slot term;
        semiring_multiply(s, p, is_first ? (void *)sum : &term, in_a, k, 0, 0);
        if (!is_first)
            semiring_add(s, p, sum, &term);
        if (sets_flags)
            flags[column] = true;
    }
}

INLINE void add_products(Semiring s, const Product *shared, char *sums, uint8_t *flags, uint64_t line,
                         bool is_full) {
    // A local copy stays in registers across the stores below.
    const Product own = *shared, *p = semiring_is_common(s) ? &own : shared;
    for (uint64_t column = 0; semiring_is_common(s) && column < p->u.column_count; column++)
        part_store(s.type, sums + column * semiring_size(s, p), scalar_neutral(s.add, s.type));
    for (Range row = pattern_positions_in_line(p->matrix, line); row.begin < row.end; row.begin++)
        if (is_full && semiring_is_common(s))
            add_scaled_row(s, p, sums, flags, row.begin, false);
        else
            add_scaled_row(s, p, sums, flags, row.begin, true);
}

SEMIRING_KERNELS(void, row_kernels,
                 (const Product *p, char *sums, uint8_t *flags, uint64_t line, bool is_full),
                 add_products(semiring, p, sums, flags, line, is_full));

static void read_off(const Work *w, const uint8_t *flags, Run dense_row, uint64_t position) {
    uint64_t width = w->product.u.column_count, listed[BLOCK];
    for (uint64_t first = 0; first < width; first += BLOCK) {
        size_t count = flags_list(listed, flags + first, first, lesser(BLOCK, width - first));
        for (size_t k = 0; k < count; k++)
            w->columns[position + k] = (uint32_t)listed[k];
        if (w->sums.data)
            values_copy(run_from(w->sums, position), run_at(dense_row, listed), count);
        position += count;
    }
}

// The flags start cleared. Those of a full row may stay so.
static void compute_row(const Work *w, uint64_t line, char *sums, uint8_t *flags, bool is_full) {
    if (w->sums.data)
        row_kernels[w->product.binding](&w->product, sums, flags, line, is_full);
    else if (!is_full)
        flag_columns(&w->product, flags, line);
}

static void fill_dense_line(const Work *w, uint64_t line, bool is_full) {
    uint64_t width = w->product.u.column_count;
    uint8_t *present = memset(w->present + line * width, false, width);
    compute_row(w, line, w->sums.data ? run_element(&w->sums, line * width) : NULL, present, is_full);
    if (is_full)
        memset(present, true, width);
}

static void fill_sparse_line(const Work *w, uint64_t line, uint64_t position, bool is_full, int thread) {
    uint64_t width = w->product.u.column_count, size = w->product.size;
    uint8_t *flags = cleared_flags(w, thread);
    Run row = {.data = w->dense_rows + (uint64_t)thread * padded_for_thread(width, size) * size,
               .type = w->sums.type};
    compute_row(w, line, is_full && w->sums.data ? run_element(&w->sums, position) : row.data, flags,
                is_full);
    if (!is_full)
        read_off(w, flags, row, position);
    for (uint32_t column = 0; is_full && column < width; column++)
        w->columns[position + column] = column;
}

static void fill_lines(void *shared, Range lines, int thread) {
    const Work *w = shared;
    for (uint64_t line = lines.begin; line < lines.end; line++) {
        uint64_t position = index_at(w->offsets, line), count = index_at(w->offsets, line + 1) - position;
        bool is_full = count == w->product.u.column_count;
        if (w->present)
            fill_dense_line(w, line, is_full);
        else if (count > 0)
            fill_sparse_line(w, line, position, is_full, thread);
    }
}

// Gives the counted result its arrays.
static Storage allocate_result(Scope *scope, const Request *request, Storage c, Buffer *offsets) {
    if (request->a.rows || request->format == GN_FORMAT_CSR || !format_may_follow_count(&c) ||
        !csr_is_crowded(&c)) {
        c.rows = request->a.rows;
        c.offsets = offsets;
        c.columns = scope_buffer(scope, c.entries, sizeof(uint32_t));
    } else {
        c.format = FORMAT_DENSE;
        c.present = scope_buffer(scope, storage_cells(&c), 1);
    }
    return mxm_sums_on(scope, request, c, request->add.z);
}

// The write-back applies any mask.
static Result run(Scope *scope, const Request *given) {
    Request prepared = *given, *request = &prepared;
    Storage c = mxm_empty_result(request);
    request->mask = (MaskOperand){0};
    if (!mxm_make_sparse(scope, request))
        return result_of(c);
    Storage a = mxm_a_as_read(scope, request), b = mxm_b_as_read(scope, request);
    uint64_t lines = storage_lines(&a), steps = work_of_estimate(mxm_products(request));
    uint64_t threads = (uint64_t)threads_for(steps), width = c.column_count, size = request->add.z->size;
    Buffer *counts = scope_indices(scope, lines, width);
    Work w = {.product = product_on_host(scope, request, &a, &b, &request->mask),
              .offsets = host_write_indices(scope, counts),
              .flags = scope_array(scope, threads * padded_for_thread(width, 1), 1),
              .dense_rows = scope_array(scope, threads * padded_for_thread(width, size), size)};
    if (scope_failed(scope))
        return (Result){0};
    threads_share(lines, steps, count_lines, &w);
    c.entries = host_sum(scope, counts);
    if (storage_is_empty(&c))
        return result_of(c);
    Buffer *offsets = scan(scope, counts, c.entries);
    c = allocate_result(scope, request, c, offsets);
    w.offsets = host_read_indices(scope, offsets);
    w.present = host_write(scope, c.present);
    w.columns = host_write(scope, c.columns);
    w.sums = c.iso ? (Run){.type = c.type} : host_write_values(scope, &c);
    if (!scope_failed(scope))
        threads_share(lines, steps, fill_lines, &w);
    return result_of(storage_simplified(c));
}

// A dense row must fit the cache.
static bool accepts(const Request *request) {
    enum { CACHED_BYTES = 1 << 18 };
    return !mxm_is_inside_mask(request) && mxm_columns(request) <= CACHED_BYTES / request->add.z->size &&
           greater(request->a.column_count, mxm_columns(request)) <= tuning.narrow_limit &&
           (!request->b.columns || request->b.columns->element_size == sizeof(uint32_t));
}

// A product takes a sixth of the time that mxm_hash spends on it, but every cell takes some too.
static Cost cost(const Request *request) {
    Cost work = mxm_hash_cost(request);
    work.gathers /= 6;
    work.bytes += 20 * (double)storage_lines(&request->a) * (double)mxm_columns(request);
    return work;
}

const Implementation mxm_narrow_cpu = {
    .name = "mxm_narrow_cpu",
    .description = "Row by row, into a dense row that gets more products than it has columns",
    .operation = OPERATION_MXM,
    .format = "csr",
    .backend = BACKEND_CPU,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
