// These are the entry points of eWiseAdd, eWiseMult and eWiseUnion, and the Kronecker product, which takes
// the same arguments.
#include "algo/ewise/ewise.h"
#include "algo/mxm/mxm.h"
#include "api/operations/describe.h"

// A semiring stands for its monoid in a union, and for its multiplier in an intersection.
static GrB_BinaryOp operator_of(void *handle, Kind kind, bool is_union) {
    if (kind == KIND_SEMIRING)
        return is_union ? ((GrB_Semiring)handle)->add->op : ((GrB_Semiring)handle)->multiply;
    return kind == KIND_MONOID ? ((GrB_Monoid)handle)->op : handle;
}

// Adds the operator and the two inputs to a request whose target has been described.
static GrB_Info describe_pair(Request *request, Kind kind, void *op, Kind op_kind, void *A, void *B,
                              bool is_union) {
    TRY(check_handle(op, op_kind, "the operator"));
    TRY(describe_input(&request->a, A, kind, "the first input"));
    TRY(describe_input(&request->b, B, kind, "the second input"));
    if (kind == KIND_VECTOR)
        request->transpose_a = request->transpose_b = false;
    const Operator *combiner = &operator_of(op, op_kind, is_union)->base;
    request->op = function_for(kind, combiner);

    request->result_type = request->op.z;
    TRY(check_operands(&request->op, request->a.type, request->b.type));
    return check_result(request, request->op.z, request->output.type);
}

static GrB_Info check_both_shapes(const Request *request) {
    TRY(check_shape(request, &request->a, request->transpose_a, "the first input"));
    return check_shape(request, &request->b, request->transpose_b, "the second input");
}

static GrB_Info ewise(Target target, void *op, Kind op_kind, void *A, void *B, bool is_union) {
    Task task;
    TRY(describe_target(&task, OPERATION_EWISE, target));
    task.request.parameters = &(EwiseParameters){is_union};
    TRY(describe_pair(&task.request, target.kind, op, op_kind, A, B, is_union));
    if (is_union) {
        TRY(check_cast(task.request.a.type, task.request.op.z, "the first input"));
        TRY(check_cast(task.request.b.type, task.request.op.z, "the second input"));
    }
    TRY(check_both_shapes(&task.request));
    return task_submit(&task);
}

// An input that is not read keeps its own type, and so must its stand-in.
static GrB_Info describe_stand_in(Scope *scope, const Request *request, size_t side, GrB_Scalar scalar) {
    Given given = {.scalar = scalar, .is_scalar = true};
    bool is_read = side == 0 ? function_reads_x(&request->op) : function_reads_y(&request->op);
    Type *read_type = side == 0 ? request->op.x : request->op.y,
         *own_type = side == 0 ? request->a.type : request->b.type;
    Type *type = is_read ? read_type : own_type;
    TRY(check_given(&given, type));
    TRY(check_cast(given.type, type, side == 0 ? "alpha" : "beta"));
    request->more[side] = operand_given(scope, given, type, 1, 1);
    return GrB_SUCCESS;
}

static GrB_Info ewise_union(Target target, GrB_BinaryOp op, void *A, GrB_Scalar alpha, void *B,
                            GrB_Scalar beta) {
    Task task;
    TRY(describe_target(&task, OPERATION_EWISE, target));
    Storage stand_ins[2];
    task.request.more = stand_ins;
    task.request.more_count = 2;
    task.request.parameters = &(EwiseParameters){.is_union = true};
    TRY(describe_pair(&task.request, target.kind, op, KIND_BINARY_OP, A, B, true));
    TRY(describe_stand_in(&task.scope, &task.request, 0, alpha));
    TRY(describe_stand_in(&task.scope, &task.request, 1, beta));
    TRY(check_both_shapes(&task.request));
    return task_submit(&task);
}

static GrB_Info kronecker(Target target, void *op, Kind op_kind, GrB_Matrix A, GrB_Matrix B) {
    Task task;
    TRY(describe_target(&task, OPERATION_KRONECKER, target));
    TRY(describe_pair(&task.request, target.kind, op, op_kind, A, B, false));
    task.request.parameters =
        &(MxmParameters){.indexes_second = operator_of(op, op_kind, false)->base.indexes_second};
    Storage a = task.request.transpose_a ? storage_flipped(task.request.a) : task.request.a,
            b = task.request.transpose_b ? storage_flipped(task.request.b) : task.request.b;
    Storage product = storage_empty(task.request.op.z, 0, 0);
    if (__builtin_mul_overflow(a.row_count, b.row_count, &product.row_count) ||
        __builtin_mul_overflow(a.column_count, b.column_count, &product.column_count))
        return FAIL(GrB_DIMENSION_MISMATCH,
                    "the product of %" PRIu64 " x %" PRIu64 " and %" PRIu64 " x %" PRIu64
                    " is larger than any matrix",
                    a.row_count, a.column_count, b.row_count, b.column_count);
    TRY(check_shape(&task.request, &product, false, "the product"));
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

#define EWISE_UNION(Name, KIND) \
    GrB_Info GxB_##Name##_eWiseUnion(GrB_##Name C, GrB_##Name mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_##Name A, \
                                     GrB_Scalar alpha, GrB_##Name B, GrB_Scalar beta, GrB_Descriptor desc) { \
        return conclude(__func__, C, KIND, ewise_union((Target){KIND, C, mask, accum, desc}, op, A, alpha, B, beta)); \
    }
EWISE_UNION(Vector, KIND_VECTOR)
EWISE_UNION(Matrix, KIND_MATRIX)

#define KRONECKER(Op, OP_KIND) \
    GrB_Info GrB_Matrix_kronecker_##Op(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_##Op op, GrB_Matrix A, \
                                       GrB_Matrix B, GrB_Descriptor desc) { \
        return conclude(__func__, C, KIND_MATRIX, \
                        kronecker((Target){KIND_MATRIX, C, mask, accum, desc}, op, OP_KIND, A, B)); \
    }
KRONECKER(BinaryOp, KIND_BINARY_OP)
KRONECKER(Monoid, KIND_MONOID)
KRONECKER(Semiring, KIND_SEMIRING)
// clang-format on
