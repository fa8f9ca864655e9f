// These functions read and write the fields of a scalar, vector or matrix, as the kind that the call takes.
#ifndef GRAPNEL_API_OBJECTS_CONTAINER_FIELDS_H
#define GRAPNEL_API_OBJECTS_CONTAINER_FIELDS_H

#include "api/objects/fields.h"

// Reading can fail, since some fields need the entries.
GrB_Info container_field(Answer *answer, Matrix *matrix, Kind kind, int field);
GrB_Info container_set_number(Matrix *matrix, Kind kind, int field, double value);

#endif
