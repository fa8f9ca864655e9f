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
    uint8_t sparsity; // GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP or GxB_FULL
    uint8_t changes;
    _Atomic uint8_t iso; // an IsoState
    uint8_t control;     // the sum of the sparsities that the program allows
    bool no_hyper_hash;
    uint8_t width_hints[WIDTH_COUNT]; // 32 or 64 bits, or 0 for the global hint
    float hyper_switch, bitmap_switch;
} Form;

#endif
