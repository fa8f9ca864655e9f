#include "algo/mxm/gustavson.h"

// Without a mask, a column's mark is the last line that had it, plus 1.
static void count_by_marks(const Product *p, Output c, Marks marks, uint64_t line) {
    uint64_t count = 0;
    for (Range row = pattern_positions_in_line(p->matrix, line); row.begin < row.end; row.begin++) {
        for (Range k = pattern_positions(p->u, index_at(p->matrix.columns, row.begin)); k.begin < k.end;
             k.begin++) {
            uint32_t *mark = &marks.positions[index_at(p->u.columns, k.begin)];
            count += *mark != line + 1;
            *mark = (uint32_t)line + 1;
        }
    }
    index_set(c.offsets, line, count);
}

// Then it is a place in the result's row, which holds only if the column is there.
INLINE void fill_by_marks(Semiring s, const Product *p, Output c, Marks marks, uint64_t line) {
    uint64_t first = index_at(c.offsets, line), count = 0;
    for (Range row = pattern_positions_in_line(p->matrix, line); row.begin < row.end; row.begin++) {
        for (Range k = pattern_positions(p->u, index_at(p->matrix.columns, row.begin)); k.begin < k.end;
             k.begin++) {
            uint64_t column = index_at(p->u.columns, k.begin), place = marks.positions[column];
            bool is_first = place >= count || index_at(c.columns, first + place) != column;
            if (is_first) {
                place = count++;
                marks.positions[column] = (uint32_t)place;
                index_set(c.columns, first + place, column);
            }
            add_product(s, p, c, first + place, is_first, row.begin, k.begin);
        }
    }
}

INLINE void scan_row(Semiring s, const Product *p, Output c, Marks marks, Range mask_row, uint64_t in_a,
                     Range scaled) {
    for (Hits hits; scaled.begin < scaled.end;) {
        marks_find(&hits, marks, mask_row, p->u.columns, &scaled);
        for (uint64_t k = 0; k < hits.count; k++) {
            uint64_t place = hits.marked[k];
            if (p->mask.values && !mask_allows(p->mask, place))
                continue;
            add_product(s, p, c, place, !c.found[place], in_a, hits.scanned[k]);
            c.found[place] = true;
        }
    }
}

INLINE void fill_mask(Semiring s, const Product *p, Output c, Marks marks, uint64_t line) {
    Range mask_row = pattern_positions(p->mask.pattern, pattern_row_of(p->matrix, line));
    if (mask_row.begin == mask_row.end)
        return;
    marks_set(marks, p->mask.pattern.columns, mask_row);
    for (Range row = pattern_positions_in_line(p->matrix, line); row.begin < row.end; row.begin++) {
        Range scaled = pattern_positions(p->u, index_at(p->matrix.columns, row.begin));
        if (is_worth_searching(mask_row, scaled))
            search_row(s, p, c, mask_row, row.begin, scaled);
        else
            scan_row(s, p, c, marks, mask_row, row.begin, scaled);
    }
}

INLINE void fill_lines(Semiring s, const Product *p, Output c, Marks marks, Range lines) {
    for (uint64_t line = lines.begin; line < lines.end; line++)
        if (c.pass == FILLING)
            fill_by_marks(s, p, c, marks, line);
        else
            fill_mask(s, p, c, marks, line);
}

// clang-format off
#define BIND(add, multiply, type) \
    static void fill_##add##_##multiply##_##type(const Product *p, Output c, Marks marks, Range lines) { \
        fill_lines((Semiring){OP_##add, OP_##multiply, TYPE_##type}, p, c, marks, lines); \
    }
#define LIST(add, multiply, type) fill_##add##_##multiply##_##type,
COMMON_SEMIRINGS(BIND)
// clang-format on

static void fill_any(const Product *p, Output c, Marks marks, Range lines) {
    fill_lines(ANY_SEMIRING, p, c, marks, lines);
}

static void (*const kernels[])(const Product *, Output, Marks, Range) = {COMMON_SEMIRINGS(LIST) fill_any};

void multiply_by_marks(const Product *p, Output c, Marks marks, Range lines) {
    if (c.pass != COUNTING)
        kernels[p->binding](p, c, marks, lines);
    for (uint64_t line = lines.begin; c.pass == COUNTING && line < lines.end; line++)
        count_by_marks(p, c, marks, line);
}
