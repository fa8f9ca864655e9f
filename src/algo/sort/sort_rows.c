// Sort puts the entries of each row in the order of their values, where op(x, y) says that x comes before y.
// Every implementation is stable and starts from rows in order of column, so ties keep that order.
#include "algo/sort/sort_rows.h"

#include "algo/operations.h"

static Result plan(Scope *scope, Request *request) {
    Storage sparse = operand_sparse(scope, &request->a);
    request->a = operand_sorted(scope, &sparse);
    bool is_all_ties = storage_is_empty(&request->a) || request->a.iso;
    return is_all_ties ? result_of(request->a) : dispatch(scope, request);
}

const OperationEntry operation_sort = {
    .name = "sort",
    .plan = plan,
    .parameters_size = PARAMETERS_SIZE(SortParameters),
};
