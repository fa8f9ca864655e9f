// Import and export both see a matrix as three arrays of the caller's.
#ifndef GRAPNEL_API_TRANSFER_IMPORT_H
#define GRAPNEL_API_TRANSFER_IMPORT_H

#include "api/check.h"
#include "api/operations/index_list.h"

typedef struct {
    GrB_Format format;
    GrB_Index *starts, *indices;
    void *values;
    Type *type; // NULL stands for the matrix's own user-defined type.
} Arrays;

typedef struct {
    GrB_Index starts, indices, values;
} Lengths;

GrB_Info check_exchange_format(GrB_Format format);
GrB_Info check_arrays(const Arrays *arrays, Type *matrix_type);

// These two serve pack as well, and give SuiteSparse's statuses.
GrB_Info check_rising_offsets(IndexList offsets, uint64_t lines);
Storage build_without_repeats(Scope *scope, Storage tuples);

#endif
