// These are the entry points of apply in all its forms, and select and transpose, which take the same
// arguments.
#include "algo/transpose/transpose.h"
#include "api/operations/describe.h"

typedef enum { UNARY, BOUND_FIRST, BOUND_SECOND, INDEXED, SELECTING } ApplyForm;

static GrB_Info describe_apply(Task *task, Target target, void *A, bool is_second_input) {
    TRY(describe_target(task, OPERATION_APPLY, target));
    TRY(describe_input(&task->request.a, A, target.kind, "the input"));
    task->request.transpose_a = target.kind == KIND_MATRIX &&
                                (is_second_input ? task->request.transpose_b : task->request.transpose_a);
    return GrB_SUCCESS;
}

static GrB_Info check_apply(Request *request, const Type *bound_type) {
    request->result_type = request->op.z;
    TRY(check_operands(&request->op, request->a.type, bound_type));
    bool selects = request->operation == OPERATION_SELECT;
    if (selects)
        TRY(check_cast(request->op.z, BUILTIN(BOOL), "the operator's output"));
    TRY(check_result(request, selects ? request->a.type : request->op.z, request->output.type));
    return check_shape(request, &request->a, request->transpose_a, "the input");
}

static GrB_Info apply(Target target, ApplyForm form, void *op, void *A, Given bound) {
    static const Kind kinds[] = {[UNARY] = KIND_UNARY_OP,
                                 [BOUND_FIRST] = KIND_BINARY_OP,
                                 [BOUND_SECOND] = KIND_BINARY_OP,
                                 [INDEXED] = KIND_INDEX_UNARY_OP,
                                 [SELECTING] = KIND_INDEX_UNARY_OP};
    Task task;
    TRY(describe_apply(&task, target, A, form == BOUND_FIRST));
    TRY(check_handle(op, kinds[form], "the operator"));
    task.request.op = function_for(target.kind, op);
    if (task.request.op.index_binary)
        return FAIL(GrB_DOMAIN_MISMATCH,
                    "apply cannot take an index-binary operator, since a scalar has no indices");
    task.request.operation = form == SELECTING ? OPERATION_SELECT : OPERATION_APPLY;
    if (form == UNARY) {
        TRY(check_apply(&task.request, NULL));
        return task_submit(&task);
    }
    // The task's operands are the matrix and then the value.
    task.request.op.flipped ^= form == BOUND_FIRST;
    Type *bound_type = task.request.op.flipped ? task.request.op.x : task.request.op.y;
    TRY(check_given(&bound, bound_type));
    TRY(check_apply(&task.request, bound.type));
    // A scalar must have an entry even if it is not read.
    if (function_reads_second(&task.request.op))
        task.request.b = operand_given(&task.scope, bound, bound_type, 1, 1);
    else if (bound.is_scalar)
        task.request.b = operand_given(&task.scope, bound, bound.type, 1, 1);
    return task_submit(&task);
}

// The older select is the standard one, with a comparison in the matrix's own type.
static GrB_Info select_by_thunk(Target target, GxB_SelectOp op, void *A, GrB_Scalar thunk) {
    Storage input;
    TRY(describe_input(&input, A, target.kind, "the input"));
    TRY(check_handle(op, KIND_SELECT_OP, "the operator"));
    Operator comparison = {.object.kind = KIND_INDEX_UNARY_OP, .function = op->base.function};
    Function *f = &comparison.function;
    f->z = BUILTIN(BOOL);
    f->x = f->y = f->positional ? BUILTIN(INT64) : input.type;
    if (f->x->code == TYPE_USER ||
        (scalar_is_complex(f->x->code) && f->opcode != OP_EQ && f->opcode != OP_NE))
        return FAIL(GrB_NOT_IMPLEMENTED, "%s cannot compare values of %s", op->base.name, name_of_type(f->x));
    Given given = {.scalar = thunk, .is_scalar = true}, zero = {&(bool){false}, .type = BUILTIN(BOOL)};
    Slot scratch;
    if (thunk && op->reads_thunk) {
        TRY(check_given(&given, f->y));
        TRY(read_given(&given, &scratch));
    }
    return apply(target, SELECTING, &comparison, A, given.value ? given : zero);
}

