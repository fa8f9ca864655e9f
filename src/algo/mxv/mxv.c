#include "algo/mxv/mxv.h"

#include "algo/mxm/constants.h"
#include "algo/mxm/locate.h"
#include "algo/mxv/narrowing.h"
#include "algo/operations.h"
#include "core/dispatch/placement.h"
#include "core/fusion/evaluate.h"
#include "core/task/proportion.h"

uint64_t mxv_outer_size(const Request *request) {
    return request->transpose_a ? request->a.column_count : request->a.row_count;
}

bool mxv_fits_dense(const Request *request, uint64_t length) {
    enum { ALWAYS_AFFORDABLE = 1 << 22, CELLS_PER_ENTRY = 16 };
    return length < UINT32_MAX && (length <= ALWAYS_AFFORDABLE || length <= storage_lines(&request->a) ||
                                   length / CELLS_PER_ENTRY <= request->a.entries);
}

bool mxv_needs_transpose(const Request *request, Direction direction) {
    return request->transpose_a == (direction == PULL);
}

bool mxv_can_go(const Request *request, Direction direction) {
    return !storage_has_cells(&request->a) &&
           (!mxv_needs_transpose(request, direction) || mxv_fits_dense(request, request->a.column_count));
}

const Storage *mxv_matrix_at_hand(const Request *request, Direction direction) {
    return mxv_needs_transpose(request, direction) ? &mxv_parameters(request)->transposed_a : &request->a;
}

Storage mxv_matrix(Scope *scope, const Request *request, Direction direction) {
    Storage matrix =
        mxv_needs_transpose(request, direction) ? operand_transposed(scope, &request->a) : request->a;
    return operand_unlisted(scope, &matrix);
}

Storage mxv_matrix_as_read(const Request *request, const Storage *matrix) {
    return function_reads_first(&request->op) ? *matrix : storage_pattern_only(*matrix);
}

Storage mxv_vector_as_read(const Request *request, const Storage *u) {
    return function_reads_second(&request->op) ? *u : storage_pattern_only(*u);
}

// Such a vector may serve other calls too, which cost its entries only while it is sparse.
static bool is_tiny_on_host(const Storage *vector) {
    return !storage_has_device_copy(vector) &&
           vector->entries < vector->column_count / tuning.entries_per_edit;
}

MaskOperand mxv_dense_mask(Scope *scope, const Request *request) {
    const MaskOperand *mask = &request->mask;
    if (request_has_mask(request) && !storage_is_dense(&mask->storage)) {
        Storage dense = operand_dense(scope, &mask->storage);
        // A complemented mask is what a search has seen: it only grows, and is updated at every step.
        if (mask->complement && !is_tiny_on_host(&mask->storage))
            operand_keep(scope, &mask->storage, &dense);
        return (MaskOperand){dense, mask->structural, mask->complement};
    }
    return *mask;
}

bool product_rounds(const Request *request) {
    const Function *add = &request->add;
    return !scalar_is_integer(add->z->code) && (add->opcode == OP_PLUS || add->opcode == OP_TIMES);
}

bool product_is_iso(const Request *request) {
    return request->add.opcode == OP_ANY && request->op.opcode == OP_SECOND && request->b.iso &&
           request->b.type == request->add.z && request->op.z == request->add.z;
}

bool product_has_slots(const Request *request) {
    const DeviceDescription *device = opencl_device();
    const Type *sum = request->add.z;
    return function_commutes(&request->add) && sum->code <= TYPE_FP64 &&
           (sum->size <= 4 || !device || device->has_int64_atomics);
}

Type *product_slot_type(const Request *request) {
    return type_unsigned(greater(request->add.z->size, sizeof(uint32_t)));
}

Storage mxv_empty_result(const Request *request) {
    return storage_empty(request->add.z, 1, mxv_outer_size(request));
}

Storage mxv_result(Scope *scope, const Request *request, Format format, uint64_t capacity) {
    Storage result = mxv_empty_result(request);
    result.format = format;
    result.iso = product_is_iso(request);
    result.values = result.iso ? request->b.values : scope_buffer(scope, capacity, result.type->size);
    result.entries = capacity;
    result.uncounted = true;
    return result;
}

Recipe mxv_recipe(const Request *request, const KernelFile *file, const Storage *matrix, const Storage *u) {
    Type *sum = request->add.z;
    Recipe recipe = {.file = file};
    recipe_type(&recipe, "a_t", matrix->type);
    recipe_type(&recipe, "u_t", u->type);
    recipe_type(&recipe, "sum_t", sum);
    recipe_type(&recipe, "offset_t", element_type(matrix->offsets));
    recipe_type(&recipe, "column_t", element_type(matrix->columns));
    recipe_function(&recipe, "multiply", &request->op, sum, matrix->type, u->type);
    recipe_function(&recipe, "add", &request->add, sum, sum, sum);
    return recipe;
}

void product_simplify(Scope *scope, Request *request) {
    Function *op = &request->op;
    if (op->flipped && !op->positional && (op->opcode == OP_FIRST || op->opcode == OP_SECOND) &&
        op->x == op->y) {
        op->opcode = op->opcode == OP_FIRST ? OP_SECOND : OP_FIRST;
        op->flipped = false;
    }
    if (function_commutes(op) || (op->positional && op->opcode == OP_FIRST))
        op->flipped = false;

    Storage product = {.type = request->add.z};
    if (!evaluate_if_constant(scope, combination_by(&request->op), &request->a, &request->b, &product))
        return;
    // Every product is the same: let u carry it.
    *op = function_builtin(OP_SECOND, product.type);
    request->b.type = product.type;
    request->b.values = product.values;
    request->b.iso = true;
    request->b.owner = NULL;
    if (function_is_idempotent(&request->add))
        request->add = function_builtin(OP_ANY, product.type);
}

