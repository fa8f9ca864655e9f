// apply in all its forms, and transpose, which applies the identity to a transposed input.
#include "api/describe.h"

typedef enum { UNARY, BOUND_FIRST, BOUND_SECOND, INDEXED } Form;

static GrB_Info describe_apply(Task *task, Target target, void *A, bool is_second_input) {
    TRY(describe_target(task, OPERATION_APPLY, target));
    TRY(describe_input(&task->a, A, target.kind, "the input"));
    task->transpose_a =
        target.kind == KIND_MATRIX && (is_second_input ? task->transpose_b : task->transpose_a);
    return GrB_SUCCESS;
}

static GrB_Info check_apply(Task *task, const Type *bound_type) {
    task->result_type = task->op.z;
    TRY(check_operands(&task->op, task->a.type, bound_type));
    TRY(check_result(task, task->op.z, task->output.type));
    return check_shape(task, &task->a, task->transpose_a, "the input");
}

static GrB_Info apply(Target target, Form form, void *op, void *A, Given bound) {
    static const Kind kinds[] = {KIND_UNARY_OP, KIND_BINARY_OP, KIND_BINARY_OP, KIND_INDEX_UNARY_OP};
    Task task;
    TRY(describe_apply(&task, target, A, form == BOUND_FIRST));
    TRY(check_handle(op, kinds[form], "the operator"));
    task.op = function_for(target.kind, op);
    if (form == UNARY) {
        TRY(check_apply(&task, NULL));
        return task_submit(&task);
    }
    // The task's operands are the matrix and then the value.
    task.op.flipped = form == BOUND_FIRST;
    Slot room;
    TRY(resolve_given(&bound, task.op.flipped ? task.op.x : task.op.y, &room));
    TRY(check_apply(&task, bound.type));
    if (!bound.value)
        return FAIL(GrB_EMPTY_OBJECT, "the scalar is empty");
    if (function_reads_second(&task.op))
        task.b = task_constant(&task, task.op.flipped ? task.op.x : task.op.y, 1, 1, bound.value, bound.type);
    return task_submit(&task);
}

static GrB_Info transpose(Target target, GrB_Matrix A) {
    Task task;
    TRY(describe_apply(&task, target, A, false));
    task.transpose_a = !task.transpose_a;
    task.op = function_builtin(OP_FIRST, task.a.type);
    TRY(check_apply(&task, NULL));
    return task_submit(&task);
}

GrB_Info GrB_transpose(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A, GrB_Descriptor desc) {
    return conclude(__func__, C, KIND_MATRIX, transpose((Target){KIND_MATRIX, C, mask, accum, desc}, A));
}

// clang-format off
#define APPLY(Name, KIND, variant, form, given, ...) \
    GrB_Info GrB_##Name##_##variant(GrB_##Name C, GrB_##Name mask, GrB_BinaryOp accum, __VA_ARGS__, \
                                    GrB_Descriptor desc) { \
        return conclude(__func__, C, KIND, apply((Target){KIND, C, mask, accum, desc}, form, op, A, given)); \
    }
#define BOUND(Name, KIND, T, Value, given) \
    APPLY(Name, KIND, apply_BinaryOp1st_##T, BOUND_FIRST, given, GrB_BinaryOp op, Value x, GrB_##Name A) \
    APPLY(Name, KIND, apply_BinaryOp2nd_##T, BOUND_SECOND, given, GrB_BinaryOp op, GrB_##Name A, Value x) \
    APPLY(Name, KIND, apply_IndexOp_##T, INDEXED, given, GrB_IndexUnaryOp op, GrB_##Name A, Value x)
#define BOUND_IN_BOTH(...) BOUND(Vector, KIND_VECTOR, __VA_ARGS__) BOUND(Matrix, KIND_MATRIX, __VA_ARGS__)
APPLY(Vector, KIND_VECTOR, apply, UNARY, (Given){0}, GrB_UnaryOp op, GrB_Vector A)
APPLY(Matrix, KIND_MATRIX, apply, UNARY, (Given){0}, GrB_UnaryOp op, GrB_Matrix A)
FOR_ALL_VALUES(BOUND_IN_BOTH)
// clang-format on
