// Finds the intersection or the union of two patterns by letting each entry search the other operand. No
// entry depends on another, so a vector, or one enormous row, is as parallel as any matrix. An intersection
// compacts the matches. A union computes each entry's position from the ranks that the searches give, as
// union.h explains. The device has faster ways (ewise_merge_opencl.c), and comes here only for operands that
// share their pattern.
#include "algo/ewise/ewise.h"

#include "algo/ewise/union.h"
#include "base/threads.h"
#include "core/task/host.h"

// The operand with fewer positions looks for its entries in the other.
static Storage intersect(Scope *scope, const Request *request) {
    bool a_drives = !storage_is_dense(&request->a) &&
                    (storage_is_dense(&request->b) || request->a.entries <= request->b.entries);
    const Storage *driver = a_drives ? &request->a : &request->b;
    Storage other = operand_sorted(scope, a_drives ? &request->b : &request->a);
    MaskOperand driver_pattern = structure_of(driver), other_pattern = structure_of(&other);
    Buffer *ranks = NULL;
    Buffer *in_driver = compact(scope, match(scope, &driver_pattern, &other_pattern, &ranks));
    Storage pattern = pattern_at(scope, driver, in_driver);
    Storage result = result_on_pattern(&pattern, request->result_type);
    Side driving = {driver, in_driver}, found = {&other, gather(scope, ranks, in_driver)};
    evaluate(scope, ewise_combination(request), a_drives ? driving : found, a_drives ? found : driving,
             &result, false);
    return result;
}

// These buffers hold the arrays of a Union, which union.h describes.
typedef struct {
    Buffer *rank_in_b, *rank_in_a, *a_is_shared, *b_is_alone, *extra_before, *from_a, *from_b;
} UnionBuffers;

static void write_union(Scope *scope, const Storage *result, const Storage *a, const Storage *b,
                        const UnionBuffers *buffers) {
    Union merged = {.a = host_pattern(scope, a),
                    .b = host_pattern(scope, b),
                    .rank_in_b = host_read_indices(scope, buffers->rank_in_b),
                    .rank_in_a = host_read_indices(scope, buffers->rank_in_a),
                    .a_is_shared = host_read(scope, buffers->a_is_shared),
                    .b_is_alone = host_read(scope, buffers->b_is_alone),
                    .extra_before = host_read_indices(scope, buffers->extra_before),
                    .rows = host_read_indices(scope, result->rows),
                    .offsets = host_write_indices(scope, result->offsets),
                    .columns = host_write_indices(scope, result->columns),
                    .from_a = host_write_indices(scope, buffers->from_a),
                    .from_b = host_write_indices(scope, buffers->from_b)};
    if (scope_failed(scope))
        return;
    uint64_t a_count = a->entries, b_count = b->entries, lines = storage_lines(result);
#pragma omp parallel num_threads(threads_for(a_count + b_count + lines)) firstprivate(merged)
    {
#pragma omp for nowait
        for (uint64_t k = 0; k < a_count; k++)
            union_write_a(merged, k);
#pragma omp for nowait
        for (uint64_t k = 0; k < b_count; k++)
            union_write_b(merged, k);
#pragma omp for nowait
        for (uint64_t line = 0; line < lines; line++)
            union_write_offset(merged, line);
    }
}

Buffer *ewise_rows_of_union(Scope *scope, const Storage *a, const Storage *b) {
    if (!a->rows || !b->rows)
        return NULL;
    return task_run(scope, (Request){.operation = OPERATION_EWISE,
                                     .a = vector_of_indices(scope, a->rows, a->row_count),
                                     .b = vector_of_indices(scope, b->rows, b->row_count),
                                     .op = function_builtin(OP_FIRST, BUILTIN(BOOL)),
                                     .result_type = BUILTIN(BOOL),
                                     .parameters = &(EwiseParameters){.is_union = true}})
        .columns;
}

