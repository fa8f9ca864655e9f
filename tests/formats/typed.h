// The typed variants of the API, chosen at run time, for every species.
#ifndef GRAPNEL_TESTS_FORMATS_TYPED_H
#define GRAPNEL_TESTS_FORMATS_TYPED_H

#include "formats/species.h"

typedef struct {
    GrB_Index count, *rows, *columns;
    char *values;
} EntryArrays;

GrB_Info species_monoid_new(Species species, GrB_Monoid *monoid, GrB_BinaryOp op, const void *identity);
GrB_Info species_scalar_set(Species species, GrB_Scalar s, const void *value);
GrB_Info species_scalar_get(Species species, void *value, GrB_Scalar s);
GrB_Info species_matrix_set(Species species, GrB_Matrix A, const void *value, GrB_Index i, GrB_Index j);
GrB_Info species_matrix_get(Species species, void *value, GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info species_matrix_build(Species species, GrB_Matrix A, const EntryArrays *entries);
GrB_Info species_vector_build(Species species, GrB_Vector v, const EntryArrays *entries);
GrB_Info species_matrix_extract(Species species, EntryArrays *entries, GrB_Matrix A);
GrB_Info species_vector_extract(Species species, EntryArrays *entries, GrB_Vector v);
GrB_Info species_matrix_reduce(Species species, void *sum, GrB_Monoid monoid, GrB_Matrix A);

#endif
