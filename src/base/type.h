// A Type describes the values of a built-in or user-defined type.
#ifndef GRAPNEL_BASE_TYPE_H
#define GRAPNEL_BASE_TYPE_H

#include "base/object.h"
#include "base/scalar.h"
#include "base/source.h"

enum { TYPE_SIZE_LIMIT = 4096 };

typedef struct GB_Type_opaque {
    Object object;
    TypeCode code;
    Source source; // of a user-defined type, if it came with one
    size_t size;
    const char *name;
    GxB_print_function print; // NULL unless the program has set one
} Type;

// A slot is large enough for one value of any type, or for many of a small one.
typedef struct {
    _Alignas(16) unsigned char bytes[TYPE_SIZE_LIMIT];
} Slot;

#define BUILTIN_TYPES(X, ...) \
    GNI_TYPES(X, __VA_ARGS__) GNI_HALF_TYPE(X, __VA_ARGS__) GNI_COMPLEX_TYPES(X, __VA_ARGS__)

extern Type builtin_types[TYPE_USER];
#define BUILTIN(T) (&builtin_types[TYPE_##T])

static inline bool type_casts_to(const Type *from, const Type *to) {
    return from == to || (from->code != TYPE_USER && to->code != TYPE_USER);
}

// An opaque type serves code that only moves values of that size.
static inline Type type_opaque(size_t size) {
    return (Type){.code = TYPE_USER, .size = size};
}

// This gives the unsigned integer of 1, 2, 4 or 8 bytes.
static inline Type *type_unsigned(size_t size) {
    return size == 1   ? BUILTIN(UINT8)
           : size == 2 ? BUILTIN(UINT16)
           : size == 4 ? BUILTIN(UINT32)
                       : BUILTIN(UINT64);
}

#endif
