// An operator as tasks see it: z = f(first, second), where f may also look at the indices of its operands.
// All kinds of operator take this one shape. Tasks hold it by value, so they can flip and transpose it
// freely.
#ifndef GRAPNEL_BASE_FUNCTION_H
#define GRAPNEL_BASE_FUNCTION_H

#include "base/type.h"

// A located value knows where it is. Behind an x come the bytes of theta. (algo/mxm/locate.c)
typedef struct {
    uint64_t row, column;
    unsigned char value[];
} Located;

typedef struct Function {
    Type *z, *x, *y; // A built-in operator casts its opcode's result to z. So ISEQ is EQ with another z.
    Opcode opcode;   // OP_NONE where a task has no such operator
    bool flipped;    // x is the second operand, and y is the first. So RDIV is DIV, flipped

    // A positional operator has x = row_weight * row + column_weight * column, whatever the operand.
    // So TRIL is LE with weights (-1, 1), FIRSTJ is FIRST with (0, 1), and FIRSTJ1 is INCREMENT.
    bool positional;
    int8_t row_weight, column_weight;

    // An OP_USER has exactly one of these five functions.
    GxB_unary_function unary;
    GxB_binary_function binary;
    GxB_index_unary_function indexed;
    GxB_index_binary_function index_binary; // gets the same row and column for both operands
    const struct Function *on_located;      // is an index-binary one, and x and y are its operands as Located

    const Constant *theta;    // the last argument of `index_binary`, and NULL for the others
    const Constant *terminal; // a sum may stop at this value, if a user's monoid has given one
    bool meets_vector;        // the second operand of `index_binary` is a vector, at the first one's column
    bool transposed;          // the function gets each row and column swapped
    Source source;            // the same function as text, if it came with that
} Function;

// This makes a built-in operator whose operands and result have one type. FIRST, SECOND and ANY take any
// type.
static inline Function function_builtin(Opcode opcode, Type *type) {
    return (Function){.opcode = opcode, .z = type, .x = type, .y = type};
}

static inline bool function_exists(const Function *f) {
    return f->opcode != OP_NONE;
}

static inline bool function_is_unary(const Function *f) {
    return f->opcode == OP_USER ? f->unary != NULL : opcode_is_unary(f->opcode);
}

static inline bool function_reads_x(const Function *f) {
    return !f->positional && f->opcode != OP_SECOND && f->opcode != OP_ONE;
}

static inline bool function_reads_y(const Function *f) {
    return !function_is_unary(f) && f->opcode != OP_FIRST && f->opcode != OP_ONE;
}

static inline bool function_reads_first(const Function *f) {
    return f->flipped ? function_reads_y(f) : function_reads_x(f);
}

static inline bool function_reads_second(const Function *f) {
    return f->flipped ? function_reads_x(f) : function_reads_y(f);
}

static inline bool function_reads_indices(const Function *f) {
    return f->positional || f->indexed || f->index_binary;
}

// The result is f with the row and the column of each operand swapped.
Function function_transposed(Function f);

// A sum by f may be taken in any order if f commutes. A user's operator is summed in order, which is always
// right.
bool function_commutes(const Function *f);
// An operator is idempotent if f(x, x) is x.
bool function_is_idempotent(const Function *f);

#endif
