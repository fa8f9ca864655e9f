// One GraphBLAS call as data, so that it can be drawn at random, printed, and run on either library.
#ifndef GRAPNEL_TESTS_CALL_H
#define GRAPNEL_TESTS_CALL_H

#include "differential/named_op.h"
#include "differential/picks.h"
#include "differential/sample.h"

// clang-format off
#define VERBS(X) \
    X(BUILD) X(BUILD_SCALAR) X(EXTRACT_TUPLES) X(SET_ELEMENT) X(REMOVE_ELEMENT) X(EXTRACT_ELEMENT) \
    X(DUP) X(CLEAR) X(NVALS) X(WAIT) X(MXV) X(VXM) X(EWISE_ADD) X(EWISE_MULT) \
    X(APPLY) X(APPLY_FIRST) X(APPLY_SECOND) X(APPLY_INDEX) X(REDUCE) X(REDUCE_ROWS) \
    X(ASSIGN) X(ASSIGN_SCALAR) X(TRANSPOSE) X(MXM) X(CONCAT) X(SPLIT) X(CONVERT) \
    X(EWISE_UNION) X(SELECT) X(EXTRACT) X(EXTRACT_COLUMN) X(ASSIGN_ROW) X(ASSIGN_COLUMN) \
    X(KRONECKER) X(DIAG) X(RESIZE)
#define VERB_CONSTANT(name) VERB_##name,
typedef enum { VERBS(VERB_CONSTANT) VERB_COUNT } Verb;
// clang-format on

// In MXV and VXM the matrix is ROLE_INPUT and the vector ROLE_OTHER. CONCAT lays those two roles out as a
// chessboard of `row` x `column` tiles. SPLIT cuts its input in four at (row, column), and joins the tiles in
// reverse order. CONVERT changes the format of its output, which means nothing to the oracle. RESIZE makes it
// `row` x `column`. DUP and DIAG replace their output. Only EWISE_UNION has an other scalar.
typedef enum {
    ROLE_OUTPUT,
    ROLE_MASK,
    ROLE_INPUT,
    ROLE_OTHER,
    ROLE_SCALAR,
    ROLE_OTHER_SCALAR,
    ROLE_COUNT
} Role;

enum { WITH_T1 = 1, WITH_T0 = 2, WITH_COMPLEMENT = 4, WITH_STRUCTURE = 8, WITH_REPLACE = 16, WITH_ALL = 31 };

// Without an output, the result is what the call hands back to C: one value, a count, or tuples.
typedef struct {
    Verb verb;
    Sample *operand[ROLE_COUNT];
    const NamedOp *op, *accum;
    unsigned flags;
    bool own_descriptor; // made with GrB_Descriptor_set, and not predefined
    bool by_operator;    // a reduction is given its monoid's operator
    bool is_subassign;
    Domain domain;    // of the C values that go in or come out
    gn_format format; // of a conversion
    Element value;    // unless there is a ROLE_SCALAR
    GrB_Index row, column;
    Tuples list;         // what to build
    Picks rows, columns; // what to extract, or where to assign; a vector has only rows
    int64_t diagonal;
} Call;

void call_release(Call *call);

// Runs it on one library's operands. Returns what came back to C, which is empty if there is an output.
Tuples call_perform(const Call *call, Side side, Container operand[ROLE_COUNT]);
// The right result. The oracle gets new copies of the operands, so no history and no aliasing can mislead it.
Tuples call_ask_oracle(const Call *call);

// Runs it on both libraries, and compares what came back to C. The output is only given its expected
// entries: reading it would change how it is stored, so the caller chooses when to use sample_verify.
void call_compare(const Call *call, bool zeros_have_signs);

// Whether ANY leaves the library a choice, and whether `actual` is among the results that it allows.
bool call_is_ambiguous(const Call *call);
bool call_allows(const Call *call, const Tuples *actual, const Tuples *expected);

// Whether the matrix is read by columns: output(j) depends on column j.
bool call_folds_columns(const Call *call);
void call_describe(const Call *call, char *text, size_t capacity);

// The predefined descriptor with those flags, which is NULL for none.
GrB_Descriptor descriptor_predefined(Side side, unsigned flags);
const char *descriptor_label(unsigned flags);
// A new one, which the caller frees.
GrB_Descriptor descriptor_assembled(Side side, unsigned flags);

#endif
