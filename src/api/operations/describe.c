// Every operation's entry point starts with these steps, which check its output, mask and accumulator.
#include "api/operations/describe.h"

#include "core/task/operand.h"

GrB_Info describe_input(Storage *input, void *object, Kind kind, const char *what) {
    object = handle_as(object, kind);
    TRY(check_handle(object, kind, what));
    name_operand(input, object);
    return GrB_SUCCESS;
}

GrB_Info describe_accum(Request *request, GrB_BinaryOp accum, const Type *output_type) {
    TRY(check_optional(accum, KIND_BINARY_OP, "the accumulator"));
    if (!accum)
        return GrB_SUCCESS;
    request->accum = accum->base.function;
    if (function_reads_indices(&request->accum))
        return check_summing(&accum->base);
    if (function_reads_x(&request->accum))
        TRY(check_cast(output_type, request->accum.x, "the accumulator's first input"));
    return check_cast(request->accum.z, output_type, "the accumulator's output");
}

GrB_Info describe_mask(Request *request, void *mask, Kind kind) {
    mask = handle_as(mask, kind);
    TRY(check_optional(mask, kind, "the mask"));
    name_operand(&request->mask.storage, mask);
    return mask && !request->mask.structural
               ? check_cast(request->mask.storage.type, BUILTIN(BOOL), "the mask")
               : GrB_SUCCESS;
}

GrB_Info describe_target(Task *task, Operation operation, Target target) {
    static const struct GB_Descriptor_opaque defaults;
    *task = (Task){.request.operation = operation};
    target.output = handle_as(target.output, target.kind);
    TRY(check_output(target.output, target.kind));
    name_operand(&task->request.output, target.output);

    TRY(check_optional(target.desc, KIND_DESCRIPTOR, "the descriptor"));
    TRY(describe_accum(&task->request, target.accum, task->request.output.type));
    const struct GB_Descriptor_opaque *desc = target.desc ? target.desc : &defaults;
    task->request.mask.structural = desc->structural;
    task->request.mask.complement = desc->complement;
    task->request.replace = desc->replace;
    task->request.transpose_a = desc->transpose_first;
    task->request.transpose_b = desc->transpose_second;
    TRY(describe_mask(&task->request, target.mask, target.kind));
    return target.mask ? check_shape(&task->request, &task->request.mask.storage, false, "the mask")
                       : GrB_SUCCESS;
}

GrB_Info check_size(const Storage *input, bool transposed, const char *what, uint64_t rows, uint64_t columns,
                    const char *other) {
    uint64_t own_rows = transposed ? input->column_count : input->row_count;
    uint64_t own_columns = transposed ? input->row_count : input->column_count;
    if (own_rows == rows && own_columns == columns)
        return GrB_SUCCESS;
    if (input->owner && input->owner->object.kind == KIND_VECTOR)
        return FAIL(GrB_DIMENSION_MISMATCH, "%s has size %" PRIu64 ", and %s %" PRIu64, what,
                    input->column_count, other, transposed ? rows : columns);
    return FAIL(GrB_DIMENSION_MISMATCH, "%s is %" PRIu64 " x %" PRIu64 "%s, and %s %" PRIu64 " x %" PRIu64,
                what, own_rows, own_columns, transposed ? " once transposed" : "", other, rows, columns);
}

GrB_Info check_shape(const Request *request, const Storage *input, bool transposed, const char *what) {
    return check_size(input, transposed, what, request->output.row_count, request->output.column_count,
                      "the output");
}

GrB_Info check_result(const Request *request, const Type *result_type, const Type *output_type) {
    if (function_exists(&request->accum) && function_reads_y(&request->accum))
        TRY(check_cast(result_type, request->accum.y, "the accumulator's second input"));
    return check_cast(result_type, output_type, "the result");
}

Function function_for(Kind kind, const Operator *op) {
    return kind == KIND_VECTOR ? function_transposed(op->function) : op->function;
}
