// These are the five arrays of SuiteSparse's formats, in their order in its blobs.
#ifndef GRAPNEL_API_TRANSFER_ARRAY_ROLE_H
#define GRAPNEL_API_TRANSFER_ARRAY_ROLE_H

typedef enum {
    ARRAY_OFFSETS,
    ARRAY_LINES,
    ARRAY_PRESENT,
    ARRAY_INDICES,
    ARRAY_VALUES,
    ARRAY_COUNT
} ArrayRole;

#endif
