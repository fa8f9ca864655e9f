// Gustavson's method. A thread takes a row of A at a time, with a hash table from C's columns to their places
// in the result. A first pass counts each row's entries. Inside a mask there is none: the table is the mask's
// row. Where it pays, an array over all columns takes the table's place.
#include "algo/mxm/mxm.h"

#include "algo/mxm/marks.h"
#include "algo/mxv/mxv.h"
#include "algo/mxv/semiring.h"
#include "algo/primitives/gallop.h"

enum { LINES_PER_JOB = 32, STEPS_PER_SEARCH = 16 };

typedef enum { COUNTING, FILLING, FILLING_MASK } Pass;

typedef struct {
    uint64_t key, place; // the column plus 1, or 0; NOWHERE if the mask forbids it
} Bucket;

typedef struct {
    Bucket *buckets;
    uint64_t last, multiplier;
    unsigned shift;
    Marks marks; // in the place of all that
} Table;

typedef struct {
    Pass pass;
    Indices offsets, columns; // when counting, the offsets get the counts
    char *sums;
    uint8_t *found; // inside a mask
} Output;

// At most half full; or, if that is no larger, with a bucket for every column.
static unsigned table_bits(const Product *p, uint64_t line, bool is_inside_mask) {
    Range row = pattern_positions_in_line(p->matrix, line);
    Range allowed =
        is_inside_mask ? pattern_positions(p->mask.pattern, pattern_row_of(p->matrix, line)) : (Range){0, 0};
    uint64_t keys = allowed.end - allowed.begin;
    for (uint64_t k = row.begin; !is_inside_mask && k < row.end; k++) {
        Range scaled = pattern_positions(p->u, index_at(p->matrix.columns, k));
        keys += scaled.end - scaled.begin;
    }
    return keys ? 64 - (unsigned)__builtin_clzll((lesser(2 * keys, p->u.column_count) - 1) | 1) : 0;
}

static Table table_in(Bucket *buckets, unsigned bits, uint64_t columns) {
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U, size = (uint64_t)1 << bits;
    memset(buckets, 0, size * sizeof *buckets);
    return (Table){
        buckets, size - 1, size >= columns ? 1 : golden_ratio, size >= columns ? 0 : 64 - bits, {0}};
}

INLINE Bucket *bucket_of(Table table, uint64_t column) {
    uint64_t at = column * table.multiplier >> table.shift;
    while (table.buckets[at].key && table.buckets[at].key != column + 1)
        at = (at + 1) & table.last;
    return &table.buckets[at];
}

INLINE void add_product(Semiring s, const Product *p, Output c, uint64_t place, bool is_first, uint64_t in_a,
                        uint64_t in_b) {
    Slot term;
    if (!c.sums)
        return;
    char *sum = c.sums + place * semiring_size(s, p);
    semiring_multiply(s, p, is_first ? (void *)sum : &term, in_a, in_b, 0, 0);
    if (!is_first)
        semiring_add(s, p, sum, &term);
}

