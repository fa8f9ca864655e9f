// A log holds the pending edits of a matrix: the elements that have been set or removed since an operation
// last needed it. The latest edit of a cell wins. While the cells rise they are found by binary search, and
// the first that does not starts a hash table.
#ifndef GRAPNEL_FORMATS_LOG_H
#define GRAPNEL_FORMATS_LOG_H

#include "base/status.h"

typedef struct {
    uint64_t row, column;
    bool removed;
} Edit;

// Edits and their values stay in order of arrival, so cells that were set in order need no sort.
typedef struct {
    Edit *edits;
    char *values;
    uint64_t *table; // 2 * capacity slots, each 0 or the number of an edit plus 1
    uint64_t count, capacity;
    bool is_hashed; // the table is in use

    // Readers keep these, and they hold for as long as the storage has the same entries.
    uint64_t counted;   // this many of the first edits have been looked up in the storage,
    int64_t growth;     // and they add this many entries to it
    uint64_t read_work; // steps spent on reading through the log, which a merge would have saved
} Log;

// A NULL value removes the cell.
GrB_Info log_record(Log *log, uint64_t row, uint64_t column, const void *value, size_t value_size);
// This returns NULL if the log has no edit of the cell.
const Edit *log_find(const Log *log, uint64_t row, uint64_t column);
const void *log_value(const Log *log, const Edit *edit, size_t value_size);
void log_clear(Log *log);

#endif
