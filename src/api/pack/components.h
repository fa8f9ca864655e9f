// Components describe a matrix as the five arrays of SuiteSparse's formats. Pack, unpack, import, export,
// load, unload and containers all pass through this description.
//
// A *line* is a row, or a column if the format is by column. A vector is described as one column, though it
// is stored as one row.
#ifndef GRAPNEL_API_PACK_COMPONENTS_H
#define GRAPNEL_API_PACK_COMPONENTS_H

#include "api/check.h"
#include "api/transfer/array_role.h"

#define ENTRIES_UNSTATED UINT64_MAX

typedef struct {
    Type *type;
    uint64_t rows, columns;
    int sparsity; // GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP or GxB_FULL
    bool by_column, iso, jumbled;
    uint64_t entries;      // or ENTRIES_UNSTATED, where the offsets tell it
    uint64_t listed_lines; // if hypersparse
    // Those that the format uses are pinned by the scope, and have a valid copy on the host.
    Buffer *buffers[ARRAY_COUNT];
} Components;

static inline bool sparsity_is_compressed(int sparsity) {
    return sparsity == GxB_HYPERSPARSE || sparsity == GxB_SPARSE;
}

bool sparsity_uses(int sparsity, ArrayRole role);
const char *array_name(ArrayRole role);
// Returns the number of elements that the array needs. It saturates.
uint64_t components_length(const Components *components, ArrayRole role);

// Returns whether the lines of that orientation are the columns of the object's storage.
static inline bool lines_are_stored_columns(const Matrix *object, bool by_column) {
    return by_column != (object->object.kind == KIND_VECTOR);
}

// This is storage_transposed_view, but a storage without entries keeps its buffers.
Storage transposed_with_buffers(Storage storage);
// Returns the object's type and shape, as a program sees them.
Components components_shape_of(const Matrix *object, int sparsity, bool by_column);

// Waits for the schedules that use the object, and checks that its arrays can be exchanged.
GrB_Info check_exchangeable(Matrix *object);
// Gives the object the components' type, shape and form, with their buffers if they have any. It cannot fail.
void components_store(Matrix *object, const Components *components);
// Leaves the object with a size of 0.
void components_unload(Matrix *object);
// Makes the vector a full one of that type, with the buffer's elements. The buffer may be NULL.
void components_load_buffer(Matrix *vector, Buffer *buffer, Type *type);

// ---- Packing (pack.c)

// An array that a program offers. Its elements have `width` bytes.
typedef struct {
    HostArray array;
    size_t width;
    uint64_t length; // of the part that has contents, or 0 if that may be all of it
} Offer;

// Checks the offers that the format uses, and gives them to the object. After a failure the object and the
// offers are as they were. Offsets without a width stand for those of one line with all the entries.
void components_pack(Scope *scope, Matrix *object, Components components, const Offer *offers,
                     GrB_Descriptor desc);

// ---- Unpacking (unpack.c)

typedef struct {
    int sparsity;
    bool by_column, allows_iso, allows_jumbled;
    bool allows_narrow; // indices may have 32 bits
    bool keeps_adopted; // an array that came from the program may be read-only, and in any arena
    int arena;          // of the other arrays
} Wanted;

// Returns the object's entries in buffers that no other object has. The object keeps its entries, and must be
// emptied once the buffers have been given away.
Components components_unpack(Scope *scope, Matrix *object, Wanted wanted);

// ---- Round trips (round_trip.c)

// Notes that this thread hands the components' arrays to the program.
void round_trip_begin(const Components *components);
// Returns whether these are arrays that this thread has lately handed out, with the same shape and count.
bool round_trip_end(const Components *components);

// ---- Verifying (verify.c)

// Fails the scope unless the components' contents are valid. Only a strict check looks at the order of
// indices.
void components_verify(Scope *scope, const Components *components, bool is_strict);
// Returns the storage in which the lines are rows.
Storage components_lines(const Components *components);
// This is the `verify` of a packed storage.
void verify_packed(Scope *scope, Matrix *object);
// Returns the storage as it was packed, if the object still has that. The caller must hold the object's lock.
const Storage *storage_as_packed(Matrix *object);

#endif
