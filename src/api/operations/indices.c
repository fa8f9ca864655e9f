// These functions turn a caller's list or range of indices into a Selection.
#include "api/operations/indices.h"

#include "core/task/tuples.h"

static bool is_range(GivenIndices given) {
    return given.list != GrB_ALL && given.count >= GxB_BACKWARDS && given.count <= GxB_RANGE;
}

// Both ends are included. A stride of 0 gives nothing.
static Selection range_of(GivenIndices given) {
    bool backwards = given.count == GxB_BACKWARDS;
    uint64_t begin = given.list[GxB_BEGIN], end = given.list[GxB_END],
             stride = given.count == GxB_RANGE ? 1 : given.list[GxB_INC];
    if (stride == 0 || (backwards ? begin < end : end < begin))
        return selection_of_range(0, 0);
    uint64_t steps = (backwards ? begin - end : end - begin) / stride;
    if (steps == 0)
        return selection_of_range(begin, 1);
    return (Selection){NULL, begin, lesser(steps, GrB_INDEX_MAX + 1) + 1,
                       (int64_t)(backwards ? 0 - stride : stride), !backwards};
}

GrB_Info count_indices(uint64_t *count, GivenIndices given, uint64_t size) {
    TRY(check_pointer(given.list, "the list of indices"));
    *count = given.list == GrB_ALL ? size : is_range(given) ? range_of(given).count : given.count;
    return check_length(*count);
}

Storage indices_of_vector(Scope *scope, const Storage *vector, const Storage *rows, ListParameters wanted) {
    return task_run(scope, (Request){.operation = OPERATION_LIST,
                                     .a = *vector,
                                     .b = rows ? *rows : (Storage){0},
                                     .parameters = &wanted});
}

Selection select_indices(Scope *scope, GivenIndices given, uint64_t size, const char *what) {
    if (given.vector) {
        Storage list = indices_of_vector(scope, given.vector, NULL, (ListParameters){given.part, what, size});
        return selection_of_list(list.values, !list.unsorted);
    }
    if (given.list == GrB_ALL)
        return selection_of_range(0, size);
    if (!is_range(given))
        return selection_from_list(scope, given.list, given.count, size, what);
    Selection range = range_of(given);
    uint64_t largest = range.is_rising ? range.first + (range.count - 1) * (uint64_t)range.step : range.first;
    if (range.count > 0 && largest >= size && !scope_failed(scope))
        scope->status = FAIL(GrB_INDEX_OUT_OF_BOUNDS, "%s %" PRIu64 " of a range is not below %" PRIu64, what,
                             largest, size);
    return range;
}

// A(I, I) has one list for both, which is copied once.
Region select_region(Scope *scope, GivenIndices rows, GivenIndices columns, const Storage *whole,
                     const char *row_name, const char *column_name) {
    Selection picked_rows = select_indices(scope, rows, whole->row_count, row_name);
    bool is_one_list = !rows.vector && !columns.vector && rows.list == columns.list &&
                       rows.count == columns.count && whole->row_count == whole->column_count;
    return region_of(picked_rows, is_one_list
                                      ? picked_rows
                                      : select_indices(scope, columns, whole->column_count, column_name));
}

GrB_Info check_one_index(GrB_Index index, uint64_t size, const char *what) {
    return index < size ? GrB_SUCCESS
                        : FAIL(GrB_INVALID_INDEX, "%s %" PRIu64 " is not below the size of %" PRIu64, what,
                               index, size);
}
