// Assigning a vector or a value to some of a vector's indices.
#include "api/describe.h"
#include "core/host.h"
#include "core/tuples.h"

static GrB_Info check_indices(const GrB_Index *indices, GrB_Index count) {
    TRY(check_pointer(indices, "the list of indices"));
    if (indices != GrB_ALL && count > GrB_INDEX_MAX + 1)
        return FAIL(GrB_INVALID_VALUE, "a list of %" PRIu64 " is longer than the limit of 2^60", count);
    return GrB_SUCCESS;
}

// A value goes to every index alike, so only a vector needs to know which of its positions goes where.
static GrB_Info submit(Task *task, const GrB_Index *indices, GrB_Index count) {
    if (indices != GrB_ALL) {
        bool is_vector = task->a.owner && task->a.owner->object.kind == KIND_VECTOR;
        uint64_t length = is_vector ? count : 1;
        uint64_t *positions = task_array(task, length, sizeof *positions);
        for (uint64_t k = 0; positions && k < length; k++)
            positions[k] = k;
        task->b = tuples_from_lists(
            task, storage_empty(BUILTIN(UINT64), 1, task->output.column_count), NULL, indices,
            (Run){.data = positions, .type = BUILTIN(UINT64), .iso = !is_vector}, count);
    }
    return task_submit(task);
}

static GrB_Info assign_vector(Target target, GrB_Vector u, const GrB_Index *indices, GrB_Index count) {
    Task task;
    TRY(describe_target(&task, OPERATION_ASSIGN, target));
    TRY(describe_input(&task.a, u, KIND_VECTOR, "the input"));
    TRY(check_indices(indices, count));
    TRY(check_result(&task, task.a.type, task.output.type));
    if (indices == GrB_ALL)
        TRY(check_shape(&task, &task.a, false, "the input"));
    else if (task.a.column_count != count)
        return FAIL(GrB_DIMENSION_MISMATCH,
                    "the input has size %" PRIu64 ", and there are %" PRIu64 " indices", task.a.column_count,
                    count);
    return submit(&task, indices, count);
}

static GrB_Info assign_value(Target target, Given given, const GrB_Index *indices, GrB_Index count) {
    Task task;
    TRY(describe_target(&task, OPERATION_ASSIGN, target));
    TRY(check_given(&given, task.output.type));
    TRY(check_indices(indices, count));
    TRY(check_result(&task, given.type, task.output.type));
    // SuiteSparse takes this for setElement, and programs expect that function's code.
    if (indices != GrB_ALL && count == 1 && !target.mask && indices[0] >= task.output.column_count)
        return FAIL(GrB_INVALID_INDEX, "index %" PRIu64 " is not below the vector's size of %" PRIu64,
                    indices[0], task.output.column_count);
    uint64_t size = indices == GrB_ALL ? task.output.column_count : count;
    // Without an accumulator the value is cast here, once, and all its types share one kernel.
    Type *type = target.accum ? given.type : task.output.type;
    task.a = operand_given(&task, given, type, 1, size);
    return submit(&task, indices, count);
}

GrB_Info GrB_Vector_assign(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u,
                           const GrB_Index *indices, GrB_Index count, GrB_Descriptor desc) {
    return conclude(__func__, w, KIND_VECTOR,
                    assign_vector((Target){KIND_VECTOR, w, mask, accum, desc}, u, indices, count));
}

// clang-format off
#define ASSIGN_VALUE(P, T, Value, given) \
    GrB_Info P##_Vector_assign_##T(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, Value x, \
                                   const GrB_Index *indices, GrB_Index count, GrB_Descriptor desc) { \
        return conclude(__func__, w, KIND_VECTOR, \
                        assign_value((Target){KIND_VECTOR, w, mask, accum, desc}, given, indices, count)); \
    }
FOR_ALL_VALUES(ASSIGN_VALUE)
// clang-format on
