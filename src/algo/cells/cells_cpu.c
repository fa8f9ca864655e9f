// Copies cells in blocks that fit the cache. Where both sides are in row order, a block is wide and its rows
// are copied whole. Where the copy transposes, a block is square, so that the cache lines of both sides are
// used in full. CSR entries are scattered to their cells one by one.
#include "algo/cells/cells_cpu.h"

#include "base/flags.h"
#include "base/threads.h"
#include "core/task/host.h"

enum { STRAIGHT_BYTES = 1 << 16, TRANSPOSED_SIDE = 32 };

typedef struct {
    char *values; // NULL if only `present` is written
    uint8_t *present;
    Layout layout;
    size_t size;
    bool iso;
} Cells;

static Cells source_on_host(Scope *scope, const Storage *from) {
    return (Cells){(char *)host_read(scope, from->values), (uint8_t *)host_read(scope, from->present),
                   storage_layout(from), from->type->size, from->iso};
}

static Cells target_on_host(Scope *scope, const Storage *to) {
    return (Cells){to->iso ? NULL : host_write(scope, to->values), host_write(scope, to->present),
                   storage_layout(to), to->type->size, to->iso};
}

INLINE void move_cell(Cells to, uint64_t target, Cells from, uint64_t source, size_t size) {
    if (to.values)
        element_copy(to.values + target * size, from.values + (from.iso ? 0 : source) * size, size);
    if (to.present)
        to.present[target] = 1;
}

INLINE void fill_line(char *restrict line, const char *restrict value, uint64_t count, size_t size) {
    bool is_one_byte_repeated = memcmp(value, value + 1, size - 1) == 0;
    if (is_one_byte_repeated)
        memset(line, *value, count * size);
    for (uint64_t k = 0; !is_one_byte_repeated && k < count; k++)
        element_copy(line + k * size, value, size);
}

// Moves cells that are consecutive on both sides. Where the source has a gap, the target stays as it is.
static void move_past_gaps(Cells to, uint64_t target, Cells from, uint64_t source, uint64_t count) {
    Type element = type_opaque(to.size);
    for (uint64_t done = 0; done < count; done += BLOCK) {
        size_t length = lesser(BLOCK, count - done);
        const uint8_t *has_entry = flags_from(from.present, source + done);
        if (to.values)
            values_copy_where(
                has_entry, (Run){.data = to.values, .type = &element, .first = target + done},
                (Run){.data = from.values, .type = &element, .iso = from.iso, .first = source + done},
                length);
        for (size_t k = 0; to.present && k < length; k++)
            to.present[target + done + k] |= has_entry[k];
    }
}

INLINE void move_line(Cells to, Cells from, uint64_t row, Range columns, size_t size) {
    uint64_t start = line_start(to.layout, row);
    bool has_gaps = to.present || from.present;
    if (!has_gaps && from.iso) {
        fill_line(to.values + (start + columns.begin) * size, from.values, columns.end - columns.begin, size);
    } else if (!has_gaps && !from.layout.by_column) {
        memcpy(to.values + (start + columns.begin) * size,
               from.values + layout_position(from.layout, row, columns.begin) * size,
               (columns.end - columns.begin) * size);
    } else if (!from.layout.by_column && columns.end - columns.begin >= TRANSPOSED_SIDE) {
        move_past_gaps(to, start + columns.begin, from, layout_position(from.layout, row, columns.begin),
                       columns.end - columns.begin);
    } else {
        for (uint64_t column = columns.begin; column < columns.end; column++) {
            uint64_t source = layout_position(from.layout, row, column);
            if (!from.present || from.present[source])
                move_cell(to, start + column, from, source, size);
        }
    }
}

INLINE void move_sized(Cells to, Cells from, Range rows, Range columns, size_t size) {
    for (uint64_t row = rows.begin; row < rows.end; row++) {
        Range line = range_meet(columns, band_columns(to.layout.band, row, columns.end));
        if (line.begin < line.end)
            move_line(to, from, row, line, size);
    }
}

static void move_block(Cells to, Cells from, Range rows, Range columns) {
    switch (to.size) {
    case 1: move_sized(to, from, rows, columns, 1); break;
    case 2: move_sized(to, from, rows, columns, 2); break;
    case 4: move_sized(to, from, rows, columns, 4); break;
    case 8: move_sized(to, from, rows, columns, 8); break;
    default: move_sized(to, from, rows, columns, to.size); break;
    }
}

static void move_cells(Cells to, Cells from, const Storage *shape) {
    uint64_t rows = shape->row_count, columns = shape->column_count, width = TRANSPOSED_SIDE,
             height = TRANSPOSED_SIDE;
    if (!from.layout.by_column || (from.iso && !from.present)) {
        width = lesser(columns, STRAIGHT_BYTES / to.size);
        height = STRAIGHT_BYTES / to.size / width;
    }
    uint64_t across = divide_up(columns, width), blocks = across * divide_up(rows, height);
    // The threads take short runs of blocks in rotation, which shares a triangle evenly.
    PARALLEL_FOR(block, blocks, threads_for(storage_cells(shape) / 4), schedule(static, 8), {
        uint64_t row = block / across * height, column = block % across * width;
        move_block(to, from, (Range){row, lesser(row + height, rows)},
                   (Range){column, lesser(column + width, columns)});
    });
}

static void scatter(Cells to, Cells from, Pattern csr, uint64_t entries) {
    int parts = threads_for(entries);
    FOR_EACH_PART(part, parts, {
        Range range = range_part(entries, parts, part);
        for (uint64_t k = range.begin, line = pattern_line(csr, k); k < range.end; k++) {
            line = pattern_next_line(csr, line, k);
            uint64_t row = pattern_row_of(csr, line), column = index_at(csr.columns, k);
            if (band_holds(to.layout.band, row, column))
                move_cell(to, layout_position(to.layout, row, column), from, k, to.size);
        }
    });
}

void cells_copy_on_host(Scope *scope, const Storage *to, const Storage *from) {
    Cells source = source_on_host(scope, from), target = target_on_host(scope, to);
    Pattern pattern = host_pattern(scope, from);
    if (scope_failed(scope))
        return;
    if (storage_has_cells(from))
        move_cells(target, source, to);
    else
        scatter(target, source, pattern, from->entries);
}

void cells_copy_small_on_host(Scope *scope, const Storage *to, const Piece *pieces, size_t count) {
    Cells whole = target_on_host(scope, to), *sources = scope_array(scope, count, sizeof *sources);
    for (size_t k = 0; k < count && !scope_failed(scope); k++)
        sources[k] = source_on_host(scope, pieces[k].from);
    if (scope_failed(scope))
        return;
    PARALLEL_FOR(k, count, threads_for(storage_cells(to) / 4), schedule(dynamic, 8), {
        Cells target = whole, source = sources[k];
        Range rows = {0, pieces[k].from->row_count}, columns = {0, pieces[k].from->column_count};
        target.layout = layout_from(whole.layout, pieces[k].first_row, pieces[k].first_column);
        target.layout.band = band_meet(target.layout.band, source.layout.band);
        if (target.layout.by_column) {
            target.layout = layout_flipped(target.layout);
            source.layout = layout_flipped(source.layout);
            move_block(target, source, columns, rows);
        } else {
            move_block(target, source, rows, columns);
        }
    });
}
