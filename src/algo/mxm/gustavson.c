// Gustavson's product must find the position of each column in the row of C that it is building. This file
// has two ways to do that.
//
// Marks are an array over all columns. A mark is a position plus 1, in C or in the mask, and counts only if
// it lies in the current row. So nothing is cleared between rows.
//
// A hash table maps a row's columns to their positions, with linear probing. Its size follows the row's
// products and not the number of columns, so it serves any shape and any mask.
#include "algo/mxm/gustavson.h"

#include "algo/primitives/match.h"
#include "algo/primitives/radix.h"

// ---- Steps of both

// Adds the product of the entries at in_a and in_b to the sum at that position of C.
INLINE void add_product(Semiring s, const Product *p, Output c, uint64_t position, bool is_first,
                        uint64_t in_a, uint64_t in_b) {
    Slot term;
    if (!c.sums)
        return;
    char *sum = c.sums + position * semiring_size(s, p);
    semiring_multiply(s, p, is_first ? (void *)sum : &term, in_a, in_b, 0, 0);
    if (!is_first)
        semiring_add(s, p, sum, &term);
}

// Does the same where the positions are the mask's, and so may never get a product.
INLINE void add_inside_mask(Semiring s, const Product *p, Output c, uint64_t position, uint64_t in_a,
                            uint64_t in_b) {
    add_product(s, p, c, position, !c.found[position], in_a, in_b);
    c.found[position] = true;
}

// A short row of the mask looks for its columns in a long row of B. Both are sorted.
INLINE void search_row(Semiring s, const Product *p, Output c, Range mask_row, uint64_t in_a, Range scaled) {
    for (uint64_t position = mask_row.begin; position < mask_row.end; position++) {
        uint64_t column = index_at(p->mask.pattern.columns, position);
        scaled.begin = gallop(p->u.columns, scaled.begin, scaled.end, column);
        if (pattern_confirm(p->u, scaled, column, scaled.begin) != NOWHERE && mask_allows(p->mask, position))
            add_inside_mask(s, p, c, position, in_a, scaled.begin);
    }
}

// ---- Marks

// Gives the stamp to the columns that a complemented mask forbids in that line.
static void stamp_forbidden(const Product *p, uint32_t *marks, uint64_t line, uint32_t stamp) {
    Pattern mask = p->mask.pattern;
    for (Range k = pattern_positions(mask, pattern_row_of(p->matrix, line)); k.begin < k.end; k.begin++)
        if (!p->mask.values || mask_value_is_true(p->mask, k.begin))
            marks[index_at(mask.columns, k.begin)] = stamp;
}

// While counting, a column's mark is the complement of the last line that had it: above every position.
static void count_lines(const Product *p, Indices counts, uint32_t *marks, Range lines) {
    const Pattern a = p->matrix, b = p->u;
    const uint32_t *columns = b.columns.data;
    for (uint64_t line = lines.begin; line < lines.end; line++) {
        uint32_t count = 0, stamp = ~(uint32_t)line;
        Range row = pattern_positions_in_line(a, line);
        if (p->mask.complement && row.begin < row.end)
            stamp_forbidden(p, marks, line, stamp);
        for (; row.begin < row.end; row.begin++)
            for (Range k = pattern_positions(b, index_at(a.columns, row.begin)); k.begin < k.end; k.begin++) {
                uint32_t *mark = &marks[columns[k.begin]];
                count += *mark != stamp;
                *mark = stamp;
            }
        index_set(counts, line, count);
    }
}

// A branch on whether a product is the first at its position would be unpredictable. So the common semirings
// start their sums from the neutral value.
INLINE void fill_row(Semiring s, const Product *p, Output c, uint32_t *marks, uint64_t line,
                     uint32_t forbidden) {
    const uint32_t *b_columns = p->u.columns.data;
    uint32_t *columns = c.columns.data, first = (uint32_t)index_at(c.offsets, line), count = 0;
    bool starts_neutral = semiring_is_common(s) && s.add != OP_ANY;
    for (uint64_t k = first, end = index_at(c.offsets, line + 1); starts_neutral && k < end; k++)
        part_store(s.type, c.sums + k * semiring_size(s, p), scalar_neutral(s.add, s.type));
    for (Range row = pattern_positions_in_line(p->matrix, line); row.begin < row.end; row.begin++)
        for (Range k = pattern_positions(p->u, semiring_column(s, p, row.begin)); k.begin < k.end;
             k.begin++) {
            uint32_t column = b_columns[k.begin], position = marks[column] - 1 - first;
            if (marks[column] == forbidden)
                continue;
            position = position < count ? position : count;
            bool is_first = position == count;
            count += is_first;
            marks[column] = first + position + 1;
            columns[first + position] = column;
            add_product(s, p, c, first + position, semiring_is_common(s) ? !starts_neutral : is_first,
                        row.begin, k.begin);
        }
}

