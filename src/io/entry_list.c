#include "io/entry_list.h"

size_t weight_size(WeightType type) {
    switch (type) {
    case WEIGHT_NONE: return 0;
    case WEIGHT_FP32: return sizeof(float);
    case WEIGHT_FC64: return sizeof(GxB_FC64_t);
    default: return sizeof(WideWeight);
    }
}

bool batch_allocate(gn_tuple_batch *batch, size_t capacity, WeightType type) {
    *batch = (gn_tuple_batch){.rows = reallocarray(NULL, capacity + 1, sizeof *batch->rows),
                              .columns = reallocarray(NULL, capacity + 1, sizeof *batch->columns)};
    if (type != WEIGHT_NONE)
        batch->values = reallocarray(NULL, capacity + 1, weight_size(type));
    return batch->rows && batch->columns && (batch->values || type == WEIGHT_NONE);
}

void batch_free(gn_tuple_batch *batch) {
    free(batch->rows);
    free(batch->columns);
    free(batch->values);
    *batch = (gn_tuple_batch){0};
}

static void *trimmed(void *array, size_t count, size_t size) {
    void *shorter = array ? reallocarray(array, count, size) : NULL;
    return shorter ? shorter : array;
}

bool entry_list_append(EntryList *list, gn_tuple_batch *batch) {
    if (batch->count == 0) {
        batch_free(batch);
        return true;
    }
    if (list->batch_count == list->batch_capacity) {
        gn_tuple_batch *more = reallocarray(list->batches, 2 * list->batch_capacity + 1, sizeof *more);
        if (!more)
            return false;
        list->batches = more;
        list->batch_capacity = 2 * list->batch_capacity + 1;
    }
    // A batch was given room for each line, of which most may have been blank.
    list->batches[list->batch_count++] =
        (gn_tuple_batch){.rows = trimmed(batch->rows, batch->count, sizeof *batch->rows),
                         .columns = trimmed(batch->columns, batch->count, sizeof *batch->columns),
                         .values = trimmed(batch->values, batch->count, weight_size(list->type)),
                         .count = batch->count};
    list->count += batch->count;
    *batch = (gn_tuple_batch){0};
    return true;
}

void entry_list_free(EntryList *list) {
    for (size_t b = 0; b < list->batch_count; b++)
        batch_free(&list->batches[b]);
    free(list->batches);
    *list = (EntryList){0};
}
