// The standard's polymorphic names, by C11 _Generic. Include GraphBLAS.h, not this file.
#ifndef GRAPHBLAS_GENERIC_H
#define GRAPHBLAS_GENERIC_H

// clang-format off

// The associations for a value, a pointer to one, and a constant array, each after a comma. `char` and
// `long long` are types of their own, and would otherwise be taken for user-defined.
#define GNI_VALUE_CASE(T, ctype, P, stem) , ctype: P##stem##_##T
#define GNI_POINTER_CASE(T, ctype, P, stem) , ctype *: P##stem##_##T
#define GNI_ARRAY_CASE(T, ctype, P, stem) , ctype *: P##stem##_##T, const ctype *: P##stem##_##T
#define GNI_CASES(CASE, stem) GNI_TYPES(CASE, GrB, stem) GNI_COMPLEX_TYPES(CASE, GxB, stem)
#define GNI_BY_VALUE_WITH(P, x, stem, ...) \
    _Generic((x) GNI_TYPES(GNI_VALUE_CASE, P, stem) GNI_COMPLEX_TYPES(GNI_VALUE_CASE, GxB, stem), __VA_ARGS__ \
    default: _Generic((x), char: P##stem##_INT8, long: P##stem##_INT64, long long: P##stem##_INT64, \
        unsigned long: P##stem##_UINT64, unsigned long long: P##stem##_UINT64, default: P##stem##_UDT))
#define GNI_BY_VALUE(x, stem, ...) GNI_BY_VALUE_WITH(GrB, x, stem, __VA_ARGS__)
#define GNI_BY_VALUE_OR_SCALAR(x, stem) GNI_BY_VALUE(x, stem, GrB_Scalar: GrB##stem##_Scalar,)
#define GNI_BY_POINTER(x, stem, ...) \
    _Generic((x) GNI_CASES(GNI_POINTER_CASE, stem), __VA_ARGS__ default: GrB##stem##_UDT)
#define GNI_BY_ARRAY(x, stem) _Generic((x) GNI_CASES(GNI_ARRAY_CASE, stem), default: GrB##stem##_UDT)
#define GNI_FIRST_ARGUMENT(x, ...) x

#define GNI_HANDLE_CASE(Kind, verb) , GrB_##Kind: GrB_##Kind##verb
#define GNI_HANDLE_POINTER_CASE(Kind, verb) , GrB_##Kind *: GrB_##Kind##verb
#define GrB_free(object) _Generic((object) GNI_OBJECT_KINDS(GNI_HANDLE_POINTER_CASE, _free))(object)
#define GrB_wait(object, mode) _Generic((object) GNI_OBJECT_KINDS(GNI_HANDLE_CASE, _wait))(object, mode)
#define GrB_error(message, object) _Generic((object) GNI_OBJECT_KINDS(GNI_HANDLE_CASE, _error))(message, object)

#define GrB_Monoid_new(monoid, op, identity) GNI_BY_VALUE(identity, _Monoid_new, )(monoid, op, identity)

#define GrB_Scalar_setElement(s, x) GNI_BY_VALUE(x, _Scalar_setElement, )(s, x)
#define GrB_Vector_setElement(v, x, i) GNI_BY_VALUE_OR_SCALAR(x, _Vector_setElement)(v, x, i)
#define GrB_Matrix_setElement(A, x, i, j) GNI_BY_VALUE_OR_SCALAR(x, _Matrix_setElement)(A, x, i, j)

#define GrB_Scalar_extractElement(x, s) GNI_BY_POINTER(x, _Scalar_extractElement, )(x, s)
#define GrB_Vector_extractElement(x, v, i) \
    GNI_BY_POINTER(x, _Vector_extractElement, GrB_Scalar: GrB_Vector_extractElement_Scalar,)(x, v, i)
#define GrB_Matrix_extractElement(x, A, i, j) \
    GNI_BY_POINTER(x, _Matrix_extractElement, GrB_Scalar: GrB_Matrix_extractElement_Scalar,)(x, A, i, j)

#define GrB_Vector_build(v, indices, values, count, dup) \
    GNI_BY_ARRAY(values, _Vector_build)(v, indices, values, count, dup)
#define GrB_Matrix_build(A, rows, columns, values, count, dup) \
    GNI_BY_ARRAY(values, _Matrix_build)(A, rows, columns, values, count, dup)
#define GrB_Vector_extractTuples(indices, values, count, v) \
    GNI_BY_POINTER(values, _Vector_extractTuples, )(indices, values, count, v)
#define GrB_Matrix_extractTuples(rows, columns, values, count, A) \
    GNI_BY_POINTER(values, _Matrix_extractTuples, )(rows, columns, values, count, A)

#define GNI_BY_OPERATOR(op, stem) \
    _Generic((op), GrB_BinaryOp: stem##_BinaryOp, GrB_Monoid: stem##_Monoid, GrB_Semiring: stem##_Semiring)
#define GrB_eWiseAdd(C, mask, accum, op, A, B, desc) _Generic((C), \
    GrB_Vector: GNI_BY_OPERATOR(op, GrB_Vector_eWiseAdd), \
    GrB_Matrix: GNI_BY_OPERATOR(op, GrB_Matrix_eWiseAdd))(C, mask, accum, op, A, B, desc)
#define GrB_eWiseMult(C, mask, accum, op, A, B, desc) _Generic((C), \
    GrB_Vector: GNI_BY_OPERATOR(op, GrB_Vector_eWiseMult), \
    GrB_Matrix: GNI_BY_OPERATOR(op, GrB_Matrix_eWiseMult))(C, mask, accum, op, A, B, desc)

#define GNI_APPLY(Kind, op, first, second) _Generic((op), \
    GrB_UnaryOp: GrB_##Kind##_apply, \
    GrB_IndexUnaryOp: GNI_BY_VALUE_OR_SCALAR(second, _##Kind##_apply_IndexOp), \
    GrB_BinaryOp: _Generic((first), \
        GrB_##Kind: GNI_BY_VALUE_OR_SCALAR(second, _##Kind##_apply_BinaryOp2nd), \
        default: GNI_BY_VALUE_OR_SCALAR(first, _##Kind##_apply_BinaryOp1st)))
#define GrB_apply(C, mask, accum, op, first, ...) _Generic((C), \
    GrB_Vector: GNI_APPLY(Vector, op, first, GNI_FIRST_ARGUMENT(__VA_ARGS__, ~)), \
    GrB_Matrix: GNI_APPLY(Matrix, op, first, GNI_FIRST_ARGUMENT(__VA_ARGS__, ~))) \
    (C, mask, accum, op, first, __VA_ARGS__)

#define GNI_REDUCE_TO_SCALAR(Kind, x, op) GNI_BY_POINTER(x, _##Kind##_reduce, GrB_Scalar: _Generic((op), \
    GrB_BinaryOp: GrB_##Kind##_reduce_BinaryOp_Scalar, default: GrB_##Kind##_reduce_Monoid_Scalar),)
#define GrB_reduce(output, second, third, fourth, ...) _Generic((fourth), \
    GrB_Vector: GNI_REDUCE_TO_SCALAR(Vector, output, third), \
    GrB_Matrix: GNI_REDUCE_TO_SCALAR(Matrix, output, third), \
    GrB_Monoid: GrB_Matrix_reduce_Monoid, \
    GrB_BinaryOp: GrB_Matrix_reduce_BinaryOp)(output, second, third, fourth, __VA_ARGS__)

#define GrB_select(C, mask, accum, op, A, y, desc) _Generic((C), \
    GrB_Vector: GNI_BY_VALUE_OR_SCALAR(y, _Vector_select), \
    GrB_Matrix: GNI_BY_VALUE_OR_SCALAR(y, _Matrix_select))(C, mask, accum, op, A, y, desc)
#define GrB_kronecker(C, mask, accum, op, A, B, desc) GNI_BY_OPERATOR(op, GrB_Matrix_kronecker)(C, mask, accum, op, A, B, desc)
#define GxB_eWiseUnion(C, ...) \
    _Generic((C), GrB_Vector: GxB_Vector_eWiseUnion, GrB_Matrix: GxB_Matrix_eWiseUnion)(C, __VA_ARGS__)

#define GrB_extract(C, mask, accum, A, ...) _Generic((C), GrB_Matrix: GrB_Matrix_extract, \
    GrB_Vector: _Generic((A), GrB_Matrix: GrB_Col_extract, default: GrB_Vector_extract))(C, mask, accum, A, __VA_ARGS__)

// A vector goes to a column if a list follows it, and to a row if an index does.
#define GNI_ASSIGN(P, verb, C, source, next) _Generic((C), \
    GrB_Vector: GNI_BY_VALUE_WITH(P, source, _Vector_##verb, GrB_Scalar: P##_Vector_##verb##_Scalar, \
                                 GrB_Vector: P##_Vector_##verb,), \
    GrB_Matrix: GNI_BY_VALUE_WITH(P, source, _Matrix_##verb, GrB_Scalar: P##_Matrix_##verb##_Scalar, \
        GrB_Matrix: P##_Matrix_##verb, GrB_Vector: _Generic((next), GrB_Index *: P##_Col_##verb, \
        const GrB_Index *: P##_Col_##verb, default: P##_Row_##verb),))
#define GrB_assign(C, mask, accum, source, next, ...) \
    GNI_ASSIGN(GrB, assign, C, source, next)(C, mask, accum, source, next, __VA_ARGS__)
#define GxB_subassign(C, mask, accum, source, next, ...) \
    GNI_ASSIGN(GxB, subassign, C, source, next)(C, mask, accum, source, next, __VA_ARGS__)

// clang-format on

#endif