INLINE void scan_row(Semiring s, const Product *p, Output c, Marks marks, Range mask_row, uint64_t in_a,
                     Range scaled) {
    for (Hits hits; scaled.begin < scaled.end;) {
        marks_find(&hits, marks, mask_row, p->u.columns, &scaled);
        for (uint64_t k = 0; k < hits.count; k++) {
            uint64_t position = hits.marked[k];
            if (!p->mask.values || mask_allows(p->mask, position))
                add_inside_mask(s, p, c, position, in_a, hits.scanned[k]);
        }
    }
}

INLINE void fill_mask_by_marks(Semiring s, const Product *p, Output c, Marks marks, uint64_t line) {
    Range mask_row = pattern_positions(p->mask.pattern, pattern_row_of(p->matrix, line));
    if (mask_row.begin == mask_row.end)
        return;
    marks_set(marks, p->mask.pattern.columns, mask_row);
    for (Range row = pattern_positions_in_line(p->matrix, line); row.begin < row.end; row.begin++) {
        Range scaled = pattern_positions(p->u, index_at(p->matrix.columns, row.begin));
        if (is_worth_galloping(mask_row, scaled))
            search_row(s, p, c, mask_row, row.begin, scaled);
        else
            scan_row(s, p, c, marks, mask_row, row.begin, scaled);
    }
}

INLINE void fill_lines(Semiring s, const Product *shared, Output c, Marks marks, Range lines) {
    // A local copy stays in registers across the stores below.
    const Product own = *shared, *p = semiring_is_common(s) ? &own : shared;
    for (uint64_t line = lines.begin; c.pass == FILLING && line < lines.end; line++) {
        if (index_at(c.offsets, line) == index_at(c.offsets, line + 1))
            continue;
        // This stamp lies between those of the count and the positions.
        uint32_t forbidden = ~(uint32_t)(p->matrix.line_count + line);
        if (p->mask.complement)
            stamp_forbidden(shared, marks.positions, line, forbidden);
        fill_row(s, p, c, marks.positions, line, forbidden);
    }
    for (uint64_t line = lines.begin; c.pass == FILLING_MASK && line < lines.end; line++)
        fill_mask_by_marks(s, p, c, marks, line);
}

SEMIRING_KERNELS(void, mark_kernels, (const Product *p, Output c, Marks marks, Range lines),
                 fill_lines(semiring, p, c, marks, lines));

void multiply_by_marks(const Product *p, Output c, Marks marks, Range lines) {
    if (c.pass == COUNTING)
        count_lines(p, c.offsets, marks.positions, lines);
    else
        mark_kernels[p->binding](p, c, marks, lines);
}

// ---- Tables

typedef struct Bucket {
    uint64_t key;      // The key is the column plus 1, or 0 if the bucket is vacant.
    uint64_t position; // The position is in C, or is NOWHERE if the mask forbids the column.
} Bucket;

typedef struct {
    Bucket *buckets;
    uint64_t last, multiplier;
    unsigned shift;
} Table;

// Returns the most columns that a line's table may get.
static uint64_t most_keys(const Product *p, uint64_t line, bool is_inside_mask) {
    Range row = pattern_positions_in_line(p->matrix, line);
    Range allowed =
        is_inside_mask ? pattern_positions(p->mask.pattern, pattern_row_of(p->matrix, line)) : (Range){0, 0};
    uint64_t keys = allowed.end - allowed.begin;
    for (uint64_t k = row.begin; !is_inside_mask && k < row.end; k++) {
        Range scaled = pattern_positions(p->u, index_at(p->matrix.columns, k));
        keys += scaled.end - scaled.begin;
    }
    return lesser(keys, p->u.column_count);
}

// Sizes a table to be at most half full, or to have a bucket for every column if that is no larger.
static unsigned table_bits(const Product *p, uint64_t line, bool is_inside_mask, Indices bounds) {
    uint64_t keys = most_keys(p, line, is_inside_mask);
    if (bounds.data)
        index_set(bounds, line, keys);
    return keys ? bit_length((lesser(2 * keys, p->u.column_count) - 1) | 1) : 0;
}

Tables tables_new(Scope *scope, const Product *p, bool is_inside_mask, int threads, Indices bounds) {
    uint64_t lines = p->matrix.line_count;
    uint8_t *bits = scope_array(scope, lines, 1);
    if (scope_failed(scope))
        return (Tables){0};
    unsigned most_bits = 0;
    PARALLEL_FOR(line, lines, threads,
                 schedule(dynamic, 1024) reduction(max
                                                   : most_bits),
                 {
                     bits[line] = (uint8_t)table_bits(p, line, is_inside_mask, bounds);
                     most_bits = bits[line] > most_bits ? bits[line] : most_bits;
                 });
    uint64_t stride = padded_for_thread((uint64_t)1 << most_bits, sizeof(Bucket));
    return (Tables){bits, stride, scope_array(scope, (uint64_t)threads * stride, sizeof(Bucket))};
}

