// A dense product of halves on plus-times is computed in fp32, which holds each term exactly, and is rounded
// to half once at the end. The casts take n^2 steps, and spare the product's n^3 roundings.
#include "algo/mxm/mxm.h"

// The identity on floats costs nothing, where that on halves would convert each value twice more.
static Storage converted(Scope *scope, const Storage *storage, Type *type) {
    return task_run(scope, (Request){.operation = OPERATION_APPLY,
                                     .a = *storage,
                                     .op = function_builtin(OP_FIRST, BUILTIN(FP32)),
                                     .result_type = type});
}

static Result run(Scope *scope, const Request *request) {
    Type *single = BUILTIN(FP32);
    Storage a = mxm_a_as_read(scope, request), b = mxm_b_as_read(scope, request);
    Request widened = {.operation = OPERATION_MXM,
                       .op = function_builtin(OP_TIMES, single),
                       .add = function_builtin(OP_PLUS, single),
                       .format = request->format};
    widened.a = converted(scope, &a, single);
    widened.b = converted(scope, &b, single);
    Storage product = task_run(scope, widened);
    return result_of(converted(scope, &product, request->add.z));
}

static bool accepts(const Request *request) {
    return request->add.z->code == TYPE_FP16 && mxm_is_plus_times(request) &&
           storage_has_cells(&request->a) && storage_has_cells(&request->b);
}

// The cost is less than that of any rival, so that the rounding does not depend on the sizes.
static Cost cost(const Request *request) {
    return (Cost){.bytes = (double)request->a.entries + (double)request->b.entries,
                  .products = mxm_products(request),
                  .launches = 1};
}

ON_BOTH_DEVICES(mxm_halves,
                .description = "Multiplies dense or packed halves on plus-times, with sums in fp32",
                .operation = OPERATION_MXM, .format = "dense", .accepts = accepts, .cost = cost, .run = run);
