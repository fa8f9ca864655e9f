// This multiplies matrices without gaps on the common semirings, after Goto and van de Geijn (ACM TOMS 2008).
// B is packed in slivers that lie along k, and so is A unless it is in row order. A tile of sums stays in
// vector registers while it passes over a segment of two slivers, and a thread's block of tiles reuses those
// segments from its cache. A complex product runs as a real one, as slivers.h explains.
#include "algo/mxm/mxm.h"

#include "algo/mxm/slivers.h"
#include "algo/mxm/typed_loops.h"
#include "base/threads.h"
#include "core/task/host.h"

// A tile fills three quarters of the vector registers.
enum { TILE_ROWS = 6, NARROW_TILE_BYTES = 64, WIDE_TILE_BYTES = 256 };
enum { TILES_DOWN = 16, BLOCK_BYTES = 512, SEGMENT_LENGTH = 512 };

// Each of a tile's rows of A starts at its own address, and goes on in steps of so many bytes.
typedef struct {
    const char *rows[TILE_ROWS];
    size_t step;
} Sliver;

// A tile is its rows of sums, one after another.
typedef void (*TileKernel)(char *tile, const Sliver *a, const char *b, uint64_t depth);

INLINE size_t tile_bytes_at(SimdLevel level) {
    return level == SIMD_WIDEST ? WIDE_TILE_BYTES : NARROW_TILE_BYTES;
}

INLINE Value add_product(Opcode add, Opcode multiply, TypeCode type, SimdLevel level, Value sum, Value a,
                         Value b) {
    if (add != OP_PLUS || multiply != OP_TIMES || !scalar_is_real(type) || level < SIMD_FIRST_WITH_FMA)
        return scalar_apply(add, type, sum, scalar_apply(multiply, type, a, b));
    return type == TYPE_FP32 ? value_of_fp32(fmaf(fp32_of(a), fp32_of(b), fp32_of(sum)))
                             : value_of_fp64(fma(fp64_of(a), fp64_of(b), fp64_of(sum)));
}

INLINE void update_tile(Opcode add, Opcode multiply, TypeCode type, SimdLevel level, char *restrict tile,
                        Sliver a, const char *restrict b, uint64_t depth) {
    size_t size = scalar_size(type), row_bytes = tile_bytes_at(level);
    for (uint64_t k = 0; k < depth; k++, b += row_bytes)
#pragma GCC unroll 6
        for (size_t row = 0; row < TILE_ROWS; row++)
#pragma omp simd
            for (size_t at = 0; at < row_bytes / size; at++) {
                char *sum = tile + row * row_bytes + at * size;
                scalar_store(type, sum,
                             add_product(add, multiply, type, level, scalar_load(type, sum),
                                         scalar_load(type, a.rows[row] + k * a.step),
                                         scalar_load(type, b + at * size)));
            }
}