static Table table_in(Bucket *buckets, unsigned bits, uint64_t columns) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U, size = (uint64_t)1 << bits;
    memset(buckets, 0, size * sizeof *buckets);
    if (size >= columns)
        return (Table){.buckets = buckets, .last = size - 1, .multiplier = 1};
    return (Table){.buckets = buckets, .last = size - 1, .multiplier = golden_ratio, .shift = 64 - bits};
}

INLINE Bucket *bucket_of(Table table, uint64_t column) {
    uint64_t at = column * table.multiplier >> table.shift;
    while (table.buckets[at].key && table.buckets[at].key != column + 1)
        at = (at + 1) & table.last;
    return &table.buckets[at];
}

// Returns the positions of the row of B that an entry of A scales. The entry's own row ends at `end`.
INLINE Range scaled_row(const Product *p, uint64_t in_a, uint64_t end) {
    prefetch_scaled_rows(p->u, p->u_values, p->u_stride, p->matrix.columns, (Range){in_a, end});
    return pattern_positions(p->u, index_at(p->matrix.columns, in_a));
}

// A column takes the row's next position when its first product comes, unless the mask forbids it.
INLINE void count_or_fill_row(Semiring s, const Product *p, Output c, Table table, uint64_t line) {
    Range row = pattern_positions_in_line(p->matrix, line);
    Range mask_row = pattern_positions(p->mask.pattern, pattern_row_of(p->matrix, line));
    uint64_t next = c.pass == FILLING ? index_at(c.offsets, line) : 0;
    for (uint64_t in_a = row.begin; in_a < row.end; in_a++) {
        Range scaled = scaled_row(p, in_a, row.end);
        for (uint64_t in_b = scaled.begin; in_b < scaled.end; in_b++) {
            uint64_t column = index_at(p->u.columns, in_b);
            Bucket *bucket = bucket_of(table, column);
            bool is_first = !bucket->key;
            if (is_first) {
                bool is_allowed = mask_allows(p->mask, pattern_find_in(p->mask.pattern, mask_row, column));
                *bucket = (Bucket){column + 1, is_allowed ? next++ : NOWHERE};
            }
            if (c.pass == COUNTING || bucket->position == NOWHERE)
                continue;
            if (is_first)
                index_set(c.columns, bucket->position, column);
            if (is_first && c.found)
                c.found[bucket->position] = true;
            add_product(s, p, c, bucket->position, is_first, in_a, in_b);
        }
    }
    if (c.pass == COUNTING)
        index_set(c.offsets, line, next);
}

// The table holds the mask's row, and takes no other column.
INLINE void fill_mask_by_table(Semiring s, const Product *p, Output c, Table table, uint64_t line) {
    Range row = pattern_positions_in_line(p->matrix, line);
    Range mask_row = pattern_positions(p->mask.pattern, pattern_row_of(p->matrix, line));
    for (uint64_t k = mask_row.begin; k < mask_row.end; k++) {
        uint64_t column = index_at(p->mask.pattern.columns, k);
        *bucket_of(table, column) = (Bucket){column + 1, mask_allows(p->mask, k) ? k : NOWHERE};
    }
    for (uint64_t in_a = row.begin; in_a < row.end; in_a++) {
        Range scaled = scaled_row(p, in_a, row.end);
        if (is_worth_galloping(mask_row, scaled)) {
            search_row(s, p, c, mask_row, in_a, scaled);
            continue;
        }
        for (uint64_t in_b = scaled.begin; in_b < scaled.end; in_b++) {
            const Bucket *bucket = bucket_of(table, index_at(p->u.columns, in_b));
            if (bucket->key && bucket->position != NOWHERE)
                add_inside_mask(s, p, c, bucket->position, in_a, in_b);
        }
    }
}

INLINE void multiply_line(Semiring s, const Product *p, Output c, Table table, uint64_t line) {
    if (c.pass == FILLING_MASK)
        fill_mask_by_table(s, p, c, table, line);
    else
        count_or_fill_row(s, p, c, table, line);
}

SEMIRING_KERNELS(void, table_kernels, (const Product *p, Output c, Table table, uint64_t line),
                 multiply_line(semiring, p, c, table, line));

void multiply_by_tables(const Product *p, Output c, const Tables *tables, int thread, Range lines) {
    Bucket *own = tables->buckets + (uint64_t)thread * tables->stride;
    for (uint64_t line = lines.begin; line < lines.end; line++)
        if (tables->bits[line])
            table_kernels[p->binding](p, c, table_in(own, tables->bits[line], p->u.column_count), line);
        else if (c.pass == COUNTING)
            index_set(c.offsets, line, 0);
}
