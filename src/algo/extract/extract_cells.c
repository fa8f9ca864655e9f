// Extracts a dense result by looking up each of its cells in the source, and then gathering the values. The
// cost follows the number of the result's cells, so this suits small blocks and dense sources.
#include "algo/extract/extract.h"
#include "algo/extract/look_up.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile look_up_cl;

static void look_up_all(Scope *scope, const Request *request, const Storage *a, const Storage *result,
                        Buffer *positions) {
    const Region *region = request_region(request);
    uint64_t cells = result->entries;
    if (scope_on_device(scope)) {
        LAUNCH(scope, &(Recipe){.file = &look_up_cl}, "look_up_cells", groups_for(cells),
               writes_indices(positions), writes(result->present), pattern_of(a), layout_of(a),
               picks_of(&region->rows), picks_of(&region->columns), number(result->column_count),
               number(cells));
        return;
    }
    LookUp in = {.pattern = host_pattern(scope, a),
                 .layout = storage_layout(a),
                 .rows = host_picks(scope, &region->rows),
                 .columns = host_picks(scope, &region->columns),
                 .width = result->column_count,
                 .positions = host_write_indices(scope, positions),
                 .present = host_write(scope, result->present)};
    if (scope_failed(scope))
        return;
    PARALLEL_FOR(cell, cells, threads_for(cells), firstprivate(in), look_up(in, cell));
}

static Result run(Scope *scope, const Request *request) {
    // If the source is not much larger than the result, making it dense costs less than a search for each
    // cell.
    Storage result = extract_empty_result(request);
    bool is_small =
        request->a.format == FORMAT_CSR && storage_cells(&request->a) / 4 <= storage_cells(&result);
    Storage a = is_small ? operand_dense(scope, &request->a) : operand_sorted(scope, &request->a);
    if (scope_failed(scope))
        return (Result){0};
    result.format = FORMAT_DENSE;
    result.entries = storage_cells(&result);
    result.uncounted = !storage_is_full(&a);
    result.present = result.uncounted ? scope_buffer(scope, result.entries, 1) : NULL;
    result.iso = a.iso;
    // In a full vector, the picks are the positions.
    Buffer *positions = request_region(request)->columns.list;
    bool is_full_vector = storage_is_full(&a) && !a.iso && a.row_count == 1;
    if (!positions || !is_full_vector || result.row_count > 1) {
        positions = a.iso ? NULL : scope_indices(scope, result.entries, a.values->count);
        look_up_all(scope, request, &a, &result, positions);
    }
    result.values = gather(scope, a.values, positions);
    return result_of(result);
}

static bool accepts(const Request *request) {
    Storage result = extract_empty_result(request);
    return region_has_no_band(request_region(request)) && storage_cells(&result) < (uint64_t)1 << 40;
}

static Cost cost(const Request *request) {
    Storage result = extract_empty_result(request);
    double cells = (double)storage_cells(&result);
    return (Cost){
        .bytes = 16 * cells, .gathers = (storage_has_cells(&request->a) ? 1 : 6) * cells, .launches = 2};
}

ON_BOTH_DEVICES(extract_cells, .description = "Looks up each cell of a small or dense block",
                .operation = OPERATION_EXTRACT, .format = "any", .accepts = accepts, .cost = cost,
                .run = run);
