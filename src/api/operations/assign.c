// These are the entry points of assign and subassign, which write some of an object's cells.
#include "algo/assign/subassign.h"
#include "api/operations/describe.h"
#include "api/operations/vector_lists.h"

// This says what the mask has the shape of, and so what `replace` can reach.
typedef enum { MASKS_WHOLE, MASKS_LINE, MASKS_REGION } Reach;
typedef enum { INTO_BLOCK, INTO_ROW, INTO_COLUMN } AssignForm;

typedef struct {
    Target target;
    Reach reach;
    AssignForm form;
    GivenIndices rows, columns;
} Assignment;

// These return whether the mask spans only the rows, or the columns, that the indices pick.
static bool frames_rows(const Assignment *call) {
    return call->reach == MASKS_REGION || call->form == INTO_ROW;
}

static bool frames_columns(const Assignment *call) {
    return call->reach == MASKS_REGION || call->form == INTO_COLUMN;
}

// Returns the kind of object that the mask and the input must be.
static Kind operand_kind(const Assignment *call) {
    return call->form == INTO_BLOCK ? call->target.kind : KIND_VECTOR;
}

// Starts the task, and stores in `region` the number of rows and of columns that the indices pick.
static GrB_Info describe_assignment(Task *task, Region *region, Assignment call) {
    Target unmasked = call.target;
    unmasked.mask = NULL;
    TRY(describe_target(task, OPERATION_ASSIGN, unmasked));
    const Storage *output = &task->request.output;
    if (call.form == INTO_ROW)
        TRY(check_one_index(*call.rows.list, output->row_count, "row"));
    if (call.form == INTO_COLUMN)
        TRY(check_one_index(*call.columns.list, output->column_count, "column"));

    TRY(count_indices(&region->rows.count, call.rows, output->row_count));
    TRY(count_indices(&region->columns.count, call.columns, output->column_count));
    uint64_t rows = frames_rows(&call) ? region->rows.count : output->row_count;
    uint64_t columns = frames_columns(&call) ? region->columns.count : output->column_count;
    Kind kind = operand_kind(&call);
    task->request.transpose_a = kind == KIND_MATRIX ? task->request.transpose_a : call.form == INTO_COLUMN;
    task->request.transpose_b = call.form == INTO_COLUMN;
    TRY(describe_mask(&task->request, call.target.mask, kind));
    if (!call.target.mask)
        return GrB_SUCCESS;
    return check_size(&task->request.mask.storage, task->request.transpose_b, "the mask", rows, columns,
                      "what it masks");
}

static GrB_Info submit(Task *task, Assignment call) {
    const Storage *output = &task->request.output;
    SubassignParameters where = {.region =
                                     select_region(&task->scope, call.rows, call.columns, output, "row",
                                                   call.target.kind == KIND_VECTOR ? "index" : "column")};
    task->request.parameters = &where;
    if (call.reach == MASKS_WHOLE || (!call.target.mask && !task->request.mask.complement))
        return task_submit(task);
    task->request.operation = OPERATION_SUBASSIGN;
    // The frame is what the mask spans, and the region is then counted within it.
    Selection rows = where.region.rows, columns = where.region.columns;
    bool in_rows = frames_rows(&call), in_columns = frames_columns(&call);
    where.frame = region_of(in_rows ? rows : selection_of_range(0, output->row_count),
                            in_columns ? columns : selection_of_range(0, output->column_count));
    where.region = region_of(in_rows ? selection_of_range(0, rows.count) : rows,
                             in_columns ? selection_of_range(0, columns.count) : columns);
    return task_submit(task);
}

static GrB_Info assign_object(Assignment call, void *input) {
    Task task;
    Region picked;
    TRY(describe_assignment(&task, &picked, call));
    TRY(describe_input(&task.request.a, input, operand_kind(&call), "the input"));
    TRY(check_result(&task.request, task.request.a.type, task.request.output.type));
    TRY(check_size(&task.request.a, task.request.transpose_a, "the input", picked.rows.count,
                   picked.columns.count, "what the indices pick"));
    return submit(&task, call);
}

static bool is_one_index(GivenIndices given) {
    return given.list != GrB_ALL && given.count == 1;
}

static GrB_Info assign_value(Assignment call, Given given) {
    Task task;
    Region picked;
    TRY(describe_assignment(&task, &picked, call));
    const Storage *output = &task.request.output;
    TRY(check_given(&given, output->type));
    TRY(check_result(&task.request, given.type, output->type));
    // SuiteSparse takes this for setElement, and programs expect that function's code.
    bool is_vector = call.target.kind == KIND_VECTOR;
    if (!call.target.mask && !task.request.mask.complement && is_one_index(call.columns) &&
        (is_vector || is_one_index(call.rows))) {
        TRY(check_one_index(is_vector ? 0 : *call.rows.list, output->row_count, "row"));
        TRY(check_one_index(*call.columns.list, output->column_count, is_vector ? "index" : "column"));
    }
    // Without an accumulator the value is cast here, once, and all its types share one kernel.
    task.request.a = operand_given(&task.scope, given, call.target.accum ? given.type : output->type,
                                   picked.rows.count, picked.columns.count);
    task.request.transpose_a = false;
    return submit(&task, call);
}

// clang-format off
#define LIST(name) const GrB_Index *name##s, GrB_Index name##_count
#define LISTED(name) indices_given(name##s, name##_count)
#define ASSIGN(function, Output, KIND, Mask, Input, how, input, reach, form, rows_given, columns_given, ...) \
    GrB_Info function(Output C, Mask mask, GrB_BinaryOp accum, Input x, __VA_ARGS__, GrB_Descriptor desc) { \
        Assignment call = {{KIND, C, mask, accum, desc}, reach, form, rows_given, columns_given}; \
        return conclude(__func__, C, KIND, how(call, input)); \
    }
