#include "formats/log.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/values.h"

enum { FIRST_CAPACITY = 8 };

static bool precedes(const Edit *edit, uint64_t row, uint64_t column) {
    return edit->row < row || (edit->row == row && edit->column < column);
}

static bool is_at(const Edit *edit, uint64_t row, uint64_t column) {
    return edit->row == row && edit->column == column;
}

// Linear probing finds the cell's slot, or the empty one that it would take. The table is at most half full.
static uint64_t *find_slot(const Log *log, uint64_t row, uint64_t column) {
    for (uint64_t probe = hash_word(hash_word(0, row), column);; probe++) {
        uint64_t *slot = &log->table[probe & (2 * log->capacity - 1)];
        if (!*slot || is_at(&log->edits[*slot - 1], row, column))
            return slot;
    }
}

static bool follows_all(const Log *log, uint64_t row, uint64_t column) {
    return log->count == 0 || precedes(&log->edits[log->count - 1], row, column);
}

// Returns the number of the cell's edit plus 1, or 0.
static uint64_t find_number(const Log *log, uint64_t row, uint64_t column) {
    if (log->is_hashed)
        return *find_slot(log, row, column);
    if (follows_all(log, row, column))
        return 0;
    uint64_t low = 0, high = log->count - 1;
    while (low < high) {
        uint64_t middle = low + (high - low) / 2;
        if (precedes(&log->edits[middle], row, column))
            low = middle + 1;
        else
            high = middle;
    }
    return is_at(&log->edits[low], row, column) ? low + 1 : 0;
}

static void hash_edits(Log *log) {
    memset(log->table, 0, 2 * log->capacity * sizeof *log->table);
    for (uint64_t k = 0; k < log->count; k++)
        *find_slot(log, log->edits[k].row, log->edits[k].column) = k + 1;
    log->is_hashed = true;
}

static GrB_Info grow(Log *log, size_t value_size) {
    Log larger = *log;
    larger.capacity = log->capacity ? 2 * log->capacity : FIRST_CAPACITY;
    // The three arrays are one block, and the values' place in it is aligned for any type.
    larger.edits = memory_allocate(larger.capacity, sizeof(Edit) + 2 * sizeof(uint64_t) + value_size);
    if (!larger.edits)
        return GrB_OUT_OF_MEMORY;
    larger.table = (uint64_t *)(larger.edits + larger.capacity);
    larger.values = (char *)(larger.table + 2 * larger.capacity);
    if (log->count > 0) {
        memcpy(larger.edits, log->edits, log->count * sizeof(Edit));
        memcpy(larger.values, log->values, log->count * value_size);
    }
    if (larger.is_hashed)
        hash_edits(&larger);
    log_clear(log);
    *log = larger;
    return GrB_SUCCESS;
}

// Returns the number, plus 1, of an edit that the caller must fill in. The log has room for it.
static uint64_t append(Log *log, uint64_t row, uint64_t column) {
    if (!log->is_hashed && !follows_all(log, row, column))
        hash_edits(log);
    if (log->is_hashed)
        *find_slot(log, row, column) = log->count + 1;
    return ++log->count;
}

GrB_Info log_record(Log *log, uint64_t row, uint64_t column, const void *value, size_t value_size) {
    uint64_t number = find_number(log, row, column);
    if (!number && log->count == log->capacity)
        TRY(grow(log, value_size));
    number = number ? number : append(log, row, column);
    if (number <= log->counted)
        log->growth += log->edits[number - 1].removed - (value == NULL);
    log->edits[number - 1] = (Edit){row, column, value == NULL};
    if (value)
        element_copy(log->values + (number - 1) * value_size, value, value_size);
    return GrB_SUCCESS;
}

const Edit *log_find(const Log *log, uint64_t row, uint64_t column) {
    uint64_t number = find_number(log, row, column);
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
