// An object of Grapnel's, beside the entries that it should hold.
#ifndef GRAPNEL_TESTS_SAMPLE_H
#define GRAPNEL_TESTS_SAMPLE_H

#include "differential/container.h"

// Ways to arrive at given entries, each of which leads to other storage.
typedef enum {
    MADE_BY_BUILD,
    MADE_BY_BUILD_SCALAR, // iso; the values must be equal
    MADE_BY_FILL,         // iso and dense; a vector of equal values
    MADE_BY_OVERWRITE,    // dense; a vector
    MADE_BY_PRODUCT,      // unsorted if the product pushes; a vector of a built-in type
    MADE_BY_ELEMENTS,     // with changes pending
    MADE_SYMMETRIC,       // and declared so; the entries must be
    MADE_BY_CALL
} Making;

typedef struct {
    Extent extent;
    Tuples expected;
    Container container;
    Making making;
    gn_format format; // that it was last given, or that of the matrix that it views
    bool is_view;
    unsigned number;  // names it in reports
    char origin[768]; // the step that last wrote it
} Sample;

// Takes over the tuples.
Sample *sample_new(Extent extent, Tuples tuples, Making making);
// Fails the test unless Grapnel's object holds the expected entries.
void sample_verify(const Sample *sample, bool zeros_have_signs);
// Replaces a view by its duplicate.
void sample_make_writable(Sample *sample);
void sample_free(Sample *sample);

typedef struct {
    char text[128];
} SampleText;

SampleText sample_text(const Sample *sample);

#endif
