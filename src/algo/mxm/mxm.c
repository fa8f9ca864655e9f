#include "algo/mxm/mxm.h"

#include "algo/mxv/mxv.h"

Storage mxm_factor(Task *task, bool is_second) {
    const Function *op = &task->op;
    const Storage *operand = is_second ? &task->b : &task->a;
    if (!(is_second ? function_reads_second(op) : function_reads_first(op)))
        return storage_pattern_only(*operand);
    return operand_cast(task, operand, is_second != op->flipped ? op->y : op->x);
}

static bool has_every_row(Task *task, const Storage *storage) {
    if (!storage_has_cells(storage))
        return row_lengths(task, storage).entries == storage->row_count;
    Range rows = band_rows(storage_layout(storage).band, storage->row_count, storage->column_count);
    return !storage->present && rows.end - rows.begin == storage->row_count;
}

// The product of two bands is a band. It is full unless an operand has gaps, A an empty row, or B an empty
// column.
Storage mxm_result(Task *task) {
    const Storage *a = &task->a, flipped_b = storage_flipped(task->b);
    Band first = storage_layout(a).band, second = storage_layout(&task->b).band, all = band_of_part(GN_WHOLE);
    bool has_gaps =
        !has_every_row(task, a) || !has_every_row(task, &flipped_b) ||
        (!storage_has_cells(a) && !band_covers(second, all, task->b.row_count, task->b.column_count));
    Storage model = storage_empty(task->add.z, a->row_count, task->b.column_count);
    model.entries = storage_cells(&model);
    model.uncounted = true;
    return cells_for_result(task, &model,
                            has_gaps ? all : (Band){first.low + second.low, first.high + second.high},
                            has_gaps, GN_DENSE_BY_ROW);
}

Recipe mxm_recipe(const Task *task, const KernelFile *file, const Storage *a, const Storage *b) {
    Type *sum = task->add.z;
    Recipe recipe = {.file = file};
    recipe_type(&recipe, "a_t", a->type);
    recipe_type(&recipe, "b_t", b->type);
    recipe_type(&recipe, "sum_t", sum);
    recipe_function(&recipe, "multiply", &task->op, sum, a->type, b->type);
    recipe_function(&recipe, "add", &task->add, sum, sum, sum);
    return recipe;
}

double mxm_products(const Task *task) {
    return (double)task->a.entries * (double)task->b.entries / (double)task->b.row_count;
}

// The indices become the values of the operand that has them.
static void drop_indices(Task *task) {
    Storage *operand = task->indexes_second ? &task->b : &task->a;
    Type *type = task->op.z;
    *operand = task_run(
        task, (Task){.operation = OPERATION_APPLY, .a = *operand, .op = task->op, .result_type = type});
    task->op = function_builtin(task->indexes_second ? OP_SECOND : OP_FIRST, type);
}

// A B = (B' A')', which puts the CSR operand first.
static Storage multiply_transposes(Task *task, Storage a, Storage b) {
    Function op = task->op;
    op.flipped = !op.flipped;
    Storage product = task_run(task, (Task){.operation = OPERATION_MXM,
                                            .a = b,
                                            .b = a,
                                            .op = op,
                                            .add = task->add,
                                            .transpose_a = !task->transpose_b,
                                            .transpose_b = !task->transpose_a});
    return operand_transposed(task, &product);
}

static void settle_transposes(Task *task) {
    if (task->transpose_a)
        task->a = operand_transposed(task, &task->a);
    if (task->transpose_b)
        task->b = operand_transposed(task, &task->b);
    task->transpose_a = task->transpose_b = false;
}

void plan_mxm(Task *task) {
    const Storage *a = &task->a, *b = &task->b;
    if (storage_is_empty(a) || storage_is_empty(b)) {
        task->result = storage_empty(task->add.z, task->transpose_a ? a->column_count : a->row_count,
                                     task->transpose_b ? b->row_count : b->column_count);
        return;
    }
    if (task->op.positional) {
        settle_transposes(task);
        drop_indices(task);
    }
    if (storage_has_cells(a) && !storage_has_cells(b)) {
        task->result = multiply_transposes(task, *a, *b);
        return;
    }
    settle_transposes(task);
    dispatch(task);
}
