// These are the entry points of sort. One task orders the entries of each row. Both outputs then get the
// same pattern, in which those entries have moved to the start of their row. One output has their values,
// and the other the columns that they came from.
#include "algo/list/list.h"
#include "algo/sort/sort_rows.h"
#include "api/operations/compound.h"
#include "api/operations/describe.h"

typedef struct {
    Storage sorted, permutation, input; // These name the objects. An output may be missing.
    Function precedes;
    bool by_columns;
} SortCall;

// Returns the pattern of the outputs.
static Storage moved_to_row_starts(Scope *scope, const Storage *ordered) {
    Storage pattern = storage_empty(ordered->type, ordered->row_count, ordered->column_count);
    pattern.entries = ordered->entries;
    if (storage_is_empty(ordered))
        return pattern;
    if (!ordered->iso && ordered->entries == storage_cells(&pattern)) {
        pattern.format = FORMAT_DENSE;
        return pattern;
    }
    Request ranks = {
        .operation = OPERATION_LIST, .a = *ordered, .parameters = &(ListParameters){.part = LIST_RANKS}};
    pattern.columns = task_run(scope, ranks).values;
    pattern.offsets = ordered->offsets;
    pattern.rows = ordered->rows;
    return pattern;
}

static void store(Scope *scope, const SortCall *call, const Storage *output, Storage result) {
    if (scope_failed(scope))
        return;
    result = operand_cast(scope, &result, output->type);
    Task task = {.request = {.operation = OPERATION_WRITE_BACK, .output = *output}};
    task.request.a = call->by_columns ? operand_transposed(scope, &result) : result;
    if (!scope_failed(scope))
        scope->status = task_submit(&task);
}

static GrB_Info perform(void *data) {
    const SortCall *call = data;
    SortParameters wanted = {storage_exists(&call->sorted), storage_exists(&call->permutation)};
    Scope scope = {0};
    Storage input = operand_snapshot(&scope, call->input.owner);
    Storage ordered =
        task_run(&scope, (Request){.operation = OPERATION_SORT,
                                   .a = call->by_columns ? operand_transposed(&scope, &input) : input,
                                   .op = call->precedes,
                                   .parameters = &wanted});
    Storage sorted = moved_to_row_starts(&scope, &ordered), permutation = sorted;
    sorted.values = ordered.values;
    sorted.iso = ordered.iso;
    permutation.values = ordered.columns;
    permutation.type = type_unsigned(ordered.columns ? ordered.columns->element_size : sizeof(uint64_t));
    // The values go last. If they replace the input's, a failure then leaves the input as it was.
    if (wanted.wants_columns)
        store(&scope, call, &call->permutation, permutation);
    if (wanted.wants_values)
        store(&scope, call, &call->sorted, sorted);
    return scope_close(&scope);
}

static GrB_Info check_comparison(const Operator *op, const Type *input_type) {
    const Function *f = &op->function;
    if (f->z != BUILTIN(BOOL) || f->x != f->y || function_reads_indices(f))
        return FAIL(GrB_DOMAIN_MISMATCH, "%s does not compare two values of one type and give a bool",
                    name_or(op, op->name));
    return check_cast(input_type, f->x, "the input");
}

static GrB_Info check_outputs(const SortCall *call) {
    const Type *sorted = call->sorted.type, *permutation = call->permutation.type;
    if (sorted && sorted != call->input.type)
        return FAIL(GrB_DOMAIN_MISMATCH, "the output is of %s, and must be of the input's %s",
                    name_of_type(sorted), name_of_type(call->input.type));
    bool holds_indices = permutation == BUILTIN(INT64) || permutation == BUILTIN(UINT64) ||
                         permutation == BUILTIN(INT32) || permutation == BUILTIN(UINT32);
    if (permutation && !holds_indices)
        return FAIL(GrB_DOMAIN_MISMATCH,
                    "the permutation is of %s, and must be of a 32-bit or 64-bit integer",
                    name_of_type(permutation));
    uint64_t rows = call->input.row_count, columns = call->input.column_count;
    if (sorted)
        TRY(check_size(&call->sorted, false, "the output", rows, columns, "the input"));
    return permutation ? check_size(&call->permutation, false, "the permutation", rows, columns, "the input")
                       : GrB_SUCCESS;
}

static GrB_Info describe_optional_output(Storage *named, void *output, Kind kind, GrB_Descriptor desc) {
    Task task = {0};
    if (output)
        TRY(describe_target(&task, OPERATION_SORT, (Target){.kind = kind, .output = output, .desc = desc}));
    *named = task.request.output;
    return GrB_SUCCESS;
}

static GrB_Info sort(Kind kind, void *C, void *P, GrB_BinaryOp op, void *A, GrB_Descriptor desc) {
    SortCall call;
    TRY(check_handle(op, KIND_BINARY_OP, "the operator"));
    TRY(describe_input(&call.input, A, kind, "the input"));
    TRY(check_pointer(C ? C : P, "each of the two outputs"));
    TRY(describe_optional_output(&call.sorted, C, kind, desc));
    TRY(describe_optional_output(&call.permutation, P, kind, desc));
    TRY(check_comparison(&op->base, call.input.type));
    TRY(check_outputs(&call));
    call.precedes = op->base.function;
    call.by_columns = kind == KIND_MATRIX && desc && desc->transpose_first;
    gn_task_use uses[] = {GN_WRITES(call.sorted.owner), GN_WRITES(call.permutation.owner),
                          GN_READS(call.input.owner)};
    return compound_submit(perform, &call, sizeof call, uses, sizeof uses / sizeof *uses);
}

GrB_Info GxB_Matrix_sort(GrB_Matrix C, GrB_Matrix P, GrB_BinaryOp op, GrB_Matrix A, GrB_Descriptor desc) {
    return conclude(__func__, C ? C : P, KIND_MATRIX, sort(KIND_MATRIX, C, P, op, A, desc));
}

GrB_Info GxB_Vector_sort(GrB_Vector w, GrB_Vector p, GrB_BinaryOp op, GrB_Vector u, GrB_Descriptor desc) {
    return conclude(__func__, w ? w : p, KIND_VECTOR, sort(KIND_VECTOR, w, p, op, u, desc));
}
