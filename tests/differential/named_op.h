// Every type, operator, monoid and semiring of the tests, with its handle in each library.
#ifndef GRAPNEL_TESTS_NAMED_OP_H
#define GRAPNEL_TESTS_NAMED_OP_H

#include "differential/element.h"
#include "support/api_table.h"

typedef enum { ARITY_UNARY, ARITY_BINARY, ARITY_INDEX, ARITY_MONOID, ARITY_SEMIRING, ARITY_COUNT } Arity;

typedef enum {
    SOURCE_PREDEFINED,
    SOURCE_ASSEMBLED, // a monoid or semiring made of predefined operators
    SOURCE_USER       // involves a function pointer
} Source;

typedef struct NamedOp {
    char name[64]; // of an assembled semiring: "GrB_PLUS_MONOID_INT32.GrB_MINUS_INT32"
    Arity arity;
    Source source;
    const char *fold;     // what a monoid or semiring folds with, such as "PLUS"; else ""
    const char *function; // what an operator or a semiring's multiplier computes, such as "TIMES"
    Domain z, x, y;
    const struct NamedOp *binary; // the operator of a monoid
    void *handle[SIDE_COUNT];
} NamedOp;

void named_ops_open(void);
void named_ops_close(void);

size_t named_op_count(void);
const NamedOp *named_op_at(size_t index);
// The name must exist.
const NamedOp *named_op(const char *name);
// The predefined object STEM_T, such as GrB_PLUS_INT32.
const NamedOp *named_op_typed(const char *stem, Domain domain);

bool named_op_computes(const NamedOp *op, const char *function);
bool named_op_folds_with(const NamedOp *op, const char *fold);
bool named_op_is_positional(const NamedOp *op);

GrB_Type domain_handle(Side side, Domain domain);

// For the files that fill the list. The caller sets the handles.
NamedOp *named_op_add(NamedOp op);
void named_ops_add_predefined(void);
void named_ops_add_user_defined(void);

#endif
