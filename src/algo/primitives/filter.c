// In general the flags are compacted into a list of positions, through which the entries are gathered. The
// host needs no such list for CSR. Each thread counts its flags, and then moves its entries and writes its
// rows' offsets, a block at a time.
#include "algo/primitives/filter.h"

#include "algo/primitives/primitives.h"
#include "base/flags.h"
#include "base/threads.h"
#include "core/task/launch.h"

enum { COLUMNS, VALUES, ARRAYS };

typedef struct {
    const uint8_t *flags;
    Pattern pattern;
    Indices offsets;
    Run from[ARRAYS], to[ARRAYS]; // Iso values have no data.
} Filter;

// The block's flagged entries go to the result from position `kept` on. Returns their number.
static uint64_t move_block(const Filter *f, Range block, uint64_t kept) {
    uint64_t positions[BLOCK], length = block.end - block.begin;
    uint64_t count = flags_count(f->flags + block.begin, length);
    if (count > 0 && count < length)
        flags_list(positions, f->flags + block.begin, block.begin, length);
    for (size_t k = 0; k < ARRAYS && f->to[k].data; k++)
        values_copy(run_from(f->to[k], kept),
                    count < length ? run_at(f->from[k], positions) : run_from(f->from[k], block.begin),
                    count);
    return count;
}

// Writes the offsets of the lines that start in the block, from this one on. Returns the next line.
static uint64_t write_offsets(const Filter *f, Range block, uint64_t kept, uint64_t line) {
    enum { MANY_LINES = 4 };
    const Indices from = f->pattern.offsets, to = f->offsets;
    if (line + MANY_LINES > f->pattern.line_count || index_at(from, line + MANY_LINES) >= block.end) {
        for (; index_at(from, line) < block.end; line++)
            index_set(to, line,
                      kept + flags_count(f->flags + block.begin, index_at(from, line) - block.begin));
        return line;
    }
    uint32_t before[BLOCK] = {0};
    for (uint32_t k = 0, sum = 0; k < block.end - block.begin; sum += f->flags[block.begin + k++])
        before[k] = sum;
    for (; index_at(from, line) < block.end; line++)
        index_set(to, line, kept + before[index_at(from, line) - block.begin]);
    return line;
}

// The last part also has the lines that start behind the last entry.
static void filter_part(const Filter *f, Range range, uint64_t kept, bool is_last) {
    uint64_t line = lower_bound(f->pattern.offsets, 0, f->pattern.line_count, range.begin);
    for (uint64_t begin = range.begin; begin < range.end; begin += BLOCK) {
        Range block = {begin, lesser(begin + BLOCK, range.end)};
        line = write_offsets(f, block, kept, line);
        kept += move_block(f, block, kept);
    }
    for (; is_last && line <= f->pattern.line_count; line++)
        index_set(f->offsets, line, kept);
}

static Storage filter_on_host(Scope *scope, const Storage *csr, Buffer *flags) {
    Storage result = storage_empty(csr->type, csr->row_count, csr->column_count);
    Filter f = {.flags = host_read(scope, flags)};
    if (scope_failed(scope))
        return result;
    int parts = threads_for(csr->entries / 2);
    uint64_t starts[THREAD_LIMIT + 1];
    sum_parts(starts, parts, f.flags, 1, csr->entries);
    if (starts[parts] == 0 || starts[parts] == csr->entries)
        return starts[parts] ? entries_at(scope, csr, NULL) : result;
    result.entries = starts[parts];
    result.unsorted = csr->unsorted;
    result.rows = csr->rows;
    result.iso = csr->iso;
    result.offsets = scope_indices(scope, csr->offsets->count, result.entries);
    result.columns = scope_buffer(scope, result.entries, csr->columns->element_size);
    result.values = csr->iso ? csr->values : scope_buffer(scope, result.entries, csr->type->size);
    f.pattern = host_pattern(scope, csr);
    f.offsets = host_write_indices(scope, result.offsets);
    f.from[COLUMNS] = (Run){.data = f.pattern.columns.data, .type = element_type(csr->columns)};
    f.to[COLUMNS] = (Run){.data = host_write(scope, result.columns), .type = f.from[COLUMNS].type};
    if (!csr->iso) {
        f.from[VALUES] = host_read_values(scope, csr);
        f.to[VALUES] = host_write_values(scope, &result);
    }
    if (scope_failed(scope))
        return result;
    FOR_EACH_PART(part, parts,
                  filter_part(&f, range_part(csr->entries, parts, part), starts[part], part == parts - 1));
    return result;
}

Storage entries_flagged(Scope *scope, const Storage *storage, Buffer *flags) {
    if (scope_on_device(scope) || storage_is_dense(storage) || storage_is_empty(storage))
        return entries_at(scope, storage, compact(scope, flags));
    return filter_on_host(scope, storage, flags);
}
