// This multiplies matrices without gaps on the common semirings, after Goto and van de Geijn (ACM TOMS 2008).
// A and B are packed in slivers that lie along k. A tile of sums stays in vector registers while it passes
// over a segment of two slivers, and a thread's block of tiles reuses those segments from its cache. An A in
// row order that meets few columns of B would not repay packing, and is read where it lies.
#include "algo/mxm/mxm.h"

#include "algo/mxm/typed_loops.h"
#include "base/threads.h"
#include "core/task/host.h"

enum { TILE_ROWS = 6, TILE_BYTES = 64, TILES_DOWN = 16, TILES_ACROSS = 8, SEGMENT_LENGTH = 256 };
enum { MOST_COLUMNS_UNPACKED = 512 };

typedef struct {
    _Alignas(TILE_BYTES) char rows[TILE_ROWS][TILE_BYTES];
} Tile;

// Each of a tile's rows of A starts at its own address, and goes on in steps of so many bytes.
typedef struct {
    const char *rows[TILE_ROWS];
    size_t step;
} Sliver;

typedef void (*TileKernel)(Tile *tile, const Sliver *a, const char *b, uint64_t depth);

INLINE void update_tile(Opcode add, Opcode multiply, TypeCode type, Tile *restrict tile, Sliver a,
                        const char *restrict b, uint64_t depth) {
    size_t size = scalar_size(type);
    for (uint64_t k = 0; k < depth; k++, b += TILE_BYTES)
#pragma GCC unroll 6
        for (size_t row = 0; row < TILE_ROWS; row++)
#pragma omp simd
            for (size_t at = 0; at < TILE_BYTES / size; at++) {
                char *sum = tile->rows[row] + at * size;
                Value product = scalar_apply(multiply, type, scalar_load(type, a.rows[row] + k * a.step),
                                             scalar_load(type, b + at * size));
                scalar_store(type, sum, scalar_apply(add, type, scalar_load(type, sum), product));
            }
}

