#include "algo/mxv/mxv.h"

#include "core/launch.h"

uint64_t mxv_outer_size(const Task *task) {
    return task->transpose_a ? task->a.column_count : task->a.row_count;
}

bool mxv_fits_dense(const Task *task, uint64_t length) {
    enum { ALWAYS_AFFORDABLE = 1 << 22, CELLS_PER_ENTRY = 16 };
    return length < UINT32_MAX && (length <= ALWAYS_AFFORDABLE || length <= task->a.row_count ||
                                   length / CELLS_PER_ENTRY <= task->a.entries);
}

static bool needs_transpose(const Task *task, Direction direction) {
    return task->transpose_a == (direction == PULL);
}

bool mxv_can_go(const Task *task, Direction direction) {
    return !storage_has_cells(&task->a) &&
           (!needs_transpose(task, direction) || mxv_fits_dense(task, task->a.column_count));
}

Storage mxv_matrix(Task *task, Direction direction) {
    return needs_transpose(task, direction) ? operand_transposed(task, &task->a) : task->a;
}

Storage mxv_matrix_as_read(const Task *task, const Storage *matrix) {
    return function_reads_first(&task->op) ? *matrix : storage_pattern_only(*matrix);
}

Storage mxv_vector_as_read(const Task *task, const Storage *u) {
    return function_reads_second(&task->op) ? *u : storage_pattern_only(*u);
}

MaskOperand mxv_dense_mask(Task *task) {
    MaskOperand *mask = &task->mask;
    if (task_has_mask(task) && !storage_is_dense(&mask->storage)) {
        Storage dense = operand_dense(task, &mask->storage);
        // A complemented mask is what a search has seen: it only grows, and is updated at every step.
        if (mask->complement)
            operand_keep(task, &mask->storage, &dense);
        return (MaskOperand){dense, mask->structural, mask->complement};
    }
    return *mask;
}

// After plan_mxv, this is how "every sum is the same" looks.
static bool has_iso_result(const Task *task) {
    return task->add.opcode == OP_ANY && task->op.opcode == OP_SECOND && task->b.iso &&
           task->b.type == task->add.z && task->op.z == task->add.z;
}

Storage mxv_result(Task *task, Format format, uint64_t capacity) {
    Storage result = storage_empty(task->add.z, 1, mxv_outer_size(task));
    result.format = format;
    result.iso = has_iso_result(task);
    result.values = result.iso ? task->b.values : task_buffer(task, capacity, result.type->size);
    result.entries = capacity;
    result.uncounted = true;
    return result;
}

Recipe mxv_recipe(const Task *task, const KernelFile *file, const Storage *matrix, const Storage *u) {
    Type *sum = task->add.z;
    Recipe recipe = {.file = file};
    recipe_type(&recipe, "a_t", matrix->type);
    recipe_type(&recipe, "u_t", u->type);
    recipe_type(&recipe, "sum_t", sum);
    recipe_type(&recipe, "offset_t", element_type(matrix->offsets));
    recipe_type(&recipe, "column_t", element_type(matrix->columns));
    recipe_function(&recipe, "multiply", &task->op, sum, matrix->type, u->type);
    recipe_function(&recipe, "add", &task->add, sum, sum, sum);
    return recipe;
}

// Many spellings of one product become one, so that they share their kernels.
static void simplify_semiring(Task *task) {
    Function *op = &task->op;
    if (op->flipped && !op->positional && (op->opcode == OP_FIRST || op->opcode == OP_SECOND) &&
        op->x == op->y) {
        op->opcode = op->opcode == OP_FIRST ? OP_SECOND : OP_FIRST;
        op->flipped = false;
    }
    if (function_commutes(op) || (op->positional && op->opcode == OP_FIRST))
        op->flipped = false;

    Storage product = {.type = task->add.z};
    if (!evaluate_if_constant(task, &task->a, &task->b, &product))
        return;
    // Every product is the same: let u carry it.
    *op = function_builtin(OP_SECOND, product.type);
    task->b.type = product.type;
    task->b.values = product.values;
    task->b.iso = true;
    task->b.owner = NULL;
    if (function_is_idempotent(&task->add))
        task->add = function_builtin(OP_ANY, product.type);
}

void plan_mxv(Task *task) {
    task->b = operand_plain(task, &task->b);
    if (storage_is_empty(&task->a) || storage_is_empty(&task->b)) {
        task->result = storage_empty(task->add.z, 1, mxv_outer_size(task));
        return;
    }
    if (storage_has_cells(&task->a) && task->op.positional) {
        // The indices become the matrix's values.
        Function index = task->op;
        index.flipped = false;
        task->a = task_run(task, (Task){.operation = OPERATION_APPLY,
                                        .a = task->a,
                                        .op = index,
                                        .result_type = index.z,
                                        .transpose_a = task->transpose_a});
        task->op = function_builtin(OP_FIRST, index.z);
        task->transpose_a = false;
    }
    simplify_semiring(task);
    task->transposed_a = operand_known(task, &task->a, DERIVED_TRANSPOSE);
    dispatch(task);
}
