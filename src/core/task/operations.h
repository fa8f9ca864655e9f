// The operations that a request can ask for. Each has a folder in algo/, which also declares its parameters.
// Those of copy, extract and assign are declared in request.h, since the core asks for them itself.
#ifndef GRAPNEL_CORE_TASK_OPERATIONS_H
#define GRAPNEL_CORE_TASK_OPERATIONS_H

typedef enum {
    OPERATION_APPLY,         // op(a(i,j), b), where b is a full iso storage or missing
    OPERATION_ASSIGN,        // output(region) = a
    OPERATION_ASYMMETRY,     // a 1 x 1 checksum, which is 0 if the square a equals its transpose
    OPERATION_BUILD,         // the tuples a as CSR, with repeats summed in order by `add`
    OPERATION_EXPRESSION,    // the entries of the fused a, perhaps in the destination; with `add`, their sum
    OPERATION_COPY,          // a in `format` and `result_type`, with sorted rows; a full iso b fills the gaps
    OPERATION_DIAG,          // the entries a(k) at (rows[k], columns[k]) of the region
    OPERATION_EWISE,         // op(a(i,j), b(i,j)) where both exist; in a union, the one that does elsewhere
    OPERATION_EXTRACT,       // a(region); with `transpose_a`, the transpose of that
    OPERATION_JOIN,          // the tiles side by side, in `result_type`
    OPERATION_KRONECKER,     // a block op(a(i,j), b) for each entry of a
    OPERATION_LIST,          // the values, rows, columns or ranks of a's entries, as a full vector
    OPERATION_MASK,          // the entries of a that the mask allows
    OPERATION_M_REDUCE,      // the sum by `add` of all of a, as a 1 x 1 matrix; or that of each row
    OPERATION_MXM,           // C(i,j) = the sum by `add` over k of op(a(i,k), b(k,j))
    OPERATION_MXV,           // w(i) = the sum by `add` over j of op(a(i,j), b(j), i, j)
    OPERATION_RESHAPE,       // the cells of a, in row order, in another shape
    OPERATION_SELECT,        // the entries for which op(a(i,j), b) is true
    OPERATION_SORT,          // a with the entries of each row in the order that `op` gives their values
    OPERATION_SUBASSIGN,     // output(frame)<mask>(region) = a: the mask has the frame's shape, or with
                             // `transpose_b` its transpose
    OPERATION_TAKE_DIAGONAL, // the vector of a(rows[k], columns[k]), for a square region
    OPERATION_TRANSPOSE,     // a's transpose, or that of its conjugate
    OPERATION_WRITE_BACK,    // output<mask> = accum(output, a)
    // Only the graph algorithms reach the rest: see api/operations/graph_operations.h.
    OPERATION_COMMUNITIES,
    OPERATION_CONNECT,
    OPERATION_DEPENDENCY,
    OPERATION_FARNESS,
    OPERATION_PEEL,
    OPERATION_RELAX,
    OPERATION_SEARCH,
    OPERATION_SELECT_ENDS,
    OPERATION_SPANNING,
    OPERATION_STRONG,
    OPERATION_WEDGES,
    OPERATION_CANDIDATES,
    OPERATION_SCORE_PAIRS,
    OPERATION_SAMPLE,
    OPERATION_WALK,
    OPERATION_COUNT
} Operation;

#endif