// clang-format off
#define BIND(add, multiply, type) \
    SIMD_DEFINE_ALL(tile_##add##_##multiply##_##type, \
                    (char *restrict tile, const Sliver *restrict a, const char *restrict b, uint64_t depth), \
                    update_tile(OP_##add, OP_##multiply, TYPE_##type, level, tile, *a, b, depth))
#define LIST(add, multiply, type) SIMD_TABLE_ALL(tile_##add##_##multiply##_##type),
TYPED_SEMIRINGS(BIND)
static const TileKernel kernels[][SIMD_LEVELS] = {TYPED_SEMIRINGS(LIST)};
// clang-format on

typedef struct {
    TileKernel kernel;
    const char *a, *b;
    char *c;
    uint8_t *present;
    Layout layout;
    Band a_band, b_band; // These map a row or a column of C to its range of k.
    uint64_t rows, columns, inner, width;
    size_t size, row_bytes; // of a sum, and of a row of a tile
    bool a_is_packed;
    _Alignas(max_align_t) char neutral[TILE_ROWS * WIDE_TILE_BYTES];
} Operands;

// Returns the k for which that cell of C has a term.
static Range terms_of(const Operands *p, uint64_t row, uint64_t column) {
    return range_meet(band_columns(p->a_band, row, p->inner), band_columns(p->b_band, column, p->inner));
}

static void add_terms(const Operands *p, char *tile, uint64_t top, uint64_t left, Range terms) {
    Sliver a = {.step = p->a_is_packed ? TILE_ROWS * p->size : p->size};
    // Past the end of an A that is not packed, its last row stands in.
    for (uint64_t row = 0; row < TILE_ROWS; row++) {
        uint64_t start = p->a_is_packed ? top * p->inner + row : lesser(top + row, p->rows - 1) * p->inner;
        a.rows[row] = p->a + start * p->size + terms.begin * a.step;
    }
    p->kernel(tile, &a, p->b + (left * p->inner + terms.begin * p->width) * p->size, terms.end - terms.begin);
}

// At the edge of a triangle only some of the sums have a term, and the others keep what they had.
static void add_edge_terms(const Operands *p, char *tile, uint64_t top, uint64_t left, Range terms) {
    for (uint64_t k = terms.begin; k < terms.end; k++) {
        _Alignas(NARROW_TILE_BYTES) char added[TILE_ROWS * WIDE_TILE_BYTES];
        memcpy(added, tile, TILE_ROWS * p->row_bytes);
        add_terms(p, added, top, left, (Range){k, k + 1});
        Range rows =
            range_meet(band_columns(band_transposed(p->a_band), k, p->rows), (Range){top, top + TILE_ROWS});
        Range columns = range_meet(band_columns(band_transposed(p->b_band), k, p->columns),
                                   (Range){left, left + p->width});
        for (uint64_t row = rows.begin; row < rows.end && columns.begin < columns.end; row++) {
            size_t at = (row - top) * p->row_bytes + (columns.begin - left) * p->size;
            memcpy(tile + at, added + at, (columns.end - columns.begin) * p->size);
        }
    }
}

// Within the segment, `some` has the k for which any of the tile's sums has a term, and `all` those for which
// every sum has.
static void update_over(const Operands *p, char *tile, uint64_t top, uint64_t left, Range segment) {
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

static void store_tile(const Operands *p, const char *tile, uint64_t top, uint64_t left) {
    for (uint64_t row = top; row < lesser(top + TILE_ROWS, p->rows); row++) {
        Range columns =
            range_meet(band_columns(p->layout.band, row, p->columns), (Range){left, left + p->width});
        const char *sums = tile + (row - top) * p->row_bytes;
        if (!p->layout.by_column && !p->present && columns.begin == left) {
            memcpy(p->c + layout_position(p->layout, row, left) * p->size, sums,
                   (columns.end - left) * p->size);
            continue;
        }
        for (uint64_t column = columns.begin; column < columns.end; column++) {
            uint64_t cell = layout_position(p->layout, row, column);
            element_copy(p->c + cell * p->size, sums + (column - left) * p->size, p->size);
            if (p->present)
                p->present[cell] = terms_of(p, row, column).begin < terms_of(p, row, column).end;
        }
    }
}

static void multiply_block(const Operands *p, uint64_t top, uint64_t left) {
    _Alignas(NARROW_TILE_BYTES) char tiles[TILES_DOWN * TILE_ROWS * BLOCK_BYTES];
    uint64_t down = lesser(TILES_DOWN, divide_up(p->rows - top, TILE_ROWS));
    uint64_t count = down * lesser(BLOCK_BYTES / p->row_bytes, divide_up(p->columns - left, p->width));
    for (uint64_t k = 0; k < p->inner; k += SEGMENT_LENGTH)
        for (uint64_t t = 0; t < count; t++) {
            uint64_t row = top + t % down * TILE_ROWS, column = left + t / down * p->width;
            char *tile = tiles + t * TILE_ROWS * p->row_bytes;
            if (k == 0)
                memcpy(tile, p->neutral, TILE_ROWS * p->row_bytes);
            update_over(p, tile, row, column, (Range){k, k + SEGMENT_LENGTH});
            if (k + SEGMENT_LENGTH >= p->inner)
                store_tile(p, tile, row, column);
        }
}

// A result that would fill under half of a wide tile is faster in narrow ones.
static SimdLevel level_for(const Storage *c) {
    SimdLevel level = simd_level();
    return level == SIMD_WIDEST && c->column_count <= WIDE_TILE_BYTES / 2 / c->type->size ? SIMD_WIDE : level;
}

static Operands prepare(Scope *scope, const Request *request, const Storage *a, const Storage *b,
                        const Storage *c) {
    TypeCode type = scalar_part_type(c->type->code);
    SimdLevel level = level_for(c);
    size_t size = scalar_size(type), parts = c->type->size / size;
    Operands p = {.kernel = kernels[typed_semiring_on(request, type)][level],
                  .c = host_write(scope, c->values),
                  .present = host_write(scope, c->present),
                  .layout = storage_layout(c),
                  .a_band = storage_layout(a).band,
                  .b_band = band_transposed(storage_layout(b).band),
                  .rows = c->row_count,
                  .columns = parts * c->column_count,
                  .inner = parts * b->row_count,
                  .width = tile_bytes_at(level) / size,
                  .size = size,
                  .row_bytes = tile_bytes_at(level),
                  .a_is_packed = !storage_is_full(a) || a->iso};
    if (parts > 1) {
        p.layout = layout_of_format(GN_FORMAT_DENSE_BY_ROW, p.rows, p.columns);
        p.a_band = p.b_band = band_of_part(GN_PART_WHOLE);
    }
    Storage flipped_a = storage_flipped(*a);
    p.a = p.a_is_packed ? slivers_of(scope, &flipped_a, TILE_ROWS) : host_read(scope, a->values);
    p.b = (parts > 1 ? slivers_of_complex : slivers_of)(scope, b, p.width);
    for (size_t at = 0; at < TILE_ROWS * p.row_bytes; at += size)
        scalar_store(type, p.neutral + at, scalar_neutral(request->add.opcode, type));
    return p;
}

static Result run(Scope *scope, const Request *given) {
    Request prepared = *given, *request = &prepared;
    Storage a = mxm_a_as_read(scope, request), b = mxm_b_as_read(scope, request);
    if (scalar_is_complex(request->add.z->code)) {
        request->format = GN_FORMAT_DENSE_BY_ROW;
        a = operand_plain(scope, &a);
    }
    if (mxm_has_every_cell(&b))
        b = operand_plain(scope, &b);
    Storage c = mxm_dense_result(scope, request);
    if (scope_failed(scope))
        return (Result){0};
    Operands p = prepare(scope, request, &a, &b, &c);
    if (scope_failed(scope))
        return (Result){0};
    uint64_t height = (uint64_t)TILE_ROWS * TILES_DOWN, width = BLOCK_BYTES / p.size;
    uint64_t down = divide_up(p.rows, height), blocks = down * divide_up(p.columns, width);
    PARALLEL_FOR(block, blocks, threads_for(work_of_estimate(mxm_products(request) / 16)), schedule(dynamic),
                 multiply_block(&p, block % down * height, block / down * width));
    return result_of(c);
}

static bool accepts(const Request *request) {
    const Storage *a = &request->a, *b = &request->b;
    if (scalar_is_complex(request->add.z->code))
        return mxm_is_plus_times(request) && mxm_has_every_cell(a) && mxm_has_every_cell(b) && !a->iso &&
               !b->iso;
    return storage_has_cells(a) && storage_has_cells(b) && !a->present && !b->present &&
           typed_semiring_of(request) != NOT_TYPED;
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
