// These are the entry points of mxm, mxv and vxm, and the reduction of a matrix to a vector, whose shapes are
// those of mxv.
#include "algo/m_reduce/m_reduce.h"
#include "algo/mxm/mxm.h"
#include "api/operations/describe.h"

// In X(i,k) * Y(k,j) a positional multiplier gives i, k or j. The task knows k as the column, and as the row
// whichever of i and j indexes the result; the other is 0.
static Function multiplier(const Operator *op, bool vector_first) {
    Function f = op->function;
    f.flipped ^= vector_first;
    // In vxm the matrix and the vector are the transposes of the task's.
    f.transposed = f.index_binary && vector_first;
    if (f.positional) {
        Function from_cell = op->indexes_second ? function_transposed(f) : f;
        f.column_weight = from_cell.column_weight;
        f.row_weight = (int8_t)(op->indexes_second == vector_first ? from_cell.row_weight : 0);
    }
    return f;
}

static GrB_Info check_product_shape(const Request *request, uint64_t vector_size) {
    uint64_t rows = request->a.row_count, columns = request->a.column_count;
    uint64_t outer = request->transpose_a ? columns : rows, inner = request->transpose_a ? rows : columns;
    if (vector_size == inner && request->output.column_count == outer)
        return GrB_SUCCESS;
    bool blames_input = vector_size != inner;
    return FAIL(GrB_DIMENSION_MISMATCH,
                "the %s has size %" PRIu64 ", where the %" PRIu64 " x %" PRIu64 " matrix needs %" PRIu64,
                blames_input ? "input vector" : "output",
                blames_input ? vector_size : request->output.column_count, rows, columns,
                blames_input ? inner : outer);
}

static GrB_Info multiply(Target target, GrB_Semiring semiring, GrB_Matrix A, GrB_Vector u,
                         bool vector_first) {
    Task task;
    TRY(describe_target(&task, OPERATION_MXV, target));
    TRY(check_handle(semiring, KIND_SEMIRING, "the semiring"));
    TRY(describe_input(&task.request.a, A, KIND_MATRIX, "the matrix"));
    TRY(describe_input(&task.request.b, u, KIND_VECTOR, "the input vector"));
    if (vector_first)
        task.request.transpose_a = !task.request.transpose_b;
    task.request.op = multiplier(&semiring->multiply->base, vector_first);
    task.request.add = monoid_function(semiring->add);
    TRY(check_operands(&task.request.op, task.request.a.type, task.request.b.type));
    TRY(check_result(&task.request, task.request.add.z, task.request.output.type));
    TRY(check_product_shape(&task.request, task.request.b.column_count));
    return task_submit(&task);
}

GrB_Info GrB_mxv(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A,
                 GrB_Vector u, GrB_Descriptor desc) {
    return conclude(__func__, w, KIND_VECTOR,
                    multiply((Target){KIND_VECTOR, w, mask, accum, desc}, semiring, A, u, false));
}

GrB_Info GrB_vxm(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Vector u,
                 GrB_Matrix A, GrB_Descriptor desc) {
    return conclude(__func__, w, KIND_VECTOR,
                    multiply((Target){KIND_VECTOR, w, mask, accum, desc}, semiring, A, u, true));
}

static GrB_Info check_matrix_shapes(const Request *request) {
    Storage a = request->transpose_a ? storage_flipped(request->a) : request->a,
            b = request->transpose_b ? storage_flipped(request->b) : request->b;
    const Storage *c = &request->output;
    if (a.column_count == b.row_count && a.row_count == c->row_count && b.column_count == c->column_count)
        return GrB_SUCCESS;
    return FAIL(GrB_DIMENSION_MISMATCH,
                "%" PRIu64 " x %" PRIu64 " times %" PRIu64 " x %" PRIu64
                "%s does not give the output's %" PRIu64 " x %" PRIu64,
                a.row_count, a.column_count, b.row_count, b.column_count,
                request->transpose_a || request->transpose_b ? ", once transposed," : "", c->row_count,
                c->column_count);
}

static GrB_Info multiply_matrices(Target target, GrB_Semiring semiring, GrB_Matrix A, GrB_Matrix B) {
    Task task;
    TRY(describe_target(&task, OPERATION_MXM, target));
    TRY(check_handle(semiring, KIND_SEMIRING, "the semiring"));
    TRY(describe_input(&task.request.a, A, KIND_MATRIX, "the first input"));
    TRY(describe_input(&task.request.b, B, KIND_MATRIX, "the second input"));
    task.request.op = semiring->multiply->base.function;
    task.request.parameters = &(MxmParameters){.indexes_second = semiring->multiply->base.indexes_second};
    task.request.add = monoid_function(semiring->add);
    TRY(check_operands(&task.request.op, task.request.a.type, task.request.b.type));
    TRY(check_result(&task.request, task.request.add.z, task.request.output.type));
    TRY(check_matrix_shapes(&task.request));
    return task_submit(&task);
}

GrB_Info GrB_mxm(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A,
                 GrB_Matrix B, GrB_Descriptor desc) {
    return conclude(__func__, C, KIND_MATRIX,
                    multiply_matrices((Target){KIND_MATRIX, C, mask, accum, desc}, semiring, A, B));
}

static GrB_Info reduce_rows(Target target, GrB_BinaryOp op, const Constant *terminal, GrB_Matrix A) {
    Task task;
    TRY(describe_target(&task, OPERATION_M_REDUCE, target));
    TRY(check_handle(op, KIND_BINARY_OP, "the operator"));
    TRY(describe_input(&task.request.a, A, KIND_MATRIX, "the matrix"));
    TRY(check_summing(&op->base));
    task.request.add = op->base.function;
    task.request.add.terminal = terminal;
    task.request.parameters = &(MReduceParameters){.by_rows = true};
    uint64_t inner = task.request.transpose_a ? task.request.a.row_count : task.request.a.column_count;
    TRY(check_cast(task.request.a.type, task.request.add.z, "the matrix"));
    TRY(check_result(&task.request, task.request.add.z, task.request.output.type));
    TRY(check_product_shape(&task.request, inner));
    return task_submit(&task);
}

GrB_Info GrB_Matrix_reduce_BinaryOp(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                    GrB_Matrix A, GrB_Descriptor desc) {
    return conclude(__func__, w, KIND_VECTOR,
                    reduce_rows((Target){KIND_VECTOR, w, mask, accum, desc}, op, NULL, A));
}

GrB_Info GrB_Matrix_reduce_Monoid(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Monoid monoid,
                                  GrB_Matrix A, GrB_Descriptor desc) {
    GrB_Info status = check_handle(monoid, KIND_MONOID, "the monoid");
    if (status == GrB_SUCCESS)
        status = reduce_rows((Target){KIND_VECTOR, w, mask, accum, desc}, monoid->op, monoid->terminal, A);
    return conclude(__func__, w, KIND_VECTOR, status);
}
