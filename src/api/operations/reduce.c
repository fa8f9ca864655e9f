// These entry points sum all entries, into a GrB_Scalar that may stay on the device, or into a C value.
#include "algo/m_reduce/m_reduce.h"
#include "api/operations/describe.h"
#include "core/task/host.h"

static GrB_Info describe_sum(Request *request, GrB_BinaryOp op, void *input, Kind kind,
                             const Type *output_type) {
    TRY(check_handle(op, KIND_BINARY_OP, "the operator"));
    TRY(describe_input(&request->a, input, kind, "the input"));
    TRY(check_summing(&op->base));
    request->add = op->base.function;
    TRY(check_cast(request->a.type, request->add.z, "the input"));
    return check_result(request, request->add.z, output_type);
}

// There is no mask, so the descriptor has nothing to say.
static GrB_Info to_scalar(GrB_Scalar s, GrB_BinaryOp accum, GrB_BinaryOp op, void *input, Kind kind,
                          GrB_Descriptor desc) {
    Task task;
    TRY(describe_target(&task, OPERATION_M_REDUCE, (Target){KIND_SCALAR, s, NULL, accum, NULL}));
    TRY(check_optional(desc, KIND_DESCRIPTOR, "the descriptor"));
    TRY(describe_sum(&task.request, op, input, kind, task.request.output.type));
    return task_submit(&task);
}

static GrB_Info monoid_to_scalar(GrB_Scalar s, GrB_BinaryOp accum, GrB_Monoid monoid, void *input, Kind kind,
                                 GrB_Descriptor desc) {
    TRY(check_handle(monoid, KIND_MONOID, "the monoid"));
    return to_scalar(s, accum, monoid->op, input, kind, desc);
}

// Returns GrB_NO_VALUE if there are no entries.
static GrB_Info fetch_sum(Task *task, Slot *sum) {
    if (m_reduce_few(sum, &task->request.add, task->request.a.owner))
        return GrB_SUCCESS;
    Storage result = task_perform(task);
    uint8_t exists = !storage_is_empty(&result);
    if (exists && result.present)
        host_peek(&task->scope, result.present, 0, &exists);
    if (exists)
        host_peek(&task->scope, result.values, 0, sum);
    TRY(scope_close(&task->scope));
    return exists ? GrB_SUCCESS : GrB_NO_VALUE;
}

static GrB_Info to_value(void *x, Type *type, GrB_BinaryOp accum, GrB_Monoid monoid, void *input, Kind kind,
                         GrB_Descriptor desc) {
    TRY(check_handle(monoid, KIND_MONOID, "the monoid"));
    TRY(check_pointer(x, "the pointer to the sum"));
    TRY(check_optional(desc, KIND_DESCRIPTOR, "the descriptor"));
    Type *sum_type = monoid->op->base.function.z;
    TRY(resolve_type(&type, sum_type));
    Task task = {.request = {.operation = OPERATION_M_REDUCE}};
    TRY(describe_accum(&task.request, accum, type));
    TRY(describe_sum(&task.request, monoid->op, input, kind, type));

    Slot sum;
    GrB_Info status = fetch_sum(&task, &sum);
    if (status < GrB_SUCCESS)
        return status;
    if (status == GrB_NO_VALUE)
        monoid_identity(monoid, &sum);
    if (!accum) {
        value_cast(x, type, &sum, sum_type);
        return GrB_SUCCESS;
    }
    Call store = call_prepare(&task.request.accum, type, type, sum_type);
    call_run(&store, x, x, &sum, 0, 0);
    return GrB_SUCCESS;
}

static GrB_Info fold(void *value, GrB_BinaryOp op, void *input, Kind kind) {
    TRY(check_handle(op, KIND_BINARY_OP, "the operator"));
    TRY(check_pointer(value, "the value"));
    Type *type = op->base.function.z;
    Task task = {.request = {.operation = OPERATION_M_REDUCE}};
    TRY(describe_sum(&task.request, op, input, kind, type));
    Slot sum;
    GrB_Info status = fetch_sum(&task, &sum);
    Call add = call_prepare(&task.request.add, type, type, type);
    if (status == GrB_SUCCESS)
        call_run(&add, value, value, &sum, 0, 0);
    return status == GrB_NO_VALUE ? GrB_SUCCESS : status;
}

GrB_Info gn_matrix_fold(void *value, GrB_BinaryOp op, GrB_Matrix A) {
    return conclude_reading(__func__, A, KIND_MATRIX, fold(value, op, A, KIND_MATRIX));
}

GrB_Info gn_vector_fold(void *value, GrB_BinaryOp op, GrB_Vector u) {
    return conclude_reading(__func__, u, KIND_VECTOR, fold(value, op, u, KIND_VECTOR));
}

// clang-format off
#define TO_VALUE(P, T, Element, type, Name, KIND) \
    GrB_Info P##_##Name##_reduce_##T(Element *x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_##Name A, \
                                     GrB_Descriptor desc) { \
        return conclude_reading(__func__, A, KIND, to_value(x, type, accum, monoid, A, KIND, desc)); \
    }
#define TO_VALUES(...) TO_VALUE(__VA_ARGS__, Vector, KIND_VECTOR) TO_VALUE(__VA_ARGS__, Matrix, KIND_MATRIX)
FOR_ELEMENTS(TO_VALUES)

#define TO_SCALAR(Name, KIND, Op, reduce) \
    GrB_Info GrB_##Name##_reduce_##Op##_Scalar(GrB_Scalar s, GrB_BinaryOp accum, GrB_##Op op, GrB_##Name A, \
                                               GrB_Descriptor desc) { \
        return conclude(__func__, s, KIND_SCALAR, reduce(s, accum, op, A, KIND, desc)); \
    }
TO_SCALAR(Vector, KIND_VECTOR, Monoid, monoid_to_scalar)
TO_SCALAR(Vector, KIND_VECTOR, BinaryOp, to_scalar)
TO_SCALAR(Matrix, KIND_MATRIX, Monoid, monoid_to_scalar)
TO_SCALAR(Matrix, KIND_MATRIX, BinaryOp, to_scalar)
// clang-format on
