// This multiplies two full real matrices on plus-times, by the kernel of tensor.cl. Its blocks are as narrow
// as C is, and it reads A in either order, so a tall operand crosses the memory bus once.
#include "algo/mxm/mxm.h"

#include "core/task/launch.h"

extern const KernelFile tensor_cl;

enum { LANES = 32, PATCH_ROWS = 8, PATCH_COLUMNS = 16, WIDEST_THIN_BLOCK = 64 };
enum { FEWEST_STEPS = 32, GROUPS_PER_UNIT = 2 };

// These are the constants that tensor.cl describes.
typedef struct {
    uint32_t down, across, warps_down, warps_across;
    bool overlaps_steps;
} Shape;

// Only compute capability 9 multiplies doubles there as fast as it does floats elsewhere.
static bool has_tensor_cores(void) {
    return device_tuning()->use_ptx && opencl_device() && opencl_device()->ptx_generation == 9;
}

// The widest shapes take all of an item's 255 registers. A double that is being fetched needs two of them,
// which leaves room for fewer patches.
static Shape shape_for(const Storage *c) {
    uint64_t columns = c->column_count;
    if (has_tensor_cores() && columns > WIDEST_THIN_BLOCK)
        return (Shape){c->type->size == sizeof(float) ? 8 : 6, 2, 2, 4, true};
    uint32_t most_warps = group_size_within_device(device_tuning()->product_group) / LANES;
    Shape shape = {
        .down = 4, .across = columns > 16 ? 2 : 1, .warps_across = columns > 32 && most_warps > 1 ? 2 : 1};
    shape.warps_down = (uint32_t)lesser(4, most_warps / shape.warps_across);
    return shape;
}

// With few blocks, slices of the inner dimension make enough groups to fill the device.
static uint64_t slice_length_for(uint64_t blocks, uint64_t inner) {
    uint64_t slices = greater((uint64_t)opencl_device()->info.compute_units * GROUPS_PER_UNIT / blocks, 1);
    uint64_t shortest = (uint64_t)FEWEST_STEPS * device_tuning()->product_depth;
    return divide_up(divide_up(inner, slices), shortest) * shortest;
}

static bool has_straight_lines(const Storage *operand) {
    Layout layout = storage_layout(operand);
    return !operand->iso && !layout.curve && layout.stride <= UINT32_MAX;
}

static bool has_aligned_pairs(const Storage *operand) {
    Layout layout = storage_layout(operand);
    return (layout.offset | layout.stride | (layout.by_column ? operand->row_count : operand->column_count)) %
               2 ==
           0;
}

static Storage new_rows(Scope *scope, Type *type, uint64_t rows, uint64_t columns) {
    Storage model = storage_empty(type, rows, columns);
    return cells_new(scope, &model, layout_of_format(GN_FORMAT_DENSE_BY_ROW, rows, columns), false);
}

static Storage copied_to_rows(Scope *scope, const Storage *operand) {
    Storage copy = new_rows(scope, operand->type, operand->row_count, operand->column_count);
    cells_copy(scope, &copy, operand);
    return copy;
}

// C and B are in row order.
static void multiply(Scope *scope, const Storage *c, const Storage *a, const Storage *b) {
    Shape shape = shape_for(c);
    uint64_t rows = c->row_count, columns = c->column_count, inner = b->row_count;
    uint64_t across = divide_up(columns, (uint64_t)shape.warps_across * shape.across * PATCH_COLUMNS);
    uint64_t blocks = across * divide_up(rows, (uint64_t)shape.warps_down * shape.down * PATCH_ROWS);
    uint64_t slice_length = slice_length_for(blocks, inner), slices = divide_up(inner, slice_length);
    Storage products = slices > 1 ? new_rows(scope, c->type, slices * rows, columns) : *c;
    Recipe recipe = {.file = &tensor_cl, .group_size = shape.warps_down * shape.warps_across * LANES};
    recipe_type(&recipe, "element_t", c->type);
    recipe_type(&recipe, "sum_t", has_tensor_cores() ? BUILTIN(FP64) : c->type);
    recipe_number(&recipe, "USES_TENSOR_CORES", has_tensor_cores());
    recipe_number(&recipe, "DOWN", shape.down);
    recipe_number(&recipe, "ACROSS", shape.across);
    recipe_number(&recipe, "WARPS_ACROSS", shape.warps_across);
    recipe_number(&recipe, "OVERLAPS_STEPS", shape.overlaps_steps);
    recipe_number(&recipe, "A_IS_BY_COLUMN", storage_layout(a).by_column != 0);
    recipe_number(&recipe, "HAS_ALIGNED_PAIRS",
                  has_aligned_pairs(a) && has_aligned_pairs(b) && has_aligned_pairs(c));
    LAUNCH(scope, &recipe, "multiply_patches", blocks * slices, writes(products.values), layout_of(&products),
           reads(a->values), layout_of(a), reads(b->values), layout_of(b), number(rows), number(columns),
           number(inner), number(across), number(blocks), number(slice_length));
    LAUNCH(scope, &recipe, "add_slice_products", slices > 1 ? groups_for(rows * columns) : 0,
           writes(c->values), layout_of(c), reads(products.values), number(rows * columns), number(columns),
           number(slices));
}

static Result run(Scope *scope, const Request *request) {
    Storage a = mxm_a_as_read(scope, request), b = mxm_b_as_read(scope, request),
            result = mxm_dense_result(scope, request), c = result;
    if (scope_failed(scope))
        return (Result){0};
    // A product in column order is C' = B' A' in row order.
    if (storage_layout(&c).by_column) {
        Storage flipped_a = storage_flipped(a);
        a = storage_flipped(b);
        b = flipped_a;
        c = storage_flipped(c);
    }
    if (!has_straight_lines(&a))
        a = copied_to_rows(scope, &a);
    if (!has_straight_lines(&b) || storage_layout(&b).by_column)
        b = copied_to_rows(scope, &b);
    if (!scope_failed(scope))
        multiply(scope, &c, &a, &b);
    return result_of(result);
}

static bool accepts(const Request *request) {
    const Storage *a = &request->a, *b = &request->b;
    TypeCode type = request->add.z->code;
    return mxm_has_every_cell(a) && mxm_has_every_cell(b) && mxm_is_plus_times(request) &&
           (type == TYPE_FP32 || type == TYPE_FP64) &&
           (a->row_count | a->column_count | b->column_count) <= INT32_MAX;
}

// Without tensor cores it has half the speed of mxm_blocks_opencl, unless that entry's square blocks would be
// mostly empty, or too few to fill the device.
static bool is_the_faster(const Request *request) {
    enum { FEWEST_THIN_PRODUCTS = 1 << 24 };
    uint64_t rows = request->a.row_count, columns = request->b.column_count;
    bool is_thin = columns <= WIDEST_THIN_BLOCK || rows * columns <= 16 * request->b.row_count;
    return has_tensor_cores() || (is_thin && mxm_products(request) >= FEWEST_THIN_PRODUCTS);
}

static Cost cost(const Request *request) {
    double cells = (double)request->a.entries + (double)request->b.entries +
                   (double)request->a.row_count * (double)request->b.column_count;
    return (Cost){.bytes = 2 * (double)request->add.z->size * cells,
                  .products = (is_the_faster(request) ? 0.9 : 2) * mxm_products(request),
                  .launches = 2};
}

const Implementation mxm_tensor_opencl = {
    .name = "mxm_tensor_opencl",
    .description = "Product of full real matrices on plus-times, on tensor cores where there are any",
    .operation = OPERATION_MXM,
    .format = "dense",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
