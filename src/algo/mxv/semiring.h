// On the host a kernel is one inline body that takes a Semiring. Bound to the constants of a
// common one it is a plain typed loop; bound to ANY_SEMIRING it calls through pointers, and serves the rest.
#ifndef GRAPNEL_ALGO_SEMIRING_H
#define GRAPNEL_ALGO_SEMIRING_H

#include "base/threads.h"
#include "core/task/host.h"

typedef struct {
    Opcode add, multiply; // FIRST is A's value, SECOND is u's, and NONE is the inner index
    TypeCode type;        // of everything that is read, once A's values are cast
    TypeCode a_type;      // in which A's values are stored
} Semiring;

#define ANY_SEMIRING ((Semiring){OP_USER, OP_USER, TYPE_USER, TYPE_USER})

// X(add, multiply, type, a_type, ...). Making another one fast takes a line here.
// clang-format off
#define IN_TYPE(type, add, multiply, X, ...) X(add, multiply, type, type, __VA_ARGS__)
#define IN_REALS(...) IN_TYPE(FP32, __VA_ARGS__) IN_TYPE(FP64, __VA_ARGS__)
#define IN_INDICES(...) IN_TYPE(INT32, __VA_ARGS__) IN_TYPE(INT64, __VA_ARGS__)
#define IN_SIGNED(...) IN_REALS(__VA_ARGS__) IN_INDICES(__VA_ARGS__)
#define IN_WORDS(...) IN_SIGNED(__VA_ARGS__) IN_TYPE(UINT32, __VA_ARGS__) IN_TYPE(UINT64, __VA_ARGS__)
#define COMMON_SEMIRINGS(X, ...) \
    IN_WORDS(PLUS, TIMES, X, __VA_ARGS__) \
    IN_WORDS(PLUS, FIRST, X, __VA_ARGS__) \
    IN_WORDS(PLUS, SECOND, X, __VA_ARGS__) \
    IN_WORDS(MIN, PLUS, X, __VA_ARGS__) \
    IN_SIGNED(MIN, FIRST, X, __VA_ARGS__) \
    IN_WORDS(MIN, SECOND, X, __VA_ARGS__) \
    IN_INDICES(MIN, NONE, X, __VA_ARGS__) \
    IN_SIGNED(MAX, FIRST, X, __VA_ARGS__) \
    IN_SIGNED(MAX, SECOND, X, __VA_ARGS__) \
    IN_REALS(MAX, TIMES, X, __VA_ARGS__) \
    IN_REALS(MAX, PLUS, X, __VA_ARGS__) \
    IN_SIGNED(ANY, SECOND, X, __VA_ARGS__) \
    IN_INDICES(ANY, NONE, X, __VA_ARGS__) \
    IN_TYPE(BOOL, ANY, SECOND, X, __VA_ARGS__) \
    IN_TYPE(BOOL, MAX, MIN, X, __VA_ARGS__) \
    IN_TYPE(BOOL, MAX, FIRST, X, __VA_ARGS__) \
    IN_TYPE(BOOL, MAX, SECOND, X, __VA_ARGS__) \
    IN_REALS(PLUS, PLUS, X, __VA_ARGS__) \
    X(PLUS, TIMES, FP64, FP32, __VA_ARGS__) \
    X(PLUS, TIMES, FP64, INT32, __VA_ARGS__) \
    X(PLUS, TIMES, FP64, INT64, __VA_ARGS__)