#define INTO_BLOCKS(vector_function, matrix_function, reach, VectorInput, MatrixInput, how, input) \
    ASSIGN(vector_function, GrB_Vector, KIND_VECTOR, GrB_Vector, VectorInput, how, input, reach, INTO_BLOCK, \
           EVERY_INDEX, LISTED(column), LIST(column)) \
    ASSIGN(matrix_function, GrB_Matrix, KIND_MATRIX, GrB_Matrix, MatrixInput, how, input, reach, INTO_BLOCK, \
           LISTED(row), LISTED(column), LIST(row), LIST(column))
#define INTO_LINES(row_function, column_function, reach) \
    ASSIGN(row_function, GrB_Matrix, KIND_MATRIX, GrB_Vector, GrB_Vector, assign_object, x, reach, INTO_ROW, \
           indices_given(&row, 1), LISTED(column), GrB_Index row, LIST(column)) \
    ASSIGN(column_function, GrB_Matrix, KIND_MATRIX, GrB_Vector, GrB_Vector, assign_object, x, reach, INTO_COLUMN, \
           LISTED(row), indices_given(&column, 1), LIST(row), GrB_Index column)
#define VALUE(P, T, Value, given) \
    INTO_BLOCKS(P##_Vector_assign_##T, P##_Matrix_assign_##T, MASKS_WHOLE, Value, Value, assign_value, given) \
    INTO_BLOCKS(GxB_Vector_subassign_##T, GxB_Matrix_subassign_##T, MASKS_REGION, Value, Value, assign_value, given)

INTO_BLOCKS(GrB_Vector_assign, GrB_Matrix_assign, MASKS_WHOLE, GrB_Vector, GrB_Matrix, assign_object, x)
INTO_BLOCKS(GxB_Vector_subassign, GxB_Matrix_subassign, MASKS_REGION, GrB_Vector, GrB_Matrix, assign_object, x)
INTO_LINES(GrB_Row_assign, GrB_Col_assign, MASKS_LINE)
INTO_LINES(GxB_Row_subassign, GxB_Col_subassign, MASKS_REGION)
FOR_ALL_VALUES(VALUE)
// clang-format on

// ---- With lists that are vectors

static GrB_Info assign_listed(const ListedCall *listed, GivenIndices rows, GivenIndices columns) {
    Assignment call = *(const Assignment *)listed->variant;
    call.target = listed->target;
    call.rows = rows;
    call.columns = columns;
    if (listed->input_kind == KIND_SCALAR)
        return assign_value(call, (Given){.scalar = listed->input, .is_scalar = true});
    return assign_object(call, listed->input);
}

// clang-format off
#define BY_VECTORS(function, Output, KIND, Mask, MASK, Input, INPUT, REACH, FORM, row_list, column_list, ...) \
    GrB_Info function(Output C, Mask mask, GrB_BinaryOp accum, Input x, __VA_ARGS__, GrB_Descriptor desc) { \
        static const Assignment variant = {.reach = (REACH), .form = (FORM)}; \
        ListedCall call = {{KIND, C, mask, accum, desc}, x, INPUT, MASK, row_list, column_list, assign_listed, &variant}; \
        return conclude(__func__, C, KIND, listed_call_submit(call)); \
    }
#define BLOCKS_BY_VECTORS(verb, reach, VectorInput, VECTOR_INPUT, MatrixInput, MATRIX_INPUT) \
    BY_VECTORS(GxB_Vector_##verb##_Vector, GrB_Vector, KIND_VECTOR, GrB_Vector, KIND_VECTOR, VectorInput, \
               VECTOR_INPUT, reach, INTO_BLOCK, NO_LIST, ROW_LIST(rows), GrB_Vector rows) \
    BY_VECTORS(GxB_Matrix_##verb##_Vector, GrB_Matrix, KIND_MATRIX, GrB_Matrix, KIND_MATRIX, MatrixInput, \
               MATRIX_INPUT, reach, INTO_BLOCK, ROW_LIST(rows), COLUMN_LIST(columns), GrB_Vector rows, GrB_Vector columns)
#define ALL_BY_VECTORS(verb, block_reach, line_reach) \
    BLOCKS_BY_VECTORS(verb, block_reach, GrB_Vector, KIND_VECTOR, GrB_Matrix, KIND_MATRIX) \
    BLOCKS_BY_VECTORS(verb##_Scalar, block_reach, GrB_Scalar, KIND_SCALAR, GrB_Scalar, KIND_SCALAR) \
    BY_VECTORS(GxB_Row_##verb##_Vector, GrB_Matrix, KIND_MATRIX, GrB_Vector, KIND_VECTOR, GrB_Vector, KIND_VECTOR, \
               line_reach, INTO_ROW, SINGLE_INDEX(row), COLUMN_LIST(columns), GrB_Index row, GrB_Vector columns) \
    BY_VECTORS(GxB_Col_##verb##_Vector, GrB_Matrix, KIND_MATRIX, GrB_Vector, KIND_VECTOR, GrB_Vector, KIND_VECTOR, \
               line_reach, INTO_COLUMN, ROW_LIST(rows), SINGLE_INDEX(column), GrB_Vector rows, GrB_Index column)

ALL_BY_VECTORS(assign, MASKS_WHOLE, MASKS_LINE)
ALL_BY_VECTORS(subassign, MASKS_REGION, MASKS_REGION)
// clang-format on
