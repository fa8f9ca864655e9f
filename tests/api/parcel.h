// A parcel has the arguments of pack and unpack, so that one test can go through every format on both sides.
#ifndef GRAPNEL_TESTS_PARCEL_H
#define GRAPNEL_TESTS_PARCEL_H

#include "support/api_table.h"

#define PARCEL_FORMAT(Format, KIND, by_column) AS_##Format,
typedef enum { GNI_MATRIX_FORMATS(PARCEL_FORMAT) PARCEL_FORMATS } ParcelFormat;

typedef struct {
    ParcelFormat format;
    GrB_Index *offsets, *lines, *indices;
    int8_t *present;
    void *values;
    GrB_Index offsets_size, lines_size, indices_size, present_size, values_size, line_count, entries;
    bool iso, jumbled;
} Parcel;

GrB_Info parcel_pack(Side side, GrB_Matrix A, Parcel *parcel, GrB_Descriptor desc);
// A plain parcel has every value, and sorted indices.
GrB_Info parcel_unpack(Side side, GrB_Matrix A, Parcel *parcel, ParcelFormat format, bool is_plain);
void parcel_free(Parcel *parcel);

// These set a parcel's array, and its size, to a copy of the list in malloc's memory.
#define WITH(name, Element, ...)                                                     \
    .name = parcel_copy((Element[]){__VA_ARGS__}, sizeof((Element[]){__VA_ARGS__})), \
    .name##_size = sizeof((Element[]){__VA_ARGS__})
#define WITH_OFFSETS(...) WITH(offsets, GrB_Index, __VA_ARGS__)
#define WITH_INDICES(...) WITH(indices, GrB_Index, __VA_ARGS__)
#define WITH_VALUES(...) WITH(values, int32_t, __VA_ARGS__)
void *parcel_copy(const void *bytes, size_t size);

#endif
