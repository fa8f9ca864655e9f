// This multiplies a CSR matrix by a dense or packed one: C(i,:) = the sum over the entries A(i,k) of
// op(A(i,k), B(k,:)). Work is split by entries and not by rows (after Yang, Buluc and Owens, Euro-Par 2018);
// chunks.cl says how.
#include "algo/mxm/mxm.h"

#include "algo/mxv/mxv.h"
#include "core/task/launch.h"

extern const KernelFile chunks_cl;

enum { LOCAL_BYTES = 30 << 10, LARGEST_TEAM = 32, QUAD_BYTES = 16, WIDEST_UNROLLED = 32 };

// These are the sizes that chunks.cl describes.
typedef struct {
    uint32_t group_size, items, quad;
    uint64_t quads, panels; // A row of B has this many of each.
    uint64_t team_size, teams;
    uint64_t chunk_steps; // A step takes `items` entries.
} Shape;

// A quad has several elements only if every row of B and of C is made of whole, aligned quads.
static uint32_t quad_for(const Storage *b, const Storage *c) {
    size_t size = c->type->size;
    if ((size != 4 && size != 8) || b->type->size != size)
        return 1;
    uint32_t quad = (uint32_t)(QUAD_BYTES / size);
    Layout layout = storage_layout(c);
    bool is_aligned = (c->column_count | layout.offset | layout.stride) % quad == 0;
    return is_aligned && !layout.by_column && !layout.curve ? quad : 1;
}

static Shape shape_for(const Storage *a, const Storage *b, const Storage *c) {
    Shape shape = {.group_size = group_size_within_device(device_tuning()->chunk_group),
                   .items =
                       a->type->size + b->type->size > WIDEST_UNROLLED ? 1 : device_tuning()->reduce_items,
                   .quad = quad_for(b, c)};
    // Each item has its share of the tile and its carry in local memory.
    size_t item_bytes = shape.items * (a->type->size + 2 * sizeof(uint64_t)) + shape.quad * c->type->size;
    while (shape.group_size * item_bytes > LOCAL_BYTES)
        shape.group_size /= 2;
    shape.quads = c->column_count / shape.quad;
    shape.panels = divide_up(shape.quads, lesser(LARGEST_TEAM, shape.group_size));
    shape.team_size = divide_up(shape.quads, shape.panels);
    shape.teams = shape.group_size / shape.team_size;
    shape.chunk_steps =
        lesser(shape.group_size / shape.teams, divide_up(device_tuning()->chunk_entries, shape.items));
    return shape;
}

static void multiply(Scope *scope, const Request *request, const Storage *c, const Storage *a,
                     const Storage *b) {
    Shape shape = shape_for(a, b, c);
    uint64_t tile_length = shape.teams * shape.chunk_steps * shape.items,
             tiles = divide_up(a->entries, tile_length);
    Buffer *first_rows = scope_indices(scope, tiles + 1, a->row_count);
    Buffer *carries = scope_buffer(scope, saturated_product(tiles, c->column_count), c->type->size);
    Buffer *carries_exist = scope_buffer(scope, saturated_product(tiles, c->column_count), 1);
    if (scope_failed(scope))
        return;
    Recipe recipe = mxm_recipe(request, &chunks_cl, a, b);
    recipe.group_size = shape.group_size;
    recipe_type(&recipe, "offset_t", element_type(a->offsets));
    recipe_type(&recipe, "column_t", element_type(a->columns));
    recipe_type(&recipe, "row_t", element_type(first_rows));
    recipe_number(&recipe, "A_IS_ISO", a->iso || !a->values);
    recipe_number(&recipe, "B_IS_ISO", b->iso || !b->values);
    recipe_number(&recipe, "B_IS_FULL", !b->present);
    recipe_number(&recipe, "ITEMS", shape.items);
    recipe_number(&recipe, "QUAD", shape.quad);
    LAUNCH(scope, &recipe, "find_rows", groups_for(tiles + 1), writes(first_rows), reads_indices(a->offsets),
           number(a->row_count), number(a->entries), number(tile_length), number(tiles));
    LAUNCH(scope, &recipe, "multiply_chunks", tiles * shape.panels, writes(c->values), writes(c->present),
           layout_of(c), writes(carries), writes(carries_exist), reads(first_rows), reads(a->offsets),
           reads(a->columns), values_of(a), values_of(b), reads(b->present), number(a->entries),
           number(shape.quads), number(tiles), number(shape.team_size), number(shape.teams),
           number(shape.chunk_steps));
    LAUNCH(scope, &recipe, "add_carries", tiles > 1 ? groups_for(tiles * shape.quads) : 0, writes(c->values),
           writes(c->present), layout_of(c), reads(carries), reads(carries_exist), reads(first_rows),
           reads(a->offsets), number(shape.quads), number(tile_length), number(tiles));
}

static Result run(Scope *scope, const Request *given) {
    Request prepared = *given, *request = &prepared;
    if (!function_commutes(&request->add))
        request->a = operand_sorted(scope, &request->a);
    Storage a = mxm_a_as_read(scope, request), cast = mxm_b_as_read(scope, request),
            b = operand_plain(scope, &cast);
    if (scope_failed(scope))
        return (Result){0};
    Storage c = mxm_dense_result(scope, request);
    // With a full B, each row of A that has an entry gives a full row of C.
    if (c.present && !b.present) {
        c.entries = row_lengths(scope, &request->a).entries * c.column_count;
        c.uncounted = false;
    }
    if (!scope_failed(scope))
        multiply(scope, request, &c, &a, &b);
    return result_of(c);
}

static bool accepts(const Request *request) {
    return !storage_has_cells(&request->a) && !request->a.rows && storage_has_cells(&request->b);
}

static Cost cost(const Request *request) {
    double cells = (double)request->a.row_count * (double)request->b.column_count;
    return (Cost){.bytes = (double)request->add.z->size * (cells + mxm_products(request)), .launches = 4};
}

const Implementation mxm_rows_opencl = {
    .name = "mxm_rows_opencl",
    .description = "CSR times dense or packed, in chunks of equal work, on any semiring",
    .operation = OPERATION_MXM,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
