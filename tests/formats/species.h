// Every type, with a model of its casts and arithmetic that shares no code with the library.
#ifndef GRAPNEL_TESTS_SPECIES_H
#define GRAPNEL_TESTS_SPECIES_H

#include "grapnel_core.h"
#include "support/dice.h"

// clang-format off
#define SPECIES_CONSTANT(T, ctype, unused) SPECIES_##T,
typedef enum {
    GNI_TYPES(SPECIES_CONSTANT, ~) SPECIES_FP16, SPECIES_FC32, SPECIES_FC64,
    SPECIES_AFFINE, SPECIES_THREE_BYTES, SPECIES_QUAD, // user-defined, with source
    SPECIES_LARGE, // without, and too large for kernels that compute
    SPECIES_COUNT
} Species;
// clang-format on

enum { LARGE_BYTES = 135 };

// Room for a value of any type.
typedef struct {
    _Alignas(16) unsigned char bytes[LARGE_BYTES];
} Item;

typedef long double _Complex Number;

typedef enum { DO_PLUS, DO_MINUS, DO_TIMES, DO_MIN, DO_MAX } Expression;

void species_open(void);
void species_close(void);

GrB_Type species_type(Species species);
const char *species_name(Species species);
size_t species_bytes(Species species);

static inline bool species_is_integer(Species species) {
    return species < SPECIES_FP32;
}

static inline bool species_is_user(Species species) {
    return species >= SPECIES_AFFINE;
}

// These three are for built-in types. Storing rounds once, and truncates and saturates to an integer.
Number species_load(Species species, const void *x);
void species_store(Species species, void *z, Number x);
void species_compute(Species species, Expression formula, void *z, const void *x, const void *y);

void species_cast(Species to, void *z, Species from, const void *x);
// A small value is a whole number from -2 to 2, so that sums are exact. Others use all their bytes.
void species_draw(Species species, void *z, Dice *dice, bool small);
// Zeros of either sign match, and so do NaNs.
bool species_match(Species species, const void *x, const void *y);

typedef struct {
    char text[80];
} ItemText;

ItemText species_text(Species species, const void *x);

#endif
