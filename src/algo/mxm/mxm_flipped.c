// This multiplies a dense or packed matrix by a CSR one as A B = (B' A')'. That puts the CSR operand first,
// where the other implementations need it.
#include "algo/mxm/mxm.h"

static Result run(Scope *scope, const Request *given) {
    Request prepared = *given, *request = &prepared;
    mxm_orient_b(scope, request, TRANSPOSED);
    Function op = request->op;
    op.flipped = !op.flipped;
    Storage product = task_run(scope, (Request){.operation = OPERATION_MXM,
                                                .a = request->b,
                                                .b = request->a,
                                                .op = op,
                                                .add = request->add,
                                                .transpose_b = true});
    return result_of(operand_transposed(scope, &product));
}

static bool accepts(const Request *request) {
    return storage_has_cells(&request->a) && !storage_has_cells(&request->b);
}

static Cost cost(const Request *request) {
    double rows = (double)request->a.row_count, entries = (double)request->b.entries;
    double cells =
        rows * (double)(request->a.column_count + lesser(mxm_columns(request), request->b.entries));
    return mxm_cost_with_b(request, TRANSPOSED,
                           (Cost){.bytes = (double)request->add.z->size * (2 * cells + rows * entries),
                                  .gathers = 2 * entries,
                                  .launches = 6});
}

// The host transposes a cell at a time, and a dense operand with gaps also has those filled and its pattern
// multiplied.
static Cost host_cost(const Request *request) {
    Cost work = cost(request);
    work.gathers += (request->a.present ? 8 : 1) * (double)storage_cells(&request->a);
    return work;
}

const Implementation mxm_flipped_cpu = {
    .name = "mxm_flipped_cpu",
    .description = "Dense or packed times CSR, by way of their transposes",
    .operation = OPERATION_MXM,
    .format = "dense",
    .backend = BACKEND_CPU,
    .accepts = accepts,
    .cost = host_cost,
    .run = run,
};

const Implementation mxm_flipped_opencl = {
    .name = "mxm_flipped_opencl",
    .description = "Dense or packed times CSR, by way of their transposes",
    .operation = OPERATION_MXM,
    .format = "dense",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};
