// Full matrices on the common semirings, after Goto and van de Geijn (2008). A and B are packed in slivers
// that lie along k. A tile of sums stays in vector registers while it passes over a stretch of two slivers,
// and a thread's block of tiles reuses those stretches from its cache.
#include "algo/mxm/mxm.h"

#include "base/threads.h"
#include "core/host.h"

enum { TILE_ROWS = 6, TILE_BYTES = 64, TILES_DOWN = 16, TILES_ACROSS = 8, STRETCH = 256 };

typedef struct {
    _Alignas(TILE_BYTES) char rows[TILE_ROWS][TILE_BYTES];
} Tile;

typedef void (*TileKernel)(Tile *tile, const char *a, const char *b, uint64_t depth);

INLINE void update_tile(Opcode add, Opcode multiply, TypeCode type, Tile *restrict tile,
                        const char *restrict a, const char *restrict b, uint64_t depth) {
    size_t size = scalar_size(type);
    for (uint64_t k = 0; k < depth; k++, a += TILE_ROWS * size, b += TILE_BYTES)
#pragma GCC unroll 6
        for (size_t row = 0; row < TILE_ROWS; row++)
#pragma omp simd
            for (size_t at = 0; at < TILE_BYTES / size; at++) {
                char *sum = tile->rows[row] + at * size;
                Value product = scalar_apply(multiply, type, scalar_load(type, a + row * size),
                                             scalar_load(type, b + at * size));
                scalar_store(type, sum, scalar_apply(add, type, scalar_load(type, sum), product));
            }
}

#ifdef __x86_64__
#define WIDE __attribute__((target("avx2")))
#define HAS_WIDE __builtin_cpu_supports("avx2")
#else
#define WIDE
#define HAS_WIDE false
#endif