// A short row of the mask looks for its columns in a long row of B. Both are sorted.
INLINE void search_row(Semiring s, const Product *p, Output c, Range mask_row, uint64_t in_a, Range scaled) {
    for (uint64_t place = mask_row.begin; place < mask_row.end; place++) {
        uint64_t column = index_at(p->mask.pattern.columns, place);
        scaled.begin = gallop(p->u.columns, scaled.begin, scaled.end, column);
        if (pattern_confirm(p->u, scaled, column, scaled.begin) != NOWHERE && mask_allows(p->mask, place)) {
            add_product(s, p, c, place, !c.found[place], in_a, scaled.begin);
            c.found[place] = true;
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

INLINE void multiply_line(Semiring s, const Product *p, Output c, Table table, uint64_t line) {
    if (!table.buckets && c.pass == FILLING) {
        fill_by_marks(s, p, c, table.marks, line);
        return;
    }
    Range row = pattern_positions_in_line(p->matrix, line),
          mask_row = pattern_positions(p->mask.pattern, pattern_row_of(p->matrix, line));
    if (table.marks.positions)
        marks_set(table.marks, p->mask.pattern.columns, mask_row);
    for (uint64_t k = mask_row.begin; c.pass == FILLING_MASK && table.buckets && k < mask_row.end; k++) {
        uint64_t column = index_at(p->mask.pattern.columns, k);
        *bucket_of(table, column) = (Bucket){column + 1, mask_allows(p->mask, k) ? k : NOWHERE};
    }
    uint64_t next = c.pass == FILLING ? index_at(c.offsets, line) : 0;
    for (uint64_t in_a = row.begin; in_a < row.end; in_a++) {
        Range scaled = pattern_positions(p->u, index_at(p->matrix.columns, in_a));
        if (c.pass == FILLING_MASK &&
            (mask_row.end - mask_row.begin) * STEPS_PER_SEARCH < scaled.end - scaled.begin) {
            search_row(s, p, c, mask_row, in_a, scaled);
            continue;
        }
        if (!table.buckets) {
            scan_row(s, p, c, table.marks, mask_row, in_a, scaled);
            continue;
        }
        for (uint64_t in_b = scaled.begin; in_b < scaled.end; in_b++) {
            uint64_t column = index_at(p->u.columns, in_b);
            Bucket *bucket = bucket_of(table, column);
            bool is_first = !bucket->key;
            if (is_first && c.pass != FILLING_MASK) {
                bool is_allowed = mask_allows(p->mask, pattern_find_in(p->mask.pattern, mask_row, column));
                *bucket = (Bucket){column + 1, is_allowed ? next++ : NOWHERE};
            }
            if (c.pass == COUNTING || !bucket->key || bucket->place == NOWHERE)
                continue;
            if (c.pass == FILLING_MASK) {
                is_first = !c.found[bucket->place];
                c.found[bucket->place] = true;
            } else if (is_first) {
                index_set(c.columns, bucket->place, column);
            }
            add_product(s, p, c, bucket->place, is_first, in_a, in_b);
        }
    }
    if (c.pass == COUNTING)
        index_set(c.offsets, line, next);
}

// clang-format off
#define BIND(add, multiply, type) \
    static void hash_##add##_##multiply##_##type(const Product *p, Output c, Table table, uint64_t line) { \
        multiply_line((Semiring){OP_##add, OP_##multiply, TYPE_##type}, p, c, table, line); \
    }
#define LIST(add, multiply, type) hash_##add##_##multiply##_##type,
COMMON_SEMIRINGS(BIND)
// clang-format on

static void hash_any(const Product *p, Output c, Table table, uint64_t line) {
    multiply_line(ANY_SEMIRING, p, c, table, line);
}

static void (*const kernels[])(const Product *, Output, Table, uint64_t) = {COMMON_SEMIRINGS(LIST) hash_any};

typedef struct {
    Product product;
    int threads;
    uint8_t *bits; // of each line's table; 0 if it has nothing to do
    unsigned most_bits;
    Bucket *tables; // one for each thread
    Marks marks;
} Work;

// Marks beat a table while they stay in the cache: where they are few, or short rows suggest a mesh.
static Marks marks_for(Task *task, const Storage *b, int threads) {
    enum { CACHED_MARKS = 1 << 17, FEW_PRODUCTS = 64 };
    if (mxm_is_inside_mask(task))
        return marks_new(task, &task->mask.storage, threads);
    double lines = (double)storage_lines(&task->a), products = mxm_products(task);
    bool pays = products >= (double)b->column_count &&
                (b->column_count <= CACHED_MARKS || products <= FEW_PRODUCTS * lines);
    return pays && !task_has_mask(task) && lines < UINT32_MAX && b->column_count < UINT32_MAX
               ? marks_new(task, b, threads)
               : (Marks){0};
}

static Work prepare(Task *task, const Storage *a, const Storage *b) {
    bool is_inside_mask = mxm_is_inside_mask(task);
    uint64_t lines = storage_lines(a);
    Work work = {
        product_on_host(task, a, b, &task->mask),
        (int)lesser((uint64_t)threads_for((uint64_t)fmin(mxm_products(task), 1e15) + a->entries), lines),
        task_array(task, lines, 1),
        0,
        NULL,
        {0}};
    if (task_failed(task))
        return work;
    unsigned most_bits = 0;
#pragma omp parallel for num_threads(work.threads) schedule(dynamic, 1024) reduction(max : most_bits)
    for (uint64_t line = 0; line < lines; line++) {
        work.bits[line] = (uint8_t)table_bits(&work.product, line, is_inside_mask);
        most_bits = work.bits[line] > most_bits ? work.bits[line] : most_bits;
    }
    work.marks = marks_for(task, b, work.threads);
    work.most_bits = work.marks.positions ? 0 : most_bits;
    work.tables = task_array(task, (uint64_t)work.threads << work.most_bits, sizeof(Bucket));
    return work;
}

static void sweep(Task *task, const Work *work, Output output) {
    const Product *p = &work->product;
    if (task_failed(task) || !work->tables)
        return;
    uint64_t lines = p->matrix.line_count;
#pragma omp parallel for num_threads(work->threads) schedule(dynamic, lesser(LINES_PER_JOB, lines / 1024 + 1))
    for (uint64_t line = 0; line < lines; line++) {
        Bucket *own = work->tables + ((uint64_t)omp_get_thread_num() << work->most_bits);
        if (work->marks.positions && output.pass == COUNTING)
            count_by_marks(p, output, marks_of_thread(work->marks), line);
        else if (work->bits[line] && work->marks.positions)
            kernels[p->binding](p, output, (Table){.marks = marks_of_thread(work->marks)}, line);
        else if (work->bits[line])
            kernels[p->binding](p, output, table_in(own, work->bits[line], p->u.column_count), line);
        else if (output.pass == COUNTING)
            index_set(output.offsets, line, 0);
    }
}

static Storage count_entries(Task *task, const Work *work) {
    Storage pattern = task->result;
    uint64_t lines = storage_lines(&task->a);
    Buffer *counts = task_indices(task, lines, pattern.column_count);
    sweep(task, work, (Output){.pass = COUNTING, .offsets = host_write_indices(task, counts)});
    pattern.entries = host_sum(task, counts);
    pattern.rows = task->a.rows;
    pattern.offsets = scan(task, counts, pattern.entries);
    pattern.columns = task_indices(task, pattern.entries, pattern.column_count);
    pattern.unsorted = true;
    return pattern;
}

static void run(Task *task) {
    if (!mxm_make_sparse(task))
        return;
    Storage a = mxm_factor(task, false), b = mxm_factor(task, true);
    Work work = prepare(task, &a, &b);
    bool is_inside_mask = mxm_is_inside_mask(task);
    Storage sums =
        mxm_sums_on(task, is_inside_mask ? task->mask.storage : count_entries(task, &work), task->add.z);
    if (storage_is_empty(&sums))
        return;
    Buffer *flags = is_inside_mask ? task_buffer(task, sums.entries, 1) : NULL;
    if (flags)
        fill(task, flags, &(uint8_t){0});
    sweep(task, &work,
          (Output){is_inside_mask ? FILLING_MASK : FILLING, host_read_indices(task, sums.offsets),
                   host_write_indices(task, is_inside_mask ? NULL : sums.columns),
                   sums.iso ? NULL : host_write(task, sums.values), host_write(task, flags)});
    mxm_finish(task, &sums, flags);
}

const Implementation mxm_hash_cpu = {
    .name = "mxm_hash_cpu",
    .description = "Row by row through a hash table, which inside a mask is the mask's row",
    .operation = OPERATION_MXM,
    .format = "csr",
    .place = PLACE_CPU,
    .cost = mxm_hash_cost,
    .run = run,
};
