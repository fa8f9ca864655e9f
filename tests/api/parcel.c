#include "api/parcel.h"

#include "api/oracle_functions.h"

// `At` is & for unpack, and nothing for pack.
// clang-format off
#define SPARSE(At) &p->offsets, &p->indices, &p->values, At p->offsets_size, At p->indices_size, At p->values_size, iso, jumbled
#define HYPERSPARSE(At) &p->offsets, &p->lines, &p->indices, &p->values, At p->offsets_size, At p->lines_size, \
    At p->indices_size, At p->values_size, iso, At p->line_count, jumbled
#define BITMAP(At) &p->present, &p->values, At p->present_size, At p->values_size, iso, At p->entries
#define FULL(At) &p->values, At p->values_size, iso
#define ON_SIDE(function) (side == SIDE_ORACLE ? THEIR(function) : (function))
#define PACK(Format, KIND, by_column) case AS_##Format: return ON_SIDE(GxB_Matrix_pack_##Format)(A, KIND(), desc);
#define UNPACK(Format, KIND, by_column) case AS_##Format: return ON_SIDE(GxB_Matrix_unpack_##Format)(A, KIND(&), NULL);
// clang-format on

GrB_Info parcel_pack(Side side, GrB_Matrix A, Parcel *parcel, GrB_Descriptor desc) {
    Parcel *p = parcel;
    bool iso = p->iso, jumbled = p->jumbled;
    switch (p->format) {
        GNI_MATRIX_FORMATS(PACK)
    default: return GrB_PANIC;
    }
}

GrB_Info parcel_unpack(Side side, GrB_Matrix A, Parcel *parcel, ParcelFormat format, bool is_plain) {
    Parcel *p = parcel;
    *p = (Parcel){.format = format};
    bool *iso = is_plain ? NULL : &p->iso, *jumbled = is_plain ? NULL : &p->jumbled;
    switch (format) {
        GNI_MATRIX_FORMATS(UNPACK)
    default: return GrB_PANIC;
    }
}

void parcel_free(Parcel *parcel) {
    free(parcel->offsets);
    free(parcel->lines);
    free(parcel->indices);
    free(parcel->present);
    free(parcel->values);
    *parcel = (Parcel){0};
}

void *parcel_copy(const void *bytes, size_t size) {
    void *copy = malloc(size);
    return copy ? memcpy(copy, bytes, size) : NULL;
}
