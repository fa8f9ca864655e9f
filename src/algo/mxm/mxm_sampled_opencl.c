// This multiplies two full matrices at the cells of a sparse mask, which is known as SDDMM, the sampled
// dense-dense product. Graph neural networks score their edges so. Every cell has a sum, so the result shares
// the pattern of a structural mask, and the host need not wait for a count.
#include "algo/mxm/mxm.h"

#include "core/task/launch.h"

extern const KernelFile sampled_cl;

// The widest team reads a whole line of the cache at once.
enum { QUAD_BYTES = 16, WIDEST_TEAM = 8 };

static uint32_t quad_for(const Storage *a, const Storage *b) {
    size_t size = a->type->size;
    if (a->iso || b->iso || b->type->size != size || (size != sizeof(uint32_t) && size != sizeof(uint64_t)))
        return 1;
    uint32_t quad = (uint32_t)(QUAD_BYTES / size);
    return a->column_count % quad == 0 ? quad : 1;
}

static uint32_t team_for(uint64_t quads) {
    uint32_t team = WIDEST_TEAM;
    while (team > quads)
        team /= 2;
    return team;
}

static Result run(Scope *scope, const Request *given) {
    Request prepared = *given, *request = &prepared;
    mxm_orient_b(scope, request, TRANSPOSED);
    request->a = operand_plain(scope, &request->a);
    request->b = operand_plain(scope, &request->b);
    if (scope_failed(scope))
        return (Result){0};
    Storage a = mxm_a_as_read(scope, request), b = mxm_b_as_read(scope, request);
    Storage sums = mxm_sums_on(scope, request, request->mask.storage, request->add.z);
    Buffer *allowed = request->mask.structural ? NULL : scope_buffer(scope, sums.entries, 1);
    uint32_t quad = quad_for(&a, &b);
    uint64_t quads = request->a.column_count / quad;
    Recipe recipe = mxm_recipe(request, &sampled_cl, &a, &b);
    recipe_number(&recipe, "QUAD", quad);
    recipe_number(&recipe, "TEAM", team_for(quads));
    LAUNCH(scope, &recipe, "sample_products", divide_up(sums.entries, recipe_group_size(&recipe)),
           writes(sums.iso ? NULL : sums.values), writes(allowed), mask_of(&request->mask), values_of(&a),
           values_of(&b), number(quads), number(sums.entries));
    return mxm_finish(scope, request, &sums, allowed);
}

static bool accepts(const Request *request) {
    return mxm_is_inside_mask(request) && mxm_has_every_cell(&request->a) &&
           mxm_has_every_cell(&request->b) && function_commutes(&request->add) &&
           request->add.z->size <= sizeof(uint64_t);
}

// Neighbouring cells share their row of A, so the caches keep that.
static Cost cost(const Request *request) {
    double cells = (double)request->mask.storage.entries,
           row_bytes = (double)request->a.column_count * (double)request->b.type->size;
    return (Cost){.bytes = cells * (16 + row_bytes),
                  .gathers = cells,
                  .launches = request->mask.structural ? 1 : 6,
                  .waits = !request->mask.structural,
                  .serial_steps = row_bytes / QUAD_BYTES / WIDEST_TEAM};
}

const Implementation mxm_sampled_opencl = {
    .name = "mxm_sampled_opencl",
    .description = "Dot products of the rows of two full matrices, at the cells of a sparse mask",
    .operation = OPERATION_MXM,
    .format = "dense",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