// clang-format off
#define IN_SIGNED(X, add, multiply) X(add, multiply, FP32) X(add, multiply, FP64) X(add, multiply, INT32) X(add, multiply, INT64)
#define SEMIRINGS(X) IN_SIGNED(X, PLUS, TIMES) IN_SIGNED(X, MIN, PLUS) IN_SIGNED(X, MAX, PLUS) X(MAX, MIN, BOOL)
#define BIND_AS(attribute, name, add, multiply, type) \
    attribute static void name(Tile *restrict tile, const char *restrict a, const char *restrict b, uint64_t depth) { \
        update_tile(OP_##add, OP_##multiply, TYPE_##type, tile, a, b, depth); \
    }
#define BIND(add, multiply, type) BIND_AS(, narrow_##add##_##multiply##_##type, add, multiply, type) \
    BIND_AS(WIDE, wide_##add##_##multiply##_##type, add, multiply, type)
#define LIST(add, multiply, type) \
    {OP_##add, OP_##multiply, TYPE_##type, narrow_##add##_##multiply##_##type, wide_##add##_##multiply##_##type},
SEMIRINGS(BIND)
static const struct { Opcode add, multiply; TypeCode type; TileKernel narrow, wide; } kernels[] = {SEMIRINGS(LIST)};
// clang-format on

static TileKernel kernel_for(const Task *task) {
    for (size_t k = 0; k < sizeof kernels / sizeof kernels[0]; k++)
        if (kernels[k].add == task->add.opcode && kernels[k].multiply == task->op.opcode &&
            kernels[k].type == task->op.x->code)
            return HAS_WIDE ? kernels[k].wide : kernels[k].narrow;
    return NULL;
}

// Each sliver has `width` columns of the operand, row after row. The last repeats the last column.
static const char *pack(Task *task, const Storage *operand, uint64_t width) {
    uint64_t inner = operand->row_count, slivers = divide_up(operand->column_count, width);
    size_t size = operand->type->size;
    Layout layout = storage_layout(operand);
    Run values = host_read_values(task, operand);
    char *packed = task_array(task, slivers * width * inner, size);
    if (task_failed(task))
        return NULL;
#pragma omp parallel for num_threads(threads_for(slivers *width *inner))
    for (uint64_t line = 0; line < slivers * inner; line++)
        for (uint64_t k = line % inner, first = line / inner * width, at = 0; at < width; at++)
            element_copy(packed + (line * width + at) * size,
                         run_element(&values, layout_position(layout, k,
                                                              lesser(first + at, operand->column_count - 1))),
                         size);
    return packed;
}

typedef struct {
    TileKernel kernel;
    const char *a, *b;
    char *c;
    Layout layout;
    uint64_t rows, columns, inner, width;
    size_t size;
    Tile neutral;
} Product;

static void store_tile(const Product *p, const Tile *tile, uint64_t top, uint64_t left) {
    for (uint64_t row = top; row < lesser(top + TILE_ROWS, p->rows); row++)
        for (uint64_t column = left; column < lesser(left + p->width, p->columns); column++)
            element_copy(p->c + layout_position(p->layout, row, column) * p->size,
                         tile->rows[row - top] + (column - left) * p->size, p->size);
}

static void multiply_block(const Product *p, uint64_t top, uint64_t left) {
    Tile tiles[TILES_ACROSS * TILES_DOWN];
    uint64_t down = lesser(TILES_DOWN, divide_up(p->rows - top, TILE_ROWS));
    uint64_t count = down * lesser(TILES_ACROSS, divide_up(p->columns - left, p->width));
    for (uint64_t k = 0; k < p->inner; k += STRETCH)
        for (uint64_t t = 0; t < count; t++) {
            uint64_t row = top + t % down * TILE_ROWS, column = left + t / down * p->width;
            if (k == 0)
                tiles[t] = p->neutral;
            p->kernel(&tiles[t], p->a + (row * p->inner + k * TILE_ROWS) * p->size,
                      p->b + (column * p->inner + k * p->width) * p->size, lesser(STRETCH, p->inner - k));
            if (k + STRETCH >= p->inner)
                store_tile(p, &tiles[t], row, column);
        }
}

static void run(Task *task) {
    Storage a = mxm_factor(task, false), b = mxm_factor(task, true), c = mxm_result(task);
    Type *type = task->add.z;
    if (task_failed(task))
        return;
    a = storage_flipped(a);
    Product p = {.kernel = kernel_for(task),
                 .layout = storage_layout(&c),
                 .rows = c.row_count,
                 .columns = c.column_count,
                 .inner = b.row_count,
                 .width = TILE_BYTES / type->size,
                 .size = type->size};
    p.a = pack(task, &a, TILE_ROWS);
    p.b = pack(task, &b, p.width);
    p.c = host_write(task, c.values);
    if (task_failed(task))
        return;
    for (size_t at = 0; at < sizeof p.neutral; at += p.size)
        scalar_store(type->code, (char *)&p.neutral + at, scalar_neutral(task->add.opcode, type->code));
    uint64_t height = (uint64_t)TILE_ROWS * TILES_DOWN, width = p.width * TILES_ACROSS;
    uint64_t down = divide_up(p.rows, height), blocks = down * divide_up(p.columns, width);
#pragma omp parallel for num_threads(threads_for((uint64_t)fmin(mxm_products(task) / 16, 1e15))) \
    schedule(dynamic)
    for (uint64_t block = 0; block < blocks; block++)
        multiply_block(&p, block % down * height, block / down * width);
    task->result = c;
}

static bool is_whole(const Storage *storage) {
    return storage_has_cells(storage) && !storage->present &&
           band_covers(storage_layout(storage).band, band_of_part(GN_WHOLE), storage->row_count,
                       storage->column_count);
}

static bool accepts(const Task *task) {
    return is_whole(&task->a) && is_whole(&task->b) && kernel_for(task);
}

static Cost cost(const Task *task) {
    return (Cost){.bytes = (double)task->add.z->size * ((double)task->a.entries + (double)task->b.entries),
                  .products = mxm_products(task),
                  .launches = 3};
}

const Implementation mxm_blocks_cpu = {
    .name = "mxm_blocks_cpu",
    .description = "Packed, register-tiled product of full matrices, on the common semirings",
    .operation = OPERATION_MXM,
    .format = "dense",
    .place = PLACE_CPU,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
