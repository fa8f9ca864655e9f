// These forms of build and extractTuples have vectors in place of arrays, so the tuples can stay on the
// device.
#include "api/objects/container.h"
#include "api/objects/remake.h"
#include "api/operations/compound.h"
#include "api/operations/vector_lists.h"
#include "api/transfer/tuples.h"
#include "core/schedule/access_order.h"

static Storage list_of_part(Scope *scope, const Storage *entries, ListPart part, Type *type) {
    return task_run(scope, (Request){.operation = OPERATION_LIST,
                                     .a = *entries,
                                     .result_type = type,
                                     .parameters = &(ListParameters){.part = part}});
}

// ---- Build

typedef struct {
    Storage output;
    VectorList rows, columns, values; // A vector has no rows. The values may be those of a scalar.
    bool takes_scalar;
    Function dup;
} BuildCall;

static Storage snapshot_of_length(Scope *scope, const VectorList *list, uint64_t length) {
    Storage vector = counted_snapshot(scope, list->named.owner);
    if (vector.entries != length && !scope_failed(scope))
        scope->status = FAIL(GrB_INVALID_VALUE, "the lists have %" PRIu64 " and %" PRIu64 " entries", length,
                             vector.entries);
    return vector;
}

static Storage values_to_build(Scope *scope, const BuildCall *call, uint64_t count) {
    Type *type = function_exists(&call->dup) ? call->dup.z : call->output.type;
    Storage values = call->takes_scalar ? counted_snapshot(scope, call->values.named.owner)
                                        : snapshot_of_length(scope, &call->values, count);
    if (call->takes_scalar && storage_is_empty(&values) && !scope_failed(scope))
        scope->status = FAIL(GrB_EMPTY_OBJECT, "the scalar is empty");
    Storage list = list_of_part(scope, &values, list_part(&call->values), type);
    list.iso = list.iso || call->takes_scalar;
    return list;
}

static Storage tuples_to_build(Scope *scope, const BuildCall *call) {
    Storage columns = counted_snapshot(scope, call->columns.named.owner), rows = {0};
    uint64_t count = columns.entries;
    bool has_rows = storage_exists(&call->rows.named);
    if (has_rows)
        rows = snapshot_of_length(scope, &call->rows, count);
    Storage values = values_to_build(scope, call, count);
    Storage tuples = storage_empty(values.type, call->output.row_count, call->output.column_count);
    if (count == 0)
        return tuples;
    if (has_rows)
        rows = indices_of_vector(scope, &rows, NULL,
                                 (ListParameters){list_part(&call->rows), "row", tuples.row_count});
    columns = indices_of_vector(
        scope, &columns, &rows,
        (ListParameters){list_part(&call->columns), has_rows ? "column" : "index", tuples.column_count});
    tuples.format = FORMAT_TUPLES;
    tuples.entries = count;
    tuples.rows = rows.values;
    tuples.columns = columns.values;
    tuples.unsorted = columns.unsorted;
    tuples.values = values.values;
    tuples.iso = values.iso;
    return tuples;
}

static GrB_Info perform_build(void *data) {
    const BuildCall *call = data;
    Task task = {.request = {.operation = OPERATION_BUILD, .output = call->output, .add = call->dup}};
    task.request.a = tuples_to_build(&task.scope, call);
    return task_submit(&task);
}

static GrB_Info describe_tuple_list(VectorList *list, ListArgument given, GrB_Descriptor desc) {
    TRY(check_pointer(given.vector, "a list"));
    TRY(describe_list(list, given, desc));
    return list->use == GxB_IS_STRIDE ? FAIL(GrB_INVALID_VALUE, "a list of tuples cannot be a stride")
                                      : GrB_SUCCESS;
}

