// Every form of build checks its operator `dup` with this.
#ifndef GRAPNEL_API_TRANSFER_TUPLES_H
#define GRAPNEL_API_TRANSFER_TUPLES_H

#include "api/check.h"

// Checks that dup, which may be NULL or GxB_IGNORE_DUP, can sum values of the given type into the stored one.
GrB_Info describe_dup(Function *sum, GrB_BinaryOp dup, const Type *given, Type *stored);

#endif
