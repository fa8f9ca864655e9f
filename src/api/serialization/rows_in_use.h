// A hypersparse blob lists only the rows that have entries. These functions find those rows in a CSR storage.
#ifndef GRAPNEL_API_SERIALIZATION_ROWS_IN_USE_H
#define GRAPNEL_API_SERIALIZATION_ROWS_IN_USE_H

#include "api/operations/index_list.h"

uint64_t rows_in_use_count(Indices offsets, uint64_t lines);
// Writes those rows, and their offsets followed by the number of entries. `listed` is missing unless the
// storage lists its rows.
void rows_in_use_write(IndexList new_rows, IndexList new_offsets, Indices offsets, Indices listed,
                       uint64_t lines);

#endif