static GrB_Info describe_build(BuildCall *call, Target target, GrB_Vector rows, GrB_Vector columns) {
    Task task;
    TRY(describe_target(&task, OPERATION_BUILD, target));
    *call = (BuildCall){.output = task.request.output};
    if (target.kind == KIND_VECTOR)
        return describe_tuple_list(&call->columns, ROW_LIST(rows), target.desc);
    TRY(describe_tuple_list(&call->rows, ROW_LIST(rows), target.desc));
    return describe_tuple_list(&call->columns, COLUMN_LIST(columns), target.desc);
}

static GrB_Info submit_build(BuildCall *call) {
    gn_task_use uses[] = {GN_WRITES(call->output.owner), GN_READS(call->rows.named.owner),
                          GN_READS(call->columns.named.owner), GN_READS(call->values.named.owner)};
    return compound_submit(perform_build, call, sizeof *call, uses, sizeof uses / sizeof *uses);
}

GrB_Info describe_dup(Function *sum, GrB_BinaryOp dup, const Type *given, Type *stored) {
    if (dup == GxB_IGNORE_DUP) {
        *sum = function_builtin(OP_SECOND, stored);
        return check_cast(given, stored, "the list of values");
    }
    TRY(check_optional(dup, KIND_BINARY_OP, "dup"));
    *sum = dup ? dup->base.function : (Function){0};
    if (dup) {
        if (function_reads_indices(sum))
            return check_summing(&dup->base);
        TRY(check_cast(given, sum->z, "the list of values"));
        TRY(check_operands(sum, sum->z, sum->z));
    }
    return check_cast(dup ? sum->z : given, stored, dup ? "dup's output" : "the list of values");
}

static GrB_Info build_from_values(Target target, GrB_Vector rows, GrB_Vector columns, GrB_Vector values,
                                  GrB_BinaryOp dup) {
    BuildCall call;
    TRY(describe_build(&call, target, rows, columns));
    TRY(describe_tuple_list(&call.values, VALUE_LIST(values), target.desc));
    const Type *given = call.values.use == GxB_USE_INDICES ? BUILTIN(UINT64) : call.values.named.type;
    TRY(describe_dup(&call.dup, dup, given, call.output.type));
    return submit_build(&call);
}

static GrB_Info build_from_scalar(Target target, GrB_Vector rows, GrB_Vector columns, GrB_Scalar x) {
    BuildCall call;
    TRY(describe_build(&call, target, rows, columns));
    TRY(describe_input(&call.values.named, x, KIND_SCALAR, "the scalar"));
    TRY(check_cast(call.values.named.type, call.output.type, "the scalar"));
    call.takes_scalar = true;
    call.dup = function_builtin(OP_ANY, call.output.type);
    return submit_build(&call);
}

#define BUILDING(KIND, object) ((Target){.kind = (KIND), .output = (object), .desc = desc})

GrB_Info GxB_Vector_build_Vector(GrB_Vector w, GrB_Vector indices, GrB_Vector values, GrB_BinaryOp dup,
                                 GrB_Descriptor desc) {
    return conclude(__func__, w, KIND_VECTOR,
                    build_from_values(BUILDING(KIND_VECTOR, w), indices, NULL, values, dup));
}

GrB_Info GxB_Matrix_build_Vector(GrB_Matrix C, GrB_Vector rows, GrB_Vector columns, GrB_Vector values,
                                 GrB_BinaryOp dup, GrB_Descriptor desc) {
    return conclude(__func__, C, KIND_MATRIX,
                    build_from_values(BUILDING(KIND_MATRIX, C), rows, columns, values, dup));
}

GrB_Info GxB_Vector_build_Scalar_Vector(GrB_Vector w, GrB_Vector indices, GrB_Scalar x, GrB_Descriptor desc) {
    return conclude(__func__, w, KIND_VECTOR, build_from_scalar(BUILDING(KIND_VECTOR, w), indices, NULL, x));
}

