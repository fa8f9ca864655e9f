// This says what gets a count of its own triangles. The header is valid as both C11 and OpenCL C.
#ifndef GRAPNEL_ALGO_WEDGES_CREDIT_H
#define GRAPNEL_ALGO_WEDGES_CREDIT_H

typedef enum { CREDIT_NONE, CREDIT_VERTICES, CREDIT_EDGES } Credit;

#endif
