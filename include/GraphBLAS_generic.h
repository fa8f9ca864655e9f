// The standard's polymorphic names, by C11 _Generic. Include GraphBLAS.h, not this file.
#ifndef GRAPHBLAS_GENERIC_H
#define GRAPHBLAS_GENERIC_H

// clang-format off

// The associations for a value, a pointer to one, and a constant array, each after a comma. `char` and
// `long long` are types of their own, and would otherwise be taken for user-defined.
#define GN_VALUE_CASE(T, ctype, P, stem) , ctype: P##stem##_##T
#define GN_POINTER_CASE(T, ctype, P, stem) , ctype *: P##stem##_##T
#define GN_ARRAY_CASE(T, ctype, P, stem) , ctype *: P##stem##_##T, const ctype *: P##stem##_##T
#define GN_CASES(CASE, stem) GN_TYPES(CASE, GrB, stem) GN_COMPLEX_TYPES(CASE, GxB, stem)
#define GN_BY_VALUE_WITH(P, x, stem, ...) \
    _Generic((x) GN_TYPES(GN_VALUE_CASE, P, stem) GN_COMPLEX_TYPES(GN_VALUE_CASE, GxB, stem), __VA_ARGS__ \
    default: _Generic((x), char: P##stem##_INT8, long: P##stem##_INT64, long long: P##stem##_INT64, \
        unsigned long: P##stem##_UINT64, unsigned long long: P##stem##_UINT64, default: P##stem##_UDT))
#define GN_BY_VALUE(x, stem, ...) GN_BY_VALUE_WITH(GrB, x, stem, __VA_ARGS__)
#define GN_BY_VALUE_OR_SCALAR(x, stem) GN_BY_VALUE(x, stem, GrB_Scalar: GrB##stem##_Scalar,)
#define GN_BY_POINTER(x, stem, ...) \
    _Generic((x) GN_CASES(GN_POINTER_CASE, stem), __VA_ARGS__ default: GrB##stem##_UDT)
#define GN_BY_ARRAY(x, stem) _Generic((x) GN_CASES(GN_ARRAY_CASE, stem), default: GrB##stem##_UDT)
#define GN_FIRST_ARGUMENT(x, ...) x

#define GN_HANDLE_CASE(Kind, verb) , GrB_##Kind: GrB_##Kind##verb
#define GN_HANDLE_POINTER_CASE(Kind, verb) , GrB_##Kind *: GrB_##Kind##verb
#define GrB_free(object) _Generic((object) GN_OBJECT_KINDS(GN_HANDLE_POINTER_CASE, _free))(object)
#define GrB_wait(object, mode) _Generic((object) GN_OBJECT_KINDS(GN_HANDLE_CASE, _wait))(object, mode)
#define GrB_error(message, object) _Generic((object) GN_OBJECT_KINDS(GN_HANDLE_CASE, _error))(message, object)

#define GrB_Monoid_new(monoid, op, identity) GN_BY_VALUE(identity, _Monoid_new, )(monoid, op, identity)

#define GrB_Scalar_setElement(s, x) GN_BY_VALUE(x, _Scalar_setElement, )(s, x)
#define GrB_Vector_setElement(v, x, i) GN_BY_VALUE_OR_SCALAR(x, _Vector_setElement)(v, x, i)
#define GrB_Matrix_setElement(A, x, i, j) GN_BY_VALUE_OR_SCALAR(x, _Matrix_setElement)(A, x, i, j)

#define GrB_Scalar_extractElement(x, s) GN_BY_POINTER(x, _Scalar_extractElement, )(x, s)
#define GrB_Vector_extractElement(x, v, i) \
    GN_BY_POINTER(x, _Vector_extractElement, GrB_Scalar: GrB_Vector_extractElement_Scalar,)(x, v, i)
#define GrB_Matrix_extractElement(x, A, i, j) \
    GN_BY_POINTER(x, _Matrix_extractElement, GrB_Scalar: GrB_Matrix_extractElement_Scalar,)(x, A, i, j)

#define GrB_Vector_build(v, indices, values, count, dup) \
    GN_BY_ARRAY(values, _Vector_build)(v, indices, values, count, dup)
#define GrB_Matrix_build(A, rows, columns, values, count, dup) \
    GN_BY_ARRAY(values, _Matrix_build)(A, rows, columns, values, count, dup)
#define GrB_Vector_extractTuples(indices, values, count, v) \
    GN_BY_POINTER(values, _Vector_extractTuples, )(indices, values, count, v)
#define GrB_Matrix_extractTuples(rows, columns, values, count, A) \
    GN_BY_POINTER(values, _Matrix_extractTuples, )(rows, columns, values, count, A)

#define GN_BY_OPERATOR(op, stem) \
    _Generic((op), GrB_BinaryOp: stem##_BinaryOp, GrB_Monoid: stem##_Monoid, GrB_Semiring: stem##_Semiring)
#define GrB_eWiseAdd(C, mask, accum, op, A, B, desc) _Generic((C), \
    GrB_Vector: GN_BY_OPERATOR(op, GrB_Vector_eWiseAdd), \
    GrB_Matrix: GN_BY_OPERATOR(op, GrB_Matrix_eWiseAdd))(C, mask, accum, op, A, B, desc)
#define GrB_eWiseMult(C, mask, accum, op, A, B, desc) _Generic((C), \
    GrB_Vector: GN_BY_OPERATOR(op, GrB_Vector_eWiseMult), \
    GrB_Matrix: GN_BY_OPERATOR(op, GrB_Matrix_eWiseMult))(C, mask, accum, op, A, B, desc)

#define GN_APPLY(Kind, op, first, second) _Generic((op), \
    GrB_UnaryOp: GrB_##Kind##_apply, \
    GrB_IndexUnaryOp: GN_BY_VALUE_OR_SCALAR(second, _##Kind##_apply_IndexOp), \
    GrB_BinaryOp: _Generic((first), \
        GrB_##Kind: GN_BY_VALUE_OR_SCALAR(second, _##Kind##_apply_BinaryOp2nd), \
        default: GN_BY_VALUE_OR_SCALAR(first, _##Kind##_apply_BinaryOp1st)))
#define GrB_apply(C, mask, accum, op, first, ...) _Generic((C), \
    GrB_Vector: GN_APPLY(Vector, op, first, GN_FIRST_ARGUMENT(__VA_ARGS__, ~)), \
    GrB_Matrix: GN_APPLY(Matrix, op, first, GN_FIRST_ARGUMENT(__VA_ARGS__, ~))) \
    (C, mask, accum, op, first, __VA_ARGS__)

#define GN_REDUCE_TO_SCALAR(Kind, x, op) GN_BY_POINTER(x, _##Kind##_reduce, GrB_Scalar: _Generic((op), \
    GrB_BinaryOp: GrB_##Kind##_reduce_BinaryOp_Scalar, default: GrB_##Kind##_reduce_Monoid_Scalar),)
#define GrB_reduce(output, second, third, fourth, ...) _Generic((fourth), \
    GrB_Vector: GN_REDUCE_TO_SCALAR(Vector, output, third), \
    GrB_Matrix: GN_REDUCE_TO_SCALAR(Matrix, output, third), \
    GrB_Monoid: GrB_Matrix_reduce_Monoid, \
    GrB_BinaryOp: GrB_Matrix_reduce_BinaryOp)(output, second, third, fourth, __VA_ARGS__)

#define GrB_select(C, mask, accum, op, A, y, desc) _Generic((C), \
    GrB_Vector: GN_BY_VALUE_OR_SCALAR(y, _Vector_select), \
    GrB_Matrix: GN_BY_VALUE_OR_SCALAR(y, _Matrix_select))(C, mask, accum, op, A, y, desc)
#define GrB_kronecker(C, mask, accum, op, A, B, desc) GN_BY_OPERATOR(op, GrB_Matrix_kronecker)(C, mask, accum, op, A, B, desc)
#define GxB_eWiseUnion(C, ...) \
    _Generic((C), GrB_Vector: GxB_Vector_eWiseUnion, GrB_Matrix: GxB_Matrix_eWiseUnion)(C, __VA_ARGS__)

#define GrB_extract(C, mask, accum, A, ...) _Generic((C), GrB_Matrix: GrB_Matrix_extract, \
    GrB_Vector: _Generic((A), GrB_Matrix: GrB_Col_extract, default: GrB_Vector_extract))(C, mask, accum, A, __VA_ARGS__)

// A vector goes to a column if a list follows it, and to a row if an index does.
#define GN_ASSIGN(P, verb, C, source, next) _Generic((C), \
    GrB_Vector: GN_BY_VALUE_WITH(P, source, _Vector_##verb, GrB_Scalar: P##_Vector_##verb##_Scalar, \
                                 GrB_Vector: P##_Vector_##verb,), \
    GrB_Matrix: GN_BY_VALUE_WITH(P, source, _Matrix_##verb, GrB_Scalar: P##_Matrix_##verb##_Scalar, \
        GrB_Matrix: P##_Matrix_##verb, GrB_Vector: _Generic((next), GrB_Index *: P##_Col_##verb, \
        const GrB_Index *: P##_Col_##verb, default: P##_Row_##verb),))
#define GrB_assign(C, mask, accum, source, next, ...) \
    GN_ASSIGN(GrB, assign, C, source, next)(C, mask, accum, source, next, __VA_ARGS__)
#define GxB_subassign(C, mask, accum, source, next, ...) \
    GN_ASSIGN(GxB, subassign, C, source, next)(C, mask, accum, source, next, __VA_ARGS__)

// clang-format on

#endif
