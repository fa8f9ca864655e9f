// These functions turn vectors into the indices of an assignment or an extraction. A long list stays where
// its vector is. Only a range, or a list of one index, is read by the host.
#include "api/operations/vector_lists.h"

#include "api/objects/container.h"
#include "api/operations/compound.h"
#include "core/task/host.h"

enum { RANGE_LENGTH = 3 };

GrB_Info describe_list(VectorList *list, ListArgument given, GrB_Descriptor desc) {
    *list = (VectorList){.use = GxB_USE_VALUES};
    if (!given.vector)
        return GrB_SUCCESS;
    TRY(describe_input(&list->named, given.vector, KIND_VECTOR, "a list"));
    if (desc)
        list->use = given.field == GxB_ROWINDEX_LIST   ? desc->row_list
                    : given.field == GxB_COLINDEX_LIST ? desc->column_list
                                                       : desc->value_list;
    if (given.field == GxB_VALUE_LIST || list->use == GxB_USE_INDICES)
        return GrB_SUCCESS;
    return check_cast(list->named.type, BUILTIN(UINT64), "a list of indices");
}

// The given indices point into this.
typedef struct {
    GrB_Index few[RANGE_LENGTH];
    Storage vector;
} ListSpace;

static void read_few(Scope *scope, ListSpace *space, ListPart part, Type *type) {
    Storage list = task_run(scope, (Request){.operation = OPERATION_LIST,
                                             .a = space->vector,
                                             .result_type = type,
                                             .parameters = &(ListParameters){.part = part}});
    Run values = host_read_values(scope, &list);
    if (!scope_failed(scope))
        values_copy((Run){.data = space->few, .type = type}, values, list.entries);
}

// The vector's three values are signed, and those of a range are not.
static GivenIndices read_range(Scope *scope, ListSpace *space) {
    GivenIndices nothing = indices_given(space->few, 0);
    if (space->vector.entries != RANGE_LENGTH) {
        scope_check(scope,
                    FAIL(GrB_INVALID_VALUE, "a list that is a stride needs 3 entries, and has %" PRIu64,
                         space->vector.entries));
        return nothing;
    }
    read_few(scope, space, LIST_VALUES, BUILTIN(INT64));
    GrB_Index *range = space->few;
    int64_t begin = (int64_t)range[GxB_BEGIN], end = (int64_t)range[GxB_END], step = (int64_t)range[GxB_INC];
    if (step == 0 || (step > 0 ? end < begin : begin < end))
        return nothing;
    uint64_t stride = step > 0 ? range[GxB_INC] : 0 - range[GxB_INC];
    uint64_t distance = step > 0 ? range[GxB_END] - range[GxB_BEGIN] : range[GxB_BEGIN] - range[GxB_END];
    range[GxB_END] = range[GxB_BEGIN] + distance / stride * range[GxB_INC];
    range[GxB_INC] = stride;
    if (begin < 0 || (int64_t)range[GxB_END] < 0)
        scope_check(scope, FAIL(GrB_INDEX_OUT_OF_BOUNDS, "a stride has a negative index"));
    return indices_given(range, step > 0 ? GxB_STRIDE : GxB_BACKWARDS);
}

static GivenIndices read_list(Scope *scope, ListSpace *space, ListArgument given, const VectorList *list) {
    *space = (ListSpace){.few = {given.index}};
    if (!given.vector)
        return given.is_single ? indices_given(space->few, 1) : EVERY_INDEX;
    space->vector = counted_snapshot(scope, list->named.owner);
    uint64_t count = space->vector.entries;
    if (scope_failed(scope))
        return EVERY_INDEX;
    if (list->use == GxB_IS_STRIDE)
        return read_range(scope, space);
    if (list->use == GxB_USE_INDICES && count > 0 && count == space->vector.column_count) {
        space->few[GxB_END] = count - 1;
        return indices_given(space->few, GxB_RANGE);
    }
    if (count > 1)
        return (GivenIndices){space->few, count, &space->vector, list_part(list)};
    read_few(scope, space, list_part(list), BUILTIN(UINT64));
    return indices_given(space->few, count);
}

// The program may free its accumulator and its descriptor once it has recorded the call, so this has copies.
typedef struct {
    ListedCall call;
    VectorList rows, columns;
    struct GB_BinaryOp_opaque accum;
    struct GB_Descriptor_opaque desc;
} KeptCall;

static GrB_Info perform(void *data) {
    KeptCall *kept = data;
    ListedCall call = kept->call;
    call.target.accum = call.target.accum ? &kept->accum : NULL;
    call.target.desc = &kept->desc;
    Scope scope = {0};
    ListSpace row_space, column_space;
    GivenIndices rows = read_list(&scope, &row_space, call.rows, &kept->rows);
    GivenIndices columns = read_list(&scope, &column_space, call.columns, &kept->columns);
    if (!scope_failed(&scope))
        scope.status = call.perform(&call, rows, columns);
    return scope_close(&scope);
}

GrB_Info listed_call_submit(ListedCall call) {
    Task task;
    Request *request = &task.request;
    Target unmasked = call.target;
    unmasked.mask = NULL;
    TRY(describe_target(&task, OPERATION_LIST, unmasked));
    TRY(describe_mask(request, call.target.mask, call.mask_kind));
    TRY(describe_input(&request->a, call.input, call.input_kind, "the input"));
    KeptCall kept = {.call = call,
                     .accum.base = {.object.kind = KIND_BINARY_OP, .function = request->accum},
                     .desc = {.object.kind = KIND_DESCRIPTOR,
                              .replace = request->replace,
                              .structural = request->mask.structural,
                              .complement = request->mask.complement,
                              .transpose_first = request->transpose_a}};
    TRY(describe_list(&kept.rows, call.rows, call.target.desc));
    TRY(describe_list(&kept.columns, call.columns, call.target.desc));
    gn_task_use uses[] = {GN_WRITES(request->output.owner), GN_READS(request->mask.storage.owner),
                          GN_READS(request->a.owner), GN_READS(kept.rows.named.owner),
                          GN_READS(kept.columns.named.owner)};
    return compound_submit(perform, &kept, sizeof kept, uses, sizeof uses / sizeof *uses);
}