GrB_Info GxB_Matrix_build_Scalar_Vector(GrB_Matrix C, GrB_Vector rows, GrB_Vector columns, GrB_Scalar x,
                                        GrB_Descriptor desc) {
    return conclude(__func__, C, KIND_MATRIX, build_from_scalar(BUILDING(KIND_MATRIX, C), rows, columns, x));
}

// ---- ExtractTuples

// The outputs are listed by the part that each gets, and may be NULL.
enum { TUPLE_PARTS = LIST_COLUMNS + 1 };

static GrB_Info describe_outputs(Matrix **outputs, GrB_Vector const *vectors) {
    for (size_t part = 0; part < TUPLE_PARTS; part++) {
        outputs[part] = NULL;
        if (!vectors[part])
            continue;
        Task task;
        TRY(describe_target(&task, OPERATION_LIST, (Target){.kind = KIND_VECTOR, .output = vectors[part]}));
        outputs[part] = task.request.output.owner;
        TRY(access_await(outputs[part], true));
        TRY(check_resizable(outputs[part]));
        for (size_t other = 0; other < part; other++)
            if (vectors[other] == vectors[part])
                return FAIL(GrB_NOT_IMPLEMENTED, "one vector is given for two of the lists");
    }
    return GrB_SUCCESS;
}

// Indices have 32 bits if their dimension fits a signed integer of that width, as in SuiteSparse.
static Type *type_of_part(const Storage *entries, ListPart part) {
    if (part == LIST_VALUES)
        return entries->type;
    uint64_t dimension = part == LIST_ROWS ? entries->row_count : entries->column_count;
    return dimension <= INT32_MAX ? BUILTIN(UINT32) : BUILTIN(UINT64);
}

static GrB_Info extract_tuples(GrB_Vector rows, GrB_Vector columns, GrB_Vector values, void *object,
                               Kind kind, GrB_Descriptor desc) {
    Storage named;
    TRY(describe_input(&named, object, kind, "the input"));
    TRY(check_optional(desc, KIND_DESCRIPTOR, "the descriptor"));
    bool by_column = kind == KIND_MATRIX && named.owner->by_column;
    Matrix *outputs[TUPLE_PARTS];
    TRY(describe_outputs(outputs, (GrB_Vector[]){[LIST_VALUES] = values,
                                                 [LIST_ROWS] = by_column ? columns : rows,
                                                 [LIST_COLUMNS] = by_column ? rows : columns}));
    Scope scope = {0};
    Storage entries = countable_snapshot(&scope, named.owner), lists[TUPLE_PARTS];
    if (by_column)
        entries = operand_transposed(&scope, &entries);
    gn_format formats[TUPLE_PARTS];
    for (ListPart part = LIST_VALUES; part <= LIST_COLUMNS; part++)
        if (outputs[part]) {
            lists[part] = list_of_part(&scope, &entries, part, type_of_part(&entries, part));
            formats[part] = prepare_to_remake(&scope, outputs[part], &lists[part]);
        }
    // The input may be one of the outputs, and may hold the last reference to its type.
    object_retain(named.type);
    for (size_t part = 0; part < TUPLE_PARTS && !scope_failed(&scope); part++)
        if (outputs[part])
            container_remake(outputs[part], &lists[part], formats[part]);
    object_release(named.type);
    return scope_close(&scope);
}

GrB_Info GxB_Vector_extractTuples_Vector(GrB_Vector indices, GrB_Vector values, GrB_Vector v,
                                         GrB_Descriptor desc) {
    return conclude_reading(__func__, v, KIND_VECTOR,
                            extract_tuples(NULL, indices, values, v, KIND_VECTOR, desc));
}

GrB_Info GxB_Matrix_extractTuples_Vector(GrB_Vector rows, GrB_Vector columns, GrB_Vector values, GrB_Matrix A,
                                         GrB_Descriptor desc) {
    return conclude_reading(__func__, A, KIND_MATRIX,
                            extract_tuples(rows, columns, values, A, KIND_MATRIX, desc));
}
