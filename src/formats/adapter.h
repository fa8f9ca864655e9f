// An adapter lets a program pass a scalar, vector or matrix as another of the three, by casting its handle. A
// vector of size n is then an n x 1 matrix, and a scalar is a vector of size 1.
//
// The adapter is a Matrix of the kind that the call expects, with the shape that this kind implies. It has no
// entries of its own: the functions that read or write a matrix's entries pass on to its *target*, and
// transpose on the way, since a vector is stored as a row. So the rest of the library needs no case for
// casts.
#ifndef GRAPNEL_FORMATS_ADAPTER_H
#define GRAPNEL_FORMATS_ADAPTER_H

#include "formats/matrix.h"

// Returns the object that holds the entries, which is the matrix itself unless that is an adapter.
static inline Matrix *matrix_behind(Matrix *matrix) {
    return matrix->target ? matrix->target : matrix;
}

// Tells whether the object has a shape that an object of that kind can have.
bool matrix_can_pass_as(const Matrix *matrix, Kind kind);
// Returns the target's adapter of that kind, which lives as long as the target. It is NULL if there is no
// memory.
Matrix *adapter_of(Matrix *target, Kind kind);
// Copies what may have changed in the target since the adapter was last used, such as its shape.
void adapter_refresh(Matrix *adapter);

// Tells whether the adapter's rows are the target's columns.
bool adapter_transposes(const Matrix *adapter);

// Returns the object that holds a cell of the matrix, and changes the indices to that object's.
static inline Matrix *cell_behind(Matrix *matrix, uint64_t *row, uint64_t *column) {
    if (matrix->target && adapter_transposes(matrix)) {
        uint64_t own_row = *row;
        *row = *column;
        *column = own_row;
    }
    return matrix_behind(matrix);
}

// Makes the target the adapter's kind of object. It must then be given a storage, through the adapter.
void adapter_lend_kind(Matrix *adapter);
// Gives the target a storage that was made for the adapter, by matrix_restate or matrix_replace. The target
// takes its type and shape too, and becomes the adapter's kind of object if its own kind cannot have that
// shape. A sparse storage must be counted.
void adapter_store(Matrix *adapter, const Storage *storage, void (*store)(Matrix *, const Storage *));

#endif
