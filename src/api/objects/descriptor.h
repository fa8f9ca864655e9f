// These functions read and write a descriptor's fields by their public numbers.
#ifndef GRAPNEL_API_OBJECTS_DESCRIPTOR_H
#define GRAPNEL_API_OBJECTS_DESCRIPTOR_H

#include "api/check.h"

// Returns false if descriptors have no such field.
bool descriptor_get(int32_t *value, GrB_Descriptor desc, int field);
// Checks the descriptor, the field and the value.
GrB_Info descriptor_set(GrB_Descriptor desc, int field, int32_t value);

#endif
