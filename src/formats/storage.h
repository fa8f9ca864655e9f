// A storage holds the entries of a matrix in one format. It is a small struct of buffers, passed by value. A
// vector is one row.
#ifndef GRAPNEL_FORMATS_STORAGE_H
#define GRAPNEL_FORMATS_STORAGE_H

#include "base/count.h"
#include "base/layout.h"
#include "base/type.h"
#include "formats/buffer.h"

// Most kernels take only the first two, the *plain* formats.
typedef enum {
    FORMAT_CSR,
    FORMAT_DENSE,   // in row order, without padding, and filling its buffers
    FORMAT_STRIDED, // dense in any other layout, or packed
    FORMAT_TUPLES   // only what `build` takes: no object holds them
} Format;

enum { STORAGE_BUFFERS = 6 };

struct Matrix;
struct Scope;

typedef struct {
    Type *type; // NULL where a task has no such operand
    uint64_t row_count, column_count;

    union {
        struct {
            Buffer *values;  // by position
            Buffer *present; // dense: a byte of 0 or 1 per position, or missing if full
            Buffer *offsets; // CSR: missing, like all the rest, if there are no entries
            Buffer *columns; // CSR and tuples
            Buffer *rows;  // tuples: missing if there is one row. CSR: those with offsets, rising; or missing
            Buffer *tally; // while uncounted: indices that sum to the count. Dense may do without
        };
        Buffer *buffers[STORAGE_BUFFERS];
    };
    Layout layout; // if strided
    Format format;
    bool iso;      // `values` has one element, for all entries
    bool unsorted; // columns are in any order within a row; tuples are in any order, and may repeat
    // The buffers are the CSR of the transpose, while the shape is the matrix's own. Only an object holds
    // such a storage: core/task/operand.c resolves it, so that no plan or implementation sees the flag.
    bool is_csc;
    bool uncounted; // `entries` is only an upper bound
    // If this is set, the buffers are a program's arrays, and only their sizes have been checked. It checks
    // the rest, and gives the object a storage that kernels can trust. Only an object holds such a storage,
    // too.
    void (*verify)(struct Scope *scope, struct Matrix *object);

    uint64_t entries; // saturated, which only those of a huge constant are

    const struct Expression *expression; // in a fused operand, this gives the values, and perhaps `present`
    struct Matrix *owner; // the object that this is a snapshot of, if it still stands for all of it
} Storage;

static inline Storage storage_empty(Type *type, uint64_t row_count, uint64_t column_count) {
    return (Storage){
        .format = FORMAT_CSR, .type = type, .row_count = row_count, .column_count = column_count};
}

static inline bool storage_exists(const Storage *storage) {
    return storage->type != NULL;
}

static inline bool storage_is_dense(const Storage *storage) {
    return storage->format == FORMAT_DENSE;
}

static inline bool storage_has_cells(const Storage *storage) {
    return storage->format == FORMAT_DENSE || storage->format == FORMAT_STRIDED;
}

static inline bool storage_is_packed(const Storage *storage) {
    return storage->format == FORMAT_STRIDED && storage->layout.curve != 0;
}

static inline bool storage_is_borrowed(const Storage *storage) {
    return storage->values && storage->values->is_borrowed;
}

static inline bool storage_has_read_only(const Storage *storage) {
    for (size_t k = 0; k < STORAGE_BUFFERS; k++)
        if (storage->buffers[k] && storage->buffers[k]->is_read_only)
            return true;
    return false;
}

static inline bool storage_is_full(const Storage *storage) {
    return storage_is_dense(storage) && !storage->present;
}

// This is true if the storage is known to be empty. An uncounted one may turn out to be empty too.
static inline bool storage_is_empty(const Storage *storage) {
    return storage->entries == 0;
}

// The lines are the rows that have offsets.
static inline uint64_t storage_lines(const Storage *storage) {
    return storage->format == FORMAT_CSR && storage->rows ? storage->rows->count : storage->row_count;
}

// A CSR storage with far more rows than entries lists the rows that it uses, and is then hypersparse.
bool rows_are_worth_listing(uint64_t row_count, uint64_t entries);

// This is `entries` without saturation.
WideCount storage_exact_entries(const Storage *storage);
// The cells are rows times columns, or those in a strided storage's band. The count saturates.
uint64_t storage_cells(const Storage *storage);
// The positions are the cells of a dense storage, or the entries of a sparse one, which must be counted.
uint64_t storage_positions(const Storage *storage);
// This counts the bytes that must cross the bus before the device, or else the host, can read the storage.
uint64_t storage_bytes_missing(const Storage *storage, bool on_device);
uint64_t storage_bytes(const Storage *storage);

// These add an owner to each buffer, or remove one.
void storage_own(const Storage *storage);
void storage_disown(const Storage *storage);

// The result is the same pattern without values, for a result to fill in or for an operator that reads none.
static inline Storage storage_pattern_only(Storage storage) {
    storage.type = BUILTIN(BOOL);
    storage.values = NULL;
    storage.iso = true;
    storage.owner = NULL;
    return storage;
}

bool storage_shares_pattern(const Storage *a, const Storage *b);

// This writes the value at a position of `values`, which is the storage's host copy. An iso value is not
// written, and the result is false unless it is equal.
bool storage_write_value(const Storage *storage, void *values, uint64_t position, const void *value);

// The storage must be uncounted.
void storage_set_count(Storage *storage, uint64_t entries);

// This drops the buffers that the count makes needless: all of them if the storage is empty, and `present` if
// it is full.
static inline void storage_simplify(Storage *storage) {
    if (storage->present && !storage->uncounted && storage->entries == storage_cells(storage))
        storage->present = NULL;
    if (storage->entries > 0)
        return;
    struct Matrix *owner = storage->owner;
    *storage = storage_empty(storage->type, storage->row_count, storage->column_count);
    storage->owner = owner;
}

static inline Storage storage_simplified(Storage storage) {
    storage_simplify(&storage);
    return storage;
}

#endif
