// List gives one part of a's entries, such as their columns, as a full vector in the order of the entries.
// That is how a vector serves as a list of indices or values, and how tuples are extracted into vectors,
// without leaving the device. Only the verdict on a list of indices comes to the host.
#include "algo/list/list.h"

#include "algo/list/rises.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile list_cl;

static Recipe list_recipe(const Type *type) {
    Recipe recipe = {.file = &list_cl};
    recipe_type(&recipe, "value_t", type);
    recipe_cast(&recipe, "to_index", BUILTIN(UINT64), type);
    return recipe;
}

static Storage vector_of_buffer(Buffer *indices) {
    return storage_of_buffer(indices, indices ? element_type(indices) : BUILTIN(UINT32));
}

// ---- Parts

static Buffer *ranks_in_rows(Scope *scope, const Storage *csr) {
    uint64_t count = csr->entries, lines = storage_lines(csr);
    Buffer *result = scope_indices(scope, count, csr->column_count);
    if (scope_on_device(scope)) {
        Recipe recipe = list_recipe(BUILTIN(UINT64));
        LAUNCH(scope, &recipe, "list_ranks", groups_for(count), writes_indices(result),
               reads_indices(csr->offsets), number(lines), number(count));
        return result;
    }
    Indices offsets = host_read_indices(scope, csr->offsets), ranks = host_write_indices(scope, result);
    if (scope_failed(scope))
        return NULL;
    int parts = threads_for(count);
#pragma omp parallel for num_threads(parts)
    for (int part = 0; part < parts; part++) {
        Range range = range_part(count, parts, part);
        for (uint64_t k = range.begin, line = segment_of(offsets, lines, k); k < range.end; line++) {
            uint64_t begin = index_at(offsets, line), end = lesser(index_at(offsets, line + 1), range.end);
            for (; k < end; k++)
                index_set(ranks, k, k - begin);
        }
    }
    return result;
}

// The result may share its buffer with a.
static Storage listed_part(Scope *scope, const Storage *a, ListPart part) {
    if (part == LIST_VALUES && storage_is_full(a))
        return storage_flattened(*a);
    Storage sparse = operand_sparse(scope, a), csr = operand_sorted(scope, &sparse);
    if (part == LIST_COLUMNS)
        return vector_of_buffer(csr.columns);
    if (part == LIST_ROWS && csr.row_count > 1)
        return vector_of_buffer(rows_of_entries(scope, &csr));
    if (part == LIST_ROWS)
        return scope_constant(scope, BUILTIN(UINT32), 1, csr.entries, &(uint32_t){0}, BUILTIN(UINT32));
    Storage values = storage_of_buffer(csr.values, csr.type);
    values.column_count = values.entries = csr.entries;
    values.iso = csr.iso;
    return values;
}

// ---- Lists of indices

typedef struct {
    uint64_t first_outside; // a position, or NOWHERE
    bool falls;
} Findings;

static Findings check_range(Indices to, Run list, Indices rows, uint64_t limit, Range range) {
    Findings found = {.first_outside = NOWHERE};
    uint64_t block[BLOCK], before = 0;
    if (range.begin > 0)
        value_cast(&before, BUILTIN(UINT64), run_element(&list, range.begin - 1), list.type);
    for (uint64_t first = range.begin; first < range.end; first += BLOCK) {
        uint64_t count = lesser(BLOCK, range.end - first);
        values_copy((Run){.data = block, .type = BUILTIN(UINT64)}, run_from(list, first), count);
        for (uint64_t k = 0; k < count; k++) {
            if (block[k] >= limit)
                return (Findings){.first_outside = first + k};
            index_set(to, first + k, block[k]);
        }
        for (uint64_t k = 0; k < count && !found.falls; before = block[k++])
            found.falls = first + k > 0 && !tuple_rises(rows, first + k, before, block[k]);
    }
    return found;
}

static void check_on_host(Scope *scope, const Request *request, const Storage *list, Storage *result) {
    const ListParameters *wanted = list_parameters(request);
    Run values = host_read_values(scope, list);
    Indices rows = host_read_indices(scope, request->b.values),
            to = host_write_indices(scope, result->values);
    if (scope_failed(scope))
        return;
    uint64_t outside = NOWHERE, index = 0;
    bool falls = false;
    int parts = threads_for(list->entries);
#pragma omp parallel for num_threads(parts) reduction(min : outside) reduction(|| : falls)
    for (int part = 0; part < parts; part++) {
        Findings found = check_range(to, values, rows, wanted->limit, range_part(list->entries, parts, part));
        outside = lesser(outside, found.first_outside);
        falls = falls || found.falls;
    }
    result->unsorted = falls;
    if (outside == NOWHERE)
        return;
    value_cast(&index, BUILTIN(UINT64), run_element(&values, outside), list->type);
    scope->status =
        FAIL(GrB_INDEX_OUT_OF_BOUNDS, "%s %" PRIu64 " at position %" PRIu64 " is not below %" PRIu64,
             wanted->index_name, index, outside, wanted->limit);
}

static void check_on_device(Scope *scope, const Request *request, const Storage *list, Storage *result) {
    Recipe recipe = list_recipe(list->type);
    Buffer *findings = zeroed_buffer(scope, 2, sizeof(uint32_t));
    LAUNCH(scope, &recipe, "check_indices", groups_for(list->entries), writes_indices(result->values),
           writes(findings), values_of(list), reads_indices(request->b.values),
           number(list_parameters(request)->limit), number(list->entries));
    const uint32_t *found = host_read(scope, findings);
    if (!found)
        return;
    result->unsorted = found[1];
    // The host finds the index that the message names.
    if (found[0])
        check_on_host(scope, request, list, result);
}

// ---- The operation

static Result run(Scope *scope, const Request *request) {
    const ListParameters *wanted = list_parameters(request);
    if (wanted->part == LIST_RANKS)
        return result_of(vector_of_buffer(ranks_in_rows(scope, &request->a)));
    Storage list = listed_part(scope, &request->a, wanted->part);
    if (scope_failed(scope))
        return (Result){0};
    if (wanted->index_name) {
        Storage indices = vector_of_buffer(scope_indices(scope, list.entries, wanted->limit));
        (scope_on_device(scope) ? check_on_device : check_on_host)(scope, request, &list, &indices);
        return result_of(indices);
    }
    // Dense values are updated in place, so the list never shares its buffer with a sparse storage.
    if (list.type == request->result_type && !list.iso && wanted->part != LIST_ROWS)
        list.values = duplicate(scope, list.values);
    return result_of(operand_cast(scope, &list, request->result_type));
}

static Cost cost(const Request *request) {
    bool checks = list_parameters(request)->index_name != NULL;
    return (Cost){
        .bytes = 16 * (double)storage_positions(&request->a), .launches = 1 + checks, .waits = checks};
}

static Result plan(Scope *scope, Request *request) {
    operand_count(scope, &request->a);
    if (!storage_is_empty(&request->a))
        return dispatch(scope, request);
    return result_of(storage_empty(request->result_type ? request->result_type : BUILTIN(UINT32), 1, 0));
}

const OperationEntry operation_list = {
    .name = "list",
    .plan = plan,
    .only_moves = true,
    .parameters_size = PARAMETERS_SIZE(ListParameters),
};

ON_BOTH_DEVICES(list, .description = "Lists a part of the entries as a full vector, and checks indices",
                .operation = OPERATION_LIST, .format = "any", .cost = cost, .run = run);
