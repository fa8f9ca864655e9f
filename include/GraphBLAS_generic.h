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
#define GNI_HANDLE_CASES(verb) GNI_OBJECT_KINDS(GNI_HANDLE_CASE, verb), \
    GxB_IndexBinaryOp: GxB_IndexBinaryOp##verb, GxB_Context: GxB_Context##verb
#define GrB_free(object) _Generic((object) GNI_OBJECT_KINDS(GNI_HANDLE_POINTER_CASE, _free), \
    GxB_IndexBinaryOp *: GxB_IndexBinaryOp_free, GxB_Context *: GxB_Context_free, \
    GxB_Iterator *: GxB_Iterator_free, GxB_Container *: GxB_Container_free)(object)
#define GrB_wait(object, mode) _Generic((object) GNI_HANDLE_CASES(_wait))(object, mode)
#define GrB_error(message, object) _Generic((object) GNI_HANDLE_CASES(_error))(message, object)

#define GrB_Monoid_new(monoid, op, identity) GNI_BY_VALUE(identity, _Monoid_new, )(monoid, op, identity)

#define GrB_Scalar_setElement(s, x) GNI_BY_VALUE(x, _Scalar_setElement, )(s, x)
#define GrB_Vector_setElement(v, x, i) GNI_BY_VALUE_OR_SCALAR(x, _Vector_setElement)(v, x, i)
#define GrB_Matrix_setElement(A, x, i, j) GNI_BY_VALUE_OR_SCALAR(x, _Matrix_setElement)(A, x, i, j)

#define GrB_Scalar_extractElement(x, s) GNI_BY_POINTER(x, _Scalar_extractElement, )(x, s)
#define GrB_Vector_extractElement(x, v, i) \
    GNI_BY_POINTER(x, _Vector_extractElement, GrB_Scalar: GrB_Vector_extractElement_Scalar,)(x, v, i)
#define GrB_Matrix_extractElement(x, A, i, j) \
    GNI_BY_POINTER(x, _Matrix_extractElement, GrB_Scalar: GrB_Matrix_extractElement_Scalar,)(x, A, i, j)

// Where a call takes a list, a vector in its place selects SuiteSparse's form of the call.
#define GNI_IF_VECTOR(list, chosen, otherwise) _Generic((list), GrB_Vector: chosen, default: otherwise)
#define GNI_BUILD(Kind, indices, values) _Generic((values), GrB_Vector: GxB_##Kind##_build_Vector, \
    GrB_Scalar: GNI_IF_VECTOR(indices, GxB_##Kind##_build_Scalar_Vector, GxB_##Kind##_build_Scalar), \
    default: GNI_BY_ARRAY(values, _##Kind##_build))
#define GrB_Vector_build(v, indices, values, ...) GNI_BUILD(Vector, indices, values)(v, indices, values, __VA_ARGS__)
#define GrB_Matrix_build(A, rows, columns, values, ...) GNI_BUILD(Matrix, rows, values)(A, rows, columns, values, __VA_ARGS__)
#define GNI_EXTRACT_TUPLES(Kind, values, next) _Generic((next), GrB_##Kind: GxB_##Kind##_extractTuples_Vector, \
    default: GNI_BY_POINTER(values, _##Kind##_extractTuples, ))
#define GrB_Vector_extractTuples(indices, values, next, last) \
    GNI_EXTRACT_TUPLES(Vector, values, next)(indices, values, next, last)
#define GrB_Matrix_extractTuples(rows, columns, values, next, last) \
    GNI_EXTRACT_TUPLES(Matrix, values, next)(rows, columns, values, next, last)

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

// These choose by the number of arguments, and evaluate none. So an array may be a compound literal, whose
// commas only add to that number.
#define GNI_SECOND_ARGUMENT(a, b, ...) b
#define GNI_THIRD_ARGUMENT(a, b, c, ...) c
#define GNI_FOURTH_ARGUMENT(a, b, c, d, ...) d
#define GNI_AS_SECOND(chosen) ~, chosen
#define GNI_SECOND_OF(...) GNI_SECOND_ARGUMENT(__VA_ARGS__)
#define GNI_IF_TWO(chosen, otherwise, ...) \
    GNI_SECOND_OF(GNI_THIRD_ARGUMENT(__VA_ARGS__, GNI_AS_SECOND, ~, ~)(chosen), otherwise, ~)
#define GNI_IF_THREE(chosen, otherwise, ...) \
    GNI_SECOND_OF(GNI_FOURTH_ARGUMENT(__VA_ARGS__, GNI_AS_SECOND, ~, ~)(chosen), otherwise, ~)

#define GrB_extract(C, mask, accum, A, ...) _Generic((C), \
    GrB_Matrix: GNI_IF_THREE(GxB_Matrix_extract_Vector, GrB_Matrix_extract, __VA_ARGS__), \
    GrB_Vector: _Generic((A), GrB_Matrix: GNI_IF_THREE(GxB_Col_extract_Vector, GrB_Col_extract, __VA_ARGS__), \
        default: GNI_IF_TWO(GxB_Vector_extract_Vector, GrB_Vector_extract, __VA_ARGS__))) \
    (C, mask, accum, A, __VA_ARGS__)

#define GNI_BLOCK_ASSIGN(P, Kind, verb, source, next, ...) GNI_BY_VALUE_WITH(P, source, _##Kind##_##verb, \
    GrB_Scalar: GNI_IF_VECTOR(next, GxB_##Kind##_##verb##_Scalar_Vector, P##_##Kind##_##verb##_Scalar), \
    GrB_##Kind: GNI_IF_VECTOR(next, GxB_##Kind##_##verb##_Vector, P##_##Kind##_##verb), __VA_ARGS__)
// A vector goes to a column if a list follows it, and to a row if an index does.
#define GNI_LINE_ASSIGN(P, verb, next, ...) _Generic((next), GrB_Vector: GxB_Col_##verb##_Vector, \
    GrB_Index *: P##_Col_##verb, const GrB_Index *: P##_Col_##verb, \
    default: GNI_IF_TWO(GxB_Row_##verb##_Vector, P##_Row_##verb, __VA_ARGS__))
#define GNI_ASSIGN(P, verb, C, source, next, ...) _Generic((C), \
    GrB_Vector: GNI_BLOCK_ASSIGN(P, Vector, verb, source, next, ), \
    GrB_Matrix: GNI_BLOCK_ASSIGN(P, Matrix, verb, source, next, GrB_Vector: GNI_LINE_ASSIGN(P, verb, next, __VA_ARGS__),))
#define GrB_assign(C, mask, accum, source, next, ...) \
    GNI_ASSIGN(GrB, assign, C, source, next, __VA_ARGS__)(C, mask, accum, source, next, __VA_ARGS__)
#define GxB_subassign(C, mask, accum, source, next, ...) \
    GNI_ASSIGN(GxB, subassign, C, source, next, __VA_ARGS__) \
    (C, mask, accum, source, next, __VA_ARGS__)

#define GxB_sort(C, P, op, A, desc) \
    _Generic((A), GrB_Vector: GxB_Vector_sort, GrB_Matrix: GxB_Matrix_sort)(C, P, op, A, desc)
#define GxB_resize(C, ...) _Generic((C), GrB_Vector: GrB_Vector_resize, GrB_Matrix: GrB_Matrix_resize)(C, __VA_ARGS__)
#define GxB_Scalar_setElement(s, x) GrB_Scalar_setElement(s, x)
#define GxB_Scalar_extractElement(x, s) GrB_Scalar_extractElement(x, s)

// clang-format on

#endif
