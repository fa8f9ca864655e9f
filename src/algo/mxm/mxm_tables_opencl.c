// This computes a dot product for each cell of a sparse mask, as mxm_dot does. Where a row of A serves many
// cells, it pays to put that row in a table in local memory, so that each term is a look-up and not a search.
// Counting triangles is the typical case, and the tables and teams have the sizes of algo/wedges/.
#include "algo/mxm/mxm.h"

#include "algo/mxv/mxv.h"
#include "core/task/launch.h"

extern const KernelFile dot_tables_cl;

enum { CELLS_PER_ITEM = 2 };

static uint32_t cells_per_group(void) {
    return CELLS_PER_ITEM * device_tuning()->group_size;
}

static Storage with_searchable_rows(Scope *scope, const Storage *operand) {
    Storage sorted = operand_sorted(scope, operand);
    if (!scope_failed(scope) && sorted.columns->element_size > sizeof(uint32_t)) {
        sorted.columns = indices_below(scope, sorted.columns, sorted.entries, sorted.column_count);
        sorted.owner = NULL;
    }
    return sorted;
}

static Result run(Scope *scope, const Request *given) {
    Request prepared = *given, *request = &prepared;
    mxm_orient_b(scope, request, TRANSPOSED);
    request->a = with_searchable_rows(scope, &request->a);
    request->b = with_searchable_rows(scope, &request->b);
    if (scope_failed(scope))
        return (Result){0};
    product_simplify(scope, request);
    Storage a = mxm_a_as_read(scope, request), b = mxm_b_as_read(scope, request);
    Storage sums = mxm_sums_on(scope, request, request->mask.storage, request->add.z);
    Buffer *flags = scope_buffer(scope, sums.entries, 1);
    Recipe recipe = mxm_recipe(request, &dot_tables_cl, &a, &b);
    recipe_number(&recipe, "TEAM", device_tuning()->wedge_squad);
    recipe_number(&recipe, "CELLS", cells_per_group());
    recipe_number(&recipe, "SLOTS", device_tuning()->wedge_slots * device_tuning()->group_size);
    recipe_number(&recipe, "READS_A", !a.iso);
    LAUNCH(scope, &recipe, "dot_by_tables", divide_up(sums.entries, cells_per_group()),
           writes(sums.iso ? NULL : sums.values), writes(flags), mask_of(&request->mask), pattern_of(&a),
           values_of(&a), pattern_of(&b), values_of(&b), number(sums.entries));
    return mxm_finish(scope, request, &sums, flags);
}

static bool has_narrow_positions(const Storage *operand) {
    return !storage_has_cells(operand) && operand->entries <= INT32_MAX;
}

static bool accepts(const Request *request) {
    return mxm_is_inside_mask(request) && has_narrow_positions(&request->a) &&
           has_narrow_positions(&request->b) && request->a.column_count <= tuning.narrow_limit &&
           function_commutes(&request->add) && request->add.z->size <= sizeof(uint64_t);
}

// A group takes its rows one after another, and each costs as much as an edge for every item.
static Cost cost(const Request *request) {
    const Storage *a = &request->a, *mask = &request->mask.storage;
    double cells = (double)mask->entries, group = device_tuning()->group_size;
    double a_length = (double)a->entries / (double)storage_lines(a),
           b_length = (double)request->b.entries / (double)lesser(mxm_columns(request), request->b.entries);
    double loads = fmin((double)storage_lines(mask), cells) + cells / cells_per_group();
    Cost work = {.bytes = 16 * cells,
                 .gathers = cells * (2 + b_length / 2) + loads * (a_length + group / 2),
                 .launches = 6,
                 .waits = 1,
                 .serial_steps =
                     4 * fmin(loads / ceil(cells / cells_per_group()), cells) * (1 + a_length / group)};
    return mxm_cost_with_b(request, TRANSPOSED, work);
}

const Implementation mxm_tables_opencl = {
    .name = "mxm_tables_opencl",
    .description = "A dot product for each cell of the mask, with the rows of A in local memory",
    .operation = OPERATION_MXM,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
