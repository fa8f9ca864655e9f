// Extracts with rising picks of columns on the device, as for a subgraph. Two arrays map each row and each
// column to its new number, and a merge path (algo/merge/path.h) keeps the entries that both pick. That
// passes over every row. So where the picked rows are few or out of order, they are first extracted whole.
#include "algo/extract/extract.h"
#include "algo/merge/path.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"

extern const KernelFile mark_picked_cl;

// A map is made only if the matrix has at most this many columns for each entry. The path passes over at most
// this many rows for each that is picked.
enum { COLUMNS_PER_ENTRY = 16, ROWS_PER_PICK = 6 };

static bool maps_rows(const Request *request) {
    const Storage *a = &request->a;
    const Selection *rows = &request_region(request)->rows;
    return selection_is_all(rows, a->row_count) ||
           (rows->is_rising && !a->rows && a->row_count / ROWS_PER_PICK <= rows->count);
}

static bool accepts(const Request *request) {
    const Storage *a = &request->a;
    const Region *region = request_region(request);
    return a->format == FORMAT_CSR && a->columns->element_size == sizeof(uint32_t) &&
           a->column_count / COLUMNS_PER_ENTRY <= a->entries && a->row_count <= tuning.narrow_limit &&
           path_can_move(a->type) && region->columns.is_rising && region_has_no_band(region) &&
           (maps_rows(request) || !selection_is_all(&region->columns, a->column_count));
}

static Buffer *map_of(Scope *scope, const Recipe *recipe, const Selection *selection, uint64_t size) {
    if (selection_is_all(selection, size))
        return NULL;
    Buffer *map = scope_buffer(scope, size, sizeof(uint32_t));
    fill(scope, map, &(uint32_t){UINT32_MAX});
    LAUNCH(scope, recipe, "number_picks", groups_for(selection->count), writes(map), picks_of(selection),
           number(selection->count));
    return map;
}

static Result run(Scope *scope, const Request *request) {
    Region region = *request_region(request);
    Storage csr = request->a;
    if (!maps_rows(request)) {
        csr = operand_part(scope, &csr, region_of(region.rows, selection_of_range(0, csr.column_count)));
        csr = operand_sparse(scope, &csr);
        operand_count(scope, &csr);
        region.rows = selection_of_range(0, csr.row_count);
    }
    if (storage_is_empty(&csr))
        return result_of(extract_empty_result(request));
    Path path = path_through(scope, &csr, NULL, (Rule){.first = ONLY_A});
    Recipe recipe = path_recipe(&path, &mark_picked_cl, true);
    Renumbering numbers = {.row_count = region.rows.count, .column_count = region.columns.count};
    numbers.row_map = map_of(scope, &recipe, &region.rows, csr.row_count);
    bool picks_alike =
        region.rows.list && region.rows.list == region.columns.list && csr.row_count == csr.column_count;
    numbers.column_map =
        picks_alike ? numbers.row_map : map_of(scope, &recipe, &region.columns, csr.column_count);
    LAUNCH(scope, &recipe, "mark_picked", path.spans, MARKING_ARGUMENTS(&path), reads(numbers.row_map),
           reads(numbers.column_map));
    return result_of(path_keep_renumbered(scope, &path, numbers));
}

static Cost cost(const Request *request) {
    const Storage *a = &request->a;
    const Region *region = request_region(request);
    double share = (double)region->rows.count / (double)a->row_count;
    Cost cost = path_cost(a, NULL, 0.5 * share * (double)a->entries);
    if (!maps_rows(request))
        cost = (Cost){.bytes = share * (cost.bytes + 32 * (double)a->entries),
                      .gathers = cost.gathers + 2 * (double)region->rows.count,
                      .launches = cost.launches + 7,
                      .waits = 2};
    cost.bytes += 4 * (double)a->column_count;
    cost.launches += 4;
    return cost;
}

const Implementation extract_mapped_opencl = {
    .name = "extract_mapped_opencl",
    .description = "Filters the entries through arrays of the rows' and the columns' new numbers",
    .operation = OPERATION_EXTRACT,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
