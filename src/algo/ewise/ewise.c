// Plans T(i,j) = op(A(i,j), B(i,j)) on the intersection or the union of the two patterns. The plan answers
// the cases that need no search: an empty operand, a constant result on a shared pattern, or two operands
// with one layout. The implementations find the result's pattern and where each of its entries lies in A and
// B, and then compute the values.
#include "algo/ewise/ewise.h"

#include "algo/mask/small_mask.h"
#include "algo/operations.h"
#include "core/fusion/fusion.h"
#include "core/task/unmerged.h"

bool ewise_is_dense(const Request *request) {
    bool dense_a = storage_is_dense(&request->a), dense_b = storage_is_dense(&request->b);
    return ewise_parameters(request)->is_union ? dense_a || dense_b : dense_a && dense_b;
}

// Tells whether both operands have one layout. They can then be combined as single rows, and the result keeps
// that layout.
static bool can_be_flat(const Request *request) {
    const Storage *a = &request->a, *b = &request->b;
    return a->format == FORMAT_STRIDED && b->format == FORMAT_STRIDED &&
           !function_reads_indices(&request->op) && storage_fills_buffers(a) && storage_fills_buffers(b) &&
           storage_lies_like(a, b) && storage_is_tight(a);
}

static Storage combine_flat(Scope *scope, const Request *request) {
    Storage row = task_run(scope, (Request){.operation = OPERATION_EWISE,
                                            .a = storage_flattened(request->a),
                                            .b = storage_flattened(request->b),
                                            .op = request->op,
                                            .result_type = request->result_type,
                                            .parameters = request->parameters});
    return storage_shaped_like(row, request->a.iso && !request->a.present ? &request->b : &request->a);
}

// Extends one operand to the union of the patterns, with its stand-in where only the other has an entry.
static Storage widened(Scope *scope, const Storage *own, const Storage *other, const Storage *stand_in) {
    Type *type = stand_in->type;
    Storage gaps = task_run(scope, (Request){.operation = OPERATION_APPLY,
                                             .a = *other,
                                             .b = *stand_in,
                                             .op = function_builtin(OP_SECOND, type),
                                             .result_type = type});
    return task_run(scope, (Request){.operation = OPERATION_EWISE,
                                     .a = *own,
                                     .b = gaps,
                                     .op = function_builtin(OP_FIRST, type),
                                     .result_type = type,
                                     .parameters = &(EwiseParameters){.is_union = true}});
}

static void fill_with_stand_ins(Scope *scope, Request *request) {
    EwiseParameters *parameters = request->parameters;
    Storage a = widened(scope, &request->a, &request->b, &request->more[0]);
    request->b = widened(scope, &request->b, &request->a, &request->more[1]);
    request->a = a;
    parameters->is_union = false;
}

// Drops the entries that a small mask forbids, and settles the transposes. An intersection costs only as much
// as its smaller operand, so narrowing one operand is enough.
static void narrow_to_mask(Scope *scope, Request *request) {
    bool is_union = ewise_parameters(request)->is_union;
    if (is_union || request->transpose_a || dwarfs_mask(request, &request->b))
        request->a = within_small_mask(scope, request, &request->a, request->transpose_a);
    if (is_union || request->transpose_b)
        request->b = within_small_mask(scope, request, &request->b, request->transpose_b);
}

// A sparse operand looks up its cells in a strided one, which then needs no copy in row order.
static void narrow_to_partner(Scope *scope, Storage *operand, const Storage *partner) {
    if (operand->format == FORMAT_STRIDED && !storage_has_cells(partner))
        *operand = operand_masked(scope, operand, structure_of(partner));
}

static bool is_small_addend(const Request *request, const Storage *addend, const Storage *other) {
    if (storage_has_device_copy(other) && ewise_can_overlay(request))
        return false;
    return ewise_parameters(request)->is_union && !function_reads_indices(&request->op) &&
           !storage_has_cells(addend) && storage_has_cells(other) && other->type == request->result_type &&
           storage_dwarfs(other, addend->entries);
}

