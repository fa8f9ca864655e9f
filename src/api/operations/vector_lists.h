// A vector can stand for a list: of its values, of its indices, or of the range that three values give.
#ifndef GRAPNEL_API_OPERATIONS_VECTOR_LISTS_H
#define GRAPNEL_API_OPERATIONS_VECTOR_LISTS_H

#include "algo/list/list.h"
#include "api/operations/describe.h"
#include "api/operations/indices.h"

// This is one list of a call. Without a vector it is one index if `is_single`, and else every index.
typedef struct {
    GrB_Vector vector;
    int field; // of the descriptor, which says how to read the vector
    bool is_single;
    GrB_Index index;
} ListArgument;

#define NO_LIST ((ListArgument){0})
#define ROW_LIST(list) ((ListArgument){.vector = (list), .field = GxB_ROWINDEX_LIST})
#define COLUMN_LIST(list) ((ListArgument){.vector = (list), .field = GxB_COLINDEX_LIST})
#define VALUE_LIST(list) ((ListArgument){.vector = (list), .field = GxB_VALUE_LIST})
#define SINGLE_INDEX(k) ((ListArgument){.is_single = true, .index = (k)})

// This is an argument once it has been checked.
typedef struct {
    Storage named; // missing without a vector
    int32_t use;   // GxB_USE_VALUES, GxB_USE_INDICES or GxB_IS_STRIDE
} VectorList;

GrB_Info describe_list(VectorList *list, ListArgument given, GrB_Descriptor desc);

static inline ListPart list_part(const VectorList *list) {
    return list->use == GxB_USE_INDICES ? LIST_COLUMNS : LIST_VALUES;
}

// This is an assignment or an extraction whose lists are vectors.
typedef struct ListedCall {
    Target target;
    void *input;
    Kind input_kind, mask_kind;
    ListArgument rows, columns;
    GrB_Info (*perform)(const struct ListedCall *call, GivenIndices rows, GivenIndices columns);
    const void *variant; // a constant, for `perform`
} ListedCall;

// Reads the lists and performs the call. A schedule does both in each run, so only the handles are checked
// when it records.
GrB_Info listed_call_submit(ListedCall call);

#endif
