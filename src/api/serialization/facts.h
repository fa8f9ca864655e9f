// The facts of a blob are what it says of its matrix, apart from the entries. Both kinds of blob give them in
// this form.
#ifndef GRAPNEL_API_SERIALIZATION_FACTS_H
#define GRAPNEL_API_SERIALIZATION_FACTS_H

#include "base/type.h"
#include "formats/form.h"

// The letters have no terminator.
typedef struct {
    const char *letters;
    size_t length;
} BlobText;

static inline BlobText blob_text(const char *string) {
    return (BlobText){string, strlen(string)};
}

static inline bool blob_text_is(BlobText text, const char *string) {
    return strlen(string) == text.length && memcmp(string, text.letters, text.length) == 0;
}

// A sparse matrix is compressed along its *lines*, which are its rows or its columns. It has three lists: the
// offsets, the lines that have offsets if it is hypersparse, and each entry's index within its line.
typedef enum { LIST_OFFSETS, LIST_LINES, LIST_INDICES, LIST_COUNT } BlobList;

typedef struct {
    Type *builtin; // NULL for a user-defined type
    uint64_t element_size, rows, columns;
    BlobText name, type_name, c_type_name;
    bool by_column, is_iso;
    int32_t sparsity, sparsity_control;
    float hyper_switch, bitmap_switch;
    size_t widths[LIST_COUNT]; // in bytes
    int32_t hints[LIST_COUNT]; // the widths that the program asked for, in bits, or 0
} BlobFacts;

static inline bool facts_have_lists(const BlobFacts *facts) {
    return facts->sparsity == GxB_HYPERSPARSE || facts->sparsity == GxB_SPARSE;
}

// The kind is WIDTH_OF_ROWS, WIDTH_OF_COLUMNS or WIDTH_OF_OFFSETS.
static inline BlobList facts_list_of(const BlobFacts *facts, size_t kind) {
    if (kind == WIDTH_OF_OFFSETS)
        return LIST_OFFSETS;
    return (kind == WIDTH_OF_COLUMNS) == facts->by_column ? LIST_LINES : LIST_INDICES;
}

#endif