// The union of cells and a few entries is a copy of the cells, into which the entries are accumulated.
static Storage add_to_copy(Scope *scope, const Request *request) {
    bool adds_first = !storage_has_cells(&request->a);
    Function accum = request->op;
    accum.flipped = accum.flipped != adds_first;
    return task_run(scope,
                    (Request){.operation = OPERATION_WRITE_BACK,
                              .output = operand_duplicate(scope, adds_first ? &request->b : &request->a),
                              .a = adds_first ? request->a : request->b,
                              .accum = accum});
}

static Result plan(Scope *scope, Request *request) {
    EwiseParameters *parameters = request->parameters;
    narrow_to_mask(scope, request);
    if (!parameters->is_union) {
        narrow_to_partner(scope, &request->a, &request->b);
        narrow_to_partner(scope, &request->b, &request->a);
    }
    const Storage *a = &request->a, *b = &request->b;
    bool are_sparse =
        a->format == FORMAT_CSR && b->format == FORMAT_CSR && !storage_is_empty(a) && !storage_is_empty(b);
    if (ewise_has_stand_ins(request) && !are_sparse)
        fill_with_stand_ins(scope, request);
    if (storage_is_empty(a) || storage_is_empty(b))
        return result_of(parameters->is_union
                             ? operand_cast(scope, storage_is_empty(a) ? b : a, request->result_type)
                             : storage_empty(request->result_type, a->row_count, a->column_count));
    if (is_small_addend(request, a, b) || is_small_addend(request, b, a))
        return result_of(add_to_copy(scope, request));
    if (can_be_flat(request))
        return result_of(combine_flat(scope, request));
    request->a = operand_plain(scope, a);
    request->b = operand_plain(scope, b);
    if (!scope_failed(scope) && storage_shares_pattern(a, b)) {
        parameters->is_union = false;
        Storage result = result_on_pattern(a, request->result_type);
        if (evaluate_if_constant(scope, ewise_combination(request), a, b, &result))
            return result_of(result);
    }
    return dispatch(scope, request);
}

static bool works_by_cell(const Request *request) {
    return !request->transpose_a && !request->transpose_b && !ewise_has_stand_ins(request);
}

static bool is_driven_by(const Request *request, size_t operand) {
    (void)operand;
    return !ewise_parameters(request)->is_union;
}

// C = C + B is C += B, which costs only B's entries. That needs a C of the operator's type, or else the
// entries that only C has would be cast to that and back.
static void accumulate_if_in_place(Request *request) {
    Matrix *output = request->output.owner;
    bool is_first = request->a.owner == output;
    Storage other = is_first ? request->b : request->a;
    bool is_update = (is_first || (request->b.owner == output && function_commutes(&request->op))) &&
                     ewise_parameters(request)->is_union && works_by_cell(request) &&
                     !request_has_mask(request) && !request->mask.complement &&
                     !function_exists(&request->accum) && request->op.z == output->type &&
                     !function_reads_indices(&request->op);
    if (!is_update || !other.owner ||
        entries_bound(other.owner) >= entries_bound(output) / greater(tuning.entries_per_edit / 16, 2))
        return;
    *(Region *)request->parameters = region_of_block(output->row_count, output->column_count);
    *request = (Request){.operation = OPERATION_ASSIGN,
                         .output = request->output,
                         .a = other,
                         .accum = request->op,
                         .parameters = request->parameters};
}

static Term express(Fusion *fusion, const Request *request) {
    const Function *op = &request->op;
    Term a = named_term(fusion, &request->a);
    if (fusion->is_refused)
        return a;
    fusion->saves_a_pass = true;
    Term b = named_term(fusion, &request->b);
    return ewise_parameters(request)->is_union ? union_term(fusion, op, op->z, a, b)
                                               : meet_term(fusion, op, a, b);
}

const OperationEntry operation_ewise = {
    .name = "ewise",
    .plan = plan,
    .is_driven_by = is_driven_by,
    .rewrite_named = accumulate_if_in_place,
    .takes_layouts = true,
    .parameters_size = PARAMETERS_SIZE(EwiseParameters),
    .works_by_cell = works_by_cell,
    .express = express,
    .required_scalars = 1 << OPERAND_MORE,
};
