// Build makes a matrix from tuples: T(i,j) is the sum by `add` of the tuples at (i, j). A stable sort by cell
// brings the tuples of each cell together in a run, which is then summed from the left. So repeats are
// combined in the order in which they were given, and `add` need not be associative.
#include "algo/build/tuples.h"

#include "algo/build/grouped.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile fold_cl;

static void fold_on_host(Scope *scope, const Request *request, Buffer *result, const Storage *tuples,
                         Buffer *run_starts) {
    const Type *type = tuples->type;
    Call add = call_prepare(&request->add, type, type, type);
    Run values = host_read_values(scope, tuples);
    Indices starts = host_read_indices(scope, run_starts);
    char *sums = host_write(scope, result);
    if (scope_failed(scope))
        return;
    uint64_t runs = run_starts->count, count = tuples->entries;
    PARALLEL_FOR(run, runs, threads_for(count), schedule(static), {
        uint64_t k = index_at(starts, run), end = run + 1 < runs ? index_at(starts, run + 1) : count;
        char *sum = sums + run * type->size;
        element_copy(sum, run_element(&values, k), type->size);
        while (++k < end)
            call_run(&add, sum, sum, run_element(&values, k), 0, 0);
    });
}

static Buffer *fold_runs(Scope *scope, const Request *request, const Storage *tuples, Buffer *starts) {
    Buffer *result = scope_buffer(scope, starts->count, tuples->type->size);
    if (scope_on_device(scope)) {
        Recipe recipe = {.file = &fold_cl};
        recipe_type(&recipe, "value_t", tuples->type);
        recipe_function(&recipe, "add", &request->add, tuples->type, tuples->type, tuples->type);
        LAUNCH(scope, &recipe, "fold_runs", groups_for(starts->count), writes(result), values_of(tuples),
               reads_indices(starts), number(starts->count), number(tuples->entries));
    } else {
        fold_on_host(scope, request, result, tuples, starts);
    }
    return result;
}

// Fails the scope with a message that names the first repeated cell.
static void refuse_repeats(Scope *scope, const Storage *tuples, Buffer *starts) {
    // Run r starts at r until the first repeat.
    uint64_t low = 0, high = starts->count;
    while (low + 1 < high) {
        uint64_t middle = low + (high - low) / 2;
        if (host_peek_index(scope, starts, middle) == middle)
            low = middle;
        else
            high = middle;
    }
    char row[32] = "";
    if (tuples->rows)
        (void)snprintf(row, sizeof row, "%" PRIu64 ", ", host_peek_index(scope, tuples->rows, low));
    uint64_t column = host_peek_index(scope, tuples->columns, low);
    if (!scope_failed(scope))
        scope->status =
            FAIL(GrB_INVALID_VALUE, "element (%s%" PRIu64 ") is given twice, and nothing combines repeats",
                 row, column);
}

static void merge_repeats(Scope *scope, const Request *request, Storage *tuples) {
    Buffer *starts = compact(scope, flag_run_starts(scope, tuples));
    if (scope_failed(scope) || starts->count == tuples->entries)
        return;
    if (!function_exists(&request->add)) {
        refuse_repeats(scope, tuples, starts);
        return;
    }
    if (!tuples->iso || !function_is_idempotent(&request->add)) {
        tuples->values = fold_runs(scope, request, tuples, starts);
        tuples->iso = false;
    }
    tuples->rows = gather(scope, tuples->rows, starts);
    tuples->columns = gather(scope, tuples->columns, starts);
    tuples->entries = starts->count;
}

static Result run(Scope *scope, const Request *request) {
    Storage tuples = request->a;
    GroupOutcome outcome = !tuples.unsorted         ? GROUPS_SORTED
                           : scope_on_device(scope) ? GROUPS_REFUSED
                                                    : tuples_sort_grouped(scope, &tuples);
    if (outcome == GROUPS_REFUSED)
        tuples_sort_by_cell(scope, &tuples);
    if (outcome != GROUPS_SORTED)
        merge_repeats(scope, request, &tuples);
    return result_of(csr_of_tuples(scope, &tuples));
}

static Cost cost(const Request *request) {
    double entries = (double)request->a.entries,
           offsets = offset_bytes(request->a.row_count, request->a.entries);
    if (!request->a.unsorted)
        return (Cost){.bytes = offsets, .launches = 1};
    double sorts = request->a.rows ? 2 : 1;
    return (Cost){
        .bytes = sorts * SORT_BYTES_PER_ENTRY * entries + offsets, .launches = 12 * sorts + 4, .waits = 1};
}

static Result plan(Scope *scope, Request *request) {
    Storage output = operand_output(scope, request);
    operand_count(scope, &output);
    if (!scope_failed(scope) && !storage_is_empty(&output))
        scope->status =
            FAIL(GrB_OUTPUT_NOT_EMPTY, "the output has %" PRIu64 " entries already", output.entries);
    return storage_is_empty(&request->a) ? result_of(request->a) : dispatch(scope, request);
}

const OperationEntry operation_build = {
    .name = "build",
    .plan = plan,
    .only_moves = true,
    .reads_output = request_always,
};

ON_BOTH_DEVICES(build, .description = "Radix-sorts the tuples and sums repeats in their order",
                .operation = OPERATION_BUILD, .format = "csr", .cost = cost, .run = run);