static Storage lines_alone(Scope *scope, const Storage *listed) {
    (void)scope;
    Storage lines = *listed;
    lines.row_count = storage_lines(listed);
    lines.rows = NULL;
    return lines;
}

// A matrix multiplies as the matrix of its lines if it has too many rows to give each an offset, or no object
// to keep those.
static Storage multiply_lines(Scope *scope, const Request *request) {
    Region listed = region_of(selection_of_range(0, 1), selection_of_list(request->a.rows, true));
    Storage w = task_run(
        scope, (Request){.operation = OPERATION_MXV,
                         .a = operand_derived(scope, &request->a, lines_alone),
                         .b = request->transpose_a ? operand_part(scope, &request->b, listed) : request->b,
                         .op = request->op,
                         .add = request->add,
                         .transpose_a = request->transpose_a,
                         .parameters = request->parameters,
                         .shortlist = request->shortlist});
    return request->transpose_a ? w : operand_moved(scope, &w, listed, 1, request->a.row_count);
}

// The vector stands as a column, and so does the result at first.
static Storage multiply_if_constant(Scope *scope, const Request *request) {
    if (!storage_has_cells(&request->a) || !storage_is_full(&request->b))
        return (Storage){0};
    Storage a = request->transpose_a ? storage_flipped(request->a) : request->a,
            u = storage_flipped(request->b);
    Storage column = multiply_constants(scope, request, &a, &u);
    return storage_exists(&column) ? storage_flipped(column) : column;
}

// Evaluating the vector at each of the matrix's entries pays only while a launch costs more than that.
// A search's mask may lag.
static bool takes_expression(const Request *request, size_t operand) {
    if (operand == OPERAND_MASK)
        return request->mask.structural && request->mask.complement;
    const Storage *a = &request->a;
    return operand == OPERAND_B && a->entries <= tuning.fused_loads && !storage_has_cells(a) && !a->rows &&
           a->columns && a->columns->on_device && function_reads_second(&request->op) &&
           !function_reads_indices(&request->op);
}

// The host's loops over a CSR matrix know the indices of both operands. Kernels need them attached to the
// values, which takes a pass over the matrix. The vector is stored as a row, and stands as a column.
static void supply_indices(Scope *scope, Request *request) {
    bool may_leave_host = request->op.source && opencl_device() && placement_forced() != BACKEND_CPU;
    if (may_leave_host || storage_has_cells(&request->a) || request->a.rows)
        product_locate_operands(scope, request, request->transpose_a, true);
    else
        request->op.meets_vector = true;
}

static Result multiply(Scope *scope, Request *request) {
    enum { ENTRIES_WORTH_A_WAIT = 1 << 23 };
    MxvParameters *parameters = request->parameters;
    const Storage *u = &request->b;
    if (u->expression && (!storage_is_full(u) || u->uncounted || !expression_suits_device(u->expression) ||
                          !fusion_can_afford_compiling(FUSION_IN_OPERATION)))
        request->b = operand_snapshot(scope, u->owner);
    request->b = operand_plain(scope, &request->b);
    // The count decides between push and pull. On the host it costs a byte for each cell. On the device it
    // costs a wait, which is little beside a pull of a large matrix.
    if (u->present && (!u->present->on_device || request->a.entries >= ENTRIES_WORTH_A_WAIT))
        operand_count(scope, &request->b);
    if (!storage_is_empty(&request->b))
        mxv_narrow_matrix(scope, request);
    if (scope_failed(scope) || storage_is_empty(&request->a) || storage_is_empty(&request->b))
        return result_of(mxv_empty_result(request));
    if (request->op.index_binary)
        supply_indices(scope, request);
    Storage constant = multiply_if_constant(scope, request);
    if (storage_exists(&constant))
        return result_of(constant);
    Storage of_few_cells = mxv_of_few_cells(scope, request);
    if (storage_exists(&of_few_cells))
        return result_of(of_few_cells);
    if ((storage_has_cells(&request->a) || request->a.rows) && request->op.positional) {
        // The indices become the matrix's values.
        Function index = request->op;
        index.flipped = false;
        request->a = task_run(scope, (Request){.operation = OPERATION_APPLY,
                                               .a = request->a,
                                               .op = index,
                                               .result_type = index.z,
                                               .transpose_a = request->transpose_a});
        request->op = function_builtin(OP_FIRST, index.z);
        request->transpose_a = false;
    }
    if (request->a.rows && (!request->a.owner || !mxv_fits_dense(request, request->a.row_count)))
        return result_of(multiply_lines(scope, request));
    product_simplify(scope, request);
    parameters->transposed_a = operand_known_transpose(scope, &request->a);
    return dispatch(scope, request);
}

// Only an implementation reads a complemented mask here, but the write-back may read it afterwards.
static Result plan(Scope *scope, Request *request) {
    Result result = multiply(scope, request);
    if (request->mask.storage.expression)
        request->mask.storage = operand_snapshot(scope, request->mask.storage.owner);
    return result;
}

const OperationEntry operation_mxv = {
    .name = "mxv",
    .plan = plan,
    .is_driven_by = operand_is_b,
    .lines_read = mxv_lines_read,
    .partly_read = OPERAND_A,
    .transposable = 1U << OPERAND_A,
    .takes_expression = takes_expression,
    .takes_layouts = true,
    .parameters_size = PARAMETERS_SIZE(MxvParameters),
};
