#include "algo/mxm/marks.h"

#include "algo/primitives/primitives.h"
#include "base/threads.h"

Marks marks_new(Task *task, const Storage *storage, int threads) {
    enum { MARKS_PER_ENTRY = 4 };
    uint64_t size = storage->column_count;
    if (storage->format != FORMAT_CSR || storage->entries >= UINT32_MAX ||
        size > MARKS_PER_ENTRY * storage->entries / (uint64_t)threads)
        return (Marks){0};
    Buffer *buffer = task_buffer(task, size * (uint64_t)threads, sizeof(uint32_t));
    fill(task, buffer, &(uint32_t){0});
    return (Marks){host_write(task, buffer), size};
}

Marks marks_of_thread(Marks all) {
    return (Marks){all.positions ? all.positions + (uint64_t)omp_get_thread_num() * all.size : NULL,
                   all.size};
}

void marks_set(Marks marks, Indices columns, Range row) {
    for (uint64_t k = row.begin; k < row.end; k++)
        marks.positions[index_at(columns, k)] = (uint32_t)k + 1;
}

// Without a branch: a slot is overwritten until a hit keeps it.
void marks_find(Hits *hits, Marks marks, Range marked, Indices columns, Range *scanned) {
    uint64_t count = 0, end = lesser(scanned->end, scanned->begin + BLOCK);
    uint32_t first = (uint32_t)marked.begin, length = (uint32_t)(marked.end - marked.begin);
    for (uint64_t k = scanned->begin; k < end; k++) {
        uint32_t position = marks.positions[index_at(columns, k)] - 1;
        hits->marked[count] = position;
        hits->scanned[count] = k;
        count += position - first < length;
    }
    scanned->begin = end;
    hits->count = count;
}
