// Part of GraphBLAS.h: SuiteSparse's iterators, which walk an object's entries in order, on the host.
//
// An iterator points into its object's arrays, and is valid until that object is changed or freed. It owns
// nothing, so a program may also declare a `struct GB_Iterator_opaque`, and attach that. Each function that
// moves or reads an iterator is also a macro for inline code, and checks nothing.
#ifndef GRAPHBLAS_ITERATORS_H
#define GRAPHBLAS_ITERATORS_H

#include <string.h>

#include "GraphBLAS.h"

#ifdef __cplusplus
extern "C" {
#endif

GN_API GrB_Info GxB_Iterator_new(GxB_Iterator *iterator);
GN_API GrB_Info GxB_Iterator_free(GxB_Iterator *iterator);

// ---- By row or by column. Attaching gives GrB_NOT_IMPLEMENTED if the matrix has the other orientation.
//
// A hypersparse matrix may leave out its empty rows. `kount` is the number that remain, `kseek` goes to the
// k-th of those, and `seekRow` to the first that is not before the given row. Those two and `nextRow` stop at
// the row's first entry. They give GrB_NO_VALUE if it has none, and GxB_EXHAUSTED after the last row.
// `nextCol` gives GrB_NO_VALUE after the row's last entry.

GN_API GrB_Info GxB_rowIterator_attach(GxB_Iterator iterator, GrB_Matrix A, GrB_Descriptor desc);
GN_API GrB_Index GxB_rowIterator_kount(GxB_Iterator iterator);
GN_API GrB_Info GxB_rowIterator_seekRow(GxB_Iterator iterator, GrB_Index row);
GN_API GrB_Info GxB_rowIterator_kseek(GxB_Iterator iterator, GrB_Index k);
GN_API GrB_Info GxB_rowIterator_nextRow(GxB_Iterator iterator);
GN_API GrB_Info GxB_rowIterator_nextCol(GxB_Iterator iterator);
GN_API GrB_Index GxB_rowIterator_getRowIndex(GxB_Iterator iterator);
GN_API GrB_Index GxB_rowIterator_getColIndex(GxB_Iterator iterator);

GN_API GrB_Info GxB_colIterator_attach(GxB_Iterator iterator, GrB_Matrix A, GrB_Descriptor desc);
GN_API GrB_Index GxB_colIterator_kount(GxB_Iterator iterator);
GN_API GrB_Info GxB_colIterator_seekCol(GxB_Iterator iterator, GrB_Index column);
GN_API GrB_Info GxB_colIterator_kseek(GxB_Iterator iterator, GrB_Index k);
GN_API GrB_Info GxB_colIterator_nextCol(GxB_Iterator iterator);
GN_API GrB_Info GxB_colIterator_nextRow(GxB_Iterator iterator);
GN_API GrB_Index GxB_colIterator_getColIndex(GxB_Iterator iterator);
GN_API GrB_Index GxB_colIterator_getRowIndex(GxB_Iterator iterator);

// ---- By entry, in the object's orientation
//
// Positions run from 0 up to `getpmax`. They number the entries, or all the cells if the object reports that
// it is bitmap. `seek` goes to the first entry at or after a position. It and `next` give GxB_EXHAUSTED if
// there is no further entry.

GN_API GrB_Info GxB_Matrix_Iterator_attach(GxB_Iterator iterator, GrB_Matrix A, GrB_Descriptor desc);
GN_API GrB_Index GxB_Matrix_Iterator_getpmax(GxB_Iterator iterator);
GN_API GrB_Info GxB_Matrix_Iterator_seek(GxB_Iterator iterator, GrB_Index position);
GN_API GrB_Info GxB_Matrix_Iterator_next(GxB_Iterator iterator);
GN_API GrB_Index GxB_Matrix_Iterator_getp(GxB_Iterator iterator);
GN_API void GxB_Matrix_Iterator_getIndex(GxB_Iterator iterator, GrB_Index *row, GrB_Index *column);

GN_API GrB_Info GxB_Vector_Iterator_attach(GxB_Iterator iterator, GrB_Vector v, GrB_Descriptor desc);
GN_API GrB_Index GxB_Vector_Iterator_getpmax(GxB_Iterator iterator);
GN_API GrB_Info GxB_Vector_Iterator_seek(GxB_Iterator iterator, GrB_Index position);
GN_API GrB_Info GxB_Vector_Iterator_next(GxB_Iterator iterator);
GN_API GrB_Index GxB_Vector_Iterator_getp(GxB_Iterator iterator);
GN_API GrB_Index GxB_Vector_Iterator_getIndex(GxB_Iterator iterator);

// ---- The value of the current entry. It is not cast, so the function must be that of the object's type.

#define GNI_DECLARE_ITERATOR_GET(T, ctype, P) GN_API ctype P##_Iterator_get_##T(GxB_Iterator iterator);
GNI_TYPES(GNI_DECLARE_ITERATOR_GET, GxB)
// C++ has a class for a complex number, which a C function cannot return. It has only the macros for those.
#ifndef __cplusplus
GNI_COMPLEX_TYPES(GNI_DECLARE_ITERATOR_GET, GxB)
#endif
GN_API void GxB_Iterator_get_UDT(GxB_Iterator iterator, void *value);

// ---- The implementation. Programs must not use the fields or the gni_ functions.

// A line is a row, or a column if `by_column` is set. Its entries lie at consecutive positions. A sparse
// object has offsets and indices, and a dense one has a position for each cell.
struct GB_Iterator_opaque {
    GrB_Index position;
    GrB_Index line, start, end; // the current line's number among those held, and its positions

    const void *offsets, *indices;
    const void *listed;     // the indices of the lines that are held, or NULL if all are
    const uint8_t *present; // dense: whether each cell has an entry, or NULL if all have
    const void *values;
    GrB_Index value_mask; // 0 if all entries share one value, and otherwise all ones
    size_t value_size;
    GrB_Index position_count, held_lines, line_count;
    GrB_Index line_length, line_step; // dense: the cells of a line, and the distance to the next line
    bool has_wide_offsets, has_wide_indices, has_wide_listed; // 64 bits, and otherwise 32
    bool by_column;
};

static inline GrB_Info gni_attach(GxB_Iterator it, GrB_Matrix A, int format, GrB_Descriptor desc) {
    if (format == GxB_BY_ROW)
        return GxB_rowIterator_attach(it, A, desc);
    return format == GxB_BY_COL ? GxB_colIterator_attach(it, A, desc)
                                : GxB_Matrix_Iterator_attach(it, A, desc);
}

static inline GrB_Index gni_index_at(const void *array, bool is_wide, GrB_Index k) {
    return is_wide ? ((const uint64_t *)array)[k] : ((const uint32_t *)array)[k];
}

// Returns the number of the rising indices that are below the key.
static inline GrB_Index gni_count_below(const void *array, bool is_wide, GrB_Index count, GrB_Index key) {
    GrB_Index low = 0;
    while (low < count) {
        GrB_Index middle = low + (count - low) / 2;
        if (gni_index_at(array, is_wide, middle) < key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static inline void gni_enter_line(GxB_Iterator it, GrB_Index line) {
    it->line = line;
    if (it->offsets) {
        it->start = gni_index_at(it->offsets, it->has_wide_offsets, line);
        it->end = gni_index_at(it->offsets, it->has_wide_offsets, line + 1);
    } else {
        it->start = line * it->line_step;
        it->end = it->start + it->line_length;
    }
}

// Moves to the first entry at or after the position, and tells whether that is before the limit.
static inline bool gni_find_entry(GxB_Iterator it, GrB_Index position, GrB_Index limit) {
    while (position < limit && it->present && !it->present[position])
        position++;
    it->position = position;
    return position < limit;
}

static inline GrB_Info gni_seek_held_line(GxB_Iterator it, GrB_Index line) {
    if (line >= it->held_lines) {
        it->line = it->held_lines;
        it->position = it->start = it->end = 0;
        return GxB_EXHAUSTED;
    }
    gni_enter_line(it, line);
    return gni_find_entry(it, it->start, it->end) ? GrB_SUCCESS : GrB_NO_VALUE;
}

static inline GrB_Info gni_seek_line(GxB_Iterator it, GrB_Index index) {
    return gni_seek_held_line(
        it, it->listed ? gni_count_below(it->listed, it->has_wide_listed, it->held_lines, index) : index);
}

static inline GrB_Info gni_next_line(GxB_Iterator it) {
    return gni_seek_held_line(it, it->line + 1);
}

static inline GrB_Info gni_next_in_line(GxB_Iterator it) {
    return gni_find_entry(it, it->position + 1, it->end) ? GrB_SUCCESS : GrB_NO_VALUE;
}

static inline GrB_Info gni_settle_in_line(GxB_Iterator it) {
    return gni_find_entry(it, it->position, it->end) ? GrB_SUCCESS : GrB_NO_VALUE;
}

static inline GrB_Index gni_line_index(GxB_Iterator it) {
    if (it->line >= it->held_lines)
        return it->line_count;
    return it->listed ? gni_index_at(it->listed, it->has_wide_listed, it->line) : it->line;
}

static inline GrB_Index gni_index_in_line(GxB_Iterator it) {
    return it->indices ? gni_index_at(it->indices, it->has_wide_indices, it->position)
                       : it->position - it->start;
}

static inline GrB_Info gni_exhaust(GxB_Iterator it) {
    it->position = it->position_count;
    return GxB_EXHAUSTED;
}

static inline GrB_Info gni_seek_entry(GxB_Iterator it, GrB_Index position) {
    if (!gni_find_entry(it, position, it->position_count))
        return gni_exhaust(it);
    // The line is the last one that starts at or before the position.
    gni_enter_line(
        it, it->offsets
                ? gni_count_below(it->offsets, it->has_wide_offsets, it->held_lines, it->position + 1) - 1
                : it->position / it->line_length);
    return GrB_SUCCESS;
}

static inline GrB_Info gni_next_entry(GxB_Iterator it) {
    if (!gni_find_entry(it, it->position + 1, it->position_count))
        return gni_exhaust(it);
    while (it->position >= it->end)
        gni_enter_line(it, it->line + 1);
    return GrB_SUCCESS;
}

static inline void gni_entry_indices(GxB_Iterator it, GrB_Index *row, GrB_Index *column) {
    GrB_Index line = gni_line_index(it), along = gni_index_in_line(it);
    *row = it->by_column ? along : line;
    *column = it->by_column ? line : along;
}

static inline const void *gni_value(GxB_Iterator it, size_t size) {
    return (const char *)it->values + (it->position & it->value_mask) * size;
}

static inline void gni_copy_value(GxB_Iterator it, void *value) {
    memcpy(value, gni_value(it, it->value_size), it->value_size);
}

// clang-format off
#define GxB_rowIterator_kount(it)        ((GrB_Index)(it)->held_lines)
#define GxB_rowIterator_seekRow(it, row) gni_seek_line(it, row)
#define GxB_rowIterator_kseek(it, k)     gni_seek_held_line(it, k)
#define GxB_rowIterator_nextRow(it)      gni_next_line(it)
#define GxB_rowIterator_nextCol(it)      gni_next_in_line(it)
#define GxB_rowIterator_getRowIndex(it)  gni_line_index(it)
#define GxB_rowIterator_getColIndex(it)  gni_index_in_line(it)

#define GxB_colIterator_kount(it)           ((GrB_Index)(it)->held_lines)
#define GxB_colIterator_seekCol(it, column) gni_seek_line(it, column)
#define GxB_colIterator_kseek(it, k)        gni_seek_held_line(it, k)
#define GxB_colIterator_nextCol(it)         gni_next_line(it)
#define GxB_colIterator_nextRow(it)         gni_next_in_line(it)
#define GxB_colIterator_getColIndex(it)     gni_line_index(it)
#define GxB_colIterator_getRowIndex(it)     gni_index_in_line(it)

#define GxB_Matrix_Iterator_getpmax(it)               ((GrB_Index)(it)->position_count)
#define GxB_Matrix_Iterator_seek(it, position)        gni_seek_entry(it, position)
#define GxB_Matrix_Iterator_next(it)                  gni_next_entry(it)
#define GxB_Matrix_Iterator_getp(it)                  ((GrB_Index)(it)->position)
#define GxB_Matrix_Iterator_getIndex(it, row, column) gni_entry_indices(it, row, column)

#define GxB_Vector_Iterator_getpmax(it)        ((GrB_Index)(it)->position_count)
#define GxB_Vector_Iterator_seek(it, position) gni_seek_entry(it, position)
#define GxB_Vector_Iterator_next(it)           gni_next_entry(it)
#define GxB_Vector_Iterator_getp(it)           ((GrB_Index)(it)->position)
#define GxB_Vector_Iterator_getIndex(it)       gni_index_in_line(it)

#define GNI_ITERATOR_VALUE(it, ctype)   (*(const ctype *)gni_value(it, sizeof(ctype)))
#define GxB_Iterator_get_BOOL(it)       GNI_ITERATOR_VALUE(it, bool)
#define GxB_Iterator_get_INT8(it)       GNI_ITERATOR_VALUE(it, int8_t)
#define GxB_Iterator_get_INT16(it)      GNI_ITERATOR_VALUE(it, int16_t)
#define GxB_Iterator_get_INT32(it)      GNI_ITERATOR_VALUE(it, int32_t)
#define GxB_Iterator_get_INT64(it)      GNI_ITERATOR_VALUE(it, int64_t)
#define GxB_Iterator_get_UINT8(it)      GNI_ITERATOR_VALUE(it, uint8_t)
#define GxB_Iterator_get_UINT16(it)     GNI_ITERATOR_VALUE(it, uint16_t)
#define GxB_Iterator_get_UINT32(it)     GNI_ITERATOR_VALUE(it, uint32_t)
#define GxB_Iterator_get_UINT64(it)     GNI_ITERATOR_VALUE(it, uint64_t)
#define GxB_Iterator_get_FP32(it)       GNI_ITERATOR_VALUE(it, float)
#define GxB_Iterator_get_FP64(it)       GNI_ITERATOR_VALUE(it, double)
#define GxB_Iterator_get_FC32(it)       GNI_ITERATOR_VALUE(it, GxB_FC32_t)
#define GxB_Iterator_get_FC64(it)       GNI_ITERATOR_VALUE(it, GxB_FC64_t)
#define GxB_Iterator_get_UDT(it, value) gni_copy_value(it, value)

// SuiteSparse's header declares four helpers of its own macros, and its Python binding wraps them. The last one
// has a second, unused argument before version 10.
#define GB_Iterator_attach(it, A, format, desc) gni_attach(it, A, format, desc)
#define GB_Iterator_rc_seek(it, line, is_held)  ((is_held) ? gni_seek_held_line(it, line) : gni_seek_line(it, line))
#define GB_Iterator_rc_bitmap_next(it)          gni_settle_in_line(it)
#define GB_Vector_Iterator_bitmap_seek(...)     GNI_SETTLE(__VA_ARGS__, 0)
#define GNI_SETTLE(it, ...)                     gni_seek_entry(it, (it)->position)
// clang-format on

#ifdef __cplusplus
}
#endif

#endif
