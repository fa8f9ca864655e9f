// Writes back into a sparse C under a mask along one merge path (algo/merge/path.h) through C and T, whose
// test is the mask.
#include "algo/merge/path.h"
#include "algo/write_back/write_back.h"
#include "core/task/write_back_rule.h"

static Result run(Scope *scope, const Request *request) {
    const Storage *c = &request->output;
    bool accumulates = function_exists(&request->accum);
    Rule rule = {.first = (write_back_keeps_old(true, accumulates, request->replace) ? IN_A : 0U) |
                          (write_back_keeps_old(false, accumulates, request->replace) ? IN_A << FAILED : 0U),
                 .second = IN_B};
    Function accum = write_back_operator(request);
    Path path = path_through(scope, c, &request->a, rule);
    path_mark_allowed(scope, &path, request->mask);
    return result_of(path_combine(scope, &path, (Combination){.op = &accum, .is_union = true}, c->type,
                                  LOOKS_UP_NOTHING, NULL, NULL));
}

static Cost cost(const Request *request) {
    const Storage *c = &request->output, *t = &request->a, *mask = &request->mask.storage;
    return path_cost(c, t, look_ups_in(mask, c) + look_ups_in(mask, t));
}

const Implementation write_back_merge_opencl = {
    .name = "write_back_merge_opencl",
    .description = "Mask, accumulator and replace, in one merge with a sparse output",
    .operation = OPERATION_WRITE_BACK,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = write_back_stays_sparse,
    .cost = cost,
    .run = run,
};
