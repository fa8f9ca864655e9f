#include "api/describe.h"

GrB_Info describe_input(Storage *input, void *object, Kind kind, const char *what) {
    TRY(check_handle(object, kind, what));
    *input = operand_named(object);
    return GrB_SUCCESS;
}

GrB_Info describe_accum(Task *task, GrB_BinaryOp accum, const Type *output_type) {
    TRY(check_optional(accum, KIND_BINARY_OP, "the accumulator"));
    if (!accum)
        return GrB_SUCCESS;
    task->accum = accum->base.function;
    if (task->accum.positional)
        return check_summing(&accum->base);
    if (function_reads_x(&task->accum))
        TRY(check_cast(output_type, task->accum.x, "the accumulator's first input"));
    return check_cast(task->accum.z, output_type, "the accumulator's output");
}

GrB_Info describe_target(Task *task, Operation operation, Target target) {
    static const struct gn_descriptor defaults;
    *task = (Task){.operation = operation};
    TRY(check_output(target.output, target.kind));
    task->output = operand_named(target.output);
    TRY(check_optional(target.mask, target.kind, "the mask"));
    TRY(check_optional(target.desc, KIND_DESCRIPTOR, "the descriptor"));
    TRY(describe_accum(task, target.accum, task->output.type));
    const struct gn_descriptor *desc = target.desc ? target.desc : &defaults;
    task->mask = (MaskOperand){operand_named(target.mask), desc->structural, desc->complement};
    task->replace = desc->replace;
    task->transpose_a = desc->transpose_first;
    task->transpose_b = desc->transpose_second;
    if (!target.mask)
        return GrB_SUCCESS;
    if (!desc->structural)
        TRY(check_cast(task->mask.storage.type, BUILTIN(BOOL), "the mask"));
    return check_shape(task, &task->mask.storage, false, "the mask");
}

GrB_Info check_shape(const Task *task, const Storage *input, bool transposed, const char *what) {
    const Storage *output = &task->output;
    uint64_t rows = transposed ? input->column_count : input->row_count;
    uint64_t columns = transposed ? input->row_count : input->column_count;
    if (rows == output->row_count && columns == output->column_count)
        return GrB_SUCCESS;
    if (output->owner->object.kind == KIND_VECTOR)
        return FAIL(GrB_DIMENSION_MISMATCH, "%s has size %" PRIu64 ", and the output %" PRIu64, what, columns,
                    output->column_count);
    return FAIL(GrB_DIMENSION_MISMATCH,
                "%s is %" PRIu64 " x %" PRIu64 "%s, and the output %" PRIu64 " x %" PRIu64, what, rows,
                columns, transposed ? " once transposed" : "", output->row_count, output->column_count);
}

GrB_Info check_result(const Task *task, const Type *result_type, const Type *output_type) {
    if (function_exists(&task->accum) && function_reads_y(&task->accum))
        TRY(check_cast(result_type, task->accum.y, "the accumulator's second input"));
    return check_cast(result_type, output_type, "the result");
}

Function function_for(Kind kind, const Operator *op) {
    return kind == KIND_VECTOR ? function_transposed(op->function) : op->function;
}
