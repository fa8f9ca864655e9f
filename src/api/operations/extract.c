// These are the entry points that extract a submatrix, a column or a subvector.
#include "api/operations/describe.h"
#include "api/operations/vector_lists.h"

static GrB_Info check_picked(const Request *request, const Storage *block) {
    if (request->output.owner->object.kind == KIND_MATRIX)
        return check_shape(request, block, request->transpose_a, "what the indices pick");
    uint64_t picked = request->transpose_a ? block->row_count : block->column_count;
    if (picked != request->output.column_count)
        return FAIL(GrB_DIMENSION_MISMATCH, "the indices pick %" PRIu64 ", and the output has size %" PRIu64,
                    picked, request->output.column_count);
    return GrB_SUCCESS;
}

// The rows and columns are those of the input as it is stored. The task says whether the result is
// transposed.
static GrB_Info submit(Task *task, GivenIndices rows, GivenIndices columns) {
    const Storage *a = &task->request.a;
    Storage block = storage_empty(a->type, 0, 0);
    TRY(count_indices(&block.row_count, rows, a->row_count));
    TRY(count_indices(&block.column_count, columns, a->column_count));
    TRY(check_result(&task->request, a->type, task->request.output.type));
    TRY(check_picked(&task->request, &block));
    Region region = select_region(&task->scope, rows, columns, a, "index", "index");
    task->request.parameters = &region;
    return task_submit(task);
}

static GrB_Info extract_matrix(Target target, GrB_Matrix A, GivenIndices rows, GivenIndices columns) {
    Task task;
    TRY(describe_target(&task, OPERATION_EXTRACT, target));
    TRY(describe_input(&task.request.a, A, KIND_MATRIX, "the input"));
    return task.request.transpose_a ? submit(&task, columns, rows) : submit(&task, rows, columns);
}

static GrB_Info extract_column(Target target, GrB_Matrix A, GivenIndices rows, GrB_Index column) {
    Task task;
    TRY(describe_target(&task, OPERATION_EXTRACT, target));
    TRY(describe_input(&task.request.a, A, KIND_MATRIX, "the input"));
    bool takes_row = task.request.transpose_a;
    TRY(check_one_index(column, takes_row ? task.request.a.row_count : task.request.a.column_count,
                        "column"));
    task.request.transpose_a = !takes_row;
    GivenIndices one = indices_given(&column, 1);
    return takes_row ? submit(&task, one, rows) : submit(&task, rows, one);
}

static GrB_Info extract_vector(Target target, GrB_Vector u, GivenIndices indices) {
    Task task;
    TRY(describe_target(&task, OPERATION_EXTRACT, target));
    TRY(describe_input(&task.request.a, u, KIND_VECTOR, "the input"));
    task.request.transpose_a = false;
    return submit(&task, EVERY_INDEX, indices);
}

GrB_Info GrB_Matrix_extract(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A,
                            const GrB_Index *rows, GrB_Index row_count, const GrB_Index *columns,
                            GrB_Index column_count, GrB_Descriptor desc) {
    return conclude(__func__, C, KIND_MATRIX,
                    extract_matrix((Target){KIND_MATRIX, C, mask, accum, desc}, A,
                                   indices_given(rows, row_count), indices_given(columns, column_count)));
}

GrB_Info GrB_Col_extract(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Matrix A,
                         const GrB_Index *rows, GrB_Index row_count, GrB_Index column, GrB_Descriptor desc) {
    return conclude(__func__, w, KIND_VECTOR,
                    extract_column((Target){KIND_VECTOR, w, mask, accum, desc}, A,
                                   indices_given(rows, row_count), column));
}

GrB_Info GrB_Vector_extract(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u,
                            const GrB_Index *indices, GrB_Index count, GrB_Descriptor desc) {
    return conclude(
        __func__, w, KIND_VECTOR,
        extract_vector((Target){KIND_VECTOR, w, mask, accum, desc}, u, indices_given(indices, count)));
}

// ---- With lists that are vectors

static GrB_Info extract_listed(const ListedCall *call, GivenIndices rows, GivenIndices columns) {
    if (call->input_kind == KIND_VECTOR)
        return extract_vector(call->target, call->input, rows);
    if (call->columns.is_single)
        return extract_column(call->target, call->input, rows, call->columns.index);
    return extract_matrix(call->target, call->input, rows, columns);
}

static GrB_Info submit_listed(Target target, void *input, Kind kind, GrB_Vector rows, ListArgument columns) {
    return listed_call_submit(
        (ListedCall){target, input, kind, target.kind, ROW_LIST(rows), columns, extract_listed, NULL});
}

GrB_Info GxB_Matrix_extract_Vector(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A,
                                   GrB_Vector rows, GrB_Vector columns, GrB_Descriptor desc) {
    Target target = {KIND_MATRIX, C, mask, accum, desc};
    return conclude(__func__, C, KIND_MATRIX,
                    submit_listed(target, A, KIND_MATRIX, rows, COLUMN_LIST(columns)));
}

GrB_Info GxB_Col_extract_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Matrix A,
                                GrB_Vector rows, GrB_Index column, GrB_Descriptor desc) {
    Target target = {KIND_VECTOR, w, mask, accum, desc};
    return conclude(__func__, w, KIND_VECTOR,
                    submit_listed(target, A, KIND_MATRIX, rows, SINGLE_INDEX(column)));
}

GrB_Info GxB_Vector_extract_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u,
                                   GrB_Vector indices, GrB_Descriptor desc) {
    Target target = {KIND_VECTOR, w, mask, accum, desc};
    return conclude(__func__, w, KIND_VECTOR, submit_listed(target, u, KIND_VECTOR, indices, NO_LIST));
}
