// This push needs neither atomics nor an array of the result's length. It lists every product, and `build`
// sorts and sums the list (expand, sort, compress: Bell, Dalton and Olson, 2012).
// Sums are taken in order of j, so this serves any operator and any size.
#include "algo/mxv/mxv.h"

#include "algo/mxv/semiring.h"
#include "base/threads.h"
#include "core/task/launch.h"

extern const KernelFile expand_cl;

static void expand_on_host(Scope *scope, const Request *request, const Frontier *frontier,
                           const Storage *tuples) {
    Product product = product_on_host(scope, request, &frontier->matrix, &frontier->u, &(MaskOperand){0});
    Indices starts = host_read_indices(scope, frontier->starts),
            indices = host_write_indices(scope, tuples->columns);
    char *values = tuples->iso ? NULL : host_write(scope, tuples->values);
    if (scope_failed(scope))
        return;
    int parts = threads_for(tuples->entries);
    FOR_EACH_PART(part, parts, {
        Range edges = range_part(tuples->entries, parts, part);
        for (Spoke spoke = spoke_first(&product, starts, edges); spoke.begin < spoke.end;
             spoke = spoke_next(&product, starts, spoke, edges))
            for (uint64_t k = spoke.begin, edge = spoke.first_edge; k < spoke.end; k++, edge++) {
                uint64_t outer = index_at(product.matrix.columns, k);
                index_set(indices, edge, outer);
                if (values)
                    semiring_multiply(ANY_SEMIRING, &product, values + edge * product.size, k, spoke.member,
                                      outer, spoke.inner);
            }
    });
}

static Result run(Scope *scope, const Request *request) {
    Frontier frontier;
    if (!frontier_prepare(scope, request, &frontier))
        return result_of(mxv_empty_result(request));
    const Storage *matrix = &frontier.matrix, *u = &frontier.u;
    uint64_t edges = host_peek_index(scope, frontier.starts, u->entries);
    if (edges == 0)
        return result_of(mxv_empty_result(request));
    Storage tuples = mxv_result(scope, request, FORMAT_TUPLES, edges);
    tuples.columns = scope_indices(scope, edges, tuples.column_count);
    tuples.uncounted = false;
    tuples.unsorted = true;
    if (scope_on_device(scope)) {
        Recipe recipe = mxv_recipe(request, &expand_cl, matrix, u);
        LAUNCH(scope, &recipe, "list_products", groups_for(edges), writes_indices(tuples.columns),
               writes(tuples.iso ? NULL : tuples.values), reads_indices(frontier.starts),
               reads(matrix->offsets), reads(matrix->columns), values_of(matrix), reads_indices(u->columns),
               values_of(u), number(u->entries), number(edges));
    } else {
        expand_on_host(scope, request, &frontier, &tuples);
    }
    return result_of(
        task_run(scope, (Request){.operation = OPERATION_BUILD, .a = tuples, .add = request->add}));
}

static bool accepts(const Request *request) {
    return mxv_can_go(request, PUSH);
}

ON_BOTH_DEVICES(mxv_expand,
                .description = "Push that lists, sorts and sums the products, for any operator and size",
                .operation = OPERATION_MXV, .format = "csr", .accepts = accepts, .cost = mxv_expand_cost,
                .run = run);
