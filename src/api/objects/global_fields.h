// These functions read and write the fields of GrB_GLOBAL. Any thread may call them.
#ifndef GRAPNEL_API_OBJECTS_GLOBAL_FIELDS_H
#define GRAPNEL_API_OBJECTS_GLOBAL_FIELDS_H

#include "api/objects/fields.h"

Answer global_field(int field);
GrB_Info global_set_number(int field, double value);
GrB_Info global_set_text(int field, const char *text);
// For a function, `bytes` is the function itself.
GrB_Info global_set_bytes(int field, const void *bytes, size_t size);

// Frees the texts that have been set.
void global_fields_close(void);

#endif
