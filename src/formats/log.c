#include "formats/log.h"

#include "base/hash.h"
#include "base/memory.h"

enum { FIRST_CAPACITY = 8 };

// Linear probing finds the cell's slot, or the empty one that it would take. The table is at most half full.
static uint64_t *find_slot(const Log *log, uint64_t row, uint64_t column) {
    for (uint64_t probe = hash_word(hash_word(0, row), column);; probe++) {
        uint64_t *slot = &log->table[probe & (2 * log->capacity - 1)];
        if (!*slot || (log->edits[*slot - 1].row == row && log->edits[*slot - 1].column == column))
            return slot;
    }
}

static GrB_Info grow(Log *log, size_t value_size) {
    Log larger = *log;
    larger.capacity = log->capacity ? 2 * log->capacity : FIRST_CAPACITY;
    // The three arrays are one block, and the values' place in it is aligned for any type.
    larger.edits = memory_allocate(larger.capacity, sizeof(Edit) + 2 * sizeof(uint64_t) + value_size);
    if (!larger.edits)
        return GrB_OUT_OF_MEMORY;
    larger.table = memset(larger.edits + larger.capacity, 0, 2 * larger.capacity * sizeof(uint64_t));
    larger.values = (char *)(larger.table + 2 * larger.capacity);
    for (uint64_t k = 0; k < log->count; k++) {
        larger.edits[k] = log->edits[k];
        memcpy(larger.values + k * value_size, log->values + k * value_size, value_size);
        *find_slot(&larger, log->edits[k].row, log->edits[k].column) = k + 1;
    }
    log_clear(log);
    *log = larger;
    return GrB_SUCCESS;
}

GrB_Info log_record(Log *log, uint64_t row, uint64_t column, const void *value, size_t value_size) {
    if (log->count == log->capacity)
        TRY(grow(log, value_size));
    uint64_t *slot = find_slot(log, row, column);
    if (!*slot)
        *slot = ++log->count;
    if (*slot <= log->counted)
        log->growth += log->edits[*slot - 1].removed - (value == NULL);
    log->edits[*slot - 1] = (Edit){row, column, value == NULL};
    if (value)
        memcpy(log->values + (*slot - 1) * value_size, value, value_size);
    return GrB_SUCCESS;
}

const Edit *log_find(const Log *log, uint64_t row, uint64_t column) {
    uint64_t number = log->count ? *find_slot(log, row, column) : 0;
    return number ? &log->edits[number - 1] : NULL;
}

const void *log_value(const Log *log, const Edit *edit, size_t value_size) {
    return log->values + (size_t)(edit - log->edits) * value_size;
}

// The count falls first, which tells a child that is forked meanwhile not to trust the rest.
void log_clear(Log *log) {
    if (log->capacity == 0)
        return;
    log->count = 0;
    memory_free(log->edits);
    *log = (Log){0};
}