GrB_Info GxB_Vector_select(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GxB_SelectOp op, GrB_Vector u,
                           GrB_Scalar thunk, GrB_Descriptor desc) {
    return conclude(__func__, w, KIND_VECTOR,
                    select_by_thunk((Target){KIND_VECTOR, w, mask, accum, desc}, op, u, thunk));
}

GrB_Info GxB_Matrix_select(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GxB_SelectOp op, GrB_Matrix A,
                           GrB_Scalar thunk, GrB_Descriptor desc) {
    return conclude(__func__, C, KIND_MATRIX,
                    select_by_thunk((Target){KIND_MATRIX, C, mask, accum, desc}, op, A, thunk));
}

// Transposing a transposed input only applies the identity, or the conjugate.
static GrB_Info transpose(Target target, GrB_Matrix A, bool conjugates) {
    Task task;
    TRY(describe_apply(&task, target, A, false));
    task.request.transpose_a = !task.request.transpose_a;
    TransposeParameters parameters = {conjugates && scalar_is_complex(task.request.a.type->code)};
    task.request.op = function_builtin(parameters.conjugates ? OP_CONJ : OP_FIRST, task.request.a.type);
    TRY(check_apply(&task.request, NULL));
    if (task.request.transpose_a) {
        task.request.operation = OPERATION_TRANSPOSE;
        task.request.parameters = &parameters;
        task.request.op = (Function){0};
    }
    return task_submit(&task);
}

GrB_Info GrB_transpose(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A, GrB_Descriptor desc) {
    return conclude(__func__, C, KIND_MATRIX,
                    transpose((Target){KIND_MATRIX, C, mask, accum, desc}, A, false));
}

GrB_Info gn_conjugate_transpose(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A,
                                GrB_Descriptor desc) {
    return conclude(__func__, C, KIND_MATRIX,
                    transpose((Target){KIND_MATRIX, C, mask, accum, desc}, A, true));
}

// clang-format off
#define APPLY(P, Name, KIND, variant, form, given, ...) \
    GrB_Info P##_##Name##_##variant(GrB_##Name C, GrB_##Name mask, GrB_BinaryOp accum, __VA_ARGS__, \
                                    GrB_Descriptor desc) { \
        return conclude(__func__, C, KIND, apply((Target){KIND, C, mask, accum, desc}, form, op, A, given)); \
    }
#define BOUND(Name, KIND, P, T, Value, given) \
    APPLY(P, Name, KIND, apply_BinaryOp1st_##T, BOUND_FIRST, given, GrB_BinaryOp op, Value x, GrB_##Name A) \
    APPLY(P, Name, KIND, apply_BinaryOp2nd_##T, BOUND_SECOND, given, GrB_BinaryOp op, GrB_##Name A, Value x) \
    APPLY(P, Name, KIND, apply_IndexOp_##T, INDEXED, given, GrB_IndexUnaryOp op, GrB_##Name A, Value x) \
    APPLY(P, Name, KIND, select_##T, SELECTING, given, GrB_IndexUnaryOp op, GrB_##Name A, Value x)
#define BOUND_IN_BOTH(...) BOUND(Vector, KIND_VECTOR, __VA_ARGS__) BOUND(Matrix, KIND_MATRIX, __VA_ARGS__)
APPLY(GrB, Vector, KIND_VECTOR, apply, UNARY, (Given){0}, GrB_UnaryOp op, GrB_Vector A)
APPLY(GrB, Matrix, KIND_MATRIX, apply, UNARY, (Given){0}, GrB_UnaryOp op, GrB_Matrix A)
FOR_ALL_VALUES(BOUND_IN_BOTH)
// clang-format on
