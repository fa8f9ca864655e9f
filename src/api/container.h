// Making the objects that hold entries. A `handle` points to a GrB_Scalar, GrB_Vector or GrB_Matrix.
#ifndef GRAPNEL_API_CONTAINER_H
#define GRAPNEL_API_CONTAINER_H

#include "api/check.h"

// Checks the handle and sets it to NULL.
GrB_Info check_new_handle(void *handle);
GrB_Info check_new_container(void *handle, const Type *type, GrB_Index rows, GrB_Index columns);
GrB_Info check_square(uint64_t rows, uint64_t columns);
// That it is one, and is square if packed.
GrB_Info check_format(gn_format format, uint64_t rows, uint64_t columns);

// A new object with that storage, which is also put in the handle. NULL if the task has failed or does so
// now.
Matrix *container_of(Task *task, void *handle, Kind kind, const Storage *storage);

#endif