// Returns an operand's values on the whole union, with its stand-in where it has no entry.
static Storage on_union(Scope *scope, Storage pattern, Side side, const Storage *stand_in) {
    Function first = function_builtin(OP_FIRST, stand_in->type);
    pattern.type = stand_in->type;
    evaluate(scope, (Combination){.op = &first, .is_union = true}, side, (Side){.storage = stand_in},
             &pattern, false);
    return pattern;
}

static void evaluate_with_stand_ins(Scope *scope, const Request *request, Side a, Side b, Storage *result) {
    Storage first = on_union(scope, *result, a, &request->more[0]),
            second = on_union(scope, *result, b, &request->more[1]);
    evaluate(scope, combination_by(&request->op), (Side){.storage = &first}, (Side){.storage = &second},
             result, false);
}

static Storage unite(Scope *scope, const Request *request) {
    Storage a = operand_sorted(scope, &request->a), b = operand_sorted(scope, &request->b);
    MaskOperand in_a = structure_of(&a), in_b = structure_of(&b);
    MaskOperand not_in_a = {a, .structural = true, .complement = true};
    UnionBuffers buffers = {0};
    buffers.a_is_shared = match(scope, &in_a, &in_b, &buffers.rank_in_b);
    buffers.b_is_alone = match(scope, &in_b, &not_in_a, &buffers.rank_in_a);
    buffers.extra_before = scan(scope, buffers.b_is_alone, b.entries);
    uint64_t count = a.entries + host_peek_index(scope, buffers.extra_before, b.entries);

    Storage result = storage_empty(request->result_type, a.row_count, a.column_count);
    result.entries = count;
    result.rows = ewise_rows_of_union(scope, &a, &b);
    result.offsets = scope_indices(scope, storage_lines(&result) + 1, count);
    result.columns = scope_indices(scope, count, a.column_count);
    buffers.from_a = scope_indices(scope, count, a.entries);
    buffers.from_b = scope_indices(scope, count, b.entries);
    write_union(scope, &result, &a, &b, &buffers);
    Side first = {&a, buffers.from_a}, second = {&b, buffers.from_b};
    if (ewise_has_stand_ins(request))
        evaluate_with_stand_ins(scope, request, first, second, &result);
    else
        evaluate(scope, ewise_combination(request), first, second, &result, false);
    return result;
}

static Result run(Scope *scope, const Request *request) {
    if (!storage_shares_pattern(&request->a, &request->b))
        return result_of(ewise_parameters(request)->is_union ? unite(scope, request)
                                                             : intersect(scope, request));
    Storage result = result_on_pattern(&request->a, request->result_type);
    evaluate(scope, ewise_combination(request), (Side){.storage = &request->a},
             (Side){.storage = &request->b}, &result, false);
    return result_of(result);
}

static bool accepts(const Request *request) {
    return !ewise_is_dense(request);
}

static Cost cost(const Request *request) {
    uint64_t a = storage_positions(&request->a), b = storage_positions(&request->b);
    double steps = ewise_parameters(request)->is_union ? (double)a + (double)b : (double)lesser(a, b);
    return (Cost){.bytes = 40 * steps + 12 * (double)storage_lines(&request->a),
                  .gathers = 2 * steps,
                  .launches = 6,
                  .waits = 1};
}

const Implementation ewise_sparse_cpu = {
    .name = "ewise_sparse_cpu",
    .description = "Matches the entries of sparse operands, then maps their values",
    .operation = OPERATION_EWISE,
    .format = "csr",
    .backend = BACKEND_CPU,
    .accepts = accepts,
    .cost = cost,
    .run = run,
};

static bool has_shared_pattern(const Request *request) {
    return accepts(request) && storage_shares_pattern(&request->a, &request->b);
}

static Cost shared_cost(const Request *request) {
    return (Cost){.bytes = 3 * (double)request->result_type->size * (double)request->a.entries,
                  .launches = 1};
}

const Implementation ewise_sparse_opencl = {
    .name = "ewise_sparse_opencl",
    .description = "Maps the values of sparse operands that share their pattern",
    .operation = OPERATION_EWISE,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = has_shared_pattern,
    .cost = shared_cost,
    .run = run,
};
