// Assign and extract take their rows and columns as a list or a range of indices.
#ifndef GRAPNEL_API_OPERATIONS_INDICES_H
#define GRAPNEL_API_OPERATIONS_INDICES_H

#include "algo/list/list.h"
#include "api/check.h"

// This is what the caller gave: a list, GrB_ALL, or a range if the count is GxB_RANGE, GxB_STRIDE or
// GxB_BACKWARDS.
typedef struct {
    const GrB_Index *list;
    GrB_Index count;
    const Storage *vector; // If this is given, the list is a part of its entries, of which there are several.
    ListPart part;
} GivenIndices;

static inline GivenIndices indices_given(const GrB_Index *list, GrB_Index count) {
    return (GivenIndices){.list = list, .count = count};
}

#define EVERY_INDEX indices_given(GrB_ALL, 0)

// Counts the indices, for a dimension of that size.
GrB_Info count_indices(uint64_t *count, GivenIndices given, uint64_t size);
// Call count_indices first. The scope fails if an index is out of bounds.
Selection select_indices(Scope *scope, GivenIndices given, uint64_t size, const char *what);
// Selects from both the rows and the columns of a matrix.
Region select_region(Scope *scope, GivenIndices rows, GivenIndices columns, const Storage *whole,
                     const char *row_name, const char *column_name);
// Returns a part of a vector's entries as a checked list of indices. `rows` is NULL, or such a list of the
// rows that go with them.
Storage indices_of_vector(Scope *scope, const Storage *vector, const Storage *rows, ListParameters wanted);
// Checks the index of a single row or column of a matrix.
GrB_Info check_one_index(GrB_Index index, uint64_t size, const char *what);

#endif
