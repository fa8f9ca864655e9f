// A Form is what a matrix tells SuiteSparse's clients about its storage, with the settings that decide that.
// It is only a label, on which no operation depends. api/objects/form.c works it out when a program asks.
#ifndef GRAPNEL_FORMATS_FORM_H
#define GRAPNEL_FORMATS_FORM_H

#include "base/status.h"

// These flags say what has happened to the entries since the label was worked out.
enum { FORM_EDITED = 1, FORM_REPLACED = 2 };

typedef enum {
    ISO_NO,
    ISO_YES,
    ISO_IF_UNIFORM // It is iso if it has entries and they are all equal, which nobody has checked yet.
} IsoState;

enum { WIDTH_OF_ROWS, WIDTH_OF_COLUMNS, WIDTH_OF_OFFSETS, WIDTH_COUNT };

typedef struct {
    _Atomic uint8_t sparsity; // GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP or GxB_FULL
    uint8_t changes;
    _Atomic uint8_t iso; // an IsoState
    uint8_t control;     // the sum of the sparsities that the program allows
    bool no_hyper_hash;
    uint8_t width_hints[WIDTH_COUNT]; // 32 or 64 bits, or 0 for the global hint
    float hyper_switch, bitmap_switch;
} Form;

struct Matrix;

// The caller of these must hold the matrix's lock. The first comes before an element is set to the value, or
// removed if that is NULL. The second comes after any other change.
void form_note_edit(struct Matrix *matrix, const void *value);
void form_note_replacement(struct Matrix *matrix, bool may_be_iso);

// Tells whether all the values that are present have the same bytes. `present` is NULL if all are.
bool values_are_uniform(const char *values, size_t size, const uint8_t *present, uint64_t count);

#endif
