// To remake an object is to give it entries of another shape, and perhaps of another type. That takes two
// steps, so that a call with several outputs can change all of them or none.
#ifndef GRAPNEL_API_OBJECTS_REMAKE_H
#define GRAPNEL_API_OBJECTS_REMAKE_H

#include "api/check.h"

GrB_Info check_resizable(const Matrix *matrix);
// Converts the entries to the object's format, if their shape allows that. It returns their format.
gn_format prepare_to_remake(Scope *scope, const Matrix *matrix, Storage *entries);
// This step cannot fail.
void container_remake(Matrix *matrix, const Storage *entries, gn_format format);

#endif
