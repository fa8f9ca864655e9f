// This multiplies a dense or packed matrix on a common semiring, one stored line at a time. A line that is a
// row gives one dot product, in several partial sums that do not wait for each other. A line that is a column
// is added to a block of sums. The entries of a line with gaps are first listed without a branch, so a gap
// costs no more than an entry. Every run adds in the same order.
#include "algo/mxv/mxv.h"

#include "algo/mxv/semiring.h"

enum { PARTIAL_SUMS = 4, FEWEST_SPLIT_TERMS = 48, LONG_ROW = 4096 };

typedef struct {
    Product product;
    Layout layout; // whose lines are rows, so it is that of the transpose if they are stored as columns
    uint64_t line_length;
    bool lines_are_rows;
    char *sums;
    uint8_t *present;
} Lines;

// The terms of a block are at the offsets 0 to count - 1, or at the listed ones.
typedef struct {
    uint64_t count;
    bool is_listed;
    uint16_t offsets[BLOCK];
} Terms;

static const uint8_t *unless_full(const uint8_t *present, uint64_t first, uint64_t count) {
    return present && memchr(present + first, 0, count) ? present + first : NULL;
}

// Finds the offsets below `count` at which neither array of flags has a gap. Either may be missing.
static void find_terms(Terms *terms, const uint8_t *x, const uint8_t *y, uint64_t count) {
    terms->is_listed = x || y;
    x = x ? x : y;
    y = y ? y : x;
    uint64_t found = x ? 0 : count;
    for (uint64_t k = 0; x && k < count; k++) {
        terms->offsets[found] = (uint16_t)k;
        found += x[k] & y[k];
    }
    terms->count = found;
}

INLINE uint64_t offset_of(const Terms *terms, bool is_listed, uint64_t k) {
    return is_listed ? terms->offsets[k] : k;
}

// There must be a term. A few terms are added from the left.
INLINE void sum_terms(Semiring s, const Product *p, void *sum, const Terms *terms, bool is_listed,
                      uint64_t in_a, uint64_t in_u) {
    uint64_t partial[PARTIAL_SUMS] = {0}, term = 0, k = 0,
             used = terms->count < FEWEST_SPLIT_TERMS ? 1 : PARTIAL_SUMS;
    for (; k < used; k++)
        semiring_multiply(s, p, &partial[k], in_a + offset_of(terms, is_listed, k),
                          in_u + offset_of(terms, is_listed, k), 0, 0);
    for (; used > 1 && k + PARTIAL_SUMS <= terms->count; k += PARTIAL_SUMS)
#pragma GCC unroll 4
        for (uint64_t lane = 0; lane < PARTIAL_SUMS; lane++) {
            uint64_t offset = offset_of(terms, is_listed, k + lane);
            semiring_multiply(s, p, &term, in_a + offset, in_u + offset, 0, 0);
            semiring_add(s, p, &partial[lane], &term);
        }
    semiring_copy(s, p, sum, &partial[0]);
    for (uint64_t lane = 1; lane < used; lane++)
        semiring_add(s, p, sum, &partial[lane]);
    for (; k < terms->count; k++) {
        uint64_t offset = offset_of(terms, is_listed, k);
        semiring_multiply(s, p, &term, in_a + offset, in_u + offset, 0, 0);
        semiring_add(s, p, sum, &term);
    }
}

INLINE void add_to_result(Semiring s, const Product *p, char *sums, uint8_t *present, uint64_t row,
                          const void *term) {
    if (present[row])
        semiring_add(s, p, sums + row * semiring_size(s, p), term);
    else
        semiring_copy(s, p, sums + row * semiring_size(s, p), term);
    present[row] = 1;
}

// Adds the terms of one block of a line, which starts at its element `first`.
INLINE void add_terms(Semiring s, const Lines *lines, const Terms *terms, uint64_t line, uint64_t first) {
    // Copies of its own stay in registers across the stores below.
    const Product p = lines->product;
    char *sums = lines->sums;
    uint8_t *present = lines->present;
    uint64_t in_a = line_start(lines->layout, line) + first, term = 0;
    if (lines->lines_are_rows) {
        if (terms->is_listed)
            sum_terms(s, &p, &term, terms, true, in_a, first);
        else
            sum_terms(s, &p, &term, terms, false, in_a, first);
        add_to_result(s, &p, sums, present, line, &term);
        return;
    }
    for (uint64_t k = 0, count = terms->count; k < count; k++) {
        uint64_t offset = offset_of(terms, terms->is_listed, k);
        semiring_multiply(s, &p, &term, in_a + offset, line, 0, 0);
        add_to_result(s, &p, sums, present, first + offset, &term);
    }
}