// clang-format off
#define BIND(add, multiply, type) \
    SIMD_DEFINE(tile_##add##_##multiply##_##type, \
                (Tile *restrict tile, const Sliver *restrict a, const char *restrict b, uint64_t depth), \
                update_tile(OP_##add, OP_##multiply, TYPE_##type, tile, *a, b, depth))
#define LIST(add, multiply, type) SIMD_TABLE(tile_##add##_##multiply##_##type),
TYPED_SEMIRINGS(BIND)
static const TileKernel kernels[][SIMD_LEVELS] = {TYPED_SEMIRINGS(LIST)};
// clang-format on

// Each sliver has `width` columns of the operand, row after row, with zeros where it has no cell.
static const char *pack(Scope *scope, const Storage *operand, uint64_t width) {
    static const uint64_t zero;
    uint64_t inner = operand->row_count, slivers = divide_up(operand->column_count, width);
    size_t size = operand->type->size;
    Layout layout = storage_layout(operand);
    Run values = host_read_values(scope, operand);
    uint64_t count = saturated_product(slivers * width, inner);
    char *packed = scope_array(scope, count, size);
    if (scope_failed(scope))
        return NULL;
#pragma omp parallel for num_threads(threads_for(count))
    for (uint64_t line = 0; line < slivers * inner; line++) {
        uint64_t k = line % inner, first = line / inner * width;
        Range cells = band_columns(layout.band, k, operand->column_count);
        for (uint64_t column = first; column < first + width; column++) {
            bool has_cell = column >= cells.begin && column < cells.end;
            const void *value = has_cell ? run_element(&values, layout_position(layout, k, column)) : &zero;
            element_copy(packed + (line * width + column - first) * size, value, size);
        }
    }
    return packed;
}

typedef struct {
    TileKernel kernel;
    const char *a, *b;
    char *c;
    uint8_t *present;
    Layout layout;
    Band a_band, b_band; // These map a row or a column of C to its range of k.
    uint64_t rows, columns, inner, width;
    size_t size;
    bool a_is_packed;
    Tile neutral;
} Operands;

// Returns the k for which that cell of C has a term.
static Range terms_of(const Operands *p, uint64_t row, uint64_t column) {
    return range_meet(band_columns(p->a_band, row, p->inner), band_columns(p->b_band, column, p->inner));
}

static void add_terms(const Operands *p, Tile *tile, uint64_t top, uint64_t left, Range terms) {
    Sliver a = {.step = p->a_is_packed ? TILE_ROWS * p->size : p->size};
    // Past the end of an A that is not packed, its last row stands in.
    for (uint64_t row = 0; row < TILE_ROWS; row++) {
        uint64_t start = p->a_is_packed ? top * p->inner + row : lesser(top + row, p->rows - 1) * p->inner;
        a.rows[row] = p->a + start * p->size + terms.begin * a.step;
    }
    p->kernel(tile, &a, p->b + (left * p->inner + terms.begin * p->width) * p->size, terms.end - terms.begin);
}

// At the edge of a triangle only some of the sums have a term, and the others keep what they had.
static void add_edge_terms(const Operands *p, Tile *tile, uint64_t top, uint64_t left, Range terms) {
    for (uint64_t k = terms.begin; k < terms.end; k++) {
        Tile added = *tile;
        add_terms(p, &added, top, left, (Range){k, k + 1});
        Range rows =
            range_meet(band_columns(band_transposed(p->a_band), k, p->rows), (Range){top, top + TILE_ROWS});
        Range columns = range_meet(band_columns(band_transposed(p->b_band), k, p->columns),
                                   (Range){left, left + p->width});
        for (uint64_t row = rows.begin, at = (columns.begin - left) * p->size;
             row < rows.end && columns.begin < columns.end; row++)
            memcpy(tile->rows[row - top] + at, added.rows[row - top] + at,
                   (columns.end - columns.begin) * p->size);
    }
}

// Within the segment, `some` has the k for which any of the tile's sums has a term, and `all` those for which
// every sum has.
static void update_over(const Operands *p, Tile *tile, uint64_t top, uint64_t left, Range segment) {
    uint64_t bottom = lesser(top + TILE_ROWS, p->rows) - 1, right = lesser(left + p->width, p->columns) - 1;
    Range first_row = band_columns(p->a_band, top, p->inner);
    Range last_row = band_columns(p->a_band, bottom, p->inner);
    Range first_column = band_columns(p->b_band, left, p->inner);
    Range last_column = band_columns(p->b_band, right, p->inner);
    Range some = range_meet(segment, range_meet((Range){first_row.begin, last_row.end},
                                                (Range){first_column.begin, last_column.end}));
    Range all =
        range_meet(some, range_meet(range_meet(first_row, last_row), range_meet(first_column, last_column)));
    add_edge_terms(p, tile, top, left, range_meet(some, (Range){0, all.begin}));
    if (all.begin < all.end)
        add_terms(p, tile, top, left, all);
    add_edge_terms(p, tile, top, left, (Range){all.end, some.end});
}

static void store_tile(const Operands *p, const Tile *tile, uint64_t top, uint64_t left) {
    for (uint64_t row = top; row < lesser(top + TILE_ROWS, p->rows); row++) {
        Range columns =
            range_meet(band_columns(p->layout.band, row, p->columns), (Range){left, left + p->width});
        if (!p->layout.by_column && !p->present && columns.end - columns.begin == p->width) {
            memcpy(p->c + layout_position(p->layout, row, left) * p->size, tile->rows[row - top], TILE_BYTES);
            continue;
        }
        for (uint64_t column = columns.begin; column < columns.end; column++) {
            uint64_t cell = layout_position(p->layout, row, column);
            element_copy(p->c + cell * p->size, tile->rows[row - top] + (column - left) * p->size, p->size);
            if (p->present)
                p->present[cell] = terms_of(p, row, column).begin < terms_of(p, row, column).end;
        }
    }
}

static void multiply_block(const Operands *p, uint64_t top, uint64_t left) {
    Tile tiles[TILES_ACROSS * TILES_DOWN];
    uint64_t down = lesser(TILES_DOWN, divide_up(p->rows - top, TILE_ROWS));
    uint64_t count = down * lesser(TILES_ACROSS, divide_up(p->columns - left, p->width));
    for (uint64_t k = 0; k < p->inner; k += SEGMENT_LENGTH)
        for (uint64_t t = 0; t < count; t++) {
            uint64_t row = top + t % down * TILE_ROWS, column = left + t / down * p->width;
            if (k == 0)
                tiles[t] = p->neutral;
            update_over(p, &tiles[t], row, column, (Range){k, k + SEGMENT_LENGTH});
            if (k + SEGMENT_LENGTH >= p->inner)
                store_tile(p, &tiles[t], row, column);
        }
}

static Result run(Scope *scope, const Request *request) {
    Storage a = mxm_a_as_read(scope, request), b = mxm_b_as_read(scope, request),
            c = mxm_dense_result(scope, request);
    Type *type = request->add.z;
    if (scope_failed(scope))
        return (Result){0};
    Band a_band = storage_layout(&a).band;
    bool packs_a = !storage_is_full(&a) || a.iso || c.column_count > MOST_COLUMNS_UNPACKED;
    a = storage_flipped(a);
    Operands p = {.a_band = a_band,
                  .b_band = band_transposed(storage_layout(&b).band),
                  .kernel = kernels[typed_semiring_of(request)][simd_level()],
                  .layout = storage_layout(&c),
                  .rows = c.row_count,
                  .columns = c.column_count,
                  .inner = b.row_count,
                  .width = TILE_BYTES / type->size,
                  .size = type->size,
                  .a_is_packed = packs_a};
    p.a = packs_a ? pack(scope, &a, TILE_ROWS) : host_read(scope, a.values);
    p.b = pack(scope, &b, p.width);
    p.c = host_write(scope, c.values);
    p.present = host_write(scope, c.present);
    if (scope_failed(scope))
        return (Result){0};
    for (size_t at = 0; at < sizeof p.neutral; at += p.size)
        scalar_store(type->code, (char *)&p.neutral + at, scalar_neutral(request->add.opcode, type->code));
    uint64_t height = (uint64_t)TILE_ROWS * TILES_DOWN, width = p.width * TILES_ACROSS;
    uint64_t down = divide_up(p.rows, height), blocks = down * divide_up(p.columns, width);
#pragma omp parallel for num_threads(threads_for(work_of_estimate(mxm_products(request) / 16))) \
    schedule(dynamic)
    for (uint64_t block = 0; block < blocks; block++)
        multiply_block(&p, block % down * height, block / down * width);
    return result_of(c);
}

static bool accepts(const Request *request) {
    return storage_has_cells(&request->a) && storage_has_cells(&request->b) && !request->a.present &&
           !request->b.present && typed_semiring_of(request) != NOT_TYPED;
}

static Cost cost(const Request *request) {
    return (Cost){.bytes = (double)request->add.z->size *
                           ((double)request->a.entries + (double)request->b.entries),
                  .products = mxm_products(request),
                  .launches = 3};
}

const Implementation mxm_blocks_cpu = {
    .name = "mxm_blocks_cpu",
    .description =
        "Packed, register-tiled product of dense or packed matrices without gaps, on common semirings",
    .operation = OPERATION_MXM,
    .format = "dense",
    .backend = BACKEND_CPU,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
