// A counting sort by column. Each thread counts the columns of its range of entries, and then moves each
// entry straight to its place. That beats passes of a radix sort where the places in use stay in the cache,
// as for a mesh.
#include "algo/build/build.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "base/threads.h"
#include "core/host.h"

// The counts of all threads may be this much larger than the matrix.
enum { COUNTS_PER_ENTRY = 4 };

typedef struct {
    Pattern pattern;
    uint32_t *columns;
    const char *from;
    char *to; // NULL if the values are iso
    size_t size;
} Turn;

static void count_range(uint32_t *counts, Pattern pattern, Range range) {
    memset(counts, 0, pattern.column_count * sizeof *counts);
    for (uint64_t k = range.begin; k < range.end; k++)
        counts[index_at(pattern.columns, k)]++;
}

static void move_range(Turn turn, uint32_t *places, Indices offsets, Range range) {
    for (uint64_t k = range.begin, line = pattern_line(turn.pattern, k); k < range.end; line++) {
        uint32_t row = (uint32_t)pattern_row_of(turn.pattern, line);
        for (uint64_t end = lesser(index_at(turn.pattern.offsets, line + 1), range.end); k < end; k++) {
            uint64_t column = index_at(turn.pattern.columns, k),
                     place = index_at(offsets, column) + places[column]++;
            turn.columns[place] = row;
            if (turn.to)
                element_copy(turn.to + place * turn.size, turn.from + k * turn.size, turn.size);
        }
    }
}

// Each thread's counts become its first places within the columns. Returns the columns' lengths.
static Buffer *share_out(Task *task, uint32_t *table, int parts, Pattern pattern, uint64_t entries) {
    uint64_t size = pattern.column_count;
    Buffer *buffer = task_buffer(task, size, sizeof(uint32_t));
    uint32_t *lengths = host_write(task, buffer);
    if (task_failed(task))
        return NULL;
#pragma omp parallel for num_threads(parts)
    for (int part = 0; part < parts; part++)
        count_range(table + size * (uint64_t)part, pattern, range_part(entries, parts, part));
#pragma omp parallel for num_threads(threads_for(size))
    for (uint64_t column = 0; column < size; column++) {
        uint32_t length = 0;
        for (uint64_t cell = column; cell < size * (uint64_t)parts; cell += size) {
            length += table[cell];
            table[cell] = length - table[cell];
        }
        lengths[column] = length;
    }
    return buffer;
}

static void run(Task *task) {
    const Storage *a = &task->a;
    uint64_t entries = a->entries, size = a->column_count;
    int parts = (int)lesser((uint64_t)threads_for(entries), COUNTS_PER_ENTRY * entries / size);
    uint32_t *table = task_array(task, size * (uint64_t)parts, sizeof *table);
    Turn turn = {.pattern = host_pattern(task, a), .size = a->type->size};
    Storage result = storage_empty(a->type, size, a->row_count);
    result.entries = entries;
    result.iso = a->iso;
    result.offsets = scan(task, share_out(task, table, parts, turn.pattern, entries), entries);
    result.columns = task_buffer(task, entries, sizeof *turn.columns);
    result.values = a->iso ? a->values : task_buffer(task, entries, turn.size);
    Indices offsets = host_read_indices(task, result.offsets);
    turn.columns = host_write(task, result.columns);
    turn.from = host_read(task, a->iso ? NULL : a->values);
    turn.to = host_write(task, a->iso ? NULL : result.values);
    if (task_failed(task))
        return;
#pragma omp parallel for num_threads(parts)
    for (int part = 0; part < parts; part++)
        move_range(turn, table + size * (uint64_t)part, offsets, range_part(entries, parts, part));
    task->result = result;
}

static bool accepts(const Task *task) {
    const Storage *a = &task->a;
    return a->format == FORMAT_CSR && !a->uncounted && a->row_count <= tuning.narrow_limit &&
           a->column_count <= COUNTS_PER_ENTRY * a->entries &&
           !rows_are_worth_listing(a->column_count, a->entries);
}

// Long rows are taken for a sign of scattered columns, once those outgrow the cache.
static Cost cost(const Task *task) {
    double entries = (double)task->a.entries, columns = (double)task->a.column_count;
    bool scatters = entries > 8 * columns && columns > 1 << 18;
    return (Cost){
        .bytes = 32 * entries + 24 * columns, .gathers = scatters ? 12 * entries : entries, .launches = 5};
}

const Implementation transpose_count_cpu = {
    .name = "transpose_count_cpu",
    .description = "A counting sort of the entries by column, in one pass",
    .operation = OPERATION_TRANSPOSE,
    .format = "csr",
    .place = PLACE_CPU,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
