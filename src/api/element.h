#ifndef GRAPNEL_API_ELEMENT_H
#define GRAPNEL_API_ELEMENT_H

#include "formats/matrix.h"

// One element in the matrix's own type, or GrB_NO_VALUE. It neither merges the log nor moves the matrix.
GrB_Info element_read(void *value, Matrix *matrix, uint64_t row, uint64_t column);

#endif
