// These are the parameters of a request for OPERATION_LIST.
#ifndef GRAPNEL_ALGO_LIST_LIST_H
#define GRAPNEL_ALGO_LIST_LIST_H

#include "core/task/request.h"

// An entry's rank is the number of entries before it in its row.
typedef enum { LIST_VALUES, LIST_ROWS, LIST_COLUMNS, LIST_RANKS } ListPart;

// Ranks come in the width of a's columns, and any other part in `result_type`.
//
// With an `index_name` the list is one of indices instead. It has the width that the limit calls for, and
// the task fails unless every index is below the limit. The result is `unsorted` unless the indices rise. If
// b is given, it lists a row for each index, and the two must rise together as the cells of a matrix do.
typedef struct {
    ListPart part;
    const char *index_name; // what a message calls one index
    uint64_t limit;
} ListParameters;

static inline const ListParameters *list_parameters(const Request *request) {
    return request->parameters;
}

#endif
