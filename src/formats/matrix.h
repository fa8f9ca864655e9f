// A Matrix is the object behind a GrB_Matrix, GrB_Vector or GrB_Scalar. It only stores: the core merges its
// log and derives its caches by running tasks.
#ifndef GRAPNEL_FORMATS_MATRIX_H
#define GRAPNEL_FORMATS_MATRIX_H

#include "formats/expression.h"
#include "formats/form.h"
#include "formats/log.h"
#include "formats/storage.h"

// A key names a cache, which a matrix keeps until the entries of its storage change. So a cache leaves out
// the log, as the storage does. Each cache is itself a matrix.
typedef void (*DerivedKey)(void);

// These count the accesses that submitted schedules have requested, or finished: see
// core/schedule/access_order.h.
typedef struct {
    uint64_t reads, writes;
} AccessCounts;

typedef struct Matrix {
    Object object;
    Type *type;
    uint64_t row_count, column_count;
    uint64_t resizes; // by which a recorded task knows that it no longer fits
    bool is_view, wraps_read_only;
    bool has_read_only_arrays; // which are the program's, so it cannot be an output
    bool by_column;            // the order in which a program sees its entries, however they are stored
    bool is_cache;             // derived from another, so a full device may drop its buffers
    bool is_fixed;             // its storage is the caller's memory on the device, and is never exchanged
    Buffer *fixed_values;      // of that storage, for reading without the lock
    AccessCounts requested, finished;
    struct ObjectAccess *first_waiting, *last_waiting;
    atomic_uint accesses;
    struct Matrix *target; // the object that it stands for, if it is an adapter: see formats/adapter.h
    struct Matrix *next_live, **link_to_self; // in a list of formats/live_matrices.c

    // Readers change the lazy state too, so all that follows is under this lock. It is recursive, because the
    // tasks that bring that state up to date run while it is held.
    pthread_mutex_t lock;
    gn_format format; // that results are put in
    Form form;
    Storage storage;
    Expression *_Atomic deferred; // its entries, if they have yet to be computed. The storage is then empty
    Log log;
    struct Matrix *adapters[KIND_MATRIX - KIND_SCALAR + 1]; // by kind, each made at the first cast to that
    struct Matrix *first_derived;
    struct Matrix *next_derived; // of the matrix that this one is derived from
    DerivedKey key;
    bool symmetric;
    bool invalid; // a failure left it half updated

    _Atomic double regret;    // seconds lost by not yet having been moved or transposed
    atomic_bool masks_a_push; // so the next frontier is worth deferring: see core/fusion/scatter.h
    uint64_t merge_work;      // steps spent merging updates into it while sparse
} Matrix;

// The matrix starts without entries. It is NULL if there is no memory.
Matrix *matrix_new(Kind kind, Type *type, uint64_t row_count, uint64_t column_count);
void matrix_init_lock(Matrix *matrix);

// This is true if the matrix is known to have no entries, with no work pending.
static inline bool matrix_is_blank(const Matrix *matrix) {
    return storage_is_empty(&matrix->storage) && matrix->log.count == 0 && !matrix->deferred;
}

// This is true if the storage can be read as it stands, apart from the log. The caller must hold the lock.
static inline bool matrix_is_settled(const Matrix *matrix) {
    return !matrix->target && !matrix->invalid && !matrix->deferred && !matrix->storage.verify &&
           !matrix->storage.is_csc;
}

// The storage holds the same entries in another form, so the caches stay.
void matrix_restate(Matrix *matrix, const Storage *storage);
// The storage holds other entries, so the log, the caches and any promise of symmetry are dropped.
void matrix_replace(Matrix *matrix, const Storage *storage);

// This replaces the entries with an expression that has yet to be computed.
GrB_Info matrix_defer(Matrix *matrix, const Expression *expression);
// This drops the caches after the storage has been written in place.
void matrix_note_change(Matrix *matrix);

// This drops the caches, though the entries stay the same. No other thread may be using the matrix.
void matrix_forget_derived(Matrix *matrix);

// This returns the cache that the matrix has under that key, or NULL.
Matrix *matrix_find_derived(Matrix *matrix, DerivedKey key);
// This keeps the storage in that cache. The caller must hold the matrix's lock. It returns NULL if there is
// no memory.
Matrix *matrix_keep_derived(Matrix *matrix, DerivedKey key, const Storage *storage);

// A NULL value removes the element. The value has the matrix's type.
GrB_Info matrix_set_element(Matrix *matrix, uint64_t row, uint64_t column, const void *value);
// This moves the log's edits into a dense storage that only the host has, and returns false if it cannot move
// them all. The caller must hold the lock, and must have reset the log's counts.
bool matrix_merge_into_cells(Matrix *matrix);

#endif