// Defines the table of functions `name`, which a product's binding indexes. Each function runs the statement
// with its own constant for `semiring`. The last is that for ANY_SEMIRING, and is also called name_any.
#define SEMIRING_KERNELS(Return, name, parameters, statement) \
    COMMON_SEMIRINGS(DEFINE_FOR_SEMIRING, Return, name, parameters, statement) \
    static Return name##_any parameters { const Semiring semiring = ANY_SEMIRING; statement; } \
    static __typeof__(&name##_any) const name[] = {COMMON_SEMIRINGS(NAME_FOR_SEMIRING, name) name##_any}
#define DEFINE_FOR_SEMIRING(add, multiply, type, a_type, Return, name, parameters, statement) \
    static Return name##_##add##_##multiply##_##type##_##a_type parameters { \
        const Semiring semiring = {OP_##add, OP_##multiply, TYPE_##type, TYPE_##a_type}; \
        statement; \
    }
#define NAME_FOR_SEMIRING(add, multiply, type, a_type, name) name##_##add##_##multiply##_##type##_##a_type,
// clang-format on

// A product has its operands' host memory.
typedef struct {
    Pattern matrix, u;
    Mask mask;
    const char *a_values, *u_values;
    uint64_t a_stride, u_stride; // in bytes: 0 if iso
    uint64_t u_entries;
    size_t size; // of a sum
    Call multiply, add;
    Opcode projection;            // FIRST or SECOND if a term is a copy of that operand, and else NONE
    GxB_binary_function user_add; // if the sum is a user's function of its own type
    bool may_end_early;           // a sum may reach a value that no term can change
    size_t binding;               // its position in COMMON_SEMIRINGS, or their number if it is none of them
} Product;

Product product_on_host(Scope *scope, const Request *request, const Storage *matrix, const Storage *u,
                        const MaskOperand *mask);
// Tells whether a common semiring serves the request on that matrix, which then needs no cast.
bool product_is_common(const Request *request, const Storage *matrix);
// Tells whether no further term can change the sum.
bool product_is_final(const Product *p, const void *sum);

INLINE bool semiring_is_common(Semiring s) {
    return s.type != TYPE_USER;
}

INLINE size_t semiring_size(Semiring s, const Product *p) {
    return semiring_is_common(s) ? scalar_size(s.type) : p->size;
}

// The common ones are only for 32-bit columns.
INLINE uint64_t semiring_column(Semiring s, const Product *p, uint64_t k) {
    return index_at((Indices){p->matrix.columns.data, !semiring_is_common(s) && p->matrix.columns.wide}, k);
}

// scalar_apply without complex numbers, whose code the compiler would copy for every semiring before it drops
// it. Loads and stores go by parts for the same reason.
INLINE Value semiring_apply(Opcode op, TypeCode type, Value x, Value y) {
    if (scalar_is_integer(type))
        return integer_value(type, integer_apply(op, type, integer_of(x), integer_of(y)));
    return type == TYPE_FP32 ? real_apply(op, TYPE_FP32, x, y) : real_apply(op, TYPE_FP64, x, y);
}

INLINE void semiring_multiply(Semiring s, const Product *p, void *z, uint64_t in_a, uint64_t in_u,
                              uint64_t outer, uint64_t inner) {
    if (!semiring_is_common(s)) {
        const char *first = p->a_values + in_a * p->a_stride, *second = p->u_values + in_u * p->u_stride;
        if (p->projection == OP_NONE)
            call_run_apart(&p->multiply, z, first, second, outer, inner);
        else
            element_copy(z, p->projection == OP_FIRST ? first : second, p->size);
        return;
    }
    Value x = integer_value(s.type, inner), y = x;
    if (s.multiply != OP_NONE && s.multiply != OP_SECOND)
        x = part_cast(s.type, s.a_type, part_load(s.a_type, p->a_values + in_a * p->a_stride));
    if (s.multiply != OP_NONE && s.multiply != OP_FIRST)
        y = part_load(s.type, p->u_values + in_u * p->u_stride);
    part_store(s.type, z, semiring_apply(s.multiply, s.type, x, y));
}

INLINE void semiring_copy(Semiring s, const Product *p, void *to, const void *from) {
    if (semiring_is_common(s))
        part_store(s.type, to, part_load(s.type, from));
    else
        element_copy(to, from, p->size);
}

// *sum = add(*sum, *term)
INLINE void semiring_add(Semiring s, const Product *p, void *sum, const void *term) {
    if (semiring_is_common(s)) {
        part_store(s.type, sum,
                   semiring_apply(s.add, s.type, part_load(s.type, sum), part_load(s.type, term)));
    } else if (p->user_add) {
        // A user's function need not cope with z being x.
        Slot total;
        p->user_add(&total, sum, term);
        element_copy(sum, &total, p->size);
    } else {
        call_run(&p->add, sum, sum, term, 0, 0);
    }
}

// Adds the term to a sum that may have none yet. A common semiring takes no branch on that: an empty sum
// stands for the neutral value, or else for the term itself.
INLINE void semiring_add_or_start(Semiring s, const Product *p, char *sum, bool is_filled, const char *term) {
    uint64_t neutral = 0, total = 0;
    if (!semiring_is_common(s)) {
        if (is_filled)
            semiring_add(s, p, sum, term);
        else
            semiring_copy(s, p, sum, term);
        return;
    }
    part_store(s.type, &neutral, scalar_neutral(OP_PLUS, s.type));
    const void *choices[] = {s.add == OP_PLUS ? (const void *)&neutral : term, sum};
    semiring_copy(s, p, &total, choices[is_filled]);
    if (s.add != OP_ANY)
        semiring_add(s, p, &total, term);
    semiring_copy(s, p, sum, &total);
}

INLINE bool semiring_is_final(Semiring s, const Product *p, const void *sum) {
    if (semiring_is_common(s))
        return scalar_is_terminal(s.add, s.type, part_load(s.type, sum));
    return p->may_end_early && product_is_final(p, sum);
}

// A product that takes rows of a matrix in a scattered order would wait twice for each: for its offset, and
// then for its entries. This fetches both for later rows. `left` has the positions in `rows` that are yet to
// come.
INLINE void prefetch_scaled_rows(Pattern matrix, const char *values, uint64_t stride, Indices rows,
                                 Range left) {
    const uint64_t stage = 6;
    if (left.begin + 2 * stage >= left.end || matrix.rows.data)
        return;
    uint64_t far = index_at(rows, left.begin + 2 * stage);
    uint64_t near = index_at(matrix.offsets, index_at(rows, left.begin + stage));
    __builtin_prefetch((const uint32_t *)matrix.offsets.data + (far << matrix.offsets.wide));
    __builtin_prefetch((const uint32_t *)matrix.columns.data + (near << matrix.columns.wide));
    __builtin_prefetch(values + near * stride);
}

// ---- Walking a range of a frontier's edges, one row at a time

// Positions begin..end of the matrix are in the row of one member of u. They are empty once the range is
// done.
typedef struct {
    uint64_t member, inner, begin, end, first_edge;
} Spoke;

INLINE Spoke spoke_at(const Product *p, Indices starts, uint64_t member, uint64_t edge, uint64_t end_edge) {
    if (edge >= end_edge)
        return (Spoke){0};
    while (index_at(starts, member + 1) <= edge)
        member++;
    // The edges of a full vector are the matrix's own positions.
    if (starts.data == p->matrix.offsets.data)
        return (Spoke){member, member, edge, lesser(index_at(starts, member + 1), end_edge), edge};
    uint64_t inner = index_at(p->u.columns, member);
    uint64_t begin = index_at(p->matrix.offsets, inner) + edge - index_at(starts, member);
    return (Spoke){member, inner, begin, begin + lesser(index_at(starts, member + 1), end_edge) - edge, edge};
}

INLINE Spoke spoke_first(const Product *p, Indices starts, Range edges) {
    return spoke_at(p, starts, segment_of(starts, p->u_entries, edges.begin), edges.begin, edges.end);
}

INLINE Spoke spoke_next(const Product *p, Indices starts, Spoke spoke, Range edges) {
    return spoke_at(p, starts, spoke.member, spoke.first_edge + spoke.end - spoke.begin, edges.end);
}

#endif
