// These entry points put a vector on a diagonal of a matrix, and take one from there. Diagonal k has the
// cells (i, i + k).
#include "api/operations/describe.h"

static uint64_t distance_of(int64_t k) {
    return k < 0 ? 0 - (uint64_t)k : (uint64_t)k;
}

static Region diagonal_block(int64_t k, uint64_t length) {
    return region_of(selection_of_range(k < 0 ? distance_of(k) : 0, length),
                     selection_of_range(k < 0 ? 0 : distance_of(k), length));
}

// The descriptor is only checked, since none of its settings applies.
static GrB_Info describe_diagonal(Task *task, Operation operation, Target target, void *input, Kind kind) {
    TRY(describe_target(task, operation, (Target){.kind = target.kind, .output = target.output}));
    TRY(check_optional(target.desc, KIND_DESCRIPTOR, "the descriptor"));
    return describe_input(&task->request.a, input, kind, "the input");
}

static GrB_Info submit(Task *task, int64_t k, uint64_t length) {
    TRY(check_cast(task->request.a.type, task->request.output.type, "the input"));
    Region block = diagonal_block(k, length);
    task->request.parameters = &block;
    return task_submit(task);
}

static GrB_Info put_on_diagonal(GrB_Matrix C, GrB_Vector v, int64_t k, GrB_Descriptor desc) {
    Task task;
    TRY(describe_diagonal(&task, OPERATION_DIAG, (Target){.kind = KIND_MATRIX, .output = C, .desc = desc}, v,
                          KIND_VECTOR));
    uint64_t length = task.request.a.column_count, side = length + distance_of(k);
    TRY(check_size(&task.request.output, false, "the output", side, side, "the square with that diagonal"));
    return submit(&task, k, length);
}

static GrB_Info new_diagonal(GrB_Matrix *C, GrB_Vector v, int64_t k) {
    Storage vector;
    TRY(check_new_handle(C));
    TRY(describe_input(&vector, v, KIND_VECTOR, "the vector"));
    TRY(check_not_recording());
    uint64_t side = vector.column_count + distance_of(k);
    TRY(GrB_Matrix_new(C, vector.type, side, side));
    GrB_Info status = put_on_diagonal(*C, v, k, NULL);
    if (status != GrB_SUCCESS)
        GrB_Matrix_free(C);
    return status;
}

static GrB_Info take_diagonal(GrB_Vector v, GrB_Matrix A, int64_t k, GrB_Descriptor desc) {
    Task task;
    TRY(describe_diagonal(&task, OPERATION_TAKE_DIAGONAL,
                          (Target){.kind = KIND_VECTOR, .output = v, .desc = desc}, A, KIND_MATRIX));
    Region corner = diagonal_block(k, 0);
    uint64_t rows = task.request.a.row_count, columns = task.request.a.column_count;
    uint64_t length =
        lesser(rows - lesser(rows, corner.rows.first), columns - lesser(columns, corner.columns.first));
    TRY(check_size(&task.request.output, false, "the output", 1, length, "the diagonal"));
    return submit(&task, k, length);
}

GrB_Info GrB_Matrix_diag(GrB_Matrix *C, GrB_Vector v, int64_t k) {
    return status_in(__func__, new_diagonal(C, v, k));
}

GrB_Info GxB_Matrix_diag(GrB_Matrix C, GrB_Vector v, int64_t k, GrB_Descriptor desc) {
    return conclude(__func__, C, KIND_MATRIX, put_on_diagonal(C, v, k, desc));
}

GrB_Info GxB_Vector_diag(GrB_Vector v, GrB_Matrix A, int64_t k, GrB_Descriptor desc) {
    return conclude(__func__, v, KIND_VECTOR, take_diagonal(v, A, k, desc));
}
