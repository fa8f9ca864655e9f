#include "formats/typed.h"

// These return GrB_stem_T(...) for the T of a species. Among the arguments, `x` is the value passed in.
// clang-format off
#define POINTER_CASE(T, ctype, P, stem, ...) case SPECIES_##T: return P##_##stem##_##T(__VA_ARGS__);
#define RETURN_BY_POINTER(species, stem, ...) \
    switch (species) { \
        GNI_TYPES(POINTER_CASE, GrB, stem, __VA_ARGS__) GNI_COMPLEX_TYPES(POINTER_CASE, GxB, stem, __VA_ARGS__) \
        default: return GrB_##stem##_UDT(__VA_ARGS__); \
    }

#define VALUE_CASE(T, ctype, P, value, stem, ...) \
    case SPECIES_##T: { ctype x = *(const ctype *)(value); return P##_##stem##_##T(__VA_ARGS__); }
#define RETURN_BY_VALUE(species, value, stem, ...) \
    switch (species) { \
        GNI_TYPES(VALUE_CASE, GrB, value, stem, __VA_ARGS__) \
        GNI_COMPLEX_TYPES(VALUE_CASE, GxB, value, stem, __VA_ARGS__) \
        default: { const void *x = (value); return GrB_##stem##_UDT(__VA_ARGS__); } \
    }
// clang-format on

GrB_Info species_monoid_new(Species species, GrB_Monoid *monoid, GrB_BinaryOp op, const void *identity) {
    RETURN_BY_VALUE(species, identity, Monoid_new, monoid, op, x);
}

GrB_Info species_scalar_set(Species species, GrB_Scalar s, const void *value) {
    RETURN_BY_VALUE(species, value, Scalar_setElement, s, x);
}

GrB_Info species_scalar_get(Species species, void *value, GrB_Scalar s) {
    RETURN_BY_POINTER(species, Scalar_extractElement, value, s);
}

GrB_Info species_matrix_set(Species species, GrB_Matrix A, const void *value, GrB_Index i, GrB_Index j) {
    RETURN_BY_VALUE(species, value, Matrix_setElement, A, x, i, j);
}

GrB_Info species_matrix_get(Species species, void *value, GrB_Matrix A, GrB_Index i, GrB_Index j) {
    RETURN_BY_POINTER(species, Matrix_extractElement, value, A, i, j);
}

GrB_Info species_matrix_build(Species species, GrB_Matrix A, const EntryArrays *entries) {
    const void *values = entries->values;
    RETURN_BY_POINTER(species, Matrix_build, A, entries->rows, entries->columns, values, entries->count,
                      NULL);
}

GrB_Info species_vector_build(Species species, GrB_Vector v, const EntryArrays *entries) {
    const void *values = entries->values;
    RETURN_BY_POINTER(species, Vector_build, v, entries->rows, values, entries->count, NULL);
}

GrB_Info species_matrix_extract(Species species, EntryArrays *entries, GrB_Matrix A) {
    void *values = entries->values;
    RETURN_BY_POINTER(species, Matrix_extractTuples, entries->rows, entries->columns, values, &entries->count,
                      A);
}

GrB_Info species_vector_extract(Species species, EntryArrays *entries, GrB_Vector v) {
    void *values = entries->values;
    RETURN_BY_POINTER(species, Vector_extractTuples, entries->rows, values, &entries->count, v);
}

GrB_Info species_matrix_reduce(Species species, void *sum, GrB_Monoid monoid, GrB_Matrix A) {
    RETURN_BY_POINTER(species, Matrix_reduce, sum, NULL, monoid, A, NULL);
}
