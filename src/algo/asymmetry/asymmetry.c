// This operation tests whether a square matrix equals its transpose. It computes a checksum modulo 2^64: the
// sum over the entries (i, j, x) of sign(j - i) * hash(min(i, j), max(i, j), x).
//
// An entry and its mirror image cancel, so a symmetric matrix gives 0. Any other matrix gives 0 with a chance
// of about 2^-64. The sum takes one pass in any order, so it needs neither a transpose nor sorted rows.
#include "algo/asymmetry/asymmetry.h"

#include "algo/asymmetry/terms.h"
#include "algo/operations.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile asymmetry_cl;

static Storage finish(Scope *scope, uint64_t checksum) {
    return scope_constant(scope, BUILTIN(UINT64), 1, 1, &checksum, BUILTIN(UINT64));
}

static Result plan(Scope *scope, Request *request) {
    Storage *a = &request->a;
    Layout layout = storage_layout(a);
    bool fills_band = storage_has_cells(a) && !a->present;
    if (fills_band && layout.band.low != -layout.band.high)
        return result_of(finish(scope, 1));
    if (storage_is_empty(a) || (fills_band && a->iso))
        return result_of(finish(scope, 0));
    // The transpose has the same answer, and its rows lie in the order of memory.
    if (layout.by_column)
        *a = storage_flipped(*a);
    return dispatch(scope, request);
}

const OperationEntry operation_asymmetry = {
    .name = "asymmetry",
    .plan = plan,
    .takes_layouts = true,
    .only_moves = true,
    .parameters_size = PARAMETERS_SIZE(AsymmetryParameters),
};

// Returns the bits of +infinity.
static uint64_t infinity_bits(TypeCode real) {
    return real == TYPE_FP16 ? 0x7c00 : real == TYPE_FP32 ? 0x7f800000 : 0x7ff0000000000000;
}

static Words words_of(const Request *request) {
    const Type *type = request->a.type;
    TypeCode part = scalar_part_type(type->code);
    uint64_t size = part == TYPE_USER ? lesser(type->size & -type->size, 8) : scalar_size(part);
    Words words = {NULL, request->a.iso ? 0 : type->size / size, size, UINT64_MAX, UINT64_MAX};
    if (part == TYPE_BOOL) {
        words.greatest = 0;
    } else if (scalar_is_real(part) && !asymmetry_parameters(request)->compares_bits) {
        words.magnitude_bits = truth_bits(&builtin_types[part]);
        words.greatest = infinity_bits(part);
    }
    return words;
}

static Buffer *values_to_read(const Storage *a) {
    return a->iso ? NULL : a->values;
}

static uint64_t term_count(const Storage *a) {
    return storage_has_cells(a) ? a->row_count * a->column_count : a->entries;
}

static uint64_t sum_range(Pattern pattern, Layout layout, Words words, Range range) {
    uint64_t sum = 0;
    for (uint64_t k = range.begin, line = pattern_line(pattern, k); k < range.end; line++) {
        uint64_t end = pattern_is_sparse(pattern) ? index_at(pattern.offsets, line + 1)
                                                  : (line + 1) * pattern.column_count;
        for (end = lesser(end, range.end); k < end; k++)
            sum += asymmetry_term(&pattern, &layout, &words, line, k);
    }
    return sum;
}

static Storage run_on_host(Scope *scope, const Request *request) {
    Pattern pattern = host_pattern(scope, &request->a);
    Layout layout = storage_layout(&request->a);
    Words words = words_of(request);
    words.data = host_read(scope, values_to_read(&request->a));
    if (scope_failed(scope))
        return (Storage){0};
    uint64_t count = term_count(&request->a), checksum = 0;
    int parts = threads_for(count);
#pragma omp parallel for num_threads(parts) reduction(+ : checksum)
    for (int part = 0; part < parts; part++)
        checksum += sum_range(pattern, layout, words, range_part(count, parts, part));
    return finish(scope, checksum);
}

static Storage run_on_device(Scope *scope, const Request *request) {
    const Storage *a = &request->a;
    Recipe recipe = {.file = &asymmetry_cl};
    Words words = words_of(request);
    uint64_t count = term_count(a), groups = groups_for(count);
    Buffer *sums = scope_buffer(scope, groups * recipe_group_size(&recipe), sizeof(uint64_t));
    LAUNCH(scope, &recipe, "sum_terms", groups, writes(sums), pattern_of(a), layout_of(a),
           reads(values_to_read(a)), number(words.per_value), number(words.word_size),
           number(words.magnitude_bits), number(words.greatest), number(count));
    return task_run(scope, (Request){.operation = OPERATION_M_REDUCE,
                                     .a = storage_of_buffer(sums, BUILTIN(UINT64)),
                                     .add = function_builtin(OP_PLUS, BUILTIN(UINT64))});
}

static Result run(Scope *scope, const Request *request) {
    return result_of((scope_on_device(scope) ? run_on_device : run_on_host)(scope, request));
}

static Cost cost(const Request *request) {
    return (Cost){.bytes = (double)storage_bytes(&request->a), .launches = 3, .waits = 1};
}

ON_BOTH_DEVICES(asymmetry, .description = "Sums a hash of each entry, which that of its mirror image cancels",
                .operation = OPERATION_ASYMMETRY, .format = "any", .cost = cost, .run = run);
