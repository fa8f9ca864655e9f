// Random matrices in every kind of storage, each beside its model, and checks of objects against models.
#ifndef GRAPNEL_TESTS_SPECIMEN_H
#define GRAPNEL_TESTS_SPECIMEN_H

#include "formats/grid.h"
#include "formats/trial.h"

typedef enum { FILLED_WHOLLY, FILLED_PARTLY, FILLED_NOT } Filling;

typedef struct {
    const char *name;
    gn_format format;
    Filling filling;
    bool iso;
    const char *views; // taken one of another: b for a block, and l, u or d for a part
} Form;

enum { FORM_COUNT = 28, FORMAT_COUNT = GN_FORMAT_PACKED_UPPER + 1 };
extern const Form forms[FORM_COUNT];

// The name must exist.
const Form *form_named(const char *name);
const Form *form_at_random(void);
const char *format_label(gn_format format);

typedef struct {
    GrB_Index rows, columns;
} Shape;

// Square if the form or the format of the result is packed, and else sometimes.
Shape shape_for(const Form *form, gn_format result);

typedef struct {
    GrB_Matrix matrix;
    Grid grid;
    gn_format format; // that it was given
    bool is_view;
    char text[96];
} Specimen;

// A packed form of a shape that is not square becomes a block of one. `small` is as for species_draw.
Specimen specimen_new(const Form *form, Species species, Shape shape, bool small);
// Often with entries, which a result must replace. A packed format falls back to dense unless it is square.
Specimen specimen_for_output(gn_format format, Species species, Shape shape, bool small);
// Takes over the grid.
Specimen specimen_holding(Grid grid, gn_format format);
// The matrix must hold the grid's entries, and still have its format if that can hold them.
void specimen_verify(const Specimen *specimen);
void specimen_free(Specimen *specimen);

Grid grid_at_random(Species species, Shape shape, Filling filling, bool small);
// The caller frees these.
GrB_Vector vector_holding(const Grid *grid);
GrB_Scalar scalar_holding(Species species, const void *value);

void require_matrix(GrB_Matrix A, const Grid *expected);
void require_vector(GrB_Vector v, const Grid *expected);
// Either may be NULL, for no value.
void require_value(Species species, const void *actual, const void *expected, GrB_Index i, GrB_Index j);

#endif
