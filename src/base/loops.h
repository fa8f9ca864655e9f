// There is one compiled loop per built-in operator and type, and per cast. The output may be one of the
// inputs.
#ifndef GRAPNEL_BASE_LOOPS_H
#define GRAPNEL_BASE_LOOPS_H

#include "base/scalar.h"

typedef void (*OperatorLoop)(void *z, const void *x, const void *y, size_t count);
typedef void (*CastLoop)(void *z, const void *x, size_t count);

OperatorLoop operator_loop(Opcode opcode, TypeCode type);
// This is the part of operator_loop for base/mathematics.h. It is NULL if the opcode does not take the type.
OperatorLoop mathematics_loop(Opcode opcode, TypeCode type);
CastLoop cast_loop(TypeCode to, TypeCode from);

#endif