SEMIRING_KERNELS(void, term_kernels, (const Lines *lines, const Terms *terms, uint64_t line, uint64_t first),
                 if (semiring_is_common(semiring)) add_terms(semiring, lines, terms, line, first));

static void add_line(const Lines *lines, uint64_t line, Range part) {
    const Product *p = &lines->product;
    Range cells = range_meet(part, band_columns(lines->layout.band, line, lines->line_length));
    for (uint64_t first = cells.begin; first < cells.end; first += BLOCK) {
        uint64_t count = lesser(BLOCK, cells.end - first);
        Terms terms;
        find_terms(&terms, unless_full(p->matrix.present, line_start(lines->layout, line) + first, count),
                   lines->lines_are_rows ? unless_full(p->u.present, first, count) : NULL, count);
        if (terms.count > 0)
            term_kernels[p->binding](lines, &terms, line, first);
    }
}

static void sum_rows(void *shared, Range rows, int thread) {
    (void)thread;
    const Lines *lines = shared;
    for (uint64_t row = rows.begin; row < rows.end; row++)
        if (mask_allows(lines->product.mask, row))
            add_line(lines, row, (Range){0, lines->line_length});
}

static void sum_blocks_of_rows(void *shared, Range blocks, int thread) {
    (void)thread;
    const Lines *lines = shared;
    Pattern u = lines->product.u;
    for (uint64_t column = 0; column < u.column_count; column++)
        if (pattern_holds(u, column))
            add_line(lines, column, (Range){blocks.begin * BLOCK, blocks.end * BLOCK});
}

static Storage upright_matrix(const Request *request) {
    return request->transpose_a ? storage_flipped(request->a) : request->a;
}

static Result run(Scope *scope, const Request *request) {
    Storage a = upright_matrix(request), u = operand_dense(scope, &request->b);
    bool by_row = !storage_layout(&a).by_column;
    Storage w = storage_of_buffer(scope_buffer(scope, a.row_count, request->add.z->size), request->add.z);
    w.present = zeroed_buffer(scope, a.row_count, 1);
    w.uncounted = true;
    MaskOperand mask = by_row ? mxv_dense_mask(scope, request) : (MaskOperand){0};
    Storage read_of_a = mxv_matrix_as_read(request, &a), read_of_u = mxv_vector_as_read(request, &u);
    Lines lines = {.product = product_on_host(scope, request, &read_of_a, &read_of_u, &mask),
                   .layout = by_row ? storage_layout(&a) : layout_flipped(storage_layout(&a)),
                   .line_length = by_row ? a.column_count : a.row_count,
                   .lines_are_rows = by_row,
                   .sums = host_write(scope, w.values),
                   .present = host_write(scope, w.present)};
    if (scope_failed(scope))
        return (Result){0};
    threads_share(by_row ? a.row_count : divide_up(a.row_count, BLOCK), storage_cells(&a) / 4,
                  by_row ? sum_rows : sum_blocks_of_rows, &lines);
    uint64_t found = 0;
    for (uint64_t row = 0; row < a.row_count; row++)
        found += lines.present[row];
    storage_set_count(&w, found);
    return (Result){.storage = storage_simplified(w), .applied = by_row ? APPLIED_MASK : APPLIED_NOTHING};
}

static bool accepts(const Request *request) {
    return storage_has_cells(&request->a) && product_is_common(request, &request->a);
}

// The vectorised strips of mxv_dense are quicker only along long lines without gaps.
static Cost cost(const Request *request) {
    Storage a = upright_matrix(request);
    bool by_row = !storage_layout(&a).by_column;
    bool beats_strips =
        a.present ||
        (by_row && (!storage_is_full(&request->b) || request_has_mask(request) || a.column_count < LONG_ROW));
    return (Cost){.bytes = (beats_strips ? 0.5 : 2) * (double)a.type->size * (double)storage_cells(&a),
                  .launches = 2};
}

const Implementation mxv_lines_cpu = {
    .name = "mxv_lines_cpu",
    .description = "Typed loops along the lines of a dense or packed matrix, with or without gaps",
    .operation = OPERATION_MXV,
    .format = "dense",
    .backend = BACKEND_CPU,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
