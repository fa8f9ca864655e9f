// SuiteSparse had these calls before the standard did. Each passes on to the standard's, whose name its
// messages have.
#include "GraphBLAS.h"

GrB_Info GxB_kron(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Matrix A,
                  GrB_Matrix B, GrB_Descriptor desc) {
    return GrB_Matrix_kronecker_BinaryOp(C, mask, accum, op, A, B, desc);
}

GrB_Info GxB_Matrix_resize(GrB_Matrix A, GrB_Index rows, GrB_Index columns) {
    return GrB_Matrix_resize(A, rows, columns);
}

GrB_Info GxB_Vector_resize(GrB_Vector v, GrB_Index size) {
    return GrB_Vector_resize(v, size);
}

GrB_Info GxB_Scalar_new(GrB_Scalar *s, GrB_Type type) {
    return GrB_Scalar_new(s, type);
}

GrB_Info GxB_Scalar_dup(GrB_Scalar *copy, GrB_Scalar s) {
    return GrB_Scalar_dup(copy, s);
}

GrB_Info GxB_Scalar_clear(GrB_Scalar s) {
    return GrB_Scalar_clear(s);
}

GrB_Info GxB_Scalar_nvals(GrB_Index *count, GrB_Scalar s) {
    return GrB_Scalar_nvals(count, s);
}

GrB_Info GxB_Scalar_free(GrB_Scalar *s) {
    return GrB_Scalar_free(s);
}

GrB_Info GxB_Scalar_wait(GrB_Scalar *s) {
    return GrB_Scalar_wait(s ? *s : NULL, GrB_MATERIALIZE);
}

GrB_Info GxB_Scalar_error(const char **message, GrB_Scalar s) {
    return GrB_Scalar_error(message, s);
}

// clang-format off
#define BOUND_APPLY(Kind) \
    GrB_Info GxB_##Kind##_apply_BinaryOp1st(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, GrB_BinaryOp op, \
                                            GrB_Scalar x, GrB_##Kind A, GrB_Descriptor desc) { \
        return GrB_##Kind##_apply_BinaryOp1st_Scalar(C, mask, accum, op, x, A, desc); \
    } \
    GrB_Info GxB_##Kind##_apply_BinaryOp2nd(GrB_##Kind C, GrB_##Kind mask, GrB_BinaryOp accum, GrB_BinaryOp op, \
                                            GrB_##Kind A, GrB_Scalar y, GrB_Descriptor desc) { \
        return GrB_##Kind##_apply_BinaryOp2nd_Scalar(C, mask, accum, op, A, y, desc); \
    }
BOUND_APPLY(Vector)
BOUND_APPLY(Matrix)

#define SCALAR_ACCESS(T, Value, Element) \
    GrB_Info GxB_Scalar_setElement_##T(GrB_Scalar s, Value x) { return GrB_Scalar_setElement_##T(s, x); } \
    GrB_Info GxB_Scalar_extractElement_##T(Element *x, GrB_Scalar s) { return GrB_Scalar_extractElement_##T(x, s); }
#define BUILTIN_SCALAR_ACCESS(T, ctype, unused) SCALAR_ACCESS(T, ctype, ctype)
GNI_TYPES(BUILTIN_SCALAR_ACCESS, ~)
SCALAR_ACCESS(UDT, const void *, void)
// clang-format on
