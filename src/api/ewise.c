// eWiseAdd and eWiseMult.
#include "api/describe.h"

// A semiring stands for its monoid in a union, and for its multiplier in an intersection.
static GrB_BinaryOp operator_of(void *handle, Kind kind, bool is_union) {
    if (kind == KIND_SEMIRING)
        return is_union ? ((GrB_Semiring)handle)->add->op : ((GrB_Semiring)handle)->multiply;
    return kind == KIND_MONOID ? ((GrB_Monoid)handle)->op : handle;
}

static GrB_Info ewise(Target target, void *op, Kind op_kind, void *A, void *B, bool is_union) {
    Task task;
    TRY(describe_target(&task, OPERATION_EWISE, target));
    TRY(check_handle(op, op_kind, "the operator"));
    TRY(describe_input(&task.a, A, target.kind, "the first input"));
    TRY(describe_input(&task.b, B, target.kind, "the second input"));
    if (target.kind == KIND_VECTOR)
        task.transpose_a = task.transpose_b = false;
    task.op = function_for(target.kind, &operator_of(op, op_kind, is_union)->base);
    task.result_type = task.op.z;
    task.is_union = is_union;
    TRY(check_operands(&task.op, task.a.type, task.b.type));
    if (is_union) {
        TRY(check_cast(task.a.type, task.op.z, "the first input"));
        TRY(check_cast(task.b.type, task.op.z, "the second input"));
    }
    TRY(check_result(&task, task.op.z, task.output.type));
    TRY(check_shape(&task, &task.a, task.transpose_a, "the first input"));
    TRY(check_shape(&task, &task.b, task.transpose_b, "the second input"));
    return task_submit(&task);
}

// clang-format off
#define EWISE(Name, KIND, Verb, is_union, Op, OP_KIND) \
    GrB_Info GrB_##Name##_##Verb##_##Op(GrB_##Name C, GrB_##Name mask, GrB_BinaryOp accum, GrB_##Op op, \
                                        GrB_##Name A, GrB_##Name B, GrB_Descriptor desc) { \
        return conclude(__func__, C, KIND, ewise((Target){KIND, C, mask, accum, desc}, op, OP_KIND, A, B, is_union)); \
    }
#define WITH_EACH_OPERATOR(...) \
    EWISE(__VA_ARGS__, BinaryOp, KIND_BINARY_OP) EWISE(__VA_ARGS__, Monoid, KIND_MONOID) \
    EWISE(__VA_ARGS__, Semiring, KIND_SEMIRING)
WITH_EACH_OPERATOR(Vector, KIND_VECTOR, eWiseAdd, true)
WITH_EACH_OPERATOR(Vector, KIND_VECTOR, eWiseMult, false)
WITH_EACH_OPERATOR(Matrix, KIND_MATRIX, eWiseAdd, true)
WITH_EACH_OPERATOR(Matrix, KIND_MATRIX, eWiseMult, false)
// clang-format on
