// This multiplies two dense or packed matrices by the register-tiled kernel of blocks.cl. An operand whose
// layout does not suit the kernel is copied first, which costs n^2 steps beside the product's n^3, and lets
// one kernel serve every format.
#include "algo/mxm/mxm.h"

#include "algo/primitives/primitives.h"
#include "core/task/launch.h"

extern const KernelFile blocks_cl;

enum { LOCAL_BYTES = 32 << 10, QUAD_BYTES = 16, FEWEST_ACROSS = 8 };

// These are the constants that blocks.cl describes.
typedef struct {
    uint32_t side, depth, across, quad;
    uint32_t items; // A group has this many items.
} Shape;

static Shape shape_for(const Request *request, const Storage *a, const Storage *b) {
    size_t a_size = a->values ? a->type->size : b->type->size, b_size = b->values ? b->type->size : a_size;
    size_t widest = greater(greater(a_size, b_size), request->add.z->size);
    Shape shape = {.side = device_tuning()->product_side,
                   .depth = device_tuning()->product_depth,
                   .across = FEWEST_ACROSS,
                   .quad = 1,
                   .items = group_size_within_device(device_tuning()->product_group)};
    // The sums of an item must fit its registers, of which wide values need more to compute with.
    size_t register_bytes = widest > sizeof(double) ? 256 : 512;
    while (shape.side > 1 && (size_t)shape.side * shape.side * widest > register_bytes)
        shape.side /= 2;
    while (shape.across * shape.across < shape.items)
        shape.across *= 2;
    if (a_size == b_size && (a_size == 4 || a_size == 8) && shape.side * a_size >= QUAD_BYTES)
        shape.quad = (uint32_t)(QUAD_BYTES / a_size);
    // Two pairs of panels must fit local memory.
    size_t row_bytes = (size_t)shape.side * (shape.items / shape.across * a_size + shape.across * b_size);
    while (shape.depth > 1 && 2 * row_bytes * shape.depth > LOCAL_BYTES)
        shape.depth /= 2;
    return shape;
}

// Returns the operand in row order, with rows of whole quads, and zeros wherever there is no entry.
static Storage in_quads(Scope *scope, Storage operand, uint32_t quad) {
    static const Slot zero;
    Layout layout = storage_layout(&operand);
    uint64_t stride = divide_up(operand.column_count, quad) * quad;
    bool is_whole = !operand.present && storage_cells(&operand) == operand.row_count * stride;
    bool layout_suits = !operand.iso && !layout.by_column && !layout.curve &&
                        (layout.offset | layout.stride) % quad == 0 && layout.stride <= UINT32_MAX;
    if (scope_failed(scope) || (is_whole && layout_suits))
        return operand;
    Storage model = operand;
    model.iso = !operand.values;
    Storage copy =
        cells_new(scope, &model, (Layout){.stride = stride, .band = layout.band}, operand.present != NULL);
    if (copy.values && !is_whole)
        fill(scope, copy.values, &zero);
    cells_copy(scope, &copy, &operand);
    return copy;
}

static Result run(Scope *scope, const Request *request) {
    Storage a = mxm_a_as_read(scope, request), b = mxm_b_as_read(scope, request),
            c = mxm_dense_result(scope, request);
    if (scope_failed(scope))
        return (Result){0};
    Shape shape = shape_for(request, &a, &b);
    a = in_quads(scope, storage_flipped(a), shape.quad);
    b = in_quads(scope, b, shape.quad);
    if (scope_failed(scope))
        return (Result){0};
    TypeCode sum = request->add.z->code;
    Recipe recipe = mxm_recipe(request, &blocks_cl, &a, &b);
    recipe.group_size = shape.items;
    recipe_number(&recipe, "SIDE", shape.side);
    recipe_number(&recipe, "DEPTH", shape.depth);
    recipe_number(&recipe, "ACROSS", shape.across);
    recipe_number(&recipe, "QUAD", shape.quad);
    recipe_number(&recipe, "READS_A", a.values != NULL);
    recipe_number(&recipe, "READS_B", b.values != NULL);
    recipe_number(&recipe, "IS_REAL",
                  (sum == TYPE_FP32 || sum == TYPE_FP64) && a.type->code <= TYPE_FP64 &&
                      b.type->code <= TYPE_FP64);
    recipe_number(&recipe, "IS_DOUBLE_PLUS_TIMES", sum == TYPE_FP64 && mxm_is_plus_times(request));
    uint64_t across = divide_up(c.column_count, (uint64_t)shape.across * shape.side);
    uint64_t down = divide_up(c.row_count, (uint64_t)shape.items / shape.across * shape.side);
    LAUNCH(scope, &recipe, "multiply_blocks", across * down, writes(c.values), writes(c.present),
           layout_of(&c), reads(a.values), reads(a.present), layout_of(&a), reads(b.values), reads(b.present),
           layout_of(&b), number(c.row_count), number(c.column_count), number(b.row_count), number(across));
    return result_of(c);
}

static bool accepts(const Request *request) {
    const Storage *a = &request->a;
    return storage_has_cells(a) && storage_has_cells(&request->b) &&
           (a->row_count | a->column_count | request->b.column_count) <= INT32_MAX;
}

static Cost cost(const Request *request) {
    double cells = (double)request->a.entries + (double)request->b.entries +
                   (double)request->a.row_count * (double)request->b.column_count;
    // With gaps, no step is clean.
    double slowdown = request->a.present || request->b.present ? 32 : 1;
    return (Cost){.bytes = 2 * (double)request->add.z->size * cells,
                  .products = slowdown * mxm_products(request),
                  .launches = 2};
}

const Implementation mxm_blocks_opencl = {
    .name = "mxm_blocks_opencl",
    .description = "Register-tiled product of dense or packed matrices, on any semiring",
    .operation = OPERATION_MXM,
    .format = "dense",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
